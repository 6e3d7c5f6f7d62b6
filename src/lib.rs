//! A 2D game engine for teaching and modding. `docs/architecture.md` is the map of this crate.

pub mod api;
pub mod browser;
pub mod check;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod contest;
pub mod explain;
pub mod export;
pub mod geometry;
pub mod project;
pub mod render;
pub mod runtime;
pub mod school;
pub mod session;
pub mod sound;
pub mod studio;
pub mod testing;
mod vm;
#[cfg(not(target_family = "wasm"))]
pub mod window;
#[cfg(not(target_family = "wasm"))]
pub mod workers;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
