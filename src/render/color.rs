//! Colours: CSS names, common French names and `#rrggbb[aa]`.

use std::fmt;

use crate::explain::nearest;

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

const FRENCH: [(&str, &str); 22] = [
    ("argent", "silver"),
    ("blanc", "white"),
    ("bleu", "blue"),
    ("bleu ciel", "skyblue"),
    ("bleu clair", "lightblue"),
    ("bleu foncé", "darkblue"),
    ("bleu marine", "navy"),
    ("bordeaux", "maroon"),
    ("brun", "saddlebrown"),
    ("gris", "gray"),
    ("gris clair", "lightgray"),
    ("gris foncé", "dimgray"),
    ("jaune", "yellow"),
    ("marron", "saddlebrown"),
    ("mauve", "plum"),
    ("noir", "black"),
    ("or", "gold"),
    ("rose", "pink"),
    ("rouge", "red"),
    ("vert", "green"),
    ("vert clair", "lightgreen"),
    ("vert foncé", "darkgreen"),
];

impl Color {
    pub const BLACK: Color = Color::hex(0x000000);
    pub const WHITE: Color = Color::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Color {
        let [_, r, g, b] = rgb.to_be_bytes();
        Color([r, g, b, 255])
    }

    pub fn parse(text: &str) -> Option<Color> {
        let css = |name: &str| {
            csscolorparser::NAMED_COLORS.get(name.into()).map(|&[r, g, b]| Color([r, g, b, 255]))
        };
        let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'));
        match digits.and_then(|digits| Some((digits.len(), u32::from_str_radix(digits, 16).ok()?))) {
            Some((6, rgb)) => return Some(Color::hex(rgb)),
            Some((8, rgba)) => return Some(Color(rgba.to_be_bytes())),
            _ => {}
        }
        if text.starts_with('#') || text == "transparent" {
            return csscolorparser::parse(text).ok().map(|color| Color(color.to_rgba8()));
        }
        css(text).or_else(|| css(FRENCH.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1))
    }

    pub fn nearest_name(typed: &str) -> Option<String> {
        let css = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str());
        nearest(typed, css.chain(FRENCH.map(|(name, _)| name)))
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
