//! Saving in Tiled changes the running game, and what the game has changed stays.

use super::{DRAW, layer, picture, project, tmx};
use crate::support::Game;

const COINS: &str = r#"<objectgroup id="2" name="coins">
<object id="1" name="first" x="1" y="1"/><object id="2" name="second" x="2" y="2"/><object id="3" name="third" x="3" y="3"/>
</objectgroup>"#;

/// One that loads its map with the files, and one that loads it in play.
fn games() -> [Game; 2] {
    let map = tmx(&(layer("id='1' name='ground'", "2,2,0,0,0,0") + COINS));
    ["", "function init() map = require('engine.tilemap').load 'maps/a.tmx' end"].map(|init| {
        let project = project(&map, DRAW);
        if !init.is_empty() {
            project.write("main.lua", format!("{init} {DRAW}"));
        }
        project.play("main.lua --record run.replay")
    })
}

#[test]
fn edited_tiles_change_and_those_changed_in_play_stay() {
    for mut game in games() {
        game.value("map:set(0, 0) map:set(9, 5, 0)");
        game.edit("maps/a.tmx", "2,2,0,0,0,0", "2,1,2,0,0,2").wait(1).sees("redrawn").sees_no("F5");
        assert_eq!(picture(&game, 6, 3), "..RGYY ..BWYY ....RG");
        // A new tileset shifts the numbers of the others.
        let before =
            r#"<tileset firstgid="1" name="new" tilewidth="4" tileheight="4"/><tileset firstgid="11""#;
        let shifted = game.project.read("maps/a.tmx").replace(r#"<tileset firstgid="1""#, before);
        game.save("maps/a.tmx", shifted.replace("2,1,2,0,0,2", "12,11,12,0,0,12")).wait(1);
        assert_eq!(picture(&game, 6, 3), "..RGYY ..BWYY ....RG");
        game.studio.finish().unwrap();
        game.project.run("replay run.replay --headless").ok();
    }
}

#[test]
fn a_saved_tileset_changes_the_map() {
    for mut game in games() {
        assert_eq!(game.value("#map:walls()"), "1");
        game.edit("sets/set.tsx", r#"value="true""#, r#"value="false""#).wait(1);
        assert_eq!(game.value("#map:walls()"), "0");
    }
}

#[test]
fn an_object_takes_its_edits_and_keeps_the_rest_while_its_list_changes() {
    for mut game in games() {
        game.value("map:remove(map:objects()[1]) held = map:objects()[1] held.y = 50");
        let map =
            game.project.read("maps/a.tmx").replace(r#"x="2""#, r#"x="20""#).replace(r#"x="1""#, r#"x="9""#);
        game.save("maps/a.tmx", map.replace("<object id=\"1\"", "<object id='4' name='new'/><object id='1'"))
            .wait(1);
        assert_eq!(
            game.value("#map:objects(), map:objects()[1].name, map:objects()[2] == held"),
            "3, \"new\", true"
        );
        assert_eq!(game.value("held.x, held.y"), "20, 50");
    }
}

#[test]
fn a_damaged_save_leaves_the_last_good_map() {
    for mut game in games() {
        game.may_break = true;
        game.edit("maps/a.tmx", "2,2,0,0,0,0", "2,2").wait(3).sees("layer ground is damaged");
        assert_eq!(game.value("#map:find 'wall'"), "2");
        game.edit("maps/a.tmx", "2,2", "2,2,2,0,0,0").wait(1).sees_no("damaged");
        assert_eq!(game.value("#map:find 'wall'"), "3");
    }
}
