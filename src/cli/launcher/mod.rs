//! `engine` with no command: a window that lists the games, and starts each in a process of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use crate::explain::{Code, Lang, Result, pattern};
use crate::project::tree::{files_under, has_ending, is_test};
use crate::project::{Disk, Found, builtin, decode};
use crate::runtime::{Effect, Launch};
use crate::session::Setup;
use crate::studio::Studio;
use crate::window::{self, Pace};

const SCRIPT: &str = "engine/launcher.lua";
const MOST_GAMES: usize = 200;

/// The scripts of this folder and of those in it, less the modules, which end in a `return`.
fn games_here() -> Vec<PathBuf> {
    let returns = pattern(r"(?m)^return\b");
    let is_module = |path: &Path| {
        std::fs::read(path).is_ok_and(|bytes| returns.is_match(&Code::new("", &decode(&bytes)).bare))
    };
    let scripts =
        files_under(Path::new(""), 1).into_iter().filter(|path| has_ending(path, &["lua"]) && !is_test(path));
    scripts.take(MOST_GAMES).filter(|path| !is_module(path)).collect()
}

/// The launcher's script is given each game as `section:name`, and prints the number of the one chosen.
pub fn prepare(here: Vec<PathBuf>, lang: Lang, start: impl Fn(&Path) + 'static) -> Result<Studio> {
    let built_in = builtin::games().into_iter().map(|name| ("built_in", PathBuf::from(name + ".lua")));
    let games: Vec<_> = here.into_iter().map(|path| ("here", path)).chain(built_in).collect();
    let args = games.iter().map(|(section, path)| format!("{section}:{}", path.display())).collect();
    let sink = move |effect| {
        if let Effect::Print(line) = effect
            && let Some((_, game)) = String::from_utf8_lossy(&line)
                .trim()
                .parse()
                .ok()
                .and_then(|number: usize| games.get(number.checked_sub(1)?))
        {
            start(game);
        }
    };
    Studio::play(
        Launch { script: SCRIPT.into(), args, lang, ..Launch::default() },
        Disk::here(&Found { folder: PathBuf::new(), script: SCRIPT.into() }),
        &Setup::new(Rc::new(sink)),
    )
}

/// Plays a game in a process of its own.
pub fn start(game: &Path, lang: Lang) {
    // `./` keeps a name that starts with a dash from being an option.
    let game =
        if game.to_string_lossy().starts_with('-') { Path::new(".").join(game) } else { game.to_owned() };
    match std::env::current_exe()
        .and_then(|engine| Command::new(engine).args(["play", "--lang", lang.code()]).arg(game).spawn())
    {
        Ok(mut child) => drop(std::thread::spawn(move || child.wait())),
        Err(error) => super::complain(&error.to_string()),
    }
}

pub fn launcher(lang: Lang) -> Result<u8> {
    window::check_display()?;
    window::play(
        "engine".into(),
        prepare(games_here(), lang, move |game| start(game, lang))?,
        Pace::Live(None),
    )
}
