// Generated from src/browser/protocol.rs by `UPDATE=1 cargo test protocol`. Do not edit.

/**
 * Each has the name of its request.
 */
export type Answer = { "watch": null } | { "is_variant": boolean } | { "verify": string } | { "unzip": Template } | { "zip": Bytes } | { "page": Page } | { "catalog": Catalog } | { "template": Template } | { "lint": Array<Mark> } | { "lesson": Lesson } | { "step_through": null } | { "course": null } | { "panel": Readout | null } | { "try_out": Mark | null } | { "tests": Array<TestList> } | { "test": Failure | null };

export type Button = "left" | "right" | "middle";

export type Bytes = Uint8Array<ArrayBuffer>;

export type Catalog = { games: Array<string>, courses: Array<CourseEntry>, functions: Array<Declaration>,
/**
 * The built-in pictures, which any project may draw.
 */
pictures: Files, };

/**
 * The files that were written, or with `null` deleted.
 */
export type Changes = { [key in string]: Bytes | null };

/**
 * What the panel's controls do.
 */
export type Control = "pause" | "step" | "slow" | { "seek": number } | "rerun" | "save_replay" | "screenshot" | { "evaluate": string };

export type CourseEntry = { name: string, title: string,
/**
 * Whether it is a teacher's, and not built in.
 */
is_given: boolean, };

/**
 * A function of the engine, for completions and the reference.
 */
export type Declaration = { name: string,
/**
 * Empty for a global.
 */
module: string, signature: string,
/**
 * Empty if it returns nothing.
 */
returns: string, about: string,
/**
 * A sentence for each table of options.
 */
options: Array<string>, example: string, };

export type ExerciseEntry = { title: string, file: string, done: boolean, part: number | null,
/**
 * Whether it is in the pupil's share.
 */
is_mine: boolean, };

export type Failure = { mark: Mark,
/**
 * As a terminal shows it.
 */
report: string, printed: string,
/**
 * The screen, when it is not the picture that was expected.
 */
screenshot: Screenshot | null, };

export type Field = {
/**
 * Left, top, width and height on the canvas, in points.
 */
area: [number, number, number, number], focused: boolean, secret: boolean, };

/**
 * By their path in the project. A game's saves are under `.data/`, and a course's progress under `.progress/`.
 */
export type Files = { [key in string]: Bytes };

/**
 * That of an exported page.
 */
export type Game = { main: string, files: Files, };

/**
 * A look at the running game, for a panel that the page draws.
 */
export type Glance = {
/**
 * A closed panel is told nothing.
 */
open: boolean,
/**
 * What to do first.
 */
controls: Array<Control>,
/**
 * The paths of the rows of variables that were opened or closed.
 */
toggled: Array<string>, };

export type Input = { "point": [number, number] } | { "press": Button } | { "release": Button } | { "wheel": [number, number] } | { "key_down": { key: string, code: string, } } | { "key_up": string | null } | { "text": string } | { "paste": string } | { "touch": [number, [number, number] | null] } | { "pad": [number, PadState | null] } | { "files": Changes } | "open_stepper" | { "install": { name: string, file: Bytes, } };

export type Lesson = { exercises: Array<ExerciseEntry>, current: number,
/**
 * The share that the pupil has taken.
 */
part: number | null, task: string, file: string,
/**
 * The script that shows the exercise, if there is one.
 */
play: string | null,
/**
 * Those that were asked for.
 */
hints: Array<string>, has_hint: boolean,
/**
 * Names the exercises that this check has taken the tick from.
 */
lost: string | null, verdict: Verdict, changes: Changes, };

/**
 * A fault, as an editor shows it.
 */
export type Mark = { file: string,
/**
 * 0 for the file as a whole.
 */
line: number, columns: [number, number] | null, severity: Severity, message: string, };

export type Needs = {
/**
 * The keys to offer on a touch screen.
 */
keys: Array<string>,
/**
 * The text fields in sight. A phone only opens its keyboard during a tap, so the page must know them before.
 */
fields: Array<Field>,
/**
 * Whether the console waits for a line.
 */
asking: boolean,
/**
 * Whether the game listens to what is typed.
 */
reads_text: boolean,
/**
 * Whether closing the page would lose something.
 */
at_stake: boolean,
/**
 * Whether the game would be much larger with the phone on its side.
 */
cramped: boolean, };

/**
 * The result of one test of an exercise.
 */
export type Outcome = {
/**
 * Empty when the checks could not even start.
 */
name: string, tags: Array<string>, failure: string | null,
/**
 * In a sentence, if the failure is an error in the pupil's code, and not a wrong result.
 */
error: string | null, };

/**
 * In the order of the Gamepad API's standard mapping.
 */
export type PadState = { buttons: Array<boolean>, axes: Array<number>, };

export type Page = { html: Bytes,
/**
 * What it leaves out, in words. It may be empty.
 */
omissions: string, };

/**
 * A move, or what a variant did to it.
 */
export type Played = { step: number, variant: string | null, text: string, };

