//! `gfx.image`: which part of which picture is drawn, and where.

use std::rc::Rc;

use mlua::{Lua, Value};

use super::args::{Arg, Boxed, Wrong, arg, field, peek_text};
use super::declare::THOROUGH_WORK;
use super::strips::Strips;
use super::{canvas, paths};
use crate::explain::{Fault, Result, hint_among};
use crate::render::{Animation, Area, Color, ImageFile, Picture, Sprite, View};
use crate::state::Context;
use crate::text;
use crate::vm::quick::Slot;

/// A rectangle of an image, in its pixels.
#[derive(Clone, Copy)]
struct Part {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

enum Drawable<'a> {
    File(Box<str>),
    Canvas(Box<Strips>),
    /// A file, as a quick attempt sees it.
    Peeked(&'a str),
    /// A canvas with no dot to settle, as a quick attempt sees it: by its version.
    Settled(u64),
}

impl<'a> Drawable<'a> {
    /// It stands in for `Arg::peek`, whose result could not borrow the path.
    #[inline(always)]
    fn peek(slot: Slot<'a>) -> Option<Drawable<'a>> {
        if let Some(path) = peek_text(slot) {
            return Some(Drawable::Peeked(path));
        }
        slot.field("dot_count", i64::peek).filter(|count| *count == 0)?;
        let version = slot.field("pixels", |pixels| pixels.item(1, i64::peek))?;
        Some(Drawable::Settled(version.cast_unsigned()))
    }
}

arg! {
    Drawable<'_> = "string|Canvas", |value| match value {
        Value::Table(table) => Strips::of(table).map(|canvas| Drawable::Canvas(canvas.into())).ok_or_else(|| {
            Wrong::new(text!("un chemin ou un canevas", "a path or a canvas"), value)
        }),
        _ => String::read(value).map(|path| Drawable::File(path.into())),
    };
    Part = "{ x: integer, y: integer, width: integer, height: integer }", |value| {
        let expected = text!("un rectangle {{x=, y=, width=, height=}}", "a rectangle {{x=, y=, width=, height=}}");
        let table = value.as_table().ok_or_else(|| Wrong::new(expected, value))?;
        Ok(Part { x: field(table, "x")?, y: field(table, "y")?, width: field(table, "width")?, height: field(table, "height")? })
    }, |slot| {
        let side = |name| slot.field(name, i64::peek);
        Some(Part { x: side("x")?, y: side("y")?, width: side("width")?, height: side("height")? })
    };
}

options! {
    struct ImageOptions {
        width: f32, height: f32, scale: f32, angle: f32, centered: bool, flip_x: bool, flip_y: bool,
        columns: i64, rows: i64, frame: i64, color: Color, opacity: f32, pixel_art: bool,
        source: Part, margin: i64, spacing: i64, animation: String, time: f64,
    }
}

fn animation_of<'a>(file: &'a ImageFile, name: Option<&str>) -> Result<Animation<'a>> {
    let Some(name) = name else { return Ok(file.whole()) };
    file.tagged(name).ok_or_else(|| {
        let hint = match &file.tag_names()[..] {
            [] => text!(
                "Une animation est un tag d'un fichier Aseprite. Dans une planche, choisis avec frame.",
                "An animation is a tag of an Aseprite file. In a sheet, choose with frame."
            ),
            names => hint_among(name, names),
        };
        Fault::new(text!(
            "Cette image n'a pas d'animation \"{name}\".",
            "This image has no animation \"{name}\"."
        ))
        .hint(hint)
    })
}

impl ImageOptions {
    pub(super) fn angle(&self) -> Option<f32> {
        self.angle
    }

    fn is_sheet(&self) -> bool {
        self.columns.is_some() || self.rows.is_some()
    }

