//! `gfx`: drawing.

use mlua::Value;

use super::args::{Words, Wrong, arg};
use crate::explain::{did_you_mean, names};
use crate::geometry::Point;
use crate::render::{Align, Area, Color, Font, Style};
use crate::text;

const TEXT_SIZE: f32 = 20.0;
const MOST_POINTS: usize = 10_000;
const LONGEST_TEXT: usize = 100_000;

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
    };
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
struct Corners(Vec<[f32; 2]>);

/// The share of a text's height that lies above its `y`.
#[derive(Clone, Copy)]
struct Above(f32);

words!(Align { "left" => Align::Left, "center" => Align::Center, "right" => Align::Right });
words!(Above { "top" => Above(0.0), "middle" => Above(0.5), "bottom" => Above(1.0) });
words!(Font { "sans" => Font::Sans, "bold" => Font::Bold, "mono" => Font::Mono });

options! {
    struct ShapeOptions { outline: f32 }
    struct RectOptions { outline: f32, radius: f32 }
    struct LineOptions { width: f32 }
    struct TextOptions { size: f32, align: Align, valign: Above, width: f32, font: Font }
    struct ImageOptions { width: f32, height: f32, opacity: f32 }
}

impl TextOptions {
    fn style(&self) -> Style {
        let size = self.size.unwrap_or(TEXT_SIZE).max(0.01);
        Style {
            font: self.font.unwrap_or(Font::Sans),
            size,
            align: self.align.unwrap_or(Align::Left),
            width: self.width,
        }
    }
}

fn shortened(mut text: String) -> String {
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    text
}

functions! {
    with lua, context;

    /// Fills the whole window; a see-through colour dims it. Each step starts black.
    /// Example: gfx.clear("navy")
    fn gfx.clear(color: Option<Color>) {
        context.draw(|canvas| canvas.clear(color.unwrap_or(Color::BLACK)))
    }

    /// Draws a disc, or with `outline` a ring of that thickness inside its rim.
    /// Example: gfx.circle(400, 300, 50, "orange", { outline = 3 })
    fn gfx.circle(x: f32, y: f32, radius: f32, color: Option<Color>, options: ShapeOptions) {
        context.draw(|canvas| canvas.circle([x, y], radius, options.outline.unwrap_or(0.0), color.unwrap_or(Color::WHITE)))
    }

    /// Draws a rectangle from its top left corner. `radius` rounds the corners.
    /// Example: gfx.rect(20, 20, 200, 100, "rouge", { radius = 12 })
    fn gfx.rect(x: f32, y: f32, width: f32, height: f32, color: Option<Color>, options: RectOptions) {
        let (corner, outline) = (options.radius.unwrap_or(0.0), options.outline.unwrap_or(0.0));
        context.draw(|canvas| canvas.rect(Area::new(x, y, width, height), corner, outline, color.unwrap_or(Color::WHITE)))
    }

    /// Draws a line with round ends, 1 wide unless told otherwise.
    /// Example: gfx.line(0, 0, 800, 600, "white", { width = 4 })
    fn gfx.line(x1: f32, y1: f32, x2: f32, y2: f32, color: Option<Color>, options: LineOptions) {
        context.draw(|canvas| canvas.line([x1, y1], [x2, y2], options.width.unwrap_or(1.0), color.unwrap_or(Color::WHITE)))
    }

    /// Draws a polygon, convex or not, from a list of points or of their coordinates.
    /// Example: gfx.polygon({ { x = 400, y = 100 }, { x = 500, y = 300 }, { x = 300, y = 300 } }, "gold")
    fn gfx.polygon(points: Corners, color: Option<Color>, options: ShapeOptions) {
        context.draw(|canvas| canvas.polygon(&points.0, options.outline.unwrap_or(0.0), color.unwrap_or(Color::WHITE)))
    }

    /// Writes a text, at size 20 unless told otherwise. With `width` it wraps, and aligns between `x` and
    /// `x + width`; without, it aligns on `x`.
    /// Example: gfx.text({ fr = "Bravo !", en = "Well done!" }, 400, 50, "white", { size = 32, align = "center" })
    fn gfx.text(text: Words, x: f32, y: f32, color: Option<Color>, options: TextOptions) {
        if text.is_broken() {
            context.warn(context.scripts.borrow().locate(names::half_a_letter(), &frames(lua)));
        }
        let (text, style) = (shortened(text.get(context.lang())), options.style());
        let top = y - options.valign.map_or(0.0, |Above(share)| share * style.measure(&text).1);
        context.draw(|canvas| canvas.text(text, [x, top], style, color.unwrap_or(Color::WHITE)))
    }

    /// The width and height that `gfx.text` would take with these options.
    /// Example: local width, height = gfx.measure("Bonjour", { size = 32 })
    fn gfx.measure(text: Words, options: TextOptions) -> "number, number" {
        Ok(options.style().measure(&shortened(text.get(context.lang()))))
    }

    /// Draws a PNG or JPEG file from its top left corner. Given only one of `width` and `height`, it keeps
    /// its proportions.
    /// Example: gfx.image("assets/icon.png", 20, 20, { width = 64 })
    fn gfx.image(path: String, x: f32, y: f32, options: ImageOptions) {
        let picture = context.picture(&path)?;
        let (width, height) = (picture.0.width() as f32, picture.0.height() as f32);
        let (across, down) = (options.width.map(|wanted| wanted / width), options.height.map(|wanted| wanted / height));
        let area = Area::new(x, y, width * across.or(down).unwrap_or(1.0), height * down.or(across).unwrap_or(1.0));
        context.draw(|canvas| canvas.image(picture, area, options.opacity.unwrap_or(1.0)))
    }

    /// The width and height of an image file, in pixels.
    /// Example: local width, height = gfx.image_size("assets/icon.png")
    fn gfx.image_size(path: String) -> "integer, integer" {
        context.picture(&path).map(|picture| (picture.0.width(), picture.0.height()))
    }

    /// The width and height of the window, in the game's coordinates.
    /// Example: local width, height = gfx.size()
    fn gfx.size() -> "integer, integer" {
        Ok(context.canvas.borrow().frame.size)
    }

    /// Where a point of the window, such as the mouse, is within the current `gfx.transform`.
    /// Example: local x, y = gfx.to_local(input.mouse())
    fn gfx.to_local(x: f32, y: f32) -> "number, number" {
        Ok(<(f32, f32)>::from(context.canvas.borrow().view().back([x, y])))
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
