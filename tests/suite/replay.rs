//! Recordings, played again in another process and another folder.

use rand::{RngExt, SeedableRng};

use crate::boules::{on_board, play};
use crate::support::{
    Desktop, Game, Project, Run, assert_has, edited, packed, plain_png, shipped_bytes, unpacked,
};

/// Plays a recording in an empty folder, with another home.
fn elsewhere(bytes: impl AsRef<[u8]>) -> (Run, Project) {
    let project = Project::new();
    project.write("run.replay", bytes);
    (project.run("replay run.replay --screenshot last.png"), project)
}

fn recorded(project: &Project) -> Vec<u8> {
    project.read_bytes("run.replay")
}

/// Every step's checksum must agree, and the last picture pixel for pixel.
#[track_caller]
fn assert_replays(game: &Game) -> Run {
    game.studio.finish().unwrap();
    let (run, project) = elsewhere(recorded(&game.project));
    assert!(!run.err.contains("leaves the recording"), "{}", run.err);
    let frame = game.runtime().frame();
    let expected =
        engine::render::png(&engine::render::paint(&[frame], frame.size.0, frame.size.1).unwrap()).unwrap();
    assert!(project.read_bytes("last.png") == expected, "the last frames differ");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 2, "a replay writes nothing");
    run
}

#[test]
fn the_same_seed_and_events_give_the_same_frames_in_all_three_games() {
    for (line, start) in [
        ("boules --with obstacles,dynamique,billard,sablier --set turns=40", "enter enter enter"),
        ("morpion --with sablier", "enter enter"),
        ("pendu --with theme,indice --lang fr", "enter"),
    ] {
        let mut game = Project::new().play(&format!("{line} --seed 7 --record run.replay"));
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        game.keys(start);
        for _ in 0..25 {
            let letter = char::from(random.random_range(b'a'..=b'z')).to_string();
            game.click([random.random_range(50.0..680.0), random.random_range(50.0..600.0)])
                .type_text(&letter)
                .wait(20);
        }
        assert_replays(&game).ok();
        assert!(unpacked(&recorded(&game.project)).matches("{\"sum\"").count() > 50, "{line}");
    }
}

#[test]
fn a_replay_holds_every_edit_error_restart_and_save() {
    let variant =
        "local v = variant {}\nfunction v:radius(_, radius) return radius + math.random(20) end\nreturn v";
    let mut earlier = on_board(Project::with(&[("boules/variants/v.lua", variant)]), "--with v");
    play(&mut earlier, 200.0, 200.0).press("Pause").press("Save and quit");
    let mut game = earlier.reopen("boules --with v --record run.replay");
    game.may_break = true;
    play(game.press("Load").press("Resume"), 600.0, 600.0).edit(
        "boules/variants/v.lua",
        "radius +",
        "raduis +",
    );
    play(&mut game, 600.0, 200.0).wait(50).edit("boules/variants/v.lua", "raduis +", "radius -").wait(3);
    play(game.save("boules.yaml", "turns: 2"), 200.0, 600.0).press("Pause").press("Save and quit");
    game.key("f5").press("Create my variant").press("OK").press("Load").sees("Turns left");
    assert_has(&assert_replays(&game).err, &["raduis does not exist"]);
}

#[test]
fn an_error_is_saved_as_a_replay_that_shows_it_on_another_machine() {
    let source = "local lives = {}\nfunction key_pressed(key)\n  print(key, os.date '%Y' > '2000', math.random(9) > 0)\n  lives = lives - 1\nend";
    let mut game = Project::with(&[("Élève 1/jeu.lua", source)]).play_broken("'Élève 1/jeu.lua'");
    game.key("a")
        .press_over("Save a replay (F2)")
        .sees("jeu-1.replay")
        .shot("error-saved")
        .key("f2")
        .sees("jeu-2.replay");
    let (run, _) = elsewhere(game.project.read_bytes("jeu-1.replay"));
    assert_eq!(run.status, 1);
    assert_eq!(run.out, "a\ttrue\ttrue\n");
    assert_eq!(run.err.trim_end(), game.fault().as_str());
}

