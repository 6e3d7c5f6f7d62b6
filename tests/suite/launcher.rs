//! The launcher, in a real window: its pictures, new games and variants, and the courses.

use crate::support::{Desktop, Project, assert_has, shipped};

const BACKGROUND: &str = "#141829";
const TILE: &str = "#2d3559";
const EMPTY_PICTURE: &str = "#0f1220";
const ACCENT: &str = "#ffc24b";
const BAD: &str = "#ff7a70";
const GOOD: &str = "#4fd1a5";

const NEW_GAME: [f32; 2] = [1050.0, 645.0];
const COURSES: [f32; 2] = [940.0, 52.0];
const EXAMPLES: [f32; 2] = [1090.0, 52.0];
/// In the first tile.
const PICTURE: [f32; 2] = [160.0, 250.0];
const EDIT: [f32; 2] = [80.0, 342.0];
const NEW_VARIANT: [f32; 2] = [220.0, 342.0];

/// Its editor only notes the file in `opened`.
fn with_editor(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("opened", "");
    project.set_opener(&format!("echo \"$1\" >> '{}'", project.path("opened").display()));
    project
}

fn open_in(project: Project, folder: &str, line: &str) -> Option<Desktop> {
    let mut desktop = Desktop::open(project, "1366x768")?;
    let mut command = desktop.project.command(line);
    command.current_dir(desktop.project.path(folder));
    desktop.start(command, "^engine$");
    desktop.shows([36.0, 160.0], TILE);
    Some(desktop)
}

/// Whether a colour is anywhere between two corners.
fn has(desktop: &Desktop, color: &str, [left, top, right, bottom]: [u32; 4]) -> bool {
    let wanted = engine::render::Color::parse(color).unwrap().0;
    let picture = desktop.picture();
    (left..right).any(|x| (top..bottom).any(|y| picture.get_pixel(x, y).0 == wanted[..3]))
}

#[track_caller]
fn finds(desktop: &Desktop, color: &str, corners: [u32; 4]) {
    desktop.until(&format!("{color} in {corners:?}"), |desktop| has(desktop, color, corners));
}

/// The corners of the picture of a tile in the first row, counted from 0.
fn picture(column: u32) -> [u32; 4] {
    [50 + 282 * column, 185, 280 + 282 * column, 315]
}

fn click_for_dialog(desktop: &Desktop, at: [f32; 2]) {
    desktop.click(at);
    finds(desktop, ACCENT, [320, 200, 880, 560]);
    desktop.until("a dialog", |desktop| !has(desktop, BACKGROUND, [5, 5, 6, 6]));
}

fn close_dialog(desktop: &Desktop) {
    desktop.xdotool("key Escape");
    desktop.shows([5.0, 5.0], BACKGROUND);
}

fn enter(desktop: &Desktop, name: &str) {
    desktop.xdotool(&format!("type '{name}'"));
    desktop.xdotool("key Return");
}

#[track_caller]
fn opens(desktop: &Desktop, file: &str) {
    desktop.until(file, |desktop| desktop.project.read("opened").ends_with(&format!("/{file}\n")));
}

/// Ends the game that has this in its title, and turns back to the launcher.
fn end_game(desktop: &mut Desktop, title: &str) {
    desktop.follow(title);
    desktop.xdotool("windowkill WINDOW");
    desktop.until("no game", |desktop| desktop.tool(&format!("xdotool search --name {title}")).is_empty());
    desktop.follow("^engine$");
}

#[test]
fn each_game_gets_a_picture_or_what_stands_for_one_and_leaves_no_trace() {
    let fades_in = "require 'a_part' store.save('seen', true) files.save_level('made', { obstacles = {} })
        function draw() if timer.now() > 2 then gfx.circle(400, 300, 200, 'lime') end end";
    let project = Project::with(&[
        ("a.lua", fades_in),
        ("a_part.lua", "SIZE = 1"),
        ("b.lua", "while true do end"),
        ("c.lua", "print('████████') ask()"),
    ]);
    let Some(desktop) = open_in(project, "", "") else { return };
    finds(&desktop, "lime", picture(0));
    finds(&desktop, BAD, picture(1));
    finds(&desktop, GOOD, picture(2));
    assert!(!has(&desktop, EMPTY_PICTURE, picture(3)), "a module is no game");
    assert!(!desktop.project.path("levels").exists() && !desktop.project.path("home/engine").exists());
    assert_eq!(desktop.out() + &desktop.err(), "");
}

#[test]
fn the_keyboard_reaches_the_last_of_many_games_whose_picture_follows_an_edit() {
    let game = |color: &str| format!("function draw() gfx.circle(400, 300, 200, '{color}') end");
    let project = Project::new();
    (10..30).for_each(|number| project.write(&format!("game{number}.lua"), game("red")));
    project.write("last.lua", game("lime"));
    let Some(mut desktop) = open_in(project, "", "") else { return };
    // Each row has the tiles, then their buttons.
    desktop.xdotool("key --repeat 10 --delay 100 Down");
    let first_column = [50, 110, 280, 600];
    finds(&desktop, "lime", first_column);
    desktop.xdotool("key Return");
    desktop.follow("last.lua");
    desktop.project.write("last.lua", game("blue"));
    end_game(&mut desktop, "last.lua");
    finds(&desktop, "blue", first_column);
}

