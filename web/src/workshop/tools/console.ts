// What the running program has printed since it started.
import { element, tr } from "../../page";
import type { Ticked } from "../../protocol";
import { followingEnd } from "../redraw";
import type { Tool } from "./tool";

/** In characters. */
const LONGEST = 20_000;

/** The last `LONGEST` characters at most, from the start of a line if one starts among them. */
function endOf(text: string): string {
  if (text.length <= LONGEST) return text;
  const end = text.slice(-LONGEST);
  return end.slice(end.indexOf("\n") + 1);
}

export class Console implements Tool {
  readonly #text = element("pre", { className: "console", role: "log", ariaLabel: "Console", tabIndex: 0 });
  readonly element = element("div", { className: "tool" }, this.#text);
  onBadge: Tool["onBadge"] = () => {};
  /** Called when something is printed that the game's picture does not show. */
  onNews: () => void = () => {};
  #isShown = false;

  constructor() {
    this.#text.dataset.empty = tr("Ce que print écrit s'affiche ici.", "What print writes shows here.");
    // A game may print at every step.
    this.#text.ariaLive = "off";
  }

  show(isShown: boolean): void {
    this.#isShown = isShown;
    if (!isShown) return;
    this.onBadge("");
    this.#text.scrollTop = this.#text.scrollHeight;
  }

  clear(): void {
    this.#text.textContent = "";
    this.onBadge("");
  }

  follow({ printed, console, is_console }: Ticked): void {
    if (console === null && !printed) return;
    const all = console ?? this.#text.textContent + printed;
    followingEnd(this.#text, () => this.#text.replaceChildren(...(all ? [endOf(all)] : [])));
    const isNews = all !== "" && !is_console;
    if (isNews) this.onNews();
    this.onBadge(isNews && !this.#isShown ? "•" : "");
  }
}
