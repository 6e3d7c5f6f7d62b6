//! `engine check --variants` and `engine arena`.

use crate::support::{Project, assert_has, shipped, zipped, zipped_folder};

/// A bot that plays the first move that is allowed.
const FIRST: &str = "return function(match) return match:moves()[1] end";

#[test]
fn a_variant_that_breaks_only_with_another_is_reported_with_it_and_with_a_replay() {
    let mine = "local mine = variant {}
        function mine:draw_board(match)
          local others = match.settings.variants
          for _, ball in ipairs(match.balls) do
            if ball.radius > 50 and not (others.glouton.enabled or others.taille.enabled) then print(ball.name .. '!') end
          end
        end
        return mine";
    let project = Project::with(&[("boules/variants/mine.lua", mine), ("boules.yaml", "turns: 3")]);
    let run = project.run("check boules --variants --matches 1");
    run.fails_with(&["mine.lua:5", "that fails: dynamique + mine\n", "engine replay boules-1.replay"]);
    assert_has(&run.out, &["Variants: 12.", "the pairs, and a sample", "Problems: 1."]);
    project.run("replay boules-1.replay --headless").fails_with(&["mine.lua:5"]);
}

#[test]
fn a_fault_that_takes_three_variants_is_shrunk_to_them_and_impossible_sets_are_not_played() {
    let project = Project::with(&[(
        "demo.lua",
        "local game = engine.game { name = 'demo' }
         function key_pressed()
           local on = game.config.variants
           assert(not (on.b.enabled and on.e.enabled and on.h.enabled), 'three')
         end",
    )]);
    for name in "abcdefgh".chars() {
        let fields = if name == 'a' { "needs = 'c', conflicts = 'd'" } else { "" };
        project.write(&format!("demo/variants/{name}.lua"), format!("return variant {{ {fields} }}"));
    }
    let run = project.run("check demo --variants --matches 1");
    run.fails_with(&["that fails: b + e + h\n"]);
    assert_has(&run.out, &["Problems: 1."]);
}

#[test]
fn the_shipped_variants_hold_together() {
    for (game, sets) in [("morpion", 4), ("pendu", 4), ("snake", 2)] {
        assert_has(
            &Project::new().run(&format!("check {game} --variants --matches 1")).ok(),
            &[&format!("Sets played: {sets}.")],
        );
    }
    let project = Project::with(&[("boules.yaml", "turns: 4"), ("plain.lua", "print(1)")]);
    assert_has(&project.run("check boules --variants --matches 1").ok(), &["Variants: 11.", "Problems: 0."]);
    project.run("check plain.lua --variants").fails_with(&["has no variants"]);
}

