//! `engine class` under a room of made-up pupils, who make the requests that a page makes.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::ENGINE;
use crate::room::{Page, Room};

const TYPING: Duration = Duration::from_secs(30);
/// In milliseconds. A page saves at each pause in typing, and every 1.5 seconds at the latest.
const BETWEEN_SAVES: std::ops::Range<u64> = 500..1500;
/// As in `web/src/class/teacher/main.ts`.
const TEACHERS_PAUSE: Duration = Duration::from_millis(200);
const FILE: &str = "morpion/regles.lua";

fn open(folder: &Path, port: u16) -> Room {
    let mut command = Command::new(ENGINE);
    command.args(["class", "morpion", "--dir", "class"]).current_dir(folder).env("XDG_DATA_HOME", folder);
    Room::start(command, port)
}

/// About as long as a pupil's finished file.
fn source(number: usize) -> String {
    format!("-- save {number:06}\n").repeat(250)
}

/// In megabytes.
fn peak_memory(room: &Room) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", room.process.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1024.0
}

/// Calls `on_news` at each event, until the server is gone.
fn follow(page: &Page, mut on_news: impl FnMut()) {
    let lines = BufReader::new(page.begin("GET", "events").unwrap()).lines().map_while(Result::ok);
    lines.filter(|line| line.starts_with("data:")).for_each(|_| on_news());
}

/// A pupil, and when they typed each of their changes.
struct Typist {
    page: Page,
    typed: Mutex<Vec<Instant>>,
}

impl Typist {
    /// The number of their last change stands for the error that the teacher is to see.
    fn report(&self) {
        let error = self.typed.lock().unwrap().len().to_string();
        let activity =
            json!({ "done": [], "exercise": 0, "passed": 1, "tests": 4, "error": error, "stalled": 0 });
        _ = self.page.attempt("POST", "report", &activity.to_string());
    }

    /// Returns how long each save took, in milliseconds.
    fn type_until(&self, end: Instant, seed: u64) -> Vec<f64> {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut times = Vec::new();
        while Instant::now() < end {
            sleep(Duration::from_millis(random.random_range(BETWEEN_SAVES)));
            self.typed.lock().unwrap().push(Instant::now());
            times.push(crate::timed(|| assert_eq!(self.page.save(FILE, &source(times.len())).status, 204)));
            self.page.get("listing");
            self.report();
        }
        times
    }
}

/// Returns how long after it was typed the teacher had each change, in milliseconds.
fn watch(page: &Page, typists: &[Typist], is_over: &AtomicBool) -> Vec<f64> {
    let mut seen = vec![0; typists.len()];
    let mut lags = Vec::new();
    while !is_over.load(Ordering::SeqCst) {
        for pupil in page.get("class").json()["pupils"].as_array().unwrap() {
            let index: usize = pupil["name"].as_str().unwrap()["Pupil ".len()..].parse().unwrap();
            let last = pupil["activity"]["error"].as_str().map_or(0, |number| number.parse().unwrap());
            let typed = typists[index].typed.lock().unwrap();
            lags.extend(
                typed.iter().take(last).skip(seen[index]).map(|at| at.elapsed().as_secs_f64() * 1000.0),
            );
            seen[index] = seen[index].max(last);
        }
        sleep(TEACHERS_PAUSE);
    }
    lags
}

pub fn typing() {
    for count in [35, 350] {
        let folder = tempfile::tempdir().unwrap();
        let room = open(folder.path(), 0);
        let join = |number| Typist { page: room.join(&format!("Pupil {number}")), typed: Mutex::default() };
        let typists: Vec<_> = (0..count).map(join).collect();
        let is_over = AtomicBool::new(false);
        let teachers_page = room.teacher.clone();
        std::thread::scope(|scope| {
            // They all load the page at once.
            let load = |typist: &Typist| {
                ["", "engine.js", "workshop.js", "sending.js"].map(|file| typist.page.get(file).status)
            };
            let loads: Vec<_> = typists.iter().map(|typist| scope.spawn(move || load(typist))).collect();
            loads.into_iter().for_each(|load| assert_eq!(load.join().unwrap(), [200; 4]));

            let end = Instant::now() + TYPING;
            let mut typing = Vec::new();
            for (seed, typist) in (0..).zip(&typists) {
                typing.push(scope.spawn(move || typist.type_until(end, seed)));
                scope.spawn(|| {
                    follow(&typist.page, || {
                        _ = typist.page.attempt("GET", "listing", "");
                        typist.report();
                    })
                });
            }
            let (saves, lags) = std::thread::scope(|inner| {
                let teacher = inner.spawn(|| watch(&teachers_page, &typists, &is_over));
                let saves: Vec<_> = typing.into_iter().flat_map(|typist| typist.join().unwrap()).collect();
                sleep(2 * TEACHERS_PAUSE);
                is_over.store(true, Ordering::SeqCst);
                (saves, teacher.join().unwrap())
            });
            assert_eq!(lags.len(), saves.len(), "the teacher has missed a change");
            let total = saves.len();
            let (save, slowest_save) = crate::spread(saves);
            let (lag, longest_lag) = crate::spread(lags);
            println!(
                "{count} pupils, {total} saves: a save takes {save:.0} ms (at most {slowest_save:.0}), the teacher is \
                 {lag:.0} ms behind (at most {longest_lag:.0}), and the server has taken {:.0} MB",
                peak_memory(&room)
            );
            // This ends the streams of events.
            drop(room);
        });
    }
}

pub fn kills() {
    const KILLS: usize = 100;
    let folder = tempfile::tempdir().unwrap();
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut room = open(folder.path(), 0);
    let pupils: Vec<_> =
        (0..35).map(|number| (room.join(&format!("Pupil {number}")), AtomicUsize::new(0))).collect();
    let mut lost = 0;
    for _ in 0..KILLS {
        let port = room.door.host.rsplit(':').next().unwrap().parse().unwrap();
        std::thread::scope(|scope| {
            for (page, acknowledged) in &pupils {
                scope.spawn(move || {
                    let next = || source(acknowledged.load(Ordering::SeqCst) + 1);
                    while let Ok(reply) = page.attempt("PUT", &format!("files/{FILE}"), &next()) {
                        assert_eq!(reply.status, 204);
                        acknowledged.fetch_add(1, Ordering::SeqCst);
                    }
                });
            }
            sleep(Duration::from_millis(random.random_range(20..200)));
            drop(room);
        });
        room = open(folder.path(), port);
        for (page, acknowledged) in &pupils {
            let last = acknowledged.load(Ordering::SeqCst);
            let found = page.get(&format!("files/{FILE}")).body;
            // The save that was under way may be there too, but only whole.
            let is_kept = found == source(last) || found == source(last + 1) || last == 0 && found.is_empty();
            lost += usize::from(!is_kept);
        }
    }
    let saves: usize = pupils.iter().map(|(_, acknowledged)| acknowledged.load(Ordering::SeqCst)).sum();
    println!(
        "{KILLS} kills while 35 pupils save without pause: {saves} saves acknowledged, {lost} lost or damaged"
    );
    assert_eq!(lost, 0);
}
