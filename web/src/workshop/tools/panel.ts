// The developer panel, as elements of the page. A window and a game's page paint it: see src/studio/panel_view.rs.
import { button, element, tr } from "../../page";
import type { Control, Played, Readout } from "../../protocol";
import type { Stage } from "../../stage";
import { followingEnd, redraw } from "../redraw";
import { Prompt } from "./prompt";
import { clock, Load, Timeline } from "./timeline";
import type { Tool } from "./tool";
import { Variables } from "./variables";

/** In milliseconds: how often the game is read. */
const REFRESH = 100;

function drawMoves(moves: Played[]): HTMLElement[] {
  const none = tr(
    "Chaque coup s'affichera ici, avec les variantes qui l'ont refusé ou changé.",
    "Each move will show here, with the variants that refused or changed it.",
  );
  const row = ({ step, variant, text }: Played) =>
    element(
      "div",
      { className: variant ? "move by-variant" : "move" },
      element("span", {}, clock(step)),
      element("span", {}, variant ? `${variant} · ${text}` : text),
    );
  return moves.length > 0 ? moves.map(row) : [element("p", { className: "remark" }, none)];
}

export class Panel implements Tool {
  readonly element: HTMLElement;
  onBadge: Tool["onBadge"] = () => {};
  /** As it was last seen. */
  isPaused = false;
  readonly #pause = this.#control("Pause", "pause", "F7");
  readonly #slow = this.#control(tr("Ralenti", "Slow"), "slow", "F9");
  readonly #rerun = this.#control(
    tr("Rejouer les mêmes coups avec le code actuel", "Play the same moves on the current code"),
    "rerun",
    "F4",
  );
  readonly #timeline = new Timeline((seek) => this.control({ seek }));
  readonly #load = new Load();
  readonly #variables = new Variables(() => this.#refresh());
  readonly #moves = element("div", { className: "readings", tabIndex: 0, role: "group" });
  readonly #prompt = new Prompt((evaluate) => this.control({ evaluate }));
  readonly #pages = new Map<HTMLElement, HTMLElement>();
  #controls: Control[] = [];
  #isShown = false;
  #isAsking = false;
  #isStale = false;
  #timer = 0;
  #drawnMoves = "";

  constructor(private readonly stage: Stage) {
    const advice = tr(
      "Quand le jeu est en pause, un clic sur une forme mène à la ligne qui l'a dessinée.",
      "While the game is paused, a click on a shape leads to the line that drew it.",
    );
    const replay = element(
      "div",
      { className: "readings replay" },
      this.#rerun,
      this.#control(tr("Garder le replay", "Save a replay"), "save_replay", "F2"),
      this.#control(tr("Capture d'écran", "Screenshot"), "screenshot", "F12"),
      this.#load.element,
      element("p", { className: "remark" }, advice),
    );
    const moves = tr("Coups et variantes", "Moves and variants");
    this.#moves.ariaLabel = moves;
    this.#addPage("Variables", this.#variables.element);
    this.#addPage(moves, this.#moves);
    this.#addPage("Replay", replay);
    this.#turnTo(this.#variables.element);
    const step = this.#control(tr("Un pas", "One step"), "step", "F8");
    this.element = element(
      "div",
      { className: "tool panel" },
      element("div", { className: "bar" }, this.#pause, step, this.#slow, this.#timeline.element),
      element("div", { className: "bar pages" }, ...this.#pages.values()),
      ...this.#pages.keys(),
      this.#prompt.element,
    );
  }

  show(isShown: boolean): void {
    this.#isShown = isShown;
    this.#refresh();
  }

  focus(): void {
    this.#prompt.field.focus();
  }

  /** For a game that has just started. */
  reset(): void {
    this.isPaused = false;
    this.#controls = [];
    this.onBadge("");
  }

  control(control: Control): void {
    // Of a drag along the timeline, only where it has got to matters.
    const isSeek = (one: Control) => typeof one === "object" && "seek" in one;
    this.#controls = [...this.#controls.filter((earlier) => !isSeek(earlier) || !isSeek(control)), control];
    this.#refresh();
  }

  #control(label: string, control: Control, key: string): HTMLButtonElement {
    const made = button(label, () => this.control(control));
    made.title = key;
    made.setAttribute("aria-keyshortcuts", key);
    return made;
  }

  #addPage(label: string, page: HTMLElement): void {
    this.#pages.set(
      page,
      button(label, () => this.#turnTo(page), "quiet"),
    );
  }

  #turnTo(wanted: HTMLElement): void {
    for (const [page, tab] of this.#pages) {
      page.hidden = page !== wanted;
      tab.ariaPressed = String(page === wanted);
    }
    this.#moves.scrollTop = this.#moves.scrollHeight;
  }

  /** Sends the controls and reads the game. One request is on its way at a time. */
  async #refresh(): Promise<void> {
    clearTimeout(this.#timer);
    this.#isStale = true;
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isStale) {
      this.#isStale = false;
      const request = {
        open: this.#isShown,
        controls: this.#controls.splice(0),
        toggled: [...this.#variables.toggled],
      };
      // The stage says so if the engine has stopped.
      const readout = await this.stage.engine.ask("panel", request).catch(() => null);
      if (readout && this.#controls.length === 0) this.#draw(readout);
    }
    this.#isAsking = false;
    if (this.#isShown) this.#timer = setTimeout(() => this.#refresh(), REFRESH);
  }

  #draw(readout: Readout): void {
    const { paused, slow, is_rewound, is_replay, moves } = readout;
    const resume = is_rewound ? tr("Jouer d'ici", "Play from here") : tr("Reprendre", "Resume");
    this.isPaused = paused;
    redraw(this.#pause, paused ? resume : "Pause");
    this.#pause.className = paused ? "main" : "";
    this.#slow.ariaPressed = String(slow);
    this.#rerun.hidden = is_replay;
    if (paused) this.onBadge(tr("pause", "paused"));
    else if (slow) this.onBadge(tr("ralenti", "slow"));
    else this.onBadge("");
    this.#timeline.show(readout);
    this.#load.show(readout);
    this.#variables.show(readout.variables);
    this.#prompt.show(readout.replies);
    const drawn = JSON.stringify(moves);
    if (drawn !== this.#drawnMoves) followingEnd(this.#moves, () => redraw(this.#moves, ...drawMoves(moves)));
    this.#drawnMoves = drawn;
  }
}
