//! The driver that plays in a window. Only this folder uses macroquad.
//!
//! It uses macroquad's lower layer, miniquad: that gives input in order, and leaves the loop, the
//! batching and the glyph atlas to us.

mod atlas;
mod gpu;
mod keyboard;
mod screen;
mod soft;
mod speakers;
mod stage;
mod stopwatch;
#[cfg_attr(not(target_os = "linux"), path = "no_x11.rs")]
mod x11;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::{self, conf};
pub use speakers::Speakers;
pub use stage::Pace;
pub use stopwatch::Stopwatch;

use crate::explain::{Fault, Result};
use crate::project::builtin;
use crate::studio::Studio;
use crate::text;

fn no_display() -> Fault {
    Fault::new(text!(
        "Impossible d'ouvrir une fenêtre : il n'y a pas d'écran (DISPLAY), ou pas d'OpenGL.",
        "Cannot open a window: there is no display (DISPLAY), or no OpenGL."
    ))
    .hint(text!(
        "Sans fenêtre, utilise engine run, par exemple avec --frames 60 --screenshot image.png.",
        "Without a window, use engine run, for instance with --frames 60 --screenshot picture.png."
    ))
}

/// Fails at once where there is plainly no display, before a game has run for nothing.
pub fn check_display() -> Result<()> {
    if cfg!(target_os = "linux") && x11::screen().is_none() { Err(no_display()) } else { Ok(()) }
}

/// Plays until the game or the user ends it, and returns the exit status.
pub fn play(title: String, studio: Studio, pace: Pace) -> Result<u8> {
    let (width, height) = screen::window_size(studio.runtime().frame().size, None);
    let conf = conf::Conf {
        window_title: title,
        window_width: width as i32,
        window_height: height as i32,
        high_dpi: true,
        icon: icon(),
        platform: conf::Platform {
            linux_wm_class: "engine",
            swap_interval: matches!(pace, Pace::Bench(_)).then_some(0),
            ..Default::default()
        },
        ..Default::default()
    };

    // miniquad panics when it cannot open a window. Any later panic is a fault of ours, and shows.
    static OPENED: AtomicBool = AtomicBool::new(false);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            report(info);
        }
    }));
    let status = Rc::new(Cell::new(Ok(0)));
    let exit = status.clone();
    let played = panic::catch_unwind(AssertUnwindSafe(|| {
        miniquad::start(conf, move || {
            let stage = stage::Stage::new(studio, pace, exit);
            OPENED.store(true, Ordering::Relaxed);
            Box::new(stage)
        });
    }));
    match played {
        Ok(()) => status.replace(Ok(0)),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => Err(no_display()),
    }
}

fn icon() -> Option<conf::Icon> {
    let image = image::load_from_memory(builtin::read("assets/icon.png")?).ok()?;
    let sized = |side| image.thumbnail_exact(side, side).into_rgba8().into_raw();
    Some(conf::Icon {
        small: sized(16).try_into().ok()?,
        medium: sized(32).try_into().ok()?,
        big: sized(64).try_into().ok()?,
    })
}
