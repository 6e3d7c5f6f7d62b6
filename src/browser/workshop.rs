//! What the workshop asks besides playing: projects to start from, completions, faults and lessons.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::bytes::Bytes;
use super::protocol::{self, Catalog, Changes, CourseEntry, Declaration, ExerciseEntry, Files, Mark};
use super::protocol::{Severity, Study, Template, Wish};
use crate::api::reference;
use crate::explain::{Lang, Result};
use crate::export::{self, Game, Site};
use crate::project::belonging::is_hidden;
use crate::project::template::{self, file};
use crate::project::{Bundle, Memory, Shelf, Sources, TextFile, Tree, builtin, decode};
use crate::school::progress::Progress;
use crate::school::{Course, Exercise, Ledger, Lesson};
use crate::session::Trial;
use crate::trace::Trace;
use crate::{check, text};

/// A course's time limit is multiplied by this, since Lua is slower here, and on a phone slower still.
const PATIENCE: f64 = 3.0;

pub fn catalog(lang: Lang) -> Result<Catalog> {
    let mut courses = Vec::new();
    for name in Course::built_in_names() {
        let title = Course::built_in(&name)?.title.get(lang).to_owned();
        courses.push(CourseEntry { name, title });
    }
    let functions = reference::translated(lang).into_iter().map(|function| Declaration {
        signature: function.signature(),
        name: function.name,
        about: function.about,
        example: function.example,
    });
    Ok(Catalog { games: builtin::games(), courses, functions: functions.collect() })
}

fn project(main: Option<&str>, course: Option<&str>, files: Tree, given: template::Files) -> Template {
    Template {
        main: main.map(str::to_owned),
        course: course.map(str::to_owned),
        files: Files::new(files),
        given: Files::new(given),
    }
}

/// The sources of a built-in game.
fn sources_of(game: &str) -> template::Files {
    let files = template::copy_of(game).map_or(Vec::new(), |(_, files)| files);
    files.into_iter().filter(|(path, _)| !path.ends_with("_test.lua")).collect()
}

/// A built-in game's config, and a new variant that it switches on.
fn modded(game: &str, lang: Lang) -> Result<Tree> {
    let trial = Trial::new(Trial::launch(&format!("{game}.lua"), lang), Memory::default())?;
    let (name, title) = (text!("ma_variante", "my_variant"), text!("Ma variante", "My variant"));
    let name = name.get(lang);
    let source = trial.session.runtime.variant_template(game)?.replace("{title}", title.get(lang));
    let config =
        builtin::read(&format!("scripts/{game}.yaml")).map_or("version: 1\nvariants:\n".into(), decode);
    let config = config.replacen("\nvariants:\n", &format!("\nvariants:\n  {name}: true\n"), 1);
    Ok(Tree::from([
        file(format!("{game}/variants/{name}.lua"), source),
        file(format!("{game}.yaml"), config),
    ]))
}

/// `name` is a built-in game or example, `courses/NAME`, or `new`.
pub fn template(name: &str, lang: Lang) -> Result<Template> {
    Ok(match name.split_once('/') {
        Some(("courses", course)) => {
            project(None, Some(course), Course::built_in(course)?.start(lang), Vec::new())
        }
        Some((_, example)) => {
            let (main, given) = (format!("{example}.lua"), sources_of(name));
            project(
                Some(&main),
                None,
                given.iter().filter(|(path, _)| *path == main).cloned().collect(),
                given,
            )
        }
        None if name == "new" => {
            let stem = text!("mon_jeu", "my_game").get(lang).to_owned();
            project(
                Some(&format!("{stem}.lua")),
                None,
                template::starter(&stem, lang).into_iter().collect(),
                Vec::new(),
            )
        }
        None => project(Some(&format!("{name}.lua")), None, modded(name, lang)?, sources_of(name)),
    })
}

/// A zip file that holds a course's files, and no game of its own, is work on that course.
pub fn open(Bundle { main, is_game, files }: Bundle) -> Template {
    let is_its_course = |name: &String| {
        !is_game
            && !files.contains_key(&format!("{name}.lua"))
            && Course::built_in(name)
                .is_ok_and(|course| course.own_files().iter().all(|path| files.contains_key(*path)))
    };
    let course = Course::built_in_names().into_iter().find(is_its_course);
    project(main.as_deref(), course.as_deref(), files, Vec::new())
}

/// One HTML file that plays a project. `engine` and `player` are as for [`Site::of_game`].
pub fn page(
    main: String,
    mut files: Tree,
    engine: &[u8],
    player: &str,
    lang: Lang,
) -> Result<protocol::Page> {
    // These are the workshop's own: saves and progress. The user has never seen them.
    files.retain(|path, _| !is_hidden(path));
    let (game, choice) = Game::of_files(main, &files, lang)?;
    let html = Site::of_game(&game, engine, player)?.as_one_file();
    Ok(protocol::Page { html: Bytes(html.into()), omissions: export::omissions(&choice, lang) })
}

