//! Errors for people: where, what, and what to try, in French and in English.

mod fault;
mod script;
mod suggest;
mod wording;

pub use fault::{Fault, Result, Spot};
pub use script::{Frame, Origin, Script, Scripts, Trace};
pub use suggest::{did_you_mean, hint_among, nearest};
pub use wording::{Lang, Text};
