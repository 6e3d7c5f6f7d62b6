// What becomes of a file that is given to "Open…", or dropped on the page.
import { askWhether } from "../dialog";
import type { Engine } from "../engine";
import { Refusal, tell, tr } from "../page";
import type { Bytes } from "../protocol";
import { decode } from "../text";
import type { Bench } from "./bench";
import { endingOf, folderOf, sortOf } from "./endings";
import { objection } from "./files";
import { installVariant } from "./installing";
import { asName } from "./library";
import { adoptAsMain, chooseMain } from "./main-script";
import type { Project } from "./project";
import type { Projects } from "./projects";
import { tryReading } from "./trial";

/** In megabytes. */
const LARGEST_FILE = 64;
const LARGEST_ZIP = 256;

function unusable(name: string): Refusal {
  return new Refusal(
    tr(
      `${name} ne peut pas servir ici. L'atelier ouvre un projet ou une variante en zip, un replay, un script Lua, des données (YAML, TXT, CSV, JSON, Tiled), une image (PNG, JPEG, GIF, WebP, BMP, Aseprite), un son (WAV, Ogg, MP3, FLAC) ou une police (TTF, OTF).`,
      `${name} is of no use here. The workshop opens a project's or a variant's zip, a replay, a Lua script, data (YAML, TXT, CSV, JSON, Tiled), a picture (PNG, JPEG, GIF, WebP, BMP, Aseprite), a sound (WAV, Ogg, MP3, FLAC) or a font (TTF, OTF).`,
    ),
  );
}

/** Without what a browser or Notepad has added to it, and with its ending in lower case. */
function meantName(name: string): string {
  const ended = name.normalize().replace(/\.\w+$/, (ending) => ending.toLowerCase());
  return ended.replace(/(\.lua|\.yaml)\.txt$/, "$1").replace(/ \(\d+\)(?=\.lua$)/, "");
}

/** That of the project's only file of this name, or else the usual one. */
function placeFor(project: Project, name: string): string {
  const usual = sortOf(name) === "text" ? name : `assets/${name}`;
  const [namesake, another] = project.paths.filter((path) => path === folderOf(path) + name);
  return namesake && !another ? namesake : usual;
}

export class Opener {
  constructor(
    private readonly engine: Engine,
    private readonly bench: Bench,
    private readonly projects?: Projects,
  ) {}

  /** A variant is installed, another zip file becomes a project, a replay is played, and the rest joins the project. */
  async take(file: File): Promise<void> {
    const name = meantName(file.name);
    const sort = sortOf(name);
    if (!sort && endingOf(name) !== "replay") throw unusable(name);
    const most = sort === "zip" ? LARGEST_ZIP : LARGEST_FILE;
    if (file.size > most << 20) throw new Refusal(tr(`${name} dépasse ${most} Mo.`, `${name} is over ${most} MB.`));
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!sort) return this.bench.watch(name, bytes);
    const isVariant = await this.engine.ask("is_variant", { name, file: bytes });
    if (isVariant && !this.#isExercise(name)) {
      return installVariant(this.engine, this.bench, this.projects, name, bytes);
    }
    return sort === "zip" ? this.#openProject(name, bytes) : this.#add(name, bytes);
  }

  /** A course may ask for a variant, which then goes where it says. */
  #isExercise(name: string): boolean {
    const { project } = this.bench;
    return placeFor(project, name) in project.starters;
  }

  async #openProject(name: string, zip: Bytes): Promise<void> {
    const template = await this.engine.ask("unzip", { name, zip });
    const paths = Object.keys(template.files);
    if (paths.length > 0 && !paths.some((path) => sortOf(path))) {
      throw new Refusal(tr(`${name} ne contient aucun fichier d'un jeu.`, `${name} holds no file of a game.`));
    }
    if (!this.projects) {
      throw new Refusal(
        tr(
          `${name} est un autre projet. Extrais-le dans un dossier à lui, puis ouvre ce dossier.`,
          `${name} is another project. Extract it to a folder of its own, then open that folder.`,
        ),
      );
    }
    await this.projects.open(await this.projects.library.add(asName(name.slice(0, -4)), template));
    if (template.main || template.course) return;
    if (paths.some((path) => path.endsWith(".lua"))) return chooseMain(this.bench);
    tell(tr(`${name} ne contient pas de script. Crées-en un.`, `${name} holds no script. Create one.`));
  }

  async #add(name: string, bytes: Bytes): Promise<void> {
    const { project } = this.bench;
    const path = placeFor(project, name);
    const isReplacing = path in project.files;
    const refusal = isReplacing ? undefined : objection(path, project.paths);
    if (refusal) throw new Refusal(refusal);
    if (sortOf(name) === "text" && /\0|^\{\\rtf/.test(decode(bytes))) {
      throw new Refusal(tr(`${name} n'est pas du texte brut.`, `${name} is not plain text.`));
    }
    await tryReading(this.engine, name, bytes);
    if (isReplacing) {
      const details = project.history.wouldKeep(path)
        ? tr("Le fichier actuel reste dans l'historique.", "The present file stays in the history.")
        : tr("Le fichier actuel est trop gros pour l'historique.", "The present file is too large for the history.");
      const title = tr(`Remplacer ${path} ?`, `Replace ${path}?`);
      if (!(await askWhether(title, details, tr("Remplacer", "Replace")))) return;
    }
    if (project !== this.bench.project) return;
    project.history.keep([path], "replaced");
    this.bench.change({ [path]: bytes });
    adoptAsMain(this.bench, path);
    this.bench.show(path);
  }
}
