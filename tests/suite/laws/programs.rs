//! The programs that the laws are tried on: all those of the repository, and generated ones.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{repository, shipped};

/// The files of `tests/laws/`. In each, `NUMBER` becomes a small number and `NAME` a name of its own.
const PARTS: [&str; 8] = ["set", "classes", "tasks", "churn", "storage", "media", "trouble", "match"];

const MAIN: &str = "
function update() for _, part in ipairs(parts) do if part.update then part.update() end end end
function draw() for index, part in ipairs(parts) do part.draw(index * 60) end end
function key_pressed(key) for _, part in ipairs(parts) do if part.key then part.key(key) end end end
function key_released(key) print('released', key) end
function mouse_pressed(x) for _, part in ipairs(parts) do if part.click then part.click(x) end end end
";

const VARIANT: &str = "local heavy = variant {}
function heavy:weigh(match, total)
  match.pieces[{}] = math.random(9)
  for piece, weight in pairs(match.pieces) do
    total = total * 3 + weight
    if math.random(8) == 1 then match.pieces[piece] = nil end
  end
  return total
end
return heavy";

pub struct Program {
    /// What follows `engine play`.
    pub line: String,
    pub files: Vec<(String, String)>,
    /// Files to save while it runs.
    pub edits: Vec<(String, String)>,
}

fn scripts_in(folder: &str) -> Vec<String> {
    let names = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.filter_map(|name| name.into_string().ok()).collect();
    names.retain(|name| name.ends_with(".lua") && !name.ends_with("_test.lua"));
    names.sort();
    names
}

/// A script that is not built in, with the others of its folder.
fn copied(folder: &str, main: &str) -> Program {
    let read = |name: String| (name.clone(), shipped(&format!("{folder}/{name}")));
    let edit = (main.to_owned(), shipped(&format!("{folder}/{main}")) + "\n-- edited");
    Program {
        line: main.into(),
        files: scripts_in(folder).into_iter().map(read).collect(),
        edits: vec![edit],
    }
}

pub fn of_the_repository() -> Vec<Program> {
    let mut programs = Vec::new();
    for name in scripts_in("scripts") {
        let game = name.trim_end_matches(".lua");
        let variant = |number| {
            (format!("{game}/variants/extra.lua"), format!("return variant {{ title = '{number}' }}"))
        };
        let options = if game == "boules" { ",billard,dynamique,glouton,sablier,taille" } else { "" };
        let line = format!("{game} --with extra{options}");
        programs.push(Program { line, files: vec![variant(1)], edits: vec![variant(2)] });
    }
    for folder in ["scripts/examples", "courses/lua/solution/lua"] {
        programs.extend(scripts_in(folder).iter().map(|main| copied(folder, main)));
    }
    programs
}

fn filled(part: &str, name: &str, random: &mut Pcg64Mcg) -> String {
    let mut source = shipped(&format!("tests/laws/{part}.lua")).replace("NAME", name);
    while source.contains("NUMBER") {
        source = source.replacen("NUMBER", &random.random_range(2..30).to_string(), 1);
    }
    source
}

/// A few parts, each in the main file, in a module, or in one that is first required during play.
pub fn generated(seed: u64) -> Program {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut parts = PARTS;
    parts.shuffle(&mut random);
    let mut program = Program { line: "main.lua".into(), files: Vec::new(), edits: Vec::new() };
    let mut main = "local parts = {}\n".to_owned();
    for part in &parts[..random.random_range(3..=6)] {
        let source = filled(part, part, &mut random);
        let add = format!("table.insert(parts, (require '{part}'))");
        let ways = [
            format!("table.insert(parts, (function()\n{source}end)())\n"),
            format!("{add}\n"),
            format!("timer.after(0.{}, function() {add} end)\n", random.random_range(1..9)),
        ];
        // A game must be declared while the files load.
        main += if *part == "match" { &ways[1] } else { ways.choose(&mut random).unwrap() };
        program.files.push((format!("{part}.lua"), source));
        program.edits.push((format!("{part}.lua"), filled(part, part, &mut random)));
        if *part == "match" {
            program.line += " --with heavy";
            program.files.push(("main/variants/heavy.lua".into(), VARIANT.into()));
        }
    }
    program.files.push(("main.lua".into(), main + MAIN));
    program
}
