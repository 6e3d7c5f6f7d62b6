//! The display list, and what both back ends share: colours, text layout and coverage masks.

mod canvas;
mod color;
mod cpu;
mod font;
mod list;
mod mask;
mod picture;

pub use canvas::{Canvas, Transform};
pub use color::Color;
pub use cpu::{paint, png};
pub use font::{Align, Font, Glyph, Style};
pub use list::{Area, Command, Frame, Label, View};
pub use mask::Mask;
pub use picture::Picture;
