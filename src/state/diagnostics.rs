//! Keeps what is needed to explain a fault: the scripts that are loaded, and the warnings and errors so far.

use std::cell::{Ref, RefMut};
use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Block, Context, Effect};
use crate::explain::{Fault, Result, Script, Scripts, VariantPath};
use crate::project::{Variant, tidy};

const MOST_WARNINGS: usize = 100;

#[derive(Clone, Default)]
pub struct Diagnostics {
    scripts: Rc<Scripts>,
    /// The warnings that were given, as text. None is given twice.
    warned: Rc<BTreeSet<String>>,
    /// Those that have not been shown over the game yet.
    unshown: Vec<Fault>,
    /// The last fault that a script caught as a string, in case it is raised again.
    caught: Option<(String, Fault)>,
}

impl Diagnostics {
    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        let sources = self.scripts.sources();
        let list = (Rc::as_ptr(&self.scripts).addr(), 150 * sources.len());
        sources.map(|source| (source.as_ptr().addr(), source.len())).chain([list])
    }
}

impl Context {
    fn diagnostics_mut(&self) -> RefMut<'_, Diagnostics> {
        RefMut::map(self.diagnostics.borrow_mut(), Rc::make_mut)
    }

    pub(crate) fn scripts(&self) -> Rc<Scripts> {
        self.diagnostics.borrow().scripts.clone()
    }

    #[inline(always)]
    pub(super) fn has_variant_folders(&self) -> bool {
        self.diagnostics.borrow().scripts.has_folders()
    }

    /// Returns whether this text of the script is new.
    pub(crate) fn add_script(&self, file: String, script: Script) -> bool {
        let known = self.scripts().get(&file).cloned();
        let is_new = known.as_ref().is_none_or(|known| known.source != script.source);
        // A reload reads every script again. Checkpoints go on sharing those that have not changed.
        if is_new || known.is_some_and(|known| known.origin != script.origin) {
            Rc::make_mut(&mut self.diagnostics_mut().scripts).insert(file, script);
        }
        is_new
    }

    /// Notes which variant's folder a script is part of, if any. `path` is the one that found it.
    pub(crate) fn note_folder(&self, file: &str, path: &str) -> Result<()> {
        let path = tidy(path).unwrap_or_default();
        let Some(path) = VariantPath::of(&path).filter(|path| !path.inside.is_empty()) else { return Ok(()) };
        let variant = self.sources.variant(path.game, path.entry)?;
        if let Some(folder) = variant.as_ref().and_then(Variant::folder) {
            if !self.scripts().folders().any(|known| **known == *folder) {
                self.forget_folders();
            }
            Rc::make_mut(&mut self.diagnostics_mut().scripts).set_folder(file.to_owned(), folder.into());
        }
        Ok(())
    }

    pub(crate) fn warn(&self, fault: Fault) {
        let text = fault.to_string();
        let warned = Ref::map(self.diagnostics.borrow(), |diagnostics| &diagnostics.warned);
        if warned.len() >= MOST_WARNINGS || warned.contains(&text) {
            return;
        }
        drop(warned);
        Rc::make_mut(&mut self.diagnostics_mut().warned).insert(text);
        self.diagnostics_mut().unshown.push(fault.clone());
        self.emit(Effect::Warning(fault));
    }

    pub(crate) fn take_unshown_warnings(&self) -> Vec<Fault> {
        if self.diagnostics.borrow().unshown.is_empty() {
            return Vec::new();
        }
        std::mem::take(&mut self.diagnostics_mut().unshown)
    }

    /// Returns the string that a script's `pcall` gets for this fault.
    pub(crate) fn remember(&self, fault: Fault) -> String {
        let message = fault.one_line(self.lang());
        self.diagnostics_mut().caught = Some((message.clone(), fault));
        message
    }

    /// The fault behind a message, which `error` may have prefixed with a second place.
    pub(crate) fn recall(&self, message: &str) -> Option<Fault> {
        let diagnostics = self.diagnostics.borrow();
        let (caught, fault) = diagnostics.caught.as_ref()?;
        message.ends_with(caught).then(|| fault.clone())
    }

    /// A caught message, without its place in the script.
    pub(crate) fn summary(&self, message: &str) -> String {
        // The line of a data file is worth keeping: that is the thing to repair.
        if self.recall(message).is_some_and(|fault| fault.in_data) {
            return message.to_owned();
        }
        self.scripts().split(message).map_or(message, |(_, rest)| rest).to_owned()
    }
}
