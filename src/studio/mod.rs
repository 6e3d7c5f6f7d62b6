//! What a window runs: a session that can be paused, slowed, rewound and looked into.

mod panel;
mod prompt;
mod shown;
mod view;

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

pub use panel::Action;
use panel::Panel;
pub use shown::Shown;
pub use view::Screen;

use crate::explain::{Result, Text};
use crate::project::Files;
use crate::render::{self, Frame};
use crate::runtime::{Effect, Event, Key, Launch, Limits, Queue, Runtime, Status};
use crate::session::{Playback, Recording, Replay, Session, Setup};
use crate::sound::Cue;
use crate::text;
use crate::vm::Instant;

/// In slow motion, one step in this many is made.
const SLOWNESS: u64 = 5;
/// How long a rewind works before the window is drawn.
const BURST: Duration = Duration::from_millis(40);
const TIMES_KEPT: usize = 120;

pub struct Studio {
    pub queue: Queue,
    session: Session,
    setup: Setup,
    /// The real files; none when a replay is being watched.
    files: Option<Rc<dyn Files>>,
    guard: Limits,
    /// The recording that the session follows, after a rewind or in a replay.
    playback: Option<Playback>,
    /// The step that it is hurrying to. Meanwhile the game is not heard.
    goal: Option<u64>,
    hushed: Rc<Cell<bool>>,
    /// Moves that new code stopped short of, to be tried again after the next edit.
    unplayed: Option<Replay>,
    paused: bool,
    slow: bool,
    ticks: u64,
    /// Of the last steps, in milliseconds.
    times: VecDeque<f32>,
    panel: Panel,
}

fn hushable(setup: &Setup) -> (Setup, Rc<Cell<bool>>) {
    let (hushed, sink) = (Rc::new(Cell::new(false)), setup.sink.clone());
    let is_hushed = hushed.clone();
    let sink = Rc::new(move |effect| {
        if !is_hushed.get() || matches!(effect, Effect::Sound(Cue::Volume(_) | Cue::Music(_))) {
            sink(effect);
        }
    });
    (Setup { sink, tracing: true, ..setup.clone() }, hushed)
}

impl Studio {
    pub fn play(launch: Launch, files: Rc<dyn Files>, setup: &Setup) -> Result<Studio> {
        let ((setup, hushed), guard) = (hushable(setup), launch.limits);
        let session = Session::new(launch, files.clone(), &setup)?;
        // What once ran within the limit must not be stopped when it is run again.
        let guard = Limits { seconds: 5.0 * guard.seconds, ..guard };
        Ok(Studio { files: Some(files), ..Studio::new(session, setup, hushed, guard) })
    }

    pub fn watch(replay: &Replay, guard: Limits, setup: &Setup) -> Result<Studio> {
        let (setup, hushed) = hushable(setup);
        let (playback, session) = replay.play(guard, &setup)?;
        Ok(Studio {
            playback: Some(playback),
            panel: Panel::opened(),
            ..Studio::new(session, setup, hushed, guard)
        })
    }

    fn new(session: Session, setup: Setup, hushed: Rc<Cell<bool>>, guard: Limits) -> Studio {
        let (queue, files, playback, goal, unplayed, paused, slow, ticks, times, panel) = Default::default();
        Studio {
            queue,
            session,
            setup,
            files,
            guard,
            playback,
            goal,
            hushed,
            unplayed,
            paused,
            slow,
            ticks,
            times,
            panel,
        }
    }

    pub fn runtime(&self) -> &Runtime {
        &self.session.runtime
    }

    pub fn recording(&self) -> &Recording {
        &self.session.recording
    }

    /// The exit status, once the window should close. A replay stays open at its end.
    pub fn exit_status(&self) -> Option<u8> {
        match self.runtime().status() {
            _ if self.panel.closing => Some(0),
            Status::Quit(status) if self.playback.is_none() => Some(*status),
            _ => None,
        }
    }

    /// Whether steps are being made as fast as they can be.
    pub fn is_hurrying(&self) -> bool {
        self.goal.is_some()
    }

    /// Writes the file of `--record`.
    pub fn finish(&self) -> Result<()> {
        self.session.recording.keep().map(drop)
    }

    /// The step on show, and the last one that there is.
    fn position(&self) -> (u64, u64) {
        self.playback.as_ref().map_or((self.session.steps(), self.session.steps()), |playback| {
            (playback.done, playback.replay.steps)
        })
    }

