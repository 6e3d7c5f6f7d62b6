//! The real window. These tests need Xvfb and xdotool, and say so when they are missing.

use image::RgbImage;

use crate::boules::{ORANGE, SKY, at};
use crate::pictures::{edges, low_res};
use crate::support::{Desktop, Project, Run, assert_has, edited, happens, shipped};

const EVERY_SHAPE: &str = include_str!("../scenes/every_shape.lua");

const TURNED: &str = include_str!("../scenes/turned.lua");

const LAYERED: &str = include_str!("../scenes/layered.lua");

/// The mean difference between channels, and the share of pixels that differ by over a quarter of the range.
fn difference(a: &RgbImage, b: &RgbImage) -> (f64, f64) {
    assert_eq!(a.dimensions(), b.dimensions());
    let gaps: Vec<_> = a.as_raw().iter().zip(b.as_raw()).map(|(a, b)| f64::from(a.abs_diff(*b))).collect();
    let count = gaps.len() as f64;
    (gaps.iter().sum::<f64>() / count, gaps.iter().filter(|gap| **gap > 64.0).count() as f64 / count)
}

#[test]
fn the_window_and_the_screenshot_show_the_same_picture() {
    let near_the_top = ["main.lua", "turned.lua", "layered.lua"].map(|game| (game, (100, 60)));
    for (game, probe) in near_the_top.into_iter().chain([("boules.lua", (60, 600))]) {
        let project =
            Project::with(&[("main.lua", EVERY_SHAPE), ("turned.lua", TURNED), ("layered.lua", LAYERED)]);
        project.write("serif.ttf", dejavu::serif::regular());
        let Some(mut desktop) = Desktop::open(project, "1280x900") else { return };
        desktop.project.run(&format!("run {game} --frames 3 --screenshot cpu.png")).ok();
        let cpu = image::open(desktop.project.path("cpu.png")).unwrap().into_rgb8();
        for (renderer, most) in [("gpu", 0.5), ("cpu", 1e-9)] {
            desktop.play_with(renderer, game);
            desktop.until("a picture", |desktop| {
                desktop.picture().get_pixel_checked(probe.0, probe.1).is_some_and(|pixel| pixel[0] > 200)
            });
            // The screenshot is of the third frame, and a busy machine may still be showing the first.
            desktop.until(&format!("the screenshot's picture of {game}, with {renderer}"), |desktop| {
                let (mean, far) = difference(&desktop.picture(), &cpu);
                mean < most && far < 0.0001
            });
        }
    }
}

