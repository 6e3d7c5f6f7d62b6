//! Canvases: what is painted on them, what is read from them, and what becomes of them in a reload or a copy.

use super::{assert_colors, drawing, screen};
use crate::support::{Project, plain_png, script, start};

#[test]
fn what_is_painted_on_a_canvas_looks_as_it_would_in_the_window() {
    let shapes = [
        "gfx.circle(100, 300, 70, '#ff000080')",
        "gfx.line(0, 590, 790, 400, 'gold', { width = 5 })",
        "gfx.text('Élan', 300, 200, 'white', { size = 90 })",
        "gfx.image('assets/icon.png', 500, 20, { angle = 1 })",
        "gfx.layer({ blend = 'add' }, function() gfx.circle(120, 300, 99, 'blue', { gradient = 'transparent' }) end)",
    ];
    let direct = screen(&drawing(&shapes.join(" "), &[]));
    for painting in [shapes.join(" "), shapes.join(" end) c:paint(function() ")] {
        let body =
            format!("local c = gfx.canvas(800, 600) c:paint(function() {painting} end) gfx.image(c, 0, 0)");
        let painted = screen(&drawing(&body, &[]));
        assert!(direct.data().iter().zip(painted.data()).all(|(a, b)| a.abs_diff(*b) <= 2), "{painting}");
    }
}

#[test]
fn a_copy_goes_its_own_way_and_a_stored_canvas_comes_back() {
    let project = Project::with(&[(
        "main.lua",
        "local saved = store.load 'drawing'
         if saved then return print(gfx.canvas(saved):get(1, 1)) end
         local c = gfx.canvas(70, 70) c:clear 'orange' c:set(1, 1, 'red')
         local copy = require('engine.data').copy(c)
         c:set(1, 1, 'blue') copy:paint(function() gfx.rect(2, 2, 1, 1, 'lime') end)
         print(copy:get(1, 1)) print(c:get(2, 2))
         c:set(5, 5, 'white') store.save('drawing', c)",
    )]);
    assert_eq!(project.run("run main.lua").ok(), "255\t0\t0\t255\n255\t165\t0\t255\n");
    assert_eq!(project.run("run main.lua").ok(), "0\t0\t255\t255\n");
}

#[test]
fn a_reload_keeps_what_was_painted_in_play_unless_the_canvas_was_edited() {
    let source = "local speed, ground = 1, gfx.canvas(50, 50)
        ground:paint(function() gfx.clear 'green' end)
        ground:set(3, 3, 'red')
        function key_pressed() ground:set(9, 9, 'gold') end
        function draw() gfx.image(ground, 0, 0) end";
    let mut game = start(source);
    game.key("a").edit("main.lua", "= 1,", "= 2,").wait(1).sees_no("ground");
    assert_colors(&game, &[(0, 0, "green"), (3, 3, "red"), (9, 9, "gold")]);
    game.edit("main.lua", "(3, 3", "(4, 4").wait(1).sees("main.lua — ground: repainted").sees_no("pixels");
    assert_colors(&game, &[(3, 3, "green"), (4, 4, "red")]);
    game.key("a").edit("main.lua", "50, 50", "90, 60").wait(1);
    assert_colors(&game, &[(89, 59, "green"), (4, 4, "red"), (90, 0, "black")]);
}

#[test]
fn a_canvas_made_from_a_file_follows_that_file() {
    let project =
        Project::with(&[("main.lua", "local c = gfx.canvas 'a.png' function draw() gfx.image(c, 0, 0) end")]);
    project.write("a.png", plain_png([255, 0, 0]));
    assert_colors(project.play("main.lua").save("a.png", plain_png([0, 0, 255])).wait(1), &[(1, 1, "blue")]);
}

#[test]
fn after_an_error_in_paint_the_window_is_drawn_on_again() {
    let body = "local c = gfx.canvas(9, 9)
        pcall(c.paint, c, function() gfx.clear 'red' error 'no' end)
        gfx.rect(20, 0, 9, 9, 'blue') gfx.image(c, 0, 0)
        if not fixed then c:paint(function() gfx.circel() end) end";
    let mut game =
        Project::with(&[("main.lua", &format!("function draw() {body} end"))]).play_broken("main.lua");
    game.wait(2).sees("gfx.circle").edit("main.lua", "not fixed", "false").wait(2);
    assert_colors(&game, &[(0, 0, "black"), (20, 0, "blue")]);
}

#[test]
fn mistakes_are_explained() {
    for (code, parts) in [
        ("gfx.canvas(0, 10)", &["main.lua:1", "from 1 to 4096, not 0 and 10"][..]),
        ("gfx.canvas(10 / 3)", &["whole numbers", "nil"]),
        ("gfx.canvas 'nowhere.png'", &["nowhere.png"]),
        ("c:set(1, 1, 'rde')", &["Canvas:set", "color", "\"red\""]),
        ("c:set(nil, 1, 'red')", &["Canvas:set", "x, must be a number"]),
        ("c.get(1, 1)", &[":get"]),
        ("c:paint()", &["Canvas:paint", "a function"]),
        ("c:fill({ 1, 1, 1, 1, 1 }, { 'red' })", &["5 items", "2 × 2 takes 4"]),
        ("c:fill({ 1 }, { 'rde' })", &["in the palette, 1 must give a colour", "\"red\""]),
        ("c:paint(function() timer.wait(1) end)", &["timer.wait cannot be used", "canvas:paint"]),
        ("local function again() c:paint(again) end again()", &["at most 8"]),
        ("c:clear 'red' c.width = 3 gfx.image(c, 0, 0)", &["has been damaged"]),
        ("gfx.image({}, 0, 0)", &["gfx.image", "a path or a canvas"]),
        ("c:paint(function() for _ = 1, 2e6 do gfx.rect(0, 0, 1, 1) end end)", &["shapes"]),
    ] {
        script(&format!("local c = gfx.canvas(2, 2) {code}")).fails_with(parts);
    }
}

#[test]
fn canvases_count_towards_the_memory_limit_and_are_freed() {
    let making = "local kept = {} for n = 1, 40 do
          local c = gfx.canvas(512, 512) c:paint(function() gfx.clear 'red' end) kept[KEY] = c
        end print 'done'";
    let run = |key| {
        Project::with(&[("main.lua", &making.replace("KEY", key))]).run("run main.lua --memory-limit 16")
    };
    assert_eq!(run("1").ok(), "done\n");
    run("n").fails_with(&["memory"]);
}

#[test]
fn a_trace_shows_a_canvas_by_its_size() {
    let source = "local c = gfx.canvas(3, 2)\nc:set(1, 1, 'red')\ngfx.image(c, 0, 0)\nprint(c)";
    let trace = Project::with(&[("main.lua", source)]).run("trace main.lua --json").ok();
    assert!(trace.contains("height"), "{trace}");
    assert!(!trace.contains("dot"), "{trace}");
    assert!(!trace.contains("pixels"), "{trace}");
}
