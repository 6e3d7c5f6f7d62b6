//! `gfx`: drawing.

use std::f32::consts::TAU;

use mlua::{Lua, Value};

use super::args::{Words, Wrong, arg, word};
use super::paths;
use crate::explain::{Fault, Result, did_you_mean, names};
use crate::geometry::Point;
use crate::render::{Align, Area, Color, Direction, Font, Gradient, Style, curve};
use crate::state::Context;
use crate::text;

const TEXT_SIZE: f32 = 20.0;
const LOW_RES_TEXT_SIZE: f32 = 8.0;
const FONTS: [(&str, Font); 4] =
    [("sans", Font::Sans), ("bold", Font::Bold), ("mono", Font::Mono), ("pixel", Font::Pixel)];
const MOST_POINTS: usize = 10_000;
const LONGEST_TEXT: usize = 100_000;
/// What the shortest text counts for, in the watchdog's units of work.
const TEXT_WORK: usize = 5;

arg! {
    Color = "Color", |value| {
        let name = value.as_string().and_then(|name| name.to_str().ok());
        name.as_deref().and_then(Color::parse).ok_or_else(|| {
            let expected = text!("une couleur, comme \"orange\" ou \"#ff8800\"", "a colour, such as \"orange\" or \"#ff8800\"");
            let hint = match value {
                Value::String(_) => name.as_deref().and_then(Color::nearest_name).map(|name| did_you_mean(&format!("\"{name}\""))),
                Value::Table(table) if table.raw_len() > 0 => Some(text!("Utilise gfx.rgb(r, g, b).", "Use gfx.rgb(r, g, b).")),
                _ => None,
            };
            Wrong::new(expected, value).hint(hint)
        })
    }, |slot| match Color::parse_hex(slot.bytes()?) {
        None => slot.text(Color::parse),
        color => color,
    };
    FontName = "string", |value| match value.as_string().and_then(|name| name.to_str().ok()) {
        Some(path) if path.contains('.') => Ok(FontName::File(path.to_owned())),
        _ => word(value, &FONTS).map(FontName::BuiltIn).map_err(|wrong| {
            let file = text!("Ou donne le chemin d'un fichier TTF.", "Or give the path of a TTF file.");
            let hint = wrong.hint.clone().unwrap_or(file);
            wrong.hint(Some(hint))
        }),
    }, |slot| slot.text(|typed| FONTS.iter().find(|(name, _)| *name == typed).map(|(_, font)| FontName::BuiltIn(*font)));
    Corners = "Point[]|number[]", |value| {
        if value.as_table().is_some_and(|list| list.raw_len() > 2 * MOST_POINTS) {
            return Err(Wrong::new(text!("une liste d'au plus {MOST_POINTS} points", "a list of at most {MOST_POINTS} points"), value));
        }
        match Vec::<f32>::read(value) {
            Ok(flat) if flat.len() % 2 == 0 => Ok(Corners(flat.chunks(2).map(|pair| [pair[0], pair[1]]).collect())),
            _ => Ok(Corners(Vec::<Point>::read(value)?.iter().map(|point| [point.x as f32, point.y as f32]).collect())),
        }
    };
}

/// A list of points, or of their coordinates in turn.
pub struct Corners(pub Vec<[f32; 2]>);

enum FontName {
    BuiltIn(Font),
    File(String),
}

/// The share of a text's height that lies above its `y`.
#[derive(Clone, Copy)]
struct Above(f32);

words!(Align { "left" => Align::Left, "center" => Align::Center, "right" => Align::Right });
words!(Direction { "down" => Direction::Down, "right" => Direction::Right });
words!(Above { "top" => Above(0.0), "middle" => Above(0.5), "bottom" => Above(1.0) });

options! {
    struct ShapeOptions { outline: f32 }
    struct CircleOptions { outline: f32, gradient: Color }
    struct RectOptions { outline: f32, radius: f32, gradient: Color, direction: Direction }
    struct LineOptions { width: f32 }
    struct TextOptions { size: f32, align: Align, valign: Above, width: f32, font: FontName }
}

