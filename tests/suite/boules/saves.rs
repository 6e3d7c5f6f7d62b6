//! Pausing, saving and loading a match.

use engine::runtime::Event;

use super::{ORANGE, SKY, balls, on_board, play};
use crate::support::{Game, Project, edited, shipped};

fn sample() -> String {
    shipped("tests/formats/match-v1.yaml")
}

/// The sample, as if saved in the middle of June of that year.
fn dated(year: i64) -> String {
    let date = sample().lines().find(|line| line.starts_with("  date:")).unwrap().to_owned();
    edited(&sample(), &date, &format!("  date: {}", (year - 1970) * 31_556_952 + 14_300_000))
}

fn saves(game: &Game) -> Vec<String> {
    let files = std::fs::read_dir(game.project.path("data")).into_iter().flatten();
    let names = files.map(|file| format!("data/{}", file.unwrap().file_name().display()));
    names.filter(|name| name.contains("match-")).collect()
}

/// Saves a match in which player 1 has placed one ball.
fn saved(project: Project, options: &str) -> Game {
    let mut game = on_board(project, options);
    play(&mut game, 200.0, 200.0).press("Pause").press("Save and quit").sees("Load");
    game
}

#[test]
fn a_pause_ignores_the_board_and_the_variants_keys() {
    let mut game = on_board(Project::new(), "--with terminaison");
    play(game.key("escape"), 20.0, 400.0).key("t");
    play(&mut game, 100.0, 100.0).press("Resume").sees_no("14\n").sees_no("\n5\n");
    assert!(balls(&game, ORANGE).is_empty());
}

#[test]
fn a_saved_match_resumes_in_another_run_and_its_save_can_be_deleted_at_the_end() {
    let mut game = saved(Project::new(), "--set turns=1 --set radius=70").reopen("boules");
    game.press("Load").sees("Turns left: 0 – 1");
    assert_eq!(balls(&game, ORANGE), [[200, 200, 70]], "in the picture");
    play(game.press("Resume"), 600.0, 600.0).wait(90).sees("It's a draw").shot("saves-victory");
    assert_eq!(balls(&game, SKY), [[600, 600, 70]]);
    assert_eq!(saves(&game).len(), 1);
    game.press("Delete its save").sees("The save was deleted").press("Menu").press("Load").sees("None yet");
    assert!(saves(&game).is_empty());
}

#[test]
fn only_a_loaded_match_offers_to_delete_a_save() {
    let mut game = saved(Project::new(), "--set turns=1");
    play(game.keys("enter enter"), 200.0, 200.0);
    play(&mut game, 600.0, 600.0).wait(90).sees("Replay").sees_no("Delete");
}

#[test]
fn a_loaded_match_is_saved_over_its_own_save_and_a_new_one_beside_it() {
    let mut game = saved(Project::new(), "");
    play(game.press("Load").press("Resume"), 600.0, 600.0).press("Quit").press("Save and quit");
    game.press("Load").sees("14 – 14").sees_no("14 – 15").key("escape");
    game.keys("enter enter escape").press("Save and quit").press("Load").sees("15 – 15").sees("14 – 14");
    assert_eq!(saves(&game).len(), 2);
}

#[test]
fn saves_are_listed_from_the_latest_and_deleted_only_after_a_yes() {
    let a = dated(2021);
    let b = dated(2023);
    let c = dated(2022);
    let files = [("data/match-a.yaml", &*a), ("data/match-b.yaml", &b), ("data/match-c.yaml", &c)];
    let mut game = Project::with(&files).play("boules");
    let screen = game.press("Load").screen();
    let years: Vec<_> = screen.lines().filter_map(|line| Some(line.split_once("-06-")?.0)).collect();
    assert_eq!(years, ["2023", "2022", "2021"]);
    game.press("Delete").key("enter").sees("2021-06").press("Delete").press("Yes, delete").sees_no("2021-06");
    assert_eq!(saves(&game).len(), 2);
    assert!(!game.project.path("data/match-a.yaml").exists());
}

#[test]
fn loading_at_another_size_says_so_then_switches_until_the_menu() {
    for (options, said, window, radius) in [
        ("--set window.width=1000", "window of 1000 × 800, on a board of 800 × 800", (1000.0, 800.0), 50),
        ("--set board.width=400 --set board.height=400", "on a board of 400 × 400", (1200.0, 800.0), 100),
    ] {
        let size = |game: &Game| (game.runtime().frame().area().width, game.runtime().frame().area().height);
        let mut game = saved(Project::new(), options).reopen("boules");
        game.press("Load").press("Resume").sees(said).shot("saves-size").press("OK").sees("Pause");
        assert_eq!(size(&game), window);
        assert_eq!(balls(&game, ORANGE), [[200, 200, radius]]);
        assert_eq!(size(game.press("Quit").press("Quit without saving")), (1200.0, 800.0));
    }
}

