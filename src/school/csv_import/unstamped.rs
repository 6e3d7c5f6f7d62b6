//! Tells the teacher's cells from the machine's in a sheet of which no copy was kept, as version 0.1.0 kept none.
//!
//! The sheet says which marks were automatic, but not whether one was typed over. When in doubt a mark is taken as the
//! teacher's, since the report then shows that the machine disagrees, while a lost mark would show nowhere.

use std::collections::BTreeSet;

use regex_lite::Regex;

use super::cells::{beside, number, remainder};
use super::grid::Record;
use super::saved_row::Edit;
use crate::explain::{Lang, pattern};
use crate::school::sheet::Row;
use crate::school::table::{AUTOMATIC, Column, Field, SEPARATOR};
use crate::text;

/// In points: what rounding may have changed.
const SLACK: f64 = 0.011;

/// What version 0.1.0 and this one write as evidence. `LIST` is names with commas between them.
const EVIDENCE: [&str; 16] = [
    r"\[(auto|machine ?: [\d,]+|(as|comme) [^\]]+)\]",
    r"(Exercices à ce niveau|Essais réussis|Tests qui réussissent) : \d+ sur \d+\.",
    r"(Exercises at this level|Tries passed|Tests that pass): \d+ of \d+\.",
    r"Ce cours ne l'essaie pas\.|This course does not try it\.|Aucun code n'a été écrit\.|No code was written\.",
    r"Aucun test dans un fichier en _test\.lua\.|No test in a file ending in _test\.lua\.",
    r"Aucun fichier ni fonction en plus\.|No other file or function\.|Rien hors de la liste\.|Nothing outside the list\.",
    r"(En plus|Added|Hors de la liste|Outside the list|Sans|Without) ?: LIST\.",
    r"(Lignes de code écrites|Lines of code written) ?: \d+\.( (Structures ?: )?(\d+ \w+, )*\d+ (if|for|while|repeat|break|goto|tables?|\{\})\.)?",
    r"Aucune longue ligne ne revient trois fois\.|No long line comes three times\.",
    r"(Lignes presque identiques|Lines that are nearly the same) ?: \d+ × .*",
    r"(Blocs sans indentation|Lignes de plus de \d+ caractères|Remarques de engine check) : \d+\.",
    r"(Blocks with no indentation|Lines over \d+ characters|Findings of engine check): \d+\.",
    r"Fonctions commentées : \d+ sur \d+, dont \d+ fournies avec leur commentaire\.",
    r"Functions with a comment: \d+ of \d+; \d+ came with theirs\.|Aucun nom nouveau\.|No new name\.",
    r"(Lignes commentées par l'élève|Lines that the pupil commented) ?: \d+\.|Aucun message\.|No message\.",
    r#"Voir l'image et la console dans le rapport\.|See the picture and the console in the report\.|^"[^"]*"(, ("[^"]*"|…))*"#,
];
/// The same for remarks. `FILE` is a path.
const REMARKS: [&str; 9] = [
    r"(Laissé de côté|Left out), [^:]*: .*?\.( |$)",
    r"(Aussi nommé dans|Also named in) [^.]*(\.(zip|lua))?\.",
    r"Noté sur .*?, qui le nomme\.|Marked on .*?, which names them\.",
    r"Il manque \S+\.lua\.|\S+\.lua is missing\.|FILE (a été pris pour|was taken for) \S+\.lua\.",
    r"FILE (n'est pas un zip, et n'est pas lu|is not a zip file, and is not read)\.",
    r"FILE (est abîmé, protégé par un mot de passe, ou n'est pas un zip|is damaged, has a password, or is not a zip file)\.",
    r"Son travail n'est plus dans la classe\.|Their work is no longer in the class\.",
    r"(Total fixé par vous : la somme est|Total set by you: the sum is) [\d,]+\.",
    r"Le travail a changé depuis vos notes\.|The work has changed since your marks\.",
];

fn any_of(sentences: &[&str]) -> Regex {
    pattern(&sentences.join("|").replace("LIST", r"[^\s,]+(, [^\s,]+)*").replace("FILE", r"\S+"))
}

