//! The ten functions of the course.

use super::{LIST, finish, in_console, on_board, revealed, with_words};
use crate::support::{Project, assert_has, check, shipped};

const PRELUDE: &str = "local regles = require 'pendu.regles'\n";

#[track_caller]
fn gives(expressions: &str, expected: &str) {
    check(&format!("{PRELUDE}print({expressions})"), expected);
}

/// Runs Lua that has `regles` at hand, and returns what it prints.
#[track_caller]
fn run(project: &Project, source: &str, input: &str) -> String {
    project.write("main.lua", PRELUDE.to_owned() + source);
    project.run_with_input("run main.lua --seed 1 --data-dir data", input).ok()
}

#[test]
fn the_module_holds_exactly_the_ten_functions() {
    gives(
        "table.concat(require('engine.data').keys(regles), ' ')",
        "cacher_mot choix_mot dessin_pendu deviner_mot lettre nb_erreur potence score verifier_lettre verifier_saisie",
    );
}

#[test]
fn choix_mot_draws_every_word_of_the_file_in_upper_case() {
    let source = "local seen = {}
        for _ = 1, 60 do seen[regles.choix_mot 'words.txt'] = true end
        print(table.concat(require('engine.data').keys(seen), ' '))";
    assert_eq!(run(&with_words("chat\ncœur\nÉlève\n"), source, ""), "CHAT COEUR ÉLÈVE\n");
}

#[test]
fn choix_mot_reads_a_list_that_the_program_wrote() {
    let source = "io.open('mine.txt', 'w'):write('loup'):close() print(regles.choix_mot 'mine.txt')";
    assert_eq!(run(&Project::new(), source, ""), "LOUP\n");
}

#[test]
fn the_functions_need_neither_the_game_nor_its_config() {
    let project = Project::with(&[("pendu.yaml", "nonsense"), ("pendu/variants/broken.lua", "nonsense")]);
    assert!(run(&project, "regles.deviner_mot 'A' print(gfx.size())", "a\n").ends_with("A.\n800\t600\n"));
}

#[test]
fn verifier_saisie_takes_one_letter_from_a_to_z() {
    let source = "for _, entry in ipairs { 'a', 'Z', '', 'ab', '1', ' ', '_', 'é', 'a\\n', 7 } do
        io.write(tostring(regles.verifier_saisie(entry)), ' ') end";
    assert_eq!(run(&Project::new(), source, ""), "true true ".to_owned() + &"false ".repeat(8));
}

#[test]
fn cacher_mot_hides_letters_and_nothing_else() {
    gives("regles.cacher_mot 'ÉLÈVE', regles.cacher_mot 'cœur'", "_____ _____");
    gives("regles.cacher_mot \"L'ARC-EN-CIEL BLEU\"", "_'___-__-____ ____");
    gives("regles.cacher_mot 'E\\u{301}TE\\u{301}'", "___");
}

#[test]
fn verifier_lettre_ignores_case_and_accents() {
    for (word, letter) in [("CHAT", "a"), ("FORÊT", "E"), ("MER", "é"), ("GARÇON", "c"), ("cœur", "O")] {
        gives(&format!("regles.verifier_lettre('{word}', '{letter}')"), "true");
    }
    for letter in ["Z", ".", "", "CH"] {
        gives(&format!("regles.verifier_lettre('CHAT', '{letter}')"), "false");
    }
}

#[test]
fn nb_erreur_adds_one() {
    gives("regles.nb_erreur(0), regles.nb_erreur(6)", "1 7");
}

#[test]
fn the_gallows_gains_rope_head_body_two_arms_and_two_legs() {
    let bodies = [
        ["", "", "", ""],
        ["   |", "", "", ""],
        ["   |", "   O", "", ""],
        ["   |", "   O", "   |", ""],
        ["   |", "   O", "  /|", ""],
        ["   |", "   O", "  /|\\", ""],
        ["   |", "   O", "  /|\\", "  /"],
        ["   |", "   O", "  /|\\", "  / \\"],
    ];
    for (errors, rows) in bodies.iter().enumerate() {
        let drawing = format!("  +---+\n  |{}\n  |\n=====\n", rows.join("\n  |"));
        let source = format!("print(regles.dessin_pendu({errors})) regles.potence({errors})");
        assert_eq!(run(&Project::new(), &source, ""), drawing.repeat(2));
    }
}

#[test]
fn lettre_reveals_every_occurrence_with_its_accent() {
    gives("regles.lettre('EÉÈÊËA', '______', 'e'), regles.lettre('ÉLÈVE', '_L___', 'é')", "EÉÈÊË_ ÉLÈ_E");
    gives("regles.lettre('GARÇON', 'G_____', 'C'), regles.lettre('CHAT', 'C___', 'Z')", "G__Ç__ C___");
    gives("regles.lettre('cœur', regles.cacher_mot 'cœur', 'e')", "__E__");
}

