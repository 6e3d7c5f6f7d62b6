//! Loads a script with no way to write, for the commands that only need to ask it something.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use super::{Session, Setup};
use crate::explain::{Fault, Lang, Result};
use crate::project::{Disk, Found, Memory};
use crate::runtime::{Effect, Launch, Limits};

/// In bytes. What a script prints beyond this is dropped.
const MOST_PRINTED: usize = 1 << 20;

pub struct Trial {
    pub session: Session,
    pub printed: String,
    pub warnings: Vec<Fault>,
}

impl Trial {
    /// Runs a script up to the end of its `init`.
    pub fn new(script: &str, args: Vec<String>, files: Memory, lang: Lang) -> Result<Trial> {
        let said = Rc::new(RefCell::new((String::new(), Vec::new())));
        let heard = said.clone();
        let sink = move |effect| match (effect, &mut *heard.borrow_mut()) {
            (Effect::Print(bytes), (printed, _)) if printed.len() < MOST_PRINTED => {
                *printed += &String::from_utf8_lossy(&bytes)
            }
            (Effect::Warning(fault), (_, warnings)) => warnings.push(fault),
            _ => {}
        };
        let launch = Launch {
            script: script.into(),
            args,
            lang,
            limits: Limits { seconds: 10.0, megabytes: 512 },
            ..Launch::default()
        };
        let session = Session::new(launch, Rc::new(files), &Setup::new(Rc::new(sink)))?;
        let (printed, warnings) = said.take();
        Ok(Trial { session, printed, warnings })
    }

    /// The same for a script that is looked up from a folder of the disk.
    pub fn in_folder(folder: PathBuf, script: &str, args: Vec<String>, lang: Lang) -> Result<Trial> {
        let disk = Disk::new(
            &Found { folder, script: script.into() },
            &std::env::current_dir().unwrap_or_default(),
            None,
        );
        Trial::new(script, args, Memory::over(Rc::new(disk)), lang)
    }

    /// Fails with the game's own fault, if it does not start.
    pub fn of_game(game: &Found, lang: Lang) -> Result<Trial> {
        let trial = Trial::in_folder(game.folder.clone(), &game.script, Vec::new(), lang)?;
        trial.fault().map_or(Ok(trial), Err)
    }

    pub fn fault(&self) -> Option<Fault> {
        self.session.runtime.fault().cloned()
    }
}
