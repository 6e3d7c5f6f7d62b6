//! Taking saved files into a running game, starting it over, and going on without a variant.

use std::rc::Rc;

use super::context::Mode;
use super::machine::{Halt, Machine};
use super::{Context, Effect, Runtime, Status};
use crate::render::Frame;
use crate::sound::Cue;
use crate::text;

impl Runtime {
    /// The variant that the error on show is in, if the game can go on without it.
    pub(super) fn dispensable(&self) -> Option<String> {
        let (context, variant) = (self.context(), self.fault()?.variant.clone()?);
        (context.has_game() && !context.left_out.borrow().contains(&variant)).then_some(variant)
    }

    /// Reloads as if the variant's file were gone.
    pub(super) fn leave_out(&mut self, variant: String) {
        let notice = text!(
            "Le jeu continue sans {variant}, qui reviendra dans la liste quand son fichier sera enregistré.",
            "The game goes on without {variant}, which will be back in the list when its file is saved."
        );
        self.machine.context.left_out.borrow_mut().push(variant);
        self.reload(true);
        if self.fault().is_none() {
            self.inform(&notice);
        }
    }

    pub(super) fn restart(&mut self) {
        let old = self.context();
        let context =
            Rc::new(Context::new(old.launch.clone(), old.sources.clone(), old.host.clone(), self.seed));
        context.input.replace(old.input.take());
        context.fullscreen.set(old.fullscreen.get());
        context.left_out.replace(old.left_out.take());
        context.journal.replace(old.journal.take());
        self.replaying = self.answers.iter().cloned().collect();
        if !self.replaying.is_empty() {
            context.mode.set(Mode::CatchingUp);
        }
        [Cue::Stop, Cue::Volume(1.0)].into_iter().for_each(|cue| context.emit(Effect::Sound(cue)));
        (self.banner, self.frame) = (None, Frame::new(self.frame.size));
        self.pending.clear();
        match Machine::new(context, self.seed) {
            Ok(machine) => {
                self.machine = machine;
                self.settle(self.machine.start());
            }
            Err(fault) => self.settle(Halt::Failed(fault)),
        }
    }

    /// Reloads if any file has changed. What a game wrote itself never restarts it.
    pub(super) fn refresh(&mut self, may_restart: bool) {
        let context = self.context();
        let changed = context.sources.refresh();
        if changed.is_empty() {
            return;
        }
        context.forget(&changed);
        let is_saved = |name: &String| {
            changed.iter().any(|place| place.path.ends_with(&format!("/variants/{name}.lua")))
        };
        context.left_out.borrow_mut().retain(|name| !is_saved(name));
        self.pending.extend(changed.into_iter().map(|place| place.path));
        self.pending.sort();
        self.pending.dedup();
        self.reload(may_restart);
    }

    fn reload(&mut self, may_restart: bool) {
        let context = self.context();
        let sizes = (context.configured_size.get(), context.canvas.borrow().frame.size);
        let (drafts, mode) = (context.drafts.take(), context.mode.replace(Mode::Rehearsal));
        context.guess_size();
        let halt = self.machine.reload(self.pending.clone(), self.answers.clone());
        context.drafts.replace(drafts);
        context.mode.set(mode);
        context.reloads.update(|count| count + 1);

        let names = self.pending.join(", ");
        let halt = if matches!(halt, Halt::Done) {
            context.follow_music().map_or_else(Halt::Failed, |()| halt)
        } else {
            halt
        };
        let halt = match halt {
            Halt::Done => {
                self.pending.clear();
                self.banner = None;
                self.resume();
                if self.status == Status::Running { self.machine.reloaded() } else { Halt::Asking }
            }
            Halt::Failed(fault) => {
                context.configured_size.set(sizes.0);
                context.canvas.borrow_mut().frame.size = sizes.1;
                Halt::Failed(fault)
            }
            _ if !may_restart => return,
            Halt::Restart | Halt::Asking | Halt::Quit(_) => {
                // A program that has run to its end starts afresh.
                if self.has_started() {
                    self.answers.clear();
                }
                return self.restart();
            }
        };
        match halt {
            Halt::Failed(fault) if fault.in_data && !matches!(self.status, Status::Broken(_)) => {
                self.banner = Some(self.report(fault));
            }
            Halt::Failed(fault) => self.status = Status::Broken(self.report(fault)),
            halt => {
                let mut notice = text!("Rechargé : {names}", "Reloaded: {names}");
                if self.machine.is("init_changed") {
                    notice = text!(
                        "{notice}. init a changé : F5 relance le jeu.",
                        "{notice}. init has changed: F5 restarts the game.",
                        notice
                    );
                }
                self.inform(&notice);
                let frame = self.frame.clone();
                self.settle(halt);
                self.frame.commands = frame.commands;
            }
        }
    }
}
