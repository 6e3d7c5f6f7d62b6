// A file's text, read and written back in the manner in which it was saved.
import type { Bytes } from "../../protocol";
import { decode, encode } from "../project";

/** With `\n` at the end of each line, whatever the file has. */
export function textOf(bytes: Bytes): string {
  return decode(bytes).replace(/\r\n?/g, "\n");
}

/** As UTF-8, with the line ends that most lines of `original` have, and with its byte order mark if it has one. */
export function savedLike(original: Bytes, text: string): Bytes {
  const lines = decode(original).split("\n").slice(0, -1);
  const isCrlf = lines.filter((line) => line.endsWith("\r")).length > lines.length / 2;
  const hasMark = original[0] === 0xef && original[1] === 0xbb && original[2] === 0xbf;
  return encode((hasMark ? "\ufeff" : "") + (isCrlf ? text.replaceAll("\n", "\r\n") : text));
}

export function sameBytes(a: Bytes, b: Bytes): boolean {
  return a === b || (a.length === b.length && a.every((byte, index) => byte === b[index]));
}

/** `hero` for `assets/hero.png`. */
export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}
