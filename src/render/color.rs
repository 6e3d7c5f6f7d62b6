//! Colours: CSS names, common French names and `#rrggbb[aa]`.

use std::fmt;

use crate::explain::{colors, nearest};

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const CLEAR: Color = Color([0; 4]);
    pub const BLACK: Color = Color::hex(0x000000);
    pub const WHITE: Color = Color::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Color {
        let [_, r, g, b] = rgb.to_be_bytes();
        Color([r, g, b, 255])
    }

    pub fn parse(text: &str) -> Option<Color> {
        let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?))) {
            Some((6, rgb)) => return Some(Color::hex(rgb)),
            Some((8, rgba)) => return Some(Color(rgba.to_be_bytes())),
            _ => {}
        }
        if text.starts_with('#') || text == "transparent" {
            return csscolorparser::parse(text).ok().map(|color| Color(color.to_rgba8()));
        }
        colors::named(text).map(|[r, g, b]| Color([r, g, b, 255]))
    }

    pub fn nearest_name(typed: &str) -> Option<String> {
        nearest(typed, colors::names())
    }

    /// Premultiplied, with red in the lowest byte.
    pub fn pixel(self) -> u32 {
        super::pixels::premultiplied(self).to_array()[0]
    }

    pub fn fade(self, opacity: f32) -> Color {
        let [r, g, b, a] = self.0;
        Color([r, g, b, (f32::from(a) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    pub fn mix(self, other: Color, share: f32) -> Color {
        let between = |a: u8, b: u8| f32::from(a) + (f32::from(b) - f32::from(a)) * share.clamp(0.0, 1.0);
        Color(std::array::from_fn(|i| between(self.0[i], other.0[i]).round() as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = u32::from_be_bytes(self.0);
        if self.0[3] == 255 {
            write!(formatter, "#{:06x}", digits >> 8)
        } else {
            write!(formatter, "#{digits:08x}")
        }
    }
}
