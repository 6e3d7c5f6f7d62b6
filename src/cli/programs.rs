//! Starts the programs that live beside a command: a game in a window of its own, and the text editor.

use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::explain::{Fault, Lang, Result};
use crate::text;

/// `ended` is called from another thread, and told whether all went well.
fn start(command: &mut Command, ended: impl FnOnce(bool) + Send + 'static) -> std::io::Result<()> {
    let mut child = command.stdin(Stdio::null()).spawn()?;
    std::thread::spawn(move || ended(child.wait().is_ok_and(|status| status.success())));
    Ok(())
}

/// Runs `engine play GAME` in a folder.
pub fn play(folder: &Path, game: &Path, lang: Lang, ended: impl FnOnce() + Send + 'static) -> Result<()> {
    // `./` keeps a name that starts with a dash from being an option.
    let game =
        if game.to_string_lossy().starts_with('-') { Path::new(".").join(game) } else { game.to_owned() };
    let started = std::env::current_exe().and_then(|engine| {
        let mut command = Command::new(engine);
        command.current_dir(folder).args(["play", "--lang", lang.code()]).arg(&game);
        start(&mut command, |_| ended())
    });
    let game = game.display();
    started.map_err(|error| {
        Fault::new(text!("{game} n'a pas pu être lancé.", "{game} could not be started.")).original(error)
    })
}

/// Runs `engine learn COURSE --step N` in a folder. `course` is as it would be typed there.
pub fn step_through(folder: &Path, course: &str, seconds: f64, number: usize, lang: Lang) -> Result<Child> {
    let started = std::env::current_exe().and_then(|engine| {
        let mut command = Command::new(engine);
        command.current_dir(folder).args(["learn", "--lang", lang.code()]);
        command.args([format!("--step={number}"), format!("--time-limit={seconds}")]).args(["--", course]);
        command.stdin(Stdio::null()).spawn()
    });
    started.map_err(|error| {
        Fault::new(text!("La fenêtre n'a pas pu être ouverte.", "The window could not be opened."))
            .original(error)
    })
}

/// Opens a file, given from the root of the disk. `failed` is called if that turns out not to have worked.
pub fn edit(path: &Path, failed: impl Fn(Fault) + Clone + Send + 'static) {
    let shown = path.display();
    let fault = Fault::new(text!("Aucun éditeur de texte ne s'est ouvert.", "No text editor has opened."))
        .hint(text!("Ouvre ce fichier dans le tien :\n\n{shown}", "Open this file in your own:\n\n{shown}"));
    let fail = move || failed(fault.clone());
    // Windows and macOS might run a script that they are only told to open.
    let mut command = if cfg!(windows) {
        Command::new("notepad")
    } else if cfg!(target_os = "macos") {
        Command::new("open")
    } else {
        Command::new("xdg-open")
    };
    command.args(cfg!(target_os = "macos").then_some("-t")).arg(path);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let fail_later = fail.clone();
    let ended = move |is_fine: bool| {
        if !is_fine {
            fail_later();
        }
    };
    if start(&mut command, ended).is_err() {
        fail();
    }
}
