//! What a game needs of the page around it: keys on the screen, a phone's keyboard, a question before it closes.
//!
//! A game only writes here, and never reads. So this is in no checkpoint, and cannot change a run.

use std::collections::BTreeSet;

use super::keys_named::keys_named;
use super::{Context, keys};
use crate::render::Area;

/// A game that reads more keys than this needs a whole keyboard.
const MOST_KEYS: usize = 64;
const MOST_WIDGETS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WidgetKind {
    Target,
    Field,
    /// A field that has the focus.
    Typing,
    /// The same, for one that shows dots.
    Secret,
}

/// A widget that can be touched, in the frame's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Widget {
    pub kind: WidgetKind,
    pub area: Area,
    /// The part of it that is not scrolled out of sight.
    pub shown: Area,
}

/// What the game's loop says at the end of a step.
#[derive(Clone, Debug, Default)]
pub struct StepNeeds {
    /// The keys to offer, in place of those that the game was seen to read.
    pub chosen_keys: Option<Vec<String>>,
    /// Whether the game listens to what is typed.
    pub reads_text: bool,
    /// Whether its background goes on beside its frame.
    pub is_borderless: bool,
    /// Whether closing the page would lose something.
    pub is_at_stake: bool,
}

#[derive(Default)]
pub struct Needs {
    pub step: StepNeeds,
    pub widgets: Vec<Widget>,
    widgets_so_far: Vec<Widget>,
    keys_read: BTreeSet<String>,
    /// The callbacks that were searched for keys: their file and line, and how many reloads there had been.
    searched: BTreeSet<(String, usize, u64)>,
}

impl Needs {
    pub fn keys(&self) -> Vec<String> {
        self.step.chosen_keys.clone().unwrap_or_else(|| self.keys_read.iter().cloned().collect())
    }

    pub(crate) fn note_key(&mut self, name: &str) {
        if self.keys_read.len() < MOST_KEYS && !self.keys_read.contains(name) && keys::suits_a_button(name) {
            self.keys_read.insert(name.to_owned());
        }
    }

    pub(crate) fn end_step(&mut self, step: StepNeeds) {
        self.step = step;
        self.widgets = std::mem::take(&mut self.widgets_so_far);
    }
}

impl Context {
    /// The game asks whether this key is held.
    pub(crate) fn note_key_read(&self, name: &str) {
        if self.input.borrow().screen.is_some_and(|screen| screen.touch) {
            self.needs.borrow_mut().note_key(name);
        }
    }

    /// The function that starts on this line is told of every key.
    pub(crate) fn note_key_callback(&self, file: String, line: usize) {
        let reloads = self.clock.borrow().reloads();
        let mut needs = self.needs.borrow_mut();
        if needs.searched.insert((file.clone(), line, reloads)) {
            for key in keys_named(&self.scripts().code(&file), line) {
                needs.note_key(&key);
            }
        }
    }

    /// `area` is within the current transform.
    pub(crate) fn note_widget(&self, kind: WidgetKind, area: Area) {
        let canvas = self.canvas();
        let shown = canvas.view().area(area.intersection(canvas.sight()));
        let area = canvas.view().area(area);
        let widgets = &mut self.needs.borrow_mut().widgets_so_far;
        if widgets.len() < MOST_WIDGETS {
            widgets.push(Widget { kind, area, shown: if canvas.is_clipped() { shown } else { area } });
        }
    }
}
