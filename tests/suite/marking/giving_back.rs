//! What goes back to the pupils, to a mark book and to Moodle.

use std::collections::BTreeMap;

use engine::explain::Lang;
use engine::project::tree::files_under;

use super::{Class, ORAL, WORKS};
use crate::grading::{RIGHT_SUM, SMALL_COURSE};
use crate::support::{Project, assert_has, unzipped};

const ENGLISH: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\
\"Grade can be changed\",\"Last modified (submission)\",\"Online text\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 11\",\"Ada Roy\",a@example.org,Submitted,,100.00,Yes,\"Monday, 5 October 2026, 10:00 AM\",,-,
\"Participant 12\",\"Ada Roy\",b@example.org,Submitted,20.00,100.00,Yes,-,\"a\nb\",-,Earlier
\"Participant 13\",\"Zoé Ré\",z@example.org,\"No submission\",,100.00,Yes,-,,-,
\"Participant 14\",\"Max Absent\",m@example.org,\"No submission\",,100.00,Yes,-,,-,
";

/// The files of Moodle's zip, by name.
fn zipped_pages(project: &Project) -> BTreeMap<String, String> {
    unzipped(&project.read_bytes("out/moodle-feedback.zip")).into_iter().collect()
}

fn with_worksheet(class: &mut Class, text: impl AsRef<[u8]>) {
    class.project.write("worksheet.csv", text);
    class.marking.giving_back.worksheet = Some(class.project.path("worksheet.csv"));
}

#[test]
fn a_page_has_what_was_said_to_its_pupil_and_nothing_of_anyone_else() {
    let names = ["Adèle", "Boris", "Chloé"];
    let mut class = Class::of(&names.map(|name| (name, 0.5)));
    class.marking.class[0].submission.partners.push("Boris".into());
    let mut sheet = class.run().with_column("mine");
    for name in names {
        sheet = sheet.set(name, "comment", &format!("<b>for {name}")).set(name, ORAL, "2");
        sheet = sheet.set(name, "evidence: oral", &format!("{name} spoke well"));
        sheet = sheet.append(name, "remarks", "secret").set(name, "mine", "secret");
    }
    class.save(&sheet).run();
    for name in names {
        let page = class.project.read(&format!("out/feedback/{name}.html"));
        assert_has(&page, &["5 / 10", &format!("&lt;b&gt;for {name}"), "spoke well", &format!("-- {name}")]);
        assert_has(&page, &["Points not marked yet: 1.5."]);
        let others = names.into_iter().filter(|other| *other != name);
        assert_eq!(others.chain(["secret"]).find(|word| page.contains(word)), None, "{name}");
    }
}

#[test]
fn a_page_says_where_its_marks_are_not_those_of_its_checks() {
    let class = Class::of(&[("Ada", 0.5), ("Bo", 0.5), ("Cy", 0.5)]);
    class.save(&class.run().set("Ada", WORKS, "6").set("Bo", "total", "9")).run();
    let says = |words| {
        ["Ada", "Bo", "Cy"]
            .map(|name| class.project.read(&format!("out/feedback/{name}.html")).contains(words))
    };
    assert_eq!(says("has changed the points"), [true, false, false]);
    assert_eq!(says("has set this total"), [false, true, false]);
}

#[test]
fn any_name_gives_a_file_of_its_own_and_a_pupil_who_leaves_has_none() {
    let mut class = Class::of(&[("a/b", 1.0), ("Con", 1.0), ("?", 1.0), ("*", 1.0), ("Gone", 1.0)]);
    class.run();
    class.project.write("out/feedback/mine.html", "");
    class.marking.class.pop();
    class.run();
    let files = files_under(&class.project.path("out/feedback"), 1);
    let names: Vec<_> = files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(names, ["Con_", "_ 2", "_", "a_b", "mine"]);
}

#[test]
fn totals_are_rounded_to_the_step_that_was_last_chosen() {
    let mut class = Class::of(&[("=Ada", 0.5), ("Bob", 0.5), ("Cy", 0.5)]);
    let sheet = class.run().set("'=Ada", ORAL, "0,13").set("Bob", ORAL, "1,25").set("Cy", "total", "7,1");
    class.save(&sheet).run();
    assert_eq!(class.project.read("out/totals.txt"), "\u{feff}'=Ada\t3.25\r\nBob\t4.25\r\nCy\t7.1\r\n");
    class.marking.lang = Lang::Fr;
    for round in [Some(0.5), None] {
        class.marking.giving_back.round = round;
        class.run();
        assert_eq!(class.project.read("out/totals.txt"), "\u{feff}'=Ada\t3\r\nBob\t4,5\r\nCy\t7,1\r\n");
    }
    assert_has(&class.project.read("out/feedback/Bob.html"), &["4,5 / 10", "arrondie à partir de 4,25"]);
}

