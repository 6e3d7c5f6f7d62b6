//! The screens, played as a user would.

use crate::support::{Game, Project, translator};

fn against_a_friend(options: &str) -> Game {
    let mut game = Project::new().play(&format!("morpion {options}"));
    game.press("Play").press("Two players").press("Start");
    game
}

/// Takes the first free cell, and gives the computer time to answer, until the match ends.
fn play_carelessly(game: &mut Game, next: &str) {
    for _ in 0..12 {
        if game.wait(120).find(next).is_some() {
            return;
        }
        let free = (1..=9).map(|cell| cell.to_string()).find(|cell| cell_at(game, cell).is_some());
        if let Some(cell) = free {
            game.key(&cell);
        }
    }
    panic!("the match did not end:\n{}", game.screen());
}

/// A free cell shows its key, on the left of the panel.
fn cell_at(game: &Game, key: &str) -> Option<[f32; 2]> {
    game.find_where(key, |[x, _]| x < 680.0).map(|[x, y]| [x + 60.0, y + 60.0])
}

fn click_cells(game: &mut Game, cells: &str) {
    for cell in cells.split(' ') {
        let at = cell_at(game, cell).unwrap();
        game.click(at).wait(20);
    }
}

#[test]
fn a_double_click_plays_one_move_and_is_not_told_off() {
    let mut game = against_a_friend("");
    let at = cell_at(&game, "1").unwrap();
    game.click(at).click(at).sees_no("taken");
    game.wait(40).click(at).sees("taken");
    let resume = game.press("Pause").find("Resume").unwrap();
    game.click(resume).click(resume).wait(20);
    assert_eq!((2..=9).filter(|cell| cell_at(&game, &cell.to_string()).is_some()).count(), 8);
}

#[test]
fn a_series_for_two_goes_from_the_menu_to_its_result_in_both_languages() {
    for lang in ["en", "fr"] {
        let tr = translator(lang);
        let next = tr("Next match", "Partie suivante");
        let mut game = Project::new().play(&format!("morpion --lang {lang}"));
        game.wait(250).shot("morpion-menu").press(tr("Rules", "Règles")).shot("morpion-rules").key("escape");
        game.press(tr("Play", "Jouer"))
            .shot("morpion-setup")
            .press(tr("Two players", "À deux"))
            .press(tr("Start", "Commencer"));
        click_cells(&mut game, "1 5 9 3 7 4 8");
        game.wait(60).sees(tr("Player X wins", "Joueur X a gagné")).shot("morpion-won").press(next);
        // O starts the second match.
        click_cells(&mut game, "1 2 3 5 4 6 8");
        game.shot("morpion-board").key("escape").shot("morpion-pause").key("escape");
        click_cells(&mut game, "7 9");
        game.wait(60).sees(tr("It's a draw", "Match nul")).press(next);
        click_cells(&mut game, "1 4 2 5 3");
        game.wait(60)
            .press(tr("See the result", "Voir le résultat"))
            .wait(40)
            .sees(tr("Player X wins the series!", "Joueur X remporte la série !"))
            .shot("morpion-results");
        assert!(game.press("Menu").press(tr("Quit", "Quitter")).has_quit());
    }
}

#[test]
fn preferences_and_progress_are_remembered() {
    for [lang, play, level, start, result, verdict, progress] in [
        ["en", "Play", "Unbeatable", "Start", "See the result", "was a mistake", "My progress"],
        ["fr", "Jouer", "Imbattable", "Commencer", "Voir le résultat", "était une erreur", "Mes progrès"],
    ] {
        let line = format!("morpion --lang {lang}");
        let mut game = Project::new().play(&line);
        game.press(progress).shot("morpion-no-progress").key("escape");
        game.press(play).press(level).press("1").press(start);
        play_carelessly(&mut game, result);
        let mut game = game.reopen(&line);
        game.press(play).press(start).sees(level);
        play_carelessly(&mut game, result);
        game.sees(verdict).shot("morpion-computer").press(result).press("Menu");
        game.press(progress).sees(" s").shot("morpion-progress");
        let stored = game.project.read("data/progress.yaml");
        crate::support::assert_has(&stored, &["matches: 2", "wins: 0", "flawless: 0", "level: hard"]);
    }
}

#[test]
fn damaged_progress_is_explained_and_left_as_it_is() {
    let mut game = Project::with(&[("data/progress.yaml", "version: 1\nval")]).play("morpion");
    game.press("My progress").sees("cannot be read").shot("morpion-damaged").key("escape");
    play_carelessly(game.press("Play").press("Start"), "Next match");
    assert_eq!(game.project.read("data/progress.yaml"), "version: 1\nval");
}

#[test]
fn the_hourglass_plays_for_a_slow_player_but_not_during_a_pause() {
    let mut game = against_a_friend("--with sablier");
    game.press("Pause").wait(400).press("Resume").sees("Player X's turn");
    game.wait(180).sees("Too late!").sees("Player O's turn").shot("morpion-hourglass");
}
