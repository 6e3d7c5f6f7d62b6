//! `engine learn`.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};

use clap::Args;
use console::{Term, style};

use super::desk::{self, Desk, GLANCE};
use super::launch::seconds;
use super::trace::write_page;
use super::{new, terminal};
use crate::explain::{Lang, Result, Text};
use crate::project::Watcher;
use crate::project::tree::has_ending;
use crate::project::write::{self, Access};
use crate::school::{self, Change, Course, Exercise, Judge, Verification};
use crate::studio::Studio;
use crate::trace::Trace;
use crate::window::{self, Pace};
use crate::{text, workers};

#[derive(Args)]
pub struct LearnArgs {
    /// A built-in course or a teacher's folder or zip file [default: list the courses]
    course: Option<String>,
    /// Take only this share of a course that several pupils split; 0 for all of it
    #[arg(long, value_name = "N", requires = "course")]
    part: Option<u64>,
    /// For an author: check that starters and wrong answers fail, and that solutions and right answers pass
    #[arg(long, requires = "course", conflicts_with = "part")]
    verify: bool,
    /// For an author: write the course as a zip file for pupils, without its solution and its answers
    #[arg(long, value_name = "FILE", requires = "course", conflicts_with_all = ["part", "verify"])]
    zip: Option<String>,
    /// Step through the call that this exercise fails on: in a window, or with no display as a page
    #[arg(long, value_name = "N", requires = "course", conflicts_with_all = ["part", "verify", "zip"])]
    step: Option<usize>,
    /// Stop a call or a frame that lasts longer; 0 for no limit [default: the course's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
}

/// A lesson in the terminal.
struct Tutor<'a> {
    desk: Desk<'a>,
    lang: Lang,
    /// What has just happened, to show above the exercise.
    news: Vec<String>,
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}

