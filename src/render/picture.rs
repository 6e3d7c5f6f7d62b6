//! An image file, whose pixels are decoded when they are needed.

use std::cell::RefCell;
use std::io::Cursor;
use std::rc::Rc;

use tiny_skia::{ColorU8, Pixmap};

use crate::explain::{Fault, Result};
use crate::text;

/// What every GPU of the last fifteen years can hold.
const LONGEST_SIDE: u32 = 4096;

/// Two pictures are equal only when they are the same one.
#[derive(Debug)]
pub struct Picture {
    file: Rc<[u8]>,
    digest: u32,
    size: (u32, u32),
    pixels: RefCell<Option<Rc<Pixmap>>>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        std::ptr::eq(self, other)
    }
}

fn decode(name: &str, bytes: &[u8]) -> Result<Pixmap> {
    let unreadable = || {
        Fault::new(text!("L'image {name} est illisible.", "The image {name} cannot be read.")).hint(text!(
            "Enregistre-la en PNG ou en JPEG, avec au plus {LONGEST_SIDE} pixels de côté.",
            "Save it as PNG or JPEG, at most {LONGEST_SIDE} pixels on a side."
        ))
    };
    let mut reader =
        image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| unreadable())?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(LONGEST_SIDE);
    limits.max_image_height = Some(LONGEST_SIDE);
    reader.limits(limits);
    let image = reader.decode().map_err(|error| unreadable().original(error))?.into_rgba8();
    let mut pixmap = Pixmap::new(image.width(), image.height()).ok_or_else(unreadable)?;
    for (pixel, &image::Rgba([r, g, b, a])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
        *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    Ok(pixmap)
}

impl Picture {
    pub fn decode(name: &str, file: Rc<[u8]>) -> Result<Picture> {
        let pixels = decode(name, &file)?;
        Ok(Picture {
            digest: crc32fast::hash(&file),
            size: (pixels.width(), pixels.height()),
            pixels: RefCell::new(Some(Rc::new(pixels))),
            file,
        })
    }

    /// As it was read.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// A number that stands for its file's contents.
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
        let again = || Rc::new(decode("", &self.file).expect("these bytes were decoded before"));
        self.pixels.borrow_mut().get_or_insert_with(again).clone()
    }

    pub fn drop_pixels(&self) {
        self.pixels.take();
    }
}
