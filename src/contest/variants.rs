//! Plays random matches under sets of variants, to find the smallest sets that fail.

use std::collections::{BTreeMap, BTreeSet};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::Deserialize;

use super::MODULE;
use crate::explain::{Fault, Lang, Result, Text};
use crate::project::config::Override;
use crate::project::{Disk, Found, Memory};
use crate::runtime::{Button, Event, Key, Launch, Limits, Status};
use crate::session::{Setup, Trial};
use crate::{text, workers};

/// Up to this many variants, every set is tried. Beyond, every pair and a sample.
const MOST_FOR_ALL_SETS: usize = 7;
const SAMPLE: usize = 48;
const MOST_MOVES: usize = 200;
/// How many matches a smaller set must get through, before a variant is said to be needed for a fault.
const MATCHES_TO_CLEAR: u64 = 8;
/// For a game with no referee.
const BLIND_MOVES: usize = 80;
const KEYS: &str = "left right up down space enter a e i o u r s t n l 1 2 3 4 5 6 7 8 9";

type Set = BTreeSet<String>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Variant {
    needs: Option<Vec<String>>,
    conflicts: Option<Vec<String>>,
    keys: Option<Vec<String>>,
}

struct Table<'a> {
    game: &'a Found,
    variants: BTreeMap<String, Variant>,
    limits: Limits,
    lang: Lang,
}

impl Table<'_> {
    /// The set with all that it needs, unless that cannot be played.
    fn completed(&self, mut set: Set) -> Option<Set> {
        let others = |set: &Set, list: fn(&Variant) -> &Option<Vec<String>>| -> Option<Set> {
            Some(
                set.iter()
                    .map(|name| self.variants.get(name))
                    .collect::<Option<Vec<_>>>()?
                    .into_iter()
                    .flat_map(list)
                    .flatten()
                    .cloned()
                    .collect(),
            )
        };
        while let Some(needed) =
            Some(others(&set, |one| &one.needs)?).filter(|needed| !needed.is_subset(&set))
        {
            set.extend(needed);
        }
        others(&set, |one| &one.conflicts)?.is_disjoint(&set).then_some(set)
    }

    /// In rounds, from the smallest sets.
    fn plan(&self, seed: u64) -> [BTreeSet<Set>; 3] {
        let (names, mut random) =
            (self.variants.keys().cloned().collect::<Vec<_>>(), Pcg64Mcg::seed_from_u64(seed));
        let singles = names.iter().map(|name| Set::from([name.clone()])).chain([Set::new()]).collect();
        let pairs =
            names.iter().flat_map(|a| names.iter().map(|b| Set::from([a.clone(), b.clone()]))).collect();
        let larger: Vec<Set> = if names.len() <= MOST_FOR_ALL_SETS {
            let set = |bits: u32| {
                names
                    .iter()
                    .zip(0..)
                    .filter(|(_, bit)| bits >> bit & 1 == 1)
                    .map(|(name, _)| name.clone())
                    .collect()
            };
            (0..1 << names.len()).map(set).collect()
        } else {
            // From all of them down to a half, each added if it can be.
            let set = |rank: usize| {
                let chosen = names.iter().filter(|_| random.next_u64() as usize % (2 * SAMPLE) >= rank);
                chosen.fold(Set::new(), |set, name| {
                    self.completed(&set | &Set::from([name.clone()])).unwrap_or(set)
                })
            };
            (0..SAMPLE).map(set).collect()
        };
        [singles, pairs, larger]
            .map(|sets: Vec<Set>| sets.into_iter().filter_map(|set| self.completed(set)).collect())
    }

    fn play_match(&self, game: &mut Trial, set: &Set, seed: u64) -> Result<()> {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut below = |count: usize| random.next_u64() as usize % count.max(1);
        let press = |game: &mut Trial, name: &str| {
            let text = (name.len() == 1).then(|| Event::Text(name.into()));
            game.step(&text.into_iter().chain([Event::KeyDown(Key::named(name))]).collect::<Vec<_>>())?;
            game.step(&[Event::KeyUp(Key::named(name))])
        };
        let has_referee = game.call(MODULE, "start", &[seed.into()])? == true;
        game.wait(3)?;
        let own = set
            .iter()
            .filter_map(|name| self.variants.get(name)?.keys.as_ref())
            .flatten()
            .map(String::as_str);
        let keys: Vec<_> = own.chain(KEYS.split(' ').filter(|_| !has_referee)).collect();
        if !has_referee {
            press(game, "enter")?;
        }
        for _ in 0..if has_referee { MOST_MOVES } else { BLIND_MOVES } {
            if *game.status() != Status::Running || game.call(MODULE, "play_at_random", &[])? != true {
                break;
            }
            let (width, height) = game.session.runtime.frame().size;
            game.step(&[Event::MouseMove(below(width as usize) as f64, below(height as usize) as f64)])?;
            match below(if has_referee { 8 } else { 4 }) {
                0 => game.step(&[Event::Wheel(0.0, below(5) as f64 - 2.0)])?,
                1 if !has_referee => [Event::MouseDown, Event::MouseUp]
                    .into_iter()
                    .try_for_each(|event| game.step(&[event(Button::Left)]))?,
                1..=3 => keys.get(below(keys.len())).map_or(Ok(()), |key| press(game, key))?,
                _ => {}
            }
            game.wait(if has_referee { 0 } else { 4 })?;
        }
        game.wait(3)
    }

    /// The first fault of some matches, and the game as it then is.
    fn play(
        &self,
        set: &Set,
        seeds: std::ops::Range<u64>,
        recorded: bool,
    ) -> Result<Option<(Fault, u64, Trial)>> {
        for seed in seeds {
            let overrides =
                self.variants.keys().map(|name| Override::switch(name, set.contains(name))).collect();
            let launch = Launch {
                overrides,
                seed,
                limits: self.limits,
                ..Trial::launch(&self.game.script, self.lang)
            };
            let mut game = Trial::with(launch, Memory::over(Disk::here(self.game)), |setup| Setup {
                recorded,
                ..setup
            })?;
            if let Err(fault) = self.play_match(&mut game, set, seed) {
                return Ok(Some((fault, seed, game)));
            }
        }
        Ok(None)
    }

    fn failing_seed(&self, set: &Set, first: u64, count: u64) -> Option<u64> {
        self.play(set, first..first.saturating_add(count), false)
            .map_or(Some(first), |failure| failure.map(|(_, seed, _)| seed))
    }

    /// Drops every variant that the set fails without.
    fn shrink(&self, mut set: Set, mut seed: u64) -> (Set, u64) {
        for name in set.clone() {
            let smaller = &set - &Set::from([name]);
            if self.completed(smaller.clone()).as_ref() == Some(&smaller)
                && let Some(failing) = self.failing_seed(&smaller, seed, MATCHES_TO_CLEAR)
            {
                (set, seed) = (smaller, failing);
            }
        }
        (set, seed)
    }

    fn explain(&self, set: &Set, seed: u64) -> Result<Option<Fault>> {
        let Some((mut fault, _, game)) = self.play(set, seed..seed + 1, true)? else { return Ok(None) };
        let (names, replay) =
            (Vec::from_iter(set.iter().cloned()).join(" + "), game.session.recording.save()?);
        let replay =
            replay.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(&replay).display();
        let smallest = match set.len() {
            0 => text!("Le jeu échoue même sans variante.", "The game fails even with no variant."),
            _ => text!(
                "Plus petit ensemble de variantes qui échoue : {names}",
                "Smallest set of variants that fails: {names}"
            ),
        };
        let hint = fault.hint.take().unwrap_or_default();
        Ok(Some(fault.hint(text!(
            "{hint}\n{smallest}\nPour le revoir : engine replay {replay}",
            "{hint}\n{smallest}\nTo watch it: engine replay {replay}",
            hint,
            smallest
        ))))
    }
}

