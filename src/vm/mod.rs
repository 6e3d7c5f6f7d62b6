//! Our Lua: standard Lua 5.4 with the patch of `lua/`, and all the `unsafe` code that reaches into it.
//!
//! Beyond standard Lua, a [`Vm`] can be interrupted anywhere, gives `pairs` one order on every machine, and can be
//! copied whole into an [`Image`].

mod births;
#[cfg(windows)]
mod calendar;
mod cells;
mod chunks;
mod clock;
mod coroutines;
#[cfg(target_family = "wasm")]
mod exceptions;
pub(crate) mod hook;
mod image;
mod lines;
mod meter;
pub(crate) mod quick;
mod values;
mod watchdog;

use std::ffi::c_int;
use std::rc::Rc;

pub(crate) use births::{BirthRecords, Births};
pub(crate) use cells::look_up;
pub(crate) use clock::Instant;
pub(crate) use image::Image;
use meter::MeterRef;
pub(crate) use meter::Numbering;
use mlua::ffi::{self, lua_State};
use mlua::{FromLua, Function, Lua, LuaOptions, StdLib, Table, Value};
pub(crate) use watchdog::{Evidence, Overrun, Stop, Verdict, Wait, Watchdog};

/// The settings of the garbage collector. They change no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collector {
    /// A frame's garbage dies young, so a little is collected at each step rather than much now and then.
    #[default]
    Generational,
    /// Always at work. For the tests of that claim.
    Eager,
}

pub(crate) struct Vm {
    lua: Lua,
    meter: MeterRef,
    watchdog: Rc<Watchdog>,
    births: Rc<Births>,
}

unsafe extern "C-unwind" {
    fn engine_variableid(state: *mut lua_State) -> c_int;
    fn engine_openheap(state: *mut lua_State) -> c_int;
}

/// Lua's `^`.
#[unsafe(no_mangle)]
extern "C" fn engine_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

impl Vm {
    /// A state with the standard libraries that reach nothing outside, and with `os` and `debug`, for the kernel.
    pub fn new(watchdog: Rc<Watchdog>, births: Rc<Births>) -> mlua::Result<Vm> {
        let harmless = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let libraries = harmless | StdLib::OS | StdLib::DEBUG;
        // SAFETY: `debug` stays in the kernel. Scripts get their own globals, from `sandbox.lua`.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::default()) };
        let vm = Vm { meter: MeterRef::of(&lua), lua, watchdog, births };
        vm.set_numbering(Numbering::BOOT);
        coroutines::install(&vm.lua)?;
        // SAFETY: it is a C function, which checks its arguments.
        let variable_id = unsafe { vm.lua.create_c_function(engine_variableid) }?;
        vm.lua.globals().get::<Table>("debug")?.set("upvalueid", variable_id)?;
        vm.number_plain_functions()?;
        // SAFETY: as above.
        let open_heap = unsafe { vm.lua.create_c_function(engine_openheap) }?;
        vm.lua.globals().set("heap", open_heap.call::<Table>(())?)?;
        vm.lua.globals().set("load_built_in", chunks::create_loader(&vm.lua)?)?;
        Ok(vm)
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    /// A plain C function is no object, and has no serial number. `tostring` shows the one that it gets here.
    fn number_plain_functions(&self) -> mlua::Result<()> {
        let list = "local all = { ipairs {}, utf8.codes '', (utf8.codes('', true)) }
            for _, value in pairs(_G) do
              for _, one in pairs(type(value) == 'table' and value or {}) do
                if type(one) == 'function' then all[#all + 1] = one end
              end
            end
            return all";
        let functions: Vec<Value> = self.lua.load(list).eval()?;
        for (index, function) in functions.into_iter().enumerate() {
            let serial = Numbering::PLAIN_FUNCTIONS + index as i64;
            // SAFETY: the key and the value are on the stack.
            unsafe {
                self.lua.exec_raw::<()>((function, serial), |state| {
                    ffi::lua_rawset(state, ffi::LUA_REGISTRYINDEX)
                })
            }?;
        }
        Ok(())
    }

    /// Starts the collector with these settings, whatever a script has done to it.
    pub fn set_collector(&self, collector: Collector) -> mlua::Result<()> {
        let settings = match collector {
            Collector::Generational => "collectgarbage('generational', 20, 100)",
            Collector::Eager => "collectgarbage('incremental', 100, 100, 10)",
        };
        self.lua.gc_restart();
        self.lua.load(settings).exec()
    }

    /// Lets the memory in use grow by that many bytes more before the collector next runs.
    pub fn postpone_collection(&self, bytes: usize) -> mlua::Result<()> {
        let kilobytes = c_int::try_from(bytes >> 10).unwrap_or(c_int::MAX);
        // SAFETY: it uses no stack. A step adds its size to the collector's debt, which may be negative.
        unsafe { self.lua.exec_raw((), |state| _ = ffi::lua_gc(state, ffi::LUA_GCSTEP, -kilobytes)) }
    }

    /// Runs a file of the kernel. Its functions are never interrupted, and number their objects apart.
    pub fn run_kernel_file<T: FromLua>(&self, name: &str, source: &str) -> mlua::Result<T> {
        let load = chunks::create_loader(&self.lua)?;
        self.meter.set_loading_kernel(true);
        let compiled = load.call::<(Option<Function>, Option<String>)>((source, name));
        self.meter.set_loading_kernel(false);
        match compiled? {
            (Some(chunk), _) => chunk.call(()),
            (None, problem) => Err(mlua::Error::runtime(problem.unwrap_or_default())),
        }
    }

    /// Makes `observe(fn, ...)`. If `enabled`, it calls `fn` and returns its result, and the game cannot tell: no
    /// work is counted, no serial number is used up, and an error is dropped. If not, it does nothing.
    pub fn create_observer(&self, enabled: bool) -> mlua::Result<Function> {
        meter::create_observer(&self.lua, enabled)
    }

    /// The last serial numbers given.
    pub fn numbering(&self) -> Numbering {
        self.meter.numbering()
    }

    pub fn set_numbering(&self, numbering: Numbering) {
        self.meter.set_numbering(numbering);
    }

    /// Runs calls into Lua under the watchdog, with at most `bytes` of memory; 0 is no limit.
    ///
    /// The calls that are `recorded` are those that a replay makes too, as opposed to a tool's.
    pub fn guard<T>(&self, bytes: usize, recorded: bool, call: impl FnOnce() -> T) -> (T, Option<Overrun>) {
        let guarded = meter::Guarded::start(self, bytes, recorded);
        let result = call();
        (result, guarded.finish())
    }
}
