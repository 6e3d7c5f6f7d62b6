//! The fonts: those that are built in, and those that a game loads.

use std::cell::RefCell;
use std::sync::{LazyLock, PoisonError, RwLock};

use ab_glyph::{Font as _, FontRef, GlyphId};
use rustc_hash::FxHashMap;

use super::metrics::MetricsCache;
use crate::explain::{Fault, Result};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Font {
    Sans,
    Bold,
    Mono,
    Pixel,
    /// One of the user's: its place in `LOADED`, and a number that stands for its file.
    Own(u16, u32),
}

/// DejaVu, as build/fonts.rs has prepared it. A page only unpacks the faces that its game uses.
static FACES: [LazyLock<FontRef<'static>>; 3] = [
    LazyLock::new(|| embedded_face(include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")))),
    LazyLock::new(|| embedded_face(include_bytes!(concat!(env!("OUT_DIR"), "/bold.ttf")))),
    LazyLock::new(|| embedded_face(include_bytes!(concat!(env!("OUT_DIR"), "/mono.ttf")))),
];

fn embedded_face(file: &'static [u8]) -> FontRef<'static> {
    #[cfg(feature = "small-fonts")]
    let file = super::font_packing::unpack(file).expect("the build has packed it").leak();
    FontRef::try_from_slice(file).expect("the embedded fonts are valid")
}

/// Frames and glyph caches name a font by its number, so one is never freed. This bounds them all, in bytes.
const MOST_LOADED: usize = 256 << 20;
static LOADED: RwLock<Vec<&'static LoadedFont>> = RwLock::new(Vec::new());

struct LoadedFont {
    face: FontRef<'static>,
    metrics: MetricsCache,
}

/// In the order of their digests.
const BUILT_IN: [Font; 4] = [Font::Sans, Font::Bold, Font::Mono, Font::Pixel];
static BUILT_IN_METRICS: [MetricsCache; BUILT_IN.len()] = [const { MetricsCache::new() }; _];

fn loaded_font(index: u16) -> Option<&'static LoadedFont> {
    LOADED.read().ok()?.get(usize::from(index)).copied()
}

thread_local! {
    /// By a font's place in `LOADED`, and a glyph.
    static OUTLINED: RefCell<FxHashMap<(u16, u16), bool>> = RefCell::default();
}

impl Font {
    pub fn load(name: &str, bytes: &[u8]) -> Result<Font> {
        let digest = crc32fast::hash(bytes);
        let mut loaded = LOADED.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = loaded.iter().position(|font| font.face.font_data() == bytes) {
            return Ok(Font::Own(index as u16, digest));
        }
        if loaded.len() == 1000
            || loaded.iter().map(|font| font.face.font_data().len()).sum::<usize>() + bytes.len()
                > MOST_LOADED
        {
            return Err(text!(
                "Trop de polices ont été chargées : relance le moteur.",
                "Too many fonts have been loaded: start the engine again."
            )
            .into());
        }
        let face = FontRef::try_from_slice(bytes)
            .and_then(|_| FontRef::try_from_slice(bytes.to_vec().leak()))
            .map_err(|_| {
                Fault::new(text!("La police {name} est illisible.", "The font {name} cannot be read."))
                    .hint(text!("Il faut un fichier TTF ou OTF.", "It must be a TTF or OTF file."))
            })?;
        loaded.push(Box::leak(Box::new(LoadedFont { face, metrics: MetricsCache::new() })));
        Ok(Font::Own(loaded.len() as u16 - 1, digest))
    }

    /// A number that is the same for this font in every process.
    #[inline]
    pub fn digest(self) -> u32 {
        match self {
            Font::Sans => 0,
            Font::Bold => 1,
            Font::Mono => 2,
            Font::Pixel => 3,
            Font::Own(_, digest) => digest,
        }
    }

    /// A small number that no other font has in this process.
    pub(super) fn number(self) -> u16 {
        match self {
            Font::Own(index, _) => BUILT_IN.len() as u16 + index,
            built_in => built_in.digest() as u16,
        }
    }

    /// The reverse, for drawing its glyphs. Its digest is lost.
    pub(super) fn of_number(number: u16) -> Font {
        let built_in = BUILT_IN.get(usize::from(number)).copied();
        built_in.unwrap_or_else(|| Font::Own(number - BUILT_IN.len() as u16, 0))
    }

    /// The pixel font has none, and gives the one that it falls back on.
    #[inline]
    pub(super) fn face(self) -> &'static FontRef<'static> {
        match self {
            Font::Sans | Font::Pixel => &FACES[0],
            Font::Bold => &FACES[1],
            Font::Mono => &FACES[2],
            Font::Own(index, _) => loaded_font(index).map_or_else(|| &*FACES[0], |font| &font.face),
        }
    }

    #[inline]
    pub(super) fn metrics(self) -> &'static MetricsCache {
        match self {
            Font::Own(index, _) => loaded_font(index).map_or(&BUILT_IN_METRICS[0], |font| &font.metrics),
            built_in => &BUILT_IN_METRICS[built_in.digest() as usize],
        }
    }

    #[inline]
    pub(super) fn em(self) -> f32 {
        self.face().units_per_em().unwrap_or(2048.0)
    }

    /// A font of colour emoji has glyphs, but as pictures that the engine does not read.
    #[inline]
    pub(super) fn has_outline(self, id: GlyphId) -> bool {
        let Font::Own(index, _) = self else { return true };
        let look = || self.face().outline(id).is_some();
        OUTLINED.with_borrow_mut(|known| *known.entry((index, id.0)).or_insert_with(look))
    }
}
