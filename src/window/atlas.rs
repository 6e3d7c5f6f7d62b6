//! The texture that holds the glyphs in use. It is emptied when full, so its memory is bounded.

use std::collections::HashMap;

use macroquad::miniquad::{RenderingBackend, TextureId};

use crate::render::{Area, Glyph, Mask};

const SIDE: usize = 1024;
/// A larger glyph would crowd out the others, and is drawn like a polygon instead.
pub const LARGEST_GLYPH: usize = 256;

#[derive(Clone, Copy)]
pub struct Slot {
    /// Relative to the pen, in pixels.
    pub area: Area,
    /// In the texture, from 0 to 1.
    pub source: Area,
}

pub struct Atlas {
    pub texture: TextureId,
    pub slots: HashMap<Glyph, Option<Slot>>,
    /// Glyphs are packed in rows: where the next goes, and where the next row starts.
    x: usize,
    y: usize,
    next_row: usize,
}

impl Atlas {
    pub fn new(gl: &mut dyn RenderingBackend) -> Atlas {
        let texture = gl.new_texture_from_rgba8(SIDE as u16, SIDE as u16, &vec![0; SIDE * SIDE * 4]);
        gl.texture_set_filter(
            texture,
            macroquad::miniquad::FilterMode::Nearest,
            macroquad::miniquad::MipmapFilterMode::None,
        );
        Atlas { texture, slots: HashMap::new(), x: 0, y: 0, next_row: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        (self.x, self.y, self.next_row) = (0, 0, 0);
    }

    /// `None` when there is no room left.
    pub fn add(&mut self, gl: &mut dyn RenderingBackend, glyph: Glyph, mask: &Mask) -> Option<Slot> {
        if self.x + mask.width > SIDE {
            (self.x, self.y) = (0, self.next_row);
        }
        if self.y + mask.height > SIDE {
            return None;
        }
        let pixels: Vec<u8> = mask.alpha.iter().flat_map(|alpha| [*alpha; 4]).collect();
        gl.texture_update_part(
            self.texture,
            self.x as i32,
            self.y as i32,
            mask.width as i32,
            mask.height as i32,
            &pixels,
        );
        let [x, y, width, height] =
            [self.x, self.y, mask.width, mask.height].map(|pixels| pixels as f32 / SIDE as f32);
        let area = Area::new(mask.x as f32, mask.y as f32, mask.width as f32, mask.height as f32);
        let slot = Slot { area, source: Area::new(x, y, width, height) };
        self.x += mask.width;
        self.next_row = self.next_row.max(self.y + mask.height);
        self.slots.insert(glyph, Some(slot));
        Some(slot)
    }
}
