//! A run in time: a runtime that is recorded, played again, and taken back to its checkpoints.

mod bookmark;
mod checkpoint;
mod checksum;
mod format;
mod format1;
mod known;
mod later_saves;
mod log;
mod playback;
mod recording;
mod replay;
mod tape;
mod timeline;
mod trial;

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use bookmark::Bookmark;
pub use format::ENGINE;
pub(crate) use format::Entry;
pub use playback::Playback;
pub use recording::{Recording, keep_before_exit};
pub use replay::Replay;
use tape::Tape;
pub(crate) use timeline::Timeline;
pub use timeline::TimelineFigures;
pub use trial::Trial;

use crate::explain::Result;
use crate::project::Files;
use crate::runtime::{Collector, Runtime, Status};
use crate::state::{Event, Host, InputKind, Launch, Output, Requests, Sink, Step};
use crate::trace::Tracer;
use crate::vm::{Instant, Watchdog};

/// How often the file of `--record` is brought up to date, in case the process is killed.
const KEEP_EVERY: Duration = Duration::from_secs(5);

/// What a driver chooses for a session.
#[derive(Clone)]
pub struct Setup {
    pub sink: Sink,
    /// The file that `--record` names.
    pub record: Option<PathBuf>,
    /// Where other replays are saved.
    pub folder: PathBuf,
    /// Takes those, by name, where there is no disk.
    pub download: Option<fn(&str, &[u8])>,
    /// Whether to note what each variant does, for the developer panel.
    pub tracing: bool,
    /// Without it a run starts sooner, and has no replay.
    pub recorded: bool,
    /// Whether it starts by catching up, unheard.
    pub catching_up: bool,
    pub collector: Collector,
    pub requests: Option<Requests>,
    /// It follows the game from its very start.
    pub tracer: Option<Tracer>,
    /// Whether it is for a player, who has no panel, stepper or rewind.
    pub is_locked: bool,
}

impl Setup {
    /// For a run that nobody watches.
    pub fn new(sink: Sink) -> Setup {
        Setup {
            sink,
            record: None,
            folder: std::env::current_dir().unwrap_or_default(),
            download: None,
            tracing: false,
            recorded: true,
            catching_up: false,
            collector: Collector::default(),
            requests: None,
            tracer: None,
            is_locked: false,
        }
    }
}

/// Which checksum a session works out at each step.
#[derive(Clone, Copy, PartialEq)]
enum Checksums {
    None,
    Current,
    Format1,
}

pub struct Session {
    pub runtime: Runtime,
    pub recording: Arc<Recording>,
    /// Whether the time limit has ever stopped it.
    pub(crate) was_late: bool,
    launch: Launch,
    tape: Rc<Tape>,
    watchdog: Rc<Watchdog>,
    checksums: Checksums,
    /// A hash of what this step has printed and played.
    output: Rc<Cell<u64>>,
    /// That of the last step, and whether the step before had the same.
    checksum: u32,
    is_still: bool,
    steps: u64,
    /// What the next step gets before its own.
    postponed: Step,
    kept: Instant,
}

impl Session {
    pub fn new(launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Session> {
        let watchdog = Rc::new(Watchdog::default());
        watchdog.set_limit(launch.limits.seconds);
        let checksums = if setup.recorded { Checksums::Current } else { Checksums::None };
        Session::start(launch, files, setup, watchdog, checksums)
    }

    fn start(
        launch: Launch,
        files: Rc<dyn Files>,
        setup: &Setup,
        watchdog: Rc<Watchdog>,
        checksums: Checksums,
    ) -> Result<Session> {
        let recording = Arc::new(Recording::new(&launch, setup));
        recording.keep_in(setup.record.clone())?;
        let tape = Rc::new(Tape::new(files, recording.clone(), watchdog.clone()));
        let output = Rc::new(Cell::new(0));
        let hash = output.clone();
        let witness = move |output: Output| match (checksums, &output) {
            (Checksums::None, _) | (Checksums::Format1, Output::Played(..)) => {}
            _ => hash.set(checksum::of_output(hash.get(), &output)),
        };
        let host = Host {
            files: tape.clone(),
            sink: setup.sink.clone(),
            witness: Box::new(witness),
            watchdog: watchdog.clone(),
            requests: setup.requests.clone(),
            tracing: setup.tracing,
            collector: setup.collector,
            format1: checksums == Checksums::Format1,
        };
        let mut session = Session {
            runtime: Runtime::new(launch.clone(), host, setup.catching_up, setup.tracer.clone())?,
            recording,
            was_late: false,
            launch,
            tape,
            watchdog,
            checksums,
            output,
            checksum: 0,
            is_still: false,
            steps: 0,
            postponed: Step::default(),
            kept: Instant::now(),
        };
        session.end_step(true);
        Ok(session)
    }

    /// How many steps the recording holds.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// That of the last step: see docs/replays.md.
    pub(crate) fn checksum(&self) -> u32 {
        self.checksum
    }

    fn postpone(&mut self, step: Step) {
        self.postponed.commands.extend(step.commands);
        self.postponed.inputs.extend(step.inputs);
    }

    pub fn step(&mut self, events: &[Event]) {
        self.make_step(Step::of_events(events, self.runtime.is_broken()));
    }

    fn make_step(&mut self, mut step: Step) {
        if !step.is_aside() {
            self.postpone(step);
            step = std::mem::take(&mut self.postponed);
        }
        let is_running = *self.runtime.status() == Status::Running;
        if !is_running && step.is_empty() {
            return self.runtime.idle();
        }
        let entry = if self.runtime.is_broken() { Entry::Halted } else { Entry::Step };
        self.recording.begin_step(&entry(step.clone()));
        self.steps += 1;
        self.runtime.step(&step);
        let answers = step.inputs.iter().any(|input| matches!(input.kind, InputKind::Answer(_)));
        self.end_step(is_running || answers);
    }

    /// `was_active` is whether the game had a chance to stop in this step.
    fn end_step(&mut self, was_active: bool) {
        for stop in self.watchdog.end_step() {
            self.recording.add(&Entry::Stopped(stop));
            self.was_late = true;
        }
        let checksum = match self.checksums {
            Checksums::None => return,
            _ if self.runtime.is_unseen() && !self.runtime.is_broken() => {
                self.output.take();
                self.recording.add(&Entry::Unseen);
                return self.recording.end_step();
            }
            Checksums::Current => checksum::checksum(&self.runtime, self.output.take()),
            Checksums::Format1 => format1::checksum(&self.runtime, self.output.take()),
        };
        self.is_still = checksum == self.checksum;
        self.checksum = checksum;
        if !self.is_still {
            self.recording.add(&Entry::Sum(checksum));
        }
        self.recording.end_step();
        if self.kept.elapsed() > KEEP_EVERY || was_active && *self.runtime.status() != Status::Running {
            self.kept = Instant::now();
            // The driver keeps it once more at the end, and reports a failure then.
            let _ = self.recording.keep();
        }
    }
}
