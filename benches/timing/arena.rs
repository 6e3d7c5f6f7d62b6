//! `engine arena` on a made-up class of 32 Morpion bots: 992 matches. `BOTS=8` makes it smaller.

use std::process::Command;

use crate::{ENGINE, timed};

const RANDOM: &str = "return function(match)
  local moves = match:moves()
  return moves[math.random(#moves)]
end";

const FAVOURITES: &str = "return function(match)
  for _, cell in ipairs { 5, 1, 3, 7, 9, 2, 4, 6, 8 } do
    local row, column = (cell - 1) // 3 + 1, (cell - 1) % 3 + 1
    if match.plateau[row][column] == ' ' then return { row, column } end
  end
end";

const LEVEL: &str = "return function(match) return require('morpion.computer').choose(match, 'LEVEL') end";
const ENDLESS: &str = "return function(match) while not match:over() do end end";
const MISSPELT: &str = "return function(match) return match:move()[1] end";

/// Of every 32, one never answers, one has an error, and six search to the end of the match.
fn bot(number: usize) -> String {
    let source = match (number % 32, number % 5) {
        (30, _) => ENDLESS.into(),
        (31, _) => MISSPELT.into(),
        (_, 0) => RANDOM.into(),
        (_, 1) => FAVOURITES.into(),
        (_, 2) => LEVEL.replace("LEVEL", "easy"),
        (_, 3) => LEVEL.replace("LEVEL", "medium"),
        _ => LEVEL.replace("LEVEL", "hard"),
    };
    // All bots get one seed. Each draws a different count first, so that no two of a kind play alike.
    format!("for _ = 1, {number} do math.random() end\n{source}")
}

pub fn run() {
    let count = std::env::var("BOTS").map_or(32, |count| count.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    for number in 0..count {
        let bots = folder.path().join(format!("class/Élève {number}/morpion/bots"));
        std::fs::create_dir_all(&bots).unwrap();
        std::fs::write(bots.join("robot.lua"), bot(number)).unwrap();
    }
    let mut command = Command::new(ENGINE);
    command.args(["arena", "morpion", "class"]).current_dir(folder.path());
    let time = timed(|| assert!(command.output().unwrap().status.success()));
    let replays = folder.path().join("arena").read_dir().unwrap();
    let sizes: Vec<_> = replays.map(|replay| replay.unwrap().metadata().unwrap().len()).collect();
    let megabytes = sizes.iter().sum::<u64>() as f64 / 1e6;
    println!("{count} bots: {:.1} s, and {} replays of {megabytes:.0} MB in all", time / 1000.0, sizes.len());
}
