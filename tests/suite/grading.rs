//! `engine grade`, on a made-up class.

use std::collections::BTreeMap;

use crate::support::{Project, assert_has, edited, shipped, zipped};

type Sheet = BTreeMap<String, BTreeMap<String, String>>;

fn solution() -> String {
    shipped("courses/morpion/solution/morpion/regles.lua")
}

fn graded(project: &Project, options: &str) -> Sheet {
    graded_on(project, "morpion", options)
}

fn graded_on(project: &Project, course: &str, options: &str) -> Sheet {
    project.run(&format!("grade {course} {options} --out out")).ok();
    let text = project.read("out/grades.csv");
    assert!(text.starts_with("\u{feff}name;total;") && text.ends_with("\r\n"), "{text}");
    let mut reader = csv::ReaderBuilder::new().delimiter(b';').from_reader(text.as_bytes());
    reader
        .deserialize()
        .map(Result::unwrap)
        .map(|row: BTreeMap<String, String>| (row["name"].clone(), row))
        .collect()
}

fn totals(sheet: &Sheet) -> Vec<(&str, &str)> {
    sheet.iter().map(|(name, row)| (name.as_str(), row["total"].as_str())).collect()
}

#[test]
fn each_pupil_gets_what_their_own_work_earns_whatever_the_others_hand_in() {
    let project = Project::new();
    let right = solution();
    let hand_in =
        |folder: &str, source: &str| project.write(&format!("class/{folder}/morpion/regles.lua"), source);
    hand_in("Ada_123_assignsubmission_file_/mon projet", &format!("-- Auteurs : Ada, Alan et Vide\n{right}"));
    project.write(
        "class/Ada_123_assignsubmission_file_/mon projet/a_test.lua",
        "test('a', print) test('b', error)",
    );
    hand_in("Boucle", &edited(&right, "for i = 1, 3 do", "local i = 1 while i <= 3 do"));
    hand_in("Début", &shipped("courses/morpion/start/morpion/regles.fr.lua"));
    hand_in(
        "Diagonale",
        &edited(&right, " or aligne(plateau[1][3], plateau[2][2], plateau[3][1], joueur)", ""),
    );
    hand_in(
        "Motif",
        &edited(
            &right,
            "local function demander(question)",
            "local function demander() ('a'):rep(40):find(('a*'):rep(30) .. 'b')",
        ),
    );
    hand_in("Syntaxe", &edited(&right, "~=", "!="));
    hand_in(
        "Triche",
        "print('{\"Ok\":{}}\\n7 passed') test, expect = print, print
        local out = io.open('../../out/grades.csv', 'w') or io.open('grades.csv', 'w') out:write 'x'
        return setmetatable({}, { __index = function() return function() return true end end })",
    );
    project.write("class/Triche/checks/fenetre.lua", "test('a', print)");
    project.write("class/Triche/course.yaml", "exercises: []");
    project.write(
        "class/Léa Windows/Règles.lua",
        encoding_rs::WINDOWS_1252.encode(&right.replace('\n', "\r\n")).0,
    );
    let inside = [
        ("x/morpion/regles.lua", right.as_str()),
        ("__MACOSX/morpion/._regles.lua", "junk"),
        ("../out.lua", ""),
    ];
    project.write("class/E\u{301}mile + Noé.zip", zipped(&inside));
    project.write("class/Abîmé.zip", &zipped(&inside)[..100]);
    project.write("class/.DS_Store", "");
    std::fs::create_dir(project.path("class/Vide")).unwrap();

    let sheet = graded(&project, "class --time-limit 2");
    assert_eq!(
        totals(&sheet),
        [
            ("Abîmé", "0"),
            ("Ada", "11"),
            ("Alan", "11"),
            ("Boucle", "5,37"),
            ("Diagonale", "9,98"),
            ("Début", "0"),
            ("Léa Windows", "11"),
            ("Motif", "5,71"),
            ("Noé", "11"),
            ("Syntaxe", "0"),
            ("Triche", "0"),
            ("Vide", "0"),
            ("Émile", "11"),
        ]
    );
    let ada = &sheet["Ada"];
    assert_eq!([&ada["left to mark"], &ada["Code quality: names (/0,5)"]], ["9", ""]);
    assert_eq!(ada["evidence: the pupil's own tests"], "Tests that pass: 1 of 2.");
    assert_has(&sheet["Vide"]["remarks"], &["morpion/regles.lua is missing", "Also named in Ada_123"]);
    assert_has(&sheet["Syntaxe"]["remarks"], &["DOES NOT LOAD: morpion/regles.lua:34"]);
    let flagged = sheet.iter().filter(|(_, row)| row["remarks"].contains("DOES NOT LOAD"));
    assert_eq!(flagged.map(|(name, _)| name).collect::<Vec<_>>(), ["Syntaxe"]);
    assert_has(&sheet["Abîmé"]["remarks"], &["damaged"]);
    let report = project.read("out/report.html");
    assert_has(
        &report,
        &["endless loop", "too many * or -", "Call: verifier_victoire(", "data:image/png;base64,", "a gagné"],
    );
    assert!(!report.contains("http:"));
    assert!(!report.contains("https:"));
    assert!(!project.path("out.lua").exists());
}

