//! The level editor, opened from the screen of Obstacles.

use engine::runtime::Event;

use super::{BOARD, ORANGE, at, balls, play};
use crate::support::{Game, Project, assert_has};

const MINE: &str = "name: { fr: Le mien, en: Mine }\nsize: { width: 800, height: 800 }\n\
                    obstacles:\n  - circle: { x: 200, y: 200, radius: 50 }\n";

fn on_levels(project: Project, options: &str) -> Game {
    let mut game = project.play(&format!("boules --with obstacles {options}"));
    game.keys("enter enter");
    game
}

fn in_editor(project: Project) -> Game {
    let mut game = on_levels(project, "--set turns=1");
    game.press("New level").sees("Level editor");
    game
}

fn drag(game: &mut Game, from: [f32; 2], to: [f32; 2]) -> &mut Game {
    let [from, to] = [from, to].map(|[x, y]| at(game, x, y));
    game.drag(from, to)
}

/// The left, top, width and height of each obstacle on show.
fn obstacles(game: &Game) -> Vec<[i32; 4]> {
    let board = game.shapes(BOARD)[0];
    let lengths =
        game.shapes("#8d96b5").into_iter().map(|a| [a.x - board.x, a.y - board.y, a.width, a.height]);
    lengths.map(|all| all.map(|length| (length * 800.0 / board.width).round() as i32)).collect()
}

#[test]
fn the_mouse_draws_moves_resizes_and_deletes_and_each_is_undone_in_one_step() {
    let mut game = in_editor(Project::new());
    let mut states = vec![obstacles(&game)];
    let mut shows = |game: &mut Game, expected: &[[i32; 4]]| {
        assert_eq!(obstacles(game), expected);
        states.push(expected.to_vec());
    };
    shows(drag(&mut game, [202.0, 198.0], [261.0, 200.0]), &[[140, 140, 120, 120]]);
    shows(drag(&mut game, [200.0, 200.0], [300.0, 250.0]), &[[240, 190, 120, 120]]);
    shows(drag(&mut game, [360.0, 250.0], [330.0, 250.0]), &[[270, 220, 60, 60]]);
    game.press("Rectangle");
    shows(drag(&mut game, [700.0, 600.0], [500.0, 500.0]), &[[270, 220, 60, 60], [500, 500, 200, 100]]);
    shows(drag(&mut game, [500.0, 500.0], [450.0, 400.0]), &[[270, 220, 60, 60], [450, 400, 250, 200]]);
    shows(drag(&mut game, [700.0, 500.0], [600.0, 90.0]), &[[270, 220, 60, 60], [450, 400, 150, 200]]);
    // A click on the empty board draws nothing, and one on a shape does not move it.
    drag(drag(&mut game, [50.0, 700.0], [51.0, 700.0]), [303.0, 250.0], [304.0, 251.0]);
    shows(game.sees("x 300, y 250, radius 30").press("Delete (Del)"), &[[450, 400, 150, 200]]);

    for state in states.iter().rev().skip(1) {
        assert_eq!(&obstacles(game.press("Undo (Ctrl+Z)")), state);
    }
    for state in &states[1..] {
        assert_eq!(&obstacles(game.press("Redo (Ctrl+Y)")), state);
    }
}

#[test]
fn a_shape_dragged_off_the_board_can_still_be_picked_up() {
    let mut game = in_editor(Project::new());
    assert_eq!(obstacles(drag(game.key("c"), [400.0, 400.0], [-25.0, 825.0])), [[-40, 760, 80, 80]]);
    assert_eq!(obstacles(drag(&mut game, [10.0, 790.0], [110.0, 690.0])), [[60, 660, 80, 80]]);
}

#[test]
fn the_keyboard_alone_makes_a_level_which_is_then_played() {
    let mut game = on_levels(Project::new(), "");
    game.keys("tab tab tab tab tab enter").sees("Level editor");
    game.keys("c left left up ctrl+right shift+down r ctrl+down d delete r ctrl+z space right");
    game.key("tab").type_text("Forêt d'été: 1").keys("enter ctrl+s").sees("levels/foret-d-ete-1.yaml");
    assert_eq!(
        game.project.read("levels/foret-d-ete-1.yaml"),
        "version: 1\nname: 'Forêt d''été: 1'\nsize: { width: 800, height: 800 }\nobstacles:\n  \
         - circle: { x: 390, y: 391, radius: 50 }\n  - rect: { x: 320, y: 360, width: 160, height: 90 }\n"
    );
    game.key("escape").sees("Forêt d'été: 1").key("enter").sees("Pause");
    assert_eq!(obstacles(&game), [[340, 341, 100, 100], [320, 360, 160, 90]]);
}

#[test]
fn a_trial_plays_the_unsaved_level_writes_nothing_and_comes_back_to_it() {
    let mut game = in_editor(Project::new());
    game.keys("c t").sees("Pause");
    play(&mut game, 150.0, 150.0);
    play(&mut game, 400.0, 330.0).sees("Touches an obstacle").wait(90).sees("Player 1 wins!");
    assert_eq!(balls(&game, ORANGE), [[150, 150, 50]]);
    game.press("Replay").press("Pause").sees_no("Save and quit").press("End the trial").sees("Level editor");
    game.press("Try (T)").press("Quit").sees("Unsaved changes");
    assert_eq!(obstacles(&game), [[360, 360, 80, 80]]);
    assert!(obstacles(game.keys("ctrl+z")).is_empty());
    assert!(!game.project.path("levels").exists() && !game.project.path("data").exists());
}

