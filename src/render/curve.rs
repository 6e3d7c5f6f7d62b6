//! Ellipses and arcs, as polygons.

use std::f32::consts::TAU;

/// The points from one angle to another. `scale` is how large a unit is drawn, which tells how many are needed.
fn sweep(
    [x, y]: [f32; 2],
    [across, down]: [f32; 2],
    (from, to): (f32, f32),
    scale: f32,
) -> impl Iterator<Item = [f32; 2]> {
    let chords =
        (14.0 * (across.max(down) * scale).sqrt() * (to - from).abs() / TAU).ceil().clamp(4.0, 1024.0);
    (0..=chords as u16).map(move |chord| {
        let (sin, cos) = libm::sincosf(from + (to - from) * f32::from(chord) / chords);
        [x + across * cos, y + down * sin]
    })
}

/// A slice of an ellipse, or with an `outline` only a band inside its rim.
pub fn slice(
    centre: [f32; 2],
    radii: [f32; 2],
    (from, to): (f32, f32),
    outline: f32,
    scale: f32,
) -> Vec<[f32; 2]> {
    let (radii, start) = (radii.map(|radius| radius.max(0.0)), from % TAU);
    let end = start + (to - from).clamp(-TAU, TAU);
    let mut points: Vec<_> = sweep(centre, radii, (start, end), scale).collect();
    if outline > 0.0 && outline < radii[0].min(radii[1]) {
        points.extend(sweep(centre, radii.map(|radius| radius - outline), (end, start), scale));
    } else if (to - from).abs() < TAU {
        points.push(centre);
    }
    points
}
