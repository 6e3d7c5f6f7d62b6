//! What is made for another system, as far as any system can check it. `tests/wine/` has the tests that need Windows.

use hmac_sha256::Hash;

use crate::support::{Project, Run, assert_has, shipped_bytes};

/// The kinds of command in a macOS executable.
const SYMBOLS: usize = 0x2;
const SEGMENT: usize = 0x19;
const SIGNATURE: usize = 0x1d;

fn little_endian(file: &[u8], place: usize) -> usize {
    u32::from_le_bytes(file[place..place + 4].try_into().unwrap()) as usize
}

fn big_endian(file: &[u8], place: usize) -> usize {
    u32::from_be_bytes(file[place..place + 4].try_into().unwrap()) as usize
}

/// The last command of a kind.
fn command(program: &[u8], kind: usize) -> Option<&[u8]> {
    let mut rest = &program[32..];
    let mut found = None;
    for _ in 0..little_endian(program, 16) {
        if little_endian(rest, 0) == kind {
            found = Some(rest);
        }
        rest = &rest[little_endian(rest, 4)..];
    }
    found
}

/// Checks what `codesign --strict` asks of a program: that no byte lies outside it, and that each page has its hash.
#[track_caller]
fn assert_is_whole(program: &[u8]) {
    let last_segment = command(program, SEGMENT).unwrap();
    assert_eq!(little_endian(last_segment, 40) + little_endian(last_segment, 48), program.len());
    assert!(little_endian(last_segment, 32) >= little_endian(last_segment, 48));

    let symbols = command(program, SYMBOLS).unwrap();
    let strings_end = little_endian(symbols, 16) + little_endian(symbols, 20);
    let Some(signature) = command(program, SIGNATURE) else { return assert_eq!(strings_end, program.len()) };
    let (signed, rest) = program.split_at(little_endian(signature, 8));
    assert_eq!(signed.len(), strings_end.next_multiple_of(16));
    assert_eq!(rest.len(), little_endian(signature, 12));
    assert_eq!([big_endian(rest, 0), big_endian(rest, 4)], [0xfade_0cc0, rest.len()]);

    let directory = &rest[big_endian(rest, 16)..];
    assert_eq!([big_endian(directory, 0), big_endian(directory, 4)], [0xfade_0c02, directory.len()]);
    let pages = signed.chunks(1 << directory[39]);
    assert_eq!([big_endian(directory, 28), big_endian(directory, 32)], [pages.len(), signed.len()]);
    assert_eq!(directory[big_endian(directory, 16)..], pages.flat_map(Hash::hash).collect::<Vec<_>>());
}

/// A program that a linker has made, marked as this version of the engine.
fn runtime_for_macos(processor: &str) -> Vec<u8> {
    let mut program = shipped_bytes(&format!("tests/macos/runtime-{processor}"));
    assert_is_whole(&program);
    let version = engine::session::ENGINE.as_bytes();
    let place = program.windows(8).position(|bytes| bytes == b"version.").unwrap();
    program[place..place + version.len()].copy_from_slice(version);
    program
}

#[test]
fn an_export_for_macos_has_its_game_under_a_valid_signature() {
    for (processor, is_signed) in [("arm64", true), ("x86_64", false)] {
        let project = Project::with(&[("main.lua", "print 'first'")]);
        project.write(".runtime", runtime_for_macos(processor));
        project.run("export main --out out/first --runtime .runtime").ok();

        // An export can itself be the runtime, and then loses its game.
        project.write("main.lua", "print 'other'");
        project.run("export main --out out/other --runtime out/first").ok();
        assert!(project.read_bytes("out/other").len().abs_diff(project.read_bytes("out/first").len()) <= 16);

        for (export, printed) in [("out/first", "first"), ("out/other", "other")] {
            let program = project.read_bytes(export);
            assert_is_whole(&program);
            assert_eq!(command(&program, SIGNATURE).is_some(), is_signed);
            let friend = Project::new();
            friend.write("game", program);
            friend.play_as("game", "GAME").wait(1).sees(printed);
        }
    }
}

#[test]
fn a_runtime_for_macos_that_is_cut_short_never_crashes_an_export() {
    let whole = runtime_for_macos("arm64");
    let project = Project::with(&[("main.lua", "print 'played'")]);
    for missing in [1, 400, 8000] {
        project.write(".runtime", &whole[..whole.len() - missing]);
        project.run("export main --out game --runtime .runtime").ok();
    }
    project.play_as("game", "GAME").wait(1).sees("played");
}

#[test]
fn the_data_of_all_games_can_be_kept_in_another_folder() {
    let project = Project::with(&[("main.lua", "engine.game { name = 'mine' } store.save('best', 7)")]);
    let mut command = project.command("run main.lua");
    command.env("ENGINE_DATA_HOME", "key");
    Run::of(command, "").ok();
    assert_has(&project.read("key/mine/best.yaml"), &["7"]);
    assert!(!project.path("home").exists());
}

#[test]
#[cfg(unix)]
fn python_finds_the_command_of_a_wheel_that_is_not_on_the_path() {
    use crate::support::{can_run, not_installed, shipped};

    let Some(()) = can_run("wheel", not_installed(&["python3"])) else { return };
    let project = Project::with(&[
        ("lib/engine_lua/__main__.py", &shipped("python/engine_lua/__main__.py")),
        ("lib/engine_lua-0.1.0.dist-info/RECORD", "engine_lua/__main__.py,,\n../my bin/engine,,\n"),
        ("my game.lua", "print(arg[1]) os.exit(3)"),
    ]);
    let run = || {
        let mut python = project.program("python3".as_ref(), "-m engine_lua run 'my game' -- 'a b'");
        python.env("PYTHONPATH", project.path("lib"));
        Run::of(python, "")
    };
    run().fails_with(&["Install engine-lua again"]);

    std::fs::create_dir(project.path("my bin")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_engine"), project.path("my bin/engine")).unwrap();
    let run = run();
    assert_eq!(run.status, 3);
    assert_eq!(run.out, "a b\n");
}
