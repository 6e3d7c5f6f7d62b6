//! In a browser, Lua's errors are JavaScript exceptions: see `lua/config.h`. The worker catches them around this call.

use std::ffi::c_void;

/// What `engine_try` wants called.
#[repr(C)]
struct Call {
    function: unsafe extern "C-unwind" fn(*mut c_void, *mut c_void),
    state: *mut c_void,
    data: *mut c_void,
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn attempt(call: &Call) {
    // SAFETY: Lua made the call, and is waiting for it.
    unsafe { (call.function)(call.state, call.data) }
}
