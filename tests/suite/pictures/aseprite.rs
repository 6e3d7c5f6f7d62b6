//! Aseprite files, written here as the format's specification lays them out.

use super::{assert_colors, assert_near, drawing};

const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;
const GROUP: u16 = 1;
const RED: [u8; 4] = [255, 0, 0, 255];
const LIME: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn with_length(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn name(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn layer(flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    with_length(&[&words(&[0x2004, flags, kind, depth, 0, 0, blend]), &[255, 0, 0, 0], &name("ink"), &[0; 4]])
}

/// Of one pixel.
fn cel(layer: u16, x: u16, opacity: u8, z_index: u16, color: [u8; 4]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x, 0]);
    with_length(&[&place, &[opacity], &words(&[0, z_index]), &[0; 5], &words(&[1, 1]), &color])
}

/// Each has its name, its first and last frames, its direction and its repeats.
fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let tag = |&(text, from, to, direction, repeats): &(&str, u16, u16, u8, u16)| {
        [words(&[from, to]), vec![direction], words(&[repeats]), vec![0; 10], name(text)].concat()
    };
    with_length(&[
        &words(&[0x2018, tags.len() as u16]),
        &[0; 8],
        &tags.iter().flat_map(tag).collect::<Vec<_>>(),
    ])
}

/// Four pixels by one. Each frame lasts a tenth of a second.
fn file(frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 4, 1, 32, 1]);
    header.resize(124, 0);
    let frame = |chunks: &Vec<Vec<u8>>| {
        with_length(&[&words(&[0xf1fa, chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()])
    };
    with_length(&[&header, &frames.iter().flat_map(frame).collect::<Vec<_>>()])
}

/// Red, lime, blue, then white.
pub fn hero() -> Vec<u8> {
    let all = tags(&[("walk", 1, 3, 0, 0), ("back", 1, 3, 1, 0), ("sway", 0, 2, 2, 0), ("die", 0, 1, 0, 1)]);
    let frame = |color| vec![cel(0, 0, 255, 0, color)];
    let first = vec![layer(VISIBLE, 0, 0, 0), all, cel(0, 0, 255, 0, RED)];
    file(&[first, frame(LIME), frame(BLUE), frame(WHITE)])
}

#[test]
fn each_tag_plays_in_its_direction_and_as_many_times_as_it_says() {
    for (tag, seconds, colors) in [
        ("walk", "0.3", ["lime", "blue", "white", "lime", "blue"]),
        ("back", "0.3", ["white", "blue", "lime", "white", "blue"]),
        ("sway", "0.4", ["red", "lime", "blue", "lime", "red"]),
        ("die", "0.2", ["red", "lime", "lime", "lime", "lime"]),
    ] {
        let body =
            format!("for n = 0, 4 do gfx.image('h.ase', n, 0, {{ animation = '{tag}', time = n / 10 }}) end");
        let mut game = drawing(&body, &[("h.ase", &hero())]);
        assert_colors(&game, &(0..).zip(colors).map(|(x, color)| (x, 0, color)).collect::<Vec<_>>());
        assert_eq!(game.value(&format!("gfx.image_duration('h.ase', '{tag}')")), seconds);
    }
}

#[test]
fn a_frame_is_counted_within_its_tag_and_a_wrong_tag_is_guessed() {
    let mut game =
        drawing("gfx.image('h.ase', 0, 0, { animation = 'walk', frame = 2 })", &[("h.ase", &hero())]);
    assert_colors(&game, &[(0, 0, "blue")]);
    game.edit("main.lua", "frame = 2", "frame = 4").wait(1).sees("goes from 1 to 3");
    game.edit("main.lua", "'walk'", "'wakl'").wait(1).sees("no animation \"wakl\"").sees("Did you mean walk");
}

#[test]
fn layers_show_as_they_do_in_aseprite() {
    let chunks = vec![
        layer(VISIBLE, 0, 0, 0),
        layer(0, GROUP, 0, 0),
        layer(VISIBLE, 0, 1, 0),
        layer(VISIBLE | REFERENCE, 0, 0, 0),
        layer(VISIBLE, 0, 0, 0),
        layer(VISIBLE, 0, 0, 0),
        cel(0, 0, 255, 9, RED),
        cel(2, 1, 255, 0, WHITE),
        cel(3, 2, 255, 0, WHITE),
        cel(4, 3, 128, 0, WHITE),
        cel(5, 0, 255, 0, BLUE),
    ];
    let game = drawing("gfx.image('a.ase', 0, 0)", &[("a.ase", &file(&[chunks]))]);
    assert_near(&game, 1, &[(0, 0, "red"), (1, 0, "black"), (2, 0, "black"), (3, 0, "#808080")]);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let mut game = drawing("gfx.image('a.ase', 0, 0)", &[("a.ase", &hero())]);
    for (chunks, reason) in [
        (vec![layer(VISIBLE, 2, 0, 0)], "its layer ink is a tilemap"),
        (vec![layer(VISIBLE, 0, 0, 99), cel(0, 0, 255, 0, RED)], "the blend mode Unknown(99)"),
        (vec![layer(VISIBLE, 0, 0, 12), cel(0, 0, 255, 0, RED)], "the blend mode Hue"),
        (vec![layer(VISIBLE, 0, 0, 0), cel(1, 0, 255, 0, RED)], "damaged"),
    ] {
        game.save("a.ase", file(&[chunks])).wait(1).sees(reason);
    }
}
