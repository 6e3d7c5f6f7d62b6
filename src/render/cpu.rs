//! The back end that needs no GPU: for pictures, for the browser, and for a window whose OpenGL is only software.

use std::ops::Range;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use rustc_hash::FxHashMap;
use tiny_skia::{IntSize, Pixmap};
use wide::i32x4;

use super::pixels::{
    Four, added, erased, multiplied, over, premultiplied, scaled, tinted, with_red_and_blue_swapped,
};
use super::raster::{Form, Raster, SPARE, firm, sharp, smooth};
use super::{Area, Blend, Color, Command, Edges, Frame, Glyph, Layer, Mask, Sprite, Turn, Typesetter, View};

/// In bytes. Past it, the glyphs are forgotten.
const MOST_GLYPHS: usize = 4 << 20;

/// Paints frames over one another, each fitted to the picture, on the first one's background.
pub fn paint(layers: &[&Frame], width: u32, height: u32) -> Option<Pixmap> {
    let size = IntSize::from_wh(width, height)?;
    let mut painter = Painter::default();
    Pixmap::from_vec(
        bytemuck::cast_slice(painter.paint(layers, width as usize, height as usize)).to_vec(),
        size,
    )
}

pub fn png(pixmap: &Pixmap) -> image::ImageResult<Vec<u8>> {
    encode_png(pixmap.data(), (pixmap.width(), pixmap.height()))
}

pub(super) fn encode_png(pixels: &[u8], (width, height): (u32, u32)) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(pixels, width, height, image::ExtendedColorType::Rgba8)?;
    Ok(bytes)
}

/// The columns and the rows of an area of whole pixels.
fn ranges(area: Area) -> (Range<usize>, Range<usize>) {
    let range = |start: f32, length: f32| {
        if area.is_empty() { 0..0 } else { start as usize..(start + length) as usize }
    };
    (range(area.x, area.width), range(area.y, area.height))
}

/// Which channel is in the lowest byte of a pixel. Blending treats the two alike.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    RedFirst,
    BlueFirst,
}

impl Order {
    /// Takes pixels that have red first.
    #[inline(always)]
    fn arranged(self, pixels: Four) -> Four {
        if self == Order::BlueFirst { with_red_and_blue_swapped(pixels) } else { pixels }
    }

    fn pixels_of(self, color: Color) -> Four {
        self.arranged(premultiplied(color))
    }
}

struct OpenLayer {
    layer: Layer,
    /// The pixels that it will be blended onto, and the room that there was.
    below: Vec<u32>,
    room_below: Area,
}

#[derive(Default)]
pub struct Painter {
    raster: Raster,
    /// The whole picture, or the pixels of the innermost layer.
    room: Area,
    /// As it was asked for, and what it leaves of the room.
    wanted_clip: Area,
    clip: Area,
    turn: Turn,
    /// Whether the picture must stay so. A canvas need not.
    is_opaque: bool,
    /// Of the pixels that are being painted.
    order: Order,
    layers: Vec<OpenLayer>,
    /// Pictures for layers to come, all clear.
    spare_layers: Vec<Vec<u32>>,
    /// By `Glyph::key`.
    glyphs: FxHashMap<u64, Option<Mask>>,
    glyph_bytes: usize,
}

impl Painter {
    /// As [`paint`]. Returns red, green, blue and 255 for each pixel, from the top row down.
    pub fn paint(&mut self, layers: &[&Frame], width: usize, height: usize) -> &[u32] {
        self.paint_in(Order::RedFirst, layers, width, height)
    }

    /// The same, with the channels in this order.
    pub fn paint_in(&mut self, order: Order, layers: &[&Frame], width: usize, height: usize) -> &[u32] {
        let layers: Vec<_> = layers.iter().map(|frame| self.flattened(frame)).collect();
        let Color([r, g, b, _]) = layers.first().map_or(Color::BLACK, |frame| frame.background);
        let [background, ..] = order.pixels_of(Color([r, g, b, 255])).to_array();
        self.order = order;
        self.raster.pixels.clear();
        self.raster.pixels.resize(width * height + SPARE, background);
        self.raster.width = width;
        self.room = Area::new(0.0, 0.0, width as f32, height as f32);
        self.raster.is_hard = false;
        self.is_opaque = true;
        for frame in &layers {
            self.frame(frame, View::fit(frame, self.room.width, self.room.height));
        }
        &self.raster.pixels[..width * height]
    }

