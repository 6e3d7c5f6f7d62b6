//! What is ticked in a menu stays ticked.

use super::{files, replay_elsewhere, warnings};
use crate::support::{Game, Project, assert_has, zipped_bytes};

const CONFIG: &str = "# Mine!\r\nturns:    3   # short\r\nvariants: { sablier: false, scores: true }\r\n";

fn ticked(game: &mut Game) -> String {
    let code = "(function(game, on) for _, name in ipairs(game.order) do
        if game.config.variants[name].enabled then on[#on + 1] = name end end
        table.sort(on) return table.concat(on, ' ') end)(require 'boules.game', {})";
    game.value(code).trim_matches('"').to_owned()
}

fn with_config() -> Project {
    Project::with(&[("boules.yaml", CONFIG)])
}

#[test]
fn ticks_and_a_created_variant_outlive_a_restart_and_leave_the_config_alone() {
    let mut game = with_config().play("boules");
    game.press("sablier").sees_no("Reloaded").press("scores").press("Create my variant").press("OK");
    assert_eq!(ticked(game.key("f5")), "my_variant sablier");
    replay_elsewhere(&game);
    let mut game = game.reopen("boules");
    assert_eq!(ticked(&mut game), "my_variant sablier");
    assert_eq!(game.project.read("boules.yaml"), CONFIG);
    assert_has(&game.project.run("export boules --out game").ok(), &["boules/ticked.yaml"]);

    game.press("sablier").press("scores").press("my_variant");
    assert!(!game.project.path("boules/ticked.yaml").exists());
}

#[test]
fn a_variant_made_in_a_terminal_is_ticked_unless_the_ticks_are_damaged() {
    let project = with_config();
    project.run("new --variant mine boules").ok();
    let mut game = project.play("boules");
    assert_eq!(ticked(&mut game), "mine scores");

    game.project.write("boules/ticked.yaml", "[");
    game.project.run("new --variant other boules").ok();
    assert_eq!(game.project.read("boules/ticked.yaml"), "[");
}

#[test]
fn the_command_line_counts_over_the_ticks_for_one_run() {
    let mut game = with_config().play("boules");
    game.press("sablier");
    for (options, expected) in [
        ("--without sablier --with taille", "scores taille"),
        ("--set variants.sablier=false", "scores"),
        ("--set variants.sablier.seconds=3", "sablier scores"),
        ("--config boules.yaml", "scores"),
        ("", "sablier scores"),
    ] {
        game = game.reopen(&format!("boules {options}"));
        assert_eq!(ticked(&mut game), expected, "{options}");
    }
    let test = "test('t', function() expect(play('boules'):run \"return require('boules.game').config.variants.sablier.enabled\", false) end)";
    game.project.write("a_test.lua", test);
    game.project.run("test").ok();
}

#[test]
fn a_tick_is_forgotten_once_the_config_agrees_so_that_the_next_edit_counts() {
    let mut game = with_config().play("boules");
    game.press("sablier").edit("boules.yaml", "3", "4");
    assert_eq!(ticked(&mut game), "sablier scores");
    game.edit("boules.yaml", "sablier: false", "sablier: true").edit(
        "boules.yaml",
        "sablier: true",
        "sablier: false",
    );
    assert_eq!(ticked(&mut game), "scores");
    assert_eq!(ticked(&mut game.reopen("boules")), "scores");
}

#[test]
fn no_tick_keeps_a_game_from_starting() {
    let project = Project::with(&[
        ("boules/ticked.yaml", "version: 1\nvariants: { gone: true, a: true }"),
        ("boules/variants/a.lua", "return variant { conflicts = 'taille' }"),
    ]);
    let mut game = project.play("boules --with taille");
    assert_eq!(ticked(&mut game), "scores taille");
    game.project.write("boules/variants/a.lua", "return variant { needs = 'gone' }");
    let mut game = game.reopen("boules");
    assert_eq!(ticked(&mut game), "scores");
    for (contents, said) in [("variants: [", "is damaged"), ("version: 2", "newer version")] {
        game.project.write("boules/ticked.yaml", contents);
        game = game.reopen("boules");
        assert_has(&warnings(game.press("sablier")), &["boules/ticked.yaml", said]);
        assert_eq!(game.project.read("boules/ticked.yaml"), contents);
    }
}

#[test]
fn a_game_in_a_zip_keeps_its_ticks_apart_and_does_not_offer_to_create_a_variant() {
    let project = Project::new();
    let inside =
        files(&[("boules.yaml", CONFIG), ("boules/ticked.yaml", "version: 1\nvariants: { taille: true }")]);
    project.write("mine.zip", zipped_bytes("", &inside));
    let mut game = project.play("mine.zip");
    game.sees_no("Create my variant").shot("menu-plays-only").press("sablier");
    let mut game = game.reopen("mine.zip");
    assert_eq!(ticked(&mut game), "sablier scores taille");
    assert_eq!(ticked(game.reopen("boules").sees("Create my variant")), "scores");
}
