//! Stands between a runtime and its files, and records whatever a replay could not work out for itself.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::Recording;
use super::format::{Entry, Stored};
use super::known::Known;
use crate::project::{Files, Memory, Place};
use crate::vm::{Wait, Watchdog};

pub struct Tape {
    outside: RefCell<Rc<dyn Files>>,
    pub known: Known,
    recording: Arc<Recording>,
    watchdog: Rc<Watchdog>,
}

impl Tape {
    pub fn new(outside: Rc<dyn Files>, recording: Arc<Recording>, watchdog: Rc<Watchdog>) -> Tape {
        Tape {
            outside: RefCell::new(outside),
            known: Known::new(Memory::default(), true),
            recording,
            watchdog,
        }
    }

    pub fn switch_to(&self, outside: Rc<dyn Files>) {
        self.outside.replace(outside);
    }

    /// A slow disk is not the script's fault.
    fn reach<T>(&self, wait: Wait, work: impl FnOnce(&dyn Files) -> T) -> T {
        self.watchdog.waiting(wait, || work(&**self.outside.borrow()))
    }

    fn change(&self, place: &Place, change: impl Fn(&dyn Files) -> io::Result<()>) -> io::Result<()> {
        self.reach(Wait::Writing, |files| {
            change(files)?;
            if self.recording.is_on() { change(&self.known) } else { Ok(()) }
        })
        .inspect_err(|error| {
            self.recording.add(&Entry::Refused(place.clone(), format!("{:?}", error.kind())))
        })
    }

    /// Notes what is shown before the path of a place.
    fn shown(&self, place: &Place, in_full: bool, shown: &str) -> String {
        let root_length = shown.chars().count().saturating_sub(place.path.chars().count());
        let root: String = shown.chars().take(root_length).collect();
        if self.known.learn_root(place.area, in_full, &root) {
            self.recording.add(&Entry::Root(place.area, in_full, root.clone()));
        }
        root + &place.path
    }
}

impl Files for Tape {
    fn read(&self, place: &Place) -> io::Result<Option<Rc<[u8]>>> {
        self.reach(Wait::Outside, |files| {
            let contents = files.read(place).map_err(|error| error.kind());
            if !self.recording.is_on() {
                return Ok(contents?);
            }
            if self.known.is_forgotten(place) {
                self.recording.add(&Entry::ReadBack(place.clone(), Stored::new(&contents)));
            } else if self.known.learn_file(place, &contents) {
                self.recording.add(&Entry::File(place.clone(), Stored::new(&contents)));
            }
            Ok(contents?)
        })
    }

    fn list(&self, folder: &Place) -> Vec<String> {
        let names = self.reach(Wait::Outside, |files| files.list(folder));
        if self.recording.is_on() && self.known.learn_folder(folder, &names) {
            self.recording.add(&Entry::Folder(folder.clone(), names.clone()));
        }
        names
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.change(place, |files| files.write(place, bytes))
    }

    fn append(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.change(place, |files| files.append(place, bytes))
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        self.change(place, |files| files.remove(place))
    }

    fn show(&self, place: &Place) -> String {
        self.shown(place, false, &self.outside.borrow().show(place))
    }

    fn show_in_full(&self, place: &Place) -> String {
        self.shown(place, true, &self.outside.borrow().show_in_full(place))
    }

    fn name_game(&self, name: &str) {
        self.outside.borrow().name_game(name);
    }
}
