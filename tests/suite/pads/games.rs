//! Every built-in game, from its menu to its end and back, with nothing but a pad.

use std::cell::RefCell;
use std::rc::Rc;

use engine::project::Memory;
use engine::runtime::PadButton::{self, *};
use engine::runtime::{Event, Launch, PadChange};
use engine::session::Setup;
use engine::studio::Studio;
use serde_json::json;

use super::{holding, leaning};
use crate::boules::{ORANGE, SKY, balls};
use crate::examples::MUST_JUMP;
use crate::pendu::{LIST, with_words};
use crate::support::{Game, Project, unpacked};

/// Fails if anything but a pad has played.
#[track_caller]
fn was_played_by_pad(game: &Game) {
    let recorded = unpacked(&game.studio.recording().bytes());
    for line in recorded.lines().filter(|line| line.starts_with("{\"step\"")) {
        assert!(!["\"key_", "\"mouse_", "\"text\""].iter().any(|other| line.contains(other)), "{line}");
    }
}

fn number(game: &mut Game, code: &str) -> f32 {
    game.value(code).parse().unwrap()
}

/// Leans the stick for some steps.
fn lean(game: &mut Game, [x, y]: [f32; 2], steps: u32) -> &mut Game {
    game.read(0, leaning(x, y)).wait(steps - 1).read(0, leaning(0.0, 0.0))
}

#[test]
fn boules_is_played_with_a_pad_each_and_its_panel_is_within_reach() {
    let mut game = Project::new().play("boules --set turns=2 --with taille");
    game.tap(&[A]).sees("Players and colours").tap(&[A]);
    while game.find("Pause").is_none() {
        game.tap(&[Start]);
    }
    lean(&mut game, [-1.0, 0.0], 20).sees("The stick aims").shot("pad-boules").tap(&[A]).wait(45);
    let [x, y, radius] = balls(&game, ORANGE)[0];
    assert!(x < 220 && (y, radius) == (400, 50), "{x} {y} {radius}");

    // The second player has a pad of their own.
    game.read(1, leaning(1.0, 0.0)).wait(39).read(1, holding(&[A])).read(1, holding(&[])).wait(45);
    assert!(balls(&game, SKY)[0][0] > 580);

    // RB goes to the slider of the radius, and LB comes back.
    game.tap(&[Rb, Left, Left, Left]).shot("pad-boules-panel").tap(&[Lb]);
    lean(&mut game, [0.0, -1.0], 20).tap(&[A]).wait(45);
    assert_eq!(balls(&game, ORANGE)[1][2], 47);

    let before = number(&mut game, "scene.cursor.y");
    let moved = number(game.tap(&[Down]), "scene.cursor.y") - before;
    assert!((1.0..2.0).contains(&moved), "the cross moves by {moved}");

    game.tap(&[B]).sees("Resume").tap(&[B]).sees_no("Resume");
    lean(&mut game, [0.0, 1.0], 40).tap(&[A]).wait(200).sees("Replay").shot("pad-boules-end");
    game.tap(&[B]).sees("Settings");
    was_played_by_pad(&game);
}

#[test]
fn morpion_is_set_up_and_won() {
    let mut game = Project::new().play("morpion");
    game.tap(&[A]).sees("New series");
    // From Start: up to the number of matches, then up to the opponent.
    game.tap(&[Up, Left, Up, Up, Up, Right]).sees_no("Level").shot("pad-morpion-setup");
    game.tap(&[Down, Down, Rb, Rb, A]).sees("Match 1 of 1");
    game.tap(&[A, Left, A, Up, Right, A, Right, A]).shot("pad-morpion").tap(&[Down, Down, Left, A]);
    game.wait(60).sees("Player X wins").tap(&[A]).wait(30).shot("pad-morpion-end").sees_no("See the result");
    game.tap(&[B]).sees("Settings");
    was_played_by_pad(&game);
}

#[test]
fn pendu_is_won_and_the_score_gets_a_name() {
    let mut game = with_words("bac").play(&format!("pendu {LIST}"));
    game.tap(&[A]).sees("Tries left: 7");
    game.tap(&[Up, Right, A, Down, A]).sees("Tries left: 6").shot("pad-pendu");
    game.tap(&[Up, Right, A, Left, Left, A]).wait(70).sees("The word was BAC.");
    game.tap(&[A, A, Right, Right, Right, A]).shot("pad-pendu-name").tap(&[Start]).shot("pad-pendu-scores");
    assert_eq!(game.project.read("data/scores.txt").trim(), "ad;6");
    game.tap(&[B]).sees("Two players");
    was_played_by_pad(&game);
}

