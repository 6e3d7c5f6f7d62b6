// What is above the game: which program plays, and the buttons that restart it and look into it.
import { button, element, tr } from "../page";
import { decode } from "../text";
import type { Bench } from "./bench";
import type { Project } from "./project";
import { redraw } from "./redraw";

export interface Program {
  script: string;
  /** Whether it plays its console version, as under `engine run`. */
  inConsole: boolean;
}

/** Whether the script looks at `engine.console`, in a project that asks questions. */
function hasConsoleVersion(project: Project, script: string): boolean {
  const sourceOf = (path: string) => decode(project.read(path) ?? new Uint8Array());
  if (!sourceOf(script).includes("engine.console")) return false;
  const scripts = [...project.paths, ...Object.keys(project.given)].filter((path) => path.endsWith(".lua"));
  // A file may have an `ask` of its own.
  const asks = (source: string) => /\b(ask|io\.read)\s*[("']/.test(source) && !/\bfunction ask\b/.test(source);
  return scripts.map(sourceOf).some(asks);
}

export class PlayBar {
  readonly element = element("div", { className: "bar playing" });
  /** What became of a replay. */
  readonly note = element("p", { className: "play-note", role: "status" });

  constructor(private readonly bench: Bench) {}

  say(text: string): void {
    this.note.textContent = text;
  }

  draw(): void {
    const { bench } = this;
    const fullscreen = button("", () => bench.stage.setFullscreen(true), "quiet fullscreen");
    fullscreen.title = fullscreen.ariaLabel = tr("Plein écran", "Full screen");
    redraw(
      this.element,
      this.#choice(),
      button(tr("Recommencer", "Restart"), () => bench.restart(), "quiet"),
      button(tr("Suivre le code", "Step through"), () => bench.stage.openStepper(), "quiet"),
      fullscreen,
    );
  }

  /** The game, its console version, and whatever else is playing. With the game alone, there is nothing to choose. */
  #choice(): HTMLElement | false {
    const { main, playing, isInConsole, project } = this.bench;
    const programs: (Program & { label: string })[] = [];
    if (main) {
      const label = project.card.course ? tr("L'exercice", "The exercise") : tr("Le jeu", "The game");
      programs.push({ script: main, inConsole: false, label });
    }
    if (main && hasConsoleVersion(project, main)) {
      programs.push({ script: main, inConsole: true, label: tr("En console", "In a console") });
    }
    if (playing && playing !== main) programs.push({ script: playing, inConsole: false, label: playing });
    if (programs.length < 2) return false;
    const option = ({ script, inConsole, label }: (typeof programs)[number]) =>
      element("option", { selected: script === playing && inConsole === isInConsole }, label);
    const onchange = (event: Event) => {
      const chosen = programs[(event.target as HTMLSelectElement).selectedIndex];
      if (chosen) this.bench.run(chosen);
    };
    return element("select", { ariaLabel: tr("Ce qui se joue", "What plays"), onchange }, ...programs.map(option));
  }
}
