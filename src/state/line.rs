//! A line being typed.

use super::InputKind;

/// The text on either side of the caret.
#[derive(Clone, Default)]
pub struct Line {
    pub before: String,
    pub after: String,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// Returns the line once Enter is pressed.
    pub fn edit(&mut self, input: &InputKind) -> Option<String> {
        match input {
            InputKind::Text(text) => self.before += text,
            InputKind::KeyDown(key) | InputKind::KeyRepeat(key) => match key.name.as_str() {
                "enter" => return Some(std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)),
                "backspace" => drop(self.before.pop()),
                "delete" if !self.after.is_empty() => drop(self.after.remove(0)),
                "left" => self.after.insert(0, self.before.pop()?),
                "right" if !self.after.is_empty() => self.before.push(self.after.remove(0)),
                "home" => self.after.insert_str(0, &std::mem::take(&mut self.before)),
                "end" => self.before += &std::mem::take(&mut self.after),
                _ => {}
            },
            _ => {}
        }
        None
    }
}
