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

/** A browser may cut it at any time, as Safari does in a background tab. */
let connection: IDBDatabase | undefined;
let connecting: Promise<IDBDatabase> | undefined;
/** Those that the browser keeps. */
const folders = new Set<BrowserFolder>();

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open("engine", VERSION);
  let wasEmpty = false;
  request.onupgradeneeded = () => {
    request.result.createObjectStore(STORE, { keyPath: ["folder", "path"] });
    wasEmpty = true;
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  connection = database;
  // The browser has cleared the site under an open page, which still has its files.
  if (wasEmpty) for (const folder of folders) folder.keepAll();
  return database;
}

/** Does `work` at once if it can, since the tab may be about to close. If that fails, again on a new connection. */
async function attempt<T>(work: (database: IDBDatabase) => Promise<T>): Promise<T> {
  const tried = connection;
  try {
    if (tried) return await work(tried);
  } catch {
    tried?.close();
    if (connection === tried) connection = undefined;
  }
  if (connection) return work(connection);
  connecting ??= connect().finally(() => {
    connecting = undefined;
  });
  return work(await connecting);
}

function complain(): void {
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
  /** The paths that the browser has failed to keep. They go with the next change. */
  readonly #unsaved = new Set<string>();
  readonly #askToStay = (event: Event) => event.preventDefault();

  private constructor(name: string) {
    this.#name = name;
    this.#tabs = new BroadcastChannel(`engine ${name}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<Changes>) => {
      this.#apply(data);
      this.onForeignChange(data);
    };
  }

  /** One that starts empty, and lasts as long as the page. */
  static unkept(): BrowserFolder {
    return new BrowserFolder(`unkept ${Math.random()}`);
  }

  /** Where the browser keeps nothing, it says so, and the folder lasts as long as the page. */
  static async open(name: string): Promise<BrowserFolder> {
    const folder = new BrowserFolder(name);
    const range = () => IDBKeyRange.bound([name], [name, []]);
    try {
      const rows: Row[] = await attempt((database) =>
        result(database.transaction(STORE).objectStore(STORE).getAll(range())),
      );
      for (const { path, bytes } of rows) folder.files[path] = bytes;
      folders.add(folder);
    } catch {
      folder.#complain();
    }
    return folder;
  }

  change(changes: Changes): void {
    if (Object.keys(changes).length === 0) return;
    this.#apply(changes);
    this.#tabs.postMessage(changes);
    // One that could not be read must not write over what it has not seen.
    if (folders.has(this)) this.#keep(Object.keys(changes));
  }

  /** Resolves once the browser has dropped every file. */
  async erase(): Promise<void> {
    const paths = Object.keys(this.files);
    this.#apply(Object.fromEntries(paths.map((path) => [path, null])));
    if (folders.has(this)) await this.#keep(paths);
  }

  keepAll(): void {
    this.#keep(Object.keys(this.files));
  }

  #apply(changes: Changes): void {
    for (const [path, bytes] of Object.entries(changes)) {
      if (bytes) this.files[path] = bytes;
      else delete this.files[path];
    }
  }

  async #keep(changed: string[]): Promise<void> {
    const paths = new Set([...changed, ...this.#unsaved]);
    try {
      await attempt((database) => this.#write(database, paths));
      for (const path of paths) this.#unsaved.delete(path);
      if (this.#unsaved.size === 0) removeEventListener("beforeunload", this.#askToStay);
    } catch {
      for (const path of paths) this.#unsaved.add(path);
      this.#complain();
    }
  }

  /** All of them or none, as they are now: a second attempt must not put back what has changed since the first. */
  #write(database: IDBDatabase, paths: Set<string>): Promise<unknown> {
    const transaction = database.transaction(STORE, "readwrite");
    const store = transaction.objectStore(STORE);
    for (const path of paths) {
      const bytes = this.files[path];
      if (bytes) store.put({ folder: this.#name, path, bytes } satisfies Row);
      else store.delete([this.#name, path]);
    }
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = reject;
    });
  }

  #complain(): void {
    addEventListener("beforeunload", this.#askToStay);
    complain();
  }
}
