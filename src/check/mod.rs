//! Finds faults without playing: in scripts, configs and levels.

mod facts;
mod flow;
mod globals;
mod hooks;
mod ignored;
mod lints;
mod named_files;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use facts::Facts;
use hooks::Hooks;
use ignored::Ignored;
pub use named_files::missing_files;

use crate::explain::{Code, Fault, Lang, Result, Text, slips, syntax};
use crate::project::tree::{self, has_ending};
use crate::project::{Area, Disk, Found, Memory, Place, Sources, TextFile, builtin, level, yaml};
use crate::session::Trial;
use crate::text;

const DEEPEST_FOLDER: usize = 8;
/// The parser recurses along a chain of operators, which Lua does not limit.
const STACK: usize = 512 << 20;
/// In bytes. A longer script is data, and only its syntax is checked.
const LONGEST_PARSED: usize = 1 << 20;

const LIST_NAMES: &str = "for name, value in pairs(_G) do print(name)
  for field in pairs(type(value) == 'table' and name ~= '_G' and value or {}) do print(name .. '.' .. field) end end";

pub struct Finding {
    pub fault: Fault,
    /// Whether the script may run all the same.
    pub is_warning: bool,
}

pub struct Report {
    /// In order.
    pub findings: Vec<Finding>,
    /// How many files were checked, and how many were left out.
    pub checked: usize,
    pub left_out: usize,
    pub advice: Option<Text>,
}

/// What is known of scripts beyond their own text.
#[derive(Default)]
struct Surroundings {
    /// The globals that other scripts define.
    globals: BTreeSet<String>,
    /// For each script that belongs to a game, by name.
    hooks: BTreeMap<String, Hooks>,
}

/// The scripts and YAML files under a folder. Of a project that has `scripts/`, only those there and in `levels/`.
fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let folders = if folder.join("scripts").is_dir() {
        vec![folder.join("levels"), folder.join("scripts")]
    } else {
        Vec::new()
    };
    let files = tree::files_under(folder, if folders.is_empty() { depth } else { 0 }).into_iter();
    let all = files.chain(folders.iter().flat_map(|folder| tree::files_under(folder, depth)));
    all.filter(|path| has_ending(path, &["lua", "yaml", "yml"])).collect()
}

/// The folder and the name of the game that a file belongs to, if its place tells.
fn game_of(path: &Path) -> Option<(PathBuf, String)> {
    let folder = path.parent()?;
    let owner = match path.file_name()?.to_str()? {
        _ if folder.ends_with("variants") || folder.ends_with("bots") => folder.parent()?,
        "init.lua" if folder.parent().is_some_and(|above| above.ends_with("variants")) => {
            folder.parent()?.parent()?
        }
        "game.lua" if folder.file_name().is_some() => folder,
        _ if has_ending(path, &["yaml"]) || path.with_extension("yaml").is_file() => &path.with_extension(""),
        _ => return None,
    };
    let name = owner.file_name()?.to_str()?;
    let exists = owner.with_file_name(format!("{name}.lua")).is_file()
        || builtin::read(&format!("scripts/{name}.lua")).is_some();
    exists.then(|| (owner.parent().unwrap_or(owner).to_owned(), name.to_owned()))
}

/// Every global that a script starts with, and `module.field` for each of their fields.
fn known_names() -> Result<Vec<String>> {
    let files = Memory::default();
    files.put_in_project("names.lua", Some(LIST_NAMES.as_bytes()));
    Ok(Trial::new(Trial::launch("names.lua", Lang::En), files)?
        .printed()
        .lines()
        .map(str::to_owned)
        .collect())
}

/// Checks scripts that may use each other's globals.
pub fn of_scripts(scripts: &[TextFile]) -> Result<Vec<Finding>> {
    of_scripts_knowing(scripts, Surroundings::default())
}

fn of_scripts_knowing(scripts: &[TextFile], around: Surroundings) -> Result<Vec<Finding>> {
    let built_in = known_names()?;
    let check = || check_scripts(scripts, built_in, around);
    if cfg!(target_family = "wasm") {
        return Ok(check());
    }
    Ok(std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, check);
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or_default()
    }))
}

fn check_scripts(scripts: &[TextFile], built_in: Vec<String>, around: Surroundings) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut parsed = Vec::new();
    let built_in_count = built_in.len();
    let mut known = built_in;
    known.extend(around.globals);
    for script in scripts {
        let code = Code::new(&script.name, &script.text);
        match syntax::fault(&code) {
            Some(fault) => findings.push(Finding { fault, is_warning: false }),
            None if script.text.len() > LONGEST_PARSED => known.extend(globals::defined_in(&code)),
            None => {
                let Some(tree) = facts::parse(&code) else { continue };
                let (facts, of_values) = (Facts::of(&code, &tree), flow::all(&code, &tree));
                parsed.push((code, facts, of_values));
            }
        }
    }
    known.extend(parsed.iter().flat_map(|(_, facts, _)| facts.defined_names()));
    for (code, facts, of_values) in &parsed {
        // What follows values knows more of a mistake that both have seen.
        let mut of_names = lints::all(code, facts, &known, built_in_count);
        of_names.retain(|fault| !of_values.iter().any(|other| end_together(fault, other)));
        let faults = slips::slips(code).into_iter().chain(of_names).chain(of_values.iter().cloned());
        let of_hooks = around.hooks.get(code.file).into_iter().flat_map(|hooks| hooks.lint(code, facts));
        findings.extend(faults.chain(of_hooks).map(|fault| Finding { fault, is_warning: true }));
    }
    findings
}

