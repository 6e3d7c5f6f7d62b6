//! Pictures, fonts and sounds: decoded once, and again when their file is saved.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use super::{Context, Effect};
use crate::explain::{Fault, Result, hint_among};
use crate::project::{Area, File, Place, tidy};
use crate::render::{Font, Picture};
use crate::sound::{self, Clip, Cue};
use crate::text;
use crate::vm::Wait;

/// A file and its volume.
pub type Tune = Option<(String, f32)>;

type Cache<T> = RefCell<HashMap<String, T>>;

#[derive(Default)]
pub struct Media {
    pictures: Cache<Rc<Picture>>,
    fonts: Cache<Font>,
    clips: Cache<Arc<Clip>>,
    /// The volume, once it has been set, and whether sound is muted.
    volume: Cell<(Option<f64>, bool)>,
    playing: RefCell<Tune>,
    /// What the files asked for when they were last loaded, and in the reload under way.
    loaded: RefCell<Option<Tune>>,
    rehearsed: RefCell<Option<Tune>>,
}

impl Context {
    fn decoded<T: Clone>(
        &self,
        cache: &Cache<T>,
        path: &str,
        decode: impl FnOnce(&File) -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = cache.borrow().get(path) {
            return Ok(known.clone());
        }
        let file = self.sources.read(Area::Project, path)?;
        let value = self.host.watchdog.waiting(Wait::Outside, || decode(&file))?;
        cache.borrow_mut().insert(path.to_owned(), value.clone());
        Ok(value)
    }

    pub fn picture(&self, path: &str) -> Result<Rc<Picture>> {
        self.decoded(&self.media.pictures, path, |file| Picture::decode(&file.name, &file.bytes).map(Rc::new))
    }

    pub fn font(&self, path: &str) -> Result<Font> {
        self.decoded(&self.media.fonts, path, |file| Font::load(&file.name, &file.bytes))
    }

    pub fn clip(&self, name: &str) -> Result<Arc<Clip>> {
        if name.contains('.') {
            return self.decoded(&self.media.clips, name, |file| {
                Clip::decode(&file.name, &file.bytes).map(Arc::new)
            });
        }
        let mut clips = self.media.clips.borrow_mut();
        let clip =
            clips.get(name).cloned().or_else(|| sound::effect(name).map(Arc::new)).ok_or_else(|| {
                let hint = hint_among(name, &sound::EFFECTS.map(|(name, _)| name));
                Fault::new(text!("Le son {name} n'existe pas.", "The sound {name} does not exist."))
                    .hint(hint)
            })?;
        clips.insert(name.to_owned(), clip.clone());
        Ok(clip)
    }

    /// Drops what was decoded from files that have changed.
    pub(super) fn forget(&self, changed: &BTreeSet<Place>) {
        let kept = |path: &String| {
            !changed.iter().any(|place| place.path == *path || tidy(path).as_ref() == Ok(&place.path))
        };
        self.media.pictures.borrow_mut().retain(|path, _| kept(path));
        self.media.fonts.borrow_mut().retain(|path, _| kept(path));
        self.media.clips.borrow_mut().retain(|path, _| kept(path));
    }

    pub fn cue(&self, cue: Cue) {
        if self.may_save() {
            self.emit(Effect::Sound(cue));
        }
    }

    pub fn play_music(&self, tune: Tune) -> Result<()> {
        let cue = Cue::Music(
            tune.as_ref().map(|(path, volume)| self.clip(path).map(|clip| (clip, *volume))).transpose()?,
        );
        if self.is_rehearsal() {
            self.media.rehearsed.replace(Some(tune));
        } else if !self.random.borrow().is_silent() {
            if self.steps.get() == 0 {
                self.media.loaded.replace(Some(tune.clone()));
            }
            self.media.playing.replace(tune);
            self.emit(Effect::Sound(cue));
        }
        Ok(())
    }

    /// After a reload: takes an edited line's music, or the music's file if that was saved.
    pub(super) fn follow_music(&self) -> Result<()> {
        let edited = self
            .media
            .rehearsed
            .take()
            .filter(|tune| self.media.loaded.replace(Some(tune.clone())).as_ref() != Some(tune));
        let tune = edited.or_else(|| self.media.playing.borrow().clone().map(Some));
        tune.map_or(Ok(()), |tune| self.play_music(tune))
    }

    /// Changes those given, and returns the volume and whether sound is muted.
    pub fn set_volume(&self, volume: Option<f64>, muted: Option<bool>) -> (f64, bool) {
        let before = self.media.volume.get();
        let before = (before.0.unwrap_or(1.0), before.1);
        let (volume, muted) = (volume.unwrap_or(before.0), muted.unwrap_or(before.1));
        if (volume, muted) != before && !self.is_rehearsal() {
            self.media.volume.set((Some(volume), muted));
            self.emit(Effect::Sound(Cue::Volume(if muted { 0.0 } else { volume as f32 })));
        }
        (volume, muted)
    }
}
