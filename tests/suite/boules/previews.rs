//! A move that is only imagined, by the ghost or by a bot, has no effect of any kind.

use engine::runtime::Effect;

use super::{BOARD, ORANGE, balls, hover, on_board, play, with_variants};
use crate::support::Game;

/// What a variant's file holds, and what shows of it on the screen.
const WORLD: &str = "
local scenes = require 'engine.scenes'
local hum = audio.play('hit', { loop = true })
local sparks, moving = require('engine.particles').new { life = 99 }, { x = 0 }
local log, ticks, shake = io.open('log.txt', 'w'), 0, 0
local ticking = timer.every(0.01, function() ticks = ticks + 1 end)
sparks:burst(0, 0, 1)
log:write 'kept'
store.save('kept', 1)
scenes.add('other', { draw = function() gfx.text('other', 0, 0) end })
function v:draw_board(match)
  log:write '.'
  log:flush()
  local settings = match.settings
  local seen = { #sparks.list, sparks.list[1].age, moving.x, ticks, shake, math.random(1e6), audio.volume(), audio.mute(),
    engine.fullscreen(), settings.radius, settings.board.width, self.settings.enabled, self.state.n, self.n }
  for index = 1, 14 do gfx.text(tostring(seen[index]), 0, 20 * index) end
end";

const EFFECTS: [&str; 35] = [
    "print 'imagined'",
    "io.write 'imagined'",
    "audio.play 'pop'",
    "audio.tone(440)",
    "audio.music 'coin'",
    "audio.stop()",
    "audio.play('pop', { loop = true }):set { pan = 1 } audio.melody('do ré', { loop = true }):stop()",
    "hum:set { volume = 0 } hum:pause() hum:stop()",
    "audio.volume(0.5) audio.mute(true)",
    "sparks:burst(1, 1, 5)",
    "sparks:update(1)",
    "timer.after(0, function() moving.x = 1 end) timer.every(0, function() moving.x = 2 end)",
    "timer.start(function() moving.x = 3 end)",
    "timer.tween(1, moving, { x = 9 })",
    "ticking:cancel()",
    "scenes.go 'other'",
    "scenes.push 'other'",
    "scenes.nest 'other'",
    "scenes.pop()",
    "scenes.fit(300, 300)",
    "engine.quit()",
    "engine.resize(500, 500) engine.fullscreen(true)",
    "ask 'Name?'",
    "io.read()",
    "math.random() math.randomseed(5)",
    "store.save('new', 1) store.delete 'kept'",
    "local file = io.open('new.txt', 'w') file:write 'x' file:close()",
    "log:write 'imagined'",
    "log:close()",
    "files.save_level('new', { obstacles = {} })",
    "gfx.circle(400, 400, 300, 'red') gfx.clear 'red'",
    "ui.button('Hi', { key = 'escape' }) ui.dialog('Hi', function() ui.field '' end)",
    "match.settings.radius = 9 match.settings.board.width = 100 self.settings.enabled = false",
    "self.state.n = 1 self.n = 1 match.turns_left[1] = 1 match.seats[1].name = 'x' match.board.width = 400",
    "if not engine.previewing() then shake = 1 end",
];

type Files = Vec<(std::path::PathBuf, Vec<u8>)>;

/// All that a user could notice of a game in which the ghost has run `effect` for a while.
fn after_hovering(effect: &str) -> (Vec<u8>, Vec<Effect>, Files) {
    let methods = format!("{WORLD}\nfunction v:placed(match) {effect} end");
    let mut game = on_board(with_variants(&[("mine", &methods)]), "--with mine");
    hover(&mut game, 400.0, 400.0).wait(5).key("escape").sees("Resume").key("escape");
    assert!(!game.has_quit(), "{effect}");
    let pixels = engine::render::paint(&[&game.studio.frame((600, 400))], 600, 400).unwrap();
    (engine::render::png(&pixels).unwrap(), game.effects(), written(&game))
}

fn written(game: &Game) -> Files {
    let root = game.project.path("");
    let files = engine::project::tree::files_under(&root, 3).into_iter();
    let kept =
        files.filter(|path| path.extension().is_some_and(|ending| ending != "lua" && ending != "replay"));
    kept.map(|path| (path.strip_prefix(&root).unwrap().to_owned(), std::fs::read(&path).unwrap())).collect()
}

#[test]
fn whatever_a_hook_does_under_the_ghost_the_screen_the_sounds_and_the_files_are_the_same() {
    let quiet = after_hovering("");
    assert_eq!(quiet.2.len(), 2, "the log and the stored value");
    assert!(after_hovering("shake = 1") != quiet, "an effect would be noticed");
    let noticed: Vec<_> = EFFECTS.iter().filter(|effect| after_hovering(effect) != quiet).collect();
    assert!(noticed.is_empty(), "{noticed:#?}");
}

#[test]
fn particles_fly_once_for_the_click_and_leave_the_ghost_true() {
    let methods = "local sparks = require('engine.particles').new { color = 'lime' }
        function v:placed(_, outcome) sparks:burst(9, 9, 20) outcome.ball.radius = math.random(10, 90) end
        function v:draw_board() sparks:draw() end";
    let mut game = on_board(with_variants(&[("mine", methods)]), "--with mine");
    assert!(hover(&mut game, 400.0, 400.0).wait(10).shapes("lime").is_empty());
    let promised = game.shapes("#e69f004d")[0].width * 400.0 / game.shapes(BOARD)[0].width;
    assert_eq!(play(&mut game, 400.0, 400.0).shapes("lime").len(), 20);
    assert_eq!(balls(&game, ORANGE), [[400, 400, promised.round() as i32]]);
}

#[test]
fn a_match_that_was_put_back_after_an_error_follows_the_config_again() {
    let project = with_variants(&[("mine", "function v:turn_ended() oops() end")]);
    project.write("boules.yaml", "radius: 50");
    let mut game = on_board(project, "--with mine");
    game.may_break = true;
    play(&mut game, 400.0, 400.0).fault();
    game.edit("boules/variants/mine.lua", "oops()", "").save("boules.yaml", "radius: 70").wait(40);
    assert_eq!(balls(play(&mut game, 200.0, 200.0), ORANGE), [[200, 200, 70]]);
}
