// The top of the workshop: which project is open, and what takes it in or out.
import { button, element, languageButton, tell, tr } from "../page";
import type { Actions } from "./actions";
import type { Project } from "./project";
import type { Projects } from "./projects";
import { ProjectsDialog } from "./projects-dialog";

function explained(control: HTMLElement, title: string): HTMLElement {
  return Object.assign(control, { title });
}

async function takeAll(files: File[], actions: Actions): Promise<void> {
  for (const file of files) await actions.opener.take(file).catch(tell);
}

/** A file dropped anywhere is opened. Otherwise the browser would leave the page, or the editor would paste it. */
function acceptDrops(actions: Actions): void {
  const intercept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") takeAll([...event.dataTransfer.files], actions);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}

/** On a phone, the button that shows those for which the bar has no room. */
function moreButton(others: HTMLElement): HTMLElement {
  const unfold = (isWanted: boolean) => {
    more.setAttribute("aria-expanded", String(isWanted));
  };
  const more = button("Menu", () => unfold(more.getAttribute("aria-expanded") === "false"), "more");
  more.setAttribute("aria-controls", others.id);
  unfold(false);
  return more;
}

function bar(projects: HTMLElement, actions: Actions): HTMLElement {
  const picker = element("input", { type: "file", multiple: true, hidden: true });
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return takeAll(files, actions);
  };
  const { sending } = actions;
  const others = element(
    "div",
    { id: "others" },
    explained(
      button(tr("Ouvrir…", "Open…"), () => picker.click()),
      tr(
        "Un projet en zip, une variante, un replay, ou une image ou un son à ajouter",
        "A project's zip file, a variant, a replay, or a picture or a sound to add",
      ),
    ),
    explained(
      button(tr("Garder en zip", "Save as zip"), () => sending.saveZip()),
      tr("Pour le continuer ailleurs", "To go on with it elsewhere"),
    ),
    explained(
      button(tr("Rendre…", "Hand in…"), () => sending.handIn(), "sends"),
      tr("Un zip à ton nom, pour ton professeur", "A zip in your name, for your teacher"),
    ),
    languageButton(),
  );
  const share = explained(
    button(tr("Partager…", "Share…"), () => sending.share(), "sends"),
    tr("Un lien, ou une page qui joue ton jeu", "A link, or a page that plays your game"),
  );
  const title = element("h1", {}, tr("Atelier", "Workshop"));
  return element("header", { className: "bar" }, title, projects, picker, share, moreButton(others), others);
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

  show({ name, card }: Project): void {
    this.#name.textContent = name;
    this.element.classList.toggle("of-course", card.course !== null);
    document.title = `${name} · ${tr("Atelier", "Workshop")}`;
  }
}
