//! The licences of what an export holds.

use crate::project::decode;

/// Those of the engine and of all that it links. `tests/suite/licences.rs` writes the file, and keeps it true.
const OF_THE_ENGINE: &str = include_str!("../../licences/all.txt");
/// In bytes.
const LONGEST: usize = 200_000;

/// Whether a file of a game is one that its players should be able to read.
fn is_a_notice(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let stem = name.strip_suffix(".txt").or(name.strip_suffix(".md")).unwrap_or(&name);
    ["license", "licence", "copying", "credits", "crédits", "ofl"].contains(&stem)
}

/// The game's own notices, among its files, then the engine's.
pub fn text<'a>(files: impl Iterator<Item = (&'a String, &'a [u8])>) -> String {
    let notices = files.filter(|(path, bytes)| is_a_notice(path) && bytes.len() <= LONGEST);
    let own = notices.map(|(path, bytes)| format!("==== {path}\n\n{}\n\n", decode(bytes).trim_end()));
    own.chain([OF_THE_ENGINE.replace('\r', "")]).collect()
}
