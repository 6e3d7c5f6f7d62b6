//! A shortcut for the functions that scripts call in their inner loops.
//!
//! It reads the usual arguments straight from Lua's stack, which takes a third of the time. With any other argument, and
//! after any fault, the call is made again the thorough way, which explains. So such a function must fail before it has
//! changed anything, and must not use its `lua`.

use std::ffi::{CStr, c_int};

use mlua::ffi::{self, lua_CFunction, lua_State, lua_upvalueindex};
use mlua::{Function, LightUserData, Lua, Value};

use super::args::Arg;
use crate::runtime::Context;

/// A place on the stack of the C function that is running.
///
/// SAFETY, for all its methods: one is only made by [`call`] and by these methods, for a closure that ends before the
/// place does. They push at most 6 of the 20 values that such a function has room for, and run no metamethod.
#[derive(Clone, Copy)]
pub struct Slot {
    state: *mut lua_State,
    index: c_int,
    kind: c_int,
}

impl Slot {
    #[inline]
    pub fn is_nil(self) -> bool {
        self.kind <= ffi::LUA_TNIL
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        (self.kind == ffi::LUA_TNUMBER).then(|| unsafe { ffi::lua_tonumber(self.state, self.index) })
    }

    pub fn integer(self) -> Option<i64> {
        unsafe {
            (ffi::lua_isinteger(self.state, self.index) != 0)
                .then(|| ffi::lua_tointeger(self.state, self.index))
        }
    }

    pub fn boolean(self) -> Option<bool> {
        (self.kind == ffi::LUA_TBOOLEAN).then(|| unsafe { ffi::lua_toboolean(self.state, self.index) != 0 })
    }

    #[inline]
    pub fn text<T>(self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut length = 0;
        let start = (self.kind == ffi::LUA_TSTRING)
            .then(|| unsafe { ffi::lua_tolstring(self.state, self.index, &mut length) })?;
        read(str::from_utf8(unsafe { std::slice::from_raw_parts(start.cast(), length) }).ok()?)
    }

    /// Reads the value that was just pushed, and drops it.
    #[inline]
    fn popped<T>(self, kind: c_int, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let value = read(Slot { index: unsafe { ffi::lua_gettop(self.state) }, kind, ..self });
        unsafe { ffi::lua_pop(self.state, 1) };
        value
    }

    #[inline]
    pub fn field<T: Arg>(self, name: &CStr) -> Option<T> {
        let kind = (self.kind == ffi::LUA_TTABLE).then(|| unsafe {
            ffi::lua_pushstring(self.state, name.as_ptr());
            ffi::lua_rawget(self.state, self.index)
        })?;
        if kind == ffi::LUA_TNIL && unsafe { ffi::lua_getmetatable(self.state, self.index) } != 0 {
            unsafe { ffi::lua_pop(self.state, 2) };
            return None;
        }
        self.popped(kind, T::peek)
    }

    pub fn items<T: Arg>(self) -> Option<Vec<T>> {
        let count =
            (self.kind == ffi::LUA_TTABLE).then(|| unsafe { ffi::lua_rawlen(self.state, self.index) });
        let item =
            |number| self.popped(unsafe { ffi::lua_rawgeti(self.state, self.index, number as i64) }, T::peek);
        (1..=count.filter(|count| *count > 0)?).map(item).collect()
    }

    #[inline]
    pub fn each_option(self, mut read: impl FnMut(&str, Slot) -> Option<()>) -> Option<()> {
        if self.kind != ffi::LUA_TTABLE {
            return self.is_nil().then_some(());
        }
        unsafe { ffi::lua_pushnil(self.state) };
        while unsafe { ffi::lua_next(self.state, self.index) } != 0 {
            let (index, kind) = unsafe { (ffi::lua_gettop(self.state) - 1, ffi::lua_type(self.state, -2)) };
            let key = Slot { index, kind, ..self };
            self.popped(unsafe { ffi::lua_type(self.state, -1) }, |value| {
                key.text(|name| read(name, value))
            })?;
        }
        Some(())
    }
}

/// What such a function may return.
pub trait Quick {
    /// Says how many values that was.
    ///
    /// # Safety
    /// `state` must be running a C function.
    unsafe fn push(self, state: *mut lua_State) -> c_int;
}

macro_rules! results {
    ($($kind:ty, |$state:ident, $value:pat_param| $push:expr;)*) => {$(
        impl Quick for $kind {
            #[inline]
            #[allow(unused_unsafe)]
            unsafe fn push(self, $state: *mut lua_State) -> c_int {
                let $value = self;
                // SAFETY: the caller's promise. None of these allocates.
                unsafe { $push }
            }
        }
    )*};
}

results! {
    (), |_state, ()| 0;
    f64, |state, number| (ffi::lua_pushnumber(state, number), 1).1;
    bool, |state, answer| (ffi::lua_pushboolean(state, answer.into()), 1).1;
    (f32, f32), |state, (a, b)| f64::from(a).push(state) + f64::from(b).push(state);
    // Only ever a number.
    Value, |state, number| match number.as_integer() {
        Some(whole) => (ffi::lua_pushinteger(state, whole), 1).1,
        None => number.as_number().unwrap_or_default().push(state),
    };
}

/// `thorough` holds the context, and so keeps it alive for as long as the result.
pub fn bind(
    lua: &Lua,
    context: &Context,
    entry: lua_CFunction,
    thorough: Function,
) -> mlua::Result<Function> {
    let upvalues = (thorough, LightUserData(std::ptr::from_ref(context).cast_mut().cast()));
    // SAFETY: the values on the stack become the closure's upvalues. mlua keeps that handle until the state is closed.
    unsafe {
        lua.exec_raw(upvalues, |state| {
            ffi::lua_pushlightuserdata(
                state,
                std::ptr::from_ref(Lua::get_or_init_from_ptr(state)).cast_mut().cast(),
            );
            ffi::lua_pushcclosure(state, entry, 3);
        })
    }
}

/// # Safety
/// `state` must be running a closure that [`bind`] made.
#[inline(always)]
pub unsafe fn call<R: Quick>(
    state: *mut lua_State,
    attempt: impl FnOnce(&Lua, &Context, &mut dyn FnMut() -> Slot) -> Option<R>,
) -> c_int {
    // SAFETY: the caller's promise. Nothing needs dropping by the time that the thorough function may raise an error.
    unsafe {
        let (count, mut index) = (ffi::lua_gettop(state), 0);
        let (context, lua) = (
            ffi::lua_touserdata(state, lua_upvalueindex(2)),
            ffi::lua_touserdata(state, lua_upvalueindex(3)),
        );
        let mut next = || {
            index += 1;
            Slot {
                state,
                index,
                kind: if index > count { ffi::LUA_TNONE } else { ffi::lua_type(state, index) },
            }
        };
        if let Some(result) = attempt(&*lua.cast(), &*context.cast(), &mut next) {
            return result.push(state);
        }
        ffi::lua_settop(state, count);
        ffi::lua_pushvalue(state, lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, count, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}
