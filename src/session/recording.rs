//! A recording as it grows, and the files that it is saved in.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Serialize;

use super::Setup;
use super::format::{ENGINE, Entry, GZIP, Header, MOST_PACKED, MOST_UNPACKED, VERSION};
use super::log::Log;
use crate::explain::{Fault, Result};
use crate::state::Launch;
use crate::text;

/// The recording that `--record` keeps.
static KEPT: Mutex<Weak<Recording>> = Mutex::new(Weak::new());

/// Writes the file of `--record` from any thread, whatever the game is doing: for a process that is being ended.
pub fn keep_before_exit() {
    let recording = KEPT.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
    // There is nobody left to tell of a failure.
    let _ = recording.map(|recording| recording.keep());
}

struct Lines {
    log: Log,
    is_full: bool,
    /// Whether the last step has begun and not ended.
    is_in_step: bool,
    keep_in: Option<PathBuf>,
}

impl Lines {
    fn to_file(&self) -> Vec<u8> {
        let is_cut = self.is_in_step && !self.is_full;
        self.log.to_file(if is_cut { "\"interrupted\"\n\"end\"\n" } else { "\"end\"\n" })
    }
}

pub struct Recording {
    lines: Mutex<Lines>,
    folder: PathBuf,
    download: Option<fn(&str, &[u8])>,
    stem: String,
    is_wanted: bool,
}

fn draft_in(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().prefix(".draft").make_in(folder, create)?;
    draft.write_all(bytes).map(|()| draft)
}

/// An empty file may be taken for one.
fn is_replay(path: &Path) -> bool {
    let mut start = GZIP;
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read(&mut start)).is_ok()
        && start == GZIP
}

impl Recording {
    pub(super) fn new(launch: &Launch, setup: &Setup) -> Recording {
        // The script's name may come from someone else's replay.
        let name = launch.script.trim_end_matches(".lua");
        let stem = name.chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c)).take(60).collect();
        let recording = Recording {
            lines: Mutex::new(Lines { log: Log::default(), is_full: false, is_in_step: true, keep_in: None }),
            folder: setup.folder.clone(),
            download: setup.download,
            stem,
            is_wanted: setup.recorded,
        };
        recording.write(&Header { version: VERSION, engine: ENGINE.into(), launch: launch.clone() });
        recording
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether it is following the game.
    pub(crate) fn is_on(&self) -> bool {
        self.is_wanted && !self.lines().is_full
    }

    pub(super) fn begin_step(&self, entry: &Entry) {
        let mut lines = self.lines();
        lines.is_full |= lines.log.packed_size() > MOST_PACKED || lines.log.unpacked_size() > MOST_UNPACKED;
        lines.is_in_step = true;
        drop(lines);
        self.write(entry);
    }

    pub(super) fn end_step(&self) {
        self.lines().is_in_step = false;
    }

    pub(super) fn add(&self, entry: &Entry) {
        self.write(entry);
    }

    fn write(&self, line: &impl Serialize) {
        if self.is_on()
            && let Ok(line) = serde_json::to_vec(line)
        {
            self.lines().log.push(&line);
        }
    }

    pub(super) fn log(&self) -> Log {
        self.lines().log.clone()
    }

    /// Goes back to an earlier state. The file of `--record` keeps what came after, until [`Recording::keep_in`].
    pub(super) fn rewind(&self, log: Log) {
        *self.lines() = Lines { log, is_full: false, is_in_step: false, keep_in: None };
    }

    /// The whole file.
    pub fn bytes(&self) -> Vec<u8> {
        self.lines().to_file()
    }

    /// Chooses the file that [`Recording::keep`] writes, and tries it. Only a replay is ever replaced.
    pub(crate) fn keep_in(self: &Arc<Recording>, path: Option<PathBuf>) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        if path.exists() && !is_replay(&path) {
            let name = path.display();
            let cause =
                text!("{name} existe déjà, et n'est pas un replay.", "{name} exists, and is not a replay.");
            return Err(Fault::new(cause)
                .hint(text!("Choisis un autre nom pour --record.", "Choose another name for --record.")));
        }
        self.lines().keep_in = Some(path);
        *KEPT.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(self);
        self.keep()
    }

    pub(crate) fn keep(&self) -> Result<()> {
        // Held to the end, so that an older state cannot replace a newer one.
        let lines = self.lines();
        let Some(path) = &lines.keep_in else { return Ok(()) };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let written = draft_in(folder, &lines.to_file()).and_then(|draft| Ok(draft.persist(path)?));
        written.map(drop).map_err(|error| Fault::unwritable(path.display(), error))
    }

    pub fn save(&self) -> Result<PathBuf> {
        self.save_beside("replay", &self.bytes())
    }

    /// Writes a new file named after the game, in the session's folder or failing that in the temporary one.
    pub(crate) fn save_beside(&self, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
        if let Some(download) = self.download {
            let name = format!("{}.{ending}", self.stem);
            download(&name, bytes);
            return Ok(name.into());
        }
        let save_in = |folder: &Path| {
            let mut paths = (1..).map(|number| folder.join(format!("{}-{number}.{ending}", self.stem)));
            let path = paths.find(|path| !path.exists()).unwrap_or_default();
            let written = draft_in(folder, bytes).and_then(|draft| Ok(draft.persist_noclobber(&path)?));
            written.map(|_| path.clone()).map_err(|error| Fault::unwritable(path.display(), error))
        };
        save_in(&self.folder).or_else(|fault| save_in(&std::env::temp_dir()).map_err(|_| fault))
    }
}
