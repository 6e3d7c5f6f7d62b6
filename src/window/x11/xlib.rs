//! The functions of Xlib that we call. They are looked up at run time, so that the engine builds with no
//! `-dev` package and starts on a machine with no X11.

use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};
use std::sync::LazyLock;

use libloading::Library;

pub type Display = *mut c_void;
pub type Window = c_ulong;
/// Fills an event from the bytes that the server sent, and says whether to keep it.
pub type Decoder = unsafe extern "C" fn(Display, *mut InputEvent, *mut c_void) -> c_int;

/// The start of `XKeyEvent`. The events of the mouse are laid out in the same way, as far as `root_y`.
#[repr(C)]
pub struct InputEvent {
    pub kind: c_int,
    serial: c_ulong,
    was_sent: c_int,
    display: Display,
    pub window: Window,
    root: Window,
    subwindow: Window,
    time: c_ulong,
    x: c_int,
    y: c_int,
    root_x: c_int,
    root_y: c_int,
    /// The modifiers and the keyboard layout in force.
    pub state: c_uint,
    pub keycode: c_uint,
}

macro_rules! functions {
    ($(fn $name:ident($($argument:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        pub struct Xlib {
            $(pub $name: unsafe extern "C" fn($($argument),*) -> $result,)*
            /// Keeps the functions loaded.
            _library: Library,
        }

        fn load() -> Option<Xlib> {
            // SAFETY: this is the system's library, which miniquad loads too, and each function is
            // given the type that Xlib's headers declare.
            unsafe {
                let library = Library::new("libX11.so.6").ok()?;
                Some(Xlib { $($name: *library.get(stringify!($name).as_bytes()).ok()?,)* _library: library })
            }
        }
    };
}

functions! {
    fn XInitThreads() -> c_int;
    fn XOpenDisplay(*const c_char) -> Display;
    fn XCloseDisplay(Display) -> c_int;
    fn XDefaultScreen(Display) -> c_int;
    fn XDisplayWidth(Display, c_int) -> c_int;
    fn XDisplayHeight(Display, c_int) -> c_int;
    fn XGetDefault(Display, *const c_char, *const c_char) -> *const c_char;
    fn XInternAtom(Display, *const c_char, c_int) -> c_ulong;
    fn XESetWireToEvent(Display, c_int, Decoder) -> Option<Decoder>;
    fn XPending(Display) -> c_int;
    fn XQLength(Display) -> c_int;
    fn XQueryPointer(
        Display, Window, *mut Window, *mut Window, *mut c_int, *mut c_int, *mut c_int, *mut c_int, *mut c_uint
    ) -> c_int;
    fn XkbLookupKeySym(Display, u8, c_uint, *mut c_uint, *mut c_ulong) -> c_int;
}

/// `None` where Xlib is not installed.
pub fn xlib() -> Option<&'static Xlib> {
    static XLIB: LazyLock<Option<Xlib>> = LazyLock::new(load);
    XLIB.as_ref()
}
