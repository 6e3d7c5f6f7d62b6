//! The standard functions that are replaced in C, before any Lua runs, for the alarm to hold.
//!
//! Scripts call them in their inner loops, so they go straight to Lua's API. Throughout, a C function has room for
//! 20 values, and nothing needs dropping when Lua raises an error.

use std::ffi::c_int;

use mlua::ffi::{self, lua_CFunction, lua_State, lua_upvalueindex};
use mlua::{Function, Lua, Table};

use super::Alarm;

/// Calls the function that this one replaces, its first upvalue.
unsafe fn original(state: *mut lua_State) -> c_int {
    // SAFETY: it takes the same arguments.
    unsafe { ffi::lua_tocfunction(state, lua_upvalueindex(1)).map_or(0, |original| original(state)) }
}

/// A `setmetatable` after which `__gc`, its second upvalue, is never called: no hook runs in one.
unsafe extern "C-unwind" fn without_finalizer(state: *mut lua_State) -> c_int {
    // SAFETY: see the top of the file.
    unsafe {
        if ffi::lua_type(state, 2) != ffi::LUA_TTABLE {
            return original(state);
        }
        ffi::lua_pushvalue(state, lua_upvalueindex(2));
        if ffi::lua_rawget(state, 2) == ffi::LUA_TNIL {
            let is_plain = ffi::lua_type(state, 1) == ffi::LUA_TTABLE && ffi::lua_getmetatable(state, 1) == 0;
            ffi::lua_settop(state, 2);
            return if is_plain { ffi::lua_setmetatable(state, 1) } else { original(state) };
        }
        // Lua only looks for `__gc` now, so the field is hidden for the time of the call.
        let finalizer = ffi::lua_gettop(state);
        ffi::lua_pushvalue(state, lua_upvalueindex(2));
        ffi::lua_pushnil(state);
        ffi::lua_rawset(state, 2);
        [lua_upvalueindex(1), 1, 2].into_iter().for_each(|index| ffi::lua_pushvalue(state, index));
        let status = ffi::lua_pcall(state, 2, 1, 0);
        ffi::lua_pushvalue(state, lua_upvalueindex(2));
        ffi::lua_pushvalue(state, finalizer);
        ffi::lua_rawset(state, 2);
        if status != ffi::LUA_OK {
            ffi::lua_error(state);
        }
        1
    }
}

/// `string.rep` would loop in C, over an empty text, for as long as it is told to.
unsafe extern "C-unwind" fn repeat_something(state: *mut lua_State) -> c_int {
    // SAFETY: see the top of the file.
    unsafe {
        let is_empty =
            |index| ffi::lua_type(state, index) == ffi::LUA_TSTRING && ffi::lua_rawlen(state, index) == 0;
        if !is_empty(1) || ffi::lua_isnoneornil(state, 3) == 0 && !is_empty(3) {
            return original(state);
        }
        ffi::luaL_checkinteger(state, 2);
        ffi::lua_settop(state, 1);
        1
    }
}

/// A `coroutine.close` that tells the alarm which coroutine runs.
unsafe extern "C-unwind" fn close(state: *mut lua_State) -> c_int {
    // SAFETY: the coroutine stays on this stack, and the protected call always comes back here.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        ffi::lua_settop(state, 1);
        [lua_upvalueindex(1), 1].into_iter().for_each(|index| ffi::lua_pushvalue(state, index));
        Alarm::switch_to(ffi::lua_tothread(state, 1));
        let status = ffi::lua_pcall(state, 1, ffi::LUA_MULTRET, 0);
        Alarm::switch_to(state);
        if status != ffi::LUA_OK {
            ffi::lua_error(state);
        }
        ffi::lua_gettop(state) - 1
    }
}

unsafe extern "C-unwind" fn whole_stack(state: *mut lua_State, _: c_int, _: ffi::lua_KContext) -> c_int {
    // SAFETY: Lua calls a continuation with the results in place.
    unsafe { ffi::lua_gettop(state) }
}

/// Resumes a coroutine, and tells the alarm. See `resumer` in `kernel/threads.lua` for the two upvalues.
unsafe extern "C-unwind" fn resume(state: *mut lua_State) -> c_int {
    // SAFETY: the coroutine stays on this stack or in an upvalue, and both stacks are checked for room.
    unsafe {
        let (finish, wrapped) = (lua_upvalueindex(1), ffi::lua_tothread(state, lua_upvalueindex(2)));
        let kept = c_int::from(wrapped.is_null());
        if wrapped.is_null() {
            ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        }
        let coroutine = if wrapped.is_null() { ffi::lua_tothread(state, 1) } else { wrapped };
        let (given, mut count) = (ffi::lua_gettop(state) - kept, 0);
        if ffi::lua_checkstack(coroutine, given) == 0 {
            ffi::luaL_error(state, c"too many arguments to resume".as_ptr());
        }
        ffi::lua_xmove(state, coroutine, given);
        Alarm::switch_to(coroutine);
        let ok = ffi::lua_resume(coroutine, state, given, &mut count) <= ffi::LUA_YIELD;
        Alarm::switch_to(state);
        if !ok {
            count = 1;
            Alarm::grant_reserve(state);
        }
        if ffi::lua_checkstack(state, count + 3) == 0 {
            ffi::lua_pop(coroutine, count);
            ffi::luaL_error(state, c"too many results to resume".as_ptr());
        }
        let may_be_signal = count > 0 && ffi::lua_type(coroutine, -count) == ffi::LUA_TLIGHTUSERDATA;
        if ok && !may_be_signal || ffi::lua_isnil(state, finish) != 0 {
            if wrapped.is_null() {
                ffi::lua_pushboolean(state, ok.into());
            }
            ffi::lua_xmove(coroutine, state, count);
            return count + kept;
        }
        ffi::lua_pushvalue(state, finish);
        ffi::lua_insert(state, 1);
        if !wrapped.is_null() {
            ffi::lua_pushvalue(state, lua_upvalueindex(2));
        }
        ffi::lua_pushboolean(state, ok.into());
        ffi::lua_xmove(coroutine, state, count);
        ffi::lua_callk(state, count + 2, ffi::LUA_MULTRET, 0, Some(whole_stack));
        ffi::lua_gettop(state)
    }
}

unsafe extern "C-unwind" fn resumer(state: *mut lua_State) -> c_int {
    // SAFETY: the two arguments become the upvalues.
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::lua_pushcclosure(state, resume, 2);
    }
    1
}

pub fn install(lua: &Lua) -> mlua::Result<()> {
    let module = |name| lua.globals().get::<Table>(name);
    let wrappers: [(Table, &str, lua_CFunction); 4] = [
        (module("string")?, "rep", repeat_something),
        (module("coroutine")?, "close", close),
        (module("debug")?, "setmetatable", without_finalizer),
        (lua.globals(), "setmetatable", without_finalizer),
    ];
    for (table, name, wrapper) in wrappers {
        let upvalues = (table.get::<Function>(name)?, "__gc");
        // SAFETY: the two arguments are on the stack, and become the closure's upvalues.
        let wrapped: Function =
            unsafe { lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, wrapper, 2)) }?;
        table.set(name, wrapped)?;
    }
    // SAFETY: it is a C function, as above.
    let resumer = unsafe { lua.create_c_function(resumer) }?;
    module("coroutine")?.set("resume", resumer.call::<Function>(())?)?;
    lua.globals().set("resumer", resumer)?;
    // No script can make a light userdata, so none can be taken for a signal.
    let signal = |number| mlua::LightUserData(std::ptr::without_provenance_mut(number));
    lua.globals().set("signals", [1, 2, 3].map(signal))
}
