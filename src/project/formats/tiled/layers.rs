//! Layers: of tiles, of objects, of one image, or of other layers.

use super::node::{Node, Record, damaged, plain};
use super::tilesets::NUMBER;
use super::{Reader, encoding, unsupported};
use crate::explain::Result;
use crate::geometry::grid::Block;
use crate::project::cells::{Cells, MOST_CELLS, too_many_cells};
use crate::text;

const DEEPEST_GROUP: usize = 16;
const MOST_LAYERS: usize = 1000;
/// In cells.
const FARTHEST: i64 = 1 << 26;

/// The groups that a layer is in: how many, and the sum of their offsets.
#[derive(Clone, Copy, Default)]
pub struct Around {
    depth: usize,
    offset: [f64; 2],
}

/// The cells that a map, a layer or a chunk covers, from a corner.
pub fn block_of(node: Node, [left, top]: [i64; 2]) -> Result<Block> {
    let columns = node.whole("width", 0..=FARTHEST, None)?;
    let rows = node.whole("height", 0..=FARTHEST, None)?;
    Ok(Block::new([left, top, left + columns - 1, top + rows - 1]))
}

fn block_of_chunk(chunk: Node) -> Result<Block> {
    let start = |key| chunk.whole(key, -FARTHEST..=FARTHEST, Some(0));
    block_of(chunk, [start("x")? + 1, start("y")? + 1])
}

impl Reader<'_> {
    /// The keys of the layers of a map or of a group, from the lowest.
    pub(super) fn layers(&mut self, holder: Node, file: &str, around: Around) -> Result<Vec<String>> {
        holder.list("layers").map(|layer| self.layer(layer, file, around)).collect()
    }

    fn layer(&mut self, layer: Node, file: &str, around: Around) -> Result<String> {
        if around.depth > DEEPEST_GROUP || self.parts.len() - self.object_count >= MOST_LAYERS {
            return Err(text!(
                "Une carte a au plus {MOST_LAYERS} calques, dans au plus {DEEPEST_GROUP} groupes l'un dans l'autre.",
                "A map has at most {MOST_LAYERS} layers, in at most {DEEPEST_GROUP} groups inside one another."
            )
            .into());
        }
        let name = layer.text("name");
        let mode = layer.text("mode");
        if !matches!(mode, "" | "normal") {
            return Err(unsupported(
                text!(
                    "le mode de fusion {mode} du calque {name}",
                    "the blend mode {mode} of the layer {name}"
                ),
                text!(
                    "Remets-le à Normal, et dessine ce calque dans gfx.layer.",
                    "Set it back to Normal, and draw that layer inside gfx.layer."
                ),
            ));
        }
        let key = self.new_key("layer", layer.id("id")?);
        let mut record = Record::default();
        record.set("name", name);
        record.set_some("class", layer.has("class").then(|| layer.text("class")));
        record.set("visible", layer.flag("visible", true));
        record.set("opacity", plain(layer.number("opacity", 1.0)?));
        let (x, y) = (layer.number("offsetx", 0.0)?, layer.number("offsety", 0.0)?);
        let inside = Around { depth: around.depth + 1, offset: [around.offset[0] + x, around.offset[1] + y] };
        record.set("x", plain(x));
        record.set("y", plain(y));
        record.set("parallax_x", plain(layer.number("parallaxx", 1.0)?));
        record.set("parallax_y", plain(layer.number("parallaxy", 1.0)?));
        record.set_some("color", layer.color("tintcolor")?);
        record.set("properties", layer.properties(file)?);
        match layer.choice("type", &["tilelayer", "objectgroup", "imagelayer", "group"])? {
            "tilelayer" => record.set("cells", self.cells(layer)?.packed()),
            "group" => record.set("layers", self.layers(layer, file, inside)?),
            "imagelayer" => {
                self.image(layer, file, &mut record)?;
                record.set("repeat_x", layer.flag("repeatx", false));
                record.set("repeat_y", layer.flag("repeaty", false));
            }
            _ => {
                record.set("by_height", layer.text("draworder") != "index");
                let objects = layer.list("objects").map(|object| self.object(object, file, inside.offset));
                record.set("objects", objects.collect::<Result<Vec<_>>>()?);
            }
        }
        self.parts.set(&key, record);
        Ok(key)
    }

    fn count_cells(&mut self, count: Option<usize>) -> Result<()> {
        let total = count.and_then(|count| count.checked_add(self.cell_count));
        self.cell_count = total.filter(|total| *total <= MOST_CELLS).ok_or_else(too_many_cells)?;
        Ok(())
    }

    fn cells(&mut self, layer: Node) -> Result<Cells> {
        let name = layer.text("name");
        let mut pieces = Vec::new();
        for chunk in layer.list("chunks") {
            pieces.push((chunk, block_of_chunk(chunk)?));
        }
        // An empty layer of an infinite map has no chunk.
        let is_blank = layer.get("data").0.as_str().map_or(!layer.has("data"), |data| data.trim().is_empty());
        if pieces.is_empty() && !is_blank {
            pieces.push((layer, block_of(layer, [1, 1])?));
        }
        let whole = pieces.iter().fold(Block::NOTHING, |whole, (_, block)| whole.with(*block));
        // Chunks that overlap count each time.
        let sum = pieces.iter().try_fold(0_usize, |sum, (_, block)| sum.checked_add(block.count()?));
        self.count_cells(whole.count().zip(sum).map(|(whole, sum)| whole.max(sum)))?;

        let mut cells = Cells::empty(whole)?;
        for (holder, block) in pieces {
            let (columns, rows) = (block.columns(), block.rows());
            let numbers = encoding::numbers(layer, holder, columns * rows)?.ok_or_else(|| {
                damaged(text!(
                    "Les données du calque {name} sont abîmées : il faut {columns} × {rows} numéros de tuiles.",
                    "The data of the layer {name} is damaged: it needs {columns} × {rows} tile numbers."
                ))
            })?;
            for (numbers, row) in numbers.chunks(columns.max(1)).zip(block.top..) {
                let start = whole.index(block.left, row).unwrap_or(0);
                if let Some(place) = cells.kinds.get_mut(start..start + numbers.len()) {
                    place.copy_from_slice(numbers);
                }
            }
        }
        let first = self.tilesets.iter().map(|tileset| tileset.first).min().unwrap_or(u32::MAX);
        for kind in &mut cells.kinds {
            match *kind & NUMBER {
                0 => *kind = 0,
                number if number < first => return Err(super::tilesets::in_no_tileset(number)),
                _ => {}
            }
        }
        self.used = self.used.with(cells.used());
        Ok(cells)
    }
}
