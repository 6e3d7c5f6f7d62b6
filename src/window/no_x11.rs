//! Stands in for `x11.rs` on the systems that have no X11.

use super::keyboard::Stroke;
use super::screen::Screen;

pub fn screen() -> Option<Screen> {
    None
}

pub enum Connection {}

impl Connection {
    pub fn of_window() -> Option<Connection> {
        None
    }

    pub fn has_input(&self) -> Option<bool> {
        match *self {}
    }

    pub fn next_stroke(&self) -> Option<Stroke> {
        match *self {}
    }
}
