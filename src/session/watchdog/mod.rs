//! Times each call into Lua, and raises the alarm on one that lasts too long.

/// What looks at the alarm: a thread, or in a browser Lua's own hook.
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
#[cfg_attr(target_family = "wasm", path = "patrol.rs")]
mod lookout;

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use lookout::Lookout;

use super::Recording;
use crate::runtime::{Alarm, Launch, Level, Pulse};

/// Between two looks.
const TICK: Duration = Duration::from_millis(40);
/// How many seconds past the limit each level starts.
const LEVELS: [(f64, Level); 3] = [(0.5, Level::Pressing), (0.15, Level::Stopping), (0.0, Level::Watching)];
/// In seconds past the limit: how long the hook may go unreached, and how long the kernel may go on at all.
const LOST: f64 = 2.0;
const HOPELESS: f64 = 60.0;

struct Orders {
    /// The bits of a number of seconds.
    limit: AtomicU64,
    stopped: AtomicBool,
}

pub struct Watchdog {
    orders: Arc<Orders>,
    _lookout: Lookout,
}

impl Watchdog {
    /// Watches the thread that calls this.
    pub fn new(seconds: f64, launch: &Launch, alarm: Arc<Alarm>, recording: Arc<Recording>) -> Watchdog {
        let orders = Arc::new(Orders { limit: seconds.to_bits().into(), stopped: false.into() });
        let timer = Timer { orders: orders.clone(), last: Pulse::default(), spent: 0.0, silent: 0.0 };
        Watchdog { orders, _lookout: Lookout::new(timer, launch, alarm, recording) }
    }

    pub fn set_limit(&self, seconds: f64) {
        self.orders.limit.store(seconds.to_bits(), SeqCst);
    }

    /// Whether a call was told to stop since this was last asked.
    pub fn take_stop(&self) -> bool {
        self.orders.stopped.swap(false, SeqCst)
    }
}

struct Timer {
    orders: Arc<Orders>,
    last: Pulse,
    /// In seconds: in this call, and since the hook last ran.
    spent: f64,
    silent: f64,
}

impl Timer {
    /// Raises the alarm as far as the call in progress deserves, and returns that level. The alarm must then be rung.
    fn look(&mut self, alarm: &Alarm, elapsed: Duration) -> Level {
        // A machine that slept, or a process that was suspended, has not run the script meanwhile.
        let (pulse, elapsed) = (alarm.pulse(), elapsed.min(3 * TICK).as_secs_f64());
        let (limit, before) =
            (f64::from_bits(self.orders.limit.load(SeqCst)), std::mem::replace(&mut self.last, pulse));
        if pulse.call == 0 || pulse.call != before.call || limit <= 0.0 {
            (self.spent, self.silent) = (0.0, 0.0);
            return Level::Calm;
        }
        if pulse.wait != 0 && pulse.wait == before.wait {
            return Level::Calm;
        }
        self.spent += elapsed;
        let Some((_, level)) = LEVELS.into_iter().find(|(after, _)| self.spent >= limit + after) else {
            return Level::Calm;
        };
        self.silent = if pulse.beats == before.beats { self.silent + elapsed } else { 0.0 };
        if self.silent > LOST || self.spent > limit + HOPELESS {
            return Level::Lost;
        }
        self.orders.stopped.fetch_or(level >= Level::Stopping, SeqCst);
        alarm.raise(pulse.call, level);
        level
    }
}
