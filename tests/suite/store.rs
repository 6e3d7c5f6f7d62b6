//! `store`, `io` and the console.

use engine::runtime::Status;

use crate::support::{Project, check, script, shipped};

const EVERY_KIND: &str = r#"{ 0.1 + 0.2, 1e300, 5e-324, -0.0, 3.0, 3, math.mininteger, math.huge, "3", "true", "~", "", " a: b\n\r\t\0 é ", "\255\0",
    false, {}, { [2] = "sparse", [1.5] = 1, [true] = 2, ["1"] = 3, ["end"] = { { 4 } } } }"#;

const SAME: &str = r#"local function same(a, b)
      if type(a) ~= "table" or type(b) ~= "table" then return ("%q"):format(a) == ("%q"):format(b) end
      for key in pairs(a) do if not same(a[key], b[key]) then return false end end
      for key in pairs(b) do if a[key] == nil then return false end end
      return true
    end
"#;

#[test]
fn a_stored_value_comes_back_bit_for_bit() {
    check(
        &format!(
            "{SAME} store.save('é 1', {EVERY_KIND}); store.save('b', false); print(same(store.load 'é 1', {EVERY_KIND}), store.load 'b', store.load 'c', table.concat(store.list(), ','))"
        ),
        "true false nil b,é 1",
    );
}

#[test]
fn the_first_format_still_opens() {
    let project = Project::with(&[
        ("data/a.yaml", &shipped("tests/formats/store-v1.yaml")),
        ("main.lua", &format!("{SAME} print(same(store.load 'a', {EVERY_KIND}))")),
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
        assert!(
            out.starts_with("12\t")
                && out.contains("bad.yaml")
                && out.contains(why)
                && out.ends_with("false\n"),
            "{out}"
        );
        assert_eq!(project.read("data/bad.yaml"), bad);
    }
}

#[test]
fn what_is_not_plain_data_is_refused_by_name() {
    script("store.save('a', { player = { jump = print } })").fails_with(&["value.player.jump is a function"]);
    script("local t = {}; t.me = t; store.save('a', t)").fails_with(&["holds itself"]);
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
    assert_eq!(
        (project.read("data/a.yaml"), std::fs::read_dir(project.path("data")).unwrap().count()),
        (before, 1)
    );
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
fn io_works_as_in_a_textbook() {
    check(
        r#"local f = assert(io.open("notes/a.txt", "w")); f:write("one\n", 2, " 3.5\n"):close()
           f = io.open("notes/a.txt", "a"); f:write "last"
           for line in io.lines "notes/a.txt" do io.write("[", line, "]") end
           f = io.open "notes/a.txt"
           print(f:read "L" == "one\n", f:read("n", "*n")); print(f:read(1) == "\n", f:read "a", f:read "a", f:read())
           print(f:seek("set", 1), f:read(2), f:seek "end", io.type(f), f:close(), io.type(f), io.type(1))
           f = io.open("notes/a.txt", "r+"); f:write "ONE"; f:seek "set"; print(f:read())
           print(io.open "nothing.txt")"#,
        "[one][2 3.5][last]true 2 3.5\ntrue last  nil\n1 ne 14 file true closed file nil\nONE\nnil The file nothing.txt was not found. 2",
    );
}

#[test]
fn io_reads_the_data_folder_then_the_project_and_writes_only_the_first_even_unclosed() {
    let project =
        Project::with(&[("main.lua", "print(io.open('a.txt'):read 'a'); io.open('a.txt', 'a'):write '+'")]);
    project.write("a.txt", b"\xe9t\xe9\r\n");
    let runs = [0, 1].map(|_| project.run("run main.lua --data-dir data").ok());
    assert_eq!(runs, ["été\n\n", "été\n+\n"]);
    assert_eq!(std::fs::read(project.path("a.txt")).unwrap(), b"\xe9t\xe9\r\n");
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
fn a_question_in_a_callback_stops_game_time() {
    let source = "function key_pressed() local before = timer.now(); print(ask '?', timer.now() - before) end function draw() gfx.circle(1, 1, 1) end";
    let mut game = Project::with(&[("main.lua", source)]).play("main");
    game.key("a").wait(30).type_text("yes").key("enter");
    assert_eq!((game.printed().as_str(), game.runtime().status()), ("? yes\nyes 0.0", &Status::Running));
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
    let saver = "local saves = require 'boules.match'
        local last = store.load 'match' or { count = 0 }
        assert(last.count >= tonumber(arg[1]), 'a save that had ended is lost')
        local match = last.match and saves.load(last.match) or saves.new { turns = 200 }
        assert(match.turns_played == math.min(last.count, 400))
        for count = last.count + 1, math.huge do
          match:play { x = math.random(800), y = math.random(800) }
          store.save('match', { count = count, match = match:save() })
          print(count)
        end";
    let (project, mut saved) = (Project::with(&[("main.lua", saver)]), "0".to_owned());
    for kill in 0..100 {
        let mut command = project.command(&format!("run main.lua --data-dir data -- {saved}"));
        let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        let mut lines = std::io::BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().expect("the save opens, whole");
        std::thread::sleep(std::time::Duration::from_micros(kill * 97));
        child.kill().and_then(|()| child.wait()).unwrap();
        saved = lines.last().unwrap_or(first);
    }
    assert!(saved.parse::<u32>().unwrap() >= 100);
}
