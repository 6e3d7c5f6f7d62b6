//! The Rust side of `lua/hook.c`: what scripts do, line by line, and a look at their values meanwhile.
//!
//! SAFETY, throughout: all that has a lifetime here is only lent for the time of one event. Lua stands still
//! meanwhile, so nothing that it points to is changed or collected.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use super::Vm;
use super::meter::MeterRef;

/// A function has at most 255 upvalues, and as many locals.
const MOST_VARIABLES: usize = 2 * 255;

/// How much a listener wants to be told.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Off,
    /// Only [`Event::Line`].
    Lines,
    All,
}

pub type Listener<'a> = &'a mut dyn FnMut(Event) -> Depth;

#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Hook {
    depth: Depth,
    notify: Option<unsafe extern "C" fn(*mut c_void, *const Notice) -> Depth>,
    listener: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "it is C that makes them")]
enum Kind {
    Nil,
    Boolean,
    Integer,
    Float,
    String,
    Table,
    Function,
    Coroutine,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct RawSeen {
    kind: Kind,
    bits: u64,
    object: *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "it is C that makes them")]
enum Happening {
    Called,
    Line,
    Returned,
    Switched,
    Closing,
    Assigning,
    Storing,
    Sharing,
}

#[repr(C)]
struct Notice<'a> {
    what: Happening,
    running: Running<'a>,
    number: c_int,
    shared: *const c_void,
    values: *const RawSeen,
    count: c_int,
}

#[repr(C)]
struct RawVariable {
    name: *const c_char,
    index: c_int,
    register: c_int,
    shared: *const c_void,
    value: RawSeen,
}

unsafe extern "C" {
    fn engine_findcaller(running: &Running, caller: &mut Running);
    fn engine_fileof(running: &Running) -> *const c_char;
    fn engine_linesof(running: &Running, lines: &mut [c_int; 3]);
    fn engine_variablesof(running: &Running, variables: *mut RawVariable) -> c_int;
    fn engine_nextentry(table: *const c_void, position: &mut usize, entry: *mut RawSeen) -> c_int;
}

