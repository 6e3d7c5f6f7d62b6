//! `engine learn`, and the courses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use engine::explain::Lang;
use engine::school::{Course, Judge};

use crate::support::{Project, assert_has, edited, patient_course, shipped, start, zipped};

#[test]
fn every_exercise_has_a_task_and_a_hint_in_both_languages() {
    for course in Course::built_in_names().iter().map(|name| patient_course(name)) {
        for exercise in &course.exercises {
            let texts = [&exercise.title, &exercise.task].into_iter().chain(&exercise.hints);
            assert!(texts.clone().skip(1).all(|text| text.fr != text.en), "{}", exercise.name);
            assert!(texts.count() > 2, "{}", exercise.name);
        }
    }
}

#[test]
fn the_games_own_rules_pass_their_courses() {
    for name in ["morpion", "pendu"] {
        let course = patient_course(name);
        let file = format!("{name}/regles.lua");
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
        let project = Project::new();
        let course = Course::built_in(&name).unwrap();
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
    let course = patient_course("morpion");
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
    assert_eq!(run.status, 1, "{run:?}");
    assert!(run.out.contains("This wrong answer passes: 2 * → 2 +"), "{run:?}");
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

/// The course that `engine new` writes, in the folder `mine`.
fn with_a_new_course() -> Project {
    let project = Project::new();
    assert_has(&project.run("new --course mine").ok(), &["engine learn mine --verify"]);
    project
}

#[test]
fn a_teacher_s_answers_are_tried_and_a_slip_in_them_is_placed() {
    let project = with_a_new_course();
    assert_has(&project.run("learn mine --verify").ok(), &["✓ double (answers tried: 1 right, 2 wrong)"]);
    project.run("new --course mien --lang fr").ok();
    assert_has(&project.run("learn mien --verify").ok(), &["1 right, 2 wrong"]);
    project.run("new --course mine").fails_with(&["already exists"]);
    for (answers, said) in [
        (
            "== right: squared\nfunction double(n) return n * n end",
            &["right answer fails: squared", "Got: 16"][..],
        ),
        (
            "\n== wrong\nfunction double(n) return n * 2 end",
            &["wrong answer passes: mine/answers/double.txt:2"],
        ),
        ("== right\n\n== wrong: slip\nfunction double(n)", &["double.txt:3", "error of syntax"]),
        ("== right\n== worng: slip\n", &["double.txt:2", "An answer starts with"]),
        ("function double(n) end", &["double.txt:1", "An answer starts with"]),
    ] {
        project.write("mine/answers/double.txt", answers);
        let run = project.run("learn mine --verify");
        assert_eq!(run.status, 1);
        assert_has(&run.out, said);
    }
    // A pupil is not held up by them.
    assert_has(&project.run("learn mine").ok(), &["Call: double(4)"]);
}

#[test]
fn a_course_travels_as_a_zip_file_without_its_solution_or_its_answers() {
    let project = with_a_new_course();
    for _ in 0..2 {
        assert_has(&project.run("learn mine --zip given").ok(), &["engine learn given.zip"]);
    }
    let given = Course::find(project.path("given.zip").to_str().unwrap(), None).unwrap();
    assert_eq!(Vec::from_iter(given.tree.keys()), ["checks/double.lua", "course.yaml", "start/calcul.lua"]);
    assert_has(&project.run("learn given.zip").ok(), &["Created: calcul.lua", "Call: double(4)"]);
    project.write("calcul.lua", "local function double(n) return n + n end");
    assert_has(&project.run("learn given.zip").ok(), &["the course is finished"]);
    assert_has(&project.read(".progress/mine.yaml"), &["double"]);
    project.write("class/Ada/calcul.lua", project.read("calcul.lua"));
    project.run("grade given.zip class --out out").ok();
    assert_has(&project.read("out/report.html"), &["<td class=good>✓"]);

    let paths = ["course.yaml", "start/calcul.lua", "solution/calcul.lua", "checks/double.lua"];
    let texts = paths.map(|path| project.read(&format!("mine/{path}")));
    let whole = zipped(&Vec::from_iter(paths.into_iter().zip(texts.iter().map(String::as_str))));
    project.write("whole.zip", &whole);
    assert_has(&project.run("learn whole.zip --verify").ok(), &["✓ double"]);
    project.run("learn whole.zip --zip whole.zip").fails_with(&["already exists"]);
    project.write("game.zip", zipped(&[("main.lua", "")]));
    project.run("learn game.zip").fails_with(&["game.zip is not a course"]);
    project.write("cut.zip", &whole[..100]);
    project.run("learn cut.zip").fails_with(&["damaged"]);
}

#[test]
fn a_failure_shows_what_was_printed_and_typed_the_difference_and_the_warnings() {
    let project = with_a_new_course();
    let check =
        "test('a', function() expect(play('calcul'):answer('Ada'):module().greet(), 'Hello Ada') end)";
    project.write("mine/checks/double.lua", check);
    let work = "print 'loaded'\nfunction greet() print(1) return 'Hello' .. ask 'Name?' end\nfunction f() prnt(1) end";
    project.write("calcul.lua", work);
    assert_has(
        &project.run("learn mine").ok(),
        &[
            "What your program prints:\n    │ loaded\n    │ 1\n    │ Name? Ada\n✗ a\n    Call: greet(), typing \"Ada\"",
            "Difference: after \"Hello\", \"A\" in place of \" \"",
            "Warning:\n    calcul.lua:3",
        ],
    );
    project.write("calcul.lua", "");
    let page = project.run("learn mine").ok();
    assert!(page.contains("The function greet does not exist") && !page.contains("remote"), "{page}");
}

#[test]
fn a_check_answers_a_question_drawn_at_random() {
    let project = with_a_new_course();
    let check = "local game = play 'calcul'
        local function quiz(typist) return game:answer_with(typist):module().quiz() end
        test('right', function() for _ = 1, 5 do
          expect(quiz(function(printed) return 2 * printed:match '^Twice (%d+)' end), true)
        end end)
        test('given up', function() expect(quiz(function() end), nil) end)
        test('wrong', function() expect(quiz(function() return 1 end), false) end)";
    project.write("mine/checks/double.lua", check);
    let work =
        "function quiz() local n = math.random(1000) return tonumber(ask('Twice ' .. n .. '?')) == 2 * n end";
    project.write("calcul.lua", work);
    assert_has(&project.run("learn mine").ok(), &["the course is finished"]);
    project.write("calcul.lua", edited(work, "2 * n", "n"));
    assert_has(
        &project.run("learn mine").ok(),
        &["✗ right", "│ Twice ", "Call: quiz(), typing \"", "✓ given up"],
    );
}

#[test]
fn the_first_board_is_seen_and_a_tick_that_is_lost_is_named() {
    let project = Project::new();
    let solution = shipped("courses/morpion/solution/morpion/regles.lua");
    let (display, _) = solution.split_once("local function aligne").unwrap();
    project.write("morpion/regles.lua", format!("{display}return regles"));
    assert_has(&project.run("learn morpion").ok(), &["│ X|X|O\n    │ -----\n", "exercise 2 of 7"]);
    project.write("morpion/regles.lua", edited(&solution, "print(\"-----\")", ""));
    let page = project.run("learn morpion").ok();
    assert_has(&page, &["✓ Passed: Victory", "✗ No longer passes: Showing the board", "exercise 1 of 7"]);
}

#[test]
fn the_files_that_a_pupil_s_code_reads_are_graded_with_it() {
    let project = with_a_new_course();
    for name in ["a.wav", "a.ogg", "a.ttf", "a.jpeg", "a.csv", "a.json", "a.tmx"] {
        project.write(&format!("class/Ada/{name}"), "2");
    }
    let work = "for _, ending in ipairs { 'wav', 'ogg', 'ttf', 'jpeg', 'csv', 'json', 'tmx' } do files.read('a.' .. ending) end
        function double(n) return 2 * n end";
    project.write("class/Ada/calcul.lua", work);
    project.run("grade mine class --out out").ok();
    assert_has(&project.read("out/report.html"), &["<td class=good>✓"]);
}

#[test]
fn the_ball_of_the_lua_course_comes_back_at_each_save() {
    let starter = shipped("courses/lua/start/lua/ex7.en.lua");
    let moving = edited(&starter, "-- Your turn.", "x = x + vx * dt");
    let mut game = start(&moving);
    assert_eq!(game.wait(200).value("x > 800"), "true");
    game.edit("main.lua", "vx * dt", "vx * dt\n  if x > 770 or x < 30 then vx = -vx end");
    assert_eq!(game.wait(120).value("x > 30 and x < 770"), "true");
}
