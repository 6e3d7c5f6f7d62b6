//! What users made with version 0.1.0 keeps working.
//!
//! That version wrote every file of `tests/formats/0.1.0/`. Never write them again with a later one.

use std::rc::Rc;

use engine::runtime::Limits;
use engine::session::{Replay, Setup};

use crate::boules::{ORANGE, SKY, balls, on_board, play};
use crate::pendu::{LIST, finish, revealed, with_words};
use crate::support::{Project, Run, assert_has, edited, packed, repository, unpacked};

fn released_file(name: &str) -> Vec<u8> {
    std::fs::read(repository("tests/formats/0.1.0").join(name)).unwrap()
}

fn unzipped(name: &str) -> Project {
    let project = Project::new();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(released_file(name))).unwrap();
    archive.extract(project.path("")).unwrap();
    project
}

/// Plays a replay with `engine replay`. Tabs count as spaces.
fn replayed(replay: Vec<u8>) -> Run {
    let project = Project::new();
    project.write("run.replay", replay);
    let run = project.run("replay run.replay --headless --time-limit 120");
    Run { out: run.out.replace('\t', " "), ..run }
}

/// The texts of a replay's last frame, with `|` between them.
fn last_texts(replay: Vec<u8>) -> String {
    let replay = Replay::read("run.replay", replay).unwrap();
    let limits = Limits { seconds: 120.0, megabytes: 512 };
    let (mut playback, mut session) = replay.play(limits, &Setup::new(Rc::new(drop))).unwrap();
    while playback.advance(&mut session) {}
    let texts: Vec<_> = session.runtime.frame().texts().into_iter().map(|(text, _)| text).collect();
    texts.join("|")
}

/// A match against a bot. Its variant is edited, then broken: Enter meets the error again, and F6 goes on without
/// it. Then come F11, a line at the prompt, a save, the variant's fix, F5, and a move in the loaded match.
#[test]
fn a_replay_of_boules_plays_through_a_bot_an_error_a_save_and_a_restart() {
    let run = replayed(released_file("boules.replay"));
    assert_eq!(run.status, 0, "{run:?}");
    assert_eq!(run.out, "placed 1 60\nplaced 2 60\nplaced 3 30\nsplit 4 30.0\nprompt 42\n");
    assert_eq!(run.err.matches("raduis does not exist").count(), 2, "{}", run.err);
    assert!(!run.err.contains("warning") && !run.err.contains("recording"), "{}", run.err);
    assert_eq!(
        last_texts(released_file("boules.replay")),
        "Player 1|Your turn|1|turn|Player 2|Computer: medium|1|turn|Show the scores (S)|Pause|Quit"
    );
}

#[test]
fn a_replay_of_morpion_plays_through_an_edit_to_the_computer_s_win() {
    assert_eq!(
        replayed(released_file("morpion.replay")).ok(),
        "turn 1\nturn 2\nturn 3\nmove 4\nmove 5\nmove 6\n"
    );
    assert_has(
        &last_texts(released_file("morpion.replay")),
        &["|Player O wins|Your move 3 was a mistake.|After the edit"],
    );
}

#[test]
fn a_replay_of_pendu_plays_through_an_edit_and_a_hint_to_the_score_table() {
    let before = "before É_É_____\nbefore É_É_____\nbefore É_É__A__\n";
    let after = "after ÉLÉ__A_T\nafter ÉLÉP_A_T\nafter ÉLÉPHA_T\nafter ÉLÉPHANT\n";
    assert_eq!(replayed(released_file("pendu.replay")).ok(), [before, after].concat());
    assert_has(
        &last_texts(released_file("pendu.replay")),
        &["Zoé, tu es au rang 2 sur 3.", "|1|Ada|1|7|2|Zoé|1|5|3|Bob|1|2|"],
    );
}

/// The program asks for a name, reads a number, appends them to a file, prints that file, and counts its runs.
#[test]
fn a_replay_of_a_console_program_gets_its_answers_and_its_files() {
    assert_eq!(replayed(released_file("console.replay")).ok(), "Name? Age? Ada;15\nZoé;16\nrun 2 132\n");
}

/// Without this, the tests above would pass on an engine that compares nothing.
#[test]
fn a_replay_that_draws_something_else_is_still_told_apart() {
    let changed = edited(&unpacked(&released_file("morpion.replay")), "After the edit", "Another label");
    assert_has(&replayed(packed(changed)).err, &["leaves the recording at step 282"]);
}

#[test]
fn a_saved_match_resumes_with_its_balls_its_turns_and_its_variants() {
    let project = Project::new();
    project.write("data/match-2026-12-26-095854.yaml", released_file("match.yaml"));
    let mut game = project.play("boules");
    game.press("Load").sees("Turns left: 0 – 1").press("Resume").sees("Hourglass").sees("Show the scores");
    assert_eq!(balls(&game, ORANGE), [[100, 400, 50], [400, 100, 50]]);
    assert_eq!(balls(&game, SKY), [[700, 400, 50]]);
    assert_eq!(game.shapes("#59627f").len(), 5, "the obstacles of its level");
    play(&mut game, 400.0, 700.0).wait(90).sees("It's a draw");
}

