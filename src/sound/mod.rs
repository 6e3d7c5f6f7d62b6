//! Sound as numbers: decoding, synthesis and mixing. The device is in `window`.

mod clip;
mod mixer;
mod synth;

pub use clip::Clip;
pub(crate) use mixer::MOST_VOICES;
pub use mixer::{Cue, Mixer, RATE};
pub use synth::{EFFECTS, Tone, Wave, effect};
