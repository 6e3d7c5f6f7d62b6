//! Tells which script of a project is the game.

use crate::project::{Tree, builtin};

/// The main script among the files of a project: the one named after it, or `main.lua`, or the only one with a config,
/// or if `alone` is enough the only one.
pub fn among(project: &str, names: &[String], alone: bool) -> Option<String> {
    let own = format!("{project}.lua");
    let scripts: Vec<_> = names
        .iter()
        .filter_map(|name| name.strip_suffix(".lua"))
        .filter(|stem| !stem.ends_with("_test"))
        .collect();
    let configured: Vec<_> =
        scripts.iter().copied().filter(|stem| names.contains(&format!("{stem}.yaml"))).collect();
    let only = [configured, if alone { scripts } else { Vec::new() }]
        .into_iter()
        .find(|stems| stems.len() == 1)
        .map(|stems| format!("{}.lua", stems[0]));
    [own, "main.lua".into()].into_iter().find(|name| names.contains(name)).or(only)
}

/// The main script of the project that starts at `root`, which is empty or ends in `/`.
pub fn under(root: &str, name: &str, files: &Tree, alone: bool) -> Option<String> {
    let paths: Vec<_> = files.keys().filter_map(|path| path.strip_prefix(root)).collect();
    let name = root.rsplit('/').nth(1).unwrap_or(name);
    let own = |within: &str| {
        let names =
            paths.iter().filter_map(|path| path.strip_prefix(within)).filter(|name| !name.contains('/'));
        Some(within.to_owned() + &among(name, &names.map(str::to_owned).collect::<Vec<_>>(), alone)?)
    };
    let is_modded = |game: &String| {
        paths
            .iter()
            .filter_map(|path| path.strip_prefix(game))
            .any(|rest| rest == ".yaml" || rest.starts_with('/'))
    };
    let modded = || Some(builtin::games().into_iter().find(is_modded)? + ".lua");
    own("").or_else(|| own("scripts/")).or_else(modded)
}

/// For files that may all be inside folders: the length of what precedes the project in their paths, and its main script.
pub fn anywhere(name: &str, files: &Tree) -> Option<(usize, String)> {
    let first = files.keys().next()?;
    let ends = first.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
    let is_root =
        |root: &&str| !root.ends_with("scripts/") && files.keys().all(|path| path.starts_with(root));
    let roots: Vec<_> = ends.map(|end| &first[..end]).filter(is_root).collect();
    [false, true]
        .into_iter()
        .find_map(|alone| roots.iter().find_map(|root| Some((root.len(), under(root, name, files, alone)?))))
}
