//! The replay format, and a recording as it grows: lines of JSON, compressed with gzip.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::{Compression, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::explain::{Fault, Result};
use crate::project::{Area, Contents, Place};
use crate::runtime::{Event, Launch};
use crate::text;

pub const FORMAT: u64 = 1;
pub const ENGINE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("ENGINE_BUILD"));
pub const GZIP: [u8; 2] = [0x1f, 0x8b];
/// In bytes. Past either, the game goes on and the recording does not.
pub const MOST_PACKED: usize = 64 << 20;
pub const MOST_UNPACKED: usize = 512 << 20;
/// Lines are compressed once there are this many bytes of them.
const BATCH: usize = 64 << 10;

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub version: u64,
    pub engine: String,
    pub launch: Launch,
}

/// Every other line. All but the first two kinds tell of the last step begun, or of the load before the first.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Step(Vec<Event>),
    /// A step of a game that was stopped on an error.
    Halted(Vec<Event>),
    /// A file was read, and was not as last known.
    File(Place, Stored),
    Folder(Place, Vec<String>),
    /// What the paths of an area are shown with, in full or not.
    Root(Area, bool, String),
    /// A file could not be written or deleted.
    Refused(Place, String),
    /// The watchdog stopped a call.
    Late,
    /// The checksum, when it is not that of the step before.
    Sum(u32),
    End,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Absent,
    Text(String),
    Base64(String),
    Unreadable(String),
}

/// The failures that messages tell apart.
pub fn failure_named(name: &str) -> ErrorKind {
    use ErrorKind::*;
    let known = [
        PermissionDenied,
        ReadOnlyFilesystem,
        StorageFull,
        QuotaExceeded,
        FileTooLarge,
        CrossesDevices,
        NotADirectory,
        AlreadyExists,
        IsADirectory,
    ];
    known.into_iter().find(|kind| format!("{kind:?}") == name).unwrap_or(Other)
}

impl Stored {
    pub fn new(contents: &Contents) -> Stored {
        match contents {
            Ok(None) => Stored::Absent,
            Ok(Some(bytes)) => str::from_utf8(bytes).map_or_else(
                |_| Stored::Base64(BASE64_STANDARD.encode(bytes)),
                |text| Stored::Text(text.into()),
            ),
            Err(kind) => Stored::Unreadable(format!("{kind:?}")),
        }
    }

    pub fn contents(self) -> Contents {
        match self {
            Stored::Absent => Ok(None),
            Stored::Text(text) => Ok(Some(text.into_bytes().into())),
            Stored::Base64(text) => BASE64_STANDARD
                .decode(text)
                .map(|bytes| Some(bytes.into()))
                .map_err(|_| ErrorKind::InvalidData),
            Stored::Unreadable(name) => Err(failure_named(&name)),
        }
    }
}

#[derive(Default)]
struct Lines {
    /// Gzip members, one after another, which is a gzip file too.
    packed: Vec<u8>,
    unpacked: usize,
    latest: Vec<u8>,
    full: bool,
    keep_in: Option<PathBuf>,
}

/// The watchdog's thread may have to save it.
pub struct Recording {
    lines: Mutex<Lines>,
    folder: PathBuf,
    download: Option<fn(&str, &[u8])>,
    stem: String,
    pub is_wanted: bool,
}

fn pack(lines: &[u8], into: &mut Vec<u8>) {
    let mut encoder = GzEncoder::new(into, Compression::fast());
    // Writing to memory cannot fail.
    let _ = encoder.write_all(lines).and_then(|()| encoder.try_finish());
}

impl Recording {
    pub fn new(launch: &Launch, setup: &Setup) -> Recording {
        // The script's name may come from someone else's replay.
        let name = launch.script.trim_end_matches(".lua");
        let stem = name.chars().filter(|c| c.is_alphanumeric() || "-_ ".contains(*c)).take(60).collect();
        let recording = Recording {
            lines: Mutex::default(),
            folder: setup.folder.clone(),
            download: setup.download,
            stem,
            is_wanted: setup.recorded,
        };
        recording.write(&Header { version: FORMAT, engine: ENGINE.into(), launch: launch.clone() });
        recording
    }

    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, entry: &Entry) {
        if matches!(entry, Entry::Step(_) | Entry::Halted(_)) {
            let mut lines = self.lines();
            lines.full |= lines.packed.len() > MOST_PACKED || lines.unpacked > MOST_UNPACKED;
        }
        self.write(entry);
    }

    fn write(&self, line: &impl Serialize) {
        let lines = &mut *self.lines();
        let start = lines.latest.len();
        if lines.full || !self.is_wanted || serde_json::to_writer(&mut lines.latest, line).is_err() {
            return lines.latest.truncate(start);
        }
        lines.latest.push(b'\n');
        if lines.latest.len() > BATCH {
            lines.unpacked += lines.latest.len();
            pack(&std::mem::take(&mut lines.latest), &mut lines.packed);
        }
    }

    /// Whether it has stopped following the game.
    pub fn is_full(&self) -> bool {
        self.lines().full
    }

    /// The whole file.
    pub fn bytes(&self) -> Vec<u8> {
        let lines = self.lines();
        let mut bytes = lines.packed.clone();
        pack(&[&lines.latest[..], b"\"end\"\n"].concat(), &mut bytes);
        bytes
    }

    fn draft_in(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
        let mut draft = tempfile::Builder::new()
            .prefix(".draft")
            .make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(bytes).map(|()| draft)
    }

    /// Chooses the file that [`Recording::keep`] writes, and tries it. Only a replay is ever replaced.
    pub fn keep_in(&self, path: Option<PathBuf>) -> Result<()> {
        let mut start = GZIP;
        if let Some(path) = path.as_ref().filter(|path| path.exists())
            && (!path.is_file()
                || std::fs::File::open(path).and_then(|mut file| file.read(&mut start)).is_err()
                || start != GZIP)
        {
            let name = path.display();
            let cause =
                text!("{name} existe déjà, et n'est pas un replay.", "{name} exists, and is not a replay.");
            return Err(Fault::new(cause)
                .hint(text!("Choisis un autre nom pour --record.", "Choose another name for --record.")));
        }
        self.lines().keep_in = path;
        self.keep().map(drop)
    }

    pub fn keep(&self) -> Result<Option<PathBuf>> {
        let Some(path) = self.lines().keep_in.clone() else { return Ok(None) };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let written = Recording::draft_in(folder, &self.bytes()).and_then(|draft| Ok(draft.persist(&path)?));
        written.map(|_| Some(path.clone())).map_err(|error| Fault::unwritable(path.display(), error))
    }

    pub fn save(&self) -> Result<PathBuf> {
        self.save_beside("replay", &self.bytes())
    }

    /// Writes a new file named after the game, in the session's folder or failing that in the temporary one.
    pub fn save_beside(&self, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
        if let Some(download) = self.download {
            let name = format!("{}.{ending}", self.stem);
            download(&name, bytes);
            return Ok(name.into());
        }
        let save_in = |folder: &Path| {
            let mut paths = (1..).map(|number| folder.join(format!("{}-{number}.{ending}", self.stem)));
            let path = paths.find(|path| !path.exists()).unwrap_or_default();
            let written =
                Recording::draft_in(folder, bytes).and_then(|draft| Ok(draft.persist_noclobber(&path)?));
            written.map(|_| path.clone()).map_err(|error| Fault::unwritable(path.display(), error))
        };
        save_in(&self.folder).or_else(|fault| save_in(&std::env::temp_dir()).map_err(|_| fault))
    }
}
