//! The console drawn in the window, so that a script written for the terminal plays there too.

use super::widgets::{ACCENT, MUTED, PANEL, SELECTION, TEXT};
use crate::render::{Area, Canvas, Font, Style};
use crate::state::Console;

const MARGIN: f32 = 18.0;

/// Takes the `whole` window, or only its foot when the game has drawn something.
pub fn draw(console: &Console, canvas: &mut Canvas, whole: bool, asking: bool, footer: Option<&str>) {
    if console.printed().is_empty() && !asking {
        return;
    }
    let window = canvas.frame.area();
    let size = (window.height / 40.0).clamp(16.0, 26.0).round();
    let plain = Style::new(Font::Mono, size);
    let height =
        if whole { window.height } else { window.height.min(5.0 * plain.line_height() + 2.0 * MARGIN) };
    let top = window.height - height;
    canvas.rect(
        Area::new(0.0, top, window.width, height),
        0.0,
        0.0,
        PANEL.fade(if whole { 1.0 } else { 0.94 }),
    );

    let rows = ((height - 2.0 * MARGIN) / plain.line_height()).max(1.0) as usize;
    let columns = ((window.width - 2.0 * MARGIN) / plain.measure("m").0).max(1.0) as usize;
    let recent: Vec<_> = console.printed().rsplit('\n').take(rows + console.lines_back()).collect();
    let mut text = recent.into_iter().rev().collect::<Vec<_>>().join("\n").replace('\t', "    ");
    if asking {
        text += &console.answer().before;
    }
    let column = text.rsplit('\n').next().map_or(0, |line| line.chars().count());
    text += &console.answer().after;
    // As in a terminal, a long line breaks at the last column, so the caret's place is a division.
    let wrap = |line: &str| {
        let characters: Vec<_> = line.chars().chain([' ']).collect();
        characters
            .chunks(columns)
            .map(|row| row.iter().collect::<String>().trim_end().to_owned())
            .collect::<Vec<_>>()
    };
    let mut lines: Vec<_> = text.split('\n').flat_map(wrap).map(|line| (line, TEXT)).collect();
    let caret_row =
        lines.len() - text.rsplit('\n').next().map_or(1, |line| wrap(line).len()) + column / columns;
    lines.extend(footer.into_iter().flat_map(str::lines).flat_map(wrap).map(|line| (line, MUTED)));

    // The columns of a row that are selected. The selection ends at the caret.
    let selection_in = |row: usize| {
        let answer = console.answer();
        let end = caret_row * columns + column % columns;
        let start = end.saturating_sub(answer.before.chars().count());
        let [start, end] = [start, end].map(|place| place.saturating_sub(row * columns).min(columns));
        (asking && answer.is_selected && start < end).then_some(start..end)
    };

    let first = lines.len().saturating_sub(rows + console.lines_back());
    for (row, (line, color)) in lines.into_iter().enumerate().skip(first).take(rows) {
        let y = top + MARGIN + (row - first) as f32 * plain.line_height();
        if let Some(selected) = selection_in(row) {
            let pitch = plain.measure("m").0;
            let x = MARGIN + selected.start as f32 * pitch;
            canvas.rect(
                Area::new(x, y, selected.len() as f32 * pitch, plain.line_height()),
                0.0,
                0.0,
                SELECTION,
            );
        }
        canvas.text(line, [MARGIN, y], plain, color);
        if asking && row == caret_row {
            let x = MARGIN + (column % columns) as f32 * plain.measure("m").0;
            canvas.rect(Area::new(x.round(), y, 2.0, plain.line_height()), 0.0, 0.0, ACCENT);
        }
    }
}
