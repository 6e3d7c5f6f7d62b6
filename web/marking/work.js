// What is beside the marks: a pupil's code, its checks, their game, and a copy to mend.

import { button, element } from "../dom.js";
/** @import { Checks, Class, Pupil, Work } from "./types.js" */
import { codeView } from "./code.js";
import { choice } from "./fields.js";
import { lang, number, tr } from "./language.js";
import { mendingView, verdicts } from "./mending.js";
import { ask, messageOf } from "./server.js";

/** @param {Checks} checks */
function checksView(checks) {
  const alt = tr("Une image du jeu", "A picture of the game");
  const parts = [
    ...verdicts(checks),
    checks.screenshot !== null && element("img", { alt, src: `data:image/png;base64,${checks.screenshot}` }),
    checks.caption !== null && element("p", { className: "muted" }, checks.caption),
    checks.console !== "" && element("pre", { className: "console" }, checks.console),
  ];
  return parts.filter((part) => part !== false);
}

export class WorkPane {
  #heading = element("div", { className: "about" });
  #view = element("div", { className: "view", tabIndex: 0, role: "tabpanel" });
  /** @type {Pupil | undefined} */
  #pupil;
  /** @type {Work | undefined} */
  #work;
  #tab = 0;
  #game = 0;

  /** @param {Class} all */
  constructor(all) {
    this.all = all;
    /** @type {[string, (pupil: Pupil, work: Work) => Node[]][]} */
    this.views = [
      ["Code", (pupil, work) => codeView(all, pupil, work.files)],
      [tr("Vérifications", "Checks"), (_, work) => checksView(work.checks)],
      [tr("Jouer", "Play"), (pupil, work) => this.#gameView(pupil, work)],
      [tr("Réparer une copie", "Mend a copy"), (pupil, work) => mendingView(all, pupil, work.copies)],
    ];
    this.tabs = this.views.map(([label], index) => button(label, () => this.#open(index)));
    for (const tab of this.tabs) tab.role = "tab";
    const list = element("div", { className: "tabs", role: "tablist" }, ...this.tabs);
    list.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: this.tabs.length - 1 }[event.key];
      if (!step) return;
      this.#open((this.#tab + step) % this.tabs.length);
      this.focus();
    };
    this.element = element(
      "section",
      { className: "work", ariaLabel: tr("Travail", "Work") },
      this.#heading,
      list,
      this.#view,
    );
  }

  focus() {
    this.tabs[this.#tab]?.focus();
  }

  /**
   * A game takes the keyboard as it starts. So it only starts when asked, and never while marks are being typed.
   * @param {Pupil} pupil
   * @param {Work} work
   */
  #gameView(pupil, work) {
    const { games, cannot_play } = this.all;
    if (cannot_play || games.length === 0) {
      const none = tr("Aucun exercice de ce cours ne se joue.", "No exercise of this course can be played.");
      return [element("p", { className: "muted" }, cannot_play ?? none)];
    }
    const screen = element("div", { className: "screen" });
    /** @param {string} version */
    const play = (version) => {
      const src = `game/${this.#game}/${version}/-${encodeURIComponent(pupil.name)}?lang=${lang}&unsaved`;
      const frame = element("iframe", { title: tr(`Le jeu de ${pupil.name}`, `${pupil.name}'s game`), src });
      frame.sandbox.add("allow-scripts");
      screen.replaceChildren(frame);
    };
    const list = choice(tr("Exercice", "Exercise"), games, (index) => {
      this.#game = index;
    });
    list.selectedIndex = this.#game;
    const isMended = work.copies.some(
      ({ name, text }) => text !== (work.files.find((file) => file.name === name)?.text ?? ""),
    );
    const own = button(tr("Lancer", "Start"), () => play("own"));
    const copy = isMended && button(tr("Lancer la copie réparée", "Start the mended copy"), () => play("copy"));
    const { screenshot } = work.checks;
    if (screenshot) screen.append(element("img", { alt: "", src: `data:image/png;base64,${screenshot}` }));
    return [element("p", { className: "bar" }, list, own, copy), screen];
  }

  /** @param {number} tab */
  #open(tab) {
    this.#tab = tab;
    for (const [index, one] of this.tabs.entries()) {
      one.ariaSelected = String(index === tab);
      one.tabIndex = index === tab ? 0 : -1;
    }
    const [label, build] = this.views[tab] ?? [];
    this.#view.ariaLabel = label ?? null;
    this.#view.replaceChildren(...(this.#pupil && this.#work && build ? build(this.#pupil, this.#work) : []));
    this.#view.scrollTop = 0;
  }

  update() {
    if (!this.#pupil) return;
    const { name, sum, total, left, unloadable, remarks } = this.#pupil;
    const rest =
      left > 0
        ? tr(`reste ${number(left)} à noter`, `${number(left)} left to mark`)
        : tr("tout est noté", "all marked");
    const score = `${number(total ?? sum)} / ${number(this.all.out_of)}`;
    this.#heading.replaceChildren(
      element(
        "h2",
        {},
        element("span", {}, name),
        element("small", {}, rest),
        element("span", { className: "total" }, score),
      ),
      element("p", { className: "flag" }, unloadable),
      element("p", { className: "muted" }, remarks.join(" ")),
    );
  }

  /** @param {Pupil} pupil */
  async show(pupil) {
    if (pupil === this.#pupil) return;
    this.#pupil = pupil;
    this.#work = undefined;
    this.update();
    this.#open(this.#tab);
    try {
      const work = await ask({ ask: "work", pupil: pupil.name });
      if (pupil !== this.#pupil) return;
      this.#work = work;
      this.#open(this.#tab);
    } catch (error) {
      if (pupil !== this.#pupil) return;
      this.#view.replaceChildren(element("p", { className: "flag" }, messageOf(error)));
      // The next mark that gets the focus tries again.
      this.#pupil = undefined;
    }
  }
}
