//! Zips as people make them, and those that must be refused.

use std::io::{Cursor, Write};

use engine::runtime::Event;
use zip::write::SimpleFileOptions;

use super::{Files, Form, files, race, replay_elsewhere, speaker, warnings, words};
use crate::support::{assert_has, zipped_bytes};

type Writer = zip::ZipWriter<Cursor<Vec<u8>>>;

fn replaced(bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(from) {
            bytes[at..at + to.len()].copy_from_slice(to);
        }
    }
    bytes
}

fn speaker_and(more: &[(&str, &str)]) -> Files {
    [speaker("one"), files(more)].concat()
}

#[test]
fn a_zip_plays_however_it_was_made() {
    let mac = speaker("one").into_iter().flat_map(|(path, bytes)| {
        [(format!("one/{path}"), bytes), (format!("__MACOSX/one/._{path}"), vec![0, 5, 22, 7])]
    });
    let single = "local one = variant {} function one:word() print 'one one-note' end return one";
    let accented = |name: &str| -> Files {
        let init = super::SPEAKER.replace("note.txt", "é.txt");
        files(&[("init.lua", &init), (name, "one-note")])
            .into_iter()
            .chain(speaker("one").drain(1..2))
            .collect()
    };
    let made = [
        ("one.zip", zipped_bytes("one/", &speaker_and(&[("Thumbs.db", ""), (".DS_Store", "")]))),
        ("one.zip", zipped_bytes("", &mac.collect::<Files>())),
        ("one.zip", zipped_bytes("one\\", &speaker("one"))),
        ("one.zip", zipped_bytes("one/race/variants/one/", &speaker("one"))),
        ("one.zip", zipped_bytes("./", &speaker_and(&[("lib/init.lua", "")]))),
        ("one.zip", zipped_bytes("", &files(&[("one.lua", single)]))),
        // macOS writes an accent apart, and Windows in its old code page.
        ("one.zip", zipped_bytes("", &accented("e\u{301}.txt"))),
        ("one.zip", replaced(&zipped_bytes("", &accented("@.txt")), b"@.txt", b"\x82.txt")),
        ("one (1).zip", zipped_bytes("one/", &speaker("one"))),
        ("one(12).zip", zipped_bytes("other/", &speaker("one"))),
        ("one.ZIP", zipped_bytes("", &speaker("one"))),
    ];
    for (index, (name, bytes)) in made.into_iter().enumerate() {
        let project = race();
        project.write(&format!("race/variants/{name}"), bytes);
        let mut game = project.play("race --with one");
        assert_eq!(warnings(&mut game), "", "{index}");
        assert_eq!(words(&mut game), "one one-note", "{index}");
    }
}

#[test]
fn the_latest_download_plays_and_a_user_s_zip_replaces_a_built_in_variant() {
    let project = race();
    for (name, word) in [("one", "first"), ("one (2)", "second"), ("one (10)", "tenth")] {
        Form::Zip.put(&project, &format!("race/variants/{name}"), &speaker(word));
    }
    let mut game = project.play("race --with one");
    assert_has(&warnings(&mut game), &["one (10).zip is used, and race/variants/one.zip is not"]);
    assert_eq!(words(&mut game), "tenth tenth-note");

    Form::Zip.put(
        &game.project,
        "boules/variants/sablier",
        &files(&[("init.lua", "print 'mine' return variant { settings = { seconds = 1 } }")]),
    );
    assert_eq!(game.project.run("run boules --frames 1").ok(), "mine\n");
}

#[test]
fn a_zip_that_windows_extracted_one_folder_too_deep_is_explained() {
    for (folder, path) in [("one", "one/init.lua"), ("one (1)", "one/init.lua"), ("one", "init.lua.txt")] {
        let project = race();
        project.write(&format!("race/variants/{folder}/{path}"), "return variant {}");
        let said = format!(
            "{folder}/{path} is not read. To be a variant, that file must be race/variants/{folder}/init.lua"
        );
        assert_has(&warnings(&mut project.play("race")), &[&said]);
    }
}

