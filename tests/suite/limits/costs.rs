//! What a script can make the engine do outside Lua has a bounded cost, or is an explained error.

use std::io::Cursor;

use engine::render::Command;
use engine::studio::Action;

use crate::support::{Game, Project, assert_has, script_with, start};

#[test]
fn a_frame_that_would_take_minutes_to_paint_is_an_error_on_its_loop() {
    for shape in [
        "gfx.circle(400, 300, n, '#ff000010')",
        "gfx.rect(-n, -n, 2 * n, 2 * n)",
        "gfx.line(0, 300, 800, 300, 'red', { width = n })",
        "gfx.ellipse(400, 300, 500, 400)",
        "gfx.polygon { 0, 0, n, 0, 0, n }",
        "gfx.text('W', 0, 0, 'red', { size = n })",
        "gfx.image('assets/icon.png', 0, 0, { width = n, angle = 0.1 })",
        "gfx.clear '#00000001'",
    ] {
        let source = format!("function draw()\n  for n = 1, 30000 do\n    {shape}\n  end\nend");
        script_with(&source, "--time-limit 2 --frames 1").fails_with(&[
            "main.lua:2\n",
            "too long to paint",
            "5000 times",
        ]);
    }
    script_with("for n = 1, 6000 do gfx.rect(0, 0, 800, 600) end", "--time-limit 0").ok();
    // What is out of sight costs nothing.
    script_with("for n = 1, 1e5 do gfx.rect(900 * n, 0, 800, 600) end", "--time-limit 2").ok();
}

#[test]
fn the_last_good_frame_stays_behind_that_error_and_the_fix_is_taken() {
    let source = "count = 1 function draw() gfx.text('good', 0, 0) for n = 1, count do gfx.rect(0, 0, 800, 600, '#0001') end end";
    let mut game = Project::with(&[("main.lua", source)]).play("main.lua --time-limit 2");
    game.may_break = true;
    game.edit("main.lua", "count = 1", "count = 9000")
        .sees("good")
        .sees("too long to paint")
        .shot("error-paint");
    assert_eq!(game.runtime().frame().commands.len(), 2);
    game.edit("main.lua", "9000", "2").wait(1).sees_no("too long");
}

#[test]
fn an_endless_loop_that_draws_is_called_that() {
    for body in ["gfx.circle(1, 1, 1)", "gfx.rect(0, 0, 800, 600)", "gfx.text('a', 0, 0)"] {
        let source = format!("function draw()\n  while true do\n    {body}\n  end\nend");
        script_with(&source, "--time-limit 0.2 --frames 1").fails_with(&["main.lua:2\n", "endless loop"]);
    }
}

#[test]
fn no_loop_of_the_standard_library_escapes_the_time_limit() {
    for line in [
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
        "local found = ('a'):rep(1e7):find(('a'):rep(1e6) .. 'b', 1, true)",
        "local s = '' while true do s = s .. ('x'):rep(1000) end",
        "while true do collectgarbage() end",
        "while true do audio.tone(440, 10) end",
    ] {
        script_with(&format!("\n{line}"), "--time-limit 0.1").fails_with(&["main.lua:2\n", "endless loop"]);
    }
}

#[test]
fn a_loop_of_what_is_slow_and_is_not_counted_is_stopped_and_not_called_endless() {
    let run =
        script_with("local a, b = ('x'):rep(5e7), ('x'):rep(5e7)\nwhile a == b do end", "--time-limit 0.1");
    run.fails_with(&["main.lua:2\n", "far past the limit of 0.1 s"]);
}

#[test]
#[cfg(unix)]
fn a_machine_that_is_busy_elsewhere_is_only_slow() {
    use std::process::{Command, Stdio};
    // Half of the work that the limit allows.
    let source = "function init() for n = 1, 1e6 do local list = { n, tostring(n) } end print 'done' end";
    let project = Project::with(&[("main.lua", source)]);
    let mut child = project.command("run main.lua --time-limit 0.1").stdout(Stdio::piped()).spawn().unwrap();
    let pid = child.id().to_string();
    // The pauses are the load. The test must pass however long they turn out to be.
    while child.try_wait().unwrap().is_none() {
        for (signal, milliseconds) in [("STOP", 100), ("CONT", 30)] {
            Command::new("kill").args(["-s", signal, &pid]).status().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        }
    }
    assert_eq!(child.wait_with_output().unwrap().stdout, b"done\n");
}

