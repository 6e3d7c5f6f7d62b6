//! Emoji, drawn in colour from Twemoji's outlines. `build/emoji.rs` packs them, and describes the packing.
//!
//! Every build knows all their names, so a text has the same width everywhere. The browser player is handed the
//! drawings apart, and an exported page only those that its game holds.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Transform};

use super::Picture;

/// The side of a drawing, in its own units. `build/emoji.rs` has the same number.
const SIDE: f32 = 720.0;
/// In pixels. A larger one is enlarged from this.
const LARGEST: u16 = 512;
/// In bytes. Past it, the painted ones are forgotten.
const MOST_PAINTED: usize = 16 << 20;

const IN_COLOR: char = '\u{fe0f}';
const JOINER: char = '\u{200d}';
const KEYCAP: char = '\u{20e3}';
/// No emoji has more characters.
const LONGEST: usize = 12;

/// Its place among the names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Emoji(u16);

/// Sorted, and without `IN_COLOR`.
static NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!(concat!(env!("OUT_DIR"), "/emoji.txt")).lines().collect());

static PACK: OnceLock<Cow<'static, [u8]>> = OnceLock::new();

/// Gives the browser player some drawings, as [`drawings_for`] or [`all_drawings`] packs them.
pub fn set_drawings(pack: Vec<u8>) {
    let _ = PACK.set(pack.into());
}

pub fn all_drawings() -> &'static [u8] {
    #[cfg(not(target_family = "wasm"))]
    PACK.get_or_init(|| Cow::Borrowed(include_bytes!(concat!(env!("OUT_DIR"), "/emoji.bin"))));
    PACK.get().map_or(&[], |pack| pack)
}

/// Each drawing of the pack, with its place there. The first four bytes of that place are its number and its length.
fn records() -> impl Iterator<Item = (Emoji, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let &[low, high, length_low, length_high] = all_drawings().get(start..)?.first_chunk()?;
        let place = start..start + 4 + usize::from(u16::from_le_bytes([length_low, length_high]));
        start = place.end;
        Some((Emoji(u16::from_le_bytes([low, high])), place))
    })
}

/// A pack of the emoji that these texts hold.
pub fn drawings_for<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<u8> {
    let in_text = |text: &'a str| {
        let starts = text.char_indices().map(|(offset, _)| &text[offset..]).filter(|rest| may_start(rest));
        starts.filter_map(|rest| Some(at_start(rest)?.0))
    };
    let wanted: BTreeSet<_> = texts.flat_map(in_text).collect();
    let places = records().filter(|(emoji, _)| wanted.contains(emoji)).map(|(_, place)| place);
    places.filter_map(|place| all_drawings().get(place)).flatten().copied().collect()
}

fn is_skin_tone(character: char) -> bool {
    ('\u{1f3fb}'..='\u{1f3ff}').contains(&character)
}

fn is_letter_of_flag(character: char) -> bool {
    ('\u{1f1e6}'..='\u{1f1ff}').contains(&character)
}

/// A quick look, which rules out nearly all plain text.
#[inline]
pub fn may_start(text: &str) -> bool {
    match text.as_bytes() {
        [b'0'..=b'9' | b'#' | b'*', next, ..] => *next >= 0xe2,
        [0xc2, 0xa9 | 0xae, ..] => true,
        [first, ..] => *first >= 0xe2,
        [] => false,
    }
}

/// The length in bytes of the characters that a keyboard would have typed as one.
fn cluster_length(text: &str) -> usize {
    let goes_on = |rank: usize, before: char, next: char| {
        matches!(next, IN_COLOR | JOINER | KEYCAP | '\u{e0020}'..='\u{e007f}')
            || is_skin_tone(next)
            || before == JOINER
            || rank == 0 && is_letter_of_flag(before) && is_letter_of_flag(next)
    };
    let pairs = text.chars().zip(text.char_indices().skip(1)).enumerate();
    let mut ends =
        pairs.filter(|(rank, (before, (_, next)))| *rank >= LONGEST || !goes_on(*rank, *before, *next));
    ends.next().map_or(text.len(), |(_, (_, (offset, _)))| offset)
}

/// The emoji that a text starts with, and its length in bytes.
pub fn at_start(text: &str) -> Option<(Emoji, usize)> {
    let cluster = &text[..cluster_length(text)];
    let find = |typed: &str, keeps_tones: bool| {
        let is_kept = |character: &char| *character != IN_COLOR && (keeps_tones || !is_skin_tone(*character));
        let name: String = typed.chars().filter(is_kept).collect();
        NAMES.binary_search(&name.as_str()).ok().map(|index| (Emoji(index as u16), typed.len()))
    };
    // One that is too new falls apart into those that it joins.
    let first_part = cluster.split(JOINER).next()?;
    find(cluster, true).or_else(|| find(cluster, false)).or_else(|| find(first_part, true))
}

struct Reader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    pen: [i32; 2],
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.bytes.next().copied()
    }

    fn point(&mut self) -> Option<[f32; 2]> {
        for axis in 0..2 {
            self.pen[axis] += match self.byte()?.cast_signed() {
                i8::MIN => i16::from_le_bytes([self.byte()?, self.byte()?]).into(),
                near => i32::from(near),
            };
        }
        Some(self.pen.map(|place| place as f32))
    }

    /// With its colour and its rule.
    fn shape(&mut self) -> Option<(Option<Path>, [u8; 4], FillRule)> {
        let color = [self.byte()?, self.byte()?, self.byte()?, self.byte()?];
        let mut path = PathBuilder::new();
        loop {
            match self.byte()? {
                b'M' => self.point().map(|[x, y]| path.move_to(x, y))?,
                b'L' => self.point().map(|[x, y]| path.line_to(x, y))?,
                b'C' => {
                    let [[x1, y1], [x2, y2], [x, y]] = [self.point()?, self.point()?, self.point()?];
                    path.cubic_to(x1, y1, x2, y2, x, y);
                }
                b'E' => return Some((path.finish(), color, FillRule::EvenOdd)),
                _ => return Some((path.finish(), color, FillRule::Winding)),
            }
        }
    }
}

#[derive(Default)]
struct Painted {
    pictures: FxHashMap<(Emoji, u16), Option<Rc<Picture>>>,
    bytes: usize,
}

thread_local! {
    static PAINTED: RefCell<Painted> = RefCell::default();
}

impl Emoji {
    fn paint(self, side: u16) -> Option<Picture> {
        let (_, place) = records().find(|(emoji, _)| *emoji == self)?;
        let mut reader =
            Reader { bytes: all_drawings().get(place.start + 4..place.end)?.iter(), pen: [0; 2] };
        let mut pixels = Pixmap::new(side.into(), side.into())?;
        let scale = f32::from(side) / SIDE;
        while let Some((path, [red, green, blue, opacity], rule)) = reader.shape() {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, opacity);
            path.inspect(|path| {
                pixels.fill_path(path, &paint, rule, Transform::from_scale(scale, scale), None)
            });
        }
        Some(Picture::in_memory(self.0.into(), pixels))
    }

    /// A square of about this side, in pixels. `None` in a page that has not been given its drawing.
    pub fn picture(self, side: f32) -> Option<Rc<Picture>> {
        let side = (side as u16).clamp(1, LARGEST);
        PAINTED.with_borrow_mut(|painted| {
            if painted.bytes > MOST_PAINTED {
                *painted = Painted::default();
            }
            let paint = || {
                painted.bytes += 200 + 4 * usize::from(side).pow(2);
                self.paint(side).map(Rc::new)
            };
            painted.pictures.entry((self, side)).or_insert_with(paint).clone()
        })
    }
}
