//! What a voice of the mixer plays.

use std::sync::Arc;

use super::clip::level;
use super::{Clip, Melody, RATE, Stream};

/// The left and the right level at one instant, each from -1 to 1.
pub type Frame = [f32; 2];
pub(super) type Frames = Box<dyn Iterator<Item = Frame> + Send>;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Clip(Arc<Clip>),
    /// A long file, which is decoded as it plays.
    Stream(Arc<Stream>),
    Melody(Arc<Melody>),
}

impl Source {
    /// In frames a second.
    pub fn rate(&self) -> u32 {
        match self {
            Source::Clip(clip) => clip.rate,
            Source::Stream(stream) => stream.rate,
            Source::Melody(_) => RATE,
        }
    }

    /// In frames.
    pub fn length(&self) -> u64 {
        match self {
            Source::Clip(clip) => clip.frames() as u64,
            Source::Stream(stream) => stream.length,
            Source::Melody(melody) => melody.length(),
        }
    }

    /// The address and the size of what it holds in memory.
    pub fn block(&self) -> (usize, usize) {
        match self {
            Source::Clip(clip) => (Arc::as_ptr(clip).addr(), clip.bytes()),
            Source::Stream(stream) => (Arc::as_ptr(stream).addr(), stream.bytes()),
            Source::Melody(melody) => (Arc::as_ptr(melody).addr(), melody.bytes()),
        }
    }

    /// All of it, from the start.
    pub fn frames(&self) -> Frames {
        match self.clone() {
            Source::Clip(clip) => {
                Box::new((0..clip.frames()).map(move |index| [clip.sample(index, 0), clip.sample(index, 1)]))
            }
            Source::Stream(stream) => Box::new(stream.frames().map(|frame| frame.map(level))),
            Source::Melody(melody) => Box::new(melody.samples().map(|sample| [level(sample); 2])),
        }
    }
}
