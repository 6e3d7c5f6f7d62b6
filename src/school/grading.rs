//! Grades one submission: runs the course's checks and the pupil's own tests, then takes each measure of the rubric.
//!
//! This runs in a worker process, since it runs a pupil's code. `measures.rs` turns the results into findings.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::evidence::CodeAnalysis;
use super::measures::{Results, TestCount};
use super::rubric::{MEASURES, Measure};
use super::submissions::Submission;
use super::{Course, Judge, Verdict};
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

/// What a worker process is given.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// As it was typed on the command line.
    pub course: String,
    /// The time limit of a call or a frame.
    pub seconds: f64,
    /// The keywords, functions and modules seen in class.
    pub seen: Vec<String>,
    pub work: Submission,
}

/// What the machine finds for one measure.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    /// From 0 to 1, or `None` when it is for the teacher to say.
    pub share: Option<f64>,
    pub evidence: String,
}

/// A picture of what the pupil's program drew.
#[derive(Serialize, Deserialize)]
pub struct Screenshot {
    /// A PNG file, in base 64.
    pub png: String,
    /// Says where it was taken.
    pub caption: String,
}

/// What a worker process answers.
#[derive(Default, Serialize, Deserialize)]
pub struct Graded {
    /// One for each exercise.
    pub verdicts: Vec<Verdict>,
    pub findings: BTreeMap<Measure, Finding>,
    pub screenshot: Option<Screenshot>,
    /// The longest exchange in the console.
    pub console: String,
    /// Why a file does not load, if one does not. A single typo then fails all of that file's checks.
    pub unloadable: Option<String>,
}

/// The files that have one of these endings, as text. A very long one is cut.
pub fn texts(files: &Tree, endings: &[&str]) -> Vec<TextFile> {
    let as_text = |(path, bytes): (&String, &Vec<u8>)| {
        let start = &bytes[..bytes.len().min(LONGEST_SCRIPT)];
        TextFile { name: path.clone(), text: decode(start) }
    };
    files.iter().filter(|(path, _)| has_ending(Path::new(path), endings)).map(as_text).collect()
}

/// Runs the pupil's `_test.lua` files. One that does not load counts as one failed test.
fn own_tests(judge: &Judge, work: &Tree, stages: &mut Stages) -> TestCount {
    let mut count = TestCount::default();
    for path in work.keys().filter(|path| is_test(Path::new(path))).take(MOST_TEST_FILES) {
        judge.bench.pictures.replace(Some(Pictures::beside(path, judge.files.clone(), false)));
        let load = || Suite::load(path, Memory::over(judge.files.clone()), &judge.bench);
        let Ok(mut suite) = stages.run(load) else {
            count.failed += 1;
            continue;
        };
        for index in 0..suite.tests.len().min(MOST_TESTS) {
            // After one timeout the other tests are not run, since each could take as long.
            let has_timed_out = suite.runner.session.was_late || judge.bench.was_late.get();
            let has_passed = !has_timed_out && suite.run(index).is_ok();
            if has_passed {
                count.passed += 1;
            } else {
                count.failed += 1;
            }
        }
    }
    count
}

/// The first of the exercises' files that has an error of syntax, or that stops its checks from even starting.
fn unloadable(course: &Course, work: &Tree, verdicts: &[Verdict]) -> Option<Text> {
    let mut scripts = course.own_files().into_iter().filter(|file| file.ends_with(".lua"));
    let syntax_error = |file: &str| syntax::fault(&Code::new(file, &decode(work.get(file)?)));
    if let Some(fault) = scripts.find_map(syntax_error) {
        let why = Text { fr: fault.one_line(Lang::Fr), en: fault.one_line(Lang::En) };
        return Some(text!("NE SE CHARGE PAS : {why}", "DOES NOT LOAD: {why}", why));
    }
    let has_not_started = |verdict: &Verdict| verdict.outcomes.iter().any(|test| test.name.is_empty());
    let mut exercises = course.exercises.iter().zip(verdicts);
    let (exercise, _) = exercises
        .find(|(exercise, verdict)| work.contains_key(&exercise.file) && has_not_started(verdict))?;
    let file = &exercise.file;
    Some(text!(
        "NE SE CHARGE PAS : {file} s'arrête avant que ses fonctions soient essayées.",
        "DOES NOT LOAD: {file} stops before its functions are tried."
    ))
}

/// A small picture of a frame and its overlay.
fn screenshot([frame, overlay]: &[Frame; 2], caption: &str) -> Option<Screenshot> {
    let height = (SCREENSHOT_WIDTH * frame.size.1 / frame.size.0).clamp(1, 2 * SCREENSHOT_WIDTH);
    let pixels = render::paint(&[frame, overlay], SCREENSHOT_WIDTH, height)?;
    Some(Screenshot { png: BASE64_STANDARD.encode(render::png(&pixels).ok()?), caption: caption.to_owned() })
}

