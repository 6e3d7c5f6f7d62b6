//! Draws the developer panel, in the window's own points.

use super::panel::{Change, Tab};
use super::stepper::{cut, within_width};
use super::{Action, Studio};
use crate::explain::{Lang, Text};
use crate::render::{Align, Area, Canvas, Color, Font, Style, View};
use crate::runtime::STEP;
use crate::runtime::overlay::widgets::{
    ACCENT, CORNER, DANGER, MUTED, PANEL, SELECTION, SUNKEN, TEXT, Widgets,
};
use crate::text;

const TEXT_SIZE: f32 = 13.0;
const MARGIN: f32 = 12.0;
const GAP: f32 = 6.0;
const BUTTON: f32 = 30.0;
const ROW: f32 = 19.0;
/// The panel is laid out for at least this size, and shrunk in a smaller window.
const LEAST: (f32, f32) = (400.0, 596.0);
const REPLY_ROWS: usize = 5;

fn mono() -> Style {
    Style::new(Font::Mono, TEXT_SIZE)
}

/// The width of a character of code.
fn char_width() -> f32 {
    mono().measure("m").0
}

/// A number of steps as a time, such as `1:07.5`.
fn clock(steps: u64) -> String {
    let seconds = steps as f64 * STEP;
    format!("{}:{:04.1}", (seconds / 60.0) as u64, (seconds % 60.0 * 10.0).floor() / 10.0)
}

/// Lays the panel out from top to bottom.
struct Pen {
    widgets: Widgets<Action>,
    lang: Lang,
    width: f32,
    y: f32,
}

impl Pen {
    /// The next row of the panel.
    fn take(&mut self, height: f32) -> Area {
        self.y += height + GAP;
        Area::new(MARGIN, self.y - height - GAP, self.width, height)
    }

    /// Each button is its label, its action and whether it is lit.
    fn row_of_buttons(&mut self, buttons: Vec<(Text, Action, bool)>) {
        let row = self.take(BUTTON);
        let count = buttons.len() as f32;
        let width = (row.width - GAP * (count - 1.0)) / count;
        for (index, (label, action, lit)) in buttons.into_iter().enumerate() {
            let area = Area::new(row.x + index as f32 * (width + GAP), row.y, width, BUTTON);
            self.widgets.button(label.get(self.lang), area, action, lit);
        }
    }

    /// Pieces of code one after another, cut at the end of the area.
    fn code(&mut self, area: Area, pieces: &[(&str, Color)]) {
        let char_width = char_width();
        let columns = (area.width / char_width) as usize;
        let mut used = 0;
        for (text, color) in pieces {
            let shown = cut(text, columns - used);
            let x = area.x + used as f32 * char_width;
            let length = shown.chars().count();
            let style = within_width(mono(), &shown, length as f32 * char_width);
            let top = area.y + (area.height - style.line_height()) / 2.0;
            self.widgets.canvas.text(shown, [x, top], style, *color);
            used += length;
        }
    }
}

fn line_of(area: Area, index: usize) -> Area {
    Area::new(area.x + GAP, area.y + 3.0 + index as f32 * ROW, area.width - 2.0 * GAP, ROW)
}

fn wrapped(text: &str, area: Area) -> Vec<String> {
    let style = Style { width: Some(area.width - 2.0 * GAP - 8.0), ..mono() };
    style.lines(text).into_iter().map(str::to_owned).collect()
}

impl Studio {
    /// `panel` is its place in a window of that size.
    pub(super) fn panel_widgets(&self, panel: Area, size: (u32, u32)) -> Widgets<Action> {
        let scale = (panel.width / LEAST.0).min(panel.height / LEAST.1).clamp(0.01, 1.0);
        let width = panel.width / scale - 2.0 * MARGIN;
        let widgets = Widgets::new(Canvas::new(size), TEXT_SIZE);
        let mut pen = Pen { widgets, lang: self.runtime().lang(), width, y: MARGIN };
        pen.widgets.on_click(panel, Action::Panel(Change::Focus(true)));
        pen.widgets.canvas.rect(panel, 0.0, 0.0, PANEL);
        pen.widgets.canvas.enter(View { scale, x: panel.x, y: 0.0 }, None);
        self.draw_panel(&mut pen, panel.height / scale);
        pen.widgets
    }