    /// Returns it with the frame that is left to choose in it, as a sheet.
    fn picture<'a>(&self, file: &'a ImageFile, context: &Context) -> Result<(&'a Rc<Picture>, i64)> {
        if !file.is_animated() && self.animation.is_none() {
            return Ok((file.first(), self.frame.unwrap_or(1)));
        }
        let animation = animation_of(file, self.animation.as_deref())?;
        let Some(frame) = self.frame.filter(|_| !self.is_sheet()) else {
            return Ok((animation.at(self.time.unwrap_or_else(|| context.now())), self.frame.unwrap_or(1)));
        };
        let count = animation.frame_count();
        let picture = usize::try_from(frame).ok().and_then(|frame| animation.frame(frame.checked_sub(1)?));
        let missing = || {
            text!(
                "gfx.image : il n'y a pas de frame {frame} dans cette animation, qui va de 1 à {count}.",
                "gfx.image: there is no frame {frame} in this animation, which goes from 1 to {count}."
            )
        };
        Ok((picture.ok_or_else(missing)?, 1))
    }

    /// The `source`, or else the whole picture.
    fn part(&self, picture: &Picture) -> Result<Part> {
        let across = i64::from(picture.size().0);
        let down = i64::from(picture.size().1);
        let Some(Part { x, y, width, height }) = self.source else {
            return Ok(Part { x: 0, y: 0, width: across, height: down });
        };
        let fits = |start: i64, length: i64, room: i64| {
            (0..=room).contains(&start) && (0..=room - start).contains(&length)
        };
        if !fits(x, width, across) || !fits(y, height, down) {
            return Err(text!(
                "gfx.image : la source ({width} × {height} en {x}, {y}) sort de l'image, qui fait {across} × {down} pixels.",
                "gfx.image: the source ({width} × {height} at {x}, {y}) goes outside the image, which is {across} × {down} pixels."
            )
            .into());
        }
        Ok(Part { x, y, width, height })
    }

    /// One frame of a sheet.
    fn cell(&self, sheet: Part, frame: i64) -> Result<Part> {
        let is_whole = frame == 1 && !self.is_sheet() && self.margin.is_none() && self.spacing.is_none();
        // This spares four divisions.
        if is_whole {
            return Ok(sheet);
        }
        let columns = self.columns.unwrap_or(1);
        let rows = self.rows.unwrap_or(1);
        let margin = self.margin.unwrap_or(0);
        let spacing = self.spacing.unwrap_or(0);
        if !(1..=sheet.width).contains(&columns)
            || !(1..=sheet.height).contains(&rows)
            || !(1..=columns * rows).contains(&frame)
        {
            return Err(text!(
                "gfx.image : il n'y a pas de frame {frame} dans une planche de {columns} columns et {rows} rows. La première est 1.",
                "gfx.image: there is no frame {frame} in a sheet of {columns} columns and {rows} rows. The first is 1."
            )
            .into());
        }
        let side = |room: i64, count: i64| {
            let is_plausible =
                (0..room).contains(&margin) && (0..=sheet.width.max(sheet.height)).contains(&spacing);
            is_plausible.then(|| (room - 2 * margin - (count - 1) * spacing) / count).filter(|side| *side > 0)
        };
        let Some((width, height)) = side(sheet.width, columns).zip(side(sheet.height, rows)) else {
            return Err(text!(
                "gfx.image : margin = {margin} et spacing = {spacing} ne conviennent pas à une planche de cette taille.",
                "gfx.image: margin = {margin} and spacing = {spacing} do not suit a sheet of this size."
            )
            .into());
        };
        let x = sheet.x + margin + (frame - 1) % columns * (width + spacing);
        let y = sheet.y + margin + (frame - 1) / columns * (height + spacing);
        Ok(Part { x, y, width, height })
    }

    /// Where a part goes, when it is drawn at `x`, `y`.
    fn area(&self, part: Part, x: f32, y: f32) -> Area {
        let (width, height) = (part.width as f32, part.height as f32);
        let scale = self.scale.unwrap_or(1.0);
        let across = self.width.map(|wanted| wanted / width);
        let down = self.height.map(|wanted| wanted / height);
        let width = width * scale * across.or(down).unwrap_or(1.0);
        let height = height * scale * down.or(across).unwrap_or(1.0);
        let back = if self.centered == Some(true) { 0.5 } else { 0.0 };
        Area::new(x - back * width, y - back * height, width, height)
    }
}

