//! What a step drew, in the game's coordinates, and how that maps to pixels.

use std::rc::Rc;

use wide::{f32x4, i32x4};

use super::{Color, Gradient, Layer, Picture, Style, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// They stay within a billion of zero, so that an `i32` holds them.
#[inline(always)]
fn raised_by_half(values: f32x4) -> f32x4 {
    (values + 0.5).fast_max(f32x4::splat(-1e9)).fast_min(f32x4::splat(1e9))
}

/// Halves go up, on both sides of zero. `f32::round` would be a call into the C library.
#[inline]
pub fn nearest(value: f32) -> f32 {
    nearest_whole(value) as f32
}

/// The same as an integer. `as i32` would take longer, to saturate.
#[inline(always)]
pub fn nearest_whole(value: f32) -> i32 {
    let raised = raised_by_half(f32x4::splat(value));
    let whole = raised.fast_trunc_int();
    // A comparison that holds gives -1.
    let correction: i32x4 = bytemuck::cast(whole.round_float().simd_gt(raised));
    (whole + correction).to_array()[0]
}

/// Four at once.
#[inline(always)]
pub fn nearest_four(values: f32x4) -> f32x4 {
    let raised = raised_by_half(values);
    let whole = raised.fast_trunc_int().round_float();
    whole - (whole.simd_gt(raised) & f32x4::ONE)
}

impl Area {
    pub const NOTHING: Area = Area { x: 0.0, y: 0.0, width: 0.0, height: 0.0 };

    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Area {
        Area { x, y, width, height }
    }

    pub fn contains(self, x: f32, y: f32) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    pub fn centre(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    pub fn intersection(self, other: Area) -> Area {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Area { x, y, width: (right - x).max(0.0), height: (bottom - y).max(0.0) }
    }

    #[inline]
    pub fn holds(self, other: Area) -> bool {
        other.x >= self.x
            && other.y >= self.y
            && other.x + other.width <= self.x + self.width
            && other.y + other.height <= self.y + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    /// By this much on each side.
    pub fn grown(self, by: f32) -> Area {
        Area { x: self.x - by, y: self.y - by, width: self.width + 2.0 * by, height: self.height + 2.0 * by }
    }

    /// On whole pixels.
    pub fn rounded(self) -> Area {
        let [x, y, right, bottom] = [self.x, self.y, self.x + self.width, self.y + self.height].map(nearest);
        Area { x, y, width: right - x, height: bottom - y }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub x: f32,
    pub y: f32,
    pub style: Style,
    pub color: Color,
}

/// A picture, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub picture: Rc<Picture>,
    pub area: Area,
    /// Left, top, width and height, in the picture's pixels.
    pub source: [u16; 4],
    /// Across, and down.
    pub flipped: [bool; 2],
    /// Whether its pixels stay square when it is enlarged.
    pub crisp: bool,
    pub tint: Color,
    pub opacity: f32,
}

impl Sprite {
    /// All of a picture, as it is.
    #[inline]
    pub fn whole(picture: Rc<Picture>, area: Area, crisp: bool) -> Sprite {
        let (width, height) = picture.size();
        let source = [0, 0, width as u16, height as u16];
        Sprite { picture, area, source, flipped: [false; 2], crisp, tint: Color::WHITE, opacity: 1.0 }
    }

    /// Its tint, made as see-through as it is.
    #[inline]
    pub fn color(&self) -> Color {
        if self.opacity == 1.0 { self.tint } else { self.tint.fade(self.opacity) }
    }

    #[inline]
    pub fn source_area(&self) -> Area {
        let [x, y, width, height] = self.source;
        Area::new(x.into(), y.into(), width.into(), height.into())
    }
}

/// An `outline` of 0 fills the shape.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A rectangle with round corners, of which a circle is the roundest. Its outline lies inside it.
    Box {
        area: Area,
        corner: f32,
        outline: f32,
        color: Color,
    },
    Gradient(Gradient),
    /// With round ends.
    Line {
        from: [f32; 2],
        to: [f32; 2],
        width: f32,
        color: Color,
    },
    Polygon {
        points: Rc<[[f32; 2]]>,
        outline: f32,
        color: Color,
    },
    Text(Rc<Label>),
    Image(Sprite),
    /// Over the whole window, the bars beside the frame included.
    Veil(Color),
    /// What follows is cut to this area, until the next `Clip`.
    Clip(Option<Area>),
    /// What follows is turned, until the next `Turn`.
    Turn(Turn),
    /// What follows is drawn apart, until the `EndLayer` that matches, or the end of the frame.
    Layer(Layer),
    EndLayer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub size: (u32, u32),
    pub background: Color,
    /// See `low_res.rs`.
    pub is_low_res: bool,
    pub commands: Vec<Command>,
}

impl Frame {
    pub fn new(size: (u32, u32)) -> Frame {
        Frame { size, background: Color::BLACK, is_low_res: false, commands: Vec::new() }
    }

    pub fn area(&self) -> Area {
        Area::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32)
    }

    /// What it takes in memory, roughly.
    pub(crate) fn bytes(&self) -> usize {
        let held = |command: &Command| match command {
            Command::Text(label) => size_of::<Label>() + label.text.len(),
            Command::Polygon { points, .. } => size_of_val(&**points),
            _ => 0,
        };
        size_of_val(&self.commands[..]) + self.commands.iter().map(held).sum::<usize>()
    }

    /// The pictures of the canvases that it shows. One may come several times.
    pub(crate) fn canvases(&self) -> impl Iterator<Item = &Rc<Picture>> {
        self.commands.iter().filter_map(|command| match command {
            Command::Image(sprite) if sprite.picture.is_of_canvas() => Some(&sprite.picture),
            _ => None,
        })
    }

    /// The texts whose middle is in sight, from the lowest to the topmost.
    pub fn texts(&self) -> Vec<(String, Area)> {
        let mut clip = self.area();
        let mut turn = Turn::NONE;
        let mut found = Vec::new();
        for command in &self.commands {
            match command {
                Command::Clip(area) => clip = area.unwrap_or(self.area()),
                Command::Turn(new) => turn = *new,
                Command::Text(label) => {
                    let area = turn.bounds(label.bounds());
                    let [x, y] = area.centre();
                    found.extend(clip.contains(x, y).then(|| (label.text.clone(), area)));
                }
                _ => {}
            }
        }
        found
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.commands
            .iter()
            .filter_map(|command| if let Command::Text(label) = command { Some(&**label) } else { None })
    }
}

/// A uniform scale, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub scale: f32,
    pub x: f32,
    pub y: f32,
}

