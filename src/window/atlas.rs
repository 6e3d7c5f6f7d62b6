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
        Atlas { texture, slots: HashMap::new(), x: 0, y: 0, next_row: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        (self.x, self.y, self.next_row) = (0, 0, 0);
    }

    /// `None` when there is no room left.
    pub fn add(&mut self, gl: &mut dyn RenderingBackend, glyph: Glyph, mask: &Mask) -> Option<Slot> {
        let (width, height) = (mask.width + 2, mask.height + 2);
        if self.x + width > SIDE {
            (self.x, self.y) = (0, self.next_row);
        }
        if self.y + height > SIDE {
            return None;
        }
        // A turned glyph is smoothed, and would pick up what lies beside it without an empty border.
        let mut pixels = vec![0; width * height * 4];
        for (row, alphas) in pixels.chunks_mut(width * 4).skip(1).zip(mask.alpha.chunks(mask.width)) {
            row.chunks_mut(4).skip(1).zip(alphas).for_each(|(pixel, alpha)| pixel.fill(*alpha));
        }
        gl.texture_update_part(
            self.texture,
            self.x as i32,
            self.y as i32,
            width as i32,
            height as i32,
            &pixels,
        );
        let [x, y, across, down] =
            [self.x + 1, self.y + 1, mask.width, mask.height].map(|pixels| pixels as f32 / SIDE as f32);
        let area = Area::new(mask.x as f32, mask.y as f32, mask.width as f32, mask.height as f32);
        let slot = Slot { area, source: Area::new(x, y, across, down) };
        self.x += width;
        self.next_row = self.next_row.max(self.y + height);
        self.slots.insert(glyph, Some(slot));
        Some(slot)
    }
}
