//! Sound files. Those of `tests/cases/sound` are by ffmpeg and sox: 0.25 s of 440 Hz on the left and 880 on the right.

use engine::sound::{Frame, RATE, Source, open};

use super::{chunk, format, listen_to, riff, steepest};
use crate::support::{Project, assert_has, shipped_bytes};

pub fn sample(name: &str) -> Vec<u8> {
    shipped_bytes(&format!("tests/cases/sound/{name}"))
}

#[track_caller]
fn frames(file: &[u8]) -> Vec<Frame> {
    let opened = open("a.wav", file).unwrap();
    assert_eq!(opened.warning, None);
    opened.source.frames().collect()
}

/// How far frames are from what the samples were made of, on average.
fn error(frames: &[Frame], rate: u32) -> f32 {
    let level =
        |index: usize, hertz: f32| 0.5 * (index as f32 * hertz * std::f32::consts::TAU / rate as f32).sin();
    let errors = frames.iter().enumerate().map(|(index, [left, right])| {
        (left - level(index, 440.0)).abs() + (right - level(index, 880.0)).abs()
    });
    errors.sum::<f32>() / frames.len() as f32 / 2.0
}

#[test]
fn each_format_gives_its_sound_and_not_a_frame_more_whatever_its_name() {
    for (name, rate, tolerance) in [
        ("cover.flac", RATE, 0.0005),
        ("cover.mp3", RATE, 0.03),
        ("loop.ogg", RATE, 0.01),
        ("ms-adpcm.wav", 8000, 0.03),
        ("ima-adpcm.wav", 8000, 0.03),
    ] {
        let frames = frames(&sample(name));
        assert_eq!(frames.len() as u32, rate / 4, "{name}");
        assert!(error(&frames, rate) < tolerance, "{name}: {}", error(&frames, rate));
    }
}

#[test]
fn a_short_ogg_or_mp3_loops_in_time_and_without_a_click() {
    for name in ["loop.ogg", "cover.mp3"] {
        let mut ears = listen_to("");
        ears.game.project.write(name, sample(name));
        let heard = ears.run(&format!("audio.music '{name}'")).hear(1.0);
        assert!(error(&heard, RATE) < 0.03, "{name}");
        // The sound's own is 0.063.
        assert!(steepest(&heard) < 0.1, "{name}: {}", steepest(&heard));
    }
}

#[test]
fn an_mp3_plays_whatever_surrounds_it() {
    let bare = sample("bare.mp3");
    let whole = frames(&bare);
    assert!(error(&whole[1105..][..11_025], RATE) < 0.03);

    let id3 = b"ID3\x04\0\0\0\0\0\x05?????";
    assert!(frames(&[&id3[..], id3, &[0; 99], &bare].concat()) == whole);
    let ape = [&bare[..], b"APETAGEX\0\0\0\0", &(bare.len() as u32 + 32).to_le_bytes(), &[0; 16]].concat();
    assert!(frames(&[&bare[..], &ape].concat()) == whole);
    assert!(frames(&riff(&[&chunk("fmt ", &format(0x55, 2, RATE, 0)), &chunk("data", &bare)])) == whole);
    assert!(frames(&bare.repeat(3)[50..]).len() > 2 * whole.len());
    assert!(frames(&sample("cover.mp3").repeat(3)).len() > 3 * 11_025);
}

#[test]
fn ogg_files_end_to_end_play_in_turn() {
    let once = frames(&sample("loop.ogg"));
    assert!(frames(&sample("loop.ogg").repeat(2)) == once.repeat(2));
}

#[test]
fn a_long_file_stays_as_it_is_in_memory_and_is_decoded_as_it_plays() {
    let file = sample("loop.ogg").repeat(48);
    let source = open("long.ogg", &file).unwrap().source;
    assert!(matches!(source, Source::Stream(_)));
    assert_eq!(source.length(), 12 * u64::from(RATE));
    assert_eq!(source.block().1, file.len());

    let mut ears = listen_to("");
    ears.game.project.write("long.ogg", file);
    let heard = ears.run("audio.music 'long.ogg'").hear(12.5);
    assert!(heard.chunks(11_025).all(|quarter| error(quarter, RATE) < 0.01));
}

fn extensible(codec: u16, channels: u16, bits: u16, speakers: u32) -> Vec<u8> {
    let guid = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let more =
        [&[22, 0], &bits.to_le_bytes(), &speakers.to_le_bytes()[..], &codec.to_le_bytes(), guid].concat();
    [format(0xfffe, channels, RATE, bits), more].concat()
}

#[test]
fn a_wav_file_may_hold_any_kind_of_sample() {
    let mut of_arecord = format(1, 1, RATE, 24);
    of_arecord[12] = 4;
    let cases: [(Vec<u8>, &[u8]); 11] = [
        (format(1, 1, RATE, 8), &[192]),
        (format(1, 1, RATE, 12), &[0, 64]),
        (format(1, 1, RATE, 24), &[0, 0, 64]),
        (of_arecord, &[0, 0, 64, 0]),
        (format(1, 1, RATE, 32), &[0, 0, 0, 64]),
        (format(3, 1, RATE, 32), &0.5_f32.to_le_bytes()),
        (format(3, 1, RATE, 64), &0.5_f64.to_le_bytes()),
        (format(7, 1, RATE, 8), &[0x8f]),
        ([format(1, 1, RATE, 16), vec![4, 0, 1, 2, 3, 4]].concat(), &[0, 64]),
        (extensible(1, 1, 24, 4), &[0, 0, 64]),
        (extensible(3, 1, 32, 0), &0.5_f32.to_le_bytes()),
    ];
    for (format, data) in cases {
        let frames = frames(&riff(&[&chunk("fmt ", &format), &chunk("data", &data.repeat(3))]));
        assert_eq!(frames.len(), 3, "{format:?}");
        assert!(frames.as_flattened().iter().all(|level| (level - 0.5).abs() < 0.02), "{format:?}");
    }
}

