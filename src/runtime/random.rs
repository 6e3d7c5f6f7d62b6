//! The generator behind `math.random`: `Pcg64Mcg`, which gives the same numbers everywhere.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

struct Stream {
    seed: u64,
    /// Made at the first draw.
    generator: Option<Pcg64Mcg>,
    silent: bool,
}

/// The game's generator, and above it those that a match or a reload has put in its place.
pub struct Random {
    current: Stream,
    outer: Vec<Stream>,
}

impl Random {
    pub fn new(seed: u64) -> Random {
        Random { current: Stream { seed, generator: None, silent: false }, outer: Vec::new() }
    }

    pub fn reseed(&mut self, seed: u64) {
        (self.current.seed, self.current.generator) = (seed, None);
    }

    /// Draws from `seed` until [`Random::leave`]. While `silent`, the game only imagines a move.
    pub fn enter(&mut self, seed: u64, silent: bool) {
        let silent = silent || self.current.silent;
        self.outer.push(std::mem::replace(&mut self.current, Stream { seed, generator: None, silent }));
    }

    /// Returns the seed to enter with next time, which is the same one if nothing was drawn.
    pub fn leave(&mut self) -> u64 {
        let seed = self.current.generator.as_mut().map_or(self.current.seed, Rng::next_u64);
        if let Some(outer) = self.outer.pop() {
            self.current = outer;
        }
        seed
    }

    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    /// Leaves the streams that an error left entered.
    pub fn unwind(&mut self, depth: usize) {
        while self.depth() > depth {
            self.leave();
        }
    }

    pub fn is_silent(&self) -> bool {
        self.current.silent
    }

    fn draw(&mut self) -> u64 {
        self.current.generator.get_or_insert_with(|| Pcg64Mcg::seed_from_u64(self.current.seed)).next_u64()
    }

    // The two mappings below are ours because rand's may change between its versions.

    pub fn fraction(&mut self) -> f64 {
        (self.draw() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = high.abs_diff(low);
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let offset = self.draw() & mask;
            if offset <= span {
                return low.wrapping_add_unsigned(offset);
            }
        }
    }
}
