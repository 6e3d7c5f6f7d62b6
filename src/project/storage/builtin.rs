//! The scripts, levels, assets and courses embedded in the binary.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};

use crate::project::ticks;

static FOLDERS: [(&str, Dir); 4] = [
    ("courses", include_dir!("$OUT_DIR/courses")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

fn split(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    FOLDERS.iter().find(|(name, _)| *name == top).map(|(_, folder)| (folder, rest))
}

fn folder(path: &str) -> Option<&'static Dir<'static>> {
    split(path).and_then(|(top, rest)| if rest.is_empty() { Some(top) } else { top.get_dir(rest) })
}

/// Playing in the engine's own sources leaves a file of ticks there, which is no part of any game.
fn is_shipped(file: &&File) -> bool {
    !file.path().ends_with(ticks::FILE)
}

/// The courses hold their solutions, so only [`under`] gives them.
pub(crate) fn read(path: &str) -> Option<&'static [u8]> {
    // `Dir` would compare the path with that of every file.
    static BY_PATH: LazyLock<HashMap<PathBuf, &[u8]>> = LazyLock::new(|| {
        let files = FOLDERS.iter().filter(|(name, _)| *name != "courses").flat_map(|(name, _)| under(name));
        files.map(|(path, bytes)| (path.into(), bytes)).collect()
    });
    BY_PATH.get(Path::new(path)).copied()
}

pub(crate) fn list(path: &str) -> Vec<String> {
    let folder = folder(path);
    let files = folder.into_iter().flat_map(Dir::files).filter(is_shipped);
    files.filter_map(|file| Some(file.path().file_name()?.to_str()?.to_owned())).collect()
}

/// Every file under a folder, in order, by its whole path.
pub(crate) fn under(path: &str) -> Vec<(String, &'static [u8])> {
    let folder = folder(path);
    let inside = |name: &Path| format!("{path}/{}", name.file_name().unwrap_or_default().display());
    let files = folder
        .into_iter()
        .flat_map(Dir::files)
        .filter(is_shipped)
        .map(|file| (inside(file.path()), file.contents()));
    let mut all: Vec<_> = files
        .chain(folder.into_iter().flat_map(Dir::dirs).flat_map(|inner| under(&inside(inner.path()))))
        .collect();
    all.sort();
    all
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
