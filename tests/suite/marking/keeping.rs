//! What the teacher has typed outlives a new hand-in, a changed rubric and every later run.

use std::collections::BTreeMap;

use engine::school::rubric::Measure;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Class, ORAL, RUBRIC, STYLE, WORKS, rubric, work};
use crate::support::{assert_has, edited, shipped};

#[test]
fn an_overrule_outlives_a_new_hand_in_and_the_report_shows_the_disagreement() {
    let mut class = Class::of(&[("Ada", 0.5), ("Bob", 0.5)]);
    let typed = class.run().set("Ada", WORKS, "4,5").set("Ada", "comment", "Well done");
    class.save(&typed.append("Ada", "evidence: works", "one slip only").set("Bob", "remarks", "late"));
    class.marking.class = vec![work("Ada.zip", 0.25), work("Bob.zip", 1.0)];
    assert_has(&class.notices(), &["grades.csv: 4.", "which are kept: Ada.", "yours counts: Ada."]);

    let sheet = class.run();
    assert_eq!(sheet.all(WORKS), ["4,5", "6"]);
    assert_eq!(
        sheet.get("Ada", "evidence: works"),
        "[machine: 1,5] Exercises at this level: 2 of 8. ¶ one slip only"
    );
    assert_eq!([sheet.get("Ada", "comment"), sheet.get("Bob", "remarks")], ["Well done", "late"]);
    let report = class.project.read("out/report.html");
    assert_has(
        &report,
        &["The work has changed since. The machine gives 1.5.", "one slip only", "Well done"],
    );

    assert_eq!(class.save(&sheet.set("Ada", WORKS, "")).run().all(WORKS), ["1,5", "6"]);
    assert_has(&class.project.read("out/marks.yaml"), &["points: 4.5", "points: null"]);
}

#[test]
fn marks_follow_their_criterion_through_a_changed_rubric() {
    let mut class = Class::of(&[("Ada", 0.5)]);
    class.save(&class.run().set("Ada", WORKS, "2").set("Ada", ORAL, "2/2,5"));
    class.marking.rubric =
        rubric(&RUBRIC.replace("en: works }, points: 6", "en: runs }, points: 3").replace("2.5", "5"));
    let sheet = class.run();
    assert_eq!([sheet.get("Ada", "All: runs (/3)"), sheet.get("Ada", "All: oral (/5)")], ["1", "4"]);

    class.marking.rubric = rubric(&edited(RUBRIC, "title: oral", "title: talk"));
    assert_has(&class.notices(), &["oral is no longer in the rubric", "name: oral"]);
    let sheet = class.sheet();
    assert_eq!([sheet.get("Ada", "total"), sheet.get("Ada", "not in the rubric: oral (/2,5)")], ["2", "2"]);

    class.marking.rubric = rubric(&edited(RUBRIC, "title: oral", "name: oral, title: talk"));
    assert_eq!(class.run().all("All: talk"), ["2"]);
}

#[test]
fn a_total_is_overruled_only_by_what_is_not_the_sum() {
    let class = Class::of(&[("Ada", 0.5), ("Bob", 0.5)]);
    class.save(&class.run().set("Ada", ORAL, "2").set("Ada", "total", "5").set("Bob", "total", "8"));
    let sheet = class.run().set("Ada", STYLE, "1").set("Bob", STYLE, "1");
    let sheet = class.save(&sheet).run();
    assert_eq!([sheet.all("total"), sheet.all("left to mark")], [["6", "8"], ["0", "0"]]);
    assert_eq!(class.save(&sheet.set("Bob", "total", "")).run().all("total"), ["6", "4"]);
}

#[test]
fn a_group_shares_its_marks_unless_a_member_has_their_own() {
    let class = Class::of(&[("Ada + Alan + Eve", 0.5), ("Bob", 0.5)]);
    let sheet = class.save(&class.run().set("Alan", ORAL, "2").set("Alan", "comment", "For you")).run();
    assert_eq!([sheet.all(ORAL), sheet.all("comment")], [["2", "2", "", "2"], ["", "For you", "", ""]]);
    let sheet = class.save(&sheet.set("Alan", ORAL, "2,5")).run();
    assert_eq!(sheet.all(ORAL), ["2,5", "2,5", "", "2,5"]);
    assert_eq!(class.save(&sheet.set("Eve", ORAL, "1")).run().all(ORAL), ["2,5", "2,5", "", "1"]);
}

