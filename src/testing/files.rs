//! Finds the test files under a path, those of variants included, and the folder that each is run from.

use std::path::{Path, PathBuf};

use crate::explain::{Result, VariantPath};
use crate::project::tree::{files_under, has_ending, is_test, slashed};
use crate::project::{Area, Disk, Form, Found, Place, Sources, variant_zip};

pub struct TestFile {
    /// For messages.
    pub name: String,
    /// The folder of the game that it tests.
    pub folder: PathBuf,
    /// Within that folder.
    pub path: String,
}

/// The folder of the game whose variant a file is, or is part of, and the file's path from there.
fn in_a_variant(file: &Path) -> Option<(PathBuf, String)> {
    let is_variant = |path: &&Path| {
        let is_listed = path.parent().is_some_and(|folder| folder.ends_with("variants"));
        is_listed && (path.join(variant_zip::INIT).is_file() || *path == file && !is_test(file))
    };
    let folder = file.ancestors().find(is_variant)?.ancestors().nth(3)?;
    Some((folder.to_owned(), slashed(file, folder)))
}

/// The command may be run from inside a variant's folder, where a relative path does not show the game's.
fn place_in_a_variant(file: &Path) -> Option<(PathBuf, String)> {
    in_a_variant(file).or_else(|| in_a_variant(&file.canonicalize().ok()?))
}

fn on_disk(file: &Path) -> TestFile {
    let (folder, path) = place_in_a_variant(file).unwrap_or_else(|| {
        // A test in `tests/` requires the modules of the folder above.
        let folder = file.parent().unwrap_or(Path::new(""));
        let folder = folder.parent().filter(|_| folder.ends_with("tests")).unwrap_or(folder);
        (folder.to_owned(), slashed(file, folder))
    });
    TestFile { name: file.display().to_string(), folder, path }
}

/// None unless the file is the zip of a variant that is in use.
fn in_zip(file: &Path) -> Result<Vec<TestFile>> {
    let Some((folder, path)) = place_in_a_variant(file) else { return Ok(Vec::new()) };
    let Some(zip) = VariantPath::of(&path).filter(VariantPath::is_zip) else { return Ok(Vec::new()) };
    let sources = Sources::new(Disk::here(&Found::folder(&folder)), Vec::new());
    let variant = sources.variant(zip.game, zip.name())?;
    let Some(variant) =
        variant.filter(|one| one.form == Form::Zip && one.place == Place::new(Area::Game, &path))
    else {
        return Ok(Vec::new());
    };
    let entries = sources.entries(&variant)?;
    let tests = entries.files.keys().filter(|inside| is_test(Path::new(inside))).map(|inside| TestFile {
        name: format!("{}/{inside}", file.display()),
        folder: folder.clone(),
        path: format!("{}/{inside}", zip.folder()),
    });
    Ok(tests.collect())
}

/// A file that is named is a test whatever it is called. A zip that cannot be opened gives its fault.
pub fn test_files(path: &Path) -> Vec<Result<TestFile>> {
    let files = if path.is_file() { vec![path.to_owned()] } else { files_under(path, 8) };
    let mut tests = Vec::new();
    for file in &files {
        if has_ending(file, &["zip"]) {
            match in_zip(file) {
                Ok(zipped) => tests.extend(zipped.into_iter().map(Ok)),
                Err(fault) => tests.push(Err(fault)),
            }
        } else if is_test(file) || file == path {
            tests.push(Ok(on_disk(file)));
        }
    }
    tests
}
