//! What the engine shows over and beside the game, and what the mouse does there.

use std::borrow::Cow;

use super::panel::Change;
use super::tracing::Opening;
use super::{Action, Move, Pane, Studio};
use crate::render::{Area, Command, Frame, View};
use crate::runtime::{Button, Event};

/// All that the engine shows over and beside the game.
pub struct Screen {
    pub frame: Frame,
    /// Where several overlap, the last one gets the click.
    buttons: Vec<(Area, Action)>,
    panel: Area,
    /// The panes of the stepper, which the wheel scrolls.
    panes: Vec<(Area, Pane)>,
}

impl Screen {
    fn action_at(&self, x: f32, y: f32) -> Option<Action> {
        self.buttons.iter().rfind(|(area, _)| area.contains(x, y)).map(|(area, action)| match action {
            Action::Seek(_) => Action::Seek((x - area.x) / area.width),
            Action::Stepper(Move::Slide(_)) => Action::Stepper(Move::Slide(share_along(*area, x))),
            Action::Stepper(Move::ToShape(_)) => {
                Action::Stepper(Move::ToShape([(x - area.x) / area.width, (y - area.y) / area.height]))
            }
            action => action.clone(),
        })
    }
}

/// Where a point is along the stepper's slider, from 0 to 1. Half of its knob may lie past each end.
fn share_along(slider: Area, x: f32) -> f32 {
    let knob = 0.8 * slider.height;
    (x - slider.x - knob / 2.0) / (slider.width - knob)
}

/// Widens a frame so that, once fitted to the window, the game lies left of the panel.
pub fn beside_panel(frame: &Frame, window: u32, panel: u32) -> Cow<'_, Frame> {
    if panel == 0 {
        return Cow::Borrowed(frame);
    }
    let within = |command: &Command| match command {
        Command::Clip(clip) => {
            Command::Clip(Some(clip.map_or(frame.area(), |clip| clip.intersection(frame.area()))))
        }
        other => other.clone(),
    };
    let commands = [Command::Clip(None)].iter().chain(&frame.commands).map(within).collect();
    let width = (u64::from(frame.size.0) * u64::from(window)).div_ceil((window - panel).into()) as u32;
    Cow::Owned(Frame { size: (width, frame.size.1), commands, ..*frame })
}

impl Studio {
    /// Gives a click, at a place of the window, to what is there.
    pub fn click(&mut self, screen: &Screen, [x, y]: [f32; 2], button: Button) {
        match screen.action_at(x, y) {
            Some(action) => {
                self.panel.is_scrubbing = matches!(action, Action::Seek(_));
                self.act(action);
            }
            None if self.is_stepping() => {}
            None if self.paused && self.panel.open && button == Button::Left => {
                let size = screen.frame.size;
                let point = View::fit(&self.frame(size), size.0 as f32, size.1 as f32).back([x, y]);
                self.open_stepper(Some(Opening::Shape(point)));
            }
            None => {
                self.panel.focused = false;
                self.queue.push(Event::MouseDown(button));
            }
        }
    }

    /// The mouse has moved to this place of the window.
    pub fn drag(&mut self, screen: &Screen, [x, _]: [f32; 2]) {
        if self.queue.holds(&Event::MouseUp(Button::Left)) {
            return;
        }
        let is_sliding = self.tracing.stepper.as_ref().is_some_and(|stepper| stepper.is_sliding());
        for (area, action) in &screen.buttons {
            match action {
                Action::Stepper(Move::Slide(_)) if is_sliding => {
                    self.move_stepper(Move::Slide(share_along(*area, x)))
                }
                // A mouse may move many times in one tick, and each rewind takes time.
                Action::Seek(_) if self.panel.is_scrubbing => {
                    self.panel.dragged_to = Some(((x - area.x) / area.width).clamp(0.0, 1.0));
                }
                _ => {}
            }
        }
    }

    pub fn wheel(&mut self, screen: &Screen, [x, y]: [f32; 2], dx: f64, dy: f64) {
        if let Some((_, pane)) = screen.panes.iter().find(|(area, _)| area.contains(x, y)) {
            let rows = (3.0 * dy.abs()).ceil().copysign(-dy);
            self.move_stepper(Move::Scroll(*pane, rows as isize));
        } else if screen.panel.contains(x, y) {
            self.panel.change(Change::Scroll((-3.0 * dy) as isize));
        } else {
            self.queue.push(Event::Wheel(dx, dy));
        }
    }

    /// `size` is the window's, in points.
    pub fn screen(&self, size: (u32, u32)) -> Screen {
        if let Some(stepper) = &self.tracing.stepper {
            let pen = stepper.draw(size);
            let buttons =
                pen.widgets.clickable.into_iter().map(|(area, wanted)| (area, Action::Stepper(wanted)));
            let panel = Area::new(0.0, 0.0, 0.0, 0.0);
            return Screen {
                frame: pen.widgets.canvas.frame,
                buttons: buttons.collect(),
                panel,
                panes: pen.panes,
            };
        }
        let room = size.0 - self.panel.width(size);
        let overlay = match self.setup.is_locked {
            true => self.runtime().overlay_for_player(size),
            false => self.runtime().overlay((room, size.1), self.playback.is_some()),
        };
        let buttons = overlay.buttons.into_iter().map(|(area, key)| (area, Action::Key(key))).collect();
        let panel = Area::new(room as f32, 0.0, (size.0 - room) as f32, size.1 as f32);
        let mut screen = Screen { frame: Frame { size, ..overlay.frame }, buttons, panel, panes: Vec::new() };
        if self.panel.is_painted() {
            let mut widgets = self.panel_widgets(panel, size);
            screen.frame.commands.append(&mut widgets.canvas.frame.commands);
            screen.buttons.append(&mut widgets.clickable);
        }
        screen
    }
}
