//! A command that runs out of room leaves nothing half made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::support::{Project, Run, shipped};

/// Every file and folder, hidden or not. A folder has no contents.
fn everything(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(everything(&path));
        }
        found.insert(path.clone(), std::fs::read(path).ok());
    }
    found
}

/// Runs a command where no file can grow past this many blocks of 512 bytes. It must fail and change nothing, and then
/// succeed once there is room.
#[track_caller]
fn check(project: &Project, blocks: u32, line: &str) {
    let before = everything(&project.path(""));
    let engine = env!("CARGO_BIN_EXE_engine");
    let mut shell = project.program(Path::new("sh"), "-c");
    shell.arg(format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {line}")).arg(engine);
    Run::of(shell, "").fails_with(&["Cannot write"]);

    let after = everything(&project.path(""));
    assert_eq!(after.keys().collect::<Vec<_>>(), before.keys().collect::<Vec<_>>(), "{line}");
    assert!(after == before, "{line} changed a file");
    project.run(line).ok();
}

#[test]
fn new_writes_a_whole_project_or_variant_or_nothing() {
    let project = Project::new();
    check(&project, 0, "new first");
    // The game's own files fit, and those for the editor do not.
    check(&project, 16, "new class/second");
    check(&project, 1, "new --variant mine boules");
}

#[test]
fn learn_leaves_no_empty_exercise() {
    let project = Project::new();
    check(&project, 0, "learn morpion --time-limit 120");
    assert_eq!(project.read("morpion/regles.lua"), shipped("courses/morpion/start/morpion/regles.en.lua"));
}

#[test]
fn a_picture_a_film_a_test_or_an_export_is_whole_and_an_earlier_one_is_kept() {
    let source = "function draw() gfx.text(timer.now(), 10, 10) end";
    let project = Project::with(&[("main.lua", source), ("old.png", "earlier"), ("old.gif", "earlier")]);
    project.run("run main.lua --frames 20 --record run.replay").ok();
    check(&project, 1, "run main.lua --screenshot new.png");
    check(&project, 1, "run main.lua --screenshot old.png");
    check(&project, 1, "replay run.replay --gif new.gif");
    check(&project, 1, "replay run.replay --gif old.gif");
    check(&project, 0, "replay run.replay --test moves_test.lua");
    check(&project, 1, "export main.lua --out out/game");
}

#[test]
fn the_sheet_and_the_report_change_together() {
    let solution = shipped("courses/morpion/solution/morpion/regles.lua");
    let project = Project::with(&[("class/Ada/regles.lua", &solution)]);
    project.run("grade morpion class --out out").ok();
    project.write("class/Bob/notes.txt", "");
    // The sheet fits, and the report does not.
    check(&project, 16, "grade morpion class --out out --time-limit 120");
}

#[test]
fn a_picture_is_written_through_a_link_and_into_a_pipe() {
    let project = Project::with(&[("main.lua", ""), ("real.png", "earlier")]);
    std::os::unix::fs::symlink("real.png", project.path("link.png")).unwrap();
    project.run("run main.lua --screenshot link.png").ok();
    let picture = project.read_bytes("real.png");
    assert!(picture.starts_with(b"\x89PNG") && project.path("link.png").is_symlink());

    let piped = project.command("run main.lua --screenshot /dev/stdout").output().unwrap();
    assert!(piped.stdout == picture);
}
