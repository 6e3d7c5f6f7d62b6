//! Rotation. It is applied last, to shapes that are already scaled and placed.

use super::{Area, View};

/// A rotation about the origin, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub cos: f32,
    pub sin: f32,
    pub x: f32,
    pub y: f32,
}

impl Turn {
    pub const NONE: Turn = Turn { cos: 1.0, sin: 0.0, x: 0.0, y: 0.0 };

    /// This turn, after one by `angle` about `pivot`.
    pub fn about(self, pivot: [f32; 2], angle: f32) -> Turn {
        if angle == 0.0 {
            return self;
        }
        let (sin, cos) = libm::sincosf(angle);
        let (cos, sin) = (self.cos * cos - self.sin * sin, self.sin * cos + self.cos * sin);
        let ([x, y], [dx, dy]) = (self.point(pivot), Turn { cos, sin, ..Turn::NONE }.point(pivot));
        Turn { cos, sin, x: x - dx, y: y - dy }
    }

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x + x * self.cos - y * self.sin, self.y + x * self.sin + y * self.cos]
    }

    pub fn inverse(self) -> Turn {
        let back = Turn { sin: -self.sin, x: 0.0, y: 0.0, ..self };
        let [x, y] = back.point([-self.x, -self.y]);
        Turn { x, y, ..back }
    }

    /// The smallest upright area that holds a turned one.
    pub fn bounds(self, area: Area) -> Area {
        if self == Turn::NONE {
            return area;
        }
        let ([x, y], cos, sin) = (self.point(area.centre()), self.cos.abs(), self.sin.abs());
        let (width, height) = (area.width * cos + area.height * sin, area.width * sin + area.height * cos);
        Area::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The same turn, for what a view has put in pixels.
    pub fn seen(self, view: View) -> Turn {
        let ([x, y], [dx, dy]) =
            (view.point([self.x, self.y]), Turn { x: 0.0, y: 0.0, ..self }.point([view.x, view.y]));
        Turn { x: x - dx, y: y - dy, ..self }
    }
}
