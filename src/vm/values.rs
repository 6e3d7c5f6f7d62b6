//! Reads Lua's values where they lie, which is several times faster than through Lua's API.
//!
//! `lua/values.c` is the other half, and checks the layouts that this file relies on.

use std::ffi::{c_char, c_int, c_void};

use mlua::ffi::lua_State;
use mlua::{Lua, Table};

// The tags of `lobject.h`: a type, its variant, and a bit for what the collector manages.
const TYPE_BITS: u8 = 0x0f;
const FALSE: u8 = 0x01;
const TRUE: u8 = 0x11;
const INTEGER: u8 = 0x03;
const FLOAT: u8 = 0x13;
const SHORT_STRING: u8 = 0x44;
const LONG_STRING: u8 = 0x54;
const TABLE: u8 = 0x45;

/// Lua's `TValue`. The tag says which field of the payload holds it.
#[repr(C)]
pub(super) struct RawValue {
    payload: Payload,
    tag: u8,
}

#[repr(C, align(8))]
union Payload {
    pointer: *mut c_void,
    integer: i64,
    float: f64,
}

/// Lua's `TString`, which its bytes follow.
#[repr(C)]
struct RawString {
    next_object: *const c_void,
    tag_and_flags: [u8; 3],
    short_length: u8,
    hash: u32,
    long_length: usize,
}

const NIL: RawValue = RawValue { payload: Payload { integer: 0 }, tag: 0 };

unsafe extern "C" {
    fn engine_topvalue(state: *mut lua_State) -> *const RawValue;
    fn engine_longlength(state: *mut lua_State, string: *const RawValue) -> usize;
    fn engine_rawfield(
        state: *mut lua_State,
        table: *mut c_void,
        name: *const c_char,
        length: usize,
    ) -> *const RawValue;
    fn engine_rawitem(table: *mut c_void, index: i64) -> *const RawValue;
    fn engine_rawlength(table: *mut c_void) -> u64;
    fn engine_isrecord(table: *mut c_void) -> c_int;
    fn engine_nextfield(table: *mut c_void, position: *mut c_int, key: *mut RawValue) -> *const RawValue;
}

impl RawValue {
    /// # Safety
    /// It must be a light userdata.
    pub(super) unsafe fn pointer(&self) -> *mut c_void {
        // SAFETY: the caller's promise.
        unsafe { self.payload.pointer }
    }
}

/// A value on Lua's stack, or in one of its tables.
///
/// SAFETY, for all its methods: they read only the field that the tag names. A slot is only lent to a closure that
/// does not use Lua, so nothing is moved or collected while it lives.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut lua_State,
    value: &'a RawValue,
}

impl<'a> Slot<'a> {
    /// With no value, it is nil.
    #[inline]
    pub(super) fn new(state: *mut lua_State, value: Option<&'a RawValue>) -> Slot<'a> {
        Slot { state, value: value.unwrap_or(&NIL) }
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.value.tag & TYPE_BITS == 0
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        match self.value.tag {
            FLOAT => Some(unsafe { self.value.payload.float }),
            _ => self.integer().map(|whole| whole as f64),
        }
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        if self.value.tag == INTEGER { Some(unsafe { self.value.payload.integer }) } else { None }
    }

    #[inline]
    pub fn boolean(self) -> Option<bool> {
        match self.value.tag {
            TRUE => Some(true),
            FALSE => Some(false),
            _ => None,
        }
    }

    /// Those of a string.
    #[inline]
    pub fn bytes(self) -> Option<&'a [u8]> {
        let string = || unsafe { self.value.payload.pointer.cast::<RawString>() };
        let length = match self.value.tag {
            SHORT_STRING => usize::from(unsafe { (*string()).short_length }),
            LONG_STRING => unsafe { engine_longlength(self.state, self.value) },
            _ => return None,
        };
        Some(unsafe { std::slice::from_raw_parts(string().add(1).cast(), length) })
    }

    #[inline]
    pub fn text<T>(self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let bytes = self.bytes()?;
        // On a short text, `from_utf8` is the slower of the two checks. ASCII is always UTF-8.
        if bytes.is_ascii() {
            read(unsafe { str::from_utf8_unchecked(bytes) })
        } else {
            read(str::from_utf8(bytes).ok()?)
        }
    }

    #[inline]
    fn table(self) -> Option<*mut c_void> {
        if self.value.tag == TABLE { Some(unsafe { self.value.payload.pointer }) } else { None }
    }

    /// `None` too for a field that a metatable might give.
    #[inline]
    pub fn field<T>(self, name: &str, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let value =
            unsafe { engine_rawfield(self.state, self.table()?, name.as_ptr().cast(), name.len()).as_ref() }?;
        read(Slot { value, ..self })
    }

    #[inline]
    pub fn item<T>(self, number: i64, read: impl FnOnce(Slot) -> Option<T>) -> Option<T> {
        let value = unsafe { &*engine_rawitem(self.table()?, number) };
        read(Slot { value, ..self })
    }

    /// `None` too for an empty list.
    pub fn items<T>(self, read: impl Fn(Slot) -> Option<T>) -> Option<Vec<T>> {
        let count = unsafe { engine_rawlength(self.table()?) };
        if count == 0 {
            return None;
        }
        (1..=count).map(|number| self.item(number as i64, &read)).collect()
    }

    /// Goes through a table whose keys are texts. Nil counts as an empty one.
    #[inline(always)]
    pub fn each_option(self, mut read: impl FnMut(&str, Slot) -> Option<()>) -> Option<()> {
        if self.is_nil() {
            return Some(());
        }
        let table = self.table().filter(|table| unsafe { engine_isrecord(*table) } != 0)?;
        let mut position = 0;
        let mut key = NIL;
        while let Some(value) = unsafe { engine_nextfield(table, &mut position, &mut key).as_ref() } {
            Slot::new(self.state, Some(&key)).text(|name| read(name, Slot { value, ..self }))?;
        }
        Some(())
    }
}

/// Lends a table to `read`, which must not use `lua`.
pub fn lend<T: Default>(lua: &Lua, table: &Table, read: impl FnOnce(Slot) -> T) -> mlua::Result<T> {
    let mut result = T::default();
    // SAFETY: the closure runs as a C function whose one argument is the table.
    unsafe {
        lua.exec_raw::<()>(table, |state| {
            result = read(Slot::new(state, engine_topvalue(state).as_ref()));
        })?;
    }
    Ok(result)
}
