//! Promises that hold for any program, each tried on many with a seeded monkey at the controls.
//!
//! `LAWS=500` tries that many generated programs, in place of a few.

pub mod handing_on;
mod lists;
mod programs;
mod resting;
mod saving;

use std::rc::Rc;

use engine::runtime::{
    Button, Collector, Edit, Event, Key, Launch, Limits, PadButton, PadChange, Side, Status, Viewport,
};
use engine::session::{Replay, Setup};
use engine::studio::{Action, Move};
use programs::Program;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{Game, Project};

const TICKS: usize = 160;
const KEYS: [&str; 12] =
    ["enter", "enter", "enter", "space", "left", "right", "up", "tab", "a", "e", "1", "5"];

/// What happens before one tick. No key stays held from one to the next, since playing on after a rewind lets go.
#[derive(Default)]
struct Tick {
    edit: Option<(String, String)>,
    events: Vec<Event>,
    /// How many steps with no input follow.
    pause: u32,
}

fn monkey(game: &Game, program: &Program, random: &mut Pcg64Mcg) -> Tick {
    let tap = |name: &str| {
        let text = (name.len() == 1).then(|| Event::Text(name.into()));
        text.into_iter().chain([Event::KeyDown(Key::named(name)), Event::KeyUp(Key::named(name))]).collect()
    };
    let events: Vec<Event> = match random.random_range(0..200) {
        0 => tap("f5"),
        1..=3 => return saving_a_file(program, random),
        4..=35 => tap(KEYS.choose(random).unwrap()),
        36..=60 => {
            let texts = game.runtime().frame().texts();
            let anywhere = [random.random_range(0.0..700.0), random.random_range(0.0..600.0)];
            let on_text = texts.choose(random).filter(|(text, _)| text != "Quit" && random.random_bool(0.4));
            click_at(on_text.map_or(anywhere, |(_, area)| area.centre()))
        }
        61..=85 => on_other_devices(random),
        _ => Vec::new(),
    };
    Tick { events, ..Tick::default() }
}

fn saving_a_file(program: &Program, random: &mut Pcg64Mcg) -> Tick {
    Tick { edit: program.edits.choose(random).cloned(), events: vec![Event::Refresh], pause: 0 }
}

fn click_at([x, y]: [f32; 2]) -> Vec<Event> {
    vec![Event::MouseMove(x.into(), y.into()), Event::MouseDown(Button::Left), Event::MouseUp(Button::Left)]
}

/// Pads, fingers, the screen and the clipboard. A pad may stay held, since playing on asks it what it holds.
fn on_other_devices(random: &mut Pcg64Mcg) -> Vec<Event> {
    let number = random.random_range(1..=2);
    let button = *[PadButton::A, PadButton::Left, PadButton::Up, PadButton::X].choose(random).unwrap();
    let amount = f64::from(random.random_range(-100..=100)) / 100.0;
    let pad = |change| Event::Pad(number, change);
    match random.random_range(0..12) {
        0 => vec![pad(PadChange::Unplugged)],
        1 => vec![pad(PadChange::Down(button))],
        2..=4 => vec![pad(PadChange::Down(button)), pad(PadChange::Up(button))],
        5..=6 => vec![pad(PadChange::Stick(Side::Left, amount, -amount.abs()))],
        7 => vec![
            Event::Touch(number.into(), Some((300.0 + 200.0 * amount, 90.0))),
            Event::Touch(number.into(), None),
        ],
        8 => vec![Event::Edit(Edit::Paste("é\na".into()))],
        9 => vec![Event::Screen(Viewport { width: 390, height: 676, touch: true })],
        10 => vec![Event::Screen(Viewport { width: 700, height: 350, touch: amount > 0.0 })],
        _ => vec![Event::Edit(Edit::SelectAll), Event::Edit(Edit::Cut)],
    }
}

/// Starts a program in a folder that is emptied first. Games show some paths, so two runs must share their folder.
fn start(program: &Program, project: Project) -> Game {
    std::fs::remove_dir_all(project.path("")).unwrap();
    program.files.iter().for_each(|(path, source)| project.write(path, source));
    project.play_changed("", &program.line, |launch| Launch { keeps_play: program.keeps_play, ..launch })
}

/// Calls `after_step` after each of the tick's steps.
fn make(game: &mut Game, tick: &Tick, mut after_step: impl FnMut(&Game)) {
    if let Some((path, source)) = &tick.edit {
        game.project.write(path, source);
    }
    after_step(game.step(&tick.events));
    for _ in 0..tick.pause {
        after_step(game.wait(1));
    }
}

/// A run with no tool in it.
struct PlainRun {
    game: Game,
    ticks: Vec<Tick>,
    /// That of each step, from the load on.
    checksums: Vec<u32>,
}

impl PlainRun {
    fn of(game: Game) -> PlainRun {
        assert_eq!(game.runtime().fault(), None);
        PlainRun { checksums: vec![game.studio.checksum()], game, ticks: Vec::new() }
    }

    fn make(&mut self, tick: Tick) {
        make(&mut self.game, &tick, |game| {
            let (step, _) = game.studio.position();
            self.checksums.resize(step as usize + 1, game.studio.checksum());
        });
        self.ticks.push(tick);
    }
}

fn plain_run(program: &Program, seed: u64) -> PlainRun {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut run = PlainRun::of(start(program, Project::new()));
    while run.ticks.len() < TICKS && !run.game.has_quit() {
        run.make(monkey(&run.game, program, &mut random));
    }
    run
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LAWS").map_or(16, |count| count.parse().unwrap())
}

