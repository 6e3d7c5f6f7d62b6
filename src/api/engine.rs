//! `engine`: the part that is written in Rust.

use super::args::Words;
use crate::explain::Fault;
use crate::project::config::WINDOW_SIDES;

functions! {
    with lua, context;

    /// Changes the size of the window and of the game's coordinates.
    /// Example: engine.resize(1024, 768)
    fn engine.resize(width: f64, height: f64) {
        let side = |length: f64| length.clamp(WINDOW_SIDES.0, WINDOW_SIDES.1).round() as u32;
        context.resize((side(width), side(height)));
        Ok(())
    }

    /// Fills the screen or goes back to a window, when given a value, as F11 does. Returns whether it is filled.
    /// Example: print(engine.fullscreen(true)) --> true
    fn engine.fullscreen(on: Option<bool>) -> "boolean" {
        if let Some(on) = on {
            context.set_fullscreen(on);
        }
        Ok(context.is_fullscreen())
    }

    /// Stops the game with a message for the player, for a fault that is not the code's, such as an empty list of
    /// words. Unlike `error`, it shows no line of code.
    /// Example: print(engine.try(engine.fail, { fr = "Aucun mot.", en = "No word." })) --> false No word.
    fn engine.fail(message: Words) {
        let mut fault = Fault::new(message.both());
        fault.in_data = true;
        Err::<(), _>(fault)
    }

    /// Shows a warning once, in the terminal and over the game, and goes on.
    /// Example: engine.warn { fr = "3 mots ignorés.", en = "3 words were skipped." }
    fn engine.warn(message: Words) {
        context.warn(Fault::new(message.both()));
        Ok(())
    }
}
