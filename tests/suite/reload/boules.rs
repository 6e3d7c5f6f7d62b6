//! Edits to Boules: its variants, its config and its levels.

use crate::boules::{ORANGE, SKY, balls, on_board, play};
use crate::support::{Project, edited, shipped};

#[test]
fn a_variant_dropped_in_the_folder_appears_unticked_in_the_open_menu() {
    let mut game = Project::new().play("boules");
    game.save("boules/variants/.mine.lua.swp", "x").save("boules/variants/mine.lua", "").sees_no("mine\n");
    game.save(
        "boules/variants/mine.lua",
        "local v = variant { title = 'Tiny' } function v:radius() return 9 end return v",
    )
    .sees("Tiny");
    assert_eq!(balls(play(game.press("Play").press("Next"), 400.0, 400.0), ORANGE), [[400, 400, 50]]);
}

#[test]
fn a_match_goes_on_under_an_edited_variant_config_and_level() {
    let variant = "local v = variant { settings = { n = 10 } }
        function v:started() self.state.count = 0 end
        function v:radius(_, radius) return radius + self.settings.n end
        function v:turn_ended() self.state.count = self.state.count + 1 end
        function v:panel(_, ui) ui.label('count ' .. self.state.count) end
        return v";
    let config = "radius: 50\nvariants: { mine: true, obstacles: { level: facile }, sablier: false }";
    let mut game =
        on_board(Project::with(&[("boules/variants/mine.lua", variant), ("boules.yaml", config)]), "");
    play(&mut game, 100.0, 400.0).edit("boules/variants/mine.lua", "n = 10", "n = 20");
    play(&mut game, 700.0, 400.0).edit("boules.yaml", "radius: 50", "radius: 10").edit(
        "boules/variants/mine.lua",
        "'count '",
        "'moves '",
    );
    play(&mut game, 400.0, 100.0).sees("moves 3");
    game.save(
        "levels/facile.yaml",
        edited(&shipped("levels/facile.yaml"), "x: 400, y: 400", "x: 400, y: 700"),
    );
    play(&mut game, 400.0, 400.0).edit("boules.yaml", "sablier: false", "sablier: true").sees("5 s");
    assert_eq!(balls(&game, ORANGE), [[100, 400, 60], [400, 100, 30]]);
    assert_eq!(balls(&game, SKY), [[700, 400, 70], [400, 400, 30]]);

    std::fs::remove_file(game.project.path("boules/variants/mine.lua")).unwrap();
    game.edit("boules.yaml", "mine: true, ", "").sees_no("moves");
    assert_eq!(balls(play(&mut game, 100.0, 700.0), ORANGE)[2], [100, 700, 10]);
}

#[test]
fn a_faulty_config_or_level_shows_while_the_last_good_values_stay() {
    let mut game = on_board(
        Project::with(&[("boules.yaml", "radius: 30\nvariants: { obstacles: { level: facile } }")]),
        "",
    );
    game.may_break = true;
    game.edit("boules.yaml", "radius", "radious")
        .sees("boules.yaml:1")
        .sees("Did you mean radius?")
        .shot("config-error");
    play(&mut game, 100.0, 100.0).edit("boules.yaml", "radious", "radius").sees_no("boules.yaml:1");
    game.save("levels/facile.yaml", "obstacles:\n- circle: { x: 1, y: 1, radius: -1 }")
        .sees("levels/facile.yaml:2");
    play(&mut game, 400.0, 400.0).sees("Touches an obstacle");
    assert_eq!(balls(&game, ORANGE), [[100, 100, 30]]);
}

#[test]
fn a_variant_that_fails_halfway_through_a_move_leaves_the_match_as_it_was() {
    let variant =
        "local v = variant {}\nfunction v:turn_ended(match) match.balls[1].radius = oops + 1 end\nreturn v";
    let mut game = on_board(Project::with(&[("boules/variants/mine.lua", variant)]), "--with mine");
    game.may_break = true;
    play(&mut game, 400.0, 400.0).sees("boules/variants/mine.lua:2").shot("variant-error");
    game.edit("boules/variants/mine.lua", "oops", "19").may_break = false;
    assert_eq!(balls(play(game.sees_no("14"), 200.0, 200.0), ORANGE), [[200, 200, 20]]);
}
