//! What the engine itself shows over the game: the console, errors and notices.
//!
//! It is drawn from Rust because the game's Lua may be the thing that is broken, and in the real
//! window's own size, so that it stays readable however small the game's coordinates are.

mod card;
mod console;
mod fault;
mod notices;
mod player;
pub mod widgets;

use card::Card;
pub use notices::Notices;
use widgets::Widgets;

use super::{Question, Runtime, Status, Viewport};
use crate::explain::Text;
use crate::render::{Area, Canvas, Frame};
use crate::text;

const TEXT_SIZE: f32 = 15.0;

pub struct Overlay {
    pub frame: Frame,
    /// Areas that stand for a key when clicked.
    pub buttons: Vec<(Area, &'static str)>,
}

impl Runtime {
    /// `size` is the window's, in points. A game that is only `watched`, in a replay, offers nothing to do.
    pub(crate) fn overlay(&self, size: (u32, u32), watched: bool) -> Overlay {
        let mut widgets = Widgets::new(Canvas::new(size), TEXT_SIZE);
        self.draw_console(&mut widgets.canvas, true);
        if let Some(fault) = self.fault() {
            let (advice, actions) = self.ways_out(watched);
            let card = fault::explain(self.new_card(&widgets, fault::WIDTH), fault, &advice, self.lang());
            card.draw(&mut widgets, &actions, self.is_broken(), self.lang());
        }
        // A fault that leaves the game running has its panel, and is enough to read.
        self.notices.draw(&mut widgets, &self.frame, self.fault().is_none() || self.is_broken());
        Overlay { frame: widgets.canvas.frame, buttons: widgets.clickable }
    }

    fn new_card(&self, widgets: &Widgets<&'static str>, widest: f32) -> Card {
        let is_on_phone = self.viewport().and_then(Viewport::posture).is_some();
        Card::new(widgets, widest, is_on_phone)
    }

    fn draw_console(&self, canvas: &mut Canvas, has_stepper: bool) {
        let is_asking = *self.status() == Status::Asking;
        let is_blank = self.frame.commands.is_empty();
        if !is_asking && (!is_blank || self.machine.is(Question::Draws)) {
            return;
        }
        let has_ended =
            *self.status() == Status::Running && !self.is_busy() && !self.machine.is(Question::Interactive);
        let mut footer =
            text!("Programme terminé. F5 le relance.", "The program has ended. F5 runs it again.");
        if has_ended && has_stepper && self.has_user_scripts() {
            footer =
                text!("{footer}\nF1 le montre ligne à ligne.", "{footer}\nF1 shows it line by line.", footer);
        }
        let footer = has_ended.then(|| footer.get(self.lang()));
        console::draw(&self.context.console(), canvas, is_blank, is_asking, footer);
    }

    /// What to say under the fault on show, and the buttons to offer, each with its key.
    fn ways_out(&self, watched: bool) -> (Text, Vec<(&'static str, Text)>) {
        if !self.is_broken() {
            let advice = text!(
                "Le jeu continue avec les dernières valeurs correctes.",
                "The game goes on with the last good values."
            );
            return (advice, vec![("escape", text!("Masquer (Échap)", "Hide (Esc)"))]);
        }
        let has_lines = self.fault().is_some_and(|fault| fault.follows_user_code);
        let step_through = has_lines.then(|| ("f1", text!("Ligne à ligne (F1)", "Line by line (F1)")));
        if watched {
            let advice = text!(
                "La partie enregistrée s'est arrêtée sur cette erreur.",
                "The recorded game stopped on this error."
            );
            return (advice, step_through.into_iter().collect());
        }
        let mut actions: Vec<_> = step_through.into_iter().collect();
        if let Some(name) = self.dispensable_variant() {
            actions.push(("f6", text!("Continuer sans {name} (F6)", "Go on without {name} (F6)")));
        }
        if self.has_started() {
            actions.push(("enter", text!("Continuer (Entrée)", "Go on (Enter)")));
        }
        actions.push(("f5", text!("Recommencer (F5)", "Restart (F5)")));
        actions.push(("f2", text!("Garder le replay (F2)", "Save a replay (F2)")));
        if self.fault().is_some_and(|fault| fault.out_of_memory) {
            let advice = text!(
                "Corrige le fichier et enregistre, puis F5 libère la mémoire.",
                "Fix the file and save it, then F5 frees the memory."
            );
            return (advice, actions);
        }
        let advice = text!(
            "Corrige le fichier et enregistre : le jeu reprendra.",
            "Fix the file and save it: the game will go on."
        );
        (advice, actions)
    }
}
