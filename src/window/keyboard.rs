//! Turns macroquad's key codes into the engine's keys, named by what is printed on them.

use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;
use unicode_normalization::char::compose;

use crate::runtime::{Event, Key, Queue};

/// A press or a release, as macroquad reports it.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct KeyReport {
    pub is_press: bool,
    pub code: KeyCode,
    pub modifiers: KeyMods,
}

/// What X11 knows about a key beyond macroquad's code.
pub struct Stroke {
    /// Its place on the keyboard.
    pub code: u32,
    pub printed: Option<char>,
    /// What a QWERTY keyboard has there.
    pub position: Option<char>,
    /// For a dead key, its combining accent and the same accent alone.
    pub accent: Option<(char, char)>,
}

/// What tells one key of the keyboard from another.
#[derive(Clone, Copy)]
struct KeyId {
    code: KeyCode,
    place: Option<u32>,
}

impl KeyId {
    fn new(code: KeyCode, stroke: Option<&Stroke>) -> KeyId {
        KeyId { code, place: stroke.map(|stroke| stroke.code) }
    }

    /// The place is the surer of the two, but a press may come without it and its release with it.
    fn is(self, other: KeyId) -> bool {
        match (self.place, other.place) {
            (Some(place), Some(other_place)) => place == other_place,
            _ => self.code == other.code,
        }
    }
}

#[derive(Default)]
pub struct Keyboard {
    /// In the order in which they were pressed.
    held: Vec<(KeyId, Key)>,
    /// That of a dead key, until the next character.
    accent: Option<(char, char)>,
    /// Without X11 a code is a position, and only the character that follows it tells the layout.
    unnamed: Option<(KeyId, Key)>,
}

impl Keyboard {
    pub fn press(&mut self, code: KeyCode, stroke: Option<Stroke>, queue: &mut Queue) {
        self.settle(queue);
        let id = KeyId::new(code, stroke.as_ref());
        if let Some((_, key)) = self.held.iter().find(|(held, _)| held.is(id)) {
            queue.push(Event::KeyRepeat(key.clone()));
            return;
        }
        let Some(stroke) = stroke else {
            self.unnamed = name(code).map(|name| (id, Key::named(&name)));
            return;
        };
        if let Some(accent) = stroke.accent {
            // Twice the same dead key types the accent itself.
            match self.accent.take() {
                Some((_, alone)) => queue.push(Event::Text(alone.into())),
                None => self.accent = Some(accent),
            }
        } else if matches!(code, KeyCode::Backspace | KeyCode::Escape | KeyCode::Enter) {
            self.accent = None;
        }
        let printed = stroke.printed.map(|printed| printed.to_lowercase().to_string());
        if let Some(name) = printed.or_else(|| name(code)) {
            let position = stroke.position.map(|position| format!("key_{position}")).unwrap_or_default();
            self.hold(id, Key { name, position }, queue);
        }
    }

    pub fn release(&mut self, code: KeyCode, stroke: Option<Stroke>, queue: &mut Queue) {
        self.settle(queue);
        let id = KeyId::new(code, stroke.as_ref());
        if let Some(index) = self.held.iter().position(|(held, _)| held.is(id)) {
            let (_, key) = self.held.remove(index);
            queue.push(Event::KeyUp(key));
        }
    }

    /// No release comes for a key that is held when the window loses the keyboard.
    pub fn release_all(&mut self, queue: &mut Queue) {
        self.settle(queue);
        for (_, key) in self.held.drain(..) {
            queue.push(Event::KeyUp(key));
        }
    }

    pub fn character(&mut self, character: char, modifiers: KeyMods, queue: &mut Queue) {
        let is_letter = |key: &Key| key.name.len() == 1 && key.name.chars().all(|c| c.is_ascii_alphabetic());
        if let Some((_, key)) = &mut self.unnamed
            && !modifiers.alt
            && !character.is_control()
            && (character.is_ascii_alphabetic() || is_letter(key))
        {
            key.name = character.to_lowercase().to_string();
        }
        self.settle(queue);
        // AltGr arrives as Ctrl and Alt together. macOS gives its arrow keys private characters.
        let shortcut = modifiers.logo || modifiers.ctrl && !modifiers.alt;
        if character.is_control() || shortcut || ('\u{f700}'..='\u{f8ff}').contains(&character) {
            return;
        }
        queue.push(Event::Text(match self.accent.take() {
            None => character.into(),
            Some((_, alone)) if character == ' ' => alone.into(),
            Some((mark, alone)) => {
                compose(character, mark).map_or(format!("{alone}{character}"), String::from)
            }
        }));
    }

    /// Reports the press that was waiting for its character.
    pub fn settle(&mut self, queue: &mut Queue) {
        if let Some((id, key)) = self.unnamed.take() {
            self.hold(id, key, queue);
        }
    }

    fn hold(&mut self, id: KeyId, key: Key, queue: &mut Queue) {
        queue.push(Event::KeyDown(key.clone()));
        self.held.push((id, key));
    }
}

fn name(code: KeyCode) -> Option<String> {
    let renamed = match code {
        KeyCode::LeftShift | KeyCode::RightShift => "shift",
        KeyCode::LeftControl | KeyCode::RightControl => "ctrl",
        KeyCode::LeftAlt | KeyCode::RightAlt => "alt",
        KeyCode::LeftSuper | KeyCode::RightSuper => "super",
        KeyCode::Minus | KeyCode::KpSubtract => "-",
        KeyCode::Equal | KeyCode::KpEqual => "=",
        KeyCode::Period | KeyCode::KpDecimal => ".",
        KeyCode::Slash | KeyCode::KpDivide => "/",
        KeyCode::KpAdd => "+",
        KeyCode::KpMultiply => "*",
        KeyCode::Comma => ",",
        KeyCode::Semicolon => ";",
        KeyCode::Apostrophe => "'",
        KeyCode::LeftBracket => "[",
        KeyCode::RightBracket => "]",
        KeyCode::Backslash => "\\",
        KeyCode::GraveAccent => "`",
        // The rest are named as miniquad names them: A, Key7, Kp7, KpEnter, PageUp, F5.
        _ => &format!("{code:?}").to_lowercase(),
    };
    let name = renamed.trim_start_matches("key").trim_start_matches("kp");
    crate::runtime::keys::exists(name).then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_released_even_if_x11_described_only_its_press_or_only_its_release() {
        let stroke = || Some(Stroke { code: 38, printed: Some('a'), position: Some('a'), accent: None });
        for (at_press, at_release) in [(stroke(), None), (None, stroke())] {
            let mut keyboard = Keyboard::default();
            let mut queue = Queue::default();
            keyboard.press(KeyCode::A, at_press, &mut queue);
            keyboard.release(KeyCode::A, at_release, &mut queue);
            assert!(queue.holds(&Event::KeyUp(Key::named("a"))));
        }
    }

    #[test]
    fn where_codes_are_positions_a_letter_is_named_by_what_it_types() {
        let (mut keyboard, mut queue) = (Keyboard::default(), Queue::default());
        keyboard.press(KeyCode::Q, None, &mut queue);
        keyboard.character('a', KeyMods::default(), &mut queue);
        keyboard.release(KeyCode::Q, None, &mut queue);
        let key = Key { name: "a".into(), position: "key_q".into() };
        assert_eq!(
            queue.next_step(),
            [Event::KeyDown(key.clone()), Event::Text("a".into()), Event::KeyUp(key)]
        );
    }
}
