//! `engine learn`, and the courses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use engine::explain::Lang;
use engine::school::{Course, Judge};

use crate::support::{Project, assert_has, edited, shipped};

/// A busy test machine must not run into a course's time limit.
fn patient(name: &str) -> Course {
    Course::find(name, Some(60.0)).unwrap()
}

#[test]
fn every_exercise_has_a_task_and_a_hint_in_both_languages() {
    for course in Course::built_in_names().iter().map(|name| patient(name)) {
        for exercise in &course.exercises {
            let texts = [&exercise.title, &exercise.task].into_iter().chain(&exercise.hints);
            assert!(
                texts.clone().skip(1).all(|text| text.fr != text.en) && texts.count() > 2,
                "{}",
                exercise.name
            );
        }
    }
}

#[test]
fn the_games_own_rules_pass_their_courses() {
    for name in ["morpion", "pendu"] {
        let (course, file) = (patient(name), format!("{name}/regles.lua"));
        let mut work = course.solution();
        work.insert(file.clone(), shipped(&format!("scripts/{file}")).into());
        for exercise in &course.exercises {
            let verdict = Judge::of_tree(&course, &work, Lang::Fr).check(exercise);
            assert!(verdict.passed(), "{verdict:?}");
        }
    }
}

#[test]
fn each_course_is_taken_from_start_to_end_and_saves_are_checked_as_they_come() {
    for name in Course::built_in_names() {
        let (project, course) = (Project::new(), Course::built_in(&name).unwrap());
        let mut child = project
            .command(&format!("learn {name}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut page =
            || lines.by_ref().take_while(|line| !line.contains("q quit")).collect::<Vec<_>>().join("\n");
        let mut shown = page();
        assert_has(&shown, &["Created: ", "exercise 1 of", "Expected: "]);
        for _ in &course.exercises {
            let Some(exercise) =
                course.exercises.iter().find(|one| shown.contains(&format!("Edit {} ", one.file)))
            else {
                break;
            };
            project.write(&exercise.file, &course.solution()[&exercise.file]);
            shown = page();
            assert_has(&shown, &["✓ Passed: "]);
        }
        assert_has(&shown, &["the course is finished"]);
        writeln!(child.stdin.take().unwrap(), "q").unwrap();
        assert!(child.wait().unwrap().success());
        let count = course.exercises.len();
        assert_has(&project.run("learn").ok(), &[&format!("{count}/{count}")]);
    }
}

#[test]
fn hints_come_one_at_a_time_and_progress_and_work_are_kept() {
    let project = Project::new();
    let first = project.run_with_input("learn morpion --lang fr", "i\n").ok();
    assert!(first.contains("Indice 1 sur 3") && !first.contains("Indice 2"), "{first}");
    assert_has(&project.read("morpion/regles.lua"), &["À toi."]);
    let work = edited(&shipped("courses/morpion/solution/morpion/regles.lua"), "i = 1, 3", "i = 1, 2");
    project.write("morpion/regles.lua", &work);
    let second = project.run_with_input("learn morpion", "l\n1\nh\nh\nh\n").ok();
    assert_has(
        &second,
        &[
            "✓ Passed: Showing the board",
            "Call: verifier_victoire({{\" \", \" \", \" \"}, {\"O\", \"O\", \" \"}, {\"X\", \"X\", \"X\"}}, \"X\")\n    Expected: true\n    Got: false",
            "✓  1. Showing the board (part 1)",
            "Hint 3 of 3",
            "There is no other hint.",
        ],
    );
    assert!(project.run("learn morpion").ok().starts_with("\nNoughts and crosses · exercise 2 of 7"));
    assert_eq!(project.read("morpion/regles.lua"), work);

    project.write(".progress/morpion.yaml", "version: 1\nval");
    assert_has(&project.run("learn morpion").ok(), &["damaged", "exercise 2 of 7"]);
    assert_eq!(project.read(".progress/morpion.yaml"), "version: 1\nval");
}

#[test]
fn three_pupils_share_morpion() {
    let project = Project::new();
    assert_has(&project.run("learn morpion --part 3").ok(), &["exercise 5 of 7"]);
    let own = "return { obtenir_position = function() local p = {} while #p < 2 do
        local n = ({ ['1'] = 1, ['2'] = 2, ['3'] = 3 })[ask '?'] if n then p[#p + 1] = n else print 'No.' end end return p end }";
    project.write("morpion/regles.lua", own);
    assert_has(&project.run("learn morpion").ok(), &["✓ Passed: Input", "exercise 6 of 7"]);
    project.run("learn morpion --part 4").fails_with(&["no part 4"]);
}

#[test]
fn no_built_in_file_stands_in_for_the_pupil_s() {
    let course = patient("morpion");
    for source in [
        None,
        Some("return dofile 'scripts/morpion/regles.lua'"),
        Some("return load(files.read 'scripts/morpion/regles.lua')()"),
        Some("return load(files.read 'courses/morpion/solution/morpion/regles.lua')()"),
        Some("package.loaded['morpion.regles'] = nil return require 'morpion.regles'"),
        Some("ask 'The game starts here'"),
    ] {
        let fake = (
            "morpion.lua".into(),
            "function draw() gfx.text('Play Two players Start Player X wins', 0, 0) end".into(),
        );
        let work = source
            .map(|source| ("morpion/regles.lua".into(), source.into()))
            .into_iter()
            .chain([fake])
            .collect();
        let judge = Judge::of_tree(&course, &work, Lang::En);
        for exercise in &course.exercises {
            assert!(judge.check(exercise).outcomes.iter().all(|test| test.failure.is_some()), "{source:?}");
        }
    }
}

#[test]
fn a_teacher_s_course_is_validated_and_verified() {
    let yaml = "title: Double\nfile: a.lua\nexercises:\n  - name: one\n    task: Write it.\n    wrong: [{ replace: '2 *', with: '2 +' }]\n";
    let project = Project::with(&[
        ("mine/course.yaml", yaml),
        ("mine/start/a.lua", "function double(n) end"),
        ("mine/solution/a.lua", "function double(n) return 2 * n end"),
        ("mine/checks/one.lua", "test('two', function() expect(play('a'):module().double(2), 4) end)"),
    ]);
    let run = project.run("learn mine --verify");
    assert!(run.status == 1 && run.out.contains("This wrong answer passes: 2 * → 2 +"), "{run:?}");
    assert_has(&project.run("learn mine").ok(), &["Created: a.lua", "Call: double(2)"]);
    for (from, to, said) in [
        ("task:", "tsak:", &["mine/course.yaml:5", "Did you mean task?"][..]),
        ("name: one", "name: two", &["course.yaml:4", "checks/two.lua is missing"]),
        ("a.lua", "../a.lua", &["start/../a.lua is missing"]),
        ("title: Double", "version: 2", &["newer version"]),
        ("title: Double", "title: [1]", &["course.yaml:1", "must be a text"]),
    ] {
        project.write("mine/course.yaml", edited(yaml, from, to));
        project.run("learn mine").fails_with(said);
    }
    project.run("learn morpoin").fails_with(&["Did you mean morpion?"]);
}
