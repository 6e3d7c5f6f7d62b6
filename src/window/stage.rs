//! The window's loop: input in, steps on time, and a picture when there is a new one.

use std::thread::sleep;
use std::time::{Duration, Instant};

use macroquad::window::next_frame;

use super::gpu::Gpu;
use super::input::Input;
use super::sizing::Sizing;
use super::soft::Soft;
use super::{Stopwatch, screen};
use crate::explain::Result;
use crate::project::Watcher;
use crate::runtime::{Event, STEP};
use crate::studio::{Shown, Studio};

/// A machine that cannot keep up slows the game down after skipping this many pictures.
const MOST_STEPS_UNPAINTED: u32 = 5;
/// How often a still window looks for input.
const POLL_INTERVAL: Duration = Duration::from_millis(6);

pub enum Pace {
    /// 60 steps a second, and a reload when the watcher says so.
    Live(Option<Watcher>),
    Bench(Stopwatch),
}

enum BackEnd {
    Gpu(Box<Gpu>),
    Soft(Box<Soft>),
}

pub struct Stage {
    studio: Studio,
    pace: Pace,
    back_end: BackEnd,
    input: Input,
    shown: Shown,
    has_painted: bool,
    next_step: Instant,
    sizing: Sizing,
}

impl Stage {
    /// To be called in macroquad's loop. `None` if its OpenGL is of no use.
    pub fn new(studio: Studio, pace: Pace) -> Option<Stage> {
        let back_end = match Soft::if_better() {
            Some(soft) => BackEnd::Soft(Box::new(soft)),
            None => BackEnd::Gpu(Box::new(Gpu::new()?)),
        };
        Some(Stage {
            sizing: Sizing::new(&studio),
            shown: Shown::new(&studio, screen::points()),
            studio,
            pace,
            back_end,
            input: Input::new(),
            has_painted: false,
            next_step: Instant::now(),
        })
    }

    /// Plays to the end, and returns the exit status.
    pub async fn run(mut self) -> Result<u8> {
        loop {
            self.input.read(&mut self.studio, &mut self.shown);
            let exit_status = self.advance();
            // macroquad shows a frame on its way out too, which would otherwise be black.
            self.paint();
            if let Some(status) = exit_status {
                self.studio.finish()?;
                return Ok(status);
            }
            next_frame().await;
        }
    }

    /// Makes the steps that come before the next picture. Gives the exit status once the game is over.
    fn advance(&mut self) -> Option<u8> {
        match &mut self.pace {
            Pace::Live(_) => self.step_until_change_or_input(),
            Pace::Bench(stopwatch) => {
                if let Some(status) = stopwatch.lap(self.studio.runtime().status()) {
                    return Some(status);
                }
                self.step();
                self.follow_game();
            }
        }
        self.studio.exit_status()
    }

    /// Input comes only through `next_frame`, which costs a whole picture. So a still window stays here.
    fn step_until_change_or_input(&mut self) {
        sleep(self.next_step.saturating_duration_since(Instant::now()));
        loop {
            self.catch_up();
            if self.studio.exit_status().is_some()
                || self.follow_game()
                || !self.has_painted
                || self.input_comes_before_next_step()
            {
                return;
            }
            self.input.follow_drag(&mut self.studio, &mut self.shown);
        }
    }

    /// Waits for one or the other.
    fn input_comes_before_next_step(&self) -> bool {
        while !self.input.may_be_waiting() {
            match self.next_step.checked_duration_since(Instant::now()) {
                Some(time_left) => sleep(time_left.min(POLL_INTERVAL)),
                None => return false,
            }
        }
        true
    }

    /// Makes the steps that are due.
    fn catch_up(&mut self) {
        let step_time = Duration::from_secs_f64(STEP);
        for _ in 0..MOST_STEPS_UNPAINTED {
            self.step();
            self.next_step += step_time;
            if self.next_step > Instant::now() || self.studio.is_hurrying() {
                break;
            }
        }
        self.next_step = self.next_step.max(Instant::now() - step_time);
    }

    fn step(&mut self) {
        if let Pace::Live(Some(watcher)) = &mut self.pace
            && watcher.changed()
        {
            self.studio.queue.push(Event::Refresh);
        }
        self.input.read_pads(&mut self.studio);
        self.studio.tick();
        self.input.follow(&mut self.studio);
    }

    /// Takes the game's latest picture and size, and says whether either is new.
    fn follow_game(&mut self) -> bool {
        let has_new_picture = self.shown.follow(&self.studio, screen::points());
        // A rewind goes through every size that the game has had.
        let has_new_size = !self.studio.is_hurrying() && self.sizing.follow(&self.studio);
        has_new_picture || has_new_size
    }

    fn paint(&mut self) {
        self.has_painted = true;
        let layers = self.shown.layers();
        match &mut self.back_end {
            BackEnd::Gpu(gpu) => gpu.paint(layers, screen::pixels()),
            BackEnd::Soft(soft) => soft.paint(layers, screen::pixels()),
        }
    }
}
