//! Looks at the alarm from Lua's own hook, where there is no other thread.
//!
//! A call that never reaches the hook is for the page to end, with the worker that runs it.

use std::sync::{Arc, Mutex};

use super::{TICK, Timer};
use crate::Instant;
use crate::runtime::{Alarm, Launch, Level};
use crate::session::Recording;

pub struct Lookout;

impl Lookout {
    pub(super) fn new(timer: Timer, _: &Launch, alarm: Arc<Alarm>, _: Arc<Recording>) -> Lookout {
        let state = Mutex::new((timer, Instant::now()));
        alarm.patrol_with(move |alarm| {
            let Ok(mut state) = state.lock() else { return };
            let (timer, looked) = &mut *state;
            let elapsed = looked.elapsed();
            if elapsed >= TICK {
                *looked = Instant::now();
                assert!(timer.look(alarm, elapsed) != Level::Lost, "the kernel does not come to an end");
            }
        });
        Lookout
    }
}
