//! Finds each pupil's work in what a school platform exported.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Course;
use crate::explain::{Fault, Lang, Result, pattern};
use crate::project::archive::unzip;
use crate::project::belonging::{
    OnDisk, Purpose, Reason, Rule, Source, explained, is_among_variants, is_hidden,
};
use crate::project::tree::{has_ending, slashed};
use crate::project::{Tree, decode};
use crate::text;

const OTHER_ARCHIVES: [&str; 4] = ["rar", "7z", "gz", "tar"];
/// In bytes: one pupil's work, what it is picked from, and a whole class in one zip file.
const LARGEST_WORK: usize = 16 << 20;
const LARGEST_HANDED_IN: usize = 256 << 20;
const LARGEST_CLASS: usize = 1 << 30;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Submission {
    /// The name of its folder or file.
    pub source: String,
    /// Those that its folder or file is named after.
    pub owners: Vec<String>,
    /// The others that it names.
    pub partners: Vec<String>,
    pub files: Tree,
    pub remarks: Vec<String>,
}

/// What two spellings of one name have in common.
pub fn plain(name: &str) -> String {
    let letters: String =
        name.to_lowercase().nfd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)).collect();
    let mut words: Vec<_> =
        letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.sort();
    words.join(" ")
}

fn names(list: &str, separators: &str) -> Vec<String> {
    let clean = |name: &str| {
        name.replace(char::is_control, " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(100)
            .collect()
    };
    pattern(separators).split(list).map(clean).filter(|name: &String| !name.is_empty()).take(8).collect()
}

/// Moodle calls a folder `Name_123456_assignsubmission_file_`.
pub(crate) fn owners(source: &str) -> Vec<String> {
    let name = pattern(r"(?i)_\d+_assignsubmission.*|\.(zip|lua)$").replace(source, "");
    Some(names(&name, r"\s\+\s|\s&\s|\set\s|\sand\s"))
        .filter(|names| !names.is_empty())
        .unwrap_or(vec![source.to_owned()])
}

/// A browser calls a second download `Ada (1).zip`. That is Ada's, unless the number is all that tells two works apart.
fn drop_download_numbers(all: &mut [Submission]) {
    let unnumbered = |source: &str| owners(&pattern(r"(?i)(\S)\s*\(\d+\)\.zip$").replace(source, "${1}.zip"));
    let named: Vec<_> = all.iter().map(|submission| unnumbered(&submission.source)).collect();
    let everyone: Vec<_> = named.iter().flatten().map(|name| plain(name)).collect();
    let is_alone = |name: &String| {
        let name = plain(name);
        everyone.iter().filter(|other| **other == name).count() == 1
    };
    for (submission, names) in all.iter_mut().zip(&named) {
        if names.iter().all(is_alone) {
            submission.owners = names.clone();
        }
    }
}

/// Whether a file is a zip that the work is in, and not one of its variants.
fn is_wrapping(path: &str) -> bool {
    has_ending(Path::new(path), &["zip"]) && !is_among_variants(path)
}

/// What belongs to the work, as far as it fits in `room` bytes. Scripts come first, then what they name, then the
/// smallest, so that a video cannot take the place of the code.
fn belongings(
    source: &dyn Source,
    purpose: Purpose,
    mut room: usize,
    left_out: &mut Vec<(String, Reason)>,
) -> Result<Tree> {
    let mut choice = Rule { purpose, ..Rule::default() }.choose(source)?;
    choice.kept.sort_by_key(|file| (!file.path.ends_with(".lua"), !file.is_named, file.size));
    left_out.append(&mut choice.left_out);
    let mut files = Tree::new();
    for file in choice.kept {
        match room.checked_sub(file.size as usize) {
            Some(rest) => {
                room = rest;
                let bytes = file.read(source)?;
                files.insert(file.path, bytes);
            }
            None => left_out.push((file.path, Reason::TooLarge)),
        }
    }
    Ok(files)
}

/// Adds the files of a zip, under its own path.
fn unwrap_into(all: &mut Tree, path: &str, zip: &[u8], left_out: &mut Vec<(String, Reason)>) -> Result<()> {
    let room = LARGEST_HANDED_IN.saturating_sub(all.values().map(Vec::len).sum());
    let fits = |inner: &str, size| {
        let fits = size <= LARGEST_WORK as u64;
        left_out.extend((!fits).then(|| (format!("{path}/{inner}"), Reason::TooLarge)));
        fits
    };
    all.extend(
        unzip(path, zip, room, fits)?.into_iter().map(|(inner, bytes)| (format!("{path}/{inner}"), bytes)),
    );
    Ok(())
}

fn read(path: &Path, most: usize) -> Result<Vec<u8>> {
    let name = path.display();
    match path.symlink_metadata() {
        Ok(file) if file.is_symlink() => {
            Err(text!("{name} est un lien, et n'est pas lu.", "{name} is a link, and is not read.").into())
        }
        Ok(file) if file.len() > most as u64 => {
            Err(text!("{name} est trop gros.", "{name} is too large.").into())
        }
        _ => std::fs::read(path).map_err(|error| Fault::unreadable(name, error)),
    }
}

impl Submission {
    fn new(source: &str) -> Submission {
        let source: String = source.nfc().collect();
        Submission { owners: owners(&source), source, ..Submission::default() }
    }

    /// Opens the zip files of what was handed in, and keeps what belongs to the work. `left_out` is what was not read.
    fn fill(&mut self, handed_in: Result<Tree>, mut left_out: Vec<(String, Reason)>, lang: Lang) {
        let mut remark = |fault: Fault| self.remarks.push(fault.summary(lang));
        let mut all = Tree::new();
        // Each archive, with why it could not be opened.
        let mut archives = BTreeMap::new();
        for (path, bytes) in handed_in.map_err(&mut remark).unwrap_or_default() {
            if has_ending(Path::new(&path), &OTHER_ARCHIVES) {
                let cause = text!(
                    "{path} n'est pas un zip, et n'est pas lu.",
                    "{path} is not a zip file, and is not read."
                );
                archives.insert(path.clone(), Some(cause.into()));
            } else if is_wrapping(&path) {
                archives.insert(path.clone(), unwrap_into(&mut all, &path, &bytes, &mut left_out).err());
            }
            all.insert(path, bytes);
        }
        let files = belongings(&all, Purpose::Working, LARGEST_WORK, &mut left_out);
        self.files = files.map_err(&mut remark).unwrap_or_default();
        // An archive that the work names is one of its data files, and is not among these.
        left_out.retain(|(path, _)| archives.remove(path).map(|fault| fault.map(&mut remark)).is_none());
        // Every folder that a Mac has seen holds a hidden file.
        for line in explained(left_out.iter().filter(|(_, reason)| *reason != Reason::Hidden)) {
            remark(text!("Laissé de côté, {line}.", "Left out, {line}.", line).into());
        }
    }

    /// Puts the files where the course expects them.
    fn arrange(&mut self, course: &Course, lang: Lang) {
        let (wanted, mut paths) = (course.own_files(), self.files.keys().cloned().collect::<Vec<_>>());
        paths.sort_by_key(|path| path.matches('/').count());
        let root_of = |path: &String| {
            wanted
                .iter()
                .find_map(|file| {
                    path.strip_suffix(file).filter(|root| root.is_empty() || root.ends_with('/'))
                })
                .map(str::to_owned)
        };
        let base = |path: &str| plain(path.trim_end_matches(".txt").rsplit('/').next().unwrap_or(path));
        let scripts: Vec<_> =
            paths.iter().filter(|path| path.ends_with(".lua") && !path.ends_with("_test.lua")).collect();
        let stand_in = |file: &str| {
            let alone = Some(&scripts)
                .filter(|scripts| scripts.len() == 1 && wanted.len() == 1)
                .map(|scripts| scripts[0]);
            paths.iter().find(|path| base(path) == base(file)).or(alone)
        };
        let root = paths.iter().find_map(root_of).or_else(|| {
            let found = wanted.iter().find_map(|file| stand_in(file))?;
            Some(found[..found.rfind('/').map_or(0, |slash| slash + 1)].to_owned())
        });
        let (all, root) = (std::mem::take(&mut self.files), root.unwrap_or_default());
        self.files = all
            .iter()
            .filter_map(|(path, bytes)| Some((path.strip_prefix(&root)?.to_owned(), bytes.clone())))
            .collect();
        for file in wanted.iter().filter(|file| !all.contains_key(&format!("{root}{file}"))) {
            let remark = match stand_in(file) {
                Some(found) => {
                    self.files.remove(found.strip_prefix(&root).unwrap_or(found));
                    self.files.insert(file.to_string(), all[found].clone());
                    text!("{found} a été pris pour {file}.", "{found} was taken for {file}.")
                }
                None => text!("Il manque {file}.", "{file} is missing."),
            };
            self.remarks.push(remark.get(lang).to_owned());
        }
        let authors = pattern(r"(?im)^\s*--+\s*(?:auteurs?|autrices?|authors?)[\s\x{a0}]*:(.*)$");
        for (_, bytes) in self.files.iter().filter(|(path, _)| wanted.contains(&path.as_str())) {
            let source = decode(bytes);
            let lines = authors
                .captures_iter(&source)
                .take(3)
                .flat_map(|line| names(&line[1], r"[,;+&]|\set\s|\sand\s"));
            for name in lines {
                // `Ada` is `Ada Lovelace`.
                let is_known = |known: &String| {
                    plain(&name).split(' ').all(|word| plain(known).split(' ').any(|other| other == word))
                };
                if !plain(&name).is_empty() && !self.owners.iter().chain(&self.partners).any(is_known) {
                    self.partners.push(name);
                }
            }
        }
    }
}

fn from_zip(path: &Path, lang: Lang) -> Result<Vec<Submission>> {
    let files = unzip(&path.display().to_string(), &read(path, LARGEST_CLASS)?, LARGEST_CLASS, |_, _| true)?;
    let mut all = BTreeMap::<_, Tree>::new();
    let top = files
        .keys()
        .next()
        .and_then(|path| path.split_inclusive('/').next())
        .filter(|top| top.ends_with('/'));
    let skipped = top.filter(|top| files.keys().all(|path| path.starts_with(top))).map_or(0, str::len);
    for (path, bytes) in files {
        let (source, rest) = path[skipped..].split_once('/').unwrap_or((&path[skipped..], &path[skipped..]));
        if source != rest || has_ending(Path::new(source), &["zip", "lua"]) {
            all.entry(source.to_owned()).or_default().insert(rest.to_owned(), bytes);
        }
    }
    let submission = |(source, files): (String, Tree)| {
        let mut submission = Submission::new(&source);
        submission.fill(Ok(files), Vec::new(), lang);
        submission
    };
    Ok(all.into_iter().map(submission).collect())
}

fn from_folder(folder: &Path, out: &Path, lang: Lang) -> Result<Vec<Submission>> {
    let entries = std::fs::read_dir(folder).map_err(|error| Fault::unreadable(folder.display(), error))?;
    let (mut all, out) = (Vec::new(), out.canonicalize().ok());
    for path in entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| out.is_none() || path.canonicalize().ok() != out)
    {
        let source = slashed(&path, folder);
        let is_work =
            path.is_dir() || has_ending(&path, &OTHER_ARCHIVES) || has_ending(&path, &["zip", "lua"]);
        if is_hidden(&source) || !is_work {
            continue;
        }
        let mut submission = Submission::new(&source);
        let mut left_out = Vec::new();
        let handed_in = if path.is_dir() && !path.is_symlink() {
            belongings(&OnDisk::new(&path), Purpose::Collecting, LARGEST_HANDED_IN, &mut left_out)
        } else {
            read(&path, LARGEST_HANDED_IN).map(|bytes| Tree::from([(submission.source.clone(), bytes)]))
        };
        submission.fill(handed_in, left_out, lang);
        all.push(submission);
    }
    Ok(all)
}

/// `class` is a folder or a zip file. The folder `out` is nobody's.
pub fn gather(class: &Path, out: &Path, course: &Course, lang: Lang) -> Result<Vec<Submission>> {
    let mut all = if class.is_file() { from_zip(class, lang) } else { from_folder(class, out, lang) }?;
    drop_download_numbers(&mut all);
    all.iter_mut().for_each(|submission| submission.arrange(course, lang));
    all.sort_by(|a, b| a.source.cmp(&b.source));
    if all.is_empty() {
        let name = class.display();
        return Err(Fault::new(text!("Il n'y a aucun travail dans {name}.", "There is no work in {name}."))
            .hint(text!(
                "Il y faut un dossier ou un zip par élève.",
                "It must hold a folder or a zip file for each pupil."
            )));
    }
    Ok(all)
}
