//! A game's files: finding, decoding, validating and watching them.
//!
//! Only `disk` and `watch` touch the operating system. The rest works on a [`Files`].

pub mod archive;
pub mod builtin;
mod bundle;
pub mod config;
mod decode;
mod disk;
pub mod fields;
pub mod level;
mod main_script;
mod memory;
pub mod pack;
mod place;
pub mod schema;
pub mod settings;
mod shelf;
mod sources;
pub mod store;
pub mod template;
pub mod tree;
#[cfg(not(target_family = "wasm"))]
mod watch;
pub mod yaml;

pub use bundle::Bundle;
pub use decode::decode;
pub use disk::{Disk, Found};
pub use memory::{Memory, Tree};
pub use pack::Pack;
pub use place::{Area, Files, Place, tidy};
pub use shelf::Shelf;
pub use sources::{Contents, File, Sources, TextFile};
#[cfg(not(target_family = "wasm"))]
pub use watch::Watcher;
