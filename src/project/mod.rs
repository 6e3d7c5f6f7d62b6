//! A game's files: where they are kept, what they hold, and how they travel.
//!
//! The rest of the engine takes everything from here, and never names the three sub-folders.

mod formats;
mod packaging;
mod storage;

pub use formats::{config, decode, fields, level, schema, settings, store, yaml};
pub use packaging::{Bundle, Pack, archive, pack, template};
#[cfg(not(target_family = "wasm"))]
pub use storage::Watcher;
pub use storage::{Area, Contents, Disk, File, Files, Found, Memory, Place, Shelf, Sources, TextFile, Tree};
pub use storage::{builtin, tidy, tree, write};
