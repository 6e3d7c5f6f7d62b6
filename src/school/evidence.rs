//! Facts read off a pupil's code without running it, each as a sentence for the teacher to judge by.

use std::collections::{BTreeMap, BTreeSet};

use crate::explain::{Code, Text, names, pattern};
use crate::project::TextFile;
use crate::text;

/// In characters. A shorter line, such as `return false`, may well recur.
const SHORTEST_REPEAT: usize = 24;
const LONG_LINE: usize = 120;
const LONGEST_ITEM: usize = 80;
const MOST_LISTED: usize = 24;

const KEYWORDS: &str = r"\b(if|for|while|repeat|break|goto)\b";
const GLOBALS: &str = r"(?:^|[^.:\w])(print|ask|tr|i?pairs|next|tonumber|tostring|type|assert|error|x?pcall|select|load|dofile|require|variant|[gs]etmetatable|raw(?:get|set|equal|len))\s*[({\x22]";
const STRING_METHODS: &str = r"(:(?:sub|upper|lower|find|format|rep|len|read|write|lines|close|gsub|gmatch|match|byte|reverse|seek))\b";

/// The items with commas between them. A long item is cut, and a long list ends in `…`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let shorten = |item: String| item.chars().take(LONGEST_ITEM).collect::<String>();
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(MOST_LISTED).map(|item| shorten(item.to_string())).collect();
    if items.next().is_some() {
        shown.push("…".into());
    }
    shown.join(", ")
}

/// A pupil's scripts, and the lines that they were given.
pub struct CodeAnalysis<'a> {
    /// Without the scripts that are still as they were given.
    codes: Vec<Code<'a>>,
    given: Vec<Code<'a>>,
}

/// The first group of each match of a regular expression, outside comments and strings.
fn found(codes: &[Code], expression: &str) -> Vec<String> {
    let expression = pattern(expression);
    let mut matches = Vec::new();
    for code in codes {
        matches.extend(expression.captures_iter(&code.bare).map(|groups| groups[1].to_owned()));
    }
    matches
}

