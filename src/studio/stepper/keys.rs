//! What the keyboard does in the stepper.

use super::{Move, Pane, Stepper};
use crate::runtime::Event;

/// In rows.
const PAGE: isize = 6;

fn move_of(event: &Event) -> Option<Move> {
    let key = match event {
        // Signs and letters are taken from text events, or the C that opens a condition would also be typed into it.
        Event::Text(typed) => typed.to_lowercase(),
        Event::KeyDown(key) if key.name.len() > 1 => key.name.clone(),
        Event::KeyRepeat(key) if !["escape", "f1", "tab"].contains(&&*key.name) && key.name.len() > 1 => {
            key.name.clone()
        }
        _ => return None,
    };
    Some(match key.as_str() {
        "home" => Move::Start,
        "left" => Move::Back,
        "up" => Move::BackOver,
        "right" => Move::In,
        "down" => Move::Over,
        "o" | "s" => Move::Out,
        "end" => Move::End,
        "enter" => Move::GoOn,
        "backspace" => Move::GoBack,
        "b" => Move::ToggleBreakpoint(None),
        "c" => Move::EditCondition(None),
        "tab" => Move::NextFile,
        "pageup" => Move::Scroll(Pane::Variables, -PAGE),
        "pagedown" => Move::Scroll(Pane::Variables, PAGE),
        "p" => Move::Scroll(Pane::Note, -PAGE),
        "n" => Move::Scroll(Pane::Note, PAGE),
        "+" | "=" => Move::Zoom(1),
        "-" => Move::Zoom(-1),
        "escape" | "f1" => Move::Close,
        _ => return None,
    })
}

impl Stepper {
    /// Returns the move that an event asks for, if it asks for one.
    pub fn handle_event(&mut self, event: &Event) -> Option<Move> {
        if matches!(event, Event::MouseUp(_)) {
            self.is_sliding = false;
        }
        let Some(draft) = &mut self.draft else { return move_of(event) };
        if matches!(event, Event::KeyDown(key) if key.is("escape")) {
            self.draft = None;
            self.message = None;
        } else if let Some(source) = draft.text.edit(&event.input_kind()?) {
            self.keep_condition(source);
        }
        None
    }

    /// What an event would copy from the condition being typed.
    pub fn copied_by(&self, event: &Event) -> Option<String> {
        self.draft.as_ref()?.text.copied_by(&event.input_kind()?)
    }

    /// Whether the mouse is held on the slider.
    pub fn is_sliding(&self) -> bool {
        self.is_sliding
    }
}
