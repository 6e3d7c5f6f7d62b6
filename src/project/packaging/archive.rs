//! Reads a zip file, however a system or a school platform made it. Nothing is ever unpacked on disk.

use std::io::{Cursor, Read};

use unicode_normalization::UnicodeNormalization;

use crate::explain::{Fault, Result};
use crate::project::{Tree, tidy};
use crate::text;

const MOST_FILES: usize = 20_000;

/// What systems and editors add by themselves.
pub fn is_clutter(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with(['.', '#']) || part.ends_with('~') || part == "__MACOSX")
}

/// The files that are `wanted`, which may hold `room` bytes in all.
pub fn unzip(name: &str, bytes: &[u8], mut room: usize, wanted: impl Fn(&str) -> bool) -> Result<Tree> {
    let damaged = |error: &dyn ToString| {
        Fault::new(text!(
            "{name} est abîmé, protégé par un mot de passe, ou n'est pas un zip.",
            "{name} is damaged, has a password, or is not a zip file."
        ))
        .original(error.to_string())
    };
    let too_large = || Fault::from(text!("{name} contient trop de choses.", "{name} holds too much."));
    let (mut archive, mut tree) =
        (zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?, Tree::new());
    if archive.len() > MOST_FILES {
        return Err(too_large());
    }
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|error| damaged(&error))?;
        // macOS writes UTF-8 without saying so, and its accents apart.
        let path = match str::from_utf8(entry.name_raw()) {
            Ok(path) => path.nfc().collect(),
            Err(_) => entry.name().map_err(|error| damaged(&error))?.into_owned(),
        };
        let path = tidy(&path).ok().filter(|path| entry.is_file() && !is_clutter(path) && wanted(path));
        drop(entry);
        let Some(path) = path else { continue };
        let (entry, mut contents) = (archive.by_index(index).map_err(|error| damaged(&error))?, Vec::new());
        entry.take(room as u64 + 1).read_to_end(&mut contents).map_err(|error| damaged(&error))?;
        room = room.checked_sub(contents.len()).ok_or_else(too_large)?;
        tree.insert(path, contents);
    }
    Ok(tree)
}
