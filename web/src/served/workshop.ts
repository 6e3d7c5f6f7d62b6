// The workshop of `engine edit`: a single project, whose files are those of a real folder. See src/server/editing.rs.
import type { Engine } from "../engine";
import type { Folder } from "../folder";
import { element, tr } from "../page";
import type { Catalog, Changes, Files } from "../protocol";
import { BrowserFolder } from "../storage";
import { decode, encode } from "../text";
import type { Bench } from "../workshop/bench";
import { folderOf, sortOf } from "../workshop/endings";
import { chooseMain } from "../workshop/main-script";
import { type Card, Project } from "../workshop/project";
import { newGame } from "../workshop/projects";
import { Banners, leftOut } from "./banners";
import { explain, explainUndoing } from "./clashes";
import { DiskFolder } from "./disk";
import { namedAfter } from "./naming";
import { undoes } from "./overwriting";
import { get, post, unlessGone } from "./server";
import { askWhatToStart, NEW_GAME } from "./starting";

/** What the server makes of the folder. */
interface Description {
  id: string;
  name: string;
  folder: string;
  /** As `engine play` finds it. */
  main: string | null;
  course: string | null;
  /** Whether the command line or the folder's progress names it. If not, only the names of the files suggest it. */
  is_course_certain: boolean;
}

/** If `main` is not the script that was `found`, the user has chosen it. */
interface KeptCard extends Card {
  found: string | null;
}

/** What only the browser keeps. */
interface Stores {
  cards: Folder;
  versions: Folder;
}

/** A built-in example is in `examples/`, and that is where a copy must be to take its place. */
function inFolderOf(game: string, given: Files): Files {
  const placed = (path: string) => (path.endsWith(".lua") ? folderOf(game) + path : path);
  return Object.fromEntries(Object.entries(given).map(([path, bytes]) => [placed(path), bytes]));
}

export class ServedWorkshop {
  private readonly banners = new Banners();
  /** Says whether the disk has everything. */
  private readonly state = element("span", { className: "on-disk" });
  /** The main script that the saves were chosen for, and the scripts as they were then. */
  #savesFor: { main: string; scripts: Files } | undefined;

  private constructor(
    private readonly engine: Engine,
    private readonly catalog: Catalog,
    private readonly bench: Bench,
    private readonly disk: DiskFolder,
    private readonly stores: Stores,
    private description: Description,
  ) {}

  static async load(engine: Engine, catalog: Catalog, bench: Bench): Promise<ServedWorkshop> {
    const description = await get<Description>("project");
    const [disk, cards, versions] = await Promise.all([
      DiskFolder.load(description.id),
      BrowserFolder.open("folders"),
      BrowserFolder.open(`history ${description.id}`),
    ]);
    return new ServedWorkshop(engine, catalog, bench, disk, { cards, versions }, description);
  }

  /** Opens the project, and adds what it has to say in and under the page's `header`. */
  async start(header: HTMLElement): Promise<void> {
    const { disk, bench, banners } = this;
    header.querySelector("#project")?.append(this.state);
    header.after(banners.element);
    disk.onClash = (clash) => banners.tell(clash.path, explain(clash, bench));
    await this.#open();
    disk.beforeForeignChange = (changes) => this.#keepOwnEdits(changes);
    disk.afterForeignChange = (changes) => this.#follow(changes);
    disk.beforeSaves = () => this.#chooseSaves(bench.project.card);
    disk.beforeGivingUp = (paths) => bench.project.history.keep(paths, "restored");
    disk.onState = () => this.#showState();
    this.stores.cards.onForeignChange = () => this.#followCard();
    disk.start();
    const { main, course } = bench.project.card;
    if (main || course) return;
    if (this.#hasScript) chooseMain(bench);
    else this.#offerToStart();
  }

  get #hasScript(): boolean {
    return Object.keys(this.disk.files).some((path) => path.endsWith(".lua"));
  }

