//! Double clicks.

use engine::runtime::{Button, Event};

use super::{ORANGE, SKY, at, balls, on_board};
use crate::support::Project;

#[test]
fn a_double_or_a_triple_click_on_the_board_plays_one_move() {
    let mut game = on_board(Project::new(), "");
    let [x, y] = at(&game, 400.0, 400.0);
    game.click([x, y]).click([x + 2.0, y]).click([x, y]).wait(45);
    assert_eq!(balls(&game, ORANGE), [[400, 400, 50]]);
    assert_eq!(balls(game.click([x, y]).wait(45), ORANGE).len(), 2, "a later click there splits it");
}

#[test]
fn a_double_click_that_comes_within_one_step_plays_one_move() {
    let mut game = on_board(Project::new(), "");
    let point = at(&game, 400.0, 400.0);
    let [down, up] = [Event::MouseDown(Button::Left), Event::MouseUp(Button::Left)];
    game.hover(point).step(&[down.clone(), up.clone(), down, up]).wait(45);
    assert_eq!(balls(&game, ORANGE), [[400, 400, 50]]);
}

#[test]
fn two_quick_moves_in_two_places_are_both_played_and_so_is_a_key() {
    let mut game = on_board(Project::new(), "");
    let first = at(&game, 200.0, 200.0);
    let second = at(&game, 600.0, 600.0);
    game.click(first).click(second).click(second).key("enter").wait(45);
    assert_eq!(balls(&game, ORANGE).len(), 1);
    assert_eq!(balls(&game, SKY).len(), 2);
}

#[test]
fn a_double_click_on_a_button_does_not_go_through_to_the_board() {
    let mut game = on_board(Project::new(), "");
    let resume = game.press("Pause").find("Resume").unwrap();
    assert!(balls(game.click(resume).click(resume).wait(45), ORANGE).is_empty());
    assert_eq!(balls(game.click(resume).wait(45), ORANGE).len(), 1);
}
