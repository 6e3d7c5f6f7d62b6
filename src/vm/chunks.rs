//! Compiles the engine's own Lua, and keeps the bytecode for the next Lua states of this process.
//!
//! Grading and tests start many states, and compiling the same scripts was half of each start. A game cannot tell
//! whether the cache was used: loading the bytecode counts the work and the serial numbers that compiling did.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_int, c_void};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use super::meter::{Cost, MeterRef};

struct Chunk {
    source: Vec<u8>,
    bytecode: Vec<u8>,
    cost: Cost,
}

/// By the name of the chunk. It has `None` for one that was compiled only once, since most processes have one state.
type Cache = BTreeMap<CString, Option<Arc<Chunk>>>;

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Mutex<Cache> = Mutex::new(Cache::new());
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Pushes a function or a message, and says whether it is a function. It raises no error.
///
/// # Safety
/// The stack must have room for one value. Bytecode must come from [`dump`].
unsafe fn load(state: *mut lua_State, code: &[u8], name: &CStr, mode: &CStr) -> bool {
    // SAFETY: the caller's promise.
    let status = unsafe {
        ffi::luaL_loadbufferx(state, code.as_ptr().cast(), code.len(), name.as_ptr(), mode.as_ptr())
    };
    status == ffi::LUA_OK
}

/// The bytecode of a function, with its lines and the names of its variables.
///
/// # Safety
/// A function written in Lua must be on top of the stack.
unsafe fn dump(state: *mut lua_State) -> Vec<u8> {
    unsafe extern "C-unwind" fn append(
        _: *mut lua_State,
        bytes: *const c_void,
        length: usize,
        bytecode: *mut c_void,
    ) -> c_int {
        // SAFETY: Lua gives that many bytes, never none, with the pointer that it was given below.
        unsafe {
            (*bytecode.cast::<Vec<u8>>()).extend(std::slice::from_raw_parts(bytes.cast::<u8>(), length))
        };
        0
    }

    let mut bytecode = Vec::new();
    // SAFETY: the caller's promise.
    unsafe { ffi::lua_dump(state, append, (&raw mut bytecode).cast(), 0) };
    bytecode
}

/// As [`load`] does with a source.
///
/// # Safety
/// `state` must be running a C function that the kernel or the host has called.
unsafe fn load_through_cache(state: *mut lua_State, source: &[u8], name: &CStr) -> bool {
    // SAFETY, here and below: the caller's promise. Such a function has room on its stack.
    let meter = unsafe { MeterRef::of_state(state) };
    let before = meter.total_cost();
    let cached = cache().get(name).cloned();

    if let Some(Some(chunk)) = &cached
        && chunk.source == source
    {
        let is_loaded = unsafe { load(state, &chunk.bytecode, name, c"b") };
        meter.set_total_cost(before + chunk.cost);
        return is_loaded;
    }

    if !unsafe { load(state, source, name, c"t") } {
        return false;
    }
    let cost = meter.total_cost() - before;
    let chunk =
        cached.map(|_| Arc::new(Chunk { source: source.to_vec(), bytecode: unsafe { dump(state) }, cost }));
    cache().insert(name.to_owned(), chunk);
    true
}

/// `load_built_in(source, name)` returns what `load(source, name, "t")` would.
unsafe extern "C-unwind" fn load_built_in(state: *mut lua_State) -> c_int {
    // SAFETY: both arguments are checked before anything needs dropping, and stay on the stack.
    unsafe {
        let mut length = 0;
        let source = ffi::luaL_checklstring(state, 1, &mut length);
        let name = CStr::from_ptr(ffi::luaL_checkstring(state, 2));
        if load_through_cache(state, std::slice::from_raw_parts(source.cast(), length), name) {
            return 1;
        }
        ffi::lua_pushnil(state);
        ffi::lua_insert(state, -2);
        2
    }
}

/// Makes `load_built_in`, which only the kernel may be given.
pub(super) fn create_loader(lua: &Lua) -> mlua::Result<Function> {
    // SAFETY: it is a C function, which checks its arguments.
    unsafe { lua.create_c_function(load_built_in) }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use mlua::Value;

    use super::*;
    use crate::vm::Vm;

    /// In a new state: the bytecode or the error that this global function makes of a source, and what that costs.
    fn compiled_by(loader: &str, source: &str, name: &str) -> (Result<Vec<u8>, String>, Cost) {
        let vm = Vm::new(Rc::default(), Rc::default()).unwrap();
        let loader: Function = vm.lua().globals().get(loader).unwrap();
        let before = vm.meter.total_cost();
        let (function, problem): (Value, Option<String>) = loader.call((source, name)).unwrap();
        let cost = vm.meter.total_cost() - before;
        (function.as_function().map(|function| function.dump(false)).ok_or_else(|| problem.unwrap()), cost)
    }

    #[test]
    fn a_chunk_from_the_cache_is_the_same_function_at_the_same_cost() {
        // The compiler counts work for each long text that it reads, even one that it does not keep.
        let long = "x".repeat(200);
        let source = format!("local {long} = '{long}'\nreturn function() return {{ {long}, '{long}' }} end");
        let expected = compiled_by("load", &source, "@same.lua");
        for _ in 0..3 {
            assert_eq!(compiled_by("load_built_in", &source, "@same.lua"), expected);
        }
        assert!(cache()[c"@same.lua"].is_some());
    }

    #[test]
    fn another_source_under_a_known_name_is_compiled_anew() {
        for source in ["return 1", "return 1", "return 2", "return +", "return 1"] {
            assert_eq!(
                compiled_by("load_built_in", source, "@old.lua"),
                compiled_by("load", source, "@old.lua")
            );
        }
    }

    #[test]
    fn bytecode_is_refused_as_a_source() {
        let (compiled, _) = compiled_by("load_built_in", "\x1bLua", "@binary.lua");
        assert_eq!(compiled.unwrap_err(), "attempt to load a binary chunk (mode is 't')");
    }
}