#[test]
fn on_the_gpu_tiles_leave_no_seam() {
    let floors = edges::TILES.map(|tile| format!("function() {} end", edges::floor_of(tile))).join(", ");
    let source = format!(
        "function draw()
           for column, floor in ipairs {{ {floors} }} do
             for row = 0, 3 do
               camera = {{ x = row / 2, y = 0.3, zoom = 1.4 + row / 7, angle = row // 2 * (row + 0.4) }}
               gfx.clip(160 * column - 160, 150 * row, 160, 150, floor)
             end
           end
         end"
    );
    let project = Project::with(&[("main.lua", &source)]);
    project.write("white.png", edges::white());
    let Some(mut desktop) = Desktop::open(project, "1280x900") else { return };
    desktop.play_with("gpu", "main.lua");
    desktop.until("nothing but white", |desktop| desktop.picture().iter().all(|channel| *channel == 255));
}

#[test]
fn a_low_resolution_window_opens_large_with_the_same_pixels_on_both_back_ends() {
    let clicks = "\nfunction mouse_pressed(x, y) print(x // 1, y // 1) end";
    let project = Project::with(&[
        ("main.lua", &(low_res::SHAPES.to_owned() + clicks)),
        ("main.yaml", low_res::CONFIG),
    ]);
    let Some(mut desktop) = Desktop::open(project, "1280x900") else { return };
    desktop.project.run("run main.lua --frames 1 --screenshot small.png").ok();
    let small = image::open(desktop.project.path("small.png")).unwrap().into_rgb8();
    let enlarged = RgbImage::from_fn(14 * 64, 14 * 48, |x, y| *small.get_pixel(x / 14, y / 14));
    for renderer in ["gpu", "cpu"] {
        desktop.play_with(renderer, "main.lua");
        desktop.until("the enlarged picture", |desktop| desktop.picture() == enlarged);
        desktop.click([14.0 * 20.5, 14.0 * 30.5]);
        desktop.prints("20.0\t30.0");
    }
}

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
    assert_eq!((desktop.ended(), desktop.err().as_str()), (0, ""));
}

#[test]
fn every_way_of_saving_is_seen_and_an_error_shows_until_it_is_fixed() {
    let source = |color: &str| format!("require 'witness' function draw() gfx.clear '{color}' end");
    let project =
        Project::with(&[("Élève 1/jeu.lua", &source("red")), ("Élève 1/witness.lua", "return true")]);
    let Some(mut desktop) = Desktop::open(project, "900x700") else { return };
    desktop.play("'Élève 1/jeu.lua'");
    desktop.shows([5.0, 5.0], "red");
    let (project, path) = (&desktop.project, desktop.project.path("Élève 1/jeu.lua"));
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
fn a_resized_or_dense_window_is_drawn_sharp_and_clicks_keep_their_coordinates() {
    let source = "function draw() gfx.rect(100, 100, 100.5, 100, 'red') end function mouse_pressed(x, y) print(x, y); audio.play 'pop' end";
    let files = [
        ("main.lua", source),
        ("main.yaml", "window: { width: 400, height: 300 }"),
        ("dense", "Xft.dpi: 192\n"),
    ];
    let Some(mut desktop) = Desktop::open(Project::with(&files), "1700x1000") else { return };
    desktop.tool("xrdb -nocpp dense");
    desktop.play("main.lua");
    desktop.shows([400.0, 300.0], "red");
    assert_eq!((desktop.picture().dimensions(), desktop.picture()[(401, 300)].0), ((800, 600), [0; 3]));
    desktop.xdotool("windowsize WINDOW 1600 900");
    desktop.shows([500.0, 300.0], "red");
    desktop.click([500.0, 600.0]);
    // There is no sound device here, and the game goes on in silence.
    desktop.click([200.0, 0.0]);
    desktop.prints("100.0\t200.0\n0.0\t0.0\n");
    assert_eq!(desktop.err(), "");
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
fn text_animated_from_size_8_to_400_stays_readable() {
    let source = "local size = 8
        function update() size = math.min(400, size + 2) end
        function draw() gfx.clear(size == 400 and 'navy' or 'black') gfx.text('Wé@M', 0, 50, 'white', { size = size }) end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.project.run("run main.lua --frames 200 --screenshot cpu.png").ok();
    desktop.play_with("gpu", "main.lua");
    desktop.shows([5.0, 5.0], "navy");
    let (mean, far) =
        difference(&desktop.picture(), &image::open(desktop.project.path("cpu.png")).unwrap().into_rgb8());
    assert!(mean < 0.5 && far < 0.0001, "{mean} on average, {far} far apart");
}

#[test]
fn a_window_too_large_for_the_screen_opens_smaller() {
    let Some(mut desktop) = Desktop::open(Project::new(), "1366x768") else { return };
    desktop.play("boules.lua");
    assert_eq!(desktop.picture().dimensions(), (1152, 768));
}

#[test]
fn an_azerty_keyboard_gives_what_its_keys_say_and_composes_accents() {
    let source = "function key_pressed(key) if #key == 1 then io.write(key, input.down 'key_q' and '@q' or '', ' ') end end
        function text_typed(typed) io.write('<', typed, '>') end function draw() gfx.clear 'red' end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.tool("setxkbmap fr");
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    // By key code: A, é 2, Shift and the same, AltGr and à 0, then ^ e, and ¨ i.
    desktop.xdotool("key 24 11 keydown 50 key 11 keyup 50 keydown 108 key 19 keyup 108 key 34 26 keydown 50 key 34 keyup 50 key 31");
    desktop.prints("<a>a@q <é>2 <2>2 <@>0 <ê>e <ï>i ");
}

#[test]
fn a_first_picture_that_never_changes_is_painted_without_waiting_for_input() {
    let Some(desktop) = Desktop::open(Project::with(&[("main.lua", "error 'oops'")]), "900x700") else {
        return;
    };
    // Not through `play`, which moves the mouse.
    let mut game = desktop.on_display("play main.lua").stderr(std::process::Stdio::null()).spawn().unwrap();
    let is_painted = happens(|| {
        // The pixels come last, and the middle of the screen is in the second half of the file.
        let screen = desktop.tool("xwd -silent -root");
        screen[screen.len() / 2..].iter().any(|byte| *byte != 0)
    });
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(is_painted);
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

#[test]
fn a_drag_goes_on_outside_the_window_and_ends_where_the_button_is_released() {
    let source = "local last
        function draw() gfx.clear 'red' end
        function update()
          local x, y = input.mouse()
          if input.mouse_down() and x ~= last then print('at', x, y) end
          last = x
        end
        function mouse_pressed() print 'down' end
        function mouse_released(x, y) print('up', x, y) end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "1200x800") else { return };
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    desktop.xdotool("mousedown 1");
    desktop.prints("down");
    // Out, further out, back in, and out again.
    for (x, y) in [(900, 700), (1000, 650), (60, 70), (950, 20)] {
        desktop.xdotool(&format!("mousemove --window WINDOW {x} {y}"));
        desktop.prints(&format!("at\t{x}.0\t{y}.0\n"));
    }
    desktop.xdotool("mouseup 1");
    desktop.prints("at\t950.0\t20.0\nup\t950.0\t20.0\n");
    assert_eq!(desktop.out().matches("up").count(), 1);
}

#[test]
fn keys_clicks_and_the_wheel_arrive_in_the_order_in_which_they_were_made() {
    let source = "local steps = 0
        function update() steps = steps + 1 end
        function draw() gfx.clear 'red' gfx.text(steps, 100, 100) end
        function key_pressed(key) io.write('+', key, ' ') end
        function key_released(key) io.write('-', key, ' ') end
        function mouse_pressed(_, _, button) io.write('+', button, ' ') end
        function mouse_released(_, _, button) io.write('-', button, ' ') end
        function wheel_moved() io.write('wheel ') end";
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", source)]), "900x700") else { return };
    desktop.tool("setxkbmap fr");
    desktop.play("main.lua");
    desktop.shows([5.0, 5.0], "red");
    // By key code: A, é 2, the keypad's End, and " 3. Only X11's own event tells the top row from the keypad.
    let burst = "keydown --delay 0 24 mousedown 1 key --delay 0 11 87 mouseup 1 keyup --delay 0 24 \
        mousedown 4 mouseup 4 key --delay 0 12 ";
    desktop.xdotool(burst.repeat(5).trim());
    desktop.prints(&"+a +left +2 -2 +end -end -left -a wheel +3 -3 ".repeat(5));
}

const MANY_PICTURES: &str = include_str!("../scenes/many_pictures.lua");

#[test]
fn pictures_that_share_the_atlas_or_overflow_it_are_drawn_as_the_cpu_draws_them() {
    let project = Project::with(&[("main.lua", MANY_PICTURES)]);
    let save = |name: String, [width, height]: [u32; 2], square: u32, seed: u32| {
        // Every square is far in colour from its neighbours, so that any bleeding shows.
        let color = |x: u32, y: u32| {
            let number = x / square + 3 * (y / square) + seed;
            image::Rgb([number % 2 * 255, number / 2 % 2 * 255, seed * 6].map(|part| part as u8))
        };
        RgbImage::from_fn(width, height, color).save(project.path(&name)).unwrap();
    };
    for number in 0..40 {
        save(format!("medium{number}.png"), [500, 500], 20, number);
        save(format!("tiny{number}.png"), [4, 4], 1, number);
    }
    save("large.png".into(), [700, 8], 1, 0);
    let Some(mut desktop) = Desktop::open(project, "900x700") else { return };
    desktop.project.run("run main.lua --frames 3 --screenshot cpu.png").ok();
    let cpu = image::open(desktop.project.path("cpu.png")).unwrap().into_rgb8();
    desktop.play_with("gpu", "main.lua");
    desktop.shows([5.0, 595.0], "navy");
    let picture = desktop.picture();
    let worst = picture.iter().zip(cpu.iter()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst <= Some(4), "a channel is {worst:?} apart");
}
