//! The keyboard and the mouse, as a game sees them during a step.
//!
//! A step may bring many inputs, so what `input.down` and `input.mouse` say depends on who asks:
//!
//! - A callback sees them as they were at its own input.
//! - `update` sees the whole step. A key that was tapped within it counts as down, and the mouse is where it clicked.
//! - Widgets can only follow one press at a time. `draw` gives them one a step, and sees the mouse as they do.

use std::collections::VecDeque;

use super::{Button, Input, InputKind, Key};

/// Past this many inputs behind, widgets skip to the present.
const LONGEST_BACKLOG: usize = 256;

/// What is held down, each thing with its device.
#[derive(Clone, Default)]
struct Held {
    mouse: (f64, f64),
    buttons: Vec<(u16, Button)>,
    keys: Vec<(u16, Key)>,
}

impl Held {
    fn follow(&mut self, Input { device, kind }: &Input) {
        match kind {
            InputKind::KeyDown(key) | InputKind::KeyUp(key) => {
                self.keys.retain(|(owner, held)| (owner, held) != (device, key));
                self.keys.extend(matches!(kind, InputKind::KeyDown(_)).then(|| (*device, key.clone())));
            }
            InputKind::MouseDown(button) | InputKind::MouseUp(button) => {
                self.buttons.retain(|held| *held != (*device, *button));
                self.buttons.extend(matches!(kind, InputKind::MouseDown(_)).then_some((*device, *button)));
            }
            InputKind::MouseMove(x, y) => self.mouse = (*x, *y),
            _ => {}
        }
    }

    fn has_key(&self, name: &str) -> bool {
        self.keys.iter().any(|(_, key)| key.is(name))
    }

    fn has_button(&self, wanted: Button) -> bool {
        self.buttons.iter().any(|(_, button)| *button == wanted)
    }
}

/// An input, and what was held just after it.
#[derive(Clone)]
pub struct Delivery {
    kind: InputKind,
    held: Held,
}

/// What a game is told of.
pub enum Callback {
    /// With where the mouse was.
    Input(InputKind, (f64, f64)),
    Close,
}

impl Delivery {
    fn callback(&self) -> Callback {
        Callback::Input(self.kind.clone(), self.held.mouse)
    }

    fn presses(&self, name: &str) -> bool {
        matches!(&self.kind, InputKind::KeyDown(key) if key.is(name))
    }

    fn is_press(&self) -> bool {
        matches!(self.kind, InputKind::KeyDown(_) | InputKind::MouseDown(_) | InputKind::MouseUp(_))
    }
}

#[derive(Clone, Copy, Default)]
enum Phase {
    /// The callback of this input of the step.
    Callback(usize),
    #[default]
    Update,
    Draw,
}

#[derive(Clone, Default)]
pub struct Controls {
    held: Held,
    /// The inputs for the game's next step, and for the one in progress.
    waiting: Vec<Delivery>,
    step: Vec<Delivery>,
    /// How many of those have had their callback.
    told: usize,
    closing: bool,
    phase: Phase,
    /// The inputs that widgets have not had yet, and those that they have in this step.
    backlog: VecDeque<Delivery>,
    for_widgets: Vec<Delivery>,
}

/// For the runtime.
impl Controls {
    /// Follows every input, even while the game is stopped, so that no key stays stuck.
    pub fn follow(&mut self, input: &Input) {
        self.held.follow(input);
    }

    /// Keeps the input that was just followed for the game's next step.
    pub fn keep_for_game(&mut self, input: &Input) {
        self.waiting.push(Delivery { kind: input.kind.clone(), held: self.held.clone() });
    }

    /// For when the game has stopped.
    pub fn drop_waiting(&mut self) {
        self.waiting.clear();
        self.backlog.clear();
    }

    /// With `closing`, the game is asked last whether it may close.
    pub fn start_step(&mut self, closing: bool) {
        self.step = std::mem::take(&mut self.waiting);
        self.told = 0;
        self.closing = closing;
        self.phase = Phase::Update;
        self.backlog.extend(self.step.iter().cloned());
        let first_press = self.backlog.iter().position(Delivery::is_press);
        let count = match first_press {
            Some(index) if self.backlog.len() <= LONGEST_BACKLOG => {
                // What a key types comes just after it.
                let has_text =
                    self.backlog.get(index + 1).is_some_and(|next| matches!(next.kind, InputKind::Text(_)));
                index + 1 + usize::from(has_text)
            }
            _ => self.backlog.len(),
        };
        self.for_widgets = self.backlog.drain(..count).collect();
    }

    /// The inputs that would let go of all that is held.
    pub fn releases(&self) -> Vec<Input> {
        let key_up =
            |(device, key): &(u16, Key)| Input { device: *device, kind: InputKind::KeyUp(key.clone()) };
        let mouse_up = |&(device, button): &(u16, Button)| Input { device, kind: InputKind::MouseUp(button) };
        self.held.keys.iter().map(key_up).chain(self.held.buttons.iter().map(mouse_up)).collect()
    }
}

/// For the game's loop.
impl Controls {
    /// Goes on to the next callback. After the last comes `update`.
    pub fn next_callback(&mut self) -> Option<Callback> {
        let Some(delivery) = self.step.get(self.told) else {
            self.phase = Phase::Update;
            return std::mem::take(&mut self.closing).then_some(Callback::Close);
        };
        self.phase = Phase::Callback(self.told);
        self.told += 1;
        Some(delivery.callback())
    }

    /// Goes on to `draw`, and returns what widgets get in it.
    pub fn start_drawing(&mut self) -> Vec<Callback> {
        self.phase = Phase::Draw;
        self.for_widgets.iter().map(Delivery::callback).collect()
    }
}

/// For `input`.
impl Controls {
    fn held_for_widgets(&self) -> &Held {
        let press = self.for_widgets.iter().rfind(|delivery| delivery.is_press());
        press.map_or(&self.held, |press| &press.held)
    }

    pub fn is_down(&self, name: &str) -> bool {
        let in_step = || self.held.has_key(name) || self.was_pressed(name);
        match self.phase {
            Phase::Callback(index) => self.step[index].held.has_key(name),
            Phase::Update => in_step(),
            Phase::Draw => in_step() || self.held_for_widgets().has_key(name),
        }
    }

    pub fn was_pressed(&self, name: &str) -> bool {
        self.step.iter().any(|delivery| delivery.presses(name))
    }

    pub fn mouse(&self) -> (f64, f64) {
        let click = || self.step.iter().rfind(|delivery| matches!(delivery.kind, InputKind::MouseDown(_)));
        match self.phase {
            Phase::Callback(index) => self.step[index].held.mouse,
            Phase::Update => click().map_or(self.held.mouse, |click| click.held.mouse),
            Phase::Draw => self.held_for_widgets().mouse,
        }
    }

    pub fn is_button_down(&self, button: Button) -> bool {
        match self.phase {
            Phase::Callback(index) => self.step[index].held.has_button(button),
            Phase::Update => self.held.has_button(button) || self.was_clicked(button),
            Phase::Draw => self.held_for_widgets().has_button(button),
        }
    }

    pub fn was_clicked(&self, button: Button) -> bool {
        let inputs = if matches!(self.phase, Phase::Draw) { &self.for_widgets } else { &self.step };
        inputs.iter().any(|delivery| delivery.kind == InputKind::MouseDown(button))
    }
}
