//! Colours: CSS names, common French names and `#rrggbb[aa]`.

use std::fmt;

use crate::explain::{colors, nearest};

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

/// What each byte is worth as a hexadecimal digit. A byte that is no digit is worth more than 15.
const DIGITS: [u8; 256] = {
    let mut values = [u8::MAX; 256];
    let mut byte = 0;
    while byte < 256 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

/// Unlike `from_str_radix`, it has no branch on each digit, which a processor could not predict.
#[inline(always)]
fn hexadecimal(digits: &[u8]) -> Option<u32> {
    let mut number = 0;
    let mut all_bits = 0;
    for digit in digits {
        let value = DIGITS[usize::from(*digit)];
        number = number << 4 | u32::from(value);
        all_bits |= value;
    }
    (all_bits < 16).then_some(number)
}

impl Color {
    pub const CLEAR: Color = Color([0; 4]);
    pub const BLACK: Color = Color::hex(0x000000);
    pub const WHITE: Color = Color::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Color {
        let [_, r, g, b] = rgb.to_be_bytes();
        Color([r, g, b, 255])
    }

    /// `#rrggbb` or `#rrggbbaa`, which is what `gfx.rgb` gives. A game may draw thousands in each frame.
    #[inline(always)]
    pub fn parse_hex(text: &[u8]) -> Option<Color> {
        match text {
            [b'#', digits @ ..] if digits.len() == 6 => hexadecimal(digits).map(Color::hex),
            [b'#', digits @ ..] if digits.len() == 8 => {
                hexadecimal(digits).map(|rgba| Color(rgba.to_be_bytes()))
            }
            _ => None,
        }
    }

    pub fn parse(text: &str) -> Option<Color> {
        if let Some(color) = Color::parse_hex(text.as_bytes()) {
            return Some(color);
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
