// Generated from src/browser/protocol.rs by `UPDATE=1 cargo test protocol`. Do not edit.

/**
 * Each has the name of its request.
 */
export type Answer = { "supply": null } | { "game": Game } | { "play": null } | { "watch": null } | { "tick": Ticked } | { "is_variant": boolean } | { "verify": string } | { "unzip": Template } | { "zip": Bytes } | { "page": Page } | { "catalog": Catalog } | { "template": Template } | { "lint": Array<Mark> } | { "lesson": Lesson } | { "step_through": null };

export type Button = "left" | "right" | "middle";

export type Bytes = Uint8Array<ArrayBuffer>;

export type Catalog = { games: Array<string>, courses: Array<CourseEntry>, functions: Array<Declaration>, };

/**
 * The files that were written, or with `null` deleted.
 */
export type Changes = { [key in string]: Bytes | null };

export type CourseEntry = { name: string, title: string, };

/**
 * A function of the engine, for completions.
 */
export type Declaration = { name: string, signature: string, about: string, example: string, };

export type Envelope = { lang: Lang, request: Request, };

export type ExerciseEntry = { title: string, file: string, done: boolean, };

/**
 * By their path in the project. A game's saves are under `.data/`, and a course's progress under `.progress/`.
 */
export type Files = { [key in string]: Bytes };

/**
 * That of an exported page.
 */
export type Game = { main: string, files: Files, };

export type Input = { "point": [number, number] } | { "press": Button } | { "release": Button } | { "wheel": [number, number] } | { "key_down": { key: string, code: string, } } | { "key_up": string | null } | { "text": string } | { "paste": string } | { "touch": [number, [number, number] | null] } | { "pad": [number, PadState | null] } | { "files": Changes } | "open_stepper" | { "install": { name: string, file: Bytes, } };

export type Lang = "fr" | "en";

export type Lesson = { exercises: Array<ExerciseEntry>, current: number, task: string, file: string,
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

export type Outcome = {
/**
 * Empty when the checks could not even start.
 */
name: string, tags: Array<string>, failure: string | null, };

/**
 * In the order of the Gamepad API's standard mapping.
 */
export type PadState = { buttons: Array<boolean>, axes: Array<number>, };

export type Page = { html: Bytes,
/**
 * What it leaves out, in words. It may be empty.
 */
omissions: string, };

export type Reply = { "answer": Answer } | { "error": string };

export type Request = { "supply": { name: string, packed: Bytes, } } | { "game": { zip: Bytes, } } | { "play": Start } | { "watch": { name: string, replay: Bytes, } } | { "tick": Tick } | { "is_variant": { name: string, file: Bytes, } } | { "verify": { name: string, replay: Bytes, } } | { "unzip": { name: string, zip: Bytes, } } | { "zip": { main: string | null, is_game: boolean, files: Files, } } | { "page": { main: string, files: Files, engine: Bytes, player: string, } } | { "catalog": Record<symbol, never> } | { "template": { name: string, } } | { "lint": { files: Files, } } | { "lesson": Study } | { "step_through": { course: string, files: Files, exercise: number, } };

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
locked: boolean, };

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

export type Tick = { inputs: Array<Input>, steps: number, pixels: [number, number],
/**
 * Pixels for each point.
 */
density: number,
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
sound: Bytes | null, printed: string, warnings: Array<Mark>, fault: Mark | null,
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
is_console: boolean,
/**
 * Whether the game is wider than it is tall.
 */
wide: boolean, };

export type Verdict = { outcomes: Array<Outcome>, warnings: Array<string>,
/**
 * What the pupil's code printed as it loaded, then in the call that first failed, with what was typed. When all
 * is well, that call is the first to have printed.
 */
console: string, };

export type Wish = "check" | "advance" | "hint";
