//! What is handed on is what was played: an executable, a page, a zip and a graded submission behave as the folder did.

use engine::runtime::Launch;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use unicode_normalization::UnicodeNormalization;

use super::programs::Program;
use super::{generated, monkey, of_the_repository};
use crate::support::{Game, Project, zipped_folder};

const TICKS: usize = 70;
const FOLDERS: [&str; 8] =
    ["", "assets/", "Données d'été/", "a/b/c/d/e/f/g/h/i/j/", "target/", "art/target/", "日本/", "v1.2/"];
const STEMS: [&str; 8] = ["carte", "Forêt  (1)", "#1", "100%", "-x", "main-1", "a&b;c", "ü.tar"];
const ENDINGS: [&str; 10] =
    [".tmx", ".jfif", "", ".DAT", ".glsl", ".p8", ".zip", ".replay", "_test.lua", ".yaml"];

/// Reads its files one after the other during play, and shows and prints what it found.
const READER: &str = "local found = {}
for index, file in ipairs(FILES) do
  timer.after(index / 10, function()
    local text = files.read(file.path)
    assert(text == file.text and io.open(file.path):read 'a' == text, file.path)
    found[index] = text .. ' among ' .. table.concat(files.list(file.folder), '|', 1, file.folder == '' and 0 or nil)
    print('read', found[index], math.random(1000))
  end)
end
return { draw = function() gfx.text(table.concat(found, '\\n'), 400, 0) end }";

/// Adds files with odd names, which the program reads late. Either side may have its accents decomposed, and the
/// script may have the case of a folder wrong.
fn with_odd_files(mut program: Program, seed: u64) -> Program {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut entries = String::new();
    for stem in STEMS.sample(&mut random, 5) {
        let folder = FOLDERS.choose(&mut random).unwrap();
        let ending = ENDINGS.choose(&mut random).unwrap();
        let asked_folder = if random.random_bool(0.3) { folder.to_uppercase() } else { folder.to_string() };
        // A folder is decomposed or not once and for all, as on a real disk.
        let stored_folder = if seed.is_multiple_of(2) { folder.nfd().collect() } else { folder.to_string() };
        let mut spelt = |name: String| if random.random_bool(0.5) { name.nfd().collect() } else { name };
        let text = format!("-- {}", program.files.len());
        let path = spelt(format!("{asked_folder}{stem}{ending}"));
        entries += &format!("{{ path = \"{path}\", folder = \"{asked_folder}\", text = '{text}' }},\n");
        program.files.push((stored_folder + &spelt(format!("{stem}{ending}")), text));
    }
    program.files.push(("reader.lua".into(), READER.replace("FILES", &format!("{{\n{entries}}}"))));
    let main = program.files.iter_mut().find(|(path, _)| path == "main.lua").unwrap();
    main.1 += "add('reader', (require 'reader'))\n";
    program
}

/// Nothing is edited, since an export cannot be. No folder keeps its play, so those that do have none to compare with.
fn programs(programs: impl Iterator<Item = (Program, u64)>) -> impl Iterator<Item = (Program, u64)> {
    let programs = programs.filter(|(program, _)| !program.keeps_play);
    programs.map(|(program, seed)| (Program { edits: Vec::new(), ..program }, seed))
}

fn odd_programs() -> impl Iterator<Item = (Program, u64)> {
    programs(generated().map(|(program, seed)| (with_odd_files(program, seed), seed)))
}

fn write(program: &Program, project: &Project, folder: &str) {
    program.files.iter().for_each(|(path, source)| project.write(&format!("{folder}{path}"), source));
}

/// That part stops on errors, and draws their messages, in which a script's path starts with that of its zip.
fn has_trouble(program: &Program) -> bool {
    program.files.iter().any(|(path, _)| path == "trouble.lua")
}

/// The game, and the options that follow it.
fn parts_of(program: &Program) -> (&str, &str) {
    program.line.split_once(' ').unwrap_or((&program.line, ""))
}

/// A zip cannot be edited, so no game offers to make a variant.
fn start(project: Project, program: &str, line: &str) -> Game {
    project.play_changed(program, line, |launch| Launch { plays_only: true, ..launch })
}

