//! What goes into the runtime, and what comes out of it besides frames.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::explain::Fault;
use crate::project::Place;
use crate::sound::Cue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl Button {
    pub fn name(self) -> &'static str {
        match self {
            Button::Left => "left",
            Button::Right => "right",
            Button::Middle => "middle",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// What is printed on it.
    pub name: String,
    /// Its name by position, such as `key_w`; empty when it has none.
    pub position: String,
}

impl Key {
    /// A key of a QWERTY keyboard.
    pub fn named(name: &str) -> Key {
        let positioned = name.len() == 1 && name.chars().all(|c| c.is_ascii_alphanumeric());
        Key {
            name: name.to_owned(),
            position: if positioned { format!("key_{name}") } else { String::new() },
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name == name || self.position == name
    }
}

/// Positions are in the game's coordinates. Replays hold events, so their names and fields cannot change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    KeyDown(Key),
    KeyRepeat(Key),
    KeyUp(Key),
    Text(String),
    MouseMove(f64, f64),
    MouseDown(Button),
    MouseUp(Button),
    Wheel(f64, f64),
    /// A whole line for `ask`, or `None` at the end of the input.
    Answer(Option<String>),
    /// Lua typed at the developer panel's prompt. The game does not advance in that step.
    Evaluate(String),
    /// Lua that a test runs as the game's own: it may ask, and its error stops the game. The game does not advance.
    Run(String),
    /// Files may have changed.
    Refresh,
    /// The user asks to close the window.
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Print(Vec<u8>),
    Warning(Fault),
    Fault(Fault),
    Sound(Cue),
    /// Open this file in the system's text editor.
    Edit(Place),
}

/// Events waiting for a step.
///
/// Widgets see a step's input as a whole, so a step ends with its first click or key press. Two
/// quick clicks then land where each was made.
#[derive(Default)]
pub struct Queue(VecDeque<Event>);

impl Queue {
    pub fn push(&mut self, event: Event) {
        if matches!((self.0.back(), &event), (Some(Event::MouseMove(..)), Event::MouseMove(..))) {
            self.0.pop_back();
        }
        self.0.push_back(event);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn holds(&self, event: &Event) -> bool {
        self.0.contains(event)
    }

    /// Takes out the events that are for someone else.
    pub fn take_if(&mut self, mut wanted: impl FnMut(&Event) -> bool) -> Vec<Event> {
        let (taken, left): (Vec<_>, Vec<_>) = self.0.drain(..).partition(|event| wanted(event));
        self.0 = left.into();
        taken
    }

    pub fn next_step(&mut self) -> Vec<Event> {
        let ends_step =
            |event: &Event| matches!(event, Event::MouseDown(_) | Event::MouseUp(_) | Event::KeyDown(_));
        let count = self.0.iter().position(ends_step).map_or(self.0.len(), |index| index + 1);
        self.0.drain(..count).collect()
    }
}
