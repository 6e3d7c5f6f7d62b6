//! The files under a real folder, for the commands that work on a whole project.

use std::path::{Path, PathBuf};

/// In order, down to `depth` folders. Hidden and backup files, and links to folders, are left out.
pub fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
        let (path, name) = (folder.join(entry.file_name()), entry.file_name().to_string_lossy().into_owned());
        match entry.file_type() {
            _ if name.starts_with(['.', '#']) || ["target", "node_modules"].contains(&name.as_str()) => {}
            Ok(kind) if kind.is_dir() => {
                files.extend(depth.checked_sub(1).into_iter().flat_map(|depth| files_under(&path, depth)))
            }
            _ if path.is_file() => files.push(path),
            _ => {}
        }
    }
    files.sort();
    files
}

pub(crate) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

pub(crate) fn is_test(path: &Path) -> bool {
    path.to_string_lossy().ends_with("_test.lua")
}

/// A path from one of the folders that hold it, separated by `/`.
pub(crate) fn slashed(path: &Path, folder: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}
