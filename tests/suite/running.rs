//! `engine`, `engine run` and `engine play`: their options, and how a game and its modules are found.

use crate::support::{Desktop, Project, assert_has, script};

#[test]
fn a_game_is_found_as_typed_with_lua_under_scripts_or_built_in() {
    let project = Project::with(&[
        ("a.lua", "print 'a'"),
        ("scripts/b.lua", "print(files.read 'note.txt')"),
        ("note.txt", "b"),
    ]);
    assert_eq!(
        ["a.lua", "a", "b", "scripts/b.lua"].map(|game| project.run(&format!("run {game}")).ok()).concat(),
        "a\na\nb\nb\n"
    );
    assert_has(&project.run("run boules.lua").ok(), &["engine play boules.lua"]);
    project.run("play bouls.lua").fails_with(&["bouls.lua was not found", "Did you mean boules.lua?"]);
    project.run("run nothing").fails_with(&["nothing was not found", "Built-in games:", "boules.lua"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_explained() {
    let project = Project::new();
    project.run("play boules.lua").fails_with(&["no display", "engine run"]);
    project.run("play boules.lua --lang fr").fails_with(&["pas d'écran", "engine run"]);
}

#[test]
fn run_makes_its_steps_passes_its_arguments_and_writes_its_screenshot() {
    let source = "print(arg[1], #arg, engine.console, engine.lang) function update() n = (n or 0) + 1; if n == 9 then engine.quit(3) end end
        function draw() gfx.clear 'navy'; gfx.rect(0, 0, 10 * n, 10, 'red') end";
    let project = Project::with(&[("main.lua", source)]);
    assert_eq!(
        project.run("run main --frames 4 --screenshot a.png --lang fr -- --x y").ok(),
        "--x\t2\tfalse\tfr\n"
    );
    let picture = image::open(project.path("a.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (800, 600));
    assert_eq!(picture[(39, 9)].0, [255, 0, 0]);
    assert_eq!(picture[(40, 9)].0, [0, 0, 128]);
    let run = project.run("run main");
    assert_eq!(run.status, 3);
    assert_eq!(run.out, "nil\t0\ttrue\ten\n");
    project.run("run main --frames 1 --screenshot missing/a.png").fails_with(&["Cannot write missing/a.png"]);
    project
        .run("--lang fr run main --frames 1 --screenshot .")
        .fails_with(&["Impossible d'écrire . : c'est un dossier."]);
}

#[test]
fn the_user_s_files_come_before_the_built_in_ones_except_the_engine_s() {
    let files = [
        ("boules/palette.lua", "return 'mine'"),
        ("engine/data.lua", "return 'mine'"),
        ("lib/init.lua", "return (...)"),
    ];
    let project = Project::with(&files);
    project.write("main.lua", "print(require 'boules.palette', type(require 'engine.data'), require 'lib')");
    assert_eq!(project.run("run main").ok(), "mine\ttable\tlib\n");
}

#[test]
fn a_module_asked_for_in_the_wrong_case_or_with_lua_is_explained() {
    let project = Project::with(&[
        ("player.lua", ""),
        ("a.lua", "require 'Player'"),
        ("b.lua", "require 'player.lua'"),
    ]);
    project.run("run a").fails_with(&["a.lua:1", "Player.lua was not found", "Did you mean player.lua?"]);
    project.run("run b").fails_with(&["b.lua:1", "leave out .lua"]);
    script("require 'main'").fails_with(&["needs itself"]);
}

#[test]
fn engine_alone_lists_the_games_here_and_starts_the_one_clicked() {
    let files = [
        ("a.lua", "function draw() gfx.clear 'red' end function key_pressed() engine.quit() end"),
        ("a/module.lua", "return {}"),
    ];
    // The other systems always have a display.
    if cfg!(target_os = "linux") {
        Project::new().run("").fails_with(&["no display"]);
    }
    let Some(mut desktop) = Desktop::open(Project::with(&files), "1280x900") else { return };
    desktop.start(desktop.project.command(""), "engine");
    desktop.shows([100.0, 160.0], "#2d3559");
    desktop.shows([450.0, 160.0], "#141829");
    desktop.click([100.0, 160.0]);
    desktop.follow("a.lua");
    desktop.shows([400.0, 300.0], "red");
    desktop.xdotool("mousemove --window WINDOW 400 300 key a");
}
