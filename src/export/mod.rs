//! Hands a game on: as one executable, or as web pages. The workshop is exported as pages too.
//!
//! A browser has no disk, so it only has `site`, which makes pages in memory.

#[cfg(not(target_family = "wasm"))]
mod gather;
#[cfg(not(target_family = "wasm"))]
mod output;
#[cfg(not(target_family = "wasm"))]
mod pages;
#[cfg(not(target_family = "wasm"))]
mod program;
mod site;
#[cfg(not(target_family = "wasm"))]
mod variant;

#[cfg(not(target_family = "wasm"))]
pub use output::{Form, game, workshop};
pub use site::{Site, escaped};
#[cfg(not(target_family = "wasm"))]
pub use variant::variant;