    fn draw_panel(&self, pen: &mut Pen, height: f32) {
        self.draw_frame_time(pen);
        let pause = match (self.paused, self.playback.is_some() && self.files.is_some()) {
            (false, _) => Text::same("Pause (F7)"),
            (true, false) => text!("Reprendre (F7)", "Resume (F7)"),
            (true, true) => text!("Jouer d'ici (F7)", "Play from here (F7)"),
        };
        pen.row_of_buttons(vec![
            (pause, Action::Pause, self.paused),
            (text!("Un pas (F8)", "One step (F8)"), Action::Step, false),
            (text!("Ralenti (F9)", "Slow (F9)"), Action::Slow, self.slow),
        ]);
        self.draw_timeline(pen);
        let trace = match self.paused {
            true => {
                text!("Ligne à ligne (F1), ou clique sur une forme", "Line by line (F1), or click a shape")
            }
            false => text!("Ligne à ligne (F1)", "Line by line (F1)"),
        };
        pen.row_of_buttons(vec![(trace, Action::Trace, false)]);
        if self.files.is_some() {
            let rerun = text!(
                "Rejouer les mêmes coups avec le code actuel (F4)",
                "Play the same moves on the current code (F4)"
            );
            pen.row_of_buttons(vec![(rerun, Action::Rerun, false)]);
            pen.row_of_buttons(vec![
                (text!("Recommencer (F5)", "Restart (F5)"), Action::Key("f5"), false),
                (text!("Garder le replay (F2)", "Save a replay (F2)"), Action::SaveReplay, false),
            ]);
        }
        pen.y += GAP;
        let tab = |label, tab| (label, Action::Panel(Change::Show(tab)), self.panel.tab == tab);
        pen.row_of_buttons(vec![
            tab(Text::same("Variables"), Tab::Variables),
            tab(text!("Coups et variantes", "Moves and variants"), Tab::Variants),
        ]);

        let replies = REPLY_ROWS as f32 * ROW + GAP;
        let list = pen.take(height - pen.y - replies - BUTTON - ROW - 3.0 * GAP - MARGIN / 2.0);
        pen.widgets.canvas.rect(list, CORNER, 0.0, SUNKEN);
        match self.panel.tab {
            Tab::Variables => self.draw_tree(pen, list),
            Tab::Variants => self.draw_traces(pen, list),
        }
        let replies = pen.take(replies);
        self.draw_replies(pen, replies);
        self.draw_prompt(pen);
    }

    fn draw_frame_time(&self, pen: &mut Pen) {
        let row = pen.take(24.0);
        let mean = self.step_times.iter().sum::<f32>() / self.step_times.len().max(1) as f32;
        let worst = self.step_times.iter().copied().fold(0.0, f32::max);
        let memory = self.runtime().memory() as f64 / 1e6;
        let figures = text!(
            "{mean:.1} ms par pas, max. {worst:.1} · {memory:.0} Mo",
            "{mean:.1} ms a step, max. {worst:.1} · {memory:.0} MB"
        );
        let budget = STEP as f32 * 1000.0;
        let color = if mean > budget { DANGER } else { TEXT };
        let left = Area { width: row.width - 130.0, ..row };
        pen.widgets.label(figures.get(pen.lang), left, Align::Left, color);

        // A bar that fills the height has taken a whole frame.
        let graph = Area::new(row.x + row.width - 120.0, row.y, 120.0, row.height);
        pen.widgets.canvas.rect(graph, 0.0, 0.0, SUNKEN);
        for (age, time) in self.step_times.iter().enumerate() {
            let bar = (row.height * time / budget).clamp(1.0, row.height);
            let area = Area::new(row.x + row.width - 1.0 - age as f32, row.y + row.height - bar, 1.0, bar);
            pen.widgets.canvas.rect(area, 0.0, 0.0, if *time > budget { DANGER } else { MUTED });
        }
    }

    fn draw_timeline(&self, pen: &mut Pen) {
        let row = pen.take(BUTTON);
        let (now, last) = self.position();
        let track = Area::new(row.x + 7.0, row.y, row.width - 135.0, row.height);
        let x = track.x + track.width * now as f32 / last.max(1) as f32;
        let y = track.centre()[1];
        pen.widgets.canvas.line([track.x, y], [track.x + track.width, y], 6.0, PANEL.mix(MUTED, 0.3));
        pen.widgets.canvas.line([track.x, y], [x, y], 6.0, ACCENT);
        pen.widgets.canvas.circle([x, y], 7.0, 0.0, TEXT);
        pen.widgets.on_click(track, Action::Seek(0.0));
        let step_times = Area::new(row.x + row.width - 115.0, row.y, 115.0, row.height);
        pen.widgets.label(&format!("{} / {}", clock(now), clock(last)), step_times, Align::Right, TEXT);
    }

    fn draw_tree(&self, pen: &mut Pen, list: Area) {
        let panel = &self.panel;
        let room = ((list.height - GAP) / ROW).max(1.0) as usize;
        let mut first = panel.scroll.get();
        if let Some(selected) = panel.selected {
            first = first.clamp((selected + 1).saturating_sub(room), selected);
        }
        first = first.min(panel.rows.len().saturating_sub(room));
        panel.scroll.set(first);
        for (index, row) in panel.rows.iter().enumerate().skip(first).take(room) {
            let area = line_of(list, index - first);
            if panel.selected == Some(index) {
                pen.widgets.canvas.rect(area, 4.0, 0.0, PANEL.mix(MUTED, 0.22));
            }
            let arrow = "  ".repeat(row.depth) + row.open.map_or("  ", |open| if open { "▾ " } else { "▸ " });
            let value = if row.shown.is_empty() { String::new() } else { format!(" = {}", row.shown) };
            let color = if row.depth == 0 { ACCENT } else { TEXT };
            pen.code(area, &[(&arrow, MUTED), (&row.name, color), (&value, MUTED)]);
            pen.widgets.on_click(area, Action::Panel(Change::Fold(index)));
        }
        if panel.rows.len() > room {
            let share = |rows: usize| list.height * rows as f32 / panel.rows.len() as f32;
            let thumb = Area::new(list.x + list.width - 4.0, list.y + share(first), 3.0, share(room));
            pen.widgets.canvas.rect(thumb, 1.5, 0.0, MUTED);
        }
    }

