//! Shows what the CPU back end paints. Where OpenGL is only software, that is several times faster than
//! the GPU back end.
//!
//! The pixels reach the window by OpenGL's own calls: macroquad would draw them as a textured quad, which
//! is just the work that is slow there.

use std::ffi::CStr;

use macroquad::miniquad::gl::*;

use crate::render::{Frame, Order, Painter};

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
        let is_better = match std::env::var("ENGINE_RENDERER").as_deref() {
            Ok("cpu") => true,
            Ok("gpu") => false,
            _ => SOFTWARE.iter().any(|name| gl_text(RENDERER).contains(name)),
        };
        let major_version = gl_text(GL_VERSION).chars().find_map(|digit| digit.to_digit(10));
        // Copying a framebuffer came with OpenGL 3.
        if !is_better || major_version < Some(3) {
            return None;
        }
        let mut soft = Soft { painter: Painter::default(), texture: 0, framebuffer: 0, size: (0, 0) };
        // SAFETY: the window's context is current, and each call writes one number.
        unsafe {
            glGenTextures(1, &mut soft.texture);
            glGenFramebuffers(1, &mut soft.framebuffer);
        }
        Some(soft)
    }

    pub fn paint(&mut self, layers: [&Frame; 2], (width, height): (f32, f32)) {
        let (width, height) = (width as i32, height as i32);
        if self.size != (width, height) {
            self.resize(width, height);
        }
        let pixels = self.painter.paint_in(Order::BlueFirst, &layers, width as usize, height as usize);
        // SAFETY: the context is current, and both `pixels` and the texture are `width` by `height`.
        unsafe {
            glBindTexture(GL_TEXTURE_2D, self.texture);
            glTexSubImage2D(
                GL_TEXTURE_2D,
                0,
                0,
                0,
                width,
                height,
                BGRA,
                GL_UNSIGNED_BYTE,
                pixels.as_ptr().cast(),
            );
            // miniquad remembers that no texture is bound between frames.
            glBindTexture(GL_TEXTURE_2D, 0);

            glColorMask(1, 1, 1, 1);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.framebuffer);
            glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);

            // macroquad clears the window before each frame. We cover all of it, so this spares that work.
            glColorMask(0, 0, 0, 0);
        }
    }

    fn resize(&mut self, width: i32, height: i32) {
        self.size = (width, height);
        let no_pixels = std::ptr::null();
        // SAFETY: the context is current, and with no pixels given, none is read.
        unsafe {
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
                no_pixels,
            );
            glBindFramebuffer(GL_READ_FRAMEBUFFER, self.framebuffer);
            glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self.texture, 0);
        }
    }
}

fn gl_text(name: GLenum) -> String {
    // SAFETY: the window's context is current, and it gives either null or a text that ends with a zero.
    unsafe {
        let text = glGetString(name);
        if text.is_null() {
            String::new()
        } else {
            CStr::from_ptr(text.cast()).to_string_lossy().into_owned()
        }
    }
}
