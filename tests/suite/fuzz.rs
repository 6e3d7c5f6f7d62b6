//! Seeded random input for everything that reads what a user wrote. `FUZZ=1000000` sets how many inputs in all.

use std::rc::Rc;

use engine::explain::{Code, Lang, slips, syntax};
use engine::project::{Area, Files, Memory, Place, TextFile, decode, level, store};
use engine::runtime::{Effect, Launch, Limits, Status};
use engine::session::{Replay, Session, Setup};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{packed, shipped, unpacked};

/// This many hundredths of all the inputs.
fn share(percent: u64) -> u64 {
    std::env::var("FUZZ").map_or(20_000, |count| count.parse().unwrap()) * percent / 100
}

const PIECES: [&str; 36] = [
    "",
    " ",
    "\n",
    "\t",
    "\r",
    "\0",
    ":",
    ": ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "\"",
    "'",
    "\\",
    "&a ",
    "*a",
    "!bytes ",
    "---\n",
    "? ",
    "~",
    "-1",
    "1e999",
    ".nan",
    "99999999999999999999",
    "0",
    "true",
    "null",
    "é",
    "\u{feff}",
    "“",
    "--[[",
    "end",
    "<<: ",
];

fn mutated(sample: &[u8], random: &mut Pcg64Mcg) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=bytes.len());
        let end = (start + random.random_range(0..8)).min(bytes.len());
        let new = match random.random_range(0..10) {
            0 => vec![random.random()],
            1 => sample[random.random_range(0..sample.len())..].iter().take(40).copied().collect(),
            _ => PIECES.choose(random).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

/// Feeds mutations of a sample to a reader, which must accept some and refuse others.
fn fuzz(percent: u64, sample: &[u8], mut accepts: impl FnMut(Vec<u8>) -> bool) {
    let mut random = Pcg64Mcg::seed_from_u64(percent);
    let accepted = (0..share(percent)).filter(|_| accepts(mutated(sample, &mut random))).count() as u64;
    assert!(0 < accepted && accepted < share(percent), "{accepted} accepted");
}

fn text_file(bytes: &[u8]) -> TextFile {
    TextFile { name: "fuzz".into(), text: decode(bytes) }
}

/// Loads a script from memory. Its faults are rendered, since that reads the input again.
fn session(source: &str, files: Rc<Memory>, args: Vec<String>) -> Session {
    files.write(&Place::new(Area::Game, "main.lua"), source.as_bytes()).unwrap();
    let launch = Launch {
        script: "main.lua".into(),
        args,
        limits: Limits { seconds: 60.0, megabytes: 512 },
        ..Launch::default()
    };
    let sink = |effect| {
        if let Effect::Fault(fault) = effect {
            drop(fault.render(Lang::Fr))
        }
    };
    Session::new(launch, files, &Setup::new(Rc::new(sink))).unwrap()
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
    let (sample, mut count) = (lines.concat(), 0);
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

/// An Ogg page with a wrong checksum is skipped, and a mutation would never reach the decoder.
fn with_right_page_checksums(mut file: Vec<u8>) -> Vec<u8> {
    let starts: Vec<_> = (0..file.len()).filter(|at| file[*at..].starts_with(b"OggS")).collect();
    for (start, end) in starts.iter().zip(starts.iter().skip(1).chain([&file.len()])) {
        let Some(page) = file.get_mut(*start..*end).filter(|page| page.len() > 26) else { continue };
        page[22..26].fill(0);
        let shift = |sum: u32, _| sum << 1 ^ if sum >> 31 == 1 { 0x04c1_1db7 } else { 0 };
        let sum = page.iter().fold(0, |sum, byte| (0..8).fold(sum ^ u32::from(*byte) << 24, shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
    file
}

#[test]
fn the_readers_of_sound_files() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for name in ["cover.mp3", "bare.mp3", "cover.flac", "loop.ogg", "ms-adpcm.wav", "ima-adpcm.wav"] {
        let sample = crate::sound::files::sample(name);
        let plays = |_: &u64| {
            let mut file =
                if random.random_bool(0.3) { mutated(&sample, &mut random) } else { sample.clone() };
            // Most of what can go wrong is in the headers.
            let reach = *[60, 600, file.len()].choose(&mut random).unwrap();
            file[random.random_range(0..reach)] = random.random();
            file.truncate(random.random_range(0..8 * file.len()));
            engine::sound::open("fuzz", &with_right_page_checksums(file))
                .inspect_err(|fault| assert!(fault.to_string().contains("fuzz cannot be read: ")))
                .is_ok()
        };
        let played = (0..share(1)).filter(plays).count() as u64;
        assert!(0 < played && played < share(1), "{name}: {played} played");
    }
}

#[test]
fn the_reader_of_tunes() {
    use engine::sound::{Melody, Wave};
    fuzz(6, "do ré#5:2 | - sib:1/3, c:0.5".as_bytes(), |bytes| {
        Melody::read(&decode(&bytes), 120.0, Wave::Sine).is_ok()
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

#[test]
fn image_files() {
    use image::ImageFormat::{Bmp, Jpeg, Png, WebP};

    use crate::pictures::{aseprite, files};

    let stills = [Png, Jpeg, WebP, Bmp].map(files::flag_as);
    for sample in stills.into_iter().chain([files::blinking([0, 50, 500]), aseprite::hero()]) {
        let mut random = Pcg64Mcg::seed_from_u64(sample.len() as u64);
        let accepts = |_: &u64| {
            // These formats count their bytes, so a change of length would only try their first check.
            let mut bytes = sample.clone();
            for _ in 0..random.random_range(1..4) {
                let values = [0, 1, 2, 255, random.random()];
                bytes[random.random_range(0..sample.len())] = *values.choose(&mut random).unwrap();
            }
            let Ok(file) = engine::render::ImageFile::decode("fuzz", bytes.into()) else { return false };
            for animation in
                file.tag_names().iter().filter_map(|name| file.tagged(name)).chain([file.whole()])
            {
                assert_eq!(animation.at(random.random_range(0.0..9.0)).size(), file.first().size());
            }
            true
        };
        let accepted = (0..share(2)).filter(accepts).count() as u64;
        assert!(0 < accepted && accepted < share(2), "{accepted} accepted");
    }
}

#[test]
fn the_readers_of_maps() {
    use base64::Engine;
    use base64::prelude::BASE64_STANDARD;

    use crate::maps::{self, reading};

    // One session loads many maps, since starting one takes longer than reading a map.
    const LOAD_ALL: &str = "local accepted = 0
        local function use(path)
          local map, body = require('engine.tilemap').load(path), { x = 1, y = 1, radius = 1, vx = 9, vy = 9 }
          gfx.clip(0, 0, 20, 20, function() map:draw() end)
          return map:walls(), map:move(body, 1), map:objects(), map:at(1, 1)
        end
        for _, path in ipairs(arg) do accepted = accepted + (pcall(use, path) and 1 or 0) end
        function draw() gfx.text('accepted ' .. accepted, 0, 0) end";
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let objects = reading::in_base64("", "").replace("</map>", &format!("{}</map>", reading::OBJECTS));
    let own_tileset =
        objects.replace("</map>", &maps::TILESET.replace("<tileset", "<tileset firstgid='9'")) + "</map>";
    let yaml = shipped("tests/formats/map-v2.yaml");
    let mut inputs = Vec::new();
    for _ in 0..share(1) {
        inputs.push(("tmx", mutated(own_tileset.as_bytes(), &mut random)));
        inputs.push(("tmj", mutated(reading::JSON.as_bytes(), &mut random)));
        inputs.push(("yaml", mutated(yaml.as_bytes(), &mut random)));
        for (compression, data) in reading::compressed().into_iter().skip(1) {
            let mut bytes = BASE64_STANDARD.decode(data).unwrap();
            *bytes.iter_mut().choose(&mut random).unwrap() = random.random();
            inputs
                .push(("tmx", reading::in_base64(compression, &BASE64_STANDARD.encode(bytes)).into_bytes()));
        }
    }
    for batch in inputs.chunks(600) {
        let files = Rc::new(Memory::default());
        let write = |path: &str, bytes: &[u8]| files.write(&Place::new(Area::Project, path), bytes).unwrap();
        write("art/sheet.png", &maps::sheet());
        write("sets/set.tsx", maps::TILESET.as_bytes());
        write("sets/wall.tx", reading::TEMPLATE.as_bytes());
        let paths: Vec<_> =
            (0..).zip(batch).map(|(index, (ending, _))| format!("maps/{index}.{ending}")).collect();
        paths.iter().zip(batch).for_each(|(path, (_, bytes))| write(path, bytes));
        let mut session = session(LOAD_ALL, files, paths);
        session.step(&[]);
        assert_eq!(session.runtime.status(), &Status::Running);
        let accepted: usize =
            session.runtime.frame().labels().last().unwrap().text["accepted ".len()..].parse().unwrap();
        assert!(0 < accepted && accepted < batch.len(), "{accepted} accepted");
    }
}

const API: &str = include_str!("../programs/fuzz_api.lua");

#[test]
fn the_arguments_of_the_lua_api() {
    let modules =
        ["gfx", "input", "geom", "files", "store", "text", "audio", "math", "timer", "ui", "engine", ""];
    // Three rightly suspend or end the script, and three are only in test files.
    let is_called =
        |name: &str| !["ask", "timer.wait", "engine.quit", "test", "expect", "play"].contains(&name);
    let kind = |param: &str| match param.trim_end_matches('?') {
        "number" | "integer" => "number",
        "string" | "Text" | "Color" => "string",
        "boolean" => "boolean",
        kind if kind.starts_with("fun") => "function",
        kind if kind == "any" || kind.starts_with('"') => "any",
        _ => "table",
    };
    let all = engine::api::declarations()
        .into_iter()
        .filter(|one| modules.contains(&one.module()) && is_called(&one.name));
    let lines =
        all.map(|one| one.params.iter().fold(one.name.clone(), |line, param| line + " " + kind(&param.kind)));
    let mut session = session(API, Rc::default(), lines.collect());
    for _ in 0..share(30) / 100 {
        session.step(&[]);
        assert_eq!(session.runtime.status(), &Status::Running);
        engine::render::paint(&[session.runtime.frame()], 64, 64).unwrap();
    }
    let accepted: u64 =
        session.runtime.frame().labels().last().unwrap().text["accepted ".len()..].parse().unwrap();
    assert!((share(6)..share(27)).contains(&accepted), "{accepted}");
}
