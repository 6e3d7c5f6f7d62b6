// Explains a clash, and offers the other outcome.
import { tr } from "../page";
import type { Bytes } from "../protocol";
import type { Bench } from "../workshop/bench";
import type { Banner } from "./banners";
import type { Clash } from "./disk";

function editedTwice(bench: Bench, path: string, copy: string): Banner {
  const swap = () => {
    const { files } = bench.project;
    const mine = files[copy];
    if (!mine) return;
    bench.change({ [path]: mine, [copy]: files[path] ?? null });
    bench.show(path);
  };
  return {
    text: tr(
      `${path} a été modifié ici et ailleurs en même temps. Il a maintenant l'autre version, et la tienne est dans ${copy}.`,
      `${path} was changed here and elsewhere at the same time. It now has the other version, and yours is in ${copy}.`,
    ),
    actions: [
      { label: tr("Voir la mienne", "See mine"), act: () => bench.show(copy) },
      { label: tr("Échanger les deux", "Swap the two"), act: swap },
    ],
  };
}

export function explain(clash: Clash, bench: Bench): Banner {
  const { path } = clash;
  if (clash.kind === "edited twice") return editedTwice(bench, path, clash.copy);
  if (clash.kind === "deleted there") {
    return {
      text: tr(
        `${path} a été effacé ou renommé ailleurs pendant que tu le modifiais. Ta version a été remise.`,
        `${path} was deleted or renamed elsewhere while you were changing it. Your version has been put back.`,
      ),
    };
  }
  return {
    text: tr(
      `${path} n'a pas été effacé, car il venait d'être modifié ailleurs.`,
      `${path} was not deleted, since it had just been changed elsewhere.`,
    ),
  };
}

/** For a file that was saved here, and then written over by a program that had not read it again. */
export function explainUndoing(path: string, mine: Bytes, bench: Bench): Banner {
  const bringBack = () => {
    bench.project.history.keep([path], "restored");
    bench.change({ [path]: mine });
    bench.show(path);
  };
  return {
    text: tr(
      `${path} a été enregistré ailleurs, sans ce que tu avais tapé ici. Ta version est dans l'historique.`,
      `${path} was saved elsewhere, without what you had typed here. Your version is in the history.`,
    ),
    actions: [{ label: tr("Remettre la mienne", "Bring mine back"), act: bringBack }],
  };
}
