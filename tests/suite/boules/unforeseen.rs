//! Five variants of `tests/mods/` that go far from the game, and use nothing but its hooks.

use super::{ORANGE, SKY, at, balls, on_board, play, run_match};
use crate::support::{Game, Project, assert_has, shipped};

const MODS: [&str; 5] = ["power_ups", "patrol", "together", "disc", "bridge"];

fn installed() -> Project {
    let project = Project::new();
    for name in MODS {
        project.write(&format!("boules/variants/{name}.lua"), shipped(&format!("tests/mods/{name}.lua")));
    }
    project
}

#[track_caller]
fn rules(variants: &str, body: &str, expected: &str) {
    let body = format!("local computer = require 'boules.computer'\n{body}");
    assert_eq!(run_match(&installed(), &format!("{{ variants = {{ {variants} }} }}"), &body).ok(), expected);
}

fn hover(game: &mut Game, x: f32, y: f32) -> &mut Game {
    let point = at(game, x, y);
    game.hover(point)
}

fn save_and_load(mut game: Game) -> Game {
    game.press("Pause").press("Save and quit");
    let mut game = game.reopen("boules");
    game.press("Load").press("Resume");
    game
}

#[test]
fn a_power_up_is_taken_by_the_click_and_not_by_the_ghost() {
    let mut game = on_board(installed(), "--with power_ups");
    let items = game.shapes("gold");
    assert_eq!(items.len(), 3);
    game.hover(items[0].centre()).wait(10).shot("mod-power-ups");
    assert_eq!(game.shapes("gold"), items, "no spark, and nothing taken");
    game.click(items[0].centre()).wait(5).shot("mod-power-ups-taken");
    assert_eq!(game.shapes("gold").len(), 3 + 30);
    let left = game.wait(90).shapes("gold");
    assert!(left.len() == 3 && !left.contains(&items[0]));
    assert_eq!(save_and_load(game).shapes("gold"), left);
}

