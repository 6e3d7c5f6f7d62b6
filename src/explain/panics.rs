//! A library that panics on a user's file must not take the engine with it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

/// Calls a function, and returns even if that panics.
type Shield = fn(&mut dyn FnMut());

/// Set by the driver of a platform that does not unwind, as WebAssembly does not.
pub static SHIELD: OnceLock<Shield> = OnceLock::new();

/// Returns `None` if `work` panics. What it was changing may then be half done, and must not be used again.
pub fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    let Some(shield) = SHIELD.get() else { return catch_unwind(AssertUnwindSafe(work)).ok() };
    let mut work = Some(work);
    let mut result = None;
    shield(&mut || result = work.take().map(|work| work()));
    result
}
