//! Reads the scripts of a folder or a zip file, and those of the zip files in it.

use std::collections::BTreeMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::explain::{Fault, Result};
use crate::project::archive::unzip;
use crate::project::belonging::{is_among_variants, is_hidden};
use crate::project::decode;
use crate::project::tree::{files_under, has_ending, is_test, slashed};
use crate::text;

const DEEPEST_FOLDER: usize = 8;
/// A pupil's zip of a zip, in that of the class.
const DEEPEST_ZIP: usize = 3;
/// In bytes: one script, one zip file, and all that is taken out of zip files.
const LARGEST_SCRIPT: u64 = 4 << 20;
const LARGEST_ZIP: u64 = 1 << 30;
const MOST_UNPACKED: usize = 1 << 30;

/// The names along a path. A zip file counts as a folder.
pub type Parts = Vec<String>;

#[derive(Default)]
pub struct Collection {
    /// Every file, with its text if it is a script.
    pub files: BTreeMap<Parts, Option<String>>,
    /// Why some could not be read.
    pub faults: Vec<Fault>,
    unpacked: usize,
}

pub fn is_zip(name: &str) -> bool {
    has_ending(Path::new(name), &["zip"])
}

/// Notepad adds `.txt` to the name that it is given.
fn script_name(path: &str) -> Option<&str> {
    let path = path.strip_suffix(".txt").unwrap_or(path);
    (has_ending(Path::new(path), &["lua"]) && !is_test(Path::new(path))).then_some(path)
}

/// Whether a file is one to read. Fails if it is too large for that.
fn is_wanted(path: &str, size: u64) -> Result<bool> {
    let largest = match script_name(path) {
        Some(_) => LARGEST_SCRIPT,
        None if is_zip(path) && !is_among_variants(path) => LARGEST_ZIP,
        None => return Ok(false),
    };
    if size > largest {
        return Err(text!("{path} est trop gros.", "{path} is too large.").into());
    }
    Ok(true)
}

/// `None` for a file that is not one to read.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let unreadable = |error| Fault::unreadable(path.display(), error);
    let size = path.metadata().map_err(unreadable)?.len();
    if !is_wanted(&slashed(path, Path::new("")), size)? {
        return Ok(None);
    }
    std::fs::read(path).map(Some).map_err(unreadable)
}

impl Collection {
    /// Fails only if `path` itself cannot be read.
    pub fn read(path: &Path) -> Result<Collection> {
        let mut collection = Collection::default();
        if path.is_file() {
            let zip = read(path)?.unwrap_or_default();
            collection.unpack(&path.display().to_string(), "", &zip, 1)?;
            return Ok(collection);
        }
        for file in files_under(path, DEEPEST_FOLDER) {
            let inside: String = slashed(&file, path).nfc().collect();
            if !is_hidden(&inside) {
                let bytes = read(&file).map_err(|fault| collection.faults.push(fault));
                collection.add(&inside, bytes.unwrap_or_default(), 0);
            }
        }
        Ok(collection)
    }

    /// `depth` is how many zip files it is in.
    fn add(&mut self, path: &str, bytes: Option<Vec<u8>>, depth: usize) {
        let parts = |path: &str| path.split('/').map(str::to_owned).collect();
        match (script_name(path), bytes) {
            (Some(name), Some(bytes)) => {
                self.files.entry(parts(name)).or_insert_with(|| Some(decode(&bytes)));
                return;
            }
            (None, Some(zip)) if depth < DEEPEST_ZIP => {
                let before = self.files.len();
                if let Err(fault) = self.unpack(path, &format!("{path}/"), &zip, depth + 1) {
                    self.faults.push(fault);
                }
                if self.files.len() > before {
                    return;
                }
            }
            _ => {}
        }
        self.files.insert(parts(path), None);
    }

    /// Adds the files of the zip file `name`, each with `start` before its path.
    fn unpack(&mut self, name: &str, start: &str, zip: &[u8], depth: usize) -> Result<()> {
        let mut others = Vec::new();
        let wanted = |inner: &str, size| {
            let path = format!("{start}{inner}");
            let is_read = is_wanted(&path, size).map_err(|fault| self.faults.push(fault)) == Ok(true);
            if !is_read {
                others.push(path);
            }
            is_read
        };
        let files = unzip(name, zip, MOST_UNPACKED - self.unpacked, wanted)?;
        self.unpacked += files.values().map(Vec::len).sum::<usize>();
        for path in others {
            self.add(&path, None, depth);
        }
        for (inner, bytes) in files {
            self.add(&format!("{start}{inner}"), Some(bytes), depth);
        }
        Ok(())
    }
}
