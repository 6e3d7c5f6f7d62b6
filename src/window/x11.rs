//! What miniquad does not pass on under X11: the screen's size, which physical key was pressed, dead
//! keys, and whether input is waiting.

use std::collections::VecDeque;
use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::sync::{LazyLock, Mutex, OnceLock};

use libloading::Library;

use super::keyboard::Stroke;
use super::screen::{BARS, Screen};

type Display = *mut c_void;
type Decoder = unsafe extern "C" fn(Display, *mut KeyEvent, *mut c_void) -> c_int;

/// Xlib's `XKeyEvent`, as far as its key code.
#[repr(C)]
struct KeyEvent {
    kind: c_int,
    serial: c_ulong,
    sent: c_int,
    display: Display,
    windows_and_time: [c_ulong; 4],
    position: [c_int; 4],
    state: c_uint,
    code: c_uint,
}

const KEY_PRESS: c_int = 2;
const KEY_RELEASE: c_int = 3;

// SAFETY: these are the system's libraries, which miniquad loads too. Each symbol below is given the
// type that Xlib's or GLX's header declares.
static XLIB: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libX11.so.6") }.ok());

/// Calls a function of Xlib, or returns `None` from the caller.
macro_rules! xlib {
    ($name:ident($($value:expr => $kind:ty),*) -> $result:ty) => {{
        let function = XLIB.as_ref()?.get::<unsafe extern "C" fn($($kind),*) -> $result>(stringify!($name).as_bytes()).ok()?;
        function($($value),*)
    }};
}

pub fn screen() -> Option<Screen> {
    // SAFETY: the connection is ours, checked, and closed after its last use.
    unsafe {
        xlib!(XInitThreads() -> c_int);
        let display = Some(xlib!(XOpenDisplay(std::ptr::null() => *const c_char) -> Display))
            .filter(|display| !display.is_null())?;
        let number = xlib!(XDefaultScreen(display => Display) -> c_int);
        let width = xlib!(XDisplayWidth(display => Display, number => c_int) -> c_int) as f32;
        let height = xlib!(XDisplayHeight(display => Display, number => c_int) -> c_int) as f32;
        let dpi = xlib!(XGetDefault(display => Display, c"Xft".as_ptr() => *const c_char, c"dpi".as_ptr() => *const c_char) -> *const c_char);
        let dpi =
            (!dpi.is_null()).then(|| CStr::from_ptr(dpi).to_str().ok()?.trim().parse::<f32>().ok()).flatten();
        let managed = xlib!(XInternAtom(display => Display, c"_NET_WORKAREA".as_ptr() => *const c_char, 1 => c_int) -> c_ulong)
            != 0;
        xlib!(XCloseDisplay(display => Display) -> c_int);
        let density = dpi.map_or(1.0, |dpi| dpi / 96.0);
        Some(Screen { width, height: if managed { height - BARS * density } else { height }, density })
    }
}

/// The key code and modifiers of each key event that Xlib has decoded and miniquad not yet reported.
static DECODED: Mutex<VecDeque<(c_uint, c_uint)>> = Mutex::new(VecDeque::new());
static STANDARD_DECODER: OnceLock<Decoder> = OnceLock::new();

unsafe extern "C" fn decode_and_note(display: Display, event: *mut KeyEvent, wire: *mut c_void) -> c_int {
    let Some(decode) = STANDARD_DECODER.get() else { return 0 };
    // SAFETY: Xlib calls this as it would its own decoder, which fills `event` when it returns true.
    unsafe {
        let kept = decode(display, event, wire);
        if let (true, Ok(mut decoded)) = (kept != 0, DECODED.lock()) {
            decoded.push_back(((*event).code, (*event).state));
        }
        kept
    }
}

/// miniquad's own connection, valid for as long as its window is open.
pub struct Connection(Display);

impl Connection {
    pub fn of_window() -> Option<Connection> {
        // SAFETY: called on miniquad's thread with its context current; a null display is refused.
        unsafe {
            let gl = Library::new("libGL.so.1").ok()?;
            let display = gl.get::<unsafe extern "C" fn() -> Display>(b"glXGetCurrentDisplay").ok()?();
            if display.is_null() {
                return None;
            }
            for kind in [KEY_PRESS, KEY_RELEASE] {
                let standard = xlib!(XESetWireToEvent(display => Display, kind => c_int, decode_and_note => Decoder) -> Option<Decoder>)?;
                STANDARD_DECODER.get_or_init(|| standard);
            }
            Some(Connection(display))
        }
    }

    pub fn has_input(&self) -> Option<bool> {
        // SAFETY: the connection is open.
        let waiting = unsafe { xlib!(XPending(self.0 => Display) -> c_int) } > 0;
        if !waiting {
            DECODED.lock().ok()?.clear();
        }
        Some(waiting)
    }

    /// The key of the press or release that miniquad is reporting.
    pub fn next_stroke(&self) -> Option<Stroke> {
        let (code, state) = DECODED.lock().ok()?.pop_front()?;
        let symbol = |modifiers: c_uint| {
            let (mut used, mut symbol) = (0, 0);
            // SAFETY: the connection is open, and the two results are written to live variables.
            unsafe {
                xlib!(XkbLookupKeySym(self.0 => Display, code as u8 => u8, modifiers => c_uint, &mut used => *mut c_uint, &mut symbol => *mut c_ulong) -> c_int);
            }
            Some(symbol as u32)
        };
        const SHIFT: c_uint = 1;
        const LAYOUT: c_uint = 0x6000;
        let latin = |symbol: u32| char::from_u32(symbol).filter(|_| (0x21..0x100).contains(&symbol));
        let (plain, shifted) = (latin(symbol(state & LAYOUT)?), latin(symbol(state & LAYOUT | SHIFT)?));
        let accent = match symbol(state)? {
            0xfe50 => Some(('\u{300}', '`')),
            0xfe51 => Some(('\u{301}', '´')),
            0xfe52 => Some(('\u{302}', '^')),
            0xfe53 => Some(('\u{303}', '~')),
            0xfe57 => Some(('\u{308}', '¨')),
            0xfe5b => Some(('\u{327}', '¸')),
            _ => None,
        };
        let rows = [(10, "1234567890"), (24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")];
        let position =
            rows.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize));
        // AZERTY's digits need Shift, but they are what the keys are known by.
        Some(Stroke { code, printed: shifted.filter(char::is_ascii_digit).or(plain), position, accent })
    }
}
