//! Turns a browser's key events into the engine's keys, named by what is printed on them.

use std::collections::BTreeMap;

use crate::runtime::{Event, Key, Queue, keys};

/// The keys that are held, by their `code`.
#[derive(Default)]
pub struct Keyboard(BTreeMap<String, Key>);

/// `typed` is an event's `key`, and `code` its position.
fn key(typed: &str, code: &str) -> Option<Key> {
    let (digit, typed) = (code.strip_prefix("Digit"), typed.to_lowercase());
    // AZERTY's digits need Shift, but they are what the keys are known by.
    let name = digit.unwrap_or(match typed.as_str() {
        " " => "space",
        "control" => "ctrl",
        "altgraph" => "alt",
        "meta" => "super",
        other => other.trim_start_matches("arrow"),
    });
    let position = digit.or(code.strip_prefix("Key")).map(|place| format!("key_{}", place.to_lowercase()));
    keys::exists(name).then(|| Key { name: name.to_owned(), position: position.unwrap_or_default() })
}

impl Keyboard {
    pub fn press(&mut self, typed: &str, code: &str, queue: &mut Queue) {
        if let Some(held) = self.0.get(code) {
            queue.push(Event::KeyRepeat(held.clone()));
        } else if let Some(key) = key(typed, code) {
            queue.push(Event::KeyDown(key.clone()));
            self.0.insert(code.to_owned(), key);
        }
    }

    /// With no code, all of them.
    pub fn release(&mut self, code: Option<&str>, queue: &mut Queue) {
        let released = self.0.extract_if(.., |held, _| code.is_none_or(|code| code == held));
        released.for_each(|(_, key)| queue.push(Event::KeyUp(key)));
    }
}
