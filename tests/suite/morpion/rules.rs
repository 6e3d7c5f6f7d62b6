//! The functions of the course, the console game and the computer.

use crate::support::{Project, Run, assert_has, check, edited, shipped};

/// Plays in the terminal, one line of input for each entry between commas.
fn in_console(project: &Project, options: &str, entries: &str) -> Run {
    let line = format!("run morpion.lua --seed 1 --data-dir data {options}");
    project.run_with_input(&line, &(entries.replace(',', "\n") + "\n"))
}

const X_WINS: &str = "1,1,2,1,1,2,2,2,1,3";

#[test]
fn the_functions_of_the_course_do_what_it_says() {
    check(
        r#"local regles = require "morpion.regles"
        local plateau = { { "X", " ", "O" }, { " ", "X", " " }, { "O", " ", " " } }
        print(regles.jouer_coup(plateau, "O", { 2, 3 }), regles.jouer_coup(plateau, "X", { 2, 3 }))
        print(regles.jouer_coup(plateau, "X", { 4, 1 }), regles.verifier_victoire(plateau, "X"))
        regles.afficher_plateau(plateau)
        -- Of the 512 ways to fill cells with X, 282 hold a line, and one leaves no cell empty.
        local lines, full = 0, 0
        for set = 0, 511 do
          for cell = 0, 8 do plateau[cell // 3 + 1][cell % 3 + 1] = set >> cell & 1 == 1 and "X" or " " end
          assert(not regles.verifier_victoire(plateau, "O"))
          lines = lines + (regles.verifier_victoire(plateau, "X") and 1 or 0)
          full = full + (regles.verifier_match_nul(plateau) and 1 or 0)
        end
        print(lines, full)"#,
        "true false\nfalse false\nX| |O\n-----\n |X|O\n-----\nO| | \n-----\n282 1",
    );
}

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
        assert_eq!((count("must be a whole number"), count("already taken")), (8, 1), "{out}");
        assert_eq!((count("Row (1 to 3)"), count("Column (1 to 3)")), (13, 7));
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

/// Follows every move of the player, and every move that the computer might choose.
const WHOLE_TREE: &str = r#"
local Match, computer = require "morpion.match", require "morpion.computer"
for _, first in ipairs { "X", "O" } do
  local seen, endings = {}, { X = 0, O = 0, draw = 0 }
  local function explore(match)
    if seen[match:signature()] then return end
    seen[match:signature()] = true
    if match:over() then
      endings[match:winner() or "draw"] = endings[match:winner() or "draw"] + 1
      return
    end
    for _, position in ipairs(match.current == "O" and computer.best_moves(match, arg[1]) or match:moves()) do
      local after = match:copy()
      assert(after:play(position))
      explore(after)
    end
  end
  explore(Match.new({ variants = { misere = arg[2] == "misere" } }, first))
  print(endings.X > 0 and "can lose" or "never loses", endings.O > 0, endings.draw > 0)
end"#;

#[test]
fn over_the_whole_game_tree_the_top_level_never_loses_and_the_others_can() {
    let project = Project::with(&[("main.lua", WHOLE_TREE)]);
    for (level, verdict) in [
        ("hard", "never loses"),
        ("hard misere", "never loses"),
        ("medium", "can lose"),
        ("easy", "can lose"),
    ] {
        let out = project.run(&format!("run main.lua -- {level}")).ok();
        assert_eq!(out, format!("{verdict}\ttrue\ttrue\n").repeat(2), "{level}");
    }
}

#[test]
fn a_mistake_is_a_move_that_gives_away_a_win_or_a_draw() {
    check(
        r#"local Match, computer = require "morpion.match", require "morpion.computer"
        local match = Match.new({}, "O")
        match:play { 2, 2 }
        print(computer.is_mistake(match, { 1, 1 }), computer.is_mistake(match, { 1, 2 }))"#,
        "false true",
    );
}
