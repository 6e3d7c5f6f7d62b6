// What the workshop's buttons do to projects and to their files.
import type { Engine } from "../engine";
import { download, fromBase64, tell, tr } from "../page";
import type { Bench } from "./bench";
import { isText } from "./editor";
import { objection } from "./files";
import { decode, type Library, OWN } from "./project";

/** In bytes. */
const LARGEST_FILE = 64 << 20;

export class Actions {
  constructor(
    private readonly engine: Engine,
    private readonly library: Library,
    private readonly bench: Bench,
  ) {}

  async open(id: string): Promise<void> {
    this.bench.open(await this.library.open(id));
    history.replaceState(null, "", `#${encodeURI(id)}`);
  }

  async create(): Promise<void> {
    const template = await this.engine.ask("template", { name: "new" });
    await this.open(await this.library.add(template.main?.replace(".lua", "") ?? "", template));
  }

  async erase(): Promise<void> {
    const { project } = this.bench;
    const question = tr(
      `Effacer tout ton travail sur « ${project.name} », sauvegardes comprises ? Il n'y a pas de retour.`,
      `Erase all your work on "${project.name}", saves included? There is no way back.`,
    );
    if (!confirm(question)) return;
    this.bench.stage.stop();
    this.library.forget(project);
    await this.open(project.id.startsWith(OWN) ? (this.library.ids[0] ?? "boules") : project.id);
  }

  /** A zip file becomes a new project, a replay is played, and anything else joins the open project. */
  async take(file: File): Promise<void> {
    const { name } = file;
    if (file.size > LARGEST_FILE) return tell(tr(`${name} dépasse 64 Mo.`, `${name} is over 64 MB.`));
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.replay$/i.test(name)) return this.bench.watch(name, bytes);
    if (/\.zip$/i.test(name)) {
      const template = await this.engine.ask("unzip", { name, zip: bytes });
      await this.open(await this.library.add(name.slice(0, -4), template));
      if (template.main || template.course) return;
      return tell(tr(`Aucun jeu n'a été trouvé dans ${name}.`, `No game was found in ${name}.`));
    }
    const path = isText(name) ? name : `assets/${name}`;
    const isReplacing = path in this.bench.project.files;
    if (isReplacing ? !confirm(tr(`Remplacer ${path} ?`, `Replace ${path}?`)) : this.#refuses(path)) return;
    this.bench.change({ [path]: bytes });
    this.bench.show(path);
  }

  async downloadZip(): Promise<void> {
    const { name, card, files } = this.bench.project;
    download(`${name}.zip`, await this.engine.ask("zip", { main: this.#main() ?? card.main, files }));
  }

  async downloadPage(): Promise<void> {
    const [{ name, files }, main] = [this.bench.project, this.#main()];
    if (!main) return tell(tr("Il n'y a pas encore de jeu à envoyer.", "There is no game to send yet."));
    const [engine, player] = [fromBase64(parts.engine), decode(fromBase64(parts.player))];
    download(`${name}.html`, await this.engine.ask("page", { main, files, engine, player }));
  }

  newFile(): void {
    const path = this.#askName(this.bench.current.replace(/[^/]*$/, ""));
    if (!path) return;
    this.bench.change({ [path]: this.bench.project.read(path) ?? new Uint8Array() });
    this.bench.show(path);
    this.bench.editor.focus();
  }

  renameFile(): void {
    const { current, project } = this.bench;
    const [bytes, path] = [project.read(current), this.#askName(current)];
    if (!path || !bytes) return;
    this.bench.change({ [current]: project.starters[current] ?? null, [path]: bytes });
    if (project.card.main === current) {
      project.card.main = path;
      this.bench.open(project);
    }
    this.bench.show(path);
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

  #main(): string | undefined {
    return this.bench.playing?.endsWith(".lua") ? this.bench.playing : undefined;
  }

  #refuses(path: string): boolean {
    const reason = objection(path, this.bench.project);
    if (reason) tell(reason);
    return reason !== undefined;
  }

  #askName(start: string): string | undefined {
    const typed = prompt(tr("Nom du fichier :", "Name of the file:"), start)?.trim().normalize();
    if (!typed || typed === start) return;
    const path = /\.\w+$|\/$/.test(typed) ? typed : `${typed}.lua`;
    return this.#refuses(path) ? undefined : path;
  }
}
