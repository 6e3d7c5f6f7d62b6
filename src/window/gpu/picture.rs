//! All that the GPU back end asks of a picture: which one it is, its size, and its pixels.

use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use crate::render::Picture;

/// A picture's address. While this lives no other picture can take that address, though the pixels can be freed.
pub struct PictureId(Weak<Picture>);

impl PictureId {
    pub fn of(picture: &Rc<Picture>) -> PictureId {
        PictureId(Rc::downgrade(picture))
    }

    /// Whether it can never be drawn again.
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl PartialEq for PictureId {
    fn eq(&self, other: &PictureId) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for PictureId {}

impl Hash for PictureId {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_ptr().hash(hasher);
    }
}

/// Its width and its height.
pub fn size(picture: &Picture) -> [u16; 2] {
    let (width, height) = picture.size();
    [width as u16, height as u16]
}

/// Lends its premultiplied RGBA bytes to `send`, which puts them in a texture.
pub fn upload<T>(picture: &Picture, send: impl FnOnce(&[u8]) -> T) -> T {
    send(picture.pixels().data())
}
