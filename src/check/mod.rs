//! Finds faults without playing: in scripts, configs and levels.

mod facts;
mod lints;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use facts::Facts;

use crate::explain::{Code, Fault, Lang, Result, slips, syntax};
use crate::project::{Area, Disk, Files, Found, Memory, Place, Sources, TextFile, builtin, level, yaml};
use crate::runtime::{Effect, Launch, Limits};
use crate::session::{Session, Setup};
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

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending == *wanted))
}

/// The scripts and YAML files under a folder. Of a project that has `scripts/`, only that and `levels/`.
fn files_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let readable = Path::new(".").join(folder);
    let entries =
        std::fs::read_dir(&readable).into_iter().flatten().flatten().filter(|_| depth <= DEEPEST_FOLDER);
    let mut files = Vec::new();
    for entry in entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '#'])) {
        let (path, name) = (folder.join(entry.file_name()), entry.file_name());
        let is_wanted =
            depth > 0 || !readable.join("scripts").is_dir() || name == "scripts" || name == "levels";
        match entry.file_type() {
            Ok(kind) if kind.is_dir() && is_wanted => files.extend(files_under(&path, depth + 1)),
            _ if path.is_file() && has_ending(&path, &["lua", "yaml", "yml"]) => files.push(path),
            _ => {}
        }
    }
    files.sort();
    files
}

/// The folder and the name of the game that a file belongs to, if its place tells.
fn game_of(path: &Path) -> Option<(PathBuf, String)> {
    let folder = path.parent()?;
    let owner = match path.file_name()?.to_str()? {
        _ if folder.ends_with("variants") || folder.ends_with("bots") => folder.parent()?,
        "game.lua" if folder.file_name().is_some() => folder,
        _ if has_ending(path, &["yaml"]) || path.with_extension("yaml").is_file() => &path.with_extension(""),
        _ => return None,
    };
    let name = owner.file_name()?.to_str()?;
    let exists = owner.with_file_name(format!("{name}.lua")).is_file()
        || builtin::read(&format!("scripts/{name}.lua")).is_some();
    exists.then(|| (owner.parent().unwrap_or(owner).to_owned(), name.to_owned()))
}

/// Loads a script, with no way to write, and returns what it said.
fn load(script: String, files: Memory, lang: Lang) -> Result<Vec<Effect>> {
    let effects = Rc::new(RefCell::new(Vec::new()));
    let (sink, limits) = (effects.clone(), Limits { seconds: 10.0, megabytes: 512 });
    let keep = move |effect| {
        sink.borrow_mut()
            .extend(Some(effect).filter(|effect| !matches!(effect, Effect::Print(text) if text.len() > 100)))
    };
    Session::new(
        Launch { script, lang, limits, ..Launch::default() },
        Rc::new(files),
        &Setup::new(Rc::new(keep)),
    )?;
    Ok(effects.take())
}

/// Every global that a script starts with, and `module.field` for each of their fields.
fn known_names() -> Result<Vec<String>> {
    let files = Memory::default();
    files
        .files
        .borrow_mut()
        .insert(Place::new(Area::Game, "names.lua"), Ok(Some(LIST_NAMES.as_bytes().into())));
    let name = |effect| {
        if let Effect::Print(line) = effect {
            Some(String::from_utf8_lossy(&line).trim().to_owned())
        } else {
            None
        }
    };
    Ok(load("names.lua".into(), files, Lang::En)?.into_iter().filter_map(name).collect())
}

/// Lua's own compiler has the last word on syntax.
fn syntax_fault(code: &Code) -> Option<Fault> {
    let lua = mlua::Lua::new_with(mlua::StdLib::NONE, mlua::LuaOptions::default()).ok()?;
    let source =
        if code.source.starts_with("#!") { format!("--{}", code.source) } else { code.source.to_owned() };
    slips::stray_character(code).or_else(|| {
        let error =
            lua.load(source).set_name("=").set_mode(mlua::chunk::ChunkMode::Text).into_function().err()?;
        let message =
            if let mlua::Error::SyntaxError { message, .. } = error { message } else { error.to_string() };
        let placed = message.strip_prefix(':').and_then(|rest| rest.split_once(": "));
        let (line, message) =
            placed.and_then(|(line, rest)| Some((line.parse().ok()?, rest))).unwrap_or((1, &message));
        Some(syntax::explain(code, line, message))
    })
}