/// Each with what its refusal says.
pub fn unusable() -> Vec<(Vec<u8>, &'static str)> {
    let whole = zipped_bytes("", &speaker("bad"));
    let built = |add: &dyn Fn(&mut Writer)| {
        let mut archive = zip::ZipWriter::new_append(Cursor::new(whole.clone())).unwrap();
        add(&mut archive);
        archive.finish().unwrap().into_inner()
    };
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let with_data = built(&|archive| {
        archive.start_file("data.txt", stored).unwrap();
        archive.write_all(&[b'x'; 0x1234]).unwrap();
    });
    // Its index claims 2 GB, and has only a few kilobytes to show for it.
    let huge = replaced(&with_data, b"\x34\x12\0\0\x34\x12\0\0", b"\x34\x12\0\0\0\0\0\x7f");
    let mut locked = whole.clone();
    let index = locked.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    locked[index + 8] |= 1;
    let many = (0..2001).map(|number| (format!("{number}.txt"), Vec::new()));
    let labelled = |label: &'static str| built(&|archive| archive.set_comment(label).unwrap());
    vec![
        (b"<html>Not found</html>".to_vec(), "is damaged"),
        (whole[..whole.len() / 2].to_vec(), "is damaged"),
        (replaced(&with_data, b"xxxx", b"xxxy"), "is damaged"),
        (locked, "has a password"),
        (huge, "at most 64 MB"),
        (zipped_bytes("", &speaker("bad").into_iter().chain(many).collect::<Files>()), "2000 files"),
        (
            zipped_bytes("", &speaker_and(&[("../../race.lua", "")])),
            "holds ../../race.lua, which reaches outside",
        ),
        (zipped_bytes("", &speaker_and(&[("a\\..\\..\\b.txt", "")])), "reaches outside"),
        (zipped_bytes("", &speaker_and(&[("/b.txt", "")])), "reaches outside"),
        (zipped_bytes("", &speaker_and(&[("C:/b.txt", "")])), "reaches outside"),
        (
            built(&|archive| archive.add_symlink("link.txt", "../note.txt", stored).unwrap()),
            "reaches outside",
        ),
        (zipped_bytes("", &files(&[("a/init.lua", ""), ("b/init.lua", "")])), "has no file init.lua"),
        (zipped_bytes("", &files(&[("photo.png", "")])), "has no file init.lua"),
        (labelled(r#"{"version":2,"variant_of":"race"}"#), "newer version"),
        (labelled(r#"{"version":1,"variant_of":"pendu"}"#), "is a variant of pendu, not of race"),
    ]
}

#[test]
fn a_zip_that_cannot_be_used_says_why_and_the_game_starts_without_it() {
    for (bytes, said) in unusable() {
        let project = race();
        project.write("race.yaml", "variants: { one: true, two: true }");
        project.write("race/variants/one.zip", bytes);
        Form::Zip.put(&project, "race/variants/two", &speaker("two"));
        let mut game = project.play("race");
        assert_has(&warnings(&mut game), &["race/variants/one.zip", said]);
        assert_eq!(words(game.sees(said)), "two two-note");
    }
}

#[test]
fn a_zip_that_cannot_be_used_does_not_replace_the_one_that_is_playing() {
    let project = race();
    Form::Zip.put(&project, "race/variants/one", &speaker("one"));
    let mut game = project.play("race --with one");
    for (bytes, said) in unusable() {
        game.save("race/variants/one.zip", bytes).sees(said).sees("keeps the earlier version");
        assert_eq!(words(&mut game), "one one-note", "{said}");
    }
    Form::Zip.put(&game.project, "race/variants/one", &speaker("new"));
    assert_eq!(words(game.step(&[Event::Refresh])), "new new-note");
    replay_elsewhere(&game);
}
