//! What the engine itself shows over the game: the console, errors and notices.
//!
//! It is drawn from Rust because the game's Lua may be the thing that is broken, and in the real
//! window's own size, so that it stays readable however small the game's coordinates are.

mod console;
mod fault;
mod line;
mod notices;

pub use console::Console;
pub use line::Line;
pub use notices::Notices;

use super::{Runtime, Status};
use crate::render::{Area, Canvas, Color, Frame};
use crate::text;

pub const PANEL: Color = Color::hex(0x1b2138);
pub const TEXT: Color = Color::hex(0xf1f3fa);
pub const MUTED: Color = Color::hex(0xa3accb);
pub const ACCENT: Color = Color::hex(0xffc24b);
pub const DANGER: Color = Color::hex(0xff7a70);

pub struct Overlay {
    pub frame: Frame,
    /// Areas that stand for a key when clicked.
    pub buttons: Vec<(Area, &'static str)>,
}

impl Runtime {
    /// `size` is the window's, in points. A game that is only `watched`, in a replay, offers nothing to do.
    pub fn overlay(&self, size: (u32, u32), watched: bool) -> Overlay {
        let (mut canvas, context) = (Canvas::new(size), &self.machine.context);
        let asking = self.status == Status::Asking;
        if asking || self.frame.commands.is_empty() && !self.machine.is("draws") {
            let ended = self.status == Status::Running && !self.is_busy() && !self.machine.is("interactive");
            let footer = ended.then(|| {
                text!("Programme terminé. F5 le relance.", "The program has ended. F5 runs it again.")
            });
            let footer = footer.as_ref().map(|footer| footer.get(context.lang()));
            context.console.borrow().draw(&mut canvas, self.frame.commands.is_empty(), asking, footer);
        }
        let mut actions = vec![
            ("f5", text!("Recommencer (F5)", "Restart (F5)")),
            ("f2", text!("Garder le replay (F2)", "Save a replay (F2)")),
        ];
        let buttons = match (&self.status, &self.banner) {
            (Status::Broken(fault), _) if watched => {
                let title = text!(
                    "La partie enregistrée s'est arrêtée sur cette erreur.",
                    "The recorded game stopped on this error."
                );
                fault::draw(&mut canvas, fault, &title, &[], true, context.lang())
            }
            (Status::Broken(fault), _) => {
                if self.has_started() {
                    actions.insert(0, ("enter", text!("Continuer (Entrée)", "Go on (Enter)")));
                }
                if let Some(name) = self.dispensable() {
                    actions
                        .insert(0, ("f6", text!("Continuer sans {name} (F6)", "Go on without {name} (F6)")));
                }
                let title = text!(
                    "Corrige le fichier et enregistre : le jeu reprendra.",
                    "Fix the file and save it: the game will go on."
                );
                fault::draw(&mut canvas, fault, &title, &actions, true, context.lang())
            }
            (_, Some(fault)) => {
                let title = text!(
                    "Le jeu continue avec les dernières valeurs correctes.",
                    "The game goes on with the last good values."
                );
                fault::draw(
                    &mut canvas,
                    fault,
                    &title,
                    &[("escape", text!("Masquer (Échap)", "Hide (Esc)"))],
                    false,
                    context.lang(),
                )
            }
            _ => Vec::new(),
        };
        // The panel of a fault that leaves the game running is where the notices would be.
        if self.banner.is_none() || matches!(self.status, Status::Broken(_)) {
            self.notices.draw(&mut canvas);
        }
        Overlay { frame: canvas.frame, buttons }
    }
}
