// The live tree of a game's variables.
import { element, tr } from "../../page";
import type { Row } from "../../protocol";
import { keyed, redraw } from "../redraw";

export class Variables {
  readonly element = element("div", { className: "readings" });
  /** The paths of the rows that the user has opened or closed. */
  readonly toggled = new Set<string>();
  #rows: Row[] = [];
  /** The path of the row that Tab leads to. */
  #current = "";
  #drawn = "";

  /** `onToggle` must have the rows read again. */
  constructor(private readonly onToggle: () => void) {}

  show(rows: Row[]): void {
    this.#rows = rows;
    const current = rows.find(({ path }) => path === this.#current) ?? rows[0];
    const drawn = JSON.stringify([rows, current?.path]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const items = rows.map((row) => this.#item(row, row === current));
    const none = tr("Ce programme n'a pas encore de variables.", "This program has no variables yet.");
    const tree = element("div", { role: "tree", ariaLabel: "Variables" }, ...items);
    redraw(this.element, current ? tree : element("p", { className: "remark" }, none));
  }

  #item(row: Row, isCurrent: boolean): HTMLElement {
    const item = element(
      "div",
      {
        role: "treeitem",
        ariaLevel: String(row.depth + 1),
        tabIndex: isCurrent ? 0 : -1,
        onclick: () => this.#toggle(row),
        onkeydown: (event) => this.#press(event, row),
      },
      element("span", {}, row.name),
      row.shown !== "" && element("span", { className: "value" }, ` = ${row.shown}`),
    );
    if (row.open !== null) item.ariaExpanded = String(row.open);
    item.style.setProperty("--depth", String(row.depth));
    return keyed(row.path, item);
  }

  #toggle({ path, open }: Row): void {
    this.#current = path;
    if (open !== null && !this.toggled.delete(path)) this.toggled.add(path);
    this.onToggle();
  }

  #goTo(row: Row | undefined): void {
    if (!row) return;
    this.#current = row.path;
    this.show(this.#rows);
    this.element.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  }

  #press(event: KeyboardEvent, row: Row): void {
    const rows = this.#rows;
    const index = rows.findIndex(({ path }) => path === row.path);
    const above = rows.slice(0, index).reverse();
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.#goTo(rows[index + 1]),
      ArrowUp: () => this.#goTo(above[0]),
      Home: () => this.#goTo(rows[0]),
      End: () => this.#goTo(rows.at(-1)),
      ArrowRight: () => (row.open ? this.#goTo(rows[index + 1]) : this.#toggle(row)),
      ArrowLeft: () => (row.open ? this.#toggle(row) : this.#goTo(above.find(({ depth }) => depth < row.depth))),
      Enter: () => this.#toggle(row),
      " ": () => this.#toggle(row),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
