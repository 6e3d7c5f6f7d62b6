//! Tunes written as text.

use engine::sound::{Melody, RATE, Source, Wave};

use super::{hertz, listen_to, steepest};
use crate::support::{Project, assert_has, script};

/// The frequency of each beat, at the usual tempo.
fn beats(notes: &str, count: usize) -> Vec<f32> {
    let mut ears = listen_to(&format!("audio.melody([[{notes}]], {{ wave = 'sine' }})"));
    (0..count).map(|_| hertz(&ears.hear(0.5)[500..17_000])).collect()
}

#[test]
fn notes_have_their_pitch_under_either_name() {
    let scale = [262.0, 294.0, 330.0, 349.0, 392.0, 440.0, 494.0, 523.0, 0.0];
    for notes in
        ["c d e f g a b c5", "do ré mi fa sol la si do5", "Do, Re\u{301}, MI, fa | sol4\n\tLa si C5 |"]
    {
        assert_eq!(beats(notes, 9), scale, "{notes}");
    }
    let altered = [277.0, 277.0, 466.0, 466.0, 370.0, 330.0, 415.0, 247.0, 220.0, 932.0];
    assert_eq!(beats("c# db bb si♭ fa♯ fab ab dob la3 a#5", 10), altered);
}

#[test]
fn notes_and_rests_have_their_length() {
    assert_eq!(beats("a:2 - a5 -:1/2 -:0,5 a3", 7), [440.0, 440.0, 0.0, 880.0, 0.0, 220.0, 0.0]);
    // Two tunes of as many beats stay together, however they are cut up.
    let length =
        |notes: &str| Source::Melody(Melody::read(notes, 97.0, Wave::Saw).unwrap().into()).frames().count();
    assert_eq!(length(&"c:1/3 ".repeat(21)), length("c:7"));
    assert_eq!(length("c:7"), (7.0 * 60.0 / 97.0 * f64::from(RATE)).round() as usize);
}

#[test]
fn a_tune_loops_at_its_tempo_without_a_click_and_follows_its_line() {
    let mut ears = listen_to("tune = audio.melody('a a5', { wave = 'sine', tempo = 240, loop = true })");
    let heard = ears.hear(1.0);
    let notes: Vec<_> = heard.chunks(11_025).map(|note| hertz(&note[300..9000])).collect();
    assert_eq!(notes, [440.0, 880.0, 440.0, 880.0]);
    assert!(steepest(&heard) < 0.04);
    assert_eq!(hertz(&ears.edit("a a5", "a3 a5").hear(0.2)[1000..]), 220.0);
    assert_eq!(ears.run("tune:stop()").level(), 0.0);
    assert_eq!(ears.run("audio.melody('', { loop = true })").level(), 0.0);
}

#[test]
fn a_wrong_note_is_named() {
    for (notes, parts) in [
        ("'do ré mo'", ["note 3, \"mo\", does not exist", "c d e f g a b"]),
        ("'c r'", ["note 2, \"r\"", "A rest is written -"]),
        ("'do-ré-mi'", ["note 1, \"do-ré-mi\", is not well written", "Put spaces"]),
        ("'c4#'", ["is not well written", "f#5:2"]),
        ("'c c16'", ["note 2, \"c16\", has an octave", "c:16"]),
        ("'c:0'", ["has a length", "from 1/64 to 64"]),
        ("'c:1/0'", ["has a length", "c:1/3"]),
        ("'c:nan'", ["has a length", "main.lua:1"]),
        ("('c '):rep(10001)", ["10000 notes at most", "main.lua:1"]),
    ] {
        script(&format!("audio.melody({notes})")).fails_with(&parts);
    }
}

#[test]
fn engine_check_finds_a_wrong_note_without_playing() {
    let source = "function key_pressed()\n  audio.melody 'do ré\\nmi'\n  audio.melody [[\ndo ré]]\n  audio.melody 'do mo'\nend";
    let run = Project::with(&[("main.lua", source)]).run("check main.lua");
    let said = run.out + &run.err;
    assert_has(&said, &["main.lua:5", "note 2, \"mo\""]);
    assert_eq!(said.matches("audio.melody: note").count(), 1, "{said}");
}