impl Tutor<'_> {
    fn say(&self, text: Text) -> String {
        text.get(self.lang).to_owned()
    }

    fn console(&self, printed: &str) -> String {
        let quoted = |line| format!("    {} {line}", style("│").dim()).trim_end().to_owned() + "\n";
        let heading = self.say(text!("Ce que ton programme affiche :", "What your program prints:"));
        format!("    {heading}\n{}", printed.lines().map(quoted).collect::<String>())
    }

    fn announce(&mut self, change: &Change) {
        for Exercise { title, .. } in &change.won {
            let passed = self.say(text!("✓ Réussi : {title}", "✓ Passed: {title}", title));
            self.news.push(style(passed).green().to_string());
        }
        if !change.console.is_empty() {
            self.news.push(self.console(&change.console).trim_end().to_owned());
        }
        self.news.extend(change.warning(self.lang).map(|warning| style(warning).red().to_string()));
    }

    fn advance(&mut self) {
        let change = self.desk.lesson.advance();
        self.announce(&change);
    }

    fn results(&self) -> String {
        let verdict = &self.desk.lesson.verdict;
        let console = if verdict.console.is_empty() { String::new() } else { self.console(&verdict.console) };
        // A terminal shows the end of a long page, so the console comes first.
        let (mut page, mut has_failed) = (console, false);
        for outcome in &verdict.outcomes {
            page += &match &outcome.failure {
                None => format!("{} {}\n", style("✓").green(), outcome.name),
                // One thing to mend at a time.
                Some(_) if has_failed => format!("{} {}\n", style("✗").red(), outcome.name),
                Some(failure) => {
                    let name = style(&outcome.name).bold();
                    format!("{} {name}\n{}", style("✗").red(), indented(failure))
                }
            };
            has_failed |= outcome.failure.is_some();
        }
        if !has_failed {
            return page;
        }
        for warning in &verdict.warnings {
            page += &format!("{}\n{}", self.say(text!("Attention :", "Warning:")), indented(warning));
        }
        page
    }

    fn page(&self) -> String {
        let (exercise, course) = (self.desk.lesson.exercise(), &self.desk.lesson.course.title);
        let Exercise { title, task, file, hints, play, .. } = exercise;
        let (number, count) = (self.desk.lesson.current + 1, self.desk.lesson.course.exercises.len());
        let heading = text!(
            "{course} · exercice {number} sur {count} · {title}",
            "{course} · exercise {number} of {count} · {title}",
            course,
            title
        );
        let mut parts = vec![
            style(self.say(heading)).bold().to_string(),
            task.get(self.lang).to_owned(),
            self.say(text!("Modifie {file} et enregistre-le.", "Edit {file} and save it.")),
            self.results().trim_end().to_owned(),
        ];
        for (hint, number) in self.desk.lesson.hints().iter().zip(1..) {
            let count = hints.len();
            let hint =
                text!("Indice {number} sur {count} : {hint}", "Hint {number} of {count}: {hint}", hint);
            parts.push(style(self.say(hint)).yellow().to_string());
        }
        if self.desk.lesson.is_finished() {
            parts.remove(2);
            parts.push(
                style(self.say(text!("Bravo, le cours est terminé !", "Well done, the course is finished!")))
                    .green()
                    .bold()
                    .to_string(),
            );
        }
        let play = play.as_ref().map_or(Text::default(), |play| {
            text!(" · j jouer (engine play {play})", " · p play (engine play {play})")
        });
        if !self.desk.lesson.verdict.passed() {
            parts.push(self.say(text!(
                "Tape s puis Entrée pour suivre cet essai ligne à ligne.",
                "Type s then Enter to step through that very call."
            )));
        }
        let keys = text!(
            "i indice · s suivre{play} · l liste · un numéro · q quitter, puis Entrée",
            "h hint · s step{play} · l list · a number · q quit, then Enter",
            play
        );
        parts.push(style(self.say(keys)).dim().to_string());
        parts.join("\n\n")
    }

    fn list(&self) -> String {
        let line = |(exercise, number): (&Exercise, usize)| {
            let mark = if self.desk.lesson.progress.done.contains(&exercise.name) { "✓" } else { " " };
            let part = exercise
                .part
                .map_or(String::new(), |part| self.say(text!(" (partie {part})", " (part {part})")));
            format!("{mark} {number:2}. {}{part}", exercise.title.get(self.lang))
        };
        self.desk.lesson.course.exercises.iter().zip(1..).map(line).collect::<Vec<_>>().join("\n")
    }

    fn show(&mut self) {
        self.news.extend(self.desk.keep_progress().err().map(|fault| fault.render(self.lang)));
        let terminal = Term::stdout();
        let _ = if terminal.is_term() { terminal.clear_screen() } else { terminal.write_line("") };
        let news: String = std::mem::take(&mut self.news).into_iter().map(|line| line + "\n").collect();
        terminal::say(&format!("{news}{}{}", if news.is_empty() { "" } else { "\n" }, self.page()));
    }

    fn play(&mut self) {
        self.news.extend(self.desk.play().err().map(|fault| fault.render(self.lang)));
    }

    fn step_through(&mut self) {
        let news = match window::check_display() {
            Ok(()) => self
                .desk
                .step_through()
                .map(|()| self.say(text!("Une fenêtre s'ouvre.", "A window is opening."))),
            Err(_) => self
                .desk
                .lesson
                .trace()
                .and_then(|trace| write_trace(&trace, &self.desk.lesson.exercise().name, self.lang)),
        };
        self.news.push(news.unwrap_or_else(|fault| fault.render(self.lang)));
    }

    fn obey(&mut self, line: &str) {
        let number =
            line.parse().ok().filter(|number| (1..=self.desk.lesson.course.exercises.len()).contains(number));
        match (line, number) {
            (_, Some(number)) => {
                self.desk.lesson.current = number - 1;
                let change = self.desk.lesson.check();
                self.announce(&change);
            }
            ("", _) => {
                self.desk.lesson.ledger.forget_failure(self.desk.lesson.current);
                self.advance();
            }
            ("h" | "hint" | "i" | "indice", _) => {
                if !self.desk.lesson.give_hint() {
                    self.news
                        .push(self.say(text!("Il n'y a pas d'autre indice.", "There is no other hint.")));
                }
            }
            ("s" | "step" | "suivre", _) => self.step_through(),
            ("l" | "list" | "liste", _) => self.news.push(self.list()),
            ("p" | "play" | "j" | "jouer", _) if self.desk.lesson.exercise().play.is_some() => self.play(),
            _ => self.news.push(self.say(text!(
                "« {line} » n'est pas dans la liste du bas.",
                "\"{line}\" is not in the list at the bottom."
            ))),
        }
    }
}

/// For where there is no display. Returns what to tell the pupil.
fn write_trace(trace: &Trace, exercise: &str, lang: Lang) -> Result<String> {
    write_page(trace, exercise, Path::new(&format!("{exercise}-trace.html")), lang)
}

fn step_through(course: Course, number: usize, lang: Lang) -> Result<u8> {
    let count = course.exercises.len();
    if !(1..=count).contains(&number) {
        return Err(text!("Les exercices vont de 1 à {count}.", "The exercises go from 1 to {count}.").into());
    }
    let Exercise { name, title, .. } = &course.exercises[number - 1];
    let (name, title) = (name.clone(), title.get(lang).to_owned());
    let disk = desk::disk_at(Path::new(""));
    let watcher = Watcher::new(disk.clone());
    let make_trace = move || Judge::new(&course, disk.clone(), lang).trace(&course.exercises[number - 1]);
    if window::check_display().is_err() {
        terminal::say(&write_trace(&make_trace()?, &name, lang)?);
        return Ok(0);
    }
    window::play(title, Studio::of_trace(make_trace, lang)?, Pace::Live(Some(watcher)))
}

