//! Decides which textures stay, by their size and by when they were last drawn.
//!
//! An entry is *idle* if the frame under way has not used it.

use std::collections::HashMap;
use std::hash::Hash;

/// In bytes.
pub struct Budget {
    pub total: usize,
    /// For the entries that are idle when a frame ends.
    pub idle: usize,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    /// By the cache's clock. No two entries have the same.
    last_use: u64,
}

pub struct Cache<K, V> {
    budget: Budget,
    entries: HashMap<K, Entry<V>>,
    /// Counts the uses.
    clock: u64,
    /// The clock when the last frame ended.
    frame_start: u64,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn new(budget: Budget) -> Cache<K, V> {
        Cache { budget, entries: HashMap::new(), clock: 0, frame_start: 0 }
    }

    pub fn get(&mut self, key: &K) -> Option<&V> {
        let entry = self.entries.get_mut(key)?;
        self.clock += 1;
        entry.last_use = self.clock;
        Some(&entry.value)
    }

    /// Takes out the values that must go before one of `bytes` is inserted.
    pub fn make_room(&mut self, bytes: usize) -> Vec<V> {
        let mut evicted = Vec::new();
        while self.bytes_used(|_| true) + bytes > self.budget.total {
            // A frame that is over the budget by itself gives up its latest entry. If it gave up its
            // oldest, the next frame would find none of those it needs.
            let latest = self.entries.values().map(|entry| entry.last_use).max();
            let Some(last_use) = self.oldest_idle().or(latest) else { break };
            evicted.extend(self.remove(last_use));
        }
        evicted
    }

    /// Takes out an idle value that can serve again.
    pub fn take_idle(&mut self, can_serve: impl Fn(&K, &V) -> bool) -> Option<V> {
        let frame_start = self.frame_start;
        let mut found = self
            .entries
            .extract_if(|key, entry| entry.last_use <= frame_start && can_serve(key, &entry.value));
        found.next().map(|(_, entry)| entry.value)
    }

    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        self.clock += 1;
        self.entries.insert(key, Entry { value, bytes, last_use: self.clock });
    }

    /// Drops the oldest idle entries, until the rest keep within their budget.
    pub fn end_frame(&mut self) {
        while self.bytes_used(|entry| self.is_idle(entry)) > self.budget.idle
            && let Some(last_use) = self.oldest_idle()
        {
            self.remove(last_use);
        }
        self.frame_start = self.clock;
    }

    fn is_idle(&self, entry: &Entry<V>) -> bool {
        entry.last_use <= self.frame_start
    }

    fn bytes_used(&self, counts: impl Fn(&Entry<V>) -> bool) -> usize {
        self.entries.values().filter(|entry| counts(entry)).map(|entry| entry.bytes).sum()
    }

    fn oldest_idle(&self) -> Option<u64> {
        self.entries.values().filter(|entry| self.is_idle(entry)).map(|entry| entry.last_use).min()
    }

    fn remove(&mut self, last_use: u64) -> Option<V> {
        let (_, entry) = self.entries.extract_if(|_, entry| entry.last_use == last_use).next()?;
        Some(entry.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a picture of one byte, and each word a frame. Returns the uploads, in the same form.
    fn uploads(budget: Budget, frames: &str) -> String {
        let total = budget.total;
        let mut cache = Cache::new(budget);
        let mut uploaded = String::new();
        for picture in frames.chars() {
            if picture == ' ' {
                cache.end_frame();
                uploaded.push(' ');
            } else if cache.get(&picture).is_none() {
                cache.make_room(1);
                cache.insert(picture, (), 1);
                uploaded.push(picture);
            }
            assert!(cache.entries.len() <= total);
        }
        uploaded
    }

    #[test]
    fn a_slideshow_keeps_only_its_latest_pictures() {
        assert_eq!(uploads(Budget { total: 9, idle: 2 }, "a b c d b a"), "a b c d  a");
    }

    #[test]
    fn what_every_frame_draws_is_never_idle() {
        assert_eq!(uploads(Budget { total: 9, idle: 0 }, "abc abc abc"), "abc  ");
    }

    #[test]
    fn the_oldest_idle_picture_makes_room_first() {
        assert_eq!(uploads(Budget { total: 3, idle: 3 }, "ab c cd bcd a"), "ab c d  a");
    }

    #[test]
    fn a_frame_over_the_budget_does_not_upload_everything_again() {
        let uploaded = uploads(Budget { total: 5, idle: 0 }, "abcdef abcdef abcdef abcdef");
        assert!(uploaded.split(' ').skip(1).all(|frame| frame.len() <= 2), "{uploaded}");
    }
}
