//! The frame being drawn, its limits, and what the game has asked of the window.

use std::cell::Ref;
use std::rc::Rc;

use super::{Act, Block, Context, Limits};
use crate::explain::{Fault, limits};
use crate::project::config::DEFAULT_WINDOW;
use crate::render::{Canvas, Excess, Frame};

#[derive(Clone)]
pub struct Drawing {
    canvas: Canvas,
    /// The size that the config asks for, which `engine.resize` may have overridden.
    configured_size: (u32, u32),
    pixel_art: bool,
    fullscreen: bool,
}

pub struct SavedDrawing {
    /// Without its frame's commands.
    drawing: Drawing,
    frame: Rc<Frame>,
}

impl Drawing {
    pub(super) fn new(limits: Limits, fullscreen: bool) -> Drawing {
        let mut canvas = Canvas::new(DEFAULT_WINDOW);
        canvas.set_limits(limits.screens_a_frame(), limits.picture_bytes_a_frame());
        Drawing { canvas, configured_size: DEFAULT_WINDOW, pixel_art: false, fullscreen }
    }

    pub(super) fn save(&mut self, shown: &Rc<Frame>) -> SavedDrawing {
        let is_shown = **shown == self.canvas.frame;
        let frame = if is_shown { shown.clone() } else { Rc::new(self.canvas.frame.clone()) };
        let commands = std::mem::take(&mut self.canvas.frame.commands);
        let drawing = self.clone();
        self.canvas.frame.commands = commands;
        SavedDrawing { drawing, frame }
    }
}

impl SavedDrawing {
    pub(super) fn restore(&self) -> Drawing {
        let mut drawing = self.drawing.clone();
        drawing.canvas.frame.clone_from(&self.frame);
        drawing
    }

    pub(super) fn block(&self) -> Block {
        (Rc::as_ptr(&self.frame).addr(), self.frame.bytes())
    }
}

/// The size that the config asks for, and the one that the frame has.
#[derive(Clone, Copy)]
pub struct Sizes((u32, u32), (u32, u32));

impl Context {
    pub(crate) fn canvas(&self) -> Ref<'_, Canvas> {
        Ref::map(self.drawing.borrow(), |drawing| &drawing.canvas)
    }

    /// Draws, unless the frame is past its limits. That is an error once the call into Lua has ended, and no sooner:
    /// the loop that draws may turn out to be endless, which is then the thing to say.
    #[inline]
    pub(crate) fn draw(&self, draw: impl FnOnce(&mut Canvas)) {
        if self.effects.allows(Act::Draw) {
            draw(&mut self.drawing.borrow_mut().canvas);
        }
    }

    /// Whether the frame has gone past a limit, and the loop that draws it has not been looked for yet.
    #[inline]
    pub(crate) fn has_just_filled_frame(&self) -> bool {
        self.drawing.borrow().canvas.excess().is_some() && !self.host.watchdog.has_sample()
    }

    /// Why the frame cannot be shown. It is then emptied.
    pub(crate) fn take_frame_fault(&self) -> Option<Fault> {
        let canvas = &mut self.drawing.borrow_mut().canvas;
        let fault = match canvas.excess()? {
            Excess::Shapes => limits::too_many_shapes(),
            Excess::Paint => limits::too_much_paint(self.launch.limits.screens_a_frame()),
            Excess::Pictures => limits::too_many_pictures(self.launch.limits.picture_bytes_a_frame() >> 20),
        };
        canvas.start();
        Some(fault)
    }

    pub(crate) fn leave_view(&self) {
        self.drawing.borrow_mut().canvas.leave();
    }

    pub(crate) fn resize(&self, size: (u32, u32)) {
        if self.effects.allows(Act::Adjust) {
            self.drawing.borrow_mut().canvas.frame.size = size;
        }
    }

    /// A config that has not changed leaves the size that the game has chosen.
    pub(super) fn configure_size(&self, size: (u32, u32)) {
        let mut drawing = self.drawing.borrow_mut();
        if drawing.configured_size != size {
            drawing.configured_size = size;
            drawing.canvas.frame.size = size;
        }
    }

    pub(crate) fn sizes(&self) -> Sizes {
        let drawing = self.drawing.borrow();
        Sizes(drawing.configured_size, drawing.canvas.frame.size)
    }

    /// After a reload that failed.
    pub(crate) fn put_back_sizes(&self, Sizes(configured, of_frame): Sizes) {
        let mut drawing = self.drawing.borrow_mut();
        drawing.configured_size = configured;
        drawing.canvas.frame.size = of_frame;
    }

    pub(crate) fn is_pixel_art(&self) -> bool {
        self.drawing.borrow().pixel_art
    }

    pub(super) fn set_pixel_art(&self, on: bool) {
        self.drawing.borrow_mut().pixel_art = on;
    }

    pub(crate) fn is_fullscreen(&self) -> bool {
        self.drawing.borrow().fullscreen
    }

    pub(crate) fn toggle_fullscreen(&self) {
        self.drawing.borrow_mut().fullscreen ^= true;
    }

    pub(crate) fn set_fullscreen(&self, on: bool) {
        if self.effects.allows(Act::Adjust) {
            self.drawing.borrow_mut().fullscreen = on;
        }
    }
}
