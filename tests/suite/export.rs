//! Games as one executable, run somewhere else.

use std::path::PathBuf;

use crate::support::{Desktop, Project, Run, assert_has};

/// Exports a game and copies it to another folder. Returns that, the executable, and what the export said.
fn given(project: &Project, game: &str) -> (Project, PathBuf, String) {
    let (said, friend) = (project.run(&format!("export {game} --out out/game")).ok(), Project::new());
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
            ("a_test.lua", ""),
        ]);
        project.write(&format!("{folder}main.lua"), MAIN);
        project.write(&format!("{folder}parts/word.lua"), "return 'mine'");
        let (friend, program, said) = given(&project, "main");
        assert!(
            said.ends_with(&format!("and:\n  data/é.txt\n  {folder}main.lua\n  {folder}parts/word.lua\n")),
            "{said}"
        );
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
    let (friend, program, said) = given(&project, "boules");
    assert!(!said.contains("notes.txt"));
    let Some(mut desktop) = Desktop::open(friend, "1280x900") else { return };
    desktop.start(desktop.project.program(&program, "--lang fr"), "boules");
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
    assert_eq!((project.read("mine.exe").as_str(), project.path("game").exists()), ("mine", false));
    project.run("export main --out again.exe").ok();
    assert_has(&project.run("export main --out again.exe --runtime again.exe").ok(), &["plays main.lua"]);
}

#[test]
fn an_export_leaves_screenshots_out_and_has_a_help_of_its_own() {
    let project = Project::with(&[("main.lua", "print(1)"), ("main-1.png", ""), ("hero-1.png", "")]);
    let (friend, program, said) = given(&project, "main");
    assert!(said.contains("hero-1.png") && !said.contains("main-1.png"), "{said}");
    let help = Run::of(friend.program(&program, "--help"), "").ok();
    assert!(help.contains("[run] [OPTIONS]") && !help.contains("GAME"), "{help}");
}
