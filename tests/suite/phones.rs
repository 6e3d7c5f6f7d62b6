//! Phones: the screen as an input, layouts, fingers, keys on the screen, and a match that outlives its page.

use engine::render::Command;
use engine::runtime::{Button, Event, Launch, Viewport};
use engine::studio::Action;

use crate::support::{Game, Project, assert_has, shipped, start};

const UPRIGHT: Event = Event::Screen(Viewport { width: 360, height: 596, touch: true });
const SIDEWAYS: Event = Event::Screen(Viewport { width: 700, height: 350, touch: true });
const LAPTOP: Event = Event::Screen(Viewport { width: 1366, height: 680, touch: false });

/// Opens a game as a page does. Dropping it is a tab that is killed: it is told nothing.
fn in_page(project: Project, line: &str) -> Game {
    let mut game = project.play_changed("", line, |launch| Launch { keeps_play: true, ..launch });
    game.may_break = false;
    game.step(&[UPRIGHT]).wait(3);
    game
}

fn finger_at(id: u32, [x, y]: [f64; 2]) -> Event {
    Event::Touch(id, Some((x, y)))
}

/// Puts the first finger on each point in turn, then lifts it.
fn slide(game: &mut Game, points: &[[f64; 2]]) {
    for (index, &[x, y]) in points.iter().enumerate() {
        let mut events = vec![finger_at(1, [x, y]), Event::MouseMove(x, y)];
        events.extend((index == 0).then_some(Event::MouseDown(Button::Left)));
        game.step(&events).wait(8);
    }
    game.step(&[Event::Touch(1, None), Event::MouseUp(Button::Left)]).wait(3);
}

#[test]
fn the_screen_is_recorded_and_rewound_and_turning_it_loses_nothing() {
    let mut game = Project::new().play("boules --record run.replay");
    game.step(&[UPRIGHT]).wait(3).press("Play").press("Next").click([100.0, 100.0]).wait(40);
    let (upright_at, _) = game.studio.position();
    assert_eq!(game.step(&[SIDEWAYS]).wait(3).runtime().frame().size, (700, 350));
    game.click([250.0, 250.0]).wait(3);
    assert_eq!(game.step(&[LAPTOP]).wait(3).runtime().frame().size, (1200, 800));
    game.studio.finish().unwrap();
    game.project.run("replay run.replay --headless").ok();
    assert_eq!(game.value("#scene.match.balls"), "2");

    let (now, _) = game.studio.position();
    game.studio.act(Action::Skip(upright_at as i64 - now as i64));
    assert_eq!(game.wait(1).runtime().frame().size, (360, 596));
    game.studio.act(Action::Pause);
    assert_eq!(game.wait(2).runtime().frame().size, (1200, 800));
    assert_eq!(game.value("#scene.match.balls"), "1");
}

#[test]
fn a_game_that_is_not_responsive_keeps_its_window_and_its_background_stops_there() {
    let source = "function draw() gfx.clear 'navy' gfx.text(tostring(ui.phone()), 0, 0) end";
    let mut game = start(source);
    let navy = game.runtime().frame().background;
    assert_eq!(game.studio.frame((1366, 680)).background, navy);
    assert_eq!(game.step(&[UPRIGHT]).wait(2).sees("nil").runtime().frame().size, (800, 600));
    let shown = game.step(&[LAPTOP]).studio.frame((1366, 680));
    assert_ne!(shown.background, navy);
    assert!(
        matches!(shown.commands[0], Command::Box { area, color, .. } if color == navy && area == shown.area())
    );
}

#[test]
fn one_finger_scrolls_a_list_and_neither_presses_nor_moves_what_it_lands_on() {
    let source = "ui.responsive() local level = 5
        function draw()
          ui.scroll({ x = 0, y = 0, width = 300, height = 300, gap = 0 }, function()
            for n = 1, 4 do if ui.button('B' .. n, { height = 50 }) then print(n) end end
            level = ui.slider('Level', level, 0, 10)
            for n = 5, 20 do ui.button('B' .. n, { height = 50 }) end
          end)
        end";
    let mut game = in_page(Project::with(&[("main.lua", source)]), "main.lua");
    slide(&mut game, &[[20.0, 230.0], [22.0, 200.0], [22.0, 130.0]]);
    assert_eq!(game.sees_no("B2").sees("B7").value("level"), "5");
    slide(&mut game, &[[100.0, 75.0], [100.0, 55.0]]);
    assert_eq!(game.printed(), "");
    slide(&mut game, &[[100.0, 55.0], [102.0, 53.0]]);
    assert_eq!(game.printed(), "4");
    slide(&mut game, &[[100.0, 110.0], [295.0, 112.0]]);
    assert_eq!(game.value("level"), "10");
}

