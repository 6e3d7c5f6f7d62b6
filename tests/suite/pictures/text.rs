//! What is drawn for a character that a font lacks.

use std::collections::BTreeSet;

use tiny_skia::Pixmap;

use super::{assert_colors, assert_near, drawing, screen};

fn written(text: &str, font: &str) -> Pixmap {
    let body =
        format!("engine.resize(200, 60) gfx.text('{text}', 5, 0, 'white', {{ size = 40, font = '{font}' }})");
    let mut game =
        drawing(&body, &[("serif.ttf", dejavu::serif::regular()), ("blank.ttf", &without_outlines())]);
    assert!(game.warnings().is_empty(), "{text}");
    screen(&game)
}

/// As a font of colour bitmaps is: it has glyphs and widths, and no outline.
fn without_outlines() -> Vec<u8> {
    let mut font = dejavu::serif::regular().to_vec();
    let table = font.windows(4).position(|tag| tag == b"glyf").unwrap();
    font[table + 3] = b'g';
    font
}

fn is_in_color(picture: &Pixmap) -> bool {
    picture.pixels().iter().any(|pixel| pixel.red().abs_diff(pixel.blue()) > 50)
}

#[test]
fn a_font_takes_what_it_lacks_from_the_built_in_one() {
    assert_ne!(written("a", "serif.ttf"), written("a", "sans"));
    for (text, font) in [("☂א", "serif.ttf"), ("א", "mono"), ("Ωא", "pixel"), ("é1", "blank.ttf")] {
        assert!(written(text, font) == written(text, "sans"), "{text} in {font}");
    }
}

#[test]
fn emoji_are_drawn_in_colour_in_any_font_and_symbols_keep_the_texts_colour() {
    for font in ["sans", "mono", "pixel", "serif.ttf", "blank.ttf"] {
        for emoji in ["🍎", "😀", "❤️", "⭐", "🫠"] {
            assert!(is_in_color(&written(emoji, font)), "{emoji} in {font}");
        }
        assert!(!is_in_color(&written("♥▶©1#", font)), "{font}");
    }
    let game = drawing("gfx.text('🟥', 0, 0, '#0000ff80', { size = 100 })", &[]);
    assert_near(&game, 2, &[(60, 60, "#6f1722"), (2, 60, "black")]);
}

#[test]
fn what_a_keyboard_types_as_one_emoji_is_one_picture() {
    let typed = ["👍", "👍🏽", "🇫🇷", "🇧🇪", "👨‍👩‍👧", "1️⃣", "🏳️‍🌈", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "👩🏽‍🚀"];
    let mut game = drawing("", &[]);
    for emoji in typed {
        assert_eq!(
            game.value(&format!("math.floor(gfx.measure('{emoji}{emoji}', {{ size = 100 }}) + 0.5)")),
            "240",
            "{emoji}"
        );
    }
    let pictures: BTreeSet<_> = typed.iter().map(|emoji| written(emoji, "sans").take()).collect();
    assert_eq!(pictures.len(), typed.len());
}

#[test]
fn a_character_that_no_font_has_is_warned_of_once_on_its_line() {
    let mut game = drawing("\ngfx.text('chat 猫 ' .. timer.now(), 0, 0)", &[]);
    assert_eq!(game.wait(5).warnings().len(), 1);
    game.sees("main.lua:2").sees("U+732B");
}

#[test]
fn the_pixel_font_is_made_of_whole_dots() {
    let mut game = drawing("gfx.text('L', 0, 0, 'red', { font = 'pixel', size = 23 })", &[]);
    assert_eq!(game.value("gfx.measure('Œuf à 2 €’', { font = 'pixel', size = 8 })"), "60.0, 10.0");
    assert_colors(
        &game,
        &[
            (0, 2, "black"),
            (0, 3, "red"),
            (2, 23, "red"),
            (3, 20, "black"),
            (14, 21, "red"),
            (0, 24, "black"),
        ],
    );
}
