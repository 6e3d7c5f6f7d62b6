//! Which files belong to a game, and how their names may be spelt.

use crate::support::{Project, assert_has, shipped, zipped};

/// Exports a zip. Returns the paths that it holds, and what the command said.
fn export_zip(project: &Project, line: &str) -> (String, String) {
    let elsewhere = Project::new();
    let said = project.run(&format!("export {line} --out '{}'", elsewhere.path("a.zip").display())).ok();
    let zip = zip::ZipArchive::new(std::fs::File::open(elsewhere.path("a.zip")).unwrap()).unwrap();
    (zip.file_names().map(|name| name.unwrap().into_owned()).collect::<Vec<_>>().join(" "), said)
}

fn with_empty(paths: &str, main: &str) -> Project {
    let project = Project::new();
    paths.split_whitespace().for_each(|path| project.write(path, ""));
    project.write("main.lua", main);
    project
}

#[test]
fn every_file_goes_but_what_is_hidden_listed_or_left_by_a_tool_and_that_is_said() {
    let project = with_empty(
        "a.tmx b.jfif README art/target/1.png #1.png art/hero.psd art/logo.psd raw/a.wav todo.md .git/config a.lua~
        Thumbs.db a_test.lua menu.new.png main-1.png target/debug/x web/node_modules/x/y.js old.zip engine.exe",
        "store.save('best', 1)",
    );
    project.write(".gameignore", "# sources\r\n*.PSD\r\n!logo.psd\r\nraw/\r\nnotse.txt\r\n");
    project.run("run main.lua --record run.replay --data-dir data").ok();
    project.run("export main --out game").ok();
    let (files, said) = export_zip(&project, "main --leave-out todo.md");
    assert_eq!(files, "#1.png README a.tmx art/logo.psd art/target/1.png b.jfif main.lua");
    let game = format!("game{}", std::env::consts::EXE_SUFFIX);
    assert_has(
        &said,
        &[
            "Left out:\n  listed in .gameignore or --leave-out: art/hero.psd, raw/, todo.md\n",
            "hidden files: .git/, Thumbs.db, a.lua~\n",
            "tests: a_test.lua, menu.new.png\n",
            "exports, programs and archives: engine.exe, ",
            &game,
            "game-licences.txt",
            "replays, screenshots and saves: data/best.yaml, main-1.png, run.replay\n",
            "folders of other tools: target/, web/node_modules/\n",
            "Warning: notse.txt is listed to be left out, but nothing has that name.",
        ],
    );
}

#[test]
fn what_the_game_names_or_the_list_keeps_is_no_test_and_no_leftover() {
    let main =
        "function key_pressed(n) require 'hit_test' gfx.image(('main-%d.png'):format(n)) end -- 'a.zip'";
    let project =
        with_empty("main-1.png a.zip b.zip target/1.png target/2.png c.replay other_test.lua", main);
    project.write("hit_test.lua", "return files.read 'target/1.png'");
    project.write("level.yaml", "ghosts: [c.replay]");
    project.write(".gameignore.txt", "!b.zip");
    assert_eq!(
        export_zip(&project, "main").0,
        "b.zip c.replay hit_test.lua level.yaml main-1.png main.lua target/1.png"
    );
}

#[test]
fn a_game_that_needs_what_is_left_out_is_refused_or_warned_of() {
    let project = with_empty(".key art/end.png", "function key_pressed() gfx.image('art/end.png', 0, 0) end");
    assert_has(
        &export_zip(&project, "main --leave-out art").1,
        &["Warning: the game names art/, which is left out."],
    );
    project.write("main.lua", "files.read '.key'");
    let refusal = ["main.lua:1", ".key was not found", "does not start without", "hidden files: .key"];
    project.run("export main --out game.zip").fails_with(&refusal);
    assert!(!project.path("game.zip").exists());
}

