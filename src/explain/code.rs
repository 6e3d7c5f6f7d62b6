//! Lua source as text, for the files that no parser accepts.

use std::ops::Range;

use regex_lite::Regex;

use super::Spot;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// A pattern in which `NAME` stands for a Lua name, accents included, and `PATH` for names joined by dots.
pub fn pattern(source: &str) -> Regex {
    let source = source.replace("PATH", r"NAME(?:\.NAME)*");
    let source = source.replace("NAME", r"(?:[A-Za-z_\x{80}-\x{10FFFF}][\w\x{80}-\x{10FFFF}]*)");
    Regex::new(&source).expect("the patterns are written in the engine, and tested")
}

/// The length of the long string, such as `[==[ … ]==]`, that starts this text.
fn long_string(rest: &str) -> Option<usize> {
    let level = rest.strip_prefix('[')?.bytes().take_while(|byte| *byte == b'=').count();
    let closing = format!("]{}]", "=".repeat(level));
    rest[1 + level..]
        .starts_with('[')
        .then(|| rest.find(&closing).map_or(rest.len(), |at| at + closing.len()))
}

/// The length of the quoted string that starts this text. One that is not closed ends with its line.
fn short_string(rest: &[u8]) -> usize {
    let mut at = 1;
    while at < rest.len() && rest[at] != rest[0] && rest[at] != b'\n' {
        at += if rest[at..].starts_with(b"\\z") {
            2 + rest[at + 2..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
        } else {
            1 + usize::from(rest[at] == b'\\')
        };
    }
    (at + 1).min(rest.len())
}

/// A script, and the same with its comments and the insides of its strings blanked, byte for byte.
pub struct Code<'a> {
    pub file: &'a str,
    pub source: &'a str,
    pub bare: String,
}

impl<'a> Code<'a> {
    pub fn new(file: &'a str, source: &'a str) -> Code<'a> {
        let (mut bare, mut at) = (source.as_bytes().to_vec(), 0);
        while at < bare.len() {
            let line = || source[at..].find('\n').unwrap_or(source.len() - at);
            let (length, kept) = match &source.as_bytes()[at..] {
                [b'#', b'!', ..] if at == 0 => (line(), 0),
                [b'-', b'-', ..] => {
                    (long_string(&source[at + 2..]).map_or_else(line, |length| length + 2), 0)
                }
                [b'[', ..] => long_string(&source[at..]).map_or((1, 1), |length| (length, 1)),
                rest @ [b'"' | b'\'', ..] => (short_string(rest), 1),
                _ => {
                    at += 1;
                    continue;
                }
            };
            let last = at + length - 1;
            for (index, byte) in bare.iter_mut().enumerate().skip(at).take(length) {
                let is_edge = kept == 1 && (index == at || index == last && byte.is_ascii());
                match byte {
                    b'\n' => {}
                    _ if is_edge && length > 1 => *byte = b'"',
                    _ if is_edge => {}
                    _ => *byte = b' ',
                }
            }
            at += length;
        }
        Code { file, source, bare: String::from_utf8_lossy(&bare).into_owned() }
    }

    /// Where the `return` that ends a well-formed script starts, if it has one.
    pub(crate) fn final_return(&self) -> Option<usize> {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        let (mut depth, mut start) = (0, 0);
        for word in self.bare.as_bytes().split(|byte| !is_in_name(byte)) {
            match word {
                b"do" | b"if" | b"function" | b"repeat" => depth += 1,
                b"end" | b"until" => depth -= 1,
                b"return" if depth == 0 => return Some(start),
                _ => {}
            }
            start += word.len() + 1;
        }
        None
    }

    /// The bytes of a line, counted from 1.
    pub(crate) fn line(&self, number: usize) -> Range<usize> {
        let start = self.source.split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
        start..start + self.source[start..].find('\n').unwrap_or(self.source.len() - start)
    }

    pub(crate) fn bare_line(&self, number: usize) -> &str {
        &self.bare[self.line(number)]
    }

    pub(crate) fn line_at(&self, byte: usize) -> usize {
        1 + self.source.as_bytes()[..byte].iter().filter(|byte| **byte == b'\n').count()
    }

    pub(crate) fn text(&self, bytes: Range<usize>) -> &'a str {
        self.source.get(bytes).unwrap_or_default()
    }

    /// The line that holds these bytes, with them underlined.
    pub(crate) fn spot(&self, bytes: Range<usize>) -> Spot {
        let number = self.line_at(bytes.start);
        let mut spot = Spot::new(self.file, self.source, number);
        let start = self.text(self.line(number).start..bytes.start).chars().count();
        let end = (start + self.text(bytes).chars().count()).min(spot.source.chars().count());
        spot.underline = (start < end).then_some(start..end);
        spot
    }
}

#[cfg(test)]
mod tests {
    use super::Code;

    #[test]
    fn comments_and_the_insides_of_strings_are_blanked_and_nothing_moves() {
        let source = "a = 'é\\'' -- if\nb = [=[x]]\n]=] --[[\n]] c[d[1]] = \"open\né";
        assert_eq!(
            Code::new("", source).bare,
            "a = \"    \"      \nb = \"     \n  \"     \n   c[d[1]] = \"    \né"
        );
    }
}
