//! How far a pupil has come in a course. It is a stored value.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Course, Exercise};
use crate::explain::{Result, Text};
use crate::project::{Sources, store};

/// Its folder, which is beside the pupil's work, so that it travels with it.
pub const PROGRESS: &str = ".progress";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub done: BTreeSet<String>,
    /// How many hints were shown, for each exercise.
    pub hints: BTreeMap<String, usize>,
    /// The pupil's share of the course.
    pub part: Option<u64>,
}

impl Progress {
    pub fn load(sources: &Sources, course: &Course) -> Result<Progress> {
        Ok(store::load(sources, &course.name)?
            .and_then(|value| serde_yaml::from_value(value).ok())
            .unwrap_or_default())
    }

    pub fn save(&self, sources: &Sources, course: &Course) -> Result<()> {
        store::save(
            sources,
            &course.name,
            serde_yaml::to_value(self).map_err(|error| Text::same(error.to_string()))?,
        )
    }

    pub fn is_mine(&self, exercise: &Exercise) -> bool {
        self.part.is_none() || exercise.part.is_none() || self.part == exercise.part
    }

    /// The first exercise left to do from this one on, or failing that before it.
    pub fn next(&self, course: &Course, from: usize) -> Option<usize> {
        let is_left = |index: &usize| {
            let exercise = &course.exercises[*index];
            self.is_mine(exercise) && !self.done.contains(&exercise.name)
        };
        (from..course.exercises.len()).chain(0..from).find(is_left)
    }
}
