//! The `Studio` is what a window or a page runs: a session that can be paused, slowed, rewound and inspected.

mod actions;
mod clipboard;
mod dropping;
mod external_panel;
mod locked;
mod pads;
mod panel;
mod panel_view;
mod prompt;
mod rewind;
mod screen;
mod shown;
mod stepper;
mod stepper_control;
mod tracing;
mod viewport;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::rc::Rc;

pub use actions::Action;
pub use external_panel::{Control, Readout};
pub use pads::Reading;
use pads::RealPads;
pub use panel::PANEL_WIDTH;
use panel::Panel;
pub use screen::Screen;
pub use shown::Shown;
pub use stepper::{Move, Pane};
use tracing::Tracing;

use crate::explain::{Result, Text};
use crate::project::{Area, Files, Place, builtin};
use crate::render::Frame;
use crate::runtime::{Effect, Event, Launch, Limits, PadChange, Queue, Runtime, Status, Viewport};
use crate::session::{Playback, Recording, Replay, Session, Setup, Timeline};
use crate::vm::Instant;

/// In slow motion, one step in this many is made.
const SLOW_MOTION_FACTOR: u64 = 5;
/// How many step times the panel's graph shows.
const TIMES_KEPT: usize = 120;
/// A recorded step must not hit the time limit when it is run again, so it gets this many times longer.
const REPLAY_TIME_FACTOR: f64 = 5.0;

pub struct Studio {
    pub queue: Queue,
    session: Session,
    setup: Setup,
    /// The real files; none when a replay is being watched.
    files: Option<Rc<dyn Files>>,
    /// The limits under which recorded steps are run.
    guard: Limits,
    timeline: Timeline,
    /// The recording that the session follows, after a rewind or in a replay.
    playback: Option<Playback>,
    /// The step that it is fast-forwarding to. Meanwhile the game makes no sound and prints nothing.
    target_step: Option<u64>,
    /// The recording of a rerun that new code did not get through. It is tried again after the next edit.
    unplayed: Option<Replay>,
    paused: bool,
    slow: bool,
    ticks: u64,
    /// How long the last steps took, in milliseconds, the latest first.
    step_times: VecDeque<f32>,
    panel: Panel,
    tracing: Tracing,
    pads: RealPads,
    /// The screen of the page, when it runs in one.
    viewport: Option<Viewport>,
    /// What is waiting to be put on the clipboard.
    copied: Option<String>,
}

