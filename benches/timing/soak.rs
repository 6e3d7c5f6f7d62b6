//! A school day of each game, as `engine play` runs it less the window: random clicks and keys, with reloads and resizes.

use engine::render::Painter;
use engine::runtime::{Button, Event, Key, Status};
use rand::{RngExt, SeedableRng};

use crate::play;

const HOUR: u64 = 60 * 60 * 60;
const KEYS: &str = "enter enter enter escape tab space left right up down backspace pagedown 1 2 3 4 5 6 7 8 9 a e i o u s t r n l";
/// Quitting would start the memory afresh.
const VARIANT: &str =
    "engine.quit = function() end local v = variant {} function v:panel(_, ui) ui.label 'MARK' end return v";

fn resident_megabytes() -> f64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap() * 4096.0 / 1e6
}

fn soak(game: &str, hours: u64) {
    let scratch = tempfile::tempdir().unwrap();
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let folder = scratch.path();
    let variants = scratch.path().join(game).join("variants");
    // Also removes the variants that random clicks have created.
    let edit = |mark: u64| {
        let _ = std::fs::remove_dir_all(&variants);
        std::fs::create_dir_all(&variants).unwrap();
        std::fs::write(variants.join("soak.lua"), VARIANT.replace("MARK", &mark.to_string())).unwrap();
    };
    edit(0);
    let (mut studio, _) = play(folder, &format!("{game} --with soak --time-limit 60"));
    let mut painter = Painter::default();
    let keys = Vec::from_iter(KEYS.split(' '));
    let start = std::time::Instant::now();
    let mut screens = std::collections::BTreeSet::new();
    for step in 1..=hours * HOUR {
        let frame = studio.runtime().frame();
        let mut events = match random.random_range(0..60) {
            0..=1 => {
                let texts = frame.texts();
                let anywhere = [frame.size.0, frame.size.1].map(|side| random.random_range(0.0..side as f32));
                let [x, y] = texts
                    .get(random.random_range(0..3 * texts.len().max(1)))
                    .map_or(anywhere, |(_, area)| area.centre());
                vec![
                    Event::MouseMove(x.into(), y.into()),
                    Event::MouseDown(Button::Left),
                    Event::MouseUp(Button::Left),
                ]
            }
            2 => {
                let key = Key::named(keys[random.random_range(0..keys.len())]);
                let text = (key.name.len() == 1).then(|| Event::Text(key.name.clone()));
                text.into_iter().chain([Event::KeyDown(key.clone()), Event::KeyUp(key)]).collect()
            }
            3 => vec![Event::Wheel(0.0, random.random_range(-2.0..2.0))],
            _ => Vec::new(),
        };
        if step % 7200 == 0 {
            let (width, height) = (random.random_range(800..1600), random.random_range(800..1000));
            std::fs::write(
                folder.join(format!("{game}.yaml")),
                format!("window: {{ width: {width}, height: {height} }}"),
            )
            .unwrap();
        }
        if step % 3600 == 0 {
            edit(step);
            events.push(Event::Refresh);
        }
        if step % 600 == 0 {
            let size = (random.random_range(100..1920), random.random_range(100..1080));
            painter.paint(&[frame, &studio.screen(size).frame], size.0 as usize, size.1 as usize);
            screens.extend(frame.texts().into_iter().next().map(|(text, _)| text));
        }
        events.into_iter().for_each(|event| studio.queue.push(event));
        studio.tick();
        assert_eq!(*studio.runtime().status(), Status::Running, "{game}, at step {step}");
        if step % HOUR == 0 {
            studio.act(engine::studio::Action::Evaluate("collectgarbage()".into()));
            let recording = studio.recording().bytes().len() as f64 / 1e6;
            let timeline = studio.timeline_figures();
            println!(
                "{game}, hour {} after {:.0?}: Lua {:.1} MB, process less recording {:.0} MB, recording {recording:.1} MB, \
                 {} checkpoints in {:.0} MB",
                step / HOUR,
                start.elapsed(),
                studio.runtime().memory() as f64 / 1e6,
                resident_megabytes() - recording,
                timeline.checkpoints,
                timeline.bytes as f64 / 1e6
            );
        }
    }
    let saved = std::fs::read_dir(folder.join("data")).map_or(0, Iterator::count);
    println!("{game}: no error in {hours} h; {saved} files saved; {} first lines seen", screens.len());
}

/// `SOAK=pendu:1` is one hour of one game.
pub fn run() {
    let wanted = std::env::var("SOAK").unwrap_or("boules:8 morpion:8 pendu:8".into());
    for (game, hours) in wanted.split(' ').filter_map(|word| word.split_once(':')) {
        soak(game, hours.parse().unwrap());
    }
}
