//! The one rule that says which files belong to a game: for an executable, a page, a zip and a graded submission.
//!
//! Every file does, whatever its kind, but for hidden files and what the user lists. Tests, and what tools leave in a
//! folder, are left out too, but that is only a guess: one that the game names goes with it.

mod guess;
mod list;
mod mentions;
mod reason;
mod source;

use std::cmp::Reverse;
use std::collections::BTreeSet;

pub use guess::{MARK, is_among_variants, is_export, is_marked, is_of_tools};
use list::List;
pub use list::{LIST, is_list};
pub use mentions::Mentions;
pub use reason::{Reason, explained};
pub use source::{Entry, OnDisk, Source};

use crate::explain::{Fault, Result};
use crate::project::spelling::composed;
use crate::project::{LARGEST_FILE, Tree, decode};
use crate::text;

pub const MOST_FILES: usize = 5000;
pub const MEGABYTES: u64 = 256;
/// The search ends after this many files and folders.
const MOST_SEEN: usize = 50_000;
const DEEPEST: usize = 40;

/// What systems and editors add by themselves.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| {
        let is_of_a_system = ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
        let is_of_an_editor =
            name.ends_with('~') || name.starts_with("~$") || name.starts_with('#') && name.ends_with('#');
        name.starts_with('.') && !is_list(name) || is_of_a_system || is_of_an_editor
    })
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Playing,
    /// A variant, or work that is graded, goes with its tests.
    Working,
    /// What a pupil has handed in. Its archives go too, since the work may be in one.
    Collecting,
}

#[derive(Default)]
pub struct Rule {
    pub purpose: Purpose,
    /// What the paths of the game's folder start with: nothing, or `scripts/`.
    pub scripts: &'static str,
    /// That of the main script, without `.lua`, then that of the game which it declares.
    pub names: Vec<String>,
    /// Whether the folder is also used for other things, as the home folder is. The game then has only what is named
    /// after it, `assets/`, `levels/`, and what those name.
    pub is_shared: bool,
    /// More lines for the list.
    pub leave_out: Vec<String>,
}

pub struct Kept {
    /// With its accents composed.
    pub path: String,
    /// As the source spells it.
    stored: String,
    pub size: u64,
    /// Whether the game seems to read it.
    pub is_named: bool,
}

impl Kept {
    pub fn read(&self, source: &dyn Source) -> Result<Vec<u8>> {
        source.read(&self.stored, self.size).map_err(|error| Fault::unreadable(&self.path, error))
    }
}

#[derive(Default)]
pub struct Choice {
    pub kept: Vec<Kept>,
    /// The path of a folder ends in `/`.
    pub left_out: Vec<(String, Reason)>,
    /// What the game names among those.
    pub missed: Vec<String>,
    /// The lines of the list that match nothing.
    pub unmatched: Vec<String>,
}

fn too_much(largest: Option<&Kept>) -> Fault {
    let largest =
        largest.map(|Kept { path, .. }| text!(" Le plus gros est {path}.", " The largest is {path}."));
    let largest = largest.unwrap_or_default();
    Fault::new(text!(
        "Le dossier du jeu contient plus de {MOST_FILES} fichiers ou de {MEGABYTES} Mo.{largest}",
        "The game's folder holds over {MOST_FILES} files or {MEGABYTES} MB.{largest}",
 largest
    ))
    .hint(text!(
        "Mets le jeu dans un dossier à lui, ou écris ce qui n'en fait pas partie dans un fichier {LIST}, un nom par ligne.",
        "Put the game in a folder of its own, or write what is no part of it in a file {LIST}, one name a line."
    ))
}

impl Choice {
    /// Reads all that is kept.
    pub fn files(&self, source: &dyn Source) -> Result<Tree> {
        let size: u64 = self.kept.iter().map(|file| file.size).sum();
        if self.kept.len() > MOST_FILES || size > MEGABYTES << 20 {
            let largest =
                self.kept.iter().min_by_key(|file| Reverse(file.size)).filter(|_| size > MEGABYTES << 20);
            return Err(too_much(largest));
        }
        self.kept.iter().map(|file| Ok((file.path.clone(), file.read(source)?))).collect()
    }
}

/// A file or a folder that has been come across. The paths of a folder end in `/`.
struct Seen {
    path: String,
    stored: String,
    entry: Entry,
}

struct Search<'a> {
    rule: &'a Rule,
    source: &'a dyn Source,
    list: List,
    mentions: Mentions,
    choice: Choice,
    /// What a guess leaves out, unless the game turns out to name it.
    doubtful: Vec<(Seen, Reason)>,
    seen: usize,
}

