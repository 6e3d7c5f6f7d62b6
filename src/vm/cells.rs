//! The Rust side of `lua/cells.c`.

use mlua::ffi::lua_State;
use mlua::{Lua, Table};

unsafe extern "C" {
    fn engine_lookup(state: *mut lua_State, found: *mut u32, count: usize);
}

/// Fills `found` with `table[list[1]]`, `table[list[2]]` and so on, with no metamethod. Nil gives 0.
pub fn look_up(lua: &Lua, list: &Table, table: &Table, found: &mut [u32]) -> mlua::Result<()> {
    // SAFETY: the two tables are on top of the stack, and only read. It writes as many numbers as it is told.
    unsafe { lua.exec_raw((list, table), |state| engine_lookup(state, found.as_mut_ptr(), found.len())) }
}
