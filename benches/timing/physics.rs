//! The 1,000 stacked boxes of `benches/stack/` in this engine and in LÖVE's Box2D, turn about.

use std::process::Command;

use crate::{ENGINE, median, timed};

const RUNS: usize = 5;
const STEPS: u32 = 1200;

/// The milliseconds of a step, less those of starting, and the height at which the top box ends.
fn measure(program: &str, line: &str) -> (f64, f64) {
    let mut top = f64::NAN;
    let [start, whole] = [1, 1 + STEPS].map(|steps| {
        timed(|| {
            let output = Command::new(program).args(line.split(' ')).arg(steps.to_string()).output().unwrap();
            top = String::from_utf8(output.stdout).unwrap().trim().parse().expect("it printed a height");
        })
    });
    ((whole - start) / f64::from(STEPS), top)
}

pub fn run() {
    let ours = "run benches/stack/stack.lua --time-limit 0 --";
    let runs: Vec<_> = (0..RUNS).map(|_| [measure(ENGINE, ours), measure("love", "benches/stack")]).collect();
    let [ours, theirs] = [0, 1].map(|side| median(runs.iter().map(|run| run[side].0)));
    println!("a step of 1,000 stacked boxes: {ours:.2} ms, LÖVE {theirs:.2} ms (× {:.2})", ours / theirs);
    println!("the top box, from y = 250, ends at {:.0}, and in LÖVE at {:.0}", runs[0][0].1, runs[0][1].1);
}