#[test]
fn a_console_run_replays_with_its_answers_its_files_and_its_status() {
    let source = "print(ask '?', store.load 'n', io.read 'n', files.read 'é.txt', gfx.image_size 'assets/icon.png')
        store.save('n', math.random(1000)) print(store.load 'n', store.list()[1], io.open('n.yaml/x', 'w'):close()) os.exit(3)";
    let project = Project::with(&[("main.lua", source)]);
    project.write("é.txt", b"caf\xe9");
    project.run_with_input("run main.lua", "first\n1\n");
    let run = project.run_with_input("run main.lua --record run.replay --set window.width=100", "Ada\n42\n");
    let (again, _) = elsewhere(recorded(&project));
    assert_has(&run.out, &["Ada", "42\tcafé", "Cannot write"]);
    assert_eq!(again.status, 3);
    assert_eq!(again.out, run.out);
    assert_eq!(again.err, run.err);
}

#[test]
fn a_stop_by_the_watchdog_is_replayed() {
    let project = Project::with(&[("main.lua", "function update()\n  while timer.now() > 0.1 do end\nend")]);
    let run = project.run("run main.lua --time-limit 0.2 --record run.replay");
    assert_eq!(elsewhere(recorded(&project)).0.err, run.err);
    run.fails_with(&["main.lua:2"]);
}

#[test]
fn the_first_step_that_differs_is_named_and_across_versions_it_only_warns() {
    let project = Project::with(&[(
        "main.lua",
        "function draw() gfx.circle(math.min(timer.now() * 60, 99), 0, 9) end",
    )]);
    project.run("run main.lua --frames 20 --record run.replay").ok();
    let changed = edited(&unpacked(&recorded(&project)), "* 60, 99)", "* 60, 6.5)");
    elsewhere(packed(&changed)).0.fails_with(&["at step 7"]);
    let (older, _) = elsewhere(packed(edited(&changed, "\"engine\":\"", "\"engine\":\"old ")));
    assert_eq!(older.status, 0);
    assert_has(&older.err, &["warning: ", "at step 7", "another version"]);
}

#[test]
fn a_file_that_is_not_a_whole_replay_is_explained_and_never_replaced() {
    let project = Project::with(&[("main.lua", "print(1)")]);
    project.run("run main.lua --record run.replay").ok();
    let whole = recorded(&project);
    elsewhere(&whole[..whole.len() - 30]).0.fails_with(&["damaged or cut short"]);
    elsewhere("print(1)").0.fails_with(&["is not a replay"]);
    elsewhere(packed(unpacked(&whole).replacen("\"version\":3", "\"version\":4", 1)))
        .0
        .fails_with(&["newer version"]);
    project
        .run("replay none.replay --headless")
        .fails_with(&["Cannot read none.replay: that path leads nowhere"]);
    project.run("run main.lua --record none/run.replay").fails_with(&["Cannot write", "run.replay"]);
    project.run("run main.lua --record main.lua").fails_with(&["is not a replay"]);
    assert_eq!(project.read("main.lua"), "print(1)");
}

#[test]
fn the_first_format_still_plays_without_a_difference() {
    let (run, _) = elsewhere(shipped_bytes("tests/formats/replay-v1.replay"));
    assert!(run.ok().ends_with("placed\t50\nplaced\t80\nsplit\tnil\n"));
}

#[test]
fn the_second_format_still_plays_without_a_difference() {
    let (run, _) = elsewhere(shipped_bytes("tests/formats/replay-v2.replay"));
    assert!(!run.err.contains("leaves the recording"), "{}", run.err);
    assert_eq!(run.status, 0);
    assert_has(&run.err, &["endless loop"]);
    assert!(run.out.ends_with("log\tab\n"), "{}", run.out);
}

