// A sound effect: the recipe that the sliders set, the samples that it makes, and the WAV file that holds both.
import { Refusal, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import { clamp } from "../grid";

/** Samples of 8 bits at this rate keep an effect small enough to travel in a link. */
export const RATE = 22_050;
const VERSION = 1;
const RECIPE_CHUNK = "rcpe";

export const WAVES = ["square", "triangle", "sine", "saw", "noise"] as const;
export type Wave = (typeof WAVES)[number];

/** The least, the most and the step of each setting. */
export const RANGES = {
  /** In semitones, with 69 for 440 Hz. */
  pitch: [24, 108, 1],
  /** In semitones, from the start to the end. */
  slide: [-48, 48, 1],
  /** In semitones, added at once after the first quarter. */
  jump: [-24, 24, 1],
  /** In semitones, each way. */
  vibrato: [0, 6, 0.1],
  /** In seconds. */
  length: [0.03, 2, 0.01],
  /** The shares of the length that it takes to rise, and to die away. */
  attack: [0, 1, 0.01],
  fade: [0, 1, 0.01],
  /** How many times the slide and the jump are played. */
  repeats: [1, 8, 1],
  volume: [0, 1, 0.01],
} as const;

export type Setting = keyof typeof RANGES;
export type Recipe = Record<Setting, number> & { wave: Wave };

const PLAIN: Recipe = {
  wave: "square",
  pitch: 69,
  slide: 0,
  jump: 0,
  vibrato: 0,
  length: 0.2,
  attack: 0,
  fade: 0.7,
  repeats: 1,
  volume: 0.5,
};

export const PRESETS = {
  coin: { ...PLAIN, pitch: 83, jump: 5, length: 0.28 },
  jump: { ...PLAIN, pitch: 55, slide: 20 },
  hit: { ...PLAIN, wave: "noise", pitch: 84, slide: -30, length: 0.14 },
  laser: { ...PLAIN, wave: "saw", pitch: 96, slide: -36, length: 0.22 },
  boom: { ...PLAIN, wave: "noise", pitch: 60, slide: -34, length: 0.7, fade: 1, volume: 0.7 },
  bonus: { ...PLAIN, wave: "triangle", pitch: 67, slide: 12, jump: 7, repeats: 3, length: 0.45, fade: 0.4 },
  blip: { ...PLAIN, wave: "sine", pitch: 81, length: 0.06 },
  lose: { ...PLAIN, wave: "triangle", pitch: 64, slide: -16, vibrato: 1, length: 0.8, fade: 0.5 },
} satisfies Record<string, Recipe>;

/** The nearest value that a slider can have. */
export function fitted(setting: Setting, value: number): number {
  const [least, most, step] = RANGES[setting];
  return Number(clamp(Math.round(value / step) * step, least, most).toFixed(2));
}

/** From -1 to 1. The same recipe always gives the same samples. */
export function samplesOf(recipe: Recipe): Float32Array {
  const VIBRATO_HERTZ = 12;
  /** In samples. A sound that starts or stops at once clicks. */
  const SHORTEST_RAMP = 40;
  const count = Math.round(recipe.length * RATE);
  let phase = 0;
  let seed = 1;
  let noise = 0;
  return Float32Array.from({ length: count }, (_, index) => {
    const progress = ((index / count) * recipe.repeats) % 1;
    const wobble = recipe.vibrato * Math.sin((2 * Math.PI * VIBRATO_HERTZ * index) / RATE);
    const pitch = recipe.pitch + recipe.slide * progress + (progress >= 0.25 ? recipe.jump : 0) + wobble;
    const before = phase;
    phase += Math.min(440 * 2 ** ((pitch - 69) / 12), RATE / 2) / RATE;
    // Noise takes a new level eight times a period, so that it has a pitch too.
    if (Math.floor(phase * 8) !== Math.floor(before * 8)) {
      seed = (seed * 48_271) % 2_147_483_647;
      noise = seed / 2 ** 30 - 1;
    }
    phase %= 1;
    const level = {
      square: phase < 0.5 ? 0.5 : -0.5,
      triangle: 1 - 4 * Math.abs(phase - 0.5),
      sine: Math.sin(2 * Math.PI * phase),
      saw: 1.4 * (phase - 0.5),
      noise: 0.8 * noise,
    }[recipe.wave];
    const rise = index / Math.max(SHORTEST_RAMP, recipe.attack * count);
    const fall = (count - 1 - index) / Math.max(SHORTEST_RAMP, recipe.fade * count);
    return level * Math.min(1, rise) * Math.min(1, fall) * recipe.volume;
  });
}

const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Its name, its length and its contents, padded to an even length. */
function chunk(name: string, ...parts: Uint8Array[]): Bytes {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const bytes = new Uint8Array(8 + length + (length % 2));
  bytes.set(ascii(name));
  new DataView(bytes.buffer).setUint32(4, length, true);
  let place = 8;
  for (const part of parts) {
    bytes.set(part, place);
    place += part.length;
  }
  return bytes;
}

export function writeWav(recipe: Recipe): Bytes {
  const format = new DataView(new ArrayBuffer(16));
  format.setUint16(0, 1, true); // plain samples
  format.setUint16(2, 1, true); // channels
  format.setUint32(4, RATE, true);
  format.setUint32(8, RATE, true); // bytes a second
  format.setUint16(12, 1, true); // bytes a sample
  format.setUint16(14, 8, true); // bits a sample
  return chunk(
    "RIFF",
    ascii("WAVE"),
    chunk("fmt ", new Uint8Array(format.buffer)),
    chunk(
      "data",
      Uint8Array.from(samplesOf(recipe), (sample) => 128 + Math.round(sample * 127)),
    ),
    chunk(RECIPE_CHUNK, ascii(JSON.stringify({ version: VERSION, ...recipe }))),
  );
}

function findChunk(bytes: Bytes, name: string): Bytes | undefined {
  const nameAt = (start: number) => String.fromCharCode(...bytes.subarray(start, start + 4));
  if (nameAt(0) !== "RIFF" || nameAt(8) !== "WAVE") return;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 12; start + 8 <= bytes.length; ) {
    const length = view.getUint32(start + 4, true);
    if (nameAt(start) === name) return bytes.subarray(start + 8, start + 8 + length);
    start += 8 + length + (length % 2);
  }
}

export function hasRecipe(bytes: Bytes): boolean {
  return findChunk(bytes, RECIPE_CHUNK) !== undefined;
}

export function readWav(bytes: Bytes): Recipe {
  let stated: Record<string, unknown>;
  try {
    stated = { ...JSON.parse(new TextDecoder().decode(findChunk(bytes, RECIPE_CHUNK))) };
  } catch {
    throw new Refusal(tr("Ce son n'a pas de réglages lisibles.", "This sound has no settings that can be read."));
  }
  if (stated.version !== VERSION) {
    throw new Refusal(tr("Ce son vient d'une version plus récente.", "This sound comes from a newer version."));
  }
  const recipe = { ...PLAIN, wave: WAVES.find((wave) => wave === stated.wave) ?? PLAIN.wave };
  for (const setting of Object.keys(RANGES) as Setting[]) {
    const value = stated[setting];
    if (typeof value === "number") recipe[setting] = fitted(setting, value);
  }
  return recipe;
}
