// A change to the files that the user is told of, and may undo.
import { tr } from "../page";
import type { Changes } from "../protocol";
import type { Bench } from "./bench";
import { offer } from "./notice";

/** Shows a file, or another if it is gone. */
function showOrAnother(bench: Bench, path: string): void {
  const { project } = bench;
  const choices = [path, project.card.main, ...project.paths];
  bench.show(choices.find((choice) => choice && project.read(choice)) ?? "");
}

/** The file at `shown` is then in the editor. With none, the game stays in front. */
export function changeWithUndo(bench: Bench, changes: Changes, message: string, shown?: string): void {
  const { project, current } = bench;
  const paths = Object.keys(changes);
  const before = Object.fromEntries(paths.map((path) => [path, project.files[path] ?? null]));
  bench.change(changes);
  if (shown !== undefined) showOrAnother(bench, shown);
  offer(message, tr("Annuler", "Undo"), () => {
    project.history.keep(paths, "restored");
    bench.change(before);
    showOrAnother(bench, current);
  });
}