#[test]
fn the_wheel_of_two_fingers_plays_no_move() {
    let mut game = in_page(Project::new(), "boules --with taille");
    game.press("Play").press("Next").wait(40);
    game.step(&[
        finger_at(1, [150.0, 150.0]),
        Event::MouseMove(150.0, 150.0),
        Event::MouseDown(Button::Left),
    ]);
    game.step(&[finger_at(2, [250.0, 150.0])]).step(&[finger_at(2, [250.0, 230.0]), Event::Wheel(0.0, 2.0)]);
    game.step(&[Event::Touch(2, None)]).step(&[Event::Touch(1, None), Event::MouseUp(Button::Left)]).wait(40);
    assert_eq!(game.sees("54").value("#scene.match.balls"), "0");
    slide(&mut game, &[[150.0, 150.0], [170.0, 190.0]]);
    assert_eq!(game.value("scene.match.balls[1].radius"), "54");
}

#[test]
fn an_error_and_a_notice_are_readable_on_a_phone() {
    let source = "function draw() local a_rather_long_name = { first = 1, second = 2 } gfx.circel(a_rather_long_name) end";
    for (screen, size) in [(UPRIGHT, (360, 596)), (SIDEWAYS, (700, 350))] {
        let mut game = Project::with(&[("main.lua", source)]).play_broken("main.lua --lang fr");
        game.step(&[screen]).wait(2).key("f12");
        let frame = game.studio.screen(size).frame;
        assert_has(
            &frame.labels().map(|label| label.text.clone()).collect::<String>(),
            &["gfx.circle", "Recommencer", ".png"],
        );
        for label in frame.labels() {
            let area = label.bounds();
            assert!(label.style.size >= 14.0, "{label:?}");
            assert_eq!(area.intersection(frame.area()).rounded(), area.rounded(), "{label:?}");
        }
        let is_button =
            |command: &&Command| matches!(command, Command::Box { area, .. } if area.height == 44.0);
        assert_eq!(frame.commands.iter().filter(is_button).count(), 4);
    }
}

#[test]
fn a_match_of_boules_outlives_its_page_until_it_is_left() {
    let line = "boules --with taille,sablier";
    let mut game = in_page(Project::new(), line);
    game.press("Play").press("Next").wait(40).click([100.0, 100.0]);
    let mut game = in_page(game.project, line);
    game.sees("Resume").press("Resume").wait(40).click([250.0, 250.0]);
    assert_eq!(game.value("#scene.match.balls, scene.match.turns_played"), "2, 2");
    // Restarting is asking for a new start, and so is leaving.
    let mut game = in_page(game.project, line);
    game.key("f5").wait(40).sees("Load");
    let mut game = in_page(game.project, line);
    game.press("Play").press("Next").press("Quit").press("Quit without saving");
    assert!(!game.project.path("data/in-progress.yaml").exists());
}

#[test]
fn a_game_of_its_own_splits_the_screen_chooses_its_keys_and_resumes_its_scene() {
    let source = "local scenes = require 'engine.scenes'
        ui.responsive()
        input.touch_keys { 'x' }
        local match = {}
        function match:enter() self.score = 0 end
        function match:keep() return { score = self.score } end
        function match:resume(kept) self.score = kept.score end
        function match:key_pressed() self.score = self.score + 1 end
        function match:draw(width, height)
          self.board, self.panel = ui.split(width, height, { ratio = 2 })
          gfx.text('score ' .. self.score, 0, 0)
        end
        scenes.add('match', match)
        function init() if not scenes.resume() then scenes.go 'match' end end";
    let mut game = in_page(Project::with(&[("main.lua", source)]), "main.lua");
    let places =
        "('%g %g %g %g'):format(scene.board.width, scene.board.height, scene.panel.x, scene.panel.y)";
    assert_eq!(game.key("x").value(places), "\"336 168 12 192\"");
    assert_eq!(game.step(&[SIDEWAYS]).wait(1).value(places), "\"404 202 428 12\"");
    in_page(game.project, "main.lua").sees("score 1");
}

#[test]
fn any_game_can_delete_a_level() {
    let source = "local editor = require 'engine.editor'
        function init() editor.ask_to_delete('a', function() print 'gone' end) end
        function key_pressed() files.delete_level('b') files.delete_level('b') end
        function draw() end";
    let level = shipped("levels/facile.yaml");
    let project =
        Project::with(&[("main.lua", source), ("levels/a.yaml", &level), ("levels/b.yaml", &level)]);
    let mut game = project.play("main.lua");
    assert_eq!(game.press("Yes, delete").key("x").printed(), "gone");
    assert_eq!(std::fs::read_dir(game.project.path("levels")).unwrap().count(), 0);
    assert_has(&game.value("engine.try(files.delete_level, '../main')"), &["cannot be used as a file name"]);
}

