//! A script cannot freeze the engine, or escape it.

mod costs;
mod scripts;
