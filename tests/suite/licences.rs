//! Writes `licences/all.txt`, which every export holds, and tests that it names all that the engine links.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use regex_lite::Regex;
use serde_json::Value;

use crate::support::{assert_has, repository, shipped};

const FILE: &str = "licences/all.txt";
const TARGETS: [&str; 6] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-pc-windows-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "wasm32-unknown-unknown",
];
/// Those that let a game be given away or sold, whatever its own licence. Of a choice, the first here is taken.
/// Each comes with a word of its file's name, for a crate that has several.
const ACCEPTED: [(&str, &str); 11] = [
    ("MIT", "MIT"),
    ("Apache-2.0", "APACHE"),
    ("BSD-2-Clause", "BSD"),
    ("BSD-3-Clause", "BSD"),
    ("ISC", "ISC"),
    ("Zlib", "ZLIB"),
    ("BSL-1.0", "BOOST"),
    ("CC0-1.0", "CC0"),
    ("Unicode-3.0", "UNICODE"),
    ("MPL-2.0", "MPL"),
    ("Unlicense", "UNLICENSE"),
];
/// Their text names no owner, so one copy serves all the crates.
const STANDARD: [&str; 3] = ["Apache-2.0", "MPL-2.0", "CC0-1.0"];
/// What a crate brings that is not Rust: its name, the crate, and its licence there.
const BROUGHT: [(&str, &str, &str); 3] = [
    ("The DejaVu fonts", "dejavu", "assets/dejavu-fonts-ttf-2.37/LICENSE"),
    ("mimalloc, on Linux", "libmimalloc-sys", "mimalloc/LICENSE"),
    ("miniaudio, on Linux and macOS", "maudio-sys", "native/miniaudio/LICENSE"),
];
const INTRODUCTION: &str = "\
==== About these licences

This game runs on a free engine, which holds the works below.
Their licences ask nothing of the game's own files.

Ce jeu tourne sur un moteur libre, qui contient les œuvres ci-dessous.
Leurs licences ne demandent rien aux fichiers du jeu.

The list covers every system, and each export holds a part of it.
The crates under the Mozilla Public License 2.0 are used unchanged.
Their source code is free to take, at the address given with each.
";

