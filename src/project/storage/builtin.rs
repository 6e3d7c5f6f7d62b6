//! The scripts, levels, assets and courses embedded in the binary.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use super::place::lists_folders;
use crate::project::ticks;

/// The courses hold their solutions, and a game must not read those. So only [`under`] gives them.
static COURSES: Dir = include_dir!("$OUT_DIR/courses");

static FOLDERS: [(&str, Dir); 3] = [
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

/// `tops` are the folders that a path may start with.
fn folder(path: &str, tops: &[(&str, Dir<'static>)]) -> Option<Dir<'static>> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    let (_, top) = tops.iter().find(|(name, _)| *name == top)?;
    if rest.is_empty() { Some(top.clone()) } else { top.get_dir(rest).cloned() }
}

/// Playing in the engine's own sources leaves a file of ticks there, which is no part of any game.
fn is_shipped(file: &&File) -> bool {
    !file.path().ends_with(ticks::FILE)
}

pub(crate) fn read(path: &str) -> Option<&'static [u8]> {
    // `Dir` would compare the path with that of every file.
    static BY_PATH: LazyLock<HashMap<PathBuf, &[u8]>> = LazyLock::new(|| {
        let files = FOLDERS.iter().flat_map(|(name, folder)| files_of(folder, name));
        files.map(|(path, bytes)| (path.into(), bytes)).collect()
    });
    BY_PATH.get(Path::new(path)).copied()
}

pub(crate) fn list(path: &str) -> Vec<String> {
    let folder = folder(path, &FOLDERS);
    let files = folder.iter().flat_map(Dir::files).filter(is_shipped);
    let name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
    let inner = folder.iter().flat_map(Dir::dirs).filter(|_| lists_folders(path));
    let inner = inner.filter_map(|inner| Some(name(inner.path())? + "/"));
    files.filter_map(|file| name(file.path())).chain(inner).collect()
}

fn files_of(folder: &Dir<'static>, path: &str) -> Vec<(String, &'static [u8])> {
    let inside = |name: &Path| format!("{path}/{}", name.file_name().unwrap_or_default().display());
    let files = folder.files().filter(is_shipped).map(|file| (inside(file.path()), file.contents()));
    files.chain(folder.dirs().flat_map(|inner| files_of(inner, &inside(inner.path())))).collect()
}

/// Every file under a folder, in order, by its whole path.
pub(crate) fn under(path: &str) -> Vec<(String, &'static [u8])> {
    let folder = folder(path, &FOLDERS).or_else(|| folder(path, &[("courses", COURSES.clone())]));
    let mut all = folder.map_or(Vec::new(), |folder| files_of(&folder, path));
    all.sort();
    all
}

/// The same as `under("scripts")`, for the code of a game's page: calling that would bring the courses into the page.
pub(crate) fn scripts() -> Vec<(String, &'static [u8])> {
    let mut all = folder("scripts", &FOLDERS).map_or(Vec::new(), |folder| files_of(&folder, "scripts"));
    all.sort();
    all
}

/// The scripts that require `engine.physics`, by their paths in `scripts/`, apart from the engine's own.
pub(crate) fn scripts_with_physics() -> &'static [String] {
    static PATHS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let requires_it = |bytes| str::from_utf8(bytes).is_ok_and(|source| source.contains("engine.physics"));
        let found = scripts().into_iter().filter(|(_, bytes)| requires_it(bytes));
        let paths = found.filter_map(|(path, _)| Some(path.strip_prefix("scripts/")?.to_owned()));
        paths.filter(|path| !path.starts_with("engine/")).collect()
    });
    &PATHS
}

/// The names of the variants that have such a script.
pub(crate) fn variants_with_physics() -> Vec<String> {
    let name = |path: &String| Some(path.split_once("/variants/")?.1.split(['/', '.']).next()?.to_owned());
    scripts_with_physics().iter().filter_map(name).collect()
}

/// The games, then the examples, as `engine play` takes them.
pub fn games() -> Vec<String> {
    let within = |folder: &'static str| {
        let mut names: Vec<_> = list(format!("scripts/{folder}").trim_end_matches('/'));
        names.retain(|name| !name.ends_with("_test.lua"));
        names.sort();
        names.into_iter().filter_map(move |name| Some(format!("{folder}{}", name.strip_suffix(".lua")?)))
    };
    within("").chain(within("examples/")).collect()
}
