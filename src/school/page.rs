//! The parts of HTML that the teacher's report and a pupil's page of feedback share.

use std::fmt::Write;

use super::Course;
use super::feedback::MARK;
use super::grading::{Graded, Screenshot, texts};
use super::marks::LineComment;
use super::rubric::Criterion;
use super::sheet::{Mark, Row, Sheet, number};
use crate::explain::{Lang, Text};
use crate::export::escaped;
use crate::project::TextFile;
use crate::text;

const STYLE: &str = include_str!("page.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const MOST_FILES: usize = 20;
const MOST_LINES: usize = 2000;

/// A teacher's comment as a paragraph, or nothing if it is empty.
pub fn comment(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p class=comment>{}</p>", escaped(text)) }
}

/// Both are already HTML.
fn figure(contents: &str, caption: &str) -> String {
    format!("<figure>{contents}<figcaption class=muted>{caption}</figcaption></figure>")
}

/// Writes the HTML of one class.
pub struct Page<'a> {
    pub course: &'a Course,
    pub sheet: &'a Sheet<'a>,
}

impl Page<'_> {
    /// A text in the sheet's language, escaped.
    pub fn say(&self, text: &Text) -> String {
        escaped(text.get(self.sheet.lang))
    }

    pub fn number(&self, points: f64) -> String {
        number(points, self.sheet.lang)
    }

    /// The rubric as a table. `cells` gives the HTML of a criterion's points, and of what is said beside them.
    pub fn criteria(&self, row: &Row, cells: impl Fn(&Criterion, &Mark) -> (String, String)) -> String {
        let mut table = String::from("<table class=marks>");
        let mut group = None;
        for (criterion, mark) in self.sheet.rubric.criteria.iter().zip(&row.marks) {
            if group != Some(&criterion.group) {
                group = Some(&criterion.group);
                let _ = write!(table, "<tr><th colspan=3>{}", self.say(&criterion.group));
            }
            let title = self.say(&criterion.title);
            let most = self.number(criterion.points);
            let (points, said) = cells(criterion, mark);
            let _ =
                write!(table, "<tr><td>{title}<td>{points} / {most}<td>{}", said.replace(" :", "&nbsp;:"));
        }
        table + "</table>"
    }

    pub fn failures(&self, row: &Row) -> String {
        let failures = failures(self.course, row.graded, self.sheet.lang);
        let shown = |(titles, failure): (Vec<String>, &str)| {
            let titles: Vec<_> = titles.iter().map(|title| escaped(title)).collect();
            format!("<h4>✗ {}</h4><pre class=failure>{}</pre>", titles.join("<br>✗ "), escaped(failure))
        };
        if failures.is_empty() && !row.graded.verdicts.is_empty() {
            let all_pass = text!("Toutes les vérifications réussissent.", "Every check passes.");
            return format!("<p class=good>✓ {}</p>", self.say(&all_pass));
        }
        failures.into_iter().map(shown).collect()
    }

    /// What the program drew and printed.
    pub fn screen(&self, row: &Row) -> String {
        let mut html = match &row.graded.screenshot {
            Some(Screenshot { png, caption }) => {
                let alt = self.say(&text!("Une image du jeu", "A picture of the game"));
                figure(&format!("<img alt=\"{alt}\" src=\"data:image/png;base64,{png}\">"), &escaped(caption))
            }
            None => format!(
                "<p class=muted>{}</p>",
                self.say(&text!(
                    "Pas d'image : le code écrit n'a rien dessiné.",
                    "No picture: the code that was written drew nothing."
                ))
            ),
        };
        if !row.graded.console.is_empty() {
            let caption = text!(
                "Le plus long échange dans la console, pendant les vérifications",
                "The longest exchange in the console, during the checks"
            );
            html += &figure(
                &format!("<pre class=console>{}</pre>", escaped(&row.graded.console)),
                &self.say(&caption),
            );
        }
        html
    }

    /// The pupil's files, with each comment under its line. A comment whose line is gone comes first, with what that
    /// line held.
    pub fn code(&self, row: &Row) -> String {
        let mut comments = self.sheet.line_comments(row);
        let mut files = String::new();
        for file in shown_files(self.course, row) {
            let class =
                if comments.iter().any(|(one, _)| one.file == file.name) { "'code whole'" } else { "code" };
            let _ =
                write!(files, "<details open><summary>{}</summary><pre class={class}>", escaped(&file.name));
            for (line, number) in file.text.lines().take(MOST_LINES).zip(1..) {
                let _ = writeln!(files, "<i></i>{}", escaped(line));
                let on_this_line =
                    comments.extract_if(.., |(one, place)| one.file == file.name && *place == Some(number));
                for (one, _) in on_this_line {
                    let _ = write!(files, "<span class=comment>{}</span>", escaped(one.text.current()));
                }
            }
            files += "</pre></details>";
        }
        let apart = |(one, _): (&LineComment, _)| {
            let LineComment { file, line, .. } = one;
            let place = self.say(&text!(
                "Sur une version précédente de {file}, à la ligne {line} :",
                "On an earlier version of {file}, at line {line}:"
            ));
            format!(
                "<p class=muted>{place} <code>{}</code></p>{}",
                escaped(&one.code),
                comment(one.text.current())
            )
        };
        comments.into_iter().map(apart).collect::<String>() + &files
    }

    /// A whole page. `title` and `body` are already HTML.
    pub fn document(&self, title: &str, body: &str) -> String {
        let lang = self.sheet.lang.code();
        format!(
            "<!doctype html>\n{MARK}\n<html lang={lang}><meta charset=utf-8><meta name=viewport content=\"width=device-width\">\n\
             <meta http-equiv=Content-Security-Policy content=\"{POLICY}\"><title>{title}</title><style>{STYLE}</style>\n\
             {body}</html>\n"
        )
    }
}

/// Each failure, after the checks that gave it. One error often fails many checks, and is shown once.
pub fn failures<'a>(course: &Course, graded: &'a Graded, lang: Lang) -> Vec<(Vec<String>, &'a str)> {
    let mut failures: Vec<(Vec<String>, &str)> = Vec::new();
    for (exercise, verdict) in course.exercises.iter().zip(&graded.verdicts) {
        for test in &verdict.outcomes {
            let Some(failure) = test.failure.as_deref() else { continue };
            let name = if test.name.is_empty() { String::new() } else { format!(" · {}", test.name) };
            let title = format!("{}{name}", exercise.title.get(lang));
            match failures.iter_mut().find(|(_, known)| *known == failure) {
                Some((titles, _)) => titles.push(title),
                None => failures.push((vec![title], failure)),
            }
        }
    }
    failures
}

/// The pupil's scripts and YAML files. Those of the exercises come first.
pub fn shown_files(course: &Course, row: &Row) -> Vec<TextFile> {
    let mut files = texts(&row.work.files, &["lua", "yaml"]);
    files.sort_by_key(|file| !course.own_files().contains(&file.name.as_str()));
    files.truncate(MOST_FILES);
    files
}