/// What `engine check` finds in each file, without running any.
pub fn lint(files: &Tree, lang: Lang) -> Result<Vec<Mark>> {
    let ending_in = |ending: &'static str| {
        let wanted = files.iter().filter(move |(path, _)| path.ends_with(ending) && !path.starts_with('.'));
        wanted.map(|(path, bytes)| TextFile { name: path.clone(), text: decode(bytes) })
    };
    let mut marks = Vec::new();
    for file in ending_in(".yaml") {
        let fault = check::check_yaml(Path::new(&file.name), &file);
        marks.extend(fault.map(|fault| Mark::new(&fault, Severity::Error, lang)));
    }
    for finding in check::of_scripts(&ending_in(".lua").collect::<Vec<_>>())? {
        let severity = if finding.is_warning { Severity::Warning } else { Severity::Error };
        marks.push(Mark::new(&finding.fault, severity, lang));
    }
    Ok(marks)
}

/// Of the call that an exercise fails on.
pub fn trace(course: &str, files: Tree, exercise: usize, lang: Lang) -> Result<Trace> {
    let mut course = Course::built_in(course)?;
    course.seconds *= PATIENCE;
    let shelf = Rc::new(Shelf::new("", files, ".progress/"));
    let mut lesson = Lesson::new(&course, shelf, Progress::default(), lang);
    lesson.current = exercise.min(course.exercises.len() - 1);
    lesson.trace()
}

/// The verdicts given so far, by course and language. A page sends all its files each time, changed or not.
pub type Ledgers = BTreeMap<(String, &'static str), Ledger>;

pub fn lesson(study: Study, ledgers: &mut Ledgers, lang: Lang) -> Result<protocol::Lesson> {
    let Study { course, files, current, wish } = study;
    let mut course = Course::built_in(&course)?;
    course.seconds *= PATIENCE;
    let shelf = Rc::new(Shelf::new("", files.into_tree(), ".progress/"));
    let sources = Sources::new(shelf.clone(), Vec::new());
    let mut lesson = Lesson::new(&course, shelf.clone(), Progress::load(&sources, &course)?, lang);
    lesson.current = current.filter(|index| *index < course.exercises.len()).unwrap_or(lesson.current);
    let ledger = ledgers.entry((course.name.clone(), lang.code())).or_default();
    lesson.ledger = std::mem::take(ledger);
    let change = match wish {
        Wish::Check => lesson.check(),
        Wish::Advance => lesson.advance(),
        Wish::Hint => {
            lesson.give_hint();
            lesson.check()
        }
    };
    *ledger = std::mem::take(&mut lesson.ledger);
    lesson.progress.save(&sources, &course)?;
    let Exercise { task, file, play, hints, .. } = lesson.exercise();
    let entry = |exercise: &Exercise| ExerciseEntry {
        title: exercise.title.get(lang).to_owned(),
        file: exercise.file.clone(),
        done: lesson.progress.done.contains(&exercise.name),
    };
    Ok(protocol::Lesson {
        exercises: course.exercises.iter().map(entry).collect(),
        current: lesson.current,
        task: task.get(lang).to_owned(),
        file: file.clone(),
        play: play.as_ref().map(|play| play.trim_end_matches(".lua").to_owned() + ".lua"),
        hints: lesson.hints().iter().map(|hint| hint.get(lang).to_owned()).collect(),
        has_hint: lesson.hints().len() < hints.len(),
        lost: change.warning(lang),
        verdict: lesson.verdict,
        changes: Changes::take_from(&shelf),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_the_file_of_another_exercise_takes_its_tick() {
        let mut ledgers = Ledgers::default();
        let mut check = |files: &Tree| {
            let files = Files::new(files.clone());
            let study = Study { course: "lua".into(), files, current: Some(7), wish: Wish::Check };
            lesson(study, &mut ledgers, Lang::En).unwrap()
        };
        let mut files = Course::built_in("lua").unwrap().solution();
        assert!(check(&files).exercises.iter().all(|exercise| exercise.done));
        let progress = "version: 1\nvalue: { done: [variables] }\nend: true\n";
        files.insert(".progress/lua.yaml".into(), progress.into());
        files.insert("lua/ex2.lua".into(), "function draw() end".into());
        let shown = check(&files);
        let ticks: Vec<_> = shown.exercises.iter().map(|exercise| exercise.done).collect();
        assert_eq!(ticks, [true, false, true, true, true, true, true, true]);
        assert_eq!(shown.lost.as_deref(), Some("✗ No longer passes: Variables"));
    }
}