impl View {
    pub const SAME: View = View { scale: 1.0, x: 0.0, y: 0.0 };

    /// Shows all of a frame, as large as it can be, in the middle of a surface.
    pub fn fit(frame: &Frame, width: f32, height: f32) -> View {
        let area = frame.area();
        let scale = (width / area.width).min(height / area.height).max(1e-3);
        let scale = if frame.is_low_res && scale > 1.0 { scale.floor() } else { scale };
        let centred = |room: f32, used: f32| ((room - used * scale) / 2.0).round();
        View { scale, x: centred(width, area.width), y: centred(height, area.height) }
    }

    pub fn point(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [self.x + x * self.scale, self.y + y * self.scale]
    }

    pub fn area(self, area: Area) -> Area {
        let [x, y] = self.point([area.x, area.y]);
        Area { x, y, width: area.width * self.scale, height: area.height * self.scale }
    }

    pub fn back(self, [x, y]: [f32; 2]) -> [f32; 2] {
        [(x - self.x) / self.scale, (y - self.y) / self.scale]
    }

    /// The pixels that a `Clip` leaves of a frame.
    pub fn clip(self, frame: &Frame, clip: Option<Area>) -> Area {
        self.pixels(clip.map_or(frame.area(), |clip| clip.intersection(frame.area())))
    }
}
