//! Taking saved files into a running game, starting it over, and going on without a variant.

use super::machine::{Call, Halt, Question};
use super::{Runtime, Status};
use crate::explain::Fault;
use crate::render::Frame;
use crate::state::Reason;
use crate::text;

impl Runtime {
    /// The variant that the error on show is in, if the game can go on without it.
    pub(super) fn dispensable_variant(&self) -> Option<String> {
        let variant = self.fault()?.variant.clone()?;
        (self.game().is_some() && !self.context.is_left_out(&variant)).then_some(variant)
    }

    /// Reloads as if that variant's file were gone.
    pub(super) fn leave_out_variant(&mut self) {
        let Some(variant) = self.dispensable_variant() else { return };
        let notice = text!(
            "Le jeu continue sans {variant}, qui reviendra dans la liste quand son fichier sera enregistré.",
            "The game goes on without {variant}, which will be back in the list when its file is saved."
        );
        self.context.leave_out(variant);
        self.reload(true);
        if self.fault().is_none() {
            self.inform(&notice);
        }
    }

    /// As the user asks for it: with the files as they are now, every variant, and another seed.
    pub(super) fn restart_afresh(&mut self) {
        self.context.take_back_variants(|_| true);
        self.context.sources.refresh();
        if !self.context.launch.fixed_seed {
            self.progress.seed = self.progress.seed.wrapping_add(1);
        }
        self.progress.answers.clear();
        self.restart();
    }

    fn restart(&mut self) {
        let progress = &mut self.progress;
        progress.answers_to_repeat = progress.answers.iter().cloned().collect();
        progress.banner = None;
        progress.changed_files.clear();
        self.frame = Frame::new(self.frame.size);
        self.context.restart(progress.seed);
        self.context.effects.set(Reason::AnsweringAgain, !progress.answers.is_empty());
        match self.machine.reset() {
            Ok(()) => self.start(),
            Err(fault) => self.settle(Halt::Failed(fault)),
        }
    }

    /// Reloads if any file has changed. What a game wrote itself never restarts it.
    pub(super) fn refresh(&mut self, may_restart: bool) {
        let changed = self.context.sources.refresh();
        if changed.is_empty() {
            return;
        }
        self.context.forget_media(&changed);
        self.context.take_back_variants(|name| {
            changed.iter().any(|place| place.path.ends_with(&format!("/variants/{name}.lua")))
        });
        let files = &mut self.progress.changed_files;
        files.extend(changed.into_iter().map(|place| place.path));
        files.sort();
        files.dedup();
        self.reload(may_restart);
    }

    /// Loads the files in a scratch world and, if all goes well, merges that into the game.
    fn rehearse_and_merge(&self) -> Halt {
        let context = &self.context;
        let sizes = context.sizes();
        let call = Call::Reload { changed: &self.progress.changed_files, answers: &self.progress.answers };
        context.effects.set(Reason::Rehearsal, true);
        context.guess_size();
        let mut halt = context.with_drafts_aside(|| self.machine.call(call));
        context.effects.set(Reason::Rehearsal, false);
        context.clock.borrow_mut().count_reload();
        if matches!(halt, Halt::Done)
            && let Err(fault) = context.follow_music()
        {
            halt = Halt::Failed(fault);
        }
        if matches!(halt, Halt::Failed(_)) {
            context.put_back_sizes(sizes);
        }
        halt
    }

    fn reload(&mut self, may_restart: bool) {
        match self.rehearse_and_merge() {
            Halt::Done => self.go_on_after_reload(),
            Halt::Failed(fault) => self.show_reload_fault(fault),
            Halt::Restart | Halt::Asking | Halt::Quit(_) if may_restart => {
                // A program that has run to its end starts afresh.
                if self.has_started() {
                    self.progress.answers.clear();
                }
                self.restart();
            }
            Halt::Restart | Halt::Asking | Halt::Quit(_) => {}
        }
    }

    fn show_reload_fault(&mut self, fault: Fault) {
        let fault = self.report(fault);
        if fault.in_data && !self.is_broken() {
            self.progress.banner = Some(fault);
        } else {
            self.progress.status = Status::Broken(fault);
        }
    }

    fn go_on_after_reload(&mut self) {
        let names = std::mem::take(&mut self.progress.changed_files).join(", ");
        self.progress.banner = None;
        self.resume();
        let halt =
            if *self.status() == Status::Running { self.machine.call(Call::Reloaded) } else { Halt::Asking };
        if let Halt::Failed(fault) = halt {
            return self.show_reload_fault(fault);
        }
        let mut notice = text!("Rechargé : {names}", "Reloaded: {names}");
        if self.machine.is(Question::InitChanged) {
            notice = text!(
                "{notice}. init a changé : F5 relance le jeu.",
                "{notice}. init has changed: F5 restarts the game.",
                notice
            );
        }
        self.inform(&notice);
        // The canvas may hold half of a frame that failed, and no step has drawn since.
        let shown = self.frame.clone();
        self.settle(halt);
        self.frame = Frame { size: self.frame.size, ..shown };
    }
}
