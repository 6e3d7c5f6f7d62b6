//! A number that tells whether two runs have come to the same step: its frame, what it printed, and any error.

use crate::render::{Area, Color, Command};
use crate::runtime::{Runtime, Status};

fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn of_bytes(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, byte| mix(hash, u64::from(*byte) + 1))
}

fn of_shape(hash: u64, numbers: &[f32], color: Color) -> u64 {
    numbers.iter().fold(mix(hash, u32::from_le_bytes(color.0).into()), |hash, number| {
        mix(hash, number.to_bits().into())
    })
}

fn of_command(hash: u64, command: &Command) -> u64 {
    let of_area =
        |area: &Area, a, b, color| of_shape(hash, &[area.x, area.y, area.width, area.height, a, b], color);
    match command {
        Command::Box { area, corner, outline, color } => of_area(area, *corner, *outline, *color),
        Command::Line { from, to, width, color } => {
            of_shape(hash, &[from[0], from[1], to[0], to[1], *width], *color)
        }
        Command::Polygon { points, outline, color } => {
            of_shape(mix(hash, outline.to_bits().into()), points.as_flattened(), *color)
        }
        Command::Text(label) => of_shape(
            of_bytes(hash, label.text.as_bytes()),
            &[label.x, label.y, label.style.size],
            label.color,
        ),
        Command::Image(sprite) => {
            let [x, y, width, height] = sprite.source.map(f32::from);
            let [across, down] = sprite.flipped.map(f32::from);
            of_shape(
                of_area(&sprite.area, sprite.opacity, sprite.crisp.into(), sprite.tint),
                &[x, y, width, height, across, down],
                Color::WHITE,
            )
        }
        Command::Turn(turn) => of_shape(hash, &[turn.cos, turn.sin, turn.x, turn.y], Color::WHITE),
        Command::Veil(color) => of_shape(hash, &[], *color),
        Command::Clip(area) => {
            area.as_ref().map_or(mix(hash, 1), |area| of_area(area, 0.0, 0.0, Color::BLACK))
        }
    }
}

pub fn of_step(runtime: &Runtime, printed: u64) -> u32 {
    let frame = runtime.frame();
    let (printed, state) = match runtime.status() {
        Status::Running => (printed, 1),
        Status::Asking => (printed, 2),
        Status::Quit(status) => (printed, 256 + u64::from(*status)),
        // How much a loop has printed or drawn when it is stopped depends on the machine.
        Status::Broken(fault) => {
            return mix(3, fault.spot.as_ref().map_or(0, |spot| spot.line as u64)) as u32;
        }
    };
    let start = of_shape(mix(printed, state), &[frame.size.0 as f32, frame.size.1 as f32], frame.background);
    (frame.commands.iter().fold(start, of_command) >> 32) as u32
}
