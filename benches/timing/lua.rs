//! The programs of `benches/lua/`: with the limits, without them, and in Debian's `lua5.4` and `luajit`.

use std::process::Command;
use std::time::Instant;

const RUNS: usize = 21;

pub fn run() {
    let engine = crate::ENGINE;
    let commands = [
        vec![engine, "run"],
        vec![engine, "run", "--time-limit", "0", "--memory-limit", "0"],
        vec!["lua5.4"],
        vec!["luajit"],
    ];
    for name in ["calls", "sieve", "objects", "strings", "coroutines"] {
        let mut times = vec![Vec::new(); commands.len()];
        for _ in 0..RUNS {
            for (words, times) in commands.iter().zip(&mut times) {
                let start = Instant::now();
                let output =
                    Command::new(words[0]).args(&words[1..]).arg(format!("benches/lua/{name}.lua")).output();
                assert!(output.is_ok_and(|output| output.status.success()), "{words:?} failed on {name}");
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
        let best: Vec<_> =
            times.into_iter().map(|times| times.into_iter().fold(f64::MAX, f64::min)).collect();
        println!(
            "{name}: {:.0} ms with the limits, {:.0} ms without, {:.0} ms in lua5.4 (× {:.2}), {:.0} ms in LuaJIT",
            best[0],
            best[1],
            best[2],
            best[0] / best[2],
            best[3]
        );
    }
}
