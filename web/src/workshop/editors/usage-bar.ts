// Under an editor: the Lua that uses its file, with buttons to copy it and to add it to the game.
import { element, tr } from "../../page";
import { textOf } from "../../text";
import type { Workspace } from "./panel";
import { type Insertion, insertions, type Usage, usageText } from "./usage";
import { box, textButton, withAttributes } from "./widgets";

/** In pixels. On a lower page the lines start folded, to leave room to draw. */
const TALL = 800;

export class UsageBar {
  readonly #lines = withAttributes(element("pre", { tabIndex: 0 }), { role: "group", "aria-label": "Lua" });
  readonly #toggle = textButton(tr("Code Lua", "Lua code"), () => this.#unfold(Boolean(this.#lines.hidden)), "up");
  /** The line that names the file, which shows even while the rest is folded. */
  readonly #glimpse = element("code");
  readonly #copyLabel = tr("Copier", "Copy");
  readonly #copy = textButton(this.#copyLabel, () => this.#copyLines());
  readonly #add = textButton("", () => {});
  readonly element = box("ed-usage", box("ed-row", this.#toggle, this.#glimpse, this.#copy, this.#add), this.#lines);

  constructor(
    private readonly path: string,
    private readonly workspace: Workspace,
    private readonly insert: (script: string, pieces: Insertion[]) => void,
  ) {
    this.#add.classList.add("main");
    this.#unfold(innerHeight >= TALL);
  }

  show(usageIn: (script: string) => Usage): void {
    const main = this.workspace.main() ?? "";
    const bytes = this.workspace.paths().includes(main) ? this.workspace.read(main) : undefined;
    const script = bytes ? textOf(bytes) : "";
    const usage = usageIn(script);
    const text = usageText(usage);
    // A module is named with dots.
    const names = [this.path, this.path.replace(/\.lua$/, "").replaceAll("/", ".")];
    const namesFile = (line: string) => !/^\s*--/.test(line) && names.some((name) => line.includes(`"${name}"`));
    if (text !== this.#lines.textContent) this.#lines.textContent = text;
    this.#glimpse.textContent = text.split("\n").find(namesFile)?.trim() ?? "";
    const isUsed = script.split("\n").some(namesFile);
    const pieces = bytes && !isUsed && main !== this.path ? insertions(script, usage) : undefined;
    this.#add.hidden = !pieces;
    this.#add.textContent = tr("Ajouter au jeu", "Add to the game");
    this.#add.title = tr(`Écrit ces lignes dans ${main}`, `Writes these lines into ${main}`);
    this.#add.onclick = () => {
      if (pieces) this.insert(main, pieces);
    };
  }

  #unfold(isOpen: boolean): void {
    this.#lines.hidden = !isOpen;
    this.#toggle.setAttribute("aria-expanded", String(isOpen));
  }

  /** Through the selection, since a page served over plain HTTP has no clipboard API. */
  #copyLines(): void {
    this.#unfold(true);
    getSelection()?.selectAllChildren(this.#lines);
    if (!document.execCommand("copy")) return;
    this.#copy.textContent = tr("Copié", "Copied");
    setTimeout(() => this.#copy.replaceChildren(this.#copyLabel), 2000);
  }
}
