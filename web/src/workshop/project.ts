// The pupil's projects, as the browser keeps them.
import type { Engine } from "../engine";
import type { Folder } from "../folder";
import type { Bytes, Catalog, Changes, Files, Template } from "../protocol";
import { BrowserFolder } from "../storage";

/** A project's id is the name of its template (`boules`, `courses/lua`), or `own/` and a name. */
export const OWN = "own/";

/** What is known of a project besides its files. */
interface Card {
  version: 1;
  main: string | null;
  course: string | null;
  /** The file in the editor. */
  open?: string;
  /** When it was last in use, in milliseconds. */
  used: number;
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

export function decode(bytes: Bytes): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export class Project {
  isErased = false;

  constructor(
    readonly id: string,
    readonly card: Card,
    readonly folder: Folder,
    /** The built-in files that it runs on, which a file of its own replaces. */
    readonly given: Files,
    /** What a course starts with, and puts back if it is deleted. */
    readonly starters: Files,
  ) {}

  get name(): string {
    return this.id.slice(this.id.indexOf("/") + 1);
  }

  get files(): Files {
    return this.folder.files;
  }

  /** Those to show: not the saves. */
  get paths(): string[] {
    return Object.keys(this.files).filter((path) => !path.startsWith("."));
  }

  read(path: string): Bytes | undefined {
    return this.files[path] ?? this.given[path];
  }

  /** The path of a file as an error names it. */
  locate(file: string): string {
    return file.replace(/^<engine>\/(scripts\/(examples\/)?)?/, "");
  }
}

export class Library {
  /** Each is opened once, so that a browser that keeps nothing still loses nothing before the tab closes. */
  readonly #folders = new Map<string, Folder>();

  constructor(
    private readonly engine: Engine,
    private readonly catalog: Catalog,
    private readonly cards: Folder,
  ) {}

  #card(id: string): Card | undefined {
    const bytes = this.cards.files[id];
    return bytes && JSON.parse(decode(bytes));
  }

  /** From the last used. */
  get ids(): string[] {
    return Object.keys(this.cards.files).sort((a, b) => (this.#card(b)?.used ?? 0) - (this.#card(a)?.used ?? 0));
  }

  #isBuiltIn(id: string): boolean {
    return this.catalog.games.includes(id) || this.catalog.courses.some(({ name }) => id === `courses/${name}`);
  }

  has(id: string): boolean {
    return this.#isBuiltIn(id) || id in this.cards.files;
  }

  remember({ id, card }: Pick<Project, "id" | "card">): void {
    this.cards.change({ [id]: encode(JSON.stringify({ ...card, used: Date.now() })) });
  }

  /** Under a name that no other has. Returns its id. */
  async add(name: string, { main, course, files }: Template): Promise<string> {
    let id = OWN + name;
    for (let number = 2; this.has(id); number++) id = `${OWN}${name}-${number}`;
    (await this.#folder(id)).change(files);
    this.remember({ id, card: { version: 1, main, course, used: 0 } });
    return id;
  }

  async #folder(id: string): Promise<Folder> {
    const folder = this.#folders.get(id) ?? (await BrowserFolder.open(`project ${id}`));
    this.#folders.set(id, folder);
    return folder;
  }

  async open(id: string): Promise<Project> {
    const known = this.#card(id);
    const folder = await this.#folder(id);
    const base = known?.course ? `courses/${known.course}` : (known?.main?.replace(/\.lua$/, "") ?? "");
    const name = [id, base].find((name) => this.#isBuiltIn(name));
    const template = name === undefined ? undefined : await this.engine.ask("template", { name });
    const card = known ?? { version: 1, main: template?.main ?? null, course: template?.course ?? null, used: 0 };
    const starters = (card.course || !known ? template?.files : undefined) ?? {};
    folder.change(Object.fromEntries(Object.entries(starters).filter(([path]) => !folder.files[path])));
    const project = new Project(id, card, folder, template?.given ?? {}, card.course ? starters : {});
    this.remember(project);
    return project;
  }

  forget(project: Project): void {
    const { id, folder } = project;
    project.isErased = true;
    const nothing: Changes = Object.fromEntries(Object.keys(folder.files).map((path) => [path, null]));
    folder.change(nothing);
    this.cards.change({ [id]: null });
  }
}
