//! Finds a character of a text by its rank, without reading the text from its start each time.
//!
//! A loop over the characters of a long text asks for each in turn, so the last few long texts are kept with an index.

use std::collections::VecDeque;
use std::rc::Rc;

use mlua::{Lua, LuaString, Value};
use unicode_normalization::UnicodeNormalization;

use super::args::{LONGEST_STRING, arg};

/// In bytes. A shorter text is read again.
const LONG: usize = 256;
const MOST_KEPT: usize = 4;
/// In bytes. A longer text is only kept until the next, since holding it takes from the game's memory.
const HUGE: usize = 4 << 20;
/// The index has the place of one character in this many.
const STRIDE: usize = 32;

/// With its accents composed with their letters, however they were typed.
pub fn composed(text: String) -> String {
    if text.is_ascii() { text } else { text.nfc().collect() }
}

pub struct Letters {
    text: String,
    count: usize,
    index: Vec<usize>,
}

impl Letters {
    fn new(text: String) -> Letters {
        let text = composed(text);
        let index = text.char_indices().step_by(STRIDE).map(|(offset, _)| offset).collect();
        Letters { count: text.chars().count(), index, text }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Where the character of this rank starts, counted from 0; past the last, the end.
    fn offset(&self, rank: usize) -> usize {
        let Some(near) = self.index.get(rank / STRIDE) else { return self.text.len() };
        self.text[*near..]
            .char_indices()
            .nth(rank % STRIDE)
            .map_or(self.text.len(), |(offset, _)| near + offset)
    }

    pub fn between(&self, start: usize, end: usize) -> &str {
        &self.text[self.offset(start.min(end))..self.offset(end)]
    }
}

/// An argument that is a text. A long one is not copied.
pub enum Indexable {
    Short(String),
    Long(LuaString),
}

arg! {
    Indexable = "string", |value| match value {
        Value::String(string) if (LONG..=LONGEST_STRING).contains(&string.as_bytes().len()) => {
            Ok(Indexable::Long(string.clone()))
        }
        _ => String::read(value).map(Indexable::Short),
    };
}

/// The latest first. Each string is held, so that no other can take its address.
#[derive(Default)]
struct Kept(VecDeque<(LuaString, Rc<Letters>)>);

impl Indexable {
    pub fn letters(self, lua: &Lua) -> Rc<Letters> {
        let string = match self {
            Indexable::Short(text) => return Rc::new(Letters::new(text)),
            Indexable::Long(string) => string,
        };
        let Kept(mut kept) = lua.remove_app_data().unwrap_or_default();
        let known = kept.iter().position(|(other, _)| other.to_pointer() == string.to_pointer());
        let letters = match known.and_then(|position| kept.remove(position)) {
            Some((_, letters)) => letters,
            None => Rc::new(Letters::new(string.to_string_lossy())),
        };
        kept.retain(|(_, letters)| letters.text.len() < HUGE);
        kept.push_front((string, letters.clone()));
        kept.truncate(MOST_KEPT);
        lua.set_app_data(Kept(kept));
        letters
    }
}
