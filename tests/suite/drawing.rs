//! Sprites, fonts, music and captures, down to their pixels and samples.

use engine::sound::Mixer;

use crate::pictures::assert_colors;
use crate::support::{Game, Project, script, wav};

fn drawn(body: &str) -> Game {
    let project = Project::with(&[("main.lua", &format!("function draw() {body} end"))]);
    // Four frames of one pixel by two: each has its colour above, and white below.
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
    image::RgbaImage::from_fn(4, 2, |x, y| image::Rgba(if y == 0 { colors[x as usize] } else { [255; 4] }))
        .save(project.path("sheet.png"))
        .unwrap();
    project.play("main.lua")
}

#[test]
fn a_frame_of_a_sheet_is_flipped_tinted_and_turned_and_no_neighbour_bleeds_in() {
    let sprite = |options| {
        drawn(&format!("gfx.image('sheet.png', 100, 100, {{ columns = 4, scale = 40, {options} }})"))
    };
    assert_colors(
        &sprite("frame = 2"),
        &[(100, 100, "lime"), (139, 100, "lime"), (120, 179, "white"), (141, 100, "black")],
    );
    assert_colors(
        &sprite("frame = 3, flip_y = true, pixel_art = true"),
        &[(120, 139, "white"), (120, 140, "blue")],
    );
    assert_colors(
        &sprite("frame = 4, color = 'red', centered = true"),
        &[(100, 62, "red"), (100, 138, "red"), (125, 100, "black")],
    );
    assert_colors(
        &sprite("angle = math.pi / 2, pixel_art = true"),
        &[(150, 140, "red"), (90, 140, "white"), (120, 105, "black")],
    );
    assert_colors(
        &drawn("gfx.image('sheet.png', 0, 0, { width = 400, flip_x = true })"),
        &[(5, 5, "yellow"), (395, 5, "red")],
    );
    script("gfx.image('assets/sprites.png', 0, 0, { columns = 4, frame = 0 })")
        .fails_with(&["no frame 0", "The first is 1"]);
}

#[test]
fn the_config_makes_every_image_pixel_art() {
    let mut game = drawn("gfx.image('sheet.png', 0, 0, { width = 400 })");
    assert_colors(
        game.save("main.yaml", "window: { pixel_art: true }"),
        &[(99, 99, "red"), (100, 99, "lime"), (100, 100, "white")],
    );
}

#[test]
fn a_font_of_the_user_s_is_measured_reloaded_and_explained_when_damaged() {
    let project = Project::with(&[(
        "main.lua",
        "function draw() gfx.text('iiii', 0, 0, 'red', { font = 'my.ttf' }) end",
    )]);
    project.write("my.ttf", dejavu::sans_mono::regular());
    let mut game = project.play("main.lua");
    let width = |font| format!("gfx.measure('iiii', {{ font = '{font}' }})");
    assert_eq!(game.value(&width("my.ttf")), game.value(&width("mono")));
    assert_eq!(game.save("my.ttf", dejavu::sans::bold()).value(&width("my.ttf")), game.value(&width("bold")));
    game.may_break = true;
    game.save("my.ttf", "not a font").sees("The font my.ttf cannot be read");
    script("gfx.text('a', 0, 0, 'red', { font = 'Arial' })").fails_with(&["path of a TTF file"]);
}

#[test]
fn music_loops_goes_on_through_a_reload_and_follows_its_line() {
    let project = Project::with(&[("main.lua", "audio.music('a.wav')\nfunction draw() end")]);
    project.write("a.wav", wav(44_100, &[8192, 16384, 0]));
    project.write("b.wav", wav(44_100, &[-8192; 3]));
    let mut game = project.play("main.lua");
    let mut mixer = Mixer::default();
    let mut heard = |game: &mut Game| {
        game.cues().into_iter().for_each(|cue| mixer.take(cue));
        let mut output = [0.0; 8];
        mixer.fill(&mut output);
        [0, 2, 4, 6].map(|index| output[index])
    };
    assert_eq!(heard(&mut game), [0.25, 0.5, 0.0, 0.25]);
    assert_eq!(heard(game.edit("main.lua", "draw() end", "draw() x = 1 end")), [0.5, 0.0, 0.25, 0.5]);
    assert_eq!(heard(game.edit("main.lua", "'a.wav'", "'b.wav', { volume = 0.5 }")), [-0.125; 4]);
    game.value("audio.music()");
    assert_eq!(heard(game.edit("main.lua", "x = 1", "x = 2")), [0.0; 4]);
}

#[test]
fn f11_fills_the_screen_and_f12_saves_a_picture() {
    let mut game = drawn("gfx.clear 'red'");
    assert_eq!(game.key("f11").key("f5").value("engine.fullscreen()"), "true");
    game.key("f12").sees("main-1.png").key("f12").sees("main-2.png");
    let picture = image::open(game.project.path("main-1.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (800, 600));
    assert_eq!(picture[(9, 9)].0, [255, 0, 0]);
}

#[test]
fn a_replay_becomes_a_gif_of_the_same_length() {
    let project =
        Project::with(&[("main.lua", "function draw() gfx.clear(timer.now() <= 1 and 'red' or 'blue') end")]);
    project.run("run main.lua --frames 120 --record run.replay").ok();
    project.run("replay run.replay --gif run.gif").ok();
    let seen = || {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frames =
            options.read_info(std::fs::File::open(project.path("run.gif")).unwrap()).unwrap().into_iter();
        frames
            .flatten()
            .map(|frame| (frame.width, frame.delay, frame.buffer[..3].to_vec()))
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(), [(640, 100, vec![255, 0, 0]), (640, 200, vec![0, 0, 255])]);
    project.run("replay run.replay --gif run.gif --from 0.5 --to 1.25").ok();
    assert_eq!(seen(), [(640, 50, vec![255, 0, 0]), (640, 125, vec![0, 0, 255])]);
    project.run("replay run.replay --gif none/run.gif").fails_with(&["Cannot write"]);
}
