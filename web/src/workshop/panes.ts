// Files, editor and game: side by side, one above the other on an upright tablet, or on a phone one at a time.
import { button, element, onceOnly, tr } from "../page";
import type { Actions } from "./actions";
import type { Bench } from "./bench";
import { filesPane } from "./files-pane";
import { recall, remember } from "./layout";
import { redraw } from "./redraw";
import { Splitter } from "./splitter";

type PaneName = "files" | "code" | "game";

const isTest = (path: string) => path.endsWith("_test.lua");
/** A variant or a bot does nothing without its game. */
const canRun = (path: string) => path.endsWith(".lua") && !/\/(variants|bots)\//.test(path);

function gamePane({ lesson, playBar, stage, drawer }: Bench): HTMLElement {
  const splitter = new Splitter("lesson", tr("Taille de l'exercice", "Size of the exercise"), lesson, "before");
  const play = element("div", { className: "play" }, playBar.element, playBar.note, stage.element);
  const showing = element("div", { className: "showing" }, lesson, splitter.element, play);
  const work = element("div", { className: "work" }, showing, drawer.splitter.element, drawer.element);
  return element("section", { id: "game", ariaLabel: tr("Jeu et outils", "Game and tools") }, work, drawer.tabs);
}

export class Panes {
  readonly element: HTMLElement;
  /** A phone's tabs. */
  readonly footer: HTMLElement;
  readonly code: HTMLElement;
  readonly #panes: Record<PaneName, HTMLElement>;
  readonly #tabs: Record<PaneName, HTMLElement>;
  readonly #run = button("", () => this.#runFile(), "quiet");
  readonly #widen = button(tr("Agrandir", "Enlarge"), () => this.#setEnlarged(!recall("enlarged")), "quiet wide");

  constructor(
    private readonly bench: Bench,
    actions: Actions,
  ) {
    const files = filesPane(bench, actions);
    const code = this.#codePane(actions);
    const game = gamePane(bench);
    this.code = code;
    this.#panes = { files, code, game };
    const tab = (name: PaneName, label: string) => button(label, () => this.front(name));
    this.#tabs = { files: tab("files", tr("Fichiers", "Files")), code: tab("code", "Code"), game: tab("game", "") };
    this.footer = element("footer", { className: "bar" }, ...Object.values(this.#tabs));

    const ofFiles = new Splitter("files", tr("Taille des fichiers", "Size of the files"), files, "before");
    const ofGame = new Splitter("game", tr("Taille du jeu", "Size of the game"), game, "after");
    const desk = element("div", { className: "desk" }, files, ofFiles.element, code);
    this.element = element("main", {}, desk, ofGame.element, game);
    ofGame.onMove = () => this.#setEnlarged(false);
    this.#setEnlarged(recall("enlarged") === true);

    // The pane that is being used is the one that stays, if the window becomes too small for all three.
    for (const name of ["files", "code", "game"] as const) {
      this.#panes[name].addEventListener("focusin", () => this.front(name));
    }
    bench.drawer.onChange = (byUser) => {
      game.classList.toggle("with-tool", bench.drawer.current !== undefined);
      game.dataset.tool = bench.drawer.current ?? "";
      if (byUser && game.offsetParent === null) this.front("game");
    };
    this.front("game");
  }

  /** After a file is shown, or what is played has changed. */
  update(byUser: boolean): void {
    const { playing, project, current, playBar } = this.bench;
    this.#panes.game.classList.toggle("idle", !playing);
    this.#tabs.game.textContent = project.card.course ? tr("Exercice", "Exercise") : tr("Jeu", "Game");
    this.#run.hidden = !isTest(current) && !canRun(current);
    redraw(this.#run, isTest(current) ? tr("Tester", "Test") : tr("Lancer ce fichier", "Run this file"));
    playBar.draw();
    if (byUser) this.front("code");
  }

  /** Where only one pane shows at a time, it is this one. */
  front(wanted: PaneName): void {
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    for (const name of ["files", "code", "game"] as const) {
      this.#panes[name].classList.toggle("front", name === wanted);
      this.#tabs[name].setAttribute("aria-current", String(name === wanted));
    }
    if (hadFocus && focused?.getClientRects().length === 0) this.#tabs[wanted].focus();
  }

  #codePane(actions: Actions): HTMLElement {
    const { path, editor, problem } = this.bench;
    this.#widen.title = tr("Donner presque toute la page à l'éditeur", "Give most of the page to the editor");
    const buttons = element(
      "div",
      { className: "file-buttons" },
      this.#run,
      button(tr("Renommer", "Rename"), () => actions.renameFile(), "quiet"),
      onceOnly(button(tr("Effacer", "Delete"), () => actions.deleteFile(), "quiet")),
      this.#widen,
    );
    const bar = element("div", { className: "bar" }, path, buttons);
    const status = element(
      "small",
      { className: "status" },
      element("span", {}, tr("Enregistré à mesure", "Saved as you type")),
      element("span", { className: "keys" }, tr("Ctrl+Entrée : code ↔ jeu", "Ctrl+Enter: code ↔ game")),
      element("span", { className: "keys" }, tr("F5 : recommencer", "F5: restart")),
      element("span", { className: "keys" }, tr("F1 dans le code : référence", "F1 in the code: reference")),
    );
    return element("section", { id: "code", ariaLabel: tr("Éditeur", "Editor") }, bar, editor.element, problem, status);
  }

  #runFile(): void {
    const { bench } = this;
    if (isTest(bench.current)) {
      bench.flush();
      bench.drawer.open("tests");
      return;
    }
    bench.run({ script: bench.current, inConsole: false });
    this.front("game");
    bench.stage.focus();
  }

  #setEnlarged(isEnlarged: boolean): void {
    remember("enlarged", isEnlarged);
    this.#widen.ariaPressed = String(isEnlarged);
    this.element.classList.toggle("enlarged", isEnlarged);
  }
}
