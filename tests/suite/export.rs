//! Games as one executable, run somewhere else.

use std::path::PathBuf;

use engine::studio::Action;

use crate::support::{Desktop, Project, Run, assert_has, shipped_bytes};

/// Exports a game and copies it to another folder. Returns that, the executable, and what the export said.
fn give_to_a_friend(project: &Project, game: &str) -> (Project, PathBuf, String) {
    let said = project.run(&format!("export {game} --out out/game")).ok();
    let friend = Project::new();
    let name = format!("game{}", std::env::consts::EXE_SUFFIX);
    // A rename: a file that this process has written may still be open in a child that another test is starting.
    std::fs::rename(project.path("out").join(&name), friend.path(&name)).unwrap();
    let program = friend.path(&name);
    (friend, program, said)
}

const MAIN: &str = "local count = (store.load 'count' or 0) + 1 store.save('count', count)
print(count, require 'parts.word', files.read 'data/é.txt', files.list('data')[1], gfx.image_size 'assets/icon.png')
function draw() gfx.clear 'red' end";

#[test]
fn an_export_holds_the_game_and_nothing_private_and_keeps_its_saves() {
    for folder in ["", "scripts/"] {
        let project = Project::with(&[
            ("data/é.txt", "café"),
            (".secret.txt", "SECRET"),
            ("diary.docx", "SECRET"),
            (".gameignore", "*.docx"),
            ("a_test.lua", ""),
        ]);
        project.write(&format!("{folder}main.lua"), MAIN);
        project.write(&format!("{folder}parts/word.lua"), "return 'mine'");
        let (friend, program, said) = give_to_a_friend(&project, "main");
        let held = format!("and:\n  data/é.txt\n  {folder}main.lua\n  {folder}parts/word.lua\nIts licences");
        assert_has(&said, &[&held, ": diary.docx\n", "hidden files: .secret.txt\n", "tests: a_test.lua\n"]);
        friend.write("main.lua", "print 'an impostor'");
        for count in 1..=2 {
            assert_eq!(
                Run::of(friend.program(&program, "run --frames 1"), "").ok(),
                format!("{count}\tmine\tcafé\té.txt\t128\t128\n")
            );
        }
    }
}

#[test]
fn a_built_in_game_is_exported_with_its_mod_and_opens_in_a_window() {
    let variant = "print 'modded' return variant {}";
    let project = Project::with(&[
        ("boules/variants/mine.lua", variant),
        ("boules.yaml", "variants: { mine: true }"),
        ("notes.txt", ""),
    ]);
    let (friend, program, said) = give_to_a_friend(&project, "boules");
    assert_has(&said, &["the folder is not its own: notes.txt"]);
    let Some(mut desktop) = Desktop::open(friend, "1280x900") else { return };
    desktop.start(desktop.project.program(&program, "--lang fr"), "Bataille");
    desktop.shows([60.0, 600.0], "#ffc24b");
    desktop.prints("modded");
}

#[test]
fn a_broken_game_a_wrong_runtime_and_a_file_in_the_way_are_refused() {
    let project =
        Project::with(&[("broken.lua", "def a():"), ("main.lua", "print(1)"), ("mine.exe", "mine")]);
    project.run("export broken --out game").fails_with(&["broken.lua:1"]);
    project.run("export main --out game --runtime main.lua").fails_with(&["is not the engine"]);
    project.run("export main --out mine.exe").fails_with(&["is not an exported game"]);
    assert_eq!(project.read("mine.exe"), "mine");
    assert!(!project.path("game").exists());
    project.run("export main --out again.exe").ok();
    assert_has(&project.run("export main --out again.exe --runtime again.exe").ok(), &["plays main.lua"]);
}

#[test]
fn an_export_leaves_screenshots_out_and_has_a_help_of_its_own() {
    let project = Project::with(&[("main.lua", "print(1)"), ("main-1.png", ""), ("hero-1.png", "")]);
    let (friend, program, said) = give_to_a_friend(&project, "main");
    assert_has(&said, &["and:\n  hero-1.png\n  main.lua\n", "screenshots and saves: main-1.png"]);
    let help = Run::of(friend.program(&program, "--help"), "").ok();
    assert!(help.contains("[run] [OPTIONS]") && !help.contains("GAME"), "{help}");
}

const FRAGILE: &str = "local count = 0
function key_pressed(key) count = count + 1 if key == 'x' then files.read(('gone.%s'):format 'txt') end end
function draw() gfx.clear 'blue' gfx.text('presses ' .. count, 10, 10) end";

/// Exports a game behind a stand-in for the engine, and plays it in another folder.
fn played_by_a_friend(project: &Project, line: &str, options: &str) -> crate::support::Game {
    project.export_pack(&format!("{line} --out game"));
    let friend = Project::new();
    friend.write("game", project.read_bytes("game"));
    let mut game = friend.play_as("game", &format!("GAME {options}"));
    game.wait(2);
    game
}

