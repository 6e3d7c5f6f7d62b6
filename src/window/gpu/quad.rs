//! Shapes and pictures as macroquad's vertices, which one shader draws.
//!
//! | Field | For a shape | For a picture or a glyph |
//! |---|---|---|
//! | `position` | The window's pixel, and the [`Fill`] as `z`. | The same. |
//! | `uv` | Pixels from the shape's centre. | The place in the texture, in texels. |
//! | `normal` | The [`Form`]. | The corners of what may be read in the texture. |

use macroquad::math::{Vec2, Vec4, vec3, vec4};
use macroquad::models::Vertex;

use crate::render::{Area, Color, Direction, Form, Gradient, Turn};

pub type Quad = [Vertex; 4];

#[derive(Clone, Copy)]
pub enum Fill {
    Shape = 0,
    Smooth = 1,
    Crisp = 2,
}

/// What a quad shows of a texture, in texels.
pub struct Sample {
    /// It has a negative width or height when it is flipped.
    pub shown: Area,
    /// Smoothing reads nothing outside this, so that no neighbour on a sheet or in the atlas bleeds in.
    pub readable: Area,
    pub fill: Fill,
}

/// The part of a form that lies in `area`, when the form is at `centre`.
#[inline]
pub fn shape(form: Form, centre: [f32; 2], area: Area, turn: Turn, color: Color) -> Quad {
    let from_centre = Area { x: area.x - centre[0], y: area.y - centre[1], ..area };
    let form = vec4(form.core[0], form.core[1], form.corner, form.thickness);
    quad(area, turn, Fill::Shape, from_centre, form, color)
}

/// As [`shape`]. The colours of a straight gradient are those of the quad's corners.
pub fn gradient(form: Form, centre: [f32; 2], area: Area, turn: Turn, gradient: &Gradient) -> Quad {
    let mut quad = shape(form, centre, area, turn, gradient.colors[0]);
    let share = |place: f32, axis: usize| 0.5 + 0.5 * place / (form.core[axis] + form.corner);
    let [red, green, blue, alpha] = gradient.colors[1].0.map(f32::from);
    for vertex in &mut quad {
        match gradient.direction {
            Direction::Right => vertex.color = gradient.color_at(share(vertex.uv.x, 0)).0,
            Direction::Down => vertex.color = gradient.color_at(share(vertex.uv.y, 1)).0,
            // A disc has no core, which leaves room for the colour of its rim.
            Direction::Outward => {
                vertex.normal.x = 256.0 * red + green;
                vertex.normal.y = 256.0 * blue + alpha;
            }
        }
    }
    quad
}

#[inline]
pub fn picture(sample: Sample, area: Area, turn: Turn, color: Color) -> Quad {
    let Area { x, y, width, height } = sample.readable;
    // The middles of the outermost texels.
    let limits = vec4(x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5);
    quad(area, turn, sample.fill, sample.shown, limits, color)
}

#[inline(always)]
fn quad(area: Area, turn: Turn, fill: Fill, uv: Area, normal: Vec4, color: Color) -> Quad {
    let positions = corners(area);
    let uvs = corners(uv);
    let vertex = |corner: usize| {
        let [x, y] = turn.point(positions[corner]);
        let position = vec3(x, y, f32::from(fill as u8));
        Vertex { position, uv: Vec2::from(uvs[corner]), color: color.0, normal }
    };
    [vertex(0), vertex(1), vertex(2), vertex(3)]
}

fn corners(Area { x, y, width, height }: Area) -> [[f32; 2]; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}
