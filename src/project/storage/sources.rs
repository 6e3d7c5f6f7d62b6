//! Looks files up, the user's before the built-in ones, and remembers them to tell what changed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::rc::Rc;

use super::{Area, Files, Place, tidy};
use crate::explain::{Fault, Result, Spot, did_you_mean, nearest};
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

/// A file is read once, and then stays the same until [`Sources::refresh`].
pub struct Sources {
    files: Rc<dyn Files>,
    /// The paths named on the command line.
    named: Vec<String>,
    contents: RefCell<BTreeMap<Place, Contents>>,
    folders: RefCell<BTreeMap<Place, BTreeSet<String>>>,
}

impl Sources {
    pub fn new(files: Rc<dyn Files>, named: Vec<String>) -> Sources {
        Sources { files, named, contents: RefCell::default(), folders: RefCell::default() }
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    fn fetch(&self, place: &Place) -> Contents {
        self.files.read(place).map_err(|error| error.kind())
    }

    /// Without the hidden, swap and backup files that editors leave around.
    fn fetch_folder(&self, folder: &Place) -> BTreeSet<String> {
        let names = self.files.list(folder).into_iter();
        names.filter(|name| !name.starts_with(['.', '#']) && !name.ends_with('~')).collect()
    }

    pub fn read_at(&self, place: &Place) -> Result<Option<File>> {
        let contents = match place.area {
            Area::Data => self.fetch(place),
            _ => self.contents.borrow_mut().entry(place.clone()).or_insert_with(|| self.fetch(place)).clone(),
        };
        let name = self.files.show(place);
        match contents {
            Ok(bytes) => Ok(bytes.map(|bytes| File { name, bytes, built_in: place.area == Area::BuiltIn })),
            Err(kind) => Err(Fault::unreadable(name, kind.into())),
        }
    }

    /// Where to look for a path, in order.
    fn candidates(&self, area: Area, path: &str) -> Result<Vec<Place>> {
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
        Ok(named.into_iter().chain([Place::new(area, path)]).chain(built_in).collect())
    }

    pub fn find(&self, area: Area, path: &str) -> Result<Option<File>> {
        self.candidates(area, path)?.iter().find_map(|place| self.read_at(place).transpose()).transpose()
    }

    pub fn read(&self, area: Area, path: &str) -> Result<File> {
        self.find(area, path)?.ok_or_else(|| self.missing(area, path))
    }

    pub fn missing(&self, area: Area, path: &str) -> Fault {
        let name = path.rsplit('/').next().unwrap_or(path);
        let folder = &path[..path.len() - name.len()];
        let guess = nearest(name, self.list(area, folder).unwrap_or_default());
        Fault::new(text!("Le fichier {path} est introuvable.", "The file {path} was not found."))
            .hint(guess.map(|name| did_you_mean(&format!("{folder}{name}"))))
    }

    /// The names of the files in a folder, the built-in ones included, in order.
    pub fn list(&self, area: Area, folder: &str) -> Result<Vec<String>> {
        let mut names = BTreeSet::new();
        for place in self.candidates(area, folder)? {
            match place.area {
                Area::Named => {}
                Area::Data => names.extend(self.fetch_folder(&place)),
                _ => {
                    let mut folders = self.folders.borrow_mut();
                    names.extend(
                        folders.entry(place.clone()).or_insert_with(|| self.fetch_folder(&place)).clone(),
                    );
                }
            }
        }
        Ok(names.into_iter().collect())
    }

    pub fn write(&self, place: &Place, bytes: &[u8]) -> Result<()> {
        self.files.write(place, bytes).map_err(|error| {
            Fault::unwritable(self.files.show(place), error)
                .hint(text!("Rien n'a été modifié.", "Nothing was changed."))
        })
    }

    pub fn remove(&self, place: &Place) -> Result<()> {
        self.files.remove(place).map_err(|error| Fault::undeletable(self.files.show(place), error))
    }

    /// Reads again all that was read, and returns the files that changed, appeared or went.
    pub fn refresh(&self) -> BTreeSet<Place> {
        let mut changed = BTreeSet::new();
        for (place, known) in
            self.contents.borrow_mut().iter_mut().filter(|(place, _)| place.area != Area::BuiltIn)
        {
            let now = self.fetch(place);
            // Some editors empty a file, then write it.
            let being_saved = matches!(&now, Ok(Some(bytes)) if bytes.is_empty());
            if now != *known && !being_saved {
                *known = now;
                changed.insert(place.clone());
            }
        }
        for (folder, known) in self.folders.borrow_mut().iter_mut() {
            let now = self.fetch_folder(folder);
            let inside =
                |name| Place::new(folder.area, format!("{}/{name}", folder.path).trim_start_matches('/'));
            changed.extend(now.symmetric_difference(known).map(inside));
            *known = now;
        }
        changed
    }
}
