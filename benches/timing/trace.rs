//! Tracing 100,000 lines, beside Python's `sys.settrace`, on which Thonny and Python Tutor are built.

use std::process::{Command, Stdio};

use crate::{ENGINE, median, timed};

const RUNS: usize = 11;

/// Four lines a turn, with a call and a list that changes.
const LUA: &str = "local function double(n)
  return 2 * n
end
local total, list = 0, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
for i = 1, 25000 do
  total = total + double(i)
  list[i % 10 + 1] = total
end";

const PYTHON: &str = "import json, sys
def double(n):
    return 2 * n
def main():
    total, items = 0, [0] * 10
    for i in range(25000):
        total = total + double(i)
        items[i % 10] = total
lines = []
def hook(frame, event, _):
    if event == 'line':
        lines.append({'line': frame.f_lineno, 'variables': {k: repr(v) for k, v in frame.f_locals.items()}})
    return hook
sys.settrace(hook)
main()
sys.settrace(None)
print(json.dumps(lines))";

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("main.lua"), LUA).unwrap();
    for (name, words) in [
        ("with no trace", &[ENGINE, "run", "main.lua"][..]),
        ("as a page", &[ENGINE, "trace", "main.lua"]),
        ("as JSON", &[ENGINE, "trace", "main.lua", "--json"]),
        ("in Python, as JSON", &["python3", "-c", PYTHON]),
    ] {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(scratch.path()).stdout(Stdio::null());
        let times = (0..RUNS).map(|_| timed(|| assert!(command.status().unwrap().success())));
        println!("100,000 lines {name}: {:.0} ms", median(times));
    }
}
