// Tells a save that has written over the page's edits from one that builds on them.
import type { Bytes } from "../protocol";
import { textOf } from "../text";

/** Whether `theirs` has nothing of the edits that led from `start` to `mine`, as when an editor saves an old copy. */
export function undoes(start: Bytes, mine: Bytes, theirs: Bytes): boolean {
  const lines = (bytes: Bytes) => new Set(textOf(bytes).split("\n"));
  const before = lines(start);
  const edited = lines(mine);
  const after = lines(theirs);
  const added = [...edited].filter((line) => line.trim() && !before.has(line));
  const removed = [...before].filter((line) => !edited.has(line));
  return added.length > 0 && !added.some((line) => after.has(line)) && removed.every((line) => after.has(line));
}
