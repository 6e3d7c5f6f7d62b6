//! Tilesets: one image cut into tiles, or a collection of images.

use super::node::{Node, Record, damaged, plain};
use super::{LONGEST_SIDE, Reader, beside, within};
use crate::explain::{Fault, Result};
use crate::project::yaml::Value as Data;
use crate::text;

/// The bits of a cell that are its tile's number. The others say how it is flipped.
pub const NUMBER: u32 = 0x0fff_ffff;
const MOST_TILESETS: usize = 256;

pub struct Tileset {
    /// The number that its tile 0 has in the map.
    pub first: u32,
    /// No other of the map has it.
    pub name: String,
    /// None if it is written in the map.
    pub path: Option<String>,
    /// Where a tile object has its position, from 0 to 1 across and down.
    pub anchor: [f64; 2],
    pub record: Record,
}

pub fn in_no_tileset(number: u32) -> Fault {
    damaged(text!("La tuile {number} n'est dans aucun jeu de tuiles.", "The tile {number} is in no tileset."))
}

fn anchor(alignment: &str) -> [f64; 2] {
    if matches!(alignment, "" | "unspecified") {
        return [0.0, 1.0];
    }
    let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    [share("left", "right"), share("top", "bottom")]
}

fn side(node: Node, key: &str) -> Result<i64> {
    node.whole(key, 0..=LONGEST_SIDE, Some(0))
}

impl Reader<'_> {
    /// `entry` is in the map: the tileset itself, or its `source`.
    pub(super) fn add_tileset(&mut self, entry: Node, file: &str) -> Result<()> {
        let first = entry.whole("firstgid", 1..=NUMBER.into(), None)? as u32;
        if entry.has("source") {
            return self.add_file(first, file, entry.text("source"));
        }
        self.add(first, entry, file)
    }

    fn add_file(&mut self, first: u32, file: &str, source: &str) -> Result<()> {
        let (path, contents) = self.open(file, source)?;
        within(&contents, "tileset", |tileset| self.add(first, tileset, &path))?;
        self.files.push(path.clone());
        if let Some(added) = self.tilesets.last_mut() {
            added.path = Some(path);
        }
        Ok(())
    }

    /// The place in the list of the tileset that a template names. One that the map lacks is added.
    pub(super) fn tileset_named(&mut self, file: &str, source: &str) -> Result<usize> {
        let path = beside(file, source)?;
        if let Some(index) = self.tilesets.iter().position(|tileset| tileset.path.as_ref() == Some(&path)) {
            return Ok(index);
        }
        // No cell has so high a number.
        self.add_file(NUMBER + 1, file, source)?;
        Ok(self.tilesets.len() - 1)
    }

    /// The place in the list of the tileset that has a number of the map, and the tile's id there.
    pub(super) fn tile_numbered(&self, number: u32) -> Result<(usize, u32)> {
        let before = self.tilesets.iter().enumerate().filter(|(_, tileset)| tileset.first <= number);
        let (index, tileset) =
            before.max_by_key(|(_, tileset)| tileset.first).ok_or_else(|| in_no_tileset(number))?;
        Ok((index, number - tileset.first))
    }

    pub(super) fn take_tilesets(&mut self) -> Data {
        Data::Sequence(self.tilesets.drain(..).map(|tileset| tileset.record.into()).collect())
    }

    fn add(&mut self, first: u32, tileset: Node, file: &str) -> Result<()> {
        if self.tilesets.len() == MOST_TILESETS {
            return Err(text!(
                "Une carte a au plus {MOST_TILESETS} jeux de tuiles.",
                "A map has at most {MOST_TILESETS} tilesets."
            )
            .into());
        }
        let mut name = tileset.text("name").to_owned();
        if self.tilesets.iter().any(|other| other.name == name) {
            name = format!("{name} ({})", self.tilesets.len() + 1);
        }
        let mut record = Record::default();
        record.set("name", name.as_str());
        record.set("first", first);
        self.image(tileset, file, &mut record)?;
        let least = i64::from(record.get("image").is_some());
        let mut longest = 0;
        for (key, field) in [("tilewidth", "width"), ("tileheight", "height")] {
            let side = tileset.whole(key, least..=LONGEST_SIDE, None)?;
            longest = longest.max(side);
            record.set(field, side);
        }
        record.set("margin", side(tileset, "margin")?);
        record.set("spacing", side(tileset, "spacing")?);
        let offset = tileset.get("tileoffset");
        let (x, y) = (offset.number("x", 0.0)?, offset.number("y", 0.0)?);
        record.set("x", plain(x));
        record.set("y", plain(y));
        record.set("fills_cell", tileset.text("tilerendersize") == "grid");
        record.set("keeps_shape", tileset.text("fillmode") == "preserve-aspect-fit");
        record.set("properties", tileset.properties(file)?);
        if tileset.get("tiles").0.is_object() {
            return Err(damaged(text!(
                "Ce jeu de tuiles est dans le format JSON d'avant Tiled 1.2.",
                "This tileset is in the JSON format from before Tiled 1.2."
            )));
        }
        let mut tiles = Record::default();
        for tile in tileset.list("tiles") {
            longest = longest.max(side(tile, "imagewidth")?).max(side(tile, "imageheight")?);
            tiles.set(&tile.id("id")?.to_string(), self.tile(tile, file)?);
        }
        record.set("tiles", tiles);
        record.set("reach", plain(longest as f64 + x.abs().max(y.abs())));
        let anchor = anchor(tileset.text("objectalignment"));
        self.tilesets.push(Tileset { first, name, path: None, anchor, record });
        Ok(())
    }

    fn tile(&mut self, tile: Node, file: &str) -> Result<Record> {
        let mut record = Record::default();
        let mut fields = tile.properties(file)?;
        fields.set_some("class", tile.class());
        record.set("fields", fields);
        self.image(tile, file, &mut record)?;
        if tile.has("width") && tile.has("height") {
            let mut source = Record::default();
            for key in ["x", "y", "width", "height"] {
                source.set(key, side(tile, key)?);
            }
            record.set("source", source);
        }
        let mut frames = Vec::new();
        for frame in tile.list("animation") {
            let mut one = Record::default();
            one.set("id", frame.id("tileid")?);
            one.set("milliseconds", frame.id("duration")?);
            frames.push(one);
        }
        record.set_some("frames", (!frames.is_empty()).then_some(frames));
        Ok(record)
    }
}

impl Tileset {
    fn tile(&self, id: u32) -> Option<&Data> {
        self.record.get("tiles")?.get(id.to_string())
    }

    /// The class and the properties of one of its tiles.
    pub fn fields(&self, id: u32) -> Record {
        self.tile(id)
            .and_then(|tile| tile["fields"].as_mapping())
            .cloned()
            .map(Record::from)
            .unwrap_or_default()
    }

    /// For a tile object that gives none.
    pub fn tile_size(&self) -> [f64; 2] {
        ["width", "height"].map(|key| self.record.get(key).and_then(Data::as_f64).unwrap_or(0.0))
    }
}
