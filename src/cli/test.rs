//! `engine test`.

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;

use super::launch::seconds;
use super::terminal;
use crate::explain::{Lang, Result};
use crate::project::{Disk, Found, Memory};
use crate::testing::{Bench, Pictures, Suite, TestFile, test_files};
use crate::{text, workers};

#[derive(Args)]
pub struct TestArgs {
    /// A file whose name ends in _test.lua, a folder of them, or a variant's zip in its variants folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Replace the stored pictures that differ from the screen
    #[arg(long)]
    update: bool,
    /// Stop a frame of a game that lasts longer; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, value_parser = seconds)]
    time_limit: f64,
}

fn load(TestFile { folder, path, .. }: &TestFile, args: &TestArgs, lang: Lang) -> Result<Suite> {
    let disk = Disk::here(&Found::folder(folder));
    let bench = Bench::new(disk.clone(), lang, args.time_limit);
    bench.pictures.replace(Some(Pictures::beside(path, disk.clone(), args.update)));
    Suite::load(path, Memory::over(disk), &Rc::new(bench))
}

pub fn test(args: &TestArgs, lang: Lang) -> Result<u8> {
    let path = args.path.strip_prefix(".").unwrap_or(&args.path);
    let files = test_files(path);
    if files.is_empty() {
        let name = args.path.display();
        return Err(text!(
            "Il n'y a aucun fichier en _test.lua dans {name}.",
            "There is no file ending in _test.lua in {name}."
        )
        .into());
    }
    let (mut tests, mut failures) = (Vec::new(), Vec::new());
    failures
        .extend(files.iter().filter_map(|file| Some(format!("✗ {}\n", file.as_ref().err()?.render(lang)))));
    for file in files.iter().flatten() {
        match load(file, args, lang) {
            Ok(suite) => tests.extend(suite.tests.into_iter().enumerate().map(|test| (file, test))),
            Err(fault) => failures.push(format!("✗ {}\n{}\n", file.name, fault.render(lang))),
        }
    }
    let outcomes = workers::in_threads(&tests, |(file, (index, test))| {
        let (printed, fault) = match load(file, args, lang) {
            Ok(mut suite) => suite.run(*index).err().map(|fault| (suite.runner.printed(), fault))?,
            Err(fault) => (String::new(), fault),
        };
        Some(format!("✗ {}\n{printed}{}\n", test.name, fault.render(lang)))
    });
    let passed = outcomes.iter().filter(|failure| failure.is_none()).count();
    failures.extend(outcomes.into_iter().flatten());
    failures.iter().for_each(|failure| terminal::say(failure));
    terminal::say(&format!("{passed} passed, {} failed", failures.len()));
    Ok(u8::from(!failures.is_empty()))
}
