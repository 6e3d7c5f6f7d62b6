// What may be asked of the engine. src/browser/ answers.

export type Bytes = Uint8Array<ArrayBuffer>;
/** By their path in the project. A game's saves are under `.data/`, and a course's progress under `.progress/`. */
export type Files = Record<string, Bytes>;
/** `null` deletes. */
export type Changes = Record<string, Bytes | null>;
export type Button = "left" | "right" | "middle";

export type Input =
  | { point: [number, number] }
  | { press: Button }
  | { release: Button }
  | { wheel: [number, number] }
  | { key_down: { key: string; code: string } }
  | { key_up: string | null }
  | { text: string }
  | { files: Changes };

export interface Mark {
  file: string;
  /** 0 for the file as a whole. */
  line: number;
  columns: [number, number] | null;
  severity: "error" | "warning";
  message: string;
}

export interface Ticked {
  picture: Bytes | null;
  sound: Bytes | null;
  printed: string;
  warnings: Mark[];
  fault: Mark | null;
  /** A file that the game wants opened. */
  edit: string | null;
  changes: Changes;
  downloads: Files;
  over: boolean;
  fullscreen: boolean;
  /** Whether the game is wider than it is tall. */
  wide: boolean;
}

export interface Template {
  main: string | null;
  course: string | null;
  files: Files;
  /** The built-in files that it runs on. */
  given: Files;
}

export interface Declaration {
  name: string;
  signature: string;
  about: string;
  example: string;
}

export interface Catalog {
  games: string[];
  courses: { name: string; title: string }[];
  functions: Declaration[];
}

export type Wish = "check" | "advance" | "hint";

export interface Lesson {
  exercises: { title: string; done: boolean }[];
  current: number;
  task: string;
  file: string;
  play: string | null;
  hints: string[];
  has_hint: boolean;
  verdict: { outcomes: { name: string; failure: string | null }[]; warnings: string[] };
  changes: Changes;
}

export interface Requests {
  play(start: {
    main: string;
    files: Files;
    seed: number;
    fixed_seed: boolean;
    started: number;
    utc_offset: number;
  }): null;
  watch(replay: { name: string; replay: Bytes }): null;
  tick(tick: { inputs: Input[]; steps: number; pixels: [number, number]; density: number; frames: number }): Ticked;
  verify(replay: { name: string; replay: Bytes }): string;
  unzip(zip: { name: string; zip: Bytes }): Template;
  zip(project: { main: string | null; is_game: boolean; files: Files }): Bytes;
  page(game: { main: string; files: Files; engine: Bytes; player: string }): Bytes;
  catalog(nothing: object): Catalog;
  template(template: { name: string }): Template;
  lint(project: { files: Files }): Mark[];
  lesson(study: { course: string; files: Files; current: number | null; wish: Wish }): Lesson;
}

/** From the worker. An empty one only says that it is alive. */
export interface Reply {
  value?: unknown;
  error?: string;
  /** The module cannot be used again. */
  crash?: string;
}
