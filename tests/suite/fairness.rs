//! The checks of the courses are fair, and a pupil's ticks are those that the teacher will see.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use engine::explain::Lang;
use engine::project::Tree;
use engine::school::{Course, Judge, verify};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{Project, patient_course};

fn judges_fairly(name: &str) {
    let course = patient_course(name);
    for exercise in &course.exercises {
        let found = verify(&course, exercise, Lang::En);
        assert!(found.problems.is_empty(), "{}: {}", exercise.name, found.problems.join("\n"));
        assert!(found.right >= 3 && found.wrong >= 5, "{}: {found:?}", exercise.name);
    }
}

#[test]
fn lua_passes_its_right_answers_and_fails_its_wrong_ones() {
    judges_fairly("lua");
}

#[test]
fn morpion_passes_its_right_answers_and_fails_its_wrong_ones() {
    judges_fairly("morpion");
}

#[test]
fn pendu_passes_its_right_answers_and_fails_its_wrong_ones() {
    judges_fairly("pendu");
}

#[test]
fn boules_passes_its_right_answers_and_fails_its_wrong_ones() {
    judges_fairly("boules");
}

#[test]
fn no_course_is_left_out_of_these_tests() {
    assert_eq!(Course::built_in_names(), ["lua", "morpion", "pendu", "boules"]);
}

#[test]
fn a_return_may_be_typed_wherever_a_starter_says_to_write() {
    let mut places = 0;
    for course in Course::built_in_names().iter().map(|name| patient_course(name)) {
        for (lang, marker) in [(Lang::Fr, "-- À toi"), (Lang::En, "-- Your turn")] {
            for (path, bytes) in course.start(lang) {
                let source = String::from_utf8(bytes).unwrap();
                let project = Project::with(&[("a.lua", &source.replace(marker, "return 1 --"))]);
                places += source.matches(marker).count();
                if source.contains(marker) {
                    project.write("main.lua", "assert(load(files.read 'a.lua'))");
                    assert_eq!(project.run("run main.lua").err, "", "{path}");
                }
            }
        }
    }
    assert!(places > 50, "{places}");
}

#[test]
fn a_board_in_another_style_costs_nothing_in_the_match() {
    let course = patient_course("morpion");
    let [display, .., whole_match, _] = &course.exercises[..] else { panic!() };
    for answer in course.answers(display).unwrap().into_iter().filter(|answer| answer.is_right) {
        let work = Tree::from([(display.file.clone(), answer.source.into())]);
        let verdict = Judge::of_tree(&course, &work, Lang::Fr).check(whole_match);
        assert!(verdict.passed(), "{}: {verdict:?}", answer.about);
    }
}

/// Where a file's code goes once the pupil has moved it out, and left a `require` in its place.
fn moved(file: &str) -> String {
    format!("moved/{}", file.replace('/', "_"))
}

/// One thing that a pupil may do to their files. `None` deletes one.
fn some_save(course: &Course, work: &Tree, random: &mut Pcg64Mcg) -> Vec<(String, Option<Vec<u8>>)> {
    let exercise = course.exercises.choose(random).unwrap();
    let file = &exercise.file;
    let forwarding = format!("return require '{}'", moved(file).replace('/', ".").trim_end_matches(".lua"));
    let is_moved = work.get(file).is_some_and(|source| source == forwarding.as_bytes());
    let mut source = match random.random_range(0..10) {
        0 if work.contains_key(file) => return vec![(file.clone(), None)],
        1 => course.start(Lang::Fr)[file].clone(),
        2 => [b"if x ", &course.solution()[file][..]].concat(),
        3 | 4 => course.solution()[file].clone(),
        _ => course.answers(exercise).unwrap().choose(random).unwrap().source.clone().into(),
    };
    // Each save changes something.
    source.extend("\n".repeat(random.random_range(1..1000)).bytes());
    if is_moved {
        vec![(moved(file), Some(source))]
    } else if file.ends_with(".lua") && random.random_ratio(1, 3) {
        vec![(moved(file), Some(source)), (file.clone(), Some(forwarding.into()))]
    } else {
        vec![(file.clone(), Some(source))]
    }
}

/// A pupil saves at random in front of `engine learn`, in French. After each save, the folder is handed in to a
/// teacher who grades in English.
fn ticks_are_the_teacher_s(name: &str, saves: usize, seed: u64) {
    let course = patient_course(name);
    let desk = Project::new();
    let school = Project::new();
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut work = course.solution();
    work.iter().for_each(|(path, bytes)| desk.write(path, bytes));
    let mut command = desk.command(&format!("learn {name} --lang fr"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut page = || lines.by_ref().take_while(|line| !line.contains("q quitter")).collect::<Vec<_>>();
    page();

    let mut told: Vec<Vec<bool>> = Vec::new();
    for number in 0..saves {
        for (path, contents) in some_save(&course, &work, &mut random) {
            match contents {
                Some(bytes) => {
                    desk.write(&path, &bytes);
                    work.insert(path, bytes);
                }
                None => {
                    std::fs::remove_file(desk.path(&path)).unwrap();
                    work.remove(&path);
                }
            }
        }
        page();
        writeln!(keyboard, "l").unwrap();
        let list = page().into_iter().skip_while(|line| !line.contains("  1. "));
        told.push(list.take(course.exercises.len()).map(|line| line.starts_with('✓')).collect());
        school.write(&format!("class/{number:03}/notes.txt"), "");
        work.iter().for_each(|(path, bytes)| school.write(&format!("class/{number:03}/{path}"), bytes));
    }
    drop(keyboard);
    assert!(child.wait().unwrap().success());

    school.run(&format!("grade {name} class --out out")).ok();
    let report = school.read("out/report.html");
    let rows = report.split("</table>").next().unwrap().split("<tr><td>").skip(1);
    let ticks = |row: &str| row.split("<td class=").skip(1).map(|cell| cell.starts_with("good")).collect();
    assert_eq!(told, rows.map(ticks).collect::<Vec<Vec<_>>>(), "{name}, seed {seed}");
    assert_eq!(
        BTreeSet::from_iter(told.concat()).len(),
        2,
        "{name}, seed {seed}: nothing was put to the test"
    );
}

/// `LAWS=160` makes ten times as many saves.
fn saves(usual: usize) -> usize {
    std::env::var("LAWS").map_or(usual, |count| usual * count.parse::<usize>().unwrap().div_ceil(16))
}

#[test]
fn a_pupil_s_ticks_are_the_teacher_s_when_each_exercise_has_its_file() {
    ticks_are_the_teacher_s("lua", saves(4), 1);
    ticks_are_the_teacher_s("boules", saves(2), 2);
}

#[test]
fn a_pupil_s_ticks_are_the_teacher_s_when_one_file_serves_many_exercises() {
    ticks_are_the_teacher_s("morpion", saves(4), 3);
    if std::env::var_os("LAWS").is_some() {
        ticks_are_the_teacher_s("pendu", saves(2), 4);
    }
}
