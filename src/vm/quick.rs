//! A shortcut for the functions that scripts call in their inner loops.
//!
//! It reads the usual arguments straight from Lua's stack, which takes a third of the time. With any other argument, and
//! after any fault, the call is made again the thorough way, which explains. So such a function must fail before it has
//! changed anything, and must not use its `lua`.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::marker::PhantomData;
use std::rc::Rc;

use mlua::ffi::{self, lua_State, lua_upvalueindex};
use mlua::{Function, LightUserData, Lua, Value};

unsafe extern "C" {
    fn engine_rawfield(state: *mut lua_State, index: c_int, name: *const c_char, length: usize) -> c_int;
}

/// A value on the stack of the C function that is running.
///
/// SAFETY, for all its methods: one is only lent to a closure, and its lifetime keeps it from outliving its place on
/// the stack. They check the room that they need, and neither allocate nor run a metamethod, so Lua raises no error.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut lua_State,
    index: c_int,
    kind: c_int,
    place: PhantomData<&'a ()>,
}

impl Slot<'_> {
    #[inline]
    pub fn is_nil(self) -> bool {
        self.kind <= ffi::LUA_TNIL
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        (self.kind == ffi::LUA_TNUMBER).then(|| unsafe { ffi::lua_tonumber(self.state, self.index) })
    }

    pub fn integer(self) -> Option<i64> {
        let is_integer =
            self.kind == ffi::LUA_TNUMBER && unsafe { ffi::lua_isinteger(self.state, self.index) } != 0;
        is_integer.then(|| unsafe { ffi::lua_tointeger(self.state, self.index) })
    }

    pub fn boolean(self) -> Option<bool> {
        (self.kind == ffi::LUA_TBOOLEAN).then(|| unsafe { ffi::lua_toboolean(self.state, self.index) != 0 })
    }

    #[inline]
    pub fn text<T>(self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        if self.kind != ffi::LUA_TSTRING {
            return None;
        }
        let mut length = 0;
        let start = unsafe { ffi::lua_tolstring(self.state, self.index, &mut length) };
        read(str::from_utf8(unsafe { std::slice::from_raw_parts(start.cast(), length) }).ok()?)
    }

    /// The top of the stack, if this is a table and there is room for two more values.
    #[inline]
    fn top_if_table(self) -> Option<c_int> {
        let top = (self.kind == ffi::LUA_TTABLE).then(|| unsafe { ffi::lua_gettop(self.state) })?;
        // A C function is given that many slots beyond its arguments.
        (top + 2 <= ffi::LUA_MINSTACK).then_some(top)
    }

    /// Reads the value that was just pushed over `top`, and drops it.
    #[inline]
    fn read_pushed<T>(self, top: c_int, kind: c_int, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let value = read(Slot { index: top + 1, kind, ..self });
        unsafe { ffi::lua_settop(self.state, top) };
        value
    }

    /// `None` too for a field that a metatable might give.
    #[inline]
    pub fn field<T>(self, name: &str, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let top = self.top_if_table()?;
        let kind = unsafe { engine_rawfield(self.state, self.index, name.as_ptr().cast(), name.len()) };
        let may_inherit =
            kind == ffi::LUA_TNIL && unsafe { ffi::lua_getmetatable(self.state, self.index) } != 0;
        self.read_pushed(top, kind, |value| if may_inherit { None } else { read(value) })
    }

    #[inline]
    pub fn item<T>(self, number: i64, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let top = self.top_if_table()?;
        let kind = unsafe { ffi::lua_rawgeti(self.state, self.index, number) };
        self.read_pushed(top, kind, read)
    }

    /// `None` too for an empty list.
    pub fn items<T>(self, read: impl Fn(Slot) -> Option<T>) -> Option<Vec<T>> {
        let top = self.top_if_table()?;
        let count = Some(unsafe { ffi::lua_rawlen(self.state, self.index) }).filter(|count| *count > 0)?;
        let item = |number| {
            let kind = unsafe { ffi::lua_rawgeti(self.state, self.index, number as i64) };
            self.read_pushed(top, kind, &read)
        };
        (1..=count).map(item).collect()
    }

    /// Goes through a table whose keys are texts. Nil counts as an empty one.
    #[inline]
    pub fn each_option(self, mut read: impl FnMut(&str, Slot) -> Option<()>) -> Option<()> {
        if self.is_nil() {
            return Some(());
        }
        let top = self.top_if_table()?;
        unsafe { ffi::lua_pushnil(self.state) };
        while unsafe { ffi::lua_next(self.state, self.index) } != 0 {
            let key = Slot { index: top + 1, kind: unsafe { ffi::lua_type(self.state, -2) }, ..self };
            let kind = unsafe { ffi::lua_type(self.state, -1) };
            if self.read_pushed(top + 1, kind, |value| key.text(|name| read(name, value))).is_none() {
                unsafe { ffi::lua_settop(self.state, top) };
                return None;
            }
        }
        Some(())
    }
}

/// Lends a table to `read`, from a function that was called the thorough way. `read` must not use `lua`.
pub fn lend<T: Default>(lua: &Lua, table: &mlua::Table, read: impl FnOnce(Slot) -> T) -> mlua::Result<T> {
    let mut result = T::default();
    // SAFETY: the closure runs as a C function whose one argument is the table.
    unsafe {
        lua.exec_raw::<()>(table, |state| {
            result = read(Slot { state, index: 1, kind: ffi::LUA_TTABLE, place: PhantomData });
        })?;
    }
    Ok(result)
}

/// The arguments of a call, in order.
pub struct Arguments {
    state: *mut lua_State,
    count: c_int,
    taken: Cell<c_int>,
}

impl Arguments {
    #[inline]
    pub fn next(&self) -> Slot<'_> {
        self.taken.update(|taken| taken + 1);
        let index = self.taken.get();
        // SAFETY: the index is that of an argument.
        let kind =
            if index > self.count { ffi::LUA_TNONE } else { unsafe { ffi::lua_type(self.state, index) } };
        Slot { state: self.state, index, kind, place: PhantomData }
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
        let attempt = &*ffi::lua_touserdata(state, lua_upvalueindex(2)).cast::<F>();
        let lua = &*ffi::lua_touserdata(state, lua_upvalueindex(3)).cast::<Lua>();
        let count = ffi::lua_gettop(state);
        match attempt(lua, &Arguments { state, count, taken: Cell::new(0) }).map(R::returned) {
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
                ffi::lua_call(state, count, ffi::LUA_MULTRET);
                return ffi::lua_gettop(state);
            }
        }
        1
    }
}
