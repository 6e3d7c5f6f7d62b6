//! Errors for people: where, what, and what to try, in French and in English.

mod blocks;
mod code;
pub(crate) mod colors;
mod culprit;
mod fault;
mod files;
pub(crate) mod limits;
pub(crate) mod names;
mod running;
mod script;
pub mod slips;
mod suggest;
pub mod syntax;
mod variant_path;
mod wording;

pub use code::Code;
pub(crate) use code::{is_keyword, pattern};
pub use fault::{Fault, Result, Spot};
pub(crate) use running::{Held, Scene};
pub(crate) use script::{Frame, Origin, PROMPT, Script, Scripts};
pub(crate) use suggest::{did_you_mean, hint_among, nearest};
pub(crate) use variant_path::{VariantPath, variant_name};
pub use wording::{Lang, Text};