#[test]
fn marks_stay_with_their_pupil_when_a_namesake_comes_or_the_work_goes() {
    let mut class = Class::of(&[("Ada_2", 0.5), ("Léa Roy", 0.5)]);
    class.save(&class.run().set("Ada", ORAL, "2").set("Léa Roy", ORAL, "1")).run();
    class.marking.class = vec![work("Ada_1", 1.0), work("Ada_2", 0.5)];
    let sheet = class.run();
    assert_eq!(sheet.all("name"), ["Ada", "Ada (Ada_1)", "Léa Roy"]);
    assert_eq!([sheet.all(WORKS), sheet.all(ORAL)], [["3", "6", ""], ["2", "", "1"]]);
    class.marking.class.push(work("ROY Lea.zip", 1.0));
    assert_eq!(class.run().all("total"), ["5", "6", "7"]);
}

#[test]
fn a_sheet_that_stayed_open_or_a_second_copy_undoes_nothing() {
    let mut class = Class::of(&[("Ada", 0.5), ("Bob", 0.5)]);
    let first = class.run();
    class.marking.class[1] = work("Bob", 1.0);
    class.save(&first.clone().set("Ada", ORAL, "2")).run();
    assert_has(
        &class.save(&first.set("Bob", ORAL, "1")).notices(),
        &["Ada, \"All: oral (/2,5)\"", "is kept"],
    );
    assert_eq!([class.sheet().all(WORKS), class.sheet().all(ORAL)], [["3", "6"], ["2", "1"]]);
}

#[test]
fn any_one_file_may_be_lost() {
    for lost in ["marks.yaml", "grades.csv", "history"] {
        let class = Class::of(&[("Ada", 0.5), ("Bob", 0.5)]);
        let typed = class.run().with_column("age").set("Ada", "age", "16").set("Ada", WORKS, "5");
        let sheet = class.save(&typed.set("Bob", ORAL, "1").append("Bob", "evidence: style", "neat")).run();
        let path = class.project.path(&format!("out/{lost}"));
        std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path)).unwrap();
        assert_eq!(class.run(), sheet, "{lost}");
    }
}

#[test]
fn every_sheet_that_was_saved_is_kept() {
    let class = Class::of(&[("Ada", 0.5)]);
    let saved = ["1", "2"].map(|mark| {
        let sheet = class.run().set("Ada", ORAL, mark);
        class.save(&sheet).run();
        sheet.csv()
    });
    let files = class.files();
    class.run();
    assert!(class.files() == files);
    assert_eq!([1, 2].map(|number| class.project.read(&format!("out/history/grades-{number}.csv"))), saved);
}

#[test]
fn a_sheet_of_the_first_version_is_taken_in_whole() {
    let mut class = Class::of(&[("Ada", 0.5), ("Bob", 1.0), ("Cy", 1.0), ("Dan", 0.5)]);
    class.marking.rubric = rubric(&edited(RUBRIC, "points: 2.5", "points: 5"));
    class.project.write(
        "out/grades.csv",
        "nom;total;reste à noter;Général : ça marche (/6);constat : ça marche;Général : oral (/2,5);constat : oral;\
         Général : soin (/1);constat : soin;remarques;Projet (/5)
Ada;3;5;5;[auto] Exercices à ce niveau : 4 sur 8. presque;2;clair;1;;Il manque a.lua. En retard;4
Bob;3;5;3;[auto] Exercices à ce niveau : 4 sur 8.;1;;;;;
Cy;3;5;2;[auto] Exercices à ce niveau : 4 sur 8.;;;;;;
Dan;9;5;3;[auto] Exercices à ce niveau : 4 sur 8.;;;;;;
Eve;3;5;3;[auto] Exercices à ce niveau : 4 sur 8.;0,5;;;;;
Flo;3;5;3;[auto] Exercices à ce niveau : 4 sur 8.;;;;;;
",
    );
    let sheet = class.run();
    assert_eq!(sheet.all("name"), ["Ada", "Bob", "Cy", "Dan", "Eve"]);
    assert_eq!(sheet.all(WORKS), ["5", "6", "2", "3", ""]);
    assert_eq!(sheet.all(ORAL), ["4", "2", "", "", "1"]);
    assert_eq!(sheet.all("earlier total"), ["", "", "3", "9", ""]);
    assert_eq!(sheet.get("Bob", "evidence: works"), "[auto] Exercises at this level: 8 of 8.");
    assert!(sheet.get("Ada", "evidence: works").ends_with("8. ¶ presque"));
    let headings = ["evidence: oral", "not in the rubric: soin", "remarks", "Projet (/5)"];
    assert_eq!(headings.map(|heading| sheet.get("Ada", heading)), ["clair", "1", "En retard", "4"]);
}

