//! Rays, sweeps, bounces, particles and tile maps.

use engine::geometry::{Circle, Rect, Shape};
use rand::{RngExt, SeedableRng};

use crate::support::{Project, assert_has, check, script};

#[test]
fn a_sweep_stops_where_small_steps_would_first_touch() {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut hits = 0;
    for _ in 0..3000 {
        let mut number = |most: f64| random.random_range(0.0..most);
        let [first, second, (dx, dy)] = [0; 3].map(|_| (number(200.0) - 100.0, number(200.0) - 100.0));
        let [a, b] = [0; 2].map(|_| [number(3.0).floor(), number(40.0), number(40.0)]);
        let shape = |[kind, width, height]: [f64; 3], (x, y)| match kind {
            0.0 => Shape::Rect(Rect { x, y, width, height }),
            _ => Shape::Circle(Circle { x, y, radius: width }),
        };
        let (obstacle, at) =
            (shape(b, second), |share: f64| shape(a, (first.0 + share * dx, first.1 + share * dy)));
        if at(0.0).overlaps(obstacle) {
            continue;
        }
        let hit = at(0.0).sweep(dx, dy, 1.0, obstacle);
        let reached = hit.map_or(1.0, |hit| hit.share);
        assert!((0..=200).all(|step| at(reached * f64::from(step) / 200.0).gap(obstacle) > -1e-7));
        if let Some(hit) = hit {
            let away =
                shape(a, (first.0 + hit.share * dx + hit.normal.x, first.1 + hit.share * dy + hit.normal.y));
            assert!(at(hit.share).gap(obstacle).abs() < 1e-7 && (away.gap(obstacle) - 1.0).abs() < 1e-6);
            hits += 1;
        }
    }
    assert!(hits > 150, "{hits}");
}

#[test]
fn segments_and_rays_miss_what_is_behind_beyond_or_parallel() {
    check(
        "local o, ball = { x = 0, y = 0 }, { x = 10, y = 0, radius = 2 }
        print(geom.segment(o, { x = 7, y = 0 }, ball), geom.ray(o, { x = -1, y = 0 }, ball), geom.ray(o, o, ball), geom.ray(o, { x = 1, y = 0 }, ball).normal.x)
        print(geom.crossing(o, { x = 1, y = 1 }, { x = 0, y = 1 }, { x = 1, y = 2 }), geom.crossing(o, { x = 1, y = 0 }, { x = 2, y = -1 }, { x = 2, y = 1 }))",
        "nil nil nil -1.0\nnil nil",
    );
}

#[test]
fn a_fast_ball_never_leaves_its_box_and_collisions_keep_momentum_and_energy() {
    check(
        "local walls = { { x = -1, y = -1, width = 102, height = 1 }, { x = -1, y = 100, width = 102, height = 1 },
          { x = -1, y = -1, width = 1, height = 102 }, { x = 100, y = -1, width = 1, height = 102 }, { x = 50, y = 50, radius = 9 } }
        local ball = { x = 20, y = 20, radius = 3, vx = 9000, vy = 9000 }
        for _ = 1, 2000 do
          geom.move(ball, 1 / 60, walls)
          assert(geom.inside(ball, { x = 0, y = 0, width = 100, height = 100 }) and not geom.overlaps(ball, walls[5]))
        end
        print(('%.0f'):format(geom.vector(ball.vx, ball.vy):length()))
        local a, b = { x = 0, y = 0, radius = 5, vx = 9, vy = 1, mass = 3 }, { x = 6, y = 6, radius = 5, vx = -2, vy = 0, mass = 1 }
        geom.collide(a, b)
        print(('%.6f %.6f %.6f'):format(3 * a.vx + b.vx, 3 * (a.vx ^ 2 + a.vy ^ 2) + b.vx ^ 2 + b.vy ^ 2, math.abs(geom.gap(a, b))))
        local box = { x = 0, y = 90, width = 10, height = 10, vx = 50, vy = 50 }
        geom.move(box, 1, walls, { bounce = 0 })
        print(box.x, box.y)",
        "12728\n25.000000 250.000000 0.000000\n50.0 90.0",
    );
    script("geom.move({ x = 0, y = 0, radius = 1 }, 1, {})").fails_with(&["main.lua:1", "vx = 100"]);
}

