//! Checkpoints, and what is said when a run leaves its recording. `laws/` holds that going back changes nothing.

use engine::runtime::Effect;
use engine::sound::Cue;
use engine::studio::Action;

use crate::support::{Game, Project, assert_has, start};

fn skip(game: &mut Game, steps: i64) -> &mut Game {
    game.studio.act(Action::Skip(steps));
    game.step(&[])
}

const COUNTER: &str =
    "count = 0 function update() count = count + 1 end function draw() gfx.text('at ' .. count, 0, 0) end";

#[test]
fn going_back_past_an_edit_and_a_restart_shows_the_code_of_that_time() {
    let mut game = start(COUNTER);
    game.wait(7).studio.take_checkpoint();
    game.wait(10).edit("main.lua", "'at '", "'now '").wait(9).studio.take_checkpoint();
    game.key("f5").wait(6).sees("now 10\n");
    skip(&mut game, -25).sees("at 15\n");
    skip(&mut game, 17).sees("now 2\n");
    skip(&mut game, -20).sees("at 12\n").studio.act(Action::Pause);
    game.wait(3).sees("now 15\n");
    assert_eq!(game.studio.position(), (15, 15));
    skip(&mut game, -4).sees("at 11\n");
}

#[test]
fn a_checkpoint_of_a_future_that_was_dropped_is_never_used() {
    let mut game = start(COUNTER);
    game.wait(17).studio.take_checkpoint();
    skip(&mut game, -10).value("count = 1000");
    game.studio.act(Action::Pause);
    game.wait(20);
    skip(&mut game, -5).sees("at 1015\n").sees_no("leaves the recording");
}

#[test]
fn a_line_typed_after_a_rewind_is_named_for_as_long_as_the_run_differs() {
    let mut game = start(COUNTER);
    game.wait(2000).studio.take_checkpoint();
    skip(&mut game, -1990).value("count = -5");
    skip(&mut game, 1990).wait(700).sees("at 1985\n").sees("at step 14").sees("line typed in the panel");
    game.shot("rewind-differs");
    skip(&mut game, -1000).sees("at 1003\n").sees_no("leaves the recording");
}

#[test]
fn a_game_that_looks_at_the_collector_is_told_on_which_line() {
    let source = "-- no __mode here\nfunction draw()\n  gfx.text(collectgarbage 'count', 0, 0)\nend";
    let mut game = start(source);
    game.wait(50).studio.take_checkpoint();
    skip(game.wait(50), -10).sees("leaves the recording").sees("collectgarbage at main.lua:3");
}

#[test]
fn catching_up_is_silent_and_ends_with_the_music_of_that_time() {
    let mut game = start(
        "audio.music 'coin'
        timer.after(0.5, function() audio.music() audio.volume(0.5) end)
        function update() audio.play 'pop' print 'step' end",
    );
    game.wait(60).effects();
    let effects = skip(&mut game, -50).effects();
    assert!(
        matches!(&effects[..], [Effect::Sound(Cue::Volume(1.0)), Effect::Sound(Cue::Only(loops))] if loops.len() == 1),
        "{effects:?}"
    );
}

#[test]
fn checkpoints_share_what_has_not_changed_and_keep_within_their_budget() {
    let mut game = start(&format!("still = ('x'):rep(20e6) {COUNTER}"));
    (0..20).for_each(|_| game.wait(1).studio.take_checkpoint());
    let figures = game.studio.timeline_figures();
    assert!(figures.checkpoints >= 21 && figures.bytes < 30_000_000, "{figures:?}");

    let mut game =
        start(&format!("timer.every(0, function() moving = (count .. ' '):rep(2e6) end) {COUNTER}"));
    for _ in 0..60 {
        game.wait(1).studio.take_checkpoint();
        assert!(game.studio.timeline_figures().bytes <= 128 << 20);
    }
    assert!(game.studio.timeline_figures().checkpoints > 10);
    skip(&mut game, -60).sees("at 3\n").sees_no("leaves the recording");
}

#[test]
fn checkpoints_share_old_objects_when_new_ones_are_made_in_the_holes_between_them() {
    let mut game = start(
        "lasting = {}
        for n = 1, 40000 do lasting[n] = { n, n, n, n, n, n, n, n } end
        for n = 1, 40000, 10 do lasting[n] = false end
        function update()
          passing = {}
          collectgarbage()
          for n = 1, 4000 do passing[n] = { math.random() } end
        end
        function draw() end",
    );
    let mut bytes_with_one_more = || {
        game.wait(1).studio.take_checkpoint();
        game.studio.timeline_figures().bytes
    };
    let before = bytes_with_one_more();
    let after = bytes_with_one_more();
    // The passing tables take under half a megabyte, and the lasting ones seven.
    assert!(after > before && after - before < 1_500_000, "{before} bytes, then {after}");
}

#[test]
fn checkpoints_count_each_version_of_a_script_once_however_many_reloads_have_read_it() {
    let long = format!("-- first\n{}", "-- a line of comment\n".repeat(100_000));
    let main = format!("require 'long' {COUNTER} -- edit 0");
    let mut game = Project::with(&[("main.lua", &main), ("long.lua", &long)]).play("main.lua");
    let mut added_by_edit = |file: &str, old: &str, new: &str| {
        let before = game.studio.timeline_figures().bytes;
        game.edit(file, old, new).wait(1).studio.take_checkpoint();
        game.studio.timeline_figures().bytes - before
    };
    added_by_edit("main.lua", "edit 0", "edit 1");
    assert!(added_by_edit("main.lua", "edit 1", "edit 2") < long.len());
    assert!(added_by_edit("long.lua", "first", "second") > long.len());
}

#[test]
fn checkpoints_take_nothing_from_the_memory_of_the_game() {
    let source = format!("timer.every(0, function() moving = ('x'):rep(1e6 + count) end) {COUNTER}");
    let mut game = Project::with(&[("main.lua", &source)]).play("main.lua --memory-limit 8");
    (0..30).for_each(|_| game.wait(1).studio.take_checkpoint());
    skip(&mut game, -20).sees("at 13\n");
    assert!(game.studio.timeline_figures().bytes > 30_000_000);
}

#[test]
fn a_game_too_large_for_a_checkpoint_is_rewound_from_its_start() {
    let mut game = start(&format!(
        "local piece = ('x'):rep(20e6) large = {{}} for n = 1, 9 do large[n] = piece .. n end {COUNTER}"
    ));
    game.wait(10).studio.take_checkpoint();
    assert_eq!(game.studio.timeline_figures().checkpoints, 0);
    skip(&mut game, -5).sees("at 8\n").studio.act(Action::Pause);
    assert_has(&game.wait(2).screen(), &["at 10\n"]);
}

#[test]
fn playing_on_from_a_rewind_keeps_a_copy_of_what_was_saved_later() {
    let mut game = start(
        "local score, best = 0, store.load 'best' or 0
        function key_pressed()
          score = score + 1
          if score > best then best = score store.save('best', best) end
        end
        function draw() end",
    );
    for (number, best) in [(1, 5), (2, 7)] {
        game.wait(5);
        (0..best).for_each(|_| _ = game.key("a"));
        skip(&mut game, -1000).studio.act(Action::Pause);
        game.wait(1).sees("a copy is in").shot("rewind-later-saves");
        let copy = game.project.read(&format!("data/before-rewind/{number}-best.yaml"));
        assert_has(&copy, &[&format!("value: {best}")]);
    }
    assert_eq!(game.value("#store.list()"), "1");
}
