//! The examples, and the three small games played to their end.

use engine::project::builtin;
use engine::runtime::{Event, Key};

use crate::support::{Game, Project, shipped};

#[test]
fn each_example_is_short_shows_something_and_replays_after_a_reload() {
    let examples: Vec<_> =
        builtin::games().into_iter().filter(|name| name.starts_with("examples/")).collect();
    assert_eq!(examples.len(), 22);
    for name in examples {
        let source = shipped(&format!("scripts/{name}.lua"));
        assert!(source.lines().count() < 80, "{name}");
        let mut game = Project::with(&[("main.lua", &source)]).play("main.lua --record run.replay");
        let first = game.runtime().frame().clone();
        game.hold("right", 20)
            .hold("down", 20)
            .key("space")
            .click([380.0, 335.0])
            .step(&[Event::Wheel(0.0, 1.0)])
            .wait(20);
        assert!(first.commands.len() > 1 && first != *game.runtime().frame(), "{name}");
        game.save("main.lua", source + "\nprint 'edited'")
            .wait(20)
            .sees("Reloaded")
            .shot(&name.replace('/', "-"));
        game.studio.finish().unwrap();
        assert_eq!(game.project.run("replay run.replay --headless").ok(), "edited\n", "{name}");
    }
}

fn started(line: &str) -> Game {
    let mut game = Project::new().play(line);
    game.shot(&format!("{}-menu", line.split(' ').next().unwrap())).key("enter");
    game
}

#[test]
fn breakout_is_won_by_following_the_ball_and_lost_by_not() {
    let mut game = started("breakout --with multiball --set speed=1200");
    let mut most_balls = 0;
    for step in 0..30_000 {
        if game.value("scene.round.ending ~= nil") == "true" {
            break;
        }
        let balls: u32 = game.value("#scene.round.balls").parse().unwrap();
        most_balls = most_balls.max(balls);
        let x: f32 = game.value("(scene.round.balls[1] or { x = 500 }).x").parse().unwrap();
        // Off the middle of the paddle, so that the ball does not keep to one path.
        let aside = (step / 40 % 7 - 3) as f32 * 12.0;
        game.hover([x + aside, 600.0]);
        if balls == 0 || step == 400 {
            game.key("space").shot("breakout");
        }
    }
    assert!(most_balls > 1);
    game.wait(50).sees("You win!").sees("Score: 600").shot("breakout-end").press("Play again");
    for _ in 0..3 {
        game.hover([550.0, 600.0]).wait(2).key("space");
        game.value("scene.round.balls[1].y = 800");
    }
    game.wait(50).sees("No ball left");
}

#[test]
fn the_snake_grows_cannot_turn_back_and_dies_on_a_wall_unless_it_has_portals() {
    let mut game = started("snake");
    game.value("scene.round.apple = geom.vector(10, 8)");
    assert_eq!(
        game.key("left").wait(40).shot("snake").value("scene.round.score, #scene.round.snake"),
        "1, 4"
    );
    game.keys("up left").wait(20).sees_no("Ouch!").wait(140).sees("Ouch!");
    started("snake --with portals").wait(600).sees_no("Ouch!");
}

/// An expression in Lua: whether the platformer's hero stands before a wall, a trap or a pit.
pub const MUST_JUMP: &str = "(function(map, hero)
      local ahead = map:at(hero.x + 50, hero.y + 30) or {}
      local is_pit = not map:at(hero.x + 22, 470)
      return hero.in_air == 0 and (ahead.solid or ahead.deadly or is_pit)
    end)(scene.round.map, scene.round.hero)";

#[test]
fn the_platformer_can_be_finished_and_its_variant_jumps_twice() {
    let mut game = started("platformer");
    game.step(&[Event::KeyDown(Key::named("right"))]);
    for step in 0..700 {
        if game.wait(1).value(MUST_JUMP) == "true" && game.find("Play again").is_none() {
            game.key("up");
        }
        if step == 200 {
            game.shot("platformer");
        }
    }
    game.sees("You win!");
    for (options, jumps) in [("", 1.0), ("--with double_jump", 2.0)] {
        let mut game = started(&format!("platformer {options}"));
        game.key("space").wait(17).key("space").wait(14).key("space");
        let y: f32 = game.value("scene.round.hero.y").parse().unwrap();
        assert_eq!(((364.0 - y) / 110.0).ceil().max(1.0), jumps, "{y}");
    }
}
