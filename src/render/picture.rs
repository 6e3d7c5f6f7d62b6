//! Pixels that never change: those of a file, of one frame of an animation, or of a canvas at one moment.

use std::borrow::Cow;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use tiny_skia::{IntSize, Pixmap};

use super::files;
use super::reduce::Copies;

#[derive(Debug)]
enum Origin {
    /// A file of one picture. Its pixels can be dropped, and decoded again.
    File(Rc<[u8]>),
    /// Its pixels are all that there is.
    Memory,
    /// The same, and they may well be drawn only once.
    Canvas,
}

/// Two pictures are equal only when they are the same one.
#[derive(Debug)]
pub struct Picture {
    origin: Origin,
    digest: u32,
    size: (u32, u32),
    pixels: RefCell<Option<Rc<Pixmap>>>,
    copies: RefCell<Copies>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Picture {
    fn new(origin: Origin, digest: u32, pixels: Pixmap) -> Picture {
        let size = (pixels.width(), pixels.height());
        Picture {
            origin,
            digest,
            size,
            pixels: RefCell::new(Some(Rc::new(pixels))),
            copies: RefCell::default(),
        }
    }

    pub(super) fn of_file(file: Rc<[u8]>, pixels: Pixmap) -> Picture {
        let digest = crc32fast::hash(&file);
        Picture::new(Origin::File(file), digest, pixels)
    }

    pub(super) fn in_memory(digest: u32, pixels: Pixmap) -> Picture {
        Picture::new(Origin::Memory, digest, pixels)
    }

    /// `None` if the pixels do not match the size.
    pub fn of_canvas(version: u64, (width, height): (u32, u32), pixels: &[u32]) -> Option<Picture> {
        let pixels =
            Pixmap::from_vec(bytemuck::cast_slice(pixels).to_vec(), IntSize::from_wh(width, height)?)?;
        Some(Picture::new(Origin::Canvas, (version >> 32) as u32, pixels))
    }

    pub fn is_of_canvas(&self) -> bool {
        matches!(self.origin, Origin::Canvas)
    }

    /// A smaller copy of it.
    pub(super) fn derive(&self, pixels: Pixmap) -> Picture {
        Picture::new(if self.is_of_canvas() { Origin::Canvas } else { Origin::Memory }, self.digest, pixels)
    }

    pub(super) fn copies(&self) -> RefMut<'_, Copies> {
        self.copies.borrow_mut()
    }

    /// As a file that a browser can show.
    pub fn encoded(&self) -> Cow<'_, [u8]> {
        match &self.origin {
            Origin::File(file) => Cow::Borrowed(file),
            _ => {
                let straight = Pixmap::clone(&self.pixels()).take_demultiplied();
                Cow::Owned(super::cpu::encode_png(&straight, self.size).unwrap_or_default())
            }
        }
    }

    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// A number that stands for its contents, and is the same on every machine.
    pub fn digest(&self) -> u32 {
        self.digest
    }

    /// What its pixels take.
    pub fn bytes_decoded(&self) -> usize {
        4 * self.size.0 as usize * self.size.1 as usize
    }

    pub fn is_decoded(&self) -> bool {
        self.pixels.borrow().is_some()
    }

    /// Premultiplied.
    pub fn pixels(&self) -> Rc<Pixmap> {
        let again = || match &self.origin {
            Origin::File(file) => Rc::new(files::decode_again(file)),
            _ => unreachable!("only a file's pixels are dropped"),
        };
        self.pixels.borrow_mut().get_or_insert_with(again).clone()
    }

    pub fn can_drop_pixels(&self) -> bool {
        matches!(self.origin, Origin::File(_))
    }

    pub fn drop_pixels(&self) {
        if self.can_drop_pixels() {
            self.pixels.take();
            self.copies.take();
        }
    }
}
