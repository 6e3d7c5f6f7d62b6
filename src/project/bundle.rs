//! A project that is on no disk, and the zip file that it travels in.

use std::io::{Cursor, Write};

use serde::{Deserialize, Serialize};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::archive::{is_clutter, unzip};
use super::{Shelf, Tree, builtin};
use crate::explain::{Fault, Result, Text};
use crate::text;

/// In bytes, once unpacked.
pub const LARGEST: usize = 256 << 20;

pub struct Bundle {
    /// The script to play, by its path in the project. It may be a built-in one, which the files mod.
    pub main: Option<String>,
    pub files: Tree,
}

/// The zip file's comment.
#[derive(Serialize, Deserialize)]
struct Label {
    version: u64,
    main: Option<String>,
}

/// The main script among the files of a project: the one named after it, or `main.lua`, or the only one with a config,
/// or if `alone` is enough the only one.
pub fn main_script(project: &str, names: &[String], alone: bool) -> Option<String> {
    let own = format!("{project}.lua");
    let scripts: Vec<_> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".lua"))
        .filter(|stem| !stem.ends_with("_test"))
        .collect();
    let configured: Vec<_> =
        scripts.iter().copied().filter(|stem| names.contains(&format!("{stem}.yaml"))).collect();
    let only = [configured, if alone { scripts } else { Vec::new() }]
        .into_iter()
        .find(|stems| stems.len() == 1)
        .map(|stems| format!("{}.lua", stems[0]));
    [own, "main.lua".into()].into_iter().find(|name| names.contains(name)).or(only)
}

/// The main script of the project that starts at `root`, which is empty or ends in `/`.
fn main_under(root: &str, name: &str, files: &Tree, alone: bool) -> Option<String> {
    let paths: Vec<_> = files.keys().filter_map(|path| path.strip_prefix(root)).collect();
    let name = root.rsplit('/').nth(1).unwrap_or(name);
    let own = |within: &str| {
        let names =
            paths.iter().filter_map(|path| path.strip_prefix(within)).filter(|name| !name.contains('/'));
        Some(within.to_owned() + &main_script(name, &names.map(str::to_owned).collect::<Vec<_>>(), alone)?)
    };
    let is_modded = |game: &String| {
        paths
            .iter()
            .filter_map(|path| path.strip_prefix(game))
            .any(|rest| rest == ".yaml" || rest.starts_with('/'))
    };
    let modded = || Some(builtin::games().into_iter().find(is_modded)? + ".lua");
    own("").or_else(|| own("scripts/")).or_else(modded)
}

impl Bundle {
    /// Also takes the zip file of a project's folder, with that folder in it.
    pub fn unzip(name: &str, bytes: &[u8]) -> Result<Bundle> {
        let files = unzip(name, bytes, LARGEST, |_| true)?;
        let archive = zip::ZipArchive::new(Cursor::new(bytes)).ok();
        if let Some(Label { main, .. }) =
            archive.and_then(|archive| serde_json::from_slice(archive.comment()).ok())
        {
            return Ok(Bundle { main, files });
        }
        let (first, stem) = (files.keys().next().cloned().unwrap_or_default(), name.trim_end_matches(".zip"));
        let ends = first.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let is_root =
            |root: &&str| !root.ends_with("scripts/") && files.keys().all(|path| path.starts_with(root));
        let roots: Vec<_> = ends.map(|end| &first[..end]).filter(is_root).collect();
        let found = [false, true].into_iter().find_map(|alone| {
            roots.iter().find_map(|root| Some((root.len(), main_under(root, stem, &files, alone)?)))
        });
        let skipped = found.as_ref().map_or(0, |(root, _)| *root);
        let files = files.into_iter().map(|(path, bytes)| (path[skipped..].to_owned(), bytes)).collect();
        Ok(Bundle { main: found.map(|(_, main)| main), files })
    }

    /// Without hidden files.
    pub fn zip(&self) -> Result<Vec<u8>> {
        let write = || -> zip::result::ZipResult<_> {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            zip.set_comment(serde_json::json!(Label { version: 1, main: self.main.clone() }).to_string())?;
            for (path, bytes) in self.files.iter().filter(|(path, _)| !is_clutter(path)) {
                zip.start_file(path, SimpleFileOptions::default())?;
                zip.write_all(bytes)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        write().map_err(|error| Text::same(error.to_string()).into())
    }

    /// `name` is the zip file's.
    pub fn shelf(&self, name: &str) -> Result<Shelf> {
        self.main.as_deref().map(|main| Shelf::new(main, self.files.clone(), Shelf::DATA)).ok_or_else(|| {
            Fault::new(text!(
                "Impossible de savoir quel script de {name} est le jeu.",
                "There is no telling which script of {name} is the game."
            ))
            .hint(text!(
                "Extrais-le et nomme ce script, ou appelle-le main.lua.",
                "Extract it and name that script, or call it main.lua."
            ))
        })
    }
}
