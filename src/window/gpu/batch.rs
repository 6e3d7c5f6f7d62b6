//! Gathers quads into macroquad's meshes. A mesh ends when it is full, or when anything changes that its quads share.

use macroquad::material::gl_use_material;
use macroquad::math::Vec2;
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{RenderTarget, Texture2D};
use macroquad::window::get_internal_gl;

use super::materials::{Materials, Mode, Program};
use super::quad::Quad;
use crate::render::Area;

const QUADS_IN_A_MESH: usize = 4096;
/// The two triangles of a quad.
const QUAD_INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];
/// The room that macroquad must give a draw call. It complains of a mesh that fills it exactly.
pub const VERTEX_CAPACITY: usize = 4 * QUADS_IN_A_MESH + 1;
pub const INDEX_CAPACITY: usize = 6 * QUADS_IN_A_MESH + 1;
/// macroquad gives each waiting mesh buffers of full capacity, and never frees them. This bounds them at 11 MB.
const MOST_MESHES_WAITING: usize = 16;

pub struct Batch {
    materials: Materials,
    /// Its width and its height.
    window: [f32; 2],
    /// It has no texture for as long as it holds only shapes.
    mesh: Mesh,
    mesh_has_shapes: bool,
    mesh_is_radial: bool,
    mesh_mode: Mode,
    /// For the quads to come.
    mode: Mode,
    /// Those of a full mesh.
    indices: Vec<u16>,
    clip: Area,
    meshes_waiting: usize,
}

impl Batch {
    /// `None` if the shaders do not compile.
    pub fn new() -> Option<Batch> {
        let quads = 0..QUADS_IN_A_MESH as u16;
        Some(Batch {
            materials: Materials::new()?,
            window: [0.0; 2],
            mesh: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            mesh_has_shapes: false,
            mesh_is_radial: false,
            mesh_mode: Mode::NORMAL,
            mode: Mode::NORMAL,
            indices: quads.flat_map(|quad| QUAD_INDICES.map(|corner| 4 * quad + corner)).collect(),
            clip: Area::new(0.0, 0.0, 0.0, 0.0),
            meshes_waiting: 0,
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
            self.end_mesh();
            self.clip = clip;
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// `None` is the window.
    pub fn set_target(&mut self, target: Option<&RenderTarget>) {
        self.end_mesh();
        let pass = target.map(|target| target.render_pass.raw_miniquad_id());
        // SAFETY: macroquad's context is borrowed for this one call, from the loop's own thread.
        unsafe { get_internal_gl() }.quad_gl.render_pass(pass);
    }

    /// A shape reads no texture, so it joins a mesh of pictures too.
    #[inline(always)]
    pub fn add_shape(&mut self, quad: Quad) {
        self.prepare(false);
        self.mesh_has_shapes = true;
        self.add(quad);
    }

    pub fn add_radial(&mut self, quad: Quad) {
        self.prepare(true);
        self.add(quad);
    }

    #[inline(always)]
    pub fn add_picture(&mut self, quad: Quad, texture: &Texture2D) {
        self.prepare(false);
        if self.mesh.texture.as_ref() != Some(texture) {
            self.switch_to(texture);
        }
        self.add(quad);
    }

    /// Ends the mesh if the next quad needs another material.
    #[inline(always)]
    fn prepare(&mut self, is_radial: bool) {
        if self.mesh_is_radial != is_radial || self.mesh_mode != self.mode {
            self.end_mesh();
            self.mesh_is_radial = is_radial;
            self.mesh_mode = self.mode;
        }
    }

    /// Draws all that was added. After that, the textures that it used may be changed.
    pub fn flush(&mut self) {
        self.end_mesh();
        self.draw_waiting_meshes();
    }

    #[inline(always)]
    fn add(&mut self, quad: Quad) {
        self.mesh.vertices.extend_from_slice(&quad);
        if self.mesh.vertices.len() == 4 * QUADS_IN_A_MESH {
            self.end_mesh();
        }
    }

    fn switch_to(&mut self, texture: &Texture2D) {
        if self.mesh.texture.is_some() {
            self.end_mesh();
        }
        self.mesh.texture = Some(texture.clone());
    }

    fn end_mesh(&mut self) {
        let quads = self.mesh.vertices.len() / 4;
        if quads == 0 {
            return;
        }
        self.mesh.indices.extend_from_slice(&self.indices[..6 * quads]);
        self.use_material();
        let Area { x, y, width, height } = self.clip;
        // SAFETY: macroquad's context is borrowed for this one call, from the loop's own thread.
        unsafe { get_internal_gl() }.quad_gl.scissor(Some((x as i32, y as i32, width as i32, height as i32)));
        draw_mesh(&self.mesh);

        self.mesh.vertices.clear();
        self.mesh.indices.clear();
        self.mesh.texture = None;
        self.mesh_has_shapes = false;
        self.meshes_waiting += 1;
        if self.meshes_waiting == MOST_MESHES_WAITING {
            self.draw_waiting_meshes();
        }
    }

    fn use_material(&mut self) {
        let program = match &self.mesh.texture {
            None if self.mesh_is_radial => Program::Radial,
            None => Program::OnlyShapes,
            Some(_) if self.mesh_has_shapes => Program::Mixed,
            Some(_) => Program::OnlyPictures,
        };
        let Some(material) = self.materials.get(program, self.mesh_mode) else { return };
        gl_use_material(material);
        material.set_uniform("window", self.window);
        if let Some(texture) = &self.mesh.texture {
            material.set_uniform("texel", Vec2::ONE / texture.size());
        }
    }

    fn draw_waiting_meshes(&mut self) {
        // SAFETY: macroquad's context is borrowed for this one call, from the loop's own thread.
        unsafe { get_internal_gl() }.flush();
        self.meshes_waiting = 0;
    }
}
