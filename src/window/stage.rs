//! The window's loop: input in, steps on time, and a picture when there is a new one.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::gpu::Gpu;
use super::keyboard::{KeyReport, Keyboard};
use super::soft::Soft;
use super::x11::Connection;
use super::{Stopwatch, screen};
use crate::explain::Result;
use crate::project::Watcher;
use crate::runtime::{Button, Event, STEP};
use crate::studio::{Shown, Studio};

/// A machine that cannot keep up slows the game down after skipping this many pictures.
const MOST_STEPS_UNPAINTED: u32 = 5;
/// How often a still window looks for input.
const GLANCE: Duration = Duration::from_millis(6);

pub enum Pace {
    /// 60 steps a second, and a reload when the watcher says so.
    Live(Option<Watcher>),
    Bench(Stopwatch),
}

enum BackEnd {
    Gpu(Gpu),
    Soft(Soft),
}

pub struct Stage {
    studio: Studio,
    pace: Pace,
    exit_status: Rc<Cell<Result<u8>>>,
    back_end: BackEnd,
    x11: Option<Connection>,
    keyboard: Keyboard,
    next_step: Instant,
    game_size: (u32, u32),
    fullscreen: bool,
    shown: Shown,
}

impl Stage {
    pub fn new(studio: Studio, pace: Pace, exit_status: Rc<Cell<Result<u8>>>) -> Stage {
        let (x11, next_step) = (Connection::of_window(), Instant::now());
        let stage = Stage {
            game_size: studio.runtime().frame().size,
            fullscreen: false,
            shown: Shown::new(&studio, points()),
            studio,
            pace,
            exit_status,
            back_end: Soft::if_better().map_or_else(|| BackEnd::Gpu(Gpu::new()), BackEnd::Soft),
            x11,
            keyboard: Keyboard::default(),
            next_step,
        };
        if cfg!(windows) {
            stage.fit_window();
        }
        stage
    }

    fn fit_window(&self) {
        let (width, height) = screen::window_size(self.game_size, Some(window::dpi_scale()));
        window::set_window_size(width, height);
    }

    fn end(&self, status: u8) {
        self.exit_status.set(self.studio.finish().map(|()| status));
        window::order_quit();
    }

    fn step(&mut self) {
        if let Pace::Live(Some(watcher)) = &mut self.pace
            && watcher.changed()
        {
            self.studio.queue.push(Event::Refresh);
        }
        self.studio.tick();
        self.next_step += Duration::from_secs_f64(STEP);
    }

    /// Runs the steps that are due, and says whether the window must change.
    fn catch_up(&mut self) -> bool {
        self.step();
        for _ in 1..MOST_STEPS_UNPAINTED {
            if matches!(self.pace, Pace::Live(_))
                && self.next_step <= Instant::now()
                && !self.studio.is_hurrying()
            {
                self.step();
            }
        }
        self.next_step = self.next_step.max(Instant::now() - Duration::from_secs_f64(STEP));
        if let Some(status) = self.studio.exit_status() {
            self.end(status);
            return true;
        }
        let changed = self.shown.follow(&self.studio, points());
        // A rewind goes through every size that the game has had.
        let size = self.studio.runtime().frame().size;
        let fullscreen = self.studio.runtime().context().fullscreen.get();
        if (size, fullscreen) != (self.game_size, self.fullscreen) && !self.studio.is_hurrying() {
            if fullscreen != self.fullscreen {
                window::set_fullscreen(fullscreen);
            }
            (self.game_size, self.fullscreen) = (size, fullscreen);
            if !fullscreen {
                self.fit_window();
            }
            return true;
        }
        changed
    }

    fn point_at(&mut self, x: f32, y: f32) {
        self.shown.point_at(&mut self.studio, [x, y], window::screen_size(), window::dpi_scale());
    }
}

/// The window's size, whatever the screen's density.
fn points() -> (u32, u32) {
    let (width, height) = window::screen_size();
    let side = |pixels: f32| (pixels / window::dpi_scale()).round().max(1.0) as u32;
    (side(width), side(height))
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Unknown => None,
    }
}

impl EventHandler for Stage {
    /// miniquad paints whenever this returns, so while nothing changes and no input waits, it does not.
    fn update(&mut self) {
        self.keyboard.settle(&mut self.studio.queue);
        if let Some(x11) = &mut self.x11 {
            x11.forget_stale_keys();
        }
        if let Pace::Bench(stopwatch) = &mut self.pace {
            match stopwatch.lap(self.studio.runtime().status()) {
                Some(status) => self.end(status),
                None => drop(self.catch_up()),
            }
            return;
        }
        std::thread::sleep(self.next_step.saturating_duration_since(Instant::now()));
        while !self.catch_up() {
            loop {
                if self.x11.as_ref().is_none_or(Connection::has_input) {
                    return;
                }
                match self.next_step.checked_duration_since(Instant::now()) {
                    Some(left) => std::thread::sleep(left.min(GLANCE)),
                    None => break,
                }
            }
        }
    }

    fn draw(&mut self) {
        let (layers, size) = (self.shown.layers(), window::screen_size());
        match &mut self.back_end {
            BackEnd::Gpu(gpu) => gpu.paint(layers, size),
            BackEnd::Soft(soft) => soft.paint(layers, size),
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.point_at(x, y);
    }

    fn mouse_enter_event(&mut self, _: MouseButton, x: f32, y: f32) {
        self.point_at(x, y);
    }

    fn mouse_button_down_event(&mut self, which: MouseButton, x: f32, y: f32) {
        self.point_at(x, y);
        if let Some(button) = button(which) {
            self.shown.press(&mut self.studio, button);
        }
    }

    fn mouse_button_up_event(&mut self, which: MouseButton, x: f32, y: f32) {
        self.point_at(x, y);
        if let Some(button) = button(which) {
            self.studio.queue.push(Event::MouseUp(button));
        }
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // What one notch of the wheel is reported as.
        let notch = if cfg!(windows) {
            120.0
        } else if cfg!(target_os = "macos") {
            10.0
        } else {
            1.0
        };
        self.shown.wheel(&mut self.studio, f64::from(x) / notch, f64::from(y) / notch);
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _: bool) {
        let stroke =
            self.x11.as_mut().and_then(|x11| x11.stroke(KeyReport { is_press: true, code, modifiers }));
        self.keyboard.press(code, stroke, &mut self.studio.queue);
    }

    fn key_up_event(&mut self, code: KeyCode, modifiers: KeyMods) {
        let stroke =
            self.x11.as_mut().and_then(|x11| x11.stroke(KeyReport { is_press: false, code, modifiers }));
        self.keyboard.release(code, stroke, &mut self.studio.queue);
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        self.keyboard.character(character, modifiers, &mut self.studio.queue);
    }

    fn window_minimized_event(&mut self) {
        self.keyboard.release_all(&mut self.studio.queue);
    }

    fn quit_requested_event(&mut self) {
        window::cancel_quit();
        self.studio.queue.push(Event::Close);
    }
}
