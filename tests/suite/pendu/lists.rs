//! The built-in word lists, and those that teachers bring.

use std::collections::HashSet;

use super::{LIST, finish, in_console, on_board, revealed, with_words};
use crate::support::{Project, Run, assert_has, can_run, shipped};

const THEMES: [&str; 5] = ["animaux", "cuisine", "ecole", "nature", "sport"];

const RUDE: &str = "alcool anus arse ass asshole bastard beer bitch bite bitte bloody bollocks boob bordel branler \
    breast bugger butt bâtard caca chatte chier cigarette cock con conard connard connasse conne couille crap cretin \
    crétin cul cunt damn dick drogue drug drunk débile enculer fag faggot fart fesse foutre fuck garce gouine gun \
    hell idiot imbécile ivre kill merde meurtre moron murder naked nazi negro nichon nigger nique niquer nu nègre \
    penis pet pipe pipi piss pisse poop porn porno prick pussy putain pute pédé pénis péter queue rape retard salaud \
    salope sein sex sexe shit slut stupid stupide suicide tapette tit tuer turd twat vagin vagina viol wank whore zizi";

fn lines(path: &str) -> Vec<String> {
    shipped(path).lines().map(str::to_owned).collect()
}

/// Prints the words that the game finds in a file, between bars.
fn load(contents: impl AsRef<[u8]>) -> Run {
    let source = "io.write(table.concat(require('pendu.dictionary').load 'words.txt', '|'))";
    let project = Project::with(&[("main.lua", source)]);
    project.write("words.txt", contents);
    project.run("run main.lua")
}

#[test]
fn each_built_in_list_has_over_800_different_words_all_playable() {
    for lang in ["fr", "en"] {
        let path = format!("assets/words/{lang}.txt");
        let count = load(shipped(&path)).ok().split('|').count();
        assert!(count > 800 && count == lines(&path).len(), "{path} gives {count} words");
    }
}

#[test]
fn the_built_in_words_are_spelt_as_in_debians_dictionaries() {
    for (lang, path) in [("fr", "/usr/share/dict/french"), ("en", "/usr/share/dict/american-english")] {
        let Ok(reference) = std::fs::read_to_string(path) else {
            can_run("spelling", Some(&format!("{path}, from wfrench or wamerican")));
            continue;
        };
        let reference: HashSet<_> = reference.lines().collect();
        let mut unknown = lines(&format!("assets/words/{lang}.txt"));
        unknown.retain(|word| !reference.contains(word.replace('œ', "oe").as_str()));
        assert!(unknown.is_empty(), "not in {path}: {unknown:?}");
    }
}

#[test]
fn no_built_in_word_is_rude_in_either_language() {
    let rude: HashSet<_> = RUDE.split_whitespace().collect();
    for word in [lines("assets/words/fr.txt"), lines("assets/words/en.txt")].concat() {
        let is_rude = |part: &str| rude.contains(part) || rude.contains(part.trim_end_matches('s'));
        assert!(!word.split('-').any(is_rude), "{word}");
    }
}

#[test]
fn each_word_of_a_theme_is_in_the_checked_list_and_in_no_other_theme() {
    for lang in ["fr", "en"] {
        let mut left: HashSet<_> = lines(&format!("assets/words/{lang}.txt")).into_iter().collect();
        for theme in THEMES {
            let words = lines(&format!("assets/words/themes/{theme}.{lang}.txt"));
            assert!(words.len() >= 50, "{theme}.{lang}");
            words.iter().for_each(|word| assert!(left.remove(word), "{word} in {theme}.{lang}"));
        }
    }
}

#[test]
fn every_form_of_a_list_gives_the_same_words() {
    let utf16: Vec<u8> = "\u{feff}chat\r\nété\r\ncœur".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "chat\nété\ncœur\n",
        "chat,été, cœur",
        "chat ; été;cœur;\n",
        "chat\tété\tcœur",
        "\n chat été  cœur \n\n",
        "chat\u{a0}été cœur",
        "chat,été\ncœur;;\n",
        "CHAT\nÉté\nCŒUR",
        "chat\ne\u{301}te\u{301}\ncoeur",
        "\u{feff}chat\r\n\r\n  \r\nété\r\nChat\r\nE\u{301}TÉ\r\ncœur\r\ncoeur",
        "chat\rété\rcœur\r",
        "ch\0at\u{7}\n\u{200b}été\u{7f}\u{c}cœur\u{9d}\n\u{1a}",
        "\"chat\",\"été\",\"\"\n\"cœur\"",
    ];
    for form in texts.map(str::as_bytes).into_iter().chain([&utf16[..], b"chat\r\n\xe9t\xe9\r\nc\x9cur"]) {
        assert_eq!(load(form).ok(), "CHAT|ÉTÉ|COEUR", "{:?}", String::from_utf8_lossy(form));
    }
}

