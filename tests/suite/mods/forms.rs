//! A folder and a zip, each with files of its own.

use engine::runtime::{Effect, Event};
use engine::sound::Cue;
use engine::studio::Action;

use super::{FORMS, Files, Form, RACE, files, race, replay_elsewhere, speaker, warnings, words};
use crate::support::{Project, assert_has, edited, png, script, shipped_bytes, wav};

fn with(mut files: Files, path: &str, bytes: impl AsRef<[u8]>) -> Files {
    files.retain(|(other, _)| other != path);
    files.push((path.to_owned(), bytes.as_ref().to_vec()));
    files
}

fn picture_widths(game: &crate::support::Game) -> Vec<f32> {
    let width = |command: &engine::render::Command| match command {
        engine::render::Command::Image(sprite) => Some(sprite.area.width),
        _ => None,
    };
    game.runtime().frame().commands.iter().filter_map(width).collect()
}

const GREEDY: &str = "local all = variant {}
function all:word(race)
  audio.play 'hit.wav'
  local file <close> = io.open 'note.txt'
  print(require('util').word(), require 'parts.late', dofile 'parts/late.lua', file:read 'a', files.lines('note.txt')[1],
    files.exists 'map.yaml', table.concat(files.list 'parts', '+'), gfx.image_size 'dot.png',
    race.read 'note.txt', race.read(self.folder .. '/note.txt'), files.read 'shared.txt')
  race.map = require('engine.tilemap').load 'map.yaml'
end
function all:paint()
  gfx.image('dot.png', 0, 0)
  gfx.text('x', 0, 0, 'red', { font = 'own.ttf' })
end
return all";

fn greedy(word: &str, size: u32) -> Files {
    let mut all = with(speaker(word), "init.lua", GREEDY);
    all.extend(files(&[
        ("parts/late.lua", &format!("return '{word}-late'")),
        ("map.yaml", "size: 7\nimage: tile.png\ntiles: { x: { frame: 1 } }\nmap: x"),
    ]));
    all.extend(
        [
            ("dot.png", png(size)),
            ("tile.png", png(1)),
            ("hit.wav", wav(44_100, &vec![1000; 100 * size as usize])),
        ]
        .map(|(path, bytes)| (path.to_owned(), bytes)),
    );
    with(all, "own.ttf", dejavu::sans_mono::regular())
}

#[test]
fn each_variant_gets_its_own_modules_and_files_and_the_game_gets_its_own() {
    for scripts in ["", "scripts/"] {
        let project =
            Project::with(&[("note.txt", "game-note"), ("shared.txt", "shared"), ("parts/game.txt", "")]);
        let game = edited(
            RACE,
            "'paint' end",
            "'paint' gfx.image('dot.png', 0, 0) if race.map then race.map:draw() end end",
        );
        project.write(&format!("{scripts}race.lua"), game);
        project.write(&format!("{scripts}util.lua"), "error 'the util of the game'");
        project.write("dot.png", png(9));
        Form::Folder.put(&project, &format!("{scripts}race/variants/one"), &greedy("one", 2));
        Form::Zip.put(&project, &format!("{scripts}race/variants/two"), &greedy("two", 3));
        let mut game = project.play("race --with one,two");
        assert_eq!(
            words(&mut game),
            "one one-late one-late one-note one-note true game.txt+late.lua 2 game-note one-note shared\n\
             two two-late two-late two-note two-note true game.txt+late.lua 3 game-note two-note shared"
        );
        assert_eq!(picture_widths(&game), [2.0, 3.0, 9.0, 7.0]);
        let clip =
            |effect| if let Effect::Sound(Cue::Play { clip, .. }) = effect { Some(clip) } else { None };
        let clips: Vec<_> = game.key("a").effects().into_iter().filter_map(clip).collect();
        assert_eq!(clips.len(), 2);
        assert!(clips[0] != clips[1]);
        replay_elsewhere(&game);
    }
}

