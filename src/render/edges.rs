//! Where the edges of a shape fall, so that two shapes that touch leave no seam.
//!
//! Two soft edges on one line each cover half of a pixel, and a quarter of the background still shows through. So:
//!
//! | Shape | Its edges |
//! |---|---|
//! | An upright rectangle, picture or clip | Go to the nearest line between pixels. |
//! | A turned rectangle | Are soft only outside it. |
//! | A turned picture | Are hard. |
//! | A polygon with straight sides | Are solid wherever it covers half of a pixel, or its middle. |

use wide::f32x4;

use super::list::nearest_four;
use super::{Area, Color, Form, Sprite, Turn, View};

/// In pixels. Games put edges on round numbers, so the place where rounding tips over is moved off them.
const BIAS: f32 = 0.013_71;
/// In pixels, more than such an error. Neighbours then overlap rather than part.
const OVERLAP: f32 = 0.0005;
/// The same for a turned picture. A GPU rounds its corners to a 256th of a pixel.
const TURNED_OVERLAP: f32 = 1.0 / 128.0;
/// In pixels. A long shape that is thinner is a stroke and no tile, and would look fat if it grew.
const THINNEST_TILE: f32 = 3.0;
/// In pixels. The chords of a curve are shorter.
const STRAIGHT_SIDE: f32 = 12.0;

impl View {
    /// The whole pixels that an upright area gets.
    #[inline(always)]
    pub fn pixels(self, area: Area) -> Area {
        // From its corners, so that neighbours start from the very same number.
        let corners = f32x4::from_array([area.x, area.y, area.x + area.width, area.y + area.height]);
        let seen = f32x4::from_array([self.x, self.y, self.x, self.y]) + corners * self.scale;
        let outwards = f32x4::from_array([-OVERLAP, -OVERLAP, OVERLAP, OVERLAP]);
        let [x, y, right, bottom] = nearest_four(seen + BIAS + outwards).to_array();
        Area { x, y, width: right - x, height: bottom - y }
    }
}

impl Sprite {
    /// Where it goes, in pixels and before the turn.
    #[inline(always)]
    pub fn placed(&self, view: View, turn: Turn) -> Area {
        if turn == Turn::NONE { view.pixels(self.area) } else { view.area(self.area).grown(TURNED_OVERLAP) }
    }
}

/// How much of the treatment a colour gets. Where see-through shapes overlap, that shows more than a seam would.
fn solidity(color: Color) -> f32 {
    let opacity = f32::from(color.0[3]) / 255.0;
    opacity * opacity * opacity * opacity
}

/// Keeps a thin box from vanishing once it is rounded to whole pixels.
#[inline]
pub(super) fn at_least_one_pixel(pixels: Area) -> Area {
    Area { width: pixels.width.max(1.0), height: pixels.height.max(1.0), ..pixels }
}

fn is_stroke(area: Area) -> bool {
    let (thin, long) = (area.width.min(area.height), area.width.max(area.height));
    thin < THINNEST_TILE && long > 4.0 * thin
}

impl Form {
    /// That of a `Command::Box`, with its centre in pixels and before the turn.
    #[inline(always)]
    pub fn placed(
        area: Area,
        corner: f32,
        outline: f32,
        color: Color,
        view: View,
        turn: Turn,
    ) -> (Form, [f32; 2]) {
        let exact = view.area(area);
        let area = if corner > 0.0 {
            exact
        } else if turn == Turn::NONE {
            at_least_one_pixel(view.pixels(area))
        } else if outline > 0.0 || is_stroke(exact) {
            exact
        } else {
            exact.grown(0.5 * solidity(color))
        };
        (Form::of_box(area, corner * view.scale, outline * view.scale), area.centre())
    }
}

/// What the coverage of a filled polygon is multiplied by. Its points are in pixels.
pub fn coverage_gain(points: &[[f32; 2]], color: Color) -> f32 {
    let Some(&[origin_x, origin_y]) = points.first() else { return 1.0 };
    let (mut double_area, mut perimeter, mut longest) = (0.0, 0.0, 0.0_f32);
    for ([x1, y1], [x2, y2]) in points.iter().zip(points.iter().cycle().skip(1)) {
        let side = ((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1)).sqrt();
        double_area += (x1 - origin_x) * (y2 - origin_y) - (x2 - origin_x) * (y1 - origin_y);
        perimeter += side;
        longest = longest.max(side);
    }
    let is_curve = points.len() > 8 && longest < STRAIGHT_SIDE;
    let thickness = f32::abs(double_area) / perimeter;
    let is_stroke = thickness < THINNEST_TILE && perimeter > 20.0 * thickness;
    if is_curve || is_stroke { 1.0 } else { 1.0 + solidity(color) }
}
