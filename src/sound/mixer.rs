//! Adds up the sounds that are playing.

use std::sync::Arc;

use super::Clip;

pub const RATE: u32 = 44_100;
const MOST_VOICES: usize = 32;

/// What a game asks of the speakers.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Play { clip: Arc<Clip>, volume: f32, pitch: f32 },
    Volume(f32),
    Stop,
}

struct Voice {
    clip: Arc<Clip>,
    volume: f32,
    /// In frames of the clip, like `position`.
    stride: f64,
    position: f64,
}

pub struct Mixer {
    voices: Vec<Voice>,
    volume: f32,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer { voices: Vec::new(), volume: 1.0 }
    }
}

impl Mixer {
    pub fn take(&mut self, cue: Cue) {
        match cue {
            Cue::Volume(volume) => self.volume = volume,
            Cue::Stop => self.voices.clear(),
            Cue::Play { clip, volume, pitch } => {
                if self.voices.len() == MOST_VOICES {
                    self.voices.remove(0);
                }
                let stride = f64::from(clip.rate) / f64::from(RATE) * f64::from(pitch);
                self.voices.push(Voice { clip, volume, stride, position: 0.0 });
            }
        }
    }

    /// Writes interleaved stereo at [`RATE`].
    pub fn fill(&mut self, output: &mut [f32]) {
        output.fill(0.0);
        for voice in &mut self.voices {
            for frame in output.chunks_mut(2) {
                let (index, share) = (voice.position as usize, voice.position.fract() as f32);
                for (side, out) in frame.iter_mut().enumerate() {
                    let (before, after) =
                        (voice.clip.sample(index, side), voice.clip.sample(index + 1, side));
                    *out += (before + (after - before) * share) * voice.volume;
                }
                voice.position += voice.stride;
            }
        }
        output.iter_mut().for_each(|out| *out = (*out * self.volume).clamp(-1.0, 1.0));
        self.voices.retain(|voice| (voice.position as usize) < voice.clip.frames());
    }
}
