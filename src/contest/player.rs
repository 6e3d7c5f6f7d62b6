//! One side of many matches: a Lua state in which each bot thinks in its turn, from a fresh start.
//!
//! A run is a function of its inputs, so a bot that has been shown the same views gives the same answer. In a tournament
//! that happens all the time, above all for the first move, which is the slowest. So a long thought is remembered,
//! with the state that it left the bot in.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::MODULE;
use super::arena::Bot;
use crate::api::literal;
use crate::explain::Result;
use crate::project::yaml::Value;
use crate::project::{Area, Memory, Place};
use crate::runtime::Launch;
use crate::session::{Bookmark, Trial};

/// A shorter thought is as quick to have again as to remember.
const LONG_THOUGHT: Duration = Duration::from_millis(15);
/// In bytes, for all that is remembered and for one thought.
const MOST_REMEMBERED: usize = 128 << 20;
const LARGEST_THOUGHT: usize = 16 << 20;

struct Thought {
    answer: Result<Value>,
    /// `None` after a fault, which ends the match.
    state: Option<Rc<Bookmark>>,
    time: Duration,
    bytes: usize,
}

pub struct Player {
    trial: Trial,
    /// The game, loaded, before any bot.
    fresh: Bookmark,
    /// The bot's file, then each view that it has been shown in this match.
    history: String,
    /// By the history that led to each.
    thoughts: HashMap<String, Thought>,
    /// Where the trial must be taken before it thinks, after a thought that was only remembered.
    due: Option<Rc<Bookmark>>,
}

impl Player {
    pub fn new(launch: Launch, files: Memory) -> Result<Player> {
        let trial = Trial::new(launch, files)?;
        trial.check()?;
        let fresh = trial.bookmark()?;
        Ok(Player { trial, fresh, history: String::new(), thoughts: HashMap::new(), due: None })
    }

    /// Starts a match. Nothing is left of the bot before.
    pub fn seat(&mut self, bot: &Bot) -> Result<()> {
        self.trial.go_back(&self.fresh)?;
        self.history.clone_from(&bot.file);
        self.due = None;
        // They are read, but listed nowhere: a bot must only run once it is watched.
        for (path, source) in bot.modules.iter().chain([(&bot.file, &bot.source)]) {
            let contents = Ok(Some(source.as_bytes().into()));
            self.trial.files.files.borrow_mut().insert(Place::new(Area::Game, path), contents);
        }
        self.trial.call(MODULE, "prepare", &[bot.file.as_str().into()]).map(drop)
    }

    /// The bot's move, or its fault.
    pub fn think(&mut self, view: &Value) -> Result<Value> {
        self.history += "\n";
        self.history += &literal(view);
        if let Some(thought) = self.thoughts.get(&self.history) {
            self.due.clone_from(&thought.state);
            return thought.answer.clone();
        }
        if let Some(state) = self.due.take() {
            self.trial.go_back(&state)?;
        }
        let start = Instant::now();
        let answer = self.trial.call(MODULE, "think", std::slice::from_ref(view));
        let time = start.elapsed();
        if time >= LONG_THOUGHT {
            self.remember(&answer, time);
        }
        answer
    }

    fn remember(&mut self, answer: &Result<Value>, time: Duration) {
        let state = match answer {
            Err(_) => None,
            Ok(_) if self.trial.session.runtime.memory() > LARGEST_THOUGHT => return,
            Ok(_) => match self.trial.bookmark() {
                Ok(state) => Some(Rc::new(state)),
                Err(_) => return,
            },
        };
        let bytes = self.history.len() + state.as_ref().map_or(0, |state| state.bytes());
        self.thoughts.insert(self.history.clone(), Thought { answer: answer.clone(), state, time, bytes });
        while self.thoughts.values().map(|thought| thought.bytes).sum::<usize>() > MOST_REMEMBERED {
            let quickest = self.thoughts.iter().min_by_key(|(_, thought)| thought.time);
            let Some(history) = quickest.map(|(history, _)| history.clone()) else { break };
            self.thoughts.remove(&history);
        }
    }
}
