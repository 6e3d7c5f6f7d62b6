//! A `Runtime` is a running game. What it does is a function of its files, a seed and a list of steps.
//!
//! It has no window, thread or path of its own, and never blocks. Playing, running without a display and testing are
//! drivers that call [`Runtime::step`].

mod machine;
pub(crate) mod overlay;
mod queries;
mod rehearsing;
mod reloading;
mod report;
mod snapshot;
mod stepping;
mod tracing;

use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use machine::Row;
use machine::{Call, Halt, Machine, Question};
use overlay::Notices;
pub(crate) use snapshot::Snapshot;
use tracing::Ages;

use crate::explain::{Fault, Result, Text};
use crate::render::Frame;
pub use crate::state::{
    Button, Edit, Effect, Event, Key, Launch, Limits, PadButton, PadChange, Queue, Requests, STEP, Side,
    Sink, Viewport, keys,
};
use crate::state::{Context, Host, Reason};
use crate::text;
use crate::trace::Tracer;
pub use crate::vm::Collector;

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

/// Where a run has got to, apart from what Lua and the context hold.
#[derive(Clone)]
struct Progress {
    seed: u64,
    status: Status,
    /// A fault in a data file saved while playing. The game goes on with the last good values.
    banner: Option<Fault>,
    /// The lines that the main file was given, and those to give it again after a restart.
    answers: Vec<String>,
    answers_to_repeat: VecDeque<String>,
    input_ended: bool,
    /// The files changed since the last reload that succeeded.
    changed_files: Vec<String>,
    ages: Ages,
    /// How many steps in a row have had no input, and left the same picture.
    still_steps: u32,
}

pub struct Runtime {
    machine: Machine,
    context: Rc<Context>,
    progress: Progress,
    notices: Notices,
    /// The last complete frame. A window and a checkpoint share it.
    frame: Rc<Frame>,
}

impl Runtime {
    /// Loads the game and runs its `init`. A fault in the game leaves it [`Status::Broken`].
    pub(crate) fn new(
        launch: Launch,
        host: Host,
        catching_up: bool,
        tracer: Option<Tracer>,
    ) -> Result<Runtime> {
        let progress = Progress {
            seed: launch.seed,
            status: Status::Running,
            banner: None,
            answers: Vec::new(),
            answers_to_repeat: VecDeque::new(),
            input_ended: false,
            changed_files: Vec::new(),
            ages: Ages::default(),
            still_steps: 0,
        };
        let context = Rc::new(Context::new(launch, host));
        context.effects.set(Reason::CatchingUp, catching_up);
        let frame = Rc::new(Frame::new(context.canvas().frame.size));
        let machine = Machine::new(context.clone())?;
        let mut runtime = Runtime { machine, context, progress, notices: Notices::default(), frame };
        runtime.trace_with(tracer);
        runtime.start();
        Ok(runtime)
    }

    /// Prints an answer, as a terminal would have shown it while it was typed.
    pub(crate) fn echo(&self, line: &str) {
        self.context.print(format!("{line}\n").as_bytes());
    }

    /// Shows a short notice over the game.
    pub(crate) fn inform(&mut self, notice: &Text) {
        self.notices.inform(notice.get(self.context.lang()).to_owned());
    }

    /// Shows a warning that comes from a tool, and is no part of the run.
    pub(crate) fn alert(&mut self, warning: &Fault) {
        self.notices.warn(warning.one_line(self.context.lang()));
    }

    /// Shows a warning over the game until it is replaced.
    pub(crate) fn pin(&mut self, warning: Option<&Fault>) {
        self.notices.pin(warning.map(|fault| fault.one_line(self.context.lang())));
    }

    /// Lets notices fade while no step is made.
    pub(crate) fn idle(&mut self) {
        self.notices.age();
    }

    /// While catching up, the game makes no sound and prints nothing.
    pub(crate) fn set_catching_up(&self, catching_up: bool) {
        let was_catching_up = self.context.effects.set(Reason::CatchingUp, catching_up);
        if was_catching_up && !catching_up {
            self.context.resume_sound();
            self.context.note_pictures_on_canvas();
        }
    }

    /// Steps that are unseen leave out `draw`. That is only for a game whose drawing changes nothing.
    pub(crate) fn set_unseen(&self, is_unseen: bool) {
        self.context.effects.set(Reason::Unseen, is_unseen);
    }

    fn start(&mut self) {
        self.progress.ages.of_start = 0;
        self.machine.number_from_this_step();
        let mut halt = self.machine.call(Call::Start);
        // The kernel checks the config once the main file has run, which one that waits has not.
        if matches!(halt, Halt::Done | Halt::Asking)
            && !self.has_started()
            && let Err(fault) = self.context.configure_undeclared()
        {
            halt = Halt::Failed(fault);
        }
        self.settle(halt);
    }

    /// Takes note of how a call into the game ended.
    fn settle(&mut self, mut halt: Halt) {
        self.progress.ages.note_code(false);
        while matches!(halt, Halt::Asking)
            && let Some(line) = self.progress.answers_to_repeat.pop_front()
        {
            self.echo(&line);
            halt = self.machine.call(Call::Answer(Some(&line)));
        }
        self.context.settle_sound();
        let saved = self.context.flush_drafts();
        if self.progress.answers_to_repeat.is_empty() {
            self.context.effects.set(Reason::AnsweringAgain, false);
        }
        self.progress.status = match (halt, saved) {
            (Halt::Failed(fault), _) | (_, Err(fault)) => Status::Broken(self.report(fault)),
            (Halt::Asking, _) => Status::Asking,
            (Halt::Quit(code), _) => Status::Quit(code),
            (Halt::Done | Halt::Restart, _) => Status::Running,
        };
        self.take_frame();
        for warning in self.context.take_unshown_warnings() {
            self.notices.warn(warning.one_line(self.context.lang()));
        }
    }

    /// Shows what is on the canvas, unless a step stopped halfway through it.
    fn take_frame(&mut self) {
        let is_whole = match self.status() {
            Status::Running => true,
            // A frame that was past its limits has been emptied.
            Status::Broken(_) if self.context.canvas().frame.commands.is_empty() => false,
            _ => self.machine.is(Question::Drew),
        };
        let drawn = &self.context.canvas().frame;
        if is_whole || self.frame.commands.is_empty() {
            self.frame = Rc::new(drawn.clone());
        } else {
            self.frame = resized_like(&self.frame, drawn);
        }
    }

    /// Completes a fault for the user, and tells the driver of it.
    fn report(&mut self, mut fault: Fault) -> Fault {
        if self.machine.is(Question::InitChanged) && !fault.in_data {
            let restart = text!(
                "init a changé depuis le départ : F5 relance le jeu et l'exécute.",
                "init has changed since the start: F5 restarts the game and runs it again."
            );
            fault.hint = Some(match fault.hint.take() {
                Some(hint) => text!("{hint} {restart}", "{hint} {restart}", hint, restart),
                None => restart,
            });
        }
        if self.context.launch.is_packed || self.context.launch.plays_only {
            fault.hide_engine_paths();
        }
        self.notices.forget_news();
        self.context.emit(Effect::Fault(fault.clone()));
        fault
    }
}

/// A frame with the size and the resolution of another.
fn resized_like(frame: &Rc<Frame>, other: &Frame) -> Rc<Frame> {
    if frame.size == other.size && frame.is_low_res == other.is_low_res {
        return frame.clone();
    }
    Rc::new(Frame { size: other.size, is_low_res: other.is_low_res, ..Frame::clone(frame) })
}
