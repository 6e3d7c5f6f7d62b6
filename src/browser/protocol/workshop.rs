//! The part of the protocol that only the workshop uses: projects, the reference, lessons and tests.

use serde::{Deserialize, Serialize};

use super::{Changes, Files, Mark};
use crate::browser::bytes::Bytes;
use crate::school::Verdict;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub html: Bytes,
    /// What it leaves out, in words. It may be empty.
    pub omissions: String,
}

/// What a project starts as.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Template {
    pub main: Option<String>,
    pub course: Option<String>,
    pub files: Files,
    /// The built-in files that it runs on, to be read, and copied if they are changed.
    pub given: Files,
}

/// A function of the engine, for completions and the reference.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Declaration {
    pub name: String,
    /// Empty for a global.
    pub module: String,
    pub signature: String,
    /// Empty if it returns nothing.
    pub returns: String,
    pub about: String,
    /// A sentence for each table of options.
    pub options: Vec<String>,
    pub example: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CourseEntry {
    pub name: String,
    pub title: String,
    /// Whether it is a teacher's, and not built in.
    pub is_given: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    pub games: Vec<String>,
    pub courses: Vec<CourseEntry>,
    pub functions: Vec<Declaration>,
    /// The built-in pictures, which any project may draw.
    pub pictures: Files,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Check,
    Advance,
    Hint,
    /// One share of the course, or with 0 all of it.
    TakePart(u64),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Study {
    pub course: String,
    pub files: Files,
    /// Without one, the first exercise that is left to do.
    pub current: Option<usize>,
    pub wish: Wish,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseEntry {
    pub title: String,
    pub file: String,
    pub done: bool,
    pub part: Option<u64>,
    /// Whether it is in the pupil's share.
    pub is_mine: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub exercises: Vec<ExerciseEntry>,
    pub current: usize,
    /// The share that the pupil has taken.
    pub part: Option<u64>,
    pub task: String,
    pub file: String,
    /// The script that shows the exercise, if there is one.
    pub play: Option<String>,
    /// Those that were asked for.
    pub hints: Vec<String>,
    pub has_hint: bool,
    /// Names the exercises that this check has taken the tick from.
    pub lost: Option<String>,
    pub verdict: Verdict,
    pub changes: Changes,
}

/// The tests of one file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestList {
    pub file: String,
    pub tests: Vec<String>,
    /// Why it does not load.
    pub failure: Option<Failure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    pub mark: Mark,
    /// As a terminal shows it.
    pub report: String,
    pub printed: String,
    /// The screen, when it is not the picture that was expected.
    pub screenshot: Option<Screenshot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screenshot {
    /// That of the expected picture.
    pub path: String,
    pub png: Bytes,
}
