//! The look of an old console: a frame is painted at its own size with hard edges, then enlarged by a whole number.

use std::borrow::Cow;
use std::rc::Rc;

use super::edges::at_least_one_pixel;
use super::{Area, Command, Form, Frame, Painter, Picture, Sprite, Turn, View};

/// What a small laptop has room for, in points.
const LARGEST_WINDOW: (u32, u32) = (1200, 680);

impl Frame {
    /// The size that a window should have for it, in points.
    pub fn window_size(&self) -> (u32, u32) {
        let (width, height) = self.size;
        let times = if self.is_low_res {
            (LARGEST_WINDOW.0 / width).min(LARGEST_WINDOW.1 / height).max(1)
        } else {
            1
        };
        (times * width, times * height)
    }
}

impl Painter {
    /// A frame of low resolution becomes one picture, which either back end can enlarge.
    pub fn flattened<'a>(&mut self, frame: &'a Frame) -> Cow<'a, Frame> {
        if !frame.is_low_res {
            return Cow::Borrowed(frame);
        }
        let (width, height) = frame.size;
        let pixels = self.paint_over(frame, 0, vec![0; width as usize * height as usize]);
        let sprite = |picture| Sprite::whole(Rc::new(picture), frame.area(), true);
        let commands =
            Picture::of_canvas(0, frame.size, &pixels).map(sprite).map(Command::Image).into_iter().collect();
        Cow::Owned(Frame { commands, ..*frame })
    }
}

impl Form {
    /// As [`Form::placed`]. Upright, it is on whole pixels, so that it keeps its shape as it moves.
    pub(super) fn placed_hard(
        area: Area,
        corner: f32,
        outline: f32,
        view: View,
        turn: Turn,
    ) -> (Form, [f32; 2]) {
        let mut area = view.area(area);
        if turn == Turn::NONE && corner > 0.0 {
            let [width, height] = [area.width, area.height].map(|side| side.round().max(1.0));
            area = View::SAME.pixels(Area { width, height, ..area });
        } else if turn == Turn::NONE {
            area = at_least_one_pixel(View::SAME.pixels(area));
        }
        let outline = if outline > 0.0 { outline.round().max(1.0) } else { 0.0 };
        (Form::of_box(area, corner.min(area.width.min(area.height) / 2.0), outline), area.centre())
    }

    /// As [`Form::of_line`], between the middles of two pixels. Its width is counted in pixels along an axis.
    pub(super) fn of_hard_line(from: [f32; 2], to: [f32; 2], width: f32) -> (Form, Turn) {
        // The slight shifts settle which of two pixels gets a line that passes exactly between them.
        let [from, to] = [from, to].map(|[x, y]| [x.floor() + 0.501, y.floor() + 0.503]);
        let [cos, sin] = Form::of_line(from, to, width).1.across;
        Form::of_line(from, to, width.round().max(1.0) * cos.abs().max(sin.abs()))
    }
}
