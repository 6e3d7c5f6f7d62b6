//! Each shortcut that is taken for speed gives what the long way gives.

use engine::render::Color;

use crate::support::{Desktop, Game, Project, start};

const GAMES: [&str; 3] = ["boules", "morpion", "pendu"];

/// Counts the calls of `gfx.clear`, which a menu makes once each time that it is drawn.
const COUNT_DRAWS: &str = "local clear = gfx.clear
    draws = 0
    function gfx.clear(...) draws = draws + 1 return clear(...) end";

fn draws_in(game: &mut Game, steps: u32) -> u32 {
    let before: u32 = game.value("draws").parse().unwrap();
    game.wait(steps);
    game.value("draws").parse::<u32>().unwrap() - before
}

#[test]
fn a_menu_that_rests_is_drawn_for_a_second_after_any_input() {
    let mut game = start(&format!("{COUNT_DRAWS}\nrequire 'boules'"));
    game.wait(100);
    // Asking for the count is itself an input.
    assert_eq!(draws_in(&mut game, 300), 60);
}

#[test]
fn a_menu_does_not_rest_while_something_else_could_change_it() {
    for extra in ["function update() end", "function draw() end", "timer.every(1000, function() end)"] {
        let source = format!("{COUNT_DRAWS}\nrequire 'boules'\n{extra}");
        let mut game = start(&source);
        assert_eq!(draws_in(&mut game, 200), 200, "{extra}");
    }
}

#[test]
fn a_menu_that_rests_shows_at_each_step_what_it_would_have_drawn() {
    for name in GAMES {
        let never_rests = format!("require '{name}'\nfunction draw() end");
        let mut pair = [format!("require '{name}'"), never_rests].map(|source| start(&source));
        let moves: [fn(&mut Game); 4] = [
            |_| {},
            |game| _ = game.hover([700.0, 200.0]),
            |game| _ = game.click([700.0, 200.0]),
            |game| _ = game.keys("tab tab"),
        ];
        for (index, make_move) in moves.into_iter().enumerate() {
            pair.iter_mut().for_each(make_move);
            // Morpion's picture moves for its first seconds.
            for step in 0..if index == 0 { 450 } else { 80 } {
                let [resting, drawn] = pair.each_mut().map(|game| game.wait(1).studio.checksum());
                assert_eq!(resting, drawn, "{name}, {step} steps after move {index}");
            }
        }
    }
}

#[test]
fn an_image_with_no_option_is_drawn_as_with_an_empty_table_of_them() {
    for config in ["", "window: { pixel_art: true }"] {
        let checksums = ["", ", {}"].map(|options| {
            let source = format!(
                "function draw()
                   gfx.image('assets/icon.png', -0.0, 3.5{options})
                   gfx.transform({{ scale = 0.3, angle = 1 }}, function() gfx.image('assets/icon.png', 90, 9{options}) end)
                 end"
            );
            let mut game = Project::with(&[("main.lua", &source), ("main.yaml", config)]).play("main.lua");
            game.wait(1).studio.checksum()
        });
        assert_eq!(checksums[0], checksums[1], "{config}");
    }
}

#[test]
fn any_byte_of_a_hexadecimal_colour_is_read_as_the_standard_library_reads_it() {
    for place in 1..=8 {
        for byte in 0..=u8::MAX {
            let mut text = *b"#1a2B3c4D";
            text[place] = byte;
            let digits = str::from_utf8(&text[1..]).ok().filter(|_| byte != b'+');
            let expected = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
            assert_eq!(
                Color::parse_hex(&text).map(|color| u32::from_be_bytes(color.0)),
                expected,
                "{text:?}"
            );
        }
    }
}

/// More quads than a batch holds, of every kind.
const CROWD: &str = "function draw()
  for n = 0, 9999 do
    local x, y = n % 100 * 8, n // 100 * 6
    gfx.rect(x, y, 8, 6, gfx.rgb(n % 256, 90, n // 40))
  end
  gfx.rect(40, 40, 300, 200, 'gold', { gradient = 'teal', direction = 'right' })
  gfx.circle(600, 400, 90, 'white', { gradient = 'transparent' })
  gfx.text('Crowd', 60, 300, 'white', { size = 40 })
end";

#[test]
fn the_gpu_draws_the_same_with_instances_and_on_opengl_2_which_has_none() {
    let Some(mut desktop) = Desktop::open(Project::with(&[("main.lua", CROWD)]), "1280x900") else { return };
    desktop.project.run("run main.lua --frames 1 --screenshot cpu.png").ok();
    let expected = image::open(desktop.project.path("cpu.png")).unwrap().into_rgb8();
    for version in ["3.3COMPAT", "2.1"] {
        let mut command = desktop.project.command("play main.lua");
        command.env("ENGINE_RENDERER", "gpu").env("MESA_GL_VERSION_OVERRIDE", version);
        desktop.start(command, "lua");
        desktop.until(&format!("the screenshot's picture, on OpenGL {version}"), |desktop| {
            let shown = desktop.picture();
            shown.dimensions() == expected.dimensions()
                && shown.iter().zip(expected.iter()).all(|(ours, theirs)| ours.abs_diff(*theirs) <= 4)
        });
    }
}
