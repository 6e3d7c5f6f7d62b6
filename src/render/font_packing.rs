//! Rearranges a TrueType font so that it compresses a quarter better, and back. The browser player's fonts are kept so.
//!
//! A font stores the flags and the coordinates of each glyph side by side. Here each kind of value has a table of its
//! own, in which xz finds far more that is alike. Hints are dropped, and so are the glyphs' boxes, which our painter
//! works out from their points. `build/fonts.rs` also compiles this file, so it uses nothing else of the engine.

use std::collections::BTreeMap;

type Tables = BTreeMap<[u8; 4], Vec<u8>>;

/// The tables that stand for `glyf` and `loca`. For each glyph, its number of contours or else `COMPOSITE`; for each
/// contour, its number of points; for each point, its kind; for each move, its low byte; for a long one, its high byte
/// too; and the glyphs that are made of others, each after its length.
const STREAMS: [[u8; 4]; 6] = [*b"Glyp", *b"Cont", *b"Kind", *b"Lows", *b"High", *b"Comp"];
const COMPOSITE: u16 = u16::MAX;
/// A high byte below this is part of the kind.
const LONG: u8 = 4;
/// How many kinds of move there are along one axis: none, and each sign with each high byte up to `LONG`.
const MOVES: u8 = 1 + 2 * (LONG + 1);
/// Where `head` says whether `loca` has offsets of four bytes.
const LOCA_FORMAT: usize = 51;

// The flags of a point in `glyf`. The last two are for x, and those for y are twice as much.
const ON_CURVE: u8 = 1;
const REPEATS: u8 = 8;
const IS_SHORT: u8 = 2;
const IS_SAME_OR_POSITIVE: u8 = 16;

/// Each read is `None` past the end.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes([self.byte()?, self.byte()?]))
    }

    fn long(&mut self) -> Option<usize> {
        Some(usize::from(self.word()?) << 16 | usize::from(self.word()?))
    }
}

fn tables_of(font: &[u8]) -> Option<Tables> {
    let table = |index: u16| {
        let record = font.get(12 + 16 * usize::from(index)..)?;
        let mut place = Reader(record.get(8..)?);
        let contents = font.get(place.long()?..)?.get(..place.long()?)?;
        Some((*record.first_chunk()?, contents.to_vec()))
    };
    (0..Reader(font.get(4..)?).word()?).map(table).collect()
}