/// The variables and local functions that some code declares.
fn declared_names(codes: &[Code]) -> BTreeSet<String> {
    let mut lists = found(codes, r"\b(?:local\s+function|local|for)\s+(NAME(?:\s*,\s*NAME)*)");
    lists.extend(found(codes, r"(?m)^\s*(NAME)\s*=[^=]"));
    let names = lists.iter().flat_map(|list| list.split(',')).map(str::trim);
    names.filter(|name| *name != "_").map(str::to_owned).collect()
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn functions(codes: &[Code]) -> BTreeSet<String> {
    found(codes, r"\bfunction\s+(PATH(?::NAME)?)").into_iter().collect()
}

impl<'a> CodeAnalysis<'a> {
    pub fn new(scripts: &'a [TextFile], given: &'a [TextFile]) -> CodeAnalysis<'a> {
        let code = |file: &'a TextFile| Code::new(&file.name, &file.text);
        let is_as_given =
            |script: &TextFile| given.iter().any(|file| file.text.lines().eq(script.text.lines()));
        let changed = scripts.iter().filter(|script| !is_as_given(script));
        CodeAnalysis { codes: changed.map(code).collect(), given: given.iter().map(code).collect() }
    }

    /// Each line as written, and without its comments and texts.
    fn lines(codes: &'a [Code]) -> impl Iterator<Item = (&'a str, &'a str)> {
        codes.iter().flat_map(|code| code.source.lines().zip(code.bare.lines()))
    }

    /// The same for the lines that the pupil wrote: those that are not blank, and not in the starter.
    fn own_lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let given: BTreeSet<_> = CodeAnalysis::lines(&self.given).map(|(line, _)| line.trim()).collect();
        CodeAnalysis::lines(&self.codes)
            .filter(move |(line, _)| !line.trim().is_empty() && !given.contains(line.trim()))
    }

    /// Whether the pupil wrote this line of this file. Lines are counted from 1.
    pub fn is_own_line(&self, file: &str, number: usize) -> bool {
        let code = self.codes.iter().find(|code| code.file == file);
        let line = code.and_then(|code| code.source.lines().nth(number.checked_sub(1)?));
        line.is_some_and(|line| {
            CodeAnalysis::lines(&self.given).all(|(given, _)| given.trim() != line.trim())
        })
    }

    pub fn is_untouched(&self) -> bool {
        self.own_lines().all(|(_, bare)| bare.trim().is_empty())
    }

    pub fn new_functions(&self) -> Vec<String> {
        functions(&self.codes).difference(&functions(&self.given)).cloned().collect()
    }

    /// How many lines of code the pupil wrote, and how often each control structure and table constructor is in them.
    pub fn structures(&self) -> Text {
        let own_code: Vec<_> =
            self.own_lines().map(|(_, bare)| bare).filter(|bare| !bare.trim().is_empty()).collect();
        let lines = own_code.len();
        let own_code = own_code.join("\n");

        let mut counts = BTreeMap::<_, usize>::new();
        for keyword in pattern(KEYWORDS).find_iter(&own_code) {
            *counts.entry(keyword.as_str()).or_default() += 1;
        }
        let mut used: Vec<_> = counts.iter().map(|(keyword, count)| format!("{count} {keyword}")).collect();
        match own_code.matches('{').count() {
            0 => {}
            1 => used.push("1 table".to_owned()),
            count => used.push(format!("{count} tables")),
        }
        if used.is_empty() {
            return text!("Lignes de code écrites : {lines}.", "Lines of code written: {lines}.");
        }
        let used = listed(used);
        text!(
            "Lignes de code écrites : {lines}. Structures : {used}.",
            "Lines of code written: {lines}. Structures: {used}."
        )
    }

    /// The long lines that occur three times or more. Lines that differ only by their numbers and strings count as one.
    pub fn repetition(&self) -> Text {
        let numbers_and_spaces = pattern(r"\d+|\s+");
        let mut by_shape = BTreeMap::<_, Vec<_>>::new();
        for (line, bare) in self.own_lines() {
            let length: usize = bare.split_whitespace().map(str::len).sum();
            if length >= SHORTEST_REPEAT {
                let shape = numbers_and_spaces.replace_all(bare, "").into_owned();
                by_shape.entry(shape).or_default().push(line.trim());
            }
        }
        let mut repeated: Vec<_> = by_shape.into_values().filter(|lines| lines.len() > 2).collect();
        if repeated.is_empty() {
            return text!("Aucune longue ligne ne revient trois fois.", "No long line comes three times.");
        }
        repeated.sort_by_key(|lines| std::cmp::Reverse(lines.len()));
        let lines = listed(repeated.iter().take(3).map(|lines| format!("{} × {}", lines.len(), lines[0])));
        text!("Lignes presque identiques : {lines}", "Lines that are nearly the same: {lines}")
    }

    /// What the pupil used that is neither in `seen` nor in what they were given.
    pub fn unseen(&self, seen: &[String]) -> BTreeSet<String> {
        let modules = format!(r"\b((?:{}|coroutine|debug|utf8)\.\w+)", names::MODULES.join("|"));
        let used =
            |codes| [KEYWORDS, GLOBALS, STRING_METHODS, &modules].map(|kind| found(codes, kind)).concat();
        let given = used(&self.given);
        let is_seen =
            |word: &String| seen.iter().any(|seen| seen == word || word.split('.').next() == Some(seen));
        used(&self.codes).into_iter().filter(|word| !is_seen(word) && !given.contains(word)).collect()
    }

    /// How many blocks are not indented, and how many lines are too long.
    pub fn style(&self) -> Text {
        let long = self.own_lines().filter(|(line, _)| line.chars().count() > LONG_LINE).count();
        let opens_a_block = pattern(r"(\b(then|do|repeat|else)|\bfunction\b[^()]*\([^()]*\))\s*$");
        let mut code: Vec<_> = CodeAnalysis::lines(&self.codes).map(|(_, bare)| bare).collect();
        code.retain(|line| !line.trim().is_empty());
        let is_flat = |line: &str, next: &str| {
            opens_a_block.is_match(line)
                && indentation(next) <= indentation(line)
                && !next.trim_start().starts_with("end")
        };
        let flat = code.windows(2).filter(|pair| is_flat(pair[0], pair[1])).count();
        text!(
            "Blocs sans indentation : {flat}. Lignes de plus de {LONG_LINE} caractères : {long}.",
            "Blocks with no indentation: {flat}. Lines over {LONG_LINE} characters: {long}."
        )
    }

    /// The names that the pupil chose.
    pub fn names(&self) -> Text {
        let names = listed(declared_names(&self.codes).difference(&declared_names(&self.given)));
        if names.is_empty() { text!("Aucun nom nouveau.", "No new name.") } else { Text::same(names) }
    }

    /// The name of each function, and whether a comment is just above or under its heading.
    fn headings(codes: &'a [Code]) -> Vec<(String, bool)> {
        let heading = pattern(r"^\s*(?:local\s+)?function\s+(PATH(?::NAME)?)");
        let lines: Vec<_> = CodeAnalysis::lines(codes).collect();
        let is_comment =
            |index: usize| lines.get(index).is_some_and(|(line, _)| line.trim_start().starts_with("--"));
        let named = |(index, (_, code)): (usize, &(&str, &str))| {
            let name = heading.captures(code)?[1].to_owned();
            Some((name, index.checked_sub(1).is_some_and(is_comment) || is_comment(index + 1)))
        };
        lines.iter().enumerate().filter_map(named).collect()
    }

    pub fn documentation(&self) -> Text {
        let headings = CodeAnalysis::headings(&self.codes);
        let count = headings.len();
        let (commented, bare): (Vec<_>, Vec<_>) =
            headings.into_iter().partition(|(_, has_comment)| *has_comment);
        let starter = CodeAnalysis::headings(&self.given);
        let documented = commented.len();
        let given = commented.iter().filter(|heading| starter.contains(heading)).count();
        let without = if bare.is_empty() {
            Text::default()
        } else {
            // Each of a course's files may have its own `draw`.
            let mut seen = BTreeSet::new();
            let bare = listed(bare.iter().map(|(name, _)| name).filter(|name| seen.insert(*name)));
            text!(" Sans : {bare}.", " Without: {bare}.")
        };
        text!(
            "Fonctions commentées : {documented} sur {count}, dont {given} fournies avec leur commentaire.{without}",
            "Functions with a comment: {documented} of {count}; {given} came with theirs.{without}",
            without
        )
    }

    /// The strings that the pupil wrote and that look like sentences.
    pub fn messages(&self) -> Text {
        let string = pattern(r#""[^"\n]*""#);
        let is_a_sentence =
            |text: &&str| text.len() > 7 && text.contains(' ') && text.contains(char::is_alphabetic);
        let mut messages = Vec::new();
        for (line, bare) in self.own_lines() {
            let strings = string.find_iter(bare).filter_map(|place| line.get(place.range()));
            messages.extend(strings.filter(is_a_sentence));
        }
        if messages.is_empty() {
            text!("Aucun message.", "No message.")
        } else {
            Text::same(listed(messages))
        }
    }

    pub fn comments(&self) -> Text {
        let has_comment = |(line, bare): &(&str, &str)| {
            line.get(bare.trim_end().len()..).is_some_and(|rest| rest.trim_start().starts_with("--"))
        };
        let count = self.own_lines().filter(has_comment).count();
        text!("Lignes commentées par l'élève : {count}.", "Lines that the pupil commented: {count}.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structures_are_counted_in_words_and_only_those_that_occur() {
        for (source, expected) in [
            ("print(1)", "Lines of code written: 1."),
            ("if a then\nend", "Lines of code written: 2. Structures: 1 if."),
            ("a = {}", "Lines of code written: 1. Structures: 1 table."),
            ("for i = 1, 2 do a = { {} } end", "Lines of code written: 1. Structures: 1 for, 2 tables."),
        ] {
            let work = [TextFile { name: "a.lua".into(), text: source.into() }];
            assert_eq!(CodeAnalysis::new(&work, &[]).structures().en, expected);
        }
    }

    #[test]
    fn only_the_lines_that_the_starter_lacks_are_the_pupil_s() {
        let file = |text: &str| [TextFile { name: "a.lua".into(), text: text.into() }];
        let starter = file("for i = 1, 3 do\n  rows[i] = {}\nend");
        let work = file("for i = 1, 3 do\n  rows[i] = {}\n  if i > 1 then print(i) end\nend");
        let code = CodeAnalysis::new(&work, &starter);
        assert_eq!(code.structures().en, "Lines of code written: 1. Structures: 1 if.");
        assert_eq!([1, 2, 3].map(|line| code.is_own_line("a.lua", line)), [false, false, true]);
    }

    #[test]
    fn a_comment_came_with_a_function_only_if_the_starter_has_it() {
        let file = |text: &str| [TextFile { name: "a.lua".into(), text: text.into() }];
        let starter = file("function a()\nend\n\n-- Given.\nfunction b()\nend\n\nfunction c()\nend");
        let work = file("function a()\nend\n\n-- Given.\nfunction b()\nend\n\n-- Mine.\nfunction c()\nend");
        let said = CodeAnalysis::new(&work, &starter).documentation();
        assert_eq!(said.en, "Functions with a comment: 2 of 3; 1 came with theirs. Without: a.");
    }

    #[test]
    fn a_name_that_several_files_use_is_listed_once() {
        let work = ["a.lua", "b.lua"]
            .map(|name| TextFile { name: name.into(), text: "function draw()\nend".into() });
        let said = CodeAnalysis::new(&work, &[]).documentation();
        assert_eq!(said.en, "Functions with a comment: 0 of 2; 0 came with theirs. Without: draw.");
    }
}
