//! Both back ends show the picture of a screenshot.

use image::RgbImage;

use crate::pictures::{edges, low_res};
use crate::support::{Desktop, Project, happens};

const EVERY_SHAPE: &str = include_str!("../../scenes/every_shape.lua");
const TURNED: &str = include_str!("../../scenes/turned.lua");
const LAYERED: &str = include_str!("../../scenes/layered.lua");
const MANY_PICTURES: &str = include_str!("../../scenes/many_pictures.lua");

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
