//! The GPU back end: everything is a quad, in large batches. Round shapes come from a distance shader.

use std::rc::Rc;

use macroquad::miniquad::*;

use super::atlas::{Atlas, LARGEST_GLYPH};
use crate::render::{Area, Color, Command, Form, Frame, Glyph, Mask, Picture, Sprite, Turn, View};

/// As many as 16-bit indices can reach.
const BATCH: usize = 16_000;

#[repr(C)]
#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 2],
    local: [f32; 2],
    shape: [f32; 4],
    color: [u8; 4],
}

/// The quads from `first` up to the next call's, which share a texture (or none) and a clip.
struct Call {
    first: usize,
    texture: Option<TextureId>,
    clip: Area,
}

pub struct Gpu {
    gl: Box<dyn RenderingBackend>,
    shapes: Pipeline,
    textures: Pipeline,
    vertex_buffer: BufferId,
    index_buffer: BufferId,
    atlas: Atlas,
    /// Each with whether it is drawn crisp.
    pictures: Vec<(Rc<Picture>, bool, TextureId)>,
    vertices: Vec<Vertex>,
    calls: Vec<Call>,
    window: Area,
    clip: Area,
    turn: Turn,
}

fn pipeline(gl: &mut dyn RenderingBackend, fragment: &str, images: Vec<String>) -> Pipeline {
    let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("window", UniformType::Float2)] };
    let source = ShaderSource::Glsl { vertex: include_str!("quad.vert"), fragment };
    // Like any other failure to get a usable OpenGL, this panic is explained by `window::play`.
    let shader = gl.new_shader(source, ShaderMeta { images, uniforms }).expect("the shaders compile");
    let attributes = [
        ("position", VertexFormat::Float2),
        ("local", VertexFormat::Float2),
        ("shape", VertexFormat::Float4),
        ("color", VertexFormat::Byte4),
    ];
    let premultiplied =
        BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let params = PipelineParams { color_blend: Some(premultiplied), ..Default::default() };
    gl.new_pipeline(
        &[BufferLayout::default()],
        &attributes.map(|(name, format)| VertexAttribute::new(name, format)),
        shader,
        params,
    )
}