/// Each with the seed of its monkey.
fn generated() -> impl Iterator<Item = (Program, u64)> {
    seeds().map(|seed| (programs::generated(seed), seed))
}

fn of_the_repository() -> impl Iterator<Item = (Program, u64)> {
    programs::of_the_repository().into_iter().zip(1..)
}

fn go_to(game: &mut Game, step: u64) {
    game.studio.act(Action::Skip(step as i64 - game.studio.position().0 as i64));
    game.step(&[]);
    assert_eq!(game.studio.position().0, step);
}

/// Wanders in the stepper, back into earlier steps too. It may leave a breakpoint that is tried and never stops.
fn step_through(game: &mut Game, random: &mut Pcg64Mcg) {
    let act = |game: &mut Game, action| {
        game.studio.act(action);
        while game.studio.is_hurrying() {
            game.studio.tick();
        }
    };
    act(game, Action::Trace);
    if !game.studio.is_stepping() {
        return;
    }
    for wanted in [Move::Back, Move::Start, Move::Back, Move::Slide(random.random_range(0.0..0.9))] {
        act(game, Action::Stepper(wanted));
        game.studio.screen((1100, 620));
    }
    act(game, Action::Stepper(Move::EditCondition(None)));
    let erase = vec![Event::KeyDown(Key::named("backspace")); 3];
    game.step(&erase).step(&[Event::Text("nil".into()), Event::KeyDown(Key::named("enter"))]);
    act(game, Action::Stepper(if random.random_bool(0.3) { Move::GoOn } else { Move::Close }));
    assert!(!game.studio.is_stepping());
}

/// Makes the same run again with rewinds, checkpoints, the stepper and the panel, and returns it.
fn check_tools_change_nothing(program: &Program, seed: u64, plain: PlainRun) -> Game {
    let PlainRun { game, ticks, checksums } = plain;
    let mut random = Pcg64Mcg::seed_from_u64(!seed);
    let mut game = start(program, game.project);
    let check = |game: &Game| {
        let step = game.studio.position().0 as usize;
        assert_eq!(
            game.studio.checksum(),
            checksums[step],
            "{} with seed {seed}, at step {step}",
            program.line
        );
    };
    for tick in &ticks {
        let (now, _) = game.studio.position();
        match random.random_range(0..40) {
            0..=4 => game.studio.take_checkpoint(),
            5..=6 => {
                game.studio.queue.push(Event::KeyDown(Key::named("f3")));
                game.studio.queue.push(Event::KeyUp(Key::named("f3")));
            }
            // Playing on looks at the files again, which is a step of its own for a game that is stopped.
            7..=8 if *game.runtime().status() == Status::Running => {
                for _ in 0..3 {
                    go_to(&mut game, random.random_range(0..=now));
                    check(&game);
                    game.studio.take_checkpoint();
                }
                go_to(&mut game, now);
                check(&game);
                game.sees_no("leaves the recording").studio.act(Action::Pause);
            }
            9 if *game.runtime().status() == Status::Running => {
                step_through(&mut game, &mut random);
                assert_eq!(game.studio.position().0, now);
                check(&game);
            }
            _ => {}
        }
        make(&mut game, tick, check);
    }
    game
}

fn check_same_everywhere(program: &Program, seed: u64, game: &Game) {
    let bytes = game.studio.recording().bytes();
    let eager = Setup { collector: Collector::Eager, ..Setup::new(Rc::new(drop)) };
    let limits = Limits { seconds: 120.0, ..Limits::USUAL };
    let (mut playback, mut session) = Replay::read("", bytes.clone()).unwrap().play(limits, &eager).unwrap();
    while playback.advance(&mut session) {}
    assert_eq!(playback.difference(), None, "{} with seed {seed}, and another collector", program.line);
    assert_eq!(session.runtime.frame().texts(), game.runtime().frame().texts());

    let elsewhere = Project::new();
    elsewhere.write("run.replay", bytes);
    let run = elsewhere.run("replay run.replay --headless --time-limit 120");
    assert!(!run.err.contains("leaves the recording"), "{} with seed {seed}: {}", program.line, run.err);
    assert_eq!(run.status, i32::from(matches!(game.runtime().status(), Status::Broken(_))));
}

/// The second law is tried on the recording of the first, which has been rewound and played on.
fn check_both(programs: impl Iterator<Item = (Program, u64)>) {
    for (program, seed) in programs {
        let game = check_tools_change_nothing(&program, seed, plain_run(&program, seed));
        check_same_everywhere(&program, seed, &game);
    }
}

#[test]
fn going_back_and_forth_changes_no_generated_program_and_its_replay_is_the_same_everywhere() {
    check_both(generated());
}

#[test]
fn going_back_and_forth_changes_no_program_of_ours_and_its_replay_is_the_same_everywhere() {
    check_both(of_the_repository());
}

/// For the browser to check. Returns their paths.
pub fn write_replays(folder: &Project) -> Vec<std::path::PathBuf> {
    let write = |(index, (program, seed)): (usize, (Program, u64))| {
        let name = format!("law-{index}.replay");
        folder.write(&name, plain_run(&program, seed).game.studio.recording().bytes());
        folder.path(&name)
    };
    generated().chain(of_the_repository()).enumerate().map(write).collect()
}
