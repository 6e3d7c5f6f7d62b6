//! The browser: runs `web/tests/` in Chromium, and some in Firefox and WebKit.

use std::path::PathBuf;
use std::process::Command;

use rand::{RngExt, SeedableRng};

use crate::boules::{on_board, play};
use crate::laws;
use crate::support::{Project, can_run, needs_player, not_installed, repository};

/// Runs a file of tests, with what `prepare` adds to its command.
fn run_tests(programs: &[&'static str], file: &str, prepare: impl FnOnce(&mut Command)) {
    let Some(()) = can_run("browser", not_installed(&["node"]).or(not_installed(programs))) else { return };
    let Some(()) = needs_player() else { return };
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec", "--test-timeout=1200000"]);
    node.current_dir(repository("web/tests")).env("ENGINE", env!("CARGO_BIN_EXE_engine"));
    prepare(&mut node);
    let output = node.arg(file).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{said}{}", String::from_utf8_lossy(&output.stderr));
    assert!(said.contains("✔"), "{said}{}", String::from_utf8_lossy(&output.stderr));
}

fn in_chromium(file: &str) {
    run_tests(&["chromium"], file, |_| {});
}

/// `write_inputs` fills a scratch folder, and returns the files that the tests are to open. It is not called if they
/// are skipped.
fn in_chromium_with(file: &str, write_inputs: impl FnOnce(&Project) -> Vec<PathBuf>) {
    let folder = Project::new();
    run_tests(&["chromium"], file, |node| {
        let paths: Vec<_> = write_inputs(&folder).iter().map(|path| path.display().to_string()).collect();
        node.env("REPLAYS", paths.join("\n"));
    });
}

/// All the tests would take too long in three browsers. These go through a game's page, the workshop and its storage.
fn main_journeys(browser: &str, programs: &[&'static str]) {
    for (file, names) in [
        ("export.test.js", "the same pixels as the desktop|one file opens from the disk"),
        ("workshop.test.js", "a variant is edited during a match"),
    ] {
        run_tests(programs, file, |node| {
            node.env("BROWSER_TO_TEST", browser).arg(format!("--test-name-pattern={names}"));
        });
    }
}

#[test]
fn a_game_and_the_workshop_work_in_firefox() {
    main_journeys("firefox", &["firefox-esr"]);
}

#[test]
fn a_game_and_the_workshop_work_in_webkit() {
    main_journeys("webkit", &["WebKitWebDriver", "Xvfb"]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_install_script_installs_or_names_what_a_system_lacks() {
    run_tests(&["bash"], "install.test.js", |_| {});
}

#[test]
fn an_exported_game_plays_in_chromium() {
    in_chromium("export.test.js");
}

#[test]
fn a_page_is_never_blank_while_it_starts() {
    in_chromium("starting.test.js");
}

#[test]
fn pads_fingers_and_the_clipboard_reach_a_page() {
    in_chromium("input.test.js");
}

#[test]
fn a_page_plays_as_the_folder_did_in_chromium() {
    in_chromium_with("handing-on.test.js", laws::handing_on::write_pages);
}

#[test]
fn the_pages_that_the_engine_serves_work_on_real_files() {
    in_chromium("served.test.js");
}

#[test]
fn a_lesson_runs_in_a_room_of_browsers() {
    in_chromium("class-logic.test.js");
    in_chromium("class.test.js");
}

#[test]
fn a_class_is_marked_in_a_page() {
    in_chromium("marking.test.js");
}

#[test]
fn a_page_is_good_on_a_phone() {
    in_chromium("phones.test.js");
}

#[test]
fn sound_files_play_in_a_page() {
    in_chromium("sound.test.js");
}

#[test]
fn the_page_of_a_trace_works_in_chromium() {
    in_chromium("trace.test.js");
}

#[test]
fn projects_are_kept_handed_in_and_sent_as_links() {
    in_chromium("projects-logic.test.js");
    in_chromium("projects.test.js");
}

#[test]
fn the_editors_write_what_the_engine_reads() {
    in_chromium("editors-formats.test.js");
}

#[test]
fn sprites_maps_sounds_and_code_are_edited_in_a_page() {
    in_chromium("editors.test.js");
}

#[test]
fn the_workshop_s_tools_work_in_chromium() {
    in_chromium("tools.test.js");
}

#[test]
fn the_workshop_works_in_chromium() {
    in_chromium_with("workshop.test.js", |folder| {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        let options =
            "--set turns=6 --with billard,dynamique,glouton,obstacles,scores,taille,tenaille,terminaison";
        let mut game = on_board(Project::new(), options);
        for _ in 0..12 {
            play(&mut game, random.random_range(60.0..740.0), random.random_range(60.0..740.0));
        }
        game.wait(200).sees("Replay");
        folder.write("match.replay", game.studio.recording().bytes());
        let mut replays = vec![folder.path("match.replay"), repository("tests/formats/replay-v1.replay")];
        replays.extend(laws::write_replays(folder));
        replays
    });
}
