//! `engine export`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::explain::{Lang, Result};
use crate::export::{self, Form};
use crate::text;

#[derive(Args)]
pub struct ExportArgs {
    /// A Lua script, with or without .lua, or a project's folder
    #[arg(required_unless_present = "workshop")]
    game: Option<PathBuf>,
    /// The executable to write; for the web, a folder, or one file whose name ends in .html; for a variant, NAME.zip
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
    /// Write only this variant of the game, as a zip file that others can install
    #[arg(long, value_name = "NAME", conflicts_with_all = ["web", "workshop", "runtime"])]
    variant: Option<String>,
}

fn listed<'a>(paths: impl Iterator<Item = &'a String>) -> String {
    paths.map(|path| format!("\n  {path}")).collect()
}

fn variant(game: &Path, name: &str, out: &Path, lang: Lang) -> Result<u8> {
    let packed = export::variant(game, name, out, lang)?;
    let (out, game, files) = (out.display(), &packed.game, listed(packed.files.iter()));
    let said = text!(
        "{out} s'installe en le déposant sur la fenêtre du jeu, ou dans {game}/variants/. Il contient :{files}",
        "{out} is installed by dropping it on the game's window, or in {game}/variants/. It holds:{files}"
    );
    terminal::say(said.get(lang));
    Ok(0)
}

pub fn export(args: &ExportArgs, lang: Lang) -> Result<u8> {
    let Some(game) = &args.game else {
        let page = export::workshop(&args.out)?;
        let name = page.display();
        let said = text!(
            "{name} est l'atelier. Il s'ouvre d'un double clic, ou depuis n'importe quel site où on le copie.",
            "{name} is the workshop. It opens with a double click, or from any site that it is copied to."
        );
        terminal::say(said.get(lang));
        return Ok(0);
    };
    if let Some(name) = &args.variant {
        return variant(game, name, &args.out, lang);
    }
    let form = if args.web { Form::Pages } else { Form::Program { runtime: args.runtime.clone() } };
    let exported = export::game(game, form, &args.out, lang)?;
    let files = listed(exported.pack.files.keys());
    let files = if files.is_empty() { text!(".", ".") } else { text!(" et :{files}", ", and:{files}") };
    let name = exported.path.display();
    let script = &exported.pack.script;
    let said = text!(
        "{name} joue {script}. Il contient le moteur{files}",
        "{name} plays {script}. It holds the engine{files}",
        files
    );
    terminal::say(said.get(lang));
    Ok(0)
}
