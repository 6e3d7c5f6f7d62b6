//! Errors for people: where, what, and what to try, in French and in English.

mod assignments;
mod blocks;
mod code;
pub(crate) mod collections;
pub(crate) mod colors;
mod compiler;
mod culprit;
mod elsewhere;
mod fault;
mod files;
mod habits;
mod keywords;
pub(crate) mod limits;
pub(crate) mod names;
mod operators;
mod origin;
mod running;
mod scene;
mod script;
pub mod slips;
mod suggest;
pub mod syntax;
pub(crate) mod tokens;
mod variables;
mod variant_path;
mod wording;

pub use code::Code;
pub(crate) use code::{is_keyword, pattern};
pub use fault::{Fault, Result, Spot};
pub(crate) use running::kind_name;
pub(crate) use scene::{Held, Scene};
pub(crate) use script::{Frame, Origin, PROMPT, Script, Scripts};
pub(crate) use suggest::{did_you_mean, hint_among, nearest};
pub(crate) use variant_path::{VariantPath, variant_name};
pub use wording::{Lang, Text};
