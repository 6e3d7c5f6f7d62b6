//! A game's config, from its file and from the command line.

use crate::support::Project;

const SHOW: &str = "local c = require('boules.game').config
print(c.turns, c.board.width, c.variants.sablier.enabled, c.variants.sablier.seconds, c.variants.scores.enabled, gfx.size())";

fn config(yaml: impl AsRef<[u8]>, options: &str) -> crate::support::Run {
    let project = Project::with(&[("main.lua", SHOW), ("other.yaml", "turns: 7")]);
    project.write("boules.yaml", yaml);
    project.run(&format!("run main.lua {options}"))
}

#[test]
fn values_come_from_the_defaults_then_the_file_then_the_command_line() {
    for (yaml, options, expected) in [
        ("", "", "15 800 false 5 false 1200 800"),
        ("# nothing\nvariants:\n", "", "15 800 false 5 false 1200 800"),
        ("turns: 3.0\nvariants: { sablier: { seconds: 2.5 } }", "", "3 800 true 2.5 false 1200 800"),
        (
            "variants: { sablier: { enabled: false, seconds: 9 } }",
            "--with sablier,scores",
            "15 800 true 9 true 1200 800",
        ),
        (
            "variants: { sablier: false, scores: true }",
            "--set variants.sablier.seconds=3 --without scores",
            "15 800 false 3 false 1200 800",
        ),
        ("turns: 3", "--set board.width=500 --set 'window={width: 900}'", "3 500 false 5 false 900 800"),
        ("turns: 3", "--config other.yaml", "7 800 false 5 false 1200 800"),
        ("variants: { deleted: false }", "", "15 800 false 5 false 1200 800"),
    ] {
        assert_eq!(config(yaml, options).ok().replace('\t', " ").trim(), expected, "{yaml} {options}");
    }
}

#[test]
fn a_config_saved_by_notepad_gives_the_same_result() {
    let utf16: Vec<u8> = "\u{feff}# é\r\nturns: 4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["\u{feff}turns: 4\r\n".as_bytes(), b"# \xe9\r\nturns: 4\r\n", &utf16] {
        assert!(config(bytes, "").ok().starts_with("4\t"));
    }
}

#[test]
fn a_faulty_config_gives_the_file_the_line_the_key_and_what_is_allowed() {
    for (yaml, parts) in [
        ("radius: 40\ntrns: 3", &["boules.yaml:2\n2 | trns: 3\n  | ^^^^\n", "Did you mean turns?"][..]),
        ("board:\n  width: 500\n  heigth: 3", &["boules.yaml:3", "board.heigth", "Did you mean height?"]),
        ("variants:\n  scores: true\n  sabiler: false", &["boules.yaml:3", "Did you mean sablier?"]),
        ("variants:\n  unheard: true", &["boules.yaml:2", "Allowed:", "taille"]),
        ("variants:\n  sablier: { secondes: 3 }", &["boules.yaml:2", "Did you mean seconds?"]),
        ("variants:\n  sablier: yes", &["boules.yaml:2", "true, false or settings"]),
        ("variants:\n  obstacles: { level: facil }", &["boules.yaml:2", "Did you mean facile?"]),
        (
            "variants:\n  obstacles:\n    level: levels/facil.yaml",
            &["boules.yaml:3", "Did you mean levels/facile.yaml?"],
        ),
        ("\nturns: 0", &["boules.yaml:2", "turns must be a whole number from 1 to 200, not 0"]),
        ("turns: 2.5", &["boules.yaml:1", "whole number"]),
        ("turns: many", &["boules.yaml:1", "not \"many\""]),
        ("radius: 2,5", &["boules.yaml:1", "with a point"]),
        ("radius: .nan", &["boules.yaml:1", "a number from 1 to 2000"]),
        ("turns: 3\nradius: 9\nturns: 4", &["boules.yaml:3", "turns is repeated"]),
        ("board:\n\twidth: 500", &["boules.yaml:2", "tab"]),
        ("turns:\u{a0}3\n# comment\nradius: 9\nplayers: 2", &["boules.yaml:1", "non-breaking space"]),
        ("turns:3", &["boules.yaml:1", "space after the colon"]),
        ("radius: 40\nturns:3\nplayers: 2", &["boules.yaml:2", "space after the colon"]),
        ("board: { width:500 }", &["boules.yaml:1", "space after the colon"]),
        ("turns: 3\nboard: { width: 500\nradius: 4", &["boules.yaml:2", "not valid YAML"]),
        ("- 1", &["boules.yaml:1", "a group of keys"]),
        ("turns: 3\nboard: { width: 1300 }", &["boules.yaml:2", "larger than the window"]),
        ("turns: 3\nradius: 401", &["boules.yaml:2", "larger than the board"]),
        ("version: 2", &["boules.yaml:1", "version"]),
    ] {
        let run = config(yaml, "");
        run.fails_with(parts);
        assert_eq!(run.out, "");
    }
}

#[test]
fn a_faulty_option_is_named() {
    config("", "--set turns=0").fails_with(&["--set turns=0", "from 1 to 200"]);
    config("", "--with sabler").fails_with(&["--with sabler", "Did you mean sablier?"]);
    config("", "--without unheard").fails_with(&["--without unheard", "does not exist"]);
    config("", "--config othre.yaml").fails_with(&["othre.yaml was not found", "Did you mean other.yaml?"]);
    for usage in ["--set turns", "--frames many", "--lang de", "--unheard"] {
        assert_eq!(config("", usage).status, 2, "{usage}");
    }
}

#[test]
fn a_script_that_declares_no_game_may_still_set_its_window() {
    let project =
        Project::with(&[("main.lua", "print(gfx.size())"), ("main.yaml", "window: { width: 320 }")]);
    assert_eq!(project.run("run main").ok(), "320\t600\n");
    assert_eq!(project.run("run main --set window.height=200").ok(), "320\t200\n");
    project.write("main.yaml", "windw: 3");
    project.run("run main").fails_with(&["main.yaml:1", "Did you mean window?"]);
}

#[test]
fn yaml_that_was_pasted_or_holds_a_colon_is_told_what_to_change() {
    for (yaml, parts) in [
        ("```yaml\nturns: 3\n```\n", ["a.yaml:1", "```yaml came with a paste"]),
        ("turns: 3\n```\n", ["a.yaml:2", "Delete this line"]),
        ("task: Double it. Exemple : f(\"a\")\n", ["a.yaml:1", r#"task: "Double it. Exemple : f(\"a\")""#]),
        ("task: Double the number.\n  Exemple : 4\n", ["a.yaml:2", "Put it in quotes"]),
        ("task: { fr: Exemple : 4, en: Four }\n", ["a.yaml:1", "Put it in quotes"]),
        ("turns: 3\n  radius: 4\n", ["a.yaml:2", "Check the indentation"]),
    ] {
        Project::with(&[("a.yaml", yaml)]).run("check a.yaml").fails_with(&parts);
    }
    let course = "title: A\nexercises:\n  - name: a\n    file: a.lua\n    task:\n      Exemple : 4\n";
    let project = Project::with(&[("mine/course.yaml", course)]);
    project.run("learn mine --verify").fails_with(&["course.yaml:6", "Put it in quotes"]);
}

#[test]
fn a_version_in_quotes_is_told_the_one_value_that_is_allowed() {
    let project = Project::with(&[("main.lua", "print 'ran'"), ("main.yaml", "version: \"1\"")]);
    project.run("run main.lua").fails_with(&["version must be 1, not \"1\""]);
}