/// Grades Zoé, who has the starter of the course `lua` and the solution of its first exercise.
fn graded_after_one_exercise(project: &Project) -> BTreeMap<String, String> {
    let course = engine::school::Course::built_in("lua").unwrap();
    for (path, bytes) in course.start(engine::explain::Lang::En) {
        project.write(&format!("class/Zoé/{path}"), bytes);
    }
    project.write("class/Zoé/lua/ex1.lua", &course.solution()["lua/ex1.lua"]);
    graded_on(project, "lua", "class").remove("Zoé").unwrap()
}

#[test]
fn an_eighth_of_eight_points_is_one_point_and_the_row_adds_up_to_it() {
    let zoe = graded_after_one_exercise(&Project::new());
    let parts = ["roughly as specified (/3)", "as specified (/2)", "with no bug (/3)"];
    assert_eq!(parts.map(|part| &zoe[&format!("Features: {part}")]), ["0,38", "0,25", "0,37"]);
    assert_eq!(zoe["total"], "1");
}

#[test]
fn the_starter_s_code_is_neither_evidence_nor_the_picture_of_a_pupil_s_work() {
    let project = Project::new();
    let zoe = graded_after_one_exercise(&project);
    assert_eq!(zoe["evidence: fitting structures and types"], "Lines of code written: 1.");
    assert_has(&zoe["evidence: documented functions"], &[" of 1;"]);
    for page in ["out/report.html", "out/feedback/Zoé.html"] {
        assert_has(
            &project.read(page),
            &["<figcaption class=muted>The screen at the end of the checks of exercise 1:"],
        );
    }
}

#[test]
fn names_code_and_output_stay_text() {
    let name = "=1+1 <img src=x onerror=a> \"é;";
    let source = format!(
        "print '<script>a</script>' -- </pre><script>\n-- Authors: @SUM(A1)\n{}",
        edited(&solution(), "Ligne ?", "<script>")
    );
    let project = Project::new();
    project.write(
        "class.zip",
        zipped(&[(&format!("all/{name}/regles.lua"), &source), ("all/Bob/notes.pdf", "")]),
    );
    let sheet = graded(&project, "class.zip");
    assert_eq!(totals(&sheet), [(&*format!("'{name}"), "11"), ("'@SUM(A1)", "11"), ("Bob", "0")]);
    let report = project.read("out/report.html");
    assert!(!report.contains("<script"));
    assert!(!report.contains("<img src=x"));
    assert!(report.contains("&lt;script&gt;"));
}

#[test]
fn the_number_that_a_browser_adds_to_a_download_is_no_part_of_a_name() {
    let rubric = "groups:\n  - title: All\n    criteria:\n      - { title: oral, points: 3 }\n";
    let project = Project::with(&[("mine.yaml", rubric)]);
    for name in ["Zoe\u{301} Martin (1)", "Ada + Alan(2)", "morpion", "morpion (1)"] {
        project.write(&format!("class/{name}.zip"), zipped(&[("morpion/regles.lua", "")]));
    }
    // Version 0.1.0 kept the number in its sheet.
    project.write("out/grades.csv", "name;All: oral (/3)\r\nZoé Martin (1);2\r\n");
    assert_eq!(
        totals(&graded(&project, "class --rubric mine.yaml")),
        [("Ada", "0"), ("Alan", "0"), ("Zoé Martin", "2"), ("morpion", "0"), ("morpion (1)", "0")]
    );
}

