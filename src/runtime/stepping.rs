//! One step: the tools' commands, then the player's input, then the game.

use super::machine::{Call, Halt, Question};
use super::{Runtime, Status};
use crate::explain::{Origin, PROMPT, Script};
use crate::state::{Command, Input, InputKind, Step};
use crate::text;

impl Runtime {
    /// Callbacks, timers, `update` and `draw`, each once. A game that was stopped only gets ready to go on.
    pub(crate) fn step(&mut self, step: &Step) {
        let was_running = *self.status() == Status::Running && !step.is_aside();
        self.progress.ages.count_step();
        self.machine.collect_if_owed();
        if self.context.take_project_changed() {
            self.refresh(false);
        }
        for command in &step.commands {
            self.obey(command);
        }
        // What is typed just after an answer is for the game that this answer has let go on.
        let listens = was_running || *self.status() == Status::Asking;
        for input in &step.inputs {
            self.receive(input, listens);
        }
        self.notices.age();
        // A step that waited for an answer has only just finished, and counts as this one.
        if was_running && *self.status() == Status::Running {
            self.context.clock.borrow_mut().count_step();
            self.machine.number_from_this_step();
            self.step_game(step.commands.contains(&Command::Close));
        }
        if *self.status() != Status::Running {
            self.context.input.borrow_mut().drop_waiting();
        }
    }

    fn step_game(&mut self, closing: bool) {
        self.context.input.borrow_mut().start_step(closing);
        self.settle(self.machine.call(Call::Step));
    }

    fn obey(&mut self, command: &Command) {
        match (command, self.status()) {
            (_, Status::Quit(_)) => {}
            (Command::Refresh, _) => self.refresh(true),
            (Command::Restart, _) => self.restart_afresh(),
            (Command::ToggleFullscreen, _) => self.context.toggle_fullscreen(),
            (Command::Evaluate(code), _) => self.evaluate(code),
            (Command::Run(code), _) => self.settle(self.machine.call(Call::Run(code))),
            (Command::LeaveOut, Status::Broken(_)) => self.leave_out_variant(),
            (Command::Resume, Status::Broken(_)) if self.has_started() => self.resume(),
            (Command::Close, Status::Broken(_)) => self.close_broken(),
            (Command::Close, Status::Asking) => self.progress.status = Status::Quit(0),
            (Command::LeaveOut | Command::Resume | Command::Close, _) => {}
        }
    }

    /// Gives an input to the console, to the banner or, if it `listens`, to the game.
    fn receive(&mut self, input: &Input, listens: bool) {
        self.context.input.borrow_mut().follow(input);
        match (self.status(), &input.kind) {
            (Status::Asking, InputKind::Answer(line)) => self.answer(line.clone()),
            (Status::Asking, kind) => {
                if let Some(line) = self.context.edit_answer(kind) {
                    self.echo(&line);
                    self.answer(Some(line));
                }
            }
            (Status::Running, InputKind::KeyDown(key))
                if key.is("escape") && self.progress.banner.is_some() =>
            {
                self.progress.banner = None;
            }
            (Status::Running, kind) if listens => {
                self.context.scroll_console(kind);
                self.context.input.borrow_mut().keep_for_game(input);
            }
            _ => {}
        }
    }

    /// An error here is the prompt's, and leaves the game as it is.
    fn evaluate(&mut self, code: &str) {
        let context = &self.context;
        context.journal_mut().reply(&format!("> {code}"), false);
        context.add_script(PROMPT.into(), Script { source: code.into(), origin: Origin::User });
        match self.machine.call(Call::Evaluate(code)) {
            Halt::Failed(fault) => context.journal_mut().reply(&fault.summary(context.lang()), true),
            Halt::Quit(code) => self.progress.status = Status::Quit(code),
            _ => {}
        }
    }

    pub(super) fn resume(&mut self) {
        self.progress.status =
            if self.machine.is(Question::Asking) { Status::Asking } else { Status::Running };
    }

    /// Lets a broken game offer to save. If it fails again, there is nothing more to try.
    fn close_broken(&mut self) {
        if self.has_started() && self.machine.is(Question::GuardsQuit) {
            self.step_game(true);
        }
        if self.is_broken() {
            self.progress.status = Status::Quit(1);
        }
    }

    fn answer(&mut self, line: Option<String>) {
        if line.is_none() && std::mem::replace(&mut self.progress.input_ended, true) {
            let cause = text!(
                "L'entrée est terminée alors que le programme attend une réponse.",
                "The input ended while the program was waiting for an answer."
            );
            return self.settle(Halt::Failed(cause.into()));
        }
        if !self.has_started() {
            self.progress.answers.extend(line.clone());
        }
        self.settle(self.machine.call(Call::Answer(line.as_deref())));
    }
}
