//! The floors of `src/`: which folder may import which, and what only some folders may do.

use engine::project::tree::files_under;
use regex_lite::Regex;

use crate::support::repository;

/// From the top. A folder imports only from the floors below its own, or along an arrow.
const FLOORS: [&[&str]; 8] = [
    &["cli"],
    &["window", "browser", "server"],
    &["school", "export"],
    &["studio", "check", "testing", "contest"],
    &["session"],
    &["runtime", "trace", "api", "state"],
    &["vm", "render", "sound", "physics", "project", "workers"],
    &["explain", "geometry"],
];
const ARROWS: [(&str, &str); 7] = [
    ("school", "export"),
    ("runtime", "trace"),
    ("runtime", "api"),
    ("runtime", "state"),
    ("trace", "api"),
    ("trace", "state"),
    ("api", "state"),
];

/// A Rust file of `src/`.
struct Source {
    path: String,
    /// Its words and signs, without comments and literals.
    tokens: Vec<String>,
}

/// The length of the comment or the literal that starts this text.
fn skipped(rest: &str, literal: &Regex) -> Option<usize> {
    let after_r = rest.trim_start_matches(['b', 'c']).strip_prefix('r').unwrap_or_default();
    let hashes = &after_r[..after_r.len() - after_r.trim_start_matches('#').len()];
    if let Some(inside) = after_r[hashes.len()..].strip_prefix('"') {
        let closing = format!("\"{hashes}");
        return Some(rest.len() - inside.len() + inside.find(&closing)? + closing.len());
    }
    rest.starts_with(['/', '"', '\'']).then(|| literal.find(rest)).flatten().map(|found| found.end())
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        let literal =
            Regex::new(r#"^(?s://[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])')"#).unwrap();
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut tokens = Vec::new();
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = skipped(rest, &literal).unwrap_or_else(|| {
                let length = match first {
                    ':' if rest.starts_with("::") => 2,
                    _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
                    _ => first.len_utf8(),
                };
                tokens.push(rest[..length].to_owned());
                length
            });
            rest = rest[length..].trim_start();
        }
        Source { path: path.to_owned(), tokens }
    }

    fn all() -> Vec<Source> {
        let root = repository("src");
        let mut sources = Vec::new();
        for path in
            files_under(&root, 8).iter().filter(|path| path.extension().is_some_and(|end| end == "rs"))
        {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            sources.push(Source::new(&name, &std::fs::read_to_string(path).unwrap()));
        }
        assert!(sources.len() > 100, "only {} files were found", sources.len());
        sources
    }

    fn folder(&self) -> &str {
        self.path.split(['/', '.']).next().unwrap()
    }

    fn token(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", String::as_str)
    }

    /// The names at the root of the crate that the path at `index` reaches. `depth` is how many modules below the root
    /// that path starts.
    fn roots(&self, index: usize, depth: usize) -> Vec<&str> {
        match self.token(index) {
            "super" if self.token(index + 1) == "::" => self.roots(index + 2, depth.saturating_sub(1)),
            "{" => self.items(index).into_iter().flat_map(|item| self.roots(item, depth)).collect(),
            name if depth == 0 => vec![name],
            _ => Vec::new(),
        }
    }

    /// Where each item starts, in the group that opens at `open`.
    fn items(&self, open: usize) -> Vec<usize> {
        let mut items = Vec::new();
        let mut braces = 0;
        for index in open..self.tokens.len() {
            match self.token(index) {
                "{" => braces += 1,
                "}" if braces == 1 => break,
                "}" => braces -= 1,
                _ => {}
            }
            if braces == 1 && ["{", ","].contains(&self.token(index)) && self.token(index + 1) != "}" {
                items.push(index + 1);
            }
        }
        items
    }

    /// The other folders that it names.
    fn imports(&self) -> Vec<&str> {
        let own_depth = self.path.trim_end_matches("/mod.rs").split('/').count();
        // For each brace that is open, whether it is that of a `mod`.
        let mut braces = Vec::new();
        let mut names = Vec::new();
        for index in 0..self.tokens.len() {
            let starts_path = self.token(index + 1) == "::" && self.token(index.wrapping_sub(1)) != "::";
            match self.token(index) {
                "{" => braces.push(self.token(index.wrapping_sub(2)) == "mod"),
                "}" => drop(braces.pop()),
                "crate" if starts_path => names.extend(self.roots(index + 2, 0)),
                "super" if starts_path => {
                    let depth = own_depth + braces.iter().filter(|is_module| **is_module).count();
                    names.extend(self.roots(index, depth));
                }
                _ => {}
            }
        }
        // Rust puts an exported macro at the root.
        let folders = names.into_iter().map(|name| if name == "text" { "explain" } else { name });
        folders.filter(|folder| *folder != self.folder()).collect()
    }

    /// The first of these words that it has, other than as the name of a method or a field. A word may end with the sign
    /// that must follow it.
    fn first_of(&self, words: &[&'static str]) -> Option<&'static str> {
        let is_at = |word: &str, index: usize| {
            let sign = word.strip_prefix(self.token(index));
            let is_whole = sign.is_some_and(|sign| sign.is_empty() || sign == self.token(index + 1));
            is_whole && ![".", "fn"].contains(&self.token(index.wrapping_sub(1)))
        };
        words.iter().copied().find(|word| (0..self.tokens.len()).any(|index| is_at(word, index)))
    }
}

fn floor_of(folder: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&folder))
}

