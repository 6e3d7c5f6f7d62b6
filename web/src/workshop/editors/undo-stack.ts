// Undo and redo, as the contents that a file has had. So every action of every editor can be undone, and exactly.
import type { Bytes } from "../../protocol";

const MOST_STEPS = 200;
const MOST_BYTES = 32 << 20;

export class UndoStack {
  readonly #past: Bytes[] = [];
  #future: Bytes[] = [];
  #isUnfinished = false;

  constructor(public present: Bytes) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** After an unfinished step, such as a stroke under way, the next one takes its place. */
  add(bytes: Bytes, isUnfinished = false): void {
    if (!this.#isUnfinished) this.#past.push(this.present);
    this.present = bytes;
    this.#isUnfinished = isUnfinished;
    this.#future = [];
    const size = () => this.#past.reduce((sum, step) => sum + step.length, 0);
    while (this.#past.length > MOST_STEPS || (this.#past.length > 1 && size() > MOST_BYTES)) this.#past.shift();
  }

  /** Ends the step under way. One that has come back to where it started is dropped. */
  finish(isSame: (a: Bytes, b: Bytes) => boolean): void {
    const last = this.#past.at(-1);
    if (this.#isUnfinished && last && isSame(last, this.present)) this.#past.pop();
    this.#isUnfinished = false;
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Bytes[], to: Bytes[]): void {
    const bytes = from.pop();
    if (!bytes) return;
    to.push(this.present);
    this.present = bytes;
    this.#isUnfinished = false;
  }
}
