//! The font made of square dots: X11's "6x10", as the crate `embedded-graphics` has it.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_15::FONT_6X10 as FONT;
use tiny_skia::{FillRule, PathBuilder, Rect, Transform};

use super::Mask;

/// At this size of text, a dot is a pixel.
pub const DOTS_AN_EM: f32 = 8.0;
/// In ems.
pub const ADVANCE: f32 = FONT.character_size.width as f32 / DOTS_AN_EM;

pub fn glyph_of(character: char) -> Option<u16> {
    let character = match character {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '\u{202f}' => ' ',
        other => other,
    };
    // The font gives a question mark for what it lacks.
    let index = FONT.glyph_mapping.index(character);
    (character == '?' || index != FONT.glyph_mapping.index('?')).then_some(index as u16)
}

/// Placed relative to the pen, for a text of this size in pixels.
pub fn mask(glyph: u16, size: f32) -> Option<Mask> {
    let (width, height) = (FONT.character_size.width as i32, FONT.character_size.height as i32);
    let glyphs_a_row = FONT.image.size().width as i32 / width;
    let corner =
        Point::new(i32::from(glyph) % glyphs_a_row * width, i32::from(glyph) / glyphs_a_row * height);
    let mut dots = PathBuilder::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if FONT.image.pixel(corner + Point::new(x, y))?.is_on() {
            dots.push_rect(Rect::from_xywh(x as f32, y as f32, 1.0, 1.0)?);
        }
    }
    let dot = size / DOTS_AN_EM;
    let [width, height] = [width, height].map(|dots| (dots as f32 * dot).ceil() as usize);
    let mut mask = tiny_skia::Mask::new(width as u32, height as u32)?;
    mask.fill_path(&dots.finish()?, FillRule::Winding, true, Transform::from_scale(dot, dot));
    let above_baseline = (FONT.baseline + 1) as f32 * dot;
    Some(Mask { x: 0, y: -above_baseline.round() as i32, width, height, alpha: mask.take() })
}
