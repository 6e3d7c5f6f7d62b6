//! What the notice of a reload says.

use engine::runtime::Event;

use super::{REGISTRY, version};
use crate::support::{Game, Project};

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

#[test]
fn the_notice_names_an_edited_default_once() {
    let main = "game = engine.game { name = 'demo', settings = { lives = { default = «3|4», min = 1 } } }
        function update() end";
    check_notice(&[("main.lua", main)], "game.config.lives: 3 → 4");
}

#[test]
fn the_notice_of_a_variant_s_setting_names_it_once_and_leaves_the_players_in_sight() {
    let path = "boules/variants/moat.lua";
    let variant = "local moat = variant { settings = { size = { default = 90, min = 20, max = 200 } } }
        function moat:draw_background() gfx.circle(200, 200, self.settings.size, 'teal') end
        return moat";
    for size in [(1200, 800), (1366, 768), (640, 360)] {
        let mut game = crate::boules::on_board(Project::with(&[(path, variant)]), "--with moat");
        game.save(path, variant.replace("90", "150").replace("teal", "purple"));
        let texts = game.studio.screen(size).frame.texts();
        let [(notice, place)] = &texts[..] else { panic!("{texts:?}") };
        assert_eq!(notice.matches("90 → 150").count(), 1, "{notice}");

        let frame = game.runtime().frame();
        let view = engine::render::View::fit(frame, size.0 as f32, size.1 as f32);
        for (text, area) in frame.texts() {
            assert!(view.area(area).intersection(*place).is_empty(), "{text:?} is hidden at {size:?}");
        }
        game.shot("boules-notice");
    }
}

#[test]
fn state_that_is_added_to_started_during_a_match_is_not_taken_for_a_misspelling() {
    let path = "boules/variants/acid.lua";
    let variant = "local acid = variant {}
function acid:started() self.state.turns = 0 end
function acid:draw_background() gfx.text('Turns ' .. self.state.turns, 9, 9) end
return acid";
    let fault_after = |edited: String| {
        let mut game = crate::boules::on_board(Project::with(&[(path, variant)]), "--with acid");
        game.may_break = true;
        game.save(path, edited).wait(1).shot("late-state").fault()
    };
    let misspelt = variant.replace(".. self.state.turns", ".. self.state.burns");
    let added = misspelt.replace("turns = 0", "turns = 0 self.state.burns = 0");
    let advice = fault_after(added);
    assert!(advice.contains("only runs when a match starts") && !advice.contains("Did you mean"), "{advice}");
    assert!(fault_after(misspelt).contains("Did you mean self.state.turns?"));
}

#[test]
fn the_line_that_is_advised_for_late_state_lets_the_match_go_on() {
    let path = "boules/variants/acid.lua";
    let variant = |started: &str, tick: &str| {
        format!(
            "local acid = variant {{}}\nfunction acid:started() {started} end\nfunction acid:tick()\n{tick}\nend\nreturn acid"
        )
    };
    for (value, tick) in [
        ("{}", "table.insert(self.state.late, 1)"),
        ("{ x = 1, y = 2 }", "print(self.state.late.x)"),
        ("'a, b'", "print(#self.state.late)"),
        ("2 * 5", "print(self.state.late + 1)"),
    ] {
        let mut game = crate::boules::on_board(Project::with(&[(path, &variant("", ""))]), "--with acid");
        game.may_break = true;
        let started = format!("self.state.late = {value} self.state.other = 0");
        let advised = format!("self.state.late = self.state.late or {value}");
        let fault = game.save(path, variant(&started, tick)).wait(1).fault();
        assert!(fault.contains(&format!("{advised}\n")), "{fault}");
        game.save(path, variant(&started, &format!("{advised}\n{tick}"))).wait(2);
        assert!(game.runtime().fault().is_none(), "{}", game.fault());
    }
}
