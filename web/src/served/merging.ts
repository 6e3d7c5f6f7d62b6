// Joins two edits of one text, when they are to different lines.
import { diff3Merge } from "node-diff3";
import type { Bytes } from "../protocol";
import { savedLike, textOf } from "../text";

/** The search for what two texts share may take the square of this. */
const MOST_LINES = 5000;

/** What `start` becomes with both edits, saved as `theirs` is. Nothing if they touch. */
export function merged(start: Bytes, mine: Bytes, theirs: Bytes): Bytes | undefined {
  const lines = (bytes: Bytes) => textOf(bytes).split("\n");
  const versions = [lines(mine), lines(start), lines(theirs)] as const;
  if (versions.some(({ length }) => length > MOST_LINES)) return;
  const regions = diff3Merge(...versions);
  if (regions.some(({ conflict }) => conflict)) return;
  return savedLike(theirs, regions.flatMap(({ ok }) => ok ?? []).join("\n"));
}
