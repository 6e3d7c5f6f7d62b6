//! Made-up classes, and the ways of disguising a copy. The benchmark uses them too.

use std::collections::BTreeMap;

use engine::explain::Lang;
use engine::project::Tree;
use engine::school::Course;
use engine::school::alike::{Comparison, Work};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use regex_lite::{Captures, Regex};

pub const RULES: &str = "morpion/regles.lua";

/// The text under each `==` line of a file of `tests/alike/`.
fn answers(name: &str) -> Vec<String> {
    let path = format!("{}/tests/alike/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.split("\n== ").skip(1).map(|answer| answer.split_once('\n').unwrap().1.to_owned()).collect()
}

pub fn rules(functions: &str) -> Tree {
    Tree::from([(RULES.into(), format!("local regles = {{}}\n\n{functions}\nreturn regles\n").into())])
}

/// `set` is `tuning` or `held-out`.
pub fn morpion(set: &str) -> Vec<Tree> {
    answers(&format!("morpion-{set}")).iter().map(|functions| rules(functions)).collect()
}

pub fn lua(set: &str) -> Vec<Tree> {
    let start = Course::built_in("lua").unwrap().start(Lang::Fr);
    let gap = Regex::new("-- À toi\\.").unwrap();
    let fill = |answer: &String| {
        let mut lines = answer.lines();
        let mut files = start.clone();
        for bytes in files.values_mut() {
            *bytes =
                gap.replace_all(text(bytes), |_: &Captures| lines.next().unwrap_or("")).as_bytes().into();
        }
        files
    };
    answers(&format!("lua-{set}")).iter().map(fill).collect()
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// Each does all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Disguise {
    /// Renames every variable, moves the functions, and changes the comments, the indentation and the quotes.
    Renamed,
    /// Changes every message.
    Reworded,
    /// Adds a useless statement after one line in five.
    Padded,
}

const KEPT: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true \
    until while ask print pairs ipairs tonumber tostring math string table io gfx input \
    draw update reloaded mouse_pressed zone maximum message distance";

fn rename(source: &str, disguise: Disguise, random: &mut Pcg32) -> String {
    let token = Regex::new(r#""(?:\\.|[^"\\])*"|--.*|\.\.|[.:]?[A-Za-z_]\w*"#).unwrap();
    let mut names = BTreeMap::new();
    let replace = |found: &Captures| match &found[0] {
        comment if comment.starts_with("--") => String::new(),
        quoted if quoted.starts_with('"') && quoted.len() > 8 && disguise >= Disguise::Reworded => {
            format!("\"un autre message, le {}\"", random.random::<u32>())
        }
        quoted if quoted.starts_with('"') && !quoted.contains('\'') => quoted.replace('"', "'"),
        kept if kept.starts_with(['"', '.', ':']) || KEPT.split_whitespace().any(|word| word == kept) => {
            kept.into()
        }
        name => {
            names.entry(name.to_owned()).or_insert_with(|| format!("v{}", random.random::<u32>())).clone()
        }
    };
    token.replace_all(source, replace).into_owned()
}

/// The functions of a script, in pieces that start in its margin; and in their places, the pieces between them.
pub fn pieces(source: &str) -> Vec<String> {
    let mut pieces = vec![String::new()];
    for line in source.split_inclusive('\n') {
        if is_function(line) {
            pieces.push(String::new());
        }
        pieces.last_mut().unwrap().push_str(line);
        if line == "end\n" {
            pieces.push(String::new());
        }
    }
    pieces
}

pub fn is_function(piece: &str) -> bool {
    piece.starts_with("function ") || piece.starts_with("local function ")
}

fn move_functions(source: &str, random: &mut Pcg32) -> String {
    let pieces = pieces(source);
    let mut functions: Vec<_> = pieces.iter().filter(|piece| is_function(piece)).collect();
    functions.shuffle(random);
    pieces
        .iter()
        .map(|piece| if is_function(piece) { functions.pop().unwrap() } else { piece }.as_str())
        .collect()
}

pub fn copy(work: &Tree, disguise: Disguise, seed: u64) -> Tree {
    let random = &mut Pcg32::seed_from_u64(seed);
    let mut copy = work.clone();
    for bytes in copy.values_mut() {
        let source = move_functions(&rename(text(bytes), disguise, random), random);
        let mut lines = String::new();
        for line in source.lines() {
            lines += &line.replace("  ", "\t").replace(" == ", "==");
            if disguise >= Disguise::Padded && line.starts_with("  ") && random.random_ratio(1, 5) {
                lines += &format!("\nlocal inutile = {}", random.random::<u16>());
            }
            lines += if random.random_ratio(1, 4) { " -- j'ai écrit \"if\" ici\n" } else { "\n" };
        }
        *bytes = lines.into();
    }
    copy
}

/// Compares a class, whose pupils are named by their index.
pub fn compare<T>(course: &Course, class: &[Tree], read: impl FnOnce(&Comparison) -> T) -> T {
    let names: Vec<_> = (0..class.len()).map(|index| [format!("Élève {index}")]).collect();
    let works = class.iter().zip(&names).map(|(files, owners)| Work { owners, partners: &[], files });
    read(&Comparison::new(course, &works.collect::<Vec<_>>()))
}

/// Adds a copy of one work to a class. Returns the likeness of the two, and that of the closest other pair.
pub fn trial(course: &Course, class: &[Tree], source: usize, copy: Tree) -> (f64, f64) {
    compare(course, &[class, &[copy]].concat(), |comparison| {
        let closest = |is_the_copy: bool| {
            let mut pairs = comparison.pairs.iter();
            let pair = pairs.find(|pair| (pair.works == [source, class.len()]) == is_the_copy);
            pair.map_or(0.0, |pair| pair.likeness)
        };
        (closest(true), closest(false))
    })
}

/// Works of Morpion that take each function from a different one of `class`, by its name.
pub fn mixed(class: &[Tree], count: usize) -> Vec<Tree> {
    let random = &mut Pcg32::seed_from_u64(1);
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for function in class.iter().flat_map(|work| pieces(text(&work[RULES]))) {
        let name = function.strip_prefix("function regles.").and_then(|rest| rest.split_once('('));
        by_name.entry(name.map_or("", |(name, _)| name).to_owned()).or_default().push(function);
    }
    by_name.remove("");
    by_name.retain(|_, functions| functions.len() == class.len());
    let mut pick = |functions: &Vec<String>| functions[random.random_range(0..functions.len())].clone();
    (0..count).map(|_| rules(&by_name.values().map(&mut pick).collect::<String>())).collect()
}
