//! What the runtime keeps for the developer panel.

use std::collections::VecDeque;

const MOST_LINES: usize = 200;
const LONGEST_LINE: usize = 400;

/// A line of the tree of variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub path: String,
    pub depth: usize,
    pub name: String,
    pub shown: String,
    /// `None` when there is nothing inside.
    pub open: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    pub step: u64,
    /// `None` when the game itself speaks.
    pub variant: Option<String>,
    pub text: String,
}

/// Oldest first.
#[derive(Default)]
pub struct Journal {
    /// The prompt's lines and their answers, each with whether it is an error.
    pub replies: VecDeque<(String, bool)>,
    pub traces: VecDeque<Trace>,
}

fn push<T>(lines: &mut VecDeque<T>, line: T) {
    if lines.len() == MOST_LINES {
        lines.pop_front();
    }
    lines.push_back(line);
}

impl Journal {
    pub fn reply(&mut self, text: &str, is_error: bool) {
        if !text.is_empty() {
            push(&mut self.replies, (text.chars().take(LONGEST_LINE).collect(), is_error));
        }
    }

    /// A hook that is asked at every step, or for every ball, is noted once for each thing that the game says.
    pub fn trace(&mut self, step: u64, variant: Option<String>, text: &str) {
        let trace = Trace { step, variant, text: text.chars().take(LONGEST_LINE).collect() };
        let hook = |trace: &Trace| trace.text.split(':').next().map(str::to_owned);
        let mut since = self.traces.iter().rev().take_while(|other| other.variant.is_some());
        let repeats =
            |other: &Trace| other.text == trace.text || other.step == step && hook(other) == hook(&trace);
        if trace.variant.is_none() || !since.any(|other| other.variant == trace.variant && repeats(other)) {
            push(&mut self.traces, trace);
        }
    }
}
