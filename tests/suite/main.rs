//! Every test but the smallest, in one binary so that it is linked once.

mod api;
mod boules;
mod config;
mod docs;
mod geometry;
mod morpion;
mod pendu;
mod reload;
mod store;
mod support;
mod ui;
mod variants;
mod window;
