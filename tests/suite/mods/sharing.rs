//! Packing a variant, dropping it on a game, and exporting a game that has one.

use super::zips::unusable;
use super::{FORMS, Form, SPEAKER, files, race, replay_elsewhere, speaker, warnings, words};
use crate::support::{Game, Project, Run, assert_has, start, zipped_bytes, zipped_folder};

fn drop_on<'a>(game: &'a mut Game, name: &str, bytes: &[u8]) -> &'a mut Game {
    game.studio.install(name, bytes);
    game.wait(1)
}

fn installed(project: &Project) -> Vec<String> {
    let folder = project.path("race/variants");
    let all = engine::project::tree::files_under(&folder, 3).into_iter();
    all.map(|path| path.strip_prefix(&folder).unwrap().display().to_string().replace('\\', "/")).collect()
}

#[test]
fn a_packed_variant_is_dropped_on_a_friend_s_game_and_plays_at_once() {
    for form in FORMS {
        let author = race();
        let more = files(&[
            ("a_test.lua", "-- a test"),
            ("map.tmx", "<map/>"),
            (".secret", "x"),
            ("util.lua~", "x"),
        ]);
        form.put(&author, "race/variants/one", &[speaker("one"), more].concat());
        let said = author.run("export race --variant one --out one.zip").ok();
        assert!(
            said.ends_with("holds:\n  a_test.lua\n  init.lua\n  map.tmx\n  note.txt\n  util.lua\n"),
            "{said}"
        );
        let packed = author.read_bytes("one.zip");
        author.run(&format!("export race --variant {} --out one.zip", form.shown("race/variants/one"))).ok();
        assert_eq!(packed, author.read_bytes("one.zip"));

        let mut game = race().play("race");
        drop_on(game.key("a"), "one (1).zip", &packed).sees("The variant one is installed").sees("presses 1");
        assert_eq!(installed(&game.project), ["one.zip"]);
        assert_eq!(words(game.save("race.yaml", "variants: { one: true }")), "one one-note");
        drop_on(&mut game, "one.zip", &packed).sees("already installed");
        replay_elsewhere(&game);
    }
}

#[test]
fn a_single_file_and_a_built_in_variant_are_packed_too() {
    let author = Project::new();
    author.run("export boules --variant sablier --out out/hourglass.zip").ok();
    let mut game = Project::new().play("boules --lang fr");
    drop_on(&mut game, "hourglass.zip", &author.read_bytes("out/hourglass.zip"));
    game.sees("La variante hourglass est installée").shot("mod-installed");
    assert_eq!(game.value("require('boules.game').variants.hourglass.settings.seconds.default"), "5");
}

#[test]
fn a_single_file_is_packed_with_the_folder_of_its_name() {
    let author = race();
    let friend = race();
    author.write("race/variants/one.lua", "print(files.read 'race/variants/one/note.txt') return variant {}");
    author.write("race/variants/one/note.txt", "beside");
    author.run("export race --variant one --out one.zip").ok();
    friend.write("race/variants/one.zip", author.read_bytes("one.zip"));
    assert_eq!(friend.run("run race --frames 1").ok(), "beside\n");
}

#[test]
fn packing_refuses_what_would_not_work_and_replaces_no_other_file() {
    let project = race();
    Form::Folder.put(&project, "race/variants/bomb", &speaker("one"));
    project.write("mine.zip", "mine");
    project.write("plain.lua", "print(1)");
    project.run("export race --variant bonb --out a.zip").fails_with(&["has no variant bonb", "bomb"]);
    project.run("export race --variant bomb --out a").fails_with(&["is exported as a zip"]);
    project.run("export race --variant bomb --out mine.zip").fails_with(&["is not an exported variant"]);
    project.run("export plain --variant bomb --out a.zip").fails_with(&["has no variants"]);
    assert_eq!(project.run("export race --variant bomb --web --out a.zip").status, 2);
    project.write("race/variants/bomb/util.lua", "return +");
    project.run("export race --variant bomb --out a.zip").fails_with(&["bomb/util.lua:1"]);
    assert_eq!(project.read("mine.zip"), "mine");
    assert!(!project.path("a.zip").exists());
}