/**
 * Each has the name of its request.
 */
export type PlayerAnswer = { "supply": null } | { "game": Game } | { "play": null } | { "tick": Ticked };

/**
 * What any page may ask. These are apart, so that a game's module has no code to read the others.
 */
export type PlayerRequest = { "supply": { name: string, packed: Bytes, } } | { "game": { zip: Bytes, } } | { "play": Start } | { "tick": Tick };

/**
 * All that the panel shows.
 */
export type Readout = { paused: boolean, slow: boolean,
/**
 * Whether playing on would drop the steps that came after.
 */
is_rewound: boolean,
/**
 * Whether it is a replay that is being watched, with no files behind it.
 */
is_replay: boolean,
/**
 * The step on show or on its way, and the last one that there is.
 */
now: number, last: number,
/**
 * How long the last steps took, in milliseconds, the latest first.
 */
times: Array<number>,
/**
 * In bytes.
 */
memory: number, variables: Array<Row>, moves: Array<Played>,
/**
 * The prompt's lines and their answers, each with whether it is an error.
 */
replies: Array<[string, boolean]>, };

/**
 * What only the workshop may ask.
 */
export type Request = { "watch": { name: string, replay: Bytes, } } | { "is_variant": { name: string, file: Bytes, } } | { "verify": { name: string, replay: Bytes, } } | { "unzip": { name: string, zip: Bytes, } } | { "zip": { main: string | null, is_game: boolean, files: Files, course?: string | null, } } | { "page": { main: string, files: Files, engine: Bytes, player: string, } } | { "catalog": Record<symbol, never> } | { "template": { name: string, } } | { "lint": { files: Files, } } | { "lesson": Study } | { "step_through": { course: string, files: Files, exercise: number, } } | { "course": { zip: Bytes, } } | { "panel": Glance } | { "try_out": { main: string, files: Files, } } | { "tests": { files: Files, } } | { "test": { file: number, test: number, } };

/**
 * A line of the tree of variables.
 */
export type Row = { path: string, depth: number, name: string, shown: string,
/**
 * `None` when there is nothing inside.
 */
open: boolean | null, };

export type Screenshot = {
/**
 * That of the expected picture.
 */
path: string, png: Bytes, };

export type Severity = "error" | "warning";

export type Start = { main: string, files: Files, seed: number, fixed_seed: boolean,
/**
 * In seconds since 1970.
 */
started: number,
/**
 * In seconds.
 */
utc_offset: number,
/**
 * Whether the page has no editor.
 */
plays_only: boolean,
/**
 * Whether it has none of the developer's tools either.
 */
locked: boolean,
/**
 * Whether the game is to play its console version, as under `engine run`.
 */
console: boolean,
/**
 * The options of `engine play`, as the JSON that its server gives.
 */
command_line?: string, };

export type Study = { course: string, files: Files,
/**
 * Without one, the first exercise that is left to do.
 */
current: number | null, wish: Wish, };

/**
 * What a project starts as.
 */
export type Template = { main: string | null, course: string | null, files: Files,
/**
 * The built-in files that it runs on, to be read, and copied if they are changed.
 */
given: Files, };

/**
 * The tests of one file.
 */
export type TestList = { file: string, tests: Array<string>,
/**
 * Why it does not load.
 */
failure: Failure | null, };

export type Tick = { inputs: Array<Input>, steps: number, pixels: [number, number],
/**
 * Pixels for each point.
 */
density: number,
/**
 * Whether fingers are the main way to point.
 */
touch: boolean,
/**
 * How many frames of sound are wanted.
 */
frames: number, };

export type Ticked = {
/**
 * Red, green, blue and opacity for each pixel, unless the picture is as it was.
 */
picture: Bytes | null,
/**
 * Left and right samples as 32-bit floats, unless they are all silent.
 */
sound: Bytes | null, printed: string,
/**
 * All that the console now holds, if `printed` does not lead to it: after a restart or a rewind.
 */
console: string | null, warnings: Array<Mark>, fault: Mark | null,
/**
 * A file that the game wants opened.
 */
edit: string | null, changes: Changes, downloads: Files, over: boolean,
/**
 * Whether a rewind is still on its way, and wants the next tick at once.
 */
catching_up: boolean, fullscreen: boolean,
/**
 * Whether the mouse's cursor shows over the game.
 */
cursor: boolean,
/**
 * A text to put on the clipboard.
 */
copied: string | null,
/**
 * Whether the stepper is open, which needs the whole page.
 */
stepping: boolean,
/**
 * Whether the picture already shows what is printed.
 */
is_console: boolean, needs: Needs, };

/**
 * The results of all the tests of an exercise.
 */
export type Verdict = { outcomes: Array<Outcome>, warnings: Array<string>,
/**
 * What the pupil's code printed as it loaded, then in the call that first failed, with what was typed. When all
 * is well, that call is the first to have printed.
 */
console: string, };

export type Wish = "check" | "advance" | "hint" | { "take_part": number };