/// Each takes 64 MB once it is decoded.
fn with_photos(count: u8, source: &str) -> Project {
    let project = Project::with(&[("main.lua", source)]);
    let mut photo = Cursor::new(Vec::new());
    image::GrayImage::from_pixel(4096, 4096, image::Luma([200]))
        .write_to(&mut photo, image::ImageFormat::Png)
        .unwrap();
    (1..=count).for_each(|number| project.write(&format!("{number}.png"), photo.get_ref()));
    project
}

fn photo_on_show(game: &Game) -> std::rc::Rc<engine::render::Picture> {
    let Command::Image(sprite) = &game.runtime().frame().commands[0] else { panic!("no photo is on show") };
    sprite.picture.clone()
}

#[test]
fn a_slideshow_keeps_only_its_latest_photos_decoded_and_can_go_back_to_any() {
    let source = "local n = 0 function draw() n = n + 1 gfx.image(n .. '.png', 0, 0) end";
    let mut game = with_photos(7, source).play_broken("main.lua");
    let photos: Vec<_> = (0..7).map(|_| photo_on_show(game.wait(1))).collect();
    assert_eq!(
        photos.iter().map(|photo| photo.is_decoded()).collect::<Vec<_>>(),
        [false, false, false, true, true, true, true]
    );
    game.studio.act(Action::Skip(-6));
    let pixels = engine::render::paint(&[game.wait(1).runtime().frame()], 8, 6).unwrap();
    assert_eq!(pixels.pixel(4, 3).unwrap().red(), 200);
}

#[test]
fn more_photos_in_one_frame_than_memory_should_hold_are_an_error_on_the_loop() {
    let project =
        with_photos(17, "function draw()\n  for n = 1, 17 do\n    gfx.image(n .. '.png', 0, 0)\n  end\nend");
    project.run("run main.lua --frames 1").fails_with(&["main.lua:2\n", "over 1024 MB", "at the size"]);
}

#[test]
fn a_flood_of_sounds_does_not_pile_up_on_its_way_to_the_speakers() {
    let mut game = start("for n = 1, 5000 do audio.tone(n, 0.01) end");
    assert_eq!(game.cues().len(), 128);
}

#[test]
#[cfg(target_os = "linux")]
fn written_files_do_not_stay_in_memory() {
    use std::io::BufRead;
    use std::process::Stdio;
    let source = "local piece = ('x'):rep(4e6)
        for n = 1, 100 do assert(io.open(n .. '.txt', 'w')):write(piece):close() end
        print(#io.open('99.txt'):read 'a') ask()";
    let project = Project::with(&[("main.lua", source)]);
    let mut command = project.command("run main.lua --data-dir data --record run.replay");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    child.wait().unwrap();
    assert!(peak.unwrap() < 200_000, "{peak:?} kB, for 400 MB written");
    let replayed = project.run("replay run.replay --headless");
    assert_eq!(replayed.out, "4000000\n", "{replayed:?}");
    assert!(!replayed.err.contains("leaves the recording"), "{replayed:?}");
}

#[test]
fn where_there_is_no_disk_written_files_have_a_quota() {
    let game = "for n = 1, 9 do assert(assert(io.open(n .. '.txt', 'w')):write(('x'):rep(40e6)):close()) end";
    let project =
        Project::with(&[("main.lua", game), ("a_test.lua", "test('a', function() play 'main' end)")]);
    assert_has(&project.run("test").out, &["7.txt: all the space allowed is used up"]);
}

#[test]
#[cfg(unix)]
fn adding_to_a_file_neither_reads_it_again_nor_writes_it_again() {
    use std::os::unix::fs::MetadataExt;

    use crate::support::unpacked;
    let source = "local n, open = 0, assert(io.open('open.txt', 'w'))
        function update()
          n = n + 1
          assert(io.open('closed.txt', 'a')):write(n, ';'):close()
          open:write(n, ';')
        end";
    let mut game = Project::with(&[("main.lua", source), ("closed.txt", "start;")]).play("main.lua");
    let inodes = |game: &Game| {
        ["data/open.txt", "data/closed.txt"].map(|path| game.project.path(path).metadata().unwrap().ino())
    };
    let before = inodes(&game);
    // A file that is replaced while this holds the old one cannot get the same inode.
    let _held = ["data/open.txt", "data/closed.txt"].map(|path| std::fs::File::open(game.project.path(path)));
    assert_eq!(inodes(game.wait(3)), before);
    assert_eq!(game.project.read("data/open.txt"), "1;2;3;4;5;6;");
    assert_eq!(game.project.read("data/closed.txt"), "start;1;2;3;4;5;6;");
    assert!(!unpacked(&game.studio.recording().bytes()).contains("read_back"));
}