#[test]
fn a_zero_that_the_first_version_gave_to_work_that_it_could_not_open_is_not_the_teacher_s() {
    let mut class = Class::of(&[("Ada", 1.0)]);
    class.marking.class[0].graded.findings.get_mut(&Measure::Robust).unwrap().evidence =
        "Nothing outside the list.".into();
    class.project.write(
        "out/grades.csv",
        "name;total;All: works (/6);evidence: works;remarks\n\
         Ada;0;0;[auto] No code was written.;Left out, archives: TP.zip/in.zip. a.lua is missing.",
    );
    assert_eq!(class.notices(), "");
    assert_eq!(class.sheet().all(WORKS), ["6"]);
}

#[test]
fn the_files_of_format_1_are_read() {
    let class = Class::of(&[("Ada", 1.0), ("Bob", 1.0)]);
    let written = shipped("tests/formats/marks-v1/written.json");
    let stamp =
        serde_json::from_str::<serde_json::Value>(&written).unwrap()["stamp"].as_str().unwrap().to_owned();
    class.project.write(&format!("out/history/written/{stamp}.json"), written);
    for name in ["marks.yaml", "grades.csv"] {
        class.project.write(&format!("out/{name}"), shipped(&format!("tests/formats/marks-v1/{name}")));
    }
    let sheet = class.run();
    assert_eq!(
        [sheet.all(WORKS), sheet.all(ORAL), sheet.all("total")],
        [["4,5", "6"], ["", "2"], ["4,5", "7"]]
    );
    assert_eq!(["comment", "age"].map(|heading| sheet.get("Ada", heading)), ["Well done", "16"]);
    assert_has(
        &class.project.read("out/feedback/Ada.html"),
        &["earlier version of morpion/regles.lua, at line 10", "function aligne(", "A good helper"],
    );
}

#[test]
fn a_file_of_marks_that_is_wrong_stops_the_run() {
    let class = Class::of(&[("Ada", 0.5)]);
    class.save(&class.run().set("Ada", ORAL, "2")).run();
    let right = class.project.read("out/marks.yaml");
    for (from, to, message) in [
        ("points: 2.0", "points: 7", "from 0 to 2.5, not 7"),
        ("points: 2.0", "point: 2", "not in the expected form"),
        ("version: 1", "version: 2", "newer version"),
        ("course: morpion", "course: pendu", "for the course pendu"),
    ] {
        class.project.write("out/marks.yaml", edited(&right, from, to));
        assert_has(&class.refusal(), &["marks.yaml", message]);
    }
    let by_hand = edited(&right, "points: 2.0", "points: 1 # after the oral");
    class.project.write("out/marks.yaml", &by_hand);
    assert_eq!(class.run().all(ORAL), ["1"]);
    assert_eq!(class.project.read("out/history/marks-1.yaml"), by_hand);
}

/// Whatever happens between two runs, a cell shows the last thing that was typed in it, or else the machine's mark.
#[test]
fn the_last_thing_typed_always_stands() {
    const TEXTS: [&str; 8] = ["", "Bien", "=1+1", "- a\n- b", "a;b,\"c\"", "null", "-1", "é ¶ 李 #: '"];
    let names = ["Ada", "Bob", "Zoé"];
    for seed in 0..6 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut class = Class::of(&names.map(|name| (name, 0.5)));
        let mut sheet = class.run().with_column("mine");
        let mut shares = [0.5; 3];
        let mut overrules = [None; 3];
        let mut texts = BTreeMap::new();
        let mut most = 6.0;
        for _ in 0..12 {
            let pupil = random.random_range(0..names.len());
            let heading = *["comment", "mine", "evidence: oral"].choose(&mut random).unwrap();
            let text = *TEXTS.choose(&mut random).unwrap();
            sheet = sheet.set(names[pupil], heading, text);
            texts.insert((names[pupil], heading), text);
            let share = [None, Some(0.25), Some(0.75)][random.random_range(0..3)];
            sheet = sheet.set(
                names[pupil],
                WORKS,
                &share.map_or(String::new(), |share| (share * most).to_string()),
            );
            overrules[pupil] = share;
            class.save(&sheet);

            let other = random.random_range(0..names.len());
            shares[other] = [0.0, 0.5, 1.0][random.random_range(0..3)];
            class.marking.class[other] = work(names[other], shares[other]);
            most = [2.0, 6.0, 8.0][random.random_range(0..3)];
            class.marking.rubric = rubric(&edited(RUBRIC, "points: 6", &format!("points: {most}")));
            sheet = class.run();
            for (pupil, name) in names.iter().enumerate() {
                let expected = overrules[pupil].unwrap_or(shares[pupil]) * most;
                assert_eq!(sheet.get(name, WORKS), expected.to_string().replace('.', ","), "seed {seed}");
            }
            for ((name, heading), text) in &texts {
                let shown =
                    if ["=1+1", "- a\n- b"].contains(text) { format!("'{text}") } else { text.to_string() };
                assert_eq!(sheet.get(name, heading), shown, "seed {seed}");
            }
        }
    }
}
