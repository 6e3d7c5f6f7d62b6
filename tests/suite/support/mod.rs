//! What the tests stand on: a scratch project, the real binary, and a game driven as a user would.

mod formats;
mod game;
pub mod room;
mod tools;
mod waiting;
mod window;
mod x;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use engine::project::tree::files_under;
use engine::school::Course;
pub use formats::{packed, plain_png, png, unpacked, unzipped, wav, zipped, zipped_bytes, zipped_folder};
pub use game::Game;
pub use tools::{can_run, needs_player, not_installed};
pub use waiting::{happens, until};
pub use window::Desktop;

/// A busy test machine must not run into the time limit. A test of the limit names its own.
pub const PATIENT: (&str, &str) = ("--time-limit", "120");

/// An empty folder to play in. Saves go to its `data/`.
pub struct Project {
    root: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Project {
        Project { root: tempfile::tempdir().unwrap() }
    }

    pub fn with(files: &[(&str, &str)]) -> Project {
        let project = Project::new();
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A project that holds a copy of a folder of the repository.
    pub fn copy_of(folder: &str) -> Project {
        let project = Project::new();
        let root = repository(folder);
        for file in files_under(&root, 8) {
            let path = file.strip_prefix(&root).unwrap().to_str().unwrap();
            project.write(path, std::fs::read(&file).unwrap());
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn read_bytes(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.path(path)).unwrap()
    }

    /// Stands in for the system's editor and browser, in a window test. `script` gets the file or address as `$1`.
    #[cfg(unix)]
    pub fn set_opener(&self, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write("bin/xdg-open", format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.path("bin/xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// The real binary, in English, with no display, and with the project as its home.
    pub fn command(&self, line: &str) -> Command {
        self.program(Path::new(env!("CARGO_BIN_EXE_engine")), line)
    }

    pub fn program(&self, program: &Path, line: &str) -> Command {
        let mut command = Command::new(program);
        let mut words = words(line);
        let is_timed = matches!(words[..], ["run" | "play" | "test" | "learn" | "grade" | "arena", ..]);
        if (is_timed || words.contains(&"--variants")) && !line.contains(PATIENT.0) {
            words.splice(1..1, [PATIENT.0, PATIENT.1]);
        }
        command.args(words).current_dir(self.root.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("LANGUAGE");
        command.env("LC_ALL", "C").env("HOME", self.path("home")).env("XDG_DATA_HOME", self.path("home"));
        if !cfg!(target_os = "linux") {
            command.env("ENGINE_DATA_HOME", self.path("home/engine"));
        }
        command
    }

    /// Exports a game behind a stand-in for the engine, which is quick to write. Returns what the command said.
    pub fn export_pack(&self, line: &str) -> String {
        self.write(".runtime", format!("Lua 5.4 {}", engine::session::ENGINE));
        self.run(&format!("export {line} --runtime .runtime")).ok()
    }

    pub fn run(&self, line: &str) -> Run {
        self.run_with_input(line, "")
    }

    /// Plays a game in the terminal, with one line of input for each entry between commas.
    pub fn in_console(&self, game: &str, options: &str, entries: &str) -> Run {
        let line = format!("run {game}.lua --seed 1 --data-dir data {options}");
        self.run_with_input(&line, &(entries.replace(',', "\n") + "\n"))
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Run {
        Run::of(self.command(line), input)
    }
}

impl Run {
    pub fn of(mut command: Command, input: &str) -> Run {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A program may end without reading all of it.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        };
        assert!(!run.err.contains("panicked"), "{}", run.err);
        run
    }

    /// What was printed, by a run that went well and had nothing to warn of.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""), "after printing:\n{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn fails_with(&self, parts: &[&str]) {
        assert_eq!(self.status, 1, "{self:?}");
        assert_has(&self.err, parts);
    }
}

/// Splits a command line at spaces, except between single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// Returns a function that picks, of an English and a French text, the one in this language.
pub fn translator(lang: &str) -> impl Fn(&'static str, &'static str) -> &'static str {
    move |english, french| if lang == "fr" { french } else { english }
}

/// Runs a script with `engine run`, and returns its result.
pub fn script(source: &str) -> Run {
    script_with(source, "--seed 1")
}

pub fn script_with(source: &str, options: &str) -> Run {
    Project::with(&[("main.lua", source)]).run(&format!("run main.lua --data-dir data {options}"))
}

/// Plays a script in this process.
#[track_caller]
pub fn start(source: &str) -> Game {
    Project::with(&[("main.lua", source)]).play("main.lua")
}

/// A file or folder of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn shipped(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap()
}

pub fn shipped_bytes(path: &str) -> Vec<u8> {
    std::fs::read(repository(path)).unwrap()
}

/// A built-in course. A busy test machine must not run into its time limit.
pub fn patient_course(name: &str) -> Course {
    Course::find(name, Some(60.0)).unwrap()
}

/// `text` with its one `from` replaced.
#[track_caller]
pub fn edited(text: &str, from: &str, to: &str) -> String {
    assert_eq!(text.matches(from).count(), 1, "{from:?} must occur once in:\n{text}");
    text.replace(from, to)
}
