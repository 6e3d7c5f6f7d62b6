// A map on a canvas, as the engine draws it, with marks for what the game does not show.
import { element } from "../../../page";
import type { Bytes } from "../../../protocol";
import type { Board } from "../board";
import { hexOf, parseColour } from "../colours";
import { type Box, clamp, type Point } from "../grid";
import type { Workspace } from "../panel";
import { frameSize } from "../sprite/sheet";
import {
  collisionOf,
  type Fields,
  isFields,
  type Layer,
  lineage,
  type Model,
  numberOr,
  offsetOf,
  type Source,
} from "./model";

const ACCENT = "#ffc24b";
/** In pixels: the largest that a tile's picture is kept. */
const LARGEST_TILE = 128;

/** The project's pictures, decoded when they are first asked for. */
export class Pictures {
  readonly #known = new Map<string, { bytes: Bytes; bitmap?: ImageBitmap }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly onReady: () => void,
  ) {}

  /** Nothing until it is ready, or if the browser cannot read it. */
  get(path: string): ImageBitmap | undefined {
    const bytes = this.workspace.picture(path);
    if (!bytes) return;
    const known = this.#known.get(path);
    if (known?.bytes === bytes) return known.bitmap;
    const fresh = { bytes, bitmap: known?.bitmap };
    this.#known.set(path, fresh);
    createImageBitmap(new Blob([bytes]))
      .catch(() => undefined)
      .then((bitmap) => {
        fresh.bitmap = bitmap;
        this.onReady();
      });
    return fresh.bitmap;
  }
}

/** `frame` is counted from 1. */
export function frameBox(picture: { width: number; height: number }, source: Source, frame: number): Box {
  const { width, height } = frameSize(picture, source);
  const x = source.margin + ((frame - 1) % source.columns) * (width + source.spacing);
  const y = source.margin + Math.floor((frame - 1) / source.columns) * (height + source.spacing);
  return { x, y, width, height };
}

function cssColour(value: unknown): string | undefined {
  const colour = typeof value === "string" ? parseColour(value) : undefined;
  return colour && hexOf(colour);
}

