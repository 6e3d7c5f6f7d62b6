//! `audio`: sound files, ready-made effects and tones.

use super::paths;
use crate::sound::{RATE, Tone, Wave};

words!(Wave { "sine" => Wave::Sine, "square" => Wave::Square, "triangle" => Wave::Triangle, "saw" => Wave::Saw, "noise" => Wave::Noise });

options! {
    struct PlayOptions { volume: f32, pitch: f32 }
    struct MusicOptions { volume: f32 }
    struct ToneOptions { wave: Wave, to: f32, volume: f32 }
}

fn loudness(volume: Option<f32>) -> f32 {
    volume.unwrap_or(1.0).clamp(0.0, 1.0)
}

functions! {
    with lua, context;

    /// Plays a WAV or Ogg Vorbis file, or one of the effects `click`, `pop`, `coin`, `jump`, `hit`, `boom`,
    /// `error`, `win` and `lose`. `volume` goes from 0 to 1; a `pitch` of 2 is an octave higher.
    /// Example: audio.play("coin", { pitch = 1.5 })
    fn audio.play(sound: String, options: PlayOptions) {
        let pitch = options.pitch.unwrap_or(1.0).clamp(0.05, 20.0);
        paths::using(lua, context, &sound, |sound| context.play_sound(sound, loudness(options.volume), pitch))
    }

    /// Plays a note of ten seconds at most, in hertz. With `to` it slides to that frequency.
    /// Example: audio.tone(440, 0.3, { wave = "square", to = 880 })
    fn audio.tone(frequency: f32, seconds: Option<f32>, options: ToneOptions) {
        let [from, to] = [frequency, options.to.unwrap_or(frequency)].map(|hertz| hertz.clamp(1.0, 20_000.0));
        let tone = Tone { wave: options.wave.unwrap_or(Wave::Triangle), from, to, seconds: seconds.unwrap_or(0.2).clamp(0.0, 10.0) };
        context.host.watchdog.count((tone.seconds * RATE as f32) as usize / 8);
        context.play_tone(tone, loudness(options.volume));
        Ok(())
    }

    /// Plays a WAV or Ogg Vorbis file in a loop, in place of the last. With no file, stops the music.
    /// Example: audio.music("assets/music.ogg", { volume = 0.5 })
    fn audio.music(path: Option<String>, options: MusicOptions) {
        let Some(path) = path else { return context.play_music(None) };
        paths::using(lua, context, &path, |path| context.play_music(Some((path.to_owned(), loudness(options.volume)))))
    }

    /// Stops every sound, and the music.
    /// Example: audio.stop()
    fn audio.stop() {
        context.stop_sounds()
    }

    /// Sets the volume of all sounds, from 0 to 1, when given one. Returns it.
    /// Example: print(audio.volume(0.5)) --> 0.5
    fn audio.volume(volume: Option<f64>) -> "number" {
        Ok(context.set_volume(volume.map(|volume| volume.clamp(0.0, 1.0)), None).0)
    }

    /// Turns all sound off or on, when given a value. Returns whether it is off.
    /// Example: audio.mute(not audio.mute())
    fn audio.mute(muted: Option<bool>) -> "boolean" {
        Ok(context.set_volume(None, muted).1)
    }
}
