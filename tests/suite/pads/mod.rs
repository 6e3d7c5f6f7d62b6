//! Gamepads, given to the studio as a window or a page gives them.

mod checking;
mod games;

use engine::runtime::PadButton::{self, *};
use engine::runtime::{Event, Key};
use engine::studio::{Action, Reading};

use crate::support::{Game, Project, assert_has, script, shipped_bytes, start, unpacked};

fn holding(held: &[PadButton]) -> Option<Reading> {
    Some(Reading { held: held.into(), ..Reading::default() })
}

fn leaning(x: f32, y: f32) -> Option<Reading> {
    Some(Reading { sticks: [[x, y], [0.0; 2]], ..Reading::default() })
}

impl Game {
    /// One step, before which a device has given this reading.
    #[track_caller]
    fn read(&mut self, device: usize, reading: Option<Reading>) -> &mut Game {
        self.studio.read_pad(device, reading);
        self.step(&[])
    }

    /// Presses buttons of one pad in turn.
    #[track_caller]
    fn tap(&mut self, buttons: &[PadButton]) -> &mut Game {
        for button in buttons {
            self.read(0, holding(&[*button])).read(0, holding(&[])).wait(2);
        }
        self
    }
}

const KEYS: &str = "function key_pressed(key) print('down', key) end
    function key_released(key) print('up', key) end
    function update() if asks then input.pad(1) end end";

#[test]
fn a_pad_keeps_its_number_when_another_leaves_and_a_new_one_takes_the_lowest_that_is_free() {
    let mut game = start(
        "function state()
          local all = ''
          for number = 1, 3 do
            local pad = input.pad(number)
            all = all .. (not pad and '-' or pad:down 'a' and 'A' or pad.number)
          end
          return all
        end
        function update() end",
    );
    assert_eq!(game.value("state()"), "\"---\"");
    game.read(40, holding(&[])).read(7, holding(&[A]));
    assert_eq!(game.value("state()"), "\"1A-\"");
    game.value("kept = input.pad(2)");
    assert_eq!(game.read(40, None).value("state()"), "\"-A-\"");
    assert_eq!(game.read(41, holding(&[])).read(42, holding(&[])).value("state()"), "\"1A3\"");
    assert_eq!(game.read(7, None).value("state(), kept:down 'a', kept:stick()"), "\"1-3\", false, 0.0, 0.0");
    assert_eq!(game.read(8, holding(&[])).value("kept == input.pad(2)"), "true");
    for device in 100..120 {
        game.read(device, holding(&[]));
    }
    assert_eq!(game.value("input.pad(8).number, input.pad(9), input.pad(257)"), "8, nil, nil");
}

#[test]
fn a_button_is_pressed_for_one_step_and_a_tap_within_a_step_is_not_lost() {
    let mut game = start(
        "function update()
          local pad = input.pad()
          if pad then print(pad:pressed 'x', pad:down 'x') end
        end",
    );
    game.read(0, holding(&[X])).wait(1).read(0, holding(&[]));
    assert_eq!(game.printed(), "true true\nfalse true\nfalse false");
    game.studio.read_pad(0, holding(&[X]));
    assert_eq!(game.read(0, holding(&[])).wait(1).printed(), "true true\nfalse false");
}

#[test]
fn a_stick_has_a_round_dead_zone_and_its_trembling_is_not_recorded() {
    let mut game = start("function update() input.pad(1) end");
    for ([x, y], expected) in [
        ([0.13, -0.13], "0.0, 0.0"),
        ([0.6, 0.0], "0.5, 0.0"),
        ([0.0, -1.0], "0.0, -1.0"),
        ([1.0, 1.0], "0.71, 0.71"),
        ([f32::NAN, 1.0], "0.0, 0.0"),
    ] {
        assert_eq!(game.read(0, leaning(x, y)).value("input.pad(1):stick()"), expected);
    }
    let right = Reading { sticks: [[0.0; 2], [-1.0, 0.0]], ..Reading::default() };
    assert_eq!(game.read(0, Some(right)).value("input.pad(1):stick 'right'"), "-1.0, 0.0");

    let moves = |game: &Game| unpacked(&game.studio.recording().bytes()).matches("\"stick\":[").count();
    let before = moves(game.read(0, leaning(0.6, 0.0)));
    for step in 0..30 {
        game.read(0, leaning(0.6 + 0.0001 * step as f32, 0.001));
    }
    assert_eq!(moves(&game), before);
}

