// A real folder, kept in step through the server. src/server/folder/ is the other side.
//
// One loop does all the talking, so no two exchanges cross. It first sends what the page has changed, each file with the
// version that the change starts from. Then it fetches what differs on the disk.
import { sameBytes } from "../bytes";
import type { Folder } from "../folder";
import { firstFree } from "../names";
import { lang, Refusal } from "../page";
import type { Bytes, Changes, Files } from "../protocol";
import { sortOf } from "../workshop/endings";
import { type Entry, Journal } from "./journal";
import { merged } from "./merging";
import type { Listing, Saved } from "./server";
import * as server from "./server";

/** In milliseconds: a file is written at the first pause in its changes, and at least this often. */
const PAUSE = 300;
const LONGEST_WAIT = 1500;
const RETRY = 2000;
const DOWNLOADS_AT_ONCE = 3;
/** Here a copy is neither a variant nor a script that could be taken for the main one. */
const COPIES = "clashes/";

/** Both sides have changed one file. */
export type Clash =
  /** It has the disk's version, and the page's is in `copy`. */
  | { kind: "edited twice"; path: string; copy: string }
  /** In both of these, the side that has edited it wins over the one that has deleted it. */
  | { kind: "deleted there" | "deleted here"; path: string };

/** Saves and progress. Whoever writes them last is right. */
const isHidden = (path: string) => /^\.(data|progress)\//.test(path);

/** Whether one must go before the other can be made: on a disk that ignores case, or as a file in the way of a folder. */
function collide(one: string, other: string): boolean {
  const first = `${one.toLowerCase()}/`;
  const second = `${other.toLowerCase()}/`;
  return first.startsWith(second) || second.startsWith(first);
}

export class DiskFolder implements Folder {
  readonly files: Files = Object.create(null);
  onForeignChange: (changes: Changes) => void = () => {};
  /** Is told of the disk's changes while `files` does not have them yet. */
  beforeForeignChange: (changes: Changes) => void = () => {};
  afterForeignChange: (changes: Changes) => void = () => {};
  /** Is awaited before a game's saves are written. */
  beforeSaves: () => Promise<void> = async () => {};
  beforeGivingUp: (paths: string[]) => void = () => {};
  /** Why the server would refuse a file, where that is known without sending it. */
  objection: (path: string) => string | undefined = () => undefined;
  /** Called whenever the server has said to ask again. */
  onNews: () => void = () => {};
  onClash: (clash: Clash) => void = () => {};
  /** Called when one of the fields below may have changed. */
  onState: () => void = () => {};
  isGone = false;
  /** Why the disk's changes do not show. */
  problem: string | undefined;
  leftOut: string[] = [];
  /** Why each of these files could not be written. They are tried again and again. */
  readonly refused = new Map<string, string>();
  /** What each file held before this page began to edit it, until someone else changes it. */
  readonly beforeEdits = new Map<string, Bytes>();

  /** Each file as the disk last had it. */
  readonly #saved = new Map<string, Saved>();
  readonly #unsent = new Set<string>();
  /** What was sent with no answer. If it turns up on the disk, it is ours and no clash. */
  readonly #unanswered = new Map<string, (Bytes | undefined)[]>();
  /** When the changes in hand began, while they wait for a pause. */
  #waitingSince: number | undefined;
  #timer = 0;
  #retryTimer = 0;
  #isWanted = false;
  #running: Promise<void> | undefined;

  private constructor(private readonly journal: Journal) {}

