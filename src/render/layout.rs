//! Text layout. Glyphs are rasterised at the size they take on screen, never stretched.

use ab_glyph::{Font as _, GlyphId, point};

use super::emoji::Emoji;
use super::list::nearest;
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

    /// Breaks at spaces, and inside a word only when it is wider than a line.
    pub fn lines(self, text: &str) -> Vec<&str> {
        // The slack keeps a text that was measured to fit from wrapping once it is scaled.
        let room = self.width.map(|width| width / self.size + 1e-3);
        let mut lines = Vec::new();
        for mut rest in text.split('\n') {
            while let Some(Placed { offset: over, .. }) =
                room.and_then(|room| self.font.walk(rest).skip(1).find(|placed| placed.end > room))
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
        if self.font == Font::Pixel {
            return pixel_font::mask(self.id.0, f32::from(self.size) / GRAIN);
        }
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

/// What a back end draws for one character.
pub enum Stamp {
    /// With the pixel of its pen.
    Glyph(Glyph, [i32; 2]),
    /// Its area is in pixels.
    Emoji(Sprite),
}

impl Emoji {
    /// `middle` and `side` are in pixels.
    fn sprite(self, [x, y]: [f32; 2], side: f32, opacity: u8) -> Option<Sprite> {
        let side = nearest(side).max(1.0);
        let picture = self.picture(side)?;
        let (width, height) = picture.size();
        Some(Sprite {
            picture,
            area: Area::new(nearest(x - side / 2.0), nearest(y - side / 2.0), side, side),
            source: [0, 0, width as u16, height as u16],
            flipped: [false; 2],
            crisp: false,
            tint: Color([255, 255, 255, opacity]),
            opacity: 1.0,
        })
    }
}

impl Label {
    pub fn bounds(&self) -> Area {
        let (width, height) = self.style.measure(&self.text);
        Area::new(self.x + self.style.indent(|| width), self.y, width, height)
    }

    /// Calls `draw` with each character that may show in `clip`.
    pub fn place(&self, view: View, clip: Area, mut draw: impl FnMut(Stamp)) {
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
            for Placed { mark, start, end, .. } in style.font.walk(line) {
                let grains = nearest((nearest(left) + start * pixels) * GRAIN);
                if !near.contains(grains / GRAIN, y) {
                    continue;
                }
                let glyph = |font, id| {
                    let shift = (grains as i32).rem_euclid(GRAIN as i32) as u8;
                    let pen = [(grains as i32).div_euclid(GRAIN as i32), nearest(y) as i32];
                    Stamp::Glyph(Glyph { font, id, size: nearest(pixels * GRAIN) as u16, shift }, pen)
                };
                let boxed = || glyph(Font::Sans, GlyphId(0));
                match mark {
                    Mark::Glyph(font, id) => draw(glyph(font, id)),
                    Mark::Emoji(emoji) => {
                        let middle =
                            [grains / GRAIN + (end - start) * pixels / 2.0, y - EMOJI_MIDDLE * pixels];
                        let sprite =
                            emoji.sprite(middle, (end - start).min(EMOJI_SIDE) * pixels, self.color.0[3]);
                        draw(sprite.map_or_else(boxed, Stamp::Emoji));
                    }
                    Mark::Missing(_) => draw(boxed()),
                    Mark::Nothing => {}
                }
            }
        }
    }
}
