//! The error panel.

use super::widgets::{ACCENT, DANGER, MUTED, TEXT, Widgets};
use crate::explain::{Fault, Lang, Text};
use crate::render::{Area, Color, Font, Style, View};

const WIDTH: f32 = 860.0;
const PADDING: f32 = 24.0;
const GAP: f32 = 12.0;
const BUTTON: f32 = 38.0;
/// In characters. A longer line would have to be too small to read.
const LONGEST_EXCERPT: usize = 96;
const LONGEST_CAUSE: usize = 900;

/// Blocks of text over a row of buttons.
pub struct Card {
    width: f32,
    blocks: Vec<(String, Style, Color)>,
}

impl Card {
    pub fn new(widgets: &Widgets<&'static str>, widest: f32) -> Card {
        let window = widgets.canvas.frame.area();
        Card { width: widest.min(window.width - 2.0 * GAP).max(560.0), blocks: Vec::new() }
    }

    fn room(&self) -> f32 {
        self.width - 2.0 * PADDING
    }

    /// An empty text adds nothing.
    pub fn add(&mut self, text: &str, font: Font, size: f32, color: Color) {
        let style = Style { width: Some(self.room()), ..Style::new(font, size) };
        if !text.is_empty() {
            self.blocks.push((text.chars().take(LONGEST_CAUSE).collect(), style, color));
        }
    }

    /// In the middle over a dimmed game when it is `stopped`, else along the bottom.
    /// Each action is a key, and the label of the button that presses it.
    pub fn draw(
        self,
        widgets: &mut Widgets<&'static str>,
        actions: &[(&'static str, Text)],
        stopped: bool,
        lang: Lang,
    ) {
        let window = widgets.canvas.frame.area();
        let room = self.room();
        let Card { width, blocks } = self;
        let height = blocks.iter().map(|(text, style, _)| style.measure(text).1 + GAP).sum::<f32>()
            + if actions.is_empty() { -GAP } else { BUTTON }
            + 2.0 * PADDING;
        let scale =
            ((window.width - 2.0 * GAP) / width).min((window.height - 2.0 * GAP) / height).clamp(0.05, 1.0);
        let spare = window.height - height * scale;
        let view = View {
            scale,
            x: ((window.width - width * scale) / 2.0).round(),
            y: if stopped { spare / 2.0 } else { spare - GAP }.round(),
        };
        if stopped {
            widgets.canvas.rect(window, 0.0, 0.0, Color::BLACK.fade(0.55));
        }
        widgets.canvas.enter(view, None);
        widgets.card(Area::new(0.0, 0.0, width, height), DANGER, 1.0);
        let mut y = PADDING;
        for (text, style, color) in blocks {
            let height = style.measure(&text).1;
            widgets.canvas.text(text, [PADDING, y], style, color);
            y += height + GAP;
        }
        let needed = |label: &Text| widgets.width_of(label.get(lang)) + 28.0;
        let widths: Vec<_> = actions.iter().map(|(_, label)| needed(label)).collect();
        let squeeze =
            ((room + GAP - GAP * actions.len() as f32) / widths.iter().sum::<f32>().max(1.0)).min(1.0);
        let mut x = PADDING;
        for ((key, label), width) in actions.iter().zip(widths) {
            widgets.button(label.get(lang), Area::new(x, y, width * squeeze, BUTTON), key, false);
            x += width * squeeze + GAP;
        }
        widgets.canvas.leave();
    }
}

/// Shows a fault to the one who can fix it. The last three are as for [`Card::draw`].
pub fn draw(
    widgets: &mut Widgets<&'static str>,
    fault: &Fault,
    advice: &Text,
    actions: &[(&'static str, Text)],
    stopped: bool,
    lang: Lang,
) {
    let mut card = Card::new(widgets, WIDTH);
    if let Some(spot) = &fault.spot {
        card.add(&spot.heading(), Font::Bold, 18.0, DANGER);
        let excerpt = spot.narrowed(LONGEST_EXCERPT).excerpt().join("\n");
        if !excerpt.is_empty() {
            // The underline only fits its line if neither wraps.
            let size = 16.0 * (card.room() / Style::new(Font::Mono, 16.0).measure(&excerpt).0).min(1.0);
            card.blocks.push((excerpt, Style::new(Font::Mono, size), ACCENT));
        }
    }
    card.add(&fault.summary(lang), Font::Sans, 19.0, TEXT);
    card.add(&fault.circumstances(lang).join("\n"), Font::Mono, 15.0, TEXT);
    card.add(fault.footnotes(lang).join("\n").trim_matches('\n'), Font::Mono, 13.0, MUTED);
    card.add(advice.get(lang), Font::Sans, 15.0, MUTED);
    card.draw(widgets, actions, stopped, lang);
}
