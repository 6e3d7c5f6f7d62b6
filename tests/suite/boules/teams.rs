//! The hooks `allied` and `winners`, and the variant Équipes.

use super::{at, on_board, play, run_match, with_variants};
use crate::support::{Project, assert_has, edited, shipped};

/// `others` are more variants. `ball(owner, x, y)` adds one, and `list` prints a list.
#[track_caller]
fn teams(others: &str, body: &str, expected: &str) {
    let helpers = "local function ball(owner, x, y) return m:add_ball { owner = owner, x = x, y = y } end
        local function list(items) print(table.concat(items, ',')) end";
    let config = format!("{{ turns = 6, variants = {{ equipes = true, {others} }} }}");
    assert_eq!(run_match(&Project::new(), &config, &format!("{helpers}\n{body}")).ok(), expected);
}

#[test]
fn allies_overlap_and_are_not_split_but_opponents_are() {
    teams(
        "",
        "print(m.players) play(400, 400) play(100, 100) play(410, 400) play(490, 400) play(110, 100)",
        "4\nplaced\nplaced\nplaced\nopponent\nsplit",
    );
}

#[test]
fn a_team_scores_the_union_of_its_balls_and_wins_together() {
    teams(
        "",
        "list(m:winners()) print(m:winner())
        ball(1, 100, 100) ball(3, 100, 100) ball(2, 400, 400) list(m:winners())
        ball(4, 410, 400) list(m:winners()) print(m:winner(), m:score(2) == m:score(4), m:score(1) == m:area(1))
        m:finish(3) list(m:winners()) list(Match.load(m:save()):winners())
        m:finish() list(m:winners()) print(m:winner())",
        "\nnil\n\n2,4\n2 true true\n1,3\n1,3\n\nnil",
    );
}

#[test]
fn without_a_variant_the_winners_are_the_winner_or_nobody() {
    let body =
        "print(#m:winners(), m:allied(1, 1), m:allied(1, 2)) play(400, 400) print(table.unpack(m:winners()))
        m:finish { 2, 1 } print(table.unpack(m:winners()))";
    assert_eq!(run_match(&Project::new(), "{}", body).ok(), "0 true false\nplaced\n1\n1 2");
    run_match(&Project::new(), "{}", "m:finish { 3 }").fails_with(&["main.lua:4", "players from 1 to 2"]);
}

#[test]
fn a_variant_may_name_the_winners_whatever_the_scores() {
    let least = "function v:winners(match, winners) if winners[1] then return { 3 - winners[1], 3 - winners[1] } end end";
    let body = "play(400, 400) print(m:winner(), #m:winners())";
    assert_eq!(
        run_match(&with_variants(&[("a", least)]), "{ variants = { a = true } }", body).ok(),
        "placed\n2 1"
    );
}

#[test]
fn allies_do_not_stop_each_other_s_growth() {
    teams(
        "dynamique = true",
        "local a, b, c, d = ball(1, 100, 100), ball(3, 200, 100), ball(1, 100, 500), ball(2, 200, 500)
        m:lose_turn 'x' print(a.radius == 55, b.radius == 55, c.radius == 50, d.radius == 50)",
        "true true true true",
    );
}

#[test]
fn a_pincer_closes_on_an_ally_s_ball_spares_allies_and_takes_a_whole_heap() {
    teams(
        "tenaille = true",
        "ball(3, 100, 400) local caught, heaped = ball(2, 230, 400), ball(4, 230, 480)
        play(360, 400) print(caught.owner, heaped.owner)
        m.current = 1 ball(1, 100, 700) local ally = ball(3, 230, 700) play(360, 700) print(ally.owner)",
        "placed\n1 1\nplaced\n3",
    );
}

#[test]
fn a_billiard_ball_does_not_chip_an_ally() {
    teams("billard = true", "local ally = ball(3, 400, 400) play(100, 400) print(ally.radius)", "placed\n50");
}

#[test]
fn a_ball_that_is_nobody_s_is_nobody_s_ally() {
    teams("", "ball(0, 400, 400) m.current = 2 play(410, 400) print(m:score(2))", "split\n0.0");
}

