//! The marks of a class, and the CSV file that holds them. It follows French spreadsheets: `;` and decimal commas.

use std::collections::BTreeMap;

use super::grading::Graded;
use super::rubric::{Criterion, Rubric};
use super::submissions::{Submission, owners, plain};
use crate::explain::{Fault, Lang, Result, Text};
use crate::project::TextFile;
use crate::text;

/// What the evidence of a mark that the machine gave starts with.
const AUTOMATIC: &str = "[auto] ";

pub struct Mark {
    /// `None` while it is left for the teacher.
    pub points: Option<f64>,
    pub evidence: String,
}

pub struct Row<'a> {
    pub name: String,
    pub work: &'a Submission,
    pub graded: &'a Graded,
    /// One for each criterion.
    pub marks: Vec<Mark>,
    pub remarks: Vec<String>,
}

pub struct Sheet<'a> {
    pub rubric: &'a Rubric,
    pub rows: Vec<Row<'a>>,
    pub lang: Lang,
}

fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub fn number(points: f64, lang: Lang) -> String {
    rounded(points).to_string().replace('.', if lang == Lang::Fr { "," } else { "." })
}

/// A spreadsheet would take `=1+1` for a formula. After an apostrophe it stays a text.
fn as_text(cell: &str) -> String {
    let cell = cell.replace(char::is_control, " ");
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

fn heading(Criterion { group, title, points, .. }: &Criterion) -> Text {
    let points = number(*points, Lang::Fr);
    text!("{group} : {title} (/{points})", "{group}: {title} (/{points})", group, title)
}

impl<'a> Sheet<'a> {
    /// A pupil who handed in work is marked on it, whoever else names them.
    pub fn new(rubric: &'a Rubric, class: &'a [(Submission, Graded)], lang: Lang) -> Sheet<'a> {
        let mut rows: Vec<Row> = Vec::new();
        let owners = class.iter().flat_map(|one| one.0.owners.iter().map(move |name| (name, one, true)));
        let partners = class.iter().flat_map(|one| one.0.partners.iter().map(move |name| (name, one, false)));
        for (name, (work, graded), is_owner) in owners.chain(partners) {
            let (source, mut remarks, mut name) = (&work.source, work.remarks.clone(), name.clone());
            let say = |text: Text| text.get(lang).to_owned();
            let namesake =
                rows.iter_mut().find(|row| plain(&row.name) == plain(&name) && !plain(&name).is_empty());
            match (namesake, is_owner) {
                (Some(row), false) => {
                    row.remarks.push(say(text!("Aussi nommé dans {source}.", "Also named in {source}.")));
                    continue;
                }
                (Some(_), true) => name = format!("{name} ({source})"),
                (None, false) => remarks.push(say(text!(
                    "Noté sur {source}, qui le nomme.",
                    "Marked on {source}, which names them."
                ))),
                (None, true) => {}
            }
            let mark = |criterion: &Criterion| {
                let finding = criterion.measure.and_then(|measure| graded.findings.get(&measure));
                Mark {
                    points: finding
                        .and_then(|finding| finding.share)
                        .map(|share| rounded(share * criterion.points)),
                    evidence: finding.map(|finding| finding.evidence.clone()).unwrap_or_default(),
                }
            };
            rows.push(Row { name, work, graded, marks: rubric.criteria.iter().map(mark).collect(), remarks });
        }
        rows.sort_by_cached_key(|row| row.name.split(' ').map(plain).collect::<Vec<_>>());
        Sheet { rubric, rows, lang }
    }

    pub fn total(&self, row: &Row) -> f64 {
        row.marks.iter().filter_map(|mark| mark.points).sum::<f64>().min(self.rubric.out_of())
    }

    /// The points that the teacher has yet to give or refuse.
    pub fn left(&self, row: &Row) -> f64 {
        let blank = self
            .rubric
            .criteria
            .iter()
            .zip(&row.marks)
            .filter(|(criterion, mark)| mark.points.is_none() && !criterion.bonus);
        blank.map(|(criterion, _)| criterion.points).sum()
    }

    /// Takes the blanks that the teacher has filled in an earlier sheet.
    pub fn fill_from(&mut self, file: &TextFile) -> Result<()> {
        let delimiter =
            if file.text.lines().next().is_some_and(|line| line.contains(';')) { b';' } else { b',' };
        let mut reader =
            csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(file.text.as_bytes());
        let columns: BTreeMap<_, _> =
            reader.headers().into_iter().flatten().map(str::to_owned).zip(0..).collect();
        for record in reader.records().flatten() {
            let is_named = |row: &&mut Row| {
                // `Ada (1).zip` has that name in a sheet from before, or from when `Ada.zip` was there too.
                let numbered = owners(&row.work.source).into_iter().filter(|name| {
                    name.strip_prefix(&row.name).is_some_and(|rest| rest.trim_start().starts_with('('))
                });
                let mut names = numbered.chain([as_text(&row.name), row.name.clone()]);
                names.any(|name| record.get(0) == Some(&name))
            };
            let Some(row) = self.rows.iter_mut().find(is_named) else { continue };
            for (criterion, mark) in
                self.rubric.criteria.iter().zip(&mut row.marks).filter(|(_, mark)| mark.points.is_none())
            {
                let Text { fr, en } = heading(criterion);
                let column = columns.get(&as_text(&fr)).or(columns.get(&as_text(&en)));
                let cell = |offset: usize| {
                    column.and_then(|column| record.get(column + offset)).unwrap_or_default().trim()
                };
                // A mark that the machine gave on other work is not the teacher's.
                if cell(0).is_empty() || cell(1).starts_with(AUTOMATIC) {
                    continue;
                }
                let (typed, most, title) = (cell(0), criterion.points, &criterion.title);
                let points =
                    typed.replace(',', ".").parse().ok().filter(|points| (0.0..=most).contains(points));
                mark.points = Some(points.ok_or_else(|| {
                    Fault::new(text!(
                        "La note « {title} » doit être un nombre de 0 à {most}, et non {typed}.",
                        "The mark \"{title}\" must be a number from 0 to {most}, not {typed}.",
                        title
                    ))
                    .at(file.spot(record.position().map_or(0, |at| at.line() as usize)))
                })?);
            }
        }
        Ok(())
    }

    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let say = |text: Text| as_text(text.get(self.lang));
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b';')
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        let columns = self.rubric.criteria.iter().flat_map(|criterion| {
            let title = &criterion.title;
            [heading(criterion), text!("constat : {title}", "evidence: {title}", title)]
        });
        let first = [text!("nom", "name"), Text::same("total"), text!("reste à noter", "left to mark")];
        writer
            .write_record(first.into_iter().chain(columns).chain([text!("remarques", "remarks")]).map(say))?;
        for row in &self.rows {
            let marks = self.rubric.criteria.iter().zip(&row.marks).flat_map(|(criterion, mark)| {
                let sign = if row.is_automatic(criterion) { AUTOMATIC } else { "" };
                [
                    mark.points.map_or(String::new(), |points| number(points, Lang::Fr)),
                    as_text(&format!("{sign}{}", mark.evidence)),
                ]
            });
            let first =
                [as_text(&row.name), number(self.total(row), Lang::Fr), number(self.left(row), Lang::Fr)];
            writer.write_record(first.into_iter().chain(marks).chain([as_text(&row.remarks.join(" "))]))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}

impl Row<'_> {
    fn is_automatic(&self, criterion: &Criterion) -> bool {
        criterion.measure.and_then(|measure| self.graded.findings.get(&measure)?.share).is_some()
    }
}
