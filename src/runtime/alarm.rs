//! Stops a script that runs too long, when a driver's watchdog says so.
//!
//! A hook that is always on would halve Lua's speed, so none is set until a call is late. It must then be set
//! on the coroutine that is running, from its own thread: [`Alarm::ring`] is meant for a signal handler.
//! A browser has neither threads nor signals, so there the hook is always on, and patrols.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, c_int};
use std::ptr;
use std::sync::atomic::Ordering::{Release, SeqCst};
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use mlua::ffi::{self, lua_Debug, lua_State};

use crate::explain::Frame;

/// The instructions that `__close` handlers get after each error, to put the game back in order.
const GRACE: u32 = 50_000;
const DEEPEST_TRACE: c_int = 64;
/// The instructions between two patrols.
const BEAT: c_int = 1000;
/// In bytes, beyond the limit: for explaining that the limit was reached.
const RESERVE: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Calm,
    /// The lines that run are noted, to find the loop.
    Watching,
    Stopping,
    /// Every instruction fails, even in a `__close` handler.
    Pressing,
    /// The hook is not being reached. The next ring notes where the script is.
    Lost,
}

const LEVELS: [Level; 5] = [Level::Calm, Level::Watching, Level::Stopping, Level::Pressing, Level::Lost];

#[derive(Default)]
pub struct Evidence {
    /// For each file and function in it, the lines that ran while it was watched.
    lines: BTreeMap<String, BTreeMap<usize, BTreeSet<usize>>>,
    /// The calls of the coroutine that was stopped, innermost first.
    pub frames: Vec<Frame>,
    stopped: bool,
    grace: u32,
}

impl Evidence {
    /// The first line of this call's function that ran, if the call's own line did.
    pub fn first_line_run(&self, frame: &Frame) -> Option<usize> {
        let lines = self.lines.get(&frame.file)?.get(&frame.defined)?;
        lines.first().copied().filter(|_| lines.contains(&frame.line))
    }
}

/// What a watchdog can see from its own thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pulse {
    /// The number of the call into Lua, or 0 between calls.
    pub call: u64,
    /// The number of the wait for a terminal or a disk, or 0 outside one.
    pub wait: u64,
    /// Changes whenever the hook runs.
    pub beats: u64,
}

type Patrol = Box<dyn Fn(&Alarm) + Send + Sync>;

pub struct Alarm {
    /// The number of the call times 8, plus the level: one word, so that a late order cannot hit the next call.
    state: AtomicU64,
    counter: AtomicU64,
    wait: AtomicU64,
    beats: AtomicU64,
    running: AtomicPtr<lua_State>,
    memory_limit: AtomicUsize,
    evidence: Mutex<Evidence>,
    /// The file and line where a lost script is. It has its room already, since a signal handler cannot allocate.
    lost_at: Mutex<(Vec<u8>, usize)>,
    patrol: OnceLock<Patrol>,
}

thread_local! {
    /// The alarm of the call in progress on this thread.
    static ARMED: Cell<*const Alarm> = const { Cell::new(ptr::null()) };
}

impl Default for Alarm {
    fn default() -> Alarm {
        Alarm {
            state: AtomicU64::default(),
            counter: AtomicU64::default(),
            wait: AtomicU64::default(),
            beats: AtomicU64::default(),
            running: AtomicPtr::default(),
            memory_limit: AtomicUsize::default(),
            evidence: Mutex::default(),
            lost_at: Mutex::new((Vec::with_capacity(4096), 0)),
            patrol: OnceLock::new(),
        }
    }
}

/// For the watchdog.
impl Alarm {
    pub fn pulse(&self) -> Pulse {
        Pulse {
            call: self.state.load(SeqCst) / 8,
            wait: self.wait.load(SeqCst),
            beats: self.beats.load(SeqCst),
        }
    }

    /// Has the script's own thread call this every so often.
    pub fn patrol_with(&self, patrol: impl Fn(&Alarm) + Send + Sync + 'static) {
        self.patrol.get_or_init(|| Box::new(patrol));
    }

    /// Does nothing if that call is over. It takes effect at the next ring.
    pub fn raise(&self, call: u64, level: Level) {
        let _ = self
            .state
            .fetch_update(SeqCst, SeqCst, |state| (state / 8 == call).then_some(call * 8 + level as u64));
    }