/// One may be in French and the other in English, which leaves their counts to go by.
fn say_the_same(one: &str, other: &str) -> bool {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    one == other || !digits(one).is_empty() && digits(one) == digits(other)
}

/// One filled cell of marks, with what tells whether the teacher typed it.
struct Typed<'a> {
    column: &'a Column,
    text: &'a str,
    points: f64,
    /// Whether the machine had filled its cell.
    was_automatic: bool,
    /// What the machine gives now, out of the column's points.
    machine: Option<f64>,
    /// Whether the machine has found the same as it did then.
    has_same_evidence: bool,
}

impl Typed<'_> {
    fn is_as_the_machine_gives(&self) -> bool {
        self.machine.is_some_and(|machine| (machine - self.points).abs() < SLACK)
    }
}

/// Whether a total is `automatic` plus some of the other marks: those that were filled in when it was worked out.
fn adds_up(total: f64, out_of: f64, automatic: f64, marks: &[Typed]) -> bool {
    let cents = |points: f64| (points * 100.0).round() as i64;
    let mut sums = BTreeSet::from([cents(automatic)]);
    for mark in marks.iter().filter(|mark| !mark.was_automatic) {
        sums = sums.iter().flat_map(|sum| [*sum, sum.saturating_add(cents(mark.points))]).collect();
    }
    sums.iter().any(|sum| cents(out_of).min(*sum).abs_diff(cents(total)) <= 1)
}

/// Finds the teacher's edits in the rows of such a file.
pub struct Reader<'a> {
    /// Each with its position in the sheet.
    columns: &'a [(usize, Column)],
    /// The names and the points of the rubric's criteria.
    criteria: Vec<(&'a str, f64)>,
    evidence: Regex,
    remarks: Regex,
    names: Regex,
    lang: Lang,
}

