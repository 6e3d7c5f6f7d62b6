//! Text layout. Glyphs are rasterised at the size they take on screen, never stretched.

use ab_glyph::{Font as _, GlyphId, point};

use super::emoji::Emoji;
use super::list::{nearest, nearest_whole};
use super::marks::{Mark, Placed};
use super::{Area, Color, Font, Label, Mask, Sprite, View, pixel_font};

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
/// From the baseline up to the middle of an emoji, and its greatest side, in ems.
const EMOJI_MIDDLE: f32 = 0.36;
const EMOJI_SIDE: f32 = 1.05;
const LARGEST_PIXELS: f32 = 2048.0;
/// What stands for a character that no font has.
const BOX: GlyphId = GlyphId(0);

impl Style {
    pub fn new(font: Font, size: f32) -> Style {
        Style { font, size, align: Align::Left, width: None }
    }

    /// The pixel font takes the nearest size at which its dots are whole pixels.
    pub fn suited_to_its_font(self) -> Style {
        let dots = pixel_font::DOTS_AN_EM;
        if self.font == Font::Pixel {
            Style { size: nearest(self.size / dots).max(1.0) * dots, ..self }
        } else {
            self
        }
    }

    pub fn line_height(self) -> f32 {
        self.size * LINE_HEIGHT
    }

    fn line_width(self, line: &str) -> f32 {
        self.font.walk(line).last().map_or(0.0, |last| last.end * self.size)
    }

    pub fn lines(self, text: &str) -> Vec<&str> {
        let mut lines = Vec::new();
        self.each_line(text, |line| lines.push(line));
        lines
    }

    /// Breaks at spaces, and inside a word only when it is wider than a line.
    fn each_line<'a>(self, text: &'a str, mut visit: impl FnMut(&'a str)) {
        // The slack keeps a text that was measured to fit from wrapping once it is scaled.
        let room = self.width.unwrap_or(f32::INFINITY) / self.size + 1e-3;
        let first_beyond = |line| self.font.walk(line).skip(1).find(|placed| placed.end > room);
        for mut rest in text.split('\n') {
            while let Some(Placed { offset: over, .. }) = self.width.and_then(|_| first_beyond(rest)) {
                // French leaves a space before these, where a line must not break.
                let tied = |at: usize| {
                    rest[at + 1..].starts_with(['!', '?', ':', ';', '»']) || rest[..at].ends_with('«')
                };
                let space = (1..=over).rev().find(|&at| rest.as_bytes()[at] == b' ' && !tied(at));
                let (line, after) = rest.split_at(space.unwrap_or(over));
                visit(line.trim_end());
                rest = after.trim_start_matches(' ');
            }
            visit(rest);
        }
    }

    pub fn measure(self, text: &str) -> (f32, f32) {
        let mut width = 0.0_f32;
        let mut rows = 0.0;
        self.each_line(text, |line| {
            width = width.max(self.line_width(line));
            rows += 1.0;
        });
        (width, rows * self.line_height())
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
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// See `Font::number`.
    font: u16,
    id: u16,
    /// In grains, like `shift`.
    size: u16,
    shift: u16,
}

impl Glyph {
    /// A number that no other glyph has, which is quicker to look up than its parts.
    #[inline(always)]
    pub fn key(self) -> u64 {
        u64::from(self.font)
            | u64::from(self.id) << 16
            | u64::from(self.size) << 32
            | u64::from(self.shift) << 48
    }

    /// A cheap hash. The glyphs of one font and one size have numbers that follow one another.
    #[inline(always)]
    pub fn rank(self) -> usize {
        let style = 389 * usize::from(self.font) + 97 * usize::from(self.size);
        style + GRAIN as usize * usize::from(self.id) + usize::from(self.shift)
    }

    /// Placed relative to the pen. `None` for a space.
    pub fn mask(self) -> Option<Mask> {
        let font = Font::of_number(self.font);
        if font == Font::Pixel {
            return pixel_font::mask(self.id, f32::from(self.size) / GRAIN);
        }
        let face = font.face();
        let scale = f32::from(self.size) / GRAIN * face.height_unscaled() / font.em();
        let outline = face.outline_glyph(
            GlyphId(self.id).with_scale_and_position(scale, point(f32::from(self.shift) / GRAIN, 0.0)),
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

/// What draws the characters of a text: one of the two back ends.
pub trait Typesetter {
    /// `pen` is a pixel.
    fn glyph(&mut self, glyph: Glyph, pen: [i32; 2], color: Color);
    /// Its area is in pixels.
    fn emoji(&mut self, sprite: &Sprite);
}

impl Emoji {
    /// `middle` and `side` are in pixels.
    fn sprite(self, [x, y]: [f32; 2], side: f32, opacity: u8) -> Option<Sprite> {
        let side = nearest(side).max(1.0);
        let area = Area::new(nearest(x - side / 2.0), nearest(y - side / 2.0), side, side);
        Some(Sprite {
            tint: Color([255, 255, 255, opacity]),
            ..Sprite::whole(self.picture(side)?, area, false)
        })
    }
}

impl Label {
    pub fn bounds(&self) -> Area {
        let (width, height) = self.style.measure(&self.text);
        Area::new(self.x + self.style.indent(|| width), self.y, width, height)
    }

    /// Draws each character that may show in `clip`.
    pub fn place(&self, view: View, clip: Area, back_end: &mut impl Typesetter) {
        let style = self.style;
        let pixels = (style.size * view.scale).min(LARGEST_PIXELS);
        if pixels < 1.0 {
            return;
        }
        let size = nearest(pixels * GRAIN) as u16;
        let own_font = style.font.number();
        let sans = Font::Sans.number();
        let near = Area::new(
            clip.x - 2.0 * pixels,
            clip.y - pixels,
            clip.width + 3.0 * pixels,
            clip.height + 3.0 * pixels,
        );
        let near_grains = nearest_whole(near.x * GRAIN)..nearest_whole((near.x + near.width) * GRAIN);
        let mut row = 0.0;
        style.each_line(&self.text, |line| {
            let baseline = self.y + row * style.line_height() + BASELINE * style.size;
            row += 1.0;
            let [left, y] = view.point([self.x + style.indent(|| style.line_width(line)), baseline]);
            if !(near.y..near.y + near.height).contains(&y) {
                return;
            }
            let left = nearest(left);
            let pen_y = nearest_whole(y);
            for Placed { mark, start, end, .. } in style.font.walk(line) {
                let grains = nearest_whole((left + start * pixels) * GRAIN);
                if !near_grains.contains(&grains) {
                    continue;
                }
                let (font, GlyphId(id)) = match mark {
                    Mark::Own(id) => (own_font, id),
                    Mark::Borrowed(id) => (sans, id),
                    Mark::Missing => (sans, BOX),
                    Mark::Nothing => continue,
                    Mark::Emoji(emoji) => {
                        let middle =
                            [grains as f32 / GRAIN + (end - start) * pixels / 2.0, y - EMOJI_MIDDLE * pixels];
                        let side = (end - start).min(EMOJI_SIDE) * pixels;
                        if let Some(sprite) = emoji.sprite(middle, side, self.color.0[3]) {
                            back_end.emoji(&sprite);
                            continue;
                        }
                        (sans, BOX)
                    }
                };
                let shift = grains.rem_euclid(GRAIN as i32) as u16;
                let pen_x = grains.div_euclid(GRAIN as i32);
                back_end.glyph(Glyph { font, id, size, shift }, [pen_x, pen_y], self.color);
            }
        });
    }
}
