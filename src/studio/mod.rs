//! What a window or a page runs: a session that can be paused, slowed, rewound and looked into.

mod clipboard;
mod dropping;
mod locked;
mod outside;
mod pads;
mod panel;
mod prompt;
mod screen;
mod shown;
mod stepper;
mod tracing;
mod travel;
mod view;
mod viewport;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

pub use outside::{Control, Readout};
pub use pads::Reading;
use pads::RealPads;
pub use panel::Action;
use panel::Panel;
pub use screen::Screen;
pub use shown::Shown;
pub use stepper::{Move, Pane};
use tracing::Tracing;

use crate::explain::{Result, Text};
use crate::project::{Area, Files, Place, builtin};
use crate::render::{self, Frame};
use crate::runtime::{Effect, Event, Key, Launch, Limits, PadChange, Queue, Runtime, Status, Viewport};
use crate::session::{Playback, Recording, Replay, Session, Setup, Timeline};
use crate::text;
use crate::vm::Instant;

/// In slow motion, one step in this many is made.
const SLOWNESS: u64 = 5;
const TIMES_KEPT: usize = 120;
/// What once ran within the time limit must not be stopped when it is run again, so it gets this many times more.
const PATIENCE: f64 = 5.0;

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
    /// The step that it is catching up with. Meanwhile the game is not heard.
    goal: Option<u64>,
    /// Moves that new code stopped short of, to be tried again after the next edit.
    unplayed: Option<Replay>,
    paused: bool,
    slow: bool,
    ticks: u64,
    /// Of the last steps, in milliseconds.
    times: VecDeque<f32>,
    panel: Panel,
    tracing: Tracing,
    pads: RealPads,
    /// That of a page.
    viewport: Option<Viewport>,
    /// What is waiting to be put on the clipboard.
    copied: Option<String>,
}

impl Studio {
    pub fn play(launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Studio> {
        let setup = Setup { tracing: !setup.is_locked, ..setup.clone() };
        let guard = Limits { seconds: PATIENCE * launch.limits.seconds, ..launch.limits };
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
            goal: None,
            unplayed: None,
            paused: false,
            slow: false,
            ticks: 0,
            times: VecDeque::new(),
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

    /// That of the step on show: see docs/replays.md.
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
        let (mut actions, offers_stepper) = (Vec::new(), self.offers_stepper());
        self.queue.take_if(|event| self.panel.takes(event, offers_stepper, &mut actions));
        actions.into_iter().for_each(|action| self.act(action));
        if self.queue.holds(&Event::Close) {
            self.panel.closing = self.files.is_none() || self.is_hurrying();
            self.resume();
        }
        if self.playback.is_some() {
            // The recording is playing. A saved file is noticed when the game takes over.
            self.queue = Queue::default();
        }
        if self.is_hurrying() {
            self.hurry();
        } else if !self.paused && (!self.slow || self.ticks.is_multiple_of(SLOWNESS)) {
            self.step();
        } else if self.queue.take_if(|event| *event == Event::Refresh).is_empty() {
            self.session.runtime.idle();
        } else {
            self.session.step(&[Event::Refresh]);
        }
        self.panel.follow(&self.session.runtime, self.ticks);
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
                self.paused |= !playback.advance(&mut self.session);
                if !had_differed {
                    self.show_difference();
                }
            }
        }
        if self.session.steps() > steps_before && !self.setup.is_locked {
            let seconds = start.elapsed().as_secs_f64();
            self.times.push_front(seconds as f32 * 1000.0);
            self.times.truncate(TIMES_KEPT);
            self.timeline.follow(&self.session, self.playback.as_ref(), seconds, self.goal.is_none());
        }
    }

    fn step_live(&mut self) {
        let mut events = self.queue.next_step();
        self.pads.follow(&events);
        events.extend(self.pads.corrections(&self.runtime().pads(), &events));
        events.extend(self.screen_correction());
        // A move of the user's own starts another history.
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

    /// It stays on show for as long as the run is not the recorded one.
    fn show_difference(&mut self) {
        if let Some((fault, _)) = self.playback.as_ref().and_then(Playback::difference) {
            self.session.runtime.pin(Some(&fault));
            (self.setup.sink)(Effect::Warning(fault));
        }
    }

    fn inform(&mut self, notice: &Text) {
        self.session.runtime.inform(notice);
    }

    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.inform(&fault.cause)).ok()
    }

    fn save_replay(&self) -> Result<PathBuf> {
        match self.playback.as_ref().filter(|_| self.files.is_none()) {
            Some(watched) => self.session.recording.save_beside("replay", &watched.replay.bytes()),
            None => self.session.recording.save(),
        }
    }

    fn save_screenshot(&self) -> Result<PathBuf> {
        let frame = self.runtime().frame();
        let png =
            render::paint(&[frame], frame.size.0, frame.size.1).and_then(|pixels| render::png(&pixels).ok());
        self.session.recording.save_beside("png", &png.unwrap_or_default())
    }

    pub fn act(&mut self, action: Action) {
        if !self.allows(&action) {
            return;
        }
        let (now, last) = self.position();
        match action {
            Action::Key(key) => {
                self.queue.push(Event::KeyDown(Key::named(key)));
                self.queue.push(Event::KeyUp(Key::named(key)));
            }
            Action::Pause if self.paused => self.resume(),
            Action::Pause => self.paused = true,
            Action::Step => {
                self.paused = true;
                self.step();
            }
            Action::Slow => self.slow = !self.slow,
            Action::Skip(steps) => {
                let from = self.goal.unwrap_or(now).min(last);
                self.seek(from.saturating_add_signed(steps).min(last));
            }
            Action::Seek(share) => self.seek((f64::from(share) * last as f64).round() as u64),
            Action::Rerun => self.play_on_new_code(),
            Action::SaveReplay => {
                if let Some(path) = self.report(self.save_replay()) {
                    let path = path.display();
                    self.inform(&if self.setup.is_locked {
                        text!(
                            "Rapport enregistré : {path}. Envoie-le à l'auteur du jeu.",
                            "Report saved: {path}. Send it to the game's author."
                        )
                    } else {
                        text!(
                            "Replay enregistré : {path}. Il s'ouvre avec engine replay.",
                            "Replay saved: {path}. It opens with engine replay."
                        )
                    });
                }
            }
            Action::Screenshot => {
                if let Some(path) = self.report(self.save_screenshot()) {
                    let path = path.display();
                    self.inform(&text!("Image enregistrée : {path}", "Picture saved: {path}"));
                }
            }
            Action::Evaluate(code) => {
                if let Some(playback) = &mut self.playback {
                    playback.note_change();
                }
                self.session.step(&[Event::Evaluate(code)]);
            }
            Action::Trace => self.open_stepper(None),
            Action::Stepper(wanted) => self.move_stepper(wanted),
            Action::Panel(change) => self.panel.change(change),
        }
        self.panel.follow(&self.session.runtime, 0);
    }

    /// The game's frame, with room on its right while the panel is open. `size` is the window's, in points.
    pub fn frame(&self, size: (u32, u32)) -> Cow<'_, Frame> {
        if self.is_stepping() {
            return Cow::Owned(Frame::new(size));
        }
        self.with_bars(screen::beside_panel(self.runtime().frame(), size.0, self.panel.width(size)))
    }
}
