//! The zip files that the workshop gives, as the desktop plays them.

use engine::project::{Bundle, Tree};

use crate::support::{Project, assert_has, zipped};

#[test]
fn a_zip_file_is_played_however_it_was_made() {
    let main = "print(require 'a.b', files.list('a')[1])";
    let variant = "print 'modded' return variant {}";
    for (files, printed) in [
        (&[("game.lua", main), ("a/b.lua", "return 1")][..], "1\tb.lua\n"),
        (
            &[("Zoé/main.lua", main), ("Zoé/other.lua", ""), ("Zoé/a/b.lua", "return 2"), ("__MACOSX/x", "")],
            "2\tb.lua\n",
        ),
        (&[("scripts/a.lua", "print(files.read 'b.txt')"), ("b.txt", "3")], "3\n"),
        (&[("boules/variants/mine.lua", variant)], "modded\n"),
        (&[("boules/boules/variants/mine.lua", variant), ("boules/boules.yaml", "turns: 3")], "modded\n"),
    ] {
        let project = Project::new();
        project.write("work (1).ZIP", zipped(files));
        assert_eq!(project.run("run 'work (1).ZIP' --frames 1").ok(), printed, "{files:?}");
    }
}

#[test]
fn a_zip_file_names_its_script_keeps_saves_and_is_never_changed() {
    let source = "store.save('n', (store.load 'n' or 0) + 1) print(store.load 'n')
        print(pcall(files.save_level, 'a', { obstacles = {} }))
        oops()";
    let files = [("lua/ex1.lua", ""), ("lua/ex2.lua", source), (".data/secret.yaml", "")];
    let files: Tree = files.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    let project = Project::new();
    let zip = Bundle { main: Some("lua/ex2.lua".into()), is_game: true, files }.zip().unwrap();
    assert!(!zip.windows(6).any(|word| word == b"secret"));
    project.write("work.zip", &zip);
    for count in ["1\n", "2\n"] {
        let run = project.run("run work.zip");
        assert!(run.out.starts_with(count), "{run:?}");
        assert_has(&run.out, &["read-only"]);
        run.fails_with(&["ex2.lua:3"]);
    }
    assert_eq!(project.read_bytes("work.zip"), zip);
}

#[test]
fn work_on_a_course_plays_the_game_that_it_mods() {
    let files = Tree::from([("boules/variants/mine.lua".into(), "print 'modded' return variant {}".into())]);
    let project = Project::new();
    project.write("work.zip", Bundle { main: None, is_game: false, files }.zip().unwrap());
    assert_eq!(project.run("run work.zip --frames 1").ok(), "modded\n");
}

#[test]
fn a_zip_file_that_is_damaged_or_holds_no_game_is_explained() {
    let project = Project::new();
    let zip = zipped(&[("a.lua", ""), ("b.lua", "")]);
    project.write("two.zip", &zip);
    project.write("cut.zip", &zip[..40]);
    project.run("run two.zip").fails_with(&["which script of two.zip", "main.lua"]);
    project.run("run cut.zip").fails_with(&["cut.zip is damaged"]);
    let mut newer = Bundle { main: None, is_game: true, files: Tree::new() }.zip().unwrap();
    let digit = newer.iter().rposition(|byte| *byte == b'1').unwrap();
    newer[digit] = b'2';
    project.write("newer.zip", newer);
    project.run("run newer.zip").fails_with(&["newer.zip comes from a newer version"]);
}