#[test]
fn an_edit_inside_a_folder_or_a_new_zip_changes_the_running_game_and_a_rewind_undoes_it() {
    for form in FORMS {
        let project = race();
        form.put(&project, "race/variants/one", &greedy("old", 2));
        project.write("note.txt", "game-note");
        project.write("shared.txt", "shared");
        let mut game = project.play("race --with one");
        assert_has(&words(&mut game), &["old old-late"]);
        game.wait(70);
        let late = "return 'late'";
        form.put(&game.project, "race/variants/one", &with(greedy("new", 5), "parts/late.lua", late));
        game.step(&[Event::Refresh]);
        assert_has(&words(&mut game), &["new late late new-note new-note true late.lua 5"]);
        assert_eq!(picture_widths(game.sees("presses 2")), [5.0], "{form:?}");
        replay_elsewhere(&game);
        game.studio.act(Action::Skip(-40));
        assert_eq!(picture_widths(game.wait(1).sees("presses 1")), [2.0], "{form:?}");
        assert_eq!(game.value("files.read 'race/variants/one/note.txt'"), "\"old-note\"");
    }
}

#[test]
fn a_variant_comes_changes_form_and_goes_with_no_restart() {
    let mut game = race().play("race");
    game.key("a").save(
        "race/variants/one.lua",
        "local one = variant {} function one:word() print 'file' end return one",
    );
    assert_eq!(words(game.save("race.yaml", "variants: { one: true }")), "file");
    Form::Zip.put(&game.project, "race/variants/one", &speaker("zip"));
    std::fs::remove_file(game.project.path("race/variants/one.lua")).unwrap();
    assert_eq!(words(game.step(&[Event::Refresh])), "zip zip-note");
    Form::Folder.put(&game.project, "race/variants/one", &speaker("folder"));
    assert_has(
        &warnings(game.step(&[Event::Refresh])),
        &["one is there twice: race/variants/one/ is used, and race/variants/one.zip is not"],
    );
    assert_eq!(words(&mut game), "folder folder-note");
    std::fs::remove_dir_all(game.project.path("race/variants")).unwrap();
    assert_eq!(words(game.save("race.yaml", "variants: {}")), "");
    replay_elsewhere(game.sees("presses 5"));
}

#[test]
fn an_error_shows_the_variant_s_own_line_and_f6_goes_on_without_it_until_it_is_saved() {
    for form in FORMS {
        let project = race();
        let stem = "race/variants/one";
        let broken = with(
            speaker("one"),
            "util.lua",
            "local util = {}\nfunction util.word() return nil + 1 end\nreturn util",
        );
        form.put(&project, stem, &broken);
        form.put(&project, "race/variants/two", &speaker("two"));
        let mut game = project.play_broken("race --with one,two");
        let shown = form.shown(stem);
        assert_has(
            &game.key("a").fault(),
            &[&format!("{shown}/util.lua:2"), "return nil + 1", &format!("{shown}/init.lua:4")],
        );
        game.sees("Go on without one").shot("mod-error").key("f6");
        assert_eq!(words(&mut game), "two two-note");
        form.put(&game.project, stem, &speaker("mended"));
        assert_eq!(words(game.step(&[Event::Refresh])), "mended mended-note\ntwo two-note");
    }
}

#[test]
fn a_variant_whose_module_was_first_required_in_play_can_be_left_out_and_removed() {
    let lazy = with(
        speaker("one"),
        "init.lua",
        "local one = variant {} function one:word() print(require('util').word()) end return one",
    );
    for form in FORMS {
        let project = race();
        form.put(&project, "race/variants/one", &lazy);
        let mut game = project.play_broken("race --with one");
        assert_eq!(words(game.wait(1)), "one");
        form.put(&game.project, "race/variants/one", &with(lazy.clone(), "util.lua", "return +"));
        assert_has(&game.step(&[Event::Refresh]).fault(), &["util.lua:1"]);
        assert_eq!(words(game.key("f6")), "");
        assert_eq!(game.runtime().fault(), None);

        let project = Project::with(&[("race.lua", RACE), ("race/ticked.yaml", "variants: { one: true }")]);
        form.put(&project, "race/variants/one", &lazy);
        let mut game = project.play("race");
        assert_eq!(words(&mut game), "one");
        std::fs::remove_dir_all(game.project.path("race/variants")).unwrap();
        assert_eq!(words(game.step(&[Event::Refresh])), "");
    }
}

