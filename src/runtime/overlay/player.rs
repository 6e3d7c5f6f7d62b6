//! What a locked game shows over itself: its console, and an error screen that is written for a player.

use super::widgets::{DANGER, MUTED, TEXT, Widgets};
use super::{Overlay, TEXT_SIZE};
use crate::explain::Fault;
use crate::render::{Canvas, Font};
use crate::runtime::Runtime;
use crate::text;

/// In points.
const WIDTH: f32 = 640.0;

impl Runtime {
    /// Warnings are for the author, and are not shown.
    pub(crate) fn overlay_for_player(&self, size: (u32, u32)) -> Overlay {
        let mut widgets = Widgets::new(Canvas::new(size), TEXT_SIZE);
        self.draw_console(&mut widgets.canvas, false);
        if let Some(fault) = self.fault().filter(|_| self.is_broken()) {
            self.draw_apology(&mut widgets, fault);
        }
        self.notices.draw_news(&mut widgets, &self.frame);
        Overlay { frame: widgets.canvas.frame, buttons: widgets.clickable }
    }

    fn draw_apology(&self, widgets: &mut Widgets<&'static str>, fault: &Fault) {
        let lang = self.lang();
        let heading = text!("Le jeu a rencontré un problème", "The game has run into a problem");
        let advice = text!(
            "Ce n'est pas de ta faute. Pour aider son auteur à le corriger, enregistre un rapport et envoie-le-lui.",
            "It is not your fault. To help its author fix it, save a report and send it to them."
        );
        let mut card = self.new_card(widgets, WIDTH);
        card.add(heading.get(lang), Font::Bold, 22.0, DANGER);
        card.add(advice.get(lang), Font::Sans, 17.0, TEXT);
        card.add(&fault.for_player().one_line(lang), Font::Mono, 13.0, MUTED);

        let go_on = self.has_started().then(|| ("enter", text!("Continuer (Entrée)", "Go on (Enter)")));
        let others = [
            ("f5", text!("Recommencer (F5)", "Restart (F5)")),
            ("f2", text!("Enregistrer un rapport (F2)", "Save a report (F2)")),
        ];
        card.draw(widgets, &go_on.into_iter().chain(others).collect::<Vec<_>>(), true, lang);
    }
}
