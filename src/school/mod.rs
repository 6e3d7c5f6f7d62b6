//! Courses that check themselves, and the grading of a class.

mod course;
pub mod evidence;
#[cfg(not(target_family = "wasm"))]
pub mod grading;
mod judge;
mod lesson;
pub mod progress;
#[cfg(not(target_family = "wasm"))]
pub mod report;
pub mod rubric;
#[cfg(not(target_family = "wasm"))]
pub mod sheet;
pub mod submissions;

pub use course::{Course, Exercise};
pub use judge::{Judge, Outcome, Verdict};
pub use lesson::Lesson;