#[test]
fn the_first_pad_is_keys_until_the_game_asks_for_one_and_again_after_a_restart() {
    let mut game = start(KEYS);
    let presses = |game: &mut Game| {
        game.printed().lines().filter_map(|line| line.strip_prefix("down ")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        presses(game.tap(&[Left, Right, Up, Down, A, Start, B, Back, X, Rb])),
        "left right up down space enter escape escape"
    );
    assert_eq!(game.read(1, holding(&[A])).printed(), "");
    assert_eq!(game.read(0, None).printed(), "down space");
    assert_eq!(game.read(1, None).printed(), "up space");

    // A stick that hovers at the threshold does not rattle the key.
    for amount in [0.5, 0.65, 0.55, 0.65] {
        game.read(0, leaning(-amount, 0.0));
    }
    assert_eq!(game.printed(), "down left");
    assert_eq!(game.value("input.down 'left'"), "true");
    game.value("asks = true");
    assert_eq!(game.wait(2).tap(&[A]).printed(), "up left");
    assert_eq!(game.key("f5").tap(&[A]).printed(), "down space\nup space");
}

#[test]
fn a_key_stays_down_while_the_keyboard_or_the_pad_holds_it() {
    let mut game = start("function update() end");
    game.step(&[Event::KeyDown(Key::named("up"))]).tap(&[Up]);
    assert_eq!(game.value("input.down 'up'"), "true");
}

#[test]
fn playing_on_after_a_rewind_finds_the_pads_as_they_really_are() {
    let mut game = start(
        "function update() local pad = input.pad(1) gfx.text(pad and tostring(pad:down 'a') or 'none', 0, 0) end",
    );
    game.read(0, holding(&[A])).wait(20).read(0, holding(&[])).wait(20);
    game.studio.act(Action::Skip(-30));
    game.step(&[]).sees("true").read(1, holding(&[B])).studio.act(Action::Pause);
    game.wait(2).sees("false");
    assert_eq!(game.value("input.pad(2):down 'b'"), "true");

    game.studio.act(Action::Seek(0.0));
    game.step(&[]).read(0, None).studio.act(Action::Pause);
    assert_eq!(game.wait(2).sees("none").value("input.pad(2).number"), "2");
}

#[test]
fn start_goes_on_after_an_error_and_the_game_does_not_hear_it() {
    let mut game = start(&format!("{KEYS} function draw() if fails then fails = false error 'oops' end end"));
    game.may_break = true;
    game.value("fails = true");
    game.wait(1).sees("oops").tap(&[A]).sees("oops").tap(&[Start]).sees_no("oops");
    assert!(!game.printed().contains("down"));
}

#[test]
fn a_wrong_button_stick_or_number_is_explained_on_the_line_of_the_script() {
    for (call, expected) in [
        ("pad:down 'A'", "Its buttons are: a, b, x, y"),
        ("pad:pressed()", "argument 1, button"),
        ("pad.down 'a'", ":down"),
        ("pad:stick(2)", "side"),
        ("pad:stick 'middle'", "\"left\" or \"right\""),
    ] {
        let mut game =
            start(&format!("function update()\n local pad = input.pad(1)\n if pad then {call} end end"));
        game.may_break = true;
        assert_has(&game.read(0, holding(&[])).fault(), &["main.lua:3", expected]);
    }
    for source in [
        "function update() input.pad(1):down 'a' end",
        "local pad = input.pad(1)\nfunction update() pad:stick() end",
    ] {
        script(source).fails_with(&["ask for it in update"]);
    }
    script("input.pad(0)").fails_with(&["main.lua:1", "numbered from 1"]);
    script("input.pad 'one'").fails_with(&["main.lua:1", "argument 1, number"]);
}

#[test]
fn a_held_direction_repeats_for_widgets() {
    let mut game =
        start("value = 0 function draw() value = ui.slider('Level', value, 0, 100, { focus = true }) end");
    assert_eq!(game.read(0, leaning(1.0, 0.0)).wait(20).value("value"), "1");
    assert_eq!(game.wait(40).read(0, leaning(0.0, 0.0)).wait(30).value("value"), "7");
}

#[test]
fn a_game_that_reads_its_pads_keeps_its_menus_and_its_pause_and_its_buttons_press_nothing_else() {
    let mut game = start(
        "local game = engine.game { name = 'main', window = { width = 1100, height = 720 } }
        local rules = {}
        function rules.update() if input.pad(2) and input.pad(2):pressed 'b' then print 'roll' end end
        function rules.draw() if ui.button('Map', { key = 'escape', x = 20, y = 20 }) then print 'map' end end
        function init() require('engine.arcade').play(game, rules) end",
    );
    game.tap(&[A]).sees_no("Settings");
    for button in [Rb, A, B] {
        game.read(1, holding(&[button])).read(1, holding(&[])).wait(2);
    }
    assert_eq!(game.sees_no("Pause").printed(), "roll");
    game.tap(&[Start]).sees("Pause").tap(&[Start]).sees_no("Pause");
    game.tap(&[Back]).sees("Pause").tap(&[B]).sees_no("Pause");
    game.tap(&[Start, Left, A]).sees("Settings").tap(&[Down, A]).sees("Volume").tap(&[B]).sees_no("Volume");
}

const FORM: &str = "name = ''
    function draw()
      local entered
      name, entered = ui.field(name, { focus = true })
      if entered then print(name) end
      if ui.button 'Below' then print 'below' end
    end";

#[test]
fn a_pad_types_in_a_field_with_a_keyboard_on_the_screen() {
    let mut game = start(FORM);
    game.sees_no("Erase").tap(&[A]).sees("Erase").shot("pad-keyboard");
    // Up twice wraps around to the row of commands, whose first makes a capital.
    game.tap(&[Up, Up, A, Down, Down, A, Right, A, A, X, Y, Down, Down, Down, Left, A]);
    assert_eq!(game.tap(&[Start]).sees_no("Erase").printed(), "Ab é");
    assert_eq!(game.tap(&[A, B]).sees_no("Erase").tap(&[Down, A]).printed(), "below");
    game.tap(&[Up, A]).sees("Erase").type_text("!").sees_no("Erase").sees("Ab é!");
}

#[test]
fn the_third_format_of_replays_plays_its_pads_fingers_and_pastes() {
    let project = Project::new();
    project.write("run.replay", shipped_bytes("tests/formats/replay-v3.replay"));
    let run = project.run("replay run.replay --headless");
    assert_eq!(run.err, "");
    assert_eq!(run.ok().replace('\t', " "), "key space\npad 2 0.5 -0.25\nfingers 2\nfield été\n");
    project.run("replay run.replay --test run_test.lua").ok();
    let test = project.read("run_test.lua");
    assert_has(
        &test,
        &["{ \"pad_stick\", 2, 0.5, -0.25, \"right\" }", "{ \"touch\", 2 }", "{ \"paste\", \"été\" }"],
    );
    project.write("main.lua", ALL_DEVICES);
    assert_has(&project.run("test run_test.lua").ok(), &["1 passed"]);
}

const ALL_DEVICES: &str = include_str!("../../programs/all_devices.lua");
