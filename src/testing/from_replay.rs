//! Writes a replay as a test: the same moves, on whatever code there is when it runs.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::api::{from_bytes, literal};
use crate::explain::Result;
use crate::project::Area;
use crate::project::yaml::{Mapping, Value};
use crate::runtime::{Event, Key, Limits, Status};
use crate::session::{Entry, Replay, Setup};

const MOST_TEXTS: usize = 20;

fn quoted(text: &str) -> String {
    literal(&text.into())
}

/// As `game:step` takes it, if it is a move of the player's.
fn written(event: &Event) -> Option<String> {
    let key = |kind, key: &Key| {
        let position = if *key == Key::named(&key.name) {
            String::new()
        } else {
            format!(", {}", quoted(&key.position))
        };
        format!("\"{kind}\", {}{position}", quoted(&key.name))
    };
    let fields = match event {
        Event::KeyDown(pressed) => key("key_down", pressed),
        Event::KeyRepeat(held) => key("key_repeat", held),
        Event::KeyUp(released) => key("key_up", released),
        Event::Text(text) => format!("\"text\", {}", quoted(text)),
        Event::MouseMove(x, y) => format!("\"mouse_move\", {x:?}, {y:?}"),
        Event::MouseDown(button) => format!("\"mouse_down\", \"{}\"", button.name()),
        Event::MouseUp(button) => format!("\"mouse_up\", \"{}\"", button.name()),
        Event::Wheel(dx, dy) => format!("\"wheel\", {dx:?}, {dy:?}"),
        Event::Answer(Some(line)) => format!("\"answer\", {}", quoted(line)),
        _ => return None,
    };
    Some(format!("{{ {fields} }}"))
}

fn options(replay: &Replay) -> String {
    let launch = &replay.launch;
    let mut data = BTreeMap::new();
    for entry in replay.entries() {
        if let Entry::File(place, stored) = entry
            && place.area == Area::Data
        {
            data.entry(place.path).or_insert_with(|| stored.contents().ok().flatten());
        }
    }
    let data: Mapping =
        data.into_iter().filter_map(|(path, bytes)| Some((path.into(), from_bytes(&bytes?)))).collect();
    let set: Mapping =
        launch.overrides.iter().map(|change| (change.path.join(".").into(), change.value.clone())).collect();
    let options: [(_, Value, _); 7] = [
        ("seed", (launch.seed as i64).into(), true),
        ("lang", launch.lang.code().into(), true),
        ("time", (launch.started + launch.utc_offset).into(), true),
        ("console", true.into(), launch.console),
        ("args", launch.args.clone().into(), !launch.args.is_empty()),
        ("set", set.clone().into(), !set.is_empty()),
        ("data", data.clone().into(), !data.is_empty()),
    ];
    let given = options.iter().filter(|(.., is_given)| *is_given);
    given.map(|(key, value, _)| format!("    {key} = {},\n", literal(value))).collect()
}

/// The test expects the texts that the recording ended on. One that ended on an error expects none.
pub fn from_replay(name: &str, replay: &Replay, guard: Limits) -> Result<String> {
    let (mut lines, mut idle) = (Vec::new(), 0);
    let waited = |idle: &mut u64| {
        Some(std::mem::take(idle)).filter(|steps| *steps > 0).map(|steps| format!("game:wait({steps} / 60)"))
    };
    let (mut playback, mut session) = replay.play(guard, &Setup::new(Rc::new(drop)))?;
    for entry in replay.entries() {
        match entry {
            // Closing the window is not part of the game.
            Entry::Step(events) if events.contains(&Event::Close) => break,
            Entry::Step(events) => {
                let moves: Vec<_> = events.iter().filter_map(written).collect();
                let line = match &events[..] {
                    [Event::Evaluate(code) | Event::Run(code)] => Some(format!("game:run {}", quoted(code))),
                    _ => (!moves.is_empty()).then(|| format!("game:step({})", moves.join(", "))),
                };
                match line {
                    Some(line) => lines.extend(waited(&mut idle).into_iter().chain([line])),
                    None => idle += 1,
                }
            }
            Entry::Halted(_) => {}
            _ => continue,
        }
        playback.advance(&mut session);
    }
    lines.extend(waited(&mut idle));
    let texts = session.runtime.frame().texts();
    if !matches!(session.runtime.status(), Status::Broken(_)) {
        lines.extend(
            texts.iter().take(MOST_TEXTS).map(|(text, _)| format!("game:expect_text {}", quoted(text))),
        );
    }
    let (name, script, options) = (quoted(name), quoted(&replay.launch.script), options(replay));
    let lines: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    Ok(format!("test({name}, function()\n  local game = play({script}, {{\n{options}  }})\n{lines}end)\n"))
}
