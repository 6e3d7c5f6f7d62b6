//! The frame painted at its own size with hard edges, then enlarged by a whole number.

use std::collections::BTreeSet;

use engine::render;

use super::{color_at, screen};
use crate::support::{Game, Project};

pub const CONFIG: &str = "window: { width: 64, height: 48, low_res: true }";
pub const SHAPES: &str = "local stamp = gfx.canvas(9, 9)
stamp:paint(function() gfx.circle(4.5, 4.5, 4, 'red') end)
function draw()
  gfx.clear 'navy'
  gfx.circle(10.3, 10, 7, 'red') gfx.circle(30, 10, 6, 'white', { outline = 0.5 })
  gfx.rect(40, 2, 20, 12, 'red', { radius = 5 }) gfx.polygon({ 3, 30, 20, 25, 11, 45 }, 'white')
  gfx.text('Été', 24, 18, 'white') gfx.text('g', 50, 16, 'white', { font = 'sans', size = 14 })
  gfx.transform({ x = 30, y = 32, angle = 0.5 }, function() gfx.rect(0, 0, 9, 5, 'red') gfx.text('a', 9, 0) end)
  gfx.line(40, 46, 63, 35) gfx.image(stamp, 50, 36, { scale = 1.3, angle = 1 })
end";

fn low_res(source: &str) -> Game {
    Project::with(&[("main.lua", source), ("main.yaml", CONFIG)]).play("main.lua")
}

#[test]
fn no_edge_is_soft_and_each_pixel_becomes_a_square() {
    let game = low_res(SHAPES);
    let small = screen(&game);
    let colors: BTreeSet<_> = (0..64 * 48).map(|place| color_at(&small, place % 64, place / 64)).collect();
    assert_eq!(colors, BTreeSet::from([[0, 0, 128], [255, 0, 0], [255; 3]]));

    // There is room for 3.9 times the frame.
    let large = render::paint(&[game.runtime().frame()], 250, 200).unwrap();
    for (x, y) in (0..192).flat_map(|x| (0..144).map(move |y| (x, y))) {
        assert_eq!(color_at(&large, 29 + x, 28 + y), color_at(&small, x / 3, y / 3), "at {x}, {y}");
    }
}

#[test]
fn a_thin_line_has_one_pixel_in_each_column_and_a_speck_still_shows() {
    for end in [2, 9, 25, 42] {
        let screen = screen(&low_res(&format!(
            "function draw() gfx.line(2, 2, 42, {end}) gfx.circle(60, 5, 0.2) end"
        )));
        let lit = |x| (0..48).filter(|y| color_at(&screen, x, *y) == [255; 3]).collect::<Vec<_>>();
        assert!((2..=42).all(|x| lit(x).len() == 1), "to {end}");
        assert_eq!(
            [lit(1), lit(2), lit(42), lit(43), lit(60)],
            [vec![], vec![2], vec![end], vec![], vec![5]]
        );
    }
}

#[test]
fn the_window_opens_large_and_the_mode_follows_the_config() {
    let mut game = low_res("function draw() end");
    assert_eq!(game.runtime().frame().window_size(), (896, 672));
    game.edit("main.yaml", "true", "false").wait(1);
    assert_eq!(game.runtime().frame().window_size(), (64, 48));
}
