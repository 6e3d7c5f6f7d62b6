//! The back end that needs no display: paints a frame into pixels with tiny-skia.

use image::{ImageEncoder, codecs::png::PngEncoder};
use tiny_skia::{
    FillRule, FilterQuality, IntRect, LineCap, Paint, PathBuilder, Pattern, Pixmap, Rect, SpreadMode, Stroke,
    Transform,
};

use super::{Area, Color, Command, Frame, Mask, Sprite, Turn, View};

/// Paints frames over one another, each fitted to the picture, on the first one's background.
pub fn paint(layers: &[&Frame], width: u32, height: u32) -> Option<Pixmap> {
    let mut painter = Painter {
        pixmap: Pixmap::new(width, height)?,
        clip: Area::new(0.0, 0.0, 0.0, 0.0),
        stencil: None,
        turn: Turn::NONE,
    };
    let [r, g, b, _] = layers.first()?.background.0;
    painter.pixmap.fill(tiny_skia::Color::from_rgba8(r, g, b, 255));
    for frame in layers {
        let view = View::fit(frame, width as f32, height as f32);
        for command in [Command::Clip(None), Command::Turn(Turn::NONE)].iter().chain(&frame.commands) {
            // A shape too small or too flat to have a path draws nothing.
            let _ = painter.draw(frame, view, command);
        }
    }
    Some(painter.pixmap)
}

pub fn png(pixmap: &Pixmap) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(
        pixmap.data(),
        pixmap.width(),
        pixmap.height(),
        image::ColorType::Rgba8,
    )?;
    Ok(bytes)
}

struct Painter {
    pixmap: Pixmap,
    clip: Area,
    /// `clip` in tiny-skia's form, unless it is the whole picture.
    stencil: Option<tiny_skia::Mask>,
    turn: Turn,
}

impl Painter {
    fn draw(&mut self, frame: &Frame, view: View, command: &Command) -> Option<()> {
        let (same, turned) = (Transform::identity(), self.turned());
        match command {
            Command::Turn(turn) => self.turn = turn.seen(view),
            Command::Clip(clip) => {
                let (width, height) = (self.pixmap.width(), self.pixmap.height());
                let whole = Area::new(0.0, 0.0, width as f32, height as f32);
                self.clip = view.clip(frame, *clip).intersection(whole);
                self.stencil = (self.clip != whole).then(|| tiny_skia::Mask::new(width, height)).flatten();
                self.stencil.as_mut()?.fill_path(
                    &PathBuilder::from_rect(rect(self.clip)?),
                    FillRule::Winding,
                    false,
                    same,
                );
            }
            Command::Veil(color) => {
                let whole =
                    Rect::from_xywh(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32)?;
                self.pixmap.fill_rect(whole, &solid(*color), same, None);
            }
            Command::Box { area, corner, outline, color } => {
                let (area, corner, outline) = (view.area(*area), corner * view.scale, outline * view.scale);
                let mut path = PathBuilder::new();
                rounded(&mut path, area, corner);
                if outline > 0.0 {
                    let hole = Area::new(
                        area.x + outline,
                        area.y + outline,
                        area.width - 2.0 * outline,
                        area.height - 2.0 * outline,
                    );
                    rounded(&mut path, hole, (corner - outline).max(0.0));
                }
                self.pixmap.fill_path(
                    &path.finish()?,
                    &solid(*color),
                    FillRule::EvenOdd,
                    turned,
                    self.stencil.as_ref(),
                );
            }
            Command::Line { from, to, width, color } => {
                let ([x1, y1], [x2, y2]) = (view.point(*from), view.point(*to));
                let mut path = PathBuilder::new();
                path.move_to(x1, y1);
                path.line_to(x2, y2);
                let stroke =
                    Stroke { width: width * view.scale, line_cap: LineCap::Round, ..Stroke::default() };
                let path = path.finish()?.stroke(&stroke, 1.0)?;
                self.pixmap.fill_path(
                    &path,
                    &solid(*color),
                    FillRule::Winding,
                    turned,
                    self.stencil.as_ref(),
                );
            }
            Command::Polygon { points, outline, color } => {
                self.blend(&Mask::polygon(points, *outline, view, self.turn, self.clip)?, 0, 0, *color)
            }
            Command::Text(label) => {
                label.place(view, self.turn.inverse().bounds(self.clip), |glyph, x, y| match glyph.mask() {
                    Some(mask) if self.turn == Turn::NONE => self.blend(&mask, x, y, label.color),
                    Some(mask) => drop(self.turned_mask(&mask, x, y, label.color)),
                    None => {}
                })
            }
            Command::Image(sprite) => self.sprite(sprite, view.area(sprite.area))?,
        }
        Some(())
    }