/// Whether a file of the work is missing, or is still the starter's, in either language.
fn is_as_given(course: &Course, work: &Tree, path: &str) -> bool {
    let Some(own) = work.get(path).map(|bytes| decode(bytes)) else { return true };
    let is_the_same = |given: &Vec<u8>| decode(given).lines().eq(own.lines());
    [Lang::Fr, Lang::En].into_iter().any(|lang| course.start(lang).get(path).is_some_and(is_the_same))
}

/// How many findings `engine check` has on the lines that the pupil wrote.
fn own_lint_count(scripts: &[TextFile], code: &CodeAnalysis) -> Result<usize> {
    let findings = check::of_scripts(scripts)?;
    let spots = findings.iter().filter_map(|finding| finding.fault.spot.as_ref());
    Ok(spots.filter(|spot| code.is_own_line(&spot.file, spot.line)).count())
}

/// The scripts that the pupil started from: those of the language of which they have kept the most.
fn starter_of(course: &Course, scripts: &[TextFile]) -> Vec<TextFile> {
    let kept_bytes = |starter: &Vec<TextFile>| -> usize {
        let lines = starter.iter().flat_map(|file| file.text.lines());
        lines.filter(|line| scripts.iter().any(|own| own.text.contains(line))).map(str::len).sum()
    };
    let starters = [Lang::Fr, Lang::En].map(|lang| texts(&course.start(lang), &["lua"]));
    starters.into_iter().max_by_key(kept_bytes).unwrap_or_default()
}

/// For each exercise, whether one of its checks has the tag `input`.
fn tries_wrong_input(course: &Course) -> Vec<bool> {
    let checks = course.exercises.iter().map(|exercise| course.file(&exercise.check_file()));
    checks.map(|check| check.is_some_and(|check| check.text.contains("\"input\""))).collect()
}

/// Each part that could crash the process is a stage of its own, so that the others still count.
pub fn grade(job: Job, stages: &mut Stages, lang: Lang) -> Result<Graded> {
    let files = &job.work.files;
    let course = Course::find(&job.course, Some(job.seconds))?;
    let judge = Judge::of_tree(&course, files, lang);
    let mut verdicts = Vec::new();
    // The last screen that the pupil's own code drew, with its caption.
    let mut last_screen = None;
    for (exercise, number) in course.exercises.iter().zip(1..) {
        let checked = stages.run(|| Ok(judge.check(exercise)));
        verdicts.push(checked.unwrap_or_else(|fault| Verdict::failed(fault.render(lang))));
        if let Some(screen) = judge.bench.screen.take()
            && !is_as_given(&course, files, &exercise.file)
        {
            let title = exercise.title.get(lang);
            let caption = text!(
                "L'écran à la fin des vérifications de l'exercice {number} : {title}",
                "The screen at the end of the checks of exercise {number}: {title}"
            );
            last_screen = Some((screen, caption));
        }
    }
    let console = judge.bench.transcript.take().sample;
    judge.bench.was_late.set(false);
    let own_tests = own_tests(&judge, files, stages);
    if let Some(screen) = judge.bench.screen.take() {
        let caption =
            text!("L'écran à la fin des tests de l'élève", "The screen at the end of the pupil's own tests");
        last_screen = Some((screen, caption));
    }

    let mut scripts = texts(files, &["lua"]);
    scripts.retain(|file| !is_test(Path::new(&file.name)));
    let starter = starter_of(&course, &scripts);
    let code = CodeAnalysis::new(&scripts, &starter);
    let lint_count = stages.run(|| own_lint_count(&scripts, &code)).unwrap_or(0);
    let paint = || last_screen.as_ref().and_then(|(screen, caption)| screenshot(screen, caption.get(lang)));
    let screenshot = stages.run(|| Ok(paint())).ok().flatten();

    let results = Results {
        verdicts: &verdicts,
        tries_wrong_input: tries_wrong_input(&course),
        own_tests,
        scripts: &scripts,
        starter: &starter,
        code,
        lint_count,
        seen: &job.seen,
    };
    let mut findings = BTreeMap::new();
    for (_, measure) in MEASURES {
        let (share, evidence) = results.measure(measure);
        findings.insert(measure, Finding { share, evidence: evidence.get(lang).to_owned() });
    }
    let unloadable = stages.run(|| Ok(unloadable(&course, files, &verdicts))).ok().flatten();
    let unloadable = unloadable.map(|why| why.get(lang).to_owned());
    Ok(Graded { findings, screenshot, console, verdicts, unloadable })
}