fn check_exports(program: &Program, seed: u64) {
    let home = Project::new();
    let (name, options) = parts_of(program);
    write(program, &home, "");
    home.export_pack(&format!("{name} --out game"));
    // It finds the first export in the folder.
    home.run(&format!("export {name} --out game.zip")).ok();
    let [with_program, with_zip] = ["game", "game.zip"].map(|file| {
        let friend = Project::new();
        friend.write(file, home.read_bytes(file));
        friend
    });

    let mut at_home = start(home, "", &program.line);
    let mut exported = vec![("executable", start(with_program, "game", &format!("GAME {options}")))];
    if !has_trouble(program) {
        exported.push(("zip", start(with_zip, "", &format!("game.zip {options}"))));
    }
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    for tick in 0..TICKS {
        let events = monkey(&at_home, program, &mut random).events;
        let expected = (at_home.step(&events).studio.checksum(), at_home.printed());
        for (form, game) in &mut exported {
            let found = (game.step(&events).studio.checksum(), game.printed());
            assert_eq!(found, expected, "the {form} of {} with seed {seed}, at tick {tick}", program.line);
        }
    }
}

#[test]
fn an_executable_and_a_zip_play_as_the_folder_of_a_generated_program_did() {
    odd_programs().for_each(|(program, seed)| check_exports(&program, seed));
}

#[test]
fn an_executable_and_a_zip_play_as_the_folder_of_a_program_of_ours_did() {
    programs(of_the_repository()).for_each(|(program, seed)| check_exports(&program, seed));
}

/// Each program is a pupil's work, with a test that holds it to the picture that it showed in its own folder.
#[test]
fn a_submission_is_graded_as_its_folder_played() {
    let teacher = Project::with(&[
        ("course/course.yaml", "version: 1\ntitle: A\nexercises: [{ name: a, file: work.lua, task: A }]"),
        ("course/start/work.lua", ""),
        ("course/checks/a.lua", "test('a', print)"),
    ]);
    // Grading also reads every script for evidence, which is slow in a build for tests.
    let ours = programs(of_the_repository()).step_by(if std::env::var_os("LAWS").is_some() { 1 } else { 5 });
    let mut count = 0;
    for (program, _) in odd_programs().filter(|(program, _)| !has_trouble(program)).chain(ours) {
        let home = Project::new();
        let (name, options) = parts_of(&program);
        write(&program, &home, "");
        let variants = options.trim_start_matches("--with ").split(',').filter(|name| !name.is_empty());
        let with: String = variants.map(|name| format!("'{name}',")).collect();
        let test = format!(
            "play('{name}', {{ lang = 'en', with = {{ {with} }} }}):wait(0.7):expect_picture 'law.png'"
        );
        home.write("law_test.lua", format!("test('law', function() {test} end)"));
        home.write("work.lua", "return 1");
        home.run("test law_test.lua --update").ok();
        count += 1;
        if count % 2 == 0 {
            teacher.write(&format!("class/p{count}.zip"), zipped_folder(&home.path(""), "work/"));
        } else {
            std::fs::create_dir_all(teacher.path("class")).unwrap();
            std::fs::rename(home.path(""), teacher.path(&format!("class/p{count}"))).unwrap();
        }
    }
    teacher.run("grade course class --out out").ok();
    let sheet = teacher.read("out/grades.csv");
    let failing = sheet.lines().skip(1).filter(|row| !row.contains("Tests that pass: 1 of 1."));
    assert_eq!(sheet.lines().count() - 1, count);
    assert_eq!(failing.collect::<Vec<_>>(), Vec::<&str>::new());
}

/// For the browser to check. Each page comes with `NAME.txt`, which is what its folder printed. Returns their paths.
pub fn write_pages(folder: &Project) -> Vec<std::path::PathBuf> {
    let is_plain = |(program, _): &(Program, u64)| program.line == "main.lua" && !has_trouble(program);
    let write_page = |(program, seed): (Program, u64)| {
        write(&program, folder, &format!("{seed}/"));
        let printed = folder.run(&format!("run {seed}/main.lua --frames 40 --seed 1")).ok();
        folder.write(&format!("{seed}.html.txt"), printed);
        folder.run(&format!("export {seed}/main.lua --web --out {seed}.html")).ok();
        folder.path(&format!("{seed}.html"))
    };
    odd_programs().filter(is_plain).take(4).map(write_page).collect()
}
