//! What needs no window: geometry against Shapely, how times grow with counts, and whole matches.

use std::process::Command;

use engine::explain::Lang;
use engine::project::Memory;
use engine::runtime::{Launch, Limits};
use engine::session::Trial;

use crate::{median, timed};

const RUNS: usize = 5;

fn start(setup: &str) -> Trial {
    let files = Memory::of(&[("main.lua".into(), setup.into())].into());
    let trial =
        Trial::new(Launch { limits: Limits::default(), ..Trial::launch("main.lua", Lang::En) }, files)
            .unwrap();
    trial.check().map(|()| trial).unwrap()
}

/// `count` circles of radius 50, as crowded as 30 on a board of 800.
fn circles(count: u32) -> String {
    format!(
        "side, circles = 800 * math.sqrt({count} / 30), {{}}
         for index = 1, {count} do circles[index] = {{ x = side * math.random(), y = side * math.random(), radius = 50 }} end "
    )
}

const SHAPELY: &str = "import sys, json, timeit, shapely
points = [(c['x'], c['y']) for c in json.loads(sys.argv[1])]
area = lambda: shapely.union_all(shapely.buffer(shapely.points(points), 50, quad_segs=64)).area
print(sorted(timeit.repeat(area, number=1, repeat=9))[4] * 1000, area())";

pub fn union() {
    for (count, repeats) in [(30, 10_000), (1000, 200)] {
        let mut trial = start(&circles(count));
        let given = trial.run("circles, geom.union_area(circles)").unwrap();
        let code = format!("for _ = 1, {repeats} do geom.union_area(circles) end");
        let ours = median((0..RUNS).map(|_| timed(|| drop(trial.run(&code))) / f64::from(repeats)));
        let output = Command::new("python3")
            .args(["-c", SHAPELY, &serde_json::to_string(&given[1]).unwrap()])
            .output()
            .unwrap();
        let figures: Vec<f64> =
            String::from_utf8_lossy(&output.stdout).split_whitespace().flat_map(str::parse).collect();
        let [theirs, area] = figures[..] else { panic!("{}", String::from_utf8_lossy(&output.stderr)) };
        let apart = 1.0 - area / given[2].as_f64().unwrap();
        println!(
            "{count} circles: {ours:.4} ms, Shapely {theirs:.2} ms ({:.0} times faster); its area is {apart:.1e} short",
            theirs / ours
        );
    }
}

pub fn scaling() {
    let timers =
        |count| format!("for index = 1, {count} do timer.every(0.1 + index % 60 / 60, function() end) end");
    let balls = |count| {
        circles(count)
            + "local match = require('boules.match').new { variants = { dynamique = true, obstacles = true } }
               match.board.width, match.board.height = side, side
               for index, ball in ipairs(circles) do ball.owner, ball.radius = index % 2 + 1, 30 match:add_ball(ball) end
               function update()
                 local trial = match:copy()
                 trial:play { x = side * math.random(), y = side * math.random() }
                 trial:winner()
               end"
    };
    let area = |count| circles(count) + "function update() geom.union_area(circles) end";
    // A processor learns the branches of one small layout that it sees over and over.
    let areas = |count| {
        format!(
            "local layouts, step = {{}}, 0
             for index = 1, 10 do {} layouts[index] = circles end
             function update() step = step + 1 geom.union_area(layouts[step % 10 + 1]) end",
            circles(count)
        )
    };
    let letters = |count| {
        format!(
            "local line = ('abcdé'):rep({count} // 5)
             function update() for index = 1, text.len(line) do text.sub(line, index, index) end end"
        )
    };
    let cases: [(_, &dyn Fn(u32) -> String, _); 5] = [
        ("characters, each taken by text.sub", &letters, 1000),
        ("timers", &timers, 1000),
        ("balls, for a move with Dynamique and its scores", &balls, 100),
        ("circles in union_area, in one layout", &area, 1000),
        ("circles in union_area, in ten layouts by turns", &areas, 1000),
    ];
    for (name, setup, count) in cases {
        let mut trials = [count, 10 * count].map(|count| start(&setup(count)));
        let runs: Vec<_> = (0..RUNS)
            .map(|_| trials.each_mut().map(|trial| timed(|| trial.wait(60).unwrap()) / 60.0))
            .collect();
        let [few, many] = [0, 1].map(|side| median(runs.iter().map(|run| run[side])));
        println!("{count} {name}: {few:.3} ms; ten times as many: {many:.3} ms (× {:.1})", many / few);
    }
    appending();
}

/// On a real disk.
fn appending() {
    let [few, many] = [2000, 20_000].map(|steps| {
        let scratch = tempfile::tempdir().unwrap();
        let source = "function update() assert(io.open('log.txt', 'a')):write(('x'):rep(200)):close() end";
        std::fs::write(scratch.path().join("main.lua"), source).unwrap();
        let (mut studio, _) = crate::play(scratch.path(), "main.lua");
        timed(|| (0..steps).for_each(|_| studio.tick()))
    });
    println!(
        "2000 lines added to a file: {few:.0} ms; ten times as many: {many:.0} ms (× {:.1})",
        many / few
    );
}

pub fn matches() {
    for (name, leaves_out) in [
        ("the quick variants", "{ billard = true, glouton = true, tenaille = true }"),
        ("every variant", "{}"),
    ] {
        let mut trial = start(&format!(
            "local Match, variants, left_out = require 'boules.match', {{}}, {leaves_out}
             for _, name in ipairs(require('boules.game').order) do variants[name] = not left_out[name] end
             function play_all()
               for _ = 1, 1000 do
                 local match = Match.new {{ variants = variants }}
                 while not match:over() do
                   match:play {{ x = 800 * math.random(), y = 800 * math.random() }}
                   match:tick(1 / 60)
                 end
                 match:winner()
               end
             end"
        ));
        let time = median((0..RUNS).map(|_| timed(|| drop(trial.run("play_all()").unwrap()))));
        println!("1,000 matches of Boules with {name}: {:.1} s", time / 1000.0);
    }
}
