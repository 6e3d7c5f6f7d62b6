//! Makes the trace that the stepper shows: goes back before some steps, and runs them again with a tracer on.
//!
//! `stepper_control.rs` handles the stepper once it is open.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Studio;
use super::stepper::{Move, Stepper};
use crate::explain::{Lang, Result};
use crate::project::Memory;
use crate::runtime::{Launch, Status};
use crate::session::{Setup, Trial};
use crate::text;
use crate::trace::{Breakpoints, MOST_LINES, Trace, Tracer};

/// In steps: how far back a line of the user's is looked for. A variant's hook does not run at every step.
const LONGEST_SEARCH: u64 = 600;

/// Where the stepper opens.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Start,
    End,
    /// At the line that ran after so many others.
    Line(u64),
    /// At the line that drew what is at this point of the frame.
    Shape([f32; 2]),
}

/// What to do if none of the user's lines has run in the steps that were traced.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfNoLine {
    /// Says so.
    Show,
    /// Looks for an earlier step in which some ran.
    ShowOrSearch,
    /// That search is under way. Lines are only counted, and `found` is the last step that had some.
    Search { found: Option<u64> },
}

/// A trace that is being made. Step 0 is the load.
struct TraceJob {
    steps: RangeInclusive<u64>,
    tracer: Tracer,
    opening: Opening,
    if_no_line: IfNoLine,
}

/// How the game stood before the stepper took it back in time.
#[derive(Clone, Copy)]
pub(super) struct StateBefore {
    pub step: u64,
    pub was_paused: bool,
    /// As opposed to rewound, or watched in a replay.
    pub was_live: bool,
}

#[derive(Default)]
pub struct Tracing {
    pub stepper: Option<Stepper>,
    /// The first and last steps on show.
    pub(super) shown: RangeOfSteps,
    job: Option<TraceJob>,
    pub(super) before: Option<StateBefore>,
    pub(super) breakpoints: Rc<Breakpoints>,
    /// Whether the game stops at breakpoints. Closing the stepper turns this off.
    pub(super) stops_at_breakpoints: bool,
    /// Whether the folder has changed while the stepper stayed open. The game looks at its files once it is closed.
    pub(super) owes_refresh: bool,
    pub(super) zoom: i32,
    /// What makes the trace, for a stepper that has no game behind it.
    pub(super) source: Option<Box<dyn Fn() -> Result<Trace>>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RangeOfSteps {
    pub first: u64,
    pub last: u64,
}

impl Studio {
    /// A studio that is only a stepper. `source` makes its trace, and again at each save. Closing it ends the studio.
    pub(crate) fn of_trace(source: impl Fn() -> Result<Trace> + 'static, lang: Lang) -> Result<Studio> {
        let launch = Launch { fixed_seed: true, ..Trial::launch("engine/empty.lua", lang) };
        let mut studio = Studio::play(launch, Rc::new(Memory::default()), &Setup::new(Rc::new(drop)))?;
        let stepper = Stepper::new(source()?, Vec::new(), Rc::default(), false, lang);
        studio.tracing =
            Tracing { stepper: Some(stepper), source: Some(Box::new(source)), ..Tracing::default() };
        studio.paused = true;
        Ok(studio)
    }

    pub fn is_stepping(&self) -> bool {
        self.tracing.stepper.is_some()
    }

    /// Whether F1 opens the stepper. A game that is being played keeps that key for itself.
    pub(super) fn offers_stepper(&self) -> bool {
        let is_playing = *self.runtime().status() == Status::Running && self.runtime().is_game();
        self.panel.open || self.tracing.stops_at_breakpoints || !is_playing
    }

    /// Opens it on the last step in which the game's code ran. For a program that is not a game, on its whole run.
    pub(super) fn open_stepper(&mut self, opening: Option<Opening>) {
        if self.is_hurrying() {
            return;
        }
        let now = self.position().0;
        let ages = self.runtime().ages();
        let last = now.saturating_sub(ages.of_code);
        let first = if self.runtime().is_game() { last } else { now.saturating_sub(ages.of_start) };
        let has_stopped = matches!(self.runtime().status(), Status::Broken(_) | Status::Asking);
        let opening = opening.unwrap_or(if has_stopped { Opening::End } else { Opening::Start });
        let if_no_line = if matches!(opening, Opening::Shape(_)) || has_stopped {
            IfNoLine::Show
        } else {
            IfNoLine::ShowOrSearch
        };
        self.session.runtime.trace_reloads(ages.is_of_failed_reload);
        self.start_job(TraceJob { steps: first..=last, tracer: Tracer::recording(0), opening, if_no_line });
    }

