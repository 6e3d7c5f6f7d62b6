// The dialog that lists the projects: to open one, and to make, rename, duplicate or erase one.
import { askText, askWhether, Dialog, Field, submitButton } from "../dialog";
import { button, element, onceOnly, tr } from "../page";
import { choices } from "./choices";
import { asName, DAYS_IN_BIN, type Entry, type Library, LONGEST_NAME, OWN } from "./library";
import { isLink } from "./link";
import type { Projects } from "./projects";
import { timeInWords } from "./words";

function nameObjection(library: Library, name: string, except?: string): string | undefined {
  if (!name) return tr("Donne-lui un nom.", "Give it a name.");
  if ([...name].length > LONGEST_NAME) {
    return tr(`Un nom a ${LONGEST_NAME} caractères au plus.`, `A name has ${LONGEST_NAME} characters at most.`);
  }
  if (library.isTaken(asName(name), except)) {
    return tr("Un autre de tes projets a déjà ce nom.", "Another of your projects already has this name.");
  }
}

/** A button that says which project it is for, to those who cannot see its row. */
function rowButton(label: string, { name }: Entry, action: () => void): HTMLButtonElement {
  return Object.assign(onceOnly(button(label, action, "quiet")), { ariaLabel: `${label} ${name}` });
}

export class ProjectsDialog {
  readonly #dialog = new Dialog(tr("Projets", "Projects"));
  readonly #status = element("div", { className: "projects-status", role: "status" });
  readonly #library: Library;
  #isBinOpen = false;

  constructor(private readonly projects: Projects) {
    this.#library = projects.library;
    this.#dialog.element.classList.add("projects");
    this.#dialog.buttons.append(this.#status, this.#dialog.closeButton());
  }

  async show(): Promise<void> {
    this.#draw();
    await this.#dialog.show(this.#dialog.body.querySelector<HTMLElement>("[aria-current=true]") ?? undefined);
  }

