//! Games that are played in a window, and edited meanwhile.

use crate::boules::{ORANGE, SKY, at};
use crate::support::{Desktop, Project, Run, assert_has, edited, shipped};

#[test]
fn a_match_is_played_with_real_clicks_while_a_variant_and_a_level_are_edited() {
    let variant = "local v = variant {}\nfunction v:radius(_, radius) return radius end\nfunction v:turn_ended(_, o) print(o.kind, o.reason or o.radius) end\nreturn v";
    let project = || {
        let level = shipped("levels/facile.yaml");
        let config = "turns: 3\nvariants: { obstacles: true }";
        Project::with(&[
            ("boules/variants/mine.lua", variant),
            ("levels/facile.yaml", &level),
            ("boules.yaml", config),
        ])
    };
    let Some(mut desktop) = Desktop::open(project(), "1280x900") else { return };
    desktop.play("boules.lua");
    // The same game, played without a window, tells where things are.
    let mut twin = project().play("boules.lua");
    for label in ["mine", "Play", "Next", "Easy", "Next"] {
        desktop.press_like(twin.wait(30), label);
        twin.press(label);
    }
    let point = |x, y| at(&twin, x, y);
    desktop.shows(point(400.0, 400.0), "#59627f");
    desktop.click(point(100.0, 400.0));
    desktop.click(point(700.0, 400.0));
    desktop.shows(point(715.0, 420.0), SKY);

    desktop.project.write("boules/variants/mine.lua", edited(variant, "return radius", "return radius + 30"));
    desktop.project.write(
        "levels/facile.yaml",
        edited(&shipped("levels/facile.yaml"), "x: 400, y: 400", "x: 400, y: 100"),
    );
    desktop.shows(point(400.0, 100.0), "#59627f");
    for (x, y) in [(400.0, 400.0), (400.0, 100.0), (400.0, 700.0), (10.0, 10.0)] {
        desktop.click(point(x, y));
    }
    desktop.prints("placed\t50\nplaced\t50\nplaced\t80\nlost\tobstacle\nplaced\t80\nlost\tedge\n");

    for _ in 0..6 {
        let corner = at(&twin, 1.0, 1.0);
        // Too slow for a double click.
        twin.wait(31).click(corner);
    }
    let [x, y] = twin.wait(90).find("Replay").unwrap();
    desktop.shows([x - 120.0, y], "#ffc24b");
    let point = |x, y| at(&twin, x, y);
    for (x, y, color) in [(115.0, 420.0, ORANGE), (715.0, 420.0, SKY), (465.0, 420.0, ORANGE)] {
        desktop.shows(point(x, y), color);
    }
    desktop.click(twin.find("Quit").unwrap());
    assert_eq!(desktop.ended(), 0);
    assert_eq!(desktop.err(), "");
}

#[test]
fn every_way_of_saving_is_seen_and_an_error_shows_until_it_is_fixed() {
    let source = |color: &str| format!("require 'witness' function draw() gfx.clear '{color}' end");
    let project =
        Project::with(&[("Élève 1/jeu.lua", &source("red")), ("Élève 1/witness.lua", "return true")]);
    let Some(mut desktop) = Desktop::open(project, "900x700") else { return };
    desktop.play("'Élève 1/jeu.lua'");
    desktop.shows([5.0, 5.0], "red");
    let project = &desktop.project;
    let path = desktop.project.path("Élève 1/jeu.lua");
    // Twice as Vim does: the old file moves away, and a new one takes its name.
    for color in ["blue", "lime"] {
        std::fs::rename(&path, path.with_extension("lua~")).unwrap();
        project.write("Élève 1/jeu.lua", source(color));
        desktop.shows([5.0, 5.0], color);
    }
    // An empty file is one that is being saved. The edit of a second file shows that the engine has looked at both.
    project.write("Élève 1/jeu.lua", "");
    project.write("Élève 1/witness.lua", "print 'looked'");
    desktop.prints("looked");
    desktop.shows([5.0, 5.0], "lime");
    project.write("Élève 1/jeu.lua", "function draw() gfx.clear 'lime' ed");
    desktop.shows([400.0, 300.0 + 2.0], "#1b2138");
    project.write("Élève 1/new", source("navy"));
    std::fs::rename(project.path("Élève 1/new"), &path).unwrap();
    desktop.shows([400.0, 302.0], "navy");
    assert_has(&desktop.err(), &["Élève 1/jeu.lua:1"]);
}

