//! What stands for each character of a line: a glyph of its font, one of the built-in font, or an emoji.

use ab_glyph::{Font as _, GlyphId};

use super::emoji::{self, Emoji};
use super::{Font, pixel_font};

/// In ems, for an emoji that the font has no width for.
const EMOJI_ADVANCE: f32 = 1.2;
/// Before this, a character that a font has is a symbol, such as ♥ or ▶, and takes the text's colour.
const FIRST_ALWAYS_IN_COLOR: char = '\u{1f000}';

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Glyph(Font, GlyphId),
    Emoji(Emoji),
    /// It only joins or varies others.
    Nothing,
    /// No font has it. It shows as a box.
    Missing(char),
}

/// A mark in its line.
pub struct Placed {
    /// In the line's bytes.
    pub offset: usize,
    pub mark: Mark,
    /// In ems.
    pub start: f32,
    pub end: f32,
}

fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0020}'..='\u{e007f}')
}

impl Font {
    /// With its advance, in ems.
    #[inline]
    fn own_mark(self, character: char) -> Option<(Mark, f32)> {
        if self == Font::Pixel {
            return pixel_font::glyph_of(character)
                .map(|id| (Mark::Glyph(self, GlyphId(id)), pixel_font::ADVANCE));
        }
        let face = self.face();
        let id = face.glyph_id(character);
        let is_drawn =
            id.0 != 0 && (character.is_whitespace() || is_invisible(character) || self.has_outline(id));
        is_drawn.then(|| (Mark::Glyph(self, id), face.h_advance_unscaled(id) / self.em()))
    }

    /// The mark that a text starts with, its advance in ems, and its length in bytes.
    #[inline]
    fn first_mark(self, text: &str, character: char) -> (Mark, f32, usize) {
        let length = character.len_utf8();
        let own = self.own_mark(if character.is_control() { ' ' } else { character });
        if emoji::may_start(text) {
            let is_symbol = |length_of_emoji| length_of_emoji == length && character < FIRST_ALWAYS_IN_COLOR;
            // An author's own font of emoji comes first.
            let is_kept =
                |length| is_symbol(length) || matches!(self, Font::Own(..)) && !character.is_ascii();
            match (emoji::at_start(text), own) {
                (Some((emoji, length)), Some((_, advance))) if !is_kept(length) => {
                    let is_alone = text[..length].trim_end_matches('\u{fe0f}').chars().count() == 1;
                    return (Mark::Emoji(emoji), if is_alone { advance } else { EMOJI_ADVANCE }, length);
                }
                (Some((emoji, length)), None)
                    if !is_symbol(length) || Font::Sans.own_mark(character).is_none() =>
                {
                    return (Mark::Emoji(emoji), EMOJI_ADVANCE, length);
                }
                _ => {}
            }
        }
        let (mark, advance) = own.unwrap_or_else(|| Font::fallback(character));
        (mark, if character == '\t' { 4.0 * advance } else { advance }, length)
    }

    #[cold]
    fn fallback(character: char) -> (Mark, f32) {
        if is_invisible(character) {
            return (Mark::Nothing, 0.0);
        }
        let boxed =
            || (Mark::Missing(character), Font::Sans.face().h_advance_unscaled(GlyphId(0)) / Font::Sans.em());
        Font::Sans.own_mark(if character.is_control() { ' ' } else { character }).unwrap_or_else(boxed)
    }

    /// In ems.
    #[inline]
    fn kerning(self, before: Mark, after: Mark) -> f32 {
        match (before, after) {
            (Mark::Glyph(first, left), Mark::Glyph(second, right))
                if first == second && first != Font::Pixel =>
            {
                first.face().kern_unscaled(left, right) / first.em()
            }
            _ => 0.0,
        }
    }

    pub(super) fn walk(self, line: &str) -> impl Iterator<Item = Placed> {
        let mut last = Placed { offset: 0, mark: Mark::Nothing, start: 0.0, end: 0.0 };
        let mut next_offset = 0;
        std::iter::from_fn(move || {
            let rest = &line[next_offset..];
            let (mark, advance, length) = self.first_mark(rest, rest.chars().next()?);
            let start = last.end + self.kerning(last.mark, mark);
            last = Placed { offset: next_offset, mark, start, end: start + advance };
            next_offset += length;
            Some(Placed { ..last })
        })
    }

    /// The first character of a text that cannot be drawn.
    pub fn first_missing(self, text: &str) -> Option<char> {
        // Up to here, the built-in font has everything.
        if text.chars().all(|character| character < '\u{250}') {
            return None;
        }
        self.walk(text).find_map(|placed| {
            if let Mark::Missing(character) = placed.mark { Some(character) } else { None }
        })
    }
}