#[test]
fn an_existing_file_is_only_replaced_after_a_yes() {
    let mut game = on_levels(Project::with(&[("levels/mine.yaml", MINE)]), "");
    game.press("New level")
        .keys("r tab")
        .type_text("MINE")
        .keys("ctrl+s")
        .sees("already exists")
        .key("enter");
    game.key("escape").press("Leave without saving");
    assert_eq!(game.project.read("levels/mine.yaml"), MINE);

    game.press("Mine").press("Edit").keys("space right ctrl+s").press("Replace").keys("right ctrl+s");
    game.sees_no("already exists").sees_no("Unsaved");
    assert_has(&game.project.read("levels/mine.yaml"), &["fr: 'Le mien'", "en: 'Mine'", "x: 220,"]);
    assert!(game.key("escape").shapes("#8d96b5").len() > 1);
    assert_eq!(obstacles(game.press("Next")), [[170, 150, 100, 100]]);
}

#[test]
fn a_level_with_no_name_and_a_built_in_one_get_a_new_file() {
    let mut game = in_editor(Project::with(&[("levels/my-level.yaml", MINE)]));
    game.keys("c ctrl+s").sees("levels/my-level-2.yaml").key("escape");
    game.press("Easy").press("Edit").keys("c ctrl+s").sees("levels/easy-copy.yaml").key("escape");
    game.sees("Easy (copy)").press("Random").press("Edit");
    assert!((4..=7).contains(&obstacles(&game).len()));
    assert_eq!(game.project.read("levels/my-level.yaml"), MINE);
    assert!(!game.project.path("levels/facile.yaml").exists());
}

#[test]
fn leaving_or_closing_the_window_offers_to_save_even_from_a_trial() {
    let mut game = in_editor(Project::new());
    game.keys("c ctrl+z escape").sees_no("Level editor").press("New level");
    game.keys("c escape").sees("Save the level?").keys("r delete").press("Keep editing");
    game.key("t").step(&[Event::Close]).wait(3).sees("Save the level?").press("Save and leave");
    assert!(game.sees("levels/my-level.yaml").press("OK").has_quit());
    assert!(
        game.project
            .read("levels/my-level.yaml")
            .ends_with(":\n  - circle: { x: 400, y: 400, radius: 40 }\n")
    );
}

#[test]
fn a_level_that_cannot_be_written_says_why_and_stays_in_the_editor() {
    let mut game = in_editor(Project::with(&[("levels/my-level.yaml/in-the-way", "")]));
    game.keys("c tab")
        .type_text("con")
        .keys("escape enter")
        .sees("cannot be used as a file name")
        .press("OK");
    std::fs::remove_dir_all(game.project.path("levels")).unwrap();
    game.project.write("levels", "a file in the way");
    game.press("con")
        .key("end")
        .type_text("e")
        .press("Save (Ctrl+S)")
        .sees("Cannot write")
        .press("OK")
        .sees("Unsaved");
    std::fs::remove_file(game.project.path("levels")).unwrap();
    game.press("Save (Ctrl+S)");
    assert_has(&game.project.read("levels/cone.yaml"), &["circle"]);
}

#[test]
fn a_faulty_level_is_explained_and_cannot_be_edited() {
    let mut game = on_levels(Project::with(&[("levels/bad.yaml", "obstacles:\n  - circel: {}\n")]), "");
    game.press("bad.yaml").sees("circel").shot("editor-faulty-level").press("Edit").sees_no("Level editor");
}

#[test]
fn a_new_level_has_the_size_of_the_board() {
    let mut game = on_levels(Project::new(), "--set board.width=1100 --set board.height=300");
    game.press("New level").keys("c ctrl+s").shot("editor-wide");
    assert_has(&game.project.read("levels/my-level.yaml"), &["width: 1100, height: 300", "x: 550, y: 150"]);
}

#[test]
fn its_screens_fit_in_both_languages() {
    for (lang, level, edit) in [("en", "Medium", "Edit"), ("fr", "Intermédiaire", "Modifier")] {
        let mut game = on_levels(Project::with(&[("levels/mine.yaml", MINE)]), &format!("--lang {lang}"));
        game.press(level).shot("editor-levels").press(edit).keys("space right").shot("editor");
        game.keys("t escape").shot("editor-trial").step(&[Event::Close]).wait(3).shot("editor-unsaved");
        game.keys("escape tab").type_text("mine").keys("ctrl+s").shot("editor-replace");
        game.keys("right enter").sees("levels/mine.yaml").shot("editor-saved");
    }
}

#[test]
fn a_variant_that_was_ticked_and_then_deleted_is_in_no_later_match() {
    let project = Project::with(&[("boules/variants/mine.lua", "return variant { title = 'Mine' }")]);
    let mut game = project.play("boules.lua --with obstacles");
    game.press("Mine");
    std::fs::remove_file(game.project.path("boules/variants/mine.lua")).unwrap();
    game.step(&[Event::Refresh])
        .press("Play")
        .press("Next")
        .press("New level")
        .press("Try (T)")
        .sees("Player 1");
    assert_eq!(game.value("require('boules.game'):flatten(scene.match.settings).variants.mine"), "nil");
}
