//! The driver that plays in a window. Only this folder uses macroquad.
//!
//! `stage` is the loop, which runs as macroquad's main future. It reads `input`, and paints with one of
//! two back ends: `gpu`, or `soft` where OpenGL is only software. What macroquad does not report is asked of the
//! `system`, which is `x11`, `win32` or `macos`.

mod clipboard;
mod gpu;
mod input;
mod key_names;
mod keyboard;
#[cfg(not(any(target_os = "linux", windows)))]
mod macos;
mod mouse;
mod pads;
mod screen;
mod sizing;
mod soft;
mod speakers;
mod stage;
mod stopwatch;
#[cfg(windows)]
mod win32;
// For its tests, which need no Windows.
#[cfg(all(test, not(windows)))]
#[path = "win32/keys.rs"]
mod win32_keys;
#[cfg(target_os = "linux")]
mod x11;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(not(any(target_os = "linux", windows)))]
use macos as system;
use macroquad::Window;
use macroquad::conf::Conf;
use macroquad::miniquad::conf;
use macroquad::texture::FilterMode;
pub use speakers::Speakers;
pub use stage::Pace;
use stage::Stage;
pub use stopwatch::Stopwatch;
pub(crate) use system::on_lost_display;
#[cfg(windows)]
use win32 as system;
#[cfg(windows)]
pub(crate) use win32::console as windows_console;
#[cfg(target_os = "linux")]
use x11 as system;

use crate::explain::{Fault, Result};
use crate::export::Icon;
use crate::studio::Studio;
use crate::text;

/// Tells a panic that means "no window" from one that is a fault of ours.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub fn no_display() -> Fault {
    if cfg!(windows) {
        return Fault::new(text!(
            "Impossible d'ouvrir une fenêtre : cet ordinateur n'a pas de pilote OpenGL.",
            "Cannot open a window: this computer has no OpenGL driver."
        ))
        .hint(text!(
            "Installe le pilote de sa carte graphique, ou fais-le installer.",
            "Install the driver of its graphics card, or have it installed."
        ));
    }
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
    if cfg!(target_os = "linux") && system::screen().is_none() { Err(no_display()) } else { Ok(()) }
}

/// Plays until the game or the user ends it, and returns the exit status. A process can do so only once.
/// `title` is for a game whose config gives none.
pub fn play(title: String, studio: Studio, pace: Pace) -> Result<u8> {
    let title = studio.runtime().title().unwrap_or(title);
    let config = config(title, icon(&studio), studio.runtime().frame().window_size(), &pace);
    let outcome = Rc::new(Cell::new(Ok(0)));
    let game = {
        let outcome = outcome.clone();
        async move {
            let stage = Stage::new(studio, pace);
            IS_OPEN.store(true, Ordering::Relaxed);
            outcome.set(match stage {
                Some(stage) => stage.run().await,
                None => Err(no_display()),
            });
        }
    };

    silence_panics_until_open();
    match panic::catch_unwind(AssertUnwindSafe(|| Window::from_config(config, game))) {
        Ok(()) => outcome.replace(Ok(0)),
        Err(panic) if IS_OPEN.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => {
            #[cfg(windows)]
            win32::close_failed_windows();
            Err(no_display())
        }
    }
}

/// macroquad panics when it cannot open a window. Any later panic is a fault of ours, and shows.
fn silence_panics_until_open() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report(info);
        }
    }));
}

fn config(title: String, icon: Option<conf::Icon>, game_size: (u32, u32), pace: &Pace) -> Conf {
    let (width, height) = screen::window_size(game_size, None);
    let platform = conf::Platform {
        linux_wm_class: "engine",
        // A benchmark does not wait for the screen.
        swap_interval: matches!(pace, Pace::Bench(_)).then_some(0),
        ..Default::default()
    };
    Conf {
        miniquad_conf: conf::Conf {
            window_title: title,
            window_width: width as i32,
            window_height: height as i32,
            high_dpi: true,
            icon,
            platform,
            ..Default::default()
        },
        update_on: None,
        // The shader makes a picture crisp by where it reads.
        default_filter_mode: FilterMode::Linear,
        ..Default::default()
    }
}

fn icon(studio: &Studio) -> Option<conf::Icon> {
    let icon = Icon::find(|path| studio.peek(path))?;
    let sized = |side| icon.sized(side).into_raw();
    Some(conf::Icon {
        small: sized(16).try_into().ok()?,
        medium: sized(32).try_into().ok()?,
        big: sized(64).try_into().ok()?,
    })
}