fn cargo(line: &str) -> String {
    let output =
        Command::new(env!("CARGO")).args(line.split(' ')).current_dir(repository("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each as `name version`. `option` chooses the system.
fn linked(option: &str) -> BTreeSet<String> {
    let tree = cargo(&format!("tree --locked --edges normal,no-proc-macro --prefix none {option}"));
    let named = |line: &str| {
        let (name, rest) = line.split_once(" v")?;
        Some(format!("{name} {}", rest.split(' ').next()?)).filter(|_| name != "engine")
    };
    tree.lines().filter_map(named).collect()
}

/// Cargo downloads the crates of the other systems for this.
fn linked_anywhere() -> BTreeSet<String> {
    TARGETS.iter().flat_map(|target| linked(&format!("--target {target}"))).collect()
}

fn read(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    text.lines()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect::<String>()
        .trim_matches('\n')
        .to_owned()
}

fn folder_of(package: &Value) -> PathBuf {
    Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap().to_owned()
}

/// The licences that a crate is used under, each with its text if the crate has that.
fn terms_of(package: &Value) -> Vec<(&'static str, Option<String>)> {
    let mut files: Vec<_> =
        folder_of(package).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let name_of = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().to_uppercase();
    files.retain(|path| path.is_file() && name_of(path).contains("LICEN"));
    files.sort();
    let choose = |choices: &str| {
        let offered: Vec<_> = choices.split(['(', ')', '/', ' ']).collect();
        let accepted = ACCEPTED.into_iter().find(|(id, _)| offered.contains(id));
        let (id, word) = accepted.unwrap_or_else(|| panic!("{} is under {choices}", package["name"]));
        let is_plain = |path: &&PathBuf| !name_of(path).contains('-');
        let file = files.iter().find(|path| name_of(path).contains(word)).or(files.iter().find(is_plain));
        (id, file.map(|path| read(path)))
    };
    package["license"].as_str().unwrap_or("no licence").split(" AND ").map(choose).collect()
}

/// Splits a licence into its lines of copyright and the rest, which many crates share.
fn split(text: &str) -> (Vec<String>, String) {
    let owner = Regex::new(r"(?i)^\W*(copyright\s+(\(c\)|©|\d)|©)").unwrap();
    let title = Regex::new(r"(?i)^\W*(the )?MIT licen[sc]e( \(MIT\))?\W*$").unwrap();
    let (owners, rest): (Vec<_>, Vec<_>) =
        text.lines().filter(|line| !title.is_match(line)).partition(|line| owner.is_match(line));
    (
        owners.iter().map(|line| line.trim().to_owned()).collect(),
        rest.join("\n").trim_matches('\n').to_owned(),
    )
}

#[derive(Default)]
struct Section {
    crates: String,
    text: String,
}

/// One section for each wording of each licence.
fn of_crates(packages: &[&Value]) -> String {
    let mut sections = BTreeMap::<_, Section>::new();
    let (_, mit) = split(&shipped("LICENSE"));
    for package in packages {
        let [name, version] = ["name", "version"].map(|key| package[key].as_str().unwrap());
        for (id, text) in terms_of(package) {
            let (mut owners, text) = match text {
                Some(text) if STANDARD.contains(&id) => (Vec::new(), text),
                Some(text) => split(&text),
                None => (Vec::new(), if id == "MIT" { mit.clone() } else { String::new() }),
            };
            let authors = package["authors"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|author| author.as_str()?.split(" <").next());
            let authors = authors.collect::<Vec<_>>().join(", ");
            if owners.is_empty() && !authors.is_empty() {
                owners.push(format!("By {authors}"));
            }
            if id == "MPL-2.0" {
                owners.push(format!("Source code: https://crates.io/crates/{name}/{version}"));
            }
            let wording: String =
                text.chars().filter(|c| c.is_alphanumeric() && !STANDARD.contains(&id)).collect();
            let section = sections.entry((id, wording)).or_default();
            section.crates += &format!("{name} {version}\n");
            section.crates.extend(owners.iter().map(|owner| format!("  {owner}\n")));
            // A crate may only point to a standard text.
            if text.len() > section.text.len() {
                section.text = text;
            }
        }
    }
    let written = |((id, _), Section { crates, text }): ((&str, String), Section)| {
        assert!(!text.is_empty(), "no text of {id} comes with {crates}");
        format!("\n==== Crates under {id}\n\n{crates}\n{text}\n")
    };
    sections.into_iter().map(written).collect()
}

fn generated() -> String {
    let metadata: Value = serde_json::from_str(&cargo("metadata --locked --format-version 1")).unwrap();
    let all = metadata["packages"].as_array().unwrap();
    let folder = |name: &str| folder_of(all.iter().find(|package| package["name"] == name).unwrap());
    let header = read(&Path::new(env!("ENGINE_LUA_SOURCES")).join("lua.h"));
    let lua = header
        .lines()
        .skip_while(|line| !line.starts_with("* Copyright"))
        .take_while(|line| !line.starts_with("**"));
    let lua = lua.map(|line| line.trim_start_matches(['*', ' '])).collect::<Vec<_>>().join("\n");

    let mut text = format!(
        "{INTRODUCTION}\n==== The engine\n\n{}\n\n==== Lua, with changes\n\n{lua}\n",
        read(&repository("LICENSE"))
    );
    for (title, name, path) in BROUGHT {
        text += &format!("\n==== {title}\n\n{}\n", read(&folder(name).join(path)));
    }
    text += &format!("\n{}\n", read(&repository("licences/others.txt")));
    let linked = linked_anywhere();
    let key = |package: &Value| ["name", "version"].map(|key| package[key].as_str().unwrap()).join(" ");
    text + &of_crates(&all.iter().filter(|package| linked.contains(&key(package))).collect::<Vec<_>>())
}

#[test]
fn the_licences_name_all_that_the_engine_links() {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(repository(FILE), generated()).unwrap();
    }
    let text = shipped(FILE).replace('\r', "");
    let advice = format!("{FILE} is stale: run UPDATE=1 cargo test --test suite licences");
    // Elsewhere, the tests must run with no network.
    if std::env::var_os("CI").is_some() {
        assert!(text == generated(), "{advice}");
    }
    for name in linked("--offline") {
        assert!(text.lines().any(|line| line == name), "{name} is missing. {advice}");
    }
    let works = [
        "Lua.org, PUC-Rio",
        "Bitstream",
        "CC-BY 4.0",
        "Mozilla Public License Version 2.0",
        "crates/symphonia/",
    ];
    assert_has(&text, &works);
}
