//! `engine export`.

mod gather;
mod program;
mod web;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::explain::{Fault, Lang, Result};
use crate::project::Found;
use crate::session::Trial;
use crate::text;

#[derive(Args)]
pub struct ExportArgs {
    /// A Lua script, with or without .lua, or a project's folder
    #[arg(required_unless_present = "workshop")]
    game: Option<PathBuf>,
    /// The executable to write; for the web, a folder, or one file whose name ends in .html
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Write a page that plays the game in a browser
    #[arg(long)]
    web: bool,
    /// Write the workshop: a page with an editor, the games, the examples and the courses
    #[arg(long, conflicts_with = "game")]
    workshop: bool,
    /// The engine's executable for another system, such as engine.exe [default: this one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["web", "workshop"])]
    runtime: Option<PathBuf>,
}

fn in_the_way(path: &Path) -> Fault {
    let name = path.display();
    Fault::new(text!(
        "{name} existe déjà, et n'est pas un jeu exporté.",
        "{name} exists, and is not an exported game."
    ))
    .hint(text!("Choisis un autre nom pour --out.", "Choose another name for --out."))
}

/// Whole or not at all.
fn write(out: &Path, bytes: &[u8], #[cfg_attr(not(unix), expect(unused_variables))] mode: u32) -> Result<()> {
    let (name, folder) = (out.display(), Path::new(".").join(out.parent().unwrap_or(out)));
    let written = std::fs::create_dir_all(&folder).and_then(|()| {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        #[cfg(unix)]
        draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        draft.persist(out).map(drop).map_err(|failed| failed.error)
    });
    written.map_err(|error| Fault::unwritable(name, error))
}

pub fn export(args: &ExportArgs, lang: Lang) -> Result<u8> {
    let Some(game) = &args.game else {
        let page = web::Player::embedded()?.export(None, &args.out)?;
        let name = page.display();
        let said = text!(
            "{name} est l'atelier. Il s'ouvre d'un double clic, ou depuis n'importe quel site où on le copie.",
            "{name} is the workshop. It opens with a double click, or from any site that it is copied to."
        );
        terminal::say(said.get(lang));
        return Ok(0);
    };
    let (player, found) = (args.web.then(web::Player::embedded).transpose()?, Found::here(game)?);
    Trial::of_game(&found, lang)?;
    let pack = gather::gather(&found)?;
    let out = match player {
        Some(player) => player.export(Some(&pack), &args.out)?,
        None => program::export(&pack, &args.out, args.runtime.clone())?,
    };
    let files: String = pack.files.keys().map(|path| format!("\n  {path}")).collect();
    let files = if files.is_empty() { text!(".", ".") } else { text!(" et :{files}", ", and:{files}") };
    let (name, script) = (out.display(), &pack.script);
    let said = text!(
        "{name} joue {script}. Il contient le moteur{files}",
        "{name} plays {script}. It holds the engine{files}",
        files
    );
    terminal::say(said.get(lang));
    Ok(0)
}
