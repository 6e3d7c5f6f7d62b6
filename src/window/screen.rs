//! The window's size: what it is, and what it should be on this screen.

use macroquad::window::{request_new_screen_size, screen_dpi_scale, screen_height, screen_width};

use super::system::screen;

/// The room for a window, in the unit that a new window's size is given in.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: f32,
    pub height: f32,
    /// Pixels for each point, where it is known before the window opens.
    pub density: f32,
}

/// The game's size on this screen, made smaller if it would not fit.
pub fn window_size(game: (u32, u32), density: Option<f32>) -> (u32, u32) {
    let (width, height) = (game.0 as f32, game.1 as f32);
    // macOS sizes windows in points, and keeps them on the screen by itself.
    let scale = screen().map_or(1.0, |room| {
        density.unwrap_or(room.density).min(room.width / width).min(room.height / height)
    });
    (whole(width * scale), whole(height * scale))
}

/// Gives the open window the game's size.
pub fn fit_window(game: (u32, u32)) {
    let density = screen_dpi_scale();
    let (width, height) = window_size(game, Some(density));
    // macroquad multiplies by the density, and rounds down.
    let in_points = |side: u32| (side as f32 + 0.5) / density;
    request_new_screen_size(in_points(width), in_points(height));
}

/// Whether the screen is this many points wide. It is taken to be where its size is not known.
pub fn has_room_across(points: u32) -> bool {
    screen().is_none_or(|room| points as f32 * screen_dpi_scale() <= room.width)
}

/// The open window's size, whatever the screen's density.
pub fn points() -> (u32, u32) {
    (whole(screen_width()), whole(screen_height()))
}

/// The open window's size, in pixels.
pub fn pixels() -> (f32, f32) {
    let density = screen_dpi_scale();
    ((screen_width() * density).round(), (screen_height() * density).round())
}

fn whole(side: f32) -> u32 {
    side.round().max(1.0) as u32
}
