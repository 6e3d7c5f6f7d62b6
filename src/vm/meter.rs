//! The Rust side of `lua/meter.h`: the count of work, the serial numbers, and the poll that reaches the watchdog.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ops::{Add, Sub};
use std::ptr::NonNull;
use std::rc::Rc;

use mlua::ffi::{self, lua_Debug, lua_State};
use mlua::{Function, Lua};

use super::Vm;
use super::births::Births;
use super::hook::Hook;
use super::watchdog::{Overrun, Watchdog};
use crate::explain::Frame;

const DEEPEST_TRACE: c_int = 64;
/// In bytes, beyond the memory limit: for explaining that the limit was reached.
const RESERVE: usize = 32 << 20;

/// In bytes: several frames' worth of a busy game.
const LEAST_GARBAGE: usize = 4 << 20;

/// It stays a small share of the limit, which garbage counts against.
fn least_garbage(memory_limit: usize) -> usize {
    if memory_limit == 0 { LEAST_GARBAGE } else { LEAST_GARBAGE.min(memory_limit / 64) }
}

/// What a script is doing when it is polled.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(dead_code, reason = "it is C that makes them")]
pub enum Activity {
    Call,
    /// A turn of `while`, of `repeat`, or of a `goto` that goes back.
    Loop,
    For,
    Pattern,
    Library,
}

#[repr(C)]
struct RawPosition {
    source: *const c_char,
    first_line: c_int,
    last_line: c_int,
    line: c_int,
    in_kernel: c_int,
    activity: Activity,
}

type Name = unsafe extern "C" fn(*mut lua_State, *mut c_void, c_int) -> u64;
type Poll = unsafe extern "C" fn(*mut lua_State, *mut c_void, *const RawPosition) -> c_int;

#[repr(C)]
#[derive(Clone, Copy)]
struct Meter {
    fuel: i64,
    granted: i64,
    serials: Numbering,
    variables: c_uint,
    loading_kernel: c_int,
    naming: c_int,
    running: *mut lua_State,
    name: Option<Name>,
    poll: Option<Poll>,
    host: *mut c_void,
    least_garbage: usize,
    hook: Hook,
}

unsafe extern "C" {
    fn engine_meter(state: *mut lua_State) -> NonNull<Meter>;
}

/// The last serial number given to an object of the game, and to one of the kernel.
///
/// Each step of a game has a range of numbers to itself, so nothing done between two steps can shift them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering([u64; 2]);

impl Numbering {
    const LAST_RANGE: u64 = (1 << 30) - 1;
    /// For what is made before any script runs.
    pub const BOOT: Numbering = Numbering::range(Numbering::LAST_RANGE);
    /// For a tool's questions, which leave nothing behind.
    pub const TOOLS: Numbering = Numbering::range(Numbering::LAST_RANGE - 1);
    pub(super) const PLAIN_FUNCTIONS: i64 = Numbering::range(Numbering::LAST_RANGE - 2).0[0] as i64;

    const fn range(index: u64) -> Numbering {
        Numbering([index << 33, index << 33 | 1 << 32])
    }

    /// Step 0 is the load.
    pub fn of_step(step: u64) -> Numbering {
        Numbering::range(step)
    }

    /// For a reload or a line typed at the prompt, by how many came before it.
    pub fn between_steps(count: u64) -> Numbering {
        Numbering::range(Numbering::LAST_RANGE / 2 + count)
    }
}

/// All that the meter counts while the kernel compiles something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cost {
    work: i64,
    kernel_serials: u64,
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost { work: self.work + other.work, kernel_serials: self.kernel_serials + other.kernel_serials }
    }
}

impl Sub for Cost {
    type Output = Cost;

    fn sub(self, other: Cost) -> Cost {
        Cost { work: self.work - other.work, kernel_serials: self.kernel_serials - other.kernel_serials }
    }
}

/// The meter of a Lua state.
///
/// SAFETY, for all its methods: it is kept only by the [`Vm`](super::Vm) that owns the state, and by others
/// during one of that `Vm`'s calls. Lua runs on the same thread, and no reference to the meter is ever made.
#[derive(Clone, Copy)]
pub(super) struct MeterRef(NonNull<Meter>);

