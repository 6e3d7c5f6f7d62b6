//! The pictures of canvases, by version. A canvas keeps its pixels in Lua, and this only spares gathering them again.

use std::cell::RefMut;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use crate::render::{Painter, Picture};

/// In bytes, besides those that a frame holds.
const MOST_IDLE: usize = 32 << 20;
/// What a picture counts for at least, so that their number is bounded too.
const FEWEST_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct Paintings {
    pictures: FxHashMap<u64, Rc<Picture>>,
    /// Of those that came since the idle ones last went.
    new_bytes: usize,
    painter: Painter,
}

fn weight(picture: &Picture) -> usize {
    picture.bytes_decoded().max(FEWEST_BYTES)
}

impl Context {
    #[inline]
    pub(crate) fn painting(&self, version: u64) -> Option<Rc<Picture>> {
        self.paintings.borrow().pictures.get(&version).cloned()
    }

    pub(crate) fn keep_painting(&self, version: u64, picture: &Rc<Picture>) {
        let Paintings { pictures, new_bytes, .. } = &mut *self.paintings.borrow_mut();
        if *new_bytes > MOST_IDLE {
            pictures.retain(|_, picture| Rc::strong_count(picture) > 1);
            *new_bytes = 0;
        }
        *new_bytes += weight(picture);
        pictures.insert(version, picture.clone());
    }

    /// Its canvas has moved on.
    pub(crate) fn forget_painting(&self, version: u64) {
        let Paintings { pictures, new_bytes, .. } = &mut *self.paintings.borrow_mut();
        if let Some(picture) = pictures.remove(&version) {
            *new_bytes = new_bytes.saturating_sub(weight(&picture));
        }
    }

    pub(crate) fn painter(&self) -> RefMut<'_, Painter> {
        RefMut::map(self.paintings.borrow_mut(), |paintings| &mut paintings.painter)
    }
}
