//! Every test but the smallest, in one binary so that it is linked once.

mod api;
mod boules;
mod bounds;
mod browser;
mod checking;
mod config;
mod contest;
mod docs;
mod drawing;
mod errors;
mod examples;
mod export;
mod floors;
#[cfg(unix)]
mod full_disk;
mod fuzz;
mod geometry;
mod grading;
mod input;
#[cfg(unix)]
mod launcher;
mod laws;
mod learning;
mod limits;
mod live;
mod mods;
mod modules;
mod morpion;
mod motion;
mod panel;
mod pendu;
mod released;
mod reload;
mod reload_habits;
mod replay;
mod rewind;
mod scenes;
mod standard_lua;
mod starting;
mod store;
mod support;
mod testing;
mod ui;
mod variants;
mod vm;
mod window;
