//! `engine test`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::explain::{Fault, Lang, Result};
use crate::project::tree::{files_under, is_test};
use crate::runtime::Status;
use crate::session::Trial;
use crate::text;

const RUNNER: &str = "engine/run_test.lua";
/// What the runner starts each name with, to tell it from what the file prints.
const NAME_MARK: char = '\u{1}';

#[derive(Args)]
pub struct TestArgs {
    /// A file whose name ends in _test.lua, or a folder of them
    #[arg(default_value = ".")]
    path: PathBuf,
}

/// Runs a file afresh, and then its test of this number, or with 0 none. Returns what it printed.
fn run(file: &Path, number: usize, lang: Lang) -> std::result::Result<String, (Fault, String)> {
    // A test in `tests/` requires the modules of the folder above.
    let folder = file.parent().unwrap_or(Path::new(""));
    let folder = folder.parent().filter(|_| folder.ends_with("tests")).unwrap_or(folder);
    let module = file
        .strip_prefix(folder)
        .unwrap_or(file)
        .with_extension("")
        .to_string_lossy()
        .replace(['/', '\\'], ".");
    let trial = Trial::in_folder(folder.to_owned(), RUNNER, vec![module, number.to_string()], lang)
        .map_err(|fault| (fault, String::new()))?;
    match trial.session.runtime.status() {
        Status::Broken(fault) => Err((fault.clone(), trial.printed)),
        Status::Quit(0) if trial.printed.ends_with(NAME_MARK) => Ok(trial.printed),
        _ => Err((
            text!("Ce test attend, ou quitte avant sa fin.", "This test waits, or quits before its end.")
                .into(),
            trial.printed,
        )),
    }
}

pub fn test(args: &TestArgs, lang: Lang) -> Result<u8> {
    let path = args.path.strip_prefix(".").unwrap_or(&args.path);
    let files = if path.is_file() {
        vec![path.to_owned()]
    } else {
        files_under(path, 8).into_iter().filter(|file| is_test(file)).collect()
    };
    if files.is_empty() {
        let name = args.path.display();
        return Err(text!(
            "Il n'y a aucun fichier en _test.lua dans {name}.",
            "There is no file ending in _test.lua in {name}."
        )
        .into());
    }
    let (mut passed, mut failed) = (0, 0);
    let mut fail = |name: &str, (fault, printed): (Fault, String)| {
        failed += 1;
        terminal::say(&format!("✗ {name}\n{printed}{}\n", fault.render(lang)));
    };
    for file in &files {
        let listing = run(file, 0, lang).unwrap_or_else(|failure| {
            fail(&file.to_string_lossy(), failure);
            String::new()
        });
        for (index, name) in listing.split(NAME_MARK).skip(1).filter(|name| !name.is_empty()).enumerate() {
            match run(file, index + 1, lang) {
                Ok(_) => passed += 1,
                Err(failure) => fail(name.trim_end(), failure),
            }
        }
    }
    terminal::say(&format!("{passed} passed, {failed} failed"));
    Ok(u8::from(failed > 0))
}
