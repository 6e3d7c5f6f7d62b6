//! Adds up the sounds that are playing.

use std::sync::Arc;

use super::Clip;

pub const RATE: u32 = 44_100;
pub const MOST_VOICES: usize = 32;
/// In bytes, for the clips that are playing. Past it the oldest stop.
const MOST_PLAYING: usize = 256 << 20;

/// What a game asks of the speakers.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Play {
        clip: Arc<Clip>,
        volume: f32,
        pitch: f32,
    },
    /// Loops a clip at a volume. The one that is playing goes on from where it is.
    Music(Option<(Arc<Clip>, f32)>),
    Volume(f32),
    /// The music too.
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
    music: Option<Voice>,
    volume: f32,
}

impl Default for Mixer {
    fn default() -> Mixer {
        Mixer { voices: Vec::new(), music: None, volume: 1.0 }
    }
}

impl Mixer {
    pub fn take(&mut self, cue: Cue) {
        match cue {
            Cue::Volume(volume) => self.volume = volume,
            Cue::Stop => (self.voices, self.music) = Default::default(),
            Cue::Music(tune) => {
                let playing = self.music.take();
                self.music = tune.filter(|(clip, _)| clip.frames() > 0).map(|(clip, volume)| {
                    let position = playing
                        .filter(|voice| Arc::ptr_eq(&voice.clip, &clip))
                        .map_or(0.0, |voice| voice.position);
                    Voice { stride: f64::from(clip.rate) / f64::from(RATE), clip, volume, position }
                });
            }
            Cue::Play { clip, volume, pitch } => {
                if self.voices.len() == MOST_VOICES {
                    self.voices.remove(0);
                }
                let stride = f64::from(clip.rate) / f64::from(RATE) * f64::from(pitch);
                self.voices.push(Voice { clip, volume, stride, position: 0.0 });
                while self.bytes_playing() > MOST_PLAYING {
                    self.voices.remove(0);
                }
            }
        }
    }

    fn bytes_playing(&self) -> usize {
        let is_first = |index: usize| {
            !self.voices[..index].iter().any(|other| Arc::ptr_eq(&other.clip, &self.voices[index].clip))
        };
        (0..self.voices.len())
            .filter(|index| is_first(*index))
            .map(|index| self.voices[index].clip.bytes())
            .sum()
    }

    /// Writes interleaved stereo at [`RATE`].
    pub fn fill(&mut self, output: &mut [f32]) {
        output.fill(0.0);
        for (voice, loops) in self
            .voices
            .iter_mut()
            .map(|voice| (voice, false))
            .chain(self.music.iter_mut().map(|voice| (voice, true)))
        {
            let length = if loops { voice.clip.frames() } else { usize::MAX };
            for frame in output.chunks_mut(2) {
                let (index, share) = (voice.position as usize, voice.position.fract() as f32);
                for (side, out) in frame.iter_mut().enumerate() {
                    let (before, after) =
                        (voice.clip.sample(index, side), voice.clip.sample((index + 1) % length, side));
                    *out += (before + (after - before) * share) * voice.volume;
                }
                voice.position = (voice.position + voice.stride) % length as f64;
            }
        }
        output.iter_mut().for_each(|out| *out = (*out * self.volume).clamp(-1.0, 1.0));
        self.voices.retain(|voice| (voice.position as usize) < voice.clip.frames());
    }
}
