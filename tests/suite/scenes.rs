//! Scenes that own their timers, and scenes drawn over another.

use crate::support::{Game, Project};

/// The scene `level` runs `enter` and is added with `options`. The keys P, O and G push, pop and go.
fn level(enter: &str, options: &str) -> Game {
    let main = format!(
        "local scenes = require 'engine.scenes'
        local level = {{}}
        dot = {{ x = 0 }}
        function level:enter() {enter} end
        function level:draw() gfx.text('level', 0, 300) if ui.button('Fire', {{ key = 'f' }}) then print 'fired' end end
        scenes.add('level', level, {{ {options} }})
        scenes.add('plain', {{ enter = function() timer.after(0.1, function() print 'plain' end) end }})
        scenes.add('broken', {{ enter = error }})
        local function draw_pause() gfx.text('paused', 0, 400) if ui.button('Back', {{ x = 400, primary = true }}) then scenes.pop() end end
        scenes.add('pause', {{ draw = draw_pause }}, {{ overlay = true }})
        function init() scenes.go 'level' end
        function draw() end
        function key_pressed(key)
          if key == 'p' then scenes.push 'pause' elseif key == 'o' then scenes.pop() end
          if key == 'g' then scenes.go 'plain' elseif key == 'u' then scenes.push 'plain' end
          if key == 'b' then pcall(scenes.go, 'broken') end
        end"
    );
    Project::with(&[("main.lua", &main), ("late.lua", "timer.after(1, function() print 'late' end)")])
        .play("main.lua")
}

const OWN: &str = "own_timers = true";
const DING: &str = "timer.after(1, function() print 'ding' end)";

#[test]
fn a_scene_s_own_timers_tasks_and_tweens_wait_under_a_push_and_end_at_a_go() {
    for start in [
        DING,
        "timer.every(1, function() print 'ding' end)",
        "timer.start(function() timer.wait(1) print 'ding' end)",
        "timer.tween(1, dot, { x = 1 }, { done = function() print 'ding' end })",
        "timer.after(0.01, function() timer.after(1, function() print 'ding' end) end)",
    ] {
        let mut game = level(start, OWN);
        assert_eq!(game.wait(30).key("p").wait(200).key("o").wait(15).printed(), "", "{start}");
        assert_eq!(game.wait(15).printed(), "ding", "{start}");
        assert_eq!(level(start, OWN).key("g").wait(200).printed(), "plain", "{start}");
        assert_eq!(level(start, OWN).key("o").wait(200).printed(), "", "{start}");
    }
}

#[test]
fn without_the_option_a_timer_goes_on_whatever_the_scene() {
    assert_eq!(level(DING, "").key("p").wait(60).printed(), "ding");
    assert_eq!(level(DING, "").key("g").wait(60).printed(), "plain\nding");
}

#[test]
fn a_scene_does_not_own_the_timers_of_the_next_one_nor_those_of_a_module() {
    assert_eq!(level("require 'late' scenes.go 'plain'", OWN).wait(70).printed(), "plain\nlate");
}

#[test]
fn a_timer_that_leaves_the_scene_stops_those_due_in_the_same_step() {
    assert_eq!(level(&format!("timer.after(1, scenes.pop) {DING}"), OWN).wait(90).printed(), "");
}

#[test]
fn own_timers_outlive_a_reload_and_a_scene_that_fails_to_open() {
    let mut game = level(DING, OWN);
    game.key("b").key("p").edit("main.lua", "'paused'", "'frozen'").wait(90).sees("frozen");
    assert_eq!(game.printed(), "");
    assert_eq!(game.key("o").wait(60).printed(), "ding");
}

#[test]
fn an_overlay_shows_the_scene_below_whose_widgets_get_no_input() {
    let mut game = level("", "");
    game.key("p")
        .sees("level\nFire\npaused\n")
        .press("Fire")
        .key("f")
        .key("p")
        .sees("level\nFire\npaused\nBack\npaused");
    assert_eq!(game.keys("enter enter").sees_no("paused").printed(), "");
    assert_eq!(game.key("f").printed(), "fired");
    game.key("u").sees_no("level");
}

#[test]
fn the_engine_s_menu_and_settings_fit_the_usual_window_without_being_asked() {
    let main = "local game, scenes = engine.game { name = 'main', settings = { lives = 3 } }, require 'engine.scenes'
        scenes.add('menu', require('engine.menu').new(game, {}))
        function init() scenes.go 'menu' end";
    let mut game = Project::with(&[("main.lua", main)]).play("main");
    for (button, shot) in [("Settings", "small-menu"), ("Cancel", "small-settings")] {
        for (text, area) in game.wait(1).shot(shot).runtime().frame().texts() {
            assert!(area.x >= 0.0 && area.x + area.width <= 800.0, "{text}");
        }
        game.press(button);
    }
}
