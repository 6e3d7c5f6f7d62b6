//! Writes an export at the path that the user chose.

use std::path::{Path, PathBuf};

use super::gather::gather;
use super::pages::Player;
use super::program;
use crate::explain::{Fault, Lang, Result};
use crate::project::{Found, Pack};
use crate::session::Trial;
use crate::text;

pub enum Form {
    /// A folder of pages, or one page if the path ends in `.html`.
    Pages,
    /// One executable. `runtime` is the engine to put in it, if not this one.
    Program { runtime: Option<PathBuf> },
}

pub struct Exported {
    /// The file to open.
    pub path: PathBuf,
    pub pack: Pack,
}

/// Exports a game, unless it fails to load.
pub fn game(game: &Path, form: Form, out: &Path, lang: Lang) -> Result<Exported> {
    let packed = || {
        let found = Found::here(game)?;
        let declared = Trial::of_game(&found, lang)?.session.runtime.game();
        gather(&found, declared.as_deref())
    };
    match form {
        Form::Pages => {
            let player = Player::embedded()?;
            let pack = packed()?;
            Ok(Exported { path: player.export(Some(&pack), out)?, pack })
        }
        Form::Program { runtime } => {
            let pack = packed()?;
            Ok(Exported { path: program::export(&pack, out, runtime)?, pack })
        }
    }
}

/// Returns the page to open.
pub fn workshop(out: &Path) -> Result<PathBuf> {
    Player::embedded()?.export(None, out)
}

pub fn in_the_way(path: &Path) -> Fault {
    let name = path.display();
    Fault::new(text!(
        "{name} existe déjà, et n'est pas un jeu exporté.",
        "{name} exists, and is not an exported game."
    ))
    .hint(text!("Choisis un autre nom pour --out.", "Choose another name for --out."))
}
