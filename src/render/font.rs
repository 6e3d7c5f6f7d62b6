//! Text layout. Glyphs are rasterised at the size they take on screen, never stretched.

use std::sync::{LazyLock, PoisonError, RwLock};

use ab_glyph::{Font as _, FontRef, GlyphId, point};

use super::list::nearest;
use super::{Area, Label, Mask, View};
use crate::explain::{Fault, Result};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Sans,
    Bold,
    Mono,
    /// One of the user's: its place in `LOADED`, and a number that stands for its file.
    Own(u16, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub font: Font,
    pub size: f32,
    pub align: Align,
    /// Lines wrap at this width and align within it. Without one they align on their `x`.
    pub width: Option<f32>,
}

const LINE_HEIGHT: f32 = 1.25;
/// From the top of a line, in ems. It centres capitals in the line.
const BASELINE: f32 = 0.985;
/// Sizes and horizontal positions are rounded to this fraction of a pixel, so that glyphs recur.
const GRAIN: f32 = 4.0;
const LARGEST_PIXELS: f32 = 2048.0;

static FACES: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
    // DejaVu, as build.rs has prepared it.
    let files: [&[u8]; 3] = [
        include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/mono.ttf")),
    ];
    files.map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded fonts are valid"))
});

/// Frames and glyph caches name a font by its number, so one is never freed. This bounds them all, in bytes.
const MOST_LOADED: usize = 256 << 20;
static LOADED: RwLock<Vec<&'static FontRef<'static>>> = RwLock::new(Vec::new());

impl Font {
    pub fn load(name: &str, bytes: &[u8]) -> Result<Font> {
        let digest = crc32fast::hash(bytes);
        let mut loaded = LOADED.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = loaded.iter().position(|face| face.font_data() == bytes) {
            return Ok(Font::Own(index as u16, digest));
        }
        if loaded.len() == 1000
            || loaded.iter().map(|face| face.font_data().len()).sum::<usize>() + bytes.len() > MOST_LOADED
        {
            return Err(text!(
                "Trop de polices ont été chargées : relance le moteur.",
                "Too many fonts have been loaded: start the engine again."
            )
            .into());
        }
        let face = FontRef::try_from_slice(bytes)
            .and_then(|_| FontRef::try_from_slice(bytes.to_vec().leak()))
            .map_err(|_| {
                Fault::new(text!("La police {name} est illisible.", "The font {name} cannot be read."))
                    .hint(text!("Il faut un fichier TTF ou OTF.", "It must be a TTF or OTF file."))
            })?;
        loaded.push(Box::leak(Box::new(face)));
        Ok(Font::Own(loaded.len() as u16 - 1, digest))
    }

    /// A number that is the same for this font in every process.
    pub fn digest(self) -> u32 {
        match self {
            Font::Sans => 0,
            Font::Bold => 1,
            Font::Mono => 2,
            Font::Own(_, digest) => digest,
        }
    }

    fn face(self) -> &'static FontRef<'static> {
        match self {
            Font::Sans => &FACES[0],
            Font::Bold => &FACES[1],
            Font::Mono => &FACES[2],
            Font::Own(index, _) => {
                LOADED.read().ok().and_then(|all| all.get(usize::from(index)).copied()).unwrap_or(&FACES[0])
            }
        }
    }

    fn em(self) -> f32 {
        self.face().units_per_em().unwrap_or(2048.0)
    }

    /// Each character of a line: its byte offset, its glyph, and where it starts and ends, in ems.
    fn walk(self, line: &str) -> impl Iterator<Item = (usize, GlyphId, f32, f32)> {
        let (face, em) = (self.face(), self.em());
        line.char_indices().scan((0.0, None), move |(x, previous), (offset, character)| {
            let id = face.glyph_id(if character.is_control() { ' ' } else { character });
            let start = *x + previous.replace(id).map_or(0.0, |before| face.kern_unscaled(before, id)) / em;
            *x = start + face.h_advance_unscaled(id) / em * if character == '\t' { 4.0 } else { 1.0 };
            Some((offset, id, start, *x))
        })
    }
}

impl Style {
    pub fn new(font: Font, size: f32) -> Style {
        Style { font, size, align: Align::Left, width: None }
    }

    pub fn line_height(self) -> f32 {
        self.size * LINE_HEIGHT
    }