#[test]
fn a_game_and_a_variant_are_made_opened_and_played_and_nothing_is_overwritten() {
    let Some(mut desktop) = open_in(with_editor(&[("x/notes.txt", "mine")]), "", "--lang fr") else { return };
    click_for_dialog(&desktop, NEW_GAME);
    enter(&desktop, "x");
    finds(&desktop, BAD, [320, 200, 880, 500]);
    assert_eq!(std::fs::read_dir(desktop.project.path("x")).unwrap().count(), 1);
    enter(&desktop, " wing ");
    opens(&desktop, "x wing/x_wing.lua");
    desktop.follow("x_wing.lua");
    desktop.shows([425.0, 300.0], "orange");
    end_game(&mut desktop, "x_wing.lua");
    close_dialog(&desktop);

    finds(&desktop, "midnightblue", picture(0));
    click_for_dialog(&desktop, NEW_VARIANT);
    enter(&desktop, "Turbo");
    finds(&desktop, BAD, [320, 200, 880, 500]);
    enter(&desktop, " max!");
    opens(&desktop, "x wing/x_wing/variants/turbo_max.lua");
    assert_has(&desktop.project.read("x wing/x_wing/variants/turbo_max.lua"), &["title = \"Turbo max!\""]);
    assert_eq!(desktop.project.read("x wing/x_wing/variants/turbo.lua"), shipped("templates/fr/turbo.lua"));
    desktop.follow("x_wing.lua");
    desktop.shows([455.0, 300.0], "orange");
    end_game(&mut desktop, "x_wing.lua");
    close_dialog(&desktop);

    click_for_dialog(&desktop, EDIT);
    desktop.xdotool("key Down Return");
    opens(&desktop, "x wing/x_wing.yaml");
}

#[test]
fn started_in_the_home_folder_it_writes_in_one_of_its_own() {
    let Some(mut desktop) = open_in(with_editor(&[("home/.keep", "")]), "home", "") else { return };
    desktop.click(EXAMPLES);
    finds(&desktop, ACCENT, [1020, 40, 1160, 65]);
    click_for_dialog(&desktop, NEW_VARIANT);
    enter(&desktop, "balls");
    opens(&desktop, "home/engine/balls/bounce.lua");
    assert_eq!(desktop.project.read("home/engine/balls/bounce.lua"), shipped("scripts/examples/bounce.lua"));
    end_game(&mut desktop, "bounce.lua");
}

#[test]
fn a_course_is_begun_in_its_own_folder_checked_at_each_save_and_taken_up_again() {
    let Some(mut desktop) = open_in(with_editor(&[]), "", "") else { return };
    let open_first_course = |desktop: &Desktop| {
        desktop.click(COURSES);
        finds(desktop, ACCENT, [870, 40, 1010, 65]);
        desktop.click(PICTURE);
        finds(desktop, BAD, [330, 140, 1150, 540]);
        desktop.xdotool("key Return");
    };
    open_first_course(&desktop);
    opens(&desktop, "lua-exercises/lua/ex1.lua");
    desktop.project.write("lua-exercises/lua/ex1.lua", shipped("courses/lua/solution/lua/ex1.lua"));
    finds(&desktop, GOOD, [750, 115, 1160, 145]);
    desktop.xdotool("key p");
    end_game(&mut desktop, "ex2.lua");

    desktop.start(desktop.project.command("--lang fr"), "^engine$");
    desktop.shows([36.0, 160.0], TILE);
    open_first_course(&desktop);
    opens(&desktop, "lua-exercises/lua/ex2.lua");
    assert!(!desktop.project.path("lua-exercices").exists());
}

#[test]
fn a_course_begun_in_a_terminal_goes_on_in_the_same_files() {
    let project = with_editor(&[]);
    project.run("learn morpion").ok();
    let Some(desktop) = open_in(project, "", "") else { return };
    desktop.click(COURSES);
    finds(&desktop, ACCENT, [870, 40, 1010, 65]);
    desktop.click([450.0, 250.0]);
    finds(&desktop, BAD, [330, 140, 1150, 540]);
    desktop.xdotool("key Return");
    opens(&desktop, "morpion/regles.lua");
    assert!(!desktop.project.path("morpion-exercises").exists());
}

#[test]
fn with_no_editor_it_says_so() {
    let project = with_editor(&[("a.lua", "print(1)")]);
    project.set_opener("exit 3");
    let Some(desktop) = open_in(project, "", "") else { return };
    // With an editor, a game of one file would get no dialog.
    click_for_dialog(&desktop, EDIT);
    close_dialog(&desktop);
}

#[test]
fn every_example_has_a_title_in_both_languages() {
    let titles: serde_yaml::Value = serde_yaml::from_str(&shipped("assets/launcher/examples.yaml")).unwrap();
    for name in engine::project::builtin::games().iter().filter_map(|name| name.strip_prefix("examples/")) {
        assert!(titles[name]["fr"].is_string() && titles[name]["en"].is_string(), "{name}");
    }
}
