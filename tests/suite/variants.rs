//! The variant mechanism, on a game of its own, and mods of Boules that do not touch it.

use crate::boules::{ORANGE, SKY, at, balls, on_board, play};
use crate::support::{Project, Run, repository, shipped};

const GAME: &str =
    "return engine.game { name = 'demo', hooks = { started = 'notify', pick = 'decide', speed = 'change' } }";

/// Each variant is its name, the fields of `variant{}`, and its methods on `v`.
fn demo(variants: &[(&str, &str, &str)], body: &str, options: &str) -> Run {
    let main = format!("local game = require 'demo.game'\nlocal set = game:start {{}}\n{body}");
    let project = Project::with(&[("demo.lua", &main), ("demo/game.lua", GAME)]);
    for (name, fields, methods) in variants {
        project.write(
            &format!("demo/variants/{name}.lua"),
            format!("local v = variant {{ {fields} }}\n{methods}\nreturn v\n"),
        );
    }
    project.run(&format!("run demo.lua {options}"))
}

#[test]
fn notify_calls_all_decide_stops_at_the_first_and_change_passes_through_each() {
    let hooks = |answer| {
        format!(
            "function v:started() print(self.name) end function v:pick() return {answer} end function v:speed(_, n, k) return {answer} and n * k + {answer} end"
        )
    };
    let (a, b, c) = (hooks("nil"), hooks("1"), hooks("2"));
    let variants = [("c", "", c.as_str()), ("a", "", &a), ("b", "", &b), ("off", "", &c)];
    let body = "set:call 'started'; print(set:call 'pick'); print(set:call('speed', 1, 10))";
    assert_eq!(demo(&variants, body, "--with a,b,c").ok(), "a\nb\nc\n1\tb\n112\n");
}

#[test]
fn variants_run_after_those_they_follow_or_need() {
    let variants = [
        ("a", "after = { 'c', 'gone' }", ""),
        ("b", "needs = 'd'", ""),
        ("c", "", ""),
        ("d", "conflicts = 'c'", ""),
    ];
    assert_eq!(demo(&variants, "print(table.concat(game.order))", "").ok(), "cadb\n");
    demo(&variants, "", "--with b").fails_with(&["--with b", "b needs d"]);
    demo(&variants, "", "--with c,d").fails_with(&["d conflicts with c"]);
    let body =
        "game:switch('b', true); set:refresh(); for _, one in ipairs(set.active) do print(one.name) end";
    assert_eq!(demo(&variants, body, "--with c").ok(), "d\nb\n");
    demo(&[("a", "after = 'b'", ""), ("b", "after = 'a'", "")], "", "").fails_with(&["after itself"]);
}

#[test]
fn each_match_has_its_own_state_and_a_variant_may_require_its_game() {
    let variants = [(
        "a",
        "settings = { n = 2 }",
        "local game = require 'demo.game' function v:speed() self.state.n = (self.state.n or 0) + self.settings.n; return self.state.n + #game.order end",
    )];
    let body = "set.subject.set = set print(set:call('speed', 0), set:call('speed', 0), game:start({}):call('speed', 0), set:imagine().set:call('speed', 0), set:call('speed', 0))";
    assert_eq!(demo(&variants, body, "--with a").ok(), "3\t5\t3\t7\t7\n");
}

#[test]
fn mistakes_in_a_variant_are_shown_in_its_file() {
    let misspelt = demo(&[("a", "", "function v:strated() end")], "", "");
    assert_eq!(misspelt.status, 0);
    crate::support::assert_has(&misspelt.err, &["demo/variants/a.lua:2", "Did you mean started?"]);
    demo(&[("a", "", "do return end")], "", "").fails_with(&["demo/variants/a.lua:3", "return v"]);
    demo(&[("a", "settings = { n = { default = 9, max = 3 } }", "")], "", "")
        .fails_with(&["demo/variants/a.lua:1", "at most 3"]);
    demo(&[("a", "", "function v:speed() return 'fast' end")], "set:call('speed', 1)", "--with a")
        .fails_with(&["demo/variants/a.lua:2", "a number, not a string"]);
    demo(&[], "set:call 'pik'", "").fails_with(&["demo.lua:3", "Did you mean pick?"]);
}

fn modded(name: &str, options: &str) -> crate::support::Game {
    let source = shipped(&format!("tests/mods/{name}.lua"));
    on_board(
        Project::with(&[(&format!("boules/variants/{name}.lua"), &source)]),
        &format!("--with {name} {options}"),
    )
}

#[test]
fn a_bomb_is_a_short_variant() {
    let mut game = modded("bomb", "");
    for (x, y) in [(300.0, 300.0), (420.0, 300.0), (700.0, 700.0)] {
        play(&mut game, x, y);
    }
    let point = at(&game, 360.0, 320.0);
    game.press("Bomb (B)").hover(point).sees("Boom!");
    assert_eq!(balls(&game, SKY).len(), 1);
    play(&mut game, 360.0, 320.0);
    assert_eq!((balls(&game, ORANGE), balls(&game, SKY)), (vec![[700, 700, 50]], vec![]));
}

#[test]
fn a_fog_of_war_is_a_short_variant_and_the_ghost_gives_nothing_away() {
    let mut game = modded("fog", "--set turns=2");
    play(&mut game, 400.0, 400.0);
    let point = at(&game, 470.0, 400.0);
    assert!(balls(game.hover(point).sees_no("Touches"), ORANGE).is_empty());
    play(&mut game, 470.0, 400.0).sees("Turn lost: Touches an opposing ball");
    assert_eq!(balls(&game, ORANGE), [[400, 400, 50]]);
}

#[test]
fn an_extra_turn_is_a_short_variant() {
    let mut game = modded("extra_turn", "");
    for (x, y) in [(400.0, 400.0), (420.0, 400.0), (100.0, 100.0), (700.0, 700.0)] {
        play(&mut game, x, y);
    }
    assert_eq!((balls(&game, SKY), balls(&game, ORANGE).len()), (vec![[100, 100, 50]], 3));
}

#[test]
fn boules_names_none_of_its_variants_and_rust_none_of_its_rules() {
    fn sources(folder: std::path::PathBuf) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        entries.flat_map(|path| if path.is_dir() { sources(path) } else { vec![path] }).collect()
    }
    let (variants, game): (Vec<_>, Vec<_>) = sources(repository("scripts/boules"))
        .into_iter()
        .partition(|path| path.parent().unwrap().ends_with("variants"));
    assert!(variants.len() >= 6);
    for path in game.into_iter().chain(sources(repository("src"))) {
        let text = std::fs::read_to_string(&path).unwrap();
        for name in variants.iter().map(|variant| variant.file_stem().unwrap().to_str().unwrap()) {
            // The level format has a key of that name.
            let in_levels = name == "obstacles" && path.starts_with(repository("src"));
            let named =
                [format!("\"{name}\""), format!("variants.{name}")].iter().any(|form| text.contains(form));
            assert!(!named || in_levels, "{} names {name}", path.display());
        }
    }
}
