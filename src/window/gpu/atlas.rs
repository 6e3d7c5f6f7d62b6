//! The one texture that holds the glyphs and the small pictures in use, so that they are drawn in one batch.
//!
//! When it is full it is emptied, and fills again with what is still drawn. If it is *crowded*, which
//! means full again by the next frame, it doubles its side, up to a limit.

use std::rc::Rc;

use macroquad::texture::{Image, Texture2D};
use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::picture::{self, PictureId};
use super::quad::{Fill, Sample};
use super::shelves::Shelves;
use crate::render::{Area, Glyph, Mask, Picture};

/// 4 MB and 16 MB.
const FIRST_SIDE: u16 = 1024;
const LARGEST_SIDE: u16 = 2048;
/// On a side. Anything larger would crowd out the rest.
pub const LARGEST_GLYPH: usize = 256;
const LARGEST_PICTURE: u16 = 512;
/// A canvas may be another picture in each frame.
const LARGEST_CANVAS: u16 = 96;
const RECENT_GLYPHS: usize = 1024;
/// No glyph has this key.
const NO_GLYPH: (u64, Option<GlyphSlot>) = (0, None);

#[derive(Clone, Copy)]
pub struct GlyphSlot {
    /// Relative to the pen, in pixels.
    pub area: Area,
    pub sample: Sample,
}

pub struct Atlas {
    texture: Texture2D,
    shelves: Shelves,
    /// By `Glyph::key`. `None` for a glyph that shows nothing, such as a space.
    glyphs: FxHashMap<u64, Option<GlyphSlot>>,
    /// Copies of some, each with its key, in the one place that this glyph may have. It is quicker than the map.
    recent_glyphs: Box<[(u64, Option<GlyphSlot>)]>,
    /// The top left corner of each, by its address, which its id keeps from any other.
    pictures: FxHashMap<*const Picture, (PictureId, [u16; 2])>,
    frames_since_emptied: u32,
}

impl Atlas {
    pub fn new() -> Atlas {
        Atlas {
            texture: blank_texture(FIRST_SIDE),
            shelves: Shelves::new(FIRST_SIDE),
            glyphs: FxHashMap::default(),
            recent_glyphs: vec![NO_GLYPH; RECENT_GLYPHS].into(),
            pictures: FxHashMap::default(),
            frames_since_emptied: 0,
        }
    }

    pub fn texture(&self) -> &Texture2D {
        &self.texture
    }

    pub fn end_frame(&mut self) {
        self.frames_since_emptied = self.frames_since_emptied.saturating_add(1);
    }

    /// `None` until it has been added.
    #[inline(always)]
    pub fn glyph(&mut self, glyph: Glyph) -> Option<&Option<GlyphSlot>> {
        let key = glyph.key();
        let recent = &mut self.recent_glyphs[glyph.rank() % RECENT_GLYPHS];
        if recent.0 != key {
            *recent = (key, *self.glyphs.get(&key)?);
        }
        Some(&recent.1)
    }

    pub fn add_glyph(&mut self, glyph: Glyph, mask: Option<Mask>, batch: &mut Batch) {
        let slot = mask.and_then(|mask| self.add_mask(&mask, batch));
        self.glyphs.insert(glyph.key(), slot);
    }

    /// Where its top left corner is. `None` until it has been added.
    #[inline]
    pub fn picture(&self, picture: &Rc<Picture>) -> Option<[u16; 2]> {
        self.pictures.get(&Rc::as_ptr(picture)).map(|(_, corner)| *corner)
    }

    /// `None` if it needs a texture of its own: it is large, or emptying the atlas would not be enough.
    pub fn add_picture(&mut self, picture: &Rc<Picture>, batch: &mut Batch) -> Option<[u16; 2]> {
        let [width, height] = picture::size(picture);
        if width.max(height) > if picture.is_of_canvas() { LARGEST_CANVAS } else { LARGEST_PICTURE } {
            return None;
        }
        let corner = if self.is_crowded() && self.shelves.side() == LARGEST_SIDE {
            self.shelves.take([width, height])?
        } else {
            self.make_room([width, height], batch)?
        };
        picture::upload(picture, |pixels| {
            self.write(corner, &Image { bytes: pixels.to_vec(), width, height })
        });
        self.pictures.insert(Rc::as_ptr(picture), (PictureId::of(picture), corner));
        Some(corner)
    }

    fn add_mask(&mut self, mask: &Mask, batch: &mut Batch) -> Option<GlyphSlot> {
        let image = with_border(mask);
        let [x, y] = self.make_room([image.width, image.height], batch)?;
        self.write([x, y], &image);
        let area = Area::new(mask.x as f32, mask.y as f32, mask.width as f32, mask.height as f32);
        let texels = Area { x: f32::from(x + 1), y: f32::from(y + 1), ..area };
        Some(GlyphSlot { area, sample: Sample::new(texels, texels.grown(1.0), Fill::Smooth) })
    }

    fn is_crowded(&self) -> bool {
        self.frames_since_emptied <= 1
    }

    fn make_room(&mut self, size: [u16; 2], batch: &mut Batch) -> Option<[u16; 2]> {
        self.shelves.take(size).or_else(|| {
            // The quads that are waiting still need what is about to be overwritten.
            batch.flush();
            self.empty();
            self.shelves.take(size)
        })
    }

    fn empty(&mut self) {
        let mut side = self.shelves.side();
        if self.is_crowded() && side < LARGEST_SIDE {
            side *= 2;
            self.texture = blank_texture(side);
        }
        self.shelves = Shelves::new(side);
        self.glyphs.clear();
        self.recent_glyphs.fill(NO_GLYPH);
        self.pictures.clear();
        self.frames_since_emptied = 0;
    }

    fn write(&self, [x, y]: [u16; 2], image: &Image) {
        self.texture.update_part(image, x.into(), y.into(), image.width.into(), image.height.into());
    }
}

fn blank_texture(side: u16) -> Texture2D {
    Texture2D::from_rgba8(side, side, &vec![0; 4 * usize::from(side).pow(2)])
}

/// A mask in white. The edges of a turned glyph fade into the empty border.
fn with_border(mask: &Mask) -> Image {
    let width = mask.width + 2;
    let height = mask.height + 2;
    let mut pixels = vec![[0; 4]; width * height];
    for (row, alphas) in pixels.chunks_mut(width).skip(1).zip(mask.alpha.chunks(mask.width)) {
        for (pixel, alpha) in row[1..].iter_mut().zip(alphas) {
            *pixel = [*alpha; 4];
        }
    }
    Image { bytes: pixels.into_flattened(), width: width as u16, height: height as u16 }
}
