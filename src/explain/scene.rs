//! The line where a running script failed, with what its variables held.

use std::ops::Range;

use super::code::{Code, is_keyword, pattern};
use super::tokens::{Access, accesses, expressions, tokens};
use super::{Fault, Spot, culprit, names, slips};

const MOST_VALUES: usize = 5;

/// What a name held.
#[derive(Default)]
pub struct Held {
    /// Lua's name for its type, or `method` for a function whose first parameter is `self`. It is `unknown` when
    /// only running some of the game's code could tell.
    pub kind: String,
    pub shown: String,
    /// How many items it has, from 1 up, if it is a table that is not too long to count.
    pub length: Option<usize>,
}

/// One call in progress.
pub struct Scene<'a> {
    pub code: Code<'a>,
    pub line: usize,
    /// Given a name with its fields and items, or a calculation on those and on numbers.
    pub look: &'a dyn Fn(&str) -> Held,
    /// The names in scope; or with a path, `path.field` for each of its fields.
    pub names: &'a dyn Fn(&str) -> Vec<String>,
    /// The call that made this one.
    pub caller: Option<&'a Scene<'a>>,
}

pub(super) struct Call {
    pub has_colon: bool,
    pub arguments: Vec<Range<usize>>,
}

impl Scene<'_> {
    pub(super) fn bare(&self) -> &str {
        self.code.bare_line(self.line)
    }

    /// Underlines some bytes of the line.
    pub(super) fn on_bytes(&self, fault: Fault, bytes: Range<usize>) -> Fault {
        let start = self.code.line(self.line).start;
        fault.at(self.code.spot(start + bytes.start..start + bytes.end))
    }

    /// Underlines a word, in the line's code rather than in its strings or its comment.
    pub(super) fn on(&self, fault: Fault, word: &str) -> Fault {
        match culprit::find(self.bare(), word, "", "").filter(|_| !word.is_empty()) {
            Some(bytes) => self.on_bytes(fault, bytes),
            None => fault.at(Spot::new(self.code.file, self.code.source, self.line).underlining(word)),
        }
    }

    /// What some bytes of the script hold.
    pub(super) fn held(&self, bytes: &Range<usize>) -> Held {
        (self.look)(self.code.text(bytes.clone()))
    }

    /// Those of the line.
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

    /// The variables that the line reads, each up to its first part that is not a table.
    fn variables(&self) -> Vec<(String, Held)> {
        let (bare, mut found) = (self.bare(), Vec::<(String, Held)>::new());
        let creates = pattern(r"^\s*(?:local\s+)?function\b[^)]*\)|^\s*(?:local|for)\s[^=]*?(?:=|\bin\b|$)")
            .find(bare)
            .map_or(0, |head| head.end());
        for word in pattern(r"\d\w*|PATH").find_iter(bare).filter(|word| word.start() >= creates).take(50) {
            let (before, path, after) =
                (&bare[..word.start()], word.as_str(), bare[word.end()..].trim_start());
            let is_field = before.ends_with(':') || before.ends_with('.') && !before.ends_with("..");
            let is_given = after.starts_with('=') && !after.starts_with("==");
            if is_field || is_given || is_keyword(path) || path.starts_with(|c: char| c.is_ascii_digit()) {
                continue;
            }
            let mut starts = path.match_indices('.').map(|(at, _)| &path[..at]);
            let name = starts.find(|start| (self.look)(start).kind != "table").unwrap_or(path);
            let held = (self.look)(name);
            let is_called = name == path && after.starts_with(['(', '"', '{']);
            let is_module = names::MODULES.contains(&name) && held.kind == "table";
            let is_new =
                held.kind == "nil" && bare[..creates].split([' ', ',', '=']).any(|created| created == name);
            if !(is_called
                || is_module
                || is_new
                || ["method", "function", "unknown"].contains(&held.kind.as_str()))
                && found.iter().all(|(other, _)| other != name)
            {
                found.push((name.to_owned(), held));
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
            .map(|(name, held)| format!("{name} = {}", held.shown))
            .collect();
        fault
    }

    pub(super) fn known(&self, name: &str) -> Vec<String> {
        match name.rsplit_once(['.', ':']) {
            Some((owner, _)) => (self.names)(owner),
            None => {
                // A function only holds the file's locals that it spells right.
                let (local, above) = (
                    pattern(r"(?m)^local\s+(?:function\s+)?([^=(\n]*)"),
                    &self.code.bare[..self.code.line(self.line).start],
                );
                let lists: Vec<_> = local.captures_iter(above).map(|found| found[1].to_owned()).collect();
                let locals = lists.iter().flat_map(|list| list.split(',')).map(|name| name.trim().to_owned());
                [""].iter().chain(&names::MODULES).flat_map(|path| (self.names)(path)).chain(locals).collect()
            }
        }
    }
}
