//! Ordinary ways of writing a game, under an ordinary edit; and what the notice then says.

use engine::runtime::Event;

use crate::reload::{check, check_files, version};
use crate::support::{Game, Project, start};

#[test]
fn tables_keyed_by_objects_are_kept() {
    check(
        "local player, rects, coins = { name = 'hero' }, {}, {}
         rects[player] = { x = 0, speed = «1|10» }
         for id = 1, 3 do coins[{ id = id }] = «'gold'|'red'» end
         function key_pressed()
           rects[player].x = rects[player].x + rects[player].speed
           local left, colour = 0, nil
           for coin in pairs(coins) do if coin.id == rects[player].x then coins[coin] = nil end end
           for _, value in pairs(coins) do left, colour = left + 1, value end
           print(rects[player].x, left, colour)
         end",
        "1 2 gold, 2 1 gold, 12 1 red",
        "22 1 red",
    );
}

#[test]
fn a_set_whose_loop_was_moved_into_a_function_is_known_by_its_contents() {
    check(
        "local coins = {}
         «for id = 1, 4 do coins[{ id = id }] = true end|local function fill()
           for id = 1, 4 do coins[{ id = id }] = true end
         end
         fill()»
         function key_pressed()
           coins[next(coins)] = nil
           local left = 0 for _ in pairs(coins) do left = left + 1 end print(left)
         end",
        "3, 2, 1",
        "0",
    );
}

#[test]
fn what_was_stored_or_written_since_the_start_is_no_edit() {
    check(
        "local save = store.load 'save' or { coins = 0, gain = «1|10» }
         local saves, log = #store.list(), io.open 'log'
         local lines = log and #log:read 'a' or 0
         function key_pressed()
           store.save('save', save); io.open('log', 'a'):write('xxxx'):close()
           save.coins, saves, lines = save.coins + save.gain, saves + 5, lines + 1
           print(save.coins, saves, lines)
         end",
        "1 5 1, 2 10 2, 12 15 3",
        "22 20 4",
    );
}

#[test]
fn a_value_that_the_first_load_stored_and_read_back_is_there_again() {
    check(
        "if not store.load 'options' then store.save('options', { n = 0 }) end
         local n = store.load('options').n
         function key_pressed() n = n + «1|10»; print(n) end",
        "1, 2, 12",
        "22",
    );
}

