//! The back end that needs no GPU: for pictures, for the browser, and for a window whose OpenGL is only software.

use std::collections::HashMap;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use tiny_skia::{IntSize, Pixmap};

use super::pixels::{Four, premultiplied, scaled, tinted};
use super::raster::{Form, Raster, SPARE, sharp, smooth};
use super::{Area, Color, Command, Frame, Glyph, Mask, Sprite, Turn, View};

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

pub struct Painter {
    raster: Raster,
    clip: Area,
    turn: Turn,
    glyphs: HashMap<Glyph, Option<Mask>>,
    glyph_bytes: usize,
}

impl Default for Painter {
    fn default() -> Painter {
        let raster = Raster { pixels: Vec::new(), width: 0, columns: 0..0, rows: 0..0 };
        Painter {
            raster,
            clip: Area::new(0.0, 0.0, 0.0, 0.0),
            turn: Turn::NONE,
            glyphs: HashMap::new(),
            glyph_bytes: 0,
        }
    }
}

impl Painter {
    /// As [`paint`]. Returns red, green, blue and 255 for each pixel, from the top row down.
    pub fn paint(&mut self, layers: &[&Frame], width: usize, height: usize) -> &mut [u32] {
        let Color([r, g, b, _]) = layers.first().map_or(Color::BLACK, |frame| frame.background);
        self.raster.pixels.clear();
        self.raster.pixels.resize(width * height + SPARE, u32::from_le_bytes([r, g, b, 255]));
        self.raster.width = width;
        let whole = Area::new(0.0, 0.0, width as f32, height as f32);
        for frame in layers {
            let view = View::fit(frame, whole.width, whole.height);
            for command in [Command::Clip(None), Command::Turn(Turn::NONE)].iter().chain(&frame.commands) {
                self.draw(frame, view, whole, command);
            }
        }
        &mut self.raster.pixels[..width * height]
    }

    fn draw(&mut self, frame: &Frame, view: View, whole: Area, command: &Command) {
        match command {
            Command::Turn(turn) => self.turn = turn.seen(view),
            Command::Clip(clip) => {
                self.clip = view.clip(frame, *clip).intersection(whole);
                let range = |start: f32, length: f32| {
                    if self.clip.is_empty() { 0..0 } else { start as usize..(start + length) as usize }
                };
                (self.raster.columns, self.raster.rows) =
                    (range(self.clip.x, self.clip.width), range(self.clip.y, self.clip.height));
            }
            Command::Veil(color) => (0..whole.height as usize)
                .for_each(|row| self.raster.fill(row, 0..whole.width as usize, premultiplied(*color))),
            Command::Box { area, corner, outline, color } => {
                let (form, centre) = Form::placed(*area, *corner, *outline, *color, view, self.turn);
                let [x, y] = self.turn.point(centre);
                let color = premultiplied(*color);
                if self.turn == Turn::NONE || form.core == [0.0; 2] {
                    self.raster.upright(form, [x, y], color);
                } else {
                    self.raster.turned(form, Turn { x, y, ..self.turn }, color);
                }
            }
            Command::Line { from, to, width, color } => {
                let [from, to] = [from, to].map(|end| self.turn.point(view.point(*end)));
                let (form, turn) = Form::of_line(from, to, width * view.scale);
                self.raster.turned(form, turn, premultiplied(*color));
            }
            Command::Polygon { points, outline, color } => {
                if let Some(mask) = Mask::polygon(points, *outline, *color, view, self.turn, self.clip) {
                    self.raster.mask(&mask, [0, 0], premultiplied(*color));
                }
            }
            Command::Text(label) => {
                let color = premultiplied(label.color);
                label.place(view, self.turn.inverse().bounds(self.clip), |glyph, x, y| {
                    self.glyph(glyph, [x, y], color)
                })
            }
            Command::Image(sprite) => self.sprite(sprite, sprite.placed(view, self.turn)),
        }
    }

    fn glyph(&mut self, glyph: Glyph, [x, y]: [i32; 2], color: Four) {
        if self.glyph_bytes > MOST_GLYPHS {
            (self.glyphs, self.glyph_bytes) = Default::default();
        }
        let known = self.glyphs.entry(glyph).or_insert_with(|| {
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
        self.raster.shade(area, self.turn, |x, y| scaled(color, smooth(x - area.x, y - area.y, &alpha)));
    }

    fn sprite(&mut self, sprite: &Sprite, area: Area) {
        if self.turn.bounds(area).intersection(self.clip).is_empty() {
            return;
        }
        let reduced = sprite.reduced(area);
        let sprite = reduced.as_ref().unwrap_or(sprite);
        let [left, top, width, height] = sprite.source.map(usize::from);
        let picture = sprite.picture.pixels();
        let (pixels, stride): (&[[u8; 4]], _) = (picture.data().as_chunks().0, picture.width() as usize);
        let (pixels, tint) = (&pixels[top * stride + left..], sprite.tint.fade(sprite.opacity));
        let (is_tinted, tint) = (tint != Color::WHITE, premultiplied(tint));
        let finished = |color| if is_tinted { tinted(color, tint) } else { color };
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
        let (across, down) = (
            axis(area.x, area.width, width, sprite.flipped[0]),
            axis(area.y, area.height, height, sprite.flipped[1]),
        );
        let pixel = |x: i32, y: i32| {
            let (x, y) = ((x.max(0) as usize).min(width - 1), (y.max(0) as usize).min(height - 1));
            u32::from_le_bytes(pixels[y * stride + x])
        };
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
