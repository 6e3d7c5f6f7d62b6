//! The lines of a replay, compressed in batches, so that any step can be reached without reading what comes before.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

/// In bytes. Lines are compressed once there are this many.
const BATCH: usize = 64 << 10;
/// The first steps wait for this many bytes instead. They hold all the game's scripts, and compressing those would
/// delay its first picture.
const FIRST_BATCH: usize = 1 << 20;
const FIRST_STEPS: u64 = 10;

/// Whole lines, as one gzip member. Members that follow one another are a gzip file too.
#[derive(Clone)]
struct Batch {
    /// How many steps begin before it.
    steps_before: u64,
    unpacked_size: usize,
    packed: Arc<[u8]>,
}

impl Batch {
    fn unpack(&self) -> Vec<u8> {
        let mut lines = Vec::with_capacity(self.unpacked_size);
        GzDecoder::new(&*self.packed).read_to_end(&mut lines).expect("it was packed here");
        lines
    }
}

#[derive(Clone, Default)]
pub struct Log {
    batches: Vec<Batch>,
    /// The lines that are not compressed yet, and how many steps begin before them.
    latest: Vec<u8>,
    steps_before_latest: u64,
    steps: u64,
    /// Of the batches, in bytes.
    packed_size: usize,
    unpacked_size: usize,
}

/// Whether a line is the first of a step. This holds in every format.
pub fn begins_step(line: &[u8]) -> bool {
    line.starts_with(b"{\"step\"") || line.starts_with(b"{\"halted\"")
}

fn pack(lines: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(lines).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}

fn split(lines: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines.split_inclusive(|byte| *byte == b'\n')
}

/// The offset at which the first `count` steps of these lines end.
fn offset_after(lines: &[u8], count: u64) -> usize {
    let mut begun = 0;
    let is_before = |line: &&[u8]| {
        begun += u64::from(begins_step(line));
        begun <= count
    };
    split(lines).take_while(is_before).map(<[u8]>::len).sum()
}

impl Log {
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn packed_size(&self) -> usize {
        self.packed_size
    }

    pub fn unpacked_size(&self) -> usize {
        self.unpacked_size
    }

    /// `line` has no line end.
    pub fn push(&mut self, line: &[u8]) {
        self.steps += u64::from(begins_step(line));
        self.latest.extend(line);
        self.latest.push(b'\n');
        let batch = if self.steps < FIRST_STEPS { FIRST_BATCH } else { BATCH };
        if self.latest.len() > batch {
            let lines = std::mem::take(&mut self.latest);
            let packed = pack(&lines).into();
            self.add(Batch { steps_before: self.steps_before_latest, unpacked_size: lines.len(), packed });
            self.steps_before_latest = self.steps;
        }
    }

    fn add(&mut self, batch: Batch) {
        self.packed_size += batch.packed.len();
        self.unpacked_size += batch.unpacked_size;
        self.batches.push(batch);
    }

    /// The whole as a gzip file, with these last lines.
    pub fn to_file(&self, ending: &str) -> Vec<u8> {
        let mut file: Vec<u8> = self.batches.iter().flat_map(|batch| batch.packed.iter().copied()).collect();
        file.extend(pack(&[&self.latest, ending.as_bytes()].concat()));
        file
    }

    /// The lines of a batch, or past the last batch the latest ones; and how many steps begin before them.
    fn part(&self, index: usize) -> (Vec<u8>, u64) {
        match self.batches.get(index) {
            Some(batch) => (batch.unpack(), batch.steps_before),
            None => (self.latest.clone(), self.steps_before_latest),
        }
    }

    /// The index of the part in which the step after this one begins.
    fn part_after(&self, step: u64) -> usize {
        if self.steps_before_latest <= step {
            return self.batches.len();
        }
        self.batches.partition_point(|batch| batch.steps_before <= step) - 1
    }

    /// A copy that is cut at the end of a step. Step 0 is the load.
    pub fn until(&self, step: u64) -> Log {
        let index = self.part_after(step);
        let (mut latest, steps_before_latest) = self.part(index);
        latest.truncate(offset_after(&latest, step - steps_before_latest));
        let mut log = Log { latest, steps_before_latest, steps: step.min(self.steps), ..Log::default() };
        for batch in &self.batches[..index] {
            log.add(batch.clone());
        }
        log
    }

    /// The lines that follow a step, or with `None` all of them.
    pub fn lines_after(&self, step: Option<u64>) -> impl Iterator<Item = Vec<u8>> + use<> {
        let log = self.clone();
        let first = step.map_or(0, |step| self.part_after(step));
        (first..=self.batches.len()).flat_map(move |index| {
            let (lines, steps_before) = log.part(index);
            let start = match step {
                Some(step) if index == first => offset_after(&lines, step - steps_before),
                _ => 0,
            };
            split(&lines[start..]).map(<[u8]>::to_vec).collect::<Vec<_>>()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_cut_at_any_step_and_what_follows_that_step_make_the_whole() {
        let mut log = Log::default();
        log.push(b"header");
        for step in 1..=60 {
            log.push(format!("{{\"step\":{step}}}").as_bytes());
            // Some steps span several batches, and some batches hold many steps.
            (0..step % 7).for_each(|_| log.push(&vec![b'x'; if step % 20 == 6 { 40_000 } else { 3_000 }]));
        }
        let whole: Vec<_> = log.lines_after(None).collect();
        for step in 0..=60 {
            let before = log.until(step);
            let after: Vec<_> = log.lines_after(Some(step)).collect();
            assert_eq!(before.steps(), step);
            assert_eq!(after.iter().filter(|line| begins_step(line)).count() as u64, 60 - step);
            assert!(after.first().is_none_or(|line| begins_step(line)));
            assert!(before.lines_after(None).chain(after).eq(whole.iter().cloned()), "{step}");
        }
    }
}
