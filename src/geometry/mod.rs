//! Exact circles and rectangles. Everything goes through `libm`, so that every platform agrees.

mod shapes;
mod sweep;
mod union;

pub use shapes::{Circle, Point, Rect, Shape, TOLERANCE};
pub use sweep::{Hit, crossing};
pub use union::union_area;
