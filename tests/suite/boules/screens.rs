//! The screens, played as a user would.

use engine::runtime::{Effect, Event};

use super::{ORANGE, SKY, at, balls, hover, on_board, play};
use crate::support::{Project, assert_has, translator};

const SIX: &str = "sablier,scores,taille,dynamique,terminaison,obstacles";

#[test]
fn a_match_goes_from_the_menu_to_the_victory_in_both_languages() {
    for lang in ["en", "fr"] {
        let tr = translator(lang);
        let next = tr("Next", "Continuer");
        let mut game = Project::new().play(&format!("boules --lang {lang} --set turns=3 --with {SIX}"));
        game.shot("boules-menu")
            .press(tr("Rules", "Règles"))
            .shot("boules-rules")
            .press(tr("Back", "Retour"));
        game.press(tr("Settings", "Réglages")).shot("boules-settings").press("OK");
        game.press(tr("Play", "Jouer")).press(tr("Green", "Vert")).shot("boules-players").press(next);
        game.press(tr("Medium", "Intermédiaire")).shot("boules-level").press(next);
        for (x, y) in [(300.0, 300.0), (500.0, 500.0), (290.0, 390.0), (700.0, 720.0)] {
            play(&mut game, x, y);
        }
        let point = at(&game, 520.0, 510.0);
        game.key("s").hover(point).shot("boules-board");
        game.press("Pause")
            .shot("boules-pause")
            .key("escape")
            .press(tr("Quit", "Quitter"))
            .shot("boules-quit")
            .key("escape");
        play(&mut game, 520.0, 510.0);
        play(&mut game, 5.0, 5.0)
            .wait(90)
            .sees(tr("Player 1 wins!", "Joueur 1 gagne !"))
            .shot("boules-victory");
        assert_eq!(balls(&game, "#009e73").len(), 3);
        game.press(tr("Replay", "Rejouer")).sees("Pause");
        assert!(balls(&game, ORANGE).is_empty());
    }
}

#[test]
fn the_ghost_shows_the_ball_the_two_pieces_or_why_the_turn_would_be_lost() {
    let mut game = on_board(Project::new(), "");
    play(&mut game, 400.0, 400.0);
    let mut ghost = |x, y, color: &str| {
        hover(&mut game, x, y);
        (game.shapes(&format!("{color}4d")).len(), game.screen())
    };
    assert_eq!(ghost(200.0, 200.0, SKY).0, 1);
    assert_eq!(ghost(420.0, 400.0, ORANGE).0, 2);
    assert_has(&ghost(470.0, 400.0, SKY).1, &["Touches an opposing ball"]);
    assert_has(&ghost(10.0, 400.0, SKY).1, &["Too close to the edge"]);
    assert_eq!(balls(&game, ORANGE), [[400, 400, 50]]);
}

#[test]
fn placing_splitting_and_growing_are_animated() {
    let mut game = on_board(Project::new(), "--with dynamique --set variants.dynamique.increment=20");
    let point = at(&game, 400.0, 400.0);
    let radius = balls(game.click(point), ORANGE)[0][2];
    assert!((5..60).contains(&radius), "{radius}");
    assert_eq!(balls(game.wait(60), ORANGE), [[400, 400, 70]]);
    let point = at(&game, 435.0, 400.0);
    let moving = balls(game.click(point), ORANGE);
    assert_eq!(moving.len(), 2, "{moving:?}");
    assert!((401..435).contains(&moving[0][0]), "{moving:?}");
    assert_eq!(balls(game.wait(60), ORANGE), [[435, 400, 55], [365, 400, 55]]);
}

#[test]
fn three_and_four_players_can_play() {
    for players in [3, 4] {
        let mut game =
            on_board(Project::new(), &format!("--set players={players} --set turns=1 --with taille"));
        game.shot(&format!("boules-{players}-players"));
        for player in 1..=players {
            play(game.type_text(if player == 3 { "70" } else { "20" }), 150.0 * player as f32, 400.0);
        }
        game.wait(90).sees("Player 3 wins!").shot(&format!("boules-{players}-victory"));
    }
}

#[test]
fn the_radius_is_typed_or_set_by_the_wheel_or_the_slider() {
    let mut game = on_board(Project::new(), "--with taille");
    play(game.type_text("35"), 100.0, 100.0);
    play(game.step(&[Event::Wheel(0.0, 5.0)]), 300.0, 100.0);
    let [x, y] = game.find("Radius").unwrap();
    play(game.click([x - 20.0, y + 26.0]), 500.0, 100.0);
    assert_eq!(balls(&game, SKY), [[300, 100, 60]]);
    assert!(
        matches!(balls(&game, ORANGE)[..], [[100, 100, 35], [500, 100, 1..10]]),
        "{:?}",
        balls(&game, ORANGE)
    );
}

#[test]
fn create_my_variant_writes_a_working_file_ticks_it_says_where_and_opens_it() {
    for (lang, button, name) in
        [("en", "Create my variant", "my_variant"), ("fr", "Créer ma variante", "ma_variante")]
    {
        let mut game = Project::new().play(&format!("boules --lang {lang}"));
        let path = format!("boules/variants/{name}.lua");
        game.press(button).sees(&path).shot("boules-created");
        assert!(
            game.effects().iter().any(|effect| matches!(effect, Effect::Edit(place) if place.path == path))
        );

        // The ideas that are commented out work too.
        let is_code = |line: &&str| ["function", "  ", "end"].iter().any(|start| line.starts_with(start));
        let source = game.project.read(&path);
        let lines = source.lines().map(|line| line.strip_prefix("-- ").filter(is_code).unwrap_or(line));
        let uncommented = lines.collect::<Vec<_>>().join("\n");
        game.press("OK").save(&path, &uncommented).press(button).sees(&format!("{name}_2.lua")).press("OK");
        assert_eq!(game.project.read(&path), uncommented);

        game.press(&format!("{name}_2")).press(if lang == "en" { "Play" } else { "Jouer" }).key("enter");
        play(&mut game, 400.0, 400.0);
        play(&mut game, 100.0, 100.0);
        assert_eq!(balls(&game, ORANGE), [[400, 400, 80]]);
        assert!(balls(&game, SKY).is_empty());
    }
}

#[test]
fn a_variant_that_cannot_be_created_says_why() {
    let mut game = Project::with(&[("boules", "a file in the way")]).play("boules.lua");
    game.press("Create my variant").sees("The variant was not created").sees("Cannot write");
}

#[test]
fn a_billiard_shot_is_aimed_shown_beforehand_and_animated() {
    let mut game = on_board(Project::new(), "--with billard,glouton,tenaille");
    let point = at(&game, 100.0, 100.0);
    game.keys("c c").click(point).wait(10);
    let [[rolling, ..]] = balls(&game, ORANGE)[..] else { panic!() };
    assert!((101..300).contains(&rolling), "{rolling}");
    play(game.wait(60), 700.0, 100.0).wait(60);
    hover(&mut game, 120.0, 500.0).shot("boules-extras");
}
