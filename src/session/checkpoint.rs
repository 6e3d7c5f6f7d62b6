//! A session as it was at the end of a step, from which a replay of it can go on.

use std::rc::Rc;

use super::known::{Known, KnownFiles};
use super::playback::Comparison;
use super::{Playback, Replay, Session};
use crate::explain::Result;
use crate::project::Memory;
use crate::runtime::Snapshot;
use crate::state::{Block, Step};

pub struct Checkpoint {
    pub step: u64,
    runtime: Snapshot,
    files: Rc<KnownFiles>,
    checksum: u32,
    comparison: Comparison,
}

impl Checkpoint {
    /// `playback` is the one that the session follows. What is as in `earlier` is shared with it.
    pub fn take(
        session: &Session,
        playback: Option<&Playback>,
        earlier: Option<&Checkpoint>,
    ) -> Result<Checkpoint> {
        // On new code, the session is making a recording of its own.
        let followed = playback.filter(|playback| !playback.new_code);
        Ok(Checkpoint {
            step: followed.map_or(session.steps, |playback| playback.done),
            runtime: session.runtime.save(earlier.map(|earlier| &earlier.runtime))?,
            files: followed.map_or(&session.tape.known, |playback| &playback.files).save(),
            checksum: session.checksum,
            comparison: followed
                .map_or(Comparison::of_original(session.checksum), |playback| playback.comparison.clone()),
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.runtime.blocks().chain(self.files.blocks())
    }

    /// Takes the session that it came from back, and returns the playback of what followed.
    ///
    /// `patience` is the time limit meanwhile, in seconds.
    pub fn restore(&self, session: &mut Session, replay: &Replay, patience: f64) -> Result<Playback> {
        session.runtime.restore(&self.runtime)?;
        let files = Known::new(Memory::default(), !replay.is_format1);
        files.restore(self.files.clone());
        let mut playback = Playback::new(replay, files, patience, Some(self.step));
        playback.comparison = self.comparison.clone();

        session.tape.switch_to(playback.files.clone());
        session.tape.known.restore(self.files.clone());
        session.recording.rewind(replay.log.until(self.step));
        session.steps = self.step;
        session.checksum = self.checksum;
        session.postponed = Step::default();
        Ok(playback)
    }
}
