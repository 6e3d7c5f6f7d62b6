//! What a page may ask of the engine, and what it gets back. `web/src/protocol.ts` is generated from these types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bytes::{Borrowed, Bytes};
use super::needs::Needs;
use crate::explain::{Fault, Lang};
use crate::project::{Shelf, Tree};
use crate::runtime;
use crate::school::Verdict;
use crate::studio::{Control, Reading, Readout};

#[derive(Deserialize)]
pub struct Envelope<Asked> {
    pub lang: Lang,
    pub request: Asked,
}

/// What any page may ask. These are apart, so that a game's module has no code to read the others.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PlayerRequest {
    Supply { name: String, packed: Bytes },
    Game { zip: Bytes },
    Play(Start),
    Tick(Tick),
}

/// Each has the name of its request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PlayerAnswer<'a> {
    Supply(()),
    Game(Game),
    Play(()),
    Tick(Box<Ticked<'a>>),
}

/// What only the workshop may ask.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Watch {
        name: String,
        replay: Bytes,
    },
    IsVariant {
        name: String,
        file: Bytes,
    },
    Verify {
        name: String,
        replay: Bytes,
    },
    Unzip {
        name: String,
        zip: Bytes,
    },
    Zip {
        main: Option<String>,
        is_game: bool,
        files: Files,
        #[cfg_attr(test, ts(optional = nullable))]
        course: Option<String>,
    },
    Page {
        main: String,
        files: Files,
        engine: Bytes,
        player: String,
    },
    Catalog {},
    Template {
        name: String,
    },
    Lint {
        files: Files,
    },
    Lesson(Study),
    StepThrough {
        course: String,
        files: Files,
        exercise: usize,
    },
    /// A teacher's course, for the requests that follow.
    Course {
        zip: Bytes,
    },
    Panel(Glance),
    /// Starts the game out of sight, and gives what stops it.
    TryOut {
        main: String,
        files: Files,
    },
    /// Lists the tests, and keeps the files for `test`.
    Tests {
        files: Files,
    },
    /// By its position in that list.
    Test {
        file: usize,
        test: usize,
    },
}

/// Each has the name of its request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Watch(()),
    IsVariant(bool),
    Verify(String),
    Unzip(Template),
    Zip(Bytes),
    Page(Page),
    Catalog(Catalog),
    Template(Template),
    Lint(Vec<Mark>),
    Lesson(Box<Lesson>),
    StepThrough(()),
    Course(()),
    Panel(Option<Readout>),
    TryOut(Option<Mark>),
    Tests(Vec<TestList>),
    Test(Option<Failure>),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply<Answered> {
    Answer(Answered),
    Error(String),
}

/// By their path in the project. A game's saves are under `.data/`, and a course's progress under `.progress/`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Files(BTreeMap<String, Bytes>);

impl Files {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Files {
        Files(files.into_iter().map(|(path, bytes)| (path, Bytes(bytes))).collect())
    }

    pub fn into_tree(self) -> Tree {
        self.0.into_iter().map(|(path, bytes)| (path, bytes.0)).collect()
    }
}

/// The files that were written, or with `null` deleted.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Changes(pub BTreeMap<String, Option<Bytes>>);

impl Changes {
    /// Those made since this was last asked.
    pub fn take_from(shelf: &Shelf) -> Changes {
        let changes = shelf.take_changes().into_iter();
        Changes(changes.map(|(path, bytes)| (path, bytes.map(|bytes| Bytes(bytes.to_vec())))).collect())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub html: Bytes,
    /// What it leaves out, in words. It may be empty.
    pub omissions: String,
}

/// That of an exported page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Game {
    pub main: String,
    pub files: Files,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    pub main: String,
    pub files: Files,
    pub seed: i64,
    pub fixed_seed: bool,
    /// In seconds since 1970.
    pub started: i64,
    /// In seconds.
    pub utc_offset: i64,
    /// Whether the page has no editor.
    #[serde(default)]
    pub plays_only: bool,
    /// Whether it has none of the developer's tools either.
    #[serde(default)]
    pub locked: bool,
    /// Whether the game is to play its console version, as under `engine run`.
    #[serde(default)]
    pub console: bool,
    /// The options of `engine play`, as the JSON that its server gives.
    #[cfg_attr(test, ts(optional))]
    pub command_line: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Left,
    Right,
    Middle,
}

