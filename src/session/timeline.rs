//! The checkpoints of a session: when one is taken, and which one is dropped when they take too much memory.
//!
//! A rewind restores a checkpoint and runs the steps that followed it. So distances here are not in steps, but in the
//! seconds that those steps took to run.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::checkpoint::Checkpoint;
use super::{Playback, Replay, Session};
use crate::explain::Result;
use crate::state::STEP;
use crate::vm::Instant;

/// In seconds. Checkpoints are at least this far apart.
const LEAST_GAP: f64 = 0.08;
/// The gap is also at least this many times what a checkpoint takes, so they cost 2% of the time. Lulls add 1%.
const GAP_FACTOR: f64 = 50.0;
/// The share of a frame that a step and a checkpoint may take together. The rest is for painting.
const FRAME_SHARE: f64 = 0.8;
/// A checkpoint that would make a frame late waits until the gap is this many times its cost, and a second at least.
const OVERDUE_FACTOR: f64 = 200.0;
/// A step is a lull when those just before it took this many times longer.
const LULL_FACTOR: f64 = 8.0;
/// The weight of the last step in the moving average of step times.
const PACE_WEIGHT: f64 = 1.0 / 16.0;
/// The checkpoints of lulls come on top of the others, and so are this many times further apart.
const LULL_GAP_FACTOR: f64 = 2.0;
/// In bytes: what all the checkpoints may hold, for a small game and for the largest.
const LEAST_BUDGET: usize = 128 << 20;
const MOST_BUDGET: usize = 512 << 20;
/// The budget is this many times Lua's memory. A game too large for that gets no checkpoint.
const BUDGET_FACTOR: usize = 3;
/// In bytes: what it takes to share a block, and to list it here. Most blocks are only about 2 KB.
const BLOCK_OVERHEAD: usize = 64;

struct Kept {
    checkpoint: Checkpoint,
    /// The distance from the one before.
    gap: f64,
    /// The bytes that it added to those before it.
    bytes: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TimelineFigures {
    pub checkpoints: usize,
    pub bytes: usize,
    /// The time spent in steps, and in taking checkpoints.
    pub step_seconds: f64,
    pub checkpoint_seconds: f64,
}

/// Watches for the end of a burst of work, such as a bot's move.
///
/// A checkpoint there is worth the most: it spares a rewind the whole burst, and is small, since what the burst was
/// working on has been dropped.
#[derive(Default)]
struct Lulls {
    /// What the last steps took on average, in seconds.
    pace: f64,
    /// The distance from the checkpoint of the last lull, and what that one took.
    gap: f64,
    cost: f64,
}

impl Lulls {
    fn add_step(&mut self, seconds: f64) {
        self.gap += seconds;
        self.pace += PACE_WEIGHT * (seconds - self.pace);
    }

    /// Whether a step that took these `seconds` is a lull, and the last one was long enough ago.
    fn is_due(&self, seconds: f64) -> bool {
        let is_lull = LULL_FACTOR * seconds < self.pace;
        is_lull && self.gap >= LULL_GAP_FACTOR * LEAST_GAP.max(GAP_FACTOR * self.cost)
    }
}

#[derive(Default)]
pub struct Timeline {
    /// In the order of their steps.
    kept: Vec<Kept>,
    /// The blocks of memory that the checkpoints hold, by address.
    blocks: HashMap<usize, SharedBlock>,
    /// The distance from the last checkpoint that the session has passed.
    gap: f64,
    /// How long the last two checkpoints took, in seconds, the latest first.
    costs: [f64; 2],
    lulls: Lulls,
    figures: TimelineFigures,
}

struct SharedBlock {
    size: usize,
    holders: u32,
}

impl Timeline {
    pub fn figures(&self) -> TimelineFigures {
        TimelineFigures { checkpoints: self.kept.len(), ..self.figures }
    }

    /// How many checkpoints are at or before a step.
    fn count_until(&self, step: u64) -> usize {
        self.kept.partition_point(|kept| kept.checkpoint.step <= step)
    }

    fn latest_until(&self, step: u64) -> Option<&Checkpoint> {
        Some(&self.kept[self.count_until(step).checked_sub(1)?].checkpoint)
    }

    /// The step of the last checkpoint at or before this one.
    pub fn nearest(&self, step: u64) -> Option<u64> {
        self.latest_until(step).map(|checkpoint| checkpoint.step)
    }

