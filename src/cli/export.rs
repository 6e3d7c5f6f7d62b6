//! `engine export`.

use std::path::PathBuf;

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
    let form = if args.web { Form::Pages } else { Form::Program { runtime: args.runtime.clone() } };
    let exported = export::game(game, form, &args.out, lang)?;
    let files: String = exported.pack.files.keys().map(|path| format!("\n  {path}")).collect();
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