impl From<Button> for runtime::Button {
    fn from(button: Button) -> runtime::Button {
        match button {
            Button::Left => runtime::Button::Left,
            Button::Right => runtime::Button::Right,
            Button::Middle => runtime::Button::Middle,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// In pixels.
    Point([f32; 2]),
    Press(Button),
    Release(Button),
    Wheel(f64, f64),
    KeyDown {
        key: String,
        code: String,
    },
    /// With no code, every key.
    KeyUp(Option<String>),
    Text(String),
    Paste(String),
    /// A finger's number, and the pixel that it is on, or `null` once it is lifted.
    Touch(u32, Option<[f32; 2]>),
    /// A pad's `index`, and what it holds, or `null` once it is unplugged.
    Pad(usize, Option<PadState>),
    Files(Changes),
    OpenStepper,
    /// A variant to install. The file that this writes is among the tick's changes.
    Install {
        name: String,
        file: Bytes,
    },
}

/// In the order of the Gamepad API's standard mapping.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PadState {
    pub buttons: Vec<bool>,
    pub axes: Vec<f32>,
}

impl From<PadState> for Reading {
    fn from(PadState { buttons, axes }: PadState) -> Reading {
        use runtime::PadButton::*;
        let standard =
            [A, B, X, Y, Lb, Rb, Lt, Rt, Back, Start, LeftStick, RightStick, Up, Down, Left, Right];
        let held =
            standard.into_iter().zip(buttons).filter_map(|(button, is_down)| is_down.then_some(button));
        let axis = |index: usize| axes.get(index).copied().unwrap_or(0.0);
        Reading { held: held.collect(), sticks: [[axis(0), axis(1)], [axis(2), axis(3)]] }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tick {
    pub inputs: Vec<Input>,
    pub steps: u32,
    pub pixels: (u16, u16),
    /// Pixels for each point.
    pub density: f32,
    /// Whether fingers are the main way to point.
    #[serde(default)]
    pub touch: bool,
    /// How many frames of sound are wanted.
    pub frames: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticked<'a> {
    /// Red, green, blue and opacity for each pixel, unless the picture is as it was.
    #[cfg_attr(test, ts(as = "Option<Bytes>"))]
    pub picture: Option<Borrowed<'a>>,
    /// Left and right samples as 32-bit floats, unless they are all silent.
    pub sound: Option<Bytes>,
    pub printed: String,
    /// All that the console now holds, if `printed` does not lead to it: after a restart or a rewind.
    pub console: Option<String>,
    pub warnings: Vec<Mark>,
    pub fault: Option<Mark>,
    /// A file that the game wants opened.
    pub edit: Option<String>,
    pub changes: Changes,
    pub downloads: Files,
    pub over: bool,
    /// Whether a rewind is still on its way, and wants the next tick at once.
    pub catching_up: bool,
    pub fullscreen: bool,
    /// Whether the mouse's cursor shows over the game.
    pub cursor: bool,
    /// A text to put on the clipboard.
    pub copied: Option<String>,
    /// Whether the stepper is open, which needs the whole page.
    pub stepping: bool,
    /// Whether the picture already shows what is printed.
    pub is_console: bool,
    pub needs: Needs,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
}

/// A fault, as an editor shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mark {
    file: String,
    /// 0 for the file as a whole.
    line: usize,
    columns: Option<[usize; 2]>,
    severity: Severity,
    message: String,
}

impl Mark {
    pub fn new(fault: &Fault, severity: Severity, lang: Lang) -> Mark {
        let spot = fault.spot.as_ref();
        let underline = spot.and_then(|spot| spot.underline.as_ref());
        Mark {
            file: spot.map(|spot| spot.file.clone()).unwrap_or_default(),
            line: spot.map_or(0, |spot| spot.line),
            columns: underline.map(|range| [range.start, range.end]),
            severity,
            message: fault.summary(lang),
        }
    }
}

/// What a project starts as.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Template {
    pub main: Option<String>,
    pub course: Option<String>,
    pub files: Files,
    /// The built-in files that it runs on, to be read, and copied if they are changed.
    pub given: Files,
}

/// A function of the engine, for completions and the reference.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Declaration {
    pub name: String,
    /// Empty for a global.
    pub module: String,
    pub signature: String,
    /// Empty if it returns nothing.
    pub returns: String,
    pub about: String,
    /// A sentence for each table of options.
    pub options: Vec<String>,
    pub example: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CourseEntry {
    pub name: String,
    pub title: String,
    /// Whether it is a teacher's, and not built in.
    pub is_given: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    pub games: Vec<String>,
    pub courses: Vec<CourseEntry>,
    pub functions: Vec<Declaration>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Check,
    Advance,
    Hint,
    /// One share of the course, or with 0 all of it.
    TakePart(u64),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Study {
    pub course: String,
    pub files: Files,
    /// Without one, the first exercise that is left to do.
    pub current: Option<usize>,
    pub wish: Wish,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseEntry {
    pub title: String,
    pub file: String,
    pub done: bool,
    pub part: Option<u64>,
    /// Whether it is in the pupil's share.
    pub is_mine: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    pub exercises: Vec<ExerciseEntry>,
    pub current: usize,
    /// The share that the pupil has taken.
    pub part: Option<u64>,
    pub task: String,
    pub file: String,
    /// The script that shows the exercise, if there is one.
    pub play: Option<String>,
    /// Those that were asked for.
    pub hints: Vec<String>,
    pub has_hint: bool,
    /// Names the exercises that this check has taken the tick from.
    pub lost: Option<String>,
    pub verdict: Verdict,
    pub changes: Changes,
}

/// A look at the running game, for a panel that the page draws.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Glance {
    /// A closed panel is told nothing.
    pub open: bool,
    /// What to do first.
    pub controls: Vec<Control>,
    /// The paths of the rows of variables that were opened or closed.
    pub toggled: Vec<String>,
}

/// The tests of one file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestList {
    pub file: String,
    pub tests: Vec<String>,
    /// Why it does not load.
    pub failure: Option<Failure>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failure {
    pub mark: Mark,
    /// As a terminal shows it.
    pub report: String,
    pub printed: String,
    /// The screen, when it is not the picture that was expected.
    pub screenshot: Option<Screenshot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screenshot {
    /// That of the expected picture.
    pub path: String,
    pub png: Bytes,
}
