//! The scripts, levels and assets embedded in the binary.

use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir); 3] = [
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

fn split(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    FOLDERS.iter().find(|(name, _)| *name == top).map(|(_, folder)| (folder, rest))
}

pub fn read(path: &str) -> Option<&'static [u8]> {
    let (top, rest) = split(path)?;
    Some(top.get_file(rest)?.contents())
}

pub fn list(path: &str) -> Vec<String> {
    let folder =
        split(path).and_then(|(top, rest)| if rest.is_empty() { Some(top) } else { top.get_dir(rest) });
    let files = folder.into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some(file.path().file_name()?.to_str()?.to_owned())).collect()
}
