//! Records a frame. Transforms are applied here, so that the back ends never see one.

use std::rc::Rc;

use super::layer::either;
use super::load::{Excess, Load};
use super::{
    Area, Blend, Color, Command, Direction, Frame, Gradient, Label, Layer, Picture, Sprite, Style, Turn,
    View, curve,
};

/// Far beyond any screen, and still exact in an `f32`.
const FARTHEST: f32 = 1e6;
/// The most that an axis is squashed by, so that a turn can still be undone.
const FLATTEST: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub view: View,
    pub turn: Turn,
    pub clip: Option<Area>,
}

#[derive(Clone)]
struct OpenLayer {
    /// The position of its command.
    start: usize,
    /// How many transforms were around it.
    depth: usize,
    /// Of what it holds so far.
    reach: Option<Area>,
}

#[derive(Clone)]
pub struct Canvas {
    pub frame: Frame,
    current: Transform,
    outer: Vec<Transform>,
    layers: Vec<OpenLayer>,
    load: Load,
    starts: u64,
}

impl Transform {
    const NONE: Transform = Transform { view: View::SAME, turn: Turn::NONE, clip: None };
}

#[cold]
#[inline(never)]
fn grow_and_push(commands: &mut Vec<Command>, command: Command) {
    commands.push(command);
}

impl Canvas {
    pub fn new(size: (u32, u32)) -> Canvas {
        Canvas {
            frame: Frame::new(size),
            current: Transform::NONE,
            outer: Vec::new(),
            layers: Vec::new(),
            load: Load::default(),
            starts: 0,
        }
    }

    /// How many frames it has started.
    pub fn starts(&self) -> u64 {
        self.starts
    }

    pub fn start(&mut self) {
        self.starts += 1;
        self.frame.commands.clear();
        self.frame.background = Color::BLACK;
        self.current = Transform::NONE;
        self.outer.clear();
        self.layers.clear();
        self.load.start_frame();
    }

    /// How many times the whole frame may be painted over, and how many bytes its pictures may take.
    pub fn set_limits(&mut self, screens: f64, picture_bytes: usize) {
        self.load.set_limits(screens, picture_bytes);
    }

    /// Past a limit, nothing more is drawn in this frame.
    #[inline]
    pub fn excess(&self) -> Option<Excess> {
        self.load.excess()
    }

    /// How long painting its frame takes, in the watchdog's units of work.
    pub fn work(&self) -> usize {
        self.load.work()
    }

    /// Those of this frame and of the last.
    pub fn large_pictures(&self) -> impl Iterator<Item = &Rc<Picture>> {
        self.load.large_pictures()
    }

    pub fn view(&self) -> View {
        self.current.view
    }

    pub fn is_clipped(&self) -> bool {
        self.current.clip.is_some()
    }

    /// Where a point of the frame is, within the current transform.
    pub fn back(&self, point: [f32; 2]) -> [f32; 2] {
        self.current.view.back(self.current.turn.inverse().point(point))
    }

    /// The middle of what can be drawn on, within the current transform.
    pub fn middle(&self) -> [f32; 2] {
        self.back(self.current.clip.unwrap_or(self.frame.area()).centre())
    }

    /// An upright area that holds all that can be drawn on, within the current transform.
    pub fn sight(&self) -> Area {
        let Transform { view, turn, clip } = self.current;
        let seen = turn.inverse().bounds(clip.unwrap_or(self.frame.area()));
        let [x, y] = view.back([seen.x, seen.y]);
        Area::new(x, y, seen.width / view.scale, seen.height / view.scale)
    }

    /// Until the next `leave`, turns what is drawn about a point.
    pub fn turn(&mut self, pivot: [f32; 2], angle: f32) {
        self.set(Transform { turn: self.current.turn.about(self.point(pivot), angle), ..self.current });
    }

    /// Until the next `leave`, multiplies each axis by its own factor, about the origin.
    pub fn stretch(&mut self, factors: [f32; 2]) {
        let Transform { view, turn, clip } = self.current;
        let largest = factors[0].abs().max(factors[1].abs()).max(1e-6);
        let shares = factors.map(|factor| (factor / largest).abs().max(FLATTEST).copysign(factor));
        let turn = if shares == [1.0; 2] { turn } else { turn.squashed([view.x, view.y], shares) };
        self.set(Transform {
            view: View { scale: (view.scale * largest).clamp(1e-6, FARTHEST), ..view },
            turn,
            clip,
        });
    }

    pub fn layer_depth(&self) -> usize {
        self.layers.len()
    }

