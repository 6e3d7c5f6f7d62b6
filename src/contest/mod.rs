//! Matches that the engine plays by itself, in a game's real screens, through its `referee.lua`.

pub mod arena;
pub mod batches;
mod collection;
pub mod entrants;
mod player;
pub mod round_robin;
pub mod variants;

const MODULE: &str = "engine.contest";
