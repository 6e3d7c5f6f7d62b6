//! Areas, gaps and splits are exact: against reference cases, and as properties of random circles.

use std::f64::consts::PI;

use engine::geometry::{Circle, Rect, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::shipped;

fn union_area(circles: &[Circle]) -> f64 {
    engine::geometry::union_area(circles).unwrap()
}

#[test]
fn the_union_is_within_a_billionth_of_the_reference() {
    let cases = std::env::var("GEOMETRY")
        .map_or_else(|_| shipped("tests/cases/geometry.json"), |path| std::fs::read_to_string(path).unwrap());
    let cases: Vec<serde_json::Value> = serde_json::from_str(&cases).unwrap();
    assert!(cases.len() >= 40);
    for case in cases {
        let number = |circle: &serde_json::Value, key: &str| circle[key].as_f64().unwrap();
        let circle = |c| Circle { x: number(c, "x"), y: number(c, "y"), radius: number(c, "radius") };
        let circles: Vec<_> = case["circles"].as_array().unwrap().iter().map(circle).collect();
        assert!((union_area(&circles) / number(&case, "area") - 1.0).abs() < 1e-9, "{case}");
    }
}

#[test]
fn rims_meet_at_no_one_or_two_points() {
    let meet = |x, radius| Circle { x: 0.0, y: 0.0, radius: 5.0 }.intersections(Circle { x, y: 0.0, radius });
    let rounded = |x, radius| {
        meet(x, radius).iter().map(|p| [p.x.round() as i32, p.y.round() as i32]).collect::<Vec<_>>()
    };
    assert_eq!(rounded(6.0, 5.0), [[3, -4], [3, 4]]);
    assert_eq!(rounded(7.0, 2.0), [[5, 0]]);
    assert_eq!(rounded(3.0, 2.0), [[5, 0]]);
    assert_eq!(rounded(3.0, 8.0), [[-5, 0]]);
    assert!(meet(20.0, 2.0).is_empty());
    assert!(meet(1.0, 1.0).is_empty());
    assert!(meet(0.0, 5.0).is_empty());
}

#[test]
fn a_circle_is_measured_against_a_rectangle_s_corner_and_not_by_its_square() {
    let rect = Shape::Rect(Rect { x: 0.0, y: 0.0, width: 10.0, height: 10.0 });
    let gap = |x, y| rect.gap(Shape::Circle(Circle { x, y, radius: 4.5 }));
    assert_eq!([gap(13.0, 14.0), gap(5.0, 14.0), gap(5.0, 9.0)], [0.5, -0.5, -5.5]);
}

/// Half of them on a coarse grid, where tangents and shared points are common.
fn circle() -> impl Strategy<Value = Circle> {
    let on_grid = (0..8, 0..8, 0..4)
        .prop_map(|(x, y, r)| (f64::from(x) * 25.0, f64::from(y) * 25.0, f64::from(r) * 25.0));
    prop_oneof![on_grid, (0.0..200.0, 0.0..200.0, 0.1..80.0)].prop_map(|(x, y, radius)| Circle {
        x,
        y,
        radius,
    })
}

fn circles() -> impl Strategy<Value = Vec<Circle>> {
    prop::collection::vec(circle(), 0..14)
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.max(1.0)
}

/// How much of the vertical line at `x` is inside a circle.
fn covered_length(circles: &[Circle], x: f64) -> f64 {
    let mut chords = Vec::new();
    for circle in circles.iter().filter(|circle| (x - circle.x).abs() < circle.radius) {
        let half = (circle.radius.powi(2) - (x - circle.x).powi(2)).sqrt();
        chords.push((circle.y - half, circle.y + half));
    }
    chords.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut length = 0.0;
    let mut reached = f64::MIN;
    for (low, high) in chords {
        length += (high - low.max(reached)).max(0.0);
        reached = reached.max(high);
    }
    length
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn a_circle_adds_between_nothing_and_its_own_area(mut circles in circles(), added in circle()) {
        let before = union_area(&circles);
        circles.push(added);
        let gain = union_area(&circles) - before;
        prop_assert!(gain > -1e-7 && gain < PI * added.radius.powi(2) + 1e-7);
    }

    #[test]
    fn the_union_ignores_order_repeats_and_rigid_motion(circles in circles(), angle in 0.0..PI, shift in -1e4..1e4_f64) {
        let (sin, cos) = angle.sin_cos();
        let moved = |c: &Circle| Circle { x: c.x * cos - c.y * sin + shift, y: c.x * sin + c.y * cos, ..*c };
        let other: Vec<_> = circles.iter().rev().chain(&circles).map(moved).collect();
        prop_assert!(close(union_area(&circles), union_area(&other)));
    }

    #[test]
    fn the_union_agrees_with_thin_slices(circles in circles()) {
        let middles = (0..1440).map(|slice| -80.0 + (f64::from(slice) + 0.5) / 4.0);
        let sliced: f64 = middles.map(|x| covered_length(&circles, x) / 4.0).sum();
        prop_assert!((union_area(&circles) - sliced).abs() < 1.0 + sliced * 1e-3);
    }

    #[test]
    fn the_pieces_of_a_split_are_tangent_and_fill_a_diameter(whole in circle(), x in 0.0..200.0, y in 0.0..200.0) {
        let [a, b] = whole.split(x, y);
        prop_assert!(close(a.radius + b.radius, whole.radius) && Shape::Circle(a).gap(Shape::Circle(b)).abs() < 1e-9);
        for piece in [a, b] {
            prop_assert!(close((piece.x - whole.x).hypot(piece.y - whole.y) + piece.radius, whole.radius));
        }
    }
}

/// A rectangle one time in three, and else a circle. The result puts it at a point.
fn random_shape(random: &mut Pcg64Mcg) -> impl Fn(f64, f64) -> Shape + use<> {
    let is_rect = random.random_ratio(1, 3);
    let [width, height] = random_pair(random, 0.0..40.0);
    move |x, y| {
        if is_rect {
            Shape::Rect(Rect { x, y, width, height })
        } else {
            Shape::Circle(Circle { x, y, radius: width })
        }
    }
}

fn random_pair(random: &mut Pcg64Mcg, range: std::ops::Range<f64>) -> [f64; 2] {
    [(); 2].map(|()| random.random_range(range.clone()))
}

#[test]
fn a_sweep_stops_where_small_steps_would_first_touch() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut hits = 0;
    for _ in 0..3000 {
        let [x, y] = random_pair(&mut random, -100.0..100.0);
        let obstacle = random_shape(&mut random)(x, y);
        let [x, y] = random_pair(&mut random, -100.0..100.0);
        let [dx, dy] = random_pair(&mut random, -100.0..100.0);
        let mover_at = random_shape(&mut random);
        let on_its_way = |share: f64| mover_at(x + share * dx, y + share * dy);
        if on_its_way(0.0).overlaps(obstacle) {
            continue;
        }
        let hit = on_its_way(0.0).sweep(dx, dy, 1.0, obstacle);
        let reached = hit.map_or(1.0, |hit| hit.share);
        assert!((0..=200).all(|step| on_its_way(reached * f64::from(step) / 200.0).gap(obstacle) > -1e-7));
        if let Some(hit) = hit {
            assert!(on_its_way(hit.share).gap(obstacle).abs() < 1e-7, "it stops in contact");
            let backed_off = mover_at(x + hit.share * dx + hit.normal.x, y + hit.share * dy + hit.normal.y);
            assert!((backed_off.gap(obstacle) - 1.0).abs() < 1e-6, "the normal leads straight away");
            hits += 1;
        }
    }
    assert!(hits > 150, "{hits}");
}