    /// Until the next `leave`, draws apart.
    pub fn enter_layer(&mut self, blend: Blend, opacity: f32) {
        let start = self.frame.commands.len();
        self.push(Command::Layer(Layer { blend, opacity: opacity.clamp(0.0, 1.0), reach: None }));
        self.layers.push(OpenLayer { start, depth: self.outer.len(), reach: Some(Area::NOTHING) });
        self.outer.push(self.current);
    }

    fn end_layer(&mut self, OpenLayer { start, reach, .. }: OpenLayer) {
        if let Some(Command::Layer(layer)) = self.frame.commands.get_mut(start) {
            layer.reach = reach;
        }
        self.extend_layer(reach);
        self.load.count_layer(reach, self.frame.area());
        self.push(Command::EndLayer);
    }

    fn extend_layer(&mut self, reach: Option<Area>) {
        if let Some(layer) = self.layers.last_mut() {
            layer.reach = either(layer.reach, reach);
        }
    }

    pub fn enter(&mut self, inner: View, clip: Option<Area>) {
        let Transform { view, turn, clip: around } = self.current;
        let [x, y] = self.point([inner.x, inner.y]);
        let clip = clip
            .map(|clip| turn.bounds(self.area(clip)))
            .map(|clip| around.map_or(clip, |around| around.intersection(clip)));
        self.outer.push(self.current);
        self.set(Transform {
            view: View { scale: (view.scale * inner.scale).clamp(1e-6, FARTHEST), x, y },
            turn,
            clip: clip.or(around),
        });
    }

    pub fn leave(&mut self) {
        if let Some(outer) = self.outer.pop() {
            self.set(outer);
        }
        if let Some(layer) = self.layers.pop_if(|layer| layer.depth == self.outer.len()) {
            self.end_layer(layer);
        }
    }

    fn set(&mut self, transform: Transform) {
        if transform.clip != self.current.clip {
            self.push(Command::Clip(transform.clip));
        }
        if transform.turn != self.current.turn {
            self.push(Command::Turn(transform.turn));
        }
        self.current = transform;
    }

    fn push(&mut self, command: Command) {
        if self.load.admits(&command, &self.current.turn, self.frame.area()) {
            self.keep(|| command);
        }
    }

    /// Adds a command that has been admitted. Made only once there is room, it is written straight into the list.
    #[inline(always)]
    fn keep(&mut self, command: impl FnOnce() -> Command) {
        let commands = &mut self.frame.commands;
        if commands.len() == commands.capacity() {
            grow_and_push(commands, command());
        } else {
            commands.push(command());
        }
        if !self.layers.is_empty() {
            let reach = self.frame.commands.last().and_then(|command| command.reach(self.current.turn));
            self.extend_layer(reach);
        }
    }

