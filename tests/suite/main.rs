//! Every test but the smallest, in one binary so that it is linked once.

mod api;
mod boules;
mod config;
mod docs;
mod errors;
mod fuzz;
mod geometry;
mod limits;
mod live;
mod morpion;
mod panel;
mod pendu;
mod reload;
mod replay;
mod store;
mod support;
mod ui;
mod variants;
mod window;
