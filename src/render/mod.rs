//! The display list, and what both back ends share: colours, text layout and coverage masks.

mod canvas;
mod color;
mod cpu;
pub mod curve;
mod edges;
pub mod emoji;
mod files;
mod film;
mod font;
#[cfg(any(test, feature = "small-fonts"))]
mod font_packing;
mod gradient;
pub mod hash;
mod inset;
mod layer;
mod layout;
mod list;
mod load;
mod low_res;
mod marks;
mod mask;
mod metrics;
mod picture;
mod pixel_font;
mod pixels;
mod raster;
mod reduce;
mod turn;

pub use canvas::{Canvas, Transform};
pub use color::Color;
pub use cpu::{Order, Painter, paint, png};
pub(crate) use files::decode_rgba;
pub use files::{Animation, ImageFile, LONGEST_SIDE};
pub use film::Film;
pub use font::Font;
pub use gradient::{Direction, Gradient};
pub use layer::{Blend, DEEPEST_LAYER, Layer};
pub use layout::{Align, Glyph, Style, Typesetter};
pub use list::{Area, Command, Frame, Label, Sprite, View};
pub use load::Excess;
pub use mask::{Edges, Mask};
pub use picture::Picture;
pub use raster::Form;
pub use turn::Turn;