fn ranking(out: &str) -> Vec<String> {
    out.rsplit("\n\n")
        .next()
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_tournament_is_seeded_has_both_sides_and_leaves_a_replay_of_each_match() {
    let project = Project::new();
    let line = "arena boules facile moyen --set turns=4 --with taille,obstacles --rounds 2";
    let out = project.run(line).ok();
    assert_eq!(ranking(&out), ["1. moyen 12 4 0 0 0", "2. facile 0 0 0 4 0"]);
    assert_eq!(project.run(line).ok(), out);
    assert_eq!(std::fs::read_dir(project.path("arena")).unwrap().count(), 4);
    project.run("replay arena/4-moyen-facile.replay --test last").ok();
    assert_has(&project.read("last_test.lua"), &["moyen wins!", "variants.taille.enabled"]);
    project.run("replay arena/1-facile-moyen.replay --headless").ok();
}

#[test]
fn a_bot_that_errs_loops_or_tampers_loses_that_match_and_nothing_else() {
    let twice = "local calls = 0 return function(match) calls = calls + 1 assert(match.current == 'X' or calls < 2) return match:moves()[1] end";
    for (source, said, forfeits) in [
        ("def bot():", "bots/bad.lua:1", 2),
        ("return 5", "must end with: return function", 2),
        ("return function() return { 9, 9 } end", "not on the board", 2),
        ("return function() return print end", "must return a row and a column", 2),
        ("return function() while true do end end", "endless loop", 2),
        ("return function() return ('a'):rep(40):find(('a*'):rep(30) .. 'b') end", "too many * or -", 2),
        ("return function() engine.quit() end", "quits", 2),
        ("return function() return ask() end", "waits for one more line", 2),
        (
            "return function(match) match.plateau[3][3] = match.current return { 2, 2 } end",
            "changed match.plateau.3.3",
            2,
        ),
        (&format!("require('morpion.match').winner = print {FIRST}"), "changed match.winner", 2),
        (twice, "assertion failed", 1),
    ] {
        let project = Project::with(&[("morpion/bots/bad.lua", source), ("first.lua", FIRST)]);
        let seconds = if said.contains("loop") || said.contains("too many") { 1.5 } else { 120.0 };
        let out = project.run(&format!("arena morpion bad first.lua --time-limit {seconds}")).ok();
        assert_has(&out, &[said, "first 1–0 bad by forfeit"]);
        assert_eq!(out.matches("by forfeit").count(), forfeits, "{out}");
        assert!(ranking(&out).iter().any(|line| line.contains("first") && line.ends_with(" 0")), "{out}");
        assert_eq!(project.run("replay arena/2-first-bad.replay --headless").status, 0);
    }
}

#[test]
fn bots_come_from_a_class_s_folders_and_wrong_requests_are_explained() {
    let project = Project::with(&[("class/Léa/bot.lua", FIRST), ("class/Noé/bot.lua", FIRST)]);
    let out = project.run("arena morpion class difficile").ok();
    assert_eq!(ranking(&out), ["1. difficile 12 4 0 0 0", "2. Léa 3 1 0 3 0", "2. Noé 3 1 0 3 0"]);
    project.run("arena morpion facil moyen").fails_with(&["Did you mean facile?"]);
    project.run("arena morpion facile").fails_with(&["at least two"]);
    project.run("arena morpion --with miser").fails_with(&["misere"]);
    project.run("arena pendu").fails_with(&["referee.lua"]);
}

/// Who is in the ranking, in the order of their names.
fn entered(out: &str) -> Vec<String> {
    let name = |line: &String| {
        let words: Vec<_> = line.split(' ').collect();
        words[1..words.len() - 5].join(" ")
    };
    let mut names: Vec<_> = ranking(out).iter().map(name).collect();
    names.sort();
    names
}

#[test]
fn a_class_enters_only_its_bots_under_its_pupils_names_whether_it_is_a_folder_or_a_zip() {
    let rules = shipped("courses/morpion/solution/morpion/regles.lua");
    let easy = shipped("scripts/morpion/bots/facile.lua");
    let project = Project::with(&[
        ("class/Ada/TP/morpion.lua", "print 'hello'"),
        ("class/Ada/TP/morpion/regles.lua", "return {}"),
        ("class/Ada/TP/morpion/variants/mine.lua", "return variant {}"),
        ("class/Ada/TP/morpion/bots/facile.lua", &easy),
        ("class/Ada/TP/morpion/bots/mine_test.lua", "test('a', print)"),
        ("class/Ada/TP/boules/bots/robot.lua", FIRST),
        ("class/Ada/TP/morpion/tools.lua", "return { last = function(list) return list[#list] end }"),
        (
            "class/Ada/TP/morpion/bots/mine.lua",
            "local tools = require 'morpion.tools'
             return function(match) require('morpion.regles').verifier_match_nul(match.plateau) return tools.last(match:moves()) end",
        ),
        ("class/Élève B_12_assignsubmission_file_regles.lua", &rules),
        (
            "class/Élève B_12_assignsubmission_file_play.lua.txt",
            "\u{feff}local function play(match)\r\n  return match:moves()[1]\r\nend\r\nreturn play\r\n",
        ),
        ("class/Rules/morpion/regles.lua", &rules),
        ("class/Typo/morpion/regles.lua", &rules.replacen("  end\n", "", 1)),
        ("class/Seven.7z", "7z"),
        ("class/Torn.zip", "PK"),
        ("class/notes.pdf", "%PDF"),
    ]);
    let work = [("TP/morpion/regles.lua", rules.as_str()), ("TP/morpion/bots/robot.lua", FIRST)];
    project.write("class/Cy + Di.zip", zipped(&work));
    project.write("export.zip", zipped_folder(&project.path("class"), "1G3/"));

    let out = project.run("arena morpion class").ok();
    assert_eq!(entered(&out), ["Ada", "Cy + Di", "Élève B"]);
    assert_has(&out, &["Torn.zip is damaged", "No bot for: Rules, Seven, Torn, Typo."]);
    assert!(!out.contains("forfeit"), "{out}");
    assert_eq!(project.run("arena morpion export.zip").ok().replace("1G3/", ""), out);
    project.run("arena morpion class/Torn.zip facile").fails_with(&["Torn.zip is damaged"]);
}

#[test]
fn works_named_one_by_one_keep_their_pupils_names_and_a_broken_bot_is_told_why() {
    let project =
        Project::with(&[("Ada/morpion/bots/a.lua", FIRST), ("Ada/morpion/bots/b.lua", "def bot():")]);
    project.write("Bo.zip", zipped(&[("morpion/bots/robot.lua", FIRST)]));
    let out = project.run("arena morpion Ada Bo.zip").ok();
    assert_eq!(entered(&out), ["Ada (a)", "Ada (b)", "Bo"]);
    assert_has(&out, &["Bo 1–0 Ada (b) by forfeit", "def bot():"]);
    assert_eq!(entered(&project.run("arena morpion Ada").ok()), ["a", "b"]);
}

const WATCHFUL: &str = include_str!("../programs/watchful_bot.lua");

#[test]
fn a_match_is_the_same_byte_for_byte_whatever_other_matches_are_played() {
    let project = Project::new();
    for (skipped, name) in ["a", "b", "c", "d"].iter().enumerate() {
        project.write(&format!("bots/{name}.lua"), "math.random() ".repeat(skipped) + WATCHFUL);
    }
    let out = project.run("arena morpion bots --out all").ok();
    // As when each match had a process of its own.
    assert_eq!(ranking(&out), ["1. d 13 4 1 1 0", "2. a 7 2 1 3 0", "2. b 7 2 1 3 0", "2. c 7 2 1 3 0"]);
    project.run("arena morpion bots/c.lua bots/d.lua --out two").ok();
    for (among_all, alone) in [("9-c-d", "1-c-d"), ("12-d-c", "2-d-c")] {
        let bytes = |path: String| project.read_bytes(&path);
        assert!(bytes(format!("all/{among_all}.replay")) == bytes(format!("two/{alone}.replay")), "{alone}");
    }
    project.run("replay all/9-c-d.replay --headless").ok();
}

fn undrawn_steps(project: &Project, replay: &str) -> usize {
    let file = std::fs::File::open(project.path(replay)).unwrap();
    std::io::read_to_string(flate2::read::MultiGzDecoder::new(file)).unwrap().matches("\n\"unseen\"").count()
}

#[test]
fn steps_go_undrawn_only_in_the_game_as_shipped_and_that_changes_no_result_and_no_picture() {
    // It is not even ticked, but it is not built in.
    let modded = Project::with(&[("morpion/variants/mine.lua", "return variant {}")]);
    for variants in ["", "--with misere,sablier --seed 2"] {
        let plain = Project::new();
        let line = format!("arena morpion facile moyen {variants}");
        assert_eq!(plain.run(&line).ok(), modded.run(&line).ok());
        for replay in ["arena/1-facile-moyen.replay", "arena/2-moyen-facile.replay"] {
            assert!(undrawn_steps(&plain, replay) > 250);
            assert_eq!(undrawn_steps(&modded, replay), 0);
            // It draws every step, and compares those that the tournament drew.
            plain.run(&format!("replay {replay} --headless")).ok();
        }
    }
}
