//! Hashes of what is drawn, which are the same on every machine. Replays hold them, so they never change.

use super::{Area, Color, Command, Frame, Gradient, Label, Layer, Sprite, Style};

pub fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn of_bytes(hash: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(hash, |hash, byte| mix(hash, u64::from(*byte) + 1))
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
    let Style { font, size, align, width } = *style;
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

pub fn of_command(hash: u64, command: &Command) -> u64 {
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

pub fn of_frame(frame: &Frame) -> u64 {
    frame.commands.iter().fold(of_kind(0, frame.is_low_res.into(), frame.background), of_command)
}

pub fn of_pixels(pixels: &[u32]) -> u64 {
    let (pairs, rest) = pixels.as_chunks::<2>();
    let start = rest.first().map_or(0, |pixel| mix(0, (*pixel).into()));
    pairs.iter().fold(start, |hash, [a, b]| mix(hash, u64::from(*a) << 32 | u64::from(*b)))
}
