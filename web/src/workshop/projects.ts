// Which of the library's projects is on the bench, as the address, the user and other tabs change it.
import type { Engine } from "../engine";
import { Refusal, tell, tr } from "../page";
import type { Template } from "../protocol";
import { decode, encode } from "../text";
import type { Bench } from "./bench";
import type { Library } from "./library";
import { isLink } from "./link";
import { luaString } from "./lua-text";
import { withdrawOffer } from "./notice";
import { explainLink, receive, stopJustPlaying } from "./receiving";

/** What a first visit opens. */
const FIRST = "boules";

function idInAddress(): string {
  try {
    return decodeURI(location.hash.slice(1));
  } catch {
    return "";
  }
}

/** A small game to change, with this name for its title. */
export async function newGame(engine: Engine, name: string): Promise<Template> {
  const template = await engine.ask("template", { name: "new" });
  const main = template.main ?? "";
  const title = `title = ${luaString(name)}`;
  const source = decode(template.files[main] ?? new Uint8Array());
  template.files[main] = encode(source.replace(/title = "[^"]*"/, () => title));
  return template;
}

export class Projects {
  /** Called when a name has changed, or the list has. */
  onChange: () => void = () => {};
  /** The one that is being opened. */
  #wanted: string | undefined;

  constructor(
    private readonly engine: Engine,
    readonly library: Library,
    readonly bench: Bench,
  ) {}

  /** Opens what the address names, now and whenever it changes. */
  async start(): Promise<void> {
    window.onhashchange = () => this.#followAddress();
    await this.#followAddress();
    this.library.onForeignChange = () => this.#followOtherTabs();
  }

  async open(id: string): Promise<void> {
    this.#wanted = id;
    const project = await this.library.open(id);
    if (this.#wanted !== id) return;
    this.#wanted = undefined;
    withdrawOffer();
    stopJustPlaying();
    this.bench.open(project);
    history.replaceState(null, "", `#${encodeURI(id)}`);
    this.onChange();
  }

  /** `fragment` is what follows its `#`. If it is no good, the last project is open behind the explanation. */
  async openLink(fragment: string): Promise<void> {
    try {
      await receive(this, fragment);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.open(this.#orAnother(this.bench.project?.id ?? ""));
      explainLink(error);
    }
  }

  async create(name: string): Promise<void> {
    await this.open(await this.library.add(name, await newGame(this.engine, name)));
  }

  async createEmpty(name: string): Promise<void> {
    await this.open(
      await this.library.add(name, { main: "main.lua", course: null, files: { "main.lua": encode("") } }),
    );
  }

  rename(id: string, name: string): void {
    this.library.rename(id, name);
    this.library.refresh(this.bench.project);
    this.onChange();
  }

  /** Returns its id in the bin. */
  async erase(id: string): Promise<string> {
    const isOpen = this.bench.project.id === id;
    if (isOpen) this.#close();
    const binned = await this.library.erase(id);
    if (isOpen) await this.open(this.#orAnother(id));
    this.onChange();
    return binned;
  }

  async takeBack(binned: string): Promise<void> {
    // It may come back to the place of the open one, whose game must not write there meanwhile.
    this.#close();
    await this.open(await this.library.takeBack(binned));
  }

  #close(): void {
    this.bench.project.isErased = true;
    this.bench.stage.stop();
  }

  #orAnother(id: string): string {
    if (this.library.has(id)) return id;
    // A page that has a teacher's courses opens on one of them: the last used, or else the first.
    const taught = this.library.catalog.courses.filter(({ is_given }) => is_given).map(({ name }) => `courses/${name}`);
    const last = this.library.entries.find((entry) => taught.length === 0 || taught.includes(entry.id));
    return last?.id ?? taught[0] ?? FIRST;
  }

  async #followAddress(): Promise<void> {
    const fragment = location.hash.slice(1);
    await (isLink(fragment) ? this.openLink(fragment) : this.open(this.#orAnother(idInAddress())));
  }

  async #followOtherTabs(): Promise<void> {
    const { project } = this.bench;
    const { name, card, isErased } = project;
    const { main } = card;
    if (!isErased && this.#wanted === undefined) {
      this.library.refresh(project);
      if (project.isErased) {
        this.#close();
        await this.open(this.#orAnother(project.id));
        tell(tr(`« ${name} » a été effacé dans un autre onglet.`, `"${name}" has been erased in another tab.`));
      } else if (card.main !== main) {
        this.bench.open(project);
      }
    }
    this.onChange();
  }
}
