//! The stepper: in a window, on a failed check, and from the command line.

mod command;
mod courses;
mod oracle;
mod window;

use crate::support::Game;

/// The innermost call's file and line, as the stepper's variables show them.
#[track_caller]
fn place(game: &Game) -> String {
    assert!(game.studio.is_stepping(), "the stepper is not open:\n{}", game.screen());
    let is_place =
        |text: &&str| text.split_once(".lua:").is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    game.screen().lines().find(is_place).unwrap().to_owned()
}

/// The places that these keys go through.
#[track_caller]
fn walk(game: &mut Game, keys: &str) -> String {
    let line = |key: &str| {
        if key.len() == 1 {
            game.type_text(key)
        } else {
            game.key(key)
        };
        place(game).rsplit(':').next().unwrap().to_owned()
    };
    keys.split(' ').map(line).collect::<Vec<_>>().join(" ")
}
