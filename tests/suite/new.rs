//! `engine new`: the games, the variants and the files for editors that it writes.

use std::process::Command;

use engine::runtime::Event;

use crate::support::{Game, Project, assert_has, can_run, edited, not_installed, shipped};

#[test]
fn a_new_project_runs_passes_its_test_and_its_check_in_both_languages() {
    for (lang, name, script) in
        [("en", "pong", "pong"), ("fr", "Élève 1/mon jeu.2", "mon_jeu_2"), ("en", "snake", "snake_own")]
    {
        let project = Project::new();
        assert_has(
            &project.run(&format!("new '{name}' --lang {lang}")).ok(),
            &[&format!("engine play {script}.lua")],
        );
        assert_eq!(project.run(&format!("test '{name}'")).ok(), "2 passed, 0 failed\n");
        project.run(&format!("check '{name}'")).ok();
        let mut game = project.play(&format!("'{name}'"));
        let before = game.runtime().frame().clone();
        assert!(before != *game.hold("left", 5).sees("Score").shot("new").runtime().frame());
    }
}

/// The radius of the new game's player, and how far the right arrow has taken it in half a second.
fn size_and_speed(game: &mut Game, color: &str) -> (f32, f32) {
    let before = game.shapes(color)[0];
    let after = game.hold("right", 30).shapes(color)[0];
    (after.width / 2.0, (after.centre()[0] - before.centre()[0]).round())
}

#[test]
fn a_new_game_has_a_variant_that_is_on_and_takes_others_while_it_runs() {
    for (lang, color) in [("en", "tomato"), ("fr", "orange")] {
        let project = Project::new();
        project.run(&format!("new pong --lang {lang}")).ok();
        let mut game = project.play("pong --without turbo");
        assert_eq!(size_and_speed(&mut game, color), (30.0, 150.0));
        let mut game = game.reopen("pong");
        assert_eq!(size_and_speed(&mut game, color), (30.0, 225.0));

        // The model is the game's own, even in another language than the game's.
        game.project.run("new --variant big pong --lang en").ok();
        game.step(&[Event::Refresh]).wait(2);
        assert_eq!(game.shapes(color)[0].width / 2.0, 60.0);
        game.edit("pong/pong/variants/big.lua", "enabled = true", "enabled = false").wait(2);
        assert_eq!(game.shapes(color)[0].width / 2.0, 30.0);
        game.project.run("check pong").ok();
        game.project.run("new --variant turbo pong").fails_with(&["already exists"]);
    }
}

#[test]
fn a_new_game_outlives_its_variant_and_its_declaration() {
    let project = Project::new();
    project.run("new pong").ok();
    let mut game = project.play("pong");
    game.save("pong/pong.lua", "function draw() gfx.text('Hello', 9, 9) end").wait(2).sees("Hello");
    game.project.run("check pong").ok();
    game.reopen("pong").sees("Hello");

    let project = Project::new();
    project.run("new pong").ok();
    std::fs::remove_file(project.path("pong/pong/variants/turbo.lua")).unwrap();
    assert_eq!(size_and_speed(&mut project.play("pong"), "tomato"), (30.0, 150.0));
}

