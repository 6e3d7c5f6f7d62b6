//! Opens the stepper on the game: goes back before some steps, and makes them again with a tracer on.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Studio;
use super::stepper::{Move, Stepper, Wish};
use crate::explain::{Lang, Result, Text};
use crate::project::Memory;
use crate::runtime::{Event, Launch, Status};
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
enum Aim {
    Show,
    ShowOrSearch,
    /// The lines are only counted, to find the last step that has some.
    Search {
        found: Option<u64>,
    },
}

/// A trace that is being made. Step 0 is the load.
struct Order {
    steps: RangeInclusive<u64>,
    tracer: Tracer,
    opening: Opening,
    aim: Aim,
}

/// How the game stood before the stepper took it back in time.
#[derive(Clone, Copy)]
struct Before {
    step: u64,
    was_paused: bool,
    /// As opposed to rewound, or watched in a replay.
    was_live: bool,
}

#[derive(Default)]
pub struct Tracing {
    pub stepper: Option<Stepper>,
    /// The first and last steps on show.
    shown: (u64, u64),
    order: Option<Order>,
    before: Option<Before>,
    breakpoints: Rc<Breakpoints>,
    /// Whether the game stops at them. Closing the stepper lets it run free.
    is_armed: bool,
    zoom: i32,
    /// If the stepper is all there is, with no game behind it: what makes its trace.
    source: Option<Box<dyn Fn() -> Result<Trace>>>,
}

impl Studio {
    /// Only a stepper, on a trace that is made elsewhere, and again at each save. Closing it ends the studio.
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

    /// Whether F1 opens it. A game that is being played keeps that key.
    pub(super) fn offers_stepper(&self) -> bool {
        let is_playing = *self.runtime().status() == Status::Running && self.runtime().is_game();
        self.panel.open || self.tracing.is_armed || !is_playing
    }

    /// On the last step in which the game's code ran. For a program that is no game, on all its run.
    pub(super) fn open_stepper(&mut self, opening: Option<Opening>) {
        if self.is_hurrying() {
            return;
        }
        let (now, ages) = (self.position().0, self.runtime().ages());
        let last = now.saturating_sub(ages.of_code);
        let first = if self.runtime().is_game() { last } else { now.saturating_sub(ages.of_start) };
        let has_stopped = matches!(self.runtime().status(), Status::Broken(_) | Status::Asking);
        let opening = opening.unwrap_or(if has_stopped { Opening::End } else { Opening::Start });
        let aim =
            if matches!(opening, Opening::Shape(_)) || has_stopped { Aim::Show } else { Aim::ShowOrSearch };
        self.session.runtime.trace_reloads(ages.is_of_failed_reload);
        self.order(Order { steps: first..=last, tracer: Tracer::recording(0), opening, aim });
    }

    fn order(&mut self, order: Order) {
        let Some(history) = self.history() else { return };
        let before =
            Before { step: self.position().0, was_paused: self.paused, was_live: self.playback.is_none() };
        self.tracing.before.get_or_insert(before);
        self.paused = true;
        match order.steps.start().checked_sub(1) {
            Some(step) => self.go_near(step, &history),
            None => {
                let (guard, tracer) = (self.guard, Some(order.tracer.clone()));
                self.start_over(|setup| history.play(guard, &Setup { tracer, ..setup.clone() }));
                self.session.runtime.trace_with(None);
            }
        }
        self.session.runtime.set_catching_up(true);
        self.goal = Some(*order.steps.end());
        self.tracing.order = Some(order);
    }

    /// Makes a step, with the tracer that it calls for. With no order and no breakpoint there is none.
    pub(super) fn with_tracer(&mut self, step: impl FnOnce(&mut Studio)) {
        let next = self.position().0 + 1;
        let tracer = match &self.tracing.order {
            Some(order) => order.steps.contains(&next).then(|| order.tracer.clone()),
            None => self.breakpoint_watcher(),
        };
        let Some(tracer) = tracer else { return step(self) };
        let lines_before = tracer.lines();
        self.session.runtime.trace_with(Some(tracer.clone()));
        step(self);
        self.session.runtime.trace_with(None);
        match &mut self.tracing.order {
            Some(Order { aim: Aim::Search { found }, .. }) if tracer.lines() > lines_before => {
                *found = Some(next)
            }
            None if tracer.has_hit() => {
                let lines = tracer.lines() - 1;
                let tracer = Tracer::recording(lines.saturating_sub(MOST_LINES / 4));
                self.order(Order {
                    steps: next..=next,
                    tracer,
                    opening: Opening::Line(lines),
                    aim: Aim::Show,
                });
            }
            _ => {}
        }
    }

