//! The ways to the browser that need no terminal: the launcher, and a screen with no OpenGL.

use std::process::Command;

use serde_json::{Value, json};

use super::{Address, Server, needs_player};
use crate::support::{Desktop, Project, Run, assert_has, until};

/// Its browser only notes the address in `.opened`. Under [`command`], its OpenGL libraries are empty files.
fn desktop(files: &[(&str, &str)]) -> Option<Desktop> {
    needs_player()?;
    let project = Project::with(files);
    for library in ["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"] {
        project.write(&format!(".system/{library}"), "");
    }
    project.write(".opened", "");
    project.set_opener(&format!("echo \"$1\" >> '{}'", project.path(".opened").display()));
    Desktop::open(project, "1366x768")
}

fn command(desktop: &Desktop, line: &str) -> Command {
    let mut command = desktop.on_display(line);
    command.env("LD_LIBRARY_PATH", desktop.project.path(".system")).env("PATH", desktop.project.path("bin"));
    command
}

/// The address that the browser has been given.
fn opened(desktop: &Desktop) -> Address {
    let address = || Address::within(&desktop.project.read(".opened"));
    until("the browser", || address().is_some());
    address().unwrap()
}

#[test]
fn a_game_goes_to_the_browser_with_its_options() {
    let Some(desktop) = desktop(&[("game/main.lua", "function draw() end"), ("other.yaml", "")]) else {
        return;
    };
    let server = Server::start(command(&desktop, "play game --data-dir saves --config other.yaml -- one"));
    assert_eq!(opened(&desktop), *server);
    let game = server.json("game");
    assert_eq!(game["lacks_opengl"], true);
    assert_eq!(game["named"], json!({ "other.yaml": "" }));
    assert_has(game["command_line"].as_str().unwrap(), &[r#""args":["one"]"#]);
    assert_eq!(server.paths(), ["main.lua"]);
    server.ask("PUT", "files/.data/best.yaml", "", "7");
    assert_eq!(desktop.project.read("saves/best.yaml"), "7");

    Run::of(command(&desktop, "play game --record a.replay"), "")
        .fails_with(&["--record needs a window", "F2"]);
    Run::of(command(&desktop, "play game --bench 5"), "").fails_with(&["no OpenGL"]);
}

#[test]
fn the_launcher_goes_to_the_browser() {
    let Some(desktop) = desktop(&[("pong/pong.lua", "function draw() end")]) else { return };
    let launcher = Server::start(command(&desktop, ""));
    assert_eq!(opened(&desktop), *launcher);
    assert_has(&launcher.get("").body, &["What shall we play?"]);
    let ask = |request: Value| launcher.ask("POST", "ask", "", &request.to_string());
    assert_has(&ask(json!({ "ask": "catalogue" })).body, &["pong/pong.lua", "boules.lua", "morpion"]);
    assert_has(&ask(json!({ "ask": "new_game", "name": "pong" })).body, &["pong already exists"]);
    let missing = ask(json!({ "ask": "workshop", "work": { "game": "gone.lua" } }));
    assert_has(&missing.body, &["gone.lua was not found"]);
}

#[test]
fn the_launcher_opens_the_workshop_on_a_new_game() {
    let Some(mut desktop) = desktop(&[]) else { return };
    desktop.start(desktop.project.command(""), "^engine$");
    desktop.shows([36.0, 160.0], "#2d3559");
    desktop.click([850.0, 645.0]);
    let outside_dialog = |desktop: &Desktop| desktop.picture().get_pixel(5, 5).0;
    desktop.until("the list", |desktop| outside_dialog(desktop) != [0x14, 0x18, 0x29]);
    let above_small_dialog = desktop.picture().get_pixel(600, 130).0;
    desktop.xdotool("key Return");
    desktop.until("the field", |desktop| desktop.picture().get_pixel(600, 130).0 != above_small_dialog);
    desktop.xdotool("type comet");
    desktop.xdotool("key Return");
    let workshop = opened(&desktop);
    assert_eq!(workshop.json("project")["main"], "comet.lua");
    assert!(workshop.paths().contains(&"comet.yaml".to_owned()));
    // As a page that comes and goes, after which the process ends by itself.
    assert_eq!(workshop.ask("HEAD", "events", "", "").status, 200);
}
