// Follows a pupil's checks, to tell the teacher where they are.
import type { Bytes, Lesson, Mark } from "../protocol";
import type { Activity } from "./messages";

const MINUTE = 60_000;
/** In characters. The server keeps no more. */
const LONGEST = 300;

/** JSON would send half of a surrogate pair, and the server would refuse it. */
const shortened = (text: string) => text.slice(0, LONGEST).replace(/\p{Surrogate}/gu, "");

export class ActivityLog {
  #lesson: Lesson | undefined;
  #error: string | null = null;
  /** The exercise's file when the pupil came to it. A test that fails before any edit is no mistake of theirs. */
  #found: Bytes | undefined;
  #hasTried = false;
  /** The most tests of this exercise that have passed at once. Breaking one and mending it is no advance. */
  #best = 0;
  #advanced = 0;

  /** `file` is that of the exercise, and `now` is in milliseconds. */
  noteLesson(lesson: Lesson, file: Bytes | undefined, now: number): void {
    const passed = lesson.verdict.outcomes.filter(({ failure }) => failure === null).length;
    const isAnother = lesson.current !== this.#lesson?.current;
    const wasDone = this.#lesson?.exercises[lesson.current]?.done;
    if (isAnother) {
      this.#found = file;
      this.#hasTried = false;
      this.#best = 0;
    }
    if (isAnother || wasDone || passed > this.#best) this.#advanced = now;
    this.#best = Math.max(this.#best, passed);
    this.#hasTried ||= file !== this.#found;
    this.#lesson = lesson;
  }

  noteProblem(worst: Mark | undefined): void {
    this.#error = worst?.severity === "error" ? shortened(worst.message) : null;
  }

  /** Nothing before the first check. */
  read(now: number): Activity | null {
    if (!this.#lesson) return null;
    const { exercises, current, verdict } = this.#lesson;
    const failures = verdict.outcomes.filter(({ failure }) => failure !== null);
    const [first] = failures;
    return {
      done: exercises.map(({ done }) => done),
      exercise: current,
      passed: verdict.outcomes.length - failures.length,
      tests: verdict.outcomes.length,
      failing: first && this.#hasTried ? shortened(first.name || (first.failure ?? "")) : null,
      error: this.#error ?? (first?.error && this.#hasTried ? shortened(first.error) : null),
      // A machine's clock may be set at any time.
      stalled: first ? Math.min(Math.max(0, Math.floor((now - this.#advanced) / MINUTE)), 999) : 0,
    };
  }
}