impl Search<'_> {
    /// `doubt` is why the folder itself was nearly left out.
    fn enter(&mut self, folder: &Seen, doubt: Option<Reason>) -> Result<()> {
        let mut entries = self.source.entries(&folder.stored);
        self.seen += entries.len();
        if self.seen > MOST_SEEN || folder.path.matches('/').count() > DEEPEST {
            return Err(too_much(None));
        }
        for (name, _) in
            entries.extract_if(.., |(name, entry)| is_list(name) && matches!(entry, Entry::File(_)))
        {
            let path = format!("{}{name}", folder.stored);
            let bytes = self.source.read(&path, 1 << 20).map_err(|error| Fault::unreadable(&path, error))?;
            self.list.add(&folder.path, &decode(&bytes));
        }
        if folder.path.is_empty() {
            self.list.add("", &self.rule.leave_out.join("\n"));
        }
        // Of two names that differ only in how an accent is written, a game reads the composed one.
        entries.sort_by_cached_key(|(name, _)| (composed(name), *name != composed(name)));
        let mut paths = BTreeSet::new();
        for (name, entry) in entries {
            let end = if entry == Entry::Folder { "/" } else { "" };
            let path = format!("{}{}{end}", folder.path, composed(&name));
            // A pupil's work may be inside a folder such as `TP 12:03`, which is no part of the game's paths.
            let has_bad_colon = name.contains(':') && self.rule.purpose != Purpose::Collecting;
            let is_readable = paths.insert(path.clone())
                && !has_bad_colon
                && !name.contains(['\\', char::REPLACEMENT_CHARACTER]);
            let listed = self.list.keeps(&path);
            let refusal = match entry {
                _ if is_hidden(&name) => Some(Reason::Hidden),
                _ if listed == Some(false) => Some(Reason::Listed),
                _ if !is_readable => Some(Reason::BadName),
                Entry::BadLink => Some(Reason::BadLink),
                Entry::File(size) if size > LARGEST_FILE && self.rule.purpose != Purpose::Collecting => {
                    Some(Reason::TooLarge)
                }
                _ => None,
            };
            let seen = Seen { path, stored: format!("{}{name}{end}", folder.stored), entry };
            let head = || self.source.read(&seen.stored, guess::HEAD).unwrap_or_default();
            match (refusal, listed) {
                (Some(reason), _) => self.choice.left_out.push((seen.path, reason)),
                (None, Some(_)) => self.keep(seen, None)?,
                (None, None) => match doubt.or_else(|| self.rule.guess(&seen.path, head)) {
                    Some(reason) => self.doubtful.push((seen, reason)),
                    None => self.keep(seen, None)?,
                },
            }
        }
        Ok(())
    }

    fn keep(&mut self, seen: Seen, doubt: Option<Reason>) -> Result<()> {
        let Entry::File(size) = seen.entry else { return self.enter(&seen, doubt) };
        let file = Kept { path: seen.path, stored: seen.stored, size, is_named: false };
        if Mentions::searches(&file.path, size) {
            // One that cannot be read is reported when the files are.
            self.mentions.add(&file.path, &file.read(self.source).unwrap_or_default());
        }
        self.choice.kept.push(file);
        Ok(())
    }

    /// A script's path starts from the game's folder, and any other from the project.
    fn is_missed(&self, path: &str) -> bool {
        self.mentions.name(path)
            || path.strip_prefix(self.rule.scripts).is_some_and(|path| self.mentions.name(path))
    }

    /// A path may start from any folder on the way: that of a variant, or of the project within a submission.
    fn is_wanted(&self, path: &str) -> bool {
        let starts = path.match_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        starts.filter(|start| *start < path.len()).any(|start| self.mentions.lead_to(&path[start..]))
            || self.rule.screenshot_start(path).is_some_and(|start| self.mentions.start_with(&start))
    }

    /// Takes what the game names, then what that names, and so on.
    fn settle_doubts(&mut self) -> Result<()> {
        loop {
            let doubtful = std::mem::take(&mut self.doubtful).into_iter();
            let (wanted, others): (Vec<_>, _) = doubtful.partition(|(seen, _)| self.is_wanted(&seen.path));
            self.doubtful = others;
            if wanted.is_empty() {
                return Ok(());
            }
            wanted.into_iter().try_for_each(|(seen, reason)| self.keep(seen, Some(reason)))?;
        }
    }
}

impl Rule {
    pub fn choose(&self, source: &dyn Source) -> Result<Choice> {
        let mut search = Search {
            rule: self,
            source,
            list: List::default(),
            mentions: Mentions::default(),
            choice: Choice::default(),
            doubtful: Vec::new(),
            seen: 0,
        };
        search.enter(&Seen { path: String::new(), stored: String::new(), entry: Entry::Folder }, None)?;
        search.settle_doubts()?;

        let mut choice = std::mem::take(&mut search.choice);
        choice.kept.sort_by(|a, b| a.path.cmp(&b.path));
        for file in &mut choice.kept {
            file.is_named = search.is_wanted(&file.path);
        }
        let left_out = choice.left_out.iter().map(|(path, _)| path);
        choice.missed = left_out.filter(|path| search.is_missed(path)).cloned().collect();
        choice.left_out.extend(search.doubtful.into_iter().map(|(seen, reason)| (seen.path, reason)));
        choice.unmatched = search.list.unmatched();
        Ok(choice)
    }
}
