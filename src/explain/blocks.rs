//! Finds the block that lacks its `end`. Lua blames the outermost; the indentation knows better.

use std::ops::Range;

use super::Fault;
use super::code::{Code, pattern};
use crate::text;

#[derive(Clone)]
struct Block {
    word: Range<usize>,
    indent: usize,
    /// Whether a line inside it was indented further. Until then, its layout tells nothing.
    indented: bool,
}

fn indent_of(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
}

/// The first block that a later line steps out of, else the innermost one left open at `last`.
fn culprit(code: &Code, last: usize) -> Option<Block> {
    let (words, closing) =
        (pattern(r"NAME|\d\w*"), pattern(r"^\s*(?:end|else|elseif|until|then|do|[)}])(?:\W|$)"));
    let (mut open, mut suspect, mut start) = (Vec::<Block>::new(), None, 0);
    for line in code.bare.split_inclusive('\n').take(last) {
        let indent = indent_of(line);
        if let Some(block) = open.last_mut().filter(|_| !line.trim().is_empty()) {
            let leaves = indent < block.indent || indent == block.indent && !closing.is_match(line);
            if leaves && (block.indented || indent > 0 || block.indent > 0) {
                suspect.get_or_insert(block.clone());
            }
            block.indented |= indent > block.indent;
        }
        let mut head = None;
        for word in words.find_iter(line) {
            let range = start + word.start()..start + word.end();
            match word.as_str() {
                "for" | "while" => head = Some(range),
                "do" => open.push(Block { word: head.take().unwrap_or(range), indent, indented: false }),
                "function" | "if" | "repeat" => open.push(Block { word: range, indent, indented: false }),
                "end" | "until" => drop(open.pop()),
                _ => {}
            }
        }
        // All that was opened is closed, so the odd layout was harmless.
        suspect = suspect.filter(|_| !open.is_empty());
        start += line.len();
    }
    suspect.or(open.pop())
}

pub fn unclosed(code: &Code, last: usize) -> Option<Fault> {
    let block = culprit(code, last)?;
    let (word, spot) = (code.text(block.word.clone()), code.spot(block.word.clone()));
    let end = if word == "repeat" { "until" } else { "end" };
    let is_aligned =
        |found: &regex_lite::Match| indent_of(code.bare_line(code.line_at(found.start()))) == block.indent;
    let else_if =
        pattern(r"\belse[ \t]+if\b").find_at(&code.bare, code.line(spot.line).start).filter(is_aligned);
    if let Some(found) = else_if.filter(|_| word == "if") {
        let cause = text!(
            "else if ouvre un second bloc, à qui il faut son propre end.",
            "else if opens a second block, which needs its own end."
        );
        return Some(
            Fault::new(cause)
                .hint(text!("Écris elseif, en un mot.", "Write elseif, as one word."))
                .at(code.spot(found.range())),
        );
    }
    let cause = text!("Il manque le « {end} » de ce « {word} ».", "This \"{word}\" lacks its \"{end}\".");
    Some(
        Fault::new(cause)
            .hint(text!(
                "Ajoute-le après la dernière ligne du bloc.",
                "Add it after the last line of the block."
            ))
            .at(spot),
    )
}
