// Tests wait for a state, and never for a time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** In milliseconds. */
export const PATIENCE = 60_000;

/** Returns the first true value of `check`. `what` gives the words for a failure. */
export async function until(what, check) {
  for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(30)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(`never happened: ${what()}`);
}
