//! What you edited takes its new value; everything else keeps its live one.

mod boules;
mod broken_edits;
mod habits;
mod notices;
mod running;
mod values;

use engine::runtime::Event;

use crate::support::Project;

/// The source as it is before the edits, or after them. `«old|new»` marks an edit.
fn version(source: &str, new: bool) -> String {
    let mut text = String::new();
    for (index, piece) in source.split(['«', '»']).enumerate() {
        let is_marked = index % 2 == 1;
        text += match piece.split_once('|') {
            Some((_, edit)) if is_marked && new => edit,
            Some((old, _)) if is_marked => old,
            _ => piece,
        };
    }
    text
}

/// Presses a key twice, saves the edits, presses it again, and compares all that was printed. It then saves
/// once more with only a comment added, which must change nothing: `again` is what the next press prints.
#[track_caller]
fn check_files(files: &[(&str, &str)], expected: &str, again: &str) {
    let project = Project::new();
    files.iter().for_each(|(path, source)| project.write(path, version(source, false)));
    let mut game = project.play("main");
    game.key("a").key("a");
    files.iter().for_each(|(path, source)| game.project.write(path, version(source, true)));
    assert_eq!(game.step(&[Event::Refresh]).key("a").printed().replace('\n', ", "), expected);
    game.save("main.lua", version(files[0].1, true) + "\n-- saved again");
    assert_eq!(game.key("a").printed().replace('\n', ", "), again);
}

#[track_caller]
fn check(main: &str, expected: &str, again: &str) {
    check_files(&[("main.lua", main)], expected, again);
}

/// The start of a game that numbers its things, and keeps them both by number and in a list.
const REGISTRY: &str = "local next_id, by_id, all = 0, {}, {}
    local function new(kind)
      next_id = next_id + 1
      local thing = { id = next_id, kind = kind, x = 0 }
      by_id['e' .. thing.id] = thing
      table.insert(all, thing)
      return thing
    end";
