//! The scenes of `benches/scenes/` in this engine and in LÖVE, turn about, in the same X server.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use image::{GenericImage, RgbImage};

use crate::x::{Server, from_xwd};
use crate::{ENGINE, median, timed};

const RUNS: usize = 5;
const SCENES: [(&str, u32); 11] = [
    ("circles-1000", 200),
    ("circles-10000", 40),
    ("discs-1000", 40),
    ("sprites-1000", 200),
    ("sprites-10000", 40),
    ("rects-lines", 40),
    ("texts", 100),
    ("interleaved", 30),
    ("garbage", 300),
    ("sand", 200),
    ("lights", 100),
];

fn command(server: &Server, program: &str, line: &str) -> Command {
    let mut command = Command::new(program);
    command.args(line.split(' ')).env("DISPLAY", &server.display).env("ALSOFT_DRIVERS", "null");
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

/// The same scene in each. It stops moving after `last` steps.
fn both(server: &Server, scene: &str, frames: u32, last: u32) -> [Command; 2] {
    [
        command(server, ENGINE, &format!("play benches/scenes/scene.lua --bench {frames} -- {scene} {last}")),
        command(server, "love", &format!("benches/scenes {scene} {frames} {last}")),
    ]
}

fn picture(server: &Server) -> RgbImage {
    from_xwd(&command(server, "xwd", "-silent -root").output().unwrap().stdout)
}

fn stop(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
}

/// Writes both pictures side by side, and returns their mean difference, out of 255.
fn compare(server: &Server, scene: &str) -> f64 {
    let [ours, theirs] = both(server, scene, 1_000_000, 5).map(|mut command| {
        let child = command.spawn().unwrap();
        sleep(Duration::from_millis(1200));
        (picture(server), stop(child)).0
    });
    let (mut sheet, folder) = (RgbImage::new(1600, 600), Path::new(env!("CARGO_TARGET_TMPDIR")));
    sheet.copy_from(&ours, 0, 0).and(sheet.copy_from(&theirs, 800, 0)).unwrap();
    sheet.save(folder.join(format!("{scene}.png"))).unwrap();
    ours.iter().zip(theirs.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / ours.len() as f64
}

pub fn frames() {
    let server = Server::start("800x600");
    let only = std::env::var("SCENES").ok();
    let is_wanted = |(scene, _): &(&str, u32)| {
        only.as_ref().is_none_or(|only| only.split(',').any(|name| name == *scene))
    };
    for (scene, frames) in SCENES.into_iter().filter(is_wanted) {
        let run = |_| {
            both(&server, scene, frames, u32::MAX)
                .map(|mut command| String::from_utf8(command.output().unwrap().stdout).unwrap())
        };
        let outputs: Vec<_> = (0..RUNS).map(run).collect();
        let figure = |name: &str| {
            let read = |output: &str| {
                output.split(name).nth(1).and_then(|rest| rest.split(' ').nth(1)?.parse().ok())
            };
            [0, 1].map(|side| {
                median(outputs.iter().map(|pair| read(&pair[side]).expect("it printed its times")))
            })
        };
        let ([ours, theirs], high, apart) = (figure("median"), figure("p99"), compare(&server, scene));
        println!(
            "{scene}: {ours:.2} ms, LÖVE {theirs:.2} ms (× {:.2}); 99th percentile {:.2} and {:.2} ms; pictures {apart:.1} apart",
            ours / theirs,
            high[0],
            high[1]
        );
    }
    println!("The pictures are in {}, ours on the left.", env!("CARGO_TARGET_TMPDIR"));
}

fn process_file(child: &Child, name: &str) -> String {
    std::fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap()
}

/// Each prints its times once it has shown its first frame.
pub fn start() {
    let server = Server::start("1200x800");
    let pair = |frames: u32| {
        [
            command(&server, ENGINE, &format!("play boules --bench {frames}")),
            command(&server, "love", &format!("benches/scenes one {frames}")),
        ]
    };
    let first_frame = |mut command: Command| {
        let (start, mut child) = (Instant::now(), command.spawn().unwrap());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        (start.elapsed().as_secs_f64() * 1000.0, child.wait().unwrap()).0
    };
    let peak = |mut command: Command| {
        let child = command.spawn().unwrap();
        sleep(Duration::from_secs(1));
        let status = process_file(&child, "status");
        stop(child);
        status
            .split("VmHWM:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next()?.parse::<f64>().ok())
            .unwrap()
            / 1000.0
    };
    let times: Vec<_> = (0..2 * RUNS + 1).map(|_| pair(1).map(first_frame)).collect();
    let peaks: Vec<_> = (0..RUNS).map(|_| pair(1_000_000).map(peak)).collect();
    let [times, peaks] =
        [times, peaks].map(|runs| [0, 1].map(|side| median(runs.iter().map(|run| run[side]))));
    println!("first frame of Boules: {:.0} ms, LÖVE with one circle {:.0} ms", times[0], times[1]);
    println!("peak memory: {:.0} MB, LÖVE {:.0} MB", peaks[0], peaks[1]);
}

/// LÖVE draws a picture of the menu, 60 times a second.
pub fn idle() {
    let (server, folder) = (Server::start("1200x800"), tempfile::tempdir().unwrap());
    let menu = folder.path().join("menu.png");
    Command::new(ENGINE)
        .args(["run", "boules", "--frames", "3", "--screenshot"])
        .arg(&menu)
        .status()
        .unwrap();
    let start = |ours| match ours {
        true => command(&server, ENGINE, "play boules").spawn().unwrap(),
        false => command(&server, "love", "benches/scenes picture 1e9")
            .stdin(std::fs::File::open(&menu).unwrap())
            .spawn()
            .unwrap(),
    };
    let share = |ours| {
        let child = start(ours);
        let busy = || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten();
            let times =
                threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).ok());
            times.map(|time| time.split(' ').next().unwrap().parse::<f64>().unwrap()).sum::<f64>() / 1e6
        };
        sleep(Duration::from_secs(1));
        let (before, elapsed) = (busy(), timed(|| sleep(Duration::from_secs(2))));
        (100.0 * (busy() - before) / elapsed, stop(child)).0
    };
    let runs: Vec<_> = (0..RUNS).map(|_| [true, false].map(share)).collect();
    let [ours, theirs] = [0, 1].map(|side| median(runs.iter().map(|run| run[side])));
    println!("a still menu: {ours:.1}% of a core, LÖVE {theirs:.1}% (× {:.2})", ours / theirs);

    // From just before xdotool starts, to the line that the game prints.
    std::fs::write(
        folder.path().join("main.lua"),
        "function draw() gfx.circle(9, 9, 9) end function mouse_pressed() print() end",
    )
    .unwrap();
    let mut child = command(&server, ENGINE, "play main.lua").current_dir(folder.path()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let click = |_| {
        sleep(Duration::from_millis(530));
        let (start, mut clicker) =
            (Instant::now(), command(&server, "xdotool", "mousemove 300 300 click 1").spawn().unwrap());
        lines.next();
        (start.elapsed().as_secs_f64() * 1000.0, clicker.wait()).0
    };
    println!("a click on a still window is answered in {:.0} ms", median((0..11).map(click)));
    stop(child);
}
