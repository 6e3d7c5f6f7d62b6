//! From the write of a file to the frame that shows it, through the real watcher and at the window's pace.

use std::path::Path;
use std::time::{Duration, Instant};

use engine::project::Watcher;
use engine::runtime::{Event, STEP};
use engine::studio::Action;

use crate::{play, spread};

const SAVES: u32 = 21;

/// Saves `source` again and again with another `MARK`, which the game must show.
fn measure(name: &str, folder: &Path, line: &str, (path, source): (&str, &str)) {
    let save = |mark: &str| std::fs::write(folder.join(path), source.replace("MARK", mark)).unwrap();
    std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
    save("first");
    let (mut studio, disk) = play(folder, line);
    let (mut watcher, mut times, mut next) = (Watcher::new(disk), Vec::new(), Instant::now());
    for count in 0..=SAVES {
        let (mark, mut saved) = (format!("mark{count}"), None);
        for step in 0.. {
            if count == 0 && [5, 10].contains(&step) {
                studio.act(Action::Key("enter"));
            }
            if step == 20 {
                // At any moment between two steps.
                std::thread::sleep(Duration::from_secs_f64(STEP * f64::from(count) / f64::from(SAVES + 1)));
                saved = Some(Instant::now());
                save(&mark);
            }
            next = Instant::now().max(next + Duration::from_secs_f64(STEP));
            std::thread::sleep(next.saturating_duration_since(Instant::now()));
            if watcher.changed() {
                studio.queue.push(Event::Refresh);
            }
            studio.tick();
            if studio.runtime().frame().labels().any(|label| label.text == mark) {
                break;
            }
        }
        times.extend(saved.filter(|_| count > 0).map(|saved| saved.elapsed().as_secs_f64() * 1000.0));
    }
    let (median, worst) = spread(times);
    println!("{name}: median {median:.0} ms, worst {worst:.0} ms");
}

pub fn run() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let variant = "local v = variant {} function v:panel(_, ui) ui.label 'MARK' end return v";
    measure("a variant of Boules", folder, "boules --with mark", ("boules/variants/mark.lua", variant));

    let word = |number: u32| {
        (0..5).map(|place| char::from(b'a' + (number / 26_u32.pow(place) % 26) as u8)).collect::<String>()
            + "ées\n"
    };
    let words: String = (0..350_000).map(word).collect();
    std::fs::write(folder.join("words.txt"), &words).unwrap();
    let line = "pendu --with mark --set dictionary=words.txt";
    measure("a variant of Pendu, with 350,000 words", folder, line, ("pendu/variants/mark.lua", variant));
    let script = "local words = files.lines 'words.txt' function draw() gfx.text(words[1], 0, 0) gfx.text('MARK', 0, 0) end";
    measure("a script that reads 350,000 words at its top", folder, "main.lua", ("main.lua", script));
    measure("that list itself", folder, "main.lua", ("words.txt", &format!("MARK\n{words}")));
}