    /// Paints a frame at its own size on some whole rows of premultiplied pixels, which start at row `top`.
    pub fn paint_over(&mut self, frame: &Frame, top: usize, mut pixels: Vec<u32>) -> Vec<u32> {
        let count = pixels.len();
        if frame.background.0[3] > 0 {
            pixels.fill(frame.background.pixel());
        }
        pixels.resize(count + SPARE, 0);
        let kept = std::mem::replace(&mut self.raster.pixels, pixels);
        self.raster.width = frame.size.0 as usize;
        self.raster.is_hard = frame.is_low_res;
        self.is_opaque = false;
        self.order = Order::RedFirst;
        self.room = Area { height: (count / self.raster.width) as f32, ..frame.area() };
        self.frame(frame, View { y: -(top as f32), ..View::SAME });
        let mut painted = std::mem::replace(&mut self.raster.pixels, kept);
        painted.truncate(count);
        painted
    }

    fn frame(&mut self, frame: &Frame, view: View) {
        self.turn = Turn::NONE;
        self.set_clip(view.clip(frame, None));
        for command in &frame.commands {
            self.draw(frame, view, command);
        }
        while !self.layers.is_empty() {
            self.end_layer();
        }
    }

    fn set_clip(&mut self, wanted: Area) {
        self.wanted_clip = wanted;
        self.clip = wanted.intersection(self.room);
        (self.raster.columns, self.raster.rows) = ranges(self.clip);
    }

    fn start_layer(&mut self, layer: Layer, view: View) {
        let mut clear = self.spare_layers.pop().unwrap_or_default();
        clear.resize(self.raster.pixels.len(), 0);
        let below = std::mem::replace(&mut self.raster.pixels, clear);
        self.layers.push(OpenLayer { layer, below, room_below: self.room });
        self.room = layer.pixels(view, self.room);
        self.set_clip(self.wanted_clip);
    }

    fn end_layer(&mut self) {
        let Some(OpenLayer { layer, below, room_below }) = self.layers.pop() else { return };
        let mut above = std::mem::replace(&mut self.raster.pixels, below);
        let area = std::mem::replace(&mut self.room, room_below);
        let opacity = Four::splat(Color::WHITE.fade(layer.opacity).0[3].into());
        let faded = |pixels| if layer.opacity < 1.0 { scaled(pixels, opacity) } else { pixels };
        let is_on_window = self.is_opaque && self.layers.is_empty();
        let kept_alpha = Four::splat(if is_on_window { 0xff00_0000 } else { 0 });
        let raster = &mut self.raster;
        match layer.blend {
            _ if area.is_empty() => {}
            Blend::Normal => raster.take_layer(&mut above, area, |above, below| over(faded(above), below)),
            Blend::Add => raster.take_layer(&mut above, area, |above, below| added(faded(above), below)),
            Blend::Multiply => {
                raster.take_layer(&mut above, area, |above, below| multiplied(faded(above), below))
            }
            Blend::Erase => {
                raster.take_layer(&mut above, area, |above, below| {
                    erased(faded(above), below) | below & kept_alpha
                });
            }
        }
        self.spare_layers.push(above);
        self.set_clip(self.wanted_clip);
    }

    fn draw(&mut self, frame: &Frame, view: View, command: &Command) {
        match command {
            Command::Turn(turn) => self.turn = turn.seen(view),
            Command::Clip(clip) => self.set_clip(view.clip(frame, *clip)),
            Command::Layer(layer) => self.start_layer(*layer, view),
            Command::EndLayer => self.end_layer(),
            Command::Veil(color) => {
                let (columns, rows) = ranges(self.room);
                rows.for_each(|row| self.raster.fill(row, columns.clone(), self.order.pixels_of(*color)));
            }
            Command::Gradient(gradient) => {
                let (form, centre) = gradient.placed(view, self.turn);
                let [x, y] = self.turn.point(centre);
                let colors = gradient.colors.map(|color| self.order.pixels_of(color));
                self.raster.gradient(form, Turn { x, y, ..self.turn }, colors, gradient.direction);
            }
            Command::Box { area, corner, outline, color } if self.raster.is_hard => {
                let (form, centre) = Form::placed_hard(*area, *corner, *outline, view, self.turn);
                let [x, y] = self.turn.point(centre);
                self.raster.turned(form, Turn { x, y, ..self.turn }, self.order.pixels_of(*color));
            }
            Command::Box { area, corner, outline, color } => {
                let (form, centre) = Form::placed(*area, *corner, *outline, *color, view, self.turn);
                let [x, y] = self.turn.point(centre);
                let color = self.order.pixels_of(*color);
                if self.turn == Turn::NONE || form.core == [0.0; 2] && self.turn.keeps_lengths() {
                    self.raster.upright(form, [x, y], color);
                } else {
                    self.raster.turned(form, Turn { x, y, ..self.turn }, color);
                }
            }
            Command::Line { from, to, width, color } => {
                let [from, to] = [from, to].map(|end| self.turn.point(view.point(*end)));
                let line = if self.raster.is_hard { Form::of_hard_line } else { Form::of_line };
                let (form, turn) = line(from, to, width * view.scale);
                self.raster.turned(form, turn, self.order.pixels_of(*color));
            }
            Command::Polygon { points, outline, color } => {
                let edges = if self.raster.is_hard { Edges::Hard } else { Edges::Soft(*color) };
                if let Some(mask) = Mask::polygon(points, *outline, edges, view, self.turn, self.clip) {
                    self.raster.mask(&mask, [0, 0], self.order.pixels_of(*color));
                }
            }
            Command::Text(label) => label.place(view, self.turn.inverse().bounds(self.clip), self),
            Command::Image(sprite) => self.sprite(sprite, sprite.placed(view, self.turn)),
        }
    }

