//! What the machine finds for each [`Measure`] of a rubric. It gives a share of the points only where a program can
//! tell, and otherwise evidence for the teacher to judge by.

use super::evidence::{CodeAnalysis, listed};
use super::rubric::Measure;
use super::{Outcome, Verdict};
use crate::explain::Text;
use crate::project::TextFile;
use crate::text;

/// A share of the points, from 0 to 1, unless that is left to the teacher. Then the evidence for it.
pub type Measured = (Option<f64>, Text);

/// How the pupil's own tests went.
#[derive(Default)]
pub struct TestCount {
    pub passed: usize,
    pub failed: usize,
}

/// All that is known of a submission once it has been run.
pub struct Results<'a> {
    /// One for each exercise.
    pub verdicts: &'a [Verdict],
    /// For each exercise, whether its checks try wrong input. The tags of a check that does not start are not known.
    pub tries_wrong_input: Vec<bool>,
    pub own_tests: TestCount,
    /// The pupil's scripts, without their tests.
    pub scripts: &'a [TextFile],
    pub starter: &'a [TextFile],
    pub code: CodeAnalysis<'a>,
    /// How many findings `engine check` has on the lines that the pupil wrote.
    pub lint_count: usize,
    /// The keywords, functions and modules seen in class.
    pub seen: &'a [String],
}

/// The level that a test belongs to, by its tag. One with no such tag is of the level "specified".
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

fn count_passed(tests: &[&Outcome]) -> usize {
    tests.iter().filter(|test| test.failure.is_none()).count()
}

/// How much of a level one exercise reaches. It gets nothing until all the levels below pass.
fn share_of_level(verdict: &Verdict, wanted: Measure) -> f64 {
    let tests_of =
        |measure| verdict.outcomes.iter().filter(|test| level(test) == measure).collect::<Vec<_>>();
    if verdict.outcomes.iter().any(|test| level(test) < wanted && test.failure.is_some()) {
        return 0.0;
    }
    let tests = tests_of(wanted);
    if !tests.is_empty() {
        count_passed(&tests) as f64 / tests.len() as f64
    } else if wanted == Measure::Rough {
        // With no test of its own, "rough" is reached by passing any test of the next level.
        f64::from(count_passed(&tests_of(Measure::Specified)) > 0)
    } else {
        1.0
    }
}

impl Results<'_> {
    /// Each exercise weighs the same.
    fn level_reached(&self, wanted: Measure) -> Measured {
        let shares: Vec<_> = self.verdicts.iter().map(|verdict| share_of_level(verdict, wanted)).collect();
        let count = shares.len();
        let whole = shares.iter().filter(|share| **share == 1.0).count();
        let evidence = text!(
            "Exercices à ce niveau : {whole} sur {count}.",
            "Exercises at this level: {whole} of {count}."
        );
        (Some(shares.iter().sum::<f64>() / count as f64), evidence)
    }

    /// Checks that could not start count as one failed try.
    fn wrong_input(&self) -> Measured {
        let verdicts = self.verdicts.iter().zip(&self.tries_wrong_input).filter(|(_, tries)| **tries);
        let is_a_try = |test: &&Outcome| test.name.is_empty() || test.tags.iter().any(|tag| tag == "input");
        let tries: Vec<_> = verdicts.flat_map(|(verdict, _)| &verdict.outcomes).filter(is_a_try).collect();
        if tries.is_empty() {
            return (None, text!("Ce cours ne l'essaie pas.", "This course does not try it."));
        }
        let passed = count_passed(&tries);
        let count = tries.len();
        let evidence = text!("Essais réussis : {passed} sur {count}.", "Tries passed: {passed} of {count}.");
        (Some(passed as f64 / count as f64), evidence)
    }

    fn tests(&self) -> Measured {
        let passed = self.own_tests.passed;
        let count = passed + self.own_tests.failed;
        if count == 0 {
            let none =
                text!("Aucun test dans un fichier en _test.lua.", "No test in a file ending in _test.lua.");
            return (Some(0.0), none);
        }
        (
            None,
            text!("Tests qui réussissent : {passed} sur {count}.", "Tests that pass: {passed} of {count}."),
        )
    }

    /// The files and the functions that the starter does not have.
    fn extras(&self) -> Text {
        let is_new = |script: &&TextFile| self.starter.iter().all(|file| file.name != script.name);
        let files = self.scripts.iter().filter(is_new).map(|script| script.name.clone());
        let extras = listed(files.chain(self.code.new_functions()));
        if extras.is_empty() {
            return text!("Aucun fichier ni fonction en plus.", "No other file or function.");
        }
        text!("En plus : {extras}.", "Added: {extras}.")
    }

    /// Whether the code keeps to what was seen in class.
    fn seen_in_class(&self) -> Measured {
        let unseen = listed(self.code.unseen(self.seen));
        if !unseen.is_empty() {
            return (None, text!("Hors de la liste : {unseen}.", "Outside the list: {unseen}."));
        }
        // Code that does little needs nothing outside the list, so the points go only to work that roughly runs.
        let (rough, _) = self.level_reached(Measure::Rough);
        (rough.filter(|share| *share == 1.0), text!("Rien hors de la liste.", "Nothing outside the list."))
    }

    fn style(&self) -> Text {
        let style = self.code.style();
        let count = self.lint_count;
        text!(
            "{style} Remarques de engine check : {count}.",
            "{style} Findings of engine check: {count}.",
            style
        )
    }

    fn is_blank(&self) -> bool {
        self.code.is_untouched() && self.verdicts.iter().all(|verdict| !verdict.passed())
    }

    pub fn measure(&self, measure: Measure) -> Measured {
        match measure {
            Measure::Rough | Measure::Specified | Measure::Robust => self.level_reached(measure),
            _ if self.is_blank() => (Some(0.0), text!("Aucun code n'a été écrit.", "No code was written.")),
            Measure::Input => self.wrong_input(),
            Measure::Tests => self.tests(),
            Measure::Seen => self.seen_in_class(),
            Measure::Extras => (None, self.extras()),
            Measure::Structures => (None, self.code.structures()),
            Measure::Repetition => (None, self.code.repetition()),
            Measure::Style => (None, self.style()),
            Measure::Names => (None, self.code.names()),
            Measure::Documentation => (None, self.code.documentation()),
            Measure::Comments => (None, self.code.comments()),
            Measure::Messages => (None, self.code.messages()),
            Measure::Screen => {
                let pointer = text!(
                    "Voir l'image et la console dans le rapport.",
                    "See the picture and the console in the report."
                );
                (None, pointer)
            }
        }
    }
}
