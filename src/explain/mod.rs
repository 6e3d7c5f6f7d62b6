//! Errors for people: where, what, and what to try, in French and in English.
//!
//! Every error that a user sees is a [`Fault`]. The rest of this folder turns Lua's own messages into those.
//!
//! | To explain | Start at | Which draws on |
//! |---|---|---|
//! | A script that does not compile | `syntax` | `compiler`, `habits`, `keywords`, `blocks`, `syntax_messages` |
//! | An error as it runs | `running` | `call_site`, `misuse`, `arguments`, `operators`, `culprit` |
//! | Where a nil came from | `origin` | `assignments`, `variables`, `late_state` |
//! | A mistake that Lua accepts | `slips` | |
//!
//! None of them has a syntax tree. They read the script's text, through `code` and `tokens`. The wording that they share
//! with `engine check` is in `names`, `collections` and `elsewhere`.

mod arguments;
mod assignments;
mod blocks;
mod call_site;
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
mod late_state;
pub(crate) mod limits;
mod misuse;
pub(crate) mod names;
mod operators;
mod origin;
mod panics;
mod running;
mod script;
pub mod slips;
mod suggest;
pub mod syntax;
mod syntax_messages;
pub(crate) mod tokens;
mod variables;
mod variant_path;
mod wording;

pub(crate) use call_site::{CallSite, ValueInfo};
pub use code::Code;
pub(crate) use code::{is_keyword, pattern};
pub use fault::{Fault, Result, Spot};
pub use panics::{SHIELD, unless_it_panics};
pub(crate) use running::kind_name;
pub(crate) use script::{Frame, Origin, PROMPT, Script, Scripts};
pub(crate) use suggest::{did_you_mean, hint_among, nearest};
pub(crate) use variant_path::{VariantPath, variant_name};
pub use wording::{Lang, Text};
