//! A teacher's course in an exported workshop: what goes with it, what never does, and what is refused.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use engine::project::tree::files_under;
use regex_lite::Regex;

use crate::support::{Project, assert_has, needs_player, unzipped};

const SECRET: &str = "xyzzy";
const COURSE: &str = "version: 1
title: Functions
file: calcul.lua
exercises:
  - name: double # the answer is xyzzy
    task: Write double(n).
    wrong:
      - { replace: 2 * xyzzy, with: 2 + xyzzy }
";
const CHECK: &str = "test('it doubles', function()
  expect(play('calcul'):module().double(require 'lib.cases'), tonumber(files.read 'eight.txt'))
end)";

fn with_a_course() -> Project {
    let solution = "function double(xyzzy) return 2 * xyzzy end";
    Project::with(&[
        ("mine/course.yaml", COURSE),
        ("mine/start/calcul.lua", "function double(n) end"),
        ("mine/checks/double.lua", CHECK),
        ("mine/lib/cases.lua", "return 4"),
        ("mine/eight.txt", "8"),
        ("mine/solution/calcul.lua", solution),
        ("mine/answers/double.txt", "== right\nfunction double(xyzzy) return xyzzy + xyzzy end"),
        // What a teacher leaves lying about.
        ("mine/solution-2025/calcul.lua", solution),
        ("mine/checks/old.lua", solution),
        ("mine/corrigé.txt", solution),
        ("mine/class/Ada/calcul.lua", solution),
    ])
}

/// Fails if any file of an export holds the secret: as it is, in base64, or zipped. Returns the paths in its zips.
fn search(project: &Project, folder: &str) -> Vec<String> {
    let is_base64 = Regex::new("^[A-Za-z0-9+/]{40}").unwrap();
    let mut paths = Vec::new();
    for path in files_under(&project.path(folder), 2) {
        let text = std::fs::read_to_string(&path).unwrap();
        let (encoded, plain): (Vec<_>, Vec<_>) = text.split('"').partition(|part| {
            part.get(..40).is_some_and(|start| is_base64.is_match(start)) && !part.contains(' ')
        });
        assert!(!plain.iter().any(|part| part.contains(SECRET)), "{}", path.display());
        for bytes in encoded.into_iter().filter_map(|part| BASE64_STANDARD.decode(part).ok()) {
            assert!(!String::from_utf8_lossy(&bytes).contains(SECRET), "{}", path.display());
            for (inside, text) in unzipped(&bytes) {
                assert!(!text.contains(SECRET), "{inside}: {text}");
                paths.push(inside);
            }
        }
    }
    paths
}

#[test]
fn a_page_holds_only_what_the_exercises_need() {
    let Some(()) = needs_player() else { return };
    let project = with_a_course();
    assert_has(&project.run("export --workshop --course mine --out site").ok(), &["#courses/mine"]);
    let needed = ["checks/double.lua", "course.yaml", "eight.txt", "lib/cases.lua", "start/calcul.lua"];
    assert_eq!(search(&project, "site"), needed.map(|path| format!("mine/{path}")));
    project.run("export --workshop --out site").ok();
    assert_has(&project.read("site/courses.js"), &["courses = [];"]);
}

#[test]
fn a_zip_file_for_pupils_does_not_quote_the_solution() {
    let project = with_a_course();
    project.run("learn mine --zip given.zip").ok();
    let files = unzipped(&project.read_bytes("given.zip"));
    let (_, description) = files.iter().find(|(path, _)| path == "mine/course.yaml").unwrap();
    assert!(description.contains("Write double(n).") && !description.contains(SECRET), "{description}");
}

#[test]
fn a_course_that_pupils_could_not_do_or_that_gives_itself_away_is_refused() {
    let leaning = "local right = load(files.read 'solution/calcul.lua') test('a', function() end)";
    let copy = "function double(xyzzy)\r\n  return 2 * xyzzy\r\nend\r\n";
    for (path, text, said) in [
        (
            "course.yaml",
            "version: 1\ntitle: A\nexercises: []",
            &["course.yaml:3", "at least one exercise"][..],
        ),
        ("checks/double.lua", "test('a', function()", &["checks/double.lua:1"]),
        ("checks/double.lua", leaning, &["checks/double.lua needs a file that pupils are not given"]),
        ("start/calcul.lua", copy, &["start/calcul.lua is a copy of solution/calcul.lua"]),
    ] {
        let project = with_a_course();
        project.write(&format!("mine/{path}"), text);
        project.run("export --workshop --course mine --out site").fails_with(said);
        assert!(!project.path("site").exists());
    }
    let project = with_a_course();
    project.run("export --workshop --course mine --course ./mine --out site").fails_with(&["Two courses"]);
    project.run("export --workshop --course nowhere --out site").fails_with(&["nowhere", "course.yaml"]);
}
