//! One pupil's way through a course, in a terminal or in the workshop.

use std::rc::Rc;

use super::progress::Progress;
use super::{Course, Exercise, Judge, Verdict};
use crate::explain::{Lang, Text};
use crate::project::Files;

pub struct Lesson<'a> {
    pub course: &'a Course,
    work: Rc<dyn Files>,
    lang: Lang,
    pub progress: Progress,
    pub current: usize,
    /// Of the last check.
    pub verdict: Verdict,
}

impl<'a> Lesson<'a> {
    /// At the first exercise that is left to do.
    pub fn new(course: &'a Course, work: Rc<dyn Files>, progress: Progress, lang: Lang) -> Lesson<'a> {
        let current = progress.next(course, 0).unwrap_or(course.exercises.len() - 1);
        Lesson { course, work, lang, progress, current, verdict: Verdict::default() }
    }

    pub fn exercise(&self) -> &'a Exercise {
        &self.course.exercises[self.current]
    }

    pub fn check(&mut self) -> bool {
        self.verdict = Judge::new(self.course, self.work.clone(), self.lang).check(self.exercise());
        let (name, done) = (self.exercise().name.clone(), &mut self.progress.done);
        let _ = if self.verdict.passed() { done.insert(name) } else { done.remove(&name) };
        self.verdict.passed()
    }

    /// Checks, and moves on for as long as exercises pass. At the end they are all checked once more.
    /// Returns those that it went past.
    pub fn advance(&mut self) -> Vec<&'a Exercise> {
        let mut passed = Vec::new();
        while self.check() {
            passed.push(self.exercise());
            let Some(next) = self.progress.next(self.course, self.current) else {
                self.stop_at_first_failure();
                break;
            };
            self.current = next;
        }
        passed
    }

    fn stop_at_first_failure(&mut self) {
        for (index, exercise) in self.course.exercises.iter().enumerate() {
            if self.progress.is_mine(exercise) {
                self.current = index;
                if !self.check() {
                    return;
                }
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.progress.next(self.course, 0).is_none()
    }

    /// Those that have been given.
    pub fn hints(&self) -> &'a [Text] {
        let Exercise { name, hints, .. } = self.exercise();
        &hints[..self.progress.hints.get(name).map_or(0, |shown| hints.len().min(*shown))]
    }

    /// Says whether there was another to give.
    pub fn give_hint(&mut self) -> bool {
        let (exercise, given) = (self.exercise(), self.hints().len());
        self.progress.hints.insert(exercise.name.clone(), exercise.hints.len().min(given + 1));
        given < exercise.hints.len()
    }
}
