//! `store`, `io` and the console.

use crate::support::{Project, shipped};

#[test]
fn the_first_format_still_opens() {
    let project = Project::with(&[
        ("data/a.yaml", &shipped("tests/formats/store-v1.yaml")),
        ("every_kind.lua", &shipped("tests/lua/api/every_kind.lua")),
        ("main.lua", "print(require('every_kind').is_sample(store.load 'a'))"),
    ]);
    assert_eq!(project.run("run main.lua --data-dir data").ok(), "true\n");
}

#[test]
fn the_first_formats_of_a_canvas_and_of_a_world_still_open() {
    let source = "local canvas = gfx.canvas(store.load 'canvas')
        print(canvas:get(1, 2))
        local world = require('engine.physics').load(store.load 'world')
        for _ = 1, 120 do world:step(1 / 60) end
        local ball = world.bodies[2]
        print(#world.bodies, #world.joints, ball.name, math.floor(ball.y + 0.5))";
    let project = Project::with(&[
        ("data/canvas.yaml", &shipped("tests/formats/canvas-v1.yaml")),
        ("data/world.yaml", &shipped("tests/formats/world-v1.yaml")),
        ("main.lua", source),
    ]);
    assert_eq!(project.run("run main.lua --data-dir data").ok(), "255\t165\t0\t255\n3\t1\tball\t190\n");
}

#[test]
fn a_stored_file_is_readable_and_has_its_version_and_an_end() {
    let project = Project::with(&[("main.lua", "store.save('best', { score = 12, name = 'Ada' })")]);
    project.run("run main.lua --data-dir data").ok();
    assert_eq!(project.read("data/best.yaml"), "version: 1\nvalue:\n  name: Ada\n  score: 12\nend: true\n");
    assert_eq!(std::fs::read_dir(project.path("data")).unwrap().count(), 1);
}

#[test]
fn a_file_cut_anywhere_or_newer_is_explained_and_never_replaced() {
    let whole = "version: 1\nvalue:\n  name: Ada\n  score: 12\nend: true\n";
    let source =
        "print(store.load('good').score, select(2, pcall(store.load, 'bad')), (pcall(store.save, 'bad', 1)))";
    let cuts = (0..whole.len() - 1).map(|length| (whole[..length].to_owned(), "damaged or cut short"));
    for (bad, why) in
        cuts.chain([(whole.replace("n: 1", "n: 2"), "newer version"), ("os.exit(3)".into(), "damaged")])
    {
        let project =
            Project::with(&[("main.lua", source), ("data/good.yaml", whole), ("data/bad.yaml", &bad)]);
        let out = project.run("run main.lua --data-dir data").ok();
        assert!(out.starts_with("12\t"), "{out}");
        assert!(out.contains("bad.yaml"), "{out}");
        assert!(out.contains(why), "{out}");
        assert!(out.ends_with("false\n"), "{out}");
        assert_eq!(project.read("data/bad.yaml"), bad);
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_halfway_keeps_the_old_save_and_says_so() {
    let project = Project::with(&[("main.lua", "store.save('a', ('x'):rep(tonumber(arg[1])))")]);
    project.run("run main.lua --data-dir data -- 3").ok();
    let before = project.read("data/a.yaml");
    // A limit on the size of files fails a write as a full disk does, even for root.
    let limited = format!(
        "trap '' XFSZ; ulimit -f 1; exec '{}' run main.lua --lang en --data-dir data -- 9000",
        env!("CARGO_BIN_EXE_engine")
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &limited])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    crate::support::assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["Cannot write data/a.yaml", "Nothing was changed"],
    );
    assert_eq!(project.read("data/a.yaml"), before);
    assert_eq!(std::fs::read_dir(project.path("data")).unwrap().count(), 1);
}

#[test]
fn the_data_folder_is_the_game_s_name_or_else_the_script_s_own() {
    let counter = "store.save('n', (store.load 'n' or 0) + 1); print(store.load 'n')";
    let named = format!("engine.game {{ name = 'demo' }}; {counter}");
    let project = Project::with(&[
        ("a/main.lua", counter),
        ("b/main.lua", counter),
        ("c.lua", &named),
        ("d.lua", &named),
    ]);
    let counts =
        ["a/main", "a/main", "b/main", "c", "d"].map(|script| project.run(&format!("run {script}")).ok());
    assert_eq!(counts.concat(), "1\n2\n1\n1\n2\n");
}

#[test]
fn io_reads_the_data_folder_then_the_project_and_writes_only_the_first_even_unclosed() {
    let project =
        Project::with(&[("main.lua", "print(io.open('a.txt'):read 'a'); io.open('a.txt', 'a'):write '+'")]);
    project.write("a.txt", b"\xe9t\xe9\r\n");
    let runs = [0, 1].map(|_| project.run("run main.lua --data-dir data").ok());
    assert_eq!(runs, ["été\n\n", "été\n+\n"]);
    assert_eq!(project.read_bytes("a.txt"), b"\xe9t\xe9\r\n");
}

const QUESTIONS: [(&str, &str); 2] = [
    (
        "main.lua",
        "local name = require 'name'\nio.write 'Age? '\nlocal age = coroutine.wrap(function() return io.read 'n' end)()\nprint(name, age + 1)",
    ),
    ("name.lua", "return ask 'Name?'"),
];

#[test]
fn the_same_script_asks_in_the_terminal_and_in_the_window() {
    assert_eq!(
        Project::with(&QUESTIONS).run_with_input("run main.lua", "Zoé\r\n15").ok(),
        "Name? Age? Zoé\t16\n"
    );
    let mut game = Project::with(&QUESTIONS).play("main");
    game.sees("Name?")
        .type_text("oéx")
        .key("backspace")
        .key("home")
        .type_text("Z")
        .shot("console")
        .key("enter");
    game.type_text("15")
        .key("enter")
        .sees("Name? Zoé\nAge? 15\nZoé    16")
        .sees("The program has ended")
        .shot("console-ended");
    game.key("f5").sees_no("Zoé");
}

#[test]
fn the_end_of_the_input_ends_the_program_with_a_message_and_never_a_loop() {
    for source in [
        "while true do pcall(ask, '?') end",
        "repeat local line = io.read() until line == 'yes'",
        "while not io.read 'n' do end",
    ] {
        Project::with(&[("main.lua", source)])
            .run_with_input("run main.lua", "no\n")
            .fails_with(&["The input ended"]);
    }
    let reader = Project::with(&[("main.lua", "for line in io.lines() do print(#line) end")]);
    assert_eq!(reader.run_with_input("run main.lua", "a\nbc").ok(), "1\n2\n");
}

#[test]
fn a_hundred_kills_during_saves_lose_nothing() {
    use std::io::BufRead;
    let project = Project::with(&[("main.lua", &shipped("tests/programs/saver.lua"))]);
    let mut saved = "0".to_owned();
    for kill in 0..100 {
        let mut command = project.command(&format!("run main.lua --data-dir data -- {saved}"));
        let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().expect("the save opens, whole");
        // This only spreads the kills over the moments of a save. The test must pass wherever they fall.
        std::thread::sleep(std::time::Duration::from_micros(kill * 97));
        child.kill().and_then(|()| child.wait()).unwrap();
        saved = lines.last().unwrap_or(first);
    }
    assert!(saved.parse::<u32>().unwrap() >= 100);
}
