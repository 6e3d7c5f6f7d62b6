//! Scenes through a reload, and the engine's menus. The rest is tested in `tests/lua/api/`.

use crate::support::{Project, shipped, start};

#[test]
fn own_timers_outlive_a_reload_and_a_scene_that_fails_to_open() {
    let mut game = Project::with(&[("main.lua", &shipped("tests/lua/api/timed_scenes.lua"))])
        .play("main.lua -- after own");
    game.key("b").key("p").edit("main.lua", "paused", "frozen").wait(90).sees("frozen");
    assert_eq!(game.printed(), "");
    assert_eq!(game.key("o").wait(60).printed(), "ding");
}

#[test]
fn the_engine_s_menu_and_settings_fit_the_usual_window_without_being_asked() {
    let main = "local game, scenes = engine.game { name = 'main', settings = { lives = 3 } }, require 'engine.scenes'
        scenes.add('menu', require('engine.menu').new(game, {}))
        function init() scenes.go 'menu' end";
    let mut game = start(main);
    for (button, shot) in [("Settings", "small-menu"), ("Cancel", "small-settings")] {
        for (text, area) in game.wait(1).shot(shot).runtime().frame().texts() {
            assert!(area.x >= 0.0 && area.x + area.width <= 800.0, "{text}");
        }
        game.press(button);
    }
}

#[test]
fn a_menu_left_open_stands_still_so_nothing_is_painted() {
    for name in ["boules", "morpion", "pendu"] {
        let mut game = Project::new().play(name);
        let still = game.wait(400).runtime().frame().clone();
        assert!((0..600).all(|_| *game.wait(1).runtime().frame() == still), "{name}");
    }
}