#[test]
fn a_new_version_may_drop_a_module_and_a_folder_takes_over_from_a_zip_with_its_pictures() {
    let version = |word: &str, side| {
        let init = format!(
            "local one = variant {{}} function one:word() print((require '{word}')) end
            function one:paint() gfx.image('dot.png', 0, 0) end return one"
        );
        with(
            files(&[("init.lua", &init), (&format!("{word}.lua"), &format!("return '{word}'"))]),
            "dot.png",
            png(side),
        )
    };
    let project = race();
    Form::Zip.put(&project, "race/variants/one", &version("first", 1));
    let mut game = project.play("race --with one");
    assert_eq!(words(&mut game), "first");
    for (form, word, side) in [(Form::Zip, "second", 2), (Form::Folder, "third", 3)] {
        form.put(&game.project, "race/variants/one", &version(word, side));
        assert_eq!(words(game.step(&[Event::Refresh])), word);
        assert_eq!(picture_widths(&game), [side as f32]);
    }
}

#[test]
fn a_variant_that_fails_as_it_loads_can_be_left_out_too() {
    let slips = [
        ("init.lua", "local util = require 'utli'", "Did you mean race/variants/one/util.lua?"),
        ("init.lua", "files.read 'noet.txt'", "Did you mean race/variants/one/note.txt?"),
        ("init.lua", "local one = variant {}", "does not return a variant"),
        ("util.lua", "if true then", "one/util.lua:1"),
        ("util.lua", "files.yaml 'init.lua'", "not valid YAML"),
    ];
    for (path, source, said) in slips {
        let project = race();
        Form::Folder.put(&project, "race/variants/one", &with(speaker("one"), path, source));
        if source.contains("yaml") {
            project.write("race/variants/one/init.lua", "--: [\nrequire 'util' return variant {}");
        }
        let mut game = project.play_broken("race --with one");
        assert_has(&game.fault(), &[said]);
        game.key("f6").key("a").sees("presses 1");
    }
}

#[test]
fn a_file_that_ends_by_requiring_another_gets_its_own() {
    let project = race();
    let main = with(with(speaker("one"), "main.lua", super::SPEAKER), "init.lua", "return require './main'");
    Form::Zip.put(&project, "race/variants/one", &main);
    assert_eq!(words(&mut project.play("race --with one")), "one one-note");
}

#[test]
fn a_folder_that_is_a_library_or_holds_a_file_s_pictures_is_no_variant() {
    let project = race();
    project.write("race/variants/tools/init.lua", "return { word = 'tool' }");
    project.write("race/variants/one/note.txt", "beside");
    project.write(
        "race/variants/one.lua",
        "print(require('race.variants.tools').word, files.read 'race/variants/one/note.txt') return variant {}",
    );
    project.write("list.lua", "require 'race' print(names(), table.concat(files.list 'race/variants'))");
    assert_eq!(project.run("run list.lua --frames 1").ok(), "tool\tbeside\none\tone.lua\n");
}

#[test]
fn what_a_variant_has_written_comes_before_what_it_brought() {
    let project = race();
    let init = "print(io.open('note.txt'):read 'a')
        local file = io.open('note.txt', 'w') file:write 'written' file:close()
        print(io.open('note.txt'):read 'a') return variant {}";
    Form::Zip.put(&project, "race/variants/one", &with(speaker("one"), "init.lua", init));
    assert_eq!(project.run("run race --frames 1").ok(), "one-note\nwritten\n");
}

