//! The developer panel.

use engine::runtime::{Button, Event};
use engine::studio::Shown;

use crate::boules::{ORANGE, SKY, balls, on_board, play};
use crate::support::{Game, Project, assert_has};

const COUNTER: &str = "local steps, gain = 0, 1
player = { name = 'Ada', bag = { 'key', 'map' }, clicks = 0 }
function update() steps = steps + 1 end
function mouse_pressed() player.clicks = player.clicks + gain store.save('clicks', player.clicks) end
function key_pressed(key) print(key) end
function draw() gfx.text(steps .. ' ' .. player.clicks, 10, 10) end";

fn counter() -> Game {
    let mut game = Project::with(&[("main.lua", COUNTER)]).play("main.lua");
    game.key("f3");
    game
}

/// The steps and the clicks that the game shows.
fn counts(game: &Game) -> [u32; 2] {
    let label = &game.runtime().frame().labels().next().unwrap().text;
    let (steps, clicks) = label.split_once(' ').unwrap();
    [steps.parse().unwrap(), clicks.parse().unwrap()]
}

fn evaluate<'a>(game: &'a mut Game, code: &str) -> &'a mut Game {
    game.type_text(code).key("enter")
}

#[test]
fn it_pauses_steps_and_slows_down_by_key_and_by_mouse() {
    let mut game = counter();
    let [start, _] = counts(game.sees("ms a step").key("f7"));
    assert_eq!(counts(game.wait(30))[0], start);
    assert_eq!(counts(game.key("f8").press_over("One step (F8)"))[0], start + 2);
    let [start, _] = counts(game.press_over("Slow (F9)").press_over("Resume (F7)"));
    assert_eq!(counts(game.wait(50))[0], start + 10);
    assert_eq!(game.key("f3").sees_no("ms a step").key("f7").wait(20).printed(), "f7");
}

#[test]
fn a_file_saved_during_a_pause_shows_at_once() {
    let mut game = counter();
    assert_eq!(counts(game.key("f7").edit("main.lua", "clicks = 0", "clicks = 9"))[1], 9);
}

#[test]
fn the_prompt_reads_and_changes_locals_and_globals_and_its_errors_leave_the_game_running() {
    let mut game = counter();
    evaluate(game.key("f10"), "player.bag, gain + 1").sees("{\"key\", \"map\"}, 2");
    evaluate(&mut game, "gain = 50").key("up").key("enter").click([5.0, 5.0]);
    evaluate(&mut game, "playr.name").sees("playr does not exist. Did you mean");
    evaluate(&mut game, "gain += 1").sees("Lua has no +=");
    evaluate(&mut game, "ask()").sees("Only a task can wait");
    assert_eq!(counts(&game)[1], 50);
    assert_eq!(game.key("escape").key("a").printed(), "a");
}

#[test]
fn the_tree_follows_the_variables_and_opens_by_mouse_and_by_keyboard() {
    let mut game = counter();
    game.sees("gain\n = 1")
        .sees_no("mouse_pressed")
        .sees_no("gfx")
        .press_over("player")
        .click([5.0, 5.0])
        .wait(6)
        .sees("clicks\n = 1");
    game.keys("f10 pagedown pagedown pagedown pagedown pagedown pagedown enter").sees("[2]\n = \"map\"");
}

#[test]
fn the_tree_shows_the_members_of_a_set() {
    let source = "bugs = { [{ legs = 6 }] = true, [{ legs = 8 }] = true } function draw() end";
    let mut game = Project::with(&[("main.lua", source)]).play("main.lua");
    game.key("f3").press_over("bugs").sees("[table #").sees("{legs = 6}").sees("{legs = 8}");
    game.shot("panel-set");
}

#[test]
fn rewinding_goes_back_and_forth_and_saves_nothing_until_the_game_goes_on_from_there() {
    let mut game = counter();
    let [end, _] = counts(game.click([5.0, 5.0]).wait(90).click([5.0, 5.0]).wait(20).key("f7").key("f10"));
    assert_eq!(counts(game.key("left")), [end - 60, 1]);
    assert_eq!(counts(game.key("right")), [end, 2]);
    assert_eq!(counts(game.key("left").key("f8")), [end - 59, 1]);
    assert_has(&game.project.read("data/clicks.yaml"), &["value: 2"]);
    game.save("main.lua", COUNTER.replace("0, 1", "0, 10")).press_over("Play from here (F7)").wait(90);
    assert_eq!(counts(game.click([5.0, 5.0]))[1], 11);
    assert_has(&game.project.read("data/clicks.yaml"), &["value: 11"]);
}

#[test]
fn the_same_moves_are_played_on_new_code_even_after_it_has_failed_halfway() {
    let path = "boules/variants/v.lua";
    let variant = "local v = variant {}\nfunction v:radius(match, radius) return 50 end\nreturn v";
    let mut game = on_board(Project::with(&[(path, variant)]), "--with v");
    for x in [100.0, 300.0, 500.0] {
        play(&mut game, x, 400.0);
    }
    game.may_break = true;
    game.edit(path, "50", "#match.balls < 1 and 70 or {} + 1").keys("f3 f4");
    assert_has(&game.fault(), &["v.lua:2"]);
    game.edit(path, "{} + 1", "20").wait(30).key("f4").sees("played again").wait(60);
    assert_eq!(balls(&game, ORANGE), [[100, 400, 70], [500, 400, 20]]);
    assert_eq!(balls(&game, SKY), [[300, 400, 20]]);
}

#[test]
fn it_tells_which_variant_refused_or_changed_each_move() {
    let giant = "local v = variant {} function v:radius(_, radius) return radius * 2 end return v";
    for (lang, tab) in [("en", "Moves and variants"), ("fr", "Coups et variantes")] {
        let options =
            format!("--with giant,obstacles,dynamique --set variants.obstacles.level=facile --lang {lang}");
        let mut game = on_board(Project::with(&[("boules/variants/giant.lua", giant)]), &options);
        play(&mut game, 400.0, 400.0);
        play(&mut game, 400.0, 150.0).key("f3").press_over("match").key("f10");
        evaluate(&mut game, "scene.match:area(2) // 1").sees("34636.0").shot("panel-variables");
        game.press_over(tab).sees("giant · radius: 50 → 100").sees("obstacles · refuse: \"obstacle\"");
        game.sees("1 → lost, obstacle").sees("dynamique · turn_ended: change").shot("panel-moves");
    }
}

#[test]
fn the_timeline_follows_the_mouse_for_as_long_as_it_is_held() {
    let mut game = counter();
    let [last, _] = counts(game.wait(99).key("f7"));
    let mut shown = Shown::new(&game.studio, (1200, 600));
    let (start, width, pixels) = (819.0, 241.0, (1200.0, 600.0));
    shown.point_at(&mut game.studio, [start + 1.0, 93.0], pixels, 1.0);
    shown.press(&mut game.studio, Button::Left);
    for (x, expected) in [(start + width / 2.0, last / 2), (1190.0, last), (start + width / 4.0, last / 4)] {
        shown.point_at(&mut game.studio, [x, 300.0], pixels, 1.0);
        let [steps, _] = counts(game.wait(100));
        assert!(steps.abs_diff(expected) <= 1, "{steps} steps of {last}, at {x}");
    }
    let dropped_at = counts(game.step(&[Event::MouseUp(Button::Left)]));
    shown.point_at(&mut game.studio, [1190.0, 93.0], pixels, 1.0);
    assert_eq!(counts(game.wait(100)), dropped_at);
}
