//! Matches that the engine plays by itself, in a game's real screens, through its `referee.lua`.

pub mod arena;
mod collection;
pub mod entrants;
pub mod variants;

const MODULE: &str = "engine.contest";
