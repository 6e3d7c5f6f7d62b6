// A friend's variant joins its game, switched on.
import { sameBytes } from "../bytes";
import { Dialog, submitButton } from "../dialog";
import type { Engine } from "../engine";
import { firstFree } from "../names";
import { Refusal, tr } from "../page";
import type { Bytes } from "../protocol";
import { decode } from "../text";
import type { Bench } from "./bench";
import { choices } from "./choices";
import { endingOf } from "./endings";
import type { Project } from "./project";
import type { Projects } from "./projects";
import { tryInstalling } from "./trial";
import { changeWithUndo } from "./undoing";
import { gameOf, switchingOn, variantOf } from "./variants";

/** In bytes. A zip's label is its comment, with which it ends. */
const LONGEST_LABEL = 300;

/** The game that a zip was packed for, or that the first line of a script names. */
function gameMeant(name: string, bytes: Bytes, games: string[]): string | undefined {
  if (endingOf(name) === "zip") return decode(bytes.slice(-LONGEST_LABEL)).match(/"variant_of":"([^"]+)"/)?.[1];
  const words = decode(bytes).match(/^--.*/)?.[0].toLowerCase().split(/\W+/);
  return games.find((game) => words?.includes(game));
}

/** Returns the id of a project. */
function askWhere(name: string, projects: Projects, games: string[], meant?: string): Promise<string | undefined> {
  const { project } = projects.bench;
  const places = games.map((id) => ({ value: id, label: projects.library.nameOf(id) }));
  if (gameOf(project) && !games.includes(project.id)) places.unshift({ value: project.id, label: project.name });
  const list = choices(
    tr("L'ajouter à", "Add it to"),
    places,
    meant ?? places.find(({ value }) => value === project.id)?.value,
  );
  const dialog = new Dialog<string>(tr(`${name} est une variante`, `${name} is a variant`), list.element);
  dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Ajouter", "Add")));
  dialog.onSubmit = () => dialog.close(list.chosen());
  return dialog.show(list.element.querySelector<HTMLElement>(":checked") ?? undefined);
}

/** A friend's script is most often called `my_variant.lua`, like the user's own. A zip replaces an earlier zip. */
function freeName(project: Project, game: string, file: string, bytes: Bytes): string {
  const stem = file.replace(/( ?\(\d+\))?\.\w+$/, "").replace(/[. ]+/g, "_");
  const isZip = endingOf(file) === "zip";
  const isInTheWay = (path: string, name: string) => {
    const variant = variantOf(path);
    const isReplaced = (isZip && endingOf(path) === "zip") || sameBytes(project.files[path], bytes);
    return variant?.game === game && variant.name.toLowerCase() === name.toLowerCase() && !isReplaced;
  };
  const isTaken = (name: string) => project.paths.some((path) => isInTheWay(path, name));
  return firstFree(stem, (number) => `${stem}_${number}`, isTaken);
}

export async function installVariant(
  engine: Engine,
  bench: Bench,
  projects: Projects | undefined,
  file: string,
  bytes: Bytes,
): Promise<void> {
  const games = projects?.library.catalog.games.filter((id) => !id.includes("/")) ?? [];
  const current = gameOf(bench.project);
  const meant = gameMeant(file, bytes, current ? [current, ...games] : games);
  if (projects && (!meant || (meant !== current && games.includes(meant)))) {
    const id = await askWhere(file, projects, games, meant);
    if (!id) return;
    if (id !== bench.project.id) await projects.open(id);
  }

  const { project } = bench;
  const game = gameOf(project);
  if (!game || !project.card.main) {
    throw new Refusal(
      tr(
        `${file} est une variante, et ce projet n'en prend pas. Ouvre d'abord son jeu${meant ? `, ${meant}` : ""}.`,
        `${file} is a variant, and this project takes none. Open its game first${meant ? `, ${meant}` : ""}.`,
      ),
    );
  }
  const name = freeName(project, game, file, bytes);
  const dropped = { name: `${name}.${endingOf(file)}`, file: bytes };
  const written = await tryInstalling(engine, project.card.main, project.files, dropped);
  if (project !== bench.project) return;
  const message = tr(
    `La variante ${name} est dans ${project.name}, et activée.`,
    `The variant ${name} is in ${project.name}, and switched on.`,
  );
  changeWithUndo(bench, { ...written, ...switchingOn(project, { game, name }) }, message);
}
