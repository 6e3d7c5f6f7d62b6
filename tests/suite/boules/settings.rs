//! The settings screen, and the comments of boules.yaml.

use super::{ORANGE, balls, play};
use crate::support::{Game, Project, shipped};

const GIANT: &str = include_str!("../../programs/giant.lua");

/// Replaces the number that stands beside a title.
fn enter<'a>(game: &'a mut Game, title: &str, value: &str) -> &'a mut Game {
    let [x, y] = game.press(title).find(title).unwrap();
    let beside = |field: &engine::render::Area| field.x > x && (field.y..field.y + field.height).contains(&y);
    let field = game.shapes("#0f1220").into_iter().find(beside).unwrap();
    game.click(field.centre()).keys("end backspace backspace backspace backspace").type_text(value).wait(2)
}

#[test]
fn what_is_set_on_the_screen_is_played() {
    let mut game = Project::new().play("boules --with taille,sablier");
    game.press("Settings");
    for (title, value) in [("Turns for each player", "7"), ("Radius of the balls", "29,9"), ("Players", "3")]
    {
        enter(&mut game, title, value);
    }
    game.press("OK").press("Play").shot("settings-3-players").press("Next").sees("Player 3").sees("\n7\n");
    assert_eq!(balls(play(&mut game, 200.0, 200.0), ORANGE), [[200, 200, 30]]);
}

#[test]
fn a_user_s_variant_gets_a_control_for_each_of_its_settings() {
    let mut game = Project::with(&[("boules/variants/giant.lua", GIANT)]).play("boules --with giant");
    enter(game.press("Settings"), "How much larger", "3").sees("Times the radius.").shot("settings-variant");
    enter(game.press("shout").press("wild").press("boo").key("end").type_text("é"), "bonus", "-1.25");
    play(game.press("OK").keys("enter enter"), 400.0, 400.0);
    assert_eq!(game.printed(), "3 true wild booé -1.25");
    assert_eq!(balls(&game, ORANGE), [[400, 400, 150]]);
}

#[test]
fn a_wrong_setting_is_explained_and_cannot_be_confirmed() {
    for (title, value, why) in [
        ("Turns for each player", "0", "must be a whole number, min. 1, max. 200"),
        ("Turns for each player", "2.5", "must be a whole number"),
        ("Radius of the balls", "big", "must be a number"),
        ("Radius of the balls", "401", "A ball is larger than the board"),
        ("Height", "801", "The board is larger than the window"),
    ] {
        let mut game = Project::new().play("boules");
        enter(game.press("Settings"), title, value).sees(why).shot("settings-wrong").press("OK").sees(why);
        play(game.press("Cancel").keys("enter enter").sees("\n15\n"), 200.0, 200.0);
        assert_eq!(balls(&game, ORANGE), [[200, 200, 50]]);
    }
}

#[test]
fn the_volume_is_remembered_unless_cancelled() {
    for (answer, volume) in [("OK", "0 %"), ("Cancel", "100 %")] {
        let mut game = Project::new().play("boules");
        game.press("Settings").press("Volume").key("home").press(answer);
        game.reopen("boules").press("Settings").press("Mute").sees(&format!("\n{volume}\n"));
    }
}

#[test]
fn the_shipped_config_comments_each_setting() {
    let config = shipped("scripts/boules.yaml");
    for key in ["window:", "board:", "turns:", "radius:", "budget:", "increment:", "seconds:"] {
        let above = config.lines().take_while(|line| !line.contains(key)).last().unwrap();
        assert!(above.trim_start().starts_with('#') && above.contains("plays well"), "{key} {above}");
    }
}