#[test]
fn closing_the_window_during_a_match_offers_to_save() {
    for (answer, quits, kept) in
        [("Save and quit", true, 1), ("Quit without saving", true, 0), ("Keep playing", false, 0)]
    {
        let mut game = on_board(Project::new(), "");
        game.press("Pause").step(&[Event::Close]).wait(3).sees("Leave the match?").press(answer);
        assert_eq!(game.has_quit(), quits, "{answer}");
        assert_eq!(saves(&game).len(), kept, "{answer}");
    }
    assert!(Project::new().play("boules").step(&[Event::Close]).has_quit());
}

#[test]
fn a_save_that_cannot_be_loaded_is_explained_and_left_untouched_while_the_others_load() {
    let whole = sample();
    for (bad, why) in [
        (whole[..whole.len() / 2].to_owned(), "damaged or cut short"),
        (String::new(), "damaged or cut short"),
        ("os.exit(3)".into(), "damaged or cut short"),
        ("version: 1\nvalue: 3\nend: true\n".into(), "This match is damaged"),
        (whole.replacen("version: 1", "version: 2", 1), "newer version of the engine"),
        (edited(&whole, "\n  version: 1", "\n  version: 2"), "newer version of the game"),
        (edited(&whole, "current: 2", "current: 7"), "This match is damaged"),
        (edited(&whole, " balls:", " bills:"), "This match is damaged"),
        (edited(&whole, " shapes:", " shades:"), "This match is damaged"),
        (edited(&whole, " waited:", " wilted:"), "This match is damaged"),
        (whole.replace("sablier", "removed"), "is missing: boules/variants/removed.lua"),
    ] {
        let project = Project::with(&[("data/match-bad.yaml", &bad), ("data/match-good.yaml", &whole)]);
        let mut game = project.play("boules");
        game.press("Load").sees("match-bad.yaml").sees(why).keys("enter escape").press("Save and quit");
        assert_eq!(game.project.read("data/match-bad.yaml"), bad);
        assert_eq!(saves(&game).len(), 2);
    }
}

#[test]
fn a_save_damaged_while_its_match_is_played_is_kept_beside_the_new_one() {
    let mut game = Project::with(&[("data/match-a.yaml", &sample())]).play("boules");
    game.press("Load")
        .press("Resume")
        .save("data/match-a.yaml", "oops")
        .press("Pause")
        .press("Save and quit");
    assert_eq!(game.project.read("data/match-a.yaml"), "oops");
    assert_eq!(saves(&game).len(), 2);
}

#[test]
fn a_failed_write_says_so_and_keeps_the_match_and_the_old_save() {
    let hoarder = "local hoarder = variant {}
        function hoarder:key(_, key) if key == 'h' then self.state.kept = not self.state.kept and print or nil end end
        return hoarder";
    let mut game = saved(Project::with(&[("boules/variants/hoarder.lua", hoarder)]), "--with hoarder");
    let file = saves(&game).remove(0);
    let before = game.project.read(&file);
    play(game.press("Load").press("Resume"), 600.0, 600.0).key("h");
    game.press("Pause").press("Save and quit").sees("The match was not saved").sees("is a function");
    assert_eq!(game.shot("saves-failed").project.read(&file), before);

    // The folder is out of reach, as when a USB stick is pulled out.
    let data = game.project.path("data");
    let away = game.project.path("away");
    std::fs::rename(&data, &away).unwrap();
    game.project.write("data", "a file in the way");
    game.keys("escape h").step(&[Event::Close]).wait(3).press("Save and quit").sees("Cannot write");
    assert!(!game.has_quit());
    std::fs::remove_file(&data).and_then(|()| std::fs::rename(&away, &data)).unwrap();
    assert_eq!(game.project.read(&file), before);
    game.press("Save and quit");
    game.reopen("boules").press("Load").sees("14 – 14");
}

#[test]
fn a_save_keeps_its_obstacles_when_their_file_is_gone() {
    let project = Project::with(&[("levels/a.yaml", "obstacles: [circle: { x: 600, y: 600, radius: 9 }]")]);
    let game = saved(project, "--set turns=1 --with obstacles --set variants.obstacles.level=levels/a.yaml");
    std::fs::remove_file(game.project.path("levels/a.yaml")).unwrap();
    let mut game = game.reopen("boules");
    play(game.press("Load").press("Resume"), 600.0, 600.0).sees("Touches an obstacle");
    game.wait(90).press("Replay").sees("Pause");
}

#[test]
fn the_first_format_still_loads_and_plays_to_its_end() {
    let mut game = Project::with(&[("data/match-a.yaml", &sample())]).play("boules");
    game.press("Load").press("Resume").sees("Pause");
    assert_eq!(balls(&game, "#009e73"), [[120, 400, 70]]);
    game.wait(1200).sees("Player 1 wins!");
}

#[test]
fn the_list_fits_in_both_languages() {
    for (lang, load, delete) in [("en", "Load", "Delete"), ("fr", "Charger", "Effacer")] {
        let mut game = saved(Project::new(), "--set players=4 --set board.height=500");
        game.project.write("data/match-a.yaml", sample());
        game.project.write("data/match-cut.yaml", &sample()[..99]);
        game = game.reopen(&format!("boules --lang {lang}"));
        game.press(load).shot("saves").press(delete).shot("saves-delete");
    }
}
