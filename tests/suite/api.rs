//! The Lua API. Each function's own example is run by `docs`.

use engine::runtime::{Button, Effect, Event, Key};
use engine::sound::{Clip, Cue, Mixer};

use crate::support::{Project, check, repository, script};

#[test]
fn a_step_is_events_then_timers_then_update_then_draw() {
    let source = "function init() print 'init'; timer.after(4 / 60, function() print 'timer' end) end
        function key_pressed(key) print('down', key, input.down(key), input.pressed 'key_a') end
        function key_released(key) print('up', key, input.down(key)) end
        function text_typed(typed) print(typed) end
        function mouse_pressed(x, y, button) print(x, y, button, input.mouse_down 'right', input.mouse_pressed 'right') end
        function mouse_released() print(input.mouse()) end
        function wheel_moved(dx, dy) print(dx, dy) end
        function update(dt) print('update', dt == 1 / 60) end
        function draw() print 'draw' end";
    let mut game = Project::with(&[("main.lua", source)]).play("main");
    assert_eq!(game.printed(), "init".to_owned() + &"\nupdate true\ndraw".repeat(3));
    let a = || Key::named("a");
    game.step(&[
        Event::Text("é".into()),
        Event::KeyRepeat(a()),
        Event::Wheel(0.0, -1.0),
        Event::KeyDown(a()),
    ]);
    assert_eq!(game.printed(), "é\n0.0 -1.0\ndown a true true\ntimer\nupdate true\ndraw");
    game.step(&[Event::KeyUp(a()), Event::MouseMove(3.0, 4.0), Event::MouseDown(Button::Right)])
        .step(&[Event::MouseUp(Button::Right)]);
    assert_eq!(
        game.printed(),
        "up a false\n3.0 4.0 right true true\nupdate true\ndraw\n3.0 4.0\nupdate true\ndraw"
    );
}

#[test]
fn timers_run_on_game_time_in_order_and_can_be_cancelled() {
    check(
        "local function say(word) return function() print(word, ('%.2f'):format(timer.now()), os.clock() == timer.now()) end end
         local every = timer.every(0.5, say 'every')
         timer.after(1, say 'after')
         timer.after(0.2, say 'never'):cancel()
         timer.start(function() timer.wait(1.25); say 'task'(); every:cancel() end)
         local dot = { x = 0 }
         timer.tween(2, dot, { x = 10 }, { easing = 'linear', done = function() print(dot.x) end })
         timer.wait(0.6)
         print(('%.1f'):format(dot.x))",
        "every 0.50 true\n3.0\nevery 1.00 true\nafter 1.00 true\ntask 1.25 true\n10",
    );
}

#[test]
fn a_repeating_timer_does_not_drift() {
    check(
        "local n = 0; local t = timer.every(0.07, function() n = n + 1 end); timer.wait(70); t:cancel(); print(n)",
        "1000",
    );
}

#[test]
fn waiting_outside_a_task_is_explained() {
    script("function update()\n  timer.wait(1)\nend").fails_with(&["main.lua:2", "timer.start"]);
}

#[test]
fn the_generator_is_pinned() {
    check(
        "print(math.random(1000), math.random(-5, 5), math.random(), math.random(0))",
        "132 3 0.72624972096186 -2400959300384097072",
    );
    check(
        "math.randomseed(7); local a = math.random(1e9); math.randomseed(7.0); print(a == math.random(1e9))",
        "true",
    );
}