    #[inline(always)]
    fn point(&self, point: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.current.view.point(point);
        [x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST)]
    }

    #[inline(always)]
    fn length(&self, length: f32) -> f32 {
        (length * self.current.view.scale).clamp(0.0, FARTHEST)
    }

    /// A negative width or height extends the other way.
    #[inline(always)]
    fn area(&self, area: Area) -> Area {
        let [x1, y1] = self.point([area.x, area.y]);
        let [x2, y2] = self.point([area.x + area.width, area.y + area.height]);
        Area::new(x1.min(x2), y1.min(y2), (x2 - x1).abs(), (y2 - y1).abs())
    }

    pub fn clear(&mut self, color: Color) {
        if color.0[3] == 255 && self.outer.is_empty() {
            self.start();
            self.frame.background = color;
        } else if color.0[3] == 255 && self.current.clip.is_none() && self.frame.commands.is_empty() {
            self.frame.background = color;
        } else if self.current.clip.is_none() {
            self.push(Command::Veil(color));
        } else {
            let area = self.current.turn.inverse().bounds(self.frame.area());
            self.push(Command::Box { area, corner: 0.0, outline: 0.0, color });
        }
    }

    #[inline(always)]
    fn disc(&self, centre: [f32; 2], radius: f32) -> (Area, f32) {
        let ([x, y], radius) = (self.point(centre), self.length(radius));
        (Area::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius), radius)
    }

    #[inline(never)]
    pub fn circle(&mut self, centre: [f32; 2], radius: f32, outline: f32, color: Color) {
        let (area, radius) = self.disc(centre, radius);
        self.shape(area, radius, outline, color);
    }

    #[inline(always)]
    pub fn rect(&mut self, area: Area, corner: f32, outline: f32, color: Color) {
        self.shape(self.area(area), self.length(corner), outline, color);
    }

    /// The corner and the outline that fit in an area.
    #[inline]
    fn fitted(&self, area: Area, corner: f32, outline: f32) -> (f32, f32) {
        let most = area.width.min(area.height) / 2.0;
        let outline = self.length(outline);
        (corner.min(most), if outline < most { outline } else { 0.0 })
    }

    #[inline(always)]
    fn shape(&mut self, area: Area, corner: f32, outline: f32, color: Color) {
        let (corner, outline) = self.fitted(area, corner, outline);
        if area.is_empty() {
            return;
        }
        let turn = &self.current.turn;
        if !turn.keeps_lengths() && (corner != 0.0 || outline != 0.0) {
            self.squashed_shape([area.x, area.y], [area.width, area.height], corner, outline, color);
        } else if self.load.admits_box(area, outline, turn, self.frame.area()) {
            self.keep(|| Command::Box { area, corner, outline, color });
        }
    }

    /// The back ends measure a box's soft edge before the turn, which would flatten it. So it becomes a polygon.
    #[inline(never)]
    fn squashed_shape(&mut self, at: [f32; 2], size: [f32; 2], corner: f32, outline: f32, color: Color) {
        let points = curve::of_box(Area::new(at[0], at[1], size[0], size[1]), corner, outline).into();
        self.push(Command::Polygon { points, outline: 0.0, color });
    }

    pub fn gradient_circle(&mut self, centre: [f32; 2], radius: f32, outline: f32, colors: [Color; 2]) {
        let (area, corner) = self.disc(centre, radius);
        self.gradient(Gradient { area, corner, outline, colors, direction: Direction::Outward });
    }

    pub fn gradient_rect(&mut self, gradient: Gradient) {
        self.gradient(Gradient {
            area: self.area(gradient.area),
            corner: self.length(gradient.corner),
            ..gradient
        });
    }

    fn gradient(&mut self, gradient: Gradient) {
        let (corner, outline) = self.fitted(gradient.area, gradient.corner, gradient.outline);
        if !gradient.area.is_empty() {
            self.push(Command::Gradient(Gradient { corner, outline, ..gradient }));
        }
    }

    #[inline(never)]
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], width: f32, color: Color) {
        if width <= 0.0 {
            return;
        }
        if self.current.turn.keeps_lengths() {
            let from = self.point(from);
            let to = self.point(to);
            let width = self.length(width);
            if self.load.admits_line(from, to, width, self.frame.area()) {
                self.keep(|| Command::Line { from, to, width, color });
            }
        } else {
            self.polygon(&[from, to], width, color);
        }
    }

    pub fn polygon(&mut self, points: &[[f32; 2]], outline: f32, color: Color) {
        let moved = points.iter().map(|point| self.point(*point)).collect();
        self.push(Command::Polygon { points: moved, outline: self.length(outline), color });
    }

    #[inline(always)]
    pub fn text(&mut self, text: String, at: [f32; 2], style: Style, color: Color) {
        let [x, y] = self.point(at);
        let style = Style {
            size: self.length(style.size),
            width: style.width.map(|width| self.length(width)),
            ..style
        };
        let label = Rc::new(Label { text, x, y, style, color });
        if self.load.admits_label(&label, self.frame.area()) {
            self.keep(|| Command::Text(label));
        }
    }

    #[inline(always)]
    pub fn image(&mut self, sprite: Sprite) {
        let area = self.area(sprite.area);
        if self.load.admits_picture(&sprite.picture, area, &self.current.turn, self.frame.area()) {
            self.keep(|| Command::Image(Sprite { area, ..sprite }));
        }
    }

    /// All of a picture, at its own size and as it is. Most are drawn so, and this is much quicker than `image`.
    #[inline(never)]
    pub fn whole_picture(&mut self, picture: &Rc<Picture>, [x, y]: [f32; 2], crisp: bool) {
        let (width, height) = picture.size();
        let area = self.area(Area::new(x, y, width as f32, height as f32));
        if self.load.admits_picture(picture, area, &self.current.turn, self.frame.area()) {
            self.keep(|| Command::Image(Sprite::whole(picture.clone(), area, crisp)));
        }
    }

    /// Moves the last command back to `position`, under all that was drawn since.
    pub fn sink(&mut self, position: usize) {
        if let Some(since) = self.frame.commands.get_mut(position..).filter(|since| !since.is_empty()) {
            since.rotate_right(1);
        }
    }
}