/** An animated tile shows its first frame. One that the game does not draw shows its letter. */
export function tilePicture(model: Model, letter: string, pictures: Pictures): HTMLCanvasElement {
  const tile = model.tiles.get(letter) ?? {};
  const newer = model.isFirstVersion ? {} : tile;
  const frame = Array.isArray(newer.frames) ? newer.frames[0] : tile.frame;
  const source = model.sheets.get(String(newer.sheet ?? ""));
  const bitmap = source && typeof frame === "number" ? pictures.get(source.image) : undefined;
  const part = source && bitmap && frameBox(bitmap, source, frame);
  const colour = cssColour(tile.color);
  const side = part ? Math.max(1, Math.min(Math.max(part.width, part.height), LARGEST_TILE)) : 32;
  const canvas = element("canvas", { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!context) return canvas;
  context.imageSmoothingEnabled = false;
  context.fillStyle = colour ?? "#fff";
  if (bitmap && part) {
    context.translate(side / 2, side / 2);
    context.rotate(numberOr(newer.angle, 0));
    context.scale(newer.flip_x ? -1 : 1, newer.flip_y ? -1 : 1);
    const draw = () =>
      context.drawImage(bitmap, part.x, part.y, part.width, part.height, -side / 2, -side / 2, side, side);
    draw();
    if (!colour) return canvas;
    // The tint, then the picture's own outline again.
    context.globalCompositeOperation = "multiply";
    context.fillRect(-side, -side, 2 * side, 2 * side);
    context.globalCompositeOperation = "destination-in";
    draw();
  } else if (colour && frame === undefined) {
    context.fillRect(0, 0, side, side);
  } else {
    context.font = "bold 24px sans-serif";
    context.textAlign = "center";
    context.fillText(letter, side / 2, 25);
  }
  return canvas;
}

/** What an object covers, in the pixels of its layer. A point is given the room of a tile. */
export function boxOfObject(object: Fields, size: number): Box {
  const x = numberOr(object.x, 0);
  const y = numberOr(object.y, 0);
  if (object.width !== undefined || object.tile !== undefined) {
    return { x, y, width: numberOr(object.width, size), height: numberOr(object.height, size) };
  }
  const radius = numberOr(object.radius, size / 2);
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

export interface MapView {
  model: Model;
  /** By the code point of their letter. */
  tiles: Map<number, HTMLCanvasElement>;
  pictures: Pictures;
  chosenObject: Fields | undefined;
  showsCollisions: boolean;
}

/** From a layer's own pixels to the canvas. */
function placer(board: Board, { size }: Model, layer: Layer): (point: Point) => Point {
  const offset = offsetOf(layer);
  return ({ x, y }) => {
    const place = board.toPage({ x: (x + offset.x) / size, y: (y + offset.y) / size });
    return { x: Math.round(place.x), y: Math.round(place.y) };
  };
}

/** Seen from afar, one cell stands for this many across and down, which share its few pixels. */
const strideOn = (board: Board): number => Math.ceil(3 / board.cell.width);

/** The cells of a layer that are in sight, each with its box on the canvas. */
function visitCells(board: Board, model: Model, layer: Layer, visit: (cell: Point, box: Box) => void): void {
  const { grid } = layer;
  if (!grid) return;
  const corner = placer(board, model, layer)({ x: 0, y: 0 });
  const side = board.cell.width;
  const stride = strideOn(board);
  const firstOf = (start: number) => Math.max(0, Math.floor(-start / side / stride) * stride);
  for (let y = firstOf(corner.y); y < grid.height && corner.y + y * side < board.height; y += stride) {
    for (let x = firstOf(corner.x); x < grid.width && corner.x + x * side < board.width; x += stride) {
      const left = Math.round(corner.x + x * side);
      const top = Math.round(corner.y + y * side);
      const width = Math.round(corner.x + (x + stride) * side) - left;
      const height = Math.round(corner.y + (y + stride) * side) - top;
      visit({ x, y }, { x: left, y: top, width, height });
    }
  }
}

function paintTiles(context: CanvasRenderingContext2D, board: Board, view: MapView, layer: Layer): void {
  visitCells(board, view.model, layer, (cell, { x, y, width, height }) => {
    const picture = view.tiles.get(layer.grid?.get(cell.x, cell.y) ?? 0);
    if (picture) context.drawImage(picture, x, y, width, height);
  });
}

/** A line runs along each side that stops a body. */
function paintCollisions(context: CanvasRenderingContext2D, board: Board, model: Model, layer: Layer): void {
  const collisions = new Map(
    [...model.tiles].map(([letter, tile]) => [letter.codePointAt(0), collisionOf(model, tile, layer)]),
  );
  const collisionAt = (x: number, y: number) => collisions.get(layer.grid?.get(x, y));
  const isSolid = (x: number, y: number) => collisionAt(x, y) === "solid";
  const edge = clamp(Math.round(board.cell.width / 14), 1, 2);
  visitCells(board, model, layer, ({ x, y }, { x: left, y: top, width, height }) => {
    const isOneWay = collisionAt(x, y) === "one_way";
    if (!isOneWay && !isSolid(x, y)) return;
    context.fillStyle = isOneWay ? "#7fd6ff" : "#ff7a70";
    if (isOneWay || !isSolid(x, y - 1)) context.fillRect(left, top, width, edge);
    if (isOneWay) return;
    if (!isSolid(x, y + 1)) context.fillRect(left, top + height - edge, width, edge);
    if (!isSolid(x - 1, y)) context.fillRect(left, top, edge, height);
    if (!isSolid(x + 1, y)) context.fillRect(left + width - edge, top, edge, height);
  });
}

function paintImage(context: CanvasRenderingContext2D, board: Board, view: MapView, layer: Layer): void {
  const bitmap = typeof layer.fields.image === "string" ? view.pictures.get(layer.fields.image) : undefined;
  if (!bitmap) return;
  const place = placer(board, view.model, layer);
  const from = place({ x: 0, y: 0 });
  const to = place({ x: bitmap.width, y: bitmap.height });
  context.drawImage(bitmap, from.x, from.y, to.x - from.x, to.y - from.y);
}

function paintObjects(context: CanvasRenderingContext2D, board: Board, view: MapView, layer: Layer): void {
  const place = placer(board, view.model, layer);
  context.font = "600 12px system-ui, sans-serif";
  context.textAlign = "center";
  context.lineJoin = "round";
  for (const object of layer.objects) {
    const box = boxOfObject(object, view.model.size);
    const from = place(box);
    const to = place({ x: box.x + box.width, y: box.y + box.height });
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const picture = object.tile === undefined ? undefined : view.tiles.get(String(object.tile).codePointAt(0) ?? 0);
    if (picture) context.drawImage(picture, from.x, from.y, to.x - from.x, to.y - from.y);
    const points = object.polygon ?? object.polyline;
    context.beginPath();
    if (Array.isArray(points)) {
      for (const point of points.filter(isFields)) {
        const { x, y } = place({ x: numberOr(point.x, 0), y: numberOr(point.y, 0) });
        context.lineTo(x, y);
      }
      if (object.polygon) context.closePath();
    } else if (object.width !== undefined || picture) {
      context.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    } else {
      context.arc(middle.x, middle.y, Math.max(3, (to.x - from.x) / 2 - 1), 0, 2 * Math.PI);
    }
    const colour = object === view.chosenObject ? ACCENT : "#fff";
    context.fillStyle = `${ACCENT}40`;
    if (!picture && !object.polyline) context.fill();
    context.lineWidth = 2;
    context.strokeStyle = colour;
    context.stroke();
    context.lineWidth = 3;
    context.strokeStyle = "#0f1220";
    context.fillStyle = colour;
    context.strokeText(String(object.name ?? ""), middle.x, from.y - 4);
    context.fillText(String(object.name ?? ""), middle.x, from.y - 4);
  }
}

export function paintMap(context: CanvasRenderingContext2D, board: Board, view: MapView): void {
  const { columns, rows, layers } = view.model;
  context.fillStyle = "#20263f";
  context.fillRect(board.origin.x, board.origin.y, columns * board.cell.width, rows * board.cell.height);
  const shown = layers.filter((layer) => lineage(layer).every(({ fields }) => fields.visible !== false));
  for (const layer of shown) {
    context.globalAlpha = lineage(layer).reduce((opacity, { fields }) => opacity * numberOr(fields.opacity, 1), 1);
    paintImage(context, board, view, layer);
    paintTiles(context, board, view, layer);
  }
  context.globalAlpha = 1;
  // A layer that is covered or hidden still stops bodies.
  const showsCollisions = view.showsCollisions && strideOn(board) === 1;
  if (showsCollisions) {
    for (const layer of layers) paintCollisions(context, board, view.model, layer);
  }
  for (const layer of shown) paintObjects(context, board, view, layer);
}