impl MeterRef {
    pub fn of(lua: &Lua) -> MeterRef {
        MeterRef(unsafe { engine_meter(lua.current_thread().state()) })
    }

    /// # Safety
    /// `state` must be running.
    pub unsafe fn of_state(state: *mut lua_State) -> MeterRef {
        MeterRef(unsafe { engine_meter(state) })
    }

    fn get(self) -> Meter {
        unsafe { self.0.read() }
    }

    #[inline]
    fn change(self, change: impl FnOnce(&mut Meter)) {
        let mut meter = self.get();
        change(&mut meter);
        unsafe { self.0.write(meter) }
    }

    pub fn numbering(self) -> Numbering {
        self.get().serials
    }

    pub fn set_numbering(self, numbering: Numbering) {
        self.change(|meter| meter.serials = numbering);
    }

    pub fn set_loading_kernel(self, loading: bool) {
        self.change(|meter| meter.loading_kernel = loading.into());
    }

    /// Only a guarded call may turn it on.
    pub fn set_naming(self, naming: bool) {
        self.change(|meter| meter.naming = naming.into());
    }

    pub fn set_hook(self, hook: Hook) {
        self.change(|meter| meter.hook = hook);
    }

    /// The coroutine that is running, unless it is the main one.
    pub fn running(self) -> Option<*mut lua_State> {
        Some(self.get().running).filter(|state| !state.is_null())
    }

    /// The work done since the call began.
    pub fn work(self) -> u64 {
        let meter = self.get();
        (meter.granted - meter.fuel) as u64
    }

    /// Only the difference between two of these has a meaning.
    pub fn total_cost(self) -> Cost {
        let meter = self.get();
        Cost { work: meter.granted - meter.fuel, kernel_serials: meter.serials.0[1] }
    }

    pub fn set_total_cost(self, cost: Cost) {
        self.change(|meter| {
            meter.fuel = meter.granted - cost.work;
            meter.serials.0[1] = cost.kernel_serials;
        });
    }

    #[inline]
    pub fn count(self, work: u32) {
        // Every call into Rust comes here, so it does not copy the whole meter as `change` does.
        unsafe { (*self.0.as_ptr()).fuel -= i64::from(work) }
    }

    /// Brings the next poll nearer, and counts no work.
    pub fn hasten(self, fuel: u32) {
        self.change(|meter| {
            meter.fuel -= i64::from(fuel);
            meter.granted -= i64::from(fuel);
        });
    }

    /// Has the script polled as soon as it has done this much more work.
    pub fn poll_after(self, work: u32) {
        self.change(|meter| {
            let fuel = i64::from(work) - 1;
            meter.granted += fuel - meter.fuel;
            meter.fuel = fuel;
        });
    }
}

/// A script that is being polled.
pub(super) struct Polled<'a> {
    state: *mut lua_State,
    /// Of the innermost function written in Lua: `@` and its file, if it has one.
    pub source: &'a [u8],
    /// Its first and last lines.
    pub function: (usize, usize),
    pub line: usize,
    pub in_kernel: bool,
    pub activity: Activity,
}

impl Polled<'_> {
    /// The calls of the running coroutine that are in a file, innermost first.
    pub fn frames(&self) -> Vec<Frame> {
        (0..DEEPEST_TRACE).map_while(|level| self.frame_at(level)).flatten().collect()
    }

    /// `None` past the outermost call.
    fn frame_at(&self, level: c_int) -> Option<Option<Frame>> {
        // SAFETY: the coroutine stands still in its poll. `lua_Debug` is plain data, and `S` always fills `source`.
        unsafe {
            let mut call: lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(self.state, level, &mut call) == 0 {
                return None;
            }
            ffi::lua_getinfo(self.state, c"Sl".as_ptr(), &mut call);
            Some(CStr::from_ptr(call.source).to_bytes().strip_prefix(b"@").map(|file| Frame {
                file: String::from_utf8_lossy(file).into_owned(),
                line: call.currentline.max(0) as usize,
                defined: call.linedefined.max(0) as usize,
            }))
        }
    }
}

