//! Keeps the file of `--record` whole when the process is ended from outside.

use crate::session::keep_before_exit;

/// What a shell reports for a command that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// Covers Ctrl+C, a terminal that is closed, a polite `kill`, and Xlib's `exit` when the X server dies.
pub fn keep_recording() {
    // If this cannot be set up, the file is still at most five seconds behind.
    let _ = ctrlc::set_handler(|| {
        keep_before_exit();
        std::process::exit(INTERRUPTED);
    });
    crate::window::on_lost_display(keep_before_exit);
}
