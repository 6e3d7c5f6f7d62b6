//! Seeded random input for everything that reads what a user wrote. `FUZZ=1000000` sets how many inputs in all.

mod api;
mod media;
mod texts;

use std::rc::Rc;

use engine::explain::Lang;
use engine::project::{Area, Files, Memory, Place};
use engine::runtime::{Effect, Launch, Limits};
use engine::session::{Session, Setup};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// This many hundredths of all the inputs.
fn share(percent: u64) -> u64 {
    std::env::var("FUZZ").map_or(20_000, |count| count.parse().unwrap()) * percent / 100
}

/// What a mutation puts in: the signs and the words that mean something to one of the readers.
const PIECES: [&str; 36] = [
    "",
    " ",
    "\n",
    "\t",
    "\r",
    "\0",
    ":",
    ": ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "\\",
    "&a ",
    "*a",
    "!bytes ",
    "---\n",
    "? ",
    "~",
    "-1",
    "1e999",
    ".nan",
    "99999999999999999999",
    "0",
    "true",
    "null",
    "é",
    "\u{feff}",
    "“",
    "--[[",
    "end",
    "<<: ",
];

fn mutated(sample: &[u8], random: &mut Pcg64Mcg) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=bytes.len());
        let end = (start + random.random_range(0..8)).min(bytes.len());
        let new = match random.random_range(0..10) {
            0 => vec![random.random()],
            1 => sample[random.random_range(0..sample.len())..].iter().take(40).copied().collect(),
            _ => PIECES.choose(random).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

/// Feeds mutations of a sample to a reader, which must accept some and refuse others.
fn fuzz(percent: u64, sample: &[u8], mut accepts: impl FnMut(Vec<u8>) -> bool) {
    let mut random = Pcg64Mcg::seed_from_u64(percent);
    let accepted = (0..share(percent)).filter(|_| accepts(mutated(sample, &mut random))).count() as u64;
    assert!(0 < accepted && accepted < share(percent), "{accepted} accepted");
}

/// Loads a script from memory. Its faults are rendered, since that reads the input again.
fn session(source: &str, files: Rc<Memory>, args: Vec<String>) -> Session {
    files.write(&Place::new(Area::Game, "main.lua"), source.as_bytes()).unwrap();
    let launch = Launch {
        script: "main.lua".into(),
        args,
        limits: Limits { seconds: 60.0, megabytes: 512 },
        ..Launch::default()
    };
    let sink = |effect| {
        if let Effect::Fault(fault) = effect {
            drop(fault.render(Lang::Fr))
        }
    };
    Session::new(launch, files, &Setup::new(Rc::new(sink))).unwrap()
}