fn list_courses(lang: Lang) -> Result<u8> {
    for name in Course::built_in_names() {
        let course = Course::built_in(&name)?;
        let done = desk::count_done(&course, Path::new(""));
        terminal::say(&format!(
            "engine learn {name:9} {done:2}/{:<2}  {}",
            course.exercises.len(),
            course.title.get(lang)
        ));
    }
    let advice = text!(
        "Lance l'une de ces commandes dans un dossier à toi.",
        "Run one of these commands in a folder of your own."
    );
    terminal::say(&format!("\n{}", advice.get(lang)));
    Ok(0)
}

fn verify(course: &Course, lang: Lang) -> u8 {
    let all = workers::with_progress(&course.exercises, &terminal::progress_bar(), |exercise| {
        school::verify(course, exercise, lang)
    });
    for (Exercise { name, .. }, Verification { right, wrong, problems }) in course.exercises.iter().zip(&all)
    {
        let mark = if problems.is_empty() { "✓" } else { "✗" };
        let tried = text!(
            "réponses essayées : justes {right}, fausses {wrong}",
            "answers tried: {right} right, {wrong} wrong"
        );
        terminal::say(
            format!("{mark} {name} ({})\n{}", tried.get(lang), indented(&problems.join("\n"))).trim_end(),
        );
    }
    u8::from(all.iter().any(|one| !one.problems.is_empty()))
}

/// It may replace an earlier zip file of a course, but not one that holds the author's only solution.
fn pack(course: &Course, file: &str, lang: Lang) -> Result<u8> {
    let file = if has_ending(Path::new(file), &["zip"]) { file.to_owned() } else { format!("{file}.zip") };
    let zip = course.for_pupils()?;
    if Course::find(&file, None).is_ok_and(|earlier| earlier.is_for_pupils()) {
        write::all(&[(PathBuf::from(&file), &zip)], Access::Usual)?;
    } else {
        new::create(Path::new(""), &vec![(file.clone(), zip)])?;
    }
    let said = text!(
        "{file} est prêt, sans la solution. Chaque élève le met dans son dossier, et lance :",
        "{file} is ready, without the solution. Each pupil puts it in their folder, and runs:"
    );
    let name = Path::new(&file).file_name().unwrap_or_default().to_string_lossy();
    terminal::say(&format!("{}\n  engine learn {}", said.get(lang), new::quoted(&name)));
    Ok(0)
}

pub fn learn(args: &LearnArgs, lang: Lang) -> Result<u8> {
    let Some(course) = args.course.as_deref().map(|name| Course::find(name, args.time_limit)).transpose()?
    else {
        return list_courses(lang);
    };
    if args.verify {
        return Ok(verify(&course, lang));
    }
    if let Some(number) = args.step {
        return step_through(course, number, lang);
    }
    if let Some(file) = &args.zip {
        return pack(&course, file, lang);
    }
    if let Some(part) =
        args.part.filter(|part| *part > 0 && course.exercises.iter().all(|one| one.part != Some(*part)))
    {
        return Err(text!("Ce cours n'a pas de partie {part}.", "This course has no part {part}.").into());
    }
    let created = desk::hand_out(&course, Path::new(""), lang)?;
    let mut news: Vec<_> =
        created.iter().map(|path| text!("Créé : {path}", "Created: {path}").get(lang).to_owned()).collect();
    let (mut desk, problem) = Desk::open(&course, Path::new(""), lang);
    news.extend(problem.map(|fault| fault.render(lang)));
    if let Some(part) = args.part {
        desk.lesson.take_part(part);
    }
    let mut tutor = Tutor { desk, lang, news };
    tutor.advance();
    tutor.show();
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        std::iter::from_fn(terminal::read_line).try_for_each(|line| sender.send(line))
    });
    loop {
        match lines.recv_timeout(GLANCE).map(|line| line.trim().to_lowercase()) {
            Ok(line) if ["q", "quit", "quitter"].contains(&line.as_str()) => return Ok(0),
            Ok(line) => tutor.obey(&line),
            Err(RecvTimeoutError::Disconnected) => return Ok(0),
            Err(RecvTimeoutError::Timeout) if tutor.desk.was_saved() => tutor.advance(),
            Err(RecvTimeoutError::Timeout) => continue,
        }
        tutor.show();
    }
}
