// All that changes with a file that is renamed or deleted, so that the game goes on.
import { tr } from "../page";
import type { Changes } from "../protocol";
import { decode, encode } from "../text";
import { endingOf, sortOf } from "./endings";
import { objection } from "./files";
import type { Project } from "./project";
import { configOf, literally, moduleOf, renamingVariant, requiring, variantObjection, variantOf } from "./variants";

/** What is wrong with this new name for a file, if anything is. */
export function renamingObjection(project: Project, from: string, to: string): string | undefined {
  if (!to) return tr("Donne-lui un nom.", "Give it a name.");
  const ending = endingOf(from);
  const isFree = sortOf(from) === "text" && sortOf(to) === "text" && from !== project.card.main;
  const isOdd = objection(to, []) !== undefined;
  if (!isOdd && !isFree && sortOf(from) && endingOf(to) !== ending) {
    return tr(
      `Son nom doit finir par .${ending} : c'est ce qui dit au moteur comment le lire.`,
      `Its name must end in .${ending}: that is what tells the engine how to read it.`,
    );
  }
  const variant = variantOf(to);
  const refusal = variant && !isOdd ? variantObjection(variant.name) : undefined;
  if (refusal) return refusal;
  const taken = project.takenPaths.filter((other) => other !== from);
  // Its own copy of one of the game's files may get that file's name back.
  return objection(to, to in project.given && !(to in project.files) ? [] : taken);
}

/** A file that came with the project is still there under its name, once the user's own has gone. */
const outlives = (project: Project, path: string): boolean => path in project.given || path in project.starters;

/** For the config, if `from` was the last file to make its variant. */
function followingVariant(project: Project, from: string, to?: string): Changes {
  const variant = variantOf(from);
  if (!variant || outlives(project, from)) return {};
  const others = project.takenPaths.filter((path) => path !== from);
  if (others.map(variantOf).some((other) => other?.game === variant.game && other.name === variant.name)) return {};
  const renamed = variantOf(to ?? "");
  if (renamed?.game !== variant.game) return renamingVariant(project, variant);
  return renamed.name === variant.name ? {} : renamingVariant(project, variant, renamed.name);
}

/** Where a script or a YAML file writes out the whole path, or requires the module. */
function withNewName(path: string, text: string, from: string, to: string): string {
  const whole = path.endsWith(".lua")
    ? `(?<=["'])${literally(from)}(?=["'])`
    : `(?<=^|[\\s"'[{,])${literally(from)}(?=$|[\\s"'\\]},])`;
  const renamed = text.replace(new RegExp(whole, "g"), () => to);
  if (![path, from, to].every((name) => name.endsWith(".lua"))) return renamed;
  return renamed.replace(new RegExp(requiring(from), "g"), () => moduleOf(to));
}

/** Such a game has its config, its variants and its saves under the name that it declares, whatever its script is called. */
function declaresGame(project: Project): boolean {
  const scripts = project.paths.filter((path) => path.endsWith(".lua"));
  return scripts.some((path) => /^[^-\n]*\bengine\.game\s*[({]/m.test(decode(project.read(path) ?? new Uint8Array())));
}

export function renaming(project: Project, from: string, to: string): Changes {
  const changes: Changes = followingVariant(project, from, to);
  const isMain = from === project.card.main;
  // An apostrophe would end the text that it was written into.
  const isFollowed = sortOf(from) && !to.includes("'") && (isMain || !outlives(project, from));
  const mayNameIt = (path: string) => /\.(lua|ya?ml)$/.test(path) && path !== from;
  const toRewrite = isFollowed ? project.paths.filter(mayNameIt) : [];
  for (const path of toRewrite) {
    const text = decode(changes[path] ?? project.files[path] ?? new Uint8Array());
    const renamed = withNewName(path, text, from, to);
    if (renamed !== text) changes[path] = encode(renamed);
  }
  changes[from] = project.starters[from] ?? null;
  changes[to] = project.read(from) ?? null;
  const config = changes[configOf(from)] ?? project.files[configOf(from)];
  if (isMain && config && !project.files[configOf(to)] && !project.base && !declaresGame(project)) {
    changes[configOf(from)] = null;
    changes[configOf(to)] = config;
  }
  return changes;
}

/** A file that came with the project goes back to what it was. */
export function deleting(project: Project, path: string): Changes {
  return { ...followingVariant(project, path), [path]: project.starters[path] ?? null };
}
