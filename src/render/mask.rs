//! Coverage bitmaps. Glyphs and polygons reach both back ends in this form.

use tiny_skia::{FillRule, LineJoin, PathBuilder, Stroke, Transform};

use super::edges::coverage_gain;
use super::{Area, Color, Turn, View};

#[derive(Clone, Copy, PartialEq)]
pub enum Edges {
    /// For a shape of this colour: see `edges.rs`.
    Soft(Color),
    Hard,
}

pub struct Mask {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub alpha: Vec<u8>,
}

impl Mask {
    /// The part of a polygon that falls within `clip`, in pixels.
    pub fn polygon(
        points: &[[f32; 2]],
        outline: f32,
        edges: Edges,
        view: View,
        turn: Turn,
        clip: Area,
    ) -> Option<Mask> {
        let mut points: Vec<_> = points.iter().map(|point| view.point(*point)).collect();
        let mut builder = PathBuilder::new();
        for &[x, y] in &points {
            if builder.is_empty() { builder.move_to(x, y) } else { builder.line_to(x, y) }
        }
        builder.close();
        let mut path = builder.finish()?;
        if outline > 0.0 {
            let width = outline * view.scale;
            path = path.stroke(&Stroke { width, line_join: LineJoin::Round, ..Stroke::default() }, 1.0)?;
        }
        let Turn { across, down, x, y } = turn;
        let path = path.transform(Transform::from_row(across[0], across[1], down[0], down[1], x, y))?;
        points.iter_mut().for_each(|point| *point = turn.point(*point));
        let bounds = path.bounds();
        let around =
            Area::new(bounds.x() - 1.0, bounds.y() - 1.0, bounds.width() + 2.0, bounds.height() + 2.0);
        let area = around.intersection(clip).rounded();
        let mut mask = tiny_skia::Mask::new(area.width as u32, area.height as u32)?;
        let shift = Transform::from_translate(-area.x, -area.y);
        // A hard outline is cut from a soft one, which leaves it no gap.
        mask.fill_path(&path, FillRule::Winding, edges != Edges::Hard || outline > 0.0, shift);
        let gain = match edges {
            Edges::Soft(color) if outline == 0.0 => (128.0 * coverage_gain(&points, color)) as u16,
            _ => 128,
        };
        if gain > 128 {
            for covered in mask.data_mut() {
                *covered = (u16::from(*covered) * gain / 128).min(255) as u8;
            }
        }
        if gain == 256 {
            // Where several meet at a point, none covers half of its pixel.
            mask.fill_path(&path, FillRule::Winding, false, shift);
        }
        let (width, height) = (mask.width() as usize, mask.height() as usize);
        Some(Mask { x: area.x as i32, y: area.y as i32, width, height, alpha: mask.take() })
    }

    /// The stretches of equal coverage that are not empty, as rows one pixel high.
    pub fn runs(&self, dx: i32, dy: i32) -> impl Iterator<Item = (Area, u8)> {
        self.alpha.chunks(self.width).zip(self.y + dy..).flat_map(move |(row, y)| {
            let runs = row.chunk_by(|a, b| a == b).scan(self.x + dx, move |x, run| {
                let start = std::mem::replace(x, *x + run.len() as i32);
                Some((Area::new(start as f32, y as f32, run.len() as f32, 1.0), run[0]))
            });
            runs.filter(|(_, alpha)| *alpha > 0)
        })
    }
}