#[test]
fn particles_fly_their_way_and_are_drawn() {
    let source = "local particles = require 'engine.particles'
        local jet = particles.new { color = 'red', angle = 0, spread = 0, speed = 600 }
        function init() jet:burst(0, 100, 30) end function update(dt) jet:update(dt) end function draw() jet:draw() end";
    let mut game = Project::with(&[("main.lua", source)]).play("main.lua");
    let flying = game.wait(10).shapes("red");
    assert!(
        flying.len() == 30
            && flying.iter().all(|one| one.centre()[0] > 20.0 && (one.centre()[1] - 100.0).abs() < 0.01)
    );
    assert!(game.wait(50).shapes("red").is_empty());
}

const MAP: &str = "size: 10\ntiles:\n  '#': { solid: true, color: red }\n  1: { color: blue }\nmap: |\n  #...#\n  #.1.#\n  #####\n";

#[test]
fn a_body_slides_along_tiles_without_catching_and_the_map_follows_its_file() {
    let source = "local map, hero = require('engine.tilemap').load 'map.yaml', { x = 10, y = 0, width = 8, height = 8 }
        function update(dt) hero.vx, hero.vy = 60, 5000 sides = map:move(hero, dt) end function draw() map:draw() end";
    let mut game = Project::with(&[("main.lua", source), ("map.yaml", MAP)]).play("main.lua");
    assert_eq!(game.wait(30).value("hero.x, hero.y, sides"), "32.0, 12.0, {bottom = true, right = true}");
    assert_eq!((game.shapes("red").len(), game.shapes("blue")[0].x), (9, 20.0));
    game.value("map:set(25, 15)");
    assert_eq!(game.edit("map.yaml", "#.1.#\n  #####", "#11..#\n  ######").wait(30).value("hero.x"), "42.0");
    assert_eq!(game.shapes("blue").iter().map(|tile| tile.x).collect::<Vec<_>>(), [10.0]);
}

#[test]
fn a_faulty_map_is_explained() {
    for (from, to, why) in [
        ("#.1.#", "#.x.#", "row 2 of the drawing holds \"x\""),
        ("size", "sise", "Did you mean size?"),
        ("size: 10", "size: 0", "size must be"),
        ("size: 10", "size: 10\nversion: 3", "version must be 1 or 2"),
        (MAP, "3", "it needs tiles"),
    ] {
        let project = Project::with(&[
            ("main.lua", "require('engine.tilemap').load 'map.yaml'"),
            ("map.yaml", &MAP.replace(from, to)),
        ]);
        assert_has(&project.run("run main.lua").err, &["map.yaml", why]);
    }
}

#[test]
fn a_mistake_with_a_method_or_a_vector_is_told_in_the_caller_s_terms() {
    for (source, said) in [
        ("print(geom.vector(1, 2) + 1)", "go between two vectors"),
        ("print(geom.vector(1, 2) * geom.vector(1, 2))", "by a number"),
        ("require('engine.particles').new():burst(geom.vector(1, 2), 10)", "argument 1, x, must be a number"),
        ("print(geom.vector(1, 2):dot(3))", "argument 1, other, must be a table"),
        ("gfx.camera({ zoom = 2 }, print)", "camera.x and camera.y"),
    ] {
        script(source).fails_with(&["main.lua:1", said]);
    }
}

#[test]
fn a_burst_can_be_aimed() {
    check(
        "local p = require('engine.particles').new { angle = 0, spread = 0 } p:burst(0, 0, 1, nil, math.pi / 2)
         print(p.list[1].vy > 0, math.abs(p.list[1].vx) < 1e-9)",
        "true true",
    );
}