#[test]
fn the_tutorial_s_game_is_changed_by_the_variants_of_engine_new() {
    for (lang, page, name, under, variants, hooks) in [
        ("en", "first-game.md", "stars", "local match", "variants", ["speed", "radius"]),
        ("fr", "first-game.fr.md", "etoiles", "local partie", "variantes", ["vitesse", "rayon"]),
    ] {
        let page = shipped(&format!("docs/{page}"));
        let samples: Vec<_> =
            page.split("```lua\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        let [steps @ .., last_step, declaration] = &samples[..] else { panic!("no samples") };
        let project = Project::new();
        project.run(&format!("new {name} --lang {lang}")).ok();
        let mut game = project.play(name);
        let main = format!("{name}/{name}.lua");
        for step in steps.iter().chain([last_step]) {
            game.save(&main, step).wait(2);
        }
        let travel = |game: &mut Game| {
            let before = game.shapes("tomato")[0].x;
            (game.hold("right", 6).shapes("tomato")[0].x - before).round()
        };
        assert_eq!(travel(&mut game), 50.0);

        let line = last_step.lines().find(|line| line.starts_with(under)).unwrap();
        let mut source = edited(last_step, line, &format!("{line}\n{declaration}"));
        for (hook, value) in hooks.into_iter().zip(["500", "12"]) {
            let call = format!("{variants}:call(\"{hook}\", {value})");
            assert_has(&page, &[&call]);
            source = edited(&source, value, &call);
        }
        assert_eq!(travel(game.save(&main, source).wait(2)), 75.0);
        game.project.run(&format!("new --variant giant {name}")).ok();
        assert_eq!(game.key("f5").wait(50).shapes("gold")[0].width, 48.0);
        game.project.run(&format!("check {name}")).ok();
    }
}

#[test]
fn new_never_overwrites_and_then_writes_nothing() {
    let project =
        Project::with(&[("pong/rules.lua", "mine"), ("boules/variants/a.lua", "return variant {}")]);
    project.run("new pong").fails_with(&["pong/rules.lua already exists"]);
    assert_eq!(project.read("pong/rules.lua"), "mine");
    assert!(!project.path("pong/pong.lua").exists());
    project.run("new --variant a boules").fails_with(&["already exists"]);
    project.run("new --variant sablier boules").fails_with(&["already has a variant"]);
    project.run("new --variant ../a boules").fails_with(&["cannot name a variant"]);
    project.run("new x --from boule").fails_with(&["Did you mean boules?"]);
}

#[test]
fn a_copied_game_is_played_from_its_own_files() {
    for (game, data) in [
        ("boules", "levels/facile.yaml"),
        ("pendu", "assets/words/fr.txt"),
        ("platformer", "assets/sprites.png"),
        ("examples/tiles", "assets/maps/maze.yaml"),
    ] {
        let project = Project::new();
        let stem = game.rsplit('/').next().unwrap();
        project.run(&format!("new copy --from {game}")).ok();
        assert!(project.path("copy").join(data).exists(), "{game}");
        assert!(!project.path("copy/morpion.lua").exists(), "{game}");
        assert!(project.run("test copy").ok().ends_with(" passed, 0 failed\n"));
        project
            .write(&format!("copy/{stem}.lua"), project.read(&format!("copy/{stem}.lua")) + "print 'mine'");
        assert_eq!(project.run("run copy --frames 2").ok(), "mine\n");
    }
}

#[test]
fn a_new_variant_is_commented_and_runs_for_any_game_that_takes_variants() {
    let project = Project::with(&[("plain.lua", "print(1)")]);
    for (game, comment) in [
        ("boules.lua", "-- function"),
        ("morpion", "-- function"),
        ("snake", "-- function mine:next_cell(round, value"),
    ] {
        assert_has(&project.run(&format!("new --variant géant {game}")).ok(), &["--with géant"]);
        assert_has(
            &project.read(&format!("{}/variants/géant.lua", game.trim_end_matches(".lua"))),
            &["title = \"géant\"", comment],
        );
        project.run(&format!("run {game} --frames 2 --with géant")).ok();
    }
    project.run("new --variant a plain").fails_with(&["takes no variants"]);
}

#[test]
fn the_schemas_describe_the_declared_settings() {
    let project = Project::new();
    project.run("new copy --from boules").ok();
    let schema: serde_json::Value =
        serde_json::from_str(&project.read("copy/.engine/config.schema.json")).unwrap();
    assert_eq!(
        schema["properties"]["turns"],
        serde_json::json!({ "type": "integer", "default": 15, "minimum": 1.0, "maximum": 200.0 })
    );
    assert_eq!(
        schema["properties"]["variants"]["properties"]["sablier"]["type"],
        serde_json::json!(["boolean", "object"])
    );
    assert_eq!(
        project.run("doc --schema copy").ok().trim_end(),
        project.read("copy/.engine/config.schema.json")
    );
    assert_eq!(project.run("doc --schema level").ok(), project.read("copy/.engine/level.schema.json"));
}

#[test]
fn the_language_server_checks_every_call_of_a_new_project() {
    let Some(()) = can_run("language server", not_installed(&["lua-language-server"])) else { return };
    let project = Project::new();
    project.run("new pong").ok();
    let problems = || {
        let mut server = Command::new("lua-language-server");
        server
            .args(["--check", "pong", "--checklevel=Warning", "--logpath=log", "--metapath=meta"])
            .current_dir(project.path(""));
        String::from_utf8_lossy(&server.output().unwrap().stdout).into_owned()
    };
    assert_has(&problems(), &["no problems found"]);
    project.write(
        "pong/wrong.lua",
        "gfx.circle('a', 0, 9)\ntimer.afetr(1, print)\nrequire('engine.tilemap').load(3)\nui.button()",
    );
    assert_has(&problems(), &["wrong.lua:1:", "wrong.lua:2:", "wrong.lua:3:", "wrong.lua:4:"]);
}

#[test]
fn a_new_variant_of_a_game_with_no_hook_says_that_there_is_none() {
    let project = Project::with(&[("bare.lua", "engine.game { name = 'bare', title = 'Bare' }")]);
    project.run("new --variant mine bare.lua --lang en").ok();
    let source = project.read("bare/variants/mine.lua");
    assert!(source.contains("has no hook yet") && !source.contains("two dashes"), "{source}");
}
