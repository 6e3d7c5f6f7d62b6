//! Pictures, fonts and sound files: read once, and again when their file is saved.
//!
//! A decoded photo or song is many times larger than its file. So only the latest stay decoded, and the others are
//! decoded again when they are next used. A game cannot tell, except by the time that it takes.

use std::cell::RefMut;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::sound_files::{SoundCache, SoundFile};
use super::{Act, Context};
use crate::explain::{Result, VariantPath};
use crate::project::{Area, File, Place, tidy};
use crate::render::{Font, ImageFile, Picture};
use crate::text;
use crate::vm::Wait;

/// In bytes. The pictures of the frame being drawn stay, whatever they take.
const MOST_DECODED: usize = 256 << 20;
/// In bytes, for the frames of all animated files, which stay decoded.
const MOST_ANIMATED: usize = 512 << 20;

/// What each path was found to hold.
#[derive(Clone, Default)]
pub struct Media {
    pictures: FxHashMap<String, Rc<ImageFile>>,
    fonts: FxHashMap<String, Font>,
    pub(super) sounds: HashMap<String, SoundFile>,
    /// The folders of the variants that have a file of their own at each path.
    folders: FxHashMap<String, Option<Rc<[Rc<str>]>>>,
}

impl Media {
    /// Roughly.
    pub(super) fn bytes(&self) -> usize {
        100 * (self.pictures.len() + self.fonts.len() + self.sounds.len() + self.folders.len())
    }
}

/// Oldest first.
#[derive(Default)]
pub struct Decoded {
    pictures: VecDeque<Rc<Picture>>,
    picture_bytes: usize,
    pub(super) sounds: SoundCache,
}

impl Context {
    pub(super) fn media_mut(&self) -> RefMut<'_, Media> {
        RefMut::map(self.media.borrow_mut(), Rc::make_mut)
    }

    /// The folders of the variants that have a file of their own at this path, unless there are none.
    #[inline(always)]
    pub(crate) fn folders_with(&self, path: &str) -> Option<Rc<[Rc<str>]>> {
        if self.has_variant_folders() { self.look_in_folders(path) } else { None }
    }

    fn look_in_folders(&self, path: &str) -> Option<Rc<[Rc<str>]>> {
        if let Some(known) = self.media.borrow().folders.get(path) {
            return known.clone();
        }
        let inside = tidy(path).ok()?;
        // A file that cannot be read counts, so that the reason is told.
        let has_it = |folder: &&Rc<str>| {
            !matches!(self.sources.find(Area::Game, &format!("{folder}/{inside}")), Ok(None))
        };
        let scripts = self.scripts();
        let all: BTreeSet<_> = scripts.folders().collect();
        let found: Rc<[_]> = all.into_iter().filter(has_it).cloned().collect();
        let found = Some(found).filter(|found| !found.is_empty());
        self.media_mut().folders.insert(path.to_owned(), found.clone());
        found
    }

    pub(super) fn forget_folders(&self) {
        self.media_mut().folders.clear();
    }

    /// The first decoding of a file is not the script's time.
    pub(super) fn read_media<T>(&self, path: &str, decode: impl FnOnce(&File) -> Result<T>) -> Result<T> {
        let file = self.sources.read(Area::Project, path)?;
        self.host.watchdog.waiting(Wait::Outside, || decode(&file))
    }

    /// Its pixels may not be at hand.
    #[inline(always)]
    pub(crate) fn image(&self, path: &str) -> Result<Rc<ImageFile>> {
        let known = self.media.borrow().pictures.get(path).cloned();
        known.map_or_else(|| self.load_image(path), Ok)
    }

    fn load_image(&self, path: &str) -> Result<Rc<ImageFile>> {
        let image = Rc::new(self.read_media(path, |file| ImageFile::decode(&file.name, file.bytes.clone()))?);
        if image.first().can_drop_pixels() {
            self.note_decoded(image.first());
        } else if self
            .media
            .borrow()
            .pictures
            .values()
            .chain([&image])
            .map(|one| one.bytes_kept())
            .sum::<usize>()
            > MOST_ANIMATED
        {
            let megabytes = MOST_ANIMATED >> 20;
            return Err(text!(
                "Avec {path}, les images animées dépassent {megabytes} Mo, à 4 octets par pixel. Réduis les plus grandes.",
                "With {path}, the animated images go over {megabytes} MB, at 4 bytes a pixel. Shrink the largest."
            )
            .into());
        }
        self.media_mut().pictures.insert(path.to_owned(), image.clone());
        Ok(image)
    }

    /// Decodes a picture again, if its pixels were dropped.
    #[inline(always)]
    pub(crate) fn prepare_to_paint(&self, picture: &Rc<Picture>) {
        if !picture.is_decoded() {
            self.decode_again(picture);
        }
    }

    #[cold]
    fn decode_again(&self, picture: &Rc<Picture>) {
        if self.effects.allows(Act::Emit) && self.canvas().excess().is_none() {
            picture.pixels();
            self.host.watchdog.hasten();
            self.note_decoded(picture);
        }
    }

    /// A frame that comes from a checkpoint is painted without having been drawn.
    pub(crate) fn note_pictures_on_canvas(&self) {
        let undecoded: Vec<_> =
            self.canvas().large_pictures().filter(|one| !one.is_decoded()).cloned().collect();
        undecoded.iter().for_each(|picture| self.note_decoded(picture));
    }

    /// Counts a picture among those that are decoded, and lets the oldest go.
    fn note_decoded(&self, picture: &Rc<Picture>) {
        let Decoded { pictures, picture_bytes, .. } = &mut *self.decoded.borrow_mut();
        let canvas = self.window_canvas();
        *picture_bytes += picture.bytes_decoded();
        for _ in 0..pictures.len() {
            let Some(oldest) = pictures.pop_front_if(|_| *picture_bytes > MOST_DECODED) else { break };
            if canvas.large_pictures().any(|drawn| *drawn == oldest) {
                pictures.push_back(oldest);
            } else {
                oldest.drop_pixels();
                *picture_bytes -= oldest.bytes_decoded();
            }
        }
        pictures.push_back(picture.clone());
    }

    pub(crate) fn font(&self, path: &str) -> Result<Font> {
        if let Some(known) = self.media.borrow().fonts.get(path) {
            return Ok(*known);
        }
        let font = self.read_media(path, |file| Font::load(&file.name, &file.bytes))?;
        self.media_mut().fonts.insert(path.to_owned(), font);
        Ok(font)
    }

    /// Forgets what was read from files that have changed.
    pub(crate) fn forget_media(&self, changed: &BTreeSet<Place>) {
        // A zip stands for all its files. So does the list of variants, where a folder may now stand for a zip.
        let holder = |place: &Place| match VariantPath::of(&place.path) {
            Some(path) => path.is_zip().then(|| path.folder() + "/"),
            None => place.path.ends_with("/variants").then(|| format!("{}/", place.path)),
        };
        let replaced: Vec<_> = changed.iter().filter_map(holder).collect();
        let is_kept = |path: &String| {
            !changed.iter().any(|place| place.path == *path || tidy(path).as_ref() == Ok(&place.path))
                && !replaced.iter().any(|folder| path.starts_with(folder))
        };
        self.forget_folders();
        let mut media = self.media_mut();
        media.pictures.retain(|path, _| is_kept(path));
        media.fonts.retain(|path, _| is_kept(path));
        media.sounds.retain(|path, _| is_kept(path));
    }
}
