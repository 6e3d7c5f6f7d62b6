//! Looks files up, the user's before the built-in ones, and remembers them to tell what changed.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::rc::Rc;

use super::tree::{folder_of, name_of};
use super::variants::OpenZips;
use super::{Area, Files, Place, tidy};
use crate::explain::{Fault, Result, Spot, VariantPath, did_you_mean, nearest};
use crate::project::decode;
use crate::text;

pub struct File {
    /// The path as messages show it.
    pub name: String,
    pub bytes: Rc<[u8]>,
    pub built_in: bool,
}

#[derive(Clone, Debug)]
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl File {
    pub fn decoded(&self) -> TextFile {
        TextFile { name: self.name.clone(), text: decode(&self.bytes) }
    }
}

impl TextFile {
    pub fn spot(&self, line: usize) -> Spot {
        Spot::new(&self.name, &self.text, line)
    }
}

/// What reading a file gave.
pub type Contents = std::result::Result<Option<Rc<[u8]>>, ErrorKind>;

/// In bytes, for all the files that a game has read. They are kept, to tell when one changes.
const MOST_HELD: usize = 1 << 30;

/// Every file and folder that a game has read, with what it held.
#[derive(Clone, Default)]
pub struct ReadSoFar {
    contents: BTreeMap<Place, Contents>,
    folders: BTreeMap<Place, BTreeSet<String>>,
    bytes: usize,
    /// For each that has changed since the last successful load, what it held then.
    contents_as_loaded: BTreeMap<Place, Contents>,
    folders_as_loaded: BTreeMap<Place, BTreeSet<String>>,
}

/// Without the hidden, swap and backup files that editors leave around.
fn names_in(files: &dyn Files, folder: &Place) -> BTreeSet<String> {
    let names = files.list(folder).into_iter();
    names.filter(|name| !name.starts_with(['.', '#']) && !name.ends_with('~')).collect()
}

impl ReadSoFar {
    /// Whether these files still hold all that was read.
    pub fn matches(&self, files: &dyn Files) -> bool {
        let is_kept = |(place, known): (&Place, &Contents)| {
            place.area == Area::BuiltIn || files.read(place).map_err(|error| error.kind()) == *known
        };
        self.contents.iter().all(is_kept)
            && self.folders.iter().all(|(folder, known)| names_in(files, folder) == *known)
    }

    /// What its own lists take, roughly.
    pub fn overhead(&self) -> usize {
        150 * (self.contents.len() + self.folders.len())
    }

    fn swap_with_loaded(&mut self) {
        fn swap<T>(now: &mut BTreeMap<Place, T>, loaded: &mut BTreeMap<Place, T>) {
            for (place, then) in loaded {
                if let Some(now) = now.get_mut(place) {
                    std::mem::swap(now, then);
                }
            }
        }
        swap(&mut self.contents, &mut self.contents_as_loaded);
        swap(&mut self.folders, &mut self.folders_as_loaded);
    }

    fn put(&mut self, place: &Place, mut contents: Contents) -> Contents {
        let size = |contents: &Contents| contents.iter().flatten().map(|bytes| bytes.len()).sum::<usize>();
        self.bytes -= self.contents.get(place).map_or(0, size);
        if self.bytes + size(&contents) > MOST_HELD {
            contents = Err(ErrorKind::OutOfMemory);
        }
        self.bytes += size(&contents);
        self.contents.insert(place.clone(), contents.clone());
        contents
    }
}

/// A file is read once, and then stays the same until [`Sources::refresh`].
pub struct Sources {
    files: Rc<dyn Files>,
    /// The paths named on the command line.
    named: Vec<String>,
    /// Checkpoints share it, and a change then works on a copy.
    read: RefCell<Rc<ReadSoFar>>,
    pub(super) open_zips: OpenZips,
    /// Why the last refresh refused the new version of some variants' zips.
    objections: RefCell<Vec<Fault>>,
}