pub enum Event<'a> {
    Called(Running<'a>),
    /// This line is about to run.
    Line(Running<'a>, usize),
    Returned(Running<'a>, Vec<Seen<'a>>),
    /// Another coroutine has taken over, and this is now the innermost call.
    Switched(Option<Running<'a>>),
    /// It is about to end, and closures will keep some of its locals.
    Closing(Running<'a>),
    /// This register is about to be set.
    Assigning(Running<'a>, usize),
    Storing {
        table: Table<'a>,
        key: Seen<'a>,
        value: Seen<'a>,
    },
    /// An upvalue is about to be set. If it `is_local` still, the call that declared it is in progress.
    Sharing {
        by: Running<'a>,
        variable: usize,
        is_local: bool,
        value: Seen<'a>,
    },
}

/// A value of Lua's. Functions and coroutines have their serial number.
#[derive(Clone, Copy)]
pub enum Seen<'a> {
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    Table(Table<'a>),
    Function(u64),
    Coroutine(u64),
}

impl RawSeen {
    fn seen<'a>(self) -> Seen<'a> {
        match self.kind {
            Kind::Nil => Seen::Nil,
            Kind::Boolean => Seen::Boolean(self.bits != 0),
            Kind::Integer => Seen::Integer(self.bits as i64),
            Kind::Float => Seen::Float(f64::from_bits(self.bits)),
            Kind::String => {
                Seen::Text(unsafe { std::slice::from_raw_parts(self.object.cast(), self.bits as usize) })
            }
            Kind::Table => Seen::Table(Table { object: self.object, serial: self.bits, event: PhantomData }),
            Kind::Function => Seen::Function(self.bits),
            Kind::Coroutine => Seen::Coroutine(self.bits),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    object: *const c_void,
    serial: u64,
    event: PhantomData<&'a ()>,
}

impl<'a> Table<'a> {
    /// An address alone may be used again, and a reload gives two tables one serial number.
    pub fn id(self) -> (usize, u64) {
        (self.object.addr(), self.serial)
    }

    /// Its keys and values. Those of a list come first, in order.
    pub fn entries(self) -> impl Iterator<Item = [Seen<'a>; 2]> {
        let mut position = 0;
        std::iter::from_fn(move || {
            let mut entry = MaybeUninit::<[RawSeen; 2]>::uninit();
            let is_found = unsafe { engine_nextentry(self.object, &mut position, entry.as_mut_ptr().cast()) };
            (is_found != 0).then(|| unsafe { entry.assume_init() }.map(RawSeen::seen))
        })
    }
}

pub struct Variable<'a> {
    pub name: &'a [u8],
    /// What tells it from the other variables of its function.
    pub index: i32,
    /// `None` for an upvalue.
    pub register: Option<usize>,
    /// If closures have captured it, what they all know it by.
    pub shared: Option<usize>,
    pub value: Seen<'a>,
}

/// A call in progress, to a function that is written in a file.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Running<'a> {
    thread: *const c_void,
    call: *const c_void,
    event: PhantomData<&'a ()>,
}

impl<'a> Running<'a> {
    fn if_any(self) -> Option<Running<'a>> {
        (!self.call.is_null()).then_some(self)
    }

    /// A later call may have the same.
    pub fn id(self) -> usize {
        self.call.addr()
    }

    /// It may be in the coroutine that has resumed this one.
    pub fn caller(self) -> Option<Running<'a>> {
        let mut caller = self;
        unsafe { engine_findcaller(&self, &mut caller) };
        caller.if_any()
    }

    pub fn file(self) -> &'a [u8] {
        unsafe { CStr::from_ptr(engine_fileof(&self)) }.to_bytes()
    }

    /// The first and last lines of its function, and the line that it has got to.
    pub fn lines(self) -> [usize; 3] {
        let mut lines = [0; 3];
        unsafe { engine_linesof(&self, &mut lines) };
        lines.map(|line| line.max(0) as usize)
    }

    /// Its upvalues, then the locals that are in scope, in the order of their declarations.
    pub fn variables(self) -> Vec<Variable<'a>> {
        let mut room = MaybeUninit::<[RawVariable; MOST_VARIABLES]>::uninit();
        let first = room.as_mut_ptr().cast();
        let filled = unsafe { std::slice::from_raw_parts(first, engine_variablesof(&self, first) as usize) };
        let read = |variable: &RawVariable| Variable {
            name: unsafe { CStr::from_ptr(variable.name) }.to_bytes(),
            index: variable.index,
            register: usize::try_from(variable.register).ok(),
            shared: (!variable.shared.is_null()).then(|| variable.shared.addr()),
            value: variable.value.seen(),
        };
        filled.iter().map(read).collect()
    }
}

impl<'a> Notice<'a> {
    fn value(&self, index: c_int) -> Seen<'a> {
        assert!(index < self.count);
        unsafe { *self.values.add(index as usize) }.seen()
    }

    fn event(&self) -> Event<'a> {
        let running = self.running;
        let number = self.number.max(0) as usize;
        match self.what {
            Happening::Called => Event::Called(running),
            Happening::Line => Event::Line(running, number),
            Happening::Returned => Event::Returned(running, (0..self.count).map(|i| self.value(i)).collect()),
            Happening::Switched => Event::Switched(running.if_any()),
            Happening::Closing => Event::Closing(running),
            Happening::Assigning => Event::Assigning(running, number),
            Happening::Storing => {
                let Seen::Table(table) = self.value(0) else { unreachable!("only a table is stored in") };
                Event::Storing { table, key: self.value(1), value: self.value(2) }
            }
            Happening::Sharing => Event::Sharing {
                by: running,
                variable: self.shared.addr(),
                is_local: number != 0,
                value: self.value(0),
            },
        }
    }
}

unsafe extern "C" fn notify(listener: *mut c_void, notice: *const Notice) -> Depth {
    // SAFETY: the meter only points to this function while `Vm::listen` holds the listener.
    let (listener, notice) = unsafe { (&mut *listener.cast::<Listener>(), &*notice) };
    listener(notice.event())
}

/// Takes the hook off when it is dropped, in a panic too.
struct Hooked(MeterRef);

impl Drop for Hooked {
    fn drop(&mut self) {
        self.0.set_hook(Hook { depth: Depth::Off, notify: None, listener: std::ptr::null_mut() });
    }
}

impl Vm {
    /// Runs calls into Lua, and tells the listener what their coroutines do. It must not call into this state.
    pub fn listen<T>(&self, depth: Depth, mut listener: Listener, call: impl FnOnce() -> T) -> T {
        let _hooked = Hooked(self.meter);
        self.meter.set_hook(Hook { depth, notify: Some(notify), listener: (&raw mut listener).cast() });
        call()
    }
}
