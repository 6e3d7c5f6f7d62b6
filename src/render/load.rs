//! How much a frame asks of whoever paints it, and the limits on that.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::layer::around;
use super::{Area, Command, Label, Picture, Turn};

const MOST_SHAPES: usize = 1_000_000;
/// In bytes. Smaller pictures are not counted.
const LARGE_PICTURE: usize = 256 << 10;
/// How many blended pixels it takes as long to paint as one pixel of a picture, of a glyph or of a polygon, and as
/// one row of a polygon's edge.
const PICTURE_COST: f32 = 4.0;
const GLYPH_COST: f32 = 4.0;
const POLYGON_COST: f32 = 2.0;
const EDGE_COST: f32 = 60.0;
/// The same for one pixel of a gradient or of a layer.
const BLEND_COST: f32 = 2.0;
const PIXELS_A_UNIT: f64 = 64.0;
const LARGEST_GLYPH: f32 = 2048.0;

/// The limit that a frame has gone past.
#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
    Shapes,
    Paint,
    Pictures,
}

#[derive(Clone)]
pub struct Load {
    /// A long text or polygon counts for more than one.
    shapes: usize,
    /// In pixels of the frame.
    painted: f64,
    large_pictures: Vec<Rc<Picture>>,
    /// Those of the frame before, which will probably be drawn again.
    earlier_pictures: Vec<Rc<Picture>>,
    /// The digests of the canvases that it shows, and what their pictures take. Each change makes another.
    canvases: FxHashSet<u32>,
    canvas_bytes: usize,
    /// How many times the whole frame may be painted over, and what its pictures may take.
    most_screens: f64,
    most_picture_bytes: usize,
    excess: Option<Excess>,
}

impl Default for Load {
    fn default() -> Load {
        Load {
            shapes: 0,
            painted: 0.0,
            large_pictures: Vec::new(),
            earlier_pictures: Vec::new(),
            canvases: FxHashSet::default(),
            canvas_bytes: 0,
            most_screens: f64::INFINITY,
            most_picture_bytes: usize::MAX,
            excess: None,
        }
    }
}

/// The pixels of an area that are in sight.
#[inline(always)]
fn covered(area: Area, turn: &Turn, sight: Area) -> f32 {
    let whole = area.width * area.height;
    // A million of these are no trouble, so it is not worth finding out.
    if whole < sight.width * sight.height / 1000.0 {
        return 0.0;
    }
    whole.min(seen_of([area.x, area.y], [area.width, area.height], turn, [sight.width, sight.height]))
}

/// Pairs are passed in registers. An `Area` would be written to memory for each shape, even when this is not called.
#[inline(never)]
fn seen_of([x, y]: [f32; 2], [width, height]: [f32; 2], turn: &Turn, [across, down]: [f32; 2]) -> f32 {
    let seen = turn.bounds(Area::new(x, y, width, height)).intersection(Area::new(0.0, 0.0, across, down));
    seen.width * seen.height
}

fn of_polygon(points: &[[f32; 2]], turn: &Turn, sight: Area) -> f32 {
    let turned = points.iter().map(|point| turn.point(*point));
    let seen = around(turned.clone()).intersection(sight);
    let mut rows = 0.0;
    let mut previous_y = points.last().map_or(0.0, |point| turn.point(*point)[1]);
    for [_, y] in turned {
        rows += (y - previous_y).abs().min(sight.height);
        previous_y = y;
    }
    if seen.is_empty() { 0.0 } else { POLYGON_COST * seen.width * seen.height + EDGE_COST * rows }
}

#[inline(always)]
fn of_label(label: &Label, sight: Area) -> f32 {
    let size = label.style.size.min(LARGEST_GLYPH);
    let near_sight = (sight.width + 3.0 * size) * (sight.height + 3.0 * size);
    GLYPH_COST * near_sight.min(label.text.len() as f32 * size * size / 2.0)
}

impl Load {
    pub fn set_limits(&mut self, most_screens: f64, most_picture_bytes: usize) {
        self.most_screens = most_screens;
        self.most_picture_bytes = most_picture_bytes;
    }

    pub fn start_frame(&mut self) {
        self.shapes = 0;
        self.painted = 0.0;
        self.excess = None;
        self.canvases.clear();
        self.canvas_bytes = 0;
        if !self.large_pictures.is_empty() {
            self.earlier_pictures = std::mem::take(&mut self.large_pictures);
        }
    }

