//! The files as a replay has them at some point: what the game has read, and what it has written since.
//!
//! A recording keeps this to tell which reads a replay could not work out for itself, and a playback reads from it.
//! Both sides follow the same rules, so they agree. One rule bounds its memory: a file that was added to, or that does
//! not fit, is forgotten, and each read of it is then recorded.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, ErrorKind};
use std::rc::Rc;

use crate::project::{Area, Contents, Files, Memory, Place};
use crate::state::Block;

/// In bytes, for all the files that the game has written.
const MOST_WRITTEN: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct KnownFiles {
    memory: Memory,
    /// The size of each written file that is held, and their sum.
    written: BTreeMap<Place, usize>,
    written_bytes: usize,
    forgotten: BTreeSet<Place>,
}

impl KnownFiles {
    /// Its own lists, roughly, and the files of the data folder. The recording holds the others too.
    pub fn blocks(self: &Rc<KnownFiles>) -> Vec<Block> {
        let files = self.memory.files.borrow();
        let saved = files.iter().filter(|(place, _)| place.area == Area::Data);
        let contents = saved.filter_map(|(_, contents)| contents.as_ref().ok()?.as_ref());
        let lists =
            (Rc::as_ptr(self).addr(), 150 * (files.len() + self.written.len() + self.forgotten.len()));
        contents.map(|bytes| (bytes.as_ptr().addr(), bytes.len())).chain([lists]).collect()
    }

    fn let_go(&mut self, place: &Place) {
        self.written_bytes -= self.written.remove(place).unwrap_or(0);
        self.forgotten.remove(place);
    }
}

/// Checkpoints share the files, and a change then works on a copy.
pub struct Known {
    files: RefCell<Rc<KnownFiles>>,
    /// Without it, all that is written is held: for a playback that has no recorded reads to go by.
    forgets: bool,
    /// In a playback, what this step's reads of forgotten files gave, and the files that it could not change.
    read_back: RefCell<VecDeque<(Place, Contents)>>,
    refusals: RefCell<BTreeMap<Place, ErrorKind>>,
}

impl Known {
    pub fn new(memory: Memory, forgets: bool) -> Known {
        Known {
            files: RefCell::new(Rc::new(KnownFiles { memory, ..KnownFiles::default() })),
            forgets,
            read_back: RefCell::default(),
            refusals: RefCell::default(),
        }
    }

    pub fn save(&self) -> Rc<KnownFiles> {
        self.files.borrow().clone()
    }

    pub fn restore(&self, files: Rc<KnownFiles>) {
        self.files.replace(files);
    }

    fn files_mut(&self) -> RefMut<'_, KnownFiles> {
        RefMut::map(self.files.borrow_mut(), Rc::make_mut)
    }

    pub fn is_forgotten(&self, place: &Place) -> bool {
        self.files.borrow().forgotten.contains(place)
    }

    /// `None` for a file that the game has neither read nor written.
    pub fn contents(&self, place: &Place) -> Option<Contents> {
        self.files.borrow().memory.files.borrow().get(place).cloned()
    }

    /// Says whether that is news.
    pub fn learn_file(&self, place: &Place, contents: &Contents) -> bool {
        let is_news = self.files.borrow().memory.files.borrow().get(place) != Some(contents);
        if is_news {
            self.files_mut().memory.files.get_mut().insert(place.clone(), contents.clone());
        }
        is_news
    }

    /// Says whether that is news.
    pub fn learn_folder(&self, place: &Place, names: &[String]) -> bool {
        let names = names.iter().cloned().collect();
        let is_news = self.files.borrow().memory.folders.borrow().get(place) != Some(&names);
        if is_news {
            self.files_mut().memory.folders.get_mut().insert(place.clone(), names);
        }
        is_news
    }

    /// Says whether that is news.
    pub fn learn_root(&self, area: Area, in_full: bool, root: &str) -> bool {
        let key = (area, in_full);
        let is_news = self.files.borrow().memory.roots.borrow().get(&key).is_none_or(|known| known != root);
        if is_news {
            self.files_mut().memory.roots.get_mut().insert(key, root.to_owned());
        }
        is_news
    }

    pub fn start_step(&self) {
        self.read_back.take();
        self.refusals.take();
    }

    pub fn expect_read(&self, place: Place, contents: Contents) {
        self.read_back.borrow_mut().push_back((place, contents));
    }

    pub fn expect_refusal(&self, place: Place, why: ErrorKind) {
        self.refusals.borrow_mut().insert(place, why);
    }

    fn check_allowed(&self, place: &Place) -> io::Result<()> {
        self.refusals.borrow().get(place).map_or(Ok(()), |why| Err((*why).into()))
    }

    /// Its folder still lists it.
    fn forget(&self, place: &Place) -> io::Result<()> {
        if self.is_forgotten(place) {
            return Ok(());
        }
        let mut files = self.files_mut();
        files.let_go(place);
        files.forgotten.insert(place.clone());
        files.memory.write(place, &[])
    }
}

impl Files for Known {
    fn read(&self, place: &Place) -> io::Result<Option<Rc<[u8]>>> {
        let is_forgotten = self.is_forgotten(place);
        match self.read_back.borrow_mut().pop_front_if(|(next, _)| is_forgotten && next == place) {
            Some((_, contents)) => Ok(contents?),
            None => self.files.borrow().memory.read(place),
        }
    }

    fn list(&self, folder: &Place) -> Vec<String> {
        self.files.borrow().memory.list(folder)
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.check_allowed(place)?;
        self.files_mut().let_go(place);
        if self.forgets && self.files.borrow().written_bytes + bytes.len() > MOST_WRITTEN {
            return self.forget(place);
        }
        let mut files = self.files_mut();
        files.memory.write(place, bytes)?;
        files.written.insert(place.clone(), bytes.len());
        files.written_bytes += bytes.len();
        Ok(())
    }

    fn append(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.check_allowed(place)?;
        if self.forgets { self.forget(place) } else { self.files_mut().memory.append(place, bytes) }
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        self.check_allowed(place)?;
        let mut files = self.files_mut();
        files.let_go(place);
        files.memory.remove(place)
    }

    fn show(&self, place: &Place) -> String {
        self.files.borrow().memory.show(place)
    }

    fn show_in_full(&self, place: &Place) -> String {
        self.files.borrow().memory.show_in_full(place)
    }

    fn name_game(&self, _: &str) {}
}
