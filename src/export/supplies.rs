//! Data that the browser's module does not hold. A page carries it beside the module, and only as much as it needs.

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
    let text = (is_utf16 || str::from_utf8(bytes).is_ok()).then(|| decode(bytes))?;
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
        match is_among_variants(path).then(|| variant_zip::open(path, bytes)) {
            Some(Ok(zip)) => texts.extend(zip.files.values().filter_map(|bytes| as_text(bytes))),
            _ => texts.extend(as_text(bytes)),
        }
    }
    texts
}

/// The drawings of the emoji that a game's files hold, or the built-in scripts.
fn emoji_of(game: Option<&Tree>) -> Vec<u8> {
    let Some(files) = game else { return emoji::all_drawings().to_vec() };
    let mut texts: Vec<_> =
        builtin::under("scripts").iter().filter_map(|(_, bytes)| as_text(bytes)).collect();
    texts.extend(texts_of(files));
    emoji::drawings_for(texts.iter().map(String::as_str))
}

/// Whether a game's page needs the module that has the solver. To err on the safe side, the word alone is enough, and so
/// is a script or a module of a built-in game that has the word.
pub fn mentions_physics(main: &str, files: &Tree) -> bool {
    const WORD: &str = "physics";
    let has_word = |game: &String| {
        let main = builtin::read(&format!("scripts/{game}.lua"));
        let others = builtin::under(&format!("scripts/{game}")).into_iter().map(|(_, bytes)| bytes);
        others.chain(main).filter_map(as_text).any(|text| text.contains(WORD))
    };
    let mut signs: Vec<_> = builtin::games().into_iter().filter(has_word).map(|game| game + ".").collect();
    signs.push(WORD.into());
    let mut texts = texts_of(files);
    texts.push(main.into());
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
