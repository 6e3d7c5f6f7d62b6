//! Endless loops, endless recursion, too much memory, and paths that lead outside.

use crate::boules::{ORANGE, SKY, balls, on_board, play};
use crate::support::{Project, assert_has, script, script_with};

#[test]
fn an_endless_loop_anywhere_is_an_error_on_its_line() {
    for source in [
        "LOOP",
        "function update()\nLOOP\nend",
        "timer.start(function() timer.wait(0.1)\nLOOP\nend)",
        "coroutine.wrap(function()\nLOOP\nend)()",
        "local early = coroutine.create(function() coroutine.yield()\nLOOP\nend) coroutine.resume(early) print(coroutine.resume(early))",
        "while true do pcall(function()\nLOOP\nend) print 'caught' end",
        "while true do xpcall(function()\nLOOP\nend, function() while true do end end) end",
        "print(xpcall(error, function()\nLOOP\nend))",
        "do local _ <close> = setmetatable({}, { __close = function()\nLOOP\nend }) end",
        "local _ <close> = setmetatable({}, { __close = function() while true do end end })\nLOOP\n",
        "local _ <close> = setmetatable({}, { __close = function()\nLOOP\nend }) error 'first'",
        "local co = coroutine.create(function() local _ <close> = setmetatable({}, { __close = function()\nLOOP\nend }) coroutine.yield() end) coroutine.resume(co) print(coroutine.close(co))",
        "table.sort({ 1, 2 }, function()\nLOOP\nend)",
        "geom.gap(setmetatable({}, { __index = function()\nLOOP\nend }), {})",
        "error(setmetatable({}, { __tostring = function()\nLOOP\nend }))",
        "while true do load(function()\nLOOP\nend) end",
        "local function spawn() local _ <close> = setmetatable({}, { __close = spawn })\nLOOP\nend spawn()",
    ] {
        let line = 1 + source.lines().position(|line| line == "LOOP").unwrap();
        let run = script_with(&source.replace("LOOP", "while true do end"), "--time-limit 0.1");
        assert_eq!(run.out, "", "{source}");
        run.fails_with(&[&format!("main.lua:{line}\n"), "endless loop", "0.1 s", "--time-limit"]);
    }
    script_with("load('while true do end', '=kernel.main')()", "--time-limit 0.1")
        .fails_with(&["endless loop"]);
}

#[test]
fn the_loop_is_blamed_and_not_what_it_calls_or_what_calls_it() {
    let source = "local function sum(n)
  local total = 0
  while n > 0 do total, n = total + n, n - 1 end
  return total
end
local function wait()
  local x = 0
  repeat
    x = sum(100)
    gfx.clear()
  until x < 0
end
for round = 1, 3 do
  wait()
end";
    script_with(source, "--time-limit 0.1")
        .fails_with(&["main.lua:8\n8 |   repeat\n", "called from main.lua:14"]);
}

#[test]
fn the_limit_is_two_seconds_unless_told_otherwise() {
    let project = Project::with(&[("main.lua", "while true do end")]);
    let output = project.command("--lang fr run main.lua").output().unwrap();
    assert_has(&String::from_utf8(output.stderr).unwrap(), &["main.lua:1", "depuis 2 s", "0 la lève"]);
    assert_eq!(project.run("run main.lua --time-limit=-1").status, 2);
}

#[test]
fn waiting_for_the_user_or_for_the_terminal_takes_none_of_the_time() {
    use std::io::{Read, Write};
    use std::process::Stdio;
    let project = Project::with(&[("main.lua", "ask '?' print(('x'):rep(1 << 20)) print 'done'")]);
    let mut command = project.command("run main.lua --time-limit 0.5");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut terminal = child.stdout.take().unwrap();
    // Keeps the program waiting for twice its limit. A slow machine only makes that longer.
    let mut keep_waiting_after = |byte: u8| {
        let mut read = [0];
        while read[0] != byte {
            terminal.read_exact(&mut read).unwrap();
        }
        std::thread::sleep(std::time::Duration::from_secs(1));
    };
    keep_waiting_after(b'?');
    child.stdin.take().unwrap().write_all(b"\n").unwrap();
    keep_waiting_after(b'x');
    let mut out = String::new();
    terminal.read_to_string(&mut out).unwrap();
    assert!(child.wait().unwrap().success() && out.ends_with("done\n"));
}

#[test]
fn a_loop_in_a_hook_leaves_the_match_whole_and_its_fix_resumes() {
    let variant =
        "local v = variant {}\nfunction v:turn_ended(match)\n  while #match.balls == 2 do end\nend\nreturn v";
    let mut game = on_board(Project::with(&[("boules/variants/v.lua", variant)]), "--with v --time-limit 1");
    play(&mut game, 200.0, 200.0).may_break = true;
    assert_has(
        &play(&mut game, 600.0, 600.0).shot("error-loop").fault(),
        &["boules/variants/v.lua:3", "endless loop"],
    );
    play(game.edit("boules/variants/v.lua", "== 2", "== -1").wait(3), 600.0, 200.0);
    assert_eq!(balls(&game, ORANGE), [[200, 200, 50]]);
    assert_eq!(balls(&game, SKY), [[600, 200, 50]]);
}

