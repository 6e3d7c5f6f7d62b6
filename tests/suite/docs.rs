//! The docs are true: what is generated is current, every sample runs, and every link leads somewhere.

use std::path::PathBuf;

use engine::api::reference;
use engine::explain::Lang;

use crate::support::{Project, needs_player, repository, shipped};

fn keep_current(path: &str, expected: &str) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(repository(path), expected).unwrap();
    }
    assert!(shipped(path) == expected, "{path} is stale: run UPDATE=1 cargo test docs");
}

#[test]
fn the_reference_and_the_stubs_match_the_declarations() {
    for (path, generated) in [
        ("docs/api.md", reference::markdown()),
        ("docs/cheat-sheet.md", reference::cheat_sheet(Lang::En)),
        ("docs/cheat-sheet.fr.md", reference::cheat_sheet(Lang::Fr)),
    ] {
        let page = shipped(path);
        keep_current(path, &(page[..page.find("-->\n").unwrap() + 4].to_owned() + &generated));
    }
    keep_current("types/engine.lua", &reference::stubs());
}

#[test]
fn every_function_and_nothing_else_is_described_in_french() {
    let mut functions: Vec<_> = reference::entries().into_iter().map(|function| function.name).collect();
    functions.sort();
    assert_eq!(reference::french().into_keys().collect::<Vec<_>>(), functions);
}

fn pages() -> Vec<(PathBuf, String)> {
    let in_docs = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = in_docs
        .chain(["README.md", "README.fr.md"].map(repository))
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.filter_map(|path| std::fs::read_to_string(&path).ok().map(|text| (path, text))).collect()
}

/// The fenced blocks of a page: language and contents.
fn samples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// The path that a sample's first line gives as a comment, if it does.
fn named_file(sample: &str) -> Option<&str> {
    let name = sample.lines().next()?.strip_prefix(['-', '#'])?.trim_start_matches(['-', ' ']);
    (!name.contains(' ') && name.contains('.')).then_some(name)
}

const PLAY_A_MATCH: &str = "
local match = require('boules.match').new { turns = 8, variants = { [arg[1]] = true } }
function update()
  match:play { x = math.random(800), y = math.random(800) }
  match:tick(1)
end
function draw()
  match:call 'draw_background'
  match:call 'draw_board'
  match:call('panel', ui)
end";

/// The commands that try a sample, which has been written to `file`. `None` if it is of no known kind.
///
/// A variant of Boules plays a match, a level or a config is loaded, and any other Lua is run. `sh` samples are
/// commands, of which `engine play` is run without its window.
fn commands_for(project: &Project, language: &str, file: &str, sample: &str) -> Option<Vec<String>> {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    let (stem, _) = name.rsplit_once('.').unwrap();
    let lines = match (language, folder) {
        ("lua", "boules/variants") => {
            project.write("play.lua", PLAY_A_MATCH);
            vec![format!("run play.lua --frames 40 -- {stem}")]
        }
        ("lua", _) if name == "init.lua" => {
            project.write("play.lua", PLAY_A_MATCH);
            vec![format!("run play.lua --frames 40 -- {}", folder.rsplit('/').next().unwrap())]
        }
        ("lua", _) if folder.ends_with("/variants") => {
            vec![format!("run {} --frames 5 --with {stem}", folder.trim_end_matches("/variants"))]
        }
        ("lua", _) if file.ends_with("_test.lua") => vec![format!("test {file} --update")],
        // A course is run by the commands that follow its files, and so are a rubric and marks.
        _ if folder.starts_with("my-course") || name.starts_with("rubric") || name == "marks.yaml" => {
            Vec::new()
        }
        ("lua", _) => vec![format!("run {file} --frames 130")],
        ("yaml", "levels") => {
            vec![format!("run boules --frames 5 --with obstacles --set variants.obstacles.level={file}")]
        }
        ("yaml", "maps") => Vec::new(),
        ("yaml", "") if file != "sample.lua" => vec![format!("run {stem} --frames 5")],
        ("sh", _) => sample.lines().filter_map(command).collect(),
        ("text", _) => Vec::new(),
        _ => return None,
    };
    Some(lines)
}

/// A sample that starts with a file's name is written there, for the later samples of its page. Each `-->` in it gives
/// a line that it must print.
#[test]
fn every_sample_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let mut project = Project::new();
        for (language, sample) in samples(&page) {
            if path.ends_with("api.md") {
                project = Project::new();
            }
            let file = named_file(sample).filter(|_| language != "sh");
            let file =
                file.unwrap_or(if sample.starts_with("test(") { "sample_test.lua" } else { "sample.lua" });
            project.write(file, sample);
            if sample.contains("engine grade") {
                project.write("class/Ada/morpion/regles.lua", shipped("scripts/morpion/regles.lua"));
            }
            let lines = commands_for(&project, language, file, sample);
            let lines =
                lines.unwrap_or_else(|| panic!("{}: nothing runs this sample:\n{sample}", path.display()));
            for line in lines {
                let is_for_the_web = line.contains("--web") || line.contains("--workshop");
                if is_for_the_web && needs_player().is_none() {
                    continue;
                }
                let run = project.run_with_input(&line, "Ada\n");
                let expected_warning = sample.contains("engine.warn");
                assert_eq!(run.status, 0, "{}: {line}\n{sample}\n{}", path.display(), run.err);
                assert!(
                    run.err.is_empty() || expected_warning,
                    "{}: {line}\n{sample}\n{}",
                    path.display(),
                    run.err
                );
                let promised: Vec<_> =
                    sample.lines().filter_map(|line| Some(line.split_once("--> ")?.1)).collect();
                let printed = run.out.replace('\t', " ");
                assert!(
                    promised.is_empty() || printed.lines().eq(promised),
                    "{}:\n{sample}\nprinted:\n{printed}",
                    path.display()
                );
                count += 1;
            }
        }
    }
    assert!(count > 100, "only {count} samples were found");
}

/// The arguments with which to try a command of the docs. Those of cargo are run by `.ci/run`.
fn command(line: &str) -> Option<String> {
    let line = line.split(" #").next()?.trim();
    let arguments = line.strip_prefix("engine ").or_else(|| line.strip_prefix("cargo run --release -- "))?;
    Some(match arguments.split_once(' ') {
        Some(("play" | "run", rest)) if !rest.contains("--frames") => format!("run --frames 5 {rest}"),
        _ => arguments.to_owned(),
    })
}

#[test]
fn every_link_leads_to_a_file_and_to_its_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_part = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            let is_there = target.exists() && (part.is_empty() || has_part());
            assert!(link.starts_with("https://") || is_there, "{}: {link}", path.display());
        }
    }
}