    /// Goes back before the job's steps. The next ticks run them, and then call `finish_job`.
    fn start_job(&mut self, job: TraceJob) {
        let Some(history) = self.history() else { return };
        let before = StateBefore {
            step: self.position().0,
            was_paused: self.paused,
            was_live: self.playback.is_none(),
        };
        self.tracing.before.get_or_insert(before);
        self.paused = true;
        match job.steps.start().checked_sub(1) {
            Some(step) => self.go_to_checkpoint(step, &history),
            None => {
                let guard = self.guard;
                let tracer = Some(job.tracer.clone());
                self.start_over(|setup| history.play(guard, &Setup { tracer, ..setup.clone() }));
                self.session.runtime.trace_with(None);
            }
        }
        self.session.runtime.set_catching_up(true);
        self.target_step = Some(*job.steps.end());
        self.tracing.job = Some(job);
    }

    /// Makes a step under the tracer of the job, or under one that watches for breakpoints, or else with none.
    pub(super) fn with_tracer(&mut self, step: impl FnOnce(&mut Studio)) {
        let next = self.position().0 + 1;
        let tracer = match &self.tracing.job {
            Some(job) => job.steps.contains(&next).then(|| job.tracer.clone()),
            None => self.breakpoint_watcher(),
        };
        let Some(tracer) = tracer else { return step(self) };
        let lines_before = tracer.lines();
        self.session.runtime.trace_with(Some(tracer.clone()));
        step(self);
        self.session.runtime.trace_with(None);
        match &mut self.tracing.job {
            Some(TraceJob { if_no_line: IfNoLine::Search { found }, .. })
                if tracer.lines() > lines_before =>
            {
                *found = Some(next)
            }
            None if tracer.has_hit() => {
                let lines = tracer.lines() - 1;
                let tracer = Tracer::recording(lines.saturating_sub(MOST_LINES / 4));
                self.start_job(TraceJob {
                    steps: next..=next,
                    tracer,
                    opening: Opening::Line(lines),
                    if_no_line: IfNoLine::Show,
                });
            }
            _ => {}
        }
    }

    fn breakpoint_watcher(&mut self) -> Option<Tracer> {
        if !self.tracing.stops_at_breakpoints || self.is_hurrying() || self.is_stepping() {
            return None;
        }
        Rc::make_mut(&mut self.tracing.breakpoints).follow(&self.session.runtime.user_files());
        Some(Tracer::watching(self.tracing.breakpoints.clone()))
    }

    /// To be called once fast-forwarding is over. It shows the trace, or starts another job if this one missed.
    pub(super) fn finish_job(&mut self) {
        let Some(job) = self.tracing.job.take() else { return };
        let TraceJob { steps, tracer, opening, if_no_line } = &job;
        // A trace that was cut lacks its end, so it is made again without its start.
        let opens_at_end = matches!(opening, Opening::End | Opening::Shape(_));
        if opens_at_end
            && !tracer.has_skipped()
            && let Some(tracer) = tracer.for_the_end()
        {
            return self.start_job(TraceJob { tracer, ..job });
        }
        match *if_no_line {
            IfNoLine::Search { found: Some(step) } => self.trace_step(step, *opening, IfNoLine::Show),
            IfNoLine::Search { found: None } if *steps.start() == 0 && tracer.lines() > 0 => {
                self.trace_step(0, *opening, IfNoLine::Show);
            }
            IfNoLine::ShowOrSearch if tracer.lines() == 0 && *steps.start() > 0 => {
                let last = steps.start() - 1;
                let steps = last.saturating_sub(LONGEST_SEARCH)..=last;
                let if_no_line = IfNoLine::Search { found: None };
                self.start_job(TraceJob { steps, tracer: Tracer::counting(), if_no_line, ..job });
            }
            _ => self.show_trace(&job),
        }
    }

    pub(super) fn trace_step(&mut self, step: u64, opening: Opening, if_no_line: IfNoLine) {
        self.start_job(TraceJob { steps: step..=step, tracer: Tracer::recording(0), opening, if_no_line });
    }

    fn show_trace(&mut self, job: &TraceJob) {
        self.session.runtime.trace_reloads(false);
        let trace = self.runtime().finish_trace(&job.tracer);
        if trace.is_empty() {
            self.tracing.shown.last = self.tracing.shown.last.max(*job.steps.end());
            return self.say_in_stepper(text!(
                "Aucune ligne de tes fichiers n'a été exécutée à ce moment.",
                "No line of your own files ran at that point."
            ));
        }
        self.put_stepper_away();
        let runtime = &self.session.runtime;
        let tracing = &mut self.tracing;
        Rc::make_mut(&mut tracing.breakpoints).follow(&trace.files);
        let mut stepper =
            Stepper::new(trace, runtime.user_files(), tracing.breakpoints.clone(), true, runtime.lang());
        stepper.zoom = tracing.zoom;
        if matches!(job.opening, Opening::End | Opening::Shape(_)) {
            stepper.apply(Move::End);
        }
        match job.opening {
            Opening::Line(lines_before) => stepper.go_to_line(lines_before),
            Opening::Shape(point) => stepper.go_to_shape(point),
            Opening::Start | Opening::End => {}
        }
        tracing.stepper = Some(stepper);
        tracing.shown = RangeOfSteps { first: *job.steps.start(), last: *job.steps.end() };
    }
}
