// A tournament on the wall: its ranking, and its matches one after the other, the leaders' first.

import { capitalised } from "../../names";
import { button, element, tr } from "../../page";
import { get, getBytes, unlessGone } from "../../served/server";
import type { Stage } from "../../stage";
import { keyed, redraw } from "../../workshop/redraw";
import type { TournamentOutline } from "../messages";

interface Standing {
  rank: number;
  name: string;
  points: number;
  won: number;
  drawn: number;
  lost: number;
}

interface Match {
  /** That of its replay. */
  number: number;
  /** The first one starts. */
  names: [string, string];
  winner: 0 | 1 | null;
  is_forfeit: boolean;
}

interface Results {
  ranking: Standing[];
  matches: Match[];
}

/** In milliseconds: how often a replay is asked whether it is over. */
const CHECK_EVERY = 1000;
/** More lines than this could not be read from the back of the room. */
const LINES_ON_SHOW = 36;

function score({ winner, is_forfeit }: Match): string {
  const won = winner === 0 ? "1–0" : "0–1";
  const points = winner === null ? "½–½" : won;
  return is_forfeit ? tr(`${points}, par forfait`, `${points}, by forfeit`) : points;
}

export class TournamentScene {
  readonly element: HTMLElement;
  readonly #title = element("h1");
  readonly #progress = element("p", { role: "status" });
  readonly #ranking = element("table");
  readonly #caption = element("div", { className: "caption" });
  #results: Results = { ranking: [], matches: [] };
  /** The bot whose matches alone are shown. */
  #followed: string | undefined;
  #shown: Match | undefined;
  #hasEnded = false;
  /** The numbers of the matches that were shown. */
  readonly #seen = new Set<number>();
  readonly #timer = setInterval(() => this.#moveOnIfOver(), CHECK_EVERY);

  constructor(private readonly stage: Stage) {
    const list = element("div", { className: "ranking" }, this.#ranking);
    const side = element("div", { className: "side" }, this.#title, this.#progress, list);
    const match = element("div", { className: "match" }, this.#caption, stage.element);
    stage.element.hidden = true;
    this.element = element("div", { className: "tournament" }, side, match);
  }

  close(): void {
    clearInterval(this.#timer);
    this.stage.element.hidden = false;
  }

  async update({ game, played, total, is_over, problem }: TournamentOutline): Promise<void> {
    const name = capitalised(game);
    this.#title.textContent = tr(`Tournoi de ${name}`, `${name} tournament`);
    const going = tr(`Match ${played} sur ${total}…`, `Match ${played} of ${total}…`);
    this.#progress.textContent =
      problem ?? (is_over ? tr(`${played} matchs joués`, `${played} matches played`) : going);
    this.#results = (await get<Results | null>("results").catch(unlessGone)) ?? this.#results;
    this.#draw();
    if (!this.#shown) await this.#showNext();
  }

  #follow(name: string): Promise<void> {
    this.#followed = name === this.#followed ? undefined : name;
    this.#seen.clear();
    return this.#showNext();
  }

  async #showNext(): Promise<void> {
    const { ranking, matches } = this.#results;
    const places = new Map(ranking.map(({ name }, place) => [name, place]));
    // The matches of the best players come first. Those that were forfeited at once have nothing to watch, and come last.
    const sumOfPlaces = ({ names, is_forfeit }: Match) =>
      names.reduce((sum, name) => sum + (places.get(name) ?? 0), is_forfeit ? 2 * ranking.length : 0);
    const wanted = matches.filter(({ names }) => !this.#followed || names.includes(this.#followed));
    if (wanted.every(({ number }) => this.#seen.has(number))) this.#seen.clear();
    const [next] = wanted
      .filter(({ number }) => !this.#seen.has(number))
      .sort((a, b) => sumOfPlaces(a) - sumOfPlaces(b));
    if (!next) return;
    this.#seen.add(next.number);
    const replay = await getBytes(`replays/${next.number}`).catch(unlessGone);
    if (!replay || !this.element.isConnected) return;
    this.#shown = next;
    this.#hasEnded = false;
    this.stage.element.hidden = false;
    this.stage.watch(next.names.join(" · "), replay);
    this.#draw();
  }

  /** The score shows until the next check, and then the next match starts. */
  async #moveOnIfOver(): Promise<void> {
    const shown = this.#shown;
    if (!shown) return;
    if (this.#hasEnded) return this.#showNext();
    const look = this.stage.engine.ask("panel", { open: true, controls: [], toggled: [] });
    const readout = await look.catch(() => null);
    if (shown !== this.#shown) return;
    this.#hasEnded = !readout || readout.now >= readout.last;
    this.#draw();
  }

  #draw(): void {
    const { ranking } = this.#results;
    const headings = ["", "Bot", "Points", tr("G", "W"), tr("N", "D"), tr("P", "L")];
    const line = ({ rank, name, points, won, drawn, lost }: Standing) => {
      const follow = button(name, () => this.#follow(name));
      follow.ariaPressed = String(name === this.#followed);
      const cells = [String(rank), follow, ...[points, won, drawn, lost].map(String)];
      const className = this.#shown?.names.includes(name) ? "playing" : "";
      return keyed(name, element("tr", { className }, ...cells.map((cell) => element("td", {}, cell))));
    };
    const head = element("tr", {}, ...headings.map((text) => element(text ? "th" : "td", {}, text)));
    redraw(this.#ranking, element("thead", {}, head), element("tbody", {}, ...ranking.map(line)));
    this.#ranking.style.setProperty("--lines", String(Math.min(ranking.length, LINES_ON_SHOW) + 1));
    if (!this.#shown) return;
    const [first, second] = this.#shown.names;
    const between = this.#hasEnded ? score(this.#shown) : tr("contre", "against");
    redraw(
      this.#caption,
      element("p", {}, element("b", {}, first), ` ${between} `, element("b", {}, second)),
      button(tr("Match suivant", "Next match"), () => this.#showNext()),
    );
  }
}
