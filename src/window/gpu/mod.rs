//! The GPU back end. It turns the display list into quads, which one shader draws.
//!
//! Round shapes come from a distance shader, and glyphs and small pictures from one atlas. So only a
//! large picture, a change of clip, a layer or a disc with a gradient interrupts a batch.

mod atlas;
mod batch;
mod buffers;
mod cache;
mod layers;
mod materials;
mod picture;
mod quad;
mod shelves;
mod textures;

use std::rc::Rc;

use macroquad::miniquad::RenderingBackend;
use macroquad::texture::Texture2D;
use macroquad::window::get_internal_gl;

use self::atlas::{Atlas, GlyphSlot, LARGEST_GLYPH};
use self::batch::Batch;
use self::layers::Layers;
use self::picture::PictureId;
use self::quad::{Fill, Sample};
use self::textures::Textures;
use crate::render::{
    Area, Color, Command, Direction, Edges, Form, Frame, Glyph, Gradient, Mask, Painter, Picture, Sprite,
    Turn, Typesetter, View,
};

/// In pixels. A quad that goes no further out of sight is left for the GPU to cut. A larger one would lose precision there.
const MARGIN: f32 = 128.0;

pub struct Gpu {
    batch: Batch,
    atlas: Atlas,
    textures: Textures,
    layers: Layers,
    /// For a frame of low resolution.
    painter: Painter,
    window: Area,
    /// From the frame that is being painted to the window.
    view: View,
    /// As it was asked for. The batch has what it leaves of the room.
    clip: Area,
    turn: Turn,
    /// What the clip leaves, before the turn.
    in_sight: Area,
    /// The same with the margin.
    near_sight: Area,
}

impl Gpu {
    /// `None` if this OpenGL cannot run our shaders.
    pub fn new() -> Option<Gpu> {
        Some(Gpu {
            batch: Batch::new()?,
            atlas: Atlas::new(),
            textures: Textures::new(),
            layers: Layers::default(),
            painter: Painter::default(),
            window: Area::NOTHING,
            view: View::SAME,
            clip: Area::NOTHING,
            turn: Turn::NONE,
            in_sight: Area::NOTHING,
            near_sight: Area::NOTHING,
        })
    }

    /// Paints frames over one another, each fitted to the window, on the first one's background.
    pub fn paint(&mut self, layers: [&Frame; 2], (width, height): (f32, f32)) {
        clear(layers[0].background);
        let window = Area::new(0.0, 0.0, width, height);
        if std::mem::replace(&mut self.window, window) != window {
            self.layers.forget_targets();
        }
        self.batch.set_window(window);
        for frame in layers {
            let frame = self.painter.flattened(frame);
            self.view = View::fit(&frame, width, height);
            self.frame(&frame);
        }
        self.batch.end_frame();
        self.atlas.end_frame();
        self.textures.end_frame();
    }

    fn frame(&mut self, frame: &Frame) {
        self.set_clip_and_turn(self.view.clip(frame, None), Turn::NONE);
        let mut commands = &frame.commands[..];
        while let [command, rest @ ..] = commands {
            commands = match (command, rest) {
                // A layer of one quad, such as a light, needs no target of its own.
                (Command::Layer(layer), [only, Command::EndLayer, rest @ ..])
                    if layer.opacity == 1.0 && is_one_quad(only) =>
                {
                    self.blending(layer.blend, |gpu| gpu.draw(frame, only));
                    rest
                }
                _ => {
                    self.draw(frame, command);
                    rest
                }
            };
        }
        while self.layers.area().is_some() {
            self.end_layer();
        }
    }