    fn breakpoint_watcher(&mut self) -> Option<Tracer> {
        if !self.tracing.is_armed || self.is_hurrying() || self.is_stepping() {
            return None;
        }
        Rc::make_mut(&mut self.tracing.breakpoints).follow(&self.session.runtime.user_files());
        Some(Tracer::watching(self.tracing.breakpoints.clone()))
    }

    /// To be called when the steps that were hurried through have been made.
    pub(super) fn fill_order(&mut self) {
        let Some(order) = self.tracing.order.take() else { return };
        let Order { steps, tracer, opening, aim } = &order;
        let again = tracer.for_the_end().filter(|_| matches!(opening, Opening::End | Opening::Shape(_)));
        if let Some(tracer) = again.filter(|_| !tracer.has_skipped()) {
            return self.order(Order { tracer, ..order });
        }
        match *aim {
            Aim::Search { found: Some(step) } => self.trace_step(step, *opening, Aim::Show),
            Aim::Search { found: None } if *steps.start() == 0 && tracer.lines() > 0 => {
                self.trace_step(0, *opening, Aim::Show);
            }
            Aim::ShowOrSearch if tracer.lines() == 0 && *steps.start() > 0 => {
                let last = steps.start() - 1;
                let (steps, aim) = (last.saturating_sub(LONGEST_SEARCH)..=last, Aim::Search { found: None });
                self.order(Order { steps, tracer: Tracer::counting(), aim, ..order });
            }
            _ => self.show_trace(&order),
        }
    }

    fn trace_step(&mut self, step: u64, opening: Opening, aim: Aim) {
        self.order(Order { steps: step..=step, tracer: Tracer::recording(0), opening, aim });
    }

    fn show_trace(&mut self, order: &Order) {
        self.session.runtime.trace_reloads(false);
        let trace = self.runtime().finish_trace(&order.tracer);
        if trace.is_empty() {
            self.tracing.shown.1 = self.tracing.shown.1.max(*order.steps.end());
            return self.say_in_stepper(text!(
                "Aucune ligne de tes fichiers n'a été exécutée à ce moment.",
                "No line of your own files ran at that point."
            ));
        }
        self.put_stepper_away();
        let (runtime, tracing) = (&self.session.runtime, &mut self.tracing);
        Rc::make_mut(&mut tracing.breakpoints).follow(&trace.files);
        let mut stepper =
            Stepper::new(trace, runtime.user_files(), tracing.breakpoints.clone(), true, runtime.lang());
        stepper.zoom = tracing.zoom;
        if matches!(order.opening, Opening::End | Opening::Shape(_)) {
            stepper.make(Move::End);
        }
        match order.opening {
            Opening::Line(lines_before) => stepper.go_to_line(lines_before),
            Opening::Shape(point) => stepper.go_to_shape(point),
            Opening::Start | Opening::End => {}
        }
        tracing.stepper = Some(stepper);
        tracing.shown = (*order.steps.start(), *order.steps.end());
    }

    /// If it is not open, the game goes on as it was.
    fn say_in_stepper(&mut self, message: Text) {
        match &mut self.tracing.stepper {
            Some(stepper) => stepper.say(message),
            None => {
                self.close_stepper();
                self.inform(&message);
            }
        }
    }

    /// Its breakpoints and its size are kept for the next.
    fn put_stepper_away(&mut self) {
        if let Some(stepper) = self.tracing.stepper.take() {
            self.tracing.breakpoints = stepper.breakpoints;
            self.tracing.zoom = stepper.zoom;
        }
    }

    fn catch_up_with(&mut self, step: u64) {
        self.session.runtime.set_catching_up(true);
        self.goal = Some(step);
        while self.is_hurrying() {
            self.hurry();
        }
    }

    /// Takes the game back to how it stood.
    fn close_stepper(&mut self) {
        self.put_stepper_away();
        self.tracing.is_armed = false;
        self.panel.closing |= self.tracing.source.is_some();
        let Some(before) = self.tracing.before.take() else { return };
        self.catch_up_with(before.step);
        if before.was_live {
            self.resume();
        }
        self.paused = before.was_paused;
    }

