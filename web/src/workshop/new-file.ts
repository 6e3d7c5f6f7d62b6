// The dialog that makes a file: of which kind, and under which name.
import { Dialog, Field, submitButton } from "../dialog";
import type { Engine } from "../engine";
import { capitalised } from "../names";
import { element, lang, tr } from "../page";
import type { Bytes, Changes } from "../protocol";
import { decode, encode } from "../text";
import type { Bench } from "./bench";
import { choices } from "./choices";
import { KINDS } from "./editors/kinds";
import { endingOf, folderOf, sortOf, withEnding } from "./endings";
import { objection } from "./files";
import { luaEscaped } from "./lua-text";
import { adoptAsMain } from "./main-script";
import type { Project } from "./project";
import { gameOf, moduleOf, switchingOn, variantObjection, variantOf } from "./variants";

interface Kind {
  id: string;
  label: string;
  about: string;
  /** Where it goes, unless the name has a folder of its own. */
  folder: string;
  /** A name to offer. */
  name: string;
  ending: string;
  blank(path: string): Bytes | Promise<Bytes>;
}

function testKind({ card }: Project): Kind {
  const [title, body] = card.main
    ? [
        tr("le jeu démarre", "the game starts"),
        `play("${luaEscaped(moduleOf(card.main).replaceAll(".", "/"))}"):wait(1)`,
      ]
    : [tr("un et un font deux", "one and one make two"), "expect(1 + 1, 2)"];
  return {
    id: "test",
    label: "Test",
    about: tr("Vérifie que ton code marche", "Checks that your code works"),
    folder: "",
    name: tr("jeu", "game"),
    ending: "_test.lua",
    blank: () => encode(`test("${title}", function()\n  ${body}\nend)\n`),
  };
}

/** The game's own model, else what the engine writes from a built-in game's hooks, else a bare variant. */
async function variantModel(engine: Engine, project: Project, game: string): Promise<string> {
  const own = [lang, "en", "fr"].map((code) => `${game}/new_variant.${code}.lua`).find((path) => project.read(path));
  if (own) return project.text(own);
  const { files } = project.base === game ? await engine.ask("template", { name: game }) : { files: {} };
  const written = Object.entries<Bytes>(files).find(([path]) => variantOf(path));
  if (written) return decode(written[1]).replace(/title = "[^"]*"/, 'title = "{title}"');
  const advice = tr(
    "Le jeu appelle chaque fonction mine:NOM dont le nom est un des hooks de son engine.game.",
    "The game calls each function mine:NAME whose name is one of the hooks of its engine.game.",
  );
  return `local mine = variant {\n  title = "{title}",\n}\n\n-- ${advice}\n\nreturn mine\n`;
}

function variantKind(engine: Engine, project: Project, game: string): Kind {
  const blank = async (path: string) => {
    const name = variantOf(path)?.name ?? "";
    const title = capitalised(name.replaceAll("_", " "));
    return encode((await variantModel(engine, project, game)).replaceAll("{title}", () => luaEscaped(title)));
  };
  return {
    id: "variant",
    label: tr("Variante", "Variant"),
    about: tr("Change les règles du jeu", "Changes the game's rules"),
    folder: `${game}/variants/`,
    name: tr("ma_variante", "my_variant"),
    ending: ".lua",
    blank,
  };
}

const TEXT: Kind = {
  id: "text",
  label: tr("Texte", "Text"),
  about: tr("Des données : .txt, .yaml, .csv…", "Data: .txt, .yaml, .csv…"),
  folder: "",
  name: "notes",
  ending: ".txt",
  blank: () => new Uint8Array(),
};

function kindsFor(engine: Engine, project: Project): Kind[] {
  const game = gameOf(project);
  return [...KINDS, ...(game ? [variantKind(engine, project, game)] : []), testKind(project), TEXT];
}

/** A script or a text may be given any ending of a text. */
const takesAnyText = ({ id }: Kind): boolean => id === "script" || id === "text";

function pathFor(kind: Kind, typed: string): string {
  const ending = endingOf(`x${kind.ending}`);
  const named = withEnding(typed, ending);
  const ended = kind.id === "test" ? named.replace(/(_test)?\.lua$/, kind.ending) : named;
  return folderOf(typed) && kind.id !== "variant" ? ended : kind.folder + ended;
}

function fault(project: Project, kind: Kind, typed: string): string | undefined {
  if (!typed) return tr("Donne-lui un nom.", "Give it a name.");
  const path = pathFor(kind, typed);
  const refusal = objection(path, project.takenPaths);
  if (refusal) return refusal;
  if (!(takesAnyText(kind) ? sortOf(path) === "text" : path.endsWith(kind.ending))) {
    return tr(
      `Un fichier de ce genre finit par ${kind.ending}. Choisis un autre genre, ou enlève cette fin.`,
      `A file of this kind ends in ${kind.ending}. Choose another kind, or leave that ending out.`,
    );
  }
  return kind.id === "variant" ? variantObjection(variantOf(path)?.name ?? "") : undefined;
}

function freeName(project: Project, kind: Kind): string {
  let name = kind.name;
  for (let number = 2; number < 100 && fault(project, kind, name); number++) name = `${kind.name}_${number}`;
  return name;
}

export async function newFile(engine: Engine, bench: Bench): Promise<void> {
  const { project } = bench;
  const kinds = kindsFor(engine, project);
  const list = choices(
    tr("Genre", "Kind"),
    kinds.map(({ id, label, about }) => ({ value: id, label, about })),
  );
  list.element.classList.add("kinds");
  const kind = () => kinds.find(({ id }) => id === list.chosen()) ?? TEXT;
  let offered = freeName(project, kind());
  const name = new Field(tr("Nom du fichier", "Name of the file"), offered, (text) => fault(project, kind(), text));
  const place = element("small", { className: "place" });
  const showPlace = () => {
    place.textContent = name.text ? `→ ${pathFor(kind(), name.text)}` : "";
  };
  name.input.after(place);
  name.input.ariaLabel = tr("Nom du fichier", "Name of the file");
  name.input.addEventListener("input", showPlace);
  list.element.onchange = () => {
    const isUntouched = name.text === offered;
    offered = freeName(project, kind());
    if (isUntouched) name.input.value = offered;
    name.input.dispatchEvent(new Event("input"));
  };
  showPlace();

  const dialog = new Dialog<true>(tr("Nouveau fichier", "New file"), list.element, name.element);
  dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Créer", "Create")));
  dialog.onSubmit = () => {
    if (name.check()) dialog.close(true);
  };
  if (!(await dialog.show())) return;

  const path = pathFor(kind(), name.text);
  const changes: Changes = { [path]: await kind().blank(path) };
  if (project !== bench.project) return;
  const variant = kind().id === "variant" ? variantOf(path) : undefined;
  bench.change({ ...changes, ...(variant && switchingOn(project, variant)) });
  if (kind().id === "script") adoptAsMain(bench, path);
  bench.show(path);
  bench.editor.focus();
}
