//! The JSON that the marking page gets, whose shapes are in `web/marking/types.js`.
//!
//! The teacher may also *mend* a pupil's file there: fix a typo in a copy, to see what the rest of the work is worth.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::feedback::file_name;
use super::grading::Graded;
use super::marking::Marking;
use super::page::{failures, shown_files};
use super::sheet::{Mark, Row, Sheet, machine_points};
use super::submissions::Submission;
use crate::explain::{Fault, Result};
use crate::project::write::{self, Access};
use crate::project::{Bundle, decode, read};
use crate::text;

/// The folder of the mended copies, among the results.
const MENDED: &str = "mended";

pub fn row_of<'a>(sheet: &'a Sheet, name: &str) -> Result<&'a Row<'a>> {
    sheet.rows.iter().find(|row| row.name == name).ok_or_else(|| {
        Fault::new(text!("{name} n'est plus dans la classe.", "{name} is no longer in the class."))
            .hint(text!("Rechargez la page.", "Reload the page."))
    })
}

/// A pupil's marks and comments, which are sent again after each entry.
pub fn pupil(sheet: &Sheet, row: &Row) -> Value {
    let mark = |mark: &Mark| {
        json!({
            "points": mark.points,
            "machine": mark.machine,
            "is_given": mark.given.is_some(),
            "is_on_other_work": mark.given.is_some_and(|given| row.is_on_other_work(given)),
            "shared_by": mark.shared_by,
            "evidence": mark.evidence,
            "comment": mark.comment,
        })
    };
    let lines = sheet.line_comments(row).into_iter().map(|(comment, place)| {
        let text = comment.text.current();
        json!({ "file": comment.file, "line": comment.line, "code": comment.code, "text": text, "place": place })
    });
    json!({
        "name": row.name,
        "partners": row.partners,
        "remarks": row.remarks.iter().filter(|one| Some(*one) != row.graded.unloadable.as_ref()).collect::<Vec<_>>(),
        "unloadable": row.graded.unloadable,
        "marks": row.marks.iter().map(mark).collect::<Vec<_>>(),
        "sum": sheet.sum(row),
        "total": row.decided.total.current().map(|_| sheet.total(row)),
        "left": sheet.left(row),
        "comment": row.decided.comment.current(),
        "notes": row.decided.notes.current(),
        "lines": lines.collect::<Vec<_>>(),
    })
}

impl Marking {
    /// The scripts that show a pupil's work, each with the title of the last exercise that uses it. The last comes first.
    fn games(&self) -> Vec<(String, &str)> {
        let mut games: Vec<(String, &str)> = Vec::new();
        for exercise in self.course.exercises.iter().rev() {
            let Some(play) = &exercise.play else { continue };
            let script = format!("{}.lua", play.trim_end_matches(".lua"));
            if games.iter().all(|(known, _)| *known != script) {
                games.push((script, exercise.title.get(self.lang)));
            }
        }
        games
    }

    pub(crate) fn overview(&self, sheet: &Sheet) -> Value {
        let lang = self.lang;
        let criteria = self.rubric.criteria.iter().map(|one| {
            let group = one.group.get(lang);
            let title = one.title.get(lang);
            json!({ "name": one.name, "group": group, "title": title, "points": one.points, "bonus": one.bonus })
        });
        json!({
            "title": self.course.title.get(lang),
            "out_of": self.rubric.out_of(),
            "criteria": criteria.collect::<Vec<_>>(),
            "games": self.games().iter().map(|(_, title)| title).collect::<Vec<_>>(),
            "pupils": sheet.rows.iter().map(|row| pupil(sheet, row)).collect::<Vec<_>>(),
        })
    }

    fn checks(&self, graded: &Graded) -> Value {
        let verdicts = self.course.exercises.iter().zip(&graded.verdicts);
        let verdicts = verdicts
            .map(|(one, verdict)| json!({ "title": one.title.get(self.lang), "passed": verdict.passed() }));
        let failures = failures(&self.course, graded, self.lang).into_iter();
        let failures = failures.map(|(titles, text)| json!({ "titles": titles, "text": text }));
        json!({
            "exercises": verdicts.collect::<Vec<_>>(),
            "failures": failures.collect::<Vec<_>>(),
            "screenshot": graded.screenshot.as_ref().map(|shot| &shot.png),
            "caption": graded.screenshot.as_ref().map(|shot| &shot.caption),
            "console": graded.console,
        })
    }

    /// Where a mended file is kept. The folder's name has the work's fingerprint, so an old copy never hides a new
    /// hand-in.
    fn copy_of(&self, row: &Row, file: &str) -> PathBuf {
        let owner = row.work.owners.first().map(|name| file_name(name)).unwrap_or_default();
        self.out.join(MENDED).join(format!("{owner} {}", row.fingerprint)).join(file)
    }

    /// The pupil's work, with the files that the teacher has mended in place of their own.
    pub(crate) fn mended(&self, row: &Row) -> Result<Submission> {
        let mut work = row.work.clone();
        for file in self.course.own_files() {
            if let Some(bytes) = read::if_present(&self.copy_of(row, file))? {
                work.files.insert(file.to_owned(), bytes);
            }
        }
        Ok(work)
    }

    /// Writes the mended copy of a file. The pupil's own is never touched.
    pub(crate) fn mend(&self, row: &Row, file: &str, text: &str) -> Result<()> {
        if !self.course.own_files().contains(&file) {
            return Err(
                text!("{file} n'est le fichier d'aucun exercice.", "{file} is no exercise's file.").into()
            );
        }
        write::all(&[(self.copy_of(row, file), text)], Access::Usual)
    }

    /// A pupil's files, their mended copies, and the results of the checks.
    pub(crate) fn work(&self, row: &Row) -> Result<Value> {
        let files = shown_files(&self.course, row)
            .into_iter()
            .map(|file| json!({ "name": file.name, "text": file.text }));
        let mended = self.mended(row)?.files;
        let copy =
            |name: &str| json!({ "name": name, "text": decode(mended.get(name).map_or(&[], Vec::as_slice)) });
        Ok(json!({
            "files": files.collect::<Vec<_>>(),
            "copies": self.course.own_files().into_iter().map(copy).collect::<Vec<_>>(),
            "checks": self.checks(row.graded),
        }))
    }

    /// What a mended copy would earn.
    pub(crate) fn trial(&self, graded: &Graded) -> Value {
        let points = machine_points(graded, &self.rubric);
        json!({ "points": points, "unloadable": graded.unloadable, "checks": self.checks(graded) })
    }

    /// A pupil's work as a game that the page can play. `game` is an index into the overview's games.
    pub(crate) fn bundle(&self, work: &Submission, game: usize) -> Option<Bundle> {
        let (script, _) = self.games().into_iter().nth(game)?;
        // A file that is missing must not be played as the built-in one, which is the solution.
        let files = self.course.start(self.lang).into_iter().chain(work.files.clone()).collect();
        Some(Bundle { main: Some(script), is_game: true, files })
    }
}
