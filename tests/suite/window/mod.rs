//! The real window. These tests need Xvfb and xdotool, and say so when they are missing.

mod input;
mod pictures;
mod playing;
