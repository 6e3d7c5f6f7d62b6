//! Sends quads to the GPU, and has it draw them.
//!
//! Each quad is an *instance* of the same four corners. OpenGL 2 has no instances, so there a quad is sent four times.
//!
//! A buffer serves again two frames later, when the GPU has most likely finished with it. It is always written whole,
//! which lets a driver swap its memory if the GPU has not. So there are only a few sizes, each a power of two.

use std::collections::VecDeque;

use macroquad::miniquad::{
    BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId, VertexStep,
};

use super::quad::{CORNERS, Quad};

const MOST_QUADS: usize = 4096;
const FEWEST_QUADS_SENT: usize = 16;
const FRAMES_BEFORE_REUSE: u64 = 2;
/// The two triangles of a quad.
const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// Those of one draw.
pub struct Quads {
    /// Past `count`, it holds old ones, which are sent and not drawn.
    room: Box<[Quad]>,
    count: usize,
}

impl Quads {
    pub fn new() -> Quads {
        Quads { room: vec![Quad::default(); MOST_QUADS].into(), count: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.count >= self.room.len()
    }

    #[inline(always)]
    pub fn push(&mut self, quad: Quad) {
        self.room[self.count] = quad;
        self.count += 1;
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    fn padded(&self) -> &[Quad] {
        &self.room[..self.count.next_power_of_two().max(FEWEST_QUADS_SENT)]
    }
}

struct UsedBuffer {
    id: BufferId,
    frame: u64,
}

pub struct Buffers {
    corners: BufferId,
    indices: BufferId,
    has_instances: bool,
    /// The oldest first.
    used: VecDeque<UsedBuffer>,
    frame: u64,
}

/// Those of the two buffers that `quad::ATTRIBUTES` reads.
pub fn layouts(gl: &dyn RenderingBackend) -> [BufferLayout; 2] {
    let step_func =
        if gl.info().features.instancing { VertexStep::PerInstance } else { VertexStep::PerVertex };
    [BufferLayout::default(), BufferLayout { step_func, ..Default::default() }]
}

impl Buffers {
    pub fn new(gl: &mut dyn RenderingBackend) -> Buffers {
        let has_instances = gl.info().features.instancing;
        let count = if has_instances { 1 } else { MOST_QUADS };
        let corners = CORNERS.repeat(count);
        let indices: Vec<_> =
            (0..count as u16).flat_map(|quad| INDICES.map(|corner| 4 * quad + corner)).collect();
        Buffers {
            corners: gl.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&corners),
            ),
            indices: gl.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&indices),
            ),
            has_instances,
            used: VecDeque::new(),
            frame: 0,
        }
    }

    /// With the pipeline and the uniforms that have been applied.
    pub fn draw(&mut self, gl: &mut dyn RenderingBackend, quads: &Quads, texture: TextureId) {
        let repeated: Vec<_>;
        let (records, indices, instances) = if self.has_instances {
            (quads.padded(), INDICES.len(), quads.count)
        } else {
            repeated = quads.padded().iter().flat_map(|quad| [*quad; CORNERS.len()]).collect();
            (&repeated[..], INDICES.len() * quads.count, 1)
        };
        let id = self.buffer_holding(gl, records);
        gl.apply_bindings_from_slice(&[self.corners, id], self.indices, &[texture]);
        gl.draw(0, indices as i32, instances as i32);
        self.used.push_back(UsedBuffer { id, frame: self.frame });
    }

    /// Frames are much alike, so the oldest buffer most often has the right size.
    fn buffer_holding(&mut self, gl: &mut dyn RenderingBackend, records: &[Quad]) -> BufferId {
        if let Some(id) = self.take_free() {
            if gl.buffer_size(id) == size_of_val(records) {
                gl.buffer_update(id, BufferSource::slice(records));
                return id;
            }
            gl.delete_buffer(id);
        }
        gl.new_buffer(BufferType::VertexBuffer, BufferUsage::Stream, BufferSource::slice(records))
    }

    fn take_free(&mut self) -> Option<BufferId> {
        let is_free = |buffer: &mut UsedBuffer| buffer.frame + FRAMES_BEFORE_REUSE <= self.frame;
        self.used.pop_front_if(is_free).map(|buffer| buffer.id)
    }

    /// Deletes the buffers that this frame has had no use for.
    pub fn end_frame(&mut self, gl: &mut dyn RenderingBackend) {
        while let Some(id) = self.take_free() {
            gl.delete_buffer(id);
        }
        self.frame += 1;
    }
}
