// A project inside an address: `#link/1/` and its gzip, in base64url. That holds a line of JSON, then each file's bytes.
// A QR code has the gzip in digits instead, of which it holds a third more.
import { Gunzip, gzipSync } from "fflate";
import { fromBase64, joined, toBase64 } from "../bytes";
import { Refusal, tr } from "../page";
import type { Bytes, Files } from "../protocol";
import { decode, encode } from "../text";

const VERSION = 1;
/** In characters, after the `#`. */
export const LONGEST_LINK = 64_000;
/** In bytes, once inflated. */
const LARGEST_CONTENTS = 4 << 20;
const MOST_FILES = 500;
/** In bytes. Deflate grows a thousandfold at most, so this bounds what is inflated past the limit. */
const CHUNK = 1024;
/** In bytes: gzip ends with the checksum and the size of what it holds. */
const TRAILER = 8;

/** How many digits stand for a group of 0 to 7 bytes. Only the last group has fewer than 7. */
const DIGITS = [0, 3, 5, 8, 10, 13, 15, 17];

export interface Linked {
  name: string;
  main: string | null;
  course: string | null;
  /** The built-in game or example that it mods. */
  base?: string;
  files: Files;
}

type Heading = Omit<Linked, "files"> & { files: [path: string, size: number][] };

export const isLink = (fragment: string): boolean => /^link(\/|%2F)/i.test(fragment);

function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Bytes {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}

function toDigits(bytes: Uint8Array): string {
  let digits = "";
  for (let start = 0; start < bytes.length; start += 7) {
    const group = bytes.subarray(start, start + 7);
    const value = group.reduce((sum, byte) => sum * 256n + BigInt(byte), 0n);
    digits += value.toString().padStart(DIGITS[group.length] ?? 0, "0");
  }
  return digits;
}

function fromDigits(digits: string): Bytes {
  const bytes = (digits.match(/\d{1,17}/g) ?? []).flatMap((group) => {
    const length = DIGITS.indexOf(group.length);
    if (length < 0) throw cutShort();
    return Array.from({ length }, (_, index) => Number((BigInt(group) >> BigInt(8 * (length - 1 - index))) & 255n));
  });
  return new Uint8Array(bytes);
}

/** The same link, as a QR code should have it. `fragment` is what `packLink` gave. */
export function inDigits(fragment: string): string {
  return fragment.replace(/[\w-]+$/, (data) => toDigits(fromBase64Url(data)));
}

/** What follows the `#`. Nothing if the project is too large for a link. Saves and other hidden files stay behind. */
export function packLink({ files, ...about }: Linked): string | undefined {
  const entries = Object.entries(files).filter(([path]) => !/(^|\/)\./.test(path));
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  const heading: Heading = { ...about, files: entries.map(([path, bytes]) => [path, bytes.length]) };
  const parts = [encode(`${JSON.stringify(heading)}\n`), ...entries.map(([, bytes]) => bytes)];
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  if (size > LARGEST_CONTENTS || entries.length > MOST_FILES) return;
  const packed = gzipSync(joined(parts), { level: 9, mtime: 0 });
  if (packed.length > LONGEST_LINK) return;
  const fragment = `link/${VERSION}/${toBase64Url(packed)}`;
  return fragment.length > LONGEST_LINK ? undefined : fragment;
}

function cutShort(): Refusal {
  return new Refusal(
    tr(
      "Ce lien est incomplet ou abîmé. Beaucoup de messageries coupent les longs liens : copie-le en entier, ou demande le zip du projet.",
      "This link is cut short or damaged. Many messaging apps cut long links: copy the whole of it, or ask for the project's zip.",
    ),
  );
}

function tooLarge(): Refusal {
  const megabytes = LARGEST_CONTENTS >> 20;
  return new Refusal(
    tr(
      `Ce lien contient bien plus qu'un lien de l'atelier : au plus ${MOST_FILES} fichiers et ${megabytes} Mo, une fois décompressé.`,
      `This link holds far more than a workshop's link may: at most ${MOST_FILES} files and ${megabytes} MB, once inflated.`,
    ),
  );
}

function inflated(packed: Bytes): Bytes {
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((part) => {
    size += part.length;
    if (size > LARGEST_CONTENTS) throw tooLarge();
    parts.push(part);
  });
  for (let start = 0; start < packed.length; start += CHUNK) {
    stream.push(packed.subarray(start, start + CHUNK), start + CHUNK >= packed.length);
  }
  return joined(parts);
}

/** One that is inside the project, and that the list of files shows. */
const isPath = (path: unknown): path is string =>
  typeof path === "string" && path.length <= 1000 && !/(^|\/)(\.|\/|$)|[\\:\p{Cc}]/u.test(path);

function parsed(contents: Bytes): Linked {
  let offset = contents.indexOf("\n".charCodeAt(0)) + 1;
  const { name, main, course, base, files: sizes }: Heading = JSON.parse(decode(contents.slice(0, offset)));
  if (sizes.length > MOST_FILES) throw tooLarge();
  const files: Files = Object.create(null);
  for (const [path, size] of sizes) {
    if (!isPath(path) || !Number.isSafeInteger(size) || size < 0) throw cutShort();
    files[path.normalize()] = contents.slice(offset, offset + size);
    offset += size;
  }
  const areTexts = [name, course ?? "", base ?? ""].every((value) => typeof value === "string");
  if (offset !== contents.length || !areTexts || (main !== null && !isPath(main))) throw cutShort();
  return { name, main, course: course ?? null, base, files };
}

/** `fingerprint` is the same for two links that hold the same. Throws a `Refusal` that says what is wrong. */
export function unpackLink(fragment: string): Linked & { fingerprint: string } {
  // A mail breaks a long line, and a sentence may go on after the link.
  const whole = fragment.replace(/%2F/gi, "/").replace(/\s|%(20|0A|0D)/gi, "");
  const [, version, data = ""] = whole.match(/^link\/(\d+)\/([\w-]*)/) ?? [];
  if (Number(version) > VERSION) {
    throw new Refusal(
      tr(
        "Ce lien vient d'une version plus récente de l'atelier.",
        "This link comes from a newer version of the workshop.",
      ),
    );
  }
  if (data.length > LONGEST_LINK) throw tooLarge();
  try {
    // In base64, a gzip file starts with a letter.
    const packed = /^\d+$/.test(data) ? fromDigits(data) : fromBase64Url(data);
    const contents = inflated(packed);
    // fflate writes the checksum, but never reads it.
    const fingerprint = toBase64Url(gzipSync(contents, { level: 0 }).subarray(-TRAILER));
    if (fingerprint !== toBase64Url(packed.subarray(-TRAILER))) throw cutShort();
    return { ...parsed(contents), fingerprint };
  } catch (error) {
    throw error instanceof Refusal ? error : cutShort();
  }
}

/** Who can open an address. */
export type Reach = "disk" | "machine" | "network" | "web";

export function reachOf({ protocol, hostname }: URL): Reach {
  if (protocol === "file:") return "disk";
  if (/^(127\.[\d.]+|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/.test(hostname)) return "machine";
  const isPrivate = /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|^\[f[cde]|\.(local|lan|internal)$/;
  return isPrivate.test(hostname) || !/[.:]/.test(hostname) ? "network" : "web";
}
