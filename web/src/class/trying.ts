// A variant that the teacher has shared. It is played apart, so that it cannot change a pupil's own work or its marks.
import { Dialog } from "../dialog";
import { firstFree } from "../names";
import { button, tr } from "../page";
import type { Files } from "../protocol";
import { Stage } from "../stage";
import type { Bench } from "../workshop/bench";
import { changeWithUndo } from "../workshop/undoing";
import { configOf, variantOf } from "../workshop/variants";
import { listing } from "./listing";
import { type SharedVariant, unpack } from "./messages";

/** Under a name that the pupil does not use, and switched off. No file of theirs is replaced. */
function keepCopy(bench: Bench, { game, name }: SharedVariant, files: Files): void {
  const { paths } = bench.project;
  const isUsed = (wanted: string) => paths.some((path) => variantOf(path)?.name.toLowerCase() === wanted.toLowerCase());
  const free = firstFree(name, (number) => `${name}_${number}`, isUsed);
  const start = `${game}/variants/${name}`;
  const isItsOwn = (path: string) => path.startsWith(`${start}.`) || path.startsWith(`${start}/`);
  const renamed = (path: string) => (isItsOwn(path) ? `${game}/variants/${free}${path.slice(start.length)}` : path);
  const copies = Object.entries(files)
    .map(([path, bytes]) => [renamed(path), bytes] as const)
    .filter(([path]) => !paths.includes(path) && path !== configOf(`${game}.lua`));
  const message = tr(
    `La variante ${free} est dans tes fichiers. Coche-la dans le menu du jeu.`,
    `The variant ${free} is among your files. Tick it in the game's menu.`,
  );
  changeWithUndo(bench, Object.fromEntries(copies), message);
}

export async function tryVariant(bench: Bench, title: string, shared: SharedVariant): Promise<void> {
  const files = unpack(shared.files);
  const script = Object.keys(files).find((path) => variantOf(path)?.name === shared.name) ?? "";
  const stage = new Stage();
  const dialog = new Dialog<"keep">(title, stage.element, listing(script, files[script]));
  dialog.element.classList.add("large", "trying");
  dialog.buttons.append(
    button(tr("En garder une copie", "Keep a copy"), () => dialog.close("keep")),
    dialog.closeButton(),
  );
  const answer = dialog.show();
  stage.play(`${shared.game}.lua`, () => ({ ...bench.project.starters, ...files }), true);
  stage.focus();
  const wish = await answer;
  stage.stop();
  stage.engine.stop();
  if (wish === "keep") keepCopy(bench, shared, files);
}
