//! A run as every driver makes it: a runtime that is recorded, and kept within its time by a watchdog.

mod checksum;
mod playback;
mod recording;
mod tape;
mod trial;

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

pub use playback::{Playback, Replay};
pub use recording::{ENGINE, Entry, Recording};
use tape::Tape;
pub use trial::Trial;

use crate::explain::Result;
use crate::project::Files;
use crate::runtime::{Effect, Event, Host, Launch, Requests, Runtime, Sink, Status};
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
    pub tracing: bool,
    /// Without it a run starts sooner, and has no replay.
    pub recorded: bool,
    pub requests: Option<Requests>,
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
            requests: None,
        }
    }
}

pub struct Session {
    pub runtime: Runtime,
    pub recording: Arc<Recording>,
    tape: Rc<Tape>,
    watchdog: Rc<Watchdog>,
    /// A hash of what this step has printed.
    printed: Rc<Cell<u64>>,
    checksum: u32,
    /// Whether the watchdog has ever stopped it.
    pub was_late: bool,
    steps: u64,
    postponed: Vec<Event>,
    kept: Instant,
}

impl Session {
    pub fn new(launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Session> {
        Session::with_patience(launch.limits.seconds, launch, files, setup)
    }

    /// `seconds` is the time limit that is kept, whatever `launch` says.
    fn with_patience(seconds: f64, launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Session> {
        let (watchdog, printed) = (Rc::new(Watchdog::default()), Rc::new(Cell::new(0)));
        watchdog.set_limit(seconds);
        let recording = Arc::new(Recording::new(&launch, setup));
        recording.keep_in(setup.record.clone())?;
        let tape = Rc::new(Tape::new(files, recording.clone(), watchdog.clone()));
        let (outer, hash) = (setup.sink.clone(), printed.clone());
        let sink = Rc::new(move |effect| {
            if let Effect::Print(bytes) = &effect {
                hash.set(checksum::of_bytes(hash.get(), bytes));
            }
            outer(effect);
        });
        let runtime = Runtime::new(
            launch,
            Host {
                files: tape.clone(),
                sink,
                watchdog: watchdog.clone(),
                tracing: setup.tracing,
                requests: setup.requests.clone(),
            },
        )?;
        let mut session = Session {
            runtime,
            recording,
            tape,
            watchdog,
            printed,
            checksum: 0,
            was_late: false,
            steps: 0,
            postponed: Vec::new(),
            kept: Instant::now(),
        };
        session.close_step(true);
        Ok(session)
    }

    /// How many steps the recording holds.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Puts these events at the head of the next step.
    fn postpone(&mut self, events: Vec<Event>) {
        self.postponed.extend(events);
    }

    pub fn step(&mut self, events: &[Event]) {
        let first = if matches!(events, [Event::Evaluate(_) | Event::Run(_)]) {
            Vec::new()
        } else {
            std::mem::take(&mut self.postponed)
        };
        let events = &[&first, events].concat();
        let entry = match self.runtime.status() {
            Status::Broken(_) | Status::Asking | Status::Quit(_) if events.is_empty() => {
                return self.runtime.idle();
            }
            Status::Broken(_) => Entry::Halted(events.to_vec()),
            _ => Entry::Step(events.to_vec()),
        };
        self.recording.add(&entry);
        self.steps += 1;
        let may_stop = *self.runtime.status() == Status::Running || matches!(events[..], [Event::Answer(_)]);
        self.runtime.step(events);
        self.close_step(may_stop);
    }

    fn close_step(&mut self, may_stop: bool) {
        if !self.watchdog.end_step().is_empty() {
            self.recording.add(&Entry::Late);
            self.was_late = true;
        }
        if !self.recording.is_wanted {
            return;
        }
        let checksum = checksum::of_step(&self.runtime, self.printed.take());
        if std::mem::replace(&mut self.checksum, checksum) != checksum {
            self.recording.add(&Entry::Sum(checksum));
        }
        if self.kept.elapsed() > KEEP_EVERY || may_stop && *self.runtime.status() != Status::Running {
            self.kept = Instant::now();
            // The driver keeps it once more at the end, and reports a failure then.
            let _ = self.recording.keep();
        }
    }
}
