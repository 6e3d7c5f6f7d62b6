//! Layers, as macroquad's render targets: one of the window's size for each depth.

use macroquad::texture::{RenderTarget, render_target};

use super::Gpu;
use super::materials::Mode;
use super::quad::{self, Fill, Sample};
use crate::render::{Area, Blend, Color, Layer, Turn};

struct Open {
    layer: Layer,
    /// Nothing is drawn outside these pixels.
    area: Area,
}

#[derive(Default)]
pub struct Layers {
    open: Vec<Open>,
    /// By depth.
    targets: Vec<RenderTarget>,
}

impl Layers {
    /// The pixels of the innermost one.
    pub fn area(&self) -> Option<Area> {
        self.open.last().map(|open| open.area)
    }

    fn target(&self) -> Option<&RenderTarget> {
        self.targets.get(self.open.len().checked_sub(1)?)
    }

    /// For what is blended onto the innermost one, or onto the window.
    pub fn mode(&self, blend: Blend) -> Mode {
        Mode { blend, keeps_alpha: blend == Blend::Erase && self.open.is_empty() }
    }

    /// Before a frame of another size.
    pub fn forget_targets(&mut self) {
        self.targets.clear();
    }
}

impl Gpu {
    pub(super) fn start_layer(&mut self, layer: Layer) {
        let area = layer.pixels(self.view, self.room());
        self.layers.open.push(Open { layer, area });
        if self.layers.target().is_none() {
            self.layers.targets.push(render_target(self.window.width as u32, self.window.height as u32));
        }
        self.batch.set_target(self.layers.target());
        self.blending(Blend::Erase, |gpu| gpu.upright(area, |gpu| gpu.block(area, Color::WHITE)));
    }

    pub(super) fn end_layer(&mut self) {
        let Some(texture) = self.layers.target().map(|target| target.texture.clone()) else { return };
        let Some(Open { layer, area }) = self.layers.open.pop() else { return };
        self.batch.set_target(self.layers.target());
        // The rows of a render target go from the bottom up.
        let shown = Area { y: self.window.height - area.y, height: -area.height, ..area };
        let sample = Sample::new(shown, self.window, Fill::Crisp);
        let quad = quad::picture(sample, area, Turn::NONE, Color::WHITE.fade(layer.opacity));
        self.blending(layer.blend, |gpu| gpu.upright(area, |gpu| gpu.batch.add_picture(quad, &texture)));
    }

    /// What `draw` adds is blended in this way.
    pub(super) fn blending(&mut self, blend: Blend, draw: impl FnOnce(&mut Gpu)) {
        self.batch.set_mode(self.layers.mode(blend));
        draw(self);
        self.batch.set_mode(Mode::NORMAL);
    }
}