#[test]
fn a_pattern_that_backtracks_for_ever_is_an_error_like_any_other() {
    let source = "print 'before'\nfunction key_pressed()\n  local found = ('a'):rep(60):find(('a*'):rep(30) .. 'b')\nend";
    let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua --time-limit 0.1");
    assert_has(
        &game.key("a").shot("error-pattern").fault(),
        &["main.lua:3\n3 |   local found", "too many * or -"],
    );
    game.edit("main.lua", "local found = ('a'):rep(60)", "print 'after' local found = ('b'):rep(60)");
    assert_eq!(game.key("a").printed(), "before\nafter");
}

#[test]
fn endless_recursion_is_an_error_however_it_recurses() {
    for source in [
        "local function f() return 1 + f() end f()",
        "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) print(t.x)",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() string.gsub('a', '.', f) end f()",
        "local t = {} geom.gap(setmetatable(t, { __index = function() return geom.gap(t, t) end }), t)",
    ] {
        script(source).fails_with(&["main.lua:1"]);
    }
}

#[test]
fn memory_past_the_limit_is_an_error_on_its_line_and_the_limit_can_be_changed() {
    for source in [
        "local t = {}\nwhile true do t[#t + 1] = { 1 } end",
        "local s = 'x'\nwhile true do s = s .. s end",
        "local s = ('x'):rep(1e7)\nlocal t = text.chars(s)",
    ] {
        script_with(source, "--memory-limit 32").fails_with(&["main.lua:2", "over 32 MB", "--memory-limit"]);
    }
    let large = "print(#('x'):rep(300 << 20) + #('x'):rep(1e3))";
    script_with(large, "").fails_with(&["main.lua:1", "over 512 MB"]);
    assert_eq!(script_with(large, "--memory-limit 0").ok(), "314573800\n");
}

#[test]
fn a_game_that_has_filled_its_memory_takes_its_fix() {
    let source = "local kept, count = {}, 0\nfunction update()\n  count = count + 1\n  kept[count] = ('x'):rep(1e6)\nend\nfunction draw() gfx.text(count, 0, 0) end";
    let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua --memory-limit 24");
    assert_has(&game.wait(40).fault(), &["main.lua:4", "over 24 MB"]);
    game.may_break = false;
    game.edit("main.lua", "kept[count] = ('x'):rep(1e6)", "kept = {}").wait(100).sees("12");
}

#[test]
#[cfg(unix)]
fn no_path_module_store_name_or_link_reaches_outside() {
    let project = Project::with(&[
        ("secret.lua", "return 'SECRET'"),
        ("secret.yaml", "version: 1\nvalue: SECRET\nend: true"),
        ("game/data/keep", ""),
    ]);
    for (link, target) in
        [("link.lua", "secret.lua"), ("out", ""), ("data/link.yaml", "secret.yaml"), ("data/out", "")]
    {
        std::os::unix::fs::symlink(project.path(target), project.path("game").join(link)).unwrap();
    }
    project.write("game/main.lua", crate::support::shipped("tests/programs/outside_paths.lua"));
    let line = format!("run game/main.lua --data-dir game/data -- '{}'", project.path("").display());
    assert_eq!(project.run(&line).out, "all refused\n");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 3);
}

#[test]
fn absurd_values_get_a_refusal_or_a_harmless_result() {
    let project = Project::with(&[("deep.yaml", &("[".repeat(10_000) + &"]".repeat(10_000)))]);
    let aliases = (1..30).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)));
    project.write("aliases.yaml", "a0: &a0 [x]\n".to_owned() + &aliases.collect::<String>());
    project.write("indented.yaml", (0..10_000).map(|n| " ".repeat(n) + "a:\n").collect::<String>());
    std::fs::File::create(project.path("huge.txt")).unwrap().set_len(2 << 30).unwrap();
    for (source, refusal) in [
        ("gfx.circle(0/0, 0, 1)", "nan"),
        (
            "gfx.circle(0, 0, 1e30) gfx.text('a', 0, 0, 'red', { size = 1e30 }) gfx.line(-1e30, 0, 1e30, 9, 'red', { width = 1e30 })",
            "",
        ),
        (
            "local points = {} for n = 1, 1e6 do points[n] = { n, n } end gfx.polygon(points)",
            "at most 10000 points",
        ),
        (
            "local all = {} for n = 1, 1e5 do all[n] = { x = math.random(), y = math.random(), radius = 9 } end geom.union_area(all)",
            "geom.union_area",
        ),
        ("for n = 1, 2e6 do gfx.circle(n, 0, 1) end", "a million shapes"),
        ("files.yaml 'deep.yaml'", "too deeply nested"),
        ("files.yaml 'indented.yaml'", "too deeply nested"),
        ("files.yaml 'aliases.yaml'", "too large"),
        ("files.read 'huge.txt'", "64 MB at most"),
        ("engine.resize(1e30, -1) timer.every(0, math.random) audio.tone(1e30, 1e30)", ""),
    ] {
        project.write("main.lua", source);
        let run = project.run("run main.lua --frames 2 --screenshot frame.png");
        if refusal.is_empty() {
            run.ok();
        } else {
            run.fails_with(&[refusal]);
        }
    }
}