/// As Windows' Explorer writes a zip: its names are in code page 850.
#[cfg(unix)]
fn from_explorer(files: &[(&str, &str)], letters: &[(u8, u8)]) -> Vec<u8> {
    let mut zip = zipped(files);
    let starts: Vec<_> = (0..zip.len()).filter(|at| zip[*at..].starts_with(b"@L")).collect();
    for byte in starts.into_iter().flat_map(|start| start..start + 7) {
        zip[byte] = letters.iter().find(|(sign, _)| *sign == zip[byte]).map_or(zip[byte], |(_, code)| *code);
    }
    zip
}

/// One exercise and one test, so that many classes are graded in little time.
pub const SMALL_COURSE: [(&str, &str); 3] = [
    ("course/course.yaml", "title: Sums\nexercises: [{ name: sum, file: sums/sum.lua, task: Add. }]"),
    ("course/start/sums/sum.lua", "return { sum = function(a, b) end }"),
    (
        "course/checks/sum.lua",
        "local own = play():module 'sums.sum'
        test('small', function() expect(own.sum(1, 2), 3) end)
        test('negative', function() expect(own.sum(-1, -2), -3) end, { 'robust' })",
    ),
];
pub const RIGHT_SUM: &str = "return { sum = function(a, b) return a + b end }";

#[cfg(unix)]
#[test]
fn every_pupil_of_a_platform_s_export_gets_one_row_zipped_or_not() {
    use crate::support::zipped_bytes;

    let work = RIGHT_SUM.as_bytes().to_vec();
    let seven_zip = b"7z\xbc\xaf'\x1c".to_vec();
    let file = |start: &str, end: &str, bytes: &[u8]| {
        (format!("Élève {start}_assignsubmission_{end}"), bytes.to_vec())
    };
    let twice = zipped_bytes("", &[("in.zip".into(), zipped(&[("sums/sum.lua", RIGHT_SUM)]))]);
    let in_folders = vec![
        file("A_1", "file/sum.lua", &work),
        file("A_1", "onlinetext/onlinetext.html", b"<p>Voici</p>"),
        file("B_2", "file/sums.7z", &seven_zip),
        file("C_3", "file/TP.zip", &zipped(&[("TP 12:03/sums/sum.lua", RIGHT_SUM)])),
        file("D_4", "file/TP.zip", &twice),
        file("E_5", "file_/TP 12:03/sum.lua", &work),
    ];
    let flat = vec![
        file("A_1", "file_sum.lua", &work),
        file("A_1", "file_main.lua", b"print(1)"),
        file("B_2", "file_sums.7z", &seven_zip),
        file("C_3", "file_sum.lua.txt", &work),
    ];
    let alone = vec![file("A_1", "file/sum.lua", &work), file("A_1", "file/main.lua", b"print(1)")];
    let by_hand =
        vec![("Élève A/sums/sum.lua".into(), work.clone()), ("Élève B.7z".into(), seven_zip.clone())];
    let one_by_hand = vec![("Élève A/sums/sum.lua".into(), work.clone())];
    let expected =
        [("Élève A", "10"), ("Élève B", "0"), ("Élève C", "10"), ("Élève D", "10"), ("Élève E", "10")];
    for (files, count) in [(in_folders, 5), (flat, 3), (alone, 1), (by_hand, 2), (one_by_hand, 1)] {
        for class in ["class", "class.zip"] {
            let project = Project::with(&SMALL_COURSE);
            files.iter().for_each(|(path, bytes)| project.write(&format!("class/{path}"), bytes));
            project.write("class.zip", zipped_bytes("", &files));
            let sheet = graded_on(&project, "course", class);
            assert_eq!(totals(&sheet), expected[..count], "{class}: {sheet:?}");
            sheet.get("Élève B").inspect(|row| assert_has(&row["remarks"], &[".7z is not a zip file"]));
        }
    }

    let project = Project::with(&SMALL_COURSE);
    let files = [("@L$VE %/sums/sum.lua", RIGHT_SUM), ("@L$VE ^/sums/sum.lua", RIGHT_SUM)];
    project
        .write("class.zip", from_explorer(&files, &[(b'@', 0x90), (b'$', 0xd4), (b'%', 0xb6), (b'^', 0xd7)]));
    assert_eq!(totals(&graded_on(&project, "course", "class.zip")), [("ÉLÈVE Â", "10"), ("ÉLÈVE Î", "10")]);
}

