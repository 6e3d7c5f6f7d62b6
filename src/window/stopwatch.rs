//! The frame times of `engine play --bench`.

use std::io::Write;
use std::time::Instant;

use crate::runtime::Status;

pub struct Stopwatch {
    steps: usize,
    last: Option<Instant>,
    /// In milliseconds: a step, its painting, and its way to the screen.
    times: Vec<f64>,
}

impl Stopwatch {
    pub fn new(steps: u32) -> Stopwatch {
        Stopwatch { steps: steps as usize, last: None, times: Vec::new() }
    }

    /// To be called before each step. Gives the exit status once it is over.
    pub fn lap(&mut self, status: &Status) -> Option<u8> {
        let now = Instant::now();
        self.times.extend(self.last.replace(now).map(|last| (now - last).as_secs_f64() * 1000.0));
        match status {
            Status::Broken(_) => Some(1),
            _ => (self.times.len() >= self.steps).then_some(0),
        }
    }
}

/// However the game ends, the frames that there were are reported.
impl Drop for Stopwatch {
    fn drop(&mut self) {
        self.times.sort_by(f64::total_cmp);
        let (count, times) = (self.times.len(), &self.times);
        if let (Some(best), Some(worst)) = (times.first(), times.last()) {
            let (mean, high) = (times.iter().sum::<f64>() / count as f64, times[(count - 1) * 99 / 100]);
            let median = times[count / 2];
            let _ = writeln!(
                std::io::stdout(),
                "frames {count}\nbest {best:.2} ms\nworst {worst:.2} ms\np99 {high:.2} ms\nmean {mean:.2} ms\nmedian {median:.2} ms"
            );
        }
    }
}