    /// Rings the alarm of the call in progress on this thread, if there is one. Safe in a signal handler.
    pub fn ring_here() {
        // SAFETY: this is the game's own thread.
        Alarm::with_armed(|alarm| unsafe { alarm.ring() });
    }

    /// # Safety
    /// The game's thread must be this one, or be suspended.
    pub unsafe fn ring(&self) {
        let state = self.running.load(SeqCst);
        // SAFETY: `running` is a coroutine that is being resumed, so it is alive. Lua allows `lua_sethook` at any moment.
        match self.level() {
            _ if state.is_null() => {}
            // Setting a hook again would start its count again.
            Level::Calm if self.patrol.get().is_none() || unsafe { ffi::lua_gethookcount(state) } == BEAT => {
            }
            Level::Calm => unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, BEAT) },
            Level::Lost => unsafe { self.note_lost(state) },
            _ => unsafe { ffi::lua_sethook(state, Some(hook), ffi::LUA_MASKCOUNT, 1) },
        }
    }

    pub fn lost_at(&self) -> Option<Frame> {
        let place = self.lost_at.lock().ok().filter(|place| !place.0.is_empty())?;
        Some(Frame { file: String::from_utf8_lossy(&place.0).into_owned(), line: place.1, defined: 0 })
    }
}

/// For the runtime.
impl Alarm {
    /// Runs one call into Lua. Returns what was seen if the call had to be stopped.
    pub(super) fn guard<T>(
        &self,
        main: *mut lua_State,
        memory_limit: usize,
        call: impl FnOnce() -> T,
    ) -> (T, Option<Evidence>) {
        let outer = ARMED.replace(self);
        self.memory_limit.store(memory_limit, SeqCst);
        self.running.store(main, SeqCst);
        self.state.store(8 * (1 + self.counter.fetch_add(1, SeqCst)), SeqCst);
        // SAFETY: this is the game's own thread.
        unsafe { self.ring() };
        let result = call();
        let was_late = self.level() > Level::Calm;
        self.state.store(0, SeqCst);
        self.running.store(ptr::null_mut(), SeqCst);
        ARMED.set(outer);
        let evidence =
            self.evidence.lock().ok().filter(|_| was_late).map(|mut evidence| std::mem::take(&mut *evidence));
        (result, evidence.filter(|evidence| evidence.stopped))
    }

    /// Says which coroutine is about to run.
    ///
    /// # Safety
    /// It must stay alive until another is named.
    pub(super) unsafe fn switch_to(running: *mut lua_State) {
        Alarm::with_armed(|alarm| {
            alarm.running.store(running, Release);
            // SAFETY: this is the game's own thread.
            unsafe { alarm.ring() };
        });
    }

    /// Raises the memory limit a little, until the next call, so that an error can be explained.
    ///
    /// # Safety
    /// `state` must be the running coroutine.
    pub(super) unsafe fn grant_reserve(state: *mut lua_State) {
        if let Some(limit) =
            Alarm::with_armed(|alarm| alarm.memory_limit.load(SeqCst)).filter(|limit| *limit > 0)
        {
            // SAFETY: mlua made this state.
            let _ = unsafe { mlua::Lua::get_or_init_from_ptr(state) }.set_memory_limit(limit + RESERVE);
        }
    }