    fn turned(&self) -> Transform {
        let Turn { cos, sin, x, y } = self.turn;
        Transform::from_row(cos, sin, -sin, cos, x, y)
    }

    fn sprite(&mut self, sprite: &Sprite, area: Area) -> Option<()> {
        let [x, y, width, height] = sprite.source;
        let part = IntRect::from_xywh(x.into(), y.into(), width.into(), height.into())?;
        let mut part = sprite.picture.0.clone_rect(part)?;
        if sprite.tint != Color::WHITE {
            tint(&mut part, sprite.tint);
        }
        let quality = if sprite.crisp { FilterQuality::Nearest } else { FilterQuality::Bilinear };
        self.stamp(&part, area, sprite.flipped, quality, sprite.opacity)
    }

    fn turned_mask(&mut self, mask: &Mask, x: i32, y: i32, color: Color) -> Option<()> {
        let mut pixels = Pixmap::new(mask.width as u32, mask.height as u32)?;
        pixels.data_mut().chunks_mut(4).zip(&mask.alpha).for_each(|(pixel, alpha)| pixel.fill(*alpha));
        tint(&mut pixels, color);
        let area = Area::new((x + mask.x) as f32, (y + mask.y) as f32, mask.width as f32, mask.height as f32);
        self.stamp(&pixels, area, [false; 2], FilterQuality::Bilinear, 1.0)
    }

    fn stamp(
        &mut self,
        source: &Pixmap,
        area: Area,
        flipped: [bool; 2],
        quality: FilterQuality,
        opacity: f32,
    ) -> Option<()> {
        let axis = |start: f32, length: f32, pixels: u32, flipped| {
            if flipped { (start + length, -length / pixels as f32) } else { (start, length / pixels as f32) }
        };
        let ((x, across), (y, down)) = (
            axis(area.x, area.width, source.width(), flipped[0]),
            axis(area.y, area.height, source.height(), flipped[1]),
        );
        let shader = Pattern::new(
            source.as_ref(),
            SpreadMode::Pad,
            quality,
            opacity,
            Transform::from_row(across, 0.0, 0.0, down, x, y),
        );
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        if self.turn == Turn::NONE {
            self.pixmap.fill_rect(
                rect(area.rounded().intersection(self.clip))?,
                &paint,
                Transform::identity(),
                None,
            );
        } else {
            let path =
                PathBuilder::from_rect(rect(area.intersection(self.turn.inverse().bounds(self.clip)))?);
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, self.turned(), self.stencil.as_ref());
        }
        Some(())
    }

    fn blend(&mut self, mask: &Mask, dx: i32, dy: i32, color: Color) {
        let (stride, clip) = (self.pixmap.width() as usize, self.clip);
        let runs = mask.runs(dx, dy).map(|(run, alpha)| (run.intersection(clip), alpha));
        for (run, alpha) in runs.filter(|(run, _)| !run.is_empty()) {
            let (start, share) =
                (run.y as usize * stride + run.x as usize, u32::from(alpha) * u32::from(color.0[3]));
            for pixel in self.pixmap.data_mut().chunks_exact_mut(4).skip(start).take(run.width as usize) {
                for (under, over) in pixel.iter_mut().zip(color.0).take(3) {
                    *under = ((u32::from(over) * share + u32::from(*under) * (65_025 - share) + 32_512)
                        / 65_025) as u8;
                }
            }
        }
    }
}

fn tint(pixels: &mut Pixmap, Color([r, g, b, a]): Color) {
    let shares = [r, g, b, 255].map(|part| u32::from(part) * u32::from(a));
    for (part, share) in pixels.data_mut().iter_mut().zip(shares.into_iter().cycle()) {
        *part = ((u32::from(*part) * share + 32_512) / 65_025) as u8;
    }
}

fn rect(area: Area) -> Option<Rect> {
    Rect::from_xywh(area.x, area.y, area.width, area.height).filter(|_| !area.is_empty())
}

fn solid(Color([r, g, b, a]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, a);
    paint
}

/// Corners are made of chords that stay within a twentieth of a pixel of the circle.
fn rounded(path: &mut PathBuilder, area: Area, corner: f32) {
    let (left, top) = (area.x + corner, area.y + corner);
    let (right, bottom) = (area.x + area.width - corner, area.y + area.height - corner);
    let chords = (2.5 * corner.sqrt()).ceil().clamp(1.0, 2048.0);
    path.move_to(right + corner, bottom);
    for (quarter, (x, y)) in
        [(right, bottom), (left, bottom), (left, top), (right, top)].into_iter().enumerate()
    {
        for chord in 0..=chords as u16 {
            let (sin, cos) =
                libm::sincosf((quarter as f32 + f32::from(chord) / chords) * std::f32::consts::FRAC_PI_2);
            path.line_to(x + corner * cos, y + corner * sin);
        }
    }
    path.close();
}
