// The pane that lists a project's files.
import { licences } from "../licences";
import { button, element, tr } from "../page";
import type { Actions } from "./actions";
import type { Bench } from "./bench";
import { showHistory } from "./history-dialog";
import { chooseMain } from "./main-script";

export function filesPane(bench: Bench, actions: Actions): HTMLElement {
  return element(
    "nav",
    { id: "files" },
    element("h2", {}, tr("Mes fichiers", "My files")),
    bench.own,
    button(tr("+ Nouveau fichier", "+ New file"), () => actions.newFile(), "quiet"),
    button(tr("Script principal…", "Main script…"), () => chooseMain(bench), "quiet choose-main"),
    button(tr("Historique…", "History…"), () => showHistory(bench), "quiet"),
    element("details", {}, element("summary", {}, tr("Fichiers du jeu", "The game's files")), bench.given),
    Object.assign(licences(), { className: "quiet last" }),
  );
}
