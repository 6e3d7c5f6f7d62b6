//! A match of Boules outlives whatever is typed into its files.

use engine::runtime::Status;
use rand::{RngExt, SeedableRng};

use crate::boules::{ORANGE, SKY, at, balls, on_board, play};
use crate::support::{Game, Project, edited, shipped};

const PATH: &str = "boules/variants/mine.lua";
const MINE: &str = "local mine = variant { settings = { size = 30 } }
function mine:radius(match, radius)
  return self.settings.size
end
function mine:draw_board(match)
  gfx.text('mine', 10, 10)
end
return mine
";

fn modded() -> Game {
    let project = Project::with(&[(PATH, MINE), ("boules.yaml", "variants: { mine: { size: 30 } }")]);
    let mut game = on_board(project, "--with mine");
    play(&mut game, 200.0, 200.0).may_break = true;
    game
}

#[test]
fn a_faulty_variant_is_named_and_the_match_goes_on_without_it() {
    for (from, to) in [
        ("return self.settings", "return self.setings"),
        ("gfx.text", "gfx.txet"),
        ("return mine", "retrun mine"),
        ("return mine", ""),
    ] {
        let mut game = modded();
        play(game.edit(PATH, from, to), 600.0, 600.0).sees("Variant at fault: mine").shot("error-variant");
        game.press_over("Go on without mine (F6)").may_break = false;
        play(
            game.sees("goes on without mine").save("boules.yaml", "turns: 9\nvariants: { mine: true }"),
            600.0,
            200.0,
        );
        assert_eq!(balls(&game, ORANGE), [[200, 200, 30]], "{to}");
        assert_eq!(balls(&game, SKY), [[600, 200, 50]], "{to}");
        play(game.save(PATH, MINE).wait(3), 200.0, 600.0);
        assert_eq!(balls(&game, ORANGE)[1], [200, 600, 30]);
    }
}

#[test]
fn a_game_starts_without_a_variant_that_does_not_compile() {
    let mut game = Project::with(&[(PATH, "def mine():")]).play_broken("boules --lang fr --with mine");
    game.sees("Variante en cause : mine")
        .shot("error-start")
        .key("f6")
        .sees("Jouer")
        .key("f5")
        .sees("def n'existe pas");
}

#[test]
fn variants_are_switched_during_a_match_from_the_config_or_the_pause_menu() {
    let mut game = on_board(Project::with(&[(PATH, MINE)]), "");
    play(game.save("boules.yaml", "variants: { mine: true }").wait(1), 100.0, 100.0);
    play(game.press("Pause").press("mine").press("Resume"), 300.0, 100.0);
    play(game.press("Pause").press("Hourglass").press("mine").press("Resume").sees("5 s"), 500.0, 100.0);
    play(game.save("boules.yaml", "variants: { mine: false }").wait(1), 700.0, 100.0);
    assert_eq!(balls(&game, ORANGE), [[100, 100, 30], [500, 100, 30]]);
    assert_eq!(balls(&game, SKY), [[300, 100, 50], [700, 100, 50]]);
}

/// Each is a file, a text in it, and what it may become: `N` is a small number.
const HARMLESS: [(&str, &str, &str); 9] = [
    (PATH, "'mine', 10", "'mine', N"),
    (PATH, "return mine", "local calls = N function mine:tick() calls = calls + 1 end\nreturn mine"),
    ("boules/match.lua", "local DRAW = 1e-6", "local DRAW = Ne-7"),
    (
        "boules/match.lua",
        "function Match:copy()",
        "function Match:extra_N() return self end\nfunction Match:copy()",
    ),
    ("boules/view.lua", "local SPEED = 11", "local SPEED = 20 + N"),
    ("boules/screens/board.lua", "local LAST_LOOK = 1.2", "local LAST_LOOK = 1.N"),
    ("boules.lua", "scenes.fit(1100, 720)", "scenes.fit(1100, 720) counter = N"),
    ("boules.yaml", "turns: 21", "turns: 21 # N"),
    ("levels/facile.yaml", "x: 1", "x: N"),
];