impl Gpu {
    pub fn new() -> Gpu {
        let mut gl = window::new_rendering_backend();
        let indices: Vec<u16> =
            (0..BATCH as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner)).collect();
        let nothing = Area::new(0.0, 0.0, 0.0, 0.0);
        Gpu {
            shapes: pipeline(&mut *gl, include_str!("shape.frag"), Vec::new()),
            textures: pipeline(&mut *gl, include_str!("texture.frag"), vec!["picture".into()]),
            vertex_buffer: gl.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Vertex>(4 * BATCH),
            ),
            index_buffer: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&indices),
            ),
            atlas: Atlas::new(&mut *gl),
            gl,
            pictures: Vec::new(),
            vertices: Vec::new(),
            calls: Vec::new(),
            window: nothing,
            clip: nothing,
            turn: Turn::NONE,
        }
    }

    /// Paints frames over one another, each fitted to the window, on the first one's background.
    pub fn paint(&mut self, layers: [&Frame; 2], (width, height): (f32, f32)) {
        self.window = Area::new(0.0, 0.0, width, height);
        let [r, g, b, _] = layers[0].background.0.map(|part| f32::from(part) / 255.0);
        self.gl.begin_default_pass(PassAction::Clear {
            color: Some((r, g, b, 1.0)),
            depth: None,
            stencil: None,
        });
        for frame in layers {
            let view = View::fit(frame, width, height);
            for command in [Command::Clip(None), Command::Turn(Turn::NONE)].iter().chain(&frame.commands) {
                self.draw(frame, view, command);
            }
        }
        self.flush();
        self.gl.end_render_pass();
        self.gl.commit_frame();
        let copies = |picture| self.pictures.iter().filter(|(other, ..)| other == picture).count();
        let unused: Vec<_> = self
            .pictures
            .iter()
            .filter(|(picture, ..)| Rc::strong_count(picture) == copies(picture))
            .map(|entry| entry.2)
            .collect();
        for (.., texture) in self.pictures.extract_if(.., |(.., texture)| unused.contains(texture)) {
            self.gl.delete_texture(texture);
        }
    }

    fn draw(&mut self, frame: &Frame, view: View, command: &Command) {
        match command {
            Command::Clip(clip) => self.clip = view.clip(frame, *clip).intersection(self.window),
            Command::Veil(color) => {
                let before = (self.clip, self.turn);
                (self.clip, self.turn) = (self.window, Turn::NONE);
                self.block(self.window, 0.0, 0.0, *color);
                (self.clip, self.turn) = before;
            }
            Command::Turn(turn) => self.turn = turn.seen(view),
            Command::Box { area, corner, outline, color } => {
                self.block(view.area(*area), corner * view.scale, outline * view.scale, *color)
            }
            Command::Line { from, to, width, color } => {
                let (form, turn) = Form::of_line(view.point(*from), view.point(*to), width * view.scale);
                let vertex =
                    |local| Vertex { position: turn.point(local), local, shape: shape(form), color: color.0 };
                self.quad(None, corners(form.reach()).map(vertex));
            }
            Command::Polygon { points, outline, color } => {
                if let Some(mask) = Mask::polygon(points, *outline, view, self.turn, self.clip) {
                    let turn = std::mem::replace(&mut self.turn, Turn::NONE);
                    self.mask(&mask, 0, 0, *color);
                    self.turn = turn;
                }
            }
            Command::Text(label) => {
                label.place(view, self.in_sight(), |glyph, x, y| self.glyph(glyph, x, y, label.color))
            }
            Command::Image(sprite) => self.sprite(sprite, sprite.placed(view, self.turn)),
        }
    }

    /// What the clip leaves, before the turn.
    fn in_sight(&self) -> Area {
        self.turn.inverse().bounds(self.clip)
    }

    fn sprite(&mut self, sprite: &Sprite, exact: Area) {
        let shown = exact.intersection(self.in_sight());
        let ([x, y, width, height], picture) = (sprite.source.map(f32::from), &sprite.picture.0);
        let (across, down) = (picture.width() as f32, picture.height() as f32);
        // The part of the texture along one axis, from the shares of the sprite that are skipped and shown.
        let axis = |skipped: f32, share: f32, start: f32, length: f32, flipped| {
            if flipped {
                (start + (1.0 - skipped) * length, -share * length)
            } else {
                (start + skipped * length, share * length)
            }
        };
        let (u, du) = axis(
            (shown.x - exact.x) / exact.width,
            shown.width / exact.width,
            x / across,
            width / across,
            sprite.flipped[0],
        );
        let (v, dv) = axis(
            (shown.y - exact.y) / exact.height,
            shown.height / exact.height,
            y / down,
            height / down,
            sprite.flipped[1],
        );
        // Half a pixel inside, so that no neighbour on a sheet bleeds in.
        let bounds =
            [(x + 0.5) / across, (y + 0.5) / down, (x + width - 0.5) / across, (y + height - 0.5) / down];
        let texture = self.texture(&sprite.picture, sprite.crisp);
        self.textured(texture, shown, Area::new(u, v, du, dv), bounds, sprite.tint.fade(sprite.opacity));
    }

    fn block(&mut self, area: Area, corner: f32, outline: f32, color: Color) {
        let (form, [x, y]) = (Form::of_box(area, corner, outline), area.centre());
        let shown = View { scale: 1.0, x, y }.area(form.reach()).intersection(self.in_sight());
        if !shown.is_empty() {
            let shape = shape(form);
            self.quad(
                None,
                corners(shown).map(|position| Vertex {
                    position,
                    local: [position[0] - x, position[1] - y],
                    shape,
                    color: color.0,
                }),
            );
        }
    }

    fn textured(&mut self, texture: TextureId, area: Area, source: Area, bounds: [f32; 4], color: Color) {
        if !area.is_empty() {
            let (positions, locals) = (corners(area), corners(source));
            self.quad(
                Some(texture),
                std::array::from_fn(|i| Vertex {
                    position: positions[i],
                    local: locals[i],
                    shape: bounds,
                    color: color.0,
                }),
            );
        }
    }

    fn mask(&mut self, mask: &Mask, x: i32, y: i32, color: Color) {
        for (run, alpha) in mask.runs(x, y) {
            self.block(run, 0.0, 0.0, color.fade(f32::from(alpha) / 255.0));
        }
    }

    fn glyph(&mut self, glyph: Glyph, x: i32, y: i32, color: Color) {
        let slot = match self.atlas.slots.get(&glyph).copied().ok_or_else(|| glyph.mask()) {
            Ok(slot) => slot,
            Err(None) => *self.atlas.slots.entry(glyph).or_default(),
            Err(Some(mask)) if mask.width.max(mask.height) > LARGEST_GLYPH => {
                return self.mask(&mask, x, y, color);
            }
            Err(Some(mask)) => self.atlas.add(&mut *self.gl, glyph, &mask).or_else(|| {
                self.flush();
                self.atlas.clear();
                self.atlas.add(&mut *self.gl, glyph, &mask)
            }),
        };
        if let Some(slot) = slot {
            let area = Area { x: slot.area.x + x as f32, y: slot.area.y + y as f32, ..slot.area };
            self.textured(self.atlas.texture, area, slot.source, [0.0, 0.0, 1.0, 1.0], color);
        }
    }

    fn texture(&mut self, picture: &Rc<Picture>, crisp: bool) -> TextureId {
        if let Some((.., texture)) =
            self.pictures.iter().find(|known| known.0 == *picture && known.1 == crisp)
        {
            return *texture;
        }
        let texture = self.gl.new_texture_from_rgba8(
            picture.0.width() as u16,
            picture.0.height() as u16,
            picture.0.data(),
        );
        self.gl.texture_set_filter(
            texture,
            if crisp { FilterMode::Nearest } else { FilterMode::Linear },
            MipmapFilterMode::None,
        );
        self.pictures.push((picture.clone(), crisp, texture));
        texture
    }

    fn quad(&mut self, texture: Option<TextureId>, vertices: [Vertex; 4]) {
        if self.vertices.len() == 4 * BATCH {
            self.flush();
        }
        if self.calls.last().is_none_or(|call| call.texture != texture || call.clip != self.clip) {
            self.calls.push(Call { first: self.vertices.len() / 4, texture, clip: self.clip });
        }
        self.vertices
            .extend(vertices.map(|vertex| Vertex { position: self.turn.point(vertex.position), ..vertex }));
    }

    fn flush(&mut self) {
        if self.vertices.is_empty() {
            return;
        }
        self.gl.buffer_update(self.vertex_buffer, BufferSource::slice(&self.vertices));
        let ends = self.calls.iter().skip(1).map(|call| call.first).chain([self.vertices.len() / 4]);
        for (Call { first, texture, clip }, end) in self.calls.iter().zip(ends) {
            self.gl.apply_pipeline(if texture.is_some() { &self.textures } else { &self.shapes });
            self.gl.apply_bindings_from_slice(&[self.vertex_buffer], self.index_buffer, texture.as_slice());
            self.gl.apply_uniforms(UniformsSource::table(&[self.window.width, self.window.height]));
            self.gl.apply_scissor_rect(
                clip.x as i32,
                (self.window.height - clip.y - clip.height) as i32,
                clip.width as i32,
                clip.height as i32,
            );
            self.gl.draw(6 * *first as i32, 6 * (end - first) as i32, 1);
        }
        self.vertices.clear();
        self.calls.clear();
    }
}

fn corners(Area { x, y, width, height }: Area) -> [[f32; 2]; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

fn shape(Form { core: [across, down], corner, thickness }: Form) -> [f32; 4] {
    [across, down, corner, thickness]
}
