//! Texts that a user writes, and those that the engine wrote: configs, levels, saves, replays and Lua.

use std::rc::Rc;

use engine::explain::{Code, slips, syntax};
use engine::project::{Area, Files, Memory, Place, TextFile, decode, level, store};
use engine::runtime::{Limits, Status};
use engine::session::{Replay, Setup};

use super::{fuzz, session};
use crate::support::{packed, shipped, unpacked};

fn text_file(bytes: &[u8]) -> TextFile {
    TextFile { name: "fuzz".into(), text: decode(bytes) }
}

#[test]
fn the_text_decoder() {
    let utf16: Vec<_> = "\u{feff}été\r\n😀".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for sample in [&utf16[..], "\u{feff}été\r\n😀".as_bytes()] {
        fuzz(10, sample, |bytes| {
            let text = decode(&bytes);
            assert!(!text.contains('\r'));
            text.contains("été")
        });
    }
}

#[test]
fn the_level_reader() {
    fuzz(14, shipped("levels/facile.yaml").as_bytes(), |bytes| {
        let read = level::read(&text_file(&bytes))
            .inspect_err(|fault| assert!(fault.to_string().starts_with("fuzz")));
        read.inspect(|level| assert!(level::read(&text_file(level::write(level).as_bytes())).is_ok())).is_ok()
    });
}

#[test]
fn the_reader_of_stored_values() {
    fuzz(10, shipped("tests/formats/store-v1.yaml").as_bytes(), |bytes| {
        store::open(&text_file(&bytes)).is_ok()
    });
}

#[test]
fn the_config_reader() {
    use engine::project::config::{Config, Schema};
    use engine::project::settings::Setting;
    let group = |yaml| Setting::declare(&[], &serde_yaml::from_str(yaml).unwrap()).unwrap();
    let settings = group(
        "{ turns: { default: 3, min: 1, max: 9 }, board: { width: 1.5 }, word: { default: a, choices: [a, b] } }",
    );
    let schema = Schema::new(((800, 600), false), settings, vec![("sablier".into(), group("seconds: 5"))]);
    let sample = "version: 1 # é\nwindow: { width: 900 }\nturns: 4\nword: b\nboard:\n  width: 2\nvariants:\n  sablier: { seconds: 3 }\n";
    fuzz(15, sample.as_bytes(), |bytes| {
        let files = Rc::new(Memory::default());
        files.write(&Place::new(Area::Game, "game.yaml"), &bytes).unwrap();
        let sources = engine::project::Sources::new(files, Vec::new());
        let config = Config::find(&sources, "game", None, &[]).unwrap();
        config.window();
        config
            .resolve(&schema, &sources, &[])
            .inspect_err(|fault| assert!(fault.to_string().starts_with("game.yaml")))
            .is_ok()
    });
}

#[test]
fn the_reader_of_saved_matches() {
    let source = "local saves = require 'boules.saves'
        function update() local save = saves.list()[1] gfx.text(save.match and 'loaded' or save.problem, 0, 0) end";
    let files = Rc::new(Memory::default());
    files.folders.borrow_mut().insert(Place::new(Area::Data, ""), Default::default());
    let mut session = session(source, files.clone(), Vec::new());
    fuzz(3, shipped("tests/formats/match-v1.yaml").as_bytes(), |bytes| {
        files.write(&Place::new(Area::Data, "match-a.yaml"), &bytes).unwrap();
        session.step(&[]);
        assert_eq!(session.runtime.status(), &Status::Running);
        session.runtime.frame().labels().any(|label| label.text == "loaded")
    });
}

#[test]
fn the_replay_reader() {
    let mut recorded =
        session("function draw() gfx.circle(input.mouse(), 0, 9) end", Rc::default(), Vec::new());
    recorded.step(&[engine::runtime::Event::MouseMove(1.5, 2.0), engine::runtime::Event::Text("é".into())]);
    // Without the engine's own scripts, nearly all of which is comments to the reader.
    let lines: Vec<_> = unpacked(&recorded.recording.bytes())
        .lines()
        .filter(|line| !line.contains("scripts/"))
        .map(|line| format!("{line}\n"))
        .collect();
    let sample = lines.concat();
    let mut count = 0;
    fuzz(2, &packed(&sample), |bytes| Replay::read("fuzz", bytes).is_ok());
    fuzz(5, sample.as_bytes(), |bytes| {
        let Ok(replay) = Replay::read("fuzz", packed(bytes)) else { return false };
        count += 1;
        if count % 10 == 0 {
            let (mut playback, mut session) =
                replay.play(Limits { seconds: 60.0, megabytes: 512 }, &Setup::new(Rc::new(drop))).unwrap();
            while playback.advance(&mut session) {}
        }
        true
    });
}

#[test]
fn the_explanation_of_syntax_errors() {
    let lua = mlua::Lua::new();
    fuzz(1, shipped("scripts/boules/new_variant.fr.lua").as_bytes(), |bytes| {
        let source = decode(&bytes);
        let code = Code::new("fuzz", &source);
        assert_eq!(code.bare.len(), source.len());
        slips::slips(&code)
            .iter()
            .chain(&slips::stray_character(&code))
            .for_each(|fault| assert!(fault.spot.is_some()));
        let Err(mlua::Error::SyntaxError { message, .. }) = lua.load(&source).set_name("=").into_function()
        else {
            return true;
        };
        let (line, message) = message[1..].split_once(": ").unwrap();
        assert!(syntax::explain(&code, line.parse().unwrap(), message).to_string().starts_with("fuzz:"));
        false
    });
}