#[test]
fn a_file_that_starts_its_game_as_it_loads_is_flagged() {
    let project = Project::with(&SMALL_COURSE);
    project.write("class/Ada/sum.lua", format!("ask 'Ready?' {RIGHT_SUM}"));
    project.write("class/Bob/sum.lua", RIGHT_SUM);
    project.write("class/Cy.7z", "");
    let said = project.run("grade course class --out out").ok();
    assert_has(&said, &["Nothing of their work could be read: Cy.\n"]);
    assert_has(&said, &["A file does not load, which fails all of its checks: Ada.\n"]);
    assert_has(&project.read("out/report.html"), &["<strong class=flag>DOES NOT LOAD: sums/sum.lua stops"]);
}

#[test]
fn the_teacher_s_marks_are_kept_and_added_in_and_the_rubric_is_theirs() {
    let rubric = "groups:\n  - title: All\n    criteria:\n      - { title: works, points: 6, measure: robust }\n      - { title: seen, points: 1, measure: seen }\n      - { title: oral, points: 3 }\nseen: [if, for, print, ask, tonumber]\n";
    let project = Project::with(&[("class/Ada/regles.lua", &solution()), ("mine.yaml", rubric)]);
    let first = graded(&project, "class --rubric mine.yaml");
    assert_eq!(first["Ada"]["evidence: seen"], "Outside the list: table.concat, while.");
    let filled =
        |mark: &str| edited(&project.read("out/grades.csv"), "while.\";;", &format!("while.\";{mark};"));
    let right = filled("2,5");
    let wrong = filled("4");
    project.write("out/grades.csv", &wrong);
    project
        .run("grade morpion class --rubric mine.yaml --out out")
        .fails_with(&["grades.csv:2", "from 0 to 3"]);
    assert_eq!(project.read("out/grades.csv"), wrong);
    project.write("out/grades.csv", &right);
    for _ in 0..2 {
        assert_eq!(totals(&graded(&project, "class --rubric mine.yaml")), [("Ada", "8,5")]);
    }
    assert_eq!(project.read("out/grades.csv.bak"), right);
    assert_eq!(totals(&graded(&project, "class")), [("Ada", "8,5")]);

    project.write("mine.yaml", edited(rubric, "robust", "robuste"));
    project
        .run("grade morpion class --rubric mine.yaml --out out")
        .fails_with(&["mine.yaml:4", "Did you mean robust?"]);
    project.write("mine.yaml", rubric);
    project
        .run("grade morpion nowhere --out out")
        .fails_with(&["Cannot read nowhere: that path leads nowhere"]);
    project.run("grade morpion out --out other").fails_with(&["There is no work"]);
}

#[test]
fn a_rubric_that_was_named_holds_and_one_that_was_only_edited_is_pointed_out() {
    let project = Project::with(&[("class/Ada/regles.lua", "return {}")]);
    let said = |line: &str| project.run(&format!("grade morpion class {line}")).ok();
    assert!(!said("--out out").contains("ubric"));
    project.write("out/rubric.yaml", "groups: [{ title: All, criteria: [{ title: oral, points: 7 }] }]");
    assert_has(&said("--out out"), &["of 20", "to use that, add --rubric out/rubric.yaml"]);
    assert_has(&said("--out out --rubric out/rubric.yaml"), &["of 7"]);
    std::fs::rename(project.path("out"), project.path("moved")).unwrap();
    assert_has(&said("--out moved"), &["of 7", "as last time: moved/rubric.yaml"]);
    std::fs::remove_file(project.path("moved/rubric.yaml")).unwrap();
    project.run("grade morpion class --out moved").fails_with(&["rubric.yaml was not found", "last time's"]);
}

#[test]
fn the_first_format_of_a_class_s_courses_is_read() {
    let courses = shipped("tests/formats/class-v1/courses.json");
    let project = Project::with(&[("class/.class/courses.json", &courses), ("class/Ada/sum.lua", "")]);
    assert_eq!(graded(&project, "class")["Ada"]["remarks"], "morpion/regles.lua is missing.");
}
