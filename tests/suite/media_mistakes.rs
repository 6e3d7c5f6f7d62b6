//! The slips of someone who makes a game with pictures, sound and pads, and then hands it on.

use crate::support::{Project, assert_has, script, start};

fn said(run: crate::support::Run) -> String {
    run.out + &run.err
}

#[test]
fn a_file_that_is_named_and_missing_is_told_by_check_and_by_an_export() {
    let source = "function draw() gfx.image('assets/icon.png', 0, 0) end -- gfx.image('old.png', 0, 0)
        function key_pressed(key)
          audio.play('assets/boss.mp3') gfx.image('assets/Red.gif', 0, 0)
          audio.play 'coin' audio.music('Assets/red.gif') gfx.image('tile.x' .. key, 0, 0)
        end";
    let project = Project::with(&[("main.lua", source), ("assets/red.gif", ""), ("icon.png", "no picture")]);
    for line in ["check", "check main.lua", "export main.lua --out game.zip"] {
        let said = said(project.run(line));
        assert_has(&said, &["main.lua:3", "assets/boss.mp3 was not found", "assets/Red.gif was not found"]);
        assert_eq!(said.matches("was not found").count(), 2, "{said}");
        assert_eq!(said.contains("icon.png cannot be read"), line.starts_with("export"), "{said}");
    }
}

#[test]
fn a_file_is_guessed_when_its_folder_or_its_ending_is_forgotten() {
    for code in [
        "audio.music 'night.mp3'",
        "audio.music 'assets/night'",
        "audio.play 'night'",
        "gfx.image('night.mp3', 0, 0)",
    ] {
        let project = Project::with(&[("main.lua", code), ("assets/night.mp3", "")]);
        project.run("run main.lua").fails_with(&["Did you mean assets/night.mp3?"]);
    }
}

#[test]
fn what_one_would_try_on_a_sound_is_explained() {
    script("audio.play('coin').volume = 0.2").fails_with(&["main.lua:1", ":set { volume = … }"]);
    script("audio.music('assets/music.ogg', { loop = false })").fails_with(&["always loops", "audio.play"]);
}

#[test]
fn what_would_silently_do_nothing_is_warned_of() {
    for (code, warning) in [
        ("local pad = input.pad(1)", "Ask for it in update"),
        ("engine.game { name = 'a', window = { lowres = true } }", "Did you mean low_res?"),
    ] {
        assert_has(&said(script(code)), &["main.lua:1", warning]);
    }
}

#[test]
fn a_hint_lists_no_insides() {
    let said = said(script("local picture = gfx.canvas(2, 2)\npicture:render()"));
    assert_has(&said, &["picture has: clear, fill, get, height, paint, set, width."]);
}

#[test]
fn a_long_line_and_a_long_text_are_shown_where_they_matter() {
    let rows = "#".repeat(40);
    let source = format!("local map = '{rows}.{rows}'\nfunction draw() local _ = map end");
    let mut game = start(&source);
    game.edit("main.lua", "#.#", "#o#").sees("\"…######.#").sees("\"…######o#");
    game.may_break = true;
    game.edit("main.lua", "local _ = map", &format!("local _ = '{rows}{rows}{rows}' gfx.circel()")).wait(1);
    game.sees("2 | …###").sees("#' gfx.circel(").shot("error-long-line");
}

#[test]
fn a_world_explains_what_it_cannot_take() {
    let world = "local world = require('engine.physics').world { gravity = 900 } ";
    script(&format!("{world}world:add {{ {{ x = 0, y = 0, radius = 3 }} }}"))
        .fails_with(&["one shape", "ipairs(walls)"]);
    script("require 'physics'").fails_with(&["Did you mean \"engine.physics\"?"]);
    assert_has(&Project::new().run("doc world:ray").ok(), &["PhysicsWorld:ray("]);
}