#[test]
fn a_window_keeps_nothing() {
    let mut game = Project::new().play("boules");
    game.press("Play").press("Next").click([300.0, 300.0]).wait(40);
    assert!(!game.project.path("data/in-progress.yaml").exists());
}

#[test]
fn a_level_outlives_its_page_even_during_a_trial_and_can_be_deleted() {
    let line = "boules --with obstacles";
    let mut game = in_page(Project::new(), line);
    game.press("Play").press("Next").press("New level").keys("c r").press("Try").wait(40);
    let mut game = in_page(game.project, line);
    assert_eq!(game.wait(3).sees("Unsaved").value("#scene.draft.shapes"), "2");
    game.press("Save").press("Back");
    assert!(game.project.path("levels/my-level.yaml").exists());
    game.press("Delete").press("Cancel");
    assert!(game.project.path("levels/my-level.yaml").exists());
    game.press("Delete")
        .press("Yes, delete")
        .wait(3)
        .sees_no("My level")
        .sees_no("Delete")
        .press("Next")
        .sees("Pause");
    assert!(!game.project.path("levels/my-level.yaml").exists());
}

#[test]
fn a_series_of_morpion_and_a_word_of_pendu_outlive_their_page() {
    let mut game = in_page(Project::new(), "morpion");
    game.press("Play")
        .press("Two players")
        .press("Start")
        .keys("1 4 2 5 3")
        .wait(60)
        .press("Next match")
        .key("9");
    let mut game = in_page(game.project, "morpion");
    game.sees("Match 2 of 3").sees("Player X's turn");
    assert_eq!(game.value("scene.series:score 'X', scene.match.plateau[3][3]"), "1, \"O\"");

    let line = "pendu --with indice";
    let mut game = in_page(Project::new(), line);
    game.press("Two players").type_text("kayak").key("enter").type_text("kz");
    let mut game = in_page(game.project, line);
    assert_eq!(game.sees("Tries left: 6").sees("2 left").value("scene.round.shown"), "\"K___K\"");
    game.type_text("ay").wait(100);
    in_page(game.project, line).sees("Save score");
}

#[test]
fn a_kept_table_comes_back_unless_its_fields_have_changed_or_it_holds_an_object() {
    let source = "local state = engine.keep { list = { 1, 2 }, speed = 1 }
        local list = state.list
        function init() state.speed = 2 end
        function key_pressed(key)
          if key == 'v' then list[1] = geom.vector(1, 2) else table.remove(list) state.speed = 9 end
        end
        function draw() gfx.text(#list .. ' at ' .. state.speed, 0, 0) end";
    let mut game = in_page(Project::with(&[("main.lua", source)]), "main.lua");
    game.key("a");
    let mut game = in_page(game.project, "main.lua");
    game.sees("1 at 9").key("v").sees("state.list.1 is an object");
    game.project.write("main.lua", source.replace("speed = 1", "speed = 1, lives = 3"));
    in_page(game.project, "main.lua").sees("2 at 2");
}

#[test]
fn a_kept_match_of_format_1_opens_and_one_that_cannot_be_read_is_left_alone() {
    let kept = shipped("tests/formats/in-progress-v1.yaml");
    let mut game = in_page(Project::with(&[("data/in-progress.yaml", &kept)]), "boules");
    assert_eq!(game.value("#scene.match.balls"), "1");
    for unreadable in [&kept[..kept.len() / 2], &kept.replace("  version: 1", "  version: 2")] {
        let mut game = in_page(Project::with(&[("data/in-progress.yaml", unreadable)]), "boules");
        game.press("Play").press("Next").wait(40).sees("Pause");
        assert_eq!(game.project.read("data/in-progress.yaml"), unreadable);
    }
}

#[test]
fn a_best_score_set_elsewhere_is_not_replaced_by_a_lower_one() {
    let mut game = Project::new().play("snake");
    let elsewhere = "version: 1\nvalue: { best: 40, name: Ada }\nend: true\n";
    game.key("enter").project.write("data/preferences.yaml", elsewhere);
    game.wait(250).sees("Best: 40").press("Menu").press("Settings").press("Mute").press("OK");
    assert_has(&game.project.read("data/preferences.yaml"), &["best: 40", "name: Ada", "muted: true"]);
}
