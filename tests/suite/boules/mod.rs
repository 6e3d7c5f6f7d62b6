//! Boules, and what its tests share.

mod bots;
mod clicks;
mod editor;
mod previews;
mod rules;
mod saves;
mod screens;
mod settings;
mod switching;
mod teams;
mod unforeseen;

use engine::render::{Area, Color};

use crate::support::{Game, Project, Run};

pub const ORANGE: &str = "#e69f00";
pub const SKY: &str = "#56b4e9";
const BOARD: &str = "#0f1220";

/// A project with these variants, each given as its name and its methods on `v`.
pub fn with_variants(variants: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, methods) in variants {
        project.write(
            &format!("boules/variants/{name}.lua"),
            format!("local v = variant {{}}\n{methods}\nreturn v\n"),
        );
    }
    project
}

/// Runs `body` in a project, from line 4 of `main.lua`. It has `m`, a match made from `config`, and
/// `play(x, y, radius)`, which prints the outcome.
pub fn run_match(project: &Project, config: &str, body: &str) -> Run {
    let play = "local function play(x, y, radius) local outcome = m:play { x = x, y = y, radius = radius } \
        print(outcome.reason or outcome.kind) return outcome end";
    project.write(
        "main.lua",
        format!("local Match = require 'boules.match'\nlocal m = Match.new {config}\n{play}\n{body}"),
    );
    let run = project.run("run main.lua --seed 1 --data-dir data");
    Run { out: run.out.replace('\t', " ").trim_end().to_owned(), ..run }
}

/// A game of Boules on its board, past the menu and the pages before the match.
#[track_caller]
pub fn on_board(project: Project, options: &str) -> Game {
    let mut game = project.play(&format!("boules.lua {options}"));
    game.key("enter");
    for _ in 0..3 {
        if game.find("Pause").is_none() {
            game.key("enter");
        }
    }
    game.sees("Pause");
    game
}

/// Where a point of a board 800 wide is in the window.
pub fn at(game: &Game, x: f32, y: f32) -> [f32; 2] {
    let board = game.shapes(BOARD)[0];
    [board.x + x * board.width / 800.0, board.y + y * board.width / 800.0]
}

/// Moves the mouse to a point of the board.
#[track_caller]
pub fn hover(game: &mut Game, x: f32, y: f32) -> &mut Game {
    let point = at(game, x, y);
    game.hover(point)
}

/// Clicks on the board, and lets the animation end.
#[track_caller]
pub fn play(game: &mut Game, x: f32, y: f32) -> &mut Game {
    let point = at(game, x, y);
    game.click(point).wait(45)
}

/// The balls of a colour that are on show, as x, y and radius on a board 800 wide, rounded.
pub fn balls(game: &Game, color: &str) -> Vec<[i32; 3]> {
    let board = game.shapes(BOARD)[0];
    let rim = Color::parse(color).unwrap().mix(Color::WHITE, 0.45);
    let on_board =
        game.shapes(&rim.to_string()).into_iter().filter(|ball| ball.centre()[0] < board.x + board.width);
    let lengths = |ball: Area| [ball.centre()[0] - board.x, ball.centre()[1] - board.y, ball.width / 2.0];
    on_board.map(|ball| lengths(ball).map(|length| (length * 800.0 / board.width).round() as i32)).collect()
}
