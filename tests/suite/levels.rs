//! Files of levels: how they are listed, and what is said of a faulty one.

use crate::support::{Project, assert_has};

#[test]
fn a_faulty_level_is_explained_before_any_play() {
    for (obstacle, parts) in [
        (
            "- circle: { x: 1, y: 2, radius: -5 }",
            &["l.yaml:3", "circle.radius must be a number above 0", "not -5"][..],
        ),
        ("- rect:\n    x: 1\n    y: 1\n    width: 0\n    height: 1", &["l.yaml:6", "rect.width"]),
        ("- circle: { x: 1, radius: 5 }", &["l.yaml:3", "circle.y", "nothing"]),
        ("- circel: { x: 1, y: 2, radius: 5 }", &["l.yaml:3", "Did you mean circle?"]),
        ("- 12", &["l.yaml:3", "one circle or one rect"]),
        ("version: 2", &["l.yaml:3", "newer version"]),
        ("sise: 2", &["l.yaml:3", "Did you mean size?"]),
    ] {
        let project = Project::with(&[(
            "l.yaml",
            &format!("obstacles:\n- circle: {{ x: 1, y: 1, radius: 1 }}\n{obstacle}"),
        )]);
        project
            .run("run boules --frames 1 --with obstacles --set variants.obstacles.level=l.yaml")
            .fails_with(parts);
    }
}

#[test]
fn the_built_in_levels_are_listed_first_from_the_easiest_and_a_project_s_own_follow() {
    let source = "print(table.concat(require('engine.levels').list(), ' '))";
    let own = ["levels/a.yaml", "levels/facile.yaml", "levels/facile.yml", "levels/notes.txt"];
    let project = Project::with(&[("main.lua", source)]);
    assert_eq!(project.run("run main.lua").ok(), "facile intermediaire difficile\n");
    own.iter().for_each(|path| project.write(path, "obstacles: []"));
    assert_eq!(
        project.run("run main.lua").ok(),
        "facile intermediaire difficile levels/a.yaml levels/facile.yml\n"
    );
}

#[test]
fn check_tells_a_level_from_other_data_by_its_shape() {
    for (text, problem) in [
        ("obstacles:\n  - circel: {}", Some("Did you mean circle?")),
        ("name: A\nobstalces: []", Some("Did you mean obstacles?")),
        ("author: Ada\nobstacles:\n  - rect: { x: 1, y: 1, width: 1, height: 1 }", Some("author")),
        ("# No obstacle here.\nname: A\nrows: ['##']", None),
        ("enemies: 3\nobstacles: [rock, tree]", None),
        ("walls:\n  - rect: [1, 2, 3, 4]", None),
        ("- obstacle", None),
    ] {
        let run = Project::with(&[("levels/a.yaml", text)]).run("check");
        match problem {
            Some(problem) => run.fails_with(&["levels/a.yaml:", problem]),
            None => assert_has(&run.ok(), &["Problems: 0"]),
        }
    }
}
