//! However a list of objects is written, an edit to it leaves the other objects as the game has them.

use engine::runtime::Event;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::Project;

/// `h` hurts every object, `r` removes the first, `a` adds one, and `p` prints them all.
const GAME: &str = "
function key_pressed(key)
  local seen = {}
  for index, one in ipairs(list) do
    if key == 'h' then one.hurt, one.at.x = (one.hurt or 0) + 1, one.at.x + 100 end
    seen[index] = ('%s %d %d %d'):format(one.name, one.size, one.at.x, one.hurt or 0)
  end
  if key == 'r' then table.remove(list, 1) end
  if key == 'a' then table.insert(list, { name = 'shot', size = 0, at = { x = 0 } }) end
  if key == 'p' then print(table.concat(seen, ', ')) end
end";

const SEEDS: u64 = 4;

const NEW: &str = "local function new(name, size) return { name = name, size = size, at = { x = 0 } } end";

/// A main file, in which `ITEMS` is the list; then an item, and what stands between two.
const STYLES: [(&str, &str, &str); 9] = [
    ("list = {\nITEMS\n}", "{ name = 'NAME', size = SIZE, at = { x = 0 } }", ",\n"),
    ("list = { ITEMS }", "{ name = 'NAME', size = SIZE, at = { x = 0 } }", ", "),
    ("list = {\nITEMS\n}", "{\nname = 'NAME',\nsize = SIZE,\nat = { x = 0 },\n}", ",\n"),
    ("list = {\nITEMS\n}", "new('NAME', SIZE)", ",\n"),
    ("list = {}\nITEMS", "table.insert(list, new('NAME', SIZE))", "\n"),
    ("list = {}\nfor i, v in ipairs {\nITEMS\n} do list[i] = new(v[1], v[2]) end", "{ 'NAME', SIZE }", ",\n"),
    ("list = files.yaml('level.yaml').things", "", ""),
    (
        "list = {}\nfor i, v in ipairs(files.yaml('level.yaml').things) do list[i] = new(v.name, v.size) end",
        "",
        "",
    ),
    ("function init() level = files.yaml 'level.yaml'; list = level.things end", "", ""),
];

#[derive(Clone)]
struct Thing {
    name: String,
    size: u32,
    hurt: u32,
    is_removed: bool,
}

impl Thing {
    fn new(name: String, size: u32) -> Thing {
        Thing { name, size, hurt: 0, is_removed: false }
    }
}

fn write(project: &Project, (main, item, separator): (&str, &str, &str), things: &[Thing]) {
    let listed = |item: &str, separator: &str| {
        let fill = |thing: &Thing| item.replace("NAME", &thing.name).replace("SIZE", &thing.size.to_string());
        things.iter().map(fill).collect::<Vec<_>>().join(separator)
    };
    project.write("main.lua", format!("{NEW}\n{}{GAME}", main.replace("ITEMS", &listed(item, separator))));
    let entries = listed("  - { name: NAME, size: SIZE, at: { x: 0 } }", "\n");
    project.write("level.yaml", format!("things:\n{entries}"));
}

fn edit(things: &mut Vec<Thing>, round: u32, random: &mut Pcg64Mcg) {
    let [from, to] = [(); 2].map(|()| random.random_range(0..things.len()));
    match random.random_range(0..4) {
        0 if things.len() > 2 => _ = things.remove(from),
        1 => {
            let moved = things.remove(from);
            things.insert(to, moved);
        }
        2 => things[from].size += 1,
        _ => things.insert(to, Thing::new(format!("new{round}"), 1)),
    }
}

fn check(style: usize, seed: u64) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut typed: Vec<_> = ["rose", "lily", "iris", "mint"].map(|name| Thing::new(name.into(), 1)).into();
    let mut shots = Vec::new();
    let project = Project::new();
    write(&project, STYLES[style], &typed);
    let mut game = project.play("main");
    for round in 0..10 {
        game.key("h");
        typed.iter_mut().chain(&mut shots).for_each(|thing| thing.hurt += 1);
        if let Some(first) = typed.iter_mut().find(|thing| !thing.is_removed).filter(|_| round % 4 == 1) {
            game.key("r");
            first.is_removed = true;
        } else if round % 4 == 2 {
            // More than it ever removes. In a list of the same length, they would stand for those.
            for _ in 0..4 {
                game.key("a");
                shots.push(Thing::new("shot".into(), 0));
            }
        }
        edit(&mut typed, round, &mut random);
        write(&game.project, STYLES[style], &typed);

        let left = typed.iter().chain(&shots).filter(|thing| !thing.is_removed);
        let shown = left.map(|Thing { name, size, hurt, .. }| format!("{name} {size} {} {hurt}", 100 * hurt));
        let printed = game.step(&[Event::Refresh]).key("p").printed();
        assert_eq!(
            printed,
            shown.collect::<Vec<_>>().join(", "),
            "style {style}, seed {seed}, round {round}"
        );
    }
}

#[test]
fn adding_removing_moving_or_editing_an_object_leaves_the_others_alone() {
    for style in 0..STYLES.len() {
        (0..SEEDS).for_each(|seed| check(style, seed + 100 * style as u64));
    }
}
