//! The shader, as macroquad's materials.
//!
//! One material draws any mix of shapes, glyphs and pictures. A software OpenGL runs both of its branches
//! for every pixel, which doubles the cost of a shape. So a mesh that happens to need only one branch is
//! drawn by the same shader compiled without the other. That never ends a mesh.

use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{PipelineParams, ShaderSource, UniformDesc, UniformType};

pub struct Materials {
    pub mixed: Material,
    pub only_shapes: Material,
    pub only_pictures: Material,
}

impl Materials {
    /// `None` if the shader does not compile.
    pub fn new() -> Option<Materials> {
        Some(Materials {
            mixed: material("at.z < 0.5")?,
            only_shapes: material("true")?,
            only_pictures: material("false")?,
        })
    }
}

/// `is_shape` is the shader's test, in GLSL.
fn material(is_shape: &str) -> Option<Material> {
    let fragment = format!("#version 100\n#define IS_SHAPE {is_shape}\n{}", include_str!("quad.frag"));
    let shaders = ShaderSource::Glsl { vertex: include_str!("quad.vert"), fragment: &fragment };
    let premultiplied =
        BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    let params = MaterialParams {
        pipeline_params: PipelineParams { color_blend: Some(premultiplied), ..Default::default() },
        uniforms: vec![
            UniformDesc::new("window", UniformType::Float2),
            UniformDesc::new("texel", UniformType::Float2),
        ],
        textures: Vec::new(),
    };
    load_material(shaders, params).ok()
}
