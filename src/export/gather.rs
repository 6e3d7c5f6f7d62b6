//! Chooses the files that go into an export.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::explain::{Fault, Result};
use crate::project::archive::is_clutter;
use crate::project::tree::{files_under, has_ending, is_test, slashed};
use crate::project::{Area, Disk, Found, Pack, Place, Sources, decode};
use crate::text;

/// All that a game can read is of these kinds. Other files may be private, and stay out.
const ENDINGS: [&str; 13] =
    ["lua", "yaml", "yml", "txt", "csv", "json", "png", "jpg", "jpeg", "wav", "ogg", "ttf", "otf"];
const MOST_FILES: usize = 5000;
const MOST_BYTES: usize = 256 << 20;

/// `game` is the name that the script declares.
pub fn gather(found: &Found, game: Option<&str>) -> Result<Pack> {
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
    // A variant goes whole, as its zip would, whatever kinds of file it reads.
    let scripts = if is_flat { "" } else { "scripts/" };
    let variants = game.map(|game| sources.variants(game)).transpose()?.unwrap_or_default().usable;
    let is_of_a_variant = |path: &str| {
        let rests =
            variants.iter().filter_map(|one| path.strip_prefix(scripts)?.strip_prefix(&one.place.path));
        rests.into_iter().any(|rest| rest.is_empty() || rest.starts_with('/')) && !is_clutter(path)
    };
    for file in files_under(&root, 8).iter().filter(|file| !is_test(file)) {
        let path = slashed(file, &root);
        let Some(file) = (has_ending(file, &ENDINGS) && is_wanted(&path) || is_of_a_variant(&path))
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
