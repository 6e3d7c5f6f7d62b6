//! Exact circles and rectangles. Everything goes through `libm`, so that every platform agrees.

pub(crate) mod grid;
mod near;
mod shapes;
mod sweep;
mod union;

pub use near::neighbours;
pub use shapes::{Circle, Point, Rect, Shape, TOLERANCE};
pub use sweep::{Hit, crossing};
pub use union::union_area;
