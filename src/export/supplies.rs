//! *Supplies* are large data that the browser's module does not hold, such as the drawings of emoji. A page carries
//! them beside the module, and only the part that its game needs.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use crate::explain::{Fault, Result, pattern};
use crate::project::belonging::is_among_variants;
use crate::project::{Tree, builtin, decode, variant_zip};
use crate::render::emoji;

struct Supply {
    /// Lowercase letters only, since a page's script uses it as a key.
    name: &'static str,
    /// What the page of a game with these files needs, which may be nothing. With no game, all of it, for the workshop.
    /// The workshop calls this too, on what it was given, when it makes a page.
    needed: fn(Option<&Tree>) -> Vec<u8>,
    /// Takes those bytes in the browser, before any game starts.
    install: fn(Vec<u8>),
}

const SUPPLIES: &[Supply] = &[Supply { name: "emoji", needed: emoji_of, install: emoji::set_drawings }];

/// `None` for a picture or a sound. Lua's `\u{1F600}` becomes the character that it stands for.
fn as_text(bytes: &[u8]) -> Option<String> {
    let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if !is_utf16 && str::from_utf8(bytes).is_err() {
        return None;
    }
    let text = decode(bytes);
    if !text.contains("\\u{") {
        return Some(text);
    }
    let character = |escape: &regex_lite::Captures| {
        String::from_iter(u32::from_str_radix(&escape[1], 16).ok().and_then(char::from_u32))
    };
    Some(pattern(r"\\u\{([0-9A-Fa-f]+)\}").replace_all(&text, character).into_owned())
}

/// The texts among a game's files, and in the zips of its variants.
fn texts_of(files: &Tree) -> Vec<String> {
    let mut texts = Vec::new();
    for (path, bytes) in files {
        if is_among_variants(path)
            && let Ok(zip) = variant_zip::open(path, bytes)
        {
            texts.extend(zip.files.values().filter_map(|bytes| as_text(bytes)));
        } else {
            texts.extend(as_text(bytes));
        }
    }
    texts
}

/// The drawings of the emoji that a game's files hold, or the built-in scripts.
fn emoji_of(game: Option<&Tree>) -> Vec<u8> {
    let Some(files) = game else { return emoji::all_drawings().to_vec() };
    let mut texts: Vec<_> = builtin::scripts().iter().filter_map(|(_, bytes)| as_text(bytes)).collect();
    texts.extend(texts_of(files));
    emoji::drawings_for(texts.iter().map(String::as_str))
}

/// Whether a game's page needs the module that has the physics solver. To be safe, the word "physics" anywhere is
/// enough. So is the name of a built-in game or variant that uses it, since a page without the solver does not offer
/// such a variant.
pub fn mentions_physics(main: &str, files: &Tree) -> bool {
    let game_of = |path: &String| match path.split_once('/') {
        _ if path.contains("/variants/") => None,
        Some(("examples", _)) | None => Some(path.trim_end_matches("lua").to_owned()),
        Some((game, _)) => Some(format!("{game}.")),
    };
    let mut signs = builtin::variants_with_physics();
    signs.extend(builtin::scripts_with_physics().iter().filter_map(game_of));
    signs.push("physics".into());
    let mut texts = texts_of(files);
    texts.extend(files.keys().cloned().chain([main.to_owned()]));
    texts.iter().any(|text| signs.iter().any(|sign| text.contains(sign)))
}

/// What a page carries, by name, deflated.
pub fn packed(game: Option<&Tree>) -> Vec<(&'static str, Vec<u8>)> {
    let pack = |supply: &Supply| {
        let needed = Some((supply.needed)(game)).filter(|bytes| !bytes.is_empty())?;
        let mut packed = Vec::new();
        DeflateEncoder::new(&needed[..], Compression::default()).read_to_end(&mut packed).ok()?;
        Some((supply.name, packed))
    };
    SUPPLIES.iter().filter_map(pack).collect()
}

/// Takes one of the things that [`packed`] gave.
pub fn install(name: &str, packed: &[u8]) -> Result<()> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed).read_to_end(&mut bytes).map_err(|error| Fault::unreadable(name, error))?;
    if let Some(supply) = SUPPLIES.iter().find(|supply| supply.name == name) {
        (supply.install)(bytes);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_that_may_use_physics_carries_the_solver() {
        for (main, path, text, carries) in [
            ("main.lua", "main.lua", "print(1)", false),
            ("main.lua", "lib/ball.lua", "require 'engine.physics'", true),
            ("boules.lua", "boules.yaml", "turns: 3", false),
            ("boules.lua", "boules/ticked.yaml", "petanque: true", true),
            ("examples/stack.lua", "notes.txt", "", true),
            ("examples/rays.lua", "notes.txt", "", false),
        ] {
            let files = Tree::from([(path.to_owned(), text.as_bytes().into())]);
            assert_eq!(mentions_physics(main, &files), carries, "{main} with {path}");
        }
    }
}
