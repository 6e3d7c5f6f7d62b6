// The top of the workshop: which project is open, and what takes it in or out.
import { button, element, lang, query, tell, tr } from "../page";
import type { Actions } from "./actions";
import type { Project } from "./project";
import type { Projects } from "./projects";
import { ProjectsDialog } from "./projects-dialog";

function explained(control: HTMLElement, title: string): HTMLElement {
  return Object.assign(control, { title });
}

async function takeAll(files: File[], actions: Actions): Promise<void> {
  for (const file of files) await actions.take(file).catch(tell);
}

/** A file dropped anywhere is opened. Otherwise the browser would leave the page, or the editor would paste it. */
function acceptDrops(actions: Actions): void {
  const intercept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void takeAll([...event.dataTransfer.files], actions);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}

function bar(projects: HTMLElement, actions: Actions): HTMLElement {
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return takeAll(files, actions);
  };
  const translate = () => {
    query.set("lang", lang === "fr" ? "en" : "fr");
    location.search = query.toString();
  };
  return element(
    "header",
    { className: "bar" },
    element("h1", {}, tr("Atelier", "Workshop")),
    projects,
    picker,
    explained(
      button(tr("Ouvrir…", "Open…"), () => picker.click()),
      tr(
        "Un projet en zip, une variante, un replay, ou une image ou un son à ajouter",
        "A project's zip file, a variant, a replay, or a picture or a sound to add",
      ),
    ),
    explained(
      button(tr("Garder en zip", "Save as zip"), () => actions.downloadZip()),
      tr("Pour le rendre, ou le continuer ailleurs", "To hand it in, or go on with it elsewhere"),
    ),
    explained(
      button(tr("Jeu à envoyer", "Game to send"), () => actions.downloadPage()),
      tr("Un seul fichier HTML, qui joue ton jeu", "One HTML file, which plays your game"),
    ),
    button(tr("English", "Français"), translate, "quiet"),
  );
}

export class Header {
  readonly element: HTMLElement;
  readonly #name = element("span");

  /** With no `projects`, there is a single one, and only its name is shown. */
  constructor(actions: Actions, projects?: Projects) {
    const chooser = projects ? button("", () => new ProjectsDialog(projects).show()) : element("div");
    chooser.id = "project";
    chooser.append(this.#name);
    if (projects) Object.assign(chooser, { title: tr("Projets", "Projects"), ariaHasPopup: "dialog" });
    acceptDrops(actions);
    this.element = bar(chooser, actions);
  }

  show({ name }: Project): void {
    this.#name.textContent = name;
    document.title = `${name} · ${tr("Atelier", "Workshop")}`;
  }
}
