//! Sound, as it comes out of the mixer.

mod control;
pub mod files;
mod melodies;
mod time;

use engine::sound::{Frame, Mixer, RATE};

use crate::support::{Game, Project};

/// A chunk of a WAV file, with the byte that follows one of odd size.
fn chunk(name: &str, contents: &[u8]) -> Vec<u8> {
    let padding = &[0][..contents.len() % 2];
    [name.as_bytes(), &(contents.len() as u32).to_le_bytes(), contents, padding].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The contents of a format chunk.
fn format(codec: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * bits.div_ceil(8);
    let [codec, channels, block, bits] = [codec, channels, block, bits].map(u16::to_le_bytes);
    [&codec[..], &channels, &rate.to_le_bytes(), &[0; 4], &block, &bits].concat()
}

fn wav_at(rate: u32, levels: impl Iterator<Item = f32>) -> Vec<u8> {
    let data: Vec<_> = levels.flat_map(|level| ((level * 32768.0) as i16).to_le_bytes()).collect();
    riff(&[&chunk("fmt ", &format(1, 1, rate, 16)), &chunk("data", &data)])
}

/// A tenth of a second at one level, so that the output says which sounds are playing, and how loud.
fn flat(level: f32) -> Vec<u8> {
    wav_at(RATE, std::iter::repeat_n(level, 4410))
}

fn sine(hertz: f32, frames: usize) -> impl Iterator<Item = f32> {
    (0..frames).map(move |index| 0.5 * (index as f32 * hertz * std::f32::consts::TAU / RATE as f32).sin())
}

/// A game and its speakers.
struct Listener {
    game: Game,
    mixer: Mixer,
}

/// `ramp.wav` rises from 0 to 0.5 in a second, so that its level says where it has got to.
fn listen_to(source: &str) -> Listener {
    let project = Project::with(&[("main.lua", &format!("{source}\nfunction draw() end"))]);
    for (name, level) in [("a.wav", 0.5), ("b.wav", 0.25), ("c.wav", 0.125)] {
        project.write(name, flat(level));
    }
    project.write("ramp.wav", wav_at(RATE, (0..RATE).map(|index| 0.5 * index as f32 / RATE as f32)));
    project.write("sine.wav", wav_at(RATE, sine(441.0, 4425)));
    Listener { game: project.play("main.lua"), mixer: Mixer::default() }
}

impl Listener {
    #[track_caller]
    fn run(&mut self, code: &str) -> &mut Listener {
        assert_eq!(self.game.value(&format!("(function() {code} end)() or 'done'")), "\"done\"");
        self
    }

    fn edit(&mut self, from: &str, to: &str) -> &mut Listener {
        self.game.edit("main.lua", from, to);
        self
    }

    /// What comes out of the speakers next. The game makes no step meanwhile.
    fn hear(&mut self, seconds: f32) -> Vec<Frame> {
        for cue in self.game.cues() {
            self.mixer.take(cue);
        }
        let mut output = vec![[0.0; 2]; (seconds * RATE as f32).round() as usize];
        // In pieces, as a device asks for it.
        output.chunks_mut(300).for_each(|piece| self.mixer.fill(piece.as_flattened_mut()));
        output
    }

    /// Both sides, after a while, to a thousandth.
    fn sides_after(&mut self, seconds: f32) -> Frame {
        self.hear(seconds).last().unwrap().map(|level| (level * 1000.0).round() / 1000.0)
    }

    fn level_after(&mut self, seconds: f32) -> f32 {
        self.sides_after(seconds)[0]
    }

    /// Once what was asked for has taken effect.
    fn level(&mut self) -> f32 {
        self.level_after(0.02)
    }
}

/// The largest step from a frame to the next. A click is a large one.
fn steepest(frames: &[Frame]) -> f32 {
    let step = |pair: &[Frame]| (pair[1][0] - pair[0][0]).abs().max((pair[1][1] - pair[0][1]).abs());
    frames.windows(2).map(step).fold(0.0, f32::max)
}

/// The frequency on the left, from where the wave rises through zero. Silence gives 0.
fn hertz(frames: &[Frame]) -> f32 {
    let rises = |(index, pair): (usize, &[Frame])| {
        let [before, after] = [pair[0][0], pair[1][0]];
        (before < 0.0 && after >= 0.0).then(|| index as f32 + before / (before - after))
    };
    let times: Vec<_> = frames.windows(2).enumerate().filter_map(rises).collect();
    match times[..] {
        [first, .., last] => ((times.len() - 1) as f32 * RATE as f32 / (last - first)).round(),
        _ => 0.0,
    }
}