#[test]
fn an_edit_reaches_the_table_that_has_replaced_the_first_one() {
    check(
        "local velocity = geom.vector(«100|500», 0)
         local enemies = { { x = 1 }, { x = 2 }«|, { x = 3 }» }
         local hero = { pos = { x = 0, y = «0|7» } }
         function key_pressed()
           velocity, enemies = velocity + geom.vector(0, 1), table.move(enemies, 1, #enemies, 1, {})
           hero.pos = { x = hero.pos.x + 1, y = hero.pos.y }
           print(velocity.x, velocity.y, #enemies, hero.pos.x, hero.pos.y)
         end",
        "100 1 2 1 0, 100 2 2 2 0, 500 3 3 3 7",
        "500 4 3 4 7",
    );
}

#[test]
fn an_edit_never_reaches_another_thing_that_the_variable_has_been_given() {
    check(
        "local Rat, Dragon = {}, {}
         local enemy = setmetatable({ health = «1|2» }, Rat)
         local levels, level = { { speed = 9 } }, { speed = «1|2» }
         function key_pressed()
           if getmetatable(enemy) == Rat then enemy, level = setmetatable({ health = 50 }, Dragon), levels[1] end
           print(enemy.health, level.speed)
         end",
        "50 9, 50 9, 50 9",
        "50 9",
    );
}

const REGISTRY: &str = "local next_id, by_id, all = 0, {}, {}
    local function new(kind)
      next_id = next_id + 1
      local thing = { id = next_id, kind = kind, x = 0 }
      by_id['e' .. thing.id] = thing
      table.insert(all, thing)
      return thing
    end";

#[test]
fn a_new_object_takes_nothing_from_those_whose_ids_it_shifts() {
    let show = "function key_pressed()
        player.x = player.x + 1
        local seen = {} for id = 1, next_id do seen[id] = by_id['e' .. id].kind .. by_id['e' .. id].x end
        print(table.concat(seen, ' '))
      end";
    for gap in ["\n", " "] {
        let things =
            format!("«|local boss = new 'boss'{gap}»local player = new 'player'{gap}local cat = new 'cat'");
        let expected = "player1 cat0, player2 cat0, boss0 player3 cat0";
        check(&format!("{REGISTRY}\n{things}\n{show}"), expected, "boss0 player4 cat0");
    }
}

#[test]
fn adding_a_line_to_a_list_of_things_keeps_the_others_as_the_game_has_them() {
    let main = "
        «|new 'boss'»
        new 'rat'
        for _ = 1, 2 do new 'bat' end
        function init() table.remove(all, 1); by_id.e1 = nil; table.insert(all, { kind = 'shot', x = 0 }) end
        function key_pressed()
          local seen = {}
          for _, thing in ipairs(all) do thing.x = thing.x + 1; table.insert(seen, thing.kind .. thing.x) end
          print(table.concat(seen), by_id.e2 and by_id.e2.kind)
        end";
    check(
        &format!("{REGISTRY}{main}"),
        "bat1bat1shot1 bat, bat2bat2shot2 bat, boss1bat3bat3shot3 nil",
        "boss2bat4bat4shot4 nil",
    );
}

#[test]
fn an_object_that_has_a_line_of_its_own_is_known_by_it_when_it_is_edited_as_the_list_grows() {
    check(
        "local list = {
           «|{ name = 'new' },»
           { name = 'rose', size = «1|2» },
           { name = 'lily', size = 1 },
         }
         function key_pressed()
           local rose = list[#list - 1]
           rose.age = (rose.age or 0) + 1
           print(rose.name, rose.size, rose.age)
         end",
        "rose 1 1, rose 1 2, rose 2 3",
        "rose 2 4",
    );
}

#[test]
fn things_made_in_another_order_keep_their_own_state() {
    check(
        "local things = {}
         for _, name in ipairs { «'a', 'b'|'b', 'a'» } do things[name] = { name = name, n = 0 } end
         function key_pressed() things.a.n = things.a.n + 1; print(things.a.name, things.a.n, things.b.n) end",
        "a 1 0, a 2 0, a 3 0",
        "a 4 0",
    );
}

#[test]
fn a_registry_with_numbers_as_keys_is_not_closed_up() {
    check(
        "local slots, flags = {}, {}
         for bit = 0, 60 do flags[1 << bit] = «1|2» end
         slots[1] = { n = 1 }
         slots[2] = { n = 2 }
         slots[3] = { n = 3 }
         «|slots[4] = { n = 4 }»
         function key_pressed() slots[2] = nil; print(slots[3].n, slots[4] and slots[4].n, flags[1 << 60]) end",
        "3 nil 1, 3 nil 1, 3 4 2",
        "3 4 2",
    );
}

#[test]
fn more_random_numbers_on_one_line_shift_none_on_another() {
    let main = "local function roll(most) return math.random(most) end
        local stars = {}
        for index = 1, «50|60» do stars[index] = roll(«800|300») end
        «|local boss = roll(1e9)»
        local secret = roll(1e9)
        function init() first = secret end
        function key_pressed() print(#stars, secret == first, boss ~= secret) end";
    check(main, "50 true true, 50 true true, 60 true true", "60 true true");
    check(&format!("math.randomseed(4)\n{main}"), "50 true true, 50 true true, 60 true true", "60 true true");
    let seeded = "math.randomseed(«1|2»); local n = math.random(1e9)
        function key_pressed() math.randomseed(2); print(n == math.random(1e9)) end";
    check(seeded, "false, false, true", "true");
}

#[test]
fn a_finished_timer_stays_finished_when_one_is_added_above_it() {
    let main = "«|timer.after(0.1, function() print 'added' end)»
        timer.after(0.1, function() print 'once' end)
        timer.every(1, function() print 'tick' end)
        function update() end";
    let mut game = start(&version(main, false));
    assert_eq!(game.wait(40).save("main.lua", version(main, true)).wait(20).printed(), "once\nadded\ntick");
}

#[test]
fn a_late_module_keeps_what_it_saw_and_what_it_added() {
    let main = "items, player = { 'sword' }, { x = 0 }
        function key_pressed() player.x = player.x + 5; table.remove(items, 1); print(require 'late'(), #items) end";
    let late = "table.insert(items, 'a'); table.insert(items, 'b'); table.insert(items, 'c')
        local start = player.x
        return function() return start + «0|100» end";
    check_files(&[("main.lua", main), ("late.lua", late)], "5 3, 5 2, 105 1", "105 0");
}

#[test]
fn a_module_that_reads_what_init_has_made_reloads() {
    let main = "function init() player = { x = 7 }; hud = require 'hud' end
        function key_pressed() player.x = player.x + 1; print(hud.show()) end";
    let hud = "local first = player.x «|local hero = player»
        return { show = function() return first, «player|hero».x * «1|10» end }";
    check_files(&[("main.lua", main), ("hud.lua", hud)], "7 8, 7 9, 7 100", "7 110");
}

#[test]
fn the_top_of_a_file_only_prints_what_is_new() {
    check("print 'Press a key'\n«|print 'debug'»\nfunction key_pressed() end", "Press a key, debug", "");
}

#[test]
fn a_refilled_list_s_new_things_are_not_taken_for_the_old_ones() {
    check(
        "local stars, seen = {}, {}
         for index = 1, «2|3» do stars[index] = { size = «1|2» } end
         function key_pressed()
           local names, count = {}, 0
           for _, star in ipairs(stars) do seen[star] = true end
           for star in pairs(seen) do count = count + (names[tostring(star)] and 0 or 1); names[tostring(star)] = true end
           print(count)
         end",
        "2, 2, 5",
        "5",
    );
}

fn after_saving(files: &[(&str, &str)], line: &str) -> Game {
    let project = Project::new();
    files.iter().for_each(|(path, source)| project.write(path, version(source, false)));
    let mut game = project.play(line);
    game.key("a").wait(2);
    files.iter().for_each(|(path, source)| game.project.write(path, version(source, true)));
    game.step(&[Event::Refresh]);
    game
}

/// What follows the names of the files.
#[track_caller]
fn check_notice(files: &[(&str, &str)], expected: &str) {
    let screen = after_saving(files, "main").screen();
    let notice = screen.split_once("Reloaded: ").unwrap_or_else(|| panic!("{screen}")).1;
    assert_eq!(
        notice[notice.find([' ', '\n']).unwrap_or(notice.len())..].trim_start_matches(" — ").trim(),
        expected
    );
}

#[test]
fn the_notice_names_the_values_and_the_functions() {
    let check = |main: &str, expected| {
        check_notice(&[("main.lua", &format!("{main}\nfunction update() end"))], expected)
    };
    check("local speed = «100|200»\nfunction draw() gfx.clear «'red'|'blue'» end", "speed: 100 → 200; draw");
    check("local speed = 100 «|-- a comment»", "");
    check(
        "hero = { name = «'a'|'b'», bag = { «1|2» } «|, lives = 3» }",
        "hero.name: \"a\" → \"b\"; hero.lives = 3; hero.bag[1]: 1 → 2",
    );
    check("local all = {}\nfor i = 1, 50 do all[i] = { size = «1|2» } end", "all[1].size: 1 → 2 (×50)");
    check("local all = { 1, 2«|, 3» }", "all: 2 → 3 items");
    check(
        "local Ball = {}\nfunction Ball:move()\n  table.sort({}, function() return «1|2» end)\nend",
        "Ball:move",
    );
    check("local A, B = {}, {}\nlocal pet = setmetatable({}, «A|B»)", "pet: another class");
    check("timer.every(1, function() return «1|2» end)", "the function at main.lua:1");
    check("timer.every(«1|2», print)", "timer.delay: 1 → 2");
    check(
        "local a, b, c, d, e, f = «1, 1, 1, 1, 1, 1|2, 2, 2, 2, 2, 2»",
        "a: 1 → 2; b: 1 → 2; c: 1 → 2; d: 1 → 2; and 2 more",
    );
    let main = "function init() level = files.yaml 'level.yaml' end function update() end";
    check_notice(&[("main.lua", main), ("level.yaml", "hero: { speed: «1|2» }")], "hero.speed: 1 → 2");
}

#[test]
fn the_notice_quotes_no_text_of_several_lines() {
    let check = |main: &str, expected| check_notice(&[("main.lua", main)], expected);
    check("level = [[\n#.#\n#«.|o»#\n]] function update() end", "level: changed");
    check(
        "notes = [[\nc4\n«d4|e4»\n]] tune = audio.melody(notes, { loop = true }) function update() end",
        "notes: changed",
    );
    let main = "world = require('engine.tilemap').load 'a.yaml' function draw() world:draw() end";
    let map = "size: 8\ntiles: { x: { color: red } }\nmap: |\n  xx\n  x«.|x»\n";
    check_notice(&[("main.lua", main), ("a.yaml", map)], "world.file.map: changed");
}

#[test]
fn a_player_is_not_told_of_a_file_that_the_game_has_saved() {
    let source = "function key_pressed() files.save_level('a', { name = 'saved', obstacles = {} }) end
        function draw() gfx.text(files.yaml('levels/a.yaml').name, 0, 0) end";
    for plays_only in [false, true] {
        let project = Project::with(&[("main.lua", source), ("levels/a.yaml", "name: first")]);
        let mut game =
            project.play_changed("", "main.lua", |launch| engine::runtime::Launch { plays_only, ..launch });
        game.wait(3).sees("first").key("s");
        assert_eq!(game.sees("saved").screen().contains("Reloaded"), !plays_only);
    }
}

#[test]
fn the_notice_says_what_needs_a_restart() {
    let restart = |reason: &str| format!("{reason}: F5 restarts the game.");
    let scene = "local scenes = require 'engine.scenes'\nlocal level = {}\nfunction level:enter()\n self.width = READ\nend
        scenes.add('level', level) function init() scenes.go 'level' end function update() end";
    for read in
        ["files.yaml('level.yaml').width", "files.read 'level.yaml'", "io.open('level.yaml'):read 'a'"]
    {
        let files = [("main.lua", &*scene.replace("READ", read)), ("level.yaml", "width: «1|2»")];
        check_notice(&files, &restart("level.yaml is read in level:enter"));
    }
    let files = [("main.lua", &*scene.replace("READ", "dofile './size.lua'")), ("size.lua", "return «1|2»")];
    check_notice(&files, &restart("size.lua is read in level:enter"));
    let again = "function draw() files.read 'level.yaml' end";
    check_notice(&[("main.lua", again), ("level.yaml", "width: «1|2»")], "");

    let check = |main: &str, expected: String| check_notice(&[("main.lua", main)], &expected);
    check(
        "local boss = { size = «1|2» } function key_pressed() boss = nil end",
        restart("boss.size is no longer in the game"),
    );
    check(
        "local function spawn()\n return function() return «1|2» end\nend\nfunction key_pressed() made = spawn() end",
        "spawn\n".to_owned() + &restart("what spawn has already made or started keeps the old code"),
    );
    check(
        &format!("{REGISTRY}\n«|new 'boss'»\nnew 'rat'\nfunction key_pressed() new 'shot' end"),
        "next_id: 1 → 2; by_id.e1; all: 1 → 2 items; by_id.e2.id: 1 → 2\n".to_owned()
            + &restart("by_id.e2 has replaced a value made during play"),
    );
    check(
        "local all, count = {}, 0\nlocal function add() count = count + 1; all[count] = { id = count } end
         add()\n«|add()»\nfunction key_pressed() add(); add() end",
        "count: 1 → 2; all: 1 → 2 items\n".to_owned() + &restart("count goes back from 3 to 2"),
    );
    let main =
        "function init() world = { get = function() return 1 end }; require 'late' end function update() end";
    check_notice(
        &[("main.lua", main), ("late.lua", "return world.get() + «1|2»")],
        &restart("late.lua only loads during play"),
    );
}

#[test]
fn the_notice_is_in_french_too() {
    let main = "local vitesse = «100|200»\nfunction init() print(«1|2») end\nfunction draw() end";
    let mut game = after_saving(&[("main.lua", main)], "main --lang fr");
    game.sees("Rechargé : main.lua — vitesse : 100 → 200 ; init\ninit a changé : F5 relance le jeu.")
        .shot("reload-notice");
}

#[test]
fn a_variant_that_comes_or_goes_is_named_even_if_the_command_line_asked_for_it() {
    let project = Project::with(&[(
        "boules/variants/sun.lua",
        "local sun = variant { settings = { size = 1 } } return sun",
    )]);
    let mut game = project.play("boules --with sun --set variants.sun.size=2");
    std::fs::rename(
        game.project.path("boules/variants/sun.lua"),
        game.project.path("boules/variants/moon.lua"),
    )
    .unwrap();
    let screen = game.step(&[Event::Refresh]).screen();
    assert_eq!(screen.split_once(" — ").unwrap().1.trim(), "variant sun removed; new variant moon");
    game.key("f5").sees("Play");

    game.save("boules/variants/cut.zip", "PK").sees("damaged").sees_no("Reloaded");
}
