//! Every test but the smallest, in one binary so that it is linked once.

mod api;
mod boules;
mod config;
mod docs;
mod drawing;
mod errors;
mod examples;
mod export;
mod fuzz;
mod geometry;
mod limits;
mod live;
mod modules;
mod morpion;
mod motion;
mod panel;
mod pendu;
mod reload;
mod replay;
mod starting;
mod store;
mod support;
mod ui;
mod variants;
mod window;
