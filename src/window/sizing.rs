//! Keeps the window at the size that the game asks for, with more room while a tool is open.

use macroquad::window::set_fullscreen;

use super::screen;
use crate::studio::{PANEL_WIDTH, Studio};

/// In points, like every size here. A smaller window grows to this for the stepper.
const STEPPER_SIZE: (u32, u32) = (1200, 700);
/// In a lower window, the panel is shrunk.
const PANEL_HEIGHT: u32 = 600;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Panel,
    Stepper,
}

impl Tool {
    fn open_in(studio: &Studio) -> Option<Tool> {
        if studio.is_stepping() { Some(Tool::Stepper) } else { studio.shows_panel().then_some(Tool::Panel) }
    }

    /// The size that a window of this size takes for the tool. `None` if it stays as it is.
    fn enlarged(self, (width, height): (u32, u32)) -> Option<(u32, u32)> {
        match self {
            Tool::Stepper => (width < STEPPER_SIZE.0).then_some((STEPPER_SIZE.0, STEPPER_SIZE.1.max(height))),
            // A window grows to the right, and may be in the middle of the screen.
            Tool::Panel => screen::has_room_across(width + 2 * PANEL_WIDTH)
                .then_some((width + PANEL_WIDTH, height.max(PANEL_HEIGHT))),
        }
    }
}

pub struct Sizing {
    /// What the game last asked of the window.
    game_size: (u32, u32),
    is_fullscreen: bool,
    tool: Option<Tool>,
    /// The size that the window goes back to, if a tool has enlarged it.
    size_without_tool: Option<(u32, u32)>,
}

impl Sizing {
    pub fn new(studio: &Studio) -> Sizing {
        let game_size = studio.runtime().frame().window_size();
        // Windows tells the screen's density only once there is a window.
        if cfg!(windows) {
            screen::fit_window(game_size);
        }
        Sizing { game_size, is_fullscreen: false, tool: None, size_without_tool: None }
    }

    /// Says whether the window may be changing its size.
    pub fn follow(&mut self, studio: &Studio) -> bool {
        self.follow_tool(Tool::open_in(studio)) || !studio.is_stepping() && self.follow_game(studio)
    }

    fn follow_tool(&mut self, tool: Option<Tool>) -> bool {
        if std::mem::replace(&mut self.tool, tool) == tool || self.is_fullscreen {
            return false;
        }
        let size = self.size_without_tool.unwrap_or_else(screen::points);
        // A window that needs no change is left alone, since it may be maximised.
        if self.size_without_tool.is_some() || self.enlarged(size).is_some() {
            self.resize(size);
        }
        true
    }

    fn follow_game(&mut self, studio: &Studio) -> bool {
        let game_size = studio.runtime().frame().window_size();
        let is_fullscreen = studio.runtime().is_fullscreen();
        if game_size == self.game_size && is_fullscreen == self.is_fullscreen {
            return false;
        }
        if is_fullscreen != self.is_fullscreen {
            set_fullscreen(is_fullscreen);
        }
        if !is_fullscreen {
            self.resize(game_size);
        }
        self.game_size = game_size;
        self.is_fullscreen = is_fullscreen;
        true
    }

    fn enlarged(&self, size: (u32, u32)) -> Option<(u32, u32)> {
        self.tool?.enlarged(size)
    }

    /// Gives the window this size, and the room that its tool needs.
    fn resize(&mut self, size: (u32, u32)) {
        let enlarged = self.enlarged(size);
        self.size_without_tool = enlarged.and(Some(size));
        screen::fit_window(enlarged.unwrap_or(size));
    }
}
