//! Lays the stepper out over the whole window, and draws its buttons, its slider and what it has to say.

use super::{Move, Pane, Stepper, ZOOM_STEP};
use crate::explain::Text;
use crate::render::{Align, Area, Canvas, Color, Font, Style, View};
use crate::runtime::overlay::widgets::{ACCENT, CORNER, DANGER, MUTED, PANEL, SUNKEN, TEXT, Widgets};
use crate::text;
use crate::trace::Kind;

/// It is laid out for this size, then fitted to the window: all of it grows on a large screen.
const USUAL: (f32, f32) = (1100.0, 620.0);
/// The width that it is laid out for, in a window that is taller than it is wide.
const UPRIGHT_WIDTH: f32 = 480.0;
const TEXT_SIZE: f32 = 15.0;
pub const GAP: f32 = 8.0;
pub const ROW: f32 = 22.0;
const BUTTON: f32 = 32.0;
/// A longer note scrolls, and gives its last line to saying so.
const MOST_NOTE_LINES: usize = 8;

/// Draws in the layout's own units, and remembers what a click or the wheel does where.
pub struct Pen {
    pub widgets: Widgets<Move>,
    /// In the window's points.
    pub panes: Vec<(Area, Pane)>,
}

fn mono() -> Style {
    Style::new(Font::Mono, TEXT_SIZE)
}

/// The width of a character of code.
pub fn char_width() -> f32 {
    mono().measure("m").0
}

/// Shortens a text to so many characters, the last of which is then `…`.
pub fn cut(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.to_owned();
    }
    text.chars().take(columns.saturating_sub(1)).chain(['…']).take(columns).collect()
}

/// An emoji is wider than a character of code, so a text that has some is shrunk to keep to its columns.
pub fn within_width(style: Style, text: &str, width: f32) -> Style {
    if text.is_ascii() {
        return style;
    }
    let (wanted, _) = style.measure(text);
    if wanted > width + 0.5 { Style { size: style.size * width / wanted, ..style } } else { style }
}

/// Takes a strip, and a gap, off the top of an area.
pub fn take_top(area: &mut Area, height: f32) -> Area {
    let strip = Area { height, ..*area };
    area.y += height + GAP;
    area.height -= height + GAP;
    strip
}

pub fn take_bottom(area: &mut Area, height: f32) -> Area {
    area.height -= height + GAP;
    Area { y: area.y + area.height + GAP, height, ..*area }
}

pub fn take_left(area: &mut Area, width: f32) -> Area {
    let strip = Area { width, ..*area };
    area.x += width + GAP;
    area.width -= width + GAP;
    strip
}

impl Pen {
    /// Draws code from the top left of a row, cut at `right`. Returns the x at which it ends.
    pub fn code(&mut self, text: &str, [x, y]: [f32; 2], right: f32, color: Color) -> f32 {
        let shown = cut(text, ((right - x) / char_width() + 0.01) as usize);
        let width = shown.chars().count() as f32 * char_width();
        if !shown.trim().is_empty() {
            let style = within_width(mono(), &shown, width);
            self.widgets.canvas.text(shown, [x, y + (ROW - style.line_height()) / 2.0], style, color);
        }
        x + width
    }

    pub fn plate(&mut self, area: Area, color: Color) {
        self.widgets.canvas.rect(area, 4.0, 0.0, color);
    }

    /// Draws the background of a pane that scrolls. Returns its inside, and how many rows fit there.
    pub fn pane(&mut self, area: Area, pane: Pane) -> (Area, usize) {
        self.widgets.canvas.rect(area, CORNER, 0.0, SUNKEN);
        self.panes.push((self.widgets.canvas.view().area(area), pane));
        let inside = Area::new(area.x + GAP, area.y + 4.0, area.width - 2.0 * GAP, area.height - GAP);
        (inside, (inside.height / ROW).max(1.0) as usize)
    }

