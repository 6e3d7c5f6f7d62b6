// The bar between two panes, which the mouse, a finger or the arrow keys move.
import { element, tr } from "../page";
import { recall, remember } from "./layout";

/** In percent of the panes' parent: what an arrow key moves, and the most that a pane takes. */
const NUDGE = 3;
const MOST = 90;

/** Sets the size of one pane, as a share of its parent, which is a flex row or column. The style sheet has its default. */
export class Splitter {
  readonly element = element("div", { className: "splitter", role: "separator", tabIndex: 0 });
  /** Called when the user has moved it. */
  onMove: () => void = () => {};
  #name: string;

  /** `side` is where the pane lies. */
  constructor(
    name: string,
    label: string,
    private readonly pane: HTMLElement,
    private readonly side: "before" | "after",
  ) {
    this.#name = name;
    const bar = this.element;
    bar.ariaLabel = label;
    bar.title = tr("Fais glisser, ou double-clique pour revenir", "Drag, or double-click to put back");
    bar.ariaValueNow = "50";
    bar.onpointerdown = (event) => this.#drag(event);
    bar.onkeydown = (event) => this.#press(event);
    bar.ondblclick = () => this.#set(undefined);
    // The window's size decides whether the panes lie in a row or in a column, and each has its own size.
    new ResizeObserver(() => requestAnimationFrame(() => this.#apply())).observe(bar);
  }

  /** From now on it has the size that is kept under this name. */
  rename(name: string): void {
    this.#name = name;
    this.#apply();
  }

  get #isRow(): boolean {
    const parent = this.pane.parentElement;
    return parent !== null && getComputedStyle(parent).flexDirection === "row";
  }

  get #key(): string {
    return `${this.#name} ${this.#isRow ? "width" : "height"}`;
  }

  /** How many pixels make one percent. */
  get #percent(): number {
    return Math.max(1, this.pane.parentElement?.[this.#isRow ? "clientWidth" : "clientHeight"] ?? 0) / 100;
  }

  get #share(): number {
    return this.pane.getBoundingClientRect()[this.#isRow ? "width" : "height"] / this.#percent;
  }

  #apply(): void {
    const share = recall(this.#key);
    this.pane.style.flexBasis = typeof share === "number" ? `${share}%` : "";
    this.element.ariaOrientation = this.#isRow ? "vertical" : "horizontal";
    this.element.ariaValueNow = this.#share.toFixed(0);
  }

  #set(share: number | undefined): void {
    remember(this.#key, share === undefined ? undefined : Math.max(0, Math.min(MOST, share)));
    this.onMove();
    this.#apply();
  }

  /** The share that the pane would have with the bar so many percent further right, or down. */
  #moved(share: number, percent: number): number {
    return this.side === "before" ? share + percent : share - percent;
  }

  #drag(start: PointerEvent): void {
    if (start.button !== 0) return;
    // A drag must not select the text that it passes over.
    start.preventDefault();
    const bar = this.element;
    const share = this.#share;
    const axis = this.#isRow ? "clientX" : "clientY";
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = (event) => {
      if (!bar.hasPointerCapture(event.pointerId)) return;
      this.#set(this.#moved(share, (event[axis] - start[axis]) / this.#percent));
    };
  }

  #press(event: KeyboardEvent): void {
    const moves: Record<string, number> = {
      ArrowLeft: -NUDGE,
      ArrowUp: -NUDGE,
      ArrowRight: NUDGE,
      ArrowDown: NUDGE,
      Home: -100,
      End: 100,
    };
    const move = moves[event.key];
    if (move === undefined && event.key !== "Enter") return;
    event.preventDefault();
    this.#set(move === undefined ? undefined : this.#moved(this.#share, move));
  }
}
