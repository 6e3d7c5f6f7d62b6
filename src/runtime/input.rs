//! The state of the keyboard and the mouse.

use super::{Button, Event, Key};

#[derive(Default)]
pub struct Input {
    pub mouse: (f64, f64),
    pub buttons: Vec<Button>,
    keys: Vec<Key>,
    /// The events that the game is told of during this step.
    pub events: Vec<Event>,
}

impl Input {
    /// Follows every event, even while the game is stopped, so that no key stays stuck.
    pub fn track(&mut self, event: &Event) {
        match event {
            Event::KeyDown(key) if !self.keys.contains(key) => self.keys.push(key.clone()),
            Event::KeyUp(key) => self.keys.retain(|held| held != key),
            Event::MouseMove(x, y) => self.mouse = (*x, *y),
            Event::MouseDown(button) if !self.buttons.contains(button) => self.buttons.push(*button),
            Event::MouseUp(button) => self.buttons.retain(|held| held != button),
            _ => {}
        }
    }

    /// The events that would let go of all that is held.
    pub fn releases(&self) -> Vec<Event> {
        self.keys
            .iter()
            .cloned()
            .map(Event::KeyUp)
            .chain(self.buttons.iter().copied().map(Event::MouseUp))
            .collect()
    }

    pub fn is_down(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.is(name))
    }

    pub fn was_pressed(&self, name: &str) -> bool {
        self.events.iter().any(|event| matches!(event, Event::KeyDown(key) if key.is(name)))
    }

    pub fn was_clicked(&self, button: Button) -> bool {
        self.events.contains(&Event::MouseDown(button))
    }
}