fn may_import(folder: &str, other: &str) -> bool {
    let is_below = floor_of(other).zip(floor_of(folder)).is_some_and(|(other, own)| other > own);
    is_below || ARROWS.contains(&(folder, other))
}

#[track_caller]
fn assert_none(mut breaches: Vec<String>) {
    breaches.sort();
    breaches.dedup();
    assert!(breaches.is_empty(), "\n{}", breaches.join("\n"));
}

#[track_caller]
fn assert_only_in(folders: &[&str], words: &[&'static str]) {
    let sources = Source::all();
    let others = sources.iter().filter(|source| !folders.contains(&source.folder()));
    let breach = |source: &Source| Some(format!("src/{} has {}", source.path, source.first_of(words)?));
    assert_none(others.filter_map(breach).collect());
}

#[test]
fn a_folder_imports_only_from_the_floors_below_it_or_along_an_arrow() {
    let mut breaches = Vec::new();
    for source in Source::all().iter().filter(|source| !["lib.rs", "main.rs"].contains(&&*source.path)) {
        let folder = source.folder();
        if floor_of(folder).is_none() {
            breaches.push(format!("{folder} is on no floor"));
        }
        for other in source.imports().into_iter().filter(|other| !may_import(folder, other)) {
            breaches.push(format!("src/{} imports crate::{other}", source.path));
        }
    }
    assert_none(breaches);
}

#[test]
fn only_the_command_line_prints_or_ends_the_process() {
    let printing = ["print!", "println!", "eprint!", "eprintln!", "dbg!", "stdout(", "stderr("];
    let drawing = ["indicatif", "Term::"];
    let ending = ["exit(", "_exit(", "abort("];
    assert_only_in(&["cli"], &[&printing[..], &drawing, &ending].concat());
}

#[test]
fn only_the_window_names_macroquad() {
    assert_only_in(&["window"], &["macroquad", "miniquad"]);
}

#[test]
fn unsafe_code_stays_at_the_borders_with_lua_the_system_and_the_browser() {
    assert_only_in(&["vm", "window", "browser"], &["unsafe"]);
}

#[test]
fn imports_are_found_however_they_are_written() {
    for (path, text, expected) in [
        ("a/b.rs", "use crate::x::Y; fn f() { crate::z::g() }", "x z"),
        ("a/b.rs", "use crate::{x::{self, Y}, z, a::c, text,};", "x z explain"),
        ("a/b.rs", "use super::c; use super::super::x; use super::{d, super::z};", "x z"),
        ("a/mod.rs", "use super::{x, z}; pub(super) fn f() {} pub(crate) fn g() {}", "x z"),
        ("a.rs", "mod tests { use super::*; use super::super::x; } use super::z;", "x z"),
        ("a/b/c.rs", "use super::super::d; use crate::*;", "*"),
        (
            "a.rs",
            "// crate::b\n/* crate::c */ f(\"\\\" crate::d\", r#\"\" crate::e\"#, '\"', &'a crate::x)",
            "x",
        ),
    ] {
        assert_eq!(Source::new(path, text).imports().join(" "), expected, "{text}");
    }
    let first = |text| Source::new("a.rs", text).first_of(&["exit(", "print!", "unsafe"]);
    assert_eq!(first("std::process::exit(1)"), Some("exit("));
    assert_eq!(first("unsafe { f() }"), Some("unsafe"));
    assert_eq!(first("a.exit(); fn exit() {} let print = \"unsafe\"; // unsafe"), None);
}
