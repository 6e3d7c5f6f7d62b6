//! The rule of a reload, for loops: one whose line was edited takes the edit, and the others play on.
//!
//! A rehearsal has loops of its own, which nobody hears. Those of the old files are compared with those of the new.

use super::{Loop, Loops};
use crate::explain::Result;
use crate::sound::Cue;
use crate::state::{Context, Rehearsed};

fn lacks(loops: &[Loop], wanted: &Loop) -> bool {
    loops.iter().all(|one| one.id != wanted.id)
}

impl Context {
    /// Puts other loops in place, unheard, and returns those that were there.
    pub(in crate::state) fn swap_loops(&self, loops: Loops) -> Loops {
        std::mem::replace(&mut self.sound.borrow_mut().loops, loops)
    }

    pub(crate) fn follow_loops(&self, old: &Rehearsed, new: &Rehearsed) -> Result<()> {
        let mut removed: Vec<_> = old.loops.iter().filter(|one| lacks(&new.loops, one)).collect();
        for fresh in new.loops.iter() {
            let same_line = old.loops.iter().find(|first| first.id == fresh.id);
            // A line that has moved gives another id.
            let moved = || {
                let is_twin =
                    |first: &&Loop| first.tune == fresh.tune && first.is_music() == fresh.is_music();
                Some(removed.remove(removed.iter().position(is_twin)?))
            };
            match same_line.or_else(moved) {
                first if fresh.is_music() => self.follow_music(first, fresh)?,
                Some(first) => self.follow_line(first, fresh)?,
                None => self.start_loop(fresh.clone(), 0.0)?,
            }
        }
        removed.into_iter().for_each(|one| self.end(one.id, 0.0));
        self.follow_sound_files()
    }

    /// An edited line plays its music again, even if the game has gone on to another.
    fn follow_music(&self, first: Option<&Loop>, fresh: &Loop) -> Result<()> {
        if first.is_some_and(|first| first.settings == fresh.settings) {
            return Ok(());
        }
        let settings = match (first, self.find_loop(|live| live.id == fresh.id)) {
            (Some(first), Some(live)) => live.settings.with(first.settings.change_to(fresh.settings)),
            _ => fresh.settings,
        };
        self.play_music(fresh.tune.name(), settings, 0.0).map(drop)
    }

    /// A loop that the game has stopped stays stopped.
    fn follow_line(&self, first: &Loop, fresh: &Loop) -> Result<()> {
        let Some(live) = self.find_loop(|live| live.id == first.id) else { return Ok(()) };
        if first.id != fresh.id {
            self.edit_loops(|loops| {
                loops.iter_mut().filter(|one| one.id == first.id).for_each(|one| one.id = fresh.id);
            });
            self.send(Cue::Rename { from: first.id, to: fresh.id });
        }
        let edits = first.settings.change_to(fresh.settings);
        if first.tune == fresh.tune {
            self.change(fresh.id, edits, 0.0);
            return Ok(());
        }
        self.start_loop(Loop { settings: live.settings.with(edits), ..fresh.clone() }, 0.0)
    }

    /// A loop whose file was saved starts again. If that file is gone or damaged, it plays on as it was.
    fn follow_sound_files(&self) -> Result<()> {
        for live in self.loops().iter() {
            match self.identify(&live.tune) {
                Ok(digest) if digest == live.digest => {}
                Ok(digest) => self.start_loop(Loop { digest, ..live.clone() }, 0.0)?,
                Err(fault) => self.warn(fault),
            }
        }
        Ok(())
    }
}