/// Returns a fault for each smallest set that fails, and what was played.
pub fn check(
    game: &Found,
    seed: u64,
    matches: u64,
    seconds: f64,
    lang: Lang,
    progress: workers::Progress,
) -> Result<(Vec<Fault>, Text)> {
    let listed = Trial::of_game(game, lang)?.call(MODULE, "variants", &[])?;
    let table = Table {
        game,
        variants: serde_yaml::from_value(listed).unwrap_or_default(),
        limits: Limits { seconds, ..Limits::USUAL },
        lang,
    };
    let (mut tried, mut failing) = (BTreeSet::new(), BTreeMap::<Set, u64>::new());
    let is_known = |failing: &BTreeMap<Set, u64>, set: &Set| failing.keys().any(|known| known.is_subset(set));
    for round in table.plan(seed) {
        let sets: Vec<_> = round
            .into_iter()
            .filter(|set| !is_known(&failing, set) && tried.insert(set.clone()))
            .zip(0..)
            .collect();
        // Each set plays other matches, which finds more of the faults that need no partner.
        let seeds = workers::with_progress(&sets, progress, |(set, rank)| {
            table.failing_seed(set, seed.wrapping_add(rank * matches), matches)
        });
        let mut failures: Vec<_> =
            sets.into_iter().zip(seeds).filter_map(|((set, _), seed)| Some((set, seed?))).collect();
        failures.sort_by_key(|(set, _)| set.len());
        for (set, seed) in failures {
            if !is_known(&failing, &set) {
                failing.extend([table.shrink(set, seed)]);
            }
        }
    }
    let faults = failing
        .iter()
        .filter_map(|(set, seed)| table.explain(set, *seed).transpose())
        .collect::<Result<_>>()?;
    let (count, sets) = (table.variants.len(), tried.len());
    let which = if count <= MOST_FOR_ALL_SETS {
        Text::default()
    } else {
        text!(" (les paires, et un échantillon)", " (the pairs, and a sample)")
    };
    Ok((
        faults,
        text!(
            "Variantes : {count}. Ensembles joués : {sets}{which}. Parties pour chacun : {matches}.",
            "Variants: {count}. Sets played: {sets}{which}. Matches for each: {matches}.",
            which
        ),
    ))
}
