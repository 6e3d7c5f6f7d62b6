// All the projects that a browser keeps: the user's own, their work on the built-in ones, and the bin.
import { sameBytes } from "../bytes";
import type { Engine } from "../engine";
import type { Folder } from "../folder";
import { capitalised, firstFree } from "../names";
import { tr } from "../page";
import type { Catalog, Changes, Files, Template } from "../protocol";
import { BrowserFolder } from "../storage";
import { decode, encode } from "../text";
import { type Card, Project } from "./project";

/** A project's id is the name of its template (`boules`, `courses/lua`), or `own/` and the name that it first had. */
export const OWN = "own/";
export const DAYS_IN_BIN = 30;
/** In characters. */
export const LONGEST_NAME = 60;

/**
 * What else is known of a project. It is not in the card, since a tab of version 0.1.0 writes the card that it first
 * read over and over.
 */
interface Label {
  version: 1;
  name?: string;
  /** The built-in game, example or course that it started as. */
  base?: string;
  /** The card's own, for when such a tab puts back an earlier one. */
  main?: string | null;
  /** The fingerprint of the link that it came from. */
  link?: string;
  /** When it went to the bin, in milliseconds. */
  erased?: number;
  /** The built-in project that it was until then. */
  place?: string;
}

/** A line of the list of projects. */
export interface Entry extends Pick<Label, "link" | "erased"> {
  id: string;
  name: string;
  /** The name of what it started as. */
  origin?: string;
  used: number;
}

export type NewProject = Pick<Template, "main" | "course" | "files"> & Pick<Label, "base" | "link">;

