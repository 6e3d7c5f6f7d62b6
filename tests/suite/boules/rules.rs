//! The rules, through `boules.match`.

use crate::support::{Project, check, script, shipped};

const PLAY_CASES: &str = r#"
local Match = require "boules.match"
local function close(a, b, what) assert(math.abs(a - b) <= 1e-6 * math.max(1, what == "area" and b / 1000 or 1), what .. ": " .. a .. " for " .. b) end

local function apply(match, step)
  if step.play then
    local ghost, outcome = match:preview(step.play), match:play(step.play)
    assert(outcome.kind == step.outcome.kind and outcome.reason == step.outcome.reason, outcome.kind .. " for " .. step.outcome.kind)
    assert(ghost.kind == outcome.kind and ghost.reason == outcome.reason and ghost.radius == outcome.radius)
  elseif step.tick then
    match:tick(step.tick)
  else
    match:key(step.key)
  end
  assert(match.turns_left[1] == step.turns_left[1] and match.turns_left[2] == step.turns_left[2], "turns left")
end

local played = 0
for number, case in ipairs(files.yaml "cases.json") do
  if case.config.variants.obstacles then case.config.variants.obstacles = { level = number .. ".yaml" } end
  local match = Match.new(case.config)
  local resumed = nil
  for index, step in ipairs(case.steps) do
    if index == #case.steps // 2 then
      store.save("half", match:save())
      resumed = Match.load(store.load "half")
    end
    apply(match, step)
    if resumed then apply(resumed, step) end
  end
  assert(match:over() and #match.balls == #case.balls and #resumed.balls == #case.balls)
  for index, ball in ipairs(case.balls) do
    for _, key in ipairs { "x", "y", "radius", "owner" } do
      close(match.balls[index][key], ball[key], key)
      assert(resumed.balls[index][key] == match.balls[index][key])
    end
  end
  for player = 1, 2 do
    close(match:area(player), case.areas[player], "area")
  end
  assert(resumed:winner() == match:winner())
  played = played + 1
end
print(played)
"#;

#[test]
fn the_reference_matches_end_as_expected_whether_or_not_they_are_saved_halfway() {
    let cases = std::env::var("MATCHES")
        .map_or_else(|_| shipped("tests/cases/matches.json"), |path| std::fs::read_to_string(path).unwrap());
    let project = Project::with(&[("main.lua", PLAY_CASES), ("cases.json", &cases)]);
    let cases: Vec<serde_json::Value> = serde_json::from_str(&cases).unwrap();
    for (index, case) in cases.iter().enumerate() {
        project.write(&format!("{}.yaml", index + 1), format!("obstacles: {}", case["obstacles"]));
    }
    assert!(cases.len() >= 64);
    assert_eq!(project.run("run main.lua --data-dir data").ok().trim(), cases.len().to_string());
}

/// Runs `body` with `m`, a match made from `config`, and `play(x, y, radius)`, which prints the outcome.
#[track_caller]
fn rule(config: &str, body: &str, expected: &str) {
    check(&with_match(config, body), expected);
}

pub fn with_match(config: &str, body: &str) -> String {
    format!(
        "local Match = require 'boules.match'\nlocal m = Match.new {config}\n\
         local function play(x, y, radius) local o = m:play {{ x = x, y = y, radius = radius }}; print(o.reason or o.kind); return o end\n{body}"
    )
}

#[test]
fn an_outcome_says_who_played_what_and_who_decided() {
    rule(
        "{ turns = 3, variants = { taille = { budget = 200 } } }",
        "local o = play(400, 400, 80); print(o.player, o.radius, o.ball.id, o.move.x, o.by)
         o = play(400, 510, 60); print(o.player, o.kind, o.by)
         o = play(100, 100, 500); print(o.kind, o.by, m.current)",
        "placed\n1 80 1 400 nil\nopponent\n2 lost nil\nradius\nignored taille 1",
    );
}

#[test]
fn a_ball_splits_at_its_centre_on_its_row_and_on_its_column_without_rounding() {
    for (x, y, pieces) in [
        (400.0, 400, "401.0 400.0 49.0 351.0 400.0 1.0"),
        (412.5, 400, "412.5 400.0 37.5 362.5 400.0 12.5"),
        (400.0, 380, "400.0 380.0 30.0 400.0 430.0 20.0"),
    ] {
        let body = format!(
            "play(400, 400); local a, b = table.unpack(play({x}, {y}).pieces); print(a.x, a.y, a.radius, b.x, b.y, b.radius)"
        );
        rule("{}", &body, &format!("placed\nsplit\n{pieces}"));
    }
}

#[test]
fn the_rim_is_not_inside_and_tangent_is_not_overlapping() {
    rule(
        "{}",
        "play(400, 400); play(450, 400); play(50, 50); play(500, 400); play(800, 800); play(801, 0)",
        "placed\nopponent\nplaced\nplaced\nedge\noutside",
    );
}

#[test]
fn nothing_placed_is_a_draw_and_a_finished_match_ignores_everything() {
    rule(
        "{ turns = 1, variants = { sablier = true } }",
        "play(0, 0); play(0, 0); play(400, 400); m:tick(99); m:lose_turn 'x'; print(m:over(), m:winner(), m.turns_left[1], m.turns_left[2])",
        "edge\nedge\nover\ntrue nil 0 0",
    );
}

#[test]
fn three_players_take_turns_and_the_largest_area_wins() {
    rule(
        "{ players = 3, turns = 2 }",
        "play(100, 100); play(300, 100); play(500, 100); play(310, 100); play(110, 100); play(500, 300); print(m:over(), m:winner())",
        "placed\nplaced\nplaced\nsplit\nsplit\nplaced\ntrue 3",
    );
}

#[test]
fn a_late_early_end_never_lengthens_the_match_and_on_the_second_turn_lets_the_first_player_finish() {
    let config = "{ turns = 3, variants = { terminaison = true } }";
    rule(config, "m:key 't'; print(m.turns_left[1], m.turns_left[2])", "3 3");
    let body = "m:lose_turn 'x'; m:key 't'; local last; while not m:over() do last = m.current; m:lose_turn 'x' end; print(last, m.turns_played)";
    rule("{ variants = { terminaison = true } }", body, "1 11");
}

#[test]
fn obstacles_use_true_distances_the_chosen_radius_and_all_stop_growth() {
    let level = "obstacles:\n- rect: { x: 300, y: 300, width: 100, height: 100 }\n- circle: { x: 700, y: 700, radius: 10 }\n";
    let config =
        "{ variants = { obstacles = { level = 'l.yaml' }, taille = true, dynamique = { increment = 20 } } }";
    let body = "play(260, 260, 50); print(('%.3f'):format(m.balls[1].radius)); play(500, 350, 100); play(500, 350, 99)";
    let project = Project::with(&[("l.yaml", level), ("main.lua", &with_match(config, body))]);
    assert_eq!(project.run("run main.lua").ok(), "placed\n55.569\nobstacle\nplaced\n");
}

#[test]
fn a_level_scales_per_axis_and_its_radii_by_the_smaller_factor() {
    check(
        "local level = { size = { width = 800, height = 800 }, obstacles = { { circle = { x = 400, y = 400, radius = 60 } }, { rect = { x = 100, y = 100, width = 80, height = 40 } } } }
         local c, r = table.unpack(require('engine.levels').fit(level, { width = 1200, height = 400 }))
         print(c.x, c.y, c.radius, r.x, r.y, r.width, r.height)",
        "600.0 200.0 30.0 150.0 50.0 120.0 20.0",
    );
}

#[test]
fn a_random_level_has_four_to_seven_obstacles_and_follows_the_seed() {
    let body = "local counts = {}
        local function shapes(seed) math.randomseed(seed); return Match.new { variants = { obstacles = true } }.variants.active[1].state.shapes end
        for seed = 1, 60 do counts[#shapes(seed)] = true end
        print(table.concat(require('engine.data').keys(counts), ' '), shapes(5)[1].x == shapes(5)[1].x, shapes(5)[1].x == shapes(6)[1].x)";
    rule("{}", body, "4 5 6 7 true false");
}

#[test]
fn each_level_is_symmetric_leaves_room_for_a_match_and_is_harder_than_the_last() {
    let body = "for _, name in ipairs { 'facile', 'intermediaire', 'difficile' } do
          local match, legal, packed = Match.new { variants = { obstacles = { level = name } } }, 0, {}
          for x = 50, 750, 10 do for y = 50, 750, 10 do
            local ball = { x = x, y = y, radius = 50 }
            local free = not match:call('refuse', ball)
            assert(free == not match:call('refuse', { x = 800 - y, y = x, radius = 50 }), name)
            legal = legal + (free and 1 or 0)
            for _, other in ipairs(packed) do free = free and not geom.overlaps(ball, other) end
            if free then table.insert(packed, ball) end
          end end
          print(100 * legal // 71 ^ 2, #packed)
        end";
    let out = script(&with_match("{}", body)).ok();
    let figures: Vec<f64> = out.split_whitespace().map(|figure| figure.parse().unwrap()).collect();
    let [easy, _, medium, _, hard, hard_room] = figures[..] else { panic!("{out}") };
    assert!(easy > 75.0 && medium < easy - 20.0 && hard < medium - 20.0 && hard_room >= 24.0, "{out}");
}

#[test]
fn a_preview_changes_nothing_is_silent_and_gives_what_the_click_will() {
    let dice = "local dice = variant {}
        function dice:radius() print 'rolled'; audio.play 'pop'; timer.after(0, print); self.state.n = (self.state.n or 0) + 1; return math.random(10, 90) end
        return dice";
    let body = "local move = { x = 400, y = 400 }
        local first, second = m:preview(move), m:preview(move); math.random()
        local real = m:play(move)
        print(first.radius == real.radius, second.radius == real.radius, #m.balls, m.variants.active[1].state.n)";
    let project = Project::with(&[
        ("boules/variants/dice.lua", dice),
        ("main.lua", &with_match("{ variants = { dice = true } }", body)),
    ]);
    assert_eq!(project.run("run main.lua").ok(), "rolled\ntrue\ttrue\t1\t1\n\n");
}

#[test]
fn extra_fields_of_a_ball_survive_copies_saves_and_splits() {
    rule(
        "{}",
        "play(400, 400).ball.mark = { 7 }; m = Match.load(m:copy():save()); local o = play(410, 400); print(o.pieces[1].mark[1], o.pieces[2].mark[1])",
        "placed\nsplit\n7 7",
    );
}

#[test]
fn wrong_settings_are_explained_on_the_line_that_gave_them() {
    script("local Match = require 'boules.match'\nMatch.new { trns = 3 }").fails_with(&[
        "main.lua:2",
        "trns",
        "Did you mean turns?",
    ]);
    script("local Match = require 'boules.match'\nMatch.new { radius = 500 }")
        .fails_with(&["main.lua:2", "larger than the board"]);
}
