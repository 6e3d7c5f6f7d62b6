//! Rotation, mirroring and squashing. They are applied last, to shapes that are already scaled and placed.

use super::{Area, View};

/// Where the two axes go, then a shift. Neither axis is ever made longer: that is a `View`'s job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub across: [f32; 2],
    pub down: [f32; 2],
    pub x: f32,
    pub y: f32,
}

impl Default for Turn {
    fn default() -> Turn {
        Turn::NONE
    }
}

impl Turn {
    pub const NONE: Turn = Turn::rotation([1.0, 0.0], [0.0, 0.0]);

    pub const fn rotation([cos, sin]: [f32; 2], [x, y]: [f32; 2]) -> Turn {
        Turn { across: [cos, sin], down: [-sin, cos], x, y }
    }

    /// This turn, after one by `angle` about `pivot`.
    pub fn about(self, pivot: [f32; 2], angle: f32) -> Turn {
        if angle == 0.0 {
            return self;
        }
        let (sin, cos) = libm::sincosf(angle);
        self.with_axes(self.direction([cos, sin]), self.direction([-sin, cos]), pivot)
    }

    /// This turn, after each axis has been multiplied by a factor from -1 to 1, about `pivot`.
    pub fn squashed(self, pivot: [f32; 2], [x, y]: [f32; 2]) -> Turn {
        self.with_axes(self.across.map(|part| part * x), self.down.map(|part| part * y), pivot)
    }

    /// It leaves the pivot where this one puts it.
    fn with_axes(self, across: [f32; 2], down: [f32; 2], pivot: [f32; 2]) -> Turn {
        let [x, y] = self.point(pivot);
        let [dx, dy] = Turn { across, down, ..Turn::NONE }.point(pivot);
        Turn { across, down, x: x - dx, y: y - dy }
    }

    fn direction(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]]
    }

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x + x * self.across[0] + y * self.down[0], self.y + x * self.across[1] + y * self.down[1]]
    }

    /// What it multiplies a surface by. It is negative in a mirror.
    fn determinant(self) -> f32 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    pub fn is_rotation(self) -> bool {
        self.down == [-self.across[1], self.across[0]]
    }

    /// Whether a circle stays the same circle.
    #[inline]
    pub fn keeps_lengths(self) -> bool {
        self.determinant().abs() > 0.9999
    }

    pub fn inverse(self) -> Turn {
        // Dividing a rotation by nearly 1 would only add an error.
        let divisor = if self.keeps_lengths() { self.determinant().signum() } else { self.determinant() };
        let across = [self.down[1], -self.across[1]].map(|part| part / divisor);
        let down = [-self.down[0], self.across[0]].map(|part| part / divisor);
        let back = Turn { across, down, x: 0.0, y: 0.0 };
        let [x, y] = back.point([-self.x, -self.y]);
        Turn { x, y, ..back }
    }

    /// The smallest upright area that holds a turned one.
    pub fn bounds(self, area: Area) -> Area {
        if self == Turn::NONE {
            return area;
        }
        let [x, y] = self.point(area.centre());
        let [width, height] =
            [0, 1].map(|axis| area.width * self.across[axis].abs() + area.height * self.down[axis].abs());
        Area::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The same turn, for what a view has put in pixels.
    pub fn seen(self, view: View) -> Turn {
        let [x, y] = view.point([self.x, self.y]);
        let [dx, dy] = Turn { x: 0.0, y: 0.0, ..self }.point([view.x, view.y]);
        Turn { x: x - dx, y: y - dy, ..self }
    }
}
