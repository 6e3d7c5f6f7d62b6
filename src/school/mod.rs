//! Courses that check themselves, and the grading of a class.

mod course;
pub mod evidence;
pub mod grading;
mod judge;
pub mod progress;
pub mod report;
pub mod rubric;
pub mod sheet;
pub mod submissions;

pub use course::{Course, Exercise};
pub use judge::{Judge, Outcome, Verdict};
