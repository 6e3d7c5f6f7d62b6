// The workshop's page: files, editor and game side by side, or on a phone one at a time.
import { Engine } from "../engine";
import { licences } from "../licences";
import { button, element, lang, mount, query, tell, tr } from "../page";
import type { Catalog } from "../protocol";
import stageStyles from "../stage.css";
import { Folder } from "../storage";
import { Actions } from "./actions";
import { Bench } from "./bench";
import { Library, OWN } from "./project";
import styles from "./workshop.css";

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

function idInAddress(): string {
  try {
    return decodeURI(location.hash.slice(1));
  } catch {
    return "";
  }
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

function header(projects: HTMLSelectElement, actions: Actions): HTMLElement {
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

function panes(bench: Bench, actions: Actions): Record<"files" | "code" | "game", HTMLElement> {
  const bar = (className: string, ...children: Node[]) =>
    element("div", { className: `bar ${className}` }, ...children);
  const { stage } = bench;
  return {
    files: element(
      "nav",
      { id: "files" },
      element("h2", {}, tr("Mes fichiers", "My files")),
      bench.own,
      button(tr("+ Nouveau fichier", "+ New file"), () => actions.newFile(), "quiet"),
      element("details", {}, element("summary", {}, tr("Fichiers du jeu", "The game's files")), bench.given),
      button(tr("Effacer ce projet", "Erase this project"), () => actions.erase(), "quiet last"),
      Object.assign(licences(), { className: "quiet" }),
    ),
    code: element(
      "section",
      { id: "code" },
      bar(
        "",
        bench.path,
        element(
          "small",
          { className: "wide" },
          tr("Enregistré à mesure · Ctrl+Entrée : code ↔ jeu", "Saved as you type · Ctrl+Enter: code ↔ game"),
        ),
        button(tr("Renommer", "Rename"), () => actions.renameFile(), "quiet"),
        button(tr("Effacer", "Delete"), () => actions.deleteFile(), "quiet"),
      ),
      bench.editor.element,
      bench.problem,
    ),
    game: element(
      "section",
      { id: "game" },
      bench.lesson,
      bar(
        "playing",
        button(tr("Recommencer", "Restart"), () => bench.restart(), "quiet"),
        button(tr("Suivre le code", "Step through"), () => stage.openStepper(), "quiet"),
        button(tr("Variables et replay", "Variables and replay"), () => stage.press("F3"), "quiet"),
        button(tr("Plein écran", "Full screen"), () => stage.setFullscreen(true), "quiet wide"),
      ),
      stage.element,
      bench.console,
    ),
  };
}

mount([stageStyles, styles], async () => {
  const engine = new Engine();
  const [catalog, cards] = await Promise.all([engine.ask("catalog", {}), Folder.open("projects")]);
  const [library, bench] = [new Library(engine, catalog, cards), new Bench(catalog)];
  const actions = new Actions(engine, library, bench);
  acceptDrops(actions);
  const projects = element("select", { id: "projects", ariaLabel: tr("Projet", "Project") });
  projects.onchange = () => (projects.value === NEW ? actions.create() : actions.open(projects.value));

  const { files, code, game } = panes(bench, actions);
  const main = element("main", {}, files, code, game);
  const tabs = [files, code, game].map((pane) => button("", () => front(pane)));
  const front = (pane: HTMLElement) => {
    [files, code, game].forEach((other, index) => {
      other.classList.toggle("front", other === pane);
      tabs[index]?.setAttribute("aria-current", String(other === pane));
    });
  };
  bench.onShow = (byUser) => {
    const { id, name, card } = bench.project;
    library.remember(bench.project);
    projects.replaceChildren(...choices(catalog, library));
    projects.value = id;
    document.title = `${name} · ${tr("Atelier", "Workshop")}`;
    game.classList.toggle("idle", !bench.playing);
    const labels = [tr("Fichiers", "Files"), "Code", card.course ? tr("Exercice", "Exercise") : tr("Jeu", "Game")];
    for (const [index, tab] of tabs.entries()) tab.textContent = labels[index] ?? "";
    if (byUser) front(code);
  };
  front(game);

  const shortcut = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    bench.flush();
    if (event.key === "s") return;
    // Enter would also play a move, or start a line.
    event.stopPropagation();
    if (code.contains(document.activeElement)) bench.stage.focus();
    else bench.editor.focus();
  };
  addEventListener("keydown", shortcut, { capture: true });
  // Asks the browser not to clear this site when it runs short of room.
  code.addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
  const linked = () => [idInAddress(), ...library.ids].find((id) => library.has(id)) ?? "boules";
  window.onhashchange = () => actions.open(linked());
  await actions.open(linked());
  return element(
    "div",
    { id: "workshop" },
    header(projects, actions),
    main,
    element("footer", { className: "bar" }, ...tabs),
  );
});