  #draw(): void {
    const { games, courses } = this.#library.catalog;
    const current = this.projects.bench.project.id;
    const mine = this.#library.entries.filter(({ id }) => id.startsWith(OWN) || id === current);
    const tiles = (title: string, ids: string[]) =>
      element(
        "section",
        { ariaLabel: title },
        element("h3", {}, title),
        element("div", { className: "tiles" }, ...ids.map((id) => this.#tile(id))),
      );
    const own = element(
      "section",
      { ariaLabel: tr("Mes projets", "My projects") },
      element(
        "div",
        { className: "heading" },
        element("h3", {}, tr("Mes projets", "My projects")),
        button(tr("Ouvrir un lien…", "Open a link…"), () => this.#openLink()),
        button(tr("Nouveau projet…", "New project…"), () => this.#create(), "main"),
      ),
      element("ul", {}, ...mine.map((entry) => this.#row(entry))),
    );
    this.#dialog.body.replaceChildren(
      own,
      tiles(
        tr("Cours", "Courses"),
        courses.map(({ name }) => `courses/${name}`),
      ),
      tiles(
        tr("Jeux à modifier", "Games to mod"),
        games.filter((id) => !id.includes("/")),
      ),
      tiles(
        tr("Exemples", "Examples"),
        games.filter((id) => id.includes("/")),
      ),
      this.#library.bin.length > 0 ? this.#bin() : "",
    );
  }

  #tile(id: string): HTMLElement {
    return Object.assign(
      button(this.#library.nameOf(id), () => this.#open(id)),
      { value: id },
    );
  }

  #row(entry: Entry): HTMLElement {
    const { id, name, origin, used } = entry;
    const isOpen = id === this.projects.bench.project.id;
    const details = [origin, isOpen ? tr("ouvert", "open now") : timeInWords(used)].filter(Boolean).join(" · ");
    const open = button("", () => this.#open(id), "name");
    open.append(element("b", {}, name), " ", element("small", {}, details));
    open.setAttribute("aria-current", String(isOpen));
    const isOwn = id.startsWith(OWN);
    return element(
      "li",
      {},
      open,
      isOwn && rowButton(tr("Renommer", "Rename"), entry, () => this.#rename(entry)),
      rowButton(tr("Dupliquer", "Duplicate"), entry, () => this.#duplicate(entry)),
      rowButton(isOwn ? tr("Effacer", "Erase") : tr("Remettre à zéro", "Reset"), entry, () => this.#erase(entry)),
    );
  }

  #bin(): HTMLElement {
    const row = (entry: Entry) =>
      element(
        "li",
        {},
        element(
          "span",
          { className: "name" },
          element("b", {}, entry.name),
          element("small", {}, timeInWords(entry.erased ?? 0)),
        ),
        rowButton(tr("Récupérer", "Take back"), entry, () => this.#takeBack(entry.id)),
        rowButton(tr("Détruire", "Destroy"), entry, () => this.#destroy(entry)),
      );
    const { bin } = this.#library;
    const details = element(
      "details",
      { open: this.#isBinOpen },
      element("summary", {}, tr(`Corbeille (${bin.length})`, `Bin (${bin.length})`)),
      element("p", {}, tr(`Un projet y reste ${DAYS_IN_BIN} jours.`, `A project stays here for ${DAYS_IN_BIN} days.`)),
      element("ul", {}, ...bin.map(row)),
    );
    details.ontoggle = () => {
      this.#isBinOpen = details.open;
    };
    return details;
  }

  /** After a change to the list, which takes away the button that had the focus. */
  #report(text: string, action?: HTMLElement): void {
    this.#draw();
    this.#status.replaceChildren(element("span", {}, text), action ?? "");
    (action ?? this.#dialog.body.querySelector<HTMLElement>("[aria-current=true]"))?.focus();
  }

  async #open(id: string): Promise<void> {
    this.#dialog.close();
    if (id !== this.projects.bench.project.id) await this.projects.open(id);
  }

  async #create(): Promise<void> {
    const usual = this.#library.freeName(tr("Mon jeu", "My game"));
    const name = new Field(tr("Nom du projet", "Name of the project"), usual, (text) =>
      nameObjection(this.#library, text),
    );
    const start = choices(tr("Pour commencer", "Start with"), [
      { value: "game", label: tr("Un petit jeu à modifier", "A small game to change") },
      { value: "empty", label: tr("Un script vide", "An empty script") },
    ]);
    const dialog = new Dialog<true>(tr("Nouveau projet", "New project"), name.element, start.element);
    dialog.onSubmit = () => {
      if (name.check()) dialog.close(true);
    };
    dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Créer", "Create")));
    const answer = dialog.show(name.input);
    name.input.select();
    if (!(await answer)) return;
    this.#dialog.close();
    if (start.chosen() === "empty") await this.projects.createEmpty(asName(name.text));
    else await this.projects.create(asName(name.text));
  }

  /** For one that was made by a workshop at another address. */
  async #openLink(): Promise<void> {
    const fragmentOf = (text: string) => text.slice(text.indexOf("#") + 1);
    const text = await askText({
      title: tr("Ouvrir un lien", "Open a link"),
      label: tr("Colle ici le lien d'un projet", "Paste a project's link here"),
      action: tr("Ouvrir", "Open"),
      objection: (text) =>
        isLink(fragmentOf(text))
          ? undefined
          : tr("Le lien d'un projet contient #link/.", "A project's link has #link/ in it."),
    });
    if (!text) return;
    this.#dialog.close();
    await this.projects.openLink(fragmentOf(text));
  }

  async #askName(title: string, action: string, value: string, except?: string): Promise<string | undefined> {
    const label = tr("Nom du projet", "Name of the project");
    const objection = (text: string) => nameObjection(this.#library, text, except);
    const name = await askText({ title, label, action, value, objection });
    return name && asName(name);
  }

  async #rename({ id, name }: Entry): Promise<void> {
    const title = tr(`Renommer « ${name} »`, `Rename "${name}"`);
    const typed = await this.#askName(title, tr("Renommer", "Rename"), name, id);
    if (!typed) return;
    this.projects.rename(id, typed);
    this.#report(tr(`« ${name} » s'appelle maintenant « ${typed} ».`, `"${name}" is now called "${typed}".`));
  }

  async #duplicate({ id, name }: Entry): Promise<void> {
    const title = tr(`Dupliquer « ${name} »`, `Duplicate "${name}"`);
    const usual = this.#library.freeName(tr(`Copie de ${name}`, `Copy of ${name}`));
    const typed = await this.#askName(title, tr("Dupliquer", "Duplicate"), asName(usual));
    if (typed) await this.#open(await this.#library.duplicate(id, typed));
  }

  async #erase({ id, name }: Entry): Promise<void> {
    // A second click would erase it again, or the row that has taken its place.
    this.#dialog.body.inert = true;
    const binned = await this.projects.erase(id).finally(() => {
      this.#dialog.body.inert = false;
    });
    this.#report(
      tr(`Ton travail sur « ${name} » est dans la corbeille.`, `Your work on "${name}" is in the bin.`),
      button(tr("Annuler", "Undo"), () => this.#takeBack(binned), "main"),
    );
  }

  async #takeBack(binned: string): Promise<void> {
    this.#dialog.close();
    await this.projects.takeBack(binned);
  }

  async #destroy({ id, name }: Entry): Promise<void> {
    const isSure = await askWhether(
      tr(`Détruire « ${name} » ?`, `Destroy "${name}"?`),
      tr(
        "Ses fichiers, son historique et ses sauvegardes disparaissent. Il n'y a pas de retour.",
        "Its files, its history and its saves will be gone. There is no way back.",
      ),
      tr("Détruire", "Destroy"),
    );
    if (!isSure) return;
    await this.#library.destroy(id);
    this.#report(tr(`« ${name} » est détruit.`, `"${name}" is destroyed.`));
  }
}