/// Whether the underlines of two faults of one file end at the same place.
fn end_together(first: &Fault, second: &Fault) -> bool {
    let end =
        |fault: &Fault| fault.spot.as_ref().and_then(|spot| Some((spot.line, spot.underline.as_ref()?.end)));
    end(first).is_some() && end(first) == end(second)
}

/// Nothing keeps the file afterwards, so that a folder of large ones takes no more memory than one.
fn read(path: &Path) -> Result<Option<TextFile>> {
    let sources = Sources::new(Disk::here(&Found::folder(Path::new(""))), Vec::new());
    let file = sources.read_at(&Place::new(Area::Named, path.display().to_string()))?;
    Ok(file.map(|file| file.decoded()))
}

/// A game may keep data of its own in `levels/`, so only what has the shape of a level is checked as one.
pub fn check_yaml(path: &Path, file: &TextFile) -> Option<Fault> {
    let is_among_levels = path.parent().is_some_and(|folder| folder.ends_with("levels"));
    match yaml::parse(file) {
        Ok(document) if is_among_levels && level::is_level(&document) => level::read(file).err(),
        parsed => parsed.err(),
    }
}

pub fn run(path: &Path, lang: Lang) -> Result<Report> {
    let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let (targets, around) = match Found::here(path) {
        _ if path.is_dir() => (files_under(&plain(path), DEEPEST_FOLDER), Vec::new()),
        Ok(found) if found.folder.join(&found.script).is_file() => {
            let file = plain(&found.folder.join(&found.script));
            let folder = game_of(&file).map_or(plain(&found.folder), |(folder, _)| folder);
            (vec![file], files_under(&folder, 2))
        }
        Ok(found) => {
            let is_its =
                |file: &PathBuf| game_of(file).is_some_and(|(_, name)| name + ".lua" == found.script);
            (files_under(Path::new(""), 2).into_iter().filter(is_its).collect(), Vec::new())
        }
        Err(fault) => return Err(fault),
    };
    if targets.is_empty() && path.is_dir() {
        let name = path.display();
        return Err(text!(
            "Il n'y a ni script ni fichier YAML dans {name}.",
            "There is no script or YAML file in {name}."
        )
        .into());
    }
    let mut ignored = Ignored::around(&targets, path);
    let (left_out, targets): (Vec<_>, Vec<_>) = targets.into_iter().partition(|file| ignored.holds(file));
    let mut findings = std::mem::take(&mut ignored.findings);
    let mut scripts = Vec::new();
    for path in &targets {
        let fault = match read(path) {
            Ok(Some(file)) if has_ending(path, &["yaml", "yml"]) => check_yaml(path, &file),
            Ok(script) => {
                scripts.extend(script);
                None
            }
            Err(fault) => Some(fault),
        };
        findings.extend(fault.map(|fault| Finding { fault, is_warning: false }));
    }

    let mut surroundings = Surroundings::default();
    let others = around.iter().chain(&left_out);
    for path in others.filter(|path| !targets.contains(path) && has_ending(path, &["lua"])) {
        if let Ok(Some(script)) = read(path) {
            surroundings.globals.extend(globals::defined_in(&Code::new(&script.name, &script.text)));
        }
    }

    // Only a game's own code knows its settings and its hooks.
    let mut games = BTreeMap::<_, Vec<_>>::new();
    for (game, path) in targets.iter().filter_map(|path| Some((game_of(path)?, path))) {
        games.entry(game).or_default().push(path.display().to_string());
    }
    let is_own = |fault: &Fault| fault.spot.as_ref().is_none_or(|spot| !ignored.holds(Path::new(&spot.file)));
    let mut of_games = Vec::new();
    for ((folder, name), files) in games {
        let trial = Trial::on_disk(&Found { folder, script: format!("{name}.lua") }, lang)?;
        of_games.extend(trial.fault().map(|fault| Finding { fault, is_warning: false }));
        let warnings = trial.warnings().into_iter().filter(is_own);
        of_games.extend(warnings.map(|fault| Finding { fault, is_warning: true }));
        let hooks = Hooks::of(&name, &trial.session.runtime.context().hooks());
        surroundings.hooks.extend(files.into_iter().map(|file| (file, hooks.clone())));
    }
    findings.extend(of_scripts_knowing(&scripts, surroundings)?);
    findings.extend(of_games);
    let missing = scripts.iter().flat_map(|script| missing_files(script, Path::is_file));
    findings.extend(missing.map(|fault| Finding { fault, is_warning: true }));

    let place = |finding: &Finding| finding.fault.spot.as_ref().map(|spot| (spot.file.clone(), spot.line));
    findings.sort_by_key(place);
    let mut said = BTreeSet::new();
    findings.retain(|finding| said.insert((place(finding), finding.fault.cause.en.clone())));
    let advice = ignored::advice(&findings, path).filter(|_| path.is_dir());
    Ok(Report { findings, checked: targets.len(), left_out: left_out.len(), advice })
}
