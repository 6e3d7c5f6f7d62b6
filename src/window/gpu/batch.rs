//! Gathers quads, and draws them many at a time. A batch ends when it is full, or when anything changes that its quads
//! share.
//!
//! It draws through miniquad, the layer under macroquad, which would need four vertices for each quad, and copy them twice.

use macroquad::miniquad::{PassAction, RenderPass, UniformsSource};
use macroquad::texture::{RenderTarget, Texture2D};

use super::buffers::{Buffers, Quads};
use super::materials::{Materials, Mode, Program, Uniforms};
use super::quad::Quad;
use super::with_gl;
use crate::render::Area;

pub struct Batch {
    materials: Materials,
    buffers: Buffers,
    /// Its width and its height.
    window: [f32; 2],
    /// `None` is the window.
    target: Option<RenderPass>,
    clip: Area,
    /// For the quads to come.
    next_mode: Mode,
    quads: Quads,
    /// There is none for as long as the quads are all shapes.
    texture: Option<Texture2D>,
    /// Whether that is the atlas, which is quicker to check than comparing two textures.
    reads_atlas: bool,
    has_shapes: bool,
    is_radial: bool,
    mode: Mode,
}

impl Batch {
    /// `None` if the shaders do not compile.
    pub fn new() -> Option<Batch> {
        Some(Batch {
            materials: Materials::new()?,
            buffers: with_gl(Buffers::new),
            window: [0.0; 2],
            target: None,
            clip: Area::NOTHING,
            next_mode: Mode::NORMAL,
            quads: Quads::new(),
            texture: None,
            reads_atlas: false,
            has_shapes: false,
            is_radial: false,
            mode: Mode::NORMAL,
        })
    }

    pub fn set_window(&mut self, window: Area) {
        self.window = [window.width, window.height];
    }

    pub fn clip(&self) -> Area {
        self.clip
    }

    pub fn set_clip(&mut self, clip: Area) {
        if clip != self.clip {
            self.flush();
            self.clip = clip;
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.next_mode = mode;
    }

    /// `None` is the window.
    pub fn set_target(&mut self, target: Option<&RenderTarget>) {
        self.flush();
        self.target = target.map(|target| target.render_pass.raw_miniquad_id());
    }

    /// A shape reads no texture, so it joins a batch of pictures too.
    #[inline(always)]
    pub fn add_shape(&mut self, quad: Quad) {
        self.prepare(false);
        self.has_shapes = true;
        self.quads.push(quad);
    }

    pub fn add_radial(&mut self, quad: Quad) {
        self.prepare(true);
        self.quads.push(quad);
    }

    /// As `add_picture`. The atlas flushes the batch before it takes another texture.
    #[inline(always)]
    pub fn add_from_atlas(&mut self, quad: Quad, atlas: &Texture2D) {
        self.prepare(false);
        if !self.reads_atlas {
            self.switch_to(atlas);
            self.reads_atlas = true;
        }
        self.quads.push(quad);
    }

    pub fn add_picture(&mut self, quad: Quad, texture: &Texture2D) {
        self.prepare(false);
        self.switch_to(texture);
        self.quads.push(quad);
    }

    /// Ends the batch if the next quad has no room in it, or needs another material.
    #[inline(always)]
    fn prepare(&mut self, is_radial: bool) {
        if self.quads.is_full() || self.is_radial != is_radial || self.mode != self.next_mode {
            self.flush();
            self.is_radial = is_radial;
            self.mode = self.next_mode;
        }
    }

    #[inline(never)]
    fn switch_to(&mut self, texture: &Texture2D) {
        if self.texture.as_ref().is_some_and(|current| current != texture) {
            self.flush();
        }
        self.texture.get_or_insert_with(|| texture.clone());
    }

    /// Draws all that was added. After that, the textures that it used may be changed.
    #[inline(never)]
    pub fn flush(&mut self) {
        if !self.quads.is_empty() {
            self.draw();
        }
        self.quads.clear();
        self.texture = None;
        self.reads_atlas = false;
        self.has_shapes = false;
    }

    pub fn end_frame(&mut self) {
        self.flush();
        with_gl(|gl| self.buffers.end_frame(gl));
    }

    fn program(&self) -> Program {
        match self.texture {
            None if self.is_radial => Program::Radial,
            None => Program::OnlyShapes,
            Some(_) if self.has_shapes => Program::Mixed,
            Some(_) => Program::OnlyPictures,
        }
    }

    fn draw(&mut self) {
        let Some(pipeline) = self.materials.get(self.program(), self.mode) else { return };
        let texture = self.texture.take().unwrap_or_else(Texture2D::empty);
        let uniforms = Uniforms { window: self.window, texel: texture.size().recip().into() };
        let texture = texture.raw_miniquad_id();
        let Area { x, y, width, height } = self.clip;
        // OpenGL counts rows from the bottom.
        let from_bottom = self.window[1] - (y + height);
        with_gl(|gl| {
            gl.begin_pass(self.target, PassAction::Nothing);
            gl.apply_pipeline(&pipeline);
            gl.apply_scissor_rect(x as i32, from_bottom as i32, width as i32, height as i32);
            gl.apply_uniforms(UniformsSource::table(&uniforms));
            self.buffers.draw(gl, &self.quads, texture);
            gl.end_render_pass();
        });
    }
}
