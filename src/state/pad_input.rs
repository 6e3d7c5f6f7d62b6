//! The pads, as a game sees them during a step.
//!
//! They reach it in three ways: through `input.pad`; as keys, until it has called that; and through its widgets.

use std::collections::VecDeque;

use super::{Pad, PadButton, PadChange, Pads};

/// In steps: how long a direction is held before widgets get it again, and how often they then do.
const REPEAT_DELAY: u32 = 24;
const REPEAT_PERIOD: u32 = 6;
const REPEATING: [PadButton; 4] = [PadButton::Left, PadButton::Right, PadButton::Up, PadButton::Down];
/// Older presses that widgets have not had are dropped.
const LONGEST_BACKLOG: usize = 16;

#[derive(Clone, Copy)]
pub struct WidgetPress {
    pub button: PadButton,
    pub is_repeat: bool,
}

#[derive(Clone, Default)]
pub struct PadInput {
    pads: Pads,
    /// Whether the game has called `input.pad`.
    is_asked_for: bool,
    /// The buttons that went down for the game's next step, and for the one in progress, each with its pad.
    waiting: Vec<(u8, PadButton)>,
    pressed: Vec<(u8, PadButton)>,
    /// The presses that widgets have not had yet, and the one that they have in this step.
    backlog: VecDeque<PadButton>,
    for_widgets: Option<WidgetPress>,
    /// The last direction pressed, and for how many steps it has been held.
    repeating: Option<(PadButton, u32)>,
}

impl PadInput {
    pub fn pads(&self) -> &Pads {
        &self.pads
    }

    pub(super) fn follow(&mut self, number: u8, change: PadChange, is_for_game: bool) {
        let digital = |pads: &Pads| pads.get(number).map(Pad::digital).unwrap_or_default();
        let before = digital(&self.pads);
        self.pads.follow(number, change);
        if !is_for_game {
            return;
        }
        if let PadChange::Down(button) = change {
            self.waiting.push((number, button));
        }
        self.backlog.extend(digital(&self.pads).into_iter().filter(|button| !before.contains(button)));
        self.backlog.drain(..self.backlog.len().saturating_sub(LONGEST_BACKLOG));
    }

    pub(super) fn drop_waiting(&mut self) {
        self.waiting.clear();
        self.backlog.clear();
        self.repeating = None;
    }

    pub(super) fn start_step(&mut self) {
        self.pressed = std::mem::take(&mut self.waiting);
        self.for_widgets = match self.backlog.pop_front() {
            Some(button) => {
                self.repeating = REPEATING.contains(&button).then_some((button, 0));
                Some(WidgetPress { button, is_repeat: false })
            }
            None => self.repeat(),
        };
    }

    fn repeat(&mut self) -> Option<WidgetPress> {
        let (button, steps) = self.repeating.take()?;
        if !self.pads.all().any(|pad| pad.digital().contains(&button)) {
            return None;
        }
        self.repeating = Some((button, steps + 1));
        let is_due = steps >= REPEAT_DELAY && steps.is_multiple_of(REPEAT_PERIOD);
        is_due.then_some(WidgetPress { button, is_repeat: true })
    }

    /// The keys that the first pad holds down.
    pub(super) fn keys(&self) -> Vec<&'static str> {
        let first = self.pads.all().next().filter(|_| !self.is_asked_for);
        first.into_iter().flat_map(Pad::digital).filter_map(PadButton::key).collect()
    }

    pub fn for_widgets(&self) -> Option<WidgetPress> {
        self.for_widgets
    }

    pub fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }

    pub fn set_asked_for(&mut self, is_asked_for: bool) {
        self.is_asked_for = is_asked_for;
    }

    /// A button that was tapped within the step counts as down.
    pub fn is_down(&self, number: u8, button: PadButton) -> bool {
        self.pads.get(number).is_some_and(|pad| pad.holds(button)) || self.was_pressed(number, button)
    }

    pub fn was_pressed(&self, number: u8, button: PadButton) -> bool {
        self.pressed.contains(&(number, button))
    }
}
