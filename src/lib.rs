//! A 2D game engine for teaching and modding. `docs/architecture.md` is the map of this crate.

// A browser uses only a part of the engine. What is dead shows on the desktop, where all of it is compiled.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod api;
pub mod browser;
mod check;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
mod contest;
pub mod explain;
mod export;
pub mod geometry;
mod physics;
pub mod project;
pub mod render;
pub mod runtime;
pub mod school;
#[cfg(not(target_family = "wasm"))]
mod server;
pub mod session;
pub mod sound;
mod state;
pub mod studio;
mod testing;
pub mod trace;
mod vm;
#[cfg(not(target_family = "wasm"))]
pub mod window;
#[cfg(not(target_family = "wasm"))]
mod workers;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
