//! One variant as a zip file, which another copy of its game can install.

use std::path::Path;

use crate::explain::{Fault, Lang, Result, hint_among};
use crate::project::archive::is_clutter;
use crate::project::tree::{files_under, has_ending, slashed};
use crate::project::write::{self, Access};
use crate::project::{Area, Disk, Form, Found, Place, Sources, Tree, Variant, variant_zip};
use crate::session::Trial;
use crate::text;

pub struct Packed {
    /// The name of its game.
    pub game: String,
    /// The paths of its files, within its folder.
    pub files: Vec<String>,
}

/// What running its tests leaves behind, and an earlier pack of itself.
fn is_left_over(path: &str, bytes: &[u8]) -> bool {
    path.ends_with(".new.png") || path.ends_with(".zip") && variant_zip::is_packed(bytes)
}

fn files_of(variant: &Variant, sources: &Sources, game_folder: &Path) -> Result<Tree> {
    if variant.form == Form::Zip {
        let entries = sources.entries(variant)?;
        return Ok(entries.files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect());
    }
    // A single script may keep its files in a folder of its name, whose paths are those of a zip's files.
    let script = variant.script();
    let folder = variant.folder().unwrap_or(&script[..script.len() - ".lua".len()]);
    let (on_disk, mut files, mut size) = (game_folder.join(folder), Tree::new(), 0);
    for path in files_under(&on_disk, 16).iter().map(|path| slashed(path, &on_disk)) {
        let file = sources.read_at(&Place::new(Area::Game, format!("{folder}/{path}")))?;
        if let Some(file) = file.filter(|file| !is_clutter(&path) && !is_left_over(&path, &file.bytes)) {
            size += file.bytes.len();
            variant_zip::check_size(&variant.name, files.len() + 1, size)?;
            files.insert(path, file.bytes.to_vec());
        }
    }
    files.insert(variant_zip::INIT.to_owned(), sources.read(Area::Game, &script)?.bytes.to_vec());
    Ok(files)
}

fn check_out(name: &str, out: &Path) -> Result<()> {
    let shown = out.display();
    let cause = if !has_ending(out, &["zip"]) {
        text!(
            "Une variante s'exporte en zip, et {shown} n'en est pas un.",
            "A variant is exported as a zip, and {shown} is not one."
        )
    } else if out.exists() && !std::fs::read(out).is_ok_and(|bytes| variant_zip::is_packed(&bytes)) {
        text!(
            "{shown} existe déjà, et n'est pas une variante exportée.",
            "{shown} exists, and is not an exported variant."
        )
    } else {
        return Ok(());
    };
    Err(Fault::new(cause).hint(text!(
        "Choisis un autre nom pour --out, comme out/{name}.zip.",
        "Choose another name for --out, such as out/{name}.zip."
    )))
}

/// Packs a variant, unless its game fails to load.
pub fn variant(game: &Path, typed: &str, out: &Path, lang: Lang) -> Result<Packed> {
    let found = Found::here(game)?;
    let script = &found.script;
    let game = Trial::of_game(&found, lang)?.session.runtime.game().ok_or_else(|| {
        text!(
            "{script} n'a pas de variantes : il n'appelle pas engine.game.",
            "{script} has no variants: it does not call engine.game."
        )
    })?;
    let sources = Sources::new(Disk::here(&found), Vec::new());
    // A shell completes the name into a path.
    let entry = typed.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(typed);
    let name = crate::explain::variant_name(entry).map_or(entry, |(name, _)| name);
    let Some(variant) = sources.variant(&game, name)? else {
        let names: Vec<_> = sources.variants(&game)?.usable.into_iter().map(|variant| variant.name).collect();
        let cause = text!("{game} n'a pas de variante {name}.", "{game} has no variant {name}.");
        return Err(Fault::new(cause).hint((!names.is_empty()).then(|| hint_among(name, &names))));
    };
    check_out(name, out)?;
    let files = files_of(&variant, &sources, &found.folder)?;
    write::all(&[(out.to_owned(), variant_zip::pack(&game, name, &files)?)], Access::Usual)?;
    Ok(Packed { game, files: files.into_keys().collect() })
}
