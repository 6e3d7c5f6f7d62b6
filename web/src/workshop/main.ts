// Puts the workshop's page together.
import dialogStyles from "../dialog.css";
import { Engine } from "../engine";
import { element, mount } from "../page";
import stageStyles from "../stage.css";
import { BrowserFolder } from "../storage";
import { Actions } from "./actions";
import { Bench } from "./bench";
import { Header } from "./header";
import { Panes } from "./panes";
import { Library } from "./project";
import { listenToShortcuts } from "./shortcuts";
import styles from "./workshop.css";

function idInAddress(): string {
  try {
    return decodeURI(location.hash.slice(1));
  } catch {
    return "";
  }
}

mount([stageStyles, dialogStyles, styles], async () => {
  const engine = new Engine();
  const [catalog, cards] = await Promise.all([engine.ask("catalog", {}), BrowserFolder.open("projects")]);
  const library = new Library(engine, catalog, cards);
  const bench = new Bench(catalog);
  const actions = new Actions(engine, library, bench);
  const header = new Header(catalog, library, actions);
  const panes = new Panes(bench, actions);
  bench.onShow = (byUser) => {
    library.remember(bench.project);
    header.show(bench.project);
    panes.update(byUser);
  };
  listenToShortcuts(bench, panes.code);
  // Asks the browser not to clear this site when it runs short of room.
  panes.code.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
  const linked = () => [idInAddress(), ...library.ids].find((id) => library.has(id)) ?? "boules";
  window.onhashchange = () => actions.open(linked());
  await actions.open(linked());
  return element("div", { id: "workshop" }, header.element, panes.element, panes.footer);
});
