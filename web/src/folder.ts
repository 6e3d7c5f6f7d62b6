// What the pages need of a place that keeps files.
import type { Changes, Files } from "./protocol";

export interface Folder {
  readonly files: Files;
  /** Called with what someone else has changed, once `files` has it. */
  onForeignChange: (changes: Changes) => void;
  /** `files` has the changes when this returns. */
  change(changes: Changes): void;
}
