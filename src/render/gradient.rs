//! A rectangle or a disc whose colour changes across it.

use super::{Area, Color, Form, Turn, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Right,
    /// From the centre of a disc to its rim.
    Outward,
}

/// Its shape is that of a `Command::Box`. Its colours are mixed premultiplied, so a fade to nothing keeps its hue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub area: Area,
    pub corner: f32,
    pub outline: f32,
    pub colors: [Color; 2],
    pub direction: Direction,
}

impl Gradient {
    /// As [`Form::placed`].
    pub fn placed(&self, view: View, turn: Turn) -> (Form, [f32; 2]) {
        let [first, second] = self.colors;
        let faintest = if first.0[3] < second.0[3] { first } else { second };
        Form::placed(self.area, self.corner, self.outline, faintest, view, turn)
    }

    /// The colour at a share of the way.
    pub fn color_at(&self, share: f32) -> Color {
        let [first, second] = self.colors;
        let share = share.clamp(0.0, 1.0);
        let weights = [(1.0 - share) * f32::from(first.0[3]), share * f32::from(second.0[3])];
        let opacity = weights[0] + weights[1];
        let Color([red, green, blue, _]) = first.mix(second, weights[1] / opacity.max(1e-6));
        Color([red, green, blue, opacity.round() as u8])
    }
}
