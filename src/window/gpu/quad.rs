//! Shapes and pictures as quads. A quad is one record, from which `quad.vert` works out the four corners.

use macroquad::miniquad::{VertexAttribute, VertexFormat};

use crate::render::{Area, Color, Direction, Form, Gradient, Turn};

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Quad {
    /// The window's pixel of its first corner.
    origin: [f32; 2],
    /// From there to the next corner across, then to the next one down.
    sides: [f32; 4],
    /// What it covers: for a shape, in pixels from its centre; for a picture or a glyph, in texels.
    inside: [f32; 4],
    /// For a shape, its [`Form`]. For a picture or a glyph, the corners of what may be read in the texture.
    bounds: [f32; 4],
    color: [u8; 4],
    /// That of the far side, or of the rim of a disc.
    far_color: [u8; 4],
    /// Its [`Fill`], then whether its colour changes across, and whether it does downwards.
    style: [u8; 4],
}

/// The corners of any quad, as shares of its sides.
pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// What the shader gets: a corner from the first buffer, and the fields of a quad from the second.
pub const ATTRIBUTES: [VertexAttribute; 8] = [
    VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
    VertexAttribute::with_buffer("origin", VertexFormat::Float2, 1),
    VertexAttribute::with_buffer("sides", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("inside", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("bounds", VertexFormat::Float4, 1),
    VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
    VertexAttribute::with_buffer("far_color", VertexFormat::Byte4, 1),
    VertexAttribute::with_buffer("style", VertexFormat::Byte4, 1),
];

#[derive(Clone, Copy)]
pub enum Fill {
    Shape = 0,
    Smooth = 1,
    Crisp = 2,
}

/// What a quad shows of a texture, in texels.
#[derive(Clone, Copy)]
pub struct Sample {
    shown: Area,
    /// The middles of the outermost texels that may be read.
    limits: [f32; 4],
    fill: Fill,
}

impl Sample {
    /// `shown` has a negative width or height when it is flipped. Smoothing reads nothing outside `readable`, so that
    /// no neighbour on a sheet or in the atlas bleeds in.
    #[inline(always)]
    pub fn new(shown: Area, readable: Area, fill: Fill) -> Sample {
        let Area { x, y, width, height } = readable;
        Sample { shown, limits: [x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5], fill }
    }

    /// What is left of it in `part`, when all of it covers `area`.
    pub fn cut(self, area: Area, part: Area) -> Sample {
        let whole = self.shown;
        // Texels for each pixel.
        let across = whole.width / area.width;
        let down = whole.height / area.height;
        let shown = Area {
            x: whole.x + (part.x - area.x) * across,
            y: whole.y + (part.y - area.y) * down,
            width: part.width * across,
            height: part.height * down,
        };
        Sample { shown, ..self }
    }
}

/// The part of a form that lies in `area`, when the form is at `centre`.
#[inline(always)]
pub fn shape(form: Form, centre: [f32; 2], area: Area, turn: Turn, color: Color) -> Quad {
    let from_centre = Area { x: area.x - centre[0], y: area.y - centre[1], ..area };
    let form = [form.core[0], form.core[1], form.corner, form.thickness];
    quad(area, turn, Fill::Shape, from_centre, form, color)
}

/// As [`shape`]. The colours of a straight gradient are those at the quad's sides.
pub fn gradient(form: Form, centre: [f32; 2], area: Area, turn: Turn, gradient: &Gradient) -> Quad {
    let mut quad = shape(form, centre, area, turn, gradient.colors[0]);
    let axis = match gradient.direction {
        Direction::Right => 0,
        Direction::Down => 1,
        Direction::Outward => return Quad { far_color: gradient.colors[1].0, ..quad },
    };
    let color_at = |place: f32| gradient.color_at(0.5 + 0.5 * place / (form.core[axis] + form.corner)).0;
    let start = quad.inside[axis];
    let length = quad.inside[2 + axis];
    quad.color = color_at(start);
    quad.far_color = color_at(start + length);
    quad.style[1 + axis] = 1;
    quad
}

#[inline(always)]
pub fn picture(sample: Sample, area: Area, turn: Turn, color: Color) -> Quad {
    quad(area, turn, sample.fill, sample.shown, sample.limits, color)
}

#[inline(always)]
fn quad(area: Area, turn: Turn, fill: Fill, inside: Area, bounds: [f32; 4], color: Color) -> Quad {
    let Turn { across, down, .. } = turn;
    Quad {
        origin: turn.point([area.x, area.y]),
        sides: [area.width * across[0], area.width * across[1], area.height * down[0], area.height * down[1]],
        inside: [inside.x, inside.y, inside.width, inside.height],
        bounds,
        color: color.0,
        far_color: color.0,
        style: [fill as u8, 0, 0, 0],
    }
}
