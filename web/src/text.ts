// Texts as bytes. The editors work on a text with plain line ends. The file keeps its own, and its encoding.
import type { Bytes } from "./protocol";

type Encoding = "utf-8" | "utf-8 with a mark" | "utf-16le" | "utf-16be" | "windows-1252";

const MARK = "\ufeff";

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

/** What is not valid UTF-8, or UTF-16 with its mark, is read as Windows-1252. */
export function decode(bytes: Bytes): string {
  try {
    return new TextDecoder(utf16Of(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** With `\n` at the end of each line, whatever the file has. */
export function textOf(bytes: Bytes): string {
  return decode(bytes).replace(/\r\n?/g, "\n");
}

/** The kind of UTF-16 that the first two bytes announce, if they do. */
function utf16Of([first, second]: Bytes): Encoding | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
}

function isUtf8(bytes: Bytes): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function encodingOf(bytes: Bytes): Encoding {
  const utf16 = utf16Of(bytes);
  if (utf16) return utf16;
  if (!isUtf8(bytes)) return "windows-1252";
  const [first, second, third] = bytes;
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8 with a mark" : "utf-8";
}

function inUtf16(text: string, isLittleEndian: boolean): Bytes {
  const view = new DataView(new ArrayBuffer(2 * text.length));
  for (let index = 0; index < text.length; index++) view.setUint16(2 * index, text.charCodeAt(index), isLittleEndian);
  return new Uint8Array(view.buffer);
}

/** Nothing if it lacks one of the letters, or if the bytes would be read back as another text. */
function inWindows1252(text: string): Bytes | undefined {
  const letters = new TextDecoder("windows-1252").decode(Uint8Array.from({ length: 256 }, (_, code) => code));
  const bytes = Uint8Array.from(text, (letter) => letters.indexOf(letter));
  return decode(bytes) === text ? bytes : undefined;
}

function encodeAs(text: string, encoding: Encoding): Bytes {
  if (encoding === "utf-16le" || encoding === "utf-16be") return inUtf16(MARK + text, encoding === "utf-16le");
  const narrow = encoding === "windows-1252" ? inWindows1252(text) : undefined;
  return narrow ?? encode(encoding === "utf-8 with a mark" ? MARK + text : text);
}

const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** The lines that were not edited keep their end, and the others take the file's commonest. */
function withEndsOf(before: string, after: string): string {
  const ends = before.match(/\r\n|\r|\n/g) ?? [];
  const count = (end: string) => ends.filter((other) => other === end).length;
  const commonest = ["\n", "\r\n", "\r"].sort((a, b) => count(b) - count(a))[0] ?? "\n";
  const old = linesOf(before);
  const lines = linesOf(after);
  const most = Math.min(old.length, lines.length);
  let head = 0;
  while (head < most && old[head] === lines[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  const endOf = (index: number) => {
    if (index === lines.length - 1) return "";
    if (index < head || old.length === lines.length) return ends[index] ?? commonest;
    return (index >= lines.length - tail && ends[index + old.length - lines.length]) || commonest;
  };
  return lines.map((line, index) => line + endOf(index)).join("");
}

/** With the encoding and the line ends of `original`. Windows-1252 gives way to UTF-8 for a letter that it lacks. */
export function savedLike(original: Bytes, text: string): Bytes {
  return encodeAs(withEndsOf(decode(original), text), encodingOf(original));
}
