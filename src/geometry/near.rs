//! Finds the circles that are near one another without trying every pair: by bands, and along each from left to right.

use super::Circle;

/// The work cannot be interrupted, so it is bounded.
const MOST_WORK: u64 = 400_000_000;
/// In widths of the mean circle. Few circles then lie in two bands.
const BAND: f64 = 3.0;

/// Calls `visit` once for each pair whose upright squares are at most `distance` apart.
/// `None` when `visit` says so, or when there are too many.
pub fn neighbours(
    circles: &[Circle],
    distance: f64,
    mut visit: impl FnMut(usize, usize) -> Option<()>,
) -> Option<()> {
    // A little more, so that rounding never hides two that touch.
    let half = |circle: &Circle| {
        circle.radius + distance / 2.0 + 1e-12 * (circle.x.abs() + circle.y.abs() + circle.radius)
    };
    let top = circles.iter().map(|circle| circle.y - half(circle)).fold(f64::MAX, f64::min);
    let bottom = circles.iter().map(|circle| circle.y + half(circle)).fold(f64::MIN, f64::max);
    let mean = circles.iter().map(half).sum::<f64>() / circles.len() as f64;
    let height = (BAND * 2.0 * mean).max((bottom - top) / circles.len() as f64);
    let band = |y: f64| (((y - top) / height) as usize).min(circles.len());

    let mut entries = Vec::with_capacity(2 * circles.len());
    for (index, circle) in circles.iter().enumerate() {
        let first = band(circle.y - half(circle));
        let last = band(circle.y + half(circle)).max(first);
        entries.extend((first..=last).map(|band| (band, circle.x - half(circle), index, band == first)));
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut work_left = MOST_WORK;
    for (position, &(band, _, i, starts_here)) in entries.iter().enumerate() {
        let (a, right) = (&circles[i], circles[i].x + half(&circles[i]));
        for &(_, _, j, other_starts_here) in
            entries[position + 1..].iter().take_while(|other| other.0 == band && other.1 <= right)
        {
            work_left = work_left.checked_sub(1)?;
            // A pair that shares several bands counts in the first.
            if (starts_here || other_starts_here) && (a.y - circles[j].y).abs() <= half(a) + half(&circles[j])
            {
                visit(i, j)?;
            }
        }
    }
    Some(())
}
