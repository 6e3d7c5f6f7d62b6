//! A menu that `rests` shows at each step what it would have drawn.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::programs::{self, Program};
use super::{
    PlainRun, Tick, check_same_everywhere, check_tools_change_nothing, click_at, monkey, saving_a_file,
    seeds, start,
};
use crate::support::{Game, Project};

/// In steps. A menu rests after 60 with the same picture, so a pause may end before that, just after, or long after.
const PAUSES: std::ops::Range<u32> = 50..120;

/// What the player of a run does in turn, three times over.
#[derive(Clone, Copy)]
enum Turn {
    Monkey,
    /// Presses a button of `tests/laws/menu.lua` or not, and leaves the controls.
    Pause,
    /// The tools only come between two ticks. These let them come while the menu rests.
    Nothing,
    MaybeSave,
}

const TURNS: [(Turn, usize); 4] =
    [(Turn::Monkey, 12), (Turn::Pause, 1), (Turn::Nothing, 10), (Turn::MaybeSave, 1)];

fn tick_of(turn: Turn, game: &Game, program: &Program, random: &mut Pcg64Mcg) -> Tick {
    match turn {
        Turn::Monkey => monkey(game, program, random),
        Turn::Pause => {
            let label = *["Ring later", "Spin", "No such button"].choose(random).unwrap();
            let texts = game.runtime().frame().texts();
            let button = texts.iter().find(|(text, _)| text == label);
            let events = button.map(|(_, area)| click_at(area.centre())).unwrap_or_default();
            Tick { edit: None, events, pause: random.random_range(PAUSES) }
        }
        Turn::MaybeSave if random.random_bool(0.4) => saving_a_file(program, random),
        Turn::MaybeSave | Turn::Nothing => Tick::default(),
    }
}

fn run_with_pauses(program: &Program, seed: u64) -> PlainRun {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut run = PlainRun::of(start(program, Project::new()));
    for turn in TURNS.repeat(3).into_iter().flat_map(|(turn, count)| vec![turn; count]) {
        if run.game.has_quit() {
            break;
        }
        run.make(tick_of(turn, &run.game, program, &mut random));
    }
    run
}

fn pictures_drawn(run: &mut PlainRun) -> u32 {
    if run.game.has_quit() { 0 } else { run.game.value("pictures_drawn").parse().unwrap() }
}

/// The reference is the same program without `rests`. Both get the same input, and the same saved files.
#[test]
fn resting_changes_no_step_of_a_generated_program_nor_of_its_rewinds_and_its_replay() {
    let mut programs_that_rested = 0;
    for seed in seeds() {
        let mut reference = run_with_pauses(&programs::generated_menu(seed, false), seed);
        let drawn_by_reference = pictures_drawn(&mut reference);

        let program = programs::generated_menu(seed, true);
        let mut resting = PlainRun::of(start(&program, reference.game.project));
        reference.ticks.into_iter().for_each(|tick| resting.make(tick));
        for (step, checksum) in reference.checksums.iter().enumerate() {
            assert_eq!(resting.checksums.get(step), Some(checksum), "seed {seed}, at step {step}");
        }
        if pictures_drawn(&mut resting) < drawn_by_reference {
            programs_that_rested += 1;
        }

        let rewound = check_tools_change_nothing(&program, seed, resting);
        check_same_everywhere(&program, seed, &rewound);
    }
    // The others spin, or stop on an error, for the whole run.
    assert!(programs_that_rested >= seeds().count() / 2, "only {programs_that_rested} programs have rested");
}