    #[inline]
    pub fn excess(&self) -> Option<Excess> {
        self.excess
    }

    /// Those of this frame and of the last.
    pub fn large_pictures(&self) -> impl Iterator<Item = &Rc<Picture>> {
        self.large_pictures.iter().chain(&self.earlier_pictures)
    }

    /// Counts a command that is drawn under a turn, and says whether the frame is still within its limits.
    pub fn admits(&mut self, command: &Command, turn: &Turn, frame: Area) -> bool {
        match command {
            Command::Box { area, outline, .. } => self.admits_box(*area, *outline, turn, frame),
            Command::Gradient(gradient) => {
                self.count(1, BLEND_COST * covered(gradient.area, turn, frame), frame)
            }
            Command::Line { from, to, width, .. } => self.admits_line(*from, *to, *width, frame),
            Command::Polygon { points, .. } => {
                self.count(1 + points.len(), of_polygon(points, turn, frame), frame)
            }
            Command::Text(label) => self.admits_label(label, frame),
            Command::Image(sprite) => self.admits_picture(&sprite.picture, sprite.area, turn, frame),
            Command::Veil(_) => self.count(1, frame.width * frame.height, frame),
            Command::Clip(_) | Command::Turn(_) | Command::Layer(_) | Command::EndLayer => {
                self.count(1, 0.0, frame)
            }
        }
    }

    #[inline(always)]
    pub fn admits_box(&mut self, area: Area, outline: f32, turn: &Turn, frame: Area) -> bool {
        let mut pixels = covered(area, turn, frame);
        if outline > 0.0 && *turn == Turn::NONE {
            pixels = pixels.min(2.0 * (area.width + area.height) * (outline + 8.0));
        }
        self.count(1, pixels, frame)
    }

    #[inline(always)]
    pub fn admits_line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, frame: Area) -> bool {
        let length = (to[0] - from[0]).abs() + (to[1] - from[1]).abs() + width;
        let pixels = length.min(frame.width + frame.height) * (width + 4.0);
        self.count(1, pixels.min(frame.width * frame.height), frame)
    }

    #[inline(always)]
    pub fn admits_label(&mut self, label: &Label, frame: Area) -> bool {
        self.count(1 + label.text.len() / 4, of_label(label, frame), frame)
    }

    #[inline(always)]
    pub fn admits_picture(&mut self, picture: &Rc<Picture>, area: Area, turn: &Turn, frame: Area) -> bool {
        if !self.count(1, PICTURE_COST * covered(area, turn, frame), frame) {
            return false;
        }
        if picture.is_of_canvas() || picture.bytes_decoded() >= LARGE_PICTURE {
            self.add_counted_picture(picture);
        }
        self.excess.is_none()
    }

    /// Says whether the frame is still within its limits.
    #[inline(always)]
    fn count(&mut self, shapes: usize, pixels: f32, frame: Area) -> bool {
        if self.excess.is_some() {
            return false;
        }
        self.shapes += shapes;
        self.painted += f64::from(pixels);
        if self.shapes > MOST_SHAPES {
            self.excess = Some(Excess::Shapes);
        } else if self.painted > self.most_screens * f64::from(frame.width * frame.height) {
            self.excess = Some(Excess::Paint);
        }
        self.excess.is_none()
    }

    /// The blending of a layer that has ended.
    pub fn count_layer(&mut self, reach: Option<Area>, frame: Area) {
        self.painted += f64::from(BLEND_COST * covered(reach.unwrap_or(frame), &Turn::NONE, frame));
    }

    fn add_counted_picture(&mut self, picture: &Rc<Picture>) {
        if picture.is_of_canvas() {
            if !self.canvases.insert(picture.digest()) {
                return;
            }
            self.canvas_bytes += picture.bytes_decoded();
        } else if self.large_pictures.iter().rev().any(|known| known == picture) {
            return;
        } else {
            self.large_pictures.push(picture.clone());
        }
        let of_files: usize = self.large_pictures.iter().map(|picture| picture.bytes_decoded()).sum();
        if of_files + self.canvas_bytes > self.most_picture_bytes {
            self.excess = Some(Excess::Pictures);
        }
    }

    /// How long painting all this takes, in the watchdog's units of work.
    pub fn work(&self) -> usize {
        (self.painted / PIXELS_A_UNIT) as usize + 10 * self.shapes
    }
}
