//! Billard, Tenaille and Glouton.

use super::{ORANGE, at, balls, on_board, play};
use crate::support::{Project, check};

const PRELUDE: &str = r#"
local Match = require "boules.match"
local function show(match)
  for _, ball in ipairs(match.balls) do print(("%d %.0f %.0f %.0f"):format(ball.owner, ball.x, ball.y, ball.radius)) end
end
"#;

#[track_caller]
fn rules(source: &str, expected: &str) {
    check(&(PRELUDE.to_owned() + source), expected);
}

#[test]
fn a_billiard_ball_rolls_through_the_middle_and_bounces_off_the_edge() {
    rules(
        "local match = Match.new { variants = { billard = { distance = 854 } } }
        print(#match:play({ x = 100, y = 400 }).path) show(match)",
        "3\n1 550 400 50",
    );
}

#[test]
fn a_billiard_ball_chips_the_opposing_ball_that_it_hits() {
    rules(
        "local match = Match.new { variants = { billard = { distance = 304 } } }
        match:add_ball { x = 400, y = 400, owner = 2 }
        match:play { x = 100, y = 400 } show(match)",
        "2 400 400 40\n1 200 400 50",
    );
}

#[test]
fn a_pincer_captures_what_lies_between_its_two_balls_within_reach() {
    for (x, owner) in [(360, 1), (361, 2)] {
        rules(
            &format!(
                "local match = Match.new {{ variants = {{ tenaille = true }} }}
                for _, x in ipairs {{ 100, 230, {x} }} do match:play {{ x = x, y = 400 }} end
                print(match.balls[2].owner)"
            ),
            &owner.to_string(),
        );
    }
}

#[test]
fn the_glutton_eats_what_lies_on_its_way_to_the_new_ball() {
    rules(
        "local match = Match.new { variants = { glouton = true } }
        match:add_ball { x = 490, y = 400, owner = 2 }
        match:play { x = 700, y = 400 } show(match)
        print(match:play({ x = 520, y = 400 }).reason)",
        "1 700 400 50\nglutton",
    );
}

#[test]
fn a_ball_that_the_glutton_eats_whole_is_left_with_no_radius_and_never_a_negative_one() {
    rules(
        "for x = 480, 600, 20 do
          local match = Match.new { variants = { glouton = true } }
          local ball = match:play({ x = x, y = 400 }).ball
          io.write(('%.0f/%d '):format(ball.radius, #match.balls))
        end",
        "0/0 0/0 0/0 0/0 11/1 31/1 50/1",
    );
}

#[test]
fn under_any_mix_opposing_balls_never_overlap_and_the_ghost_is_what_the_click_gives() {
    rules(
        r#"local placed = 0
        for set = 0, 31 do
          local variants = {}
          for bit, name in ipairs { "billard", "tenaille", "glouton", "obstacles", "dynamique" } do
            variants[name] = set >> (bit - 1) & 1 == 1
          end
          local match = Match.new { variants = variants }
          while not match:over() do
            local move = { x = math.random() * 800, y = math.random() * 800 }
            local promised, outcome = match:preview(move), match:play(move)
            assert(promised.kind == outcome.kind and promised.ball.x == outcome.ball.x)
            placed = placed + (outcome.kind == "placed" and 1 or 0)
            for _, a in ipairs(match.balls) do
              assert(geom.margin(a, match.board) > -1e-6)
              for _, b in ipairs(match.balls) do assert(a.owner == b.owner or geom.gap(a, b) > -1e-6) end
            end
            match = Match.load(match:save())
          end
        end
        print(placed > 300)"#,
        "true",
    );
}

#[test]
fn the_shot_is_aimed_shown_beforehand_and_animated() {
    let mut game = on_board(Project::new(), "--with billard,glouton,tenaille");
    let point = at(&game, 100.0, 100.0);
    game.keys("c c").click(point).wait(10);
    let [[rolling, ..]] = balls(&game, ORANGE)[..] else { panic!() };
    assert!((101..300).contains(&rolling), "{rolling}");
    play(game.wait(60), 700.0, 100.0).wait(60);
    let point = at(&game, 120.0, 500.0);
    game.hover(point).shot("boules-extras");
}
