//! How large a window should open.

/// The room for a window, in the unit that miniquad sizes windows in.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: f32,
    pub height: f32,
    /// Pixels for each point, where it is known before the window opens.
    pub density: f32,
}

#[cfg(windows)]
fn screen() -> Option<Screen> {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetSystemMetrics(index: i32) -> i32;
    }
    // SM_CXFULLSCREEN and SM_CYFULLSCREEN: the inside of a maximised window.
    Some(Screen { width: GetSystemMetrics(16) as f32, height: GetSystemMetrics(17) as f32, density: 1.0 })
}

#[cfg(not(windows))]
use super::x11::screen;

/// The game's size on this screen, made smaller if it would not fit.
pub fn window_size(game: (u32, u32), density: Option<f32>) -> (u32, u32) {
    let (width, height) = (game.0 as f32, game.1 as f32);
    // macOS sizes windows in points, and keeps them on the screen by itself.
    let scale = screen().map_or(1.0, |room| {
        density.unwrap_or(room.density).min(room.width / width).min(room.height / height)
    });
    ((width * scale).round().max(1.0) as u32, (height * scale).round().max(1.0) as u32)
}