    /// What a game draws by the thousand is inlined, and the rest is not.
    #[inline(always)]
    fn draw(&mut self, frame: &Frame, command: &Command) {
        match command {
            Command::Clip(clip) => self.set_clip_and_turn(self.view.clip(frame, *clip), self.turn),
            Command::Turn(turn) => self.set_clip_and_turn(self.clip, turn.seen(self.view)),
            Command::Layer(layer) => self.start_layer(*layer),
            Command::EndLayer => self.end_layer(),
            Command::Gradient(gradient) => self.gradient(gradient),
            Command::Veil(color) => self.upright(self.window, |gpu| gpu.block(gpu.window, *color)),
            Command::Box { area, corner, outline, color } => {
                let (form, centre) = Form::placed(*area, *corner, *outline, *color, self.view, self.turn);
                self.form(form, centre, *color);
            }
            Command::Line { from, to, width, color } => {
                let from = self.turn.point(self.view.point(*from));
                let to = self.turn.point(self.view.point(*to));
                let (form, turn) = Form::of_line(from, to, width * self.view.scale);
                self.batch.add_shape(quad::shape(form, [0.0, 0.0], form.reach(), turn, *color));
            }
            Command::Polygon { points, outline, color } => self.polygon(points, *outline, *color),
            Command::Text(label) => label.place(self.view, self.in_sight, self),
            Command::Image(sprite) => self.sprite(sprite),
        }
    }

    #[inline(never)]
    fn polygon(&mut self, points: &[[f32; 2]], outline: f32, color: Color) {
        let clip = self.batch.clip();
        if let Some(mask) = Mask::polygon(points, outline, Edges::Soft(color), self.view, self.turn, clip) {
            self.upright(clip, |gpu| gpu.mask(&mask, 0, 0, color));
        }
    }

    /// The window, or the pixels of the innermost layer.
    fn room(&self) -> Area {
        self.layers.area().unwrap_or(self.window)
    }

    #[inline(never)]
    fn set_clip_and_turn(&mut self, clip: Area, turn: Turn) {
        self.clip = clip;
        let clip = clip.intersection(self.room());
        self.batch.set_clip(clip);
        self.turn = turn;
        self.in_sight = turn.inverse().bounds(clip);
        self.near_sight = self.in_sight.grown(MARGIN);
    }

    /// Draws something within `clip` and with no turn, and then puts both back.
    fn upright(&mut self, clip: Area, draw: impl FnOnce(&mut Gpu)) {
        let clip_before = self.clip;
        let turn_before = self.turn;
        self.set_clip_and_turn(clip, Turn::NONE);
        draw(self);
        self.set_clip_and_turn(clip_before, turn_before);
    }

    #[inline(never)]
    fn block(&mut self, area: Area, color: Color) {
        self.form(Form::of_box(area, 0.0, 0.0), area.centre(), color);
    }

    /// The part of a form that its quad covers.
    #[inline(always)]
    fn shown(&self, form: Form, [x, y]: [f32; 2]) -> Option<Area> {
        let area = View { scale: 1.0, x, y }.area(form.reach());
        if self.near_sight.holds(area) { Some(area) } else { self.cut(area) }
    }

    /// The part of an area that is in sight.
    #[inline(always)]
    fn cut(&self, area: Area) -> Option<Area> {
        Some(area.intersection(self.in_sight)).filter(|shown| !shown.is_empty())
    }

    #[inline(always)]
    fn form(&mut self, form: Form, centre: [f32; 2], color: Color) {
        if let Some(shown) = self.shown(form, centre) {
            self.batch.add_shape(quad::shape(form, centre, shown, self.turn, color));
        }
    }

    #[inline(never)]
    fn gradient(&mut self, gradient: &Gradient) {
        let (form, centre) = gradient.placed(self.view, self.turn);
        let Some(shown) = self.shown(form, centre) else { return };
        let quad = quad::gradient(form, centre, shown, self.turn, gradient);
        match gradient.direction {
            Direction::Outward => self.batch.add_radial(quad),
            Direction::Down | Direction::Right => self.batch.add_shape(quad),
        }
    }

    /// For polygons, and for glyphs too large for the atlas.
    fn mask(&mut self, mask: &Mask, x: i32, y: i32, color: Color) {
        for (run, alpha) in mask.runs(x, y) {
            self.block(run, color.fade(f32::from(alpha) / 255.0));
        }
    }

    /// Draws a glyph that is not in the atlas, and puts it there unless it is too large.
    #[cold]
    fn new_glyph(&mut self, glyph: Glyph, [x, y]: [i32; 2], color: Color) {
        match glyph.mask() {
            Some(mask) if mask.width.max(mask.height) > LARGEST_GLYPH => self.mask(&mask, x, y, color),
            mask => {
                self.atlas.add_glyph(glyph, mask, &mut self.batch);
                self.glyph(glyph, [x, y], color);
            }
        }
    }

