//! Five variants of `tests/lua/mods/` that go far from the game, and use nothing but its hooks.

use super::{ORANGE, SKY, balls, hover, on_board, play};
use crate::support::{Game, Project, assert_has, shipped};

const MODS: [&str; 5] = ["power_ups", "patrol", "together", "disc", "bridge"];

fn installed() -> Project {
    let project = Project::new();
    for name in MODS {
        let path = format!("boules/variants/{name}.lua");
        project.write(&path, shipped(&format!("tests/lua/mods/{path}")));
    }
    project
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
    assert_eq!(left.len(), 3);
    assert!(!left.contains(&items[0]));
    assert_eq!(save_and_load(game).shapes("gold"), left);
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
fn simultaneous_moves_stay_secret_through_a_save_and_are_played_together() {
    let mut game = on_board(installed(), "--with together");
    play(&mut game, 200.0, 200.0).sees("Player 1 has chosen.").sees_no("\n14\n");
    let mut game = save_and_load(game);
    hover(&mut game, 230.0, 200.0).sees_no("Clash").sees_no("Touches").shot("mod-together");
    assert_eq!(balls(&game, ORANGE).len(), 0);
    assert_eq!(game.shapes("#56b4e94d").len(), 1);
    play(&mut game, 600.0, 600.0).sees_no("has chosen");
    assert_eq!([balls(&game, ORANGE), balls(&game, SKY)], [[[200, 200, 50]], [[600, 600, 50]]]);
    play(&mut game, 400.0, 300.0);
    play(&mut game, 400.0, 380.0).shot("mod-together-clash");
    assert_eq!(game.screen().matches("Turn lost: Clash").count(), 2);
    assert_eq!(game.screen().matches("\n13\n").count(), 2);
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