impl Sources {
    pub fn new(files: Rc<dyn Files>, named: Vec<String>) -> Sources {
        Sources {
            files,
            named,
            read: RefCell::default(),
            open_zips: OpenZips::default(),
            objections: RefCell::default(),
        }
    }

    pub(crate) fn read_so_far(&self) -> Rc<ReadSoFar> {
        self.read.borrow().clone()
    }

    pub(crate) fn restore(&self, read: Rc<ReadSoFar>) {
        self.read.replace(read);
    }

    fn read_mut(&self) -> RefMut<'_, ReadSoFar> {
        RefMut::map(self.read.borrow_mut(), Rc::make_mut)
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    fn fetch(&self, place: &Place) -> Contents {
        self.files.read(place).map_err(|error| error.kind())
    }

    fn fetch_folder(&self, folder: &Place) -> BTreeSet<String> {
        names_in(&*self.files, folder)
    }

    pub fn read_at(&self, place: &Place) -> Result<Option<File>> {
        let known = self.read.borrow().contents.get(place).cloned();
        let contents = match known {
            Some(contents) => contents,
            None if place.area == Area::Data => self.fetch(place),
            None => self.read_mut().put(place, self.fetch(place)),
        };
        let name = self.files.show(place);
        match contents {
            Ok(bytes) => Ok(bytes.map(|bytes| File { name, bytes, built_in: place.area == Area::BuiltIn })),
            Err(kind) => Err(Fault::unreadable(name, kind.into())),
        }
    }

    /// Where to look for a path, in order.
    pub(super) fn candidates(&self, area: Area, path: &str) -> Result<Vec<Place>> {
        let named = self.named.iter().any(|named| named == path).then(|| Place::new(Area::Named, path));
        let path = match (tidy(path), &named) {
            (Err(_), Some(named)) => return Ok(vec![named.clone()]),
            (path, _) => path?,
        };
        let built_in = match area {
            Area::Game => Some(Place::new(Area::BuiltIn, format!("scripts/{path}"))),
            Area::Project => Some(Place::new(Area::BuiltIn, &path)),
            _ => None,
        };
        // A variant's data is beside its scripts, even where those are in `scripts/`.
        let is_a_variant_s = area == Area::Project && VariantPath::of(&path).is_some();
        let beside_scripts = if is_a_variant_s { self.candidates(Area::Game, &path)? } else { Vec::new() };
        Ok(named.into_iter().chain(beside_scripts).chain([Place::new(area, path)]).chain(built_in).collect())
    }

    pub fn find(&self, area: Area, path: &str) -> Result<Option<File>> {
        if area != Area::Data
            && let Some(file) = self.find_in_zip(&tidy(path).unwrap_or_default())?
        {
            return Ok(file);
        }
        self.candidates(area, path)?.iter().find_map(|place| self.read_at(place).transpose()).transpose()
    }

    pub fn read(&self, area: Area, path: &str) -> Result<File> {
        self.find(area, path)?.ok_or_else(|| self.missing(area, path))
    }

    /// The fault of a file that was not found, with a guess at the one that was meant.
    pub fn missing(&self, area: Area, path: &str) -> Fault {
        let folder = folder_of(path);
        let name = name_of(path);
        let slip = || {
            nearest(name, self.list(area, folder).unwrap_or_default()).map(|name| format!("{folder}{name}"))
        };
        let guess = slip().or_else(|| self.completed(area, path));
        Fault::new(text!("Le fichier {path} est introuvable.", "The file {path} was not found."))
            .hint(guess.as_deref().map(did_you_mean))
    }

    /// The file that a path would name with its ending, or with `assets/` before it.
    pub(crate) fn completed(&self, area: Area, path: &str) -> Option<String> {
        let folder = folder_of(path);
        let name = name_of(path);
        let is_meant =
            |known: &String| known == name || known.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        [folder.to_owned(), format!("assets/{folder}")].into_iter().find_map(|folder| {
            let found = self.list(area, &folder).ok()?.into_iter().find(is_meant)?;
            Some(folder + &found)
        })
    }