#[test]
#[cfg(unix)]
fn a_first_variant_appears_in_the_open_menu_and_create_opens_the_editor() {
    let project = Project::new();
    project.set_opener("echo \"$1\" > opened");
    let Some(mut desktop) = Desktop::open(project, "1280x900") else { return };
    desktop.play("boules.lua");
    desktop.shows([60.0, 600.0], "#ffc24b");
    desktop.project.write("boules/variants/mine.lua", "print 'found' return variant {}");
    desktop.prints("found");
    desktop.click(Project::new().play("boules").find("Create my variant").unwrap());
    desktop.until("the editor", |desktop| {
        std::fs::read_to_string(desktop.project.path("opened"))
            .is_ok_and(|path| path.ends_with("boules/variants/my_variant.lua\n"))
    });
}

#[test]
fn the_window_outlives_an_endless_loop_and_its_run_can_be_rewound_saved_and_watched() {
    let source = "local color = 'red'\nfunction draw() gfx.clear(color) end\nfunction mouse_pressed()\n  color = 'blue'\nend";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.play("main.lua --time-limit 1");
    desktop.shows([5.0, 5.0], "red");
    desktop.project.write("main.lua", format!("{source}\nwhile true do end"));
    desktop.until("the error", |desktop| desktop.err().contains("main.lua:6"));
    desktop.until("its screen", |desktop| desktop.picture().get_pixel(400, 302).0 != [255, 0, 0]);
    desktop.project.write("main.lua", source);
    desktop.shows([400.0, 302.0], "red");
    desktop.click([5.0, 5.0]);
    desktop.shows([5.0, 5.0], "blue");
    desktop.xdotool("key F2 F3 F10");
    desktop.xdotool("type 'color = \"lime\"'");
    desktop.xdotool("key Return");
    desktop.shows([5.0, 300.0], "lime");
    desktop.shows([795.0, 300.0], "#1b2138");
    // The start of the timeline, and then one step.
    desktop.click([419.0, 93.0]);
    desktop.until("the start", |desktop| desktop.picture().get_pixel(5, 300).0 != [0, 255, 0]);
    desktop.xdotool("key F8");
    desktop.shows([5.0, 300.0], "red");

    desktop.launch("replay main-1.replay");
    desktop.shows([5.0, 300.0], "blue");
}

#[test]
fn a_window_too_large_for_the_screen_opens_smaller() {
    let Some(mut desktop) = Desktop::open(Project::new(), "1366x768") else { return };
    desktop.play("boules.lua");
    assert_eq!(desktop.picture().dimensions(), (1152, 768));
}

#[test]
fn the_window_grows_for_the_panel_and_for_the_stepper_and_the_game_keeps_its_size() {
    let source = "engine.resize(400, 500)
        function draw() gfx.rect(380, 480, 20, 20, 'red') end
        function mouse_pressed() engine.resize(450, 500) end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "1280x800") else { return };
    desktop.play("main.lua");
    let takes = |size| desktop.until(&format!("{size:?}"), |desktop| desktop.picture().dimensions() == size);
    desktop.shows([390.0, 490.0], "red");
    desktop.xdotool("key F3");
    takes((800, 600));
    desktop.shows([795.0, 495.0], "#1b2138");
    desktop.shows([390.0, 540.0], "red");
    desktop.xdotool("key F1");
    takes((1200, 700));
    desktop.xdotool("key Escape");
    takes((800, 600));
    desktop.xdotool("key F3");
    takes((400, 500));

    desktop.xdotool("key F5 F3");
    takes((800, 600));
    desktop.click([5.0, 300.0]);
    takes((850, 600));
    desktop.xdotool("key F3");
    takes((450, 500));
}

#[test]
fn a_bench_makes_its_steps_and_ends_with_the_median() {
    let project = Project::with(&[
        ("main.lua", "function update() print 'step' end"),
        ("bad.lua", "function draw() x() end"),
    ]);
    let Some(desktop) = Desktop::open(project, "800x600") else { return };
    let bench = |script| Run::of(desktop.on_display(&format!("play {script} --bench 7")), "");
    let out = bench("main.lua").ok();
    let words: Vec<_> = out.lines().last().unwrap().split(' ').collect();
    assert!(matches!(words[..], ["median", time, "ms"] if time.parse::<f64>().is_ok()), "{out}");
    assert!(out.starts_with(&("step\n".repeat(7) + "frames 7\n")), "{out}");
    bench("bad.lua").fails_with(&["bad.lua:1"]);
}
