//! Grades one submission. A measure gives a share of its points only where a machine can tell.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::evidence::{Reading, listed};
use super::rubric::{MEASURES, Measure};
use super::submissions::Submission;
use super::{Course, Exercise, Judge, Outcome, Verdict};
use crate::explain::{Code, Lang, Result, Text, syntax};
use crate::project::tree::{has_ending, is_test};
use crate::project::{Memory, TextFile, Tree, decode};
use crate::render::{self, Frame};
use crate::testing::{Pictures, Suite};
use crate::workers::Stages;
use crate::{check, text};

/// In pixels.
const SCREENSHOT_WIDTH: u32 = 560;
/// In bytes. A longer script is not read for evidence.
const LONGEST_SCRIPT: usize = 200_000;
const MOST_TEST_FILES: usize = 5;
const MOST_TESTS: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub course: String,
    pub seconds: f64,
    pub seen: Vec<String>,
    pub work: Submission,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    /// From 0 to 1, or `None` when it is for the teacher to say.
    pub share: Option<f64>,
    pub evidence: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Graded {
    /// One for each exercise.
    pub verdicts: Vec<Verdict>,
    pub findings: BTreeMap<Measure, Finding>,
    /// A PNG file, in base 64.
    pub screenshot: Option<String>,
    /// The longest exchange in the console.
    pub console: String,
    /// Why a file does not load. One slip then fails all its checks, whatever the rest is worth.
    pub unloadable: Option<String>,
}

/// The scripts and YAML files, as text.
pub fn texts(files: &Tree, endings: &[&str]) -> Vec<TextFile> {
    let wanted = files.iter().filter(|(path, _)| has_ending(Path::new(path), endings));
    wanted
        .map(|(path, bytes)| TextFile {
            name: path.clone(),
            text: decode(&bytes[..bytes.len().min(LONGEST_SCRIPT)]),
        })
        .collect()
}

/// A test with neither of these two tags is of what was specified.
fn level(outcome: &Outcome) -> Measure {
    let has = |tag: &str| outcome.tags.iter().any(|other| other == tag);
    if has("rough") {
        Measure::Rough
    } else if has("robust") {
        Measure::Robust
    } else {
        Measure::Specified
    }
}

/// Each exercise weighs the same. It earns a level's points only once the levels below all pass.
fn features(verdicts: &[Verdict], wanted: Measure) -> (Option<f64>, Text) {
    let share = |verdict: &Verdict| {
        let tests =
            |level_of_test| verdict.outcomes.iter().filter(move |outcome| level(outcome) == level_of_test);
        let is_sound =
            verdict.outcomes.iter().all(|outcome| level(outcome) >= wanted || outcome.failure.is_none());
        match tests(wanted).count() {
            _ if !is_sound => 0.0,
            0 if wanted == Measure::Rough => {
                f64::from(tests(Measure::Specified).any(|outcome| outcome.failure.is_none()))
            }
            0 => f64::from(is_sound),
            count => tests(wanted).filter(|outcome| outcome.failure.is_none()).count() as f64 / count as f64,
        }
    };
    let (whole, count) = (verdicts.iter().filter(|verdict| share(verdict) == 1.0).count(), verdicts.len());
    let evidence =
        text!("Exercices à ce niveau : {whole} sur {count}.", "Exercises at this level: {whole} of {count}.");
    (Some(verdicts.iter().map(share).sum::<f64>() / count as f64), evidence)
}

/// `has_input` tells the exercises that have such tests, since those of one that does not start are not known.
fn wrong_input(verdicts: &[Verdict], has_input: &[bool]) -> (Option<f64>, Text) {
    let tests = verdicts
        .iter()
        .zip(has_input)
        .filter(|(_, has_input)| **has_input)
        .flat_map(|(verdict, _)| &verdict.outcomes);
    let tests: Vec<_> =
        tests.filter(|test| test.name.is_empty() || test.tags.iter().any(|tag| tag == "input")).collect();
    match (tests.iter().filter(|test| test.failure.is_none()).count(), tests.len()) {
        (_, 0) => (None, text!("Ce cours ne l'essaie pas.", "This course does not try it.")),
        (passed, count) => (
            Some(passed as f64 / count as f64),
            text!("Essais réussis : {passed} sur {count}.", "Tries passed: {passed} of {count}."),
        ),
    }
}

fn own_tests(judge: &Judge, work: &Tree, stages: &mut Stages) -> (Option<f64>, Text) {
    let (mut passed, mut failed) = (0, 0);
    for path in work.keys().filter(|path| is_test(Path::new(path))).take(MOST_TEST_FILES) {
        judge.bench.pictures.replace(Some(Pictures::beside(path, judge.files.clone(), false)));
        match stages.begin().and_then(|()| Suite::load(path, Memory::over(judge.files.clone()), &judge.bench))
        {
            Ok(mut suite) => (0..suite.tests.len().min(MOST_TESTS)).for_each(|index| {
                let is_late = suite.runner.session.was_late || judge.bench.was_late.get();
                *if !is_late && suite.run(index).is_ok() { &mut passed } else { &mut failed } += 1;
            }),
            Err(_) => failed += 1,
        }
    }
    match passed + failed {
        0 => (
            Some(0.0),
            text!("Aucun test dans un fichier en _test.lua.", "No test in a file ending in _test.lua."),
        ),
        count => (
            None,
            text!("Tests qui réussissent : {passed} sur {count}.", "Tests that pass: {passed} of {count}."),
        ),
    }
}

