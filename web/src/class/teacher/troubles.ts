// Who needs the teacher, and what most of the room gets wrong.
import type { Pupil } from "./state";

/** In minutes with no further test passed. */
export const STUCK_AFTER = 5;

export interface Trouble {
  /** An error in the code, or the name of a test. */
  message: string;
  /** That of the test. An error is the same in any exercise. */
  exercise: number | null;
  pupils: Pupil[];
}

export const isStuck = ({ is_here, activity }: Pupil): boolean => is_here && activity.stalled >= STUCK_AFTER;

/** The first to have asked comes first. */
export function asking(pupils: Pupil[]): Pupil[] {
  const raised = pupils.filter(({ asked, is_here }) => asked !== null && is_here);
  return raised.sort((one, other) => (one.asked ?? 0) - (other.asked ?? 0));
}

/** Those who do not ask, the longest stuck first. */
export function stuck(pupils: Pupil[]): Pupil[] {
  const silent = pupils.filter((pupil) => isStuck(pupil) && pupil.asked === null);
  return silent.sort((one, other) => other.activity.stalled - one.activity.stalled);
}

/** The commonest first. Each pupil who is here counts once: for their error, or else for the test that they fail. */
export function troubles(pupils: Pupil[]): Trouble[] {
  const found = new Map<string, Trouble>();
  for (const pupil of pupils.filter(({ is_here }) => is_here)) {
    const { error, failing, exercise } = pupil.activity;
    const message = error ?? failing;
    if (!message) continue;
    // One mistake is on another line in each file.
    const key = error ? error.replace(/\d+/g, "0") : `${exercise} ${failing}`;
    const trouble = found.get(key) ?? { message, exercise: error ? null : exercise, pupils: [] };
    trouble.pupils.push(pupil);
    found.set(key, trouble);
  }
  return [...found.values()].sort((one, other) => other.pupils.length - one.pupils.length);
}
