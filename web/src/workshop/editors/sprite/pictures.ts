// A sprite's pixels on a canvas, and as colours.
import { hexOf, parseColour } from "../colours";
import type { Grid } from "../grid";
import { pixel } from "./png";

export function paintOn(canvas: HTMLCanvasElement, { width, height, cells }: Grid): HTMLCanvasElement {
  canvas.width = width;
  canvas.height = height;
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(cells.buffer), width), 0, 0);
  return canvas;
}

export function pixelOf(colour: string): number {
  return pixel(...(parseColour(colour) ?? [0, 0, 0, 0]));
}

export function hexOfPixel(value: number): string {
  return hexOf([value & 255, (value >>> 8) & 255, (value >>> 16) & 255, value >>> 24]);
}
