// Which of a project's scripts is the game.
import { Dialog, submitButton } from "../dialog";
import { element, tr } from "../page";
import type { Bench } from "./bench";
import { choices } from "./choices";
import type { Project } from "./project";

/** Tests, variants, bots and tunes do nothing by themselves. */
const mayBeMain = (path: string): boolean =>
  path.endsWith(".lua") && !/_test\.lua$|(^|\/)(variants|bots|assets)\/|(^|\/)new_variant\.\w+\.lua$/.test(path);

function candidates(project: Project): string[] {
  const builtIn = Object.keys(project.given).filter((path) => !path.includes("/"));
  const depth = (path: string) => path.split("/").length;
  const all = [...new Set([...project.paths, ...builtIn])].filter(
    (path) => mayBeMain(path) || path === project.card.main,
  );
  return all.sort((a, b) => depth(a) - depth(b) || a.localeCompare(b));
}

/** The game starts again from it. */
export function setMain(bench: Bench, path: string): void {
  bench.project.card.main = path;
  bench.open(bench.project);
}

/** A project that has no game, or has lost its own, takes the first script that could be one. */
export function adoptAsMain(bench: Bench, path: string): void {
  const { main, course } = bench.project.card;
  if (!course && mayBeMain(path) && !(main && bench.project.read(main))) setMain(bench, path);
}

export async function chooseMain(bench: Bench): Promise<void> {
  const { project } = bench;
  const scripts = candidates(project);
  const dialog = new Dialog<string>(tr("Script principal", "Main script"));
  if (scripts.length === 0) {
    dialog.body.append(tr("Ce projet n'a pas encore de script.", "This project has no script yet."));
    dialog.buttons.append(dialog.closeButton());
    await dialog.show();
    return;
  }
  const list = choices(
    tr("Le jeu commence par", "The game starts with"),
    scripts.map((path) => ({ value: path, label: path })),
    scripts.find((path) => path === project.card.main),
  );
  const about = tr(
    "C'est lui qui est joué ici, et dans un lien, une page ou un zip. Sa config est le fichier .yaml du même nom.",
    "It is what plays here, and in a link, a page or a zip. Its config is the .yaml file of the same name.",
  );
  dialog.body.append(element("p", {}, about), list.element);
  dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Choisir", "Choose")));
  dialog.onSubmit = () => dialog.close(list.chosen());
  const path = await dialog.show(list.element.querySelector<HTMLElement>(":checked") ?? undefined);
  if (path && path !== project.card.main && project === bench.project) setMain(bench, path);
}
