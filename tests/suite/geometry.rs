use std::f64::consts::PI;

use engine::geometry::{Circle, Rect, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    assert_eq!(
        (rounded(7.0, 2.0), rounded(3.0, 2.0), rounded(3.0, 8.0)),
        (vec![[5, 0]], vec![[5, 0]], vec![[-5, 0]])
    );
    assert!(meet(20.0, 2.0).is_empty() && meet(1.0, 1.0).is_empty() && meet(0.0, 5.0).is_empty());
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
        let slice = |x: f64| {
            let crossing = circles.iter().filter(|c| (x - c.x).abs() < c.radius);
            let mut chords: Vec<_> = crossing.map(|c| (c.y, (c.radius.powi(2) - (x - c.x).powi(2)).sqrt())).map(|(y, h)| (y - h, y + h)).collect();
            chords.sort_by(|a, b| a.0.total_cmp(&b.0));
            chords.iter().fold((0.0, f64::MIN), |(sum, reached), &(low, high)| (sum + (high - low.max(reached)).max(0.0), reached.max(high))).0
        };
        let sliced: f64 = (0..1440).map(|i| slice(-80.0 + (f64::from(i) + 0.5) / 4.0) / 4.0).sum();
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

#[test]
fn the_pairs_that_are_near_are_those_that_trying_every_pair_finds() {
    crate::support::check(
        "local found = 0
         for round = 1, 60 do
           local circles, distance, expected = {}, round % 4 * 7, {}
           for index = 1, round * 2 do
             circles[index] = { x = math.random(-300, 300), y = math.random(0, round * 20), radius = math.random(0, index % 9 == 0 and 200 or 12) }
           end
           for a = 1, #circles do
             for b = a + 1, #circles do
               if geom.gap(circles[a], circles[b]) <= distance then table.insert(expected, a .. '-' .. b) end
             end
           end
           local got = geom.pairs(circles, distance)
           for index, pair in ipairs(got) do got[index] = table.concat(pair, '-') end
           assert(table.concat(got, ' ') == table.concat(expected, ' '))
           found = found + #got
         end
         print(found > 1000, #geom.pairs {}, #geom.pairs { { x = 1, y = 1, radius = 0 }, { x = 1, y = 1, radius = 0 } })",
        "true 0 1",
    );
}
