//! What a script can do to a sound.

use engine::sound::RATE;

use super::{hertz, listen_to, sine, steepest, wav_at};
use crate::support::script;

#[test]
fn each_sound_is_stopped_on_its_own() {
    let mut ears = listen_to(
        "function init()
           a, b = audio.play('a.wav', { loop = true }), audio.play('b.wav', { loop = true })
           music = audio.music 'c.wav'
         end",
    );
    assert_eq!(ears.level_after(1.0), 0.875);
    assert_eq!(ears.run("b:stop()").level(), 0.625);
    assert_eq!(ears.run("music:stop()").level(), 0.5);
    assert_eq!(ears.run("b:resume() b:set { volume = 1 } music:resume()").level(), 0.5);
    assert_eq!(ears.run("audio.stop()").level(), 0.0);

    ears.run("one, two, three = audio.play 'a.wav', audio.play 'b.wav', audio.play 'c.wav'");
    assert_eq!(ears.level(), 0.875);
    assert_eq!(ears.run("two:stop()").level(), 0.625);
    assert_eq!(ears.run("three:set { volume = 0.2 }").level(), 0.525);
    assert_eq!(ears.level_after(0.1), 0.0);
    assert_eq!(ears.run("audio.play 'b.wav' one:stop()").level(), 0.25);
}

#[test]
fn the_handle_of_an_earlier_music_leaves_the_new_one_alone() {
    let mut ears = listen_to("first = audio.music 'a.wav' audio.music 'b.wav'");
    assert_eq!(ears.run("first:stop()").level(), 0.25);
    assert_eq!(ears.run("audio.music():stop()").level(), 0.0);
}

#[test]
fn a_paused_sound_goes_on_from_where_it_was() {
    for start in ["audio.play 'ramp.wav'", "audio.music 'ramp.wav'"] {
        let mut ears = listen_to(&format!("sound = {start}"));
        assert_eq!(ears.level_after(0.49), 0.245);
        assert_eq!(ears.run("sound:pause()").level_after(3.0), 0.0);
        assert_eq!(ears.run("sound:resume()").level_after(0.1), 0.3);
    }
}

#[test]
fn pan_and_pitch_are_set_at_the_start_or_later_and_one_at_a_time() {
    let mut ears = listen_to("sound = audio.play('a.wav', { loop = true, pan = -1 })");
    assert_eq!(ears.sides_after(0.02), [0.5, 0.0]);
    assert_eq!(ears.run("sound:set { pan = 0.5 }").sides_after(0.02), [0.25, 0.5]);
    assert_eq!(ears.run("sound:set { volume = 0.5 }").sides_after(0.02), [0.125, 0.25]);
    assert_eq!(ears.run("sound:set { volume = 7, pan = 7 }").sides_after(0.02), [0.0, 0.5]);

    let mut ears = listen_to("note = audio.tone(400, 5, { wave = 'sine' })");
    assert_eq!(hertz(&ears.hear(0.2)), 400.0);
    ears.run("note:set { pitch = 1.5 }").level();
    assert_eq!(hertz(&ears.hear(0.2)), 600.0);
}

#[test]
fn a_fade_takes_its_time_in_a_straight_line() {
    let mut ears = listen_to("sound = audio.play('a.wav', { loop = true, fade = 2 })");
    assert_eq!([0.5, 0.5, 1.0, 1.0].map(|time| ears.level_after(time)), [0.125, 0.25, 0.5, 0.5]);
    // Asking again, as `update` would, does not put off the end.
    for expected in [0.4, 0.3, 0.3] {
        assert_eq!(ears.run("sound:set { volume = 0.6, fade = 1 }").level_after(0.5), expected);
    }
    assert_eq!(ears.run("sound:pause { fade = 1 }").level_after(0.5), 0.15);
    assert_eq!(ears.level_after(1.0), 0.0);
    assert_eq!(ears.run("sound:resume { fade = 0.3 }").level_after(0.1), 0.1);
    assert_eq!(ears.level_after(0.3), 0.3);
    assert_eq!(ears.run("sound:stop { fade = 3 }").level_after(1.0), 0.2);
    assert_eq!(ears.run("sound:stop()").level(), 0.0);
}

#[test]
fn one_music_fades_into_the_next() {
    let mut ears = listen_to("path = 'a.wav' function update() audio.music(path, { fade = 1 }) end");
    let mut after_half_a_second = |code: &str| {
        ears.run(code).game.wait(2);
        ears.level_after(0.5)
    };
    assert_eq!(["", "", "path = 'b.wav'", ""].map(&mut after_half_a_second), [0.25, 0.5, 0.375, 0.25]);
    assert_eq!(["path = nil", ""].map(after_half_a_second), [0.125, 0.0]);
}

