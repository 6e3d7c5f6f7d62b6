//! A decoded sound.

use std::io::Cursor;

use crate::explain::{Fault, Result};
use crate::text;

/// Ten minutes of stereo at 48 kHz.
const MOST_SAMPLES: usize = 57_600_000;

#[derive(Debug, PartialEq)]
pub struct Clip {
    pub rate: u32,
    pub channels: usize,
    /// Interleaved.
    pub samples: Vec<i16>,
}

impl Clip {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Clip> {
        let clip = if bytes.starts_with(b"OggS") { ogg(bytes) } else { wav(bytes) };
        clip.filter(|clip| clip.rate > 0 && clip.channels > 0 && clip.samples.len() <= MOST_SAMPLES)
            .ok_or_else(|| {
                Fault::new(text!("Le son {name} est illisible.", "The sound {name} cannot be read.")).hint(
                    text!(
                        "Enregistre-le en WAV ou en Ogg Vorbis, dix minutes au plus.",
                        "Save it as WAV or Ogg Vorbis, ten minutes at most."
                    ),
                )
            })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.samples[..])
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// From -1 to 1; silence past the end. A mono clip plays on both sides.
    pub fn sample(&self, frame: usize, side: usize) -> f32 {
        let sample = self.samples.get(frame * self.channels + side.min(self.channels - 1));
        sample.map_or(0.0, |sample| f32::from(*sample) / 32768.0)
    }
}

fn wav(bytes: &[u8]) -> Option<Clip> {
    let reader = hound::WavReader::new(bytes).ok()?;
    let format = reader.spec();
    let samples: hound::Result<_> = match format.sample_format {
        hound::SampleFormat::Float => {
            reader.into_samples::<f32>().map(|sample| Ok((sample? * 32767.0) as i16)).collect()
        }
        hound::SampleFormat::Int => {
            let scaled = |sample: i32| ((i64::from(sample) << 16) >> format.bits_per_sample.min(32)) as i16;
            reader.into_samples().map(|sample| sample.map(scaled)).collect()
        }
    };
    Some(Clip { rate: format.sample_rate, channels: format.channels.into(), samples: samples.ok()? })
}

fn ogg(bytes: &[u8]) -> Option<Clip> {
    let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes)).ok()?;
    let mut samples = Vec::new();
    while let Some(packet) = reader.read_dec_packet_itl().ok()?.filter(|_| samples.len() <= MOST_SAMPLES) {
        samples.extend(packet);
    }
    Some(Clip {
        rate: reader.ident_hdr.audio_sample_rate,
        channels: reader.ident_hdr.audio_channels.into(),
        samples,
    })
}
