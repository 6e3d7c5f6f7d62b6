//! The engine's smaller functions, each called as a script would.

use engine::runtime::Effect;

use crate::support::{Game, Project, check};

fn playing(source: &str) -> Game {
    Project::with(&[("main.lua", source)]).play("main.lua")
}

#[test]
fn data_is_copied_stored_deleted_and_remembered() {
    check(
        "local data, preferences, levels = require 'engine.data', require 'engine.preferences', require 'engine.levels'
        local shared = { 1 }
        local copy = data.copy { a = shared, b = shared }
        print(copy.a == copy.b, copy.a ~= shared)
        store.save('gone', 1) store.delete('gone') store.delete('never')
        preferences.set('level', 3)
        print(store.load 'gone', store.load('preferences').level)
        local level = { size = { width = 10, height = 10 }, obstacles = { { circle = { x = 5, y = 5, radius = 1 } } } }
        local shape = levels.fit(level, { width = 40, height = 20 })[1]
        print(files.save_level('mine', level), shape.x, shape.y, shape.radius)",
        "true true\nnil 3\nlevels/mine.yaml 20.0 10.0 2.0",
    );
}

#[test]
fn a_game_flattens_its_settings_finds_its_modules_and_calls_one_variant() {
    let main =
        "local game = engine.game { name = 'demo', settings = { lives = 3 }, hooks = { hello = 'notify' } }
        local set = game:start({}, game:resolve { variants = { a = true } })
        local flat, modules, names = game:flatten(game.config), game:modules('parts')
        print(flat.lives, flat.variants.a, modules.one, names[1], set:call_one('a', 'hello', 4))
        local copy = game:start({}, nil, set:save())
        print(set:run(math.random, 1e9) == copy:run(math.random, 1e9))
        set:trace('a move') engine.warn('careful') engine.warn('careful')";
    let variant = "local v = variant {} function v:hello(n) return 2 * n end return v";
    let mut game = Project::with(&[
        ("main.lua", main),
        ("demo/parts/one.lua", "return 1"),
        ("demo/variants/a.lua", variant),
    ])
    .play("main.lua");
    let effects = game.effects();
    assert_eq!(effects[..2], ["3\tnil\t1\tone\t8\n", "true\n"].map(|line| Effect::Print(line.into())));
    assert!(matches!(effects[2..], [Effect::Warning(_)]));
    game.key("f3").press_over("Moves and variants").sees("a move");
}

#[test]
fn scenes_stack_and_nest() {
    check(
        "local scenes = require 'engine.scenes'
        for _, name in ipairs { 'a', 'b', 'c' } do scenes.add(name, { name = name }) end
        local function show() io.write(scenes.current().name) end
        scenes.go('a') scenes.push('b') show() scenes.pop() show()
        scenes.nest('b') scenes.go('c') show() scenes.unnest() show()",
        "baca",
    );
}

#[test]
fn a_page_has_its_buttons_and_its_dialogs_answer() {
    let mut game = playing(
        "local page, shown = require 'engine.page', nil
        function draw()
          page.draw(800, 600, { title = 'Title', width = 400, next = function() shown = 'confirm' end }, function()
            local rect = ui.space(30)
            room = rect.x .. ' ' .. ui.width()
            ui.gauge('Fuel', 0.25, { color = 'red' })
            if ui.take_key('x') then print 'x' end
          end)
          local answer = shown == 'confirm' and page.confirm('Sure?', 'Really.', 'Yes')
          if answer then shown = 'message' elseif shown == 'message' and page.message('Done', 'Over.') then shown = nil end
        end",
    );
    assert_eq!((game.value("room").as_str(), game.shapes("red")[0].width), ("\"200 400\"", 100.0));
    game.sees("Title")
        .press("Next")
        .key("x")
        .press("Yes")
        .sees("Over.")
        .press("OK")
        .sees_no("Over.")
        .key("x");
    assert_eq!(game.printed(), "x");
}

#[test]
fn a_page_of_rules_gives_each_rule_room_for_its_own_picture() {
    let mut game = playing(
        "local page = require 'engine.page'
        local rules = { { title = 'Aim', text = 'Point.', color = 'red' }, { title = 'Fire', text = 'Click.', color = 'lime' } }
        function draw()
          page.rules(800, 600, { rules = rules, note = 'Have fun.', back = function() print 'back' end }, function(rule, rect)
            gfx.rect(rect.x, rect.y, rect.width, rect.height, rule.color)
          end)
        end",
    );
    let [left, right] = ["red", "lime"].map(|color| game.shapes(color)[0]);
    assert!(left.x + left.width < right.x);
    assert_eq!((left.y, left.width, left.height), (right.y, right.width, right.height));
    let [text, note, back] = ["Click.", "Have fun.", "Back"].map(|label| game.find(label).unwrap()[1]);
    assert!(left.y + left.height < text && text < note && note + 30.0 < back);
    game.shot("page-rules").press("Back");
    assert_eq!(game.printed(), "back");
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

#[test]
fn an_arcade_game_pauses_ends_and_keeps_its_best_score() {
    let source = "local arcade, game = require 'engine.arcade', engine.game { name = 'demo' }
        function init() arcade.play(game, { update = function(round)
          round.score = round.score + input.axis('left', 'right')
          if input.pressed 'x' then round.ending = 'Over' end
        end }) end";
    let mut game = playing(source);
    game.press("Play")
        .hold("right", 9)
        .key("escape")
        .hold("right", 50)
        .press("Resume")
        .hold("left", 2)
        .key("x")
        .key("space")
        .wait(50);
    game.sees("Score: 7. Best: 7.");
    game.reopen("main.lua").press("Play").key("x").wait(50).sees("Score: 0. Best: 7.");
}