#[test]
fn an_entry_keeps_its_spaces_hyphens_and_apostrophes() {
    for list in ["pomme  de terre\naujourd’hui\narc‑en-ciel", "pomme de terre, aujourd'hui, arc-en-ciel"]
    {
        assert_eq!(load(list).ok(), "POMME DE TERRE|AUJOURD'HUI|ARC-EN-CIEL");
    }
}

#[test]
fn unplayable_entries_are_skipped_and_counted_in_one_warning() {
    let run = load(format!("r2d2\nchat\n---\nкот\na_b\n42\n{}\nchat\n\nchien", "a".repeat(61)));
    assert_eq!(run.status, 0);
    assert_eq!(run.out, "CHAT|CHIEN");
    assert_eq!(run.err.matches("words.txt: 6 entries skipped, such as \"R2D2\"").count(), 1, "{}", run.err);
    assert_has(&load("chat\n42").err, &["words.txt: 1 entry skipped"]);
}

#[test]
fn a_letter_that_became_a_control_character_spoils_its_word_rather_than_vanish() {
    let run = load("n\u{9c}ud\n\u{8c}uf\naujourd\u{92}hui\nchat");
    assert_eq!(run.out, "CHAT");
    assert_has(&run.err, &["3 entries skipped, such as \"N?UD\""]);
}

#[test]
fn a_list_in_another_alphabet_gets_one_plain_line() {
    let in_window = with_words("γάτα\nσκύλος").run(&format!("run pendu --frames 2 {LIST}"));
    for run in [in_window, in_console(&with_words("γάτα"), LIST, "a")] {
        run.fails_with(&["The list words.txt holds no playable word", "the letters A to Z"]);
        assert_eq!(run.err.trim().lines().count(), 1, "{}", run.err);
    }
}

#[test]
fn a_list_with_no_word_left_is_an_error_that_names_it() {
    for list in ["", " \n\n", "12\n34"] {
        in_console(&with_words(list), LIST, "a").fails_with(&["The list words.txt holds no playable word"]);
        let in_window = with_words(list).run(&format!("run pendu --frames 2 --lang fr {LIST}"));
        in_window.fails_with(&["La liste words.txt ne contient aucun mot jouable"]);
    }
    in_console(&Project::new(), LIST, "a").fails_with(&["words.txt was not found"]);
}

#[test]
fn a_bad_list_named_on_the_settings_screen_is_explained_at_the_menu() {
    let mut game = with_words("42").play("pendu");
    game.press("Settings").press("or the path of a file").type_text("words.txt").press("OK").press("Play");
    game.sees("words.txt holds no playable word").shot("pendu-bad-list").press("OK");
    game.press("Settings").press("French").press("OK").press("Play").sees("Tries left: 7");
}

#[test]
fn the_list_may_be_named_in_the_config_or_lie_outside_the_project() {
    let project = with_words("as");
    let elsewhere = with_words("os");
    project.write("pendu.yaml", "dictionary: words.txt");
    assert_has(&in_console(&project, "", "a,s,").ok(), &["The word was AS."]);
    let option = format!("--set 'dictionary={}'", elsewhere.path("words.txt").display());
    assert_has(&in_console(&project, &option, "o,s,").ok(), &["The word was OS."]);
}

#[test]
fn a_list_saved_while_playing_gives_the_next_word() {
    let mut game = on_board(with_words("as"), "");
    game.type_text("a").save("words.txt", "os");
    finish(&mut game, "s").sees("The word was AS.").press("Next word");
    assert_eq!(revealed(finish(&mut game, "os")), "OS");
}

#[test]
fn a_list_spoilt_while_playing_is_explained_and_can_be_mended() {
    let mut game = on_board(with_words("as"), "");
    game.may_break = true;
    finish(&mut game, "as").save("words.txt", "42").press("Next word");
    assert_has(&game.fault(), &["words.txt holds no playable word"]);
    game.save("words.txt", "os").wait(3).press("Next word");
    finish(&mut game, "os").sees("The word was OS.");
}

#[test]
fn an_unchanged_list_is_not_parsed_again_even_after_a_reload() {
    let source = "local dictionary = require 'pendu.dictionary'
        local first
        function init() first = dictionary.load 'words.txt' end
        function key_pressed() print('same', dictionary.load 'words.txt' == first) end";
    let mut game = Project::with(&[("main.lua", source), ("words.txt", "as")]).play("main.lua");
    assert_eq!(game.edit("main.lua", "same", "still").key("a").printed(), "still true");
    assert_eq!(game.save("words.txt", "os").key("a").printed(), "still false");
}

#[test]
fn the_benchmark_counts_350_000_words() {
    let word =
        |number: u32| (0..4).map(move |place| char::from(b'a' + (number / 26u32.pow(place) % 26) as u8));
    let project = with_words(&(0..350_000).flat_map(|number| word(number).chain(['\n'])).collect::<String>());
    project.write("words.lua", shipped("benches/words.lua"));
    assert_eq!(project.run("run words.lua -- words.txt").ok(), "350000\n");
}
