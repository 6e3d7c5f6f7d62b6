// The top of the workshop: which project is open, and what takes it in or out.
import { button, element, lang, query, tell, tr } from "../page";
import type { Catalog } from "../protocol";
import type { Actions } from "./actions";
import { type Library, OWN, type Project } from "./project";

const NEW = "new";

function choices({ games, courses }: Catalog, library: Library): HTMLElement[] {
  const option = (value: string, label = value.slice(value.indexOf("/") + 1)) => element("option", { value }, label);
  const group = (label: string, options: HTMLElement[]) => element("optgroup", { label }, ...options);
  const title = (name: string) => name.replace(/^./, (first) => first.toUpperCase());
  const own = library.ids.filter((id) => id.startsWith(OWN)).sort();
  return [
    group(
      tr("Jeux à modifier", "Games to mod"),
      games.filter((id) => !id.includes("/")).map((id) => option(id, title(id))),
    ),
    group(
      tr("Cours", "Courses"),
      courses.map(({ name, title }) => option(`courses/${name}`, title)),
    ),
    group(
      tr("Exemples", "Examples"),
      games.filter((id) => id.includes("/")).map((id) => option(id)),
    ),
    group(tr("Mes projets", "My projects"), [
      ...own.map((id) => option(id)),
      option(NEW, tr("Nouveau jeu…", "New game…")),
    ]),
  ];
}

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

function bar(projects: HTMLSelectElement, actions: Actions): HTMLElement {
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
  readonly #projects = element("select", { id: "projects", ariaLabel: tr("Projet", "Project") });

  constructor(
    private readonly catalog: Catalog,
    private readonly library: Library,
    actions: Actions,
  ) {
    const projects = this.#projects;
    projects.onchange = () => (projects.value === NEW ? actions.create() : actions.open(projects.value));
    acceptDrops(actions);
    this.element = bar(projects, actions);
  }

  show({ id, name }: Project): void {
    this.#projects.replaceChildren(...choices(this.catalog, this.library));
    this.#projects.value = id;
    document.title = `${name} · ${tr("Atelier", "Workshop")}`;
  }
}