    /// To be called after each step, with the `seconds` that it took. `is_awaited` is whether its frame will be shown.
    pub fn follow(&mut self, session: &Session, playback: Option<&Playback>, seconds: f64, is_awaited: bool) {
        self.figures.step_seconds += seconds;
        self.gap += seconds;
        self.lulls.add_step(seconds);
        let step = session.position(playback);
        if self.nearest(step) == Some(step) {
            self.gap = 0.0;
        }
        // The smaller, since the machine may have been busy elsewhere during one of them.
        let cost = self.costs[0].min(self.costs[1]);
        let is_due = self.gap >= LEAST_GAP.max(GAP_FACTOR * self.costs[0]);
        // A frame that is late already, or that is the same as the last, cannot be made late.
        let has_time =
            !is_awaited || session.is_still || seconds > STEP || seconds + cost <= FRAME_SHARE * STEP;
        if self.lulls.is_due(seconds) && has_time {
            self.take(session, playback);
            self.lulls = Lulls { gap: 0.0, cost: self.costs[0], ..self.lulls };
        } else if is_due && (has_time || self.gap >= (OVERDUE_FACTOR * cost).max(1.0)) {
            self.take(session, playback);
        }
    }

    /// Takes a checkpoint now, if the session can be taken back to it.
    pub fn take(&mut self, session: &Session, playback: Option<&Playback>) {
        let step = session.position(playback);
        let budget = (BUDGET_FACTOR * session.runtime.memory()).max(LEAST_BUDGET);
        let is_recorded = playback.map_or(session.recording.is_on(), |playback| !playback.is_changed());
        if !is_recorded || budget > MOST_BUDGET || self.nearest(step) == Some(step) {
            return;
        }
        let start = Instant::now();
        // With no memory for it, a rewind will only take longer.
        if let Ok(checkpoint) = Checkpoint::take(session, playback, self.latest_until(step)) {
            self.insert(checkpoint);
            while self.figures.bytes > budget && self.kept.len() > 1 {
                self.remove(self.least_useful(step));
            }
        }
        self.gap = 0.0;
        self.costs = [start.elapsed().as_secs_f64(), self.costs[0]];
        self.figures.checkpoint_seconds += self.costs[0];
    }

    fn insert(&mut self, checkpoint: Checkpoint) {
        let held_before = self.figures.bytes;
        for (address, size) in checkpoint.blocks() {
            let block =
                self.blocks.entry(address).or_insert(SharedBlock { size: size + BLOCK_OVERHEAD, holders: 0 });
            if block.holders == 0 {
                self.figures.bytes += block.size;
            }
            block.holders += 1;
        }
        let index = self.count_until(checkpoint.step);
        if let Some(next) = self.kept.get_mut(index) {
            next.gap = (next.gap - self.gap).max(0.0);
        }
        self.kept.insert(index, Kept { checkpoint, gap: self.gap, bytes: self.figures.bytes - held_before });
    }

    fn remove(&mut self, index: usize) {
        let Kept { checkpoint, gap, bytes } = self.kept.remove(index);
        let held_before = self.figures.bytes;
        for (address, _) in checkpoint.blocks() {
            if let Entry::Occupied(mut block) = self.blocks.entry(address) {
                block.get_mut().holders -= 1;
                if block.get().holders == 0 {
                    self.figures.bytes -= block.remove().size;
                }
            }
        }
        if let Some(next) = self.kept.get_mut(index) {
            next.gap += gap;
            // What has not been freed is shared with the next.
            next.bytes += bytes.saturating_sub(held_before - self.figures.bytes);
        }
    }

    /// The index of the checkpoint whose loss leaves the smallest hole, given its size and its distance from the present.
    ///
    /// Beyond a tenth of the run all distances count the same, so the far past stays evenly covered.
    fn least_useful(&self, present: u64) -> usize {
        let times = self.kept.iter().scan(0.0, |time, kept| {
            *time += kept.gap;
            Some(*time)
        });
        let times: Vec<f64> = times.collect();
        let now = times[self.count_until(present).saturating_sub(1)];
        let far = (times[times.len() - 1] / 10.0).max(LEAST_GAP);
        let loss = |index: &usize| {
            let hole = times[index + 1] - times[index - 1];
            let distance = (times[*index] - now).abs().clamp(LEAST_GAP, far);
            // The square root softens the weight of size, or a stretch of large checkpoints would lose them all.
            hole / distance / (self.kept[*index].bytes.max(1) as f64).sqrt()
        };
        // The first goes last: without it, going that far back starts the game again.
        (1..times.len() - 1).min_by(|a, b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
    }

    /// Drops the checkpoints after a step, once the session has left the recording there.
    pub fn forget_after(&mut self, step: u64) {
        while self.kept.len() > self.count_until(step) {
            self.remove(self.kept.len() - 1);
        }
    }

    /// Takes the session back, or forward, to the last checkpoint at or before a step. `None` if there is none.
    pub fn restore(
        &mut self,
        step: u64,
        session: &mut Session,
        replay: &Replay,
        time_limit: f64,
    ) -> Option<Result<Playback>> {
        self.gap = 0.0;
        Some(self.latest_until(step)?.restore(session, replay, time_limit))
    }
}