#[inline]
pub(super) fn sprite(
    context: &Context,
    file: &ImageFile,
    x: f32,
    y: f32,
    options: &ImageOptions,
) -> Result<Option<Sprite>> {
    let (picture, frame) = options.picture(file, context)?;
    let sheet = options.part(picture)?;
    // As a bar of life that has run out.
    if sheet.width == 0 || sheet.height == 0 {
        return Ok(None);
    }
    let part = options.cell(sheet, frame)?;
    context.prepare_to_paint(picture);
    let area = options.area(part, x, y);
    Ok(Some(Sprite {
        picture: picture.clone(),
        area,
        source: [part.x as u16, part.y as u16, part.width as u16, part.height as u16],
        flipped: [options.flip_x == Some(true), options.flip_y == Some(true)],
        crisp: options.pixel_art.unwrap_or(context.is_pixel_art()),
        tint: options.color.unwrap_or(Color::WHITE),
        opacity: options.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
    }))
}

#[inline]
pub(super) fn place(context: &Context, sprite: Sprite, angle: Option<f32>) {
    context.draw(|canvas| match angle {
        None => canvas.image(sprite),
        Some(angle) => {
            canvas.enter(View::SAME, None);
            canvas.turn(sprite.area.centre(), angle);
            canvas.image(sprite);
            canvas.leave();
        }
    });
}

/// What `sprite` and `place` come to with no option, in a fraction of their time.
#[inline(always)]
fn draw_whole(context: &Context, picture: &Rc<Picture>, x: f32, y: f32) {
    context.prepare_to_paint(picture);
    let crisp = context.is_pixel_art();
    context.draw(|canvas| canvas.whole_picture(picture, [x, y], crisp));
}

#[inline(always)]
fn open(lua: &Lua, context: &Context, drawable: Drawable) -> Result<Rc<ImageFile>> {
    let still = |picture| Rc::new(ImageFile::still(picture));
    match drawable {
        Drawable::File(path) => paths::using(lua, context, &path, |path| context.image(path)),
        Drawable::Canvas(canvas) => canvas::picture(lua, context, &canvas).map(still),
        Drawable::Peeked(path) => {
            paths::require_shared(context, path)?;
            context.image(path)
        }
        Drawable::Settled(version) => {
            let known = context.painting(version).ok_or_else(|| Fault::new(Default::default()))?;
            // As the thorough way would, since the work must not depend on what is cached.
            context.host.watchdog.count(THOROUGH_WORK);
            Ok(still(known))
        }
    }
}

functions! {
    with lua, context;

    /// Draws a PNG, JPEG, GIF, WebP, BMP or Aseprite file, or a canvas, from its top left corner, or its middle if `centered`. Given
    /// one of `width` and `height`, it keeps its proportions. `angle` turns it about its middle, and `color` tints it.
    /// `source` is the part to draw. With `columns` and `rows` it is a sheet, of which `frame` is drawn, counted from 1;
    /// `margin` is the border around a sheet, and `spacing` the gap between its frames. An animated file plays by
    /// itself, or shows its `frame`, or what it has at `time` seconds; `animation` is a tag of an Aseprite file.
    /// `pixel_art` keeps pixels square; `window.pixel_art` in the config does that for every image.
    /// Example: gfx.image("assets/sprites.png", 20, 20, { columns = 4, rows = 2, frame = 2, scale = 4, pixel_art = true })
    @Quick fn gfx.image(path: Drawable<'_>, x: f32, y: f32, options: Boxed<ImageOptions>) {
        let file = open(lua, context, path)?;
        if options.0.is_none() && !file.is_animated() {
            draw_whole(context, file.first(), x, y);
            return Ok(());
        }
        let options = options.0.unwrap_or_default();
        if let Some(sprite) = sprite(context, &file, x, y, &options)? {
            place(context, sprite, options.angle);
        }
        Ok(())
    }

    /// The width and height of an image file, in pixels.
    /// Example: local width, height = gfx.image_size("assets/icon.png")
    fn gfx.image_size(path: Drawable<'_>) -> "integer, integer" {
        Ok(open(lua, context, path)?.first().size())
    }

    /// The seconds that an animated file takes to play once, or one `animation` of it. A still image takes 0.
    /// Example: print(gfx.image_duration("assets/icon.png")) --> 0.0
    fn gfx.image_duration(path: Drawable<'_>, animation: Option<String>) -> "number" {
        Ok(animation_of(&*open(lua, context, path)?, animation.as_deref())?.length() as f64 / 1000.0)
    }
}