#[test]
fn a_variant_brings_levels_and_bots_to_boules_and_its_save_names_it_when_it_is_gone() {
    for form in FORMS {
        let bot = "local aim = require 'aim' return function() return aim end";
        let brought = files(&[
            ("init.lua", "return variant { title = 'Castle' }"),
            ("aim.lua", "return { x = 700, y = 123 }"),
            ("bots/knight.lua", bot),
            ("bots/facile.lua", bot),
            ("levels/moat.yaml", "name: Moat\nobstacles: [circle: { x: 400, y: 400, radius: 77 }]"),
        ]);
        let mut game = Project::new().play("boules --with obstacles");
        form.put(&game.project, "boules/variants/castle", &brought);
        game.step(&[Event::Refresh]).press("Castle").press("Play");
        let bots = "table.concat(require('boules.computer').names, ',')";
        assert_has(&game.value(bots), &["facile (castle),knight"]);
        assert_eq!(game.value("require('boules.computer').bots.knight().y"), "123");
        game.press("Next").press("Moat").shot("mod-level").press("Next");
        game.click([100.0, 100.0]).press("Pause").press("Save and quit").press("Load").sees("Castle");

        let project = game.project;
        std::fs::remove_dir_all(project.path("boules/variants")).unwrap();
        let mut game = project.play("boules");
        game.press("Load").sees("missing: boules/variants/castle.lua (or its zip").shot("mod-missing");
        Form::Zip.put(&game.project, "boules/variants/castle", &brought);
        game.step(&[Event::Refresh]).wait(2).press("Resume").sees("Pause");
    }
}

#[test]
fn a_variant_s_bot_enters_a_tournament() {
    let project = Project::new();
    let brought = files(&[
        ("init.lua", "return variant {}"),
        ("aim.lua", "return function() return { x = math.random(800), y = math.random(800) } end"),
        ("bots/knight.lua", "return require 'aim'"),
    ]);
    Form::Zip.put(&project, "boules/variants/castle", &brought);
    let table = project.run("arena boules knight facile --set turns=2").ok();
    let knight = table.lines().find(|line| line.split_whitespace().nth(1) == Some("knight")).expect(&table);
    assert!(knight.ends_with(" 0"), "it has forfeited:\n{table}");
}

#[test]
fn engine_test_runs_a_variant_s_tests_in_its_game() {
    for form in FORMS {
        let test = "test('own module', function() expect(require('util').word(), 'one') end)
            test('in the game', function() play('race', { with = { 'one' } }):key 'a' end)";
        let tested = with(
            with(speaker("one"), "one_test.lua", test),
            "tests/bad_test.lua",
            "\ntest('bad', function() expect(files.read 'note.txt', 1) end)",
        );
        let project = race();
        form.put(&project, "race/variants/one", &tested);
        let shown = form.shown("race/variants/one");
        for line in ["test".to_owned(), format!("test {shown}")] {
            let run = project.run(&line);
            assert_has(
                &run.out,
                &["2 passed, 1 failed", &format!("{shown}/tests/bad_test.lua:2"), "one-note"],
            );
        }
        if let Form::Folder = form {
            let mut inside = project.command("test one_test.lua");
            inside.current_dir(project.path(&shown));
            assert_has(&crate::support::Run::of(inside, "").ok(), &["2 passed, 0 failed"]);
        }
    }
    let project = race();
    project.write("race/variants/one.zip", "no zip");
    assert_has(&project.run("test").out, &["one.zip is damaged", "0 passed, 1 failed"]);
}

#[test]
fn a_module_loads_by_a_path_with_a_dot_and_two_spellings_get_a_warning() {
    let project = Project::with(&[
        ("hero.lua", "return {}"),
        ("src/state.lua", "return {}"),
        (
            "main.lua",
            "print(require './hero' == require 'hero', require './src/state' == require 'src/state')",
        ),
        ("twice.lua", "local a = require 'src.state'\nprint(a == require 'src/state')"),
        ("again.lua", "local a = require 'hero' package.loaded.hero = nil print(a == require 'hero')"),
    ]);
    assert_eq!(project.run("run main.lua").ok(), "true\ttrue\n");
    assert_eq!(project.run("run again.lua").ok(), "false\n");
    let twice = project.run("run twice.lua");
    assert_eq!(twice.status, 0);
    assert_eq!(twice.out, "false\n");
    assert_has(
        &twice.err,
        &["twice.lua:2", "src/state.lua is loaded twice, as \"src.state\" and as \"src/state\""],
    );
    assert_eq!(script("print((pcall(require, '../hero')))").ok(), "false\n");
}

#[test]
fn the_first_format_of_a_packed_variant_still_plays() {
    let project = Project::new();
    project.write("boules/variants/halo.zip", shipped_bytes("tests/formats/variant-v1.zip"));
    assert_eq!(project.run("run boules --frames 2 --with halo").ok(), "halo 12\n");
}