#[test]
fn power_ups_take_effect_and_the_bots_go_for_them() {
    rules(
        "power_ups = true",
        "m.variants.active[1].state.items[1] = { x = 400, y = 400, radius = 18, kind = 'big' }
        play(400, 400) m:lose_turn 'x' print(m:preview({ x = 400, y = 400 }).radius // 1)
        m.variants.active[1].state.items[1] = { x = 400, y = 400, radius = 18, kind = 'again' }
        play(400, 400) print(m.turns_left[1])
        for _, bot in ipairs { 'moyen', 'difficile' } do print(computer.play(m, bot).taken ~= nil) end",
        "placed\n70.0\nplaced\n14\ntrue\ntrue",
    );
}

#[test]
fn the_patrol_moves_while_a_player_thinks_and_stops_in_the_pause_and_in_a_save() {
    let mut game = on_board(installed(), "--with patrol");
    play(&mut game, 400.0, 660.0);
    hover(&mut game, 400.0, 560.0).sees_no("Touches the patrol").wait(120).shot("mod-patrol");
    assert_eq!(balls(game.wait(90), ORANGE), [[400, 660, 30]]);
    let place = game.press("Pause").shapes("#ff5040")[0];
    assert_eq!(
        game.wait(60)
            .press("Save and quit")
            .press("Load")
            .press("Resume")
            .sees("Pause")
            .shapes("#ff5040")
            .len(),
        1
    );
    assert!((game.shapes("#ff5040")[0].y - place.y).abs() < 10.0);
    let [x, y] = game.shapes("#ff5040")[0].centre();
    game.hover([x, y]).sees("Touches the patrol");
}

#[test]
fn the_bots_keep_off_the_patrol_s_way() {
    rules(
        "patrol = true",
        "for _ = 1, 4 do computer.play(m, 'moyen') end
        local before = m:area { 1, 2 } for _ = 1, 120 do m:tick(0.1) end print(#m.balls, m:area { 1, 2 } == before)",
        "4 true",
    );
}

#[test]
fn simultaneous_moves_stay_secret_through_a_save_and_are_played_together() {
    let mut game = on_board(installed(), "--with together");
    play(&mut game, 200.0, 200.0).sees("Player 1 has chosen.").sees_no("\n14\n");
    let mut game = save_and_load(game);
    hover(&mut game, 230.0, 200.0).sees_no("Clash").sees_no("Touches").shot("mod-together");
    assert_eq!((balls(&game, ORANGE).len(), game.shapes("#56b4e94d").len()), (0, 1));
    play(&mut game, 600.0, 600.0).sees_no("has chosen");
    assert_eq!([balls(&game, ORANGE), balls(&game, SKY)], [[[200, 200, 50]], [[600, 600, 50]]]);
    play(&mut game, 400.0, 300.0);
    play(&mut game, 400.0, 380.0).shot("mod-together-clash");
    assert_eq!(game.screen().matches("Turn lost: Clash").count(), 2);
    assert_eq!(game.screen().matches("\n13\n").count(), 2);
}

#[test]
fn other_variants_see_a_postponed_move_once() {
    rules(
        "together = true, taille = true, dynamique = true, sablier = true",
        "play(200, 200, 60) play(600, 600, 999) m:tick(4) play(600, 600, 40)
        print(m.turns_played, m.current, m.balls[1].radius, m.balls[2].radius, m.variants.active[3]:left(1))
        play(200, 600, 10) m:tick(5) print(m.turns_played, #m.balls)",
        "postponed\nradius\npostponed\n2 1 70 45 340\npostponed\n4 3",
    );
}

#[test]
fn bots_that_play_at_once_neither_see_nor_copy_each_other_s_plan() {
    rules(
        "together = true",
        "local other = Match.load(m:save())
        m:play { x = 100, y = 100 } other:play { x = 700, y = 700 }
        print(computer.play(m, 'moyen').move.x == computer.play(other, 'moyen').move.x)
        m = Match.new { turns = 4, variants = { together = true } }
        while not m:over() do computer.play(m, 'moyen') end print(m.turns_played, #m.balls >= 4)",
        "true\n8 true",
    );
}

#[test]
fn a_round_board_has_its_own_edge_floor_and_area() {
    let mut game = on_board(installed(), "--with disc,scores --set turns=1");
    hover(&mut game, 60.0, 60.0).sees("Off the board");
    play(&mut game, 60.0, 60.0).sees_no("\n0\n");
    play(&mut game, 400.0, 50.5);
    hover(game.key("s"), 130.0, 670.0).sees("Too close to the edge").sees("1.6%").shot("mod-disc");
    let mut game = save_and_load(game);
    play(&mut game, 130.0, 670.0).wait(150).sees("Player 1 wins!").sees("1.6%").shot("mod-disc-victory");
}

#[test]
fn on_a_round_board_the_bots_lose_no_turn_and_still_choose_their_radius() {
    rules(
        "disc = true, taille = true",
        "print(computer.play(m, 'moyen').radius > 300)
        m = Match.new { turns = 3, variants = { disc = true } }
        for _, bot in ipairs { 'facile', 'moyen', 'difficile' } do print(computer.play(m, bot).kind) end",
        "true\nplaced\nplaced\nplaced",
    );
}

#[test]
fn a_bridge_wins_at_once_against_a_larger_area_and_the_screen_says_why() {
    for [lang, winner, why] in
        [["en", "Player 1 wins!", "The bridge is built."], ["fr", "Joueur 1 gagne !", "Le pont est fini."]]
    {
        let mut game = on_board(installed(), &format!("--with bridge --lang {lang}"));
        // The first move is lost, which leaves the other player a ball ahead.
        for (x, y) in [(5.0, 80.0), (200.0, 230.0), (280.0, 380.0), (360.0, 530.0), (440.0, 680.0)] {
            play(&mut game, x, 400.0).sees_no("★");
            play(&mut game, 700.0, y);
        }
        hover(&mut game, 501.0, 400.0).sees("★").shot("mod-bridge");
        play(&mut game, 501.0, 400.0).wait(150).sees(winner).sees(why).shot("mod-bridge-victory");
    }
}

#[test]
fn a_bot_builds_a_bridge_and_it_wins_for_the_team() {
    rules(
        "bridge = true, equipes = true",
        "while not m:over() do
          if m.current % 2 == 0 then computer.play(m, 'moyen') else m:lose_turn 'x' end
        end
        m = Match.load(m:save()) print(m.turns_played <= 12, m:end_reason(), table.unpack(m:winners()))",
        "true bridge 2 4",
    );
}

#[test]
fn under_any_mix_with_the_built_in_variants_the_rules_hold_and_a_saved_match_ends_the_same() {
    rules(
        "",
        "local MODS = { 'power_ups', 'patrol', 'together', 'disc', 'bridge' }
        local placed = 0
        for set = 0, 63 do
          local variants = {}
          for _, name in ipairs(require('boules.game').order) do variants[name] = math.random(2) == 1 end
          for bit, name in ipairs(MODS) do variants[name] = set >> (bit - 1) & 1 == 1 end
          m = Match.new { turns = 6, variants = variants }
          local twin = Match.load(m:save())
          while not m:over() do
            local move, wait = { x = math.random() * 800, y = math.random() * 800 }, math.random() * 5.5
            local promised, outcome = m:as_seen():preview(move), m:play(move)
            assert(outcome.kind == 'postponed' or promised.kind == outcome.kind and promised.radius == outcome.radius)
            twin:play(move) m:tick(wait) twin:tick(wait)
            for _, a in ipairs(m.balls) do
              assert(m:margin(a) > -1e-6)
              for _, b in ipairs(m.balls) do assert(m:allied(a.owner, b.owner) or geom.gap(a, b) > -1e-6) end
            end
            twin = Match.load(twin:save())
          end
          assert(twin:over() and twin:score(1) == m:score(1) and twin:winner() == m:winner())
          placed = placed + #m.balls
        end
        print(placed > 250)",
        "true",
    );
}

#[test]
fn all_five_go_together_on_screen_and_in_a_tournament() {
    let all = MODS.join(",");
    let mut game = on_board(installed(), &format!("--with {all},equipes,dynamique,obstacles"));
    for (x, y) in [(400.0, 100.0), (100.0, 400.0), (400.0, 700.0), (700.0, 400.0)] {
        play(&mut game, x, y);
    }
    hover(&mut game, 400.0, 400.0).sees("Team A").shot("mod-all");
    let out = game.project.run(&format!("arena boules facile moyen --set turns=2 --with {all}")).ok();
    assert_has(&out, &["moyen 1–0 facile"]);
    assert!(!out.contains("forfeit"), "{out}");
}