    /// Past the last step that was played, the game makes a new one.
    fn trace_later_step(&mut self) {
        let next = self.tracing.shown.1 + 1;
        self.catch_up_with(next - 1);
        let Some(before) = self.tracing.before else { return };
        let is_playing = *self.runtime().status() == Status::Running && self.runtime().is_busy();
        if next > self.position().1 && before.was_live && is_playing {
            self.resume();
            self.paused = true;
            self.step();
        }
        if next > self.position().1 {
            return self.say_in_stepper(text!(
                "Le programme n'est pas allé plus loin.",
                "The program went no further."
            ));
        }
        self.tracing.before = Some(Before { step: before.step.max(next), ..before });
        self.trace_step(next, Opening::Start, Aim::Show);
    }

    pub(super) fn move_stepper(&mut self, wanted: Move) {
        if self.is_hurrying() {
            return;
        }
        match self.tracing.stepper.as_mut().and_then(|stepper| stepper.make(wanted)) {
            None => {}
            Some(Wish::Close) => self.close_stepper(),
            Some(Wish::LaterStep) => self.trace_later_step(),
            Some(Wish::EarlierStep) => match self.tracing.shown.0.checked_sub(1) {
                Some(step) => self.trace_step(step, Opening::End, Aim::ShowOrSearch),
                None => self.say_in_stepper(text!(
                    "C'est le début du programme.",
                    "This is the start of the program."
                )),
            },
            Some(Wish::GoOn) => {
                self.close_stepper();
                self.resume();
                self.tracing.is_armed = !self.tracing.breakpoints.is_empty();
                let has_ended = !self.runtime().is_game() && *self.runtime().status() == Status::Running;
                if self.tracing.is_armed && (has_ended || self.runtime().is_broken()) {
                    self.inform(&text!(
                        "Aucun point d'arrêt n'a été atteint. F5 relance le programme jusqu'au premier.",
                        "No breakpoint was reached. F5 runs the program again, up to the first."
                    ));
                } else if self.tracing.is_armed {
                    self.inform(&text!(
                        "Le programme s'arrêtera au prochain point d'arrêt. F1 les montre.",
                        "The program will stop at the next breakpoint. F1 shows them."
                    ));
                }
            }
        }
    }

    /// For a stepper with no game behind it.
    fn trace_again(&mut self) {
        let lang = self.runtime().lang();
        let Tracing { source: Some(source), stepper: Some(old), .. } = &mut self.tracing else { return };
        match source() {
            Ok(trace) if old.shows(&trace) => {}
            Ok(trace) => {
                Rc::make_mut(&mut old.breakpoints).follow(&trace.files);
                let mut stepper = Stepper::new(trace, Vec::new(), old.breakpoints.clone(), false, lang);
                stepper.zoom = old.zoom;
                stepper
                    .say(text!("Voici l'essai de ton nouveau code.", "This is the call on your new code."));
                *old = stepper;
            }
            Err(_) => old.say(text!(
                "Ton fichier a maintenant une erreur : ceci est encore son ancien code.",
                "Your file now has an error: this is still its old code."
            )),
        }
    }

    /// While it is open, all input is the stepper's. A save closes it, since its trace is of the old code.
    pub(super) fn tick_stepper(&mut self) {
        for event in self.queue.next_step() {
            let is_live = self.tracing.before.is_some_and(|before| before.was_live);
            let copied = self.tracing.stepper.as_ref().and_then(|stepper| stepper.copied_by(&event));
            self.copied = copied.or(self.copied.take());
            let is_restart = matches!(&event, Event::KeyDown(key) if key.is("f5"));
            if !self.is_hurrying()
                && (event == Event::Close || is_live && (event == Event::Refresh || is_restart))
            {
                self.close_stepper();
                self.tracing.is_armed = is_restart && !self.tracing.breakpoints.is_empty();
                self.paused &= !is_restart;
                self.queue.push(event);
            } else if event == Event::Refresh {
                self.trace_again();
            } else if let Some(wanted) =
                self.tracing.stepper.as_mut().and_then(|stepper| stepper.hear(&event))
            {
                self.move_stepper(wanted);
            }
        }
    }
}
