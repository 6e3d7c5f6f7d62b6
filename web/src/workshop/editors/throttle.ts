// Saving in the middle of a stroke, so that the game follows it.

/** In milliseconds. */
const SHORTEST_REST = 100;
/** Saving takes at most one part in this many of the time, however large the file. */
const SHARE = 8;

export class Throttle {
  #notBefore = 0;

  /** Does nothing if the last run was too recent. */
  run(action: () => void): void {
    const start = performance.now();
    if (start < this.#notBefore) return;
    action();
    const end = performance.now();
    this.#notBefore = end + Math.max(SHORTEST_REST, SHARE * (end - start));
  }
}
