// The changes that the disk does not have yet. The browser keeps them, so they outlive both the server and the tab.
import type { Bytes, Changes } from "../protocol";
import { BrowserFolder } from "../storage";
import { announceTab, openTabs } from "./tabs";

export interface Entry {
  path: string;
  /** The version that the change starts from, or `null` for a new file. */
  base: string | null;
  /** Nothing for a deletion. */
  bytes: Bytes | undefined;
}

/** `1/TAB/ACT/BASE/PATH`, where 1 is the version of the format. */
const KEY = /^1\/([^/]+)\/(write|delete)\/([^/]*)\/(.+)$/;

export class Journal {
  /** This tab's key for each path. */
  readonly #keys = new Map<string, string>();

  private constructor(
    private readonly store: BrowserFolder,
    private readonly tab: string,
  ) {}

  static async open(id: string): Promise<Journal> {
    // The other tabs leave its entries alone for as long as it lives.
    const tab = await announceTab();
    return new Journal(await BrowserFolder.open(`unsent ${id}`), tab);
  }

  /** Gives `adopt` what tabs have left behind. It must note again whatever it keeps. */
  async takeOver(adopt: (entry: Entry) => void): Promise<void> {
    if (Object.keys(this.store.files).length === 0) return;
    const open = await openTabs();
    for (const [key, bytes] of Object.entries(this.store.files)) {
      const [, tab, act, base, path] = key.match(KEY) ?? [];
      if (!path || !tab || open.includes(tab)) continue;
      adopt({ path, base: base || null, bytes: act === "write" ? bytes : undefined });
      this.store.change({ [key]: null });
    }
  }

  note({ path, base, bytes }: Entry): void {
    const key = `1/${this.tab}/${bytes ? "write" : "delete"}/${base ?? ""}/${path}`;
    const changes: Changes = { [this.#keys.get(path) ?? key]: null };
    changes[key] = bytes ?? new Uint8Array();
    this.#keys.set(path, key);
    this.store.change(changes);
  }

  forget(path: string): void {
    const key = this.#keys.get(path);
    this.#keys.delete(path);
    if (key) this.store.change({ [key]: null });
  }
}
