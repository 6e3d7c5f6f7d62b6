// The Lua that draws a sprite. It states how the sheet is cut, as a map does, so both are kept in step with the sprite.
import { Refusal } from "../../../page";
import type { Changes } from "../../../protocol";
import { isMap, MapFile } from "../map/file";
import type { Workspace } from "../panel";
import { savedLike, textOf } from "../text";
import { heroOf, luaString, type Usage } from "../usage";
import type { Sheet } from "./sheet";

/** In pixels: about how large a small sprite is drawn. */
const USUAL_SIZE = 48;

function cutOptions({ cut: { columns, rows, margin, spacing } }: Sheet): string {
  return `columns = ${columns}, rows = ${rows}${margin || spacing ? `, margin = ${margin}, spacing = ${spacing}` : ""},`;
}

function frameOption({ layout: { fps, frames } }: Sheet): string {
  return `frame = math.floor(timer.now() * ${fps}) % ${frames} + 1,`;
}

export function spriteUsage(path: string, sheet: Sheet, script: string): Usage {
  const hero = heroOf(script);
  // A second sprite is not the hero too.
  const drawn = new RegExp(`^\\s*gfx\\.image\\((".*"), ${hero}\\.x`, "m").exec(script)?.[1];
  const isHero = hero !== undefined && (drawn === undefined || drawn === luaString(path));
  const scale = Math.max(1, Math.round(USUAL_SIZE / Math.max(sheet.layout.width, sheet.layout.height)));
  const draw = [
    `gfx.image(${luaString(path)}, ${isHero ? `${hero}.x, ${hero}.y` : "100, 100"}, {`,
    `  ${cutOptions(sheet)}`,
    `  ${frameOption(sheet)}`,
    `  scale = ${scale}, centered = true, pixel_art = true,`,
    "})",
  ];
  const standIn = new RegExp(`^  gfx\\.circle\\(${hero}\\.x, .*\\)\\n`, "m");
  return { last: { draw }, replaces: isHero ? standIn : undefined };
}

/** Only options that are still as `spriteUsage` wrote them are touched. */
function followInScript(script: string, path: string, old: Sheet, sheet: Sheet): string {
  return script.replace(/gfx\.image\(("[^"\n]*"),[^{}\n]*\{[^{}]*\}/g, (call, name) => {
    if (name !== luaString(path) || !call.includes(frameOption(old))) return call;
    return call.replace(cutOptions(old), cutOptions(sheet)).replace(frameOption(old), frameOption(sheet));
  });
}

function followInMap(text: string, path: string, old: Sheet, sheet: Sheet): string {
  try {
    const map = new MapFile(text);
    return map.recut(path, old.cut, sheet.cut) ? map.text : text;
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}

/** The scripts and the maps that must change when a sprite gets other frames. */
export function followers(workspace: Workspace, path: string, old: Sheet, sheet: Sheet): Changes {
  const changes: Changes = {};
  if (cutOptions(old) === cutOptions(sheet) && frameOption(old) === frameOption(sheet)) return changes;
  for (const other of workspace.paths().filter((other) => /\.(lua|ya?ml)$/i.test(other))) {
    const bytes = workspace.read(other);
    const text = bytes && textOf(bytes);
    if (!bytes || !text?.includes(path)) continue;
    const follow = !/\.lua$/i.test(other) && isMap(text) ? followInMap : followInScript;
    const followed = follow(text, path, old, sheet);
    if (followed !== text) changes[other] = savedLike(bytes, followed);
  }
  return changes;
}
