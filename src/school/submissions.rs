//! Finds each pupil's work in what a school platform exported.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Course, served};
use crate::explain::{Fault, Lang, Result, pattern};
use crate::project::archive::{OTHER_ARCHIVES, unzip};
use crate::project::belonging::{
    OnDisk, Purpose, Reason, Rule, Source, explained, is_among_variants, is_hidden,
};
use crate::project::tree::{has_ending, slashed};
use crate::project::{Tree, decode};
use crate::text;

/// In bytes: one pupil's work, what it is picked from, and a whole class in one zip file.
const LARGEST_WORK: usize = 16 << 20;
const LARGEST_HANDED_IN: usize = 256 << 20;
const LARGEST_CLASS: usize = 1 << 30;
/// What `engine grade` writes beside `marks.yaml`, and could be taken for a pupil's.
const RESULTS: [&str; 4] = ["history", "feedback", "mended", "moodle-feedback.zip"];
/// How many zip files may be one inside the other.
const DEEPEST_ZIP: usize = 4;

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

/// In lower case, and with no accents.
pub(super) fn words(text: &str) -> Vec<String> {
    let letters: String =
        text.to_lowercase().nfd().filter(|c| !unicode_normalization::char::is_combining_mark(*c)).collect();
    letters.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// What two spellings of one name have in common.
pub fn plain(name: &str) -> String {
    let mut words = words(name);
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
    let name = pattern(r"(?i)_\d+_assignsubmission.*|\.(zip|lua|lua\.txt|rar|7z|tar|tar\.gz|gz)$")
        .replace(source, "");
    Some(names(&name, r"\s\+\s|\s&\s|\set\s|\sand\s"))
        .filter(|names| !names.is_empty())
        .unwrap_or(vec![source.to_owned()])
}

/// One of the files or folders that Moodle exports for a pupil.
struct FromMoodle {
    /// The same for all of them: `Name_123456`.
    pupil: String,
    /// Such as `Name_123456_assignsubmission_file`.
    source: String,
    /// The file's own name, where Moodle was told to make no folders.
    file: String,
}

impl FromMoodle {
    fn of(entry: &str) -> Option<FromMoodle> {
        let found = pattern(r"(?i)^((.*_\d+)_assignsubmission_[a-z]+)_?(.*)$").captures(entry)?;
        let file = found[3].to_owned();
        let source = if file.is_empty() { entry } else { &found[1] };
        Some(FromMoodle { pupil: found[2].to_owned(), source: source.to_owned(), file })
    }
}

/// Whether a file that is in no pupil's folder is someone's work.
fn is_work(name: &str) -> bool {
    let path = Path::new(name.trim_end_matches(".txt"));
    has_ending(path, &OTHER_ARCHIVES) || has_ending(path, &["zip", "lua"]) || FromMoodle::of(name).is_some()
}

/// What one pupil handed in, as it was found.
#[derive(Default)]
struct Parcel {
    source: String,
    files: Tree,
    /// What was not read.
    left_out: Vec<(String, Reason)>,
    faults: Vec<Fault>,
}

/// By pupil. Moodle may give one several files or folders.
#[derive(Default)]
struct Parcels(BTreeMap<String, Parcel>);

impl Parcels {
    /// The one that a file or a folder at the top of the class belongs to.
    fn of(&mut self, entry: &str) -> &mut Parcel {
        let (pupil, source) = match FromMoodle::of(entry) {
            Some(moodle) => (moodle.pupil, moodle.source),
            None => (entry.to_owned(), entry.to_owned()),
        };
        let parcel = self.0.entry(pupil).or_default();
        if parcel.source.is_empty() || source < parcel.source {
            parcel.source = source;
        }
        parcel
    }

    fn add_file(&mut self, entry: &str, bytes: Vec<u8>) {
        let own_name = FromMoodle::of(entry).map(|moodle| moodle.file).filter(|file| !file.is_empty());
        self.of(entry).files.insert(own_name.as_deref().unwrap_or(entry).nfc().collect(), bytes);
    }

    fn into_submissions(self, lang: Lang) -> Vec<Submission> {
        self.0.into_values().map(|parcel| Submission::of(parcel, lang)).collect()
    }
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

/// The files of a zip, under its own path.
fn unwrapped(path: &str, zip: &[u8], room: usize, left_out: &mut Vec<(String, Reason)>) -> Result<Tree> {
    let fits = |inner: &str, size| {
        let fits = size <= LARGEST_WORK as u64;
        left_out.extend((!fits).then(|| (format!("{path}/{inner}"), Reason::TooLarge)));
        fits
    };
    let files = unzip(path, zip, room, fits)?;
    Ok(files.into_iter().map(|(inner, bytes)| (format!("{path}/{inner}"), bytes)).collect())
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
    /// Opens the zip files of what was handed in, and keeps what belongs to the work.
    fn of(Parcel { source, files, mut left_out, faults }: Parcel, lang: Lang) -> Submission {
        let mut remarks = Vec::new();
        let mut remark = |fault: Fault| remarks.push(fault.summary(lang));
        faults.into_iter().for_each(&mut remark);
        let mut all = Tree::new();
        // Each archive, with why it could not be opened.
        let mut archives = BTreeMap::new();
        let mut room = LARGEST_HANDED_IN;
        let mut todo: Vec<_> = files.into_iter().map(|file| (file, 0)).collect();
        while let Some(((path, bytes), depth)) = todo.pop() {
            if has_ending(Path::new(&path), &OTHER_ARCHIVES) {
                let cause = text!(
                    "{path} n'est pas un zip, et n'est pas lu.",
                    "{path} is not a zip file, and is not read."
                );
                archives.insert(path.clone(), Some(cause.into()));
            } else if is_wrapping(&path) && depth < DEEPEST_ZIP {
                let opened = unwrapped(&path, &bytes, room, &mut left_out).map(|inside| {
                    room = room.saturating_sub(inside.values().map(Vec::len).sum());
                    todo.extend(inside.into_iter().map(|file| (file, depth + 1)));
                });
                archives.insert(path.clone(), opened.err());
            }
            all.insert(path, bytes);
        }
        let files = belongings(&all, Purpose::Working, LARGEST_WORK, &mut left_out);
        let files = files.map_err(&mut remark).unwrap_or_default();
        // An archive that the work names is one of its data files, and is not among these.
        left_out.retain(|(path, _)| archives.remove(path).map(|fault| fault.map(&mut remark)).is_none());
        // Every folder that a Mac has seen holds a hidden file.
        for line in explained(left_out.iter().filter(|(_, reason)| *reason != Reason::Hidden)) {
            remark(text!("Laissé de côté, {line}.", "Left out, {line}.", line).into());
        }
        let source: String = source.nfc().collect();
        Submission { owners: owners(&source), source, partners: Vec::new(), files, remarks }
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

/// The folders that the whole class is in. One that is all the work of a single pupil is not among them.
fn common_folders(files: &Tree, course: &Course) -> String {
    let mut common = String::new();
    let first = files.keys().next().map_or("", String::as_str);
    for folder in first.split_inclusive('/').filter(|part| part.ends_with('/')) {
        let inside = format!("{common}{folder}");
        let holds = |file: &&str| {
            let name = file.rsplit('/').next().unwrap_or(file);
            [file, name].iter().any(|path| files.contains_key(&format!("{inside}{path}")))
        };
        let is_a_pupil = FromMoodle::of(folder).is_some() || course.own_files().iter().any(holds);
        if is_a_pupil || !files.keys().all(|path| path.starts_with(&inside)) {
            break;
        }
        common = inside;
        // Below that, one folder is a class of one, unless the pupils' are known by their names.
        if !files.keys().any(|path| path.contains("_assignsubmission_")) {
            break;
        }
    }
    common
}

fn from_zip(path: &Path, course: &Course) -> Result<Parcels> {
    let files = unzip(&path.display().to_string(), &read(path, LARGEST_CLASS)?, LARGEST_CLASS, |_, _| true)?;
    let skipped = common_folders(&files, course).len();
    let mut parcels = Parcels::default();
    for (path, bytes) in files {
        let path = &path[skipped..];
        match path.split_once('/') {
            Some((folder, rest)) => drop(parcels.of(folder).files.insert(rest.to_owned(), bytes)),
            None if is_work(path) => parcels.add_file(path, bytes),
            None => {}
        }
    }
    Ok(parcels)
}

fn from_folder(folder: &Path, out: &Path) -> Result<Parcels> {
    let entries = std::fs::read_dir(folder).map_err(|error| Fault::unreadable(folder.display(), error))?;
    let out = out.canonicalize().ok();
    let mut parcels = Parcels::default();
    for path in entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| out.is_none() || path.canonicalize().ok() != out)
    {
        let entry = slashed(&path, folder);
        let is_a_result = RESULTS.contains(&entry.as_str()) && folder.join("marks.yaml").exists();
        if is_hidden(&entry) || is_a_result || !(path.is_dir() || is_work(&entry)) {
            continue;
        }
        let added = if path.is_dir() && !path.is_symlink() {
            let Parcel { files, left_out, .. } = parcels.of(&entry);
            let found = belongings(&OnDisk::new(&path), Purpose::Collecting, LARGEST_HANDED_IN, left_out);
            let without_colons = |(path, bytes): (String, _)| (path.replace(':', "-"), bytes);
            found.map(|found| files.extend(found.into_iter().map(without_colons)))
        } else {
            read(&path, LARGEST_HANDED_IN).map(|bytes| parcels.add_file(&entry, bytes))
        };
        parcels.of(&entry).faults.extend(added.err());
    }
    Ok(parcels)
}

/// `class` is a folder or a zip file. The folder `out` is nobody's.
pub fn gather(class: &Path, out: &Path, course: &Course, lang: Lang) -> Result<Vec<Submission>> {
    let parcels = if class.is_file() { from_zip(class, course) } else { from_folder(class, out) }?;
    let mut all = parcels.into_submissions(lang);
    drop_download_numbers(&mut all);
    let of_other_courses = served::files_of_others(class, course);
    for submission in &mut all {
        submission.files.retain(|path, _| !of_other_courses.contains(path));
        submission.arrange(course, lang);
    }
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