    /// The names of the files in a folder, the built-in ones included, in order.
    pub fn list(&self, area: Area, folder: &str) -> Result<Vec<String>> {
        if area != Area::Data
            && let Some(names) = self.list_in_zip(&tidy(folder).unwrap_or_default())?
        {
            return Ok(names);
        }
        let names: BTreeSet<_> =
            self.candidates(area, folder)?.iter().flat_map(|place| self.names_at(place)).collect();
        Ok(names.into_iter().filter(|name| !name.ends_with('/')).collect())
    }

    /// What [`Files::list`] gave for one folder.
    pub(super) fn names_at(&self, place: &Place) -> BTreeSet<String> {
        match place.area {
            Area::Named => BTreeSet::new(),
            Area::Data => self.fetch_folder(place),
            _ => {
                if !self.read.borrow().folders.contains_key(place) {
                    self.read_mut().folders.insert(place.clone(), self.fetch_folder(place));
                }
                self.read.borrow().folders[place].clone()
            }
        }
    }

    pub(crate) fn take_objections(&self) -> Vec<Fault> {
        self.objections.take()
    }

    pub fn write(&self, place: &Place, bytes: &[u8]) -> Result<()> {
        self.files.write(place, bytes).map_err(|error| self.unwritable(place, error))
    }

    pub(crate) fn append(&self, place: &Place, bytes: &[u8]) -> Result<()> {
        self.files.append(place, bytes).map_err(|error| self.unwritable(place, error))
    }

    fn unwritable(&self, place: &Place, error: std::io::Error) -> Fault {
        Fault::unwritable(self.files.show(place), error)
            .hint(text!("Rien n'a été modifié.", "Nothing was changed."))
    }

    pub fn remove(&self, place: &Place) -> Result<()> {
        self.files.remove(place).map_err(|error| Fault::undeletable(self.files.show(place), error))
    }

    /// Runs something that sees the files as they were at [`Sources::take_as_loaded`]. Also returns those that differ.
    pub(crate) fn as_loaded<T>(&self, work: impl FnOnce() -> T) -> (T, BTreeSet<Place>) {
        self.read_mut().swap_with_loaded();
        let result = work();
        self.read_mut().swap_with_loaded();
        let read = self.read.borrow();
        (result, read.contents_as_loaded.keys().chain(read.folders_as_loaded.keys()).cloned().collect())
    }

    pub(crate) fn take_as_loaded(&self) {
        let mut read = self.read_mut();
        read.contents_as_loaded.clear();
        read.folders_as_loaded.clear();
    }

    /// Reads again all that was read, and returns the files that changed, appeared or went.
    pub fn refresh(&self) -> BTreeSet<Place> {
        let before = self.read_so_far();
        let mut changed = BTreeSet::new();
        self.objections.take();
        for (place, known) in before.contents.iter().filter(|(place, _)| place.area != Area::BuiltIn) {
            let now = self.fetch(place);
            // Some editors empty a file, then write it.
            let being_saved = matches!(&now, Ok(Some(bytes)) if bytes.is_empty());
            if now == *known || being_saved {
                continue;
            }
            if let Some(fault) = self.objection(place, known, &now) {
                self.objections.borrow_mut().push(fault);
                continue;
            }
            let held = self.read_mut().put(place, now.clone());
            if held != *known {
                changed.insert(place.clone());
                self.read_mut().contents_as_loaded.entry(place.clone()).or_insert_with(|| known.clone());
                changed.extend(self.changed_in_zip(place, known, &now));
            }
        }
        for (folder, known) in &before.folders {
            let now = self.fetch_folder(folder);
            if now != *known {
                let inside =
                    |name| Place::new(folder.area, format!("{}/{name}", folder.path).trim_start_matches('/'));
                changed.extend(now.symmetric_difference(known).map(inside));
                self.read_mut().folders.insert(folder.clone(), now);
                self.read_mut().folders_as_loaded.entry(folder.clone()).or_insert_with(|| known.clone());
            }
        }
        changed
    }
}
