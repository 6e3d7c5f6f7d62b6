//! Short messages that go away by themselves.

use super::{ACCENT, MUTED, PANEL, TEXT};
use crate::render::{Area, Canvas, Font, Style};

const MOST: usize = 3;

struct Notice {
    text: String,
    warning: bool,
    steps_left: u32,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Replaces the previous piece of news.
    pub fn inform(&mut self, text: String) {
        self.forget_news();
        self.0.push(Notice { steps_left: 120 + text.len().min(120) as u32, text, warning: false });
    }

    pub fn warn(&mut self, text: String) {
        self.0.push(Notice { text, warning: true, steps_left: 600 });
    }

    /// Drops the news, which an error has made stale.
    pub fn forget_news(&mut self) {
        self.0.retain(|notice| notice.warning);
    }

    pub fn age(&mut self) {
        self.0.iter_mut().for_each(|notice| notice.steps_left -= 1);
        self.0.retain(|notice| notice.steps_left > 0);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let window = canvas.frame.area();
        let style = Style { width: Some((window.width - 56.0).min(760.0)), ..Style::new(Font::Sans, 15.0) };
        let mut bottom = window.height - 12.0;
        for notice in self.0.iter().rev().take(MOST) {
            let text: String = notice.text.chars().take(400).collect();
            let (width, height) = style.measure(&text);
            let area = Area::new(12.0, bottom - height - 18.0, width + 32.0, height + 18.0);
            let opacity = notice.steps_left as f32 / 15.0;
            canvas.rect(area, 10.0, 0.0, PANEL.fade(opacity));
            canvas.rect(area, 10.0, 1.5, if notice.warning { ACCENT } else { MUTED }.fade(opacity));
            canvas.text(text, [area.x + 16.0, area.y + 9.0], style, TEXT.fade(opacity));
            bottom = area.y - 8.0;
        }
    }
}
