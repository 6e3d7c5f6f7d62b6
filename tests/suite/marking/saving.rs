//! Any ordinary way of saving the sheet gives the same result, or a message before anything is written.

use std::time::{Duration, SystemTime};

use csv::QuoteStyle;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Cells, Class, ORAL, STYLE, WORKS};
use crate::support::assert_has;

const CLASS: [(&str, f64); 4] = [("Ada", 0.5), ("Zoé Ré", 0.25), ("Łukasz Şen", 1.0), ("李明", 0.75)];

/// A class with one of each kind of edit.
fn marked() -> (Class, Cells) {
    let class = Class::of(&CLASS);
    let sheet = class.run().with_column("âge").set("Ada", "âge", "16").set("Ada", WORKS, "4,5");
    let sheet = sheet.set("Łukasz Şen", ORAL, "1,25").set("李明", STYLE, "0,5").set("Zoé Ré", "total", "7");
    let sheet = sheet.set("Zoé Ré", "comment", "Très bien; \"net\", œuvre\nà suivre");
    (class, sheet.append("Ada", "evidence: style", "aéré"))
}

fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |c: char| match encoding_rs::WINDOWS_1252.encode(&c.to_string()) {
        (bytes, _, false) => bytes[0],
        _ => b'?',
    };
    text.chars().map(byte).collect()
}

/// Any mix of what teachers and spreadsheets do to a sheet.
fn resaved(mut sheet: Cells, random: &mut impl RngExt) -> Vec<u8> {
    for heading in ["sheet", "left to mark", "evidence: works", "remarks"] {
        if random.random_bool(0.2) {
            sheet = sheet.without_column(heading);
        }
    }
    let decimal = [",", "."][random.random_range(0..2)];
    let padding = ["", " "][random.random_range(0..2)];
    let has_two_decimals = random.random_bool(0.3);
    let age = sheet.column("âge");
    for (column, cell) in sheet.0.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
        if let Some(number) = cell.replace(',', ".").parse::<f64>().ok().filter(|_| column != age) {
            *cell = if has_two_decimals { format!("{number:.2}") } else { number.to_string() }
                .replace('.', decimal);
        }
        *cell = format!("{padding}{cell}{padding}");
    }
    let Cells(rows) = &mut sheet;
    if random.random_bool(0.2) {
        rows[0]
            .iter_mut()
            .filter(|heading| heading.is_ascii())
            .for_each(|heading| heading.make_ascii_uppercase());
    }
    rows[1..].shuffle(random);
    if random.random_bool(0.4) {
        let mut order: Vec<_> = (0..rows[0].len()).collect();
        order.shuffle(random);
        rows.iter_mut().for_each(|row| *row = order.iter().map(|column| row[*column].clone()).collect());
    }
    if random.random_bool(0.3) {
        let column = random.random_range(0..=rows[0].len());
        rows.iter_mut().for_each(|row| row.insert(column, String::new()));
    }
    for _ in 0..random.random_range(0..3) {
        rows.insert(random.random_range(0..=rows.len()), vec![String::new(); 3]);
    }
    if random.random_bool(0.3) {
        rows.insert(0, vec!["Morpion, seconde B".into(), String::new()]);
    }
    let quotes = [QuoteStyle::Necessary, QuoteStyle::Always][random.random_range(0..2)];
    let text = sheet.text(b";,\t"[random.random_range(0..3)], quotes);
    let text = text.replace('\n', ["\n", "\r\n", "\r"][random.random_range(0..3)]);
    match random.random_range(0..4) {
        0 => text.into_bytes(),
        1 => format!("\u{feff}{text}").into_bytes(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => windows_1252(&text),
    }
}

