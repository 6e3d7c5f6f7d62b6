//! Where a moving shape first meets another. A ray is a moving point.

use super::{Point, Shape, TOLERANCE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How many times the move was made.
    pub share: f64,
    /// Of length 1, away from the obstacle.
    pub normal: Point,
}

impl Shape {
    /// The first contact while moving by `(dx, dy)` up to `most` times. Shapes that touch or overlap already only
    /// meet if they are moving further into each other.
    pub fn sweep(self, dx: f64, dy: f64, most: f64, obstacle: Shape) -> Option<Hit> {
        // This is the origin, moving towards a box grown by both radii.
        let ((a, a_radius), (b, b_radius)) = (self.core(), obstacle.core());
        let (low, high) =
            ([b.x - a.x - a.width, b.y - a.y - a.height], [b.x + b.width - a.x, b.y + b.height - a.y]);
        let (radius, speed) = (a_radius + b_radius, [dx, dy]);
        let along = |axis: usize, sign: f64| {
            if axis == 0 { Point { x: sign, y: 0.0 } } else { Point { x: 0.0, y: sign } }
        };
        let sides = [(0, -1.0, low[0]), (0, 1.0, high[0]), (1, -1.0, low[1]), (1, 1.0, high[1])];

        if self.gap(obstacle) < -TOLERANCE {
            let [x, y] = [0, 1].map(|axis| -(0.0_f64.max(low[axis]).min(high[axis])));
            let (axis, sign, _) = sides.into_iter().min_by(|a, b| a.2.abs().total_cmp(&b.2.abs()))?;
            let length = libm::hypot(x, y);
            let normal =
                if length > 0.0 { Point { x: x / length, y: y / length } } else { along(axis, sign) };
            return (normal.x * dx + normal.y * dy < 0.0).then_some(Hit { share: 0.0, normal });
        }

        let on_sides = sides.into_iter().filter(|(axis, sign, _)| speed[*axis] * sign < 0.0).filter_map(
            |(axis, sign, place)| {
                let (ahead, other) = (-(place + sign * radius) * sign, 1 - axis);
                let share = ahead.max(0.0) / speed[axis].abs();
                // A box that only slides along another is not stopped by it.
                let inset = if radius == 0.0 && speed[other] == 0.0 { TOLERANCE } else { 0.0 };
                let faces = (low[other] + inset..=high[other] - inset).contains(&(share * speed[other]));
                (ahead >= -TOLERANCE && faces).then(|| Hit { share, normal: along(axis, sign) })
            },
        );
        let corners = [[low[0], low[1]], [high[0], low[1]], [low[0], high[1]], [high[0], high[1]]];
        let on_corners = corners.into_iter().filter_map(|[x, y]| {
            let length = libm::hypot(dx, dy);
            let (ahead, aside) = ((x * dx + y * dy) / length, (x * dy - y * dx) / length);
            let share = (ahead - (radius * radius - aside * aside).sqrt()).max(0.0) / length;
            let normal = Point { x: (share * dx - x) / radius, y: (share * dy - y) / radius };
            (ahead > 0.0 && aside.abs() < radius - TOLERANCE).then_some(Hit { share, normal })
        });
        on_sides.chain(on_corners).filter(|hit| hit.share <= most).min_by(|a, b| a.share.total_cmp(&b.share))
    }
}

/// Where two segments cross. Parallel ones do not.
pub fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Point> {
    let cross = |from: Point, to: Point, start: Point, end: Point| {
        (to.x - from.x) * (end.y - start.y) - (to.y - from.y) * (end.x - start.x)
    };
    let (first, second) = (cross(a, c, c, d) / cross(a, b, c, d), cross(a, c, a, b) / cross(a, b, c, d));
    let is_on = |share: f64| (-TOLERANCE..=1.0 + TOLERANCE).contains(&share);
    (is_on(first) && is_on(second))
        .then_some(Point { x: a.x + first * (b.x - a.x), y: a.y + first * (b.y - a.y) })
}
