//! The scripts that are loaded, and which of their lines a fault is blamed on.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Code, Fault, Spot, pattern};

/// Who wrote a script, in rising order of blame. An error goes to the innermost call of the highest origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Engine,
    BuiltIn,
    User,
}

#[derive(Clone, Debug)]
pub struct Script {
    pub source: Rc<str>,
    pub origin: Origin,
}

/// One call of a stack trace.
#[derive(Clone, Debug)]
pub struct Frame {
    pub file: String,
    pub line: usize,
    /// The line where its function starts, or 0.
    pub defined: usize,
}

impl Frame {
    pub(crate) fn new(file: impl Into<String>, line: usize) -> Frame {
        Frame { file: file.into(), line, defined: 0 }
    }

    pub(crate) fn heading(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }
}

/// The scripts loaded so far, by the name that messages give them.
#[derive(Clone, Debug, Default)]
pub struct Scripts {
    all: BTreeMap<String, Script>,
    /// For those that are part of a variant's folder, that folder: `GAME/variants/NAME`.
    folders: BTreeMap<String, Rc<str>>,
}

const DEEPEST_STACK: usize = 6;
/// The name that the line typed in the developer panel has as a script.
pub(crate) const PROMPT: &str = "prompt";

/// The name of the variant that a file is, if it is one.
fn variant_of(file: &str) -> Option<String> {
    let mut parts = file.rsplit(['/', '\\']);
    let name = parts.next()?.strip_suffix(".lua")?;
    (parts.next()? == "variants").then(|| name.to_owned())
}

impl Scripts {
    pub(crate) fn get(&self, file: &str) -> Option<&Script> {
        self.all.get(file)
    }

    /// Adds or replaces a script.
    pub(crate) fn insert(&mut self, file: String, script: Script) {
        self.all.insert(file, script);
    }

    pub(crate) fn sources(&self) -> impl ExactSizeIterator<Item = &Rc<str>> {
        self.all.values().map(|script| &script.source)
    }

    /// Notes that a script is part of a variant's folder.
    pub(crate) fn set_folder(&mut self, file: String, folder: Rc<str>) {
        self.folders.insert(file, folder);
    }

    pub(crate) fn folder_of(&self, file: &str) -> Option<Rc<str>> {
        self.folders.get(file).cloned()
    }

    pub(crate) fn has_folders(&self) -> bool {
        !self.folders.is_empty()
    }

    /// The folders of the variants that are loaded, each as many times as it has scripts.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &Rc<str>> {
        self.folders.values()
    }

    /// The name of the variant whose folder holds a script.
    fn variant_holding(&self, file: &str) -> Option<String> {
        self.folders.get(file)?.rsplit('/').next().map(str::to_owned)
    }

    pub(crate) fn is_of_engine(&self, file: &str) -> bool {
        self.all.get(file).is_none_or(|script| script.origin == Origin::Engine)
    }

    /// The text of a script, unless it is the engine's or a built-in game's.
    pub(crate) fn user_source(&self, file: &str) -> Option<Rc<str>> {
        let script = self.all.get(file).filter(|script| script.origin == Origin::User && file != PROMPT)?;
        Some(script.source.clone())
    }

    pub(crate) fn of_user(&self) -> impl Iterator<Item = (&str, Rc<str>)> {
        self.all.keys().filter_map(|file| Some((file.as_str(), self.user_source(file)?)))
    }

    pub(crate) fn code<'a>(&'a self, file: &'a str) -> Code<'a> {
        Code::new(file, self.all.get(file).map_or("", |script| &script.source))
    }

    pub(crate) fn spot(&self, frame: &Frame) -> Spot {
        let source = self.all.get(&frame.file).map_or("", |script| &script.source);
        Spot::new(&frame.file, source, frame.line)
    }

    /// The first line of the user's scripts that holds this pattern, outside a comment.
    pub(crate) fn find_in_user_code(&self, wanted: &str) -> Option<Spot> {
        let wanted = pattern(wanted);
        let mut own = self.all.iter().filter(|(_, script)| script.origin == Origin::User);
        own.find_map(|(file, script)| {
            let code = Code::new(file, &script.source);
            let is_code = |start: &usize| code.bare.as_bytes()[*start] != b' ';
            let start = wanted.find_iter(code.source).map(|found| found.start()).find(is_code)?;
            Some(Spot::new(file, code.source, code.line_at(start)))
        })
    }

    fn origin(&self, frame: &Frame) -> Origin {
        self.all.get(&frame.file).map_or(Origin::Engine, |script| script.origin)
    }

    /// The calls worth showing: the user's own, or failing that the built-in game's.
    pub(crate) fn own<'a>(&self, frames: &'a [Frame]) -> Vec<&'a Frame> {
        let rank = frames.iter().map(|frame| self.origin(frame)).max().max(Some(Origin::BuiltIn));
        frames.iter().filter(|frame| Some(self.origin(frame)) == rank).collect()
    }

    /// Completes a fault from the calls in progress: its place if it has none yet, its stack, and the variant at fault.
    pub(crate) fn locate(&self, mut fault: Fault, frames: &[Frame]) -> Fault {
        fault.follows_user_code = frames.iter().any(|frame| self.origin(frame) == Origin::User);
        if fault.in_data {
            // A variant's folder brings data files too, and the game can go on without them all.
            let variant = frames.iter().find_map(|frame| self.variant_holding(&frame.file));
            fault.variant = fault.variant.take().or(variant);
            return fault;
        }
        let is_in_user_file = fault
            .spot
            .as_ref()
            .is_some_and(|spot| self.origin(&Frame::new(&spot.file, spot.line)) == Origin::User);
        let mut own = self.own(frames);
        own.retain(|frame| !is_in_user_file || self.origin(frame) == Origin::User);
        if fault.spot.is_none() {
            fault.spot = own.first().map(|frame| self.spot(frame));
        }
        let here = fault.spot.as_ref().map(Spot::heading);
        let mut calls: Vec<_> = own.iter().map(|frame| frame.heading()).collect();
        calls.dedup();
        fault.stack =
            calls.into_iter().skip_while(|call| Some(call) == here.as_ref()).take(DEEPEST_STACK).collect();
        let files = fault.spot.iter().map(|spot| &spot.file).chain(frames.iter().map(|frame| &frame.file));
        let variant =
            files.into_iter().find_map(|file| self.variant_holding(file).or_else(|| variant_of(file)));
        fault.variant = fault.variant.take().or(variant);
        fault
    }

    /// Splits Lua's `file:line: message`. Lua shortens a long file name to `...` and its end.
    pub(crate) fn split<'a>(&self, message: &'a str) -> Option<(Frame, &'a str)> {
        message.match_indices(':').find_map(|(colon, _)| {
            let (line, rest) = message[colon + 1..].split_once(": ")?;
            let line = line.parse().ok()?;
            let short = &message[..colon];
            let tail = short.strip_prefix("...").map(|tail| tail.trim_start_matches('\u{fffd}'));
            let file =
                self.all.keys().find(|file| *file == short || tail.is_some_and(|t| file.ends_with(t)))?;
            Some((Frame::new(file, line), rest))
        })
    }
}
