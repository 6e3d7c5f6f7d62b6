//! Sound files: read once, and again when they are saved. Only the latest stay decoded.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Context;
use crate::explain::Result;
use crate::project::{Area, File};
use crate::sound::Clip;

/// In bytes.
const MOST_DECODED: usize = 256 << 20;

/// What a path was found to hold.
#[derive(Clone, Copy)]
pub(super) struct SoundFile {
    digest: u32,
}

#[derive(Default)]
pub(super) struct SoundCache {
    /// Oldest first, each with the digest of its file.
    clips: VecDeque<(u32, Arc<Clip>)>,
}

impl Context {
    /// Checks a sound file, and returns a number that stands for its contents.
    pub(super) fn sound_digest(&self, path: &str) -> Result<u32> {
        if let Some(known) = self.media.borrow().sounds.get(path) {
            return Ok(known.digest);
        }
        let digest = self.read_media(path, |file| {
            let digest = crc32fast::hash(&file.bytes);
            self.decode_sound(digest, file).map(|_| digest)
        })?;
        self.media_mut().sounds.insert(path.to_owned(), SoundFile { digest });
        Ok(digest)
    }

    pub(super) fn sound_file(&self, path: &str) -> Result<Arc<Clip>> {
        self.decode_sound(self.sound_digest(path)?, &self.sources.read(Area::Project, path)?)
    }

    fn decode_sound(&self, digest: u32, file: &File) -> Result<Arc<Clip>> {
        let clips = &mut self.decoded.borrow_mut().sounds.clips;
        if let Some((_, clip)) = clips.iter().find(|(known, _)| *known == digest) {
            return Ok(clip.clone());
        }
        let clip = Arc::new(Clip::decode(&file.name, &file.bytes)?);
        let mut bytes = clip.bytes() + clips.iter().map(|(_, clip)| clip.bytes()).sum::<usize>();
        while let Some((_, oldest)) = clips.pop_front_if(|_| bytes > MOST_DECODED) {
            bytes -= oldest.bytes();
        }
        clips.push_back((digest, clip.clone()));
        Ok(clip)
    }
}
