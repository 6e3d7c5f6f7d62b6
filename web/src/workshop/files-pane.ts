// The pane that lists a project's files.
import { licences } from "../licences";
import { button, element, tr } from "../page";
import type { Actions } from "./actions";
import type { Bench } from "./bench";

export function filesPane(bench: Bench, actions: Actions): HTMLElement {
  return element(
    "nav",
    { id: "files" },
    element("h2", {}, tr("Mes fichiers", "My files")),
    bench.own,
    button(tr("+ Nouveau fichier", "+ New file"), () => actions.newFile(), "quiet"),
    element("details", {}, element("summary", {}, tr("Fichiers du jeu", "The game's files")), bench.given),
    Object.assign(licences(), { className: "quiet last" }),
  );
}
