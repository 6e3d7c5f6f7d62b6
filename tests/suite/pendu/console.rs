//! The game in the terminal.

use super::{LIST, in_console, with_words};
use crate::support::{Project, assert_has};

#[test]
fn wrong_entries_among_right_ones_cost_only_what_they_should() {
    let project = with_words("élève");
    let printed = in_console(&project, LIST, "é,E,,42,lv,z,Z, l ,v,Ada").ok();
    assert_has(&printed, &["\n_ _ _ _ _\n", "\nÉ _ È _ E\n", "No Z in this word. 6 tries left."]);
    assert_has(&printed, &["already tried E", "already tried Z", "Letters tried: E L Z"]);
    assert_has(&printed, &["You win, you are not hanged! The word was ÉLÈVE.", "You score 6 points."]);
    assert_eq!(printed.matches("Give a single letter").count(), 3);
    assert_eq!(printed.matches("+---+").count(), 2);
    assert_eq!(project.read("data/scores.txt"), "Ada;6\n");
}

#[test]
fn the_seventh_penalty_loses_and_shows_the_word() {
    let project = with_words("arc-en-ciel");
    let printed = in_console(&project, &format!("{LIST} --lang fr"), "b,d,f,g,h,j,k").ok();
    assert_has(&printed, &["_ _ _ - _ _ - _ _ _ _", "Il reste 6 essais.", "Il reste 1 essai.", "/ \\"]);
    assert!(printed.ends_with("Perdu, tu es pendu ! Le mot était ARC-EN-CIEL.\n"), "{printed}");
    assert!(!project.path("data/scores.txt").exists());
}

#[test]
fn a_variant_that_does_nothing_changes_no_word_of_the_dialogue() {
    for (lang, entries) in [("fr", "é,E,,42,lv,z,Z, l ,v,Ada"), ("en", "e,b,c,?,d,f,f,g,h,i")] {
        let project = with_words("élève");
        project.write("pendu/variants/idle.lua", "return variant {}");
        let play = |with| in_console(&project, &format!("{LIST} --lang {lang} {with}"), entries).ok();
        assert_eq!(play("--with idle"), play(""));
    }
}

#[test]
fn six_penalties_still_leave_one_try() {
    assert_has(&in_console(&with_words("as"), LIST, "b,c,d,e,f,g,a,s,").ok(), &["You score 1 point."]);
}

#[test]
fn the_end_of_input_during_the_round_ends_the_game_with_a_message() {
    let run = in_console(&with_words("chat"), LIST, "c,z");
    run.fails_with(&["input"]);
    assert!(!run.out.contains("CHAT"), "{run:?}");
}

#[test]
fn a_winner_need_not_give_a_name() {
    for entries in ["a,s", "a,s, "] {
        let project = with_words("as");
        let run = in_console(&project, LIST, entries);
        assert_eq!(run.status, 0);
        assert_eq!(run.err.trim(), "");
        assert_has(&run.out, &["You score 7 points."]);
        assert!(!project.path("data/scores.txt").exists());
    }
}

#[test]
fn the_default_list_is_that_of_the_players_language() {
    let alphabet = ('a'..='z').map(String::from).collect::<Vec<_>>().join(",");
    for (lang, answer) in [("fr", "Le mot était "), ("en", "The word was ")] {
        let run = in_console(&Project::new(), &format!("--lang {lang}"), &alphabet);
        let word = run.out.split_once(answer).unwrap().1.split('.').next().unwrap().to_lowercase();
        let list = crate::support::shipped(&format!("assets/words/{lang}.txt")).replace('œ', "oe");
        assert!(list.lines().any(|line| line == word), "{word} is not in {lang}.txt");
    }
}