/** Of any text, such as a file's name, one that a project may have. */
export function asName(text: string): string {
  const letters = [...text.normalize().replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")];
  return letters.slice(0, LONGEST_NAME).join("").trim() || tr("Projet", "Project");
}

function readJson<Value>(folder: Folder, id: string): Value | undefined {
  const bytes = folder.files[id];
  return bytes && JSON.parse(decode(bytes));
}

/** The changes that give a folder these files and no other. */
function replacing(folder: Folder, files: Files): Changes {
  return { ...Object.fromEntries(Object.keys(folder.files).map((path) => [path, null])), ...files };
}

/** Saves, progress and ticks come from playing, and are no change to a project. */
export function sameWork(a: Files, b: Files): boolean {
  const paths = Object.keys({ ...a, ...b }).filter((path) => !/^\.|\/ticked\.yaml$/.test(path));
  return paths.every((path) => sameBytes(a[path], b[path]));
}

export class Library {
  /** Called when another tab has changed a card or a label. */
  onForeignChange: () => void = () => {};
  /** Each is opened once, so that a browser that keeps nothing still loses nothing before the tab closes. */
  readonly #folders = new Map<string, Promise<Folder>>();

  private constructor(
    private readonly engine: Engine,
    readonly catalog: Catalog,
    private readonly cards: Folder,
    private readonly labels: Folder,
  ) {
    cards.onForeignChange = labels.onForeignChange = () => this.onForeignChange();
  }

  static async load(engine: Engine, catalog: Catalog): Promise<Library> {
    const [cards, labels] = await Promise.all([BrowserFolder.open("projects"), BrowserFolder.open("labels")]);
    const library = new Library(engine, catalog, cards, labels);
    const longAgo = Date.now() - DAYS_IN_BIN * 24 * 3600_000;
    for (const { id, erased = 0 } of library.bin) if (erased < longAgo) await library.destroy(id);
    return library;
  }

  /** Those that have been opened, from the last used. */
  get entries(): Entry[] {
    return this.#all.filter(({ erased }) => !erased);
  }

  get bin(): Entry[] {
    return this.#all.filter(({ erased }) => erased);
  }

  has(id: string): boolean {
    return this.isBuiltIn(id) || (id in this.cards.files && !this.#label(id).erased);
  }

  isBuiltIn(id: string): boolean {
    return this.catalog.games.includes(id) || this.catalog.courses.some(({ name }) => id === `courses/${name}`);
  }

  nameOf(id: string): string {
    const course = this.catalog.courses.find(({ name }) => id === `courses/${name}`);
    const usual = id.includes("/") ? id.slice(id.indexOf("/") + 1) : capitalised(id);
    return this.#label(id).name ?? course?.title ?? usual;
  }

  /** Whether one of the user's own projects, other than `except`, is called so. */
  isTaken(name: string, except?: string): boolean {
    const others = this.entries.filter(({ id }) => id.startsWith(OWN) && id !== except);
    return others.some((other) => other.name.toLowerCase() === name.toLowerCase());
  }

  freeName(wanted: string): string {
    const isTaken = (name: string) => this.isTaken(name);
    return firstFree(wanted, (number) => `${wanted} ${number}`, isTaken);
  }

  async filesOf(id: string): Promise<Files> {
    return (await this.#folder("project", id)).files;
  }

  async open(id: string): Promise<Project> {
    const base = this.#baseOf(id);
    const [folder, versions, template] = await Promise.all([
      this.#folder("project", id),
      this.#folder("history", id),
      base === undefined ? undefined : this.engine.ask("template", { name: base }),
    ]);
    const known = readJson<Card>(this.cards, id);
    const card = known ?? { version: 1, main: template?.main ?? null, course: template?.course ?? null, used: 0 };
    const starters = (card.course || !known ? template?.files : undefined) ?? {};
    folder.change(Object.fromEntries(Object.entries(starters).filter(([path]) => !folder.files[path])));
    const project = new Project({
      id,
      name: this.nameOf(id),
      card,
      folder,
      versions,
      base: card.course ? undefined : base,
      given: template?.given,
      starters: card.course ? starters : {},
      keepCard: (card) => this.#keepCard(id, card),
    });
    if (known) this.refresh(project);
    // Its main script may come to be another, which would no longer tell what it mods.
    if (base !== this.#label(id).base) this.#relabel(id, { base });
    project.remember();
    return project;
  }

  /** Gives an open project what other tabs have done to it. */
  refresh(project: Project): void {
    const card = readJson<Card>(this.cards, project.id);
    const { main, erased } = this.#label(project.id);
    project.name = this.nameOf(project.id);
    if (!card || erased) project.isErased = true;
    else project.card.main = main && project.read(main) ? main : card.main;
  }

  /** Under a name that no other has. Returns its id. */
  async add(name: string, { main, course, files, base, link }: NewProject): Promise<string> {
    const id = this.#freeId(name);
    const [folder, versions] = await Promise.all([this.#folder("project", id), this.#folder("history", id)]);
    // Version 0.1.0 erases a project and leaves its history.
    versions.change(replacing(versions, {}));
    folder.change(files);
    this.labels.change({ [id]: null });
    this.#relabel(id, { name: this.freeName(name), base, link });
    this.#keepCard(id, { version: 1, main, course, used: Date.now() });
    return id;
  }

  /** Its address stays the same. */
  rename(id: string, name: string): void {
    this.#relabel(id, { name });
  }

  /** With its saves, and with no history. Returns the id of the copy. */
  async duplicate(id: string, name: string): Promise<string> {
    const card = readJson<Card>(this.cards, id);
    const files = await this.filesOf(id);
    const { main: chosen } = this.#label(id);
    const main = chosen && chosen in files ? chosen : (card?.main ?? null);
    return this.add(name, { main, course: card?.course ?? null, files, base: this.#baseOf(id) });
  }

  /** Puts it in the bin, and returns the id that it has there. A built-in project then starts afresh. */
  async erase(id: string): Promise<string> {
    if (id.startsWith(OWN)) {
      this.#relabel(id, { erased: Date.now() });
      return id;
    }
    const binned = this.#freeId(this.nameOf(id));
    this.labels.change({ [binned]: null });
    this.#relabel(binned, { name: this.nameOf(id), base: id, place: id, erased: Date.now() });
    await this.#move(id, binned);
    return binned;
  }

  /** Out of the bin. Work on a built-in project goes back to its place, unless other work is there. Returns its id. */
  async takeBack(id: string): Promise<string> {
    const { place } = this.#label(id);
    if (place && this.isBuiltIn(place) && (await this.#isUntouched(place))) {
      await this.#move(id, place);
      return place;
    }
    this.#relabel(id, { name: this.freeName(this.nameOf(id)), erased: undefined, place: undefined });
    return id;
  }

  /** For good. */
  async destroy(id: string): Promise<void> {
    for (const folder of await Promise.all([this.#folder("project", id), this.#folder("history", id)])) {
      folder.change(replacing(folder, {}));
    }
    this.cards.change({ [id]: null });
    this.labels.change({ [id]: null });
  }

  get #all(): Entry[] {
    const entry = (id: string): Entry => {
      const { link, erased } = this.#label(id);
      const base = this.#baseOf(id);
      const origin = base && base !== id ? this.nameOf(base) : undefined;
      return { id, name: this.nameOf(id), origin, link, erased, used: readJson<Card>(this.cards, id)?.used ?? 0 };
    };
    // Another workshop of the same site may have a course that this one lacks.
    const ids = Object.keys(this.cards.files).filter((id) => id.startsWith(OWN) || this.isBuiltIn(id));
    return ids.map(entry).sort((a, b) => b.used - a.used);
  }

  #label(id: string): Label {
    return readJson<Label>(this.labels, id) ?? { version: 1 };
  }

  #relabel(id: string, changes: Partial<Label>): void {
    this.labels.change({ [id]: encode(JSON.stringify({ ...this.#label(id), ...changes })) });
  }

  #keepCard(id: string, card: Card): void {
    if (card.main !== this.#label(id).main) this.#relabel(id, { main: card.main });
    this.cards.change({ [id]: encode(JSON.stringify(card)) });
  }

  #baseOf(id: string): string | undefined {
    const card = readJson<Card>(this.cards, id);
    const guess = card?.course ? `courses/${card.course}` : card?.main?.replace(/\.lua$/, "");
    return [id, this.#label(id).base, guess].find((name) => name && this.isBuiltIn(name));
  }

  #freeId(name: string): string {
    const isTaken = (id: string) => id in this.cards.files;
    return firstFree(OWN + name, (number) => `${OWN}${name}-${number}`, isTaken);
  }

  #folder(kind: "project" | "history", id: string): Promise<Folder> {
    const name = `${kind} ${id}`;
    const folder = this.#folders.get(name) ?? BrowserFolder.open(name);
    this.#folders.set(name, folder);
    return folder;
  }

  async #isUntouched(id: string): Promise<boolean> {
    if (!(id in this.cards.files)) return true;
    const template = await this.engine.ask("template", { name: id });
    return sameWork(await this.filesOf(id), template.files);
  }

  /** Everything is written at its new place before anything leaves the old one. */
  async #move(from: string, to: string): Promise<void> {
    for (const kind of ["project", "history"] as const) {
      const [source, target] = await Promise.all([this.#folder(kind, from), this.#folder(kind, to)]);
      target.change(replacing(target, source.files));
    }
    const card = readJson<Card>(this.cards, from);
    if (card) this.#keepCard(to, card);
    await this.destroy(from);
  }
}
