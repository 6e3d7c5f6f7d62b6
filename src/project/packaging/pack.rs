//! A game inside an executable. Its files follow the engine's own bytes, and join the built-in ones.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::rc::Rc;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use crate::project::storage::names_in;

/// The file's last bytes, after the length of the pack. The digit is the version of the format.
const MARK: &[u8; 16] = b"engine game v1\r\n";
const FOOT: usize = 8 + MARK.len();

#[derive(Serialize, Deserialize)]
struct Index {
    script: String,
    is_flat: bool,
    sizes: Vec<(String, u64)>,
}

pub struct Pack {
    /// The main file, within the game's folder.
    pub script: String,
    /// Whether the scripts are at the top of the project, and not in `scripts/`.
    pub is_flat: bool,
    /// By their path in the project.
    pub files: BTreeMap<String, Rc<[u8]>>,
}

/// Where the pack of a file starts, if it has one.
pub fn start_in(file: &mut (impl Read + Seek)) -> Option<u64> {
    let (end, mut foot) = (file.seek(SeekFrom::End(-(FOOT as i64))).ok()?, [0; FOOT]);
    file.read_exact(&mut foot).ok()?;
    end.checked_sub(u64::from_le_bytes(foot.strip_suffix(MARK)?.try_into().ok()?))
}

impl Pack {
    /// `None` when the executable holds no game.
    pub(crate) fn within(executable: &Path) -> Option<io::Result<Pack>> {
        let mut file = File::open(executable).ok()?;
        let start = start_in(&mut file)?;
        Some(file.seek(SeekFrom::Start(start)).and_then(|_| {
            let mut all = Vec::new();
            GzDecoder::new(file).read_to_end(&mut all)?;
            let mut parts = all.splitn(2, |byte| *byte == b'\n');
            let (index, mut rest): (Index, _) =
                (serde_json::from_slice(parts.next().unwrap_or_default())?, parts.next().unwrap_or_default());
            let mut take =
                |size| rest.split_off(..size as usize).map(Rc::from).ok_or(io::ErrorKind::UnexpectedEof);
            let files = index
                .sizes
                .into_iter()
                .map(|(path, size)| Ok((path, take(size)?)))
                .collect::<io::Result<_>>()?;
            Ok(Pack { script: index.script, is_flat: index.is_flat, files })
        }))
    }

    /// What to add to the engine's executable.
    pub(crate) fn bytes(&self) -> io::Result<Vec<u8>> {
        let sizes = self.files.iter().map(|(path, bytes)| (path.clone(), bytes.len() as u64)).collect();
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        serde_json::to_writer(
            &mut encoder,
            &Index { script: self.script.clone(), is_flat: self.is_flat, sizes },
        )?;
        encoder.write_all(b"\n")?;
        self.files.values().try_for_each(|bytes| encoder.write_all(bytes))?;
        let packed = encoder.finish()?;
        Ok([&packed[..], &(packed.len() as u64).to_le_bytes(), MARK].concat())
    }

    /// The path in the project of a built-in path, unless that is one of the engine's own.
    fn path_of<'a>(&self, built_in: &'a str) -> Option<&'a str> {
        let script = built_in.strip_prefix("scripts/");
        script
            .is_none_or(|script| !script.starts_with("engine/"))
            .then(|| script.filter(|_| self.is_flat).unwrap_or(built_in))
    }

    pub(crate) fn read(&self, built_in: &str) -> Option<Rc<[u8]>> {
        self.files.get(self.path_of(built_in)?).cloned()
    }

    pub(crate) fn list(&self, built_in: &str) -> impl Iterator<Item = String> {
        self.path_of(built_in).into_iter().flat_map(|folder| names_in(folder, self.files.keys()))
    }
}
