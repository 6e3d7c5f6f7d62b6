//! The pieces by which works are compared: every run of a few tokens.

use std::ops::Range;

use super::script::{Script, fingerprint};

/// In tokens: about one line of a pupil's.
const LENGTH: usize = 12;

pub struct Fragment {
    pub print: u64,
    pub unit: usize,
    /// It may have given lines in it, which are no part of it.
    pub tokens: Range<usize>,
}

pub fn fragments(script: &Script) -> Vec<Fragment> {
    let mut found = Vec::new();
    for (unit, range) in script.units.iter().enumerate() {
        let places: Vec<_> = range.clone().filter(|place| !script.tokens[*place].is_given).collect();
        let tokens: Vec<_> = places.iter().map(|place| &script.tokens[*place]).collect();
        for (run, places) in tokens.windows(LENGTH).zip(places.windows(LENGTH)) {
            found.push(Fragment { print: fingerprint(run), unit, tokens: places[0]..places[LENGTH - 1] + 1 });
        }
    }
    found
}