#[test]
fn every_way_of_saving_gives_the_same_marks() {
    let (class, sheet) = marked();
    let expected = class.save(&sheet).run();
    assert_eq!(expected.all("total"), ["4,5", "7", "7,25", "5"]);
    for seed in 0..80 {
        let (class, sheet) = marked();
        let saved = resaved(sheet, &mut rand_pcg::Pcg64Mcg::seed_from_u64(seed));
        class.project.write("out/grades.csv", &saved);
        assert_eq!(class.run(), expected, "seed {seed}:\n{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn no_comma_is_left_outside_quotes_for_libreoffice_to_split_at() {
    let (class, sheet) = marked();
    class.save(&sheet).run();
    let text = class.project.read("out/grades.csv");
    assert!(text.contains("\"4,5\""), "{text}");
    assert!(text.split('"').step_by(2).all(|outside| !outside.contains(',')), "{text}");
}

#[test]
fn what_cannot_be_placed_is_named_and_nothing_is_written() {
    let (class, sheet) = marked();
    let set = |name, heading, text| sheet.clone().set(name, heading, text).csv().into_bytes();
    let retitled = |heading, text| set("name", heading, text);
    let with_row = |row: Vec<String>| Cells([sheet.0.clone(), vec![row]].concat()).csv().into_bytes();
    let mut shifted = sheet.clone();
    shifted.0[2].remove(3);
    let in_one_column = Cells(sheet.csv().lines().map(|line| vec![line.to_owned()]).collect());
    for (saved, message) in [
        (set("Ada", ORAL, "3"), "For Ada, \"All: oral (/2,5)\" must be a number from 0 to 2.5, not 3"),
        (set("Ada", ORAL, "01-mai"), "made your number a date"),
        (set("Ada", ORAL, "NaN"), "not NaN"),
        (set("Ada", "total", "absent"), "Words go in the column"),
        (set("Ada", "left to mark", "see me"), "cannot keep \"see me\""),
        (set("Ada", "name", "Adda"), "If it is Ada, put that name back"),
        (set("Ada", "name", ""), "This row has no name"),
        (set("Ada", "sheet", "s00000000"), "another sheet"),
        (with_row(vec!["Mean".into(), "5,9".into()]), "\"Mean\" is not a pupil of this class"),
        (with_row(sheet.clone().set("Ada", ORAL, "1").0.remove(1)), "Ada already has another row, on line 2"),
        (retitled("âge", ""), "\"16\" is in column M, which has no heading"),
        (retitled("âge", "Total"), "Two columns are called"),
        (retitled("name", "Who"), "The row of headings was not found"),
        (retitled(ORAL, "Talk"), "\"Talk\" has taken the place of \"All: oral (/2,5)\""),
        (retitled(ORAL, "All: oral (/4)"), "not those of the rubric"),
        (shifted.csv().into_bytes(), "no longer under their headings"),
        (sheet.csv().replace(',', ";").into_bytes(), "split the cells at their commas"),
        (in_one_column.csv().into_bytes(), "everything in one column"),
        (encoding_rs::MACINTOSH.encode(&sheet.csv().replace(|c| c > 'ÿ', "?")).0.into(), "another encoding"),
        (encoding_rs::WINDOWS_1252.decode(sheet.csv().as_bytes()).0.as_bytes().into(), "another encoding"),
        (format!("ï»¿{}", sheet.csv()).into_bytes(), "another encoding"),
        (crate::support::zipped(&[("content.xml", "")]), "it is a workbook"),
    ] {
        class.project.write("out/grades.csv", saved);
        assert_has(&class.refusal(), &["grades.csv", message]);
    }
}

#[test]
fn a_comment_that_looks_like_a_date_is_written_as_a_text() {
    for comment in ["1/2", "3-4", "12:30", "50 %"] {
        let class = Class::of(&[("Ada", 0.5)]);
        let sheet = class.run().with_column("due").set("Ada", "due", "1/2").set("Ada", "comment", comment);
        let sheet = class.save(&sheet).run();
        assert_eq!([sheet.get("Ada", "comment"), sheet.get("Ada", "due")], [&format!("'{comment}"), "1/2"]);
        assert_eq!(class.save(&sheet.set("Ada", ORAL, "1")).notices(), "Entries taken from grades.csv: 1.\n");
        assert_has(&class.project.read("out/feedback/Ada.html"), &[&format!(">{comment}<")]);
    }
}

#[test]
fn the_quotes_that_a_spreadsheet_curls_are_still_the_machine_s() {
    let class = Class::of(&[("Ada", 0.5)]);
    let sheet = class.run().set("Ada", "evidence: style", "“Gagné, bravo”, “Rejouer\u{a0}?” neat");
    assert_eq!(class.save(&sheet).run().all("evidence: style"), ["\"Gagné, bravo\", \"Rejouer ?\" ¶ neat"]);
}

#[test]
fn names_that_an_encoding_has_made_alike_are_not_guessed() {
    let class = Class::of(&[("李明", 0.5), ("王芳", 0.5)]);
    class.project.write("out/grades.csv", windows_1252(&class.run().set("王芳", ORAL, "2").csv()));
    assert_has(&class.refusal(), &["\"??\" may be any of several pupils", "UTF-8"]);
}

#[test]
fn marks_that_were_saved_in_another_format_are_not_passed_over() {
    let (class, _) = marked();
    class.project.write("out/grades.ods", "");
    let file = std::fs::File::options().write(true).open(class.project.path("out/grades.ods")).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_has(&class.refusal(), &["grades.ods is newer than", "save it as CSV"]);
    file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    assert_eq!(class.notices(), "");
}
