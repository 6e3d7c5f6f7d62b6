//! A trial as it was at the end of a step, from which it can go on any number of times, each in another way.

use std::rc::Rc;

use super::Trial;
use super::known::KnownFiles;
use super::log::Log;
use crate::explain::Result;
use crate::project::Memory;
use crate::runtime::Snapshot;
use crate::state::Step;

pub struct Bookmark {
    runtime: Snapshot,
    /// With all that the game had written.
    files: Memory,
    known: Rc<KnownFiles>,
    log: Log,
    steps: u64,
    checksum: u32,
}

impl Bookmark {
    /// The memory that it takes, roughly.
    pub fn bytes(&self) -> usize {
        let files = self.files.files.borrow();
        let contents = files.values().flatten().flatten().map(|bytes| bytes.len());
        self.runtime.blocks().map(|(_, size)| size).chain(contents).sum()
    }
}

impl Trial {
    pub(crate) fn bookmark(&self) -> Result<Bookmark> {
        let session = &self.session;
        Ok(Bookmark {
            runtime: session.runtime.save(None)?,
            files: (*self.files).clone(),
            known: session.tape.known.save(),
            log: session.recording.log(),
            steps: session.steps,
            checksum: session.checksum,
        })
    }

    /// Forgets all that came after one of its own bookmarks: in Lua, in the files and in the recording.
    pub(crate) fn go_back(&mut self, bookmark: &Bookmark) -> Result<()> {
        self.printed();
        self.warnings();
        self.files = Rc::new(bookmark.files.clone());
        let session = &mut self.session;
        session.runtime.restore(&bookmark.runtime)?;
        session.tape.switch_to(self.files.clone());
        session.tape.known.restore(bookmark.known.clone());
        session.recording.rewind(bookmark.log.clone());
        session.steps = bookmark.steps;
        session.checksum = bookmark.checksum;
        session.postponed = Step::default();
        Ok(())
    }
}
