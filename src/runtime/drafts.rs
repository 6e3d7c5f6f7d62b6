//! What `io` writes. It reaches the disk on close, or at the end of the step if nobody closes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::explain::Result;
use crate::project::{Area, Place, Sources, tidy};
use crate::text;

const LARGEST: usize = 64 << 20;

#[derive(Default)]
pub struct Drafts(BTreeMap<String, Vec<u8>>);

impl Drafts {
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(&tidy(path).ok()?).map(Vec::as_slice)
    }

    pub fn empty(&mut self, path: &str) -> Result<()> {
        self.0.insert(tidy(path)?, Vec::new());
        Ok(())
    }

    /// Writes at `position`, or at the end, and returns the position reached.
    pub fn write(
        &mut self,
        sources: &Sources,
        path: &str,
        position: Option<usize>,
        bytes: &[u8],
    ) -> Result<usize> {
        let held: usize = self.0.values().map(Vec::len).sum();
        let draft = match self.0.entry(tidy(path)?) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                // Adding to a file of the project adds to a copy in the data folder.
                let saved = sources.read_at(&Place::new(Area::Data, entry.key()))?;
                let file = if saved.is_some() { saved } else { sources.find(Area::Project, path)? };
                entry.insert(file.map(|file| file.bytes.to_vec()).unwrap_or_default())
            }
        };
        let start = position.unwrap_or(draft.len());
        let end = start.saturating_add(bytes.len());
        if end > LARGEST || held > 2 * LARGEST {
            return Err(
                text!("Le fichier {path} dépasserait 64 Mo.", "The file {path} would exceed 64 MB.").into()
            );
        }
        draft.resize(draft.len().max(end), 0);
        draft[start..end].copy_from_slice(bytes);
        Ok(end)
    }

    /// Saves every draft, and reports the first that could not be.
    pub fn flush(&mut self, sources: &Sources) -> Result<()> {
        let drafts = std::mem::take(&mut self.0).into_iter();
        drafts
            .map(|(path, bytes)| sources.write(&Place::new(Area::Data, path), &bytes))
            .fold(Ok(()), Result::and)
    }
}
