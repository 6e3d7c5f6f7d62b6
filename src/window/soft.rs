//! Shows what the CPU back end paints. Where OpenGL is only software, that is several times faster than going through it.

use std::ffi::CStr;

use macroquad::miniquad::gl::*;

use crate::render::{Frame, Painter};

const RENDERER: GLenum = 0x1f01;
/// The order of a window's own pixels. In any other, the copy takes ten times as long.
const BGRA: GLenum = 0x80e1;
const SOFTWARE: [&str; 5] = ["llvmpipe", "softpipe", "swrast", "SwiftShader", "Basic Render"];

pub struct Soft {
    painter: Painter,
    texture: GLuint,
    framebuffer: GLuint,
    size: (i32, i32),
}

impl Soft {
    /// `None` where the GPU is to be used. `ENGINE_RENDERER`, `cpu` or `gpu`, overrides the guess.
    pub fn if_better() -> Option<Soft> {
        // SAFETY: the window's context is current, and these texts last as long as it does.
        let [renderer, version] = [RENDERER, GL_VERSION].map(|name| unsafe {
            let text = glGetString(name);
            if text.is_null() { Default::default() } else { CStr::from_ptr(text.cast()).to_string_lossy() }
        });
        let is_better = match std::env::var("ENGINE_RENDERER").as_deref() {
            Ok("cpu") => true,
            Ok("gpu") => false,
            _ => SOFTWARE.iter().any(|name| renderer.contains(name)),
        };
        // Copying a framebuffer came with OpenGL 3.
        let major = version.chars().find_map(|digit| digit.to_digit(10));
        (is_better && major >= Some(3)).then(|| {
            let (mut texture, mut framebuffer) = (0, 0);
            // SAFETY: as above; each call writes one number.
            unsafe {
                glGenTextures(1, &mut texture);
                glGenFramebuffers(1, &mut framebuffer);
            }
            Soft { painter: Painter::default(), texture, framebuffer, size: (0, 0) }
        })
    }

    pub fn paint(&mut self, layers: [&Frame; 2], (width, height): (f32, f32)) {
        let (width, height) = (width as i32, height as i32);
        let pixels = self.painter.paint(&layers, width as usize, height as usize);
        pixels
            .iter_mut()
            .for_each(|pixel| *pixel = *pixel & 0xff00_ff00 | (*pixel & 0x00ff_00ff).rotate_left(16));
        let pixels = pixels.as_ptr().cast();
        // SAFETY: the context is current, and there are `width` by `height` pixels.
        unsafe {
            if std::mem::replace(&mut self.size, (width, height)) != (width, height) {
                glBindTexture(GL_TEXTURE_2D, self.texture);
                glTexImage2D(
                    GL_TEXTURE_2D,
                    0,
                    GL_RGBA as i32,
                    width,
                    height,
                    0,
                    BGRA,
                    GL_UNSIGNED_BYTE,
                    std::ptr::null(),
                );
                glBindFramebuffer(GL_READ_FRAMEBUFFER, self.framebuffer);
                glFramebufferTexture2D(
                    GL_READ_FRAMEBUFFER,
                    GL_COLOR_ATTACHMENT0,
                    GL_TEXTURE_2D,
                    self.texture,
                    0,
                );
            }
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, BGRA, GL_UNSIGNED_BYTE, pixels);
            glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        }
    }
}