/// The same, for edits that stop the game.
const BROKEN: [(&str, &str, &str); 14] = [
    (PATH, "return self.settings.size", "return self.size_N.x"),
    (PATH, "return self.settings.size", "return 'N'"),
    (PATH, "return self.settings.size", "return 1 + self:radius()"),
    (PATH, "return mine", "function mine:turn_ended(match) match.balls = {} error 'N' end return mine"),
    (PATH, "'mine', 10", "“mine”, N"),
    (PATH, "return mine", "while true do end"),
    (PATH, "return mine", ""),
    ("boules/match.lua", "local function split(", "def split("),
    ("boules/match.lua", "  self:add_ball(ball)\n", "  self:add_ball(ball) self:ad_N()\n"),
    ("boules/view.lua", "local SPEED = 11", "local SPEED = nil"),
    ("boules/screens/board.lua", "gfx.clear(theme.background)", "gfx.clear(N)"),
    ("boules.lua", "\"victory\",", "\"victoire\","),
    ("boules.yaml", "turns: 21", "turns: -N"),
    ("levels/facile.yaml", "radius: 1", "radius: -N"),
];

#[test]
fn two_hundred_seeded_edits_half_of_them_broken_leave_the_match_whole_and_playable() {
    let original = |path: &str| match path {
        PATH => MINE.to_owned(),
        "boules.yaml" => "turns: 21\nvariants: { mine: true, obstacles: { level: facile } }".into(),
        "levels/facile.yaml" => "obstacles: [circle: { x: 1, y: 799, radius: 1 }]".into(),
        _ => shipped(&format!("scripts/{path}")),
    };
    let project = Project::new();
    HARMLESS.iter().for_each(|(path, ..)| project.write(path, original(path)));
    let mut game = on_board(project, "--time-limit 1 --record run.replay");
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(4);
    let mut moves = 0;
    let mut errors = 0;
    let spot = |moves: i32| [80 + 90 * (moves % 8), 80 + 90 * (moves / 8), 30];
    let click = |game: &mut Game, moves| {
        game.click(at(game, spot(moves)[0] as f32, spot(moves)[1] as f32)).wait(1).runtime().fault().is_some()
    };
    game.may_break = true;
    for round in 0..100 {
        let mut edit = |game: &mut Game, (path, from, to): (&str, &str, &str)| {
            game.save(
                path,
                edited(&original(path), from, &to.replace('N', &random.random_range(1..10).to_string())),
            )
            .wait(1);
        };
        let broken = BROKEN[(round * 5 + round / 14) % BROKEN.len()];
        edit(&mut game, broken);
        // Some only fail once a move is made.
        errors += u32::from(game.runtime().fault().is_some() || click(&mut game, moves));
        let mends: Vec<_> = HARMLESS.into_iter().filter(|(path, ..)| *path == broken.0).collect();
        edit(&mut game, mends[round % mends.len()]);
        game.wait(2);
        assert_eq!(game.runtime().status(), &Status::Running, "after {broken:?}");
        assert_eq!(game.runtime().fault(), None, "after {broken:?}");
        if round % 5 < 2 {
            assert!(!click(&mut game, moves));
            moves += 1;
        }
    }
    let expected = |first| (first..40).step_by(2).map(spot).collect::<Vec<_>>();
    assert_eq!(errors, 100);
    assert_eq!(balls(game.wait(60), ORANGE), expected(0));
    assert_eq!(balls(&game, SKY), expected(1));
    play(&mut game, 400.0, 700.0);
    play(&mut game, 1.0, 1.0).wait(150).sees("Player 1 wins!");
    game.studio.finish().unwrap();
    assert_eq!(game.project.run("replay run.replay --headless").status, 0);
}