#[test]
fn nothing_that_a_script_does_to_a_sound_clicks() {
    let actions = [
        "sound:stop()",
        "sound:pause()",
        "sound:set { volume = 0 }",
        "sound:set { pan = 1 }",
        "audio.stop()",
        "audio.volume(0)",
        "audio.mute(true)",
        "audio.music()",
        "audio.music('a.wav', { volume = 0.1 })",
        "audio.music('b.wav', { volume = 0 })",
    ];
    let mut ears = listen_to("");
    for action in actions {
        ears.run("audio.stop() audio.volume(1) audio.mute(false) sound = audio.music 'a.wav'").level();
        let heard = [ears.hear(0.03), ears.run(action).hear(0.03), ears.run("sound:resume()").hear(0.03)];
        assert!(heard[0][0] != *heard[1].last().unwrap(), "{action} does nothing");
        assert!(steepest(&heard.concat()) < 0.002, "{action}");
    }
}

#[test]
fn a_loop_does_not_click_where_it_starts_again() {
    // It ends on a crest, and starts at zero. Its own steepest step is 0.0314.
    for options in ["", "pitch = 0.7"] {
        let heard = listen_to(&format!("audio.play('sine.wav', {{ loop = true, {options} }})")).hear(1.0);
        assert!(steepest(&heard) < 0.035, "{}", steepest(&heard));
    }
}

#[test]
fn a_file_that_was_made_to_loop_is_played_sample_for_sample() {
    let square: Vec<_> = (0..4400).map(|index| if index % 100 < 50 { 0.5 } else { -0.5 }).collect();
    let one_tooth = (0..100).map(|index| index as f32 / 200.0).collect();
    for levels in [sine(441.0, 4400).collect(), square, one_tooth] {
        let mut ears = listen_to("");
        ears.game.project.write("loop.wav", wav_at(RATE, levels.iter().copied()));
        let heard = ears.run("audio.music 'loop.wav'").hear(0.5);
        assert!(
            heard.iter().zip(levels.iter().cycle()).all(|(frame, level)| (frame[0] - level).abs() < 1e-4)
        );
    }
}

#[test]
fn a_flood_of_sounds_spares_the_loops_and_a_flood_of_loops_is_pointed_out() {
    let mut ears = listen_to("audio.play('b.wav', { loop = true }) audio.music 'c.wav'");
    assert_eq!(ears.run("for _ = 1, 100 do audio.play('a.wav', { volume = 0.01 }) end").level(), 0.535);
    assert_eq!(ears.level_after(0.2), 0.375);

    ears.run("for _ = 1, 9000 do audio.play('a.wav', { loop = true, volume = 0.02 }) end");
    ears.game.wait(1).sees("More than 32 sounds are looping");
    assert_eq!(ears.level(), 0.445);
}

#[test]
fn a_flood_of_changes_does_not_pile_up_and_the_last_one_holds() {
    let flood = "for n = 1, 50000 do sound:set { volume = n / 100000 } end";
    let mut ears = listen_to(&format!("sound = audio.music 'a.wav' function key_pressed() {flood} end"));
    ears.game.key("a");
    assert_eq!(ears.level(), 0.25);
    assert!(ears.game.key("a").cues().len() < 2010);
}

#[test]
fn a_mistake_with_a_sound_is_explained() {
    for (line, parts) in [
        ("sound.stop()", ["main.lua:2", "colon"]),
        ("sound.set { volume = 1 }", ["main.lua:2", "colon"]),
        ("sound:set { volum = 1 }", ["Sound:set: argument 1", "Did you mean volume?"]),
        ("sound:set(0.5)", ["Sound:set: argument 1", "a table of options"]),
        ("sound:stop(2)", ["Sound:stop: argument 1", "{fade = …}"]),
        ("sound:set { pan = 'left' }", ["options.pan", "a number"]),
        ("sound:stpo()", ["main.lua:2", "Did you mean sound:stop?"]),
        ("audio.play('pop', { looping = true })", ["looping", "loop"]),
        ("return audio.play 'popp'", ["main.lua:2", "Did you mean pop?"]),
    ] {
        script(&format!("local sound = audio.play 'pop'\n{line}")).fails_with(&parts);
    }
}
