// A project's variants, and the lines of its config that name them.
import { type Document, isMap, isScalar, parseDocument, type YAMLMap } from "yaml";
import { tr } from "../page";
import type { Changes } from "../protocol";
import { encode } from "../text";
import type { Project } from "./project";

export interface Variant {
  /** The folder of its game, with no last slash. */
  game: string;
  name: string;
}

/** The variant that a file makes: a script, a zip, or a folder's `init.lua`. */
export function variantOf(path: string): Variant | undefined {
  const [, game, name] = path.match(/^(.+?)\/variants\/([^/]+?)(?:\.lua|\/init\.lua|(?: ?\(\d+\))?\.zip)$/) ?? [];
  return game && name && !path.endsWith("_test.lua") ? { game, name } : undefined;
}

/** Its name is also that of a module, in which a dot would stand for a folder. */
export function variantObjection(name: string): string | undefined {
  if (/^[\p{L}\p{N}_ -]+$/u.test(name)) return;
  return tr("Nomme une variante avec des lettres, des chiffres et _.", "Name a variant with letters, digits and _.");
}

export const configOf = (script: string): string => script.replace(/\.lua$/, ".yaml");

export const moduleOf = (script: string): string =>
  script.replace(/^scripts\/|(\/init)?\.lua$/g, "").replaceAll("/", ".");

/** The folder that has the main script's variants, if that script or a module that it names calls `engine.game`. */
export function gameOf(project: Project): string | undefined {
  const { main } = project.card;
  if (!main) return;
  const source = project.text(main);
  const scripts = project.takenPaths.filter((path) => path.endsWith(".lua"));
  const named = scripts.filter((path) => source.includes(moduleOf(path)));
  const beside = scripts.filter((path) => path.startsWith(main.replace(/\.lua$/, "/")));
  for (const path of [main, ...named, ...beside]) {
    const name = project.text(path).match(/^[^-\n]*engine\.game\s*\(?\s*\{[\s\S]*?\bname\s*=\s*["']([^"']+)/m)?.[1];
    if (name) return (main.startsWith("scripts/") ? "scripts/" : "") + name;
  }
}

/** Its comments are kept. Nothing for a file that `edit` leaves as it is, or that is not YAML. */
function edited(project: Project, path: string, edit: (document: Document) => boolean): Changes {
  const document = parseDocument(project.text(path));
  const isUsable = document.errors.length === 0 && (document.contents === null || isMap(document.contents));
  return isUsable && edit(document) ? { [path]: encode(document.toString({ lineWidth: 0 })) } : {};
}

function listIn(document: Document): YAMLMap | undefined {
  const list = document.get("variants");
  return isMap(list) ? list : undefined;
}

function entryIn(document: Document, name: string) {
  // YAML reads the name of `2048.lua` as a number.
  return listIn(document)?.items.find(({ key }) => isScalar(key) && String(key.value) === name);
}

function removeFrom(document: Document, name: string): boolean {
  const entry = entryIn(document, name);
  return entry !== undefined && document.deleteIn(["variants", entry.key]);
}

/** Gives a variant's lines a new name, or with none removes them: a config that names a missing variant stops the game. */
export function renamingVariant(project: Project, { game, name }: Variant, to?: string): Changes {
  const rename = (document: Document) => {
    const key = entryIn(document, name)?.key;
    if (!to || !isScalar(key)) return removeFrom(document, name);
    removeFrom(document, to);
    key.value = to;
    return true;
  };
  const configs = [`${game}.yaml`, `${game}/ticked.yaml`];
  return Object.assign({}, ...configs.map((path) => edited(project, path, rename)));
}

export function switchingOn(project: Project, { game, name }: Variant): Changes {
  const enable = (document: Document) => {
    if (document.contents === null) document.set("version", 1);
    if (!listIn(document)) document.set("variants", document.createNode({}));
    const entry = entryIn(document, name);
    if (isMap(entry?.value)) entry.value.set("enabled", true);
    else document.setIn(["variants", entry?.key ?? name], true);
    return true;
  };
  return {
    ...edited(project, `${game}.yaml`, enable),
    ...edited(project, `${game}/ticked.yaml`, (document) => removeFrom(document, name)),
  };
}

/** A variant's own files, those of the project that they name, and a config that only switches it on. */
export function filesOfVariant(project: Project, { game, name }: Variant): Project["files"] {
  const isItsOwn = (path: string) => {
    const variant = variantOf(path);
    return path.startsWith(`${game}/variants/${name}/`) || (variant?.game === game && variant.name === name);
  };
  const paths = new Set(project.paths.filter(isItsOwn));
  // The loop also visits what it adds.
  for (const script of paths) {
    const source = /\.(lua|yaml)$/.test(script) ? project.text(script) : "";
    const isNamed = (path: string) =>
      source.includes(path) || (path.endsWith(".lua") && new RegExp(requiring(path)).test(source));
    for (const path of project.paths.filter(isNamed)) paths.add(path);
  }
  const config = `${game}.yaml`;
  const own = parseDocument(project.text(config));
  const settings = own.errors.length === 0 ? entryIn(own, name)?.value : undefined;
  const document = parseDocument("version: 1");
  document.set("variants", { [name]: isMap(settings) ? { ...settings.toJS(own), enabled: true } : true });
  const files = Object.entries(project.files).filter(([path]) => paths.has(path));
  return { ...Object.fromEntries(files), [config]: encode(document.toString()) };
}

export const literally = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** A pattern for a script's name where `require`, or a test's `play`, is given it. */
export function requiring(script: string): string {
  const name = moduleOf(script).split(".").map(literally).join("[./]");
  return `(?<=\\b(?:require|play)\\s*\\(?\\s*["'])${name}(?=["'])`;
}
