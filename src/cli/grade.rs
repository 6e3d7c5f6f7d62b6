//! `engine grade`.

use std::path::PathBuf;

use clap::Args;

use super::launch::seconds;
use super::terminal;
use crate::explain::{Lang, Result, Text};
use crate::project::write::{self, Access};
use crate::project::{Area, Disk, Found, Place, Sources};
use crate::school::grading::{Graded, Job};
use crate::school::rubric::Rubric;
use crate::school::sheet::{Sheet, number};
use crate::school::{Course, report, submissions};
use crate::{text, workers};

pub const WORK: &str = "grade";
/// How many of the course's time limits one exercise may last.
const PATIENCE: f64 = 30.0;

#[derive(Args)]
pub struct GradeArgs {
    /// A built-in course or a teacher's folder or zip file
    course: String,
    /// A folder or a zip file that holds a sub-folder or a zip file for each pupil
    folder: PathBuf,
    /// Where to write grades.csv, report.html and the rubric.yaml used
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Mark by this rubric [default: the course's, else one out of 20]
    #[arg(long, value_name = "FILE")]
    rubric: Option<String>,
    /// Stop a call or a frame that lasts longer; 0 for no limit [default: the course's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
}

pub fn grade(args: &GradeArgs, lang: Lang) -> Result<u8> {
    let (course, out) = (
        Course::find(&args.course, args.time_limit)?,
        Sources::new(Disk::here(&Found::folder(&args.out)), Vec::new()),
    );
    let [table, copy] = ["grades.csv", "rubric.yaml"].map(|name| Place::new(Area::Game, name));
    let file = match &args.rubric {
        Some(path) => out
            .read_at(&Place::new(Area::Named, path))?
            .ok_or_else(|| text!("Le fichier {path} est introuvable.", "The file {path} was not found."))?
            .decoded(),
        None => Rubric::of(&course),
    };
    let rubric = Rubric::read(&file)?;
    let works = submissions::gather(&args.folder, &args.out, &course, lang)?;
    // Before the long part, in case the folder cannot be written. A teacher may have edited an earlier copy.
    if out.read_at(&copy)?.is_none() {
        out.write(&copy, file.text.as_bytes())?;
    }

    let class = workers::with_progress(&works, &terminal::progress_bar(), |work| {
        let job = Job {
            course: args.course.clone(),
            seconds: course.seconds,
            seen: rubric.seen.clone(),
            work: work.clone(),
        };
        let graded = workers::apart(WORK, &job, PATIENCE * course.seconds, lang);
        let mut work = job.work;
        let graded = graded.unwrap_or_else(|fault| {
            work.remarks.push(fault.render(lang));
            Graded::default()
        });
        (work, graded)
    });

    let mut sheet = Sheet::new(&rubric, &class, lang);
    let earlier = out.read_at(&table)?;
    earlier.iter().try_for_each(|file| sheet.fill_from(&file.decoded()))?;
    let csv = sheet.csv().map_err(|error| Text::same(error.to_string()))?;
    let table = args.out.join(table.path);
    let page = args.out.join("report.html");
    let html = report::html(&course, &sheet);
    let mut files = Vec::new();
    if let Some(earlier) = earlier.as_ref().filter(|earlier| *earlier.bytes != csv) {
        files.push((args.out.join("grades.csv.bak"), &*earlier.bytes));
    }
    files.push((table.clone(), &csv));
    files.push((page.clone(), html.as_bytes()));
    write::all(&files, Access::Usual)?;

    let count = sheet.rows.len();
    let table = table.display();
    let page = page.display();
    let mean = |of: &dyn Fn(&_) -> f64| number(sheet.rows.iter().map(of).sum::<f64>() / count as f64, lang);
    let (total, left, most) =
        (mean(&|row| sheet.total(row)), mean(&|row| sheet.left(row)), number(rubric.out_of(), lang));
    let said = text!(
        "Élèves : {count}. En moyenne, {total} sur {most} sont acquis, et il te reste {left} à noter.\n  {table}\n  {page}",
        "Pupils: {count}. On average, {total} of {most} are earned, and {left} are left for you to mark.\n  {table}\n  {page}"
    );
    terminal::say(said.get(lang));
    Ok(0)
}