  /** `id` stands for the folder. Nothing is written before `start`. */
  static async load(id: string): Promise<DiskFolder> {
    const folder = new DiskFolder(await Journal.open(id));
    await folder.#pull();
    await folder.journal.takeOver((entry) => folder.#adopt(entry));
    return folder;
  }

  /** To be called once the hooks are set. */
  start(): void {
    server.follow(() => {
      this.sync();
      this.onNews();
    });
    addEventListener("blur", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    this.onState();
  }

  get hasUnsent(): boolean {
    return [...this.#unsent].some((path) => !isHidden(path));
  }

  /** Whether a change cannot be sent for now: the server is away, or has refused a file. */
  get isStuck(): boolean {
    return this.hasUnsent && (this.isGone || this.refused.size > 0);
  }

  change(changes: Changes): void {
    const changed = Object.entries(changes).filter(([path, bytes]) => !sameBytes(bytes, this.files[path]));
    if (changed.length === 0) return;
    for (const [path, bytes] of changed) {
      const before = this.files[path];
      if (before && !isHidden(path) && !this.beforeEdits.has(path)) this.beforeEdits.set(path, before);
      this.#edit(path, bytes ?? undefined);
    }
    this.#waitingSince ??= performance.now();
    clearTimeout(this.#timer);
    const left = this.#waitingSince + LONGEST_WAIT - performance.now();
    this.#timer = setTimeout(() => this.flush(), Math.min(PAUSE, left));
    this.onState();
  }

  /** Writes what is waiting for a pause. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#waitingSince = undefined;
    return this.sync();
  }

  /** Resolves once the loop has been round, and has nothing more to do for now. */
  sync(): Promise<void> {
    this.#isWanted = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  /** Drops the changes that the disk refuses. */
  giveUpRefused(): void {
    const paths = [...this.refused.keys()];
    this.beforeGivingUp(paths);
    for (const path of paths) {
      this.#settle(path);
      this.beforeEdits.delete(path);
    }
    this.#announce(Object.fromEntries(paths.map((path) => [path, this.#saved.get(path)?.bytes ?? null])));
    this.sync();
  }

  async #run(): Promise<void> {
    try {
      while (this.#isWanted) {
        this.#isWanted = false;
        await this.#exchange();
        this.onState();
      }
    } finally {
      this.#running = undefined;
    }
    clearTimeout(this.#retryTimer);
    if (this.isGone || this.refused.size > 0) this.#retryTimer = setTimeout(() => this.sync(), RETRY);
  }

  async #exchange(): Promise<void> {
    try {
      if (this.#waitingSince === undefined) await this.#push();
      await this.#pull();
      this.isGone = false;
    } catch (error) {
      if (!(error instanceof server.Gone)) throw error;
      this.isGone = true;
    }
  }

  #put(path: string, bytes: Bytes | null | undefined): void {
    if (bytes) this.files[path] = bytes;
    else delete this.files[path];
  }

  #edit(path: string, bytes: Bytes | undefined): void {
    this.#put(path, bytes);
    this.#unsent.add(path);
    this.journal.note({ path, base: this.#saved.get(path)?.version ?? null, bytes });
  }

  /** The page has nothing more to send for this file. */
  #settle(path: string): void {
    this.#unsent.delete(path);
    this.refused.delete(path);
    this.journal.forget(path);
  }

  #noteSaved(path: string, saved: Saved | undefined): void {
    this.#unanswered.delete(path);
    if (saved) this.#saved.set(path, saved);
    else this.#saved.delete(path);
  }

  #announce(changes: Changes): void {
    if (Object.keys(changes).length === 0) return;
    this.beforeForeignChange(changes);
    for (const [path, bytes] of Object.entries(changes)) {
      this.#put(path, bytes);
      this.beforeEdits.delete(path);
    }
    this.onForeignChange(changes);
    this.afterForeignChange(changes);
  }

  /** Takes up a change that a tab had not sent when it closed. */
  #adopt({ path, base, bytes }: Entry): void {
    const saved = this.#saved.get(path);
    if (isHidden(path) && base !== (saved?.version ?? null)) return;
    if (this.#unsent.has(path)) {
      // Another such tab has changed it too.
      if (bytes && !isHidden(path) && !sameBytes(bytes, this.files[path])) this.#edit(this.#freeCopy(path), bytes);
      return;
    }
    const isGuess = base !== saved?.version;
    this.#noteSaved(
      path,
      base === null ? undefined : { version: base, bytes: saved?.bytes ?? new Uint8Array(), isGuess },
    );
    this.#edit(path, bytes);
  }

