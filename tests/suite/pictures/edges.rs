//! No seam between shapes that touch, and no band in a picture that is shrunk.

use engine::render;
use image::{ImageFormat, Rgb, RgbImage};
use rand::{RngExt, SeedableRng};

use super::files::encoded;
use super::{assert_colors, color_at, drawing, screen};

/// Each draws one white tile of side `s` at `x`, `y`.
pub const TILES: [&str; 5] = [
    "gfx.rect(x, y, s, s, 'white')",
    "gfx.image('white.png', x, y, { width = s })",
    "gfx.image('white.png', x, y, { width = s, pixel_art = true })",
    "gfx.clip(x, y, s, s, function() gfx.clear 'white' end)",
    "gfx.polygon { x, y, x + s, y, x, y + s } gfx.polygon { x + s, y + s, x + s, y, x, y + s }",
];

pub fn white() -> Vec<u8> {
    encoded(&RgbImage::from_pixel(8, 8, Rgb([255; 3])), ImageFormat::Png)
}

/// Tiles all around the middle of the window, under the global `camera`.
pub fn floor_of(tile: &str) -> String {
    format!(
        "local s = 100 / 7
        gfx.camera(camera or {{ x = 0.5, y = 0.3, zoom = 1.7 }}, function()
          for row = -6, 5 do for column = -6, 5 do local x, y = column * s, row * s; {tile} end end
        end)"
    )
}

#[test]
fn tiles_meet_under_any_camera_and_in_any_window() {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    for tile in TILES {
        let mut game =
            drawing(&format!("engine.resize(80, 60) {}", floor_of(tile)), &[("white.png", &white())]);
        for round in 0..16 {
            // Halves are where rounding is least sure.
            let [x, y] = [(); 2].map(|()| f64::from(random.random_range(-8..8)) / 2.0);
            let zoom = if round % 4 == 0 { 1.4 } else { random.random_range(0.8..3.0) };
            let angle = if round % 2 == 0 { 0.0 } else { random.random_range(0.0..6.3) };
            game.value(&format!("camera = {{ x = {x}, y = {y}, zoom = {zoom}, angle = {angle} }}"));
            let quarter = random.random_range(15..40);
            let pixels = render::paint(&[game.wait(2).runtime().frame()], 4 * quarter, 3 * quarter).unwrap();
            let darkest = pixels.pixels().iter().map(|pixel| pixel.red()).min();
            assert_eq!(darkest, Some(255), "{tile}, round {round}");
        }
    }
}

#[test]
fn see_through_tiles_do_not_overlap() {
    let game = drawing(&floor_of("gfx.rect(x, y, s, s, '#ffffff80')"), &[]);
    let screen = screen(&game);
    assert!((300..500).all(|x| (200..400).all(|y| color_at(&screen, x, y) == [128; 3])));
}

#[test]
fn a_rectangle_thinner_than_a_pixel_still_shows() {
    let game = drawing("gfx.rect(10.1, 0, 0.2, 50, 'red')", &[]);
    assert_colors(&game, &[(9, 9, "black"), (10, 9, "red"), (11, 9, "black")]);
}

#[test]
fn stripes_that_are_shrunk_turn_an_even_grey() {
    for (period, widths) in [(2, [13, 37, 70, 101]), (4, [7, 13, 29, 47])] {
        let stripes =
            RgbImage::from_fn(300, 20, |x, _| Rgb([if x % period < period / 2 { 255 } else { 0 }; 3]));
        for width in widths {
            let body = format!("gfx.image('a.png', 0, 0, {{ width = {width}, height = 5 }})");
            let screen = screen(&drawing(&body, &[("a.png", &encoded(&stripes, ImageFormat::Png))]));
            let greys: Vec<_> = (2..width - 2).map(|x| color_at(&screen, x, 2)[0]).collect();
            assert!(greys.iter().all(|grey| grey.abs_diff(128) <= 6), "{period} at {width}: {greys:?}");
        }
    }
}

#[test]
fn a_shrunk_frame_takes_nothing_from_its_neighbours_on_the_sheet() {
    let sheet = RgbImage::from_fn(90, 30, |x, _| Rgb(if x / 30 == 1 { [255, 0, 0] } else { [0, 0, 255] }));
    let body = "gfx.image('a.png', 0, 0, { columns = 3, frame = 2, width = 4 })";
    let game = drawing(body, &[("a.png", &encoded(&sheet, ImageFormat::Png))]);
    assert_colors(&game, &[(0, 0, "red"), (3, 3, "red"), (4, 0, "black")]);
}
