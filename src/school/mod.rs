//! Courses that check themselves, and the grading of a class.

mod answers;
mod course;
mod evidence;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod grading;
#[cfg(not(target_family = "wasm"))]
mod handout;
mod judge;
mod ledger;
mod lesson;
#[cfg(not(target_family = "wasm"))]
mod package;
pub(crate) mod progress;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod report;
pub(crate) mod rubric;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod sheet;
pub(crate) mod submissions;
mod verify;
mod zipped;

pub use answers::Answer;
pub use course::{Course, Exercise};
pub(crate) use judge::Outcome;
pub use judge::{Judge, Verdict};
pub(crate) use ledger::Ledger;
pub(crate) use lesson::{Change, Lesson};
pub use verify::{Verification, verify};
