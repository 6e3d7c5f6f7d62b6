// The Lua that draws a sprite. It states how the sheet is cut, as a map does, so both are kept in step with the sprite.
import { Refusal, tr } from "../../../page";
import type { Bytes, Changes } from "../../../protocol";
import { savedLike, textOf } from "../../../text";
import { luaString } from "../../lua-text";
import { isMap, MapFile } from "../map/file";
import type { Workspace } from "../panel";
import { heroOf, type Usage } from "../usage";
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

interface User {
  path: string;
  bytes: Bytes;
  text: string;
  /** Nothing for a script, and for a map that cannot be read. */
  map: MapFile | undefined;
}

function mapOf(text: string): MapFile | undefined {
  try {
    return isMap(text) ? new MapFile(text) : undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The scripts and the maps that name a picture. */
function usersOf(workspace: Workspace, picture: string): User[] {
  return workspace.paths().flatMap((path) => {
    const bytes = /\.(lua|ya?ml)$/i.test(path) ? workspace.read(path) : undefined;
    const text = bytes && textOf(bytes);
    if (!bytes || !text?.includes(picture)) return [];
    return { path, bytes, text, map: /\.lua$/i.test(path) ? undefined : mapOf(text) };
  });
}

/** Refuses a sheet that has lost a frame which a map draws, since that would stop the game. */
export function checkUsers(workspace: Workspace, picture: string, old: Sheet, sheet: Sheet): void {
  const room = sheet.columns * sheet.rows;
  if (room >= old.columns * old.rows) return;
  for (const { path, map } of usersOf(workspace, picture)) {
    const last = map?.lastFrameOf(picture, old.cut) ?? 0;
    if (last <= room) continue;
    throw new Refusal(
      tr(
        `La carte ${path} se sert de l'image ${last} de ce sprite. Efface d'abord cette sorte de case.`,
        `The map ${path} uses frame ${last} of this sprite. Delete that kind of tile first.`,
      ),
    );
  }
}

/** The scripts and the maps that must change when a sprite gets other frames. */
export function followers(workspace: Workspace, picture: string, old: Sheet, sheet: Sheet): Changes {
  const changes: Changes = {};
  if (cutOptions(old) === cutOptions(sheet) && frameOption(old) === frameOption(sheet)) return changes;
  for (const { path, bytes, text, map } of usersOf(workspace, picture)) {
    const followed = map?.recut(picture, old.cut, sheet.cut) ? map.text : followInScript(text, picture, old, sheet);
    if (followed !== text) changes[path] = savedLike(bytes, followed);
  }
  return changes;
}
