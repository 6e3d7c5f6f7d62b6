//! Tile maps: Tiled's files and our YAML, what is done with them, and saving them in play.

mod playing;
pub mod reading;
mod saving;

use std::io::Cursor;

use engine::render;
use image::{ImageFormat, Rgb, RgbImage};

use crate::support::{Game, Project};

/// Two tiles of 4 pixels, with a margin of 1 and a spacing of 2, on black. Tile 0 is red, green, blue and white from its
/// top left quarter, in reading order. Tile 1 is yellow.
pub fn sheet() -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        Rgb(match (x, y) {
            (1..=2, 1..=2) => [255, 0, 0],
            (3..=4, 1..=2) => [0, 255, 0],
            (1..=2, 3..=4) => [0, 0, 255],
            (3..=4, 3..=4) => [255, 255, 255],
            (7..=10, 1..=4) => [255, 255, 0],
            _ => [0, 0, 0],
        })
    };
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(12, 6, pixel).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub const TILESET: &str = r#"<tileset name="set" tilewidth="4" tileheight="4" margin="1" spacing="2">
 <image source="../art/sheet.png" width="12" height="6"/>
 <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#;

/// A map of 3 × 2 cells of 4 pixels.
fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4">
 <tileset firstgid="1" source="../sets/set.tsx"/>
{layers}
</map>"#
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes} width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

/// With the map as `maps/a.tmx`, which `main.lua` loads as `map` before it runs `code`.
fn project(map: &str, code: &str) -> Project {
    let main = format!("map = require('engine.tilemap').load 'maps/a.tmx'\n{code}");
    let project = Project::with(&[("main.lua", &main), ("maps/a.tmx", map), ("sets/set.tsx", TILESET)]);
    project.write("art/sheet.png", sheet());
    project
}

const DRAW: &str = "function draw() map:draw() end";

fn shown(map: &str) -> Game {
    project(map, DRAW).play("main.lua")
}

/// The top left of the screen, as one letter for every 2 × 2 pixels, and a space between rows.
fn picture(game: &Game, columns: u32, rows: u32) -> String {
    assert_eq!(game.runtime().fault(), None);
    let frame = game.runtime().frame();
    let screen = render::paint(&[frame], frame.size.0, frame.size.1).unwrap();
    let letter = |x: u32, y: u32| {
        let pixel = screen.pixel(2 * x, 2 * y).unwrap();
        match [pixel.red(), pixel.green(), pixel.blue()] {
            [255, 0, 0] => 'R',
            [0, 255, 0] => 'G',
            [0, 0, 255] => 'B',
            [255, 255, 255] => 'W',
            [255, 255, 0] => 'Y',
            [126..=129, 0, 0] => 'r',
            [0, 0, 0] => '.',
            _ => '?',
        }
    };
    let row = |y| (0..columns).map(|x| letter(x, y)).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join(" ")
}
