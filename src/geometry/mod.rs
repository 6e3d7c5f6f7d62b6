//! Exact circles and rectangles. Everything goes through `libm`, so that every platform agrees.

mod shapes;
mod union;

pub use shapes::{Circle, Point, Rect, Shape, TOLERANCE};
pub use union::union_area;
