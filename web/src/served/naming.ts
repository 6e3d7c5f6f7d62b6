// Names a new game after its folder, as `engine new` does. Games of one name would share their saves.
import type { Template } from "../protocol";
import { decode, encode } from "../text";

/** The starter's own modules, and the engine's. */
const RESERVED = ["rules", "regles", "engine"];
/** In characters. It also names the folder of its saves. */
const LONGEST = 40;

/** `games` are the built-in ones. */
export function namedAfter(folder: string, template: Template, games: string[]): Template {
  const old = template.main?.replace(/\.lua$/, "");
  // It becomes a module's name, and a text in Lua.
  const plain = [...folder.normalize().replace(/[^\p{L}\p{N}-]/gu, "_")].slice(0, LONGEST).join("");
  if (!old || !plain) return template;
  const stem = [...games, ...RESERVED].includes(plain) || plain.endsWith("_test") ? `${plain}_2` : plain;
  const files = Object.entries(template.files).map(([path, bytes]) => [
    path.replace(old, stem),
    encode(decode(bytes).replaceAll(old, stem)),
  ]);
  return { ...template, main: `${stem}.lua`, files: Object.fromEntries(files) };
}
