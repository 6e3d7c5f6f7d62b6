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
        if !context.is_rehearsal() {
            context.canvas.borrow_mut().frame.size = (side(width), side(height));
        }
        Ok(())
    }

    /// Shows a warning once, in the terminal and over the game, and goes on.
    /// Example: engine.warn { fr = "3 mots ignorés.", en = "3 words were skipped." }
    fn engine.warn(message: Words) {
        context.warn(Fault::new(message.both()));
        Ok(())
    }
}
