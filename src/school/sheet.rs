//! The marks of a class as they stand: the machine's, with the teacher's laid over them.
//!
//! A [`Sheet`] has one [`Row`] for each pupil. The CSV file, the report and the marking page are all views of it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::grading::Graded;
use super::marks::{LineComment, Marks, Pupil, TeacherMark};
use super::names::name_key;
use super::roll::roll;
use super::rubric::{Criterion, Rubric};
use super::submissions::Submission;
use crate::explain::{Lang, Text};
use crate::project::decode;
use crate::text;

/// In points: what totals are rounded to, unless the teacher has chosen.
const USUAL_STEP: f64 = 0.25;
/// The work of a pupil who has marks, and whose files are no longer in the class.
static NO_WORK: LazyLock<GradedWork> =
    LazyLock::new(|| GradedWork::new(Submission::default(), Graded::default()));
static NO_DECISIONS: LazyLock<Pupil> = LazyLock::new(Pupil::default);

/// A submission with the machine's findings on it.
pub struct GradedWork {
    pub submission: Submission,
    pub graded: Graded,
    /// A hash of its files. It is computed once, since the marking page builds a sheet for each entry.
    fingerprint: String,
}

impl GradedWork {
    pub fn new(submission: Submission, graded: Graded) -> GradedWork {
        GradedWork { fingerprint: fingerprint(&submission), submission, graded }
    }
}

/// One pupil's mark on one criterion.
pub struct Mark<'a> {
    /// What counts. `None` while it is left for the teacher.
    pub points: Option<f64>,
    /// What the machine gives, where it can tell.
    pub machine: Option<f64>,
    pub evidence: &'a str,
    /// What the teacher gave, which overrules the machine.
    pub given: Option<&'a TeacherMark>,
    /// The member of the group for whom it was given, if that is another.
    pub shared_by: Option<String>,
    pub comment: &'a str,
}

impl Mark<'_> {
    /// What the machine would give, where that is not what the teacher gave.
    pub fn disagreement(&self) -> Option<f64> {
        self.machine.filter(|machine| Some(*machine) != self.points)
    }
}

/// One pupil. The members of a group each have a row, with the same work.
pub struct Row<'a> {
    pub name: String,
    pub work: &'a Submission,
    pub graded: &'a Graded,
    /// A hash of the work, which tells whether it has changed since a mark was given.
    pub fingerprint: &'a str,
    /// Whether the work's folder or file has their name, as opposed to a comment in its code.
    pub is_owner: bool,
    /// What `marks.yaml` holds for them.
    pub decided: &'a Pupil,
    /// The other members of their group.
    pub partners: Vec<String>,
    /// One for each criterion.
    pub marks: Vec<Mark<'a>>,
    /// The machine's remarks on the work.
    pub remarks: Vec<String>,
}

impl Row<'_> {
    pub fn has_work(&self) -> bool {
        !self.work.source.is_empty()
    }

    /// Whether the teacher gave this mark to an earlier hand-in.
    pub fn is_on_other_work(&self, given: &TeacherMark) -> bool {
        self.has_work() && !given.work.is_empty() && given.work != self.fingerprint
    }

    /// The fingerprint to store with a mark. It is empty for a pupil whose work has left the class.
    pub fn marked_work(&self) -> String {
        if self.has_work() { self.fingerprint.to_owned() } else { String::new() }
    }

    pub fn has_changed_since_marked(&self) -> bool {
        let mut given = self.marks.iter().filter_map(|mark| mark.given).chain(self.decided.total.current());
        given.any(|given| self.is_on_other_work(given))
    }
}

pub struct Sheet<'a> {
    pub rubric: &'a Rubric,
    pub marks: &'a Marks,
    pub rows: Vec<Row<'a>>,
    pub lang: Lang,
}

/// To a hundredth of a point.
pub fn rounded(points: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (points * 100.0).round() / 100.0 + 0.0
}

/// Points as they are written in a language: French has a decimal comma.
pub fn number(points: f64, lang: Lang) -> String {
    rounded(points).to_string().replace('.', if lang == Lang::Fr { "," } else { "." })
}

/// The same for a message, which is in both languages.
pub fn number_as_text(points: f64) -> Text {
    Text { fr: number(points, Lang::Fr), en: number(points, Lang::En) }
}

/// The remark on a total that overrules the sum of the marks.
pub fn total_was_set(sum: &str) -> Text {
    text!("Total fixé par vous : la somme est {sum}.", "Total set by you: the sum is {sum}.")
}

