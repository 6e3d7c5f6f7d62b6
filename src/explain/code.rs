//! [`Code`], a script as text, on which regular expressions can look for code without being misled by comments and
//! strings. It works on any text, even one that does not compile.

use std::ops::Range;

use regex_lite::Regex;

use super::Spot;
use super::tokens::is_in_word;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == word)
}

/// Compiles a regular expression in which `NAME` stands for a Lua name, accents included, and `PATH` for names joined
/// by dots.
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

/// A comment or a string, with its length in bytes.
enum Literal {
    Comment(usize),
    Text(usize),
}

/// Past the first byte of a script.
fn may_start_literal(byte: u8) -> bool {
    matches!(byte, b'-' | b'[' | b'"' | b'\'')
}

/// The comment or the string that starts at this byte, if one does.
fn literal_at(source: &str, at: usize) -> Option<Literal> {
    let rest_of_line = || source[at..].find('\n').unwrap_or(source.len() - at);
    match &source.as_bytes()[at..] {
        [b'#', b'!', ..] if at == 0 => Some(Literal::Comment(rest_of_line())),
        [b'-', b'-', ..] => {
            let long = long_string(&source[at + 2..]);
            Some(Literal::Comment(long.map_or_else(rest_of_line, |length| length + 2)))
        }
        [b'[', ..] => long_string(&source[at..]).map(Literal::Text),
        rest @ [b'"' | b'\'', ..] => Some(Literal::Text(short_string(rest))),
        _ => None,
    }
}

/// Replaces all but the line ends with spaces.
fn blank(bytes: &mut [u8]) {
    // It writes every byte, which lets the compiler do many at once.
    for byte in bytes {
        *byte = if *byte == b'\n' { b'\n' } else { b' ' };
    }
}

/// Leaves only a `"` at each end. A string that is not closed may end with anything, or be its quote alone.
fn blank_string(bytes: &mut [u8]) {
    let [_, .., last] = *bytes else { return };
    blank(bytes);
    bytes[0] = b'"';
    if last.is_ascii() && last != b'\n' {
        bytes[bytes.len() - 1] = b'"';
    }
}

pub struct Code<'a> {
    pub file: &'a str,
    pub source: &'a str,
    /// The source with its comments and the insides of its strings replaced by spaces, and each string between two `"`.
    /// No byte moves, so a range of bytes means the same in both.
    pub bare: String,
}

impl<'a> Code<'a> {
    pub fn new(file: &'a str, source: &'a str) -> Code<'a> {
        let mut bare = source.as_bytes().to_vec();
        let mut at = 0;
        while at < bare.len() {
            match literal_at(source, at) {
                Some(Literal::Comment(length)) => {
                    blank(&mut bare[at..at + length]);
                    at += length;
                }
                Some(Literal::Text(length)) => {
                    blank_string(&mut bare[at..at + length]);
                    at += length;
                }
                None => at += 1 + bare[at + 1..].iter().take_while(|byte| !may_start_literal(**byte)).count(),
            }
        }
        // The lossy conversion is many times slower, even when it has nothing to replace.
        let bare = String::from_utf8(bare)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Code { file, source, bare }
    }

    /// Where the `return` that ends a well-formed script starts, if it has one.
    pub(crate) fn final_return(&self) -> Option<usize> {
        let mut depth = 0;
        let mut start = 0;
        for word in self.bare.as_bytes().split(|byte| !is_in_word(*byte)) {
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

    /// The numbers of the lines that hold code, from `last` upwards. It looks no further than 60 lines.
    pub(super) fn lines_upwards(&self, last: usize) -> impl Iterator<Item = usize> {
        (1..=last).rev().take(60).filter(|number| !self.bare_line(*number).trim().is_empty())
    }

    /// The number of the line that holds a byte.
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