    /// Draws the bar of a pane that shows `room` of its `count` rows. A click on it scrolls by a page.
    pub fn scroll_bar(&mut self, area: Area, pane: Pane, first: usize, room: usize, count: usize) {
        if count <= room {
            return;
        }
        let height = (area.height * room as f32 / count as f32).max(12.0);
        let above = (area.height - height) * (first as f32 / (count - room) as f32).min(1.0);
        let track = Area { x: area.x + area.width - 10.0, width: 10.0, ..area };
        self.plate(Area::new(track.x + 4.0, area.y + above, 4.0, height), MUTED);
        self.widgets.on_click(track, Move::Scroll(pane, room as isize - 1));
        self.widgets
            .on_click(Area { height: above + height / 2.0, ..track }, Move::Scroll(pane, 1 - room as isize));
    }
}

impl Stepper {
    pub(super) fn translate<'a>(&self, text: &'a Text) -> &'a str {
        text.get(self.lang)
    }

    /// `size` is the window's, in points.
    pub fn draw(&self, size: (u32, u32)) -> Pen {
        let mut pen = Pen { widgets: Widgets::new(Canvas::new(size), TEXT_SIZE), panes: Vec::new() };
        if self.size.get() != size {
            self.size.set(size);
            self.follows_line.set(true);
        }
        let window = pen.widgets.canvas.frame.area();
        let is_upright = window.width < window.height;
        let fitted = match is_upright {
            true => window.width / UPRIGHT_WIDTH.max(window.width / 1.2),
            false => (window.width / USUAL.0).min(window.height / USUAL.1),
        };
        let scale = (fitted * ZOOM_STEP.powi(self.zoom)).max(0.01);
        pen.widgets.canvas.rect(window, 0.0, 0.0, PANEL);
        pen.widgets.canvas.enter(View { scale, x: 0.0, y: 0.0 }, None);

        let mut room =
            Area::new(GAP, GAP, window.width / scale - 2.0 * GAP, window.height / scale - 2.0 * GAP);
        self.draw_buttons(&mut pen, &mut room);
        self.draw_slider(&mut pen, take_top(&mut room, ROW));
        self.draw_advice(&mut pen, &mut room);
        let Area { width, height, .. } = room;
        let mut source =
            if is_upright { take_top(&mut room, 0.5 * height) } else { take_left(&mut room, 0.57 * width) };
        self.draw_note(&mut pen, &mut source);
        self.draw_source(&mut pen, source);
        self.draw_output(&mut pen, &mut room);
        self.draw_variables(&mut pen, room);
        pen
    }

    fn draw_buttons(&self, pen: &mut Pen, room: &mut Area) {
        let buttons = [
            (text!("Début", "Start"), Move::Start),
            (text!("← En arrière", "← Back"), Move::Back),
            (text!("En avant →", "Step →"), Move::In),
            (text!("Sans entrer ↓", "Step over ↓"), Move::Over),
            (text!("Sortir (S)", "Step out (O)"), Move::Out),
            (text!("Continuer (Entrée)", "Go on (Enter)"), Move::GoOn),
            (text!("Fin", "End"), Move::End),
            (text!("Fermer (Échap)", "Close (Esc)"), Move::Close),
        ];
        for row in buttons.chunks(if room.width < 800.0 { 4 } else { 8 }) {
            let mut strip = take_top(room, BUTTON);
            let needed = |label: &Text| pen.widgets.width_of(self.translate(label)) + 40.0;
            let widths: Vec<f32> = row.iter().map(|(label, _)| needed(label)).collect();
            let stretch = (strip.width - GAP * (row.len() - 1) as f32) / widths.iter().sum::<f32>();
            for ((label, wanted), width) in row.iter().zip(widths) {
                let area = take_left(&mut strip, width * stretch);
                pen.widgets.button(self.translate(label), area, wanted.clone(), *wanted == Move::In);
            }
        }
    }

    fn draw_slider(&self, pen: &mut Pen, row: Area) {
        let last = self.trace.last();
        let count_width = 150.0;
        let track = Area { x: row.x + 9.0, width: row.width - count_width - 18.0, ..row };
        let x = track.x + track.width * self.time as f32 / last.max(1) as f32;
        let y = track.centre()[1];
        pen.widgets.canvas.line([track.x, y], [track.x + track.width, y], 6.0, PANEL.mix(MUTED, 0.3));
        pen.widgets.canvas.line([track.x, y], [x, y], 6.0, ACCENT);
        pen.widgets.canvas.circle([x, y], 9.0, 0.0, TEXT);
        // The knob can be taken by its outer half too.
        pen.widgets.on_click(Area { x: row.x, width: track.width + 18.0, ..row }, Move::Slide(0.0));
        let count = Area { x: row.x + row.width - count_width, width: count_width, ..row };
        pen.widgets.label(&format!("{} / {}", self.time + 1, last + 1), count, Align::Right, TEXT);
    }

    /// Draws the message of the last move, or else some help on this moment.
    fn draw_advice(&self, pen: &mut Pen, room: &mut Area) {
        let help = match self.trace.moments[self.time].kind {
            Kind::End => text!(
                "C'est la fin de la trace. ← revient en arrière.",
                "This is the end of the trace. ← goes back."
            ),
            Kind::Return(_) => text!("Cet appel se termine.", "This call is ending."),
            Kind::Line => text!(
                "La ligne en jaune va s'exécuter. Un clic sur une valeur mène à la ligne qui l'a donnée. Un clic sur un numéro met un point d'arrêt.",
                "The yellow line is about to run. Click a value to go to the line that set it, or a line's number to put a breakpoint there."
            ),
        };
        let news = self.message.clone().or_else(|| self.trace.cut_warning());
        let color = if news.is_some() { ACCENT } else { MUTED };
        let style = Style { width: Some(room.width), ..Style::new(Font::Sans, TEXT_SIZE) };
        let area = take_bottom(room, style.line_height() * (1050.0 / room.width).ceil());
        pen.widgets.canvas.text(
            self.translate(&news.unwrap_or(help)).to_owned(),
            [area.x, area.y],
            style,
            color,
        );
    }

    /// Draws the error or the failed check that the trace is about.
    fn draw_note(&self, pen: &mut Pen, room: &mut Area) {
        let Some(note) = &self.trace.note else { return };
        // Carets only stand under what they point at if all letters are as wide.
        let has_carets = note.text.lines().any(|line| line.ends_with('^'));
        let font = if has_carets { Font::Mono } else { Font::Sans };
        let style = Style { width: Some(room.width - 4.0 * GAP), ..Style::new(font, TEXT_SIZE) };
        let mut lines = style.lines(note.text.trim());
        lines.retain(|line| !line.trim().is_empty());
        let height = lines.len().min(MOST_NOTE_LINES) as f32 * style.line_height();
        let area = take_bottom(room, height + GAP);
        pen.plate(area, SUNKEN);
        pen.plate(Area { width: 4.0, ..area }, if note.is_error { DANGER } else { MUTED });
        let start = [area.x + 2.0 * GAP, area.y + GAP / 2.0];
        if lines.len() <= MOST_NOTE_LINES {
            pen.widgets.canvas.text(lines.join("\n"), start, style, TEXT);
            return;
        }

        let count = lines.len();
        let shown = MOST_NOTE_LINES - 1;
        let scroll = &self.scrolls[Pane::Note as usize];
        scroll.update(|scroll| scroll.min(count - shown));
        let first = scroll.get();
        pen.widgets.canvas.text(lines[first..first + shown].join("\n"), start, style, TEXT);
        let help =
            text!("N : la suite · P : ce qui précède · ou la molette", "N: more · P: back · or the wheel");
        let foot = [start[0], start[1] + shown as f32 * style.line_height()];
        pen.widgets.canvas.text(
            self.translate(&help).to_owned(),
            foot,
            Style::new(Font::Sans, TEXT_SIZE),
            MUTED,
        );
        pen.panes.push((pen.widgets.canvas.view().area(area), Pane::Note));
        pen.scroll_bar(area, Pane::Note, first, shown, count);
    }
}