#[test]
fn more_channels_are_mixed_down_to_two() {
    let only = |format: Vec<u8>, channels: usize, loud: usize| {
        let data: Vec<_> = (0..channels).flat_map(|index| [0, if index == loud { 64 } else { 0 }]).collect();
        frames(&riff(&[&chunk("fmt ", &format), &chunk("data", &data)]))[0]
            .map(|level| (level * 100.0).round())
    };
    // Left, right, centre, bass, rear left and rear right.
    let surround = [0, 1, 2, 3, 4, 5].map(|loud| only(extensible(1, 6, 16, 0x3f), 6, loud));
    assert_eq!(surround, [[21.0, 0.0], [0.0, 21.0], [15.0, 15.0], [0.0, 0.0], [15.0, 0.0], [0.0, 15.0]]);
    assert_eq!(only(extensible(1, 32, 16, 0), 32, 1), [0.0, 50.0]);
}

#[test]
fn a_wav_file_plays_whatever_its_tool_got_wrong() {
    let format = chunk("fmt ", &format(1, 1, RATE, 16));
    let samples = [0, 64, 0, 32];
    let data = chunk("data", &samples);
    let of_size = |size: u32| [b"data", &size.to_le_bytes()[..], &samples].concat();
    let odd = chunk("note", b"abc");
    let long_size = chunk("ds64", &[0_u64, 4, 2].map(u64::to_le_bytes).concat());
    let files = [
        riff(&[&format, &odd, &data]),
        riff(&[&odd[..11], &format, &odd[..11], &data]),
        riff(&[&data, &format]),
        riff(&[&format, &chunk("LIST", b"INFOINAM\xff\xff\xff\x0f?"), &data, &odd]),
        riff(&[&format, &of_size(0)]),
        riff(&[&format, &of_size(0x7fff_f000)]),
        riff(&[&format, &of_size(u32::MAX)]),
        [b"RIFF\0\0\0\0WAVE", &format[..], &data].concat(),
        [b"RF64\xff\xff\xff\xffWAVE", &long_size[..], &format, &of_size(u32::MAX), &odd].concat(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(frames(file), [[0.5; 2], [0.25; 2]], "file {index}");
    }
    assert!(frames(&riff(&[&format, &chunk("data", &[]), &chunk("LIST", b"INFO")])).is_empty());
}

#[test]
fn a_file_that_cannot_be_played_says_why_and_what_to_do() {
    let wav = |format: Vec<u8>| riff(&[&chunk("fmt ", &format), &chunk("data", &[0; 64])]);
    let cut = |name: &str| sample(name)[..30].to_vec();
    let mut scrambled = sample("cover.flac");
    scrambled[8..40].fill(0);
    let cases = [
        (sample("opus.ogg"), ["its format is Opus", "Convert it to MP3"]),
        (sample("aac.m4a"), ["its format is AAC (M4A, MP4)", "Renaming it is not enough"]),
        (b"\x30\x26\xb2\x75\x8e\x66\xcf\x11".into(), ["WMA", "Convert"]),
        (b"FORM\0\0\0\x04AIFF".into(), ["AIFF", "Convert"]),
        (wav(format(0x31, 1, 8000, 0)), ["WAV (GSM)", "Convert"]),
        (wav(format(1, 1, 0, 16)), ["sample rate is 0 Hz", "44100"]),
        (wav(format(1, 1, u32::MAX, 16)), ["sample rate", "768000"]),
        (wav(format(1, 0, RATE, 16)), ["damaged", "again"]),
        (b"MThd\0\0\0\x06".into(), ["a MIDI file", "audio.melody"]),
        (b"\n<!DOCTYPE html>".into(), ["a web page", "MP3, Ogg Vorbis, FLAC or WAV"]),
        (b"version https://git-lfs.github.com/spec/v1".into(), ["Git LFS", "git lfs pull"]),
        (shipped_bytes("assets/icon.png"), ["a picture", "MP3"]),
        (b"la la la".into(), ["its format is unknown", "MP3"]),
        (Vec::new(), ["is empty", "again"]),
        (cut("cover.mp3"), ["cut short", "again"]),
        (cut("cover.flac"), ["cut short", "again"]),
        (cut("loop.ogg"), ["cut short", "again"]),
        (cut("ms-adpcm.wav"), ["cut short", "again"]),
        // Symphonia panics on it.
        (sample("bad-codebook.ogg"), ["damaged", "again"]),
        (scrambled, ["damaged", "again"]),
    ];
    for (file, parts) in cases {
        assert_has(&open("a.mp3", &file).err().expect(parts[0]).to_string(), &parts);
    }
    let project = Project::with(&[("main.lua", "\naudio.music 'a.ogg'")]);
    project.write("a.ogg", sample("opus.ogg"));
    project
        .run("run main.lua --lang fr")
        .fails_with(&["main.lua:2", "a.ogg est illisible : il est au format Opus"]);
}

#[test]
fn a_file_that_is_cut_short_plays_what_it_has_with_a_warning() {
    for (name, file) in
        [("a.wav", sample("ms-adpcm.wav")), ("a.flac", sample("cover.flac")), ("a.mp3", sample("cover.mp3"))]
    {
        let mut ears = listen_to("");
        ears.game.project.write(name, &file[..file.len() * 2 / 3]);
        assert!(
            ears.run(&format!("audio.play '{name}'")).hear(0.05).iter().any(|frame| frame[0] > 0.4),
            "{name}"
        );
        ears.game.wait(1).sees(&format!("{name} is cut short: only 0."));
    }
}
