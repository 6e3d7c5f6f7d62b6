//! The programs that the laws are tried on: all those of the repository, and generated ones.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{repository, shipped};

/// The files of `tests/laws/`. In each, `NUMBER` becomes a small number and `NAME` a name of its own.
///
/// Three more words mark what may be edited. `SETTING` is a first value, which the part's `retune` changes by hand.
/// `RULE` is a number inside a function. A line that starts with `-- MORE` is code to add, which nothing shows.
const PARTS: [&str; 16] = [
    "set", "classes", "tasks", "churn", "storage", "media", "trouble", "match", "registry", "values", "grid",
    "canvas", "devices", "sounds", "physics", "maps",
];

const START: &str = "local parts, named, in_init = {}, {}, {}
local function add(name, part) named[name] = part; table.insert(parts, part) end
";

const MAIN: &str = "
function init() for _, name in ipairs(in_init) do add(name, (require(name))) end end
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

#[derive(Default)]
pub struct Program {
    /// What follows `engine play`.
    pub line: String,
    pub files: Vec<(String, String)>,
    /// Files to save while it runs.
    pub edits: Vec<(String, String)>,
    pub changes: Vec<Change>,
    /// Whether it keeps its play, as in a page.
    pub keeps_play: bool,
}

/// An edit, and the line of Lua that does the same to a running game.
pub struct Change {
    pub from: String,
    pub to: String,
    pub by_hand: String,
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
        ..Program::default()
    }
}

fn shipped_programs() -> Vec<Program> {
    let mut programs = Vec::new();
    for name in scripts_in("scripts") {
        let game = name.trim_end_matches(".lua");
        let variant = |number| {
            (format!("{game}/variants/extra.lua"), format!("return variant {{ title = '{number}' }}"))
        };
        let options = if game == "boules" { ",billard,dynamique,glouton,sablier,taille" } else { "" };
        let line = format!("{game} --with extra{options}");
        programs.push(Program {
            line,
            files: vec![variant(1)],
            edits: vec![variant(2)],
            ..Program::default()
        });
    }
    for folder in ["scripts/examples", "courses/lua/solution/lua"] {
        programs.extend(scripts_in(folder).iter().map(|main| copied(folder, main)));
    }
    programs
}

/// Those that keep their play in a page come again at the end, as they run there.
pub fn of_the_repository() -> Vec<Program> {
    let can_keep = |program: &Program| {
        ["boules ", "morpion ", "pendu ", "phone.lua"].iter().any(|start| program.line.starts_with(start))
    };
    let in_pages = shipped_programs().into_iter().filter(can_keep);
    shipped_programs()
        .into_iter()
        .chain(in_pages.map(|program| Program { keeps_play: true, ..program }))
        .collect()
}

/// A built-in game with a copy of its scripts, as `engine new --from` gives it.
pub fn with_its_scripts(mut program: Program) -> Program {
    let game = program.line.split(' ').next().unwrap_or_default().to_owned();
    let mut todo = vec![repository(&format!("scripts/{game}.lua")), repository(&format!("scripts/{game}"))];
    while let Some(path) = todo.pop() {
        todo.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if let Ok(source) = std::fs::read_to_string(&path) {
            let inside = path.strip_prefix(repository("scripts")).unwrap();
            program.files.push((inside.to_str().unwrap().replace('\\', "/"), source));
        }
    }
    program.files.sort();
    program
}

fn filled(part: &str, random: &mut Pcg64Mcg) -> (String, Vec<Change>) {
    let mut source = shipped(&format!("tests/laws/{part}.lua")).replace("NAME", part);
    while source.contains("NUMBER") {
        source = source.replacen("NUMBER", &random.random_range(2..30).to_string(), 1);
    }
    let [first, edited] = [random.random_range(1..5), random.random_range(5..9)];
    let mut changes = Vec::new();
    let mut mark = |word: &str, code: &dyn Fn(i32) -> String, by_hand: String| {
        if source.contains(word) {
            source = source.replace(word, &code(first));
            changes.push(Change { from: code(first), to: code(edited), by_hand });
        }
    };
    mark("SETTING", &|value| format!("({value} or '{part}')"), format!("named.{part}.retune({edited})"));
    mark("RULE", &|value| format!("(rule_of_{part} or {value})"), format!("rule_of_{part} = {edited}"));
    for line in source.lines().filter(|line| line.starts_with("-- MORE ")) {
        changes.push(Change { from: line.into(), to: line.replace("-- MORE ", ""), by_hand: String::new() });
    }
    (source, changes)
}

pub fn generated(seed: u64) -> Program {
    generated_from(PARTS.to_vec(), MAIN, seed)
}

/// One that never stops, since a save would resume it.
pub fn generated_to_edit(seed: u64) -> Program {
    generated_from(parts_except(&["trouble"]), MAIN, seed)
}

/// One whose parts are the picture of a menu, which `rests` or not.
pub fn generated_menu(seed: u64, rests: bool) -> Program {
    let (ending, _) = filled("menu", &mut Pcg64Mcg::seed_from_u64(seed));
    // Only one game can be declared, and the menu has its own. With one of the other four, it would never rest.
    let mut program =
        generated_from(parts_except(&["match", "canvas", "media", "tasks", "values"]), &ending, seed);
    program.files.push(("rests.lua".into(), format!("return {rests}")));
    program
}

fn parts_except(left_out: &[&str]) -> Vec<&'static str> {
    PARTS.into_iter().filter(|part| !left_out.contains(part)).collect()
}

/// A few parts, each in the main file, in a module, or in one that is first required by `init` or during play.
/// `ending` is the rest of the main file, which updates and draws them.
fn generated_from(mut parts: Vec<&str>, ending: &str, seed: u64) -> Program {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    parts.shuffle(&mut random);
    let mut program = Program { line: "main.lua".into(), ..Program::default() };
    let mut main = START.to_owned();
    for part in &parts[..random.random_range(3..=6)] {
        let (source, changes) = filled(part, &mut random);
        program.changes.extend(changes);
        let add = format!("add('{part}', (require '{part}'))");
        let ways = [
            format!("add('{part}', (function()\n{source}end)())\n"),
            format!("{add}\n"),
            format!("timer.after(0.{}, function() {add} end)\n", random.random_range(1..9)),
            format!("table.insert(in_init, '{part}')\n"),
        ];
        // A game must be declared while the files load.
        main += if *part == "match" { &ways[1] } else { ways.choose(&mut random).unwrap() };
        program.files.push((format!("{part}.lua"), source));
        program.edits.push((format!("{part}.lua"), filled(part, &mut random).0));
        if *part == "match" {
            program.line += " --with heavy";
            program.files.push(("main/variants/heavy.lua".into(), VARIANT.into()));
        }
    }
    program.files.push(("main.lua".into(), main + ending));
    program
}
