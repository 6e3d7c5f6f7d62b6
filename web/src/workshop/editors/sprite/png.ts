// A sprite's file: a PNG, with its layout as JSON in a text chunk. A canvas would round the half-transparent pixels.
import { type DecodedPng, decode, encode, hasPngSignature } from "fast-png";
import { Refusal, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import { Grid } from "../grid";
import { checkSize, oneFrame, Sheet } from "./sheet";

const KEYWORD = "engine-sprite";
const VERSION = 1;
/** Where the header has these, in bytes from the start of the file. */
const HEADER = { width: 16, height: 20, depth: 24, interlace: 28, end: 33 };

/** As `ImageData` has it in memory. Every clear pixel is 0, whatever colour it hides. */
export function pixel(red: number, green: number, blue: number, opacity: number): number {
  return opacity === 0 ? 0 : (red | (green << 8) | (blue << 16) | (opacity << 24)) >>> 0;
}

function pixelsOf({ width, height, data, depth, channels, palette, transparency }: DecodedPng): Grid {
  const rowLength = Math.ceil((width * depth) / 8);
  const most = 2 ** depth - 1;
  const sample = (x: number, y: number, channel: number): number => {
    if (depth >= 8) return data[(y * width + x) * channels + channel] ?? 0;
    const byte = data[y * rowLength + Math.floor((x * depth) / 8)] ?? 0;
    return (byte >> (8 - depth - ((x * depth) % 8))) & most;
  };
  const level = (value: number) => Math.round((value * 255) / most);
  const colours = channels >= 3 ? [0, 1, 2] : [0, 0, 0];
  return Grid.from(width, height, (x, y) => {
    if (palette && channels === 1) {
      const [red = 0, green = 0, blue = 0, opacity = 255] = palette[sample(x, y, 0)] ?? [];
      return pixel(red, green, blue, opacity);
    }
    const [red = 0, green = 0, blue = 0] = colours.map((channel) => sample(x, y, channel));
    const isClear = transparency?.length && transparency.every((value, channel) => value === sample(x, y, channel));
    const opacity = channels % 2 === 0 ? sample(x, y, channels - 1) : most;
    return isClear ? 0 : pixel(level(red), level(green), level(blue), level(opacity));
  });
}

function isAnimated(view: DataView): boolean {
  const ANIMATION_CHUNK = 0x6163544c;
  for (let start = HEADER.end; start + 8 <= view.byteLength; start += 12 + view.getUint32(start)) {
    if (view.getUint32(start + 4) === ANIMATION_CHUNK) return true;
  }
  return false;
}

/** What the header alone tells, so that a large photo is never decoded. */
function checkHeader(bytes: Bytes): void {
  if (!hasPngSignature(bytes) || bytes.length < HEADER.end) {
    throw new Refusal(tr("Seules les images PNG se modifient ici.", "Only PNG pictures can be changed here."));
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  checkSize(view.getUint32(HEADER.width), view.getUint32(HEADER.height));
  if (isAnimated(view)) {
    throw new Refusal(
      tr(
        "Ce PNG est animé : le modifier ici perdrait ses images.",
        "This PNG is animated: editing it here would lose its frames.",
      ),
    );
  }
  // The library puts the pixels of such a file in the wrong places.
  if (view.getUint8(HEADER.interlace) !== 0 && view.getUint8(HEADER.depth) < 8) {
    throw new Refusal(
      tr(
        "Ce PNG est entrelacé et a 16 couleurs au plus. Pour le modifier ici, enregistre-le sans entrelacement.",
        "This PNG is interlaced and has 16 colours at most. To change it here, save it without interlacing.",
      ),
    );
  }
}

function parsed(json: string | undefined): Record<string, unknown> {
  try {
    return { ...JSON.parse(json ?? "") };
  } catch {
    return {};
  }
}

export interface SpriteFile {
  sheet: Sheet;
  /** The other text chunks, such as the author's name. */
  texts: Record<string, string>;
}

export function readPng(bytes: Bytes): SpriteFile {
  checkHeader(bytes);
  let png: DecodedPng;
  try {
    png = decode(bytes, { checkCrc: true });
  } catch {
    throw new Refusal(tr("Ce fichier PNG est abîmé ou incomplet.", "This PNG file is damaged or cut short."));
  }
  const { [KEYWORD]: chunk, ...texts } = png.text;
  const { version, ...stated } = parsed(chunk);
  if (typeof version === "number" && version > VERSION) {
    throw new Refusal(tr("Ce sprite vient d'une version plus récente.", "This sprite comes from a newer version."));
  }
  const picture = pixelsOf(png);
  const sheet = new Sheet(picture, { ...oneFrame(picture), ...stated });
  // Another program may have resized the picture, and kept the chunk.
  return { sheet: sheet.fits ? sheet : new Sheet(picture, oneFrame(picture)), texts };
}

export function writePng({ sheet, texts }: SpriteFile): Bytes {
  const { width, height, cells } = sheet.picture;
  const writable = Object.entries(texts).filter(([, text]) => [...text].every((letter) => letter <= "\xff"));
  const text = { ...Object.fromEntries(writable), [KEYWORD]: JSON.stringify({ version: VERSION, ...sheet.layout }) };
  return new Uint8Array(encode({ width, height, data: new Uint8Array(cells.buffer), text }));
}

export function blankSprite(): Bytes {
  const picture = new Grid(16, 16);
  return writePng({ sheet: new Sheet(picture, oneFrame(picture)), texts: {} });
}
