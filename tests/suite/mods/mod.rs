//! Variants as folders and zips, and the ticks that are kept.

mod forms;
mod sharing;
mod ticks;
#[cfg(target_os = "linux")]
mod window;
mod zips;

use crate::support::{Game, Project, zipped_bytes};

/// A game whose variants say a word when a key is pressed, and draw.
const RACE: &str = "
local game = engine.game { name = 'race', hooks = { word = 'notify', paint = 'notify' } }
local race = { presses = 0 }
race.variants = game:start(race)
function race.read(path) local text = files.read(path) return text end
function key_pressed() race.presses = race.presses + 1 race.variants:call 'word' end
function reloaded() race.variants:refresh() end
function draw() gfx.text('presses ' .. race.presses, 0, 0) race.variants:call 'paint' end
function names() return table.concat(game.order, ' ') end";

const SPEAKER: &str = "local util = require 'util'
local speaker = variant {}
function speaker:word()
  print(util.word(), files.read 'note.txt')
end
return speaker";

type Files = Vec<(String, Vec<u8>)>;

fn files(all: &[(&str, &str)]) -> Files {
    all.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect()
}

/// A variant that prints `WORD WORD-note`.
fn speaker(word: &str) -> Files {
    let util = format!("local util = {{}}\nfunction util.word() return '{word}' end\nreturn util");
    files(&[("init.lua", SPEAKER), ("util.lua", &util), ("note.txt", &format!("{word}-note"))])
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Folder,
    Zip,
}

const FORMS: [Form; 2] = [Form::Folder, Form::Zip];

impl Form {
    /// `stem` is such as `race/variants/one`.
    fn put(self, project: &Project, stem: &str, files: &Files) {
        match self {
            Form::Folder => {
                files.iter().for_each(|(path, bytes)| project.write(&format!("{stem}/{path}"), bytes))
            }
            Form::Zip => project.write(&format!("{stem}.zip"), zipped_bytes("", files)),
        }
    }

    /// How messages show its folder.
    fn shown(self, stem: &str) -> String {
        match self {
            Form::Folder => stem.to_owned(),
            Form::Zip => format!("{stem}.zip"),
        }
    }
}

fn race() -> Project {
    Project::with(&[("race.lua", RACE)])
}

/// What the variants print at the next key.
fn words(game: &mut Game) -> String {
    game.effects();
    game.key("a").printed()
}

fn warnings(game: &mut Game) -> String {
    game.warnings().join("\n")
}

/// Plays a game's recording again in an empty folder, where each step must be the same.
fn replay_elsewhere(game: &Game) {
    let elsewhere = Project::new();
    elsewhere.write("run.replay", std::fs::read(game.studio.recording().save().unwrap()).unwrap());
    let run = elsewhere.run("replay run.replay --screenshot last.png");
    assert_eq!(run.status, 0, "{run:?}");
    assert!(!run.err.contains("leaves the recording"), "{run:?}");
}
