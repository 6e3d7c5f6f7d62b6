// Files kept by the browser. Each belongs to a named folder: that of an exported game, or of a project.
import type { Folder } from "./folder";
import { tell, tr } from "./page";
import type { Bytes, Changes, Files } from "./protocol";

/** Of the format. A database from a later one refuses to open, and is left as it is. */
const VERSION = 1;
const STORE = "files";

interface Row {
  folder: string;
  path: string;
  bytes: Bytes;
}

let opened: Promise<IDBDatabase> | undefined;

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("engine", VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: ["folder", "path"] });
  return result(request);
}

function complain(): void {
  window.onbeforeunload = (event) => event.preventDefault();
  tell(
    tr(
      "Ce navigateur refuse d'enregistrer, ou n'a plus de place : ce qui n'est pas téléchargé sera perdu à la fermeture de l'onglet.",
      "This browser refuses to save, or has no room left: what is not downloaded will be lost when the tab is closed.",
    ),
  );
}

export class BrowserFolder implements Folder {
  readonly files: Files = Object.create(null);
  /** Called with what another tab has changed. */
  onForeignChange: (changes: Changes) => void = () => {};
  readonly #name: string;
  readonly #tabs: BroadcastChannel;
  #database: IDBDatabase | undefined;

  private constructor(name: string) {
    this.#name = name;
    this.#tabs = new BroadcastChannel(`engine ${name}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<Changes>) => {
      this.#apply(data);
      this.onForeignChange(data);
    };
  }

  /** Where the browser keeps nothing, it says so, and the folder lasts as long as the page. */
  static async open(name: string): Promise<BrowserFolder> {
    const folder = new BrowserFolder(name);
    try {
      opened ??= open();
      const database = await opened;
      const store = database.transaction(STORE).objectStore(STORE);
      const rows: Row[] = await result(store.getAll(IDBKeyRange.bound([name], [name, []])));
      for (const { path, bytes } of rows) folder.files[path] = bytes;
      folder.#database = database;
    } catch {
      complain();
    }
    return folder;
  }

  change(changes: Changes): void {
    if (Object.keys(changes).length === 0) return;
    this.#apply(changes);
    this.#tabs.postMessage(changes);
    try {
      this.#keep(changes);
    } catch {
      complain();
    }
  }

  #apply(changes: Changes): void {
    for (const [path, bytes] of Object.entries(changes)) {
      if (bytes) this.files[path] = bytes;
      else delete this.files[path];
    }
  }

  /** All of them or none, and at once, since the tab may be about to close. */
  #keep(changes: Changes): void {
    if (!this.#database) return;
    const transaction = this.#database.transaction(STORE, "readwrite");
    transaction.onabort = complain;
    const store = transaction.objectStore(STORE);
    for (const [path, bytes] of Object.entries(changes)) {
      if (bytes) store.put({ folder: this.#name, path, bytes } satisfies Row);
      else store.delete([this.#name, path]);
    }
    transaction.commit();
  }
}
