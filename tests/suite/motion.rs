//! A map that follows its file, and the messages of mistakes with maps, vectors and particles.

use crate::support::{Project, assert_has, script};

const MAP: &str = "size: 10\ntiles:\n  '#': { solid: true, color: red }\n  1: { color: blue }\nmap: |\n  #...#\n  #.1.#\n  #####\n";

#[test]
fn a_body_slides_along_tiles_without_catching_and_the_map_follows_its_file() {
    let source = "local map, hero = require('engine.tilemap').load 'map.yaml', { x = 10, y = 0, width = 8, height = 8 }
        function update(dt) hero.vx, hero.vy = 60, 5000 sides = map:move(hero, dt) end function draw() map:draw() end";
    let mut game = Project::with(&[("main.lua", source), ("map.yaml", MAP)]).play("main.lua");
    assert_eq!(game.wait(30).value("hero.x, hero.y, sides"), "32.0, 12.0, {bottom = true, right = true}");
    assert_eq!(game.shapes("red").len(), 9);
    assert_eq!(game.shapes("blue")[0].x, 20.0);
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
        ("geom.move({ x = 0, y = 0, radius = 1 }, 1, {})", "vx = 100"),
        ("gfx.camera({ zoom = 2 }, print)", "camera.x and camera.y"),
    ] {
        script(source).fails_with(&["main.lua:1", said]);
    }
}