  get #kept(): KeptCard | undefined {
    const bytes = this.stores.cards.files[this.description.id];
    return bytes && JSON.parse(decode(bytes));
  }

  #isPlayable(main: string): boolean {
    return main in this.disk.files || this.catalog.games.some((game) => main === `${game}.lua`);
  }

  #card(): Card {
    const { main: found, course: begun, is_course_certain } = this.description;
    const kept = this.#kept;
    const last = kept?.main && this.#isPlayable(kept.main) ? kept.main : null;
    // A mod may come to have the same files as a course on its game.
    const course = last && !is_course_certain ? null : begun;
    const main = last && (last !== kept?.found || !found) ? last : found;
    return { version: 1, main: course ? null : main, course, open: kept?.open, used: 0 };
  }

  #keepCard(card: Card): void {
    // Its main script has just been renamed elsewhere, and the card may already have the new name.
    if (card.main && !this.#isPlayable(card.main)) return;
    const kept: KeptCard = { ...card, found: this.description.main };
    this.stores.cards.change({ [this.description.id]: encode(JSON.stringify(kept)) });
  }

  async #open(): Promise<void> {
    const { id, name } = this.description;
    const card = this.#card();
    const game = this.catalog.games.find((game) => [card.main, this.description.main].includes(`${game}.lua`));
    const base = card.course ? `courses/${card.course}` : game;
    const template = base === undefined ? undefined : await this.engine.ask("template", { name: base });
    await this.#chooseSaves(card).catch(unlessGone);
    await this.disk.sync();
    const starters = (card.course && template?.files) || {};
    const isNewMod = game !== undefined && !game.includes("/") && !this.#kept && !this.#hasScript;
    this.#addMissing(isNewMod ? (template?.files ?? {}) : starters);
    const project = new Project({
      id,
      name: game && !card.course && !this.disk.files[`${game}.lua`] ? `${name} · ${game}` : name,
      card,
      folder: this.disk,
      versions: this.stores.versions,
      base: card.course ? undefined : game,
      given: inFolderOf(game ?? "", template?.given ?? {}),
      starters,
      keepCard: (card) => this.#keepCard(card),
    });
    this.bench.open(project);
  }

  #addMissing(files: Files): void {
    this.disk.change(Object.fromEntries(Object.entries(files).filter(([path]) => !this.disk.files[path])));
  }

  /** A game's saves go by the name that it declares, which any edit may have changed. */
  async #chooseSaves(card: Card): Promise<void> {
    const main = card.main ?? "";
    const scripts = Object.fromEntries(Object.entries(this.disk.files).filter(([path]) => path.endsWith(".lua")));
    const last = this.#savesFor;
    if (last?.main === main && Object.entries(scripts).every(([path, bytes]) => last.scripts[path] === bytes)) return;
    await post("saves", main);
    this.#savesFor = { main, scripts };
  }

  async #offerToStart(): Promise<void> {
    const name = await askWhatToStart(this.description.folder, this.catalog);
    if (!name) return;
    const { engine, description } = this;
    const template =
      name === NEW_GAME
        ? namedAfter(description.name, await newGame(engine, description.name), this.catalog.games)
        : await engine.ask("template", { name });
    this.#addMissing(template.files);
    this.description = { ...description, main: template.main, course: template.course, is_course_certain: true };
    await this.disk.flush();
    await this.#open();
  }

  /** The history takes what was typed here before another program writes over it. */
  #keepOwnEdits(changes: Changes): void {
    for (const [path, theirs] of Object.entries(changes)) {
      const start = this.disk.beforeEdits.get(path);
      const mine = this.disk.files[path];
      if (!start || !mine || !theirs) continue;
      this.bench.project.history.keep([path], "replaced");
      if (sortOf(path) === "text" && undoes(start, mine, theirs)) {
        this.banners.tell(path, explainUndoing(path, mine, this.bench));
      }
    }
  }

  async #follow(changes: Changes): Promise<void> {
    const { bench } = this;
    const paths = Object.keys(changes).filter((path) => !path.startsWith("."));
    if (paths.length === 0) return;
    if (!bench.project.read(bench.current)) {
      // A file that came as the open one went is most likely its new name.
      bench.show(paths.find((path) => changes[path]) ?? bench.project.paths[0] ?? "", false);
    }
    // A save in another editor is whole, so the game need not wait for a pause.
    bench.flush();
    const { main, course } = bench.project.card;
    if (!course && !(main && this.#isPlayable(main))) await this.#reopenIfAnother();
  }

  /** Another tab may have chosen another main script. */
  async #followCard(): Promise<void> {
    if (this.#kept?.main === this.bench.project.card.main) return;
    await this.disk.sync();
    await this.#reopenIfAnother();
  }

  async #reopenIfAnother(): Promise<void> {
    this.description = (await get<Description>("project").catch(unlessGone)) ?? this.description;
    const { main, course } = this.#card();
    const { card } = this.bench.project;
    if (main !== card.main || course !== card.course) await this.#open();
  }

  #showState(): void {
    const { disk, state } = this;
    const { folder } = this.description;
    this.banners.showState(
      disk,
      tr(
        `Le moteur ne répond plus. Ce navigateur garde ton travail, et l'écrira dès que tu rouvriras l'atelier sur ${folder}. Si son adresse a changé, « Garder en zip » le récupère.`,
        `The engine no longer answers. This browser keeps your work, and will write it as soon as you open the workshop again on ${folder}. If its address has changed, "Save as zip" gets the work out.`,
      ),
    );
    this.banners.show("left out", leftOut(disk.leftOut));
    const { isStuck } = disk;
    state.classList.toggle("unsaved", isStuck);
    state.title = folder;
    if (isStuck) state.textContent = tr("pas sur le disque", "not on disk");
    else if (disk.hasUnsent) state.textContent = tr("écriture…", "writing…");
    else state.textContent = tr("sur le disque", "on disk");
  }
}
