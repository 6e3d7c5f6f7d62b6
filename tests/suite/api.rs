//! The Lua API, seen from outside Lua: its messages, its sameness from run to run, and what reaches the mixer.
//! What each function gives is tested in `tests/lua/api/`.

use engine::runtime::Effect;
use engine::sound::{Clip, Cue, Mixer};

use crate::support::{Project, png, script, shipped_bytes, wav};

#[test]
fn waiting_outside_a_task_is_explained() {
    script("function update()\n  timer.wait(1)\nend").fails_with(&["main.lua:2", "timer.start"]);
}

#[test]
fn pairs_and_the_ties_of_sort_keep_their_order_from_run_to_run() {
    let source = "local t, list = {}, {}
        for n = 1, 300 do t['key' .. n] = n; list[n] = { n % 3, n } end
        table.sort(list, function(a, b) return a[1] < b[1] end)
        for key, n in pairs(t) do print(key, list[n][2]) end";
    let runs: Vec<_> = (0..3).map(|_| script(source).ok()).collect();
    assert!(runs[0] == runs[1]);
    assert!(runs[1] == runs[2]);
    assert_eq!(runs[0].lines().count(), 300);
}

#[test]
fn objects_as_keys_and_as_text_are_the_same_in_every_run() {
    let source = "local set = {}
        for _, key in ipairs { {}, {}, {}, function() end, coroutine.create(print), print, next, math.abs, gfx.rect } do set[key] = true end
        for key in pairs(set) do print(key) end";
    let printed = script(source).ok();
    assert_eq!(printed.lines().collect::<std::collections::BTreeSet<_>>().len(), 9, "{printed}");
    assert_eq!(script(source).ok(), printed);
}

#[test]
fn a_wrong_argument_names_the_function_the_argument_and_the_line() {
    for (call, parts) in [
        ("gfx.circle(1, 2, 'big')", ["gfx.circle", "argument 3, radius", "the text \"big\""]),
        ("gfx.circle(1, 2, 0 / 0)", ["gfx.circle", "radius", "nan"]),
        ("gfx.rect(1, 2, 3, 4, 'rouje')", ["gfx.rect", "color", "Did you mean \"rouge\"?"]),
        ("gfx.text('a', 1, 2, 'red', { sise = 3 })", ["gfx.text", "sise", "Did you mean size?"]),
        (
            "gfx.text('a', 1, 2, 'red', { align = 'centre' })",
            ["gfx.text", "options.align", "Did you mean center?"],
        ),
        ("gfx.text(nil, 1, 2)", ["gfx.text", "argument 1", "nil"]),
        ("geom.union_area { { x = 1, y = 1, radius = -1 } }", ["geom.union_area", "circles[1].radius", "-1"]),
        ("input.down 'Espace'", ["input.down", "key", "Did you mean \"space\"?"]),
        ("timer.after('1', print)", ["timer.after", "argument 1, seconds", "tonumber"]),
        ("timer.every(1, print())", ["timer.every", "argument 2, fn", "without parentheses"]),
        ("ui.button('a', { primry = true })", ["ui.button", "primry", "Did you mean primary?"]),
        ("variant { titel = 'a' }", ["variant", "titel", "Did you mean title?"]),
        ("audio.play 'coyn'", ["coyn", "does not exist", "Did you mean coin?"]),
        ("gfx.image('levels/facile.yaml', 0, 0)", ["facile.yaml", "cannot be read", "PNG"]),
    ] {
        let run = script(&format!("local a = 1\n{call}\n"));
        run.fails_with(&["main.lua:2\n", call]);
        run.fails_with(&parts);
    }
}

#[test]
fn errors_are_in_french_on_request() {
    let project = Project::with(&[("main.lua", "gfx.circel(1, 2, 3)")]);
    let expected = "main.lua:1\n1 | gfx.circel(1, 2, 3)\n  |     ^^^^^^\ngfx.circel n'existe pas. Voulais-tu dire gfx.circle ?\n";
    project.run("run main.lua --lang fr").fails_with(&[expected]);
}

/// One second of the left channel.
fn heard(cues: Vec<Cue>) -> Vec<f32> {
    let mut mixer = Mixer::default();
    cues.into_iter().for_each(|cue| mixer.take(cue));
    let mut output = vec![0.0; 88_200];
    mixer.fill(&mut output);
    output.into_iter().step_by(2).collect()
}

fn cycles(samples: &[f32]) -> usize {
    samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
}

#[test]
fn tones_and_files_play_at_their_pitch_and_follow_the_volume() {
    let play = |source: &str| {
        let project = Project::with(&[("main.lua", source)]);
        project.write("half.wav", wav(22_050, &[16_384; 11_025]));
        project.write("a.ogg", shipped_bytes("tests/cases/440-hertz.ogg"));
        heard(project.play("main").cues())
    };
    assert!((438..=440).contains(&cycles(&play("audio.tone(440, 1, { wave = 'sine' })"))));
    assert_eq!(cycles(&play("audio.play 'a.ogg'")[4410..15_435]), 110);
    let at = |samples: Vec<f32>| [samples[10_000], samples[20_000], samples[23_000]];
    assert_eq!(at(play("audio.play 'half.wav'")), [0.5, 0.5, 0.0]);
    assert_eq!(
        at(play("audio.volume(0.5); audio.play('half.wav', { pitch = 2, volume = 0.5 })")),
        [0.125, 0.0, 0.0]
    );
    assert_eq!(at(play("audio.mute(true); audio.play 'half.wav'")), [0.0; 3]);
    assert_eq!(at(play("audio.play 'half.wav'; audio.stop()")), [0.0; 3]);
    assert!(play("audio.play 'win'").iter().any(|sample| *sample > 0.2));
}

#[test]
fn a_saved_sound_or_image_is_used_at_once() {
    let project = Project::with(&[(
        "main.lua",
        "function key_pressed() audio.play 'a.wav'; print((gfx.image_size 'a.png')) end",
    )]);
    project.write("a.wav", wav(8000, &[1]));
    project.write("a.png", png(3));
    let mut game = project.play("main");
    assert_eq!(game.key("a").printed(), "3");
    game.save("a.wav", wav(8000, &[2])).save("a.png", png(5)).key("a");
    let clip = Clip { rate: 8000, channels: 1, samples: vec![2] }.into();
    assert_eq!(
        game.effects(),
        [Effect::Sound(Cue::Play { clip, volume: 1.0, pitch: 1.0 }), Effect::Print(b"5\n".into())]
    );
}
