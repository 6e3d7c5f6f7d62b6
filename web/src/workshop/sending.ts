// The ways in which a project leaves the workshop: a zip, a hand-in, a link and a page.
import { fromBase64 } from "../bytes";
import { askText, Dialog } from "../dialog";
import type { Engine } from "../engine";
import { button, download, element, tr } from "../page";
import { decode } from "../text";
import type { Bench } from "./bench";
import { failureList } from "./failure-list";
import { linkPanel } from "./link-panel";
import { remembered } from "./remembered";

/** In characters. `engine grade` reads 100 of a name, and a file's name has 255 bytes on most systems. */
const LONGEST_NAME = 80;

/** With a space for each sign that a system refuses or a browser replaces, which leaves the name's words as they are. */
function asFileName(name: string): string {
  const allowed = name.replace(/[\\/:*?"<>|~\s\p{Cc}\p{Cf}]+/gu, " ");
  return allowed.replace(/^[.# ]+|[. ]+$/g, "") || tr("projet", "project");
}

function pupilObjection(name: string): string | undefined {
  if (!/\p{L}/u.test(name)) return tr("Écris ton prénom et ton nom.", "Write your first name and your surname.");
  if ([...name].length > LONGEST_NAME) {
    return tr(`Un nom a ${LONGEST_NAME} caractères au plus.`, `A name has ${LONGEST_NAME} characters at most.`);
  }
}

export class Sending {
  /** `opensLinks` is false for a workshop that has a single project. */
  constructor(
    private readonly engine: Engine,
    private readonly bench: Bench,
    private readonly opensLinks: boolean,
  ) {}

  /** Work on a course always leaves under its pupil's name, since any such zip may end up being graded. */
  saveZip(): Promise<void> {
    const { name, card } = this.bench.project;
    return card.course ? this.handIn(tr("Garder en zip", "Save as zip")) : this.#downloadZip(name);
  }

  async handIn(title = tr("Rendre ton travail", "Hand in your work")): Promise<void> {
    const { project } = this.bench;
    const pupil = await remembered("pupil");
    const about = tr(
      "Le zip porte ton nom, et c'est ainsi que ton professeur te retrouve. À plusieurs : Ada + Alan.",
      "The zip is named after you, which is how your teacher finds you. For a group: Ada + Alan.",
    );
    const name = await askText({
      title,
      details: element("div", {}, failureList(this.bench), element("p", {}, about)),
      label: pupil.text
        ? tr("Ton prénom et ton nom (change-les si ce n'est pas toi)", "Your full name (change it if this is not you)")
        : tr("Ton prénom et ton nom", "Your full name"),
      value: pupil.text,
      action: tr("Télécharger le zip", "Download the zip"),
      objection: pupilObjection,
    });
    if (!name || project !== this.bench.project) return;
    pupil.keep(name);
    await this.#downloadZip(name);
  }

  async share(): Promise<void> {
    const { project } = this.bench;
    const [link, qr] = linkPanel(project, this.opensLinks, await remembered("workshop"));
    const news = element("p", { role: "status", className: "news" });
    const way = (label: string, about: string, send: () => Promise<unknown>) => {
      const onclick = async () => {
        news.textContent = "";
        news.textContent = String((await send().catch((error: Error) => error.message)) ?? "");
      };
      return element("div", { className: "way" }, button(label, onclick), element("small", {}, about));
    };
    const heading = element("h3", {}, tr("Un lien, pour jouer et modifier", "A link, to play and to change"));
    const first = element("div", {}, failureList(this.bench), heading, link);
    const files = element(
      "div",
      { className: "files" },
      element("h3", {}, tr("Un fichier", "A file")),
      way(
        tr("Jeu à envoyer", "Game to send"),
        tr(
          "Une page HTML, qui ne fait que jouer. Un iPhone ou un iPad ne l'ouvre que depuis un site web.",
          "One HTML page, which only plays. An iPhone or an iPad opens it only from a web site.",
        ),
        () => this.#downloadPage(),
      ),
      way(
        tr("Garder en zip", "Save as zip"),
        tr(
          "Tous les fichiers, pour un autre atelier ou pour le moteur.",
          "All the files, for another workshop or the engine.",
        ),
        () => this.saveZip(),
      ),
      news,
    );
    const dialog = new Dialog(tr(`Partager « ${project.name} »`, `Share "${project.name}"`), first, qr, files);
    dialog.element.classList.add("share");
    dialog.buttons.append(dialog.closeButton());
    await dialog.show(link.querySelector<HTMLElement>(".link:not([hidden]) button") ?? undefined);
  }

  async #downloadZip(name: string): Promise<void> {
    const { card, files } = this.bench.project;
    const zip = await this.engine.ask("zip", {
      main: this.bench.main,
      is_game: !card.course,
      course: card.course,
      files,
    });
    download(`${asFileName(name)}.zip`, zip);
  }

  /** Returns what there is to say: what it leaves out, or why there is none. */
  async #downloadPage(): Promise<string> {
    const { main, project } = this.bench;
    if (!main) return tr("Il n'y a pas encore de jeu à envoyer.", "There is no game to send yet.");
    if (!parts.gameEngine || !parts.player) {
      return tr("La page se charge encore. Réessaie.", "The page is still loading. Try again.");
    }
    const engine = fromBase64(parts.gameEngine);
    const player = decode(fromBase64(parts.player));
    const { html, omissions } = await this.engine.ask("page", { main, files: project.files, engine, player });
    download(`${asFileName(project.name)}.html`, html);
    return omissions;
  }
}
