//! Tests written in Lua.
//!
//! A test file runs in a Lua state of its own, and each game that it plays in another. Only plain data passes between
//! them, so the code under test can do nothing to its tests but give answers.

mod bench;
mod files;
mod fit;
mod from_replay;
mod pictures;
mod shapes;
mod sounds;
mod transcript;

use std::rc::Rc;

pub use bench::Bench;
pub use files::{Store, TestFile, test_files};
use fit::misfits_of;
pub use from_replay::from_replay;
pub use pictures::Pictures;
pub use transcript::abridged;

use crate::explain::Result;
use crate::project::Memory;
use crate::runtime::{Launch, Limits, Status};
use crate::session::{Setup, Trial};
use crate::text;

const RUNNER: &str = "engine/tester.lua";
const MODULE: &str = "engine.testing";
/// How many of the games' time limits a whole test may last.
const PATIENCE: f64 = 30.0;

#[derive(Clone, Debug)]
pub struct Test {
    pub name: String,
    /// What a rubric counts it as.
    pub tags: Vec<String>,
}

/// A test file that has been loaded.
pub struct Suite {
    pub runner: Trial,
    pub tests: Vec<Test>,
}

impl Suite {
    /// `path` is within `files`.
    pub fn load(path: &str, files: Memory, bench: &Rc<Bench>) -> Result<Suite> {
        let (launch, own) = (Trial::launch(RUNNER, bench.lang), bench.clone());
        let limits =
            Limits { seconds: (PATIENCE * bench.seconds).min(bench.seconds.max(60.0)), ..launch.limits };
        let mut runner = Trial::with(Launch { args: vec![path.into()], limits, ..launch }, files, |setup| {
            Setup { recorded: false, requests: Some(Rc::new(move |request| own.answer(request))), ..setup }
        })?;
        let listed = runner.call(MODULE, "list", &[])?;
        let word = |word: &serde_yaml::Value| word.as_str().unwrap_or_default().to_owned();
        let tests = listed.as_sequence().into_iter().flatten().map(|test| Test {
            name: word(&test["name"]),
            tags: test["tags"].as_sequence().into_iter().flatten().map(word).collect(),
        });
        Ok(Suite { tests: tests.collect(), runner })
    }

    /// Runs `tests[index]`.
    pub fn run(&mut self, index: usize) -> Result<()> {
        self.runner.call(MODULE, "run", &[(index + 1).into()]).map(drop).map_err(|fault| {
            match self.runner.status() {
                Status::Broken(_) => fault,
                _ => text!(
                    "Ce test attend, ou quitte avant sa fin.",
                    "This test waits, or quits before its end."
                )
                .into(),
            }
        })
    }
}