impl TextOptions {
    #[inline(always)]
    fn style(&self, lua: &Lua, context: &Context) -> Result<Style> {
        let is_low_res = context.canvas().frame.is_low_res;
        let font = match &self.font {
            None if is_low_res => Font::Pixel,
            None => Font::Sans,
            Some(FontName::BuiltIn(font)) => *font,
            // A quick attempt has given up on a file's name, so the stack may be looked at.
            Some(FontName::File(path)) => paths::using(lua, context, path, |path| context.font(path))?,
        };
        let size = self.size.unwrap_or(if is_low_res { LOW_RES_TEXT_SIZE } else { TEXT_SIZE }).max(0.01);
        Ok(Style { font, size, align: self.align.unwrap_or(Align::Left), width: self.width }
            .suited_to_its_font())
    }
}

fn slice(
    context: &Context,
    centre: [f32; 2],
    radii: [f32; 2],
    angles: (f32, f32),
    color: Option<Color>,
    options: &ShapeOptions,
) {
    context.draw(|canvas| {
        let points = curve::slice(centre, radii, angles, options.outline.unwrap_or(0.0), canvas.view().scale);
        canvas.polygon(&points, 0.0, color.unwrap_or(Color::WHITE));
    });
}

/// The text to lay out, whose length counts as work.
#[inline(always)]
fn shortened(context: &Context, words: Words) -> String {
    let mut text = match words {
        Words::Plain(text) => text,
        given => given.get(context.lang()),
    };
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    context.host.watchdog.count(TEXT_WORK + text.len() / 4);
    text
}

