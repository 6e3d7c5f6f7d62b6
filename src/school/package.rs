//! Reads a teacher's course from a folder or a zip file, and packs one for pupils.

use std::path::Path;

use super::Course;
use super::course::MAIN;
use crate::explain::{Fault, Result};
use crate::project::archive;
use crate::project::belonging::is_hidden;
use crate::project::tree::{files_under, has_ending, slashed};
use crate::project::{Tree, store};
use crate::text;

/// In bytes, zipped or not.
const LARGEST: usize = 256 << 20;
/// The folders that only `--verify` reads.
const FOR_THE_AUTHOR: [&str; 2] = ["solution/", "answers/"];

fn is_given(path: &str) -> bool {
    !FOR_THE_AUTHOR.iter().any(|folder| path.starts_with(folder))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| Fault::unreadable(path.display(), error))
}

fn from_folder(folder: &Path) -> Result<Course> {
    let real = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    store::check_name(&name)?;
    let files = files_under(folder, 6).into_iter().map(|path| Ok((slashed(&path, folder), read(&path)?)));
    Course::read(&name, folder.join("").display().to_string(), files.collect::<Result<_>>()?)
}

/// What the paths of the course start with, among those of a zip file. It is at the top, or in one folder.
fn root_among<'a>(paths: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let roots = paths.filter(|path| !is_hidden(path)).filter_map(|path| path.strip_suffix(MAIN));
    roots.filter(|root| root.find('/') == root.len().checked_sub(1)).min_by_key(|root| root.len())
}

/// The course takes the name of the folder inside, so that a second download, under another name, keeps the progress.
fn from_zip(path: &Path) -> Result<Course> {
    let shown = path.display().to_string();
    if path.metadata().is_ok_and(|file| file.len() > LARGEST as u64) {
        return Err(text!("{shown} est trop gros.", "{shown} is too large.").into());
    }
    let all = archive::unzip(&shown, &read(path)?, LARGEST, |_, _| true)?;
    let root = root_among(all.keys().map(String::as_str)).ok_or_else(|| {
        text!(
            "{shown} n'est pas un cours : il lui manque {MAIN}.",
            "{shown} is not a course: it has no {MAIN}."
        )
    })?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = root.strip_suffix('/').unwrap_or(&stem);
    store::check_name(name)?;
    let inside =
        |(path, bytes): (&String, &Vec<u8>)| Some((path.strip_prefix(root)?.to_owned(), bytes.clone()));
    Course::read(name, format!("{shown}/{root}"), all.iter().filter_map(inside).collect::<Tree>())
}

impl Course {
    /// A teacher's folder or zip file, or else a built-in course. `seconds` replaces its time limit.
    pub fn find(typed: &str, seconds: Option<f64>) -> Result<Course> {
        let path = Path::new(typed);
        let folder = path.parent().filter(|_| path.ends_with(MAIN)).unwrap_or(path);
        let course = if folder.join(MAIN).is_file() {
            from_folder(folder).map(|course| Course { path: Some(path.into()), ..course })
        } else if has_ending(path, &["zip"]) {
            from_zip(path).map(|course| Course { path: Some(path.into()), ..course })
        } else {
            Course::built_in(typed.trim_end_matches(['/', '\\']).trim_end_matches(".lua"))
        }?;
        Ok(Course { seconds: seconds.unwrap_or(course.seconds), ..course })
    }

    /// Whether a file is a course's `course.yaml`, or a zip file that holds one. Nothing is unpacked.
    pub(crate) fn is_at(path: &Path) -> bool {
        let holds_one = || {
            let zip = zip::ZipArchive::new(std::fs::File::open(path).ok()?).ok()?;
            let names: Vec<_> = zip.file_names().flatten().collect();
            root_among(names.iter().map(|name| name.as_ref())).map(drop)
        };
        path.ends_with(MAIN) || has_ending(path, &["zip"]) && holds_one().is_some()
    }

    pub(crate) fn is_for_pupils(&self) -> bool {
        self.tree.keys().all(|path| is_given(path))
    }

    /// A zip file of the course, without its solution and its answers.
    pub(crate) fn for_pupils(&self) -> Result<Vec<u8>> {
        let files = self.tree.iter().filter(|(path, _)| is_given(path));
        let files = files.map(|(path, bytes)| (format!("{}/{path}", self.name), bytes.as_slice()));
        archive::zip(&serde_json::json!({ "course": self.name, "version": 1 }), files)
    }
}
