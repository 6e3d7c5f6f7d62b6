// Files, editor and game: side by side, or on a phone one at a time.
import { button, element, tr } from "../page";
import type { Actions } from "./actions";
import type { Bench } from "./bench";
import { filesPane } from "./files-pane";

function build(bench: Bench, actions: Actions): Record<"files" | "code" | "game", HTMLElement> {
  const bar = (className: string, ...children: Node[]) =>
    element("div", { className: `bar ${className}` }, ...children);
  const { stage } = bench;
  return {
    files: filesPane(bench, actions),
    code: element(
      "section",
      { id: "code" },
      bar(
        "",
        bench.path,
        element(
          "small",
          { className: "wide" },
          tr("Enregistré à mesure · Ctrl+Entrée : code ↔ jeu", "Saved as you type · Ctrl+Enter: code ↔ game"),
        ),
        button(tr("Renommer", "Rename"), () => actions.renameFile(), "quiet"),
        button(tr("Effacer", "Delete"), () => actions.deleteFile(), "quiet"),
      ),
      bench.editor.element,
      bench.problem,
    ),
    game: element(
      "section",
      { id: "game" },
      bench.lesson,
      bar(
        "playing",
        button(tr("Recommencer", "Restart"), () => bench.restart(), "quiet"),
        button(tr("Suivre le code", "Step through"), () => stage.openStepper(), "quiet"),
        button(tr("Variables et replay", "Variables and replay"), () => stage.press("F3"), "quiet"),
        button(tr("Plein écran", "Full screen"), () => stage.setFullscreen(true), "quiet wide"),
      ),
      stage.element,
      bench.console,
    ),
  };
}

export class Panes {
  readonly element: HTMLElement;
  /** A phone's tabs. */
  readonly footer: HTMLElement;
  readonly code: HTMLElement;
  readonly #game: HTMLElement;
  readonly #all: HTMLElement[];
  readonly #tabs: HTMLElement[];

  constructor(
    private readonly bench: Bench,
    actions: Actions,
  ) {
    const { files, code, game } = build(bench, actions);
    this.code = code;
    this.#game = game;
    this.#all = [files, code, game];
    this.#tabs = this.#all.map((pane) => button("", () => this.#front(pane)));
    this.element = element("main", {}, ...this.#all);
    this.footer = element("footer", { className: "bar" }, ...this.#tabs);
    this.#front(game);
  }

  /** After a file is shown, or what is played has changed. */
  update(byUser: boolean): void {
    const { playing, project } = this.bench;
    this.#game.classList.toggle("idle", !playing);
    const last = project.card.course ? tr("Exercice", "Exercise") : tr("Jeu", "Game");
    const labels = [tr("Fichiers", "Files"), "Code", last];
    for (const [index, tab] of this.#tabs.entries()) tab.textContent = labels[index] ?? "";
    if (byUser) this.#front(this.code);
  }

  #front(pane: HTMLElement): void {
    for (const [index, other] of this.#all.entries()) {
      other.classList.toggle("front", other === pane);
      this.#tabs[index]?.setAttribute("aria-current", String(other === pane));
    }
  }
}
