// Colours as the engine reads them: `#rgb` with or without opacity, the names of CSS, and some French ones.
import NAMES from "color-name";

/** Red, green, blue and opacity, from 0 to 255. */
export type Colour = [number, number, number, number];

/** As in src/explain/colors.rs. A test holds the two together. */
export const FRENCH_NAMES: Record<string, string> = {
  argent: "silver",
  blanc: "white",
  bleu: "blue",
  "bleu ciel": "skyblue",
  "bleu clair": "lightblue",
  "bleu foncé": "darkblue",
  "bleu marine": "navy",
  bordeaux: "maroon",
  brun: "saddlebrown",
  gris: "gray",
  "gris clair": "lightgray",
  "gris foncé": "dimgray",
  jaune: "yellow",
  marron: "saddlebrown",
  mauve: "plum",
  noir: "black",
  or: "gold",
  rose: "pink",
  rouge: "red",
  vert: "green",
  "vert clair": "lightgreen",
  "vert foncé": "darkgreen",
};

const CSS = new Map<string, readonly [number, number, number]>(Object.entries(NAMES));
const FRENCH = new Map(Object.entries(FRENCH_NAMES));

/** Greys, then skin and earth, then each hue from dark to light. */
export const PALETTE = [
  ["#000000", "#3a3f58", "#7b849f", "#c3cadd", "#ffffff", "#ffd9b0"],
  ["#4a2a1c", "#8f5632", "#d99a62", "#8c1c3a", "#e8403c", "#ff9aa8"],
  ["#f27d22", "#ffc24b", "#fff28a", "#17543c", "#35a84f", "#a4e561"],
  ["#1d2b78", "#2f74e0", "#7fd6ff", "#1fb5a8", "#5d2c91", "#c765e0"],
].flat();

export function parseColour(text: string): Colour | undefined {
  if (text === "transparent") return [0, 0, 0, 0];
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text)?.[1];
  if (digits) {
    const pairs = (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).match(/../g) ?? [];
    const [red = 0, green = 0, blue = 0, opacity = 255] = pairs.map((pair) => Number.parseInt(pair, 16));
    return [red, green, blue, opacity];
  }
  const name = text.toLowerCase();
  const named = CSS.get(FRENCH.get(name) ?? name);
  return named && [...named, 255];
}

export function hexOf(colour: Colour): string {
  const shown = colour[3] === 255 ? colour.slice(0, 3) : colour;
  return `#${shown.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** The hue is in degrees, and the others go from 0 to 1. */
export interface Shade {
  hue: number;
  saturation: number;
  brightness: number;
  opacity: number;
}

export function shadeOf([red, green, blue, opacity]: Colour): Shade {
  const most = Math.max(red, green, blue);
  const range = most - Math.min(red, green, blue);
  let sixths = 0;
  if (range > 0 && most === red) sixths = (green - blue) / range + 6;
  else if (range > 0 && most === green) sixths = (blue - red) / range + 2;
  else if (range > 0) sixths = (red - green) / range + 4;
  return { hue: (sixths % 6) * 60, saturation: most && range / most, brightness: most / 255, opacity: opacity / 255 };
}

export function colourOf({ hue, saturation, brightness, opacity }: Shade): Colour {
  const part = (turn: number) => {
    const sixths = (turn + hue / 60) % 6;
    return Math.round(255 * brightness * (1 - saturation * Math.max(0, Math.min(sixths, 4 - sixths, 1))));
  };
  return [part(5), part(3), part(1), Math.round(255 * opacity)];
}
