//! The frame times of `engine play --bench`.

use std::fmt;
use std::time::Instant;

use crate::runtime::Status;

/// What a benchmark measured, in milliseconds. A frame is a step, its painting, and its way to the screen.
pub struct FrameTimes {
    frames: usize,
    best: f64,
    worst: f64,
    p99: f64,
    mean: f64,
    median: f64,
}

impl FrameTimes {
    /// `None` when there was no frame.
    fn of(mut times: Vec<f64>) -> Option<FrameTimes> {
        times.sort_by(f64::total_cmp);
        let frames = times.len();
        Some(FrameTimes {
            frames,
            best: *times.first()?,
            worst: *times.last()?,
            p99: times[(frames - 1) * 99 / 100],
            mean: times.iter().sum::<f64>() / frames as f64,
            median: times[frames / 2],
        })
    }
}

impl fmt::Display for FrameTimes {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        writeln!(text, "frames {}", self.frames)?;
        writeln!(text, "best {:.2} ms", self.best)?;
        writeln!(text, "worst {:.2} ms", self.worst)?;
        writeln!(text, "p99 {:.2} ms", self.p99)?;
        writeln!(text, "mean {:.2} ms", self.mean)?;
        write!(text, "median {:.2} ms", self.median)
    }
}

pub struct Stopwatch {
    steps: usize,
    last_lap: Option<Instant>,
    /// In milliseconds.
    times: Vec<f64>,
    report: fn(FrameTimes),
}

impl Stopwatch {
    /// However the game ends, `report` is given the times of the frames that there were.
    pub fn new(steps: u32, report: fn(FrameTimes)) -> Stopwatch {
        Stopwatch { steps: steps as usize, last_lap: None, times: Vec::new(), report }
    }

    /// To be called before each step. Gives the exit status once it is over.
    pub(super) fn lap(&mut self, status: &Status) -> Option<u8> {
        let now = Instant::now();
        if let Some(last_lap) = self.last_lap {
            self.times.push((now - last_lap).as_secs_f64() * 1000.0);
        }
        self.last_lap = Some(now);
        match status {
            Status::Broken(_) => Some(1),
            _ if self.times.len() >= self.steps => Some(0),
            _ => None,
        }
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        if let Some(times) = FrameTimes::of(std::mem::take(&mut self.times)) {
            (self.report)(times);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_report_has_one_figure_a_line_and_needs_a_frame() {
        let report = FrameTimes::of(vec![9.0, 1.0, 2.0]).unwrap().to_string();
        assert_eq!(
            report,
            "frames 3\nbest 1.00 ms\nworst 9.00 ms\np99 2.00 ms\nmean 4.00 ms\nmedian 2.00 ms"
        );
        assert!(FrameTimes::of(Vec::new()).is_none());
    }
}
