//! Runs the stepper while it is open: gives it the input, and does what its moves need of the game.

use std::rc::Rc;

use super::Studio;
use super::stepper::{Move, Request, Stepper};
use super::tracing::{IfNoLine, Opening, StateBefore, Tracing};
use crate::explain::Text;
use crate::runtime::{Event, Status};
use crate::text;

impl Studio {
    /// If the stepper is not open, the message is a notice, and the game goes on as it was.
    pub(super) fn say_in_stepper(&mut self, message: Text) {
        match &mut self.tracing.stepper {
            Some(stepper) => stepper.say(message),
            None => {
                self.close_stepper();
                self.inform(&message);
            }
        }
    }

    /// Drops the stepper, and keeps its breakpoints and its zoom for the next one.
    pub(super) fn put_stepper_away(&mut self) {
        if let Some(stepper) = self.tracing.stepper.take() {
            self.tracing.breakpoints = stepper.breakpoints;
            self.tracing.zoom = stepper.zoom;
        }
    }

    fn catch_up_with(&mut self, step: u64) {
        self.session.runtime.set_catching_up(true);
        self.target_step = Some(step);
        while self.is_hurrying() {
            self.fast_forward();
        }
    }

    /// Takes the game back to how it stood.
    fn close_stepper(&mut self) {
        self.put_stepper_away();
        self.tracing.stops_at_breakpoints = false;
        self.panel.closing |= self.tracing.source.is_some();
        let Some(before) = self.tracing.before.take() else { return };
        self.catch_up_with(before.step);
        if before.was_live {
            self.resume();
        }
        self.paused = before.was_paused;
        if std::mem::take(&mut self.tracing.owes_refresh) {
            self.queue.push(Event::Refresh);
        }
    }

    /// Past the last step that was played, the game makes a new one.
    fn trace_later_step(&mut self) {
        let next = self.tracing.shown.last + 1;
        self.catch_up_with(next - 1);
        let Some(before) = self.tracing.before else { return };
        let is_playing = *self.runtime().status() == Status::Running && self.runtime().is_busy();
        if next > self.position().1 && before.was_live && is_playing {
            self.resume();
            self.paused = true;
            self.step();
        }
        if next > self.position().1 {
            return self.say_in_stepper(text!(
                "Le programme n'est pas allé plus loin.",
                "The program went no further."
            ));
        }
        self.tracing.before = Some(StateBefore { step: before.step.max(next), ..before });
        self.trace_step(next, Opening::Start, IfNoLine::Show);
    }

    pub(super) fn move_stepper(&mut self, wanted: Move) {
        if self.is_hurrying() {
            return;
        }
        match self.tracing.stepper.as_mut().and_then(|stepper| stepper.apply(wanted)) {
            None => {}
            Some(Request::Close) => self.close_stepper(),
            Some(Request::LaterStep) => self.trace_later_step(),
            Some(Request::EarlierStep) => match self.tracing.shown.first.checked_sub(1) {
                Some(step) => self.trace_step(step, Opening::End, IfNoLine::ShowOrSearch),
                None => self.say_in_stepper(text!(
                    "C'est le début du programme.",
                    "This is the start of the program."
                )),
            },
            Some(Request::GoOn) => self.run_to_breakpoint(),
        }
    }

    fn run_to_breakpoint(&mut self) {
        self.close_stepper();
        self.resume();
        self.tracing.stops_at_breakpoints = !self.tracing.breakpoints.is_empty();
        if !self.tracing.stops_at_breakpoints {
            return;
        }
        let has_ended = !self.runtime().is_game() && *self.runtime().status() == Status::Running;
        let notice = if has_ended || self.runtime().is_broken() {
            text!(
                "Aucun point d'arrêt n'a été atteint. F5 relance le programme jusqu'au premier.",
                "No breakpoint was reached. F5 runs the program again, up to the first."
            )
        } else {
            text!(
                "Le programme s'arrêtera au prochain point d'arrêt. F1 les montre.",
                "The program will stop at the next breakpoint. F1 shows them."
            )
        };
        self.inform(&notice);
    }

    /// Makes the trace again after a save, for a stepper that has no game behind it.
    fn trace_again(&mut self) {
        let lang = self.runtime().lang();
        let Tracing { source: Some(source), stepper: Some(old), .. } = &mut self.tracing else { return };
        match source() {
            Ok(trace) if old.shows(&trace) => {}
            Ok(trace) => {
                Rc::make_mut(&mut old.breakpoints).follow(&trace.files);
                let mut stepper = Stepper::new(trace, Vec::new(), old.breakpoints.clone(), false, lang);
                stepper.zoom = old.zoom;
                stepper
                    .say(text!("Voici l'essai de ton nouveau code.", "This is the call on your new code."));
                *old = stepper;
            }
            Err(_) => old.say(text!(
                "Ton fichier a maintenant une erreur : ceci est encore son ancien code.",
                "Your file now has an error: this is still its old code."
            )),
        }
    }

    fn has_changed_files(&self) -> bool {
        self.files.as_ref().is_some_and(|files| !self.runtime().has_read_the_same_as(&**files))
    }

    /// While it is open, all input is the stepper's. A save closes it, since its trace is of the old code.
    pub(super) fn tick_stepper(&mut self) {
        self.panel.is_scrubbing = false;
        for event in self.queue.next_step() {
            let is_live = self.tracing.before.is_some_and(|before| before.was_live);
            let copied = self.tracing.stepper.as_ref().and_then(|stepper| stepper.copied_by(&event));
            self.copied = copied.or(self.copied.take());
            let is_restart = matches!(&event, Event::KeyDown(key) if key.is("f5"));
            // An editor's swap file is also a change in the folder.
            let is_save = event == Event::Refresh && is_live && self.has_changed_files();
            let closes = event == Event::Close || is_save || is_live && is_restart;
            if closes && !self.is_hurrying() {
                self.close_stepper();
                self.tracing.stops_at_breakpoints = is_restart && !self.tracing.breakpoints.is_empty();
                self.paused &= !is_restart;
                self.queue.push(event);
            } else if event == Event::Refresh {
                self.tracing.owes_refresh = is_live;
                self.trace_again();
            } else if let Some(wanted) =
                self.tracing.stepper.as_mut().and_then(|stepper| stepper.handle_event(&event))
            {
                self.move_stepper(wanted);
            }
        }
    }
}