#[test]
fn under_any_other_variants_opponents_never_overlap_and_a_team_wins_as_one() {
    teams(
        "",
        "local names = { 'billard', 'tenaille', 'glouton', 'obstacles', 'dynamique', 'taille' }
        local won, shared = 0, 0
        for set = 0, 63 do
          local variants = { equipes = true, sablier = true, scores = true, terminaison = true }
          for bit, name in ipairs(names) do variants[name] = set >> (bit - 1) & 1 == 1 end
          m = Match.new { turns = 7, variants = variants }
          while not m:over() do
            local move = { x = math.random() * 800, y = math.random() * 800 }
            assert(m:preview(move).kind == m:play(move).kind)
            m:key(math.random(20) == 1 and 't' or 's')
            m:tick(math.random() * 5.5)
            for _, pair in ipairs(geom.pairs(m.balls)) do
              local a, b = m.balls[pair[1]], m.balls[pair[2]]
              assert((a.owner - b.owner) % 2 == 0 or geom.gap(a, b) > -1e-6)
              if a.owner ~= b.owner and geom.overlaps(a, b) then shared = shared + 1 end
            end
            if math.random(9) == 1 then m = Match.load(m:save()) end
          end
          local lead = m:area { 1, 3 } - m:area { 2, 4 }
          assert(table.concat(m:winners()) == (lead > 1e-6 and '13' or lead < -1e-6 and '24' or ''))
          won = won + #m:winners() // 2
        end
        print(won > 40, shared > 100)",
        "true true",
    );
}

#[test]
fn a_bot_plays_for_its_team() {
    for bot in ["moyen", "difficile"] {
        // Alone, player 1 would do best to split the largest ball, which is the ally's.
        teams(
            "",
            &format!(
                "m:add_ball {{ owner = 3, x = 250, y = 250, radius = 240 }}
                m:add_ball {{ owner = 4, x = 650, y = 650, radius = 100 }}
                local outcome = require('boules.computer').play(m, '{bot}') print(outcome.kind, outcome.ball.owner)"
            ),
            "split 4",
        );
        // A ball on the ally's ground would add nothing.
        teams(
            "",
            &format!(
                "m:add_ball {{ owner = 3, x = 400, y = 400, radius = 390 }} local before = m:score(1)
                require('boules.computer').play(m, '{bot}') print(m:score(1) - before > 7000)"
            ),
            "true",
        );
    }
}

#[test]
fn a_bot_still_plays_when_everybody_is_its_ally() {
    let project = with_variants(&[("a", "function v:allied() return true end")]);
    let body = "while not m:over() do print(require('boules.computer').play(m, 'moyen').kind) end print(#m:winners())";
    assert_eq!(run_match(&project, "{ turns = 1, variants = { a = true } }", body).ok(), "placed\nplaced\n2");
}

#[test]
fn a_match_in_teams_goes_from_the_menu_through_a_save_to_its_victory() {
    for [lang, title, fourth, team, save, load, winners] in [
        [
            "en",
            "Teams",
            "Player 4",
            "Team A: Players 1 and 3",
            "Save and quit",
            "Load",
            "Players 2 and 4 win!",
        ],
        [
            "fr",
            "Équipes",
            "Joueur 4",
            "Équipe A : Joueurs 1 et 3",
            "Enregistrer et quitter",
            "Charger",
            "Joueurs 2 et 4 gagnent !",
        ],
    ] {
        let mut game = Project::new().play(&format!("boules --lang {lang} --set turns=1 --with scores"));
        game.press(title).shot("teams-menu").press(if lang == "en" { "Play" } else { "Jouer" });
        game.sees(fourth).shot("teams-players").key("enter").sees(team);
        play(&mut game, 300.0, 400.0);
        play(&mut game, 600.0, 600.0);
        let point = at(&game, 330.0, 400.0);
        assert_eq!(game.key("s").hover(point).shot("teams-board").shapes("#009e734d").len(), 1, "the ghost");
        play(&mut game, 330.0, 400.0).press("Pause").press(save);
        let mut game = game.reopen(&format!("boules --lang {lang}"));
        game.press(load).key("enter").sees(team);
        play(&mut game, 600.0, 300.0).wait(150).sees(winners).shot("teams-victory");
    }
}

#[test]
fn ticked_during_a_match_of_two_it_changes_nothing() {
    let mut game = on_board(Project::new(), "--set turns=1");
    play(&mut game, 400.0, 400.0).press("Pause").press("Teams").press("Resume").sees("Team B: Player 2");
    play(&mut game, 410.0, 400.0).wait(90).sees("Player 1 wins!");
}

#[test]
fn in_a_tournament_each_bot_plays_both_seats_of_a_team() {
    let out = Project::new().run("arena boules facile moyen --set turns=2 --with equipes").ok();
    assert_has(&out, &["moyen 1–0 facile"]);
    assert!(!out.contains("facile 1–0") && !out.contains("forfeit"), "{out}");
}

#[test]
fn a_copy_of_boules_without_allies_is_not_broken_by_it() {
    let game = edited(&shipped("scripts/boules/game.lua"), "  allied = \"change\",\n", "");
    let project = Project::with(&[("boules/game.lua", &game)]);
    let body = "print(m.players, m:score(1), m.variants.active[1].about.en)";
    let run = run_match(&project, "{ variants = { equipes = true } }", body);
    assert_eq!(run.ok(), "2 0.0 No effect on this copy of the game.");
}
