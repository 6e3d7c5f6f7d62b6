// A folder that keeps what its files were before they changed.
import { sameBytes } from "../bytes";
import type { Folder } from "../folder";
import type { Bytes, Changes, Files } from "../protocol";
import { sortOf } from "./endings";

/** What ended a version. One that an ordinary edit ended may be thinned out, and the others are kept for longer. */
export type Cause = "edited" | "replaced" | "deleted" | "restored";

export interface Version {
  /** Its name among the versions: `1/TIME/CAUSE/PATH`, where 1 is that of the format. */
  key: string;
  path: string;
  /** When the file stopped being so, in milliseconds. */
  time: number;
  cause: Cause;
  bytes: Bytes;
}

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** From each age on, a file keeps one ordinary version for each period. */
const THINNING = [
  { age: 7 * DAY, period: DAY },
  { age: DAY, period: HOUR },
  { age: HOUR, period: 10 * MINUTE },
  { age: 10 * MINUTE, period: MINUTE },
];
/** In bytes: all the versions of a project, and one of them. */
export const BUDGET = 32 << 20;
const LARGEST_VERSION = 16 << 20;
/** Each counts for this many bytes at least, which bounds their number. */
const SMALLEST_COST = 8 << 10;
/** In bytes. An edit that takes this much out of a text makes a version at once. */
const LARGE_CUT = 80;

/** How much of `before` is outside the start and the end that it shares with `after`. */
function bytesCut(before: Bytes, after: Bytes): number {
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < most && before[before.length - 1 - end] === after[after.length - 1 - end]) end++;
  return before.length - start - end;
}

/** Why a change deserves a version, if it does. `quiet` is the time since the file's last one. */
function causeOf(path: string, before: Bytes, after: Bytes | null, quiet: number): Cause | undefined {
  if (!after) return "deleted";
  // One stroke changes most bytes of a compressed picture, so only its size tells that it was wiped.
  const isText = sortOf(path) === "text";
  const cut = isText ? bytesCut(before, after) : before.length - after.length;
  if (cut > 3 && cut >= before.length / 2) return "replaced";
  const isDue = isText ? quiet >= MINUTE || cut >= LARGE_CUT : quiet >= MINUTE / 6;
  return isDue && before.length > 0 ? "edited" : undefined;
}

/** Those to drop, among versions sorted from the newest, which always stays. */
function surplus(versions: Version[], now: number): Version[] {
  const periods = new Set<string>();
  const dropped = new Set<Version>();
  // The oldest of a period stays: it is how the last sitting left the file.
  for (const version of [...versions].reverse()) {
    const rule = THINNING.find(({ age }) => now - version.time >= age);
    if (!rule || version.cause !== "edited") continue;
    const period = `${rule.period} ${Math.floor(version.time / rule.period)} ${version.path}`;
    if (periods.has(period)) dropped.add(version);
    periods.add(period);
  }

  const cost = ({ bytes }: Version) => Math.max(bytes.length, SMALLEST_COST);
  // The large and old versions go first, and those of plain edits long before the others.
  const costOfKeeping = (version: Version) =>
    cost(version) * (now - version.time + MINUTE) * (version.cause === "edited" ? 1000 : 1);
  const kept = versions.filter((version) => !dropped.has(version));
  let total = kept.reduce((sum, version) => sum + cost(version), 0);
  for (const version of kept.slice(1).sort((a, b) => costOfKeeping(b) - costOfKeeping(a))) {
    if (total <= BUDGET) break;
    total -= cost(version);
    dropped.add(version);
  }
  return [...dropped];
}

const keyOf = (time: number, cause: Cause, path: string) => `1/${time}/${cause}/${path}`;

export class History implements Folder {
  onForeignChange: (changes: Changes) => void = () => {};
  /** The files before the change in hand, since a foreign one is only heard of afterwards. */
  readonly #before: Map<string, Bytes>;

  /** `given` is what a file was before the project had its own copy. */
  constructor(
    private readonly folder: Folder,
    private readonly store: Folder,
    private readonly given: Files,
  ) {
    this.#before = new Map(Object.entries(folder.files));
    folder.onForeignChange = (changes) => {
      // A project that is erased elsewhere takes its history with it.
      if (Object.keys(folder.files).length > 0) this.#record(changes);
      else this.#before.clear();
      this.onForeignChange(changes);
    };
  }

  get files(): Files {
    return this.folder.files;
  }

  /** From the newest. */
  get versions(): Version[] {
    const versions = Object.entries(this.store.files).flatMap(([key, bytes]) => {
      const [, time, cause, path] = key.match(/^1\/(\d+)\/(edited|replaced|deleted|restored)\/(.+)$/) ?? [];
      return path ? [{ key, path, time: Number(time), cause: cause as Cause, bytes }] : [];
    });
    return versions.sort((a, b) => b.time - a.time);
  }

  change(changes: Changes): void {
    this.#record(changes);
    this.folder.change(changes);
  }

  /** Whether a file, as it is now, is small enough to come back. */
  wouldKeep(path: string): boolean {
    return (this.files[path]?.length ?? 0) <= LARGEST_VERSION;
  }

  /** Keeps these files as they are now, however little the next change does to them. */
  keep(paths: string[], cause: Cause): void {
    for (const path of paths) {
      const bytes = this.files[path];
      if (bytes) this.#add(path, bytes, cause);
    }
  }

  #record(changes: Changes): void {
    // A game writes its saves in any frame.
    const visible = Object.entries(changes).filter(([path]) => !path.startsWith("."));
    const created = visible.filter(([path, bytes]) => bytes && !this.#before.has(path));
    for (const [path, after] of visible) {
      const before = this.#before.get(path) ?? this.given[path];
      if (after) this.#before.set(path, after);
      else this.#before.delete(path);
      if (!before || sameBytes(before, after)) continue;
      const renamed = after ? undefined : created.find(([, bytes]) => sameBytes(bytes, before));
      if (renamed) {
        this.#move(path, renamed[0]);
        continue;
      }
      const last = this.versions.find((version) => version.path === path);
      const cause = causeOf(path, before, after, Math.abs(Date.now() - (last?.time ?? 0)));
      if (cause) this.#add(path, before, cause);
    }
  }

  #add(path: string, bytes: Bytes, cause: Cause): void {
    if (bytes.length > LARGEST_VERSION) return;
    const { versions } = this;
    const last = versions.find((version) => version.path === path);
    const twin = last && sameBytes(last.bytes, bytes) ? last : undefined;
    if (twin && (cause === "edited" || twin.cause !== "edited")) return;
    // Two versions never share a time, even on a clock that was set back.
    const time = Math.max(Date.now(), (versions[0]?.time ?? 0) + 1);
    const key = keyOf(time, cause, path);
    const others = versions.filter((version) => version !== twin);
    const changes: Changes = { [key]: bytes };
    for (const dropped of surplus([{ key, path, time, cause, bytes }, ...others], time)) changes[dropped.key] = null;
    if (twin) changes[twin.key] = null;
    this.store.change(changes);
  }

  #move(from: string, to: string): void {
    const changes: Changes = {};
    for (const { key, time, cause, bytes } of this.versions.filter(({ path }) => path === from)) {
      changes[key] = null;
      changes[keyOf(time, cause, to)] = bytes;
    }
    this.store.change(changes);
  }
}
