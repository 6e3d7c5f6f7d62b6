//! The developer panel's state, and the keys that it takes. `panel_view.rs` draws it.

use std::cell::Cell;

use super::Action;
use super::prompt::Prompt;
use crate::runtime::{Event, Key, Row, Runtime};

/// In points.
pub const PANEL_WIDTH: u32 = 400;
/// The tree is read again once in this many ticks.
const REFRESH: u64 = 6;
/// In steps: what an arrow skips on the timeline.
const SKIP: i64 = 60;

/// A change to the panel itself, which leaves the game alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Toggle,
    /// Whether the keyboard is the panel's or the game's.
    Focus(bool),
    Show(Tab),
    /// Opens or closes this row of the tree.
    Fold(usize),
    Scroll(isize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Variables,
    Variants,
}

#[derive(Default)]
pub struct Panel {
    pub open: bool,
    /// Whether the driver draws it, and gives it its keys: see `external_panel.rs`.
    pub is_external: bool,
    pub focused: bool,
    /// Set when the window is closed on a game that cannot be asked.
    pub closing: bool,
    /// Whether the mouse is held on the timeline.
    pub is_scrubbing: bool,
    /// The share of the timeline that it has been dragged to since the last tick.
    pub dragged_to: Option<f32>,
    pub tab: Tab,
    pub prompt: Prompt,
    pub rows: Vec<Row>,
    /// The paths of the rows that the user has opened or closed.
    toggled: Vec<String>,
    /// The keys that went down for the panel, and are still held.
    held: Vec<Key>,
    /// The row that the keyboard is on.
    pub selected: Option<usize>,
    /// The rows out of sight: above the tree, or below the list of moves. Drawing keeps it within bounds.
    pub scroll: Cell<usize>,
}

impl Panel {
    pub fn opened() -> Panel {
        Panel { open: true, focused: true, ..Panel::default() }
    }

    pub fn is_painted(&self) -> bool {
        self.open && !self.is_external
    }

    pub fn width(&self, window: (u32, u32)) -> u32 {
        if self.is_painted() { PANEL_WIDTH.min(window.0 / 2) } else { 0 }
    }

    pub fn follow(&mut self, runtime: &Runtime, ticks: u64) {
        if self.is_painted() && self.tab == Tab::Variables && ticks.is_multiple_of(REFRESH) {
            self.rows = runtime.variables(&self.toggled);
        }
    }

    pub fn change(&mut self, change: Change) {
        match change {
            Change::Toggle => {
                self.open = !self.open;
                self.focused = false;
            }
            Change::Focus(focused) => {
                self.open |= focused;
                self.focused = focused;
            }
            Change::Show(tab) => {
                self.tab = tab;
                self.selected = None;
                self.scroll.set(0);
            }
            Change::Scroll(rows) => {
                self.selected = None;
                // The list of moves is read from its end.
                let rows = if self.tab == Tab::Variables { rows } else { -rows };
                self.scroll.update(|scroll| scroll.saturating_add_signed(rows));
            }
            Change::Fold(index) => {
                let Some(row) = self.rows.get(index) else { return };
                match self.toggled.iter().position(|path| *path == row.path) {
                    Some(position) => drop(self.toggled.remove(position)),
                    None => self.toggled.push(row.path.clone()),
                }
            }
        }
    }

    /// Returns whether an event is for the panel and not for the game. What it asks for is added to `actions`.
    pub fn takes(&mut self, event: &Event, offers_stepper: bool, actions: &mut Vec<Action>) -> bool {
        self.is_scrubbing &= !matches!(event, Event::MouseUp(_));
        let opens_stepper = offers_stepper && matches!(event, Event::KeyDown(key) if key.is("f1"));
        if opens_stepper {
            actions.push(Action::Trace);
        }
        let is_taken = opens_stepper || self.handles(event, actions);
        match event {
            Event::KeyDown(key) if is_taken && !self.held.contains(key) => self.held.push(key.clone()),
            // The game has not seen these keys go down.
            Event::KeyRepeat(key) if self.held.contains(key) => return true,
            Event::KeyDown(key) | Event::KeyUp(key) if !is_taken && self.held.contains(key) => {
                self.held.retain(|held| held != key);
                return matches!(event, Event::KeyUp(_));
            }
            _ => {}
        }
        is_taken
    }

    fn handles(&mut self, event: &Event, actions: &mut Vec<Action>) -> bool {
        let key = match event {
            Event::KeyDown(key) => key.name.as_str(),
            Event::KeyRepeat(key) if key.is("f8") || self.focused && !key.name.starts_with('f') => {
                key.name.as_str()
            }
            Event::Text(_) | Event::Edit(_) | Event::KeyRepeat(_) if self.focused => "",
            _ => return false,
        };
        let is_empty = self.prompt.line.is_empty();
        let other_tab = if self.tab == Tab::Variables { Tab::Variants } else { Tab::Variables };
        let action = match key {
            "f2" => Action::SaveReplay,
            "f12" => Action::Screenshot,
            _ if self.is_external => return false,
            "f3" => Action::Panel(Change::Toggle),
            _ if !self.open => return false,
            "f4" => Action::Rerun,
            "f7" => Action::Pause,
            "f8" => Action::Step,
            "f9" => Action::Slow,
            "f10" => Action::Panel(Change::Focus(!self.focused)),
            _ if !self.focused || ["f5", "f6", "f11"].contains(&key) => return false,
            "escape" => Action::Panel(Change::Focus(false)),
            "tab" => Action::Panel(Change::Show(other_tab)),
            "left" | "right" if is_empty => Action::Skip(if key == "left" { -SKIP } else { SKIP }),
            "enter" if is_empty => Action::Panel(Change::Fold(self.selected.unwrap_or(usize::MAX))),
            "pageup" | "pagedown" if self.tab == Tab::Variants => {
                Action::Panel(Change::Scroll(if key == "pageup" { -5 } else { 5 }))
            }
            "pageup" | "pagedown" => {
                let moved = self.selected.map_or(self.scroll.get(), |row| {
                    row.saturating_add_signed(if key == "pageup" { -1 } else { 1 })
                });
                self.selected = Some(moved.min(self.rows.len().saturating_sub(1)));
                return true;
            }
            _ => {
                if let Some(line) = event.input_kind().and_then(|input| self.prompt.edit(&input)) {
                    actions.push(Action::Evaluate(line));
                }
                return true;
            }
        };
        // The events that follow in the same tick must find the panel as it then is.
        match action {
            Action::Panel(change @ (Change::Toggle | Change::Focus(_))) => self.change(change),
            action => actions.push(action),
        }
        true
    }
}