#[test]
fn the_checksum_covers_all_that_is_drawn_and_heard() {
    let checksum = |line: &str| {
        let project = Project::with(&[("main.lua", &format!("function draw() {line} end"))]);
        project.write("red.png", plain_png([255, 0, 0]));
        project.write("blue.png", plain_png([0, 0, 255]));
        project.write("sans.ttf", dejavu::sans::regular());
        project.write("serif.ttf", dejavu::serif::regular());
        project.play("main.lua").studio.checksum()
    };
    let lines = [
        "",
        "gfx.image('red.png', 0, 0)",
        "gfx.image('blue.png', 0, 0)",
        "gfx.text('a', 9, 9)",
        "gfx.text('a', 9, 9, nil, { font = 'bold' })",
        "gfx.text('a', 9, 9, nil, { font = 'sans.ttf' })",
        "gfx.text('a', 9, 9, nil, { font = 'serif.ttf' })",
        "gfx.text('a', 9, 9, nil, { align = 'right' })",
        "gfx.text('a', 9, 9, nil, { width = 50 })",
        "audio.play 'pop'",
        "audio.play 'coin'",
        "audio.play('pop', { pitch = 2 })",
        "audio.play('pop', { volume = 0.5 })",
        "audio.play 'assets/music.ogg'",
        "audio.music 'assets/music.ogg'",
        "audio.music('assets/music.ogg', { volume = 0.5 })",
        "audio.play('pop', { pan = 1 })",
        "audio.play('pop', { loop = true })",
        "audio.play('pop', { fade = 1 })",
        "audio.play('pop'):stop()",
        "audio.play('pop'):pause()",
        "audio.play('pop'):set { volume = 0.5 }",
        "audio.music('assets/music.ogg', { pitch = 2 })",
        "audio.melody 'do'",
        "audio.melody 'ré'",
        "audio.melody('do', { tempo = 60 })",
        "audio.tone(440)",
        "audio.tone(440, nil, { wave = 'saw' })",
        "audio.volume(timer.now())",
        "audio.stop()",
    ];
    let checksums: std::collections::BTreeSet<_> = lines.into_iter().map(checksum).collect();
    assert_eq!(checksums.len(), lines.len());
}

#[test]
fn a_loop_that_the_time_limit_stopped_is_replayed_to_the_very_same_turn() {
    let source = "local turns = 0
        function key_pressed(key) while key == 'a' do turns = turns + #(turns .. ''):gsub('1', '') end end
        function draw() gfx.text(turns, 0, 0) end";
    let mut game =
        Project::with(&[("main.lua", source)]).play_broken("main.lua --time-limit 0.1 --record run.replay");
    assert_has(&game.key("a").fault(), &["endless loop"]);
    let turns = game.key("enter").screen();
    assert_replays(&game);
    game.studio.act(engine::studio::Action::Seek(0.0));
    game.wait(1).studio.act(engine::studio::Action::Seek(1.0));
    assert_eq!(game.wait(1).screen(), turns);
}

#[test]
#[cfg(unix)]
fn a_recording_is_whole_however_the_process_is_asked_to_end() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};
    for (signal, then) in [("INT", "ask()"), ("TERM", "while true do end"), ("HUP", "")] {
        let source = format!("function update() if timer.now() == 1 then print 'there' {then} end end");
        let project = Project::with(&[("main.lua", &source)]);
        let mut command = project.command("run main.lua --record run.replay --time-limit 0");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = child.stdin.take();
        std::io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Command::new("kill").args(["-s", signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        drop(input);
        let run = project.run("replay run.replay --headless --time-limit 0.1");
        assert_eq!(run.out, "there\n", "{run:?}");
        assert!(!run.err.contains("leaves the recording"), "{run:?}");
    }
}

#[test]
fn a_recording_is_whole_when_the_display_dies() {
    let project = Project::with(&[("main.lua", "timer.after(0.2, function() print 'there' end)")]);
    let Some(mut desktop) = Desktop::open(project, "800x600") else { return };
    desktop.play("main.lua --record run.replay");
    desktop.prints("there");
    desktop.lose_display();
    desktop.ended();
    assert_eq!(desktop.project.run("replay run.replay --headless").ok(), "there\n");
}
