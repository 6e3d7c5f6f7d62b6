//! Sounds, tunes, images and maps.

use std::rc::Rc;

use engine::project::{Area, Files, Memory, Place, decode};
use engine::runtime::Status;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{fuzz, mutated, session, share};
use crate::support::shipped;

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
