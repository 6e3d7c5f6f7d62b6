// What the workshop's buttons do to projects and to their files.
import type { Engine } from "../engine";
import { download, fromBase64, tell, tr } from "../page";
import type { Bytes } from "../protocol";
import type { Bench } from "./bench";
import { isText } from "./editor";
import { objection } from "./files";
import { decode } from "./project";
import type { Projects } from "./projects";
import { asName } from "./projects-dialog";

/** In megabytes. */
const [LARGEST_FILE, LARGEST_ZIP] = [64, 256];
/** The script that a project without a game starts to play, once it has one of that name. */
const MAIN = "main.lua";

export class Actions {
  constructor(
    private readonly engine: Engine,
    private readonly bench: Bench,
    /** None where the workshop has a single project. */
    private readonly projects?: Projects,
  ) {}

  /** A variant is installed, another zip file becomes a project, a replay is played, and the rest joins the project. */
  async take(file: File): Promise<void> {
    const name = file.name.normalize();
    const isZip = /\.zip$/i.test(name);
    const most = isZip ? LARGEST_ZIP : LARGEST_FILE;
    if (file.size > most << 20) return tell(tr(`${name} dépasse ${most} Mo.`, `${name} is over ${most} MB.`));
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.replay$/i.test(name)) return this.bench.watch(name, bytes);
    if (await this.engine.ask("is_variant", { name, file: bytes })) return this.#install(name, bytes);
    if (isZip) {
      if (!this.projects) return tell(tr(`${name} est un autre projet.`, `${name} is another project.`));
      const template = await this.engine.ask("unzip", { name, zip: bytes });
      await this.projects.open(await this.projects.library.add(asName(name.slice(0, -4)), template));
      if (template.main || template.course) return;
      return tell(
        tr(
          `Aucun jeu n'a été trouvé dans ${name}. Renomme son script principal en ${MAIN}.`,
          `No game was found in ${name}. Rename its main script to ${MAIN}.`,
        ),
      );
    }
    const path = isText(name) ? name : `assets/${name}`;
    const isReplacing = path in this.bench.project.files;
    if (isReplacing ? !confirm(tr(`Remplacer ${path} ?`, `Replace ${path}?`)) : this.#refuses(path)) return;
    this.bench.change({ [path]: bytes });
    this.#show(path);
  }

  async downloadZip(): Promise<void> {
    const { name, card, files } = this.bench.project;
    download(
      `${name}.zip`,
      await this.engine.ask("zip", { main: this.bench.main, is_game: !card.course, files, course: card.course }),
    );
  }

  async downloadPage(): Promise<void> {
    const [{ name, files }, main] = [this.bench.project, this.bench.main];
    if (!main) return tell(tr("Il n'y a pas encore de jeu à envoyer.", "There is no game to send yet."));
    if (!parts.gameEngine || !parts.player)
      return tell(tr("La page se charge encore. Réessaie.", "The page is still loading. Try again."));
    const [engine, player] = [fromBase64(parts.gameEngine), decode(fromBase64(parts.player))];
    const { html, omissions } = await this.engine.ask("page", { main, files, engine, player });
    download(`${name}.html`, html);
    if (omissions) tell(omissions);
  }

  newFile(): void {
    const path = this.#askName(this.bench.current.replace(/[^/]*$/, ""));
    if (!path) return;
    this.bench.change({ [path]: this.bench.project.read(path) ?? new Uint8Array() });
    this.#show(path);
    this.bench.editor.focus();
  }

  renameFile(): void {
    const { current, project } = this.bench;
    const [bytes, path] = [project.read(current), this.#askName(current, current)];
    if (!path || !bytes) return;
    this.bench.change({ [current]: project.starters[current] ?? null, [path]: bytes });
    const isMain = project.card.main === current && path.endsWith(".lua");
    const [before, after] = [current.replace(/lua$/, "yaml"), path.replace(/lua$/, "yaml")];
    const config = project.files[before];
    if (isMain && config && !project.files[after]) this.bench.change({ [before]: null, [after]: config });
    this.#show(path, isMain);
  }

  /** A file that came with the project goes back to what it was. */
  deleteFile(): void {
    const { current, project } = this.bench;
    const question =
      current in project.given || current in project.starters
        ? tr(`Effacer tes changements de ${current} ?`, `Erase your changes to ${current}?`)
        : tr(`Effacer ${current} ?`, `Delete ${current}?`);
    if (!confirm(question)) return;
    this.bench.change({ [current]: project.starters[current] ?? null });
    this.bench.show(project.read(current) ? current : (project.paths[0] ?? ""));
  }

  /** The game says what came of it, and hands back the file that it wrote. */
  #install(name: string, file: Bytes): void {
    // It must know of every variant that the project has, so as to replace none.
    this.bench.flush();
    if (this.bench.stage.install(name, file)) return;
    tell(tr(`${name} est une variante : lance d'abord son jeu.`, `${name} is a variant: start its game first.`));
  }

  #show(path: string, isMain = false): void {
    const { project } = this.bench;
    if (isMain || (path === MAIN && !project.card.main && !project.card.course)) {
      project.card.main = path;
      this.bench.open(project);
    }
    this.bench.show(path);
  }

  #refuses(path: string, leaving?: string): boolean {
    const reason = objection(
      path,
      this.bench.project.paths.filter((other) => other !== leaving),
    );
    if (reason) tell(reason);
    return reason !== undefined;
  }

  #askName(start: string, leaving?: string): string | undefined {
    const typed = prompt(tr("Nom du fichier :", "Name of the file:"), start)?.trim().normalize();
    if (!typed || typed === start) return;
    const path = /\.\w+$|\/$/.test(typed) ? typed : `${typed}.lua`;
    return this.#refuses(path, leaving) ? undefined : path;
  }
}
