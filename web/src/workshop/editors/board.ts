// A canvas that shows a grid of cells, to zoom, to pan and to point at: by mouse, by fingers and by keyboard.
import { element, tr } from "../../page";
import { clamp, type Point } from "./grid";
import { attempt, box, iconButton, withAttributes } from "./widgets";

/** What a board shows, and what is done with the pointer. Places are in cells, with their fractions. */
export interface Scene {
  size(): { width: number; height: number };
  /** The context is in pixels of the page. */
  paint(context: CanvasRenderingContext2D, board: Board): void;
  /** `isOther` is for the right button. */
  press(place: Point, isOther: boolean): void;
  drag(place: Point): void;
  release(): void;
  /** Takes back what the press has done, as when a second finger lands. */
  cancel(): void;
  /** Whether one pointer moves the view. */
  pans(): boolean;
  /** For the corner of the board, and for a screen reader. */
  describe(cell: Point): string;
}

export interface BoardOptions {
  label: string;
  /** A board that scrolls keeps the height of its rows and its gutters, and zooms only across. */
  scrolls?: { rowHeight: number; leastWidth: number; left: number; top: number };
}

const LARGEST_CELL = 96;
/** In pixels: what is kept free around the grid, and how much of the grid always stays in sight. */
const MARGIN = 12;
const KEPT_IN_SIGHT = 40;
/** In cells: how far each key moves the cursor. */
const MOVES: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  PageUp: { x: 0, y: -12 },
  PageDown: { x: 0, y: 12 },
  Home: { x: -16, y: 0 },
  End: { x: 16, y: 0 },
};

export const cellOf = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });
const middleOf = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

export class Board {
  readonly #canvas = element("canvas", { tabIndex: 0 });
  readonly #status = element("span", { className: "ed-status" });
  readonly element: HTMLElement;
  /** Free room in the row under the canvas. */
  readonly shelf = box("");
  /** The size of a cell, and the place of the grid's corner, in pixels of the page. */
  cell = { width: 1, height: 1 };
  origin = { x: 0, y: 0 };
  cursor: Point = { x: 0, y: 0 };
  #showsCursor = false;
  /** Until the user zooms or pans, the grid follows the size of the pane. */
  #isFitted = true;
  readonly #pointers = new Map<number, Point>();
  #doing: "nothing" | "pointing" | "panning" | "keying" = "nothing";
  #isDue = false;

