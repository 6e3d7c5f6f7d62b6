//! Game time, and the other counters of a run.

use super::Context;

/// In seconds.
pub const STEP: f64 = 1.0 / 60.0;

#[derive(Clone, Default)]
pub struct Clock {
    steps: u64,
    reloads: u64,
    numbers_given: i64,
}

impl Clock {
    /// How many steps the game has made. Those spent on an error, or waiting for an answer, do not count.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn count_step(&mut self) {
        self.steps += 1;
    }

    pub fn reloads(&self) -> u64 {
        self.reloads
    }

    pub fn count_reload(&mut self) {
        self.reloads += 1;
    }

    /// A number larger than all those before it.
    pub fn unique(&mut self) -> i64 {
        self.numbers_given += 1;
        self.numbers_given - 1
    }
}

impl Context {
    /// In seconds.
    pub(crate) fn now(&self) -> f64 {
        self.clock.borrow().steps as f64 * STEP
    }
}
