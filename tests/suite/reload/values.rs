//! What a reload does to variables, tables, functions and modules.

use super::{check, check_files};

#[test]
fn locals_and_globals_keep_their_live_value_unless_edited() {
    check(
        "local n, step = 0, «1|10»; total = 0; name = «'a'|'b'»
         function key_pressed() n = n + step; total = total + 1; print(n, total, name«|, 'new'») end",
        "1 1 a, 2 2 a, 12 3 b new",
        "22 4 b new",
    );
    check("local n = «0|100» function key_pressed() n = n + 1; print(n) end", "1, 2, 101", "102");
    check(
        "local n = «1|1.0»; local nan = 0/0 function key_pressed() n = n + 1; nan = nan ~= nan and 0 or nan + 1; print(n, nan) end",
        "2 0, 3 1, 2.0 2",
        "3.0 3",
    );
}

#[test]
fn a_renamed_variable_is_a_new_one_and_a_deleted_one_is_gone() {
    check(
        "local «n|m» = 0 function key_pressed() «n = n + 1; print(n)|m = m + 1; print(m)» end",
        "1, 2, 1",
        "2",
    );
    check(
        "«function helper() end t = { a = 1 }|t = {}» function key_pressed() print(helper ~= nil, t.a) end",
        "true 1, true 1, false nil",
        "false nil",
    );
}

#[test]
fn a_local_that_no_function_used_before_has_its_live_value() {
    check(
        "local bag = { n = 0 }; local same = bag
         function key_pressed() bag.n = bag.n + 1; print(«bag|same».n) end",
        "1, 2, 3",
        "4",
    );
}

#[test]
fn closures_go_on_sharing_their_locals() {
    check(
        "local n = 0
         local function add() n = n + «1|5» end
         «|local function twice() add(); add() end»
         local made
         function key_pressed() made = made or function() return n end; «add|twice»(); print(n, made()) end",
        "1 1, 2 2, 12 12",
        "22 22",
    );
}

#[test]
fn a_factory_s_variable_is_not_the_file_s() {
    check(
        "local n = 100
         local function counter(n) return function() n = n + 1; return n end end
         local count = «function() n = n + 1; return n end|counter(0)»
         local other = counter(50)
         function key_pressed() print(count(), other(), n) end",
        "101 51 101, 102 52 102, 1 53 102",
        "2 54 102",
    );
}

#[test]
fn live_objects_get_the_new_methods() {
    let class = "local Ball = {}; Ball.__index = Ball
        function Ball.new() return setmetatable({ n = 0 }, Ball) end
        function Ball:bump() self.n = self.n + «1|10»; return self.n end
        «|function Ball:added() return 'added' end»
        return Ball";
    let main = "local Ball = require 'ball'; local ball
        function init() ball = Ball.new() end
        function key_pressed() print(ball:bump(), ball.added and ball:added(), getmetatable(Ball.new()) == getmetatable(ball)) end";
    check_files(
        &[("main.lua", main), ("ball.lua", class)],
        "1 nil true, 2 nil true, 12 added true",
        "22 added true",
    );
}

#[test]
fn cycles_and_modules_that_hold_each_other_stay_whole() {
    let a = "local a = { n = 0 }; a.self = a; package.loaded.a = a; a.b = require 'b'; return a";
    let b = "local a = require 'a'; return { a = a, say = function() a.n = a.n + 1; return «'x'|'y'» .. a.n end }";
    let main = "local a = require 'a' function key_pressed() print(a.self.b.say(), a.b.a == a) end";
    check_files(&[("main.lua", main), ("a.lua", a), ("b.lua", b)], "x1 true, x2 true, y3 true", "y4 true");
}

#[test]
fn a_function_is_replaced_wherever_it_is_held() {
    let main = "local greet = require('lib').greet; local held = {}
        local co = coroutine.wrap(function(f) while true do coroutine.yield(f()) end end)
        function init() held.f, held[greet] = greet, 'key'; co(greet) end
        function key_pressed() timer.after(0, function() end); print(greet(), held.f(), held[greet], co()) end";
    let lib = "return { greet = function() return «'a'|'b'» end }";
    check_files(&[("main.lua", main), ("lib.lua", lib)], "a a key a, a a key a, b b key b", "b b key b");
}