    fn draw_traces(&self, pen: &mut Pen, list: Area) {
        let room = ((list.height - GAP) / ROW).max(1.0) as usize;
        let mut lines = Vec::new();
        for trace in self.runtime().journal().traces() {
            let (text, color) = match &trace.variant {
                Some(variant) => (format!("{variant} · {}", trace.text), ACCENT),
                None => (trace.text.to_string(), TEXT),
            };
            let narrower = Area { width: list.width - 64.0, ..list };
            let step_times = std::iter::once(clock(trace.step)).chain(std::iter::repeat(String::new()));
            lines.extend(
                step_times
                    .zip(wrapped(&text, narrower))
                    .map(|(time, line)| (format!("{time:8}"), line, color)),
            );
        }
        if lines.is_empty() {
            let empty = text!(
                "Chaque coup s'affichera ici, avec les variantes qui l'ont refusé ou changé.",
                "Each move will show here, with the variants that refused or changed it."
            );
            lines.extend(
                wrapped(empty.get(pen.lang), list).into_iter().map(|line| (String::new(), line, MUTED)),
            );
        }
        self.panel.scroll.update(|scroll| scroll.min(lines.len().saturating_sub(room)));
        let first = lines.len().saturating_sub(room + self.panel.scroll.get());
        for (index, (time, line, color)) in lines.iter().skip(first).take(room).enumerate() {
            pen.code(line_of(list, index), &[(time, MUTED), (line, *color)]);
        }
    }

    fn draw_replies(&self, pen: &mut Pen, area: Area) {
        let journal = self.runtime().journal();
        let mut lines = Vec::new();
        for (text, is_error) in journal.replies.iter().skip(journal.replies.len().saturating_sub(REPLY_ROWS))
        {
            let color = if *is_error {
                DANGER
            } else if text.starts_with("> ") {
                MUTED
            } else {
                TEXT
            };
            lines.extend(wrapped(text, area).into_iter().take(REPLY_ROWS).map(|line| (line, color)));
        }
        for (age, (line, color)) in lines.iter().rev().take(REPLY_ROWS).enumerate() {
            pen.code(line_of(area, REPLY_ROWS - 1 - age), &[(line, *color)]);
        }
    }

    fn draw_prompt(&self, pen: &mut Pen) {
        let field = pen.take(BUTTON);
        let line = &self.panel.prompt.line;
        let focused = self.panel.focused;
        pen.widgets.canvas.rect(field, CORNER, 0.0, SUNKEN);
        pen.widgets.canvas.rect(field, CORNER, 1.5, if focused { ACCENT } else { PANEL.mix(MUTED, 0.3) });
        let inside = Area { x: field.x + 8.0, width: field.width - 16.0, ..field };
        let char_width = char_width();
        let columns = ((inside.width / char_width) as usize).saturating_sub(5);
        let hidden = line.before.chars().count().saturating_sub(columns);
        let before: String = line.before.chars().skip(hidden).collect();
        let invitation = text!("Tape du Lua ici (F10)", "Type Lua here (F10)");
        let rest = if line.is_empty() && !focused {
            (invitation.get(pen.lang), MUTED)
        } else {
            (line.after.as_str(), TEXT)
        };
        if line.is_selected {
            let width = before.chars().count() as f32 * char_width;
            let selected = Area::new(inside.x + 2.0 * char_width, field.y + 5.0, width, BUTTON - 10.0);
            pen.widgets.canvas.rect(selected, 0.0, 0.0, SELECTION);
        }
        pen.code(inside, &[("> ", MUTED), (&before, TEXT), rest]);
        if focused {
            let x = inside.x + (2 + before.chars().count()) as f32 * char_width;
            pen.widgets.canvas.rect(Area::new(x, field.y + 7.0, 1.5, BUTTON - 14.0), 0.0, 0.0, ACCENT);
        }
        let help = match focused {
            true => text!(
                "Temps : ← → · Arbre : Page ↑ ↓, Entrée · Onglet : Tab · Jeu : Échap",
                "Time: ← → · Tree: Page ↑ ↓, Enter · Tabs: Tab · Game: Esc"
            ),
            false => text!(
                "Le clavier va au jeu. F3 ferme ce panneau.",
                "The keyboard is the game's. F3 closes this panel."
            ),
        };
        let row = pen.take(ROW);
        pen.widgets.label(help.get(pen.lang), row, Align::Left, MUTED);
    }
}
