//! Short messages over the game, most of which go away by themselves.

use std::cell::Cell;

use super::widgets::{ACCENT, MUTED, TEXT, Widgets};
use crate::render::{Area, Font, Frame, Style, View};

/// How many are shown at once, besides the pinned one.
const MOST_SHOWN: usize = 3;
/// In characters. The rest is not shown.
const LONGEST: usize = 400;
/// In steps: how long the shortest piece of news stays.
const SHORTEST_STAY: usize = 120;
/// In steps: how much longer it stays for each character, so that a long one can be read.
const STEPS_TO_READ: usize = 2;
/// In steps.
const WARNING_STAY: u32 = 600;
/// In points, as are the next four: the room between a notice and the window's edge.
const MARGIN: f32 = 12.0;
/// The room on each side of its text.
const PADDING: f32 = 16.0;
/// How far a notice tries to stay from the game's texts.
const NEAR: f32 = 16.0;
/// How wide a notice may be.
const WIDEST: f32 = 792.0;
/// In a window that is narrower than this, notices stay in the middle.
const NARROWEST_WITH_CORNERS: f32 = 400.0;
/// The share of the window's width that a notice in a corner may take.
const CORNER_SHARE: f32 = 0.6;

struct Notice {
    text: String,
    warning: bool,
    steps_left: u32,
}

impl Notice {
    fn shown_text(&self) -> String {
        self.text.chars().take(LONGEST).collect()
    }
}

/// Where the notices are, along the top of the window. Screens have their buttons at the foot.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Middle,
    Left,
    Right,
}

impl Side {
    /// The style of the notices' text, with the width at which it wraps.
    fn style(self, window: Area) -> Style {
        let room =
            if self == Side::Middle { window.width - 2.0 * MARGIN } else { CORNER_SHARE * window.width };
        Style { width: Some(room.min(WIDEST) - 2.0 * PADDING), ..Style::new(Font::Sans, 15.0) }
    }

    /// The place of each notice, from the top down.
    fn lay_out(self, notices: &[&Notice], window: Area) -> Vec<Area> {
        let mut places = Vec::new();
        let mut top = MARGIN;
        for notice in notices {
            let (text_width, text_height) = self.style(window).measure(&notice.shown_text());
            let width = text_width + 2.0 * PADDING;
            let left = match self {
                Side::Middle => (window.width - width) / 2.0,
                Side::Left => MARGIN,
                Side::Right => window.width - width - MARGIN,
            };
            let place = Area::new(left.round(), top, width, text_height + 18.0);
            top += place.height + 8.0;
            places.push(place);
        }
        places
    }

    /// The side where the notices hide the least of the game's texts. The middle wins a tie.
    fn least_in_the_way(notices: &[&Notice], window: Area, game: &Frame) -> Side {
        if window.width < NARROWEST_WITH_CORNERS {
            return Side::Middle;
        }
        let view = View::fit(game, window.width, window.height);
        let texts: Vec<_> = game.texts().into_iter().map(|(_, area)| view.area(area)).collect();
        let hidden_area = |side: &Side| -> u64 {
            // What stands just beside a text, such as an icon, usually belongs with it.
            let places = side.lay_out(notices, window).into_iter().map(|place| place.grown(NEAR));
            let overlaps = places.flat_map(|place| texts.iter().map(move |text| text.intersection(place)));
            overlaps.filter(|part| !part.is_empty()).map(|part| (part.width * part.height) as u64).sum()
        };
        [Side::Middle, Side::Left, Side::Right].into_iter().min_by_key(hidden_area).unwrap_or(Side::Middle)
    }
}

#[derive(Default)]
pub struct Notices {
    passing: Vec<Notice>,
    pinned: Option<Notice>,
    /// It is chosen when a new notice is first drawn, and then kept, so that notices do not jump about.
    side: Cell<Option<Side>>,
}

impl Notices {
    /// Replaces the previous piece of news.
    pub fn inform(&mut self, text: String) {
        self.forget_news();
        let steps = SHORTEST_STAY + STEPS_TO_READ * text.chars().take(LONGEST).count();
        self.passing.push(Notice { text, warning: false, steps_left: steps as u32 });
        self.side.set(None);
    }

    pub fn warn(&mut self, text: String) {
        self.passing.push(Notice { text, warning: true, steps_left: WARNING_STAY });
        self.side.set(None);
    }

    /// Shows a warning until it is replaced.
    pub fn pin(&mut self, text: Option<String>) {
        if text.is_some() && self.pinned.is_none() {
            self.side.set(None);
        }
        self.pinned = text.map(|text| Notice { text, warning: true, steps_left: u32::MAX });
    }

    /// Drops the news, which an error has made stale.
    pub fn forget_news(&mut self) {
        self.passing.retain(|notice| notice.warning);
    }

    pub fn age(&mut self) {
        for notice in &mut self.passing {
            notice.steps_left -= 1;
        }
        self.passing.retain(|notice| notice.steps_left > 0);
    }

    /// `game` is the frame that they are drawn over.
    pub fn draw<Action>(&self, widgets: &mut Widgets<Action>, game: &Frame, with_passing: bool) {
        let passing = self.passing.iter().rev().take(if with_passing { MOST_SHOWN } else { 0 });
        self.stack(widgets, game, self.pinned.iter().chain(passing).collect());
    }

    /// Draws the notices that are not warnings.
    pub fn draw_news<Action>(&self, widgets: &mut Widgets<Action>, game: &Frame) {
        self.stack(widgets, game, self.passing.iter().filter(|notice| !notice.warning).collect());
    }

    fn stack<Action>(&self, widgets: &mut Widgets<Action>, game: &Frame, notices: Vec<&Notice>) {
        if notices.is_empty() {
            return;
        }
        let window = widgets.canvas.frame.area();
        let side = self.side.get().unwrap_or_else(|| Side::least_in_the_way(&notices, window, game));
        self.side.set(Some(side));
        for (notice, place) in notices.iter().zip(side.lay_out(&notices, window)) {
            let opacity = notice.steps_left as f32 / 15.0;
            widgets.card(place, if notice.warning { ACCENT } else { MUTED }, opacity);
            let start = [place.x + PADDING, place.y + 9.0];
            widgets.canvas.text(notice.shown_text(), start, side.style(window), TEXT.fade(opacity));
        }
    }
}