impl Studio {
    pub fn play(launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Studio> {
        let setup = Setup { tracing: !setup.is_locked, ..setup.clone() };
        let guard = Limits { seconds: REPLAY_TIME_FACTOR * launch.limits.seconds, ..launch.limits };
        let session = Session::new(launch, files.clone(), &setup)?;
        Ok(Studio { files: Some(files), ..Studio::new(session, None, setup, guard) })
    }

    pub fn watch(replay: &Replay, guard: Limits, setup: &Setup) -> Result<Studio> {
        let setup = Setup { tracing: true, recorded: false, ..setup.clone() };
        let (playback, session) = replay.play(guard, &setup)?;
        let mut studio =
            Studio { panel: Panel::opened(), ..Studio::new(session, Some(playback), setup, guard) };
        studio.show_difference();
        Ok(studio)
    }

    fn new(session: Session, playback: Option<Playback>, setup: Setup, guard: Limits) -> Studio {
        let mut timeline = Timeline::default();
        if !setup.is_locked {
            timeline.take(&session, playback.as_ref());
        }
        Studio {
            queue: Queue::default(),
            session,
            setup,
            files: None,
            guard,
            timeline,
            playback,
            target_step: None,
            unplayed: None,
            paused: false,
            slow: false,
            ticks: 0,
            step_times: VecDeque::new(),
            panel: Panel::default(),
            tracing: Tracing::default(),
            pads: RealPads::default(),
            viewport: None,
            copied: None,
        }
    }

    pub fn runtime(&self) -> &Runtime {
        &self.session.runtime
    }

    pub fn recording(&self) -> &Recording {
        &self.session.recording
    }

    /// A file of the project or of the engine, read without the game or its recording knowing.
    pub fn peek(&self, path: &str) -> Option<Rc<[u8]>> {
        let own = self.files.as_ref().and_then(|files| files.read(&Place::new(Area::Project, path)).ok()?);
        own.or_else(|| builtin::read(path).map(Rc::from))
    }

    /// The checksum of the step on show: see docs/replays.md.
    pub fn checksum(&self) -> u32 {
        self.session.checksum()
    }

    /// The exit status, once the window should close. A replay stays open at its end.
    pub fn exit_status(&self) -> Option<u8> {
        match self.runtime().status() {
            _ if self.panel.closing => Some(0),
            Status::Quit(status) if self.playback.is_none() => Some(*status),
            _ => None,
        }
    }

    /// A game may hide the mouse's cursor, but not while there is something of the engine's to click on.
    pub fn shows_cursor(&self) -> bool {
        let runtime = self.runtime();
        !runtime.hides_cursor() || runtime.fault().is_some() || self.panel.open || self.is_stepping()
    }

    pub fn shows_panel(&self) -> bool {
        self.panel.is_painted()
    }

    /// Writes the file of `--record`.
    pub fn finish(&self) -> Result<()> {
        self.session.recording.keep()
    }

    /// To be called 60 times a second.
    pub fn tick(&mut self) {
        self.ticks += 1;
        self.follow_screen();
        self.pads.follow(self.queue.events());
        self.refuse_long_pastes();
        if self.is_stepping() {
            self.tick_stepper();
        }
        self.drop_locked_keys();
        self.give_keys_to_panel();
        if let Some(share) = self.panel.dragged_to.take() {
            self.act(Action::Seek(share));
        }
        if self.queue.holds(&Event::Close) {
            self.panel.closing = self.files.is_none() || self.is_hurrying();
            self.resume();
        }
        if self.playback.is_some() {
            // The recording is playing. A saved file is noticed when the game takes over.
            self.queue = Queue::default();
        }
        if self.is_hurrying() {
            self.fast_forward();
        } else if !self.paused && (!self.slow || self.ticks.is_multiple_of(SLOW_MOTION_FACTOR)) {
            self.step();
        } else {
            self.tick_paused();
        }
        self.panel.follow(&self.session.runtime, self.ticks);
    }

    fn give_keys_to_panel(&mut self) {
        // Asking whether the stepper is on offer runs some Lua, and most steps have no key.
        if self.queue.events().is_empty() {
            return;
        }
        let offers_stepper = self.offers_stepper();
        let mut actions = Vec::new();
        self.queue.take_if(|event| self.panel.takes(event, offers_stepper, &mut actions));
        for action in actions {
            self.act(action);
        }
    }

    /// The game does not advance, but a saved file is still reloaded.
    fn tick_paused(&mut self) {
        let saves = self.queue.take_if(|event| *event == Event::Refresh);
        if saves.is_empty() {
            self.session.runtime.idle();
        } else {
            self.session.step(&[Event::Refresh]);
        }
    }

    fn step(&mut self) {
        self.with_tracer(Studio::make_step);
    }

    fn make_step(&mut self) {
        let start = Instant::now();
        let steps_before = self.session.steps();
        match &mut self.playback {
            None => self.step_live(),
            Some(playback) => {
                let had_differed = playback.difference().is_some();
                let has_advanced = playback.advance(&mut self.session);
                if !has_advanced {
                    self.paused = true;
                }
                if !had_differed {
                    self.show_difference();
                }
            }
        }
        if self.session.steps() > steps_before && !self.setup.is_locked {
            let seconds = start.elapsed().as_secs_f64();
            self.step_times.push_front(seconds as f32 * 1000.0);
            self.step_times.truncate(TIMES_KEPT);
            self.timeline.follow(&self.session, self.playback.as_ref(), seconds, self.target_step.is_none());
        }
    }

    fn step_live(&mut self) {
        let mut events = self.queue.next_step();
        self.pads.follow(&events);
        events.extend(self.pads.corrections(&self.runtime().pads(), &events));
        events.extend(self.screen_correction());
        // Once the user makes a new move, the old moves are no longer worth trying again.
        let is_move = |event: &Event| {
            matches!(event, Event::MouseDown(_) | Event::Text(_) | Event::Pad(_, PadChange::Down(_)))
        };
        if *self.runtime().status() == Status::Running && events.iter().any(is_move) {
            self.unplayed = None;
        }
        let was_recorded = self.session.recording.is_on();
        let last_copied = self.runtime().last_copied();
        self.session.step(&events);
        self.note_copy(last_copied);
        if was_recorded && !self.session.recording.is_on() {
            self.timeline = Timeline::default();
        }
    }

    /// Shows a warning if the run has left its recording. It stays on screen for as long as that is so.
    fn show_difference(&mut self) {
        if let Some((fault, _)) = self.playback.as_ref().and_then(Playback::difference) {
            self.session.runtime.pin(Some(&fault));
            (self.setup.sink)(Effect::Warning(fault));
        }
    }

    fn inform(&mut self, notice: &Text) {
        self.session.runtime.inform(notice);
    }

    /// Shows a notice if the result is an error.
    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.inform(&fault.cause)).ok()
    }

    /// The game's frame, with room on its right while the panel is open. `size` is the window's, in points.
    pub fn frame(&self, size: (u32, u32)) -> Cow<'_, Frame> {
        if self.is_stepping() {
            return Cow::Owned(Frame::new(size));
        }
        self.with_bars(screen::beside_panel(self.runtime().frame(), size.0, self.panel.width(size)))
    }
}