impl<'a> Reader<'a> {
    pub fn new(columns: &'a [(usize, Column)], criteria: Vec<(&'a str, f64)>, lang: Lang) -> Reader<'a> {
        let names = pattern(r"^NAME(, (NAME|…))+$");
        Reader { columns, criteria, evidence: any_of(&EVIDENCE), remarks: any_of(&REMARKS), names, lang }
    }

    fn cell<'r>(&self, record: &'r Record, field: &Field) -> Option<&'r str> {
        self.columns.iter().find(|(_, column)| column.field == *field).map(|(index, _)| record.cell(*index))
    }

    /// Whether the engine wrote this row, and not the teacher.
    pub fn has_evidence(&self, record: &Record) -> bool {
        let mut evidence =
            self.columns.iter().filter(|(_, column)| matches!(column.field, Field::Evidence(_)));
        evidence.any(|(index, _)| self.evidence.is_match(record.cell(*index)))
    }

    /// What the machine now gives for a criterion, as a share, and its evidence.
    fn finding<'r>(&self, row: Option<&'r Row>, name: &str) -> (Option<f64>, &'r str) {
        let index = self.criteria.iter().position(|(other, _)| *other == name);
        let Some((index, row)) = index.zip(row) else { return (None, "") };
        let mark = &row.marks[index];
        let (_, most) = self.criteria[index];
        (mark.machine.map(|points| if most > 0.0 { points / most } else { 0.0 }), mark.evidence)
    }

    fn marks(&self, record: &'a Record, row: Option<&Row>) -> Vec<Typed<'a>> {
        let mark = |(index, column): &'a (usize, Column)| {
            let Field::Mark(name) = &column.field else { return None };
            let text = Some(record.cell(*index)).filter(|text| !text.is_empty())?;
            let (share, evidence_now) = self.finding(row, name);
            let evidence = self.cell(record, &Field::Evidence(name.clone()));
            let found = evidence.and_then(|cell| self.evidence.find_iter(cell).nth(1));
            // With its evidence deleted or typed over, only the machine's mark of today is left to go by.
            let is_labelled = evidence.is_some_and(|cell| self.evidence.is_match(cell));
            let was_automatic = if is_labelled {
                evidence.is_some_and(|cell| cell.contains(AUTOMATIC.trim()))
            } else {
                share.is_some()
            };
            Some(Typed {
                column,
                text,
                points: number(text).unwrap_or(-1.0),
                was_automatic,
                machine: share.zip(column.out_of).map(|(share, out_of)| share * out_of),
                has_same_evidence: share.is_some()
                    && found.is_none_or(|found| say_the_same(found.as_str(), evidence_now)),
            })
        };
        self.columns.iter().filter_map(mark).collect()
    }

    /// What the teacher has typed in a cell where the machine now writes `machine`, and wrote some of `sentences`.
    fn own_text(&self, cell: &str, machine: &str, sentences: &Regex) -> String {
        let is_the_machine_s = |(start, _): &(&str, &str)| !machine.is_empty() || sentences.is_match(start);
        if let Some((_, own)) = cell.split_once(SEPARATOR).filter(is_the_machine_s) {
            return remainder(own);
        }
        let bare = cell.strip_prefix(AUTOMATIC).unwrap_or(cell);
        let rest = beside(bare, machine).unwrap_or_else(|| bare.to_owned());
        remainder(&sentences.replace_all(&rest, ""))
    }

    /// The teacher's part of a record. `row` is that of its pupil, if they are still in the class.
    pub fn edits(&self, record: &'a Record, row: Option<&Row>, out_of: f64) -> Vec<Edit> {
        let marks = self.marks(record, row);
        let total = self.cell(record, &Field::Total).unwrap_or_default();
        let automatic = || marks.iter().filter(|mark| mark.was_automatic);
        let explains =
            |automatic| number(total).is_some_and(|total| adds_up(total, out_of, automatic, &marks));
        let is_as_written = explains(automatic().map(|mark| mark.points).sum());
        let is_own = |mark: &&Typed| {
            let is_typed_over = mark.has_same_evidence || !is_as_written || mark.points < 0.0;
            !mark.was_automatic || !mark.is_as_the_machine_gives() && is_typed_over
        };
        let mut edits: Vec<_> =
            marks.iter().filter(is_own).map(|mark| Edit::new(mark.column, mark.text)).collect();

        // A total that does not add up was either typed over, or is the sum of marks that have changed since. There is
        // no telling which, so it is kept in a column of its own and overrules nothing.
        let was_the_machine_s = explains(automatic().map(|mark| mark.machine.unwrap_or(mark.points)).sum());
        if !total.is_empty() && !is_as_written && !was_the_machine_s {
            let heading = text!("ancien total", "earlier total").get(self.lang).to_owned();
            let column = Column { field: Field::Added(heading.clone()), heading, out_of: None };
            edits.push(Edit::new(&column, total));
        }
        for (index, column) in self.columns {
            let cell = record.cell(*index);
            let text = match &column.field {
                Field::Evidence(name) => {
                    let machine = self.finding(row, name).1;
                    let is_names =
                        self.names.is_match(cell) && (row.is_none() || self.names.is_match(machine));
                    if is_names { String::new() } else { self.own_text(cell, machine, &self.evidence) }
                }
                Field::Remarks => {
                    let machine = row.map(|row| row.remarks.join(" ")).unwrap_or_default();
                    self.own_text(cell, &machine, &self.remarks)
                }
                Field::Comment | Field::Added(_) => cell.to_owned(),
                _ => continue,
            };
            if !text.is_empty() {
                edits.push(Edit::new(column, &text));
            }
        }
        edits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_of_structures_is_the_machine_s_in_its_old_and_new_wording() {
        for counts in
            ["", " 1 if.", " 2 for, 1 table.", " 3 tables.", " 2 for, 0 {}.", " 4 {}.", " Structures: 1 if."]
        {
            let cell = format!("Lines of code written: 12.{counts} 2 points.");
            assert_eq!(any_of(&EVIDENCE).replace_all(&cell, ""), " 2 points.");
        }
    }
}
