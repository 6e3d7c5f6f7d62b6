//! A reload and the run around it: timers, tasks, `init`, questions and errors.

use engine::runtime::{Event, Status};

use super::version;
use crate::support::{Project, assert_has, start};

#[test]
fn top_level_timers_pair_in_order_and_a_finished_one_stays_finished() {
    let main = "timer.after(0.1, function() print 'once' end)
        timer.every(«1|0.5», function() print «'a'|'b'» end)
        local function later() print «'x'|'y'» end
        function init() timer.after(1.4, later) end
        «|timer.after(0.2, function() print 'added' end)»";
    let mut game = start(&version(main, false));
    assert_eq!(game.wait(57).printed(), "once\na");
    assert_eq!(game.save("main.lua", version(main, true)).wait(62).printed(), "added\ny\nb\nb");
}

#[test]
fn a_task_made_during_play_finishes_on_its_old_code_and_an_edited_top_level_one_starts_again() {
    let main = "timer.start(function()\n while true do timer.wait(1); print «'a'|'b'» end\n end)
        function key_pressed() timer.start(function() timer.wait(0.5); print «'old'|'new'» end) end";
    let mut game = start(&version(main, false));
    assert_eq!(game.key("a").save("main.lua", version(main, true)).wait(60).printed(), "old\nb");
}

#[test]
fn a_file_that_fails_changes_nothing_and_its_fix_is_loaded() {
    let main = "local lib = require 'lib'; local n = 0 function key_pressed() n = n + lib.step; print(n) end";
    let mut game = Project::with(&[("main.lua", main), ("lib.lua", "return { step = 1 }")]).play("main");
    game.key("a").may_break = true;
    game.save("lib.lua", "local a = 1\nreturn { step = = 5 }")
        .sees("lib.lua:2")
        .sees("return { step = = 5 }")
        .shot("error");
    game.key("a")
        .save(
            "lib.lua",
            "key_pressed = nil; string.rep = nil; store.save('a', 1); audio.play 'pop'; error 'halfway'",
        )
        .sees("halfway");
    game.key("enter").key("a").save("lib.lua", "return { step = 10 }").may_break = false;
    assert_eq!(game.key("a").sees("Reloaded: lib.lua").printed(), "1\n2\n12");
    assert!(!game.project.path("data").exists());
}

#[test]
fn an_error_while_playing_waits_for_the_fix_and_so_does_one_at_the_start() {
    let mut game =
        Project::with(&[("main.lua", "local n = 0 function update( n = n + 1 end")]).play_broken("main");
    game.sees("main.lua:1").save(
        "main.lua",
        "local n = 0\nfunction update() n = n + 1; if n == 5 then oops() end; print(n) end",
    );
    assert_has(&game.wait(9).fault(), &["main.lua:2", "oops does not exist"]);
    assert_eq!(game.edit("main.lua", "oops()", "").wait(1).printed(), "1\n2\n3\n4\n6");
}

#[test]
fn an_emptied_file_is_a_save_in_progress_and_a_deleted_one_is_explained() {
    let mut game =
        Project::with(&[("main.lua", "require 'lib'"), ("lib.lua", "function key_pressed() print 'a' end")])
            .play("main");
    assert_eq!(game.save("lib.lua", "").key("a").printed(), "a");
    game.project.write("lib.lua", "function key_pressed() print 'b' end");
    std::fs::rename(game.project.path("lib.lua"), game.project.path("libs.lua")).unwrap();
    game.may_break = true;
    assert_has(&game.step(&[Event::Refresh]).fault(), &["lib.lua was not found", "libs.lua"]);
    assert_eq!(game.edit("main.lua", "lib", "libs").key("a").printed(), "b");
}

#[test]
fn init_does_not_run_again_and_the_game_says_that_f5_does() {
    let mut game = start("function init()\n  print 'init'\nend\nfunction update() end");
    game.edit("main.lua", "update() end", "update() local _ = 1 end").sees_no("F5");
    game.edit("main.lua", "'init'", "'init'; speed = 2").sees("F5 restarts").may_break = true;
    assert_has(
        &game.edit("main.lua", "_ = 1", "_ = speed + 1").fault(),
        &["speed", "F5 restarts the game and runs it again"],
    );
    assert_eq!(game.key("f5").printed(), "init\ninit");
    assert_eq!(game.runtime().status(), &Status::Running);
}

#[test]
fn a_main_file_that_is_waiting_runs_again_with_the_same_seed_and_answers() {
    let mut game = start(
        "local secret = math.random(1e9)\nlocal name = ask 'Name?'\nio.open('log', 'a'):write 'x'\nprint('Hi', name, secret)\nask 'Next?'",
    );
    let before = game.type_text("Ada").key("enter").screen();
    game.edit("main.lua", "'Hi'", "'Yo'").sees(&before.replace("Hi", "Yo"));
    assert_eq!(game.project.read("data/log"), "x");
}

#[test]
fn a_thousand_reloads_leave_memory_flat() {
    let main = |n: u32| {
        format!(
            "local t = {{ f = function() return {n} end }} timer.every(1, t.f) function update() collectgarbage() end"
        )
    };
    let mut game = start(&main(0));
    let mut after = |range: std::ops::Range<u32>| {
        range.for_each(|n| _ = game.save("main.lua", main(n)));
        game.wait(2).runtime().memory()
    };
    let early = after(1..20);
    let late = after(20..1020);
    assert!(late < early + early / 20, "{early} then {late}");
}

#[test]
fn a_reload_behind_an_error_leaves_the_last_frame_whole() {
    let source = "function update() assert(timer.now() < 0.5) end
        function draw() gfx.clear 'navy' gfx.circle(9, 9, 9) end";
    let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua");
    let before = game.wait(40).studio.runtime().frame().clone();
    game.edit("main.lua", "0.5", "0.4").wait(3);
    assert!(*game.studio.runtime().frame() == before);
}

#[test]
fn a_renamed_module_is_missed_until_its_require_follows() {
    let main = "local ball, x = require 'ball', 0 function update() x = x + ball.speed end function draw() gfx.text(x, 0, 0) end";
    let mut game =
        Project::with(&[("main.lua", main), ("ball.lua", "return { speed = 1 }")]).play_broken("main.lua");
    std::fs::rename(game.wait(5).project.path("ball.lua"), game.project.path("balle.lua")).unwrap();
    assert_has(&game.step(&[Event::Refresh]).fault(), &["main.lua:1", "Did you mean balle.lua?"]);
    game.edit("main.lua", "'ball'", "'balle'").wait(2).sees("7\n").sees("Reloaded: ball.lua, main.lua");
}

#[test]
fn an_error_outside_a_variant_offers_no_such_thing() {
    Project::with(&[("main.lua", "error 'x'")])
        .play_broken("main.lua")
        .sees_no("F6")
        .key("f6")
        .sees("main.lua:1");
}
