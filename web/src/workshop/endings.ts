// What a file is, by the ending of its name.

const ENDINGS = {
  text: ["lua", "yaml", "yml", "txt", "csv", "json", "md"],
  picture: ["png", "jpg", "jpeg", "bmp", "gif", "webp", "aseprite", "ase"],
  sound: ["wav", "ogg", "oga", "flac", "mp3"],
  font: ["ttf", "otf"],
  tiled: ["tmx", "tsx", "tx", "tmj", "tsj", "tj"],
  zip: ["zip"],
};

export type Sort = keyof typeof ENDINGS;

/** In lower case, and with no dot. It is empty if the name has none. */
export const endingOf = (path: string): string => path.match(/[^/]\.(\w+)$/)?.[1]?.toLowerCase() ?? "";

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** `hero` for `assets/hero.png`. */
export const stemOf = (path: string): string => path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");

/** Nothing for a file that the engine has no reader for. */
export function sortOf(path: string): Sort | undefined {
  return (Object.keys(ENDINGS) as Sort[]).find((sort) => ENDINGS[sort].includes(endingOf(path)));
}

export const isText = (path: string): boolean => sortOf(path) === "text";

/** Whether it is a picture that a browser can draw: any but Aseprite's. */
export const isBrowserPicture = (path: string): boolean => /\.(png|jpe?g|gif|webp|bmp)$/i.test(path);

/** The name as typed if it has an ending that means something, and else with this one. */
export function withEnding(typed: string, ending: string): string {
  const own = endingOf(typed);
  if (own && (own === ending || sortOf(typed))) return typed.slice(0, -own.length) + own;
  return ending && !typed.endsWith("/") ? `${typed}.${ending}` : typed;
}
