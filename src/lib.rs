//! A 2D game engine for teaching and modding. `docs/architecture.md` is the map of this crate.

pub mod api;
pub mod check;
pub mod cli;
pub mod contest;
pub mod explain;
pub mod geometry;
pub mod project;
pub mod render;
pub mod runtime;
pub mod school;
pub mod session;
pub mod sound;
pub mod studio;
pub mod testing;
pub mod window;
pub mod workers;