/// Rounds each part to a hundredth, up or down, so that the parts add up to their exact sum, rounded once.
///
/// Rounded one by one, 0.375 + 0.25 + 0.375 would make 1.01. A part that is already in hundredths never changes.
fn rounded_together(parts: impl Iterator<Item = Option<f64>>) -> Vec<Option<f64>> {
    // The sums are kept in integers, which add up without error.
    let mut exact_millionths = 0;
    let mut given_hundredths = 0;
    let mut round = |points: f64| {
        exact_millionths += (points * 1e6).round() as i64;
        let hundredths = (exact_millionths + 5_000) / 10_000 - given_hundredths;
        given_hundredths += hundredths;
        hundredths as f64 / 100.0
    };
    parts.map(|part| part.map(&mut round)).collect()
}

/// What the machine gives for each criterion. It is `None` for one that is left to the teacher.
pub fn machine_points(graded: &Graded, rubric: &Rubric) -> Vec<Option<f64>> {
    let exact = |criterion: &Criterion| {
        let finding = graded.findings.get(&criterion.measure?)?;
        Some(finding.share? * criterion.points)
    };
    rounded_together(rubric.criteria.iter().map(exact))
}

fn fingerprint(work: &Submission) -> String {
    let mut sum = crc32fast::Hasher::new();
    for (path, bytes) in &work.files {
        sum.update(path.as_bytes());
        sum.update(bytes);
    }
    // The letter keeps YAML from reading it as a number.
    format!("w{:08x}", sum.finalize())
}