/// Without the checksums and the aids to searching, which no reader of ours looks at.
fn font_of(tables: &Tables) -> Vec<u8> {
    let mut font = [&[0, 1, 0, 0][..], &(tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let mut start = font.len() + 16 * tables.len();
    for (tag, table) in tables {
        font.extend(
            [*tag, [0; 4], (start as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()].concat(),
        );
        start += table.len();
    }
    tables.values().for_each(|table| font.extend(table));
    font
}

/// The moves of a glyph's points along x, or with an `axis` of 1 along y.
fn read_moves(glyph: &mut Reader, flags: &[u8], axis: u8) -> Option<Vec<i16>> {
    let read = |flags: &u8| match (flags & IS_SHORT << axis != 0, flags & IS_SAME_OR_POSITIVE << axis != 0) {
        (true, true) => glyph.byte().map(i16::from),
        (true, false) => glyph.byte().map(|size| -i16::from(size)),
        (false, true) => Some(0),
        (false, false) => glyph.word().map(u16::cast_signed),
    };
    flags.iter().map(read).collect()
}

fn pack_glyph(
    bytes: &[u8],
    [glyphs, contours, kinds, lows, highs, composites]: &mut [Vec<u8>; 6],
) -> Option<()> {
    let count = Reader(bytes).word().unwrap_or(0);
    glyphs.extend(count.to_be_bytes());
    if count == 0 {
        return Some(());
    }
    let mut glyph = Reader(bytes.get(10..)?);
    if count == COMPOSITE {
        composites.extend((glyph.0.len() as u16).to_be_bytes());
        composites.extend(glyph.0);
        return Some(());
    }
    let mut points = 0;
    for _ in 0..count {
        let end = glyph.word()? + 1;
        contours.extend((end - points).to_be_bytes());
        points = end;
    }
    let hints = glyph.word()?;
    glyph.0 = glyph.0.get(hints.into()..)?;
    let mut flags = Vec::new();
    while flags.len() < points.into() {
        let next = glyph.byte()?;
        let repeats = if next & REPEATS != 0 { glyph.byte()? } else { 0 };
        flags.extend((0..=repeats).map(|_| next));
    }
    let across = read_moves(&mut glyph, &flags, 0)?;
    let down = read_moves(&mut glyph, &flags, 1)?;
    let mut pack_move = |distance: i16| {
        let [high, low] = distance.unsigned_abs().to_be_bytes();
        if distance == 0 {
            return 0;
        }
        lows.push(low);
        highs.extend((high >= LONG).then_some(high));
        1 + u8::from(distance < 0) + 2 * high.min(LONG)
    };
    for ((flags, x), y) in flags.iter().zip(across).zip(down) {
        kinds.push((pack_move(x) * MOVES + pack_move(y)) * 2 + (flags & ON_CURVE));
    }
    Some(())
}

/// `None` unless the font has TrueType outlines.
pub fn pack(font: &[u8]) -> Option<Vec<u8>> {
    let mut tables = tables_of(font)?;
    let glyphs = tables.remove(b"glyf")?;
    let offsets = tables.remove(b"loca")?;
    let are_long = *tables.get(b"head")?.get(LOCA_FORMAT)? == 1;
    let mut offsets = Reader(&offsets);
    let next = || if are_long { offsets.long() } else { offsets.word().map(|half| 2 * usize::from(half)) };
    let mut streams = Default::default();
    for ends in std::iter::from_fn(next).collect::<Vec<_>>().windows(2) {
        pack_glyph(glyphs.get(ends[0]..ends[1])?, &mut streams)?;
    }
    tables.extend(STREAMS.into_iter().zip(streams));
    Some(font_of(&tables))
}

// A page makes half a million of these calls as it starts, in code that is otherwise compiled for size.
#[inline(always)]
fn unpack_move(kind: u8, lows: &mut Reader, highs: &mut Reader) -> Option<i16> {
    let Some(kind) = kind.checked_sub(1) else { return Some(0) };
    let high = if kind / 2 == LONG { highs.byte()? } else { kind / 2 };
    let size = i16::from_be_bytes([high, lows.byte()?]);
    Some(if kind % 2 == 1 { -size } else { size })
}

/// Adds the next glyph to `out`, with every move in two bytes.
fn unpack_glyph(
    count: u16,
    [_, contours, kinds, lows, highs, composites]: &mut [Reader; 6],
    out: &mut Vec<u8>,
) -> Option<()> {
    out.extend(count.to_be_bytes());
    out.extend([0; 8]);
    if count == COMPOSITE {
        let length = usize::from(composites.word()?);
        out.extend(composites.0.split_off(..length)?);
        return Some(());
    }
    let mut points = 0;
    for _ in 0..count {
        points += contours.word()?;
        out.extend((points - 1).to_be_bytes());
    }
    // No hints.
    out.extend([0; 2]);

    // All the flags come first, then all the moves along x, then those along y.
    let points = usize::from(points);
    let start = out.len();
    out.resize(start + 5 * points, 0);
    let (flags, moves) = out[start..].split_at_mut(points);
    let (across, down) = moves.as_chunks_mut().0.split_at_mut(points);
    for (point, kind) in kinds.0.split_off(..points)?.iter().enumerate() {
        flags[point] = kind & ON_CURVE;
        across[point] = unpack_move(kind / 2 / MOVES, lows, highs)?.to_be_bytes();
        down[point] = unpack_move(kind / 2 % MOVES, lows, highs)?.to_be_bytes();
    }
    Some(())
}

/// `None` unless [`pack`] made these bytes.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut tables = tables_of(packed)?;
    let streams = STREAMS.map(|tag| tables.remove(&tag).unwrap_or_default());
    let mut streams = streams.each_ref().map(|stream| Reader(stream));
    let mut glyphs = Vec::new();
    let mut offsets = vec![0; 4];
    while let Some(count) = streams[0].word() {
        if count != 0 {
            unpack_glyph(count, &mut streams, &mut glyphs)?;
        }
        offsets.extend((glyphs.len() as u32).to_be_bytes());
    }
    *tables.get_mut(b"head")?.get_mut(LOCA_FORMAT)? = 1;
    tables.extend([(*b"glyf", glyphs), (*b"loca", offsets)]);
    Some(font_of(&tables))
}

#[cfg(test)]
mod tests {
    use ab_glyph::{Font, FontRef, GlyphId};

    #[test]
    fn every_glyph_of_our_fonts_comes_back_as_it_was() {
        for bytes in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
            let unpacked = super::unpack(&super::pack(bytes).unwrap()).unwrap();
            let [before, after] = [bytes, &unpacked].map(|bytes| FontRef::try_from_slice(bytes).unwrap());
            assert!(before.codepoint_ids().eq(after.codepoint_ids()));
            for id in (0..before.glyph_count() as u16).map(GlyphId) {
                let described = |font: &FontRef| {
                    let after_a_t = font.kern_unscaled(font.glyph_id('T'), id);
                    format!("{:?} {} {after_a_t}", font.outline(id), font.h_advance_unscaled(id))
                };
                assert_eq!(described(&before), described(&after), "{id:?}");
            }
        }
    }
}
