//! Beginners' mistakes, from `tests/cases/mistakes.txt`: what is said of each, and that `engine check` finds it.

use crate::support::{Project, assert_has, repository, script, shipped, start};

struct Mistake {
    name: String,
    file: &'static str,
    project: Project,
}

fn mistakes() -> Vec<Mistake> {
    let corpus = format!("\n{}", shipped("tests/cases/mistakes.txt"));
    let mistake = |section: &str| {
        let (name, source) = section.split_once('\n').unwrap();
        let project =
            Project::with(&[("main.lua", "require('boules.match').new { variants = { giant = true } }")]);
        let file = if name.ends_with("(in a variant)") { "boules/variants/giant.lua" } else { "main.lua" };
        project.write(file, format!("{}\n", source.trim_end()));
        Mistake { name: name.to_owned(), file, project }
    };
    corpus.split("\n== ").skip(1).map(mistake).collect()
}

#[test]
fn each_mistake_is_explained_in_both_languages_and_the_same_in_the_window() {
    for lang in ["en", "fr"] {
        let mut all = String::new();
        for Mistake { name, file, project } in mistakes() {
            let told = project.run(&format!("run main.lua --frames 1 --lang {lang}")).err;
            assert_has(&told, &[&format!("{file}:"), " | "]);
            all += &format!("== {name}\n{told}\n");

            let mut game = project.play_broken(&format!("main.lua --lang {lang}"));
            let screen = game.wait(1).screen();
            let is_warning = !game.warnings().is_empty();
            // A warning is one line in the window, without its source.
            let lines = told
                .lines()
                .map(|line| line.trim_start_matches("warning: ").trim_start_matches("attention : "));
            assert_has(
                &screen,
                &lines.filter(|line| !(is_warning && line.contains(" | "))).collect::<Vec<_>>(),
            );
        }
        insta::assert_snapshot!(lang, all);
    }
}

#[test]
fn a_script_s_own_error_is_shown_as_it_is_even_if_it_is_not_text() {
    script("error('caf\\233')").fails_with(&["main.lua:1", "caf\u{fffd}"]);
    start("gfx.text('caf\\195', 9, 9)").sees("caf\u{fffd}");
    script("error { code = 3 }").fails_with(&["main.lua:1", "{code = 3}"]);
}

#[test]
fn the_stack_has_only_the_user_s_own_calls() {
    let project = Project::with(&[("boules/variants/a.lua", "def a():")]);
    assert!(!project.run("run boules").err.contains("called from"));
}

#[test]
fn check_finds_each_mistake_that_needs_no_run_and_blames_the_same_line() {
    for Mistake { name, project, .. } in
        mistakes().into_iter().filter(|mistake| !mistake.name.ends_with("(when run)"))
    {
        let checked = project.run("check --json");
        let told = project.run("run main.lua --frames 1").err;
        let found: Vec<serde_json::Value> = serde_json::from_str(&checked.out).unwrap();
        let is_the_one = |finding: &serde_json::Value| {
            told.contains(&format!("{}:{}\n", finding["file"].as_str().unwrap(), finding["line"]))
                && told.contains(finding["hint"].as_str().or(finding["message"].as_str()).unwrap())
        };
        assert_eq!(checked.status, 1, "{name}: {}\n{told}", checked.out);
        assert!(found.iter().any(is_the_one), "{name}: {}\n{told}", checked.out);
    }
}

#[test]
fn check_reports_nothing_on_our_own_scripts() {
    // Beside the last of the benchmarks are two files for LÖVE.
    let benches =
        ["bots.lua", "words.lua", "boules", "lua", "scenes/scene.lua"].map(|path| format!("benches/{path}"));
    for path in benches.iter().map(String::as_str).chain([
        "",
        "scripts",
        "tests/lua/mods/boules",
        "scripts/boules/variants/taille.lua",
    ]) {
        let out = Project::new().run(&format!("check '{}'", repository(path).display())).ok();
        assert!(out.ends_with("Problems: 0.\n") && !out.contains("checked: 0"), "{path}: {out}");
    }
}

