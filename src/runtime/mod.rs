//! A running game: a function of its files, a seed and a list of events.
//!
//! It has no window, clock, thread or path of its own, and never blocks. Playing, running without
//! a display and testing are drivers that call [`Runtime::step`].

mod context;
mod drafts;
mod event;
mod input;
mod journal;
pub mod keys;
mod launch;
mod machine;
mod media;
pub mod overlay;
mod random;
mod reloading;
mod report;

use std::collections::VecDeque;
use std::rc::Rc;

pub use context::Context;
use context::Mode;
pub use event::{Button, Effect, Event, Key, Queue};
pub use journal::{Journal, Row};
pub use launch::{Host, Launch, Limits, Requests, Sink};
use machine::{Halt, Machine};
use overlay::Notices;
pub use overlay::Overlay;

use crate::explain::{Fault, Origin, Result, Script, Text};
use crate::project::Sources;
use crate::render::Frame;
use crate::text;

/// In seconds.
pub const STEP: f64 = 1.0 / 60.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    /// Stopped inside `ask`, game time included, until a line comes.
    Asking,
    /// Stopped on an error until a file is saved.
    Broken(Fault),
    /// Over, with this exit status.
    Quit(u8),
}

pub struct Runtime {
    machine: Machine,
    seed: u64,
    status: Status,
    /// A fault in a data file saved while playing. The game goes on with the last good values.
    banner: Option<Fault>,
    notices: Notices,
    /// The last complete frame.
    frame: Frame,
    /// The lines that the main file was given, and those to give it again after a restart.
    answers: Vec<String>,
    replaying: VecDeque<String>,
    input_ended: bool,
    /// The files changed since the last reload that succeeded.
    pending: Vec<String>,
}

