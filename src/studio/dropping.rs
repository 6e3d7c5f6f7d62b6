//! Installs a variant that is dropped on the game.

use std::io::Read;
use std::path::Path;

use super::Studio;
use crate::explain::{Fault, Result, Text};
use crate::project::{Sources, install, variant_zip};
use crate::runtime::{Effect, Event};
use crate::text;

impl Studio {
    fn write_variant(&self, file: &str, bytes: &[u8]) -> Result<Text> {
        let files = self.files.clone().ok_or_else(|| {
            text!("Rien ne s'installe pendant un replay.", "Nothing can be installed during a replay.")
        })?;
        let game = self.runtime().game().ok_or_else(|| {
            text!(
                "{file} n'est pas installé : ce programme n'a pas de variantes.",
                "{file} is not installed: this program has no variants."
            )
        })?;
        // The game's own sources would hold these reads, which no replay makes.
        install::install(&Sources::new(files, Vec::new()), &game, file, bytes)
    }

    /// `file` is a name, without its folder. The game shows what came of it.
    pub fn install(&mut self, file: &str, bytes: &[u8]) {
        if self.setup.is_locked {
            return;
        }
        match self.write_variant(file, bytes) {
            Ok(news) => {
                // After a rewind, the file is noticed when the game takes over.
                if self.playback.is_none() {
                    self.session.step(&[Event::Refresh]);
                }
                if self.runtime().fault().is_none() {
                    self.inform(&news);
                }
            }
            Err(fault) => self.refuse(fault),
        }
    }

    /// The same for a file on the disk.
    pub fn install_from(&mut self, path: &Path) {
        let (name, mut bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), Vec::new());
        // One byte too many is enough to refuse it.
        let read = |file: std::fs::File| file.take(variant_zip::LARGEST as u64 + 1).read_to_end(&mut bytes);
        let is_no_file = path.exists() && !path.is_file();
        match if is_no_file { Ok(0) } else { std::fs::File::open(path).and_then(read) } {
            Ok(_) => self.install(&name, &bytes),
            Err(error) => self.refuse(Fault::unreadable(path.display(), error)),
        }
    }

    fn refuse(&mut self, fault: Fault) {
        self.session.runtime.alert(&fault);
        (self.setup.sink)(Effect::Warning(fault));
    }
}
