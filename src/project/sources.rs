//! Looks files up, the user's before the built-in ones, and remembers them to tell what changed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::rc::Rc;

use super::{Area, Files, Place, decode, tidy};
use crate::explain::{Fault, Result, Spot, Text, did_you_mean, nearest};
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
            Err(kind) => {
                let why = reason(&kind.into());
                Err(text!("Impossible de lire {name} : {why}.", "Cannot read {name}: {why}.", why).into())
            }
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
            let (name, why) = (self.files.show(place), reason(&error));
            Fault::new(text!("Impossible d'écrire {name} : {why}.", "Cannot write {name}: {why}.", why))
                .hint(text!("Rien n'a été modifié.", "Nothing was changed."))
        })
    }

    pub fn remove(&self, place: &Place) -> Result<()> {
        self.files.remove(place).map_err(|error| {
            let (name, why) = (self.files.show(place), reason(&error));
            text!("Impossible d'effacer {name} : {why}.", "Cannot delete {name}: {why}.", why).into()
        })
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

fn reason(error: &io::Error) -> Text {
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            text!(
                "l'accès est refusé, ou le dossier est en lecture seule",
                "access is denied, or the folder is read-only"
            )
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => text!("le disque est plein", "the disk is full"),
        ErrorKind::FileTooLarge => {
            text!("le fichier est trop gros (64 Mo au plus)", "the file is too large (64 MB at most)")
        }
        ErrorKind::CrossesDevices => {
            text!("un lien mène hors du dossier du jeu", "a link leads out of the game's folder")
        }
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            text!("un fichier est à la place de son dossier", "a file stands where its folder should be")
        }
        _ => Text::same(error.to_string()),
    }
}
