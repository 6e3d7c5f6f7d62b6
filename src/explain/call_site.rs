//! A call that was in progress when a script failed: its line, and a way to read its variables.
//!
//! `runtime/report.rs` makes one for each call that may be to blame. The explainers of this folder are its methods.

use std::ops::Range;

use super::code::{Code, is_keyword, pattern};
use super::tokens::{
    Access, accesses, ends_with_owner, expressions, starts_arguments, starts_assignment, tokens,
};
use super::{Fault, Spot, culprit, names, slips};

const MOST_VALUES: usize = 5;

/// The value of an expression, as far as a message needs to know it.
#[derive(Default)]
pub struct ValueInfo {
    /// Lua's name for its type, or `method` for a function whose first parameter is `self`. It is `unknown` when
    /// only running some of the game's code could tell.
    pub kind: String,
    /// The value as a script would write it, cut short.
    pub shown: String,
    /// How many items it has, from 1 up, if it is a table that is not too long to count.
    pub length: Option<usize>,
}

/// One call in progress, stopped at `line`.
pub struct CallSite<'a> {
    pub code: Code<'a>,
    pub line: usize,
    /// Evaluates a name with its fields and items, or a calculation on those and on numbers. It runs none of the game's
    /// code.
    pub evaluate: &'a dyn Fn(&str) -> ValueInfo,
    /// Given `""`, lists the names in scope. Given the path of a table, lists `path.field` for each of its fields.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// The call that made this one.
    pub caller: Option<&'a CallSite<'a>>,
}

/// A call that is written on the line. Its arguments are ranges of bytes in the script.
pub(super) struct Call {
    pub has_colon: bool,
    pub arguments: Vec<Range<usize>>,
}

impl CallSite<'_> {
    /// The line, with its comment and the insides of its strings blanked.
    pub(super) fn bare(&self) -> &str {
        self.code.bare_line(self.line)
    }

    /// Underlines some bytes of the line.
    pub(super) fn underline_bytes(&self, fault: Fault, bytes: Range<usize>) -> Fault {
        let start = self.code.line(self.line).start;
        fault.at(self.code.spot(start + bytes.start..start + bytes.end))
    }

    /// Underlines a word, in the line's code rather than in its strings or its comment.
    pub(super) fn underline_word(&self, fault: Fault, word: &str) -> Fault {
        match culprit::find(self.bare(), word, "", "").filter(|_| !word.is_empty()) {
            Some(bytes) => self.underline_bytes(fault, bytes),
            None => fault.at(Spot::new(self.code.file, self.code.source, self.line).underlining(word)),
        }
    }

    /// Evaluates the expression at these bytes of the script.
    pub(super) fn value_at(&self, bytes: &Range<usize>) -> ValueInfo {
        (self.evaluate)(self.code.text(bytes.clone()))
    }

    /// Every variable, field and item that the line names.
    pub(super) fn accesses(&self) -> Vec<Access> {
        accesses(&self.code.bare, self.code.line(self.line))
    }

    /// Each call of the line to a function whose name ends with this word, with its arguments.
    pub(super) fn calls_to(&self, function: &str) -> Vec<Call> {
        let line = self.code.line(self.line);
        let callee = pattern(&format!(r"(?:^|[^\w.:])((?:PATH[.:])?{})\s*\(", regex_lite::escape(function)));
        let call = |found: regex_lite::Captures| {
            let rest = line.start + found.get(0)?.end()..self.code.bare.len();
            let arguments = expressions(tokens(&self.code.bare, rest));
            Some(Call { has_colon: found[1].contains(':'), arguments })
        };
        callee.captures_iter(self.bare()).filter_map(call).collect()
    }

    /// The variables that the line reads, with their values. `a.b.c` is cut at its first part that is not a table.
    pub(super) fn variables(&self) -> Vec<(String, ValueInfo)> {
        let bare = self.bare();
        // What a `local`, a `for` or a `function` is declaring has no value yet.
        let head = pattern(r"^\s*(?:local\s+)?function\b[^)]*\)|^\s*(?:local|for)\s[^=]*?(?:=|\bin\b|$)");
        let declaration = head.find(bare).map_or("", |head| head.as_str());
        let words = pattern(r"\d\w*|PATH");
        let mut found: Vec<(String, ValueInfo)> = Vec::new();
        for word in words.find_iter(bare).filter(|word| word.start() >= declaration.len()).take(50) {
            let path = word.as_str();
            let before = &bare[..word.start()];
            let after = bare[word.end()..].trim_start();
            let is_number = path.starts_with(|c: char| c.is_ascii_digit());
            if is_number || is_keyword(path) || ends_with_owner(before) || starts_assignment(after) {
                continue;
            }
            let mut owners = path.match_indices('.').map(|(at, _)| &path[..at]);
            let name = owners.find(|owner| (self.evaluate)(owner).kind != "table").unwrap_or(path);
            let value = (self.evaluate)(name);
            let is_called = name == path && starts_arguments(after);
            let is_module = names::MODULES.contains(&name) && value.kind == "table";
            let is_declared =
                value.kind == "nil" && declaration.split([' ', ',', '=']).any(|new| new == name);
            let is_opaque = ["method", "function", "unknown"].contains(&value.kind.as_str());
            let is_listed = found.iter().any(|(other, _)| other == name);
            if !(is_called || is_module || is_declared || is_opaque || is_listed) {
                found.push((name.to_owned(), value));
            }
        }
        found
    }

    /// Adds the values involved, and where a nil came from.
    pub fn add_values(&self, mut fault: Fault) -> Fault {
        if slips::stray_character(&self.code).is_some() {
            return fault;
        }
        let variables = self.variables();
        if fault.cause.en.contains("not nil (nothing)") {
            fault.hint = self.why_an_argument_is_nil(&fault.cause.en).or(fault.hint.take());
        }
        fault.values = variables
            .iter()
            .take(MOST_VALUES)
            .map(|(name, value)| format!("{name} = {}", value.shown))
            .collect();
        fault
    }

    /// The names that a misspelt one may have been meant for: its owner's fields, or else all that is in scope.
    pub(super) fn known(&self, name: &str) -> Vec<String> {
        if let Some((owner, _)) = name.rsplit_once(['.', ':']) {
            return (self.names)(owner);
        }
        let mut known = (self.names)("");
        known.extend(names::MODULES.iter().flat_map(|module| (self.names)(module)));
        // A function only captures the file's locals that it spells right, so the others are read from the text.
        let above = &self.code.bare[..self.code.line(self.line).start];
        for declared in pattern(r"(?m)^local\s+(?:function\s+)?([^=(\n]*)").captures_iter(above) {
            known.extend(declared[1].split(',').map(|name| name.trim().to_owned()));
        }
        known
    }
}