/// `scripts` are all that may define a global; the faults are those of the `wanted` ones.
fn check_scripts(
    scripts: &[TextFile],
    wanted: impl Fn(&str) -> bool,
    mut known: Vec<String>,
) -> Vec<Finding> {
    let (mut findings, mut parsed) = (Vec::new(), Vec::new());
    for script in scripts {
        let code = Code::new(&script.name, &script.text);
        match syntax_fault(&code) {
            Some(fault) => {
                findings.extend(wanted(&script.name).then_some(Finding { fault, is_warning: false }))
            }
            None if script.text.len() > LONGEST_PARSED => {}
            None => parsed.extend(Facts::of(&code).map(|facts| (code, facts))),
        }
    }
    let built_in = known.len();
    known.extend(parsed.iter().flat_map(|(_, facts)| facts.defined_names()));
    for (code, facts) in parsed.iter().filter(|(code, _)| wanted(code.file)) {
        let faults = slips::slips(code).into_iter().chain(lints::all(code, facts, &known, built_in));
        findings.extend(faults.map(|fault| Finding { fault, is_warning: true }));
    }
    findings
}

fn check_yaml(path: &Path, file: &TextFile) -> Option<Fault> {
    let is_level =
        path.parent().is_some_and(|folder| folder.ends_with("levels")) && file.text.contains("obstacle");
    if is_level { level::read(file).err() } else { yaml::parse(file).err() }
}

/// Returns what is wrong, in order, and how many files were checked.
pub fn run(path: &Path, lang: Lang) -> Result<(Vec<Finding>, usize)> {
    let current = std::env::current_dir().unwrap_or_default();
    let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let (targets, around) = match Found::search(path, &current) {
        _ if path.is_dir() => (files_under(&plain(path), 0), Vec::new()),
        Ok(found) if found.folder.join(&found.script).is_file() => {
            let file = plain(&found.folder.join(&found.script));
            let folder = game_of(&file).map_or(plain(&found.folder), |(folder, _)| folder);
            (vec![file], files_under(&folder, DEEPEST_FOLDER - 2))
        }
        Ok(found) => {
            let is_its =
                |file: &PathBuf| game_of(file).is_some_and(|(_, name)| name + ".lua" == found.script);
            (files_under(Path::new(""), 0).into_iter().filter(is_its).collect(), Vec::new())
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
    let disk =
        |folder: PathBuf, script: String| Rc::new(Disk::new(&Found { folder, script }, &current, None));
    let sources = Sources::new(disk(PathBuf::new(), String::new()), Vec::new());
    let (mut findings, mut scripts) = (Vec::new(), Vec::new());
    let names: BTreeSet<_> = targets.iter().map(|path| path.display().to_string()).collect();
    for path in targets
        .iter()
        .chain(around.iter().filter(|path| !targets.contains(path) && has_ending(path, &["lua"])))
    {
        let fault = match sources.read_at(&Place::new(Area::Named, path.display().to_string())) {
            Ok(Some(file)) if has_ending(path, &["yaml", "yml"]) => check_yaml(path, &file.decoded()),
            Ok(file) => file.and_then(|file| {
                scripts.push(file.decoded());
                None
            }),
            Err(fault) => targets.contains(path).then_some(fault),
        };
        findings.extend(fault.map(|fault| Finding { fault, is_warning: false }));
    }

    let known = known_names()?;
    findings.extend(std::thread::scope(|scope| {
        let work = || check_scripts(&scripts, |name| names.contains(name), known);
        std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, work)
            .ok()
            .and_then(|thread| thread.join().ok())
            .unwrap_or_default()
    }));

    // Only a game's own code knows its settings and its hooks.
    for (folder, name) in targets.iter().filter_map(|path| game_of(path)).collect::<BTreeSet<_>>() {
        let files: Rc<dyn Files> = disk(folder, format!("{name}.lua"));
        findings.extend(load(format!("{name}.lua"), Memory::over(files), lang)?.into_iter().filter_map(
            |effect| match effect {
                Effect::Fault(fault) => Some(Finding { fault, is_warning: false }),
                Effect::Warning(fault) => Some(Finding { fault, is_warning: true }),
                _ => None,
            },
        ));
    }
    let place = |finding: &Finding| finding.fault.spot.as_ref().map(|spot| (spot.file.clone(), spot.line));
    findings.sort_by_key(place);
    let mut said = BTreeSet::new();
    findings.retain(|finding| said.insert((place(finding), finding.fault.cause.en.clone())));
    Ok((findings, targets.len()))
}
