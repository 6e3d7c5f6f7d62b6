//! Stands between a runtime and its files, and records whatever a replay could not work out for itself.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::recording::{Entry, Recording, Stored};
use crate::project::{Files, Memory, Place};
use crate::vm::{Wait, Watchdog};

pub struct Tape {
    pub outside: RefCell<Rc<dyn Files>>,
    /// What a replay would hold at this point.
    known: Memory,
    recording: Arc<Recording>,
    watchdog: Rc<Watchdog>,
}

impl Tape {
    pub fn new(outside: Rc<dyn Files>, recording: Arc<Recording>, watchdog: Rc<Watchdog>) -> Tape {
        Tape { outside: RefCell::new(outside), known: Memory::default(), recording, watchdog }
    }

    /// A slow disk is not the script's fault.
    fn reach<T>(&self, work: impl FnOnce(&dyn Files) -> T) -> T {
        self.watchdog.waiting(Wait::Outside, || work(&**self.outside.borrow()))
    }

    fn change(&self, place: &Place, change: impl Fn(&dyn Files) -> io::Result<()>) -> io::Result<()> {
        self.reach(&change).and_then(|()| change(&self.known)).inspect_err(|error| {
            self.recording.add(&Entry::Refused(place.clone(), format!("{:?}", error.kind())));
        })
    }

    fn shown(&self, place: &Place, in_full: bool, shown: String) -> String {
        let root = shown.char_indices().nth(shown.chars().count().saturating_sub(place.path.chars().count()));
        let root = &shown[..root.map_or(shown.len(), |(at, _)| at)];
        if self.known.roots.borrow_mut().insert((place.area, in_full), root.to_owned()).as_deref()
            != Some(root)
        {
            self.recording.add(&Entry::Root(place.area, in_full, root.to_owned()));
        }
        root.to_owned() + &place.path
    }
}

impl Files for Tape {
    fn read(&self, place: &Place) -> io::Result<Option<Rc<[u8]>>> {
        self.reach(|files| {
            let contents = files.read(place).map_err(|error| error.kind());
            if self.known.files.borrow().get(place) != Some(&contents) {
                self.recording.add(&Entry::File(place.clone(), Stored::new(&contents)));
                self.known.files.borrow_mut().insert(place.clone(), contents.clone());
            }
            Ok(contents?)
        })
    }

    fn list(&self, folder: &Place) -> Vec<String> {
        let names = self.reach(|files| files.list(folder));
        let set: BTreeSet<_> = names.iter().cloned().collect();
        if self.known.folders.borrow_mut().insert(folder.clone(), set.clone()) != Some(set) {
            self.recording.add(&Entry::Folder(folder.clone(), names.clone()));
        }
        names
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.change(place, |files| files.write(place, bytes))
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        self.change(place, |files| files.remove(place))
    }

    fn show(&self, place: &Place) -> String {
        self.shown(place, false, self.outside.borrow().show(place))
    }

    fn show_in_full(&self, place: &Place) -> String {
        self.shown(place, true, self.outside.borrow().show_in_full(place))
    }

    fn name_game(&self, name: &str) {
        self.outside.borrow().name_game(name);
    }
}
