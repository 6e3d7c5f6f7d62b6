//! The class's report: one HTML file that needs nothing else, and runs no script.

use std::fmt::Write;

use super::Course;
use super::grading::texts;
use super::sheet::{Row, Sheet, number};
use crate::explain::Text;
use crate::export::escaped;
use crate::text;

const STYLE: &str = include_str!("report.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_FILES: usize = 20;
const MOST_LINES: usize = 2000;

struct Page<'a> {
    course: &'a Course,
    sheet: &'a Sheet<'a>,
}

impl Page<'_> {
    fn say(&self, text: &Text) -> String {
        escaped(text.get(self.sheet.lang))
    }

    fn number(&self, points: f64) -> String {
        number(points, self.sheet.lang)
    }

    fn overview(&self) -> String {
        let titles = self.course.exercises.iter().zip(1..);
        let headings: String = titles
            .clone()
            .map(|(one, number)| format!("<th title=\"{}\">{number}", self.say(&one.title)))
            .collect();
        let mut table = format!(
            "<table class=class><tr><th>{}<th>Total<th>{}{headings}<th>{}",
            self.say(&text!("Élève", "Pupil")),
            self.say(&text!("Reste à noter", "Left to mark")),
            self.say(&text!("Remarques", "Remarks"))
        );
        for (row, index) in self.sheet.rows.iter().zip(1..) {
            let (total, left) = (self.number(self.sheet.total(row)), self.number(self.sheet.left(row)));
            let _ = write!(
                table,
                "<tr><td><a href=#p{index}>{}</a><td><b>{total}</b><td>{left}",
                escaped(&row.name)
            );
            for index in 0..self.course.exercises.len() {
                table += match row.graded.verdicts.get(index) {
                    Some(verdict) if verdict.passed() => "<td class=good>✓",
                    Some(verdict) if verdict.outcomes.iter().any(|test| test.failure.is_none()) => {
                        "<td class=half>½"
                    }
                    _ => "<td class=bad>✗",
                };
            }
            let _ = write!(table, "<td>{}", escaped(&row.remarks.join(" ")));
        }
        let legend: Vec<_> =
            titles.map(|(one, number)| format!("{number}&nbsp;{}", self.say(&one.title))).collect();
        format!("{table}</table><p class=muted>{}</p>", legend.join(" · "))
    }

    fn marks(&self, row: &Row) -> String {
        let (mut table, mut group) = (String::from("<table class=marks>"), None);
        for (criterion, mark) in self.sheet.rubric.criteria.iter().zip(&row.marks) {
            if group.replace(&criterion.group) != Some(&criterion.group) {
                let _ = write!(table, "<tr><th colspan=3>{}", self.say(&criterion.group));
            }
            let points = mark.points.map_or("<span class=blank></span>".into(), |points| {
                format!("<b>{}</b>", self.number(points))
            });
            let (title, most) = (self.say(&criterion.title), self.number(criterion.points));
            let _ = write!(
                table,
                "<tr><td>{title}<td>{points} / {most}<td>{}",
                escaped(&mark.evidence).replace(" :", "&nbsp;:")
            );
        }
        table + "</table>"
    }

    /// One error often fails many checks, and is shown once.
    fn failures(&self, row: &Row) -> String {
        let mut failures: Vec<(Vec<String>, &String)> = Vec::new();
        for (exercise, verdict) in self.course.exercises.iter().zip(&row.graded.verdicts) {
            for (test, failure) in
                verdict.outcomes.iter().filter_map(|test| Some((test, test.failure.as_ref()?)))
            {
                let name =
                    if test.name.is_empty() { String::new() } else { format!(" · {}", escaped(&test.name)) };
                let title = self.say(&exercise.title) + &name;
                match failures.iter_mut().find(|(_, known)| *known == failure) {
                    Some((titles, _)) => titles.push(title),
                    None => failures.push((vec![title], failure)),
                }
            }
        }
        let shown = |(titles, failure): (Vec<String>, &String)| {
            format!("<h4>✗ {}</h4><pre class=failure>{}</pre>", titles.join("<br>✗ "), escaped(failure))
        };
        match failures.is_empty() {
            true => format!(
                "<p class=good>✓ {}</p>",
                self.say(&text!("Toutes les vérifications réussissent.", "Every check passes."))
            ),
            false => failures.into_iter().map(shown).collect(),
        }
    }

    fn pupil(&self, row: &Row, index: usize) -> String {
        let (total, most) = (self.number(self.sheet.total(row)), self.number(self.sheet.rubric.out_of()));
        let mut page = format!(
            "<section id=p{index}><h2>{} <span>{total} / {most}</span></h2><p class=muted>{} · <a href=#top>↑ {}</a></p><div class=sides><div>{}</div><div>",
            escaped(&row.name),
            escaped(&[std::slice::from_ref(&row.work.source), &row.remarks].concat().join(" · ")),
            self.say(&text!("la classe", "the class")),
            self.marks(row)
        );
        page += &match &row.graded.screenshot {
            Some(png) => format!(
                "<img alt=\"{}\" src=\"data:image/png;base64,{png}\">",
                self.say(&text!("Le jeu de l'élève", "The pupil's game"))
            ),
            None => format!(
                "<p class=muted>{}</p>",
                self.say(&text!(
                    "Pas d'image : le programme n'a rien dessiné.",
                    "No picture: the program drew nothing."
                ))
            ),
        };
        if !row.graded.console.is_empty() {
            let _ = write!(page, "<pre class=console>{}</pre>", escaped(&row.graded.console));
        }
        let _ = write!(page, "</div></div>{}", self.failures(row));
        let mut files = texts(&row.work.files, &["lua", "yaml"]);
        files.sort_by_key(|file| !self.course.own_files().contains(&file.name.as_str()));
        for file in files.iter().take(MOST_FILES) {
            let lines: String = file
                .text
                .lines()
                .take(MOST_LINES)
                .map(|line| format!("<i></i>{}\n", escaped(line)))
                .collect();
            let _ = write!(
                page,
                "<details open><summary>{}</summary><pre class=code>{lines}</pre></details>",
                escaped(&file.name)
            );
        }
        page + "</section>\n"
    }
}

pub fn html(course: &Course, sheet: &Sheet) -> String {
    let page = Page { course, sheet };
    let (title, lang, count) = (page.say(&course.title), sheet.lang.code(), sheet.rows.len());
    let most = page.number(sheet.rubric.out_of());
    let about = page.say(&text!(
        "Élèves : {count}. Le total est sur {most}, et ne compte que ce qui est déjà noté. Remplis les cases vides de grades.csv et relance la même commande : tes notes sont gardées et ajoutées.",
        "Pupils: {count}. The total is out of {most}, and counts only what is marked so far. Fill the empty cells of grades.csv and run the same command again: your marks are kept and added in."
    ));
    let pupils: String = sheet.rows.iter().zip(1..).map(|(row, index)| page.pupil(row, index)).collect();
    format!(
        "<!doctype html>\n<html lang={lang}><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n\
         <meta http-equiv=Content-Security-Policy content=\"{POLICY}\"><title>{title}</title><style>{STYLE}</style>\n\
         <h1 id=top>{title}</h1><p>{about}</p>{}\n{pupils}</html>\n",
        page.overview()
    )
}
