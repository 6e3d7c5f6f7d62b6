//! Finds room for rectangles in a square, on shelves that each hold rectangles of about one height.

/// A shelf's height is a multiple of this, so that the glyphs of one text share a few shelves.
const HEIGHT_STEP: u16 = 8;

struct Shelf {
    top: u16,
    height: u16,
    width_used: u16,
}

pub struct Shelves {
    side: u16,
    /// From the top down.
    shelves: Vec<Shelf>,
}

impl Shelves {
    pub fn new(side: u16) -> Shelves {
        Shelves { side, shelves: Vec::new() }
    }

    pub fn side(&self) -> u16 {
        self.side
    }

    /// The top left corner of the room that was taken, or `None` when there is none left.
    pub fn take(&mut self, [width, height]: [u16; 2]) -> Option<[u16; 2]> {
        let height = height.next_multiple_of(HEIGHT_STEP);
        let fits = |shelf: &Shelf| {
            (height..=height + height / 2).contains(&shelf.height) && shelf.width_used + width <= self.side
        };
        let index = self.shelves.iter().position(fits).or_else(|| self.add_shelf(height))?;
        let shelf = &mut self.shelves[index];
        let corner = [shelf.width_used, shelf.top];
        shelf.width_used += width;
        Some(corner)
    }

    fn add_shelf(&mut self, height: u16) -> Option<usize> {
        let top = self.shelves.last().map_or(0, |last| last.top + last.height);
        if top + height > self.side {
            return None;
        }
        self.shelves.push(Shelf { top, height, width_used: 0 });
        Some(self.shelves.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Area;

    #[test]
    fn rectangles_stay_inside_and_apart_and_fill_most_of_the_square() {
        let mut shelves = Shelves::new(512);
        let mut taken: Vec<Area> = Vec::new();
        for number in 0..2000 {
            let [width, height] = [1 + number * 7 % 61, 1 + number * 13 % 47];
            let Some([x, y]) = shelves.take([width, height]) else { continue };
            assert!(x + width <= 512 && y + height <= 512);
            let area = Area::new(x.into(), y.into(), width.into(), height.into());
            assert!(taken.iter().all(|other| other.intersection(area).is_empty()));
            taken.push(area);
        }
        let filled: f32 = taken.iter().map(|area| area.width * area.height).sum();
        assert!(filled > 0.6 * 512.0 * 512.0, "{filled}");
    }
}
