//! The variant Équipes, on screen and in a tournament. Its rules are tested in `tests/lua/games/`.

use super::{at, on_board, play, run_match};
use crate::support::{Project, assert_has, edited, shipped, translator};

#[test]
fn a_winner_who_is_no_player_is_explained() {
    run_match(&Project::new(), "{}", "m:finish { 3 }").fails_with(&["main.lua:4", "players from 1 to 2"]);
}

#[test]
fn a_match_in_teams_goes_from_the_menu_through_a_save_to_its_victory() {
    for lang in ["en", "fr"] {
        let tr = translator(lang);
        let team = tr("Team A: Players 1 and 3", "Équipe A : Joueurs 1 et 3");
        let mut game = Project::new().play(&format!("boules --lang {lang} --set turns=1 --with scores"));
        game.press(tr("Teams", "Équipes")).shot("teams-menu").press(tr("Play", "Jouer"));
        game.sees(tr("Player 4", "Joueur 4")).shot("teams-players").key("enter").sees(team);
        play(&mut game, 300.0, 400.0);
        play(&mut game, 600.0, 600.0);
        let point = at(&game, 330.0, 400.0);
        assert_eq!(game.key("s").hover(point).shot("teams-board").shapes("#009e734d").len(), 1, "the ghost");
        play(&mut game, 330.0, 400.0).press("Pause").press(tr("Save and quit", "Enregistrer et quitter"));
        let mut game = game.reopen(&format!("boules --lang {lang}"));
        game.press(tr("Load", "Charger")).key("enter").sees(team);
        play(&mut game, 600.0, 300.0)
            .wait(150)
            .sees(tr("Players 2 and 4 win!", "Joueurs 2 et 4 gagnent !"))
            .shot("teams-victory");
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
