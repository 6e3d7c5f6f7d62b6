//! What `engine edit` opens, where it listens, and what it refuses.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{Address, Server, needs_player};
use crate::support::{Project, assert_has, shipped};

fn opened(server: &Server) -> Value {
    let project = server.json("project");
    json!([project["main"], project["course"]])
}

#[test]
fn a_folder_opens_as_the_game_or_the_course_that_it_holds() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    let server = Server::edit(&project, "pong");
    assert_eq!(opened(&server), json!([null, null]));
    for (files, main) in [
        (&["a.lua", "a_test.lua"][..], json!("a.lua")),
        (&["a.lua", "b.lua"], json!(null)),
        (&["a.lua", "b.lua", "b.yaml"], json!("b.lua")),
        (&["main.lua", "pong.lua"], json!("pong.lua")),
        (&["scripts/main.lua", "assets/a.txt"], json!("scripts/main.lua")),
        (&["boules/variants/mine.lua"], json!("boules.lua")),
        (&["morpion.lua", "morpion/regles.lua"], json!("morpion.lua")),
    ] {
        files.iter().for_each(|path| project.write(&format!("pong/{path}"), ""));
        assert_eq!(opened(&server), json!([main, null]), "{files:?}");
        files.iter().for_each(|path| fs::remove_file(project.path(&format!("pong/{path}"))).unwrap());
    }

    let mut learn = project.command("learn morpion");
    assert!(learn.current_dir(project.path("pong")).output().unwrap().status.success());
    assert_eq!(opened(&server)[1], "morpion");
    project.write("pong/.progress/lua.yaml", "");
    assert_eq!(opened(&server)[1], "lua", "the one that was last advanced");
}

#[test]
fn a_teachers_course_in_the_folder_opens_without_its_solution() {
    let Some(()) = needs_player() else { return };
    let project = Project::new();
    project.run("new sums --course").ok();
    fs::create_dir(project.path("work")).unwrap();
    project.run("learn sums --zip work/sums.zip").ok();
    let mut learn = project.command("learn sums.zip");
    assert!(learn.current_dir(project.path("work")).output().unwrap().status.success());
    for line in ["work", "fresh --course sums"] {
        let server = Server::edit(&project, line);
        assert_eq!(opened(&server)[1], "sums");
        assert!(server.get("courses.js").body.len() > 500);
        assert!(!server.paths().iter().any(|path| path.contains("solution")));
    }
}

#[test]
fn a_built_in_game_gets_only_its_own_files_and_the_saves_of_engine_play() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("boules/variants/mine.lua", "return variant {}"), ("taxes/2026.txt", "")]);
    project.write("home/engine/boules/best.yaml", "");
    let server = Server::edit(&project, "boules");
    assert_eq!(opened(&server), json!(["boules.lua", null]));
    server.ask("POST", "saves", "", "boules.lua");
    server.ask("PUT", "files/notes.txt", "", "");
    assert_eq!(server.paths(), [".data/best.yaml", "boules/variants/mine.lua", "notes.txt"]);

    // A typo does not part a game from its saves.
    project.write("mine.lua", "engine.game { title = 'Mine', name = 'declared' } end end");
    server.ask("POST", "saves", "", "mine.lua");
    server.ask("PUT", "files/.data/score.tmp", "", "7");
    assert_eq!(project.read("home/engine/declared/score.tmp"), "7");
}

#[test]
fn a_folder_keeps_its_address_from_one_run_to_the_next() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("game/main.lua", "")]);
    let first = Server::edit(&project, "game");
    let again = project.run("edit game --no-browser").ok();
    assert_eq!(Address::within(&again).as_ref(), Some(&*first));
    assert_has(&again, &["open already"]);
    let taken = format!("edit game --no-browser --listen {}", first.host);
    project.run(&taken).fails_with(&["already listening", "127.0.0.1:0"]);

    let mut bookmarks =
        fs::read_dir(project.path("home/engine/.served")).unwrap().map(|entry| entry.unwrap().path());
    let bookmark = bookmarks.find(|path| path.extension().unwrap() == "json").unwrap();
    assert_eq!(bookmark.metadata().unwrap().permissions().mode() & 0o077, 0);
    // The process that serves the folder is found through a file of the first format.
    let sample = shipped("tests/formats/bookmark-v1.json");
    fs::write(&bookmark, &sample).unwrap();
    assert_has(
        &project.run("edit game --no-browser").ok(),
        &["127.0.0.1:48211/00112233445566778899aabbccddeeff/"],
    );

    // Its port is taken now, so the old token may be in other hands.
    let other = Server::edit(&project, "other");
    drop(first);
    fs::write(&bookmark, sample.replace("127.0.0.1:48211", &other.host)).unwrap();
    let moved = Server::edit(&project, "game");
    assert!(moved.host != other.host && !sample.contains(&moved.token));

    let host = moved.host.clone();
    let token = moved.token.clone();
    drop(moved);
    let on_any_port = Server::edit(&project, "game --listen 127.0.0.1:0");
    assert_eq!(&on_any_port.host, &host);
    assert_eq!(&on_any_port.token, &token);
}

#[test]
fn what_cannot_be_served_is_refused_with_its_cause() {
    let Some(()) = needs_player() else { return };
    let project = Project::with(&[("work.zip", ""), ("space-game/main.lua", "")]);
    for address in ["0.0.0.0:0", "[::]:0"] {
        project.run(&format!("edit new --listen {address}")).fails_with(&["other machines", "127.0.0.1:0"]);
    }
    assert_eq!(project.run("edit new --listen 8000").status, 2);
    assert!(!project.path("new").exists());
    project.run("edit work.zip").fails_with(&["neither a folder nor a script", "extract"]);
    project.run("edit space-gmae").fails_with(&["does not exist", "Did you mean space-game?"]);
    project.run("edit gone.lua").fails_with(&["gone.lua was not found"]);

    (0..=5000).for_each(|number| project.write(&format!("many/{}/{number}.txt", number / 500), ""));
    project.run("edit many").fails_with(&["many is over the limit of 5000 files", "a folder of its own"]);
    for number in 0..5 {
        fs::File::create(project.path(&format!("space-game/{number}.wav")))
            .unwrap()
            .set_len(60 << 20)
            .unwrap();
    }
    project.run("edit space-game --lang fr").fails_with(&["dépasse la limite de 256 Mo"]);
}