impl<'a> Row<'a> {
    fn new(name: String, work: &'a GradedWork, marks: &'a Marks) -> Row<'a> {
        Row {
            decided: marks.pupils.get(&name).unwrap_or(&NO_DECISIONS),
            name,
            work: &work.submission,
            graded: &work.graded,
            fingerprint: &work.fingerprint,
            is_owner: false,
            partners: Vec::new(),
            marks: Vec::new(),
            remarks: Vec::new(),
        }
    }

    /// One mark for each criterion.
    fn all_marks(&self, rubric: &Rubric, marks: &'a Marks) -> Vec<Mark<'a>> {
        let criteria = rubric.criteria.iter().zip(machine_points(self.graded, rubric));
        let mut all: Vec<_> =
            criteria.map(|(criterion, machine)| self.mark(criterion, machine, marks)).collect();
        // The teacher's marks are scaled when a criterion's points change, so they need rounding too.
        let scaled =
            rubric.criteria.iter().zip(&all).map(|(criterion, mark)| mark.given?.scaled_to(criterion.points));
        let teacher_points = rounded_together(scaled);
        for (mark, points) in all.iter_mut().zip(teacher_points) {
            mark.points = points.or(mark.machine);
        }
        all
    }

    /// A mark without its `points`. A pupil who has no mark of their own takes that of their group.
    fn mark(&self, criterion: &Criterion, machine: Option<f64>, marks: &'a Marks) -> Mark<'a> {
        let finding = criterion.measure.and_then(|measure| self.graded.findings.get(&measure));
        // The pupil comes first, then their partners.
        let names = [&self.name].into_iter().chain(&self.partners);
        let group: Vec<_> = names.filter_map(|name| Some((name, marks.pupils.get(name)?))).collect();
        let mut group_marks =
            group.iter().filter_map(|&(name, pupil)| Some((name, pupil.mark(&criterion.name)?)));
        let (giver, given) = group_marks.find(|(name, given)| **name == self.name || !given.alone).unzip();
        // A comment goes with its mark, so one on a partner's own mark is not shared.
        let shares_comment = |name: &String, pupil: &Pupil| {
            *name == self.name || giver == Some(name) || pupil.mark(&criterion.name).is_none()
        };
        let comment = group
            .iter()
            .filter(|&&(name, pupil)| shares_comment(name, pupil))
            .map(|&(_, pupil)| pupil.comment_on(&criterion.name))
            .find(|comment| !comment.is_empty());
        Mark {
            points: None,
            machine,
            evidence: finding.map_or("", |finding| &finding.evidence),
            given,
            shared_by: giver.filter(|giver| **giver != self.name).cloned(),
            comment: comment.unwrap_or_default(),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(rubric: &'a Rubric, class: &'a [GradedWork], marks: &'a Marks, lang: Lang) -> Sheet<'a> {
        let places = roll(class, marks, lang);
        let mut rows = Vec::new();
        for place in &places {
            let mut row = Row::new(place.name.clone(), &class[place.work], marks);
            let group = places.iter().filter(|other| other.group == place.group && other.name != place.name);
            row.is_owner = place.is_owner;
            row.partners = group.map(|other| other.name.clone()).collect();
            row.remarks = row.graded.unloadable.iter().chain(&place.remarks).cloned().collect();
            rows.push(row);
        }
        for (name, pupil) in &marks.pupils {
            if pupil.has_decisions() && places.iter().all(|place| place.name != *name) {
                let remark =
                    text!("Son travail n'est plus dans la classe.", "Their work is no longer in the class.");
                let remarks = vec![remark.get(lang).to_owned()];
                rows.push(Row { remarks, ..Row::new(name.clone(), &NO_WORK, marks) });
            }
        }
        for row in &mut rows {
            row.marks = row.all_marks(rubric, marks);
            if row.has_changed_since_marked() {
                let remark =
                    text!("Le travail a changé depuis vos notes.", "The work has changed since your marks.");
                row.remarks.push(remark.get(lang).to_owned());
            }
        }
        rows.sort_by_cached_key(|row| row.name.split(' ').map(name_key).collect::<Vec<_>>());
        Sheet { rubric, marks, rows, lang }
    }

    /// The sum of the marks, capped at what the rubric is out of.
    pub fn sum(&self, row: &Row) -> f64 {
        rounded(row.marks.iter().filter_map(|mark| mark.points).sum::<f64>().min(self.rubric.out_of()))
    }

    /// The total that the teacher has set, or else the sum.
    pub fn total(&self, row: &Row) -> f64 {
        let given = row.decided.total.current().and_then(|given| given.scaled_to(self.rubric.out_of()));
        given.map_or_else(|| self.sum(row), rounded)
    }

    /// The total as it is given back to the pupil. A half step goes up, and one that the teacher has set is not
    /// rounded.
    pub fn rounded_total(&self, row: &Row) -> f64 {
        let total = self.total(row);
        let step = self.marks.round.unwrap_or(USUAL_STEP);
        if step == 0.0 || row.decided.total.current().is_some() {
            return total;
        }
        // In hundredths, where a half is exact.
        let steps = ((total * 100.0).round() / (step * 100.0).round().max(1.0)).round();
        rounded((steps * step).min(self.rubric.out_of()))
    }

    /// The points that the teacher has yet to give or refuse.
    pub fn left(&self, row: &Row) -> f64 {
        if row.decided.total.current().is_some() {
            return 0.0;
        }
        let marks = self.rubric.criteria.iter().zip(&row.marks);
        let blank = marks.filter(|(criterion, mark)| mark.points.is_none() && !criterion.bonus);
        blank.map(|(criterion, _)| criterion.points).sum()
    }

    /// The comments on lines of the group's code, each with the line that it is now on, if that is still there.
    pub fn line_comments(&self, row: &Row) -> Vec<(&'a LineComment, Option<usize>)> {
        let group =
            [&row.name].into_iter().chain(&row.partners).filter_map(|name| self.marks.pupils.get(name));
        let comments =
            group.flat_map(|pupil| &pupil.lines).filter(|comment| !comment.text.current().is_empty());
        let place = |comment: &LineComment| comment.place_in(&decode(row.work.files.get(&comment.file)?));
        comments.map(|comment| (comment, place(comment))).collect()
    }

    /// The criteria that have marks or comments and are no longer in the rubric: their names, and what they were worth.
    pub fn dropped_criteria(&self) -> BTreeMap<&'a str, f64> {
        let mut dropped = BTreeMap::<_, f64>::new();
        for pupil in self.marks.pupils.values() {
            let marked = pupil.marks.keys().filter_map(|name| Some((name, pupil.mark(name)?.out_of)));
            let commented = pupil.comments.keys().filter(|name| !pupil.comment_on(name).is_empty());
            for (name, out_of) in marked.chain(commented.map(|name| (name, 0.0))) {
                let most = dropped.entry(name.as_str()).or_default();
                *most = most.max(out_of);
            }
        }
        dropped.retain(|name, _| self.rubric.criteria.iter().all(|criterion| criterion.name != *name));
        dropped
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Tree;

    #[test]
    fn rounded_parts_add_up_to_their_exact_sum() {
        let third = Some(1.0 / 3.0);
        assert_eq!(rounded_together([third; 3].into_iter()), [Some(0.33), Some(0.34), Some(0.33)]);
        let parts = [Some(0.375), None, Some(0.29), Some(0.0), Some(0.375)];
        assert_eq!(
            rounded_together(parts.into_iter()),
            [Some(0.38), None, Some(0.29), Some(0.0), Some(0.37)]
        );
    }

    #[test]
    fn every_sheet_and_every_member_of_a_group_share_one_fingerprint() {
        let submission = Submission {
            source: "Ada + Alan".into(),
            owners: vec!["Ada".into(), "Alan".into()],
            files: Tree::from([("1234".into(), b"56789".into())]),
            ..Submission::default()
        };
        let class = [GradedWork::new(submission, Graded::default())];
        // `marks.yaml` stores it, so it must stay the CRC-32 of the paths and the contents.
        assert_eq!(class[0].fingerprint, "wcbf43926");

        let rubric = Rubric { criteria: Vec::new(), seen: Vec::new() };
        let marks = Marks::new("course");
        let sheet = Sheet::new(&rubric, &class, &marks, Lang::En);
        assert_eq!(sheet.rows.len(), 2);
        assert!(sheet.rows.iter().all(|row| std::ptr::eq(row.fingerprint, class[0].fingerprint.as_str())));
    }
}
