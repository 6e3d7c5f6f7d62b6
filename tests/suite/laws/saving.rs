//! Saving a file changes what was edited, and nothing else.

use engine::runtime::{Event, Status};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::programs::{self, Program};
use super::{TICKS, Tick, generated, monkey, seeds, start};
use crate::support::{Game, Project};

/// Parts that are required during play have all been by then.
const SETTLED: usize = 60;

/// The same code, with comments above and after its lines.
fn commented(source: &str, random: &mut Pcg64Mcg) -> String {
    // An error that a program shows has its line in it, and a long string must stay as it is.
    if source.contains("pcall(gfx") || source.contains("[[") || source.contains("\\z") {
        return format!("{source}\n-- saved");
    }
    let comment = |line: &str| match random.random_range(0..12) {
        0 => format!("-- local x = {{}}\n\n{line}\n"),
        1 => format!("  {line} -- return\n"),
        _ => format!("{line}\n"),
    };
    source.lines().map(comment).collect()
}

fn save_all(game: &Game, files: &[(String, String)], random: &mut Pcg64Mcg) {
    for (path, source) in files.iter().filter(|(path, _)| path.ends_with(".lua")) {
        game.project.write(path, commented(source, random));
    }
}

/// Plays the program twice with the same monkey. Before each tick, `interfere` may act on the game and give events:
/// as the reference the first time, and by saving files the second.
fn check_same_run(
    program: &Program,
    seed: u64,
    may_restart: bool,
    mut interfere: impl FnMut(&Game, usize, bool) -> Vec<Event>,
) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut game = start(program, Project::new());
    let mut reference = Vec::new();
    while reference.len() < TICKS && !game.has_quit() {
        let Tick { edit, mut events, .. } = monkey(&game, program, &mut random);
        let is_restart = |event: &Event| matches!(event, Event::KeyDown(key) if key.is("f5"));
        if edit.is_some() || !may_restart && events.iter().any(is_restart) {
            events.clear();
        }
        // A line at the prompt takes a tick of its own, in which the game stands still.
        for line in interfere(&game, reference.len(), false) {
            game.step(&[line]);
        }
        game.step(&events);
        reference.push((events, game.runtime().frame().texts(), game.studio.checksum()));
    }

    let mut game = start(program, game.project);
    for (tick, (events, texts, checksum)) in reference.into_iter().enumerate() {
        let first = interfere(&game, tick, true);
        game.step(&[first, events].concat());
        let place = format!("{} with seed {seed}, at tick {tick}", program.line);
        assert_eq!(game.runtime().frame().texts(), texts, "{place}");
        assert_eq!(game.studio.checksum(), checksum, "{place}");
    }
}

/// Returns how many times it saved.
fn check_comments_change_nothing(program: &Program, seed: u64) -> u32 {
    let mut random = Pcg64Mcg::seed_from_u64(!seed);
    let mut saves = 0;
    check_same_run(program, seed, true, |game, _, is_saving| {
        // A save also resumes a game that has stopped, and runs again a program that has ended.
        let is_playing = *game.runtime().status() == Status::Running && game.runtime().is_game();
        if !is_saving || !is_playing || random.random_range(0..30) > 0 {
            return Vec::new();
        }
        saves += 1;
        save_all(game, &program.files, &mut random);
        vec![Event::Refresh]
    });
    saves
}

#[test]
fn saving_only_comments_changes_no_generated_program() {
    let saves: u32 = generated().map(|(program, seed)| check_comments_change_nothing(&program, seed)).sum();
    assert!(saves >= 30, "{saves}");
}

#[test]
fn saving_only_comments_changes_no_program_of_ours() {
    let all = programs::of_the_repository().into_iter().map(programs::with_its_scripts).zip(1..);
    let saves: u32 = all.map(|(program, seed)| check_comments_change_nothing(&program, seed)).sum();
    assert!(saves >= 30, "{saves}");
}

/// The reference is the unedited program, to which the same change is made at the prompt.
#[test]
fn an_edit_changes_what_was_edited_and_nothing_else() {
    for seed in seeds() {
        let program = programs::generated_to_edit(seed);
        let mut random = Pcg64Mcg::seed_from_u64(!seed);
        let mut files = program.files.clone();
        let mut changes: Vec<_> = program.changes.sample(&mut random, 4).collect();
        changes.dedup_by_key(|change| &change.from);
        let ticks: Vec<_> = changes.iter().map(|_| random.random_range(SETTLED..TICKS - 20)).collect();
        check_same_run(&program, seed, false, |game, tick, is_saving| {
            let due = changes.iter().zip(&ticks).filter(|(_, due)| **due == tick).map(|(change, _)| change);
            if !is_saving {
                return due.map(|change| Event::Evaluate(change.by_hand.clone())).collect();
            }
            let mut events = Vec::new();
            for change in due {
                files.iter_mut().for_each(|(_, source)| *source = source.replace(&change.from, &change.to));
                save_all(game, &files, &mut random);
                events = vec![Event::Refresh];
            }
            events
        });
    }
}