  #freeCopy(path: string): string {
    const numbered = (number: number) => COPIES + path.replace(/(\.\w+)?$/, `-${number}$1`);
    return firstFree(COPIES + path, numbered, (copy) => copy in this.files);
  }

  /** A file that is renamed is written under its new name before its old one goes. */
  async #push(): Promise<void> {
    const paths = [...this.#unsent];
    if (paths.some((path) => path.startsWith(".data/"))) await this.beforeSaves();
    const written = paths.filter((path) => this.files[path]);
    const deleted = paths.filter((path) => !this.files[path]);
    const inTheWay = deleted.filter((path) => written.some((other) => collide(path, other)));
    for (const path of new Set([...inTheWay, ...written, ...deleted])) {
      const refusedCopy = written.find(
        (other) => this.refused.has(other) && sameBytes(this.files[other], this.#saved.get(path)?.bytes),
      );
      if (refusedCopy && deleted.includes(path)) this.refused.set(path, this.refused.get(refusedCopy) ?? "");
      else if (this.#unsent.has(path)) await this.#send(path).catch((error) => this.#noteFailure(path, error));
    }
  }

  #noteFailure(path: string, error: unknown): void {
    if (!(error instanceof Refusal)) throw error;
    this.#unanswered.get(path)?.pop();
    if (this.#unsent.has(path)) this.refused.set(path, error.message);
  }

  async #send(path: string): Promise<void> {
    const bytes = this.files[path];
    const saved = this.#saved.get(path);
    const unanswered = this.#unanswered.get(path) ?? [];
    if (!bytes && !saved && unanswered.length === 0) return this.#settle(path);
    const objection = bytes && this.objection(path);
    if (objection) {
      this.refused.set(path, objection);
      return;
    }
    // While the server is known to be away, the listing is what looks for it.
    if (this.isGone) await server.get("listing");
    this.#unanswered.set(path, [...unanswered, bytes]);
    const outcome = await server.change(path, bytes, isHidden(path) ? undefined : (saved?.version ?? null));
    if (outcome === "clash") return this.#resolve(path, await server.read(path));
    this.#noteSaved(path, outcome);
    this.refused.delete(path);
    if (this.files[path] === bytes) this.#settle(path);
    else this.#edit(path, this.files[path]);
  }

  /** The disk has `theirs`, where the page expected something else. */
  #resolve(path: string, theirs: Saved | undefined): void {
    const mine = this.files[path];
    const start = this.#saved.get(path);
    const isAsExpected = theirs?.version === start?.version;
    // After an answer that never came, the disk may have had more of the page's edits than `start`.
    const isMergeable = sortOf(path) === "text" && !start?.isGuess && this.#unanswered.get(path)?.length === 1;
    const isOurs = this.#unanswered.get(path)?.some((sent) => sameBytes(sent, theirs?.bytes));
    this.#noteSaved(path, theirs);
    this.#isWanted = true;
    if (sameBytes(mine, theirs?.bytes)) {
      this.#settle(path);
    } else if (isAsExpected || isOurs) {
      this.#edit(path, mine);
    } else if (!theirs) {
      this.#edit(path, mine);
      this.onClash({ kind: "deleted there", path });
    } else if (!mine) {
      this.#settle(path);
      this.#announce({ [path]: theirs.bytes });
      this.onClash({ kind: "deleted here", path });
    } else {
      this.#keepBoth(path, mine, theirs.bytes, isMergeable ? start?.bytes : undefined);
    }
  }

  /** In one file if it can be, given the `start` of both edits. If not, the page's goes to a copy. */
  #keepBoth(path: string, mine: Bytes, theirs: Bytes, start: Bytes | undefined): void {
    const both = start && merged(start, mine, theirs);
    if (both) {
      this.#announce({ [path]: both });
      this.#edit(path, both);
      return;
    }
    const copy = this.#freeCopy(path);
    this.#edit(copy, mine);
    this.#settle(path);
    this.beforeEdits.delete(path);
    this.#announce({ [path]: theirs, [copy]: mine });
    this.onClash({ kind: "edited twice", path, copy });
  }

  async #pull(): Promise<void> {
    const { files, left_out, problem } = await server.get<Listing>("listing");
    this.problem = problem?.[lang];
    this.leftOut = left_out;
    // The listing only says where to look, since it may be a moment behind.
    const listed = new Map(Object.entries(files));
    const differs = (path: string) => !this.#unsent.has(path) && listed.get(path) !== this.#saved.get(path)?.version;
    const wanted = [...new Set([...listed.keys(), ...this.#saved.keys()])].filter(differs).values();
    const fetched = new Map<string, Saved | undefined>();
    const download = async () => {
      for (const path of wanted) {
        try {
          fetched.set(path, await server.read(path));
        } catch (error) {
          // The next listing has it among those left out, or says what is wrong with the folder.
          if (!(error instanceof Refusal)) throw error;
        }
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));

    const changes: Changes = {};
    for (const [path, saved] of fetched) {
      // One that was edited meanwhile is a clash, which sending it will show.
      if (this.#unsent.has(path) || saved?.version === this.#saved.get(path)?.version) continue;
      this.#noteSaved(path, saved);
      changes[path] = saved?.bytes ?? null;
    }
    this.#announce(changes);
  }
}
