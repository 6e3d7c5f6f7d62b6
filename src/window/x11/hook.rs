//! Sees the window's events as Xlib decodes them, before miniquad does.

use std::ffi::{c_int, c_void};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::dropping;
use super::keys::RawKey;
use super::xlib::{CLIENT_MESSAGE, Decoder, Display, InputEvent, SELECTION_NOTIFY, Window, Xlib};

const KEY_PRESS: c_int = 2;
const KEY_RELEASE: c_int = 3;
const BUTTON_PRESS: c_int = 4;
const POINTER_MOVES: c_int = 6;
const POINTER_ENTERS: c_int = 7;

/// Xlib has one decoder for all the events of the core protocol.
static STANDARD_DECODER: OnceLock<Decoder> = OnceLock::new();
static DECODED_KEYS: Mutex<Vec<RawKey>> = Mutex::new(Vec::new());
static CLICKED_WINDOW: OnceLock<Window> = OnceLock::new();

/// # Safety
/// `display` must be an open connection, and have no hook yet.
pub unsafe fn install(xlib: &Xlib, display: Display) {
    for kind in [KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, POINTER_ENTERS, SELECTION_NOTIFY, CLIENT_MESSAGE] {
        // SAFETY: the connection is open, and `decode` does all that the decoder it replaces did.
        if let Some(standard) = unsafe { (xlib.XESetWireToEvent)(display, kind, decode) } {
            STANDARD_DECODER.get_or_init(|| standard);
        }
    }
}

/// The key events that were decoded since the last call, oldest first.
pub fn take_keys() -> Vec<RawKey> {
    std::mem::take(&mut DECODED_KEYS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Our window, once it has had a click. miniquad does not tell which it is.
pub fn window() -> Option<Window> {
    CLICKED_WINDOW.get().copied()
}

unsafe extern "C" fn decode(display: Display, event: *mut InputEvent, wire: *mut c_void) -> c_int {
    let Some(standard) = STANDARD_DECODER.get() else { return 0 };
    // SAFETY: these are the arguments that Xlib meant for its own decoder.
    let is_kept = unsafe { standard(display, event, wire) };
    if is_kept == 0 {
        return 0;
    }
    // SAFETY: the decoder has filled the event as the kind that it says, and nothing else uses it until we return.
    let is_taken = unsafe {
        match (*event).kind {
            CLIENT_MESSAGE => dropping::takes_message(&*event.cast()),
            SELECTION_NOTIFY => dropping::takes_selection(&*event.cast()),
            _ => {
                inspect(&mut *event);
                false
            }
        }
    };
    c_int::from(!is_taken)
}

/// Xlib is locked while this runs, so it must not be called from here.
fn inspect(event: &mut InputEvent) {
    match event.kind {
        KEY_PRESS | KEY_RELEASE => {
            let key = RawKey {
                is_press: event.kind == KEY_PRESS,
                keycode: event.keycode as u8,
                state: event.state,
            };
            DECODED_KEYS.lock().unwrap_or_else(PoisonError::into_inner).push(key);
        }
        BUTTON_PRESS => {
            CLICKED_WINDOW.get_or_init(|| event.window);
        }
        // macroquad would report the release of any button that is held as the mouse comes in.
        POINTER_ENTERS => event.kind = POINTER_MOVES,
        _ => {}
    }
}
