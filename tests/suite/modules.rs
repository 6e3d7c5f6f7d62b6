//! The engine's modules together, and what they show in the developer panel. Each one is tested in `tests/lua/api/`.

use engine::runtime::Effect;

use crate::support::{Project, start};

#[test]
pub fn a_traced_move_shows_in_the_panel() {
    let main = "engine.game({ name = 'demo' }):start({}):trace 'a move'";
    let mut game = start(main);
    game.key("f3").press_over("Moves and variants").sees("a move");
}

#[test]
fn a_warning_reaches_the_terminal_once() {
    let main = "engine.warn 'careful' engine.warn 'careful'";
    let mut game = start(main);
    assert!(matches!(game.effects()[..], [Effect::Warning(_)]));
}

#[test]
fn any_game_gets_a_menu_settings_levels_and_the_editor() {
    let source =
        "local game = engine.game { name = 'demo', window = { width = 1100, height = 720 }, settings = { lives = { default = 3, title = 'Lives' } } }
        local scenes, menu, levels = require 'engine.scenes', require 'engine.menu', require 'engine.levels'
        local editor, settings, chosen = require 'engine.editor', require 'engine.settings', 'random'
        scenes.add('menu', menu.new(game, { play = function() scenes.go 'choose' end }))
        scenes.add('options', settings.new(game))
        scenes.add('choose', { draw = function()
          ui.column({ width = 900 }, function()
            chosen = levels.choose(chosen, { width = 800, height = 800 }, 300)
            menu.variants(game, 70)
            if ui.button 'Options' then scenes.push 'options' end
            if ui.button 'Edit' then editor.open { level = levels.load(chosen) } end
          end)
          levels.draw { { x = 1050, y = 50, radius = 20 } }
        end })
        scenes.fit(1100, 720)
        function init() scenes.go 'menu' end";
    let mut game = Project::with(&[("main.lua", source), ("demo/variants/odd.lua", "return variant {}")])
        .play("main.lua");
    game.press("Play").press("Easy").press("odd").press("Options").sees("Lives").press("OK");
    assert_eq!(game.value("chosen, game.config.variants.odd.enabled"), "\"facile\", true");
    assert!(game.shapes("#59627f").iter().any(|shape| shape.centre() == [1050.0, 50.0]));
    game.press("Edit").sees("Easy (copy)");
}
