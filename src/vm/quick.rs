//! A shortcut for the functions that scripts call in their inner loops.
//!
//! It reads the usual arguments straight from Lua's stack. With any other argument, and after any fault, the call is
//! made again the *thorough* way: through mlua, which is slower and can explain what is wrong. So such a function must
//! fail before it has changed anything, and must not use its `lua`.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::rc::Rc;

use mlua::ffi::{self, lua_State, lua_upvalueindex};
use mlua::{Function, LightUserData, Lua, Value};

use super::values::RawValue;
pub use super::values::{Slot, lend};

/// What an attempt counts for, in the watchdog's units of work.
const WORK: c_int = 2;

/// As in `lua/values.c`.
#[repr(C)]
struct RunningCall {
    upvalues: *const [RawValue; 3],
    arguments: *const RawValue,
    count: usize,
}

unsafe extern "C" {
    fn engine_runningcall(state: *mut lua_State, call: *mut RunningCall, work: c_int);
}

/// The arguments of a call, in order.
pub struct Arguments<'a> {
    state: *mut lua_State,
    values: &'a [RawValue],
    taken: Cell<usize>,
}

impl Arguments<'_> {
    #[inline]
    pub fn next(&self) -> Slot<'_> {
        let index = self.taken.replace(self.taken.get() + 1);
        Slot::new(self.state, self.values.get(index))
    }
}

/// What such a function may return. Pushing one of these does not allocate.
#[derive(Clone, Copy)]
pub enum Returned {
    Nothing,
    Boolean(bool),
    Integer(i64),
    Number(f64),
    Pair(f64, f64),
}

pub trait Quick {
    fn returned(self) -> Returned;
}

impl Quick for () {
    fn returned(self) -> Returned {
        Returned::Nothing
    }
}

impl Quick for bool {
    fn returned(self) -> Returned {
        Returned::Boolean(self)
    }
}

impl Quick for f64 {
    fn returned(self) -> Returned {
        Returned::Number(self)
    }
}

impl Quick for (f32, f32) {
    fn returned(self) -> Returned {
        Returned::Pair(self.0.into(), self.1.into())
    }
}

/// Only ever a number.
impl Quick for Value {
    fn returned(self) -> Returned {
        match self {
            Value::Integer(whole) => Returned::Integer(whole),
            other => Returned::Number(other.as_number().unwrap_or_default()),
        }
    }
}

/// The closures of a state's quick functions, which must last as long as it does.
#[derive(Default)]
struct Attempts(Vec<Rc<dyn Any>>);

/// Makes a function that tries `attempt`, and calls `thorough` with the same arguments if that gives `None`.
pub fn bind<F, R>(lua: &Lua, thorough: Function, attempt: F) -> mlua::Result<Function>
where
    F: Fn(&Lua, &Arguments) -> Option<R> + 'static,
    R: Quick,
{
    let attempt = Rc::new(attempt);
    let address = LightUserData(Rc::as_ptr(&attempt).cast_mut().cast());
    let mut attempts = lua.remove_app_data::<Attempts>().unwrap_or_default();
    attempts.0.push(attempt);
    lua.set_app_data(attempts);
    // SAFETY: the values on the stack become the closure's upvalues. mlua keeps that handle until the state is closed.
    unsafe {
        lua.exec_raw((thorough, address), |state| {
            let handle = std::ptr::from_ref(Lua::get_or_init_from_ptr(state));
            ffi::lua_pushlightuserdata(state, handle.cast_mut().cast());
            ffi::lua_pushcclosure(state, call::<F, R>, 3);
        })
    }
}

unsafe extern "C-unwind" fn call<F, R>(state: *mut lua_State) -> c_int
where
    F: Fn(&Lua, &Arguments) -> Option<R>,
    R: Quick,
{
    // SAFETY: `bind` made the closure that Lua is calling, with these upvalues. The attempt leaves the stack as it
    // found it, and nothing needs dropping by the time that the thorough function may raise an error.
    unsafe {
        let mut call = MaybeUninit::uninit();
        engine_runningcall(state, call.as_mut_ptr(), WORK);
        let RunningCall { upvalues, arguments, count } = call.assume_init();
        let [_thorough, attempt, lua] = &*upvalues;
        let attempt = &*attempt.pointer().cast::<F>();
        let lua = &*lua.pointer().cast::<Lua>();
        let arguments =
            Arguments { state, values: std::slice::from_raw_parts(arguments, count), taken: Cell::new(0) };
        match attempt(lua, &arguments).map(R::returned) {
            Some(Returned::Nothing) => return 0,
            Some(Returned::Boolean(answer)) => ffi::lua_pushboolean(state, answer.into()),
            Some(Returned::Integer(whole)) => ffi::lua_pushinteger(state, whole),
            Some(Returned::Number(number)) => ffi::lua_pushnumber(state, number),
            Some(Returned::Pair(first, second)) => {
                ffi::lua_pushnumber(state, first);
                ffi::lua_pushnumber(state, second);
                return 2;
            }
            None => {
                ffi::lua_pushvalue(state, lua_upvalueindex(1));
                ffi::lua_insert(state, 1);
                ffi::lua_call(state, count as c_int, ffi::LUA_MULTRET);
                return ffi::lua_gettop(state);
            }
        }
        1
    }
}
