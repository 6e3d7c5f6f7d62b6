//! The console game. The functions of the course and the computer are tested in `tests/lua/games/`.

use crate::support::{Project, Run, assert_has, edited, shipped};

fn in_console(project: &Project, options: &str, entries: &str) -> Run {
    project.in_console("morpion", options, entries)
}

const X_WINS: &str = "1,1,2,1,1,2,2,2,1,3";

#[test]
fn the_console_game_ends_in_each_of_its_three_ways() {
    for (entries, french, english) in [
        (X_WINS, "Joueur X a gagné", "Player X wins"),
        ("1,1,1,3,1,2,2,2,3,3,3,1", "Joueur O a gagné", "Player O wins"),
        ("1,1,1,2,1,3,2,2,2,1,2,3,3,2,3,1,3,3", "Match nul", "It's a draw"),
        // The ninth move fills the board and wins.
        ("1,1,1,2,1,3,2,1,2,2,2,3,3,2,3,1,3,3", "Joueur X a gagné", "Player X wins"),
    ] {
        for (lang, ending) in [("fr", french), ("en", english)] {
            let out = in_console(&Project::new(), &format!("--lang {lang}"), entries).ok();
            assert_eq!(out.lines().last(), Some(ending), "{out}");
        }
    }
}

#[test]
fn a_wrong_entry_is_explained_and_only_that_one_is_asked_again() {
    for options in ["", "--with sablier"] {
        let entries = "abc,,0,4,1.5,-1,é, 1 ,9,1,1,1,2,1,1,2,2,2,1,3";
        let out = in_console(&Project::new(), options, entries).ok();
        let count = |text| out.matches(text).count();
        assert_eq!(count("must be a whole number"), 8, "{out}");
        assert_eq!(count("already taken"), 1, "{out}");
        assert_eq!(count("Row (1 to 3)"), 13);
        assert_eq!(count("Column (1 to 3)"), 7);
        assert!(out.ends_with("X|X|X\n-----\nO|O| \n-----\n | | \n-----\nPlayer X wins\n"), "{out}");
    }
}

#[test]
fn the_end_of_the_input_ends_the_game_with_a_message() {
    in_console(&Project::new(), "", "1,1,2").fails_with(&["The input ended"]);
}

#[test]
fn under_misere_the_line_loses() {
    assert_has(&in_console(&Project::new(), "--with misere", X_WINS).ok(), &["Misère", "Player O wins"]);
}

#[test]
fn a_pupil_s_own_rules_file_is_used_by_both_versions() {
    let centre_wins = edited(
        &shipped("scripts/morpion/regles.lua"),
        "  for i = 1, 3 do",
        "  if plateau[2][2] == joueur then return true end\n  for i = 1, 3 do",
    );
    let project = Project::with(&[("morpion/regles.lua", &centre_wins)]);
    assert_has(&in_console(&project, "", "2,2").ok(), &["Player X wins"]);
    project.play("morpion").press("Play").press("Two players").press("Start").key("5").sees("Player X wins");
}
