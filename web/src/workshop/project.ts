// One project: its files and their history, wherever they are kept.
import type { Folder } from "../folder";
import type { Bytes, Files } from "../protocol";
import { textOf } from "../text";
import { History } from "./history";

/** What is known of a project besides its files. */
export interface Card {
  version: 1;
  main: string | null;
  course: string | null;
  /** The file in the editor. */
  open?: string;
  /** When it was last in use, in milliseconds. */
  used: number;
}

export interface ProjectParts {
  id: string;
  name: string;
  card: Card;
  folder: Folder;
  /** Where its history is kept. It must be another folder than that of its files. */
  versions: Folder;
  /** The built-in game or example that it mods. */
  base?: string;
  /** The built-in files that it runs on, which a file of its own replaces. */
  given?: Files;
  /** What a course starts with, and puts back if it is deleted. */
  starters?: Files;
  /** Keeps the card, which has changed. */
  keepCard: (card: Card) => void;
}

/** A file may be called "constructor". */
const withoutPrototype = (files: Files = {}): Files => Object.assign(Object.create(null), files);

export class Project {
  readonly id: string;
  readonly card: Card;
  /** What is changed through it goes into the history. */
  readonly folder: Folder;
  readonly history: History;
  readonly base: string | undefined;
  readonly given: Files;
  readonly starters: Files;
  name: string;
  isErased = false;
  readonly #keepCard: (card: Card) => void;

  constructor(parts: ProjectParts) {
    this.id = parts.id;
    this.name = parts.name;
    this.card = parts.card;
    this.base = parts.base;
    this.given = withoutPrototype(parts.given);
    this.starters = withoutPrototype(parts.starters);
    this.history = new History(parts.folder, parts.versions, this.given);
    this.folder = this.history;
    this.#keepCard = parts.keepCard;
  }

  get files(): Files {
    return this.folder.files;
  }

  /** Those to show: not the saves. */
  get paths(): string[] {
    return Object.keys(this.files).filter((path) => !path.startsWith("."));
  }

  /** Those of its own files, saves included, and of the built-in ones. */
  get takenPaths(): string[] {
    return Object.keys({ ...this.given, ...this.files });
  }

  read(path: string): Bytes | undefined {
    return this.files[path] ?? this.given[path];
  }

  /** With plain line ends. It is empty if there is no such file. */
  text(path: string): string {
    return textOf(this.read(path) ?? new Uint8Array());
  }

  /** The path of a file as an error names it. */
  locate(file: string): string {
    return file.replace(/^<engine>\/(scripts\/(examples\/)?)?/, "");
  }

  /** To be called after a change to the card. */
  remember(): void {
    if (this.isErased) return;
    this.card.used = Date.now();
    this.#keepCard(this.card);
  }
}
