//! The teacher's marks, from one run to the next. The machine's findings are made up, so that a run takes no time.

mod giving_back;
mod keeping;
mod saving;

use std::collections::BTreeMap;

use engine::explain::Lang;
use engine::project::tree::files_under;
use engine::project::{TextFile, Tree};
use engine::school::Course;
use engine::school::grading::{Finding, Graded};
use engine::school::marking::Marking;
use engine::school::rubric::{Measure, Rubric};
use engine::school::sheet::GradedWork;
use engine::school::submissions::Submission;

use crate::support::Project;

const RUBRIC: &str = "groups:
  - title: { fr: Général, en: All }
    criteria:
      - { title: { fr: ça marche, en: works }, points: 6, measure: robust }
      - { title: style, points: 1.5, measure: style }
      - { title: oral, points: 2.5 }
";
const WORKS: &str = "All: works";
const STYLE: &str = "All: style";
const ORAL: &str = "All: oral";

/// A sheet as a spreadsheet holds it: the headings, then the rows.
#[derive(Clone, Debug, PartialEq)]
struct Cells(Vec<Vec<String>>);

impl Cells {
    fn of(text: &str) -> Cells {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(b';').has_headers(false).from_reader(text.as_bytes());
        Cells(reader.into_deserialize().map(Result::unwrap).collect())
    }

    #[track_caller]
    fn column(&self, start: &str) -> usize {
        self.0[0].iter().position(|heading| heading.starts_with(start)).expect(start)
    }

    #[track_caller]
    fn row(&self, name: &str) -> usize {
        self.0.iter().position(|row| row[0] == name).expect(name)
    }

    #[track_caller]
    fn get(&self, name: &str, heading: &str) -> &str {
        &self.0[self.row(name)][self.column(heading)]
    }

    #[track_caller]
    fn all(&self, heading: &str) -> Vec<&str> {
        let column = self.column(heading);
        self.0[1..].iter().map(|row| row[column].as_str()).collect()
    }

    #[track_caller]
    fn set(mut self, name: &str, heading: &str, text: &str) -> Cells {
        let row = self.row(name);
        let column = self.column(heading);
        self.0[row][column] = text.to_owned();
        self
    }

    fn append(self, name: &str, heading: &str, text: &str) -> Cells {
        let whole = format!("{} {text}", self.get(name, heading));
        self.set(name, heading, &whole)
    }

    fn with_column(mut self, heading: &str) -> Cells {
        self.0.iter_mut().for_each(|row| row.push(String::new()));
        *self.0[0].last_mut().unwrap() = heading.to_owned();
        self
    }

    fn without_column(mut self, heading: &str) -> Cells {
        let column = self.column(heading);
        self.0.iter_mut().for_each(|row| drop(row.remove(column)));
        self
    }

    fn text(&self, delimiter: u8, quotes: csv::QuoteStyle) -> String {
        let mut writer = csv::WriterBuilder::new();
        let mut writer =
            writer.delimiter(delimiter).quote_style(quotes).flexible(true).from_writer(Vec::new());
        self.0.iter().for_each(|row| writer.write_record(row).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn csv(&self) -> String {
        self.text(b';', csv::QuoteStyle::Necessary)
    }
}

/// The work in `source`, which passes this share of the checks. `Ada + Alan` is a group's.
fn work(source: &str, share: f64) -> GradedWork {
    let names = source.split(['_', '.']).next().unwrap();
    let submission = Submission {
        source: source.to_owned(),
        owners: names.split(" + ").map(str::to_owned).collect(),
        files: Tree::from([(
            "morpion/regles.lua".into(),
            format!("-- {source}\nreturn {share}").into_bytes(),
        )]),
        ..Submission::default()
    };
    let level = format!("Exercises at this level: {} of 8.", share * 8.0);
    let findings = BTreeMap::from([
        (Measure::Robust, Finding { share: Some(share), evidence: level }),
        (Measure::Style, Finding { share: None, evidence: "\"Gagné, bravo\", \"Rejouer ?\"".into() }),
    ]);
    GradedWork::new(submission, Graded { findings, ..Graded::default() })
}

fn rubric(text: &str) -> Rubric {
    Rubric::read(&TextFile { name: "rubric.yaml".into(), text: text.into() }).unwrap()
}

struct Class {
    project: Project,
    marking: Marking,
}

impl Class {
    fn of(works: &[(&str, f64)]) -> Class {
        let project = Project::new();
        let marking = Marking {
            course: Course::built_in("morpion").unwrap(),
            rubric: rubric(RUBRIC),
            rubric_file: None,
            class: works.iter().map(|(source, share)| work(source, *share)).collect(),
            out: project.path("out"),
            lang: Lang::En,
            giving_back: Default::default(),
        };
        Class { project, marking }
    }

    /// What the run tells the teacher.
    #[track_caller]
    fn notices(&self) -> String {
        let published = self.marking.publish().unwrap_or_else(|fault| panic!("{fault}"));
        published.notices.iter().map(|notice| format!("{}\n", notice.en)).collect()
    }

    fn sheet(&self) -> Cells {
        Cells::of(&self.project.read("out/grades.csv"))
    }

    #[track_caller]
    fn run(&self) -> Cells {
        self.notices();
        self.sheet()
    }

    fn save(&self, sheet: &Cells) -> &Class {
        self.project.write("out/grades.csv", sheet.csv());
        self
    }

    fn files(&self) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
        let paths = files_under(&self.project.path("out"), 4).into_iter();
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
    }

    /// The message of a run that must stop, and write nothing.
    #[track_caller]
    fn refusal(&self) -> String {
        let before = self.files();
        let fault = self.marking.publish().err().expect("the run must stop");
        assert!(self.files() == before, "something was written before: {fault}");
        fault.to_string()
    }
}