impl Runtime {
    /// Loads the game and runs its `init`. A fault in the game leaves it [`Status::Broken`].
    pub fn new(launch: Launch, host: Host) -> Result<Runtime> {
        let (sources, seed) = (Rc::new(Sources::new(host.files.clone(), launch.named())), launch.seed);
        let context = Rc::new(Context::new(Rc::new(launch), sources, Rc::new(host), seed));
        let mut runtime = Runtime {
            frame: Frame::new(context.configured_size.get()),
            machine: Machine::new(context, seed)?,
            seed,
            status: Status::Running,
            banner: None,
            notices: Notices::default(),
            answers: Vec::new(),
            replaying: VecDeque::new(),
            input_ended: false,
            pending: Vec::new(),
        };
        runtime.settle(runtime.machine.start());
        Ok(runtime)
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The fault on show, whether or not it stops the game.
    pub fn fault(&self) -> Option<&Fault> {
        if let Status::Broken(fault) = &self.status { Some(fault) } else { self.banner.as_ref() }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether more steps could change anything without input.
    pub fn is_busy(&self) -> bool {
        self.machine.is("busy")
    }

    /// What Lua holds, in bytes.
    pub fn memory(&self) -> usize {
        self.machine.memory()
    }

    /// Whether the main file and `init` have run to their end.
    pub fn has_started(&self) -> bool {
        self.machine.is("started")
    }

    pub fn context(&self) -> Rc<Context> {
        self.machine.context.clone()
    }

    /// The tree of the game's variables, with the rows at these paths opened or closed.
    pub fn variables(&self, toggled: &[String]) -> Vec<Row> {
        self.machine.variables(toggled)
    }

    /// Shows a short notice over the game.
    pub fn inform(&mut self, notice: &Text) {
        self.notices.inform(notice.get(self.machine.context.lang()).to_owned());
    }

    /// Lets notices fade while no step is made.
    pub fn idle(&mut self) {
        self.notices.age();
    }

    /// Events, timers, `update` and `draw`, each once; or, while the game is stopped, only the events.
    pub fn step(&mut self, events: &[Event]) {
        let mut for_game = Vec::new();
        let was_running =
            self.status == Status::Running && !matches!(events, [Event::Evaluate(_) | Event::Run(_)]);
        if self.machine.context.stale.take() {
            self.refresh(false);
        }
        for event in events {
            self.machine.context.input.borrow_mut().track(event);
            if !self.intercept(event) {
                for_game.push(event.clone());
            }
        }
        self.notices.age();
        // A step that waited for an answer has only just finished, and counts as this one.
        if was_running && self.status == Status::Running {
            let context = self.context();
            context.steps.set(context.steps.get() + 1);
            context.input.borrow_mut().events = for_game;
            self.settle(self.machine.step());
        }
    }

    /// Handles the events that are for the engine, and says whether this was one.
    fn intercept(&mut self, event: &Event) -> bool {
        let key = match event {
            Event::KeyDown(key) => key.name.as_str(),
            _ => "",
        };
        match (&self.status, event) {
            (Status::Quit(_), _) => {}
            (_, Event::Refresh) => self.refresh(true),
            (_, Event::Evaluate(code)) => self.evaluate(code),
            (_, Event::Run(code)) => self.settle(self.machine.run(code)),
            _ if key == "f11" => self.machine.context.fullscreen.update(|on| !on),
            _ if key == "f5" => {
                self.machine.context.left_out.take();
                self.machine.context.sources.refresh();
                self.seed = self.seed.wrapping_add(u64::from(!self.machine.context.launch.fixed_seed));
                self.answers.clear();
                self.restart();
            }
            (Status::Broken(_), _) if key == "f6" => {
                self.dispensable().into_iter().for_each(|name| self.leave_out(name))
            }
            (Status::Broken(_), _) if key == "enter" && self.has_started() => self.resume(),
            (Status::Broken(_), Event::Close) if self.has_started() && self.machine.is("guards_quit") => {
                self.close_broken()
            }
            (Status::Broken(_), Event::Close) => self.status = Status::Quit(1),
            (Status::Broken(_), _) => {}
            (Status::Asking, Event::Close) => self.status = Status::Quit(0),
            (Status::Asking, Event::Answer(line)) => self.answer(line.clone()),
            (Status::Asking, _) => {
                let line = self.machine.context.console.borrow_mut().edit(event);
                if let Some(line) = line {
                    self.machine.context.print(format!("{line}\n").as_bytes());
                    self.answer(Some(line));
                }
            }
            (Status::Running, _) if key == "escape" && self.banner.is_some() => self.banner = None,
            (Status::Running, _) => {
                self.machine.context.console.borrow_mut().scroll(event);
                return false;
            }
        }
        true
    }

    /// An error here is the prompt's, and leaves the game as it is.
    fn evaluate(&mut self, code: &str) {
        let context = self.context();
        context.journal.borrow_mut().reply(&format!("> {code}"), false);
        context
            .scripts
            .borrow_mut()
            .insert("prompt".into(), Script { source: code.into(), origin: Origin::User });
        match self.machine.evaluate(code) {
            Halt::Failed(fault) => context.journal.borrow_mut().reply(&fault.summary(context.lang()), true),
            Halt::Quit(code) => self.status = Status::Quit(code),
            _ => {}
        }
    }

    fn resume(&mut self) {
        self.status = if self.machine.is("asking") { Status::Asking } else { Status::Running };
    }

    /// Lets a broken game offer to save. If it fails again, there is nothing more to try.
    fn close_broken(&mut self) {
        self.status = Status::Running;
        self.machine.context.input.borrow_mut().events = vec![Event::Close];
        self.settle(self.machine.step());
        if matches!(self.status, Status::Broken(_)) {
            self.status = Status::Quit(1);
        }
    }

    fn answer(&mut self, line: Option<String>) {
        if line.is_none() && std::mem::replace(&mut self.input_ended, true) {
            let cause = text!(
                "L'entrée est terminée alors que le programme attend une réponse.",
                "The input ended while the program was waiting for an answer."
            );
            return self.settle(Halt::Failed(cause.into()));
        }
        if !self.has_started() {
            self.answers.extend(line.clone());
        }
        self.settle(self.machine.answer(line.as_deref()));
    }

    /// Takes note of how a call into the game ended.
    fn settle(&mut self, mut halt: Halt) {
        let context = self.context();
        while let Some(line) = self.replaying.pop_front_if(|_| matches!(halt, Halt::Asking)) {
            context.print(format!("{line}\n").as_bytes());
            halt = self.machine.answer(Some(&line));
        }
        let saved = context.flush_drafts();
        if self.replaying.is_empty() {
            context.mode.set(Mode::Live);
        }
        self.status = match (halt, saved) {
            (Halt::Failed(fault), _) | (_, Err(fault)) => Status::Broken(self.report(fault)),
            (Halt::Asking, _) => Status::Asking,
            (Halt::Quit(code), _) => Status::Quit(code),
            (Halt::Done | Halt::Restart, _) => Status::Running,
        };
        let drawn = &context.canvas.borrow().frame;
        // A step that stopped halfway has drawn half a frame.
        if self.status == Status::Running || self.frame.commands.is_empty() || self.machine.is("drew") {
            self.frame.clone_from(drawn);
        }
        self.frame.size = drawn.size;
        for warning in context.warnings.take() {
            self.notices.warn(warning.one_line(context.lang()));
        }
    }

    fn report(&mut self, mut fault: Fault) -> Fault {
        if self.machine.is("init_changed") && !fault.in_data {
            let restart = text!(
                "init a changé depuis le départ : F5 relance le jeu et l'exécute.",
                "init has changed since the start: F5 restarts the game and runs it again."
            );
            fault.hint = Some(fault.hint.take().map_or(restart.clone(), |hint| {
                text!("{hint} {restart}", "{hint} {restart}", hint, restart)
            }));
        }
        self.notices.forget_news();
        self.machine.context.emit(Effect::Fault(fault.clone()));
        fault
    }
}