  constructor(
    private readonly scene: Scene,
    private readonly options: BoardOptions,
  ) {
    const keys = tr(
      "Les flèches déplacent le curseur, Espace applique l'outil, et Maj avec les flèches le fait glisser.",
      "The arrows move the cursor, Space applies the tool, and Shift with the arrows drags it.",
    );
    const canvas = withAttributes(this.#canvas, {
      role: "application",
      "aria-label": options.label,
      "aria-description": keys,
    });
    const zooms = box(
      "ed-zoom",
      iconButton("minus", tr("Réduire", "Zoom out"), () => this.#zoom(1 / 1.5), "-"),
      iconButton("fit", tr("Tout voir", "Fit"), () => this.fit(), "0"),
      iconButton("plus", tr("Agrandir", "Zoom in"), () => this.#zoom(1.5), "+"),
    );
    const hint = element(
      "span",
      { className: "ed-keys" },
      tr("Flèches, Espace, Maj+flèches", "Arrows, Space, Shift+arrows"),
    );
    this.element = box("ed-board", box("ed-canvas", canvas), box("ed-under", this.shelf, this.#status, hint, zooms));
    canvas.onpointerdown = (event) => attempt(() => this.#press(event));
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#lift(event);
    canvas.onpointercancel = (event) => this.#lift(event);
    canvas.onpointerleave = () => this.#point(undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.onkeydown = (event) =>
      attempt(() => {
        if (this.#answerKey(event)) event.preventDefault();
      });
    canvas.onkeyup = (event) => {
      if (event.key === "Shift" && this.#doing === "keying") this.#end();
    };
    canvas.onfocus = () => {
      const isByKeyboard = canvas.matches(":focus-visible") && this.#pointers.size === 0;
      if (isByKeyboard) this.#point(this.cursor, true);
    };
    canvas.onblur = () => {
      if (this.#doing === "keying") this.#end();
      this.#point(undefined);
    };
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get width(): number {
    return this.#canvas.clientWidth;
  }

  get height(): number {
    return this.#canvas.clientHeight;
  }

  get isPressed(): boolean {
    return this.#doing !== "nothing";
  }

  /** Where a place of the grid is on the canvas. */
  toPage({ x, y }: Point): Point {
    return { x: this.origin.x + x * this.cell.width, y: this.origin.y + y * this.cell.height };
  }

  toGrid({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.cell.width, y: (y - this.origin.y) / this.cell.height };
  }

  focus(): void {
    this.#canvas.focus({ preventScroll: true });
  }

  /** What the pointer was doing is forgotten, since the file has changed under it. */
  interrupt(): void {
    this.#doing = "nothing";
  }

  fit(): void {
    this.#isFitted = true;
    this.redraw();
  }

  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#paint();
    });
  }

  /** Scrolls just enough to show a cell. */
  reveal(cell: Point, axes: ("x" | "y")[] = ["x", "y"]): void {
    const { left = 0, top = 0 } = this.options.scrolls ?? {};
    const { x, y } = this.toPage(cell);
    const by = {
      x: clamp(x, left, this.width - this.cell.width) - x,
      y: clamp(y, top, this.height - this.cell.height) - y,
    };
    for (const axis of axes) this.origin[axis] += by[axis];
    this.redraw();
  }

  #layOut(): void {
    const { width, height } = this.scene.size();
    const { scrolls } = this.options;
    const { cell, origin } = this;
    if (scrolls) {
      const fitting = (this.width - scrolls.left) / width;
      // A first view that is too fine to aim at is worse than one that scrolls.
      cell.width = this.#isFitted ? Math.max(fitting, scrolls.leastWidth) : Math.max(cell.width, fitting);
      if (cell.height !== scrolls.rowHeight) {
        cell.height = scrolls.rowHeight;
        this.origin.x = scrolls.left;
        origin.y = Math.round(this.height / 2 - this.cursor.y * cell.height);
      }
      origin.x = clamp(origin.x, this.width - width * cell.width, scrolls.left);
      origin.y = clamp(origin.y, this.height - height * cell.height, scrolls.top);
    } else if (this.#isFitted) {
      const room = Math.min((this.width - 2 * MARGIN) / width, (this.height - 2 * MARGIN) / height, LARGEST_CELL);
      cell.width = room > 2 ? Math.floor(room) : Math.max(room, 0.01);
      cell.height = cell.width;
      origin.x = Math.round((this.width - width * cell.width) / 2);
      origin.y = Math.round((this.height - height * cell.height) / 2);
    } else {
      origin.x = clamp(origin.x, KEPT_IN_SIGHT - width * cell.width, this.width - KEPT_IN_SIGHT);
      origin.y = clamp(origin.y, KEPT_IN_SIGHT - height * cell.height, this.height - KEPT_IN_SIGHT);
    }
  }

  #paint(): void {
    const context = this.#canvas.getContext("2d");
    if (!context || this.width === 0) return;
    this.#layOut();
    this.#canvas.width = Math.round(this.width * devicePixelRatio);
    this.#canvas.height = Math.round(this.height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = false;
    this.scene.paint(context, this);
    // Tests aim by this.
    this.#canvas.dataset.view = [this.origin.x, this.origin.y, this.cell.width, this.cell.height].join();
    if (!this.#showsCursor) return;
    const { x, y } = this.toPage(this.cursor);
    context.lineWidth = 1;
    context.strokeStyle = "#000";
    context.strokeRect(x + 0.5, y + 0.5, this.cell.width - 1, this.cell.height - 1);
    context.strokeStyle = "#fff";
    context.strokeRect(x - 0.5, y - 0.5, this.cell.width + 1, this.cell.height + 1);
  }

  #inGrid({ x, y }: Point): Point {
    const { width, height } = this.scene.size();
    return { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
  }

  #point(cell: Point | undefined, byKeyboard = false): void {
    const inside = cell && this.#inGrid(cell);
    this.#showsCursor = inside !== undefined && inside.x === cell?.x && inside.y === cell?.y;
    this.cursor = inside ?? this.cursor;
    this.element.classList.toggle("keyed", byKeyboard);
    this.#status.setAttribute("aria-live", byKeyboard ? "polite" : "off");
    this.#status.textContent = this.#showsCursor ? this.scene.describe(this.cursor) : "";
    this.redraw();
  }

  #pan(x: number, y: number): void {
    if (!this.options.scrolls) this.#isFitted = false;
    this.origin.x += x;
    this.origin.y += y;
    this.redraw();
  }

  /** What is at `centre` stays there. */
  #zoom(factor: number, centre = { x: this.width / 2, y: this.height / 2 }): void {
    const place = this.toGrid(centre);
    const { width, height } = this.scene.size();
    const least = Math.min(4, Math.min(this.width / width, this.height / height) / 2);
    this.cell.width = clamp(this.cell.width * factor, least, LARGEST_CELL);
    if (!this.options.scrolls) this.cell.height = this.cell.width;
    this.#isFitted = false;
    const moved = this.toPage(place);
    this.#pan(centre.x - moved.x, centre.y - moved.y);
  }

  #onCanvas({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #press(event: PointerEvent): void {
    const at = this.#onCanvas(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, at);
    this.focus();
    if (this.#pointers.size > 1 && this.#doing === "pointing") this.scene.cancel();
    const { left = 0, top = 0 } = this.options.scrolls ?? {};
    const isInGutter = at.x < left || at.y < top;
    if (this.#pointers.size > 1 || event.button === 1 || isInGutter || this.scene.pans()) {
      this.#doing = "panning";
      return;
    }
    this.scene.press(this.toGrid(at), event.button === 2);
    this.#doing = "pointing";
    this.#point(cellOf(this.toGrid(at)));
  }

  #move(event: PointerEvent): void {
    const at = this.#onCanvas(event);
    const last = this.#pointers.get(event.pointerId);
    if (last) this.#pointers.set(event.pointerId, at);
    if (this.#doing !== "panning" || !last) {
      if (this.#doing === "pointing" && last) this.scene.drag(this.toGrid(at));
      if (this.#doing !== "keying") this.#point(cellOf(this.toGrid(at)));
      return;
    }
    const fingers = this.#pointers.size;
    this.#pan((at.x - last.x) / fingers, (at.y - last.y) / fingers);
    const other = [...this.#pointers.values()].find((one) => one !== at);
    if (!other) return;
    const gap = (one: Point) => Math.max(1, Math.hypot(one.x - other.x, one.y - other.y));
    this.#zoom(gap(at) / gap(last), { x: (at.x + other.x) / 2, y: (at.y + other.y) / 2 });
  }

  #lift(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    if (this.#pointers.size === 0) this.#end();
  }

  #end(): void {
    const wasPressed = this.#doing === "pointing" || this.#doing === "keying";
    this.#doing = "nothing";
    if (wasPressed) attempt(() => this.scene.release());
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const LINE = 20;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE;
    const across = unit * (event.shiftKey ? event.deltaX || event.deltaY : event.deltaX);
    const down = event.shiftKey ? 0 : unit * event.deltaY;
    const scrolls = this.options.scrolls !== undefined || Math.abs(across) > Math.abs(down);
    if (scrolls && !event.ctrlKey) this.#pan(-across, -down);
    else this.#zoom(2 ** (-clamp(down, -50, 50) / 150), this.#onCanvas(event));
  }

  /** Whether the key is one of the board's. */
  #answerKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
    if (ctrlKey || metaKey || altKey) return false;
    const way = MOVES[key];
    if (way) {
      this.#step(way, shiftKey);
    } else if (key === " " || key === "Enter") {
      this.#tap();
    } else if (key === "Escape" && this.#doing !== "nothing") {
      this.#doing = "nothing";
      this.scene.cancel();
    } else if (key === "+" || key === "=") {
      this.#zoom(1.5);
    } else if (key === "-") {
      this.#zoom(1 / 1.5);
    } else if (key === "0") {
      this.fit();
    } else {
      return false;
    }
    return true;
  }

  #tap(): void {
    if (this.#doing !== "nothing" || this.scene.pans()) return;
    this.scene.press(middleOf(this.#inGrid(this.cursor)), false);
    this.scene.release();
    this.#point(this.#inGrid(this.cursor), true);
  }

  #step(way: Point, isDragging: boolean): void {
    if (this.scene.pans()) {
      this.#pan(-way.x * KEPT_IN_SIGHT, -way.y * KEPT_IN_SIGHT);
      return;
    }
    if (isDragging && this.#doing === "nothing") {
      this.scene.press(middleOf(this.#inGrid(this.cursor)), false);
      this.#doing = "keying";
    }
    const next = this.#inGrid({ x: this.cursor.x + way.x, y: this.cursor.y + way.y });
    if (this.#doing === "keying") this.scene.drag(middleOf(next));
    this.#point(next, true);
    this.reveal(next);
  }
}
