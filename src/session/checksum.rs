//! A number that tells whether two runs have come to the same step: all that it drew, played and printed, or its error.

use crate::render::{Area, Color, Command, Gradient, Label, Layer, Sprite};
use crate::runtime::{Runtime, Status};
use crate::state::Output;

pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn of_bytes(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, byte| mix(hash, u64::from(*byte) + 1))
}

pub fn of_shape(hash: u64, numbers: &[f32], color: Color) -> u64 {
    let of_color = mix(hash, u32::from_le_bytes(color.0).into());
    numbers.iter().fold(of_color, |hash, number| mix(hash, number.to_bits().into()))
}

pub fn of_output(hash: u64, output: &Output) -> u64 {
    match output {
        Output::Printed(bytes) => of_bytes(hash, bytes),
        Output::Played(function, numbers) => {
            let of_function = of_bytes(mix(hash, 0), function.as_bytes());
            numbers.iter().fold(of_function, |hash, number| mix(hash, (*number).into()))
        }
    }
}

/// Mixes numbers two at a time, which halves the cost of a frame.
fn of_pairs<const N: usize>(hash: u64, pairs: [[f32; 2]; N]) -> u64 {
    pairs.iter().fold(hash, |hash, pair| of_pair(hash, *pair))
}

fn of_pair(hash: u64, [a, b]: [f32; 2]) -> u64 {
    mix(hash, u64::from(a.to_bits()) << 32 | u64::from(b.to_bits()))
}

fn of_area(hash: u64, area: &Area) -> u64 {
    of_pairs(hash, [[area.x, area.y], [area.width, area.height]])
}

/// Starts a command. Each kind has its own number.
fn of_kind(hash: u64, kind: u64, color: Color) -> u64 {
    mix(hash, kind << 32 | u64::from(u32::from_le_bytes(color.0)))
}

// Every struct is taken apart in full, so that a new field cannot be forgotten.

fn of_label(hash: u64, Label { text, x, y, style, color }: &Label) -> u64 {
    let crate::render::Style { font, size, align, width } = *style;
    let hash = of_bytes(of_kind(hash, 4, *color), text.as_bytes());
    let hash = mix(hash, (align as u64) << 32 | u64::from(font.digest()));
    of_pairs(hash, [[*x, *y], [size, width.unwrap_or(-1.0)]])
}

fn of_sprite(hash: u64, Sprite { picture, area, source, flipped, crisp, tint, opacity }: &Sprite) -> u64 {
    let hash = of_area(of_kind(hash, 5, *tint), area);
    let hash = mix(hash, source.iter().fold(0, |word, side| word << 16 | u64::from(*side)));
    let hash = mix(hash, u64::from(picture.digest()) << 32 | u64::from(opacity.to_bits()));
    mix(hash, u64::from(flipped[0]) << 2 | u64::from(flipped[1]) << 1 | u64::from(*crisp))
}

fn of_command(hash: u64, command: &Command) -> u64 {
    match command {
        Command::Box { area, corner, outline, color } => {
            of_pair(of_area(of_kind(hash, 1, *color), area), [*corner, *outline])
        }
        Command::Line { from, to, width, color } => {
            of_pairs(of_kind(hash, 2, *color), [*from, *to, [*width, 0.0]])
        }
        Command::Polygon { points, outline, color } => {
            let hash = of_pair(of_kind(hash, 3, *color), [*outline, 0.0]);
            points.iter().fold(hash, |hash, point| of_pair(hash, *point))
        }
        Command::Text(label) => of_label(hash, label),
        Command::Image(sprite) => of_sprite(hash, sprite),
        Command::Veil(color) => of_kind(hash, 6, *color),
        Command::Clip(None) => of_kind(hash, 7, Color::BLACK),
        Command::Clip(Some(area)) => of_area(of_kind(hash, 8, Color::BLACK), area),
        Command::Turn(turn) => {
            let hash = of_pairs(of_kind(hash, 9, Color::BLACK), [turn.across, [turn.x, turn.y]]);
            if turn.is_rotation() { hash } else { of_pair(hash, turn.down) }
        }
        Command::Gradient(Gradient { area, corner, outline, colors, direction }) => {
            let hash = of_kind(of_kind(hash, 10, colors[0]), *direction as u64, colors[1]);
            of_pair(of_area(hash, area), [*corner, *outline])
        }
        // Its reach follows from what it holds.
        Command::Layer(Layer { blend, opacity, reach: _ }) => {
            of_pair(of_kind(hash, 11, Color::BLACK), [f32::from(*blend as u8), *opacity])
        }
        Command::EndLayer => of_kind(hash, 12, Color::BLACK),
    }
}

pub fn of_error(line: usize) -> u32 {
    mix(3, line as u64) as u32
}

/// `output` is the hash of what the step printed and played.
pub fn of_step(runtime: &Runtime, output: u64, of_command: impl Fn(u64, &Command) -> u64) -> u32 {
    let status = match runtime.status() {
        Status::Running => 1,
        Status::Asking => 2,
        Status::Quit(status) => 256 + u64::from(*status),
        // How far a script has got when it runs out of memory depends on the machine.
        Status::Broken(fault) => return of_error(fault.spot.as_ref().map_or(0, |spot| spot.line)),
    };
    let frame = runtime.frame();
    let start = of_shape(mix(output, status), &[frame.size.0 as f32, frame.size.1 as f32], frame.background);
    (frame.commands.iter().fold(start, of_command) >> 32) as u32
}

pub fn checksum(runtime: &Runtime, output: u64) -> u32 {
    of_step(runtime, output, of_command)
}