#[test]
fn edits_go_to_the_table_first_created_wherever_it_is_now() {
    check(
        "local player, kept = { x = 0, speed = «1|5» }, nil
         function key_pressed() kept = kept or player; player = nil; kept.x = kept.x + kept.speed; print(kept.x) end",
        "1, 2, 7",
        "12",
    );
}

#[test]
fn pointing_a_variable_at_another_table_or_function_mixes_up_neither() {
    check(
        "screens = { menu = { n = 0, name = 'menu' }, game = { n = 0, name = 'game' } }
         local current = screens.«menu|game»
         function f() return 'f' end function g() return 'g' end chosen = «f|g»
         function key_pressed() current.n = current.n + 1; print(current.name, screens.menu.n, screens.game.n, chosen(), f()) end",
        "menu 1 0 f f, menu 2 0 f f, game 2 1 g f",
        "game 2 2 g f",
    );
}

#[test]
fn an_edited_list_is_refilled_whole_and_another_is_left_alone() {
    check(
        "local deck, log = { 'a', «'b'|'x'», 'c', 'd' }, {}
         function key_pressed() table.insert(log, table.remove(deck, 1)); print(table.concat(deck), table.concat(log)) end",
        "bcd a, cd ab, xcd aba",
        "cd abax",
    );
    check(
        "local rows = { { n = 0, step = «1|5» }, { n = 100, step = 1 } }
         function key_pressed() rows[1], rows[2] = rows[2], rows[1]; for _, r in ipairs(rows) do r.n = r.n + r.step end; print(rows[1].n, rows[2].n) end",
        "101 1, 2 102, 103 7",
        "12 104",
    );
}

#[test]
fn what_a_file_registers_is_registered_once_and_what_it_copies_follows() {
    let main = "local registry = require 'registry'; require 'plugin'; local speed = require('config').speed
        function key_pressed() print(#registry, registry[1](), speed) end";
    let files = [
        ("main.lua", main),
        ("registry.lua", "return {}"),
        ("config.lua", "return { speed = «1|2» }"),
        ("plugin.lua", "table.insert(require 'registry', function() return «'a'|'b'» end)"),
    ];
    check_files(&files, "1 a 1, 1 a 1, 1 b 2", "1 b 2");
}

#[test]
fn locals_are_found_however_the_file_ends() {
    for ending in [
        "return setmetatable({}, {})",
        "-- return",
        "local s = [[\nreturn]]",
        "return function() return 1 end -- return",
        "return;",
        "::done::",
    ] {
        let main = format!(
            "#!/usr/bin/env engine\nlocal n <const>, été = 1, 0\nfunction key_pressed() été = été + «n|10»; print(été) end\n{ending}"
        );
        check(&main, "1, 2, 12", "22");
    }
}

#[test]
fn the_same_seed_keeps_random_first_values_from_counting_as_edits() {
    check(
        "local n = math.random(1e9); local first = n; function key_pressed() math.random(); n = n + «1|2»; print(n - first) end",
        "1, 2, 4",
        "6",
    );
}

#[test]
fn methods_added_to_strings_follow() {
    check(
        "function string.shout(s) return s .. «'!'|'?'» end function key_pressed() print(('a'):shout()) end",
        "a!, a!, a?",
        "a?",
    );
}

#[test]
fn a_module_first_required_during_play_reloads_too() {
    let late = "local n = 0; seen = 0; return function() n = n + «1|10»; seen = seen + 1; return n end";
    check_files(
        &[("main.lua", "function key_pressed() print(require 'late'(), seen) end"), ("late.lua", late)],
        "1 1, 2 2, 12 3",
        "22 4",
    );
    let main =
        "function init() player = { x = 7 } end function key_pressed() print(require 'late', «1|2») end";
    check_files(&[("main.lua", main), ("late.lua", "return player.x")], "7 1, 7 1, 7 2", "7 2");
}

#[test]
fn data_files_follow_whenever_they_were_read() {
    let main = "local early = files.yaml 'a.yaml'
        function init() late, words = files.yaml 'a.yaml', files.lines 'words.txt'; late.hero.life = 1 end
        function key_pressed() print(early.hero.speed, late.hero.speed, late.hero.life, table.concat(words)) end";
    check_files(
        &[("main.lua", main), ("a.yaml", "hero: { speed: «1|2», life: 9 }"), ("words.txt", "a\n«b|c\nd»")],
        "1 1 1 ab, 1 1 1 ab, 2 2 1 acd",
        "2 2 1 acd",
    );
}