#[test]
fn an_exported_game_names_its_files_as_its_folder_did() {
    for folder in ["", "scripts/"] {
        let project = Project::with(&[(&format!("{folder}main.lua"), FRAGILE)]);
        let mut game = played_by_a_friend(&project, "main", "");
        game.key("x").sees_no("<engine>").sees("Line by line");
        assert!(game.fault().starts_with(&format!("{folder}main.lua:2")), "{}", game.fault());
    }
}

#[test]
fn an_error_in_a_built_in_script_names_no_path_of_the_engine_to_a_player() {
    let project = Project::with(&[("assets/sprites.png", "no picture")]);
    let exported = played_by_a_friend(&project, "examples/sprites", "");
    let mut at_home = project.play_broken("examples/sprites");
    at_home.wait(2);
    assert_has(&at_home.fault(), &["<engine>/scripts/"]);
    assert_eq!(exported.fault(), at_home.fault().replace("<engine>/scripts/", ""));
}

#[test]
fn a_locked_game_has_no_tool_and_its_error_screen_is_for_a_player() {
    let project = Project::with(&[("main.lua", FRAGILE)]);
    let mut game = played_by_a_friend(&project, "main --locked", "");
    game.keys("a f3 f5 f2").sees("presses 1");
    assert_eq!(game.screen().trim(), "presses 1");
    let now = game.studio.position().0;
    for action in [Action::Skip(-3), Action::Trace, Action::Pause, Action::Evaluate("engine.quit()".into())] {
        game.studio.act(action);
    }
    assert_eq!(game.wait(1).studio.position().0, now + 1);
    assert!(!game.studio.is_stepping() && !game.has_quit());

    game.key("x")
        .sees("The game has run into a problem")
        .sees("main.lua:2: The file gone.txt")
        .shot("locked-error");
    game.keys("f1 f3 f6").sees_no("files.read").sees_no("Fix the file").sees_no("Line by line");
    game.press_over("Save a report (F2)").sees("Send it to the game's author");
    game.project.run("replay main-1.replay --headless").fails_with(&["main.lua:2", "files.read"]);
    game.press_over("Go on (Enter)").sees_no("a problem").sees("presses 2");
    game.key("x").press_over("Restart (F5)").sees("presses 0");
}

#[test]
fn a_locked_game_shows_no_warning_and_no_way_to_mod_it() {
    let project = Project::with(&[("main.lua", "function keypressed() end function draw() end")]);
    played_by_a_friend(&project, "main", "").sees("key_pressed");
    played_by_a_friend(&project, "main --locked", "").sees_no("key_pressed");

    let project = Project::with(&[("main.lua", "print 'hello'")]);
    played_by_a_friend(&project, "main --locked", "").sees("F5 runs it again").sees_no("F1");

    let project = Project::with(&[("boules/variants/mine.lua", "return variant {}")]);
    let mut game = played_by_a_friend(&project, "boules --locked", "--lang fr");
    game.studio.install("other.lua", b"return variant {}");
    game.press("Variantes").wait(30).sees("mine").sees_no("other").sees_no("Créer");
}

#[test]
fn a_locked_game_opens_under_its_title_and_carries_its_licences() {
    let project = Project::with(&[
        ("main.lua", FRAGILE),
        ("main.yaml", "window: { title: Dark Forest }"),
        ("fonts/OFL.txt", "My font's licence"),
    ]);
    let (friend, program, said) = give_to_a_friend(&project, "main --locked");
    assert_has(&said, &["Its licences are in out"]);
    let printed = Run::of(friend.program(&program, "--licences"), "").ok();
    assert_has(&printed, &["==== fonts/OFL.txt\n\nMy font's licence", "Lua.org", "Mozilla Public License"]);
    assert_has(&project.read("out/game-licences.txt"), &[printed.trim()]);
    project.write("old", "Lua 5.4");
    project
        .run("export main --locked --out game --runtime old")
        .fails_with(&["another version of the engine"]);

    let Some(mut desktop) = Desktop::open(friend, "1280x900") else { return };
    desktop.start(desktop.project.program(&program, ""), "Forest");
    desktop.shows([790.0, 590.0], "#0000ff");
    desktop.xdotool("key F3 x");
    desktop.until("the error", |desktop| desktop.err().ends_with("found.\n"));
    assert_eq!(desktop.err(), "main.lua:2\nThe file gone.txt was not found.\n");
    desktop.xdotool("key Return");
    desktop.shows([790.0, 590.0], "#0000ff");
}

#[test]
fn a_pack_of_each_format_still_opens() {
    for (version, has_panel) in [(1, true), (2, false)] {
        let friend = Project::new();
        friend.write("game", shipped_bytes(&format!("tests/formats/pack-v{version}.bin")));
        let mut game = friend.play_as("game", "GAME");
        game.wait(1).sees("café").key("f3");
        assert_eq!(game.screen().contains("Variables"), has_panel);
    }
}