    /// To be called 60 times a second.
    pub fn tick(&mut self) {
        self.ticks += 1;
        let mut actions = Vec::new();
        self.queue.take_if(|event| self.panel.takes(event, &mut actions));
        actions.into_iter().for_each(|action| self.act(action));
        if self.queue.holds(&Event::Close) {
            self.panel.closing = self.files.is_none() || self.goal.is_some();
            self.resume();
        }
        if self.playback.is_some() {
            // The recording is playing. A saved file is noticed when the game takes over.
            self.queue = Queue::default();
        }
        if self.goal.is_some() {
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
        let (start, before) = (Instant::now(), self.session.steps());
        match &mut self.playback {
            None => {
                let events = self.queue.next_step();
                // A move of the user's own starts another history.
                let is_move = |event: &Event| matches!(event, Event::MouseDown(_) | Event::Text(_));
                self.unplayed.take_if(|_| {
                    *self.session.runtime.status() == Status::Running && events.iter().any(is_move)
                });
                self.session.step(&events);
            }
            Some(playback) => {
                let differed = playback.difference().is_some();
                self.paused |= !playback.advance(&mut self.session);
                if let Some((fault, _)) = playback.difference().filter(|_| !differed) {
                    self.session.runtime.context().warn(fault);
                }
            }
        }
        if self.session.steps() > before {
            self.times.push_front(start.elapsed().as_secs_f32() * 1000.0);
            self.times.truncate(TIMES_KEPT);
        }
    }

    fn hurry(&mut self) {
        let (start, new_code) =
            (Instant::now(), self.playback.as_ref().is_some_and(|playback| playback.new_code));
        let is_cut_short = |studio: &Studio| {
            new_code && matches!(studio.runtime().status(), Status::Broken(_) | Status::Quit(_))
        };
        while self.goal.is_some_and(|goal| self.position().0 < goal.min(self.position().1))
            && !is_cut_short(self)
        {
            if start.elapsed() > BURST {
                return;
            }
            self.step();
        }
        self.goal = None;
        self.hushed.set(false);
        if new_code {
            self.unplayed =
                self.playback.as_ref().map(|playback| playback.replay.clone()).filter(|_| is_cut_short(self));
            match self.runtime().fault().cloned() {
                Some(fault) => (self.setup.sink)(Effect::Fault(fault)),
                None => self.inform(&text!(
                    "Les mêmes coups ont été rejoués avec le code actuel.",
                    "The same moves were played again on the current code."
                )),
            }
            self.resume();
        }
    }

    pub fn inform(&mut self, notice: &Text) {
        self.session.runtime.inform(notice);
    }

    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.inform(&fault.cause)).ok()
    }

    /// Lets the game go on. After a rewind, what had come next is dropped.
    fn resume(&mut self) {
        self.paused = false;
        if let Some(files) = self.files.clone().filter(|_| self.goal.is_none())
            && let Some(playback) = self.playback.take()
        {
            let handed = playback.hand_over(&mut self.session, files, &self.setup);
            self.report(handed);
        }
    }

    /// All that was played, the steps after a rewind included.
    fn replay(&mut self) -> Option<Replay> {
        if let Some(playback) = &self.playback {
            return Some(playback.replay.clone());
        }
        if self.session.recording.is_full() {
            self.inform(&text!(
                "Cette partie est trop longue pour être rejouée.",
                "This run is too long to be played again."
            ));
            return None;
        }
        let replay = self.finish().and_then(|()| Replay::read("", self.session.recording.bytes()));
        self.report(replay)
    }

    fn start_over(&mut self, goal: u64, start: impl FnOnce(&Setup) -> Result<(Playback, Session)>) {
        (self.setup.sink)(Effect::Sound(Cue::Stop));
        self.hushed.set(true);
        let started = start(&Setup { record: None, ..self.setup.clone() });
        if let Some((playback, session)) = self.report(started) {
            (self.playback, self.session) = (Some(playback), session);
        }
        self.goal = Some(goal);
    }

    fn seek(&mut self, step: u64) {
        self.paused = true;
        if step >= self.position().0 {
            self.hushed.set(true);
            self.goal = Some(step);
        } else if let Some(replay) = self.replay() {
            let guard = self.guard;
            self.start_over(step, |setup| replay.play(guard, setup));
        }
    }

    fn play_on_new_code(&mut self) {
        let Some(files) = self.files.clone() else { return };
        if let Some(replay) = self.unplayed.take().or_else(|| self.replay()) {
            self.start_over(replay.steps, |setup| replay.play_on(files, setup));
        }
    }

    fn screenshot(&self) -> Result<std::path::PathBuf> {
        let frame = self.runtime().frame();
        let png =
            render::paint(&[frame], frame.size.0, frame.size.1).and_then(|pixels| render::png(&pixels).ok());
        self.session.recording.save_beside("png", &png.unwrap_or_default())
    }

    pub fn act(&mut self, action: Action) {
        let ((now, last), goal) = (self.position(), self.goal);
        match action {
            Action::Key(key) => [Event::KeyDown, Event::KeyUp]
                .into_iter()
                .for_each(|event| self.queue.push(event(Key::named(key)))),
            Action::Pause if self.paused => self.resume(),
            Action::Pause => self.paused = true,
            Action::Step => {
                self.paused = true;
                self.step();
            }
            Action::Slow => self.slow = !self.slow,
            Action::Skip(steps) => {
                self.seek(goal.unwrap_or(now).min(last).saturating_add_signed(steps).min(last))
            }
            Action::Seek(share) => self.seek((f64::from(share) * last as f64).round() as u64),
            Action::Rerun => self.play_on_new_code(),
            Action::SaveReplay => {
                let saved = self.session.recording.save();
                if let Some(path) = self.report(saved) {
                    let path = path.display();
                    self.inform(&text!(
                        "Replay enregistré : {path}. Il s'ouvre avec engine replay.",
                        "Replay saved: {path}. It opens with engine replay."
                    ));
                }
            }
            Action::Screenshot => {
                let saved = self.screenshot();
                if let Some(path) = self.report(saved) {
                    let path = path.display();
                    self.inform(&text!("Image enregistrée : {path}", "Picture saved: {path}"));
                }
            }
            Action::Evaluate(code) => self.session.step(&[Event::Evaluate(code)]),
            Action::Panel(change) => self.panel.change(change),
        }
        self.panel.follow(&self.session.runtime, 0);
    }

    /// The game's frame, with room on its right while the panel is open. `size` is the window's, in points.
    pub fn frame(&self, size: (u32, u32)) -> Cow<'_, Frame> {
        view::beside_panel(self.runtime().frame(), size.0, self.panel.width(size))
    }
}