#[test]
fn the_secret_word_of_pendu_is_typed_with_a_pad() {
    let mut game = Project::new().play("pendu");
    game.tap(&[Down, A])
        .sees("The secret word")
        .tap(&[A, A, Right, A])
        .shot("pad-pendu-secret")
        .tap(&[Start]);
    game.sees("Tries left: 7").tap(&[Left, A, Right, A]).wait(70).sees("The word was AB.");
}

#[test]
fn the_snake_is_steered_to_an_apple_and_into_a_wall() {
    let mut game = Project::new().play("snake");
    game.tap(&[A]).value("scene.round.apple = scene.round.snake[1] + geom.vector(0, -3)");
    lean(&mut game, [0.0, -1.0], 2).wait(200).sees("Ouch!").sees("Score: 1.");
    game.tap(&[A]).sees_no("Ouch!").tap(&[Back]).sees("Pause").tap(&[Left, A]).sees("Settings");
    was_played_by_pad(&game);
}

#[test]
fn breakout_is_played_to_its_end() {
    let mut game = Project::new().play("breakout --set speed=1200");
    let before = number(game.tap(&[A]), "scene.round.paddle.x");
    assert!(number(lean(&mut game, [1.0, 0.0], 10), "scene.round.paddle.x") > before + 100.0);
    for _ in 0..200 {
        if game.value("scene.round.ending") == "nil" {
            lean(game.tap(&[A]), [-1.0, 0.0], 20);
        }
    }
    assert!(number(&mut game, "scene.round.score") > 0.0);
    game.wait(50).sees("No ball left").tap(&[Left, A]).sees("Settings");
    was_played_by_pad(&game);
}

#[test]
fn the_platformer_is_won() {
    let mut game = Project::new().play("platformer");
    game.tap(&[A]).read(0, leaning(1.0, 0.0));
    let press = |button: PadButton| {
        [PadChange::Down(button), PadChange::Up(button)].map(|change| Event::Pad(1, change))
    };
    for _ in 0..700 {
        if game.wait(1).value(MUST_JUMP) == "true" && game.value("scene.round.ending") == "nil" {
            game.step(&press(A)).wait(3);
        }
    }
    game.sees("You win!");
    was_played_by_pad(&game);
}

#[test]
fn in_the_example_each_player_has_a_pad() {
    let mut game = Project::new().play("examples/pads");
    game.sees("Plug in pad 1").read(0, holding(&[])).sees_no("Plug in pad 1").sees("Plug in pad 2");
    game.read(1, leaning(-1.0, 0.0)).wait(5).read(1, holding(&[Rt])).wait(8).shot("pad-example").wait(30);
    assert_eq!(game.value("players[1].score, players[2].score"), "0, 1");
}

/// Its real screens, on a system that only notes what it is asked to do.
#[test]
fn the_launcher_starts_a_game_and_an_example_and_names_a_new_game() {
    let orders = Rc::new(RefCell::new(Vec::new()));
    let noted = orders.clone();
    let requests = move |request: &serde_yaml::Value| {
        let games = |names: [&str; 2]| names.map(|name| json!({ "name": name, "path": name }));
        let answer = match request["ask"].as_str().unwrap() {
            "catalogue" => json!({
                "folder": "games", "own": [], "courses": [],
                "built_in": games(["boules", "pendu"]), "examples": games(["camera", "pads"]),
            }),
            "news" | "preview" => json!(null),
            order => {
                let subject = request["game"].as_str().or(request["name"].as_str()).unwrap();
                noted.borrow_mut().push(format!("{order} {subject}"));
                json!({ "file": "ab/ab.lua", "game": "ab/ab.lua" })
            }
        };
        Ok(serde_yaml::to_value(answer).unwrap())
    };
    let setup = Setup { requests: Some(Rc::new(requests)), ..Setup::new(Rc::new(drop)) };
    let launch =
        Launch { script: "engine/launcher.lua".into(), lang: engine::explain::Lang::En, ..Launch::default() };
    let mut game = Project::new().play("examples/shapes");
    game.studio = Studio::play(launch, Rc::new(Memory::default()), &setup).unwrap();

    game.wait(3).tap(&[Right, A]).shot("pad-launcher");
    game.tap(&[Up, Right, Right]).sees("How is it done?").tap(&[Rb, Right, A]);
    game.tap(&[Left, Lb, Lb, Lb, A]).sees("The name of your game");
    game.tap(&[A, A, Right, A]).shot("pad-launcher-name").tap(&[Start]).sees("ab/ab.lua").tap(&[A]);
    assert_eq!(*orders.borrow(), ["play pendu", "play pads", "new_game ab"]);
    assert!(game.tap(&[B]).has_quit());
}