functions! {
    with lua, context;

    /// Fills the whole window; a see-through colour dims it. Each step starts black.
    /// Example: gfx.clear("navy")
    fn gfx.clear(color: Option<Color>) {
        context.draw(|canvas| canvas.clear(color.unwrap_or(Color::BLACK)));
        Ok(())
    }

    /// Draws a disc, or with `outline` a ring of that thickness inside its rim. With `gradient`, its colour turns
    /// into that one from the centre to the rim.
    /// Example: gfx.circle(400, 300, 50, "orange", { outline = 3 })
    @Quick fn gfx.circle(x: f32, y: f32, radius: f32, color: Option<Color>, options: CircleOptions) {
        let color = color.unwrap_or(Color::WHITE);
        let outline = options.outline.unwrap_or(0.0);
        context.draw(|canvas| match options.gradient {
            None => canvas.circle([x, y], radius, outline, color),
            Some(rim) => canvas.gradient_circle([x, y], radius, outline, [color, rim]),
        });
        Ok(())
    }

    /// Draws a rectangle from its top left corner. `radius` rounds the corners. With `gradient`, its colour turns into
    /// that one on the way down, or in another `direction`.
    /// Example: gfx.rect(20, 20, 200, 100, "rouge", { radius = 12 })
    @Quick fn gfx.rect(x: f32, y: f32, width: f32, height: f32, color: Option<Color>, options: RectOptions) {
        let area = Area::new(x, y, width, height);
        let color = color.unwrap_or(Color::WHITE);
        let corner = options.radius.unwrap_or(0.0);
        let outline = options.outline.unwrap_or(0.0);
        let direction = options.direction.unwrap_or(Direction::Down);
        context.draw(|canvas| match options.gradient {
            None => canvas.rect(area, corner, outline, color),
            Some(last) => canvas.gradient_rect(Gradient { area, corner, outline, colors: [color, last], direction }),
        });
        Ok(())
    }

    /// Draws an ellipse from its centre and its two radii.
    /// Example: gfx.ellipse(400, 300, 120, 60, "teal", { outline = 4 })
    fn gfx.ellipse(x: f32, y: f32, radius_x: f32, radius_y: f32, color: Option<Color>, options: ShapeOptions) {
        slice(context, [x, y], [radius_x, radius_y], (0.0, TAU), color, &options);
        Ok(())
    }

    /// Draws a slice of a disc, or with `outline` only its curved band. Angles are in radians, clockwise from the right.
    /// Example: gfx.arc(400, 300, 80, math.rad(30), math.rad(330), "yellow")
    fn gfx.arc(x: f32, y: f32, radius: f32, from: f32, to: f32, color: Option<Color>, options: ShapeOptions) {
        slice(context, [x, y], [radius; 2], (from, to), color, &options);
        Ok(())
    }

    /// Draws a line with round ends, 1 wide unless told otherwise.
    /// Example: gfx.line(0, 0, 800, 600, "white", { width = 4 })
    @Quick fn gfx.line(x1: f32, y1: f32, x2: f32, y2: f32, color: Option<Color>, options: LineOptions) {
        context.draw(|canvas| canvas.line([x1, y1], [x2, y2], options.width.unwrap_or(1.0), color.unwrap_or(Color::WHITE)));
        Ok(())
    }

    /// Draws a polygon, convex or not, from a list of points or of their coordinates.
    /// Example: gfx.polygon({ { x = 400, y = 100 }, { x = 500, y = 300 }, { x = 300, y = 300 } }, "gold")
    fn gfx.polygon(points: Corners, color: Option<Color>, options: ShapeOptions) {
        context.host.watchdog.count(points.0.len());
        context.draw(|canvas| canvas.polygon(&points.0, options.outline.unwrap_or(0.0), color.unwrap_or(Color::WHITE)));
        Ok(())
    }

    /// Writes a text, at size 20 unless told otherwise. With `width` it wraps, and aligns between `x` and
    /// `x + width`; without, it aligns on `x`. `font` is `"sans"`, `"bold"`, `"mono"`, `"pixel"`, or a TTF or OTF
    /// file. Emoji are drawn in colour.
    /// Example: gfx.text({ fr = "Bravo !", en = "Well done!" }, 400, 50, "white", { size = 32, align = "center" })
    @Quick fn gfx.text(text: Words, x: f32, y: f32, color: Option<Color>, options: TextOptions) {
        if text.is_broken() {
            context.warn(context.scripts().locate(names::half_a_letter(), &frames(lua)));
        }
        let is_quick = matches!(text, Words::Plain(_));
        let text = shortened(context, text);
        let style = options.style(lua, context)?;
        match style.font.first_missing(&text) {
            // Only the thorough way can tell where the script is.
            Some(_) if is_quick => return Err(Fault::new(Default::default())),
            Some(missing) => context.warn(context.scripts().locate(names::missing_character(missing), &frames(lua))),
            None => {}
        }
        let top = y - options.valign.map_or(0.0, |Above(share)| share * style.measure(&text).1);
        context.draw(|canvas| canvas.text(text, [x, top], style, color.unwrap_or(Color::WHITE)));
        Ok(())
    }

    /// The width and height that `gfx.text` would take with these options.
    /// Example: local width, height = gfx.measure("Bonjour", { size = 32 })
    @Quick fn gfx.measure(text: Words, options: TextOptions) -> "number, number" {
        Ok(options.style(lua, context)?.measure(&shortened(context, text)))
    }

    /// The width and height of the window, in the game's coordinates. Within `canvas:paint`, those of the canvas.
    /// Example: local width, height = gfx.size()
    fn gfx.size() -> "integer, integer" {
        Ok(context.canvas().frame.size)
    }

    /// Where a point of the window, such as the mouse, is within the current `gfx.transform`.
    /// Example: local x, y = gfx.to_local(input.mouse())
    @Quick fn gfx.to_local(x: f32, y: f32) -> "number, number" {
        Ok(<(f32, f32)>::from(context.canvas().back([x, y])))
    }

    /// A colour from its red, green, blue and opacity, each from 0 to 255.
    /// Example: gfx.clear(gfx.rgb(20, 30, 60))
    fn gfx.rgb(red: f32, green: f32, blue: f32, alpha: Option<f32>) -> "Color" {
        Ok(Color([red, green, blue, alpha.unwrap_or(255.0)].map(|part| part.round() as u8)).to_string())
    }

    /// A colour made see-through: 0 is invisible, 1 leaves it as it is.
    /// Example: gfx.circle(400, 300, 50, gfx.fade("red", 0.5))
    fn gfx.fade(color: Color, opacity: f32) -> "Color" {
        Ok(color.fade(opacity).to_string())
    }

    /// A colour between two others: 0 is the first, 1 the second.
    /// Example: gfx.clear(gfx.mix("blue", "black", 0.8))
    fn gfx.mix(first: Color, second: Color, share: f32) -> "Color" {
        Ok(first.mix(second, share).to_string())
    }
}
