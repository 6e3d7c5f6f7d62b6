//! The few widgets that the error screen and the developer panel are made of.

use crate::render::{Align, Area, Canvas, Color, Font, Style};

pub const PANEL: Color = Color::hex(0x1b2138);
pub const SUNKEN: Color = Color::hex(0x0f1220);
pub const TEXT: Color = Color::hex(0xf1f3fa);
pub const MUTED: Color = Color::hex(0xa3accb);
pub const ACCENT: Color = Color::hex(0xffc24b);
pub const SELECTION: Color = Color::hex(0x46548f);
pub const DANGER: Color = Color::hex(0xff7a70);

pub const CORNER: f32 = 7.0;
/// On each side of a button's label.
const PADDING: f32 = 5.0;

/// Draws widgets, and remembers what a click on each does.
pub struct Widgets<Action> {
    pub canvas: Canvas,
    /// In the window's points. The last one that holds a point wins.
    pub clickable: Vec<(Area, Action)>,
    text_size: f32,
}

impl<Action> Widgets<Action> {
    pub fn new(canvas: Canvas, text_size: f32) -> Widgets<Action> {
        Widgets { canvas, clickable: Vec::new(), text_size }
    }

    pub fn on_click(&mut self, area: Area, action: Action) {
        self.clickable.push((self.canvas.view().area(area), action));
    }

    pub fn width_of(&self, text: &str) -> f32 {
        Style::new(Font::Sans, self.text_size).measure(text).0
    }

    /// One line, in the middle of the area's height, and smaller if it would not fit.
    pub fn label(&mut self, text: &str, area: Area, align: Align, color: Color) {
        let size = self.text_size * (area.width / self.width_of(text)).min(1.0);
        let style = Style { align, width: Some(area.width + 1.0), ..Style::new(Font::Sans, size) };
        let top = area.y + (area.height - style.line_height()) / 2.0;
        self.canvas.text(text.to_owned(), [area.x, top], style, color);
    }

    pub fn button(&mut self, label: &str, area: Area, action: Action, is_lit: bool) {
        let (plate, ink) = if is_lit { (ACCENT, SUNKEN) } else { (PANEL.mix(MUTED, 0.22), TEXT) };
        self.canvas.rect(area, CORNER, 0.0, plate);
        let inside = Area { x: area.x + PADDING, width: area.width - 2.0 * PADDING, ..area };
        self.label(label, inside, Align::Center, ink);
        self.on_click(area, action);
    }

    /// A dark background with a border.
    pub fn card(&mut self, area: Area, border: Color, opacity: f32) {
        self.canvas.rect(area, 12.0, 0.0, PANEL.fade(opacity));
        self.canvas.rect(area, 12.0, 2.0, border.fade(opacity));
    }
}
