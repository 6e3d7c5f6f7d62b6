//! Chooses the files that go into an export.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::explain::{Fault, Result};
use crate::project::tree::{files_under, has_ending, is_test, slashed};
use crate::project::{Area, Disk, Found, Pack, Place, Sources, decode};
use crate::text;

/// All that a game can read is of these kinds. Other files may be private, and stay out.
const ENDINGS: [&str; 13] =
    ["lua", "yaml", "yml", "txt", "csv", "json", "png", "jpg", "jpeg", "wav", "ogg", "ttf", "otf"];
const MOST_FILES: usize = 5000;
const MOST_BYTES: usize = 256 << 20;

pub fn gather(found: &Found) -> Result<Pack> {
    let disk = Disk::here(found);
    let (root, is_flat) = (disk.root(Area::Project), disk.root(Area::Project) == found.folder);
    // A built-in game may be modded in any folder, so only its own part of that one is taken.
    let stem = found.script.trim_end_matches(".lua");
    let is_screenshot = |path: &str| {
        let number = path.strip_prefix(&format!("{stem}-")).and_then(|rest| rest.strip_suffix(".png"));
        let is_mentioned = |script: &PathBuf| {
            std::fs::read(script).is_ok_and(|code| decode(&code).contains(&format!("{stem}-")))
        };
        number.is_some_and(|number| number.parse::<u32>().is_ok())
            && !files_under(&root, 8)
                .iter()
                .filter(|file| has_ending(file, &["lua", "yaml"]))
                .any(is_mentioned)
    };
    let is_wanted = |path: &str| {
        found.folder.join(&found.script).is_file() && !is_screenshot(path)
            || [&format!("{stem}/"), &format!("{stem}.yaml"), "levels/", "assets/"]
                .iter()
                .any(|start| path.starts_with(start))
    };
    let (sources, mut files, mut size) = (Sources::new(disk, Vec::new()), BTreeMap::new(), 0);
    for path in files_under(&root, 8).iter().filter(|path| has_ending(path, &ENDINGS) && !is_test(path)) {
        let path = slashed(path, &root);
        let Some(file) = is_wanted(&path)
            .then(|| sources.read_at(&Place::new(Area::Project, &path)))
            .transpose()?
            .flatten()
        else {
            continue;
        };
        size += file.bytes.len();
        files.insert(path, file.bytes);
        if size > MOST_BYTES || files.len() > MOST_FILES {
            return Err(Fault::new(text!(
                "Le dossier du jeu contient plus de {MOST_FILES} fichiers ou de 256 Mo.",
                "The game's folder holds over {MOST_FILES} files or 256 MB."
            ))
            .hint(text!("Mets le jeu dans un dossier à lui.", "Put the game in a folder of its own.")));
        }
    }
    Ok(Pack { script: found.script.clone(), is_flat, files })
}