    fn line_width(self, line: &str) -> f32 {
        self.font.walk(line).last().map_or(0.0, |(.., end)| end * self.size)
    }

    /// Breaks at spaces, and inside a word only when it is wider than a line.
    pub fn lines(self, text: &str) -> Vec<&str> {
        // The slack keeps a text that was measured to fit from wrapping once it is scaled.
        let room = self.width.map(|width| width / self.size + 1e-3);
        let mut lines = Vec::new();
        for mut rest in text.split('\n') {
            while let Some((over, ..)) =
                room.and_then(|room| self.font.walk(rest).skip(1).find(|(.., end)| *end > room))
            {
                // French leaves a space before these, where a line must not break.
                let tied = |at: usize| {
                    rest[at + 1..].starts_with(['!', '?', ':', ';', '»']) || rest[..at].ends_with('«')
                };
                let space = (1..=over).rev().find(|&at| rest.as_bytes()[at] == b' ' && !tied(at));
                let (line, after) = rest.split_at(space.unwrap_or(over));
                lines.push(line.trim_end());
                rest = after.trim_start_matches(' ');
            }
            lines.push(rest);
        }
        lines
    }

    pub fn measure(self, text: &str) -> (f32, f32) {
        let lines = self.lines(text);
        (
            lines.iter().map(|line| self.line_width(line)).fold(0.0, f32::max),
            lines.len() as f32 * self.line_height(),
        )
    }

    fn indent(self, used: impl FnOnce() -> f32) -> f32 {
        let spare = || self.width.unwrap_or(0.0) - used();
        match self.align {
            Align::Left => 0.0,
            Align::Center => spare() / 2.0,
            Align::Right => spare(),
        }
    }
}

/// One rasterisation of one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    font: Font,
    id: GlyphId,
    /// In grains, like `shift`.
    size: u16,
    shift: u8,
}

impl Glyph {
    /// Placed relative to the pen. `None` for a space.
    pub fn mask(self) -> Option<Mask> {
        let face = self.font.face();
        let scale = f32::from(self.size) / GRAIN * face.height_unscaled() / self.font.em();
        let outline = face.outline_glyph(
            self.id.with_scale_and_position(scale, point(f32::from(self.shift) / GRAIN, 0.0)),
        )?;
        let bounds = outline.px_bounds();
        // A damaged font may have a glyph of any size.
        let side = |length: f32| (length <= 3.0 * LARGEST_PIXELS).then_some(length as usize);
        let (width, height) = (side(bounds.width())?, side(bounds.height())?);
        let mut alpha = vec![0; width * height];
        outline
            .draw(|x, y, covered| alpha[y as usize * width + x as usize] = (covered * 255.0).round() as u8);
        (width > 0).then_some(Mask { x: bounds.min.x as i32, y: bounds.min.y as i32, width, height, alpha })
    }
}

impl Label {
    pub fn bounds(&self) -> Area {
        let (width, height) = self.style.measure(&self.text);
        Area::new(self.x + self.style.indent(|| width), self.y, width, height)
    }

    /// Calls `draw` with each glyph that may show in `clip`, and the pixel of its pen.
    pub fn place(&self, view: View, clip: Area, mut draw: impl FnMut(Glyph, i32, i32)) {
        let (style, pixels) = (self.style, (self.style.size * view.scale).min(LARGEST_PIXELS));
        if pixels < 1.0 {
            return;
        }
        let near = Area::new(
            clip.x - 2.0 * pixels,
            clip.y - pixels,
            clip.width + 3.0 * pixels,
            clip.height + 3.0 * pixels,
        );
        for (row, line) in style.lines(&self.text).into_iter().enumerate() {
            let baseline = self.y + row as f32 * style.line_height() + BASELINE * style.size;
            let [left, y] = view.point([self.x + style.indent(|| style.line_width(line)), baseline]);
            for (_, id, start, _) in style.font.walk(line) {
                let grains = nearest((nearest(left) + start * pixels) * GRAIN);
                if near.contains(grains / GRAIN, y) {
                    let (x, shift) = (
                        (grains as i32).div_euclid(GRAIN as i32),
                        (grains as i32).rem_euclid(GRAIN as i32) as u8,
                    );
                    draw(
                        Glyph { font: style.font, id, size: nearest(pixels * GRAIN) as u16, shift },
                        x,
                        nearest(y) as i32,
                    );
                }
            }
        }
    }
}
