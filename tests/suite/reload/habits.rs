//! Ordinary ways of writing a game, under an ordinary edit.

use super::{REGISTRY, check, check_files, version};
use crate::support::start;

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
