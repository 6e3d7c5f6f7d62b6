//! Loops through a reload, a rewind and a restart.

use engine::studio::Action;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{flat, listen_to, steepest};

const LOOP: &str = "hum = audio.play('a.wav', { loop = true })\n";

#[test]
fn a_loop_plays_on_through_a_reload_and_its_handle_still_holds_it() {
    let mut ears = listen_to("-- one\nhum = audio.play('ramp.wav', { loop = true }) audio.play 'a.wav'");
    assert_eq!(ears.level_after(0.2), 0.1);
    assert_eq!(ears.edit("-- one", "-- two\n\nlocal more = {}").level_after(0.02), 0.11);
    assert_eq!(ears.run("hum:stop()").level(), 0.0);
    assert_eq!(ears.edit("loop = true", "loop = true, volume = 0.5").level(), 0.0);
}

#[test]
fn a_fade_goes_on_through_a_reload() {
    let mut ears = listen_to("audio.music('a.wav', { fade = 2 }) x = 1");
    assert_eq!(ears.level_after(0.5), 0.125);
    assert_eq!(ears.edit("x = 1", "x = 2").level_after(0.5), 0.25);
}

#[test]
fn a_loop_takes_the_edits_of_its_line_and_keeps_what_the_game_has_set() {
    for start in [LOOP, "hum = audio.music('a.wav', { pitch = 1 })\n"] {
        let mut ears = listen_to(start);
        ears.run("hum:set { pan = -1 }");
        assert_eq!(ears.edit(" })", ", volume = 0.5 })").sides_after(0.02), [0.25, 0.0]);
        assert_eq!(ears.edit("a.wav", "b.wav").level(), 0.125);
        ears.game.sees("hum.name: \"a.wav\" → \"b.wav\"").sees_no("hum.id");
        ears.game.save("b.wav", flat(0.75));
        assert_eq!(ears.level(), 0.375);
        assert_eq!(ears.run("hum:set { volume = 1 }").level(), 0.75);
        assert_eq!(ears.edit("hum = ", "-- hum = ").level(), 0.0);
    }
}

#[test]
fn a_line_that_is_added_starts_its_loop_and_one_that_fails_starts_none() {
    let mut ears = listen_to(&format!("-- here\n{LOOP}"));
    ears.game.may_break = true;
    let added = "wind = audio.play('b.wav', { loop = true }) error 'no'";
    assert_eq!(ears.edit("-- here", added).level(), 0.5);
    assert_eq!(ears.edit(" error 'no'", "").level(), 0.75);
    assert_eq!(ears.run("hum:stop()").level(), 0.25);
    assert_eq!(ears.run("wind:stop()").level(), 0.0);
}

#[test]
fn a_line_that_is_moved_keeps_its_loop() {
    let line = "hum = audio.play('ramp.wav', { loop = true })\n";
    let others = "local a = 1\nlocal b = 2\nlocal c = 3\n";
    let mut ears = listen_to(&format!("{line}{others}"));
    assert_eq!(ears.level_after(0.2), 0.1);
    assert_eq!(ears.edit(&format!("{line}{others}"), &format!("{others}{line}")).level_after(0.2), 0.2);
    ears.game.sees_no("hum");
    assert_eq!(ears.run("hum:stop()").level(), 0.0);
}

#[test]
fn a_loop_outlives_its_file() {
    let mut ears = listen_to("function init() audio.play('a.wav', { loop = true }) end");
    ears.game.save("a.wav", "half written").sees("a.wav cannot be read");
    assert_eq!(ears.level(), 0.5);
    ears.game.save("a.wav", flat(0.25));
    assert_eq!(ears.level(), 0.25);
}

#[test]
fn a_restart_leaves_the_loops_of_the_load() {
    let mut ears = listen_to(LOOP);
    assert_eq!(ears.run("audio.play('b.wav', { loop = true }) audio.music 'c.wav'").level(), 0.875);
    ears.game.key("f5");
    assert_eq!(ears.level(), 0.5);
    assert_eq!(ears.run("audio.play 'b.wav' audio.play('c.wav'):stop() hum:stop()").level(), 0.25);
}

#[test]
fn a_rewind_ends_the_other_sounds_and_does_not_disturb_a_loop_that_goes_on() {
    let mut ears = listen_to("audio.music 'ramp.wav' function key_pressed() audio.play 'ramp.wav' end");
    ears.game.wait(20).key("a");
    let before = ears.hear(0.2);
    ears.game.studio.act(Action::Skip(-10));
    ears.game.step(&[]);
    assert!(steepest(&[before, ears.hear(0.1)].concat()) < 0.002);
    assert_eq!(ears.level_after(0.1), 0.2);
}

#[test]
fn wherever_a_rewind_lands_the_loops_are_those_of_that_step() {
    let source = "local loops = { audio.play('a.wav', { loop = true, volume = 0.1 }) }
        local function any() return loops[math.random(#loops)] end
        local function file() return ({ 'a.wav', 'b.wav', 'c.wav' })[math.random(3)] end
        local moves = {
          function() table.insert(loops, audio.play(file(), { loop = true, volume = math.random() / 9 })) end,
          function() table.insert(loops, audio.music(file(), { volume = 0.2 })) end,
          function() any():set { volume = math.random() / 9, pan = math.random() * 2 - 1 } end,
          function() any():stop() end,
          function() any():pause() end,
          function() any():resume() end,
          function() audio.volume(0.5 + math.random() / 2) end,
        }
        function update() moves[math.random(#moves)]() end";
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut ears = listen_to(source);
    let mut heard = Vec::new();
    for _ in 0..80 {
        ears.game.wait(1);
        heard.push((ears.game.studio.position().0 as i64, ears.sides_after(0.02)));
        if random.random_bool(0.1) {
            ears.game.studio.take_checkpoint();
        }
    }
    assert!(heard.windows(2).filter(|pair| pair[0].1 != pair[1].1).count() > 30);
    for _ in 0..30 {
        let (step, sides) = *heard.choose(&mut random).unwrap();
        ears.game.studio.act(Action::Skip(step - ears.game.studio.position().0 as i64));
        ears.game.step(&[]);
        assert_eq!(ears.sides_after(0.02), sides, "at step {step}");
    }
}