/// What the meter points to during a guarded call.
struct Host<'a> {
    lua: &'a Lua,
    watchdog: &'a Watchdog,
    births: &'a Births,
    memory_limit: usize,
}

/// A call in progress. Dropping it, in a panic too, leaves the state with no limit and no pointer to its host.
pub(super) struct Guarded<'a> {
    meter: MeterRef,
    host: Rc<Host<'a>>,
}

impl<'a> Guarded<'a> {
    pub fn start(vm: &'a Vm, memory_limit: usize, recorded: bool) -> Guarded<'a> {
        let lua = &vm.lua;
        let meter = vm.meter;
        let watchdog = &*vm.watchdog;
        let births = &*vm.births;
        let host = Rc::new(Host { lua, watchdog, births, memory_limit });
        meter.change(|meter| {
            meter.fuel = 0;
            meter.granted = 0;
            meter.poll = Some(poll);
            meter.name = Some(name);
            meter.host = Rc::as_ptr(&host).cast_mut().cast();
            meter.least_garbage = least_garbage(memory_limit);
        });
        watchdog.start_call(meter, recorded);
        births.attach(recorded.then_some(meter));
        // It only fails for a state that mlua did not make.
        let _ = lua.set_memory_limit(memory_limit);
        Guarded { meter, host }
    }

    pub fn finish(self) -> Option<Overrun> {
        self.host.watchdog.end_call()
    }
}

impl Drop for Guarded<'_> {
    fn drop(&mut self) {
        self.host.watchdog.end_call();
        self.host.births.attach(None);
        let _ = self.host.lua.set_memory_limit(0);
        self.meter.change(|meter| {
            meter.poll = None;
            meter.host = std::ptr::null_mut();
        });
    }
}

unsafe extern "C" fn poll(state: *mut lua_State, host: *mut c_void, position: *const RawPosition) -> c_int {
    // SAFETY: the meter only points to this function while `Guarded` holds the host. The position is C's, on its stack.
    let (host, position) = unsafe { (&*host.cast::<Host>(), &*position) };
    let script = Polled {
        state,
        // SAFETY: it is a Lua string, held by a function that is running.
        source: unsafe { CStr::from_ptr(position.source) }.to_bytes(),
        function: (position.first_line.max(0) as usize, position.last_line.max(0) as usize),
        line: position.line.max(0) as usize,
        in_kernel: position.in_kernel != 0,
        activity: position.activity,
    };
    host.watchdog.must_fail(&script).into()
}

unsafe extern "C" fn name(state: *mut lua_State, host: *mut c_void, tag: c_int) -> u64 {
    // SAFETY: naming is only on while `Guarded` holds the host, and Lua calls this from a coroutine that is running.
    unsafe { (*host.cast::<Host>()).births.name_object(state, tag as u8).unwrap_or(0) }
}

/// Raises the memory limit a little, until the call ends, so that an error can be explained.
///
/// # Safety
/// `state` must be running.
pub(super) unsafe fn grant_reserve(state: *mut lua_State) {
    // SAFETY: the pointer is null, or else `Guarded` holds the host.
    let host = unsafe { engine_meter(state).read().host.cast::<Host>().as_ref() };
    if let Some(host) = host.filter(|host| host.memory_limit > 0) {
        let _ = host.lua.set_memory_limit(host.memory_limit + RESERVE);
    }
}

unsafe extern "C-unwind" fn observe(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls it with a function and its arguments, and the protected call always comes back here.
    unsafe {
        ffi::luaL_checkany(state, 1);
        let meter = MeterRef::of_state(state);
        let before = meter.get();
        meter.change(|meter| {
            meter.poll = None;
            meter.naming = 0;
            meter.serials = Numbering::TOOLS;
        });
        let status = ffi::lua_pcall(state, ffi::lua_gettop(state) - 1, 1, 0);
        meter.change(|meter| *meter = before);
        (status == ffi::LUA_OK).into()
    }
}

extern "C-unwind" fn do_nothing(_: *mut lua_State) -> c_int {
    0
}

pub(super) fn create_observer(lua: &Lua, enabled: bool) -> mlua::Result<Function> {
    // SAFETY: both are C functions.
    unsafe { lua.create_c_function(if enabled { observe } else { do_nothing }) }
}
