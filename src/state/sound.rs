//! What the game has asked of the speakers.

use std::sync::Arc;

use super::{Act, Context, Effect, Output, Reason, Rehearsed};
use crate::explain::{Fault, Result, hint_among};
use crate::sound::{self, Clip, Cue, MOST_VOICES, Tone};
use crate::text;

/// A sound and its volume, or silence.
pub type Tune = Option<(String, f32)>;

#[derive(Clone)]
pub struct Sound {
    volume: f64,
    muted: bool,
    music: Tune,
    /// What the rehearsal under way has asked for.
    music_in_rehearsal: Option<Tune>,
    /// The step of the last sound, and how many were started in it.
    last_step: u64,
    started: usize,
}

impl Default for Sound {
    fn default() -> Sound {
        Sound { volume: 1.0, muted: false, music: None, music_in_rehearsal: None, last_step: 0, started: 0 }
    }
}

impl Sound {
    fn loudness(&self) -> f32 {
        if self.muted { 0.0 } else { self.volume as f32 }
    }
}

fn is_file(name: &str) -> bool {
    name.contains('.')
}

fn unknown_effect(name: &str) -> Fault {
    Fault::new(text!("Le son {name} n'existe pas.", "The sound {name} does not exist."))
        .hint(hint_among(name, &sound::EFFECTS.map(|(name, _)| name)))
}

impl Context {
    /// Checks a file or a ready-made effect, and returns a number that stands for it.
    fn identify(&self, name: &str) -> Result<u32> {
        if is_file(name) {
            self.sound_digest(name)
        } else if sound::EFFECTS.iter().any(|(known, _)| *known == name) {
            Ok(crc32fast::hash(name.as_bytes()))
        } else {
            Err(unknown_effect(name))
        }
    }

    fn clip(&self, name: &str) -> Result<Arc<Clip>> {
        if is_file(name) {
            self.sound_file(name)
        } else {
            sound::effect(name).ok_or_else(|| unknown_effect(name))
        }
    }

    /// Notes that a sound starts, and says whether anybody would hear it.
    fn start_sound(&self, output: Output) -> bool {
        if !self.effects.allows(Act::PlaySound) {
            return false;
        }
        (self.host.witness)(output);
        let step = self.clock.borrow().steps();
        let mut sound = self.sound.borrow_mut();
        sound.started = if sound.last_step == step { sound.started + 1 } else { 1 };
        sound.last_step = step;
        // The mixer would drop more, and a loop of tones would fill the memory on the way there.
        sound.started <= 4 * MOST_VOICES && self.effects.allows(Act::Emit)
    }

    pub(crate) fn play_sound(&self, name: &str, volume: f32, pitch: f32) -> Result<()> {
        if self
            .start_sound(Output::Played("play", &[self.identify(name)?, volume.to_bits(), pitch.to_bits()]))
        {
            self.emit(Effect::Sound(Cue::Play { clip: self.clip(name)?, volume, pitch }));
        }
        Ok(())
    }

    pub(crate) fn play_tone(&self, tone: Tone, volume: f32) {
        let [from, to, seconds] = [tone.from, tone.to, tone.seconds].map(f32::to_bits);
        if self.start_sound(Output::Played("tone", &[tone.wave as u32, from, to, seconds, volume.to_bits()]))
        {
            self.emit(Effect::Sound(Cue::Play {
                clip: Arc::new(Clip::from_tones(&[tone])),
                volume,
                pitch: 1.0,
            }));
        }
    }

    pub(crate) fn stop_sounds(&self) -> Result<()> {
        if self.effects.allows(Act::PlaySound) {
            (self.host.witness)(Output::Played("stop", &[]));
            self.emit(Effect::Sound(Cue::Stop));
        }
        self.play_music(None)
    }

    pub(crate) fn play_music(&self, tune: Tune) -> Result<()> {
        let identity = match &tune {
            Some((name, volume)) => [self.identify(name)?, volume.to_bits()],
            None => [0, 0],
        };
        if self.effects.is(Reason::Rehearsal) {
            self.sound.borrow_mut().music_in_rehearsal = Some(tune);
        } else if self.effects.allows(Act::Adjust) {
            (self.host.witness)(Output::Played("music", &identity));
            self.sound.borrow_mut().music = tune;
            self.emit_music()?;
        }
        Ok(())
    }

    fn emit_music(&self) -> Result<()> {
        if self.effects.allows(Act::Emit) {
            let tune = self.sound.borrow().music.clone();
            let music = tune.map(|(name, volume)| self.clip(&name).map(|clip| (clip, volume))).transpose()?;
            self.emit(Effect::Sound(Cue::Music(music)));
        }
        Ok(())
    }

    /// What the rehearsal that has just ended asked for, if it did.
    pub(super) fn take_rehearsed_music(&self) -> Option<Tune> {
        self.sound.borrow_mut().music_in_rehearsal.take()
    }

    /// After a reload: takes an edited line's music, or the music's file if that was saved.
    pub(crate) fn follow_music(&self, old: &Rehearsed, new: &Rehearsed) -> Result<()> {
        match &new.music {
            Some(tune) if new.music != old.music => self.play_music(tune.clone()),
            _ if self.sound.borrow().music.is_some() => self.emit_music(),
            _ => Ok(()),
        }
    }

    /// Changes those given, and returns the volume and whether sound is muted.
    pub(crate) fn set_volume(&self, volume: Option<f64>, muted: Option<bool>) -> (f64, bool) {
        let mut sound = self.sound.borrow_mut();
        let volume = volume.unwrap_or(sound.volume);
        let muted = muted.unwrap_or(sound.muted);
        if (volume != sound.volume || muted != sound.muted) && self.effects.allows(Act::Adjust) {
            sound.volume = volume;
            sound.muted = muted;
            (self.host.witness)(Output::Played("volume", &[sound.loudness().to_bits()]));
            self.emit(Effect::Sound(Cue::Volume(sound.loudness())));
        }
        (volume, muted)
    }

    pub(super) fn restart_sound(&self) {
        self.sound.take();
        self.emit(Effect::Sound(Cue::Stop));
        self.emit(Effect::Sound(Cue::Volume(1.0)));
    }

    /// After catching up: gives the speakers the music and the volume of this point in time.
    pub(crate) fn resume_sound(&self) {
        self.emit(Effect::Sound(Cue::Volume(self.sound.borrow().loudness())));
        // The file was decoded when the game chose it.
        let _ = self.emit_music();
    }
}
