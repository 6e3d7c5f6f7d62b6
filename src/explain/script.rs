//! The scripts that are loaded, and which of their lines a fault is blamed on.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Code, Fault, Spot, pattern};

/// Who wrote a script. An error is blamed on the innermost call of the highest rank.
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
pub struct Scripts(BTreeMap<String, Script>);

const DEEPEST_STACK: usize = 6;

/// The name of the variant that a file is, if it is one.
fn variant_of(file: &str) -> Option<String> {
    let mut parts = file.rsplit(['/', '\\']);
    let name = parts.next()?.strip_suffix(".lua")?;
    (parts.next()? == "variants").then(|| name.to_owned())
}

impl Scripts {
    /// Says whether this text is new.
    pub(crate) fn insert(&mut self, file: String, script: Script) -> bool {
        let source = script.source.clone();
        self.0.insert(file, script).is_none_or(|old| old.source != source)
    }

    pub(crate) fn code<'a>(&'a self, file: &'a str) -> Code<'a> {
        Code::new(file, self.0.get(file).map_or("", |script| &script.source))
    }

    pub(crate) fn spot(&self, frame: &Frame) -> Spot {
        let source = self.0.get(&frame.file).map_or("", |script| &script.source);
        Spot::new(&frame.file, source, frame.line)
    }

    /// The first line of the user's scripts that holds this pattern, outside a comment.
    pub(crate) fn find_in_user_code(&self, wanted: &str) -> Option<Spot> {
        let wanted = pattern(wanted);
        let mut own = self.0.iter().filter(|(_, script)| script.origin == Origin::User);
        own.find_map(|(file, script)| {
            let code = Code::new(file, &script.source);
            let is_code = |start: &usize| code.bare.as_bytes()[*start] != b' ';
            let start = wanted.find_iter(code.source).map(|found| found.start()).find(is_code)?;
            Some(Spot::new(file, code.source, 1 + code.source[..start].matches('\n').count()))
        })
    }

    fn origin(&self, frame: &Frame) -> Origin {
        self.0.get(&frame.file).map_or(Origin::Engine, |script| script.origin)
    }

    /// The calls worth showing: the user's own, or failing that the built-in game's.
    pub(crate) fn own<'a>(&self, frames: &'a [Frame]) -> Vec<&'a Frame> {
        let rank = frames.iter().map(|frame| self.origin(frame)).max().max(Some(Origin::BuiltIn));
        frames.iter().filter(|frame| Some(self.origin(frame)) == rank).collect()
    }

    /// Places a fault on the call to blame, unless it has a place already.
    pub(crate) fn locate(&self, mut fault: Fault, frames: &[Frame]) -> Fault {
        if fault.in_data {
            return fault;
        }
        let placed = fault.spot.iter().map(|spot| Frame::new(&spot.file, spot.line));
        let is_user_s = placed.into_iter().any(|frame| self.origin(&frame) == Origin::User);
        let mut own = self.own(frames);
        own.retain(|frame| !is_user_s || self.origin(frame) == Origin::User);
        if fault.spot.is_none() {
            fault.spot = own.first().map(|frame| self.spot(frame));
        }
        let here = fault.spot.as_ref().map(Spot::heading);
        let mut calls: Vec<_> = own.iter().map(|frame| frame.heading()).collect();
        calls.dedup();
        fault.stack =
            calls.into_iter().skip_while(|call| Some(call) == here.as_ref()).take(DEEPEST_STACK).collect();
        let files = fault.spot.iter().map(|spot| &spot.file).chain(frames.iter().map(|frame| &frame.file));
        let variant = files.into_iter().find_map(|file| variant_of(file));
        fault.variant = fault.variant.take().or(variant);
        fault
    }

    /// Splits Lua's `file:line: message`. Lua shortens a long file name to `...` and its end.
    pub(crate) fn split<'a>(&self, message: &'a str) -> Option<(Frame, &'a str)> {
        message.match_indices(':').find_map(|(colon, _)| {
            let (line, rest) = message[colon + 1..].split_once(": ")?;
            let (line, short) = (line.parse().ok()?, &message[..colon]);
            let tail = short.strip_prefix("...").map(|tail| tail.trim_start_matches('\u{fffd}'));
            let file =
                self.0.keys().find(|file| *file == short || tail.is_some_and(|t| file.ends_with(t)))?;
            Some((Frame::new(file, line), rest))
        })
    }
}
