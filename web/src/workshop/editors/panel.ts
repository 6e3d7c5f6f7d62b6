// What an editor of one file is, and what it can ask of the workshop.
import type { Bytes, Changes } from "../../protocol";
import type { Usage } from "./usage";

/** The open project, as the editors see it. */
export interface Workspace {
  /** The user's own files. */
  paths(): string[];
  /** Those, and the built-in ones. */
  allPaths(): string[];
  read(path: string): Bytes | undefined;
  /** The file that the game would draw, which may be one of the engine's own. */
  picture(path: string): Bytes | undefined;
  /** Keeps the changes at once, and gives them to the game after `delay` milliseconds. */
  change(changes: Changes, delay: number): void;
  /** The script that is played. */
  main(): string | null;
  show(path: string): void;
}

/** The file that a panel edits. */
export interface OpenFile {
  readonly path: string;
  readonly workspace: Workspace;
  /** Saves, as one step to undo. With `isUnfinished`, the next save belongs to the same step. */
  save(bytes: Bytes, isUnfinished?: boolean): void;
  /** Ends an unfinished step, with the file as it is. */
  finish(): void;
}

export interface Panel {
  readonly element: HTMLElement;
  /** Its buttons for the toolbar, which also has undo and redo. */
  readonly tools: HTMLElement[];
  /** Where undo and redo go in a narrow pane, if the toolbar is full. */
  readonly shelf?: HTMLElement;
  /** Called when the pane becomes narrow, or wide. */
  arrange?(isNarrow: boolean): void;
  /** Shows these contents: at first, after an undo, and after a change from outside. Throws a `Refusal` if it cannot. */
  load(bytes: Bytes): void;
  /** The Lua that uses the file, fitted to the game's script. */
  usage(script: string): Usage;
  focus(): void;
  /** What other files need to keep working, when this one goes from the first contents to the second. */
  consequences?(before: Bytes, after: Bytes): Changes;
  /** Whether it has a use for this key, pressed anywhere in it but in a field. */
  key?(event: KeyboardEvent): boolean;
  /** Called when it comes into sight, and when another file may have changed. */
  refresh?(): void;
  /** Called when it goes out of sight. */
  leave?(): void;
}
