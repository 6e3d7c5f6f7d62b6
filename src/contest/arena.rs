//! One match between two bots. The match and each bot have a Lua state of their own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::MODULE;
use crate::explain::{Result, Text};
use crate::project::yaml::Value;
use crate::project::{Area, Disk, Found, Memory, Place};
use crate::runtime::Launch;
use crate::session::{Setup, Trial};
use crate::workers::Stages;

/// Steps between two moves, for the replay to be watched.
const PACE: u64 = 30;
const MOST_MOVES: usize = 2000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Bot {
    pub name: String,
    /// Its path within the game's folder, wherever it really is.
    pub file: String,
    pub source: String,
    /// The scripts of its author that it requires, by their path.
    pub modules: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
pub struct Bout {
    pub game: Found,
    /// The game's own name.
    pub name: String,
    /// Its time limit is that of a bot's move.
    pub launch: Launch,
    /// The first one starts.
    pub bots: [Bot; 2],
    pub replay: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    /// 0 or 1.
    pub winner: Option<usize>,
    /// Why the other lost before the end.
    pub forfeit: Option<String>,
}

/// The game's files without the user's bots: a game loads them all, and any of them may be broken.
pub fn without_bots(game: &Found, name: &str) -> Memory {
    let files = Memory::over(Disk::here(game));
    files.folders.borrow_mut().insert(Place::new(Area::Game, format!("{name}/bots")), BTreeSet::new());
    files
}

impl Bout {
    fn start(&self, side: usize) -> Result<Trial> {
        let (files, bot) = (without_bots(&self.game, &self.name), &self.bots[side]);
        // It is read, but listed nowhere: it must only run once it is watched.
        for (path, source) in bot.modules.iter().chain([(&bot.file, &bot.source)]) {
            files.files.borrow_mut().insert(Place::new(Area::Game, path), Ok(Some(source.as_bytes().into())));
        }
        let seed = self.launch.seed.wrapping_mul(3).wrapping_add(side as u64 + 1);
        let mut trial = Trial::new(Launch { seed, ..self.launch.clone() }, files)?;
        trial.call(MODULE, "prepare", &[bot.file.as_str().into()])?;
        Ok(trial)
    }
}

pub fn play(bout: Bout, stages: &mut Stages) -> Result<Ending> {
    let (files, record) = (without_bots(&bout.game, &bout.name), Some(bout.replay.clone()));
    let mut table = Trial::with(bout.launch.clone(), files, |setup| Setup { record, ..setup })?;
    let names: Vec<_> = bout.bots.iter().map(|bot| bot.name.as_str()).collect();
    table.call(MODULE, "start", &[(bout.launch.seed as i64).into(), names.into()])?;
    let (mut players, mut forfeit) = ([bout.start(0)?, bout.start(1)?], None);
    for _ in 0..MOST_MOVES {
        table.wait(PACE)?;
        let turn = table.call(MODULE, "turn", &[])?;
        let Some(side) = turn["side"].as_u64().map(|side| (side as usize + 1) % 2) else { break };
        let thought =
            stages.begin().and_then(|()| players[side].call(MODULE, "think", &[turn["view"].clone()]));
        let refusal = match thought {
            Ok(chosen) => {
                table.call(MODULE, "play", &[chosen])?.as_str().map(|refusal| Text::same(refusal).into())
            }
            Err(mut fault) => {
                // After the bot has returned, its variables are gone.
                let is_lua_s = fault.original.is_some();
                fault.values.retain(|_| is_lua_s);
                Some(fault)
            }
        };
        if let Some(fault) = refusal {
            let why = format!("{}: {}", bout.bots[side].name, fault.cause.get(bout.launch.lang));
            table.call(MODULE, "forfeit", &[(side + 1).into(), Value::from(why)])?;
            forfeit = Some(fault.render(bout.launch.lang));
            break;
        }
    }
    let winner = table.call(MODULE, "winner", &[])?.as_u64().map(|side| (side as usize + 1) % 2);
    table.wait(4 * PACE)?;
    table.session.recording.keep()?;
    Ok(Ending { winner, forfeit })
}