#[test]
fn a_drop_never_destroys_a_variant_and_a_bad_one_changes_nothing() {
    let project = race();
    Form::Folder.put(&project, "race/variants/mine", &speaker("mine"));
    Form::Zip.put(&project, "race/variants/one", &speaker("first"));
    project.write("race/variants/file.lua", "return variant {}");
    let mut game = project.play("race --with one");
    let before = installed(&game.project);
    let other = zipped_bytes("", &speaker("second"));
    let mut refused = vec![
        ("mine.zip", other.clone(), "You already have a variant mine"),
        ("file.zip", other.clone(), "You already have a variant file"),
        ("file.lua", SPEAKER.into(), "You already have a variant file"),
        ("one.lua", SPEAKER.into(), "You already have a variant one"),
        ("notes.lua", b"-- return variant {}\nprint 'a variant (mine)'".to_vec(), "is not a variant"),
        ("photo.png", Vec::new(), "is not a variant"),
        (".zip", other.clone(), "cannot be used as a file name"),
    ];
    refused.extend(unusable().into_iter().map(|(bytes, said)| ("one.zip", bytes, said)));
    for (name, bytes, said) in refused {
        assert_has(&warnings(drop_on(&mut game, name, &bytes).sees(said)), &[said]);
        assert_eq!(installed(&game.project), before);
        assert_eq!(words(&mut game), "first first-note");
    }

    let first = game.project.read_bytes("race/variants/one.zip");
    drop_on(&mut game, "one.zip", &other).sees("The old one is kept as race/variants/one.zip.1.old");
    assert_eq!(words(&mut game), "second second-note");
    drop_on(&mut game, "one.zip", &zipped_bytes("", &speaker("third")));
    let kept =
        [1, 2].map(|number| std::fs::read(game.project.path(&format!("race/variants/one.zip.{number}.old"))));
    assert_eq!(kept.map(Result::unwrap), [first, other]);
    drop_on(&mut game, "new.lua", b"return variant {}");
    assert_eq!(game.value("names()"), "\"file mine new one\"");
}

#[test]
fn a_program_with_no_variants_says_so() {
    let mut game = start("function draw() end");
    drop_on(&mut game, "one.zip", &zipped_bytes("", &speaker("one"))).sees("this program has no variants");
}

#[test]
fn an_exported_game_and_a_project_s_zip_play_their_folders_and_zips() {
    let game = format!("{}\nkey_pressed()", super::RACE);
    let reader = SPEAKER.replace("note.txt", "note.dat");
    let one =
        [speaker("one").split_off(1), files(&[("init.lua", &reader), ("note.dat", "one-data")])].concat();
    let expected = "one\tone-data\ntwo\ttwo-note\n";
    for scripts in ["", "scripts/"] {
        let project = Project::new();
        project.write(&format!("{scripts}race.lua"), &game);
        project
            .write(&format!("{scripts}race/ticked.yaml"), "version: 1\nvariants: { one: true, two: true }");
        project.write("private.zip", "private");
        Form::Folder.put(&project, &format!("{scripts}race/variants/one"), &one);
        Form::Zip.put(&project, &format!("{scripts}race/variants/two"), &speaker("two"));

        let friend = Project::new();
        friend.write("race.zip", zipped_folder(&project.path(""), ""));
        assert_eq!(friend.run("run race.zip --frames 1").ok(), expected);

        let name = format!("game{}", std::env::consts::EXE_SUFFIX);
        assert_has(&project.run(&format!("export race --out {name}")).ok(), &["archives: private.zip"]);
        std::fs::rename(project.path(&name), friend.path(&name)).unwrap();
        assert_eq!(Run::of(friend.program(&friend.path(&name), "run --frames 1"), "").ok(), expected);
    }
}