#[test]
fn pairs_and_the_ties_of_sort_keep_their_order_from_run_to_run() {
    let source = "local t, list = {}, {}
        for n = 1, 300 do t['key' .. n] = n; list[n] = { n % 3, n } end
        table.sort(list, function(a, b) return a[1] < b[1] end)
        for key, n in pairs(t) do print(key, list[n][2]) end";
    let runs: Vec<_> = (0..3).map(|_| script(source).ok()).collect();
    assert!(runs[0] == runs[1] && runs[1] == runs[2] && runs[0].lines().count() == 300);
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
fn an_error_of_the_engine_is_a_string_to_pcall() {
    check(
        "print(select(2, pcall(gfx.rgb)):sub(1, 31))
         print(xpcall(gfx.rgb, type))
         print(type(select(2, coroutine.resume(coroutine.create(gfx.rgb)))))",
        "main.lua:1: gfx.rgb: argument 1\nfalse string\nstring",
    );
}

#[test]
fn errors_are_in_french_on_request() {
    let project = Project::with(&[("main.lua", "gfx.circel(1, 2, 3)")]);
    let expected = "main.lua:1\n1 | gfx.circel(1, 2, 3)\n  |     ^^^^^^\ngfx.circel n'existe pas. Voulais-tu dire gfx.circle ?\n";
    project.run("run main.lua --lang fr").fails_with(&[expected]);
}

#[test]
fn text_counts_characters_however_the_accents_were_typed() {
    check(
        r#"local word = "e\u{301}te\u{301}"
           local gagné = text.len(word)
           print(gagné, text.sub(word, -2), text.sub(word, 0, 99), text.sub(word, 3, 1) == "", text.upper(word), #text.split " a  b ", text.len "\233")"#,
        "3 té été true ÉTÉ 2 1",
    );
}

#[test]
fn a_pupil_s_globals_do_not_disturb_the_engine() {
    let source = "local after = timer.after
        timer, text, gfx, input, table, math = 0, 'a', nil, nil, nil, nil
        after(0, function() print(ui.field('é')) end)";
    check(source, "é false");
}

#[test]
fn dates_come_from_game_time_and_round_trip() {
    check(
        "local start = os.time(); timer.wait(90); print(os.time() - start)
         print(os.date('%Y-%m-%d %H:%M', os.time { year = 2024, month = 14, day = 29, hour = 7 }), os.date('!%Y', 0))",
        "90\n2025-03-01 07:00 1970",
    );
}

#[test]
fn a_script_without_draw_keeps_adding_to_its_picture() {
    let mut game = Project::with(&[(
        "main.lua",
        "gfx.circle(1, 1, 5, 'red'); timer.every(1, function() gfx.circle(9, 9, 5, 'red') end)",
    )])
    .play("main");
    assert_eq!(game.wait(130).shapes("red").len(), 3);
}

#[test]
fn text_wraps_at_spaces_and_keeps_french_punctuation_with_its_word() {
    check(
        "local function lines(s, width) return select(2, gfx.measure(s, { width = width, font = 'mono' })) / 25 end
         print(lines('aaaa bbbb', 110), lines('aaaa bbbb', 100), lines('a\\n\\nb', 100), lines('aaaaaaaaaaaa', 50))
         print(gfx.measure('aa bbbb !', { width = 90, font = 'mono' }) // 12)",
        "1.0 2.0 3.0 3.0\n6.0",
    );
}

fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, format).unwrap();
    samples.iter().for_each(|sample| writer.write_sample(*sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// One second of the left channel.
fn heard(effects: Vec<Effect>) -> Vec<f32> {
    let (mut mixer, mut output) = (Mixer::default(), vec![0.0; 88_200]);
    for effect in effects {
        if let Effect::Sound(cue) = effect {
            mixer.take(cue);
        }
    }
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
        project.write("a.ogg", std::fs::read(repository("tests/cases/440-hertz.ogg")).unwrap());
        heard(project.play("main").effects())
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
    let png = |side| engine::render::png(&tiny_skia::Pixmap::new(side, side).unwrap()).unwrap();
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

#[test]
fn an_argument_that_is_not_the_usual_one_gives_the_same_result() {
    check(
        "local wide = setmetatable({ x = 0, y = 0 }, { __index = { width = 10, height = 10 } })
         print(geom.contains(wide, 5, 5), geom.gap(geom.vector(0, 0), { x = 3, y = 4 }), math.sin '0', math.random(3.0, 3))
         print(gfx.measure(12, { font = 'bold' }) == gfx.measure('12', { font = 'bold' }), select('#', gfx.circle(1, 2, 3)))
         print((pcall(gfx.circle, 1, 2, 3, '#+12345')), (pcall(gfx.circle, 1, 2, 3, 'red', { 5 })), geom.union_area {})",
        "true 5.0 0.0 3\ntrue 0\nfalse false 0.0",
    );
}
