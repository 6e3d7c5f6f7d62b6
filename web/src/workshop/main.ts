// Puts the workshop's page together.
import classStyles from "../class/class.css";
import { ClassWorkshop, isInClass } from "../class/workshop";
import dialogStyles from "../dialog.css";
import { Engine } from "../engine";
import { element, mount } from "../page";
import servedStyles from "../served/served.css";
import { isServed } from "../served/server";
import { ServedWorkshop } from "../served/workshop";
import stageStyles from "../stage.css";
import { Actions } from "./actions";
import { Bench } from "./bench";
import { editorStyles } from "./editors/styles";
import fileStyles from "./files.css";
import { Header } from "./header";
import { Library } from "./library";
import { withdrawOffer } from "./notice";
import { Panes } from "./panes";
import paneStyles from "./panes.css";
import { Projects } from "./projects";
import projectStyles from "./projects.css";
import sendingStyles from "./sending.css";
import { listenToShortcuts } from "./shortcuts";
import toolStyles from "./tools/tools.css";
import styles from "./workshop.css";

mount(
  [
    stageStyles,
    dialogStyles,
    styles,
    paneStyles,
    toolStyles,
    editorStyles,
    projectStyles,
    fileStyles,
    sendingStyles,
    servedStyles,
    classStyles,
  ],
  async () => {
    const engine = new Engine();
    const catalog = await engine.ask("catalog", {});
    const bench = new Bench(catalog);
    const Served = isInClass ? ClassWorkshop : ServedWorkshop;
    const served = isServed ? await Served.load(engine, catalog, bench) : undefined;
    const projects = served ? undefined : new Projects(engine, await Library.load(engine, catalog), bench);
    const actions = new Actions(engine, bench, projects);
    const header = new Header(actions, projects);
    const panes = new Panes(bench, actions);
    bench.onShow = (byUser) => {
      bench.project.remember();
      header.show(bench.project);
      panes.update(byUser);
    };
    listenToShortcuts(bench, panes);
    // Undoing would also take back what is typed from now on.
    panes.code.addEventListener("beforeinput", withdrawOffer);
    // Asks the browser not to clear this site when it runs short of room.
    panes.code.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
    const page = element("div", { id: "workshop" }, header.element, panes.element, panes.footer);
    if (projects) projects.onChange = () => header.show(bench.project);
    await projects?.start();
    await served?.start(header.element);
    return page;
  },
);