/// The first of the exercises' files that has an error of syntax, or that stops its checks from even starting.
fn unloadable(course: &Course, work: &Tree, verdicts: &[Verdict]) -> Option<Text> {
    let scripts = course.own_files().into_iter().filter(|file| file.ends_with(".lua"));
    let misspelt =
        scripts.filter_map(|file| syntax::fault(&Code::new(file, &decode(work.get(file)?)))).next();
    if let Some(fault) = misspelt {
        let why = Text { fr: fault.one_line(Lang::Fr), en: fault.one_line(Lang::En) };
        return Some(text!("NE SE CHARGE PAS : {why}", "DOES NOT LOAD: {why}", why));
    }
    let has_not_started = |verdict: &Verdict| verdict.outcomes.iter().any(|test| test.name.is_empty());
    let mut exercises = course.exercises.iter().zip(verdicts);
    let (Exercise { file, .. }, _) = exercises
        .find(|(exercise, verdict)| work.contains_key(&exercise.file) && has_not_started(verdict))?;
    Some(text!(
        "NE SE CHARGE PAS : {file} s'arrête avant que ses fonctions soient essayées.",
        "DOES NOT LOAD: {file} stops before its functions are tried."
    ))
}

fn screenshot([frame, over]: &[Frame; 2]) -> Option<String> {
    let height = (SCREENSHOT_WIDTH * frame.size.1 / frame.size.0).clamp(1, 2 * SCREENSHOT_WIDTH);
    Some(BASE64_STANDARD.encode(render::png(&render::paint(&[frame, over], SCREENSHOT_WIDTH, height)?).ok()?))
}

pub fn grade(Job { course, seconds, seen, work }: Job, stages: &mut Stages, lang: Lang) -> Result<Graded> {
    let course = Course::find(&course, Some(seconds))?;
    let judge = Judge::of_tree(&course, &work.files, lang);
    let check = |exercise| {
        stages.begin().map_or_else(|fault| Verdict::failed(fault.render(lang)), |()| judge.check(exercise))
    };
    let verdicts: Vec<_> = course.exercises.iter().map(check).collect();
    let console = judge.bench.transcript.take().sample;
    judge.bench.was_late.set(false);
    let tests = own_tests(&judge, &work.files, stages);

    let given = [Lang::Fr, Lang::En].map(|lang| texts(&course.start(lang), &["lua"]));
    let scripts: Vec<_> =
        texts(&work.files, &["lua"]).into_iter().filter(|file| !is_test(Path::new(&file.name))).collect();
    // The starter may have been in either language.
    let untouched = |given: &&Vec<TextFile>| {
        given
            .iter()
            .flat_map(|file| file.text.lines())
            .filter(|line| scripts.iter().any(|own| own.text.contains(line)))
            .map(str::len)
            .sum::<usize>()
    };
    let given = given.iter().max_by_key(untouched).unwrap_or(&given[0]);
    let reading = Reading::new(&scripts, given);
    let faults = stages.begin().and_then(|()| check::of_scripts(&scripts)).unwrap_or_default().len();
    let has_input = course
        .exercises
        .iter()
        .map(|one| course.file(&one.check_file()).is_some_and(|file| file.text.contains("\"input\"")));
    let has_input: Vec<_> = has_input.collect();
    let screenshot = stages.begin().ok().and_then(|()| screenshot(judge.bench.screen.take().as_ref()?));

    let measure = |measure| match measure {
        Measure::Rough | Measure::Specified | Measure::Robust => features(&verdicts, measure),
        _ if reading.is_untouched() && verdicts.iter().all(|verdict| !verdict.passed()) => {
            (Some(0.0), text!("Aucun code n'a été écrit.", "No code was written."))
        }
        Measure::Input => wrong_input(&verdicts, &has_input),
        Measure::Tests => tests.clone(),
        Measure::Extras => {
            let files = scripts
                .iter()
                .map(|file| file.name.clone())
                .filter(|name| given.iter().all(|file| file.name != *name));
            match listed(files.chain(reading.new_functions())).as_str() {
                "" => (None, text!("Aucun fichier ni fonction en plus.", "No other file or function.")),
                extras => (None, text!("En plus : {extras}.", "Added: {extras}.")),
            }
        }
        Measure::Seen => match listed(reading.unseen(&seen)).as_str() {
            // Code that does little has had no need of anything.
            "" => (
                features(&verdicts, Measure::Rough).0.filter(|share| *share == 1.0),
                text!("Rien hors de la liste.", "Nothing outside the list."),
            ),
            unseen => (None, text!("Hors de la liste : {unseen}.", "Outside the list: {unseen}.")),
        },
        Measure::Structures => (None, reading.structures()),
        Measure::Repetition => (None, reading.repetition()),
        Measure::Style => {
            let style = reading.style();
            (
                None,
                text!(
                    "{style} Remarques de engine check : {faults}.",
                    "{style} Findings of engine check: {faults}.",
                    style
                ),
            )
        }
        Measure::Names => (None, reading.names()),
        Measure::Documentation => (None, reading.documentation()),
        Measure::Comments => (None, reading.comments()),
        Measure::Screen => (
            None,
            text!(
                "Voir l'image et la console dans le rapport.",
                "See the picture and the console in the report."
            ),
        ),
        Measure::Messages => (None, reading.messages()),
    };
    let finding = |(_, kind)| {
        let (share, evidence) = measure(kind);
        (kind, Finding { share, evidence: evidence.get(lang).to_owned() })
    };
    let findings = MEASURES.into_iter().map(finding).collect();
    let unloadable = stages.begin().ok().and_then(|()| unloadable(&course, &work.files, &verdicts));
    let unloadable = unloadable.map(|why| why.get(lang).to_owned());
    Ok(Graded { findings, screenshot, console, verdicts, unloadable })
}
