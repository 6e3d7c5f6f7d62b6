//! Image files, edges, layers, canvases and fonts, down to their pixels.

pub mod aseprite;
mod canvas;
pub mod edges;
pub mod files;
mod layers;
pub mod low_res;
mod text;

use engine::render::{self, Color};
use tiny_skia::Pixmap;

use crate::support::{Game, Project};

/// A game whose `draw` is `body`, beside some files. An error shows on its screen.
fn drawing(body: &str, files: &[(&str, &[u8])]) -> Game {
    let project = Project::with(&[("main.lua", &format!("function draw() {body} end"))]);
    files.iter().for_each(|(name, bytes)| project.write(name, bytes));
    let mut game = project.play("main.lua");
    game.may_break = true;
    game
}

fn screen(game: &Game) -> Pixmap {
    assert_eq!(game.runtime().fault(), None);
    let frame = game.runtime().frame();
    render::paint(&[frame], frame.size.0, frame.size.1).unwrap()
}

fn color_at(screen: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = screen.pixel(x, y).unwrap();
    assert_eq!(pixel.alpha(), 255, "at {x}, {y}");
    [pixel.red(), pixel.green(), pixel.blue()]
}

/// Each channel may be off by `slack`.
#[track_caller]
fn assert_near(game: &Game, slack: u8, expected: &[(u32, u32, &str)]) {
    let screen = screen(game);
    for (x, y, name) in expected {
        let got = color_at(&screen, *x, *y);
        let wanted = Color::parse(name).unwrap().0;
        let is_near = got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= slack);
        assert!(is_near, "at {x}, {y}: {got:?}, and not {name}\n{}", game.screen());
    }
}

#[track_caller]
pub fn assert_colors(game: &Game, expected: &[(u32, u32, &str)]) {
    assert_near(game, 0, expected);
}