    /// Runs something that may block on the outside, and so is not the script's time.
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        let outer = self.wait.swap(1 + self.counter.fetch_add(1, SeqCst), SeqCst);
        let result = wait();
        self.wait.store(outer, SeqCst);
        result
    }

    /// Whether the error on its way up is the alarm's, which nothing may catch.
    pub fn is_stopping(&self) -> bool {
        self.level() > Level::Calm && self.evidence.lock().is_ok_and(|evidence| evidence.stopped)
    }

    fn level(&self) -> Level {
        LEVELS[(self.state.load(SeqCst) % 8) as usize]
    }

    fn with_armed<T>(work: impl FnOnce(&Alarm) -> T) -> Option<T> {
        // SAFETY: `guard` keeps the alarm borrowed for as long as it is in `ARMED`.
        unsafe { ARMED.get().as_ref() }.map(work)
    }

    /// # Safety
    /// The script must be stuck in one C function, so that its calls stand still.
    unsafe fn note_lost(&self, state: *mut lua_State) {
        let Ok(mut place) = self.lost_at.try_lock() else { return };
        // SAFETY: as above; and this neither allocates nor changes Lua's state.
        let mut calls = (0..DEEPEST_TRACE).map_while(|level| unsafe { call_at(state, level) });
        if let Some((source, line, _)) =
            calls.find(|(source, ..)| source.starts_with(b"@") && !source.starts_with(b"@<engine>"))
        {
            let room = place.0.capacity();
            place.0.clear();
            place.0.extend(source[1..].iter().take(room));
            place.1 = line;
        }
    }

    /// Notes the running line, and says whether it must fail.
    ///
    /// # Safety
    /// `state` must be in its hook.
    unsafe fn must_fail(&self, state: *mut lua_State) -> bool {
        if let Some(patrol) = self.patrol.get() {
            patrol(self);
            // SAFETY: the caller's promise.
            unsafe { self.ring() };
        }
        if self.level() == Level::Calm {
            return false;
        }
        self.beats.fetch_add(1, SeqCst);
        // SAFETY: the caller's promise, here and below.
        let (Some((source, line, defined)), Ok(mut evidence)) =
            (unsafe { call_at(state, 0) }, self.evidence.lock())
        else {
            return false;
        };
        // The kernel is never cut short: it merges reloads, and reports this very error.
        if source.starts_with(b"=kernel.") {
            return false;
        }
        if !evidence.stopped {
            let file = String::from_utf8_lossy(source.get(1..).unwrap_or_default());
            if !evidence.lines.contains_key(&*file) {
                evidence.lines.insert(file.to_string(), BTreeMap::new());
            }
            evidence
                .lines
                .get_mut(&*file)
                .map(|functions| functions.entry(defined).or_default().insert(line));
        }
        if self.level() == Level::Watching || self.level() == Level::Stopping && evidence.grace > 0 {
            evidence.grace = evidence.grace.saturating_sub(1);
            return false;
        }
        if !evidence.stopped {
            let calls = (0..DEEPEST_TRACE).map_while(|level| unsafe { call_at(state, level) });
            let frame = |(source, line, defined): (&[u8], _, _)| {
                Some(Frame {
                    file: String::from_utf8_lossy(source.strip_prefix(b"@")?).into_owned(),
                    line,
                    defined,
                })
            };
            evidence.frames = calls.filter_map(frame).collect();
        }
        (evidence.stopped, evidence.grace) = (true, GRACE);
        true
    }
}

/// The source of a call, its line, and the line where its function starts.
///
/// # Safety
/// `state` must be alive, and the source is only valid while that call lasts.
unsafe fn call_at<'a>(state: *mut lua_State, level: c_int) -> Option<(&'a [u8], usize, usize)> {
    // SAFETY: the caller's promise. `lua_Debug` is plain data, and `S` always fills `source`.
    unsafe {
        let mut call: lua_Debug = std::mem::zeroed();
        let found = ffi::lua_getstack(state, level, &mut call) != 0
            && ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut call) != 0;
        found.then(|| {
            (
                CStr::from_ptr(call.source).to_bytes(),
                call.currentline.max(0) as usize,
                call.linedefined.max(0) as usize,
            )
        })
    }
}

unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut lua_Debug) {
    // SAFETY: Lua calls a hook with room on its stack, and lets it raise an error. Nothing here needs dropping by then.
    unsafe {
        match Alarm::with_armed(|alarm| {
            (alarm.level() > Level::Calm || alarm.patrol.get().is_some()).then(|| alarm.must_fail(state))
        })
        .flatten()
        {
            None => ffi::lua_sethook(state, None, 0, 0),
            Some(false) => {}
            Some(true) => {
                // Hooks are off inside a hook, and would stay off in a coroutine that dies of this error, while its
                // `__close` handlers run. `lua.h` makes this call turn them back on.
                ffi::lua_newthread(state);
                ffi::lua_pushliteral(state, c"time limit");
                ffi::lua_error(state)
            }
        }
    }
}
