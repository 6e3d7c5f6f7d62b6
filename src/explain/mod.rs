//! Errors for people: where, what, and what to try, in French and in English.

mod blocks;
mod code;
pub mod colors;
mod fault;
mod files;
pub mod limits;
pub mod names;
mod running;
mod script;
pub mod slips;
mod suggest;
pub mod syntax;
mod wording;

pub use code::{Code, is_keyword, pattern};
pub use fault::{Fault, Result, Spot};
pub use running::{Held, Scene};
pub use script::{Frame, Origin, Script, Scripts};
pub use suggest::{did_you_mean, hint_among, nearest};
pub use wording::{Lang, Text};