#[test]
fn a_workshop_zip_plays_with_its_variant() {
    let project = Project::new();
    project.write("boules.zip", released_file("workshop.zip"));
    let mut game = project.play("boules.zip");
    play(game.keys("enter enter"), 400.0, 400.0);
    assert_eq!(balls(&game, ORANGE), [[400, 400, 75]]);
}

#[test]
fn a_course_goes_on_from_its_progress() {
    let project = unzipped("course.zip");
    let work = project.read("lua/ex1.lua");
    assert_has(&project.run("learn").ok(), &["engine learn lua        2/"]);
    let page = project.run_with_input("learn lua", "l\nq\n").ok();
    assert_has(&page, &["exercise 3 of", "Hint 1 of", "✓  1.", "✓  2.", "\n   3."]);
    assert_eq!(project.read("lua/ex1.lua"), work);
}

#[test]
fn the_marks_that_a_teacher_filled_in_survive_grading_again() {
    let project = unzipped("class.zip");
    for _ in 0..2 {
        project.run("grade morpion class --out out").ok();
        let sheet = project.read("out/grades.csv");
        let mut reader = csv::ReaderBuilder::new().delimiter(b';').from_reader(sheet.as_bytes());
        let headings = reader.headers().unwrap().clone();
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        let column = |start: &str| {
            let index = headings.iter().position(|heading| heading.starts_with(start)).unwrap();
            rows.iter().map(|row| &row[index]).collect::<Vec<_>>()
        };
        assert_eq!(column("name"), ["Ada", "Bob"]);
        assert_eq!(column("Features: bonus for extras"), ["1", ""]);
        assert_eq!(column("Algorithms: fitting structures"), ["1,5", "0"]);
        assert_eq!(column("Algorithms: no repetition"), ["2", ""]);
        assert_eq!(column("Code quality: names"), ["0,25", ""]);
        assert_eq!(column("Interface: clear messages"), ["", "0,5"]);
        assert_eq!(column("total"), ["15,75", "10,48"]);
    }
}

#[test]
fn the_scores_of_pendu_are_read_and_added_to() {
    let project = with_words("chat");
    project.write("data/scores.txt", released_file("scores.txt"));
    let mut game = crate::pendu::on_board(project, "");
    finish(&mut game, "chat").type_text("Bob").press("Save score");
    game.sees("1\nBob\n2\n9\n2\nAda\n1\n7\n3\nZoé\n1\n5\n");
    assert_eq!(game.project.read("data/scores.txt"), "Ada;7\nBob;2\nZoé;5\nBob;7\n");
}

/// What `engine new --from GAME` wrote, once it has passed its own tests.
#[track_caller]
fn copy_of(game: &str, tests: u32) -> Project {
    let project = unzipped(&format!("{game}-copy.zip"));
    assert_eq!(project.run("test").ok(), format!("{tests} passed, 0 failed\n"));
    project
}

#[test]
fn a_copy_of_boules_passes_its_tests_and_plays_a_match_on_one_of_its_levels() {
    let mut game = copy_of("boules", 6).play("boules.lua --with obstacles --set turns=1");
    game.press("Play").press("Next").sees("Random\nEasy\nMedium\nHard\n").press("Easy").press("Next");
    play(&mut game, 100.0, 400.0);
    play(&mut game, 400.0, 400.0).wait(90).sees("Player 1 wins!");

    let mut game = on_board(game.project, "");
    play(&mut game, 200.0, 200.0);
    play(&mut game, 600.0, 600.0);
    assert_eq!([balls(&game, ORANGE), balls(&game, SKY)], [[[200, 200, 50]], [[600, 600, 50]]]);
}

#[test]
fn a_copy_of_morpion_passes_its_tests_and_plays_a_match() {
    let mut game = copy_of("morpion", 6).play("morpion.lua");
    game.press("Play").press("Two players").press("Start");
    for cell in ["1", "4", "2", "5", "3"] {
        // A free cell shows its key in its corner, on the left of the panel.
        let [x, y] = game.find_where(cell, |[x, _]| x < 680.0).unwrap();
        game.click([x + 60.0, y + 60.0]).wait(20);
    }
    game.wait(60).sees("Player X wins");
}

#[test]
fn a_copy_of_pendu_passes_its_tests_and_plays_a_word() {
    let project = copy_of("pendu", 5);
    project.write("words.txt", "chat");
    let mut game = project.play(&format!("pendu.lua {LIST}"));
    game.press("Play").press("Z").press("A").press("T").sees("Tries left: 6");
    assert_eq!(revealed(&game), "AT");
    game.press("C").press("H").wait(70).sees("not hanged");
}
