//! Writes an export at the path that the user chose.

use std::path::{Path, PathBuf};

use super::gather::Project;
use super::pages::Player;
use super::{Game, program};
use crate::explain::{Fault, Lang, Result};
use crate::project::belonging::{Choice, Purpose};
use crate::project::write::{self, Access};
use crate::project::{Bundle, Found};
use crate::session::Trial;
use crate::text;

pub enum Form {
    /// A folder of pages, or one page if the path ends in `.html`.
    Pages,
    /// One executable. `runtime` is the engine to put in it, if not this one.
    Program { runtime: Option<PathBuf> },
    /// The game's files alone, for someone who has the engine or the workshop.
    Zip,
}

pub struct Options<'a> {
    pub form: Form,
    pub is_locked: bool,
    /// More lines for the list of what is no part of the game.
    pub leave_out: &'a [String],
}

pub struct Exported {
    /// The file to open.
    pub path: PathBuf,
    pub script: String,
    pub choice: Choice,
    /// The file that was written beside an executable.
    pub licences: Option<PathBuf>,
    pub warnings: Vec<Fault>,
}

fn write_zip(bundle: &Bundle, out: &Path) -> Result<PathBuf> {
    if out.exists() && !std::fs::read(out).is_ok_and(|zip| Bundle::is_exported(&zip)) {
        return Err(in_the_way(out));
    }
    write::all(&[(out.to_owned(), bundle.exported_zip()?)], Access::Usual).map(|()| out.to_owned())
}

/// Exports a game, unless it fails to load: in its folder, or from the files that would go.
pub fn game(game: &Path, options: Options, out: &Path, lang: Lang) -> Result<Exported> {
    let found = Found::here(game)?;
    let declared = Trial::of_game(&found, lang)?.session.runtime.game();
    let (bundle, choice) =
        Project::of(&found, declared, Purpose::Playing, options.leave_out).gather(&found.script)?;
    let game = Game { is_locked: options.is_locked, ..Game::new(bundle, lang) };
    game.check(&choice)?;
    let warnings = game.warnings();
    let (path, licences) = match options.form {
        Form::Pages => (Player::embedded()?.page_of(&game)?.write(out)?, None),
        Form::Zip => (write_zip(&game.bundle, out)?, None),
        Form::Program { runtime } => {
            let [program, licences] = program::export(game, out, runtime)?;
            (program, Some(licences))
        }
    };
    Ok(Exported { path, script: found.script, choice, licences, warnings })
}

/// `courses` are as for [`super::Site::with_courses`]. Returns the page to open.
pub fn workshop(courses: &[Vec<u8>], out: &Path) -> Result<PathBuf> {
    Player::embedded()?.workshop().with_courses(courses).write(out)
}

pub fn in_the_way(path: &Path) -> Fault {
    let name = path.display();
    Fault::new(text!(
        "{name} existe déjà, et n'est pas un jeu exporté.",
        "{name} exists, and is not an exported game."
    ))
    .hint(text!("Choisis un autre nom pour --out.", "Choose another name for --out."))
}