#[test]
fn a_large_file_is_pointed_out_and_too_much_is_refused() {
    let project = with_empty("", "local music = 'song.ogg'");
    let grow = |path: &str, megabytes: u64| {
        std::fs::File::create(project.path(path)).unwrap().set_len(megabytes << 20).unwrap()
    };
    for (path, megabytes) in [("art.psd", 3), ("song.ogg", 2), ("film.mp4", 65)] {
        grow(path, megabytes);
    }
    let said = export_zip(&project, "main").1;
    assert_has(
        &said,
        &["song.ogg (2 MB)", "too large: film.mp4", "art.psd takes 3 MB, and the game does not name it."],
    );
    assert!(!said.contains("song.ogg takes"));
    (1..=5).for_each(|number| grow(&format!("{number}.psd"), 60));
    project.run("export main --out game").fails_with(&["over 5000 files or 256 MB", "1.psd", ".gameignore"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_as_far_as_a_game_can() {
    let project = with_empty("art/a.png odd:name", "");
    let outside = Project::with(&[("secret.txt", "")]);
    for (link, target) in [
        ("pictures", "art".into()),
        ("b.png", "art/a.png".into()),
        ("art/again", "..".into()),
        ("broken", "nowhere".into()),
        ("away", outside.path("")),
        ("away.txt", outside.path("secret.txt")),
    ] {
        std::os::unix::fs::symlink::<std::path::PathBuf, _>(target, project.path(link)).unwrap();
    }
    let (files, said) = export_zip(&project, "main");
    assert_eq!(files, "art/a.png b.png main.lua pictures/a.png");
    assert_has(
        &said,
        &["into the folder: art/again, away, away.txt, broken, pictures/again", "cannot read: odd:name"],
    );
}

#[test]
fn a_script_in_the_home_folder_takes_only_what_it_names() {
    let paths =
        "pong.yaml assets/a.png lib/b.lua lib/c.lua maps/1.tmx maps/2.tmx words.txt taxes.pdf other.lua
        Music/a.mp3 Documents/a.txt";
    for folder in ["home", "home/Desktop"] {
        let project = Project::new();
        paths.split_whitespace().for_each(|path| project.write(&format!("{folder}/{path}"), ""));
        project.write(&format!("{folder}/lib/a.lua"), "require 'lib.b' local list = 'words.txt'");
        project.write(
            &format!("{folder}/pong.lua"),
            "require 'lib.a' print('Music', 'Documents.', 'maps/' .. 1)",
        );
        let (files, said) = export_zip(&project, &format!("{folder}/pong.lua"));
        assert_eq!(
            files,
            "assets/a.png lib/a.lua lib/b.lua maps/1.tmx maps/2.tmx pong.lua pong.yaml words.txt"
        );
        assert_has(
            &said,
            &["the folder is not its own: Documents/, Music/, lib/c.lua, other.lua, taxes.pdf"],
        );
    }
}

#[test]
fn a_zip_replaces_only_an_exported_zip_and_cannot_be_locked() {
    let project = with_empty("", "print(1)");
    let work = engine::project::Bundle { main: None, is_game: true, files: Default::default() };
    project.write("work.zip", work.zip().unwrap());
    project.run("export main --out work.zip").fails_with(&["work.zip exists"]);
    project.run("export main --out a.zip --locked").fails_with(&["do not apply"]);
    for _ in 0..2 {
        assert_has(&project.run("export main --out a.zip").ok(), &["It holds:\n  main.lua\n"]);
    }
}

#[test]
fn an_accent_and_the_case_of_a_folder_make_no_difference_and_that_of_a_file_does() {
    let main = "print(files.read 'Assets/Forêt/é.txt', files.read 'assets/e\u{300}.txt', files.list('ASSETS/forêt')[1] == 'é.txt')
        print(files.exists 'assets/È.txt', files.exists 'Main.lua', (require 'Lib.héros'))";
    let project = Project::with(&[
        ("assets/fore\u{302}t/e\u{301}.txt", "one"),
        ("assets/è.txt", "two"),
        ("lib/he\u{301}ros.lua", "return 3"),
        ("main.lua", main),
    ]);
    project.run("export main --out game.zip").ok();
    project.export_pack("main --out game");
    let expected = "one\ttwo\ttrue\nfalse\tfalse\t3\n";
    for game in ["main", "game.zip"] {
        assert_eq!(project.run(&format!("run {game}")).ok(), expected);
    }
    let friend = Project::new();
    friend.write("game", project.read_bytes("game"));
    assert_eq!(friend.play_as("game", "GAME").printed(), expected.replace('\t', " ").trim_end());
}

#[test]
fn a_submission_keeps_its_code_beside_a_large_video_and_its_list_counts() {
    let reader = "assert(files.exists 'a.glsl' and not files.exists 'draft.txt')\n";
    let source = reader.to_owned() + &shipped("courses/morpion/solution/morpion/regles.lua");
    let video = "0".repeat((16 << 20) - 100);
    let larger = "0".repeat(17 << 20);
    let files = [
        ("a.mp4", &*video),
        ("b.mp4", &larger),
        ("a.glsl", "."),
        ("draft.txt", ""),
        (".gameignore", "draft.txt"),
        ("morpion/regles.lua", &source),
    ];
    let project = Project::new();
    files.iter().for_each(|(path, text)| project.write(&format!("class/Ada/work/{path}"), text));
    project.write("class/Bob.zip", zipped(&files));
    project.run("grade morpion class --out out").ok();
    let sheet = project.read("out/grades.csv");
    assert_has(
        &sheet,
        &[
            "Ada;9;",
            "Bob;9;",
            "too large: work/a.mp4, work/b.mp4.",
            "Bob.zip/a.mp4, Bob.zip/b.mp4.",
            "Bob.zip/draft.txt",
        ],
    );
}
