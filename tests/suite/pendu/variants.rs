//! The variants, their hooks and the templates.

use super::{LIST, finish, in_console, on_board, revealed, with_words};
use crate::support::{Project, assert_has, repository, shipped};

#[test]
fn a_hint_trades_a_try_for_a_letter_in_the_terminal() {
    let project = with_words("été");
    let printed = in_console(&project, &format!("{LIST} --with indice"), "t,?,Ada").ok();
    assert_has(&printed, &["Type ? for a hint (costs 1 try, 2 left)", "Hint: the word has the letter E."]);
    assert_eq!(project.read("data/scores.txt"), "Ada;6\n");
    assert_has(&in_console(&project, LIST, "?,t,e,").ok(), &["Give a single letter", "7 points"]);
}

#[test]
fn hints_come_by_button_or_by_key_and_run_out() {
    let mut game = on_board(with_words("chien"), "--with indice");
    game.press("Type ? for a hint (costs 1 try, 2 left)").type_text("??").sees("No hints left.");
    assert_eq!(revealed(game.sees("Tries left: 5")).len(), 2);
}

#[test]
fn a_hint_never_hangs_the_player() {
    let mut game = on_board(with_words("chien"), "--with indice --set variants.indice.cost=3");
    game.type_text("wxyz?").sees("Too few tries left").sees("Tries left: 3");
    assert_eq!(revealed(&game), "");
}

#[test]
fn a_theme_chooses_the_word_and_is_named_in_both_games() {
    let alphabet = ('a'..='z').map(String::from).collect::<Vec<_>>().join(",");
    let options = "--with theme --set variants.theme.name=sport";
    let printed = in_console(&Project::new(), options, &alphabet).out;
    let word = printed.split_once("The word was ").unwrap().1.split('.').next().unwrap().to_lowercase();
    assert_has(&printed, &["Theme: Sport"]);
    assert!(shipped("assets/words/themes/sport.en.txt").lines().any(|line| line == word), "{word}");

    let mut game = Project::new().play("pendu --lang fr --with theme,indice --seed 2");
    game.key("enter").sees("Thème : ").type_text("eaiosn").wait(130).shot("pendu-theme");
}

#[test]
fn a_theme_is_in_the_language_of_the_chosen_list() {
    let options = "--lang fr --with theme --set dictionary=assets/words/en.txt";
    let mut game = Project::new().play(&format!("pendu {options}"));
    game.press("À deux").type_text("squirrel").key("enter").sees("Thème : Animaux");
}

#[test]
fn a_second_players_word_is_given_a_theme_only_if_it_has_one() {
    let mut game = Project::new().play("pendu --with theme");
    game.press("Two players").type_text("zebra").key("enter").sees("Theme: Animals");
    finish(&mut game, "zebra").press("Next word").type_text("zeugma").key("enter").sees_no("Theme");
}

#[test]
fn variants_follow_the_config_during_a_round() {
    let mut game = on_board(with_words("zebra"), "");
    game.type_text("z").sees_no("hint").save("pendu.yaml", "variants: { indice: { cost: 0 }, theme: true }");
    game.wait(2).sees("Theme: Animals").sees("(free, 2 left)").type_text("?").sees("Tries left: 7");
    game.save("pendu.yaml", "variants: { indice: { hints: 5 } }").wait(2).sees("4 left").sees_no("Theme");
    assert_eq!(revealed(&game).len(), 2);
}

#[test]
fn the_game_mentions_no_variant() {
    for folder in ["scripts/pendu", "scripts/pendu/screens"] {
        for entry in std::fs::read_dir(repository(folder)).unwrap() {
            let path = entry.unwrap().path();
            let source = if path.is_dir() { continue } else { std::fs::read_to_string(&path).unwrap() };
            let source = source.replace("ui.theme", "").to_lowercase();
            for mention in ["indice", "thème", "\"theme\"", "variants.theme", "themes/"] {
                assert!(!source.contains(mention), "{} mentions {mention}", path.display());
            }
        }
    }
}

#[test]
fn hooks_are_called_in_order_and_a_variant_can_end_the_round() {
    let project = with_words("as");
    let source = "local spy = variant {}
        function spy:choose() print 'choose' end
        function spy:started(round) print('started', round.shown) end
        function spy:intercept(_, entry) print('intercept', entry) end
        function spy:guessed(_, try) print(try.kind, try.letter) end
        function spy:tick(round) if round.used.Z then round:penalize() end end
        function spy:ended(round) print('ended', round:won(), round.errors) end
        return spy";
    project.write("pendu/variants/spy.lua", source);
    let mut game = on_board(project, "--with spy");
    finish(&mut game, "aaz").sees("you are hanged");
    let calls = "choose,started __,intercept a,right A,intercept a,intercept z,wrong Z,ended false 7";
    assert_eq!(game.printed(), calls.replace(',', "\n"));
}

#[test]
fn a_variant_that_chooses_something_unplayable_is_shown_its_line() {
    let source = "local odd = variant {}\nfunction odd:choose() return 42 end\nreturn odd";
    let project = Project::with(&[("pendu/variants/odd.lua", source)]);
    in_console(&project, "--with odd", "a").fails_with(&["odd.lua:2", "choose must return"]);
}

#[test]
fn the_template_plays_as_it_is_and_with_its_ideas_switched_on() {
    let labels = [
        ["en", "Create my variant", "Play", "my_variant", "Free letter: E", "Tries left: 5"],
        ["fr", "Créer ma variante", "Jouer", "ma_variante", "Lettre offerte : E", "restants : 5"],
    ];
    for [lang, create, play, name, note, five_left] in labels {
        let mut game = with_words("élan").play(&format!("pendu {LIST} --lang {lang}"));
        game.press(create).press("OK").press(play).sees(note);
        assert_eq!(revealed(&game), "É");

        let path = format!("pendu/variants/{name}.lua");
        let is_code = |line: &&str| ["function ", "  ", "end"].iter().any(|start| line.starts_with(start));
        let source = game.project.read(&path);
        let lines = source.lines().map(|line| line.strip_prefix("-- ").filter(is_code).unwrap_or(line));
        game.save(&path, lines.collect::<Vec<_>>().join("\n")).type_text("u").sees(five_left);
        assert_eq!(game.shapes("pink").len(), 1);
        finish(&mut game, "lan").key("escape").press(play);
        finish(&mut game, "bfhjkmp").sees_no("ÉLAN");
        let chosen = format!("\"{}\"", revealed(&game).to_lowercase());
        assert_has(&source, &[&chosen]);
    }
}
