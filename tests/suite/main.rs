//! Every test but the smallest, in one binary so that it is linked once.

mod alike;
mod api;
mod beginners;
mod belonging;
mod boules;
mod bounds;
mod browser;
mod checking;
mod class;
mod config;
mod contest;
mod docs;
mod drawing;
mod errors;
mod examples;
mod export;
mod fairness;
mod floors;
#[cfg(unix)]
mod full_disk;
mod fuzz;
mod geometry;
mod grading;
mod handout;
mod help;
mod input;
mod jam;
#[cfg(unix)]
mod launcher;
mod laws;
mod learning;
mod licences;
mod limits;
mod lua;
mod maps;
mod marking;
mod mods;
mod modules;
mod morpion;
mod motion;
mod pads;
mod panel;
mod pendu;
mod phones;
mod physics;
mod pictures;
mod platforms;
mod released;
mod reload;
mod replay;
mod rewind;
mod scenes;
#[cfg(target_os = "linux")]
mod serving;
mod shortcuts;
mod sound;
mod starting;
mod stepper;
mod store;
mod support;
mod testing;
mod typing;
mod variants;
#[cfg(target_os = "linux")]
mod vm;
mod window;