    #[inline(always)]
    fn sprite(&mut self, sprite: &Sprite) {
        let area = sprite.placed(self.view, self.turn);
        if self.near_sight.holds(area)
            && !sprite.needs_reducing(area)
            && let Some(corner) = self.atlas.picture(&sprite.picture)
        {
            let quad = quad::picture(sample(sprite, corner), area, self.turn, sprite.color());
            self.batch.add_from_atlas(quad, self.atlas.texture());
        } else {
            self.unusual_sprite(sprite, [area.x, area.y], [area.width, area.height]);
        }
    }

    /// One that may have to be cut, or reduced, or that is not in the atlas.
    #[inline(never)]
    fn unusual_sprite(&mut self, sprite: &Sprite, [x, y]: [f32; 2], [width, height]: [f32; 2]) {
        let area = Area::new(x, y, width, height);
        let Some(shown) = self.cut(area) else { return };
        let reduced = sprite.reduced(area);
        let sprite = reduced.as_ref().unwrap_or(sprite);
        let (texture, corner) = self.texture_for(&sprite.picture);
        let sample = sample(sprite, corner).cut(area, shown);
        self.batch.add_picture(quad::picture(sample, shown, self.turn, sprite.color()), &texture);
    }

    /// A texture that holds a picture, and where its top left corner is there.
    fn texture_for(&mut self, picture: &Rc<Picture>) -> (Texture2D, [u16; 2]) {
        let id = PictureId::of(picture);
        if let Some(corner) = self.atlas.picture(picture) {
            return (self.atlas.texture().clone(), corner);
        }
        if let Some(texture) = self.textures.get(&id) {
            return (texture.clone(), [0, 0]);
        }
        match self.atlas.add_picture(picture, &mut self.batch) {
            Some(corner) => (self.atlas.texture().clone(), corner),
            None => (self.textures.add(id, picture, &mut self.batch), [0, 0]),
        }
    }
}

impl Typesetter for Gpu {
    #[inline(always)]
    fn glyph(&mut self, glyph: Glyph, [x, y]: [i32; 2], color: Color) {
        let Some(known) = self.atlas.glyph(glyph) else { return self.new_glyph(glyph, [x, y], color) };
        let Some(GlyphSlot { area, sample }) = *known else { return };
        let area = Area { x: area.x + x as f32, y: area.y + y as f32, ..area };
        self.batch.add_from_atlas(quad::picture(sample, area, self.turn, color), self.atlas.texture());
    }

    #[inline(never)]
    fn emoji(&mut self, sprite: &Sprite) {
        let Area { x, y, width, height } = sprite.area;
        self.unusual_sprite(sprite, [x, y], [width, height]);
    }
}

fn is_one_quad(command: &Command) -> bool {
    matches!(command, Command::Box { .. } | Command::Gradient(_) | Command::Line { .. } | Command::Image(_))
}

/// macroquad's `clear_background` would also clear a depth buffer, which we do not use.
fn clear(color: Color) {
    let [red, green, blue, _] = color.0.map(|part| f32::from(part) / 255.0);
    with_gl(|gl| gl.clear(Some((red, green, blue, 1.0)), None, None));
}

/// Lends miniquad's context to `work`, which must not call macroquad.
fn with_gl<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this is the loop's own thread, and nothing else borrows the context meanwhile.
    work(unsafe { get_internal_gl() }.quad_context)
}

/// The texels of a sprite whose picture starts at `corner`.
#[inline(always)]
fn sample(sprite: &Sprite, corner: [u16; 2]) -> Sample {
    let Area { x, y, width, height } = sprite.source_area();
    let source = Area::new(x + f32::from(corner[0]), y + f32::from(corner[1]), width, height);
    let mut shown = source;
    if sprite.flipped[0] {
        shown.x += width;
        shown.width = -width;
    }
    if sprite.flipped[1] {
        shown.y += height;
        shown.height = -height;
    }
    Sample::new(shown, source, if sprite.crisp { Fill::Crisp } else { Fill::Smooth })
}