#[test]
fn check_reports_nothing_on_honest_code() {
    let honest = r##"#!/usr/bin/env lua
        local unpack = table.unpack or unpack
        local gagné <const>, grid = false, { 1, 2 }
        grid[0] = 0
        function math.clamp(x) return x end
        local Base = {}
        function Base:init(x) self.x = x end
        local function label(text) return text:upper() .. #text end
        repeat local done = true until done
        for i = 1, 2 do goto next ::next:: end
        Base.init({}, "10" + 1)
        print(shared, math.clamp(grid[0]), gagné, unpack(grid), label "# != “é”", ("%d %s"):format(4 // 2, 1 / 2)) -- True"##;
    let project = Project::with(&[("main.lua", honest), ("other.lua", "shared = 1")]);
    assert_eq!(project.run("check main.lua --json").ok(), "[]\n");
    project.run("run main.lua").ok();
}

#[test]
fn check_gives_an_editor_the_place_of_faults_in_scripts_configs_and_levels_and_writes_nothing() {
    let project = Project::with(&[
        ("a.lua", "\nlocal é = gfx.circel"),
        ("boules.yaml", "turns: 3\nradus: 4"),
        ("boules/variants/saver.lua", "store.save('x', 1) io.open('y', 'w'):close() return variant {}"),
        ("levels/bad.yaml", "obstacles:\n  - circle: { x: 1, y: 1, radius: -5 }"),
    ]);
    let found: Vec<serde_json::Value> = serde_json::from_str(&project.run("check --json").out).unwrap();
    let places: Vec<_> = found
        .iter()
        .map(|f| format!("{} {} {}-{} {}", f["file"], f["line"], f["column"], f["end_column"], f["severity"]))
        .collect();
    assert_eq!(
        places,
        [
            r#""a.lua" 2 11-21 "warning""#,
            r#""boules.yaml" 2 1-6 "error""#,
            r#""levels/bad.yaml" 2 27-33 "error""#
        ]
    );
    assert!(!project.path("home").exists());
    project.run("check --lang fr").fails_with(&["Voulais-tu dire gfx.circle ?", "Voulais-tu dire radius ?"]);
    project.run("check b.lua").fails_with(&["was not found"]);
}

#[test]
fn check_takes_a_long_chain_of_operators_and_deep_nesting() {
    let project = Project::with(&[("long.lua", &format!("x = 1{}", " + 1".repeat(20_000)))]);
    project.run("check long.lua").ok();
    project.write("deep.lua", format!("x = {}1{}", "(".repeat(10_000), ")".repeat(10_000)));
    project.run("check deep.lua").fails_with(&["deep.lua:1"]);
}

/// The most memory that a command was seen to hold, in megabytes. It must succeed.
#[cfg(target_os = "linux")]
fn peak_memory(project: &Project, line: &str) -> u64 {
    let mut child = project.command(line).stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut kilobytes = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            kilobytes = peak.trim_end_matches("kB").trim().parse().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(child.wait().unwrap().success(), "{line}");
    kilobytes / 1024
}

#[cfg(target_os = "linux")]
#[test]
fn checking_a_script_knows_the_globals_of_a_large_neighbour_without_parsing_it() {
    let rows = "  { x = 1, y = 2, kind = 'wall' },\n".repeat(28_000);
    let neighbour = format!("world = {{\n{rows}}}\nfunction gfx.wall() end");
    let project = Project::with(&[("tiny.lua", "gfx.wall(world)"), ("world.lua", &neighbour)]);
    let megabytes = peak_memory(&project, "check tiny.lua");
    assert!(megabytes < 100, "{megabytes} MB");
    project.write("tiny.lua", "print(kind, wrold)");
    project.run("check tiny.lua").fails_with(&["kind does not exist", "Did you mean world?"]);
}
