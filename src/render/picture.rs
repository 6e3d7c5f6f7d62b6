//! A decoded image.

use std::io::Cursor;

use tiny_skia::{ColorU8, Pixmap};

use crate::explain::{Fault, Result};
use crate::text;

/// What every GPU of the last fifteen years can hold.
const LONGEST_SIDE: u32 = 4096;

/// Premultiplied. Two pictures are equal only when they are the same one.
#[derive(Debug)]
pub struct Picture(pub Pixmap);

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Picture {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Picture> {
        let unreadable = || {
            Fault::new(text!("L'image {name} est illisible.", "The image {name} cannot be read.")).hint(
                text!(
                    "Enregistre-la en PNG ou en JPEG, avec au plus {LONGEST_SIDE} pixels de côté.",
                    "Save it as PNG or JPEG, at most {LONGEST_SIDE} pixels on a side."
                ),
            )
        };
        let mut reader =
            image::io::Reader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| unreadable())?;
        let mut limits = image::io::Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
        reader.limits(limits);
        let image = reader.decode().map_err(|error| unreadable().original(error))?.into_rgba8();
        let mut pixmap = Pixmap::new(image.width(), image.height()).ok_or_else(unreadable)?;
        for (pixel, &image::Rgba([r, g, b, a])) in pixmap.pixels_mut().iter_mut().zip(image.pixels()) {
            *pixel = ColorU8::from_rgba(r, g, b, a).premultiply();
        }
        Ok(Picture(pixmap))
    }
}
