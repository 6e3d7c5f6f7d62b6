//! How long a rewind takes, and what checkpoints cost. It leaves a recording in `target/tmp/`, for `web/bench.js`.

use std::path::Path;

use engine::runtime::{Button, Event, Key, STEP};
use engine::studio::{Action, Studio};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::{play, spread, timed};

const MINUTE: u64 = 60 * 60;
const FRAME_MILLISECONDS: f64 = STEP * 1000.0;

/// `MINUTES=5` makes a run last that long, for a quick look.
fn steps_in(usual_minutes: u64) -> u64 {
    MINUTE * std::env::var("MINUTES").map_or(usual_minutes, |minutes| minutes.parse().unwrap())
}

/// The times of a run's ticks.
#[derive(Default)]
struct Ticks {
    /// Those that took longer than a frame, and would not have without their checkpoint.
    made_late: u32,
    longest_checkpoint: f64,
}

impl Ticks {
    fn make(&mut self, studio: &mut Studio) {
        let checksum = studio.checksum();
        let before = studio.timeline_figures().checkpoint_seconds;
        let whole = timed(|| studio.tick());
        let checkpoint = (studio.timeline_figures().checkpoint_seconds - before) * 1000.0;
        let is_late = whole > FRAME_MILLISECONDS && studio.checksum() != checksum;
        self.made_late += u32::from(is_late && whole - checkpoint <= FRAME_MILLISECONDS);
        self.longest_checkpoint = self.longest_checkpoint.max(checkpoint);
    }

    fn report(&self, name: &str, studio: &Studio) {
        let figures = studio.timeline_figures();
        println!(
            "{name}: {:.2} ms a step; {} checkpoints in {:.0} MB, for {:.1}% of the steps' time and {:.1} ms at most; {} of {} frames made late",
            figures.step_seconds * 1000.0 / studio.position().1 as f64,
            figures.checkpoints,
            figures.bytes as f64 / 1e6,
            100.0 * figures.checkpoint_seconds / figures.step_seconds,
            self.longest_checkpoint,
            self.made_late,
            studio.position().1,
        );
    }
}

/// In milliseconds.
fn go_to(studio: &mut Studio, step: u64) -> f64 {
    timed(|| {
        studio.act(Action::Skip(step as i64 - studio.position().0 as i64));
        while studio.is_hurrying() {
            studio.tick();
        }
    })
}

fn keep(studio: &Studio, name: &str) {
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), studio.recording().bytes()).unwrap();
}

/// Plays for ten minutes, and goes back a second every 15.
pub fn one_second() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("swarm.lua"), include_str!("../swarm.lua")).unwrap();
    let (mut studio, _) = play(scratch.path(), "swarm.lua");
    let mut ticks = Ticks::default();
    let mut times = Vec::new();
    for step in 1..=steps_in(10) {
        ticks.make(&mut studio);
        if step % (MINUTE / 4) == 0 {
            if step == steps_in(10) {
                ticks.report("the swarm", &studio);
            }
            times.push(go_to(&mut studio, step - 60));
            go_to(&mut studio, step);
            studio.act(Action::Pause);
        }
    }
    let (median, worst) = spread(times);
    println!("going back one second: median {median:.0} ms, worst {worst:.0} ms");
}

fn click(studio: &mut Studio, [x, y]: [f32; 2]) {
    studio.queue.push(Event::MouseMove(x.into(), y.into()));
    studio.queue.push(Event::MouseDown(Button::Left));
    studio.queue.push(Event::MouseUp(Button::Left));
}

fn find(studio: &Studio, label: &str) -> Option<[f32; 2]> {
    let mut texts = studio.runtime().frame().texts().into_iter();
    texts.rfind(|(text, _)| text == label).map(|(_, area)| area.centre())
}

/// Matches against the hard bot for an hour, with a click every five seconds; then rewinds to random points.
pub fn an_hour() {
    let scratch = tempfile::tempdir().unwrap();
    let (mut studio, _) = play(scratch.path(), "boules");
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut ticks = Ticks::default();
    let mut matches = 0;
    studio.tick();
    studio.tick();
    studio.queue.push(Event::KeyDown(Key::named("enter")));
    studio.queue.push(Event::KeyUp(Key::named("enter")));
    let mut menus = ["Human ▾", "Computer: hard", "Next"].into_iter();
    while studio.position().0 < steps_in(60) {
        (0..300).for_each(|_| ticks.make(&mut studio));
        let replay = find(&studio, "Replay").inspect(|_| matches += 1);
        let button = menus.next().map(|label| find(&studio, label).unwrap()).or(replay);
        let on_board = [random.random_range(80.0..720.0), random.random_range(80.0..720.0)];
        click(&mut studio, button.unwrap_or(on_board));
    }
    ticks.report(&format!("an hour of Boules ({matches} matches)"), &studio);
    keep(&studio, "boules-hour.replay");
    let last = studio.position().1;
    let (median, worst) =
        spread((0..101).map(|_| go_to(&mut studio, random.random_range(0..last))).collect());
    println!("reaching any point: median {median:.0} ms, worst {worst:.0} ms");
}
