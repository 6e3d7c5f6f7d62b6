//! What is said of mistakes in variants and hooks, and mods of Boules that do not touch it. What hooks do is tested in
//! `tests/lua/api/`.

use crate::boules::{ORANGE, SKY, at, balls, on_board, play, run_match, with_variants};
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

/// Runs `body` on a game with one hook, `speed`, and variants that each give one value to it.
fn declared(declaration: &str, values: &[&str], body: &str) -> Run {
    let main = format!(
        "local game = engine.game {{ name = 'demo', hooks = {{ speed = {declaration} }} }}\nlocal set = game:start {{}}\n{body}"
    );
    let project = Project::with(&[("demo.lua", &main), ("demo/variants/z.lua", "return variant {}")]);
    let mut names = vec!["z"];
    for (name, value) in ["a", "b"].into_iter().zip(values) {
        let source =
            format!("local v = variant {{}}\nfunction v:speed(match, n) return {value} end\nreturn v");
        project.write(&format!("demo/variants/{name}.lua"), source);
        names.push(name);
    }
    project.run(&format!("run demo.lua --with {}", names.join(",")))
}

#[test]
fn a_value_against_a_hook_s_declaration_is_blamed_on_the_variant_that_made_it() {
    let call = "print(set:call('speed', 5))";
    for (declaration, values, file, said) in [
        ("min = 0", ["-1", "n * 2"], "a", "speed must give at least 0, not -1."),
        ("min = 0", ["n * 2", "-n"], "b", "at least 0, not -10."),
        ("max = 9", ["10", "nil"], "a", "at most 9, not 10."),
        ("min = 0", ["0 / 0", "nil"], "a", "a number, not NaN."),
        ("type = 'integer'", ["2.0", "n / 4"], "b", "a whole number, not 0.5."),
        ("choices = { 5, 7 }", ["7", "6"], "b", "5 or 7, not 6."),
        ("check = function(n) return n == 13 and 'Unlucky.' end", ["13", "n"], "a", "Unlucky."),
        (
            "ensure = function(match) return match.broken end",
            ["n", "rawset(match, 'broken', 'Oops.') and n"],
            "b",
            "Oops.",
        ),
    ] {
        declared(&format!("{{ kind = 'change', {declaration} }}"), &values, call)
            .fails_with(&[&format!("demo/variants/{file}.lua:2"), said]);
    }
    declared("{ kind = 'decide', type = 'string' }", &["false", "3"], call)
        .fails_with(&["b.lua:2", "a string, not 3"]);
    let at_least_0 = "{ kind = 'change', min = 0 }";
    assert_eq!(
        declared(at_least_0, &["-1", "math.max(1, n)"], call).ok(),
        "1\n",
        "a later variant may mend it"
    );
    let proposed =
        "local n, by = set:propose('speed', 5) print(n, by, game.hooks.speed, set:answers 'speed')";
    assert_eq!(declared(at_least_0, &["-1"], proposed).ok(), "-1\ta\tchange\ttrue\n");
}

#[test]
fn a_wrong_declaration_of_a_hook_is_explained() {
    for (declaration, said) in [
        ("'chnage'", "Did you mean change?"),
        ("{ min = 0 }", "unknown kind"),
        ("{ kind = 'change', minn = 0 }", "Did you mean min?"),
        ("{ kind = 'change', min = '0' }", "min must be a number"),
        ("{ kind = 'change', type = 'intger' }", "Did you mean integer?"),
        ("{ kind = 'notify', min = 0 }", "it has no value"),
    ] {
        declared(declaration, &[], "").fails_with(&["demo.lua:1", said]);
    }
}

#[test]
fn boules_blames_the_variant_that_spoils_a_ball_and_not_the_next_one_to_touch_it() {
    let next =
        "function v:radius(_, radius) return radius end function v:turn_ended(match) match:area(1) end";
    for (methods, said) in [
        ("function v:radius() return -28 end", "radius must give at least 0, not -28"),
        ("function v:placed(_, outcome) outcome.ball.radius = -28 end", "leaves a ball of radius -28"),
        ("function v:turn_ended(match) match.balls[1].x = 0 / 0 end", "whose x is NaN"),
        ("function v:next_player() return 1.5 end", "a whole number, not 1.5"),
        ("function v:score() return 0 / 0 end", "a number, not NaN"),
        ("function v:winners(_, winners) table.insert(winners, 3) end", "players from 1 to 2"),
        ("function v:allied() return 1 end", "a boolean, not a number"),
        ("function v:player_count() return 5 end", "at most 4"),
    ] {
        let project = with_variants(&[("a", methods), ("b", next)]);
        run_match(
            &project,
            "{ variants = { a = true, b = true } }",
            "play(400, 400) m:allied(1, 2) m:winner()",
        )
        .fails_with(&["boules/variants/a.lua:2", said]);
    }
    let refused =
        run_match(&Project::new(), "{ variants = { taille = true } }", "print(play(400, 400, -5).radius)");
    assert_eq!(refused.ok(), "radius\n-5", "a radius that a variant turns down is no error");
}

fn modded(name: &str, options: &str) -> crate::support::Game {
    let source = shipped(&format!("tests/lua/mods/boules/variants/{name}.lua"));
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
    assert_eq!(balls(&game, ORANGE), [[700, 700, 50]]);
    assert!(balls(&game, SKY).is_empty());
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
    assert_eq!(balls(&game, SKY), [[100, 100, 50]]);
    assert_eq!(balls(&game, ORANGE).len(), 3);
}

#[test]
fn boules_names_none_of_its_variants_and_rust_none_of_its_rules() {
    fn sources(folder: std::path::PathBuf) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        entries.flat_map(|path| if path.is_dir() { sources(path) } else { vec![path] }).collect()
    }
    // A variant is a file or a folder.
    let folder = repository("scripts/boules/variants");
    let variants: Vec<_> = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    let mut game = sources(repository("scripts/boules"));
    game.retain(|path| !path.starts_with(&folder));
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
