//! The graphical game, played as a user would.

use super::{LIST, finish, on_board, revealed, with_words};
use crate::support::{Game, Project, translator};

#[test]
fn a_game_goes_from_the_menu_to_the_score_table_in_both_languages() {
    for lang in ["en", "fr"] {
        let tr = translator(lang);
        let save = tr("Save score", "Enregistrer");
        let project = with_words("éléphant");
        project.write("data/scores.txt", "Ada;7\nAlan;2\nGrace;6\nAda;5\n");
        let mut game = project.play(&format!("pendu {LIST} --lang {lang} --with indice"));
        game.shot("pendu-menu").press(tr("Settings", "Réglages")).shot("pendu-settings").press("OK");
        game.press(tr("Play", "Jouer")).shot("pendu-start").press("E").press("Z").type_text("aoi").wait(60);
        assert_eq!(revealed(game.sees(tr("Tries left: 4", "restants : 4")).shot("pendu-board")), "ÉÉA");
        game.press("Menu").shot("pendu-leave").key("escape");
        finish(&mut game, "lphnt").sees(tr("not hanged", "pas pendu")).sees("ÉLÉPHANT").sees("4 points");
        game.type_text("Zoé").shot("pendu-won").press(save).sees("Zoé").shot("pendu-scores");
        assert!(game.project.read("data/scores.txt").ends_with("Ada;5\nZoé;4\n"));
        finish(game.press(tr("Next word", "Mot suivant")), "ebcdfgij")
            .sees(tr("You lose", "Perdu"))
            .sees("ÉLÉPHANT")
            .sees_no(save)
            .shot("pendu-lost");
        assert!(game.press("Menu").press(tr("Quit", "Quitter")).has_quit());
    }
}

#[test]
fn an_accented_key_counts_as_its_letter_and_slips_cost_nothing() {
    let mut game = on_board(with_words("leçon d'été;"), "");
    assert_eq!(revealed(&game), " '");
    assert_eq!(revealed(game.type_text("èC")), "EÇ 'ÉÉ");
    game.press("E").sees("You have already tried E.").type_text("7").sees("Give a single letter");
    game.sees("Tries left: 7").type_text("zz").sees("Tries left: 6");
}

#[test]
fn the_keyboard_on_screen_works_with_tab_and_the_arrows() {
    let mut game = on_board(with_words("bac"), "");
    assert_eq!(revealed(game.key("enter")), "");
    assert_eq!(revealed(game.key("tab").key("right").key("enter").key("right").type_text(" ")), "BC");
}

#[test]
fn each_penalty_adds_to_the_picture_and_makes_a_sound() {
    let mut game = on_board(with_words("a"), "");
    let in_picture = |game: &mut Game| {
        let pixels = engine::render::paint(&[game.wait(130).runtime().frame()], 275, 180).unwrap();
        let rows = pixels.data().chunks(275 * 4).take(125);
        rows.flat_map(|row| row[..112 * 4].to_vec()).collect::<Vec<_>>()
    };
    let mut pictures = vec![in_picture(&mut game)];
    assert!(in_picture(game.type_text("7")) == pictures[0]);
    for letter in "bcdefgh".chars() {
        game.effects();
        let picture = in_picture(game.type_text(&letter.to_string()));
        assert!(!pictures.contains(&picture), "{letter} drew nothing new");
        assert_eq!(game.cues().len(), 1);
        pictures.push(picture);
    }
}

#[test]
fn giving_up_asks_first_and_takes_no_letter_meanwhile() {
    let mut game = on_board(with_words("chat"), "");
    game.type_text("c").key("escape").sees("Give up this word?").type_text("az").press("Cancel");
    assert_eq!(revealed(game.sees("Tries left: 7")), "C");
    game.press("Menu").press("Give up").sees("Variants");
}

#[test]
fn one_player_types_the_word_unseen_and_the_other_guesses_it() {
    let labels = [
        ["en", "Two players", "It takes letters", "Next word", "The secret word"],
        ["fr", "À deux", "Il faut des lettres", "Mot suivant", "Le mot secret"],
    ];
    for [lang, two, unplayable, next, secret] in labels {
        let mut game = Project::new().play(&format!("pendu --lang {lang}"));
        game.press(two).key("enter").sees(secret).type_text("sœur2").key("enter").sees(unplayable);
        game.sees("●●●●●").sees_no("œ").sees_no("SOEUR").shot("pendu-secret").key("backspace").key("enter");
        assert_eq!(revealed(&game), "");
        finish(&mut game, "soeuzr").sees("SOEUR").type_text("Bob").key("enter");
        assert_eq!(game.project.read("data/scores.txt"), "Bob;6\n");
        game.press(next).sees(secret).sees_no("●");
    }
}

#[test]
fn long_words_fit_the_board() {
    let sixty = "w".repeat(60);
    for word in ["hippopotomonstrosesquipedalian", "la pomme de terre d'aujourd'hui", &sixty] {
        let mut game = on_board(with_words(&format!("{word};")), "");
        game.type_text("eoa").wait(60).shot(&format!("pendu-long-{}", word.len()));
        finish(&mut game, "bcfgkvx").shot(&format!("pendu-long-{}-lost", word.len()));
        assert_eq!(revealed(&game), word.to_uppercase());
    }
}

#[test]
fn the_table_adds_up_each_player_and_passes_over_other_lines() {
    let project = Project::new();
    project.write("data/scores.txt", "nom;points\r\nBob;7\r\nZoé;5\r\n\r\nZOÉ;4\r\n'=A1;1\r\nnonsense");
    project
        .play("pendu")
        .press("Scores")
        .sees("1\nZoé\n2\n9\n2\nBob\n1\n7\n3\n=A1\n1\n1\nMenu")
        .sees("count, not \"nom;points\"");
    Project::new().play("pendu").press("Scores").sees("No scores yet").shot("pendu-no-scores");
}

#[test]
fn the_name_is_remembered_for_the_next_run() {
    let mut game = on_board(with_words("as"), "");
    finish(&mut game, "as").key("enter").sees("Save score").type_text("Ada").key("enter");
    game = game.reopen(&format!("pendu {LIST}"));
    game.key("enter");
    finish(&mut game, "zas").key("enter").sees("Ada\n2\n13");
}

#[test]
fn a_score_that_cannot_be_written_is_explained_and_the_game_goes_on() {
    let project = with_words("as");
    project.write("data/scores.txt/in-the-way", "");
    let mut game = on_board(project, "");
    finish(&mut game, "as").type_text("Ada").key("enter").sees("The score was not saved").sees("scores.txt");
    game.press("OK").press("Next word").sees("Tries left: 7");
}
