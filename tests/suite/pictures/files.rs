//! The formats that are read, the parts of them that are drawn, and the reasons for refusing the others.

use std::io::Cursor;

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::{Delay, Frame, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::{assert_colors, assert_near, drawing};

/// 32 by 16: red at the top left, blue at the top right, and white below.
fn flag() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, y| match (x < 16, y < 8) {
        (true, true) => Rgb([255, 0, 0]),
        (false, true) => Rgb([0, 0, 255]),
        _ => Rgb([255; 3]),
    })
}

pub fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn flag_as(format: ImageFormat) -> Vec<u8> {
    encoded(&flag(), format)
}

/// Red, lime and blue, of one pixel, with these delays in milliseconds.
pub fn blinking(delays: [u32; 3]) -> Vec<u8> {
    let frame = |(color, delay)| {
        Frame::from_parts(
            RgbaImage::from_pixel(1, 1, Rgba(color)),
            0,
            0,
            Delay::from_numer_denom_ms(delay, 1),
        )
    };
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(colors.into_iter().zip(delays).map(frame)).unwrap();
    bytes
}

#[test]
fn every_format_gives_the_same_picture_whatever_the_file_is_called() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    for format in [Png, Jpeg, Gif, WebP, Bmp] {
        let game = drawing("gfx.image('a.png', 0, 0)", &[("a.png", &flag_as(format))]);
        let slack = if format == Jpeg { 8 } else { 0 };
        assert_near(&game, slack, &[(3, 3, "red"), (28, 3, "blue"), (3, 12, "white"), (33, 3, "black")]);
    }
}

#[test]
fn a_photo_stands_as_the_camera_held_it() {
    // By EXIF's number, the corners where the top left and the top right of the stored picture end up.
    let [top_left, top_right, bottom_left, bottom_right] = [(10, 10), (90, 10), (10, 90), (90, 90)];
    let corners = [
        (top_left, top_right),
        (top_right, top_left),
        (bottom_right, bottom_left),
        (bottom_left, bottom_right),
        (top_left, bottom_left),
        (top_right, bottom_right),
        (bottom_right, top_right),
        (bottom_left, top_left),
    ];
    for (orientation, (red, blue)) in (1..).zip(corners) {
        let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[orientation], &[0; 7]].concat();
        let mut photo = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut photo, 100);
        encoder.set_exif_metadata(exif).unwrap();
        encoder.encode_image(&flag()).unwrap();
        let mut game =
            drawing("gfx.image('a.jpg', 0, 0, { width = 100, height = 100 })", &[("a.jpg", &photo)]);
        assert_near(&game, 8, &[(red.0, red.1, "red"), (blue.0, blue.1, "blue")]);
        assert_eq!(game.value("(gfx.image_size 'a.jpg')"), if orientation < 5 { "32" } else { "16" });
    }
}

#[test]
fn a_gif_plays_by_itself_in_game_time_unless_it_is_given_a_time_or_a_frame() {
    let body = "gfx.image('a.gif', 0, 0) gfx.image('a.gif', 1, 0, { time = 1.1 }) gfx.image('a.gif', 2, 0, { frame = 2 })";
    // As in a browser, no delay means a tenth of a second.
    let mut game = drawing(body, &[("a.gif", &blinking([500, 500, 0]))]);
    assert_eq!(game.value("gfx.image_duration 'a.gif'"), "1.1");
    assert_colors(&game, &[(0, 0, "red"), (1, 0, "red"), (2, 0, "lime")]);
    assert_colors(game.wait(35), &[(0, 0, "lime"), (1, 0, "red"), (2, 0, "lime")]);
    assert_colors(game.wait(40), &[(0, 0, "red")]);
}

#[test]
fn a_gif_that_is_cut_short_plays_as_far_as_it_goes() {
    let whole = blinking([100; 3]);
    for (lost, seconds) in [(1, "0.3"), (9, "0.2")] {
        assert_eq!(
            drawing("", &[("a.gif", &whole[..whole.len() - lost])]).value("gfx.image_duration 'a.gif'"),
            seconds
        );
    }
}

#[test]
fn a_source_is_a_part_of_an_image_and_may_be_a_sheet_with_margins() {
    // Two frames of 2 by 2, with a margin of 1 and 3 between them, 10 pixels in.
    let sheet = RgbImage::from_fn(19, 4, |x, y| match (x, y) {
        (11 | 12, 1 | 2) => Rgb([255, 0, 0]),
        (16 | 17, 1 | 2) => Rgb([0, 0, 255]),
        _ => Rgb([255; 3]),
    });
    let body = "local part = { x = 10, y = 0, width = 9, height = 4 }
        gfx.image('a.png', 0, 0, { source = part })
        gfx.image('a.png', 0, 10, { source = part, columns = 2, frame = 2, margin = 1, spacing = 3, scale = 5 })
        gfx.image('a.png', 0, 30, { source = { x = 19, y = 0, width = 0, height = 4 }, height = 9 })";
    let mut game = drawing(body, &[("a.png", &encoded(&sheet, ImageFormat::Png))]);
    assert_colors(&game, &[(0, 0, "white"), (1, 1, "red"), (9, 0, "black"), (0, 30, "black")]);
    assert_colors(&game, &[(0, 10, "blue"), (9, 19, "blue"), (10, 10, "black")]);
    let map =
        "{ size: 10, image: b.png, columns: 2, margin: 1, spacing: 3, tiles: { a: { frame: 2 } }, map: a }";
    let alone = encoded(&image::imageops::crop_imm(&sheet, 10, 0, 9, 4).to_image(), ImageFormat::Png);
    let tiled = drawing(
        "require('engine.tilemap').load('map.yaml'):draw()",
        &[("map.yaml", map.as_bytes()), ("b.png", &alone)],
    );
    assert_colors(&tiled, &[(0, 0, "blue"), (9, 9, "blue")]);

    game.edit("main.lua", "margin = 1", "margin = 2").wait(1).sees("margin = 2 and spacing = 3 do not suit");
    game.edit("main.lua", "x = 10", "x = 11").wait(1).sees("goes outside the image, which is 19 × 4");
}

#[test]
fn a_file_that_cannot_be_used_names_the_reason() {
    let png = flag_as(ImageFormat::Png);
    // Only a header: the size is refused before any pixel is looked for.
    let mut huge = flag_as(ImageFormat::Bmp)[..54].to_vec();
    huge[18..26].copy_from_slice(&[8000_u32.to_le_bytes(), 6000_u32.to_le_bytes()].concat());
    let mut endless = Vec::new();
    let frames = (0..4097).map(|_| Frame::new(RgbaImage::new(1, 1)));
    GifEncoder::new(&mut endless).encode_frames(frames).unwrap();

    let mut game = drawing("gfx.image('a.png', 0, 0)", &[("a.png", &png)]);
    for (bytes, reason) in [
        (&png[..png.len() / 2], "damaged or cut short"),
        (&huge, "it is 8000 × 6000 pixels"),
        (&endless, "its animation is too heavy"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "its format is HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "its format is AVIF"),
        (b"<?xml version='1.0'?>\n<svg></svg>", "its format is SVG"),
        (b"<!DOCTYPE html><svg></svg>", "it is a web page"),
        (b"8BPS\0\x01", "Photoshop"),
        (b"hello", "its format is unknown"),
    ] {
        game.save("a.png", bytes).wait(1).sees(reason);
    }
    assert_colors(game.save("a.png", &png).wait(1), &[(3, 3, "red")]);
}