#[test]
fn deviner_mot_tells_whether_the_word_was_found() {
    let source = "print(regles.deviner_mot 'été')";
    assert!(run(&Project::new(), source, "t\ne\n").ends_with("The word was ÉTÉ.\ntrue\n"));
    assert!(run(&Project::new(), source, "a\nb\nc\nd\nf\ng\nh\n").ends_with("The word was ÉTÉ.\nfalse\n"));
}

#[test]
fn the_functions_call_each_other_through_the_table() {
    let source = "function regles.dessin_pendu(n) return 'drawing ' .. n end
        function regles.nb_erreur(n) return n + 4 end
        function regles.verifier_saisie(c) return c ~= 'A' end
        regles.deviner_mot 'A'";
    let printed = run(&Project::new(), source, "a\nb\nc\n");
    assert_has(&printed, &["drawing 0", "Give a single letter", "drawing 4", "you are hanged"]);
}

#[test]
fn score_appends_one_line_even_after_an_unfinished_one() {
    let project = Project::with(&[("data/scores.txt", "Ada;7")]);
    run(&project, "regles.score('Zoé', 3) regles.score('Jean-Luc', 0)", "");
    assert_eq!(project.read("data/scores.txt"), "Ada;7\nZoé;3\nJean-Luc;0\n");
}

#[test]
fn score_keeps_the_accents_of_a_file_saved_in_another_encoding() {
    let utf16: Vec<u8> = "\u{feff}Léa;7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&utf16[..], b"L\xe9a;7\r\n"] {
        let project = Project::new();
        project.write("data/scores.txt", saved);
        run(&project, "regles.score('Zoé', 3)", "");
        assert_eq!(project.read("data/scores.txt"), "Léa;7\nZoé;3\n");
    }
}

#[test]
fn no_name_breaks_the_score_file_or_becomes_a_formula() {
    let project = Project::new();
    let source = r#"for _, name in ipairs { "a;9", "b\nc\rd", "=1+1", "+1", "-1", "@A1", "\t =2", ";=3", '"=4' } do
        regles.score(name, 1) end"#;
    run(&project, source, "");
    let expected = "a 9;1\nb c d;1\n'=1+1;1\n'+1;1\n'-1;1\n'@A1;1\n'=2;1\n'=3;1\n'=4;1\n";
    assert_eq!(project.read("data/scores.txt"), expected);
}

/// As a beginner would write it: no accents, no variants, nothing required.
const PUPIL: &str = r#"local r = {}
function r.choix_mot(fichier) return io.open(fichier):read("l"):upper():reverse() end
function r.verifier_saisie(c) return c:match("^%a$") ~= nil end
function r.cacher_mot(mot) return ("_"):rep(#mot) end
function r.verifier_lettre(mot, c) return mot:find(c) ~= nil end
function r.nb_erreur(n) return n + 1 end
function r.dessin_pendu(n) return ("x"):rep(n) end
function r.potence(n) print(r.dessin_pendu(n)) end
function r.lettre(mot, cache, c)
  return (cache:gsub("()_", function(i) return mot:sub(i, i) == c and c end))
end
function r.deviner_mot(mot)
  local cache, n = r.cacher_mot(mot), 0
  while cache ~= mot and n < 7 do
    local c = io.read():upper()
    if r.verifier_lettre(mot, c) then cache = r.lettre(mot, cache, c) else n = r.nb_erreur(n) end
  end
  return cache == mot
end
function r.score(nom, points) local f = io.open("scores.txt", "a") f:write(nom, "!;", points, "\n") f:close() end
return r"#;

#[test]
fn both_games_play_with_a_pupils_own_file() {
    let project = with_words("lac\n");
    project.write("pendu/regles.lua", PUPIL);
    in_console(&project, LIST, "z,l,y,a,c,Ada").ok();
    let mut game = on_board(project, "");
    assert_eq!(revealed(finish(&mut game, "xlac")), "CAL");
    game.type_text("Bob").key("enter").sees("Ada!").sees("Bob!, you rank 1 of 2.");
    assert_eq!(game.project.read("data/scores.txt"), "Ada!;5\nBob!;6\n");
}

#[test]
fn an_edit_of_the_rules_applies_to_the_word_being_played() {
    let project = with_words("chat");
    project.write("pendu/regles.lua", shipped("scripts/pendu/regles.lua"));
    let mut game = on_board(project, "");
    game.type_text("az").edit("pendu/regles.lua", "return n + 1", "return n + 3");
    assert_eq!(revealed(game.type_text("y").sees("Tries left: 3")), "A");
}
