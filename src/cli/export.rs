//! `engine export`.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::explain::{Fault, Lang, Result};
use crate::project::tree::{files_under, has_ending, is_test, slashed};
use crate::project::{Area, Disk, Found, Pack, Place, Sources, decode, pack};
use crate::session::Trial;
use crate::text;

/// All that a game can read is of these kinds. Other files may be private, and stay out.
const ENDINGS: [&str; 13] =
    ["lua", "yaml", "yml", "txt", "csv", "json", "png", "jpg", "jpeg", "wav", "ogg", "ttf", "otf"];
const MOST_FILES: usize = 5000;
const MOST_BYTES: usize = 256 << 20;

#[derive(Args)]
pub struct ExportArgs {
    /// A Lua script, with or without .lua, or a project's folder
    game: PathBuf,
    /// The executable to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The engine's executable for another system, such as engine.exe [default: this one]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

fn gather(found: &Found) -> Result<Pack> {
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

/// Marks a Windows program as one that needs no console, so that a double click opens only the game.
fn without_console(program: &mut [u8]) -> Option<()> {
    let header = u32::from_le_bytes(program.strip_prefix(b"MZ")?.get(58..62)?.try_into().ok()?) as usize;
    *program.get_mut(header + 92)? = 2;
    Some(())
}

fn write(out: &Path, parts: [&[u8]; 2]) -> std::io::Result<()> {
    let folder = Path::new(".").join(out.parent().unwrap_or(out));
    std::fs::create_dir_all(&folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    parts.iter().try_for_each(|part| draft.write_all(part))?;
    #[cfg(unix)]
    draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    draft.persist(out).map(drop).map_err(|failed| failed.error)
}

pub fn export(args: &ExportArgs, lang: Lang) -> Result<u8> {
    let found = Found::here(&args.game)?;
    Trial::of_game(&found, lang)?;
    let runtime = args.runtime.clone().or_else(|| std::env::current_exe().ok()).unwrap_or_default();
    let mut program = std::fs::read(&runtime)
        .ok()
        .filter(|bytes| bytes.windows(6).any(|word| word == b"Lua 5."))
        .ok_or_else(|| {
            let name = runtime.display();
            text!(
                "{name} est introuvable, ou n'est pas le moteur.",
                "{name} was not found, or is not the engine."
            )
        })?;
    program
        .truncate(pack::start_in(&mut Cursor::new(&program)).map_or(program.len(), |start| start as usize));
    let is_windows = without_console(&mut program).is_some();
    let out = if is_windows && !has_ending(&args.out, &["exe"]) {
        args.out.with_added_extension("exe")
    } else {
        args.out.clone()
    };
    let name = out.display();
    if out.exists() && std::fs::File::open(&out).ok().and_then(|mut file| pack::start_in(&mut file)).is_none()
    {
        return Err(Fault::new(text!(
            "{name} existe déjà, et n'est pas un jeu exporté.",
            "{name} exists, and is not an exported game."
        ))
        .hint(text!("Choisis un autre nom pour --out.", "Choose another name for --out.")));
    }
    let pack = gather(&found)?;
    let written = pack.bytes().and_then(|bytes| write(&out, [&program, &bytes]));
    written.map_err(|error| {
        Fault::new(text!("Impossible d'écrire {name}.", "Cannot write {name}.")).original(error.kind())
    })?;
    let files: String = pack.files.keys().map(|path| format!("\n  {path}")).collect();
    let (script, files) = (
        &pack.script,
        if files.is_empty() { text!(".", ".") } else { text!(" et :{files}", ", and:{files}") },
    );
    terminal::say(
        text!(
            "{name} joue {script}. Il contient le moteur{files}",
            "{name} plays {script}. It holds the engine{files}",
            files
        )
        .get(lang),
    );
    Ok(0)
}
