//! Who meets whom in a tournament, and how they rank.

use std::cmp::Reverse;

use serde::Serialize;

use super::arena::{Bot, Bout, Ending};
use crate::project::builtin;

#[derive(Default, Serialize)]
pub struct Standing {
    /// From 1. Bots with the same points share it.
    pub rank: usize,
    pub name: String,
    pub points: usize,
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// How many of its losses were by forfeit.
    #[serde(skip)]
    pub forfeits: usize,
}

/// The built-in games that have a referee.
pub fn refereed_games() -> Vec<String> {
    let mut games = builtin::games();
    games.retain(|game| builtin::read(&format!("scripts/{game}/referee.lua")).is_some());
    games
}

/// Each pair meets on both sides. The first of the two starts.
pub fn pairs(bots: &[Bot]) -> impl Iterator<Item = [&Bot; 2]> {
    let all = bots.iter().flat_map(|first| bots.iter().map(move |second| [first, second]));
    all.filter(|[first, second]| first.name != second.name)
}

/// With 3 points for a win and 1 for a draw.
fn standing(bot: &Bot, results: &[(&Bout, &Ending)]) -> Standing {
    let mut standing = Standing { name: bot.name.clone(), ..Standing::default() };
    for (bout, ending) in results {
        let Some(side) = bout.bots.iter().position(|other| other.name == bot.name) else { continue };
        match ending.winner {
            None => standing.drawn += 1,
            Some(winner) if winner == side => standing.won += 1,
            Some(_) => {
                standing.lost += 1;
                standing.forfeits += usize::from(ending.forfeit.is_some());
            }
        }
    }
    Standing { points: 3 * standing.won + standing.drawn, ..standing }
}

/// From the first to the last.
pub fn ranking(bots: &[Bot], results: &[(&Bout, &Ending)]) -> Vec<Standing> {
    let mut ranking: Vec<_> = bots.iter().map(|bot| standing(bot, results)).collect();
    ranking.sort_by_key(|standing| (Reverse(standing.points), standing.name.clone()));
    let points: Vec<_> = ranking.iter().map(|standing| standing.points).collect();
    for standing in &mut ranking {
        standing.rank = 1 + points.iter().filter(|other| **other > standing.points).count();
    }
    ranking
}
