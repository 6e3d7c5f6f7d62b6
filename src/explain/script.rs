//! Turns a Lua error and its stack into a fault on a line that the user wrote.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Fault, Spot, Text, did_you_mean, nearest};
use crate::text;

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
}

/// What Lua knew when it failed.
#[derive(Debug, Default)]
pub struct Trace {
    pub message: String,
    /// Innermost first.
    pub frames: Vec<Frame>,
    /// The names in scope, `module.field` among them.
    pub names: Vec<String>,
}

/// The scripts loaded so far, by the name that messages give them.
#[derive(Debug, Default)]
pub struct Scripts(BTreeMap<String, Script>);

const DEEPEST_STACK: usize = 6;

impl Scripts {
    pub fn insert(&mut self, file: String, script: Script) {
        self.0.insert(file, script);
    }

    pub fn spot(&self, frame: &Frame) -> Spot {
        let source = self.0.get(&frame.file).map_or("", |script| &script.source);
        Spot::new(&frame.file, source, frame.line)
    }

    fn origin(&self, frame: &Frame) -> Origin {
        self.0.get(&frame.file).map_or(Origin::Engine, |script| script.origin)
    }

    /// The calls worth showing: the user's own, or failing that the built-in game's.
    fn own<'a>(&self, frames: &'a [Frame]) -> Vec<&'a Frame> {
        let rank = frames.iter().map(|frame| self.origin(frame)).max().max(Some(Origin::BuiltIn));
        frames.iter().filter(|frame| Some(self.origin(frame)) == rank).collect()
    }

    /// Places a fault on the call to blame, unless it has a place already.
    pub fn locate(&self, mut fault: Fault, frames: &[Frame]) -> Fault {
        if fault.in_data {
            return fault;
        }
        let own = self.own(frames);
        if fault.spot.is_none() {
            fault.spot = own.first().map(|frame| self.spot(frame));
        }
        let here = fault.spot.as_ref().map(Spot::heading);
        let mut calls: Vec<_> = own.iter().map(|frame| format!("{}:{}", frame.file, frame.line)).collect();
        calls.dedup();
        fault.stack =
            calls.into_iter().skip_while(|call| Some(call) == here.as_ref()).take(DEEPEST_STACK).collect();
        fault
    }

    /// Splits Lua's `file:line: message`. Lua shortens a long file name to `...` and its end.
    pub fn split<'a>(&self, message: &'a str) -> Option<(Frame, &'a str)> {
        message.match_indices(':').find_map(|(colon, _)| {
            let (line, rest) = message[colon + 1..].split_once(": ")?;
            let (line, short) = (line.parse().ok()?, &message[..colon]);
            let tail = short.strip_prefix("...").map(|tail| tail.trim_start_matches('\u{fffd}'));
            let file =
                self.0.keys().find(|file| *file == short || tail.is_some_and(|t| file.ends_with(t)))?;
            Some((Frame { file: file.clone(), line }, rest))
        })
    }

    pub fn explain(&self, trace: &Trace) -> Fault {
        let (raised, message) = match self.split(&trace.message) {
            Some((frame, message)) => (Some(frame), message),
            None => (None, trace.message.as_str()),
        };
        let frames: Vec<_> = raised.into_iter().chain(trace.frames.iter().cloned()).collect();
        let spot = self.own(&frames).first().copied().or(frames.first()).map(|frame| self.spot(frame));
        let mut fault = reword(message, spot.as_ref(), &trace.names);
        fault.spot = fault.spot.take().or(spot);
        self.locate(fault, &frames)
    }
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.rsplit_once(after)?.0)
}

/// Says in plain words the two errors that everyone meets: bad syntax, and a name that holds nothing.
fn reword(message: &str, spot: Option<&Spot>, names: &[String]) -> Fault {
    let on = |fault: Fault, word: &str| match spot {
        Some(spot) => fault.at(spot.clone().underlining(word)).original(message),
        None => fault.original(message),
    };
    if message.ends_with(" near <eof>") {
        let cause = text!("Le fichier s'arrête trop tôt.", "The file ends too soon.");
        let hint = text!(
            "Il manque sans doute un end, une ) ou une }}.",
            "An end, a ) or a }} is probably missing."
        );
        return on(Fault::new(cause).hint(hint), "");
    }
    if let Some(word) = between(message, " near '", "'") {
        let cause = text!(
            "Lua ne comprend pas cette ligne, près de {word}.",
            "Lua cannot read this line, near {word}."
        );
        return on(Fault::new(cause), word);
    }
    let Some((kind, name)) = between(message, "a nil value (", "')").and_then(|rest| rest.split_once(" '"))
    else {
        return Fault::new(Text::same(message));
    };
    let owner = spot.filter(|_| kind == "field").and_then(|spot| {
        let before = spot.source.split_once(&format!(".{name}"))?.0;
        before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().filter(|owner| !owner.is_empty())
    });
    let full = owner.map_or(name.to_owned(), |owner| format!("{owner}.{name}"));
    let guess = nearest(&full, names.iter().filter(|known| known.contains('.') == owner.is_some()));
    let cause = match kind {
        "local" | "upvalue" => text!("{full} ne contient rien (nil).", "{full} holds nothing (nil)."),
        _ => text!("{full} n'existe pas.", "{full} does not exist."),
    };
    on(Fault::new(cause).hint(guess.as_deref().map(did_you_mean)), name)
}