#[test]
fn moodle_s_worksheet_is_filled_by_number_then_by_name_and_kept_up_to_date() {
    let folders = ["Ada Roy_11_assignsubmission_file", "Ada Roy_12_assignsubmission_file_", "Stranger"];
    let mut class = Class::of(&[(folders[0], 1.0), (folders[1], 0.5), (folders[2], 0.0)]);
    class.marking.class[0].submission.partners.push("RE Zoe".into());
    with_worksheet(&mut class, ENGLISH);
    assert_has(&class.notices(), &["graded there by hand: Stranger."]);
    class.marking.giving_back.worksheet = None;
    class.save(&class.sheet().set("Ada Roy", ORAL, "2").set("Ada Roy", "comment", "=1 <2\nok")).run();

    let records = |text: &str| -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect()
    };
    let mut expected = records(ENGLISH);
    for (row, grade) in [(1, "80.00"), (2, "30.00"), (3, "80.00")] {
        expected[row][4] = grade.into();
    }
    expected[1][10] = "<p>=1 &lt;2<br>ok</p>".into();
    assert_eq!(records(&class.project.read("out/moodle-grades.csv")), expected);

    // Moodle takes the second part for the number, and the third and fourth for one of its plugins.
    let pages = zipped_pages(&class.project);
    let parts: Vec<Vec<_>> = pages.keys().map(|name| name.splitn(5, '_').skip(1).collect()).collect();
    assert_eq!(parts, ["11", "12", "13"].map(|number| [number, "assignsubmission", "file", "feedback.html"]));
    let owners = ["Ada Roy", "Ada Roy (Ada Roy_12_assignsubmission_file_)", "RE Zoe"];
    let own_pages = owners.map(|name| class.project.read(&format!("out/feedback/{name}.html")));
    assert!(pages.values().eq(&own_pages));
}

#[test]
fn a_worksheet_may_be_french_resaved_and_of_groups() {
    let mut class =
        Class::of(&[("Groupe A_7_assignsubmission_file", 1.0), ("Groupe B_8_assignsubmission_file", 0.5)]);
    let worksheet = "Identifiant;Nom complet;Statut;Groupe;Note;Note maximale;La note peut être modifiée\r\n\
        Participant7;Zoé;Remis;Groupe B;;20,00;Oui\r\nParticipant8;Max;Remis;Groupe A;;20,00;Oui\r\n;;;;;;\r\n";
    with_worksheet(&mut class, encoding_rs::WINDOWS_1252.encode(worksheet).0);
    assert_eq!(class.notices(), "");
    let filled = class.project.read("out/moodle-grades.csv");
    assert_has(
        &filled,
        &["Participant7,Zoé,Remis,Groupe B,\"6,00\",\"20,00\",Oui\n", "Max,Remis,Groupe A,\"12,00\""],
    );
}

#[test]
fn a_worksheet_that_cannot_be_filled_stops_the_run() {
    let mut class = Class::of(&[("Ada", 1.0)]);
    class.run();
    with_worksheet(&mut class, ENGLISH.replace("100.00", "\"Poor\nGood\""));
    assert_has(&class.refusal(), &["worksheet.csv", "graded in points"]);
    let sheet = class.sheet().csv();
    with_worksheet(&mut class, sheet);
    assert_has(&class.refusal(), &["not a Moodle grading worksheet"]);
}

#[test]
fn the_command_gives_back_to_moodle() {
    let project = Project::with(&SMALL_COURSE);
    project.write("class/Zoé Ré_13_assignsubmission_file/sum.lua", RIGHT_SUM);
    project.write("out/Grades-sums.csv", ENGLISH);
    let said = project.run("grade course class --out out --round 3 --moodle out/Grades-sums.csv").ok();
    assert_has(&said, &["pupils to finish: 1", "moodle-feedback.zip", "moodle-grades.csv"]);
    assert_has(&project.read("out/moodle-grades.csv"), &["No submission,45.00,100.00"]);
    project.run("grade course class --out out --moodle none.csv").fails_with(&["none.csv was not found"]);
}