    fn sprite(&mut self, sprite: &Sprite, area: Area) {
        if self.turn.bounds(area).intersection(self.clip).is_empty() {
            return;
        }
        let reduced = sprite.reduced(area);
        let sprite = reduced.as_ref().unwrap_or(sprite);
        let [left, top, width, height] = sprite.source.map(usize::from);
        let picture = sprite.picture.pixels();
        let pixels: &[[u8; 4]] = picture.data().as_chunks().0;
        let stride = picture.width() as usize;
        let pixels = &pixels[top * stride + left..];
        let tint = sprite.color();
        let is_tinted = tint != Color::WHITE;
        let tint = premultiplied(tint);
        let order = self.order;
        let finished = |color| order.arranged(if is_tinted { tinted(color, tint) } else { color });
        let is_plain = self.turn == Turn::NONE
            && sprite.flipped == [false; 2]
            && [area.width, area.height] == [width as f32, height as f32];
        if is_plain {
            let corner = [area.x as i32, area.y as i32];
            return self
                .raster
                .lay(corner, [width, height, stride], pixels, |four| finished(bytemuck::cast(four)));
        }
        // The edge of the picture that comes first, and how fast the rest goes by.
        let axis = |start: f32, length: f32, count: usize, flipped| match flipped {
            true => (start + length, -(count as f32) / length),
            false => (start, count as f32 / length),
        };
        let across = axis(area.x, area.width, width, sprite.flipped[0]);
        let down = axis(area.y, area.height, height, sprite.flipped[1]);
        let pixel = |x: i32, y: i32| {
            let (x, y) = ((x.max(0) as usize).min(width - 1), (y.max(0) as usize).min(height - 1));
            u32::from_le_bytes(pixels[y * stride + x])
        };
        if sprite.crisp && self.turn == Turn::NONE {
            let source_row = |y: f32| ((y - down.0) * down.1) as i32;
            return self.raster.enlarge(area, source_row, |x, row| {
                finished(sharp(((x - across.0) * across.1).fast_trunc_int(), i32x4::splat(row), &pixel))
            });
        }
        self.raster.shade(area, self.turn, |x, y| {
            let (x, y) = ((x - across.0) * across.1, (y - down.0) * down.1);
            finished(if sprite.crisp {
                sharp(x.fast_trunc_int(), y.fast_trunc_int(), &pixel)
            } else {
                smooth(x, y, &pixel)
            })
        });
    }
}

impl Typesetter for Painter {
    fn glyph(&mut self, glyph: Glyph, [x, y]: [i32; 2], color: Color) {
        let color = self.order.pixels_of(color);
        if self.glyph_bytes > MOST_GLYPHS {
            self.glyphs.clear();
            self.glyph_bytes = 0;
        }
        let known = self.glyphs.entry(glyph.key()).or_insert_with(|| {
            let mask = glyph.mask();
            self.glyph_bytes += 64 + mask.as_ref().map_or(0, |mask| mask.alpha.len());
            mask
        });
        let Some(mask) = known else { return };
        if self.turn == Turn::NONE {
            return self.raster.mask(mask, [x, y], color);
        }
        let area = Area::new((x + mask.x) as f32, (y + mask.y) as f32, mask.width as f32, mask.height as f32);
        let alpha = |x: i32, y: i32| match (x as usize, y as usize) {
            (x, y) if x < mask.width && y < mask.height => mask.alpha[y * mask.width + x].into(),
            _ => 0,
        };
        let is_hard = self.raster.is_hard;
        self.raster.shade(area, self.turn, |x, y| {
            scaled(color, firm(is_hard, smooth(x - area.x, y - area.y, &alpha)))
        });
    }

    fn emoji(&mut self, sprite: &Sprite) {
        self.sprite(sprite, sprite.area);
    }
}
