// A map's YAML file. Each edit goes to its own place in the document, so comments and unknown fields stay. A file of
// version 1 stays one until an edit needs version 2.
import {
  type Document,
  isScalar,
  isSeq,
  isMap as isYamlMap,
  type Node,
  parseDocument,
  Scalar,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { firstFree } from "../../../names";
import { Refusal, tr } from "../../../page";
import { stemOf } from "../../endings";
import { type Box, Grid } from "../grid";
import type { Cut } from "../sprite/sheet";
import {
  checkCells,
  drawingOf,
  type Fields,
  type Layer,
  type Model,
  numberOr,
  type Path,
  readModel,
  type Source,
} from "./model";

/** The fields of a tile to which only version 2 gives a meaning. */
const NEWER_FIELDS = ["one_way", "frames", "fps", "sheet", "flip_x", "flip_y", "angle"];
/** In characters. */
const LONGEST_FILE = 2 << 20;
/** For new tiles. They go on with the accented letters, then with the other alphabets. */
const LETTERS = "abcdefghijklmopqrstuvwxzABCDEFGHIJKLMOPQRSTUVWXZ";

/** Whether a YAML file is meant as a map, even one with a mistake. A level or a config is not. */
export function isMap(text: string): boolean {
  return /^tiles\s*:/m.test(text) && /^(map|layers)\s*:/m.test(text);
}

function parse(text: string): Document {
  if (text.length > LONGEST_FILE) {
    throw new Refusal(
      tr(
        "Une carte de plus de 2 Mo est trop grande pour cet éditeur.",
        "A map of over 2 MB is too large for this editor.",
      ),
    );
  }
  const document = parseDocument(text);
  const line = document.errors[0]?.linePos?.[0].line ?? 1;
  if (document.errors.length > 0) {
    throw new Refusal(tr(`Le YAML a une faute vers la ligne ${line}.`, `The YAML has a mistake near line ${line}.`));
  }
  visit(document, {
    Alias(_, { source }) {
      throw new Refusal(
        tr(
          `L'éditeur de cartes ne suit pas les renvois comme *${source}.`,
          `The map editor does not follow aliases such as *${source}.`,
        ),
      );
    },
  });
  return document;
}

const sameCut = (a: Cut, b: Cut): boolean =>
  a.columns === b.columns && a.rows === b.rows && a.margin === b.margin && a.spacing === b.spacing;

/** With nothing for what may be left out. */
const cutFields = ({ columns, rows, margin, spacing }: Cut): Fields => ({
  columns,
  rows,
  margin: margin || undefined,
  spacing: spacing || undefined,
});

export class MapFile {
  readonly #document: Document;
  /** It is made anew by each edit, but for those of `setGrid`. */
  model: Model;

  constructor(text: string) {
    this.#document = parse(text);
    this.model = readModel(this.#document.toJS());
  }

  get text(): string {
    return this.#document.toString({ lineWidth: 0 });
  }

  layer(name: string): Layer | undefined {
    return this.model.layers.find((layer) => layer.name === name);
  }

  setGrid(layer: Layer, grid: Grid): void {
    layer.grid = grid;
    const drawing = this.#document.getIn([...layer.path, "map"], true);
    if (!isScalar(drawing)) return;
    drawing.value = drawingOf(grid);
    drawing.type = Scalar.BLOCK_LITERAL;
    this.#unfold(layer.path);
  }

  /** `kept` is in cells. The objects move with the tiles. */
  resize(kept: Box, size: number): void {
    const { layers, size: oldSize } = this.model;
    checkCells(kept.width * kept.height * layers.filter(({ grid }) => grid).length);
    const scaled = (value: number) => Math.round((100 * value * size) / oldSize) / 100;
    for (const layer of layers) {
      if (layer.grid) this.setGrid(layer, layer.grid.crop(kept));
      for (const [index, object] of layer.objects.entries()) {
        const place = { x: numberOr(object.x, 0) - kept.x * oldSize, y: numberOr(object.y, 0) - kept.y * oldSize };
        const sides = ["width", "height", "radius"].filter((key) => typeof object[key] === "number");
        const path = [...layer.path, "objects", index];
        this.#place(path, scaled(place.x), scaled(place.y));
        this.#set(path, Object.fromEntries(sides.map((key) => [key, scaled(numberOr(object[key], 0))])));
      }
    }
    this.#set([], { size });
    this.#reread();
  }

  /** Returns its letter. */
  addTile(fields: Fields): string {
    if (NEWER_FIELDS.some((name) => fields[name] !== undefined)) this.#upgrade();
    let letter = [...LETTERS].find((letter) => !this.model.tiles.has(letter));
    for (let code = 0xc0; !letter; code++) {
      const next = String.fromCodePoint(code);
      if (/\p{L}/u.test(next) && next === next.normalize() && !this.model.tiles.has(next)) letter = next;
    }
    this.#document.setIn(["tiles", letter], this.#line(fields));
    this.#unfold(["tiles"]);
    this.#reread();
    return letter;
  }

  /** A field that is `undefined` is removed. */
  changeTile(letter: string, fields: Fields): void {
    if (NEWER_FIELDS.some((name) => fields[name] !== undefined)) this.#upgrade();
    // In version 1, those fields are the game's own.
    const ours = Object.entries(fields).filter(([name]) => !this.model.isFirstVersion || !NEWER_FIELDS.includes(name));
    this.#set(this.#tilePath(letter), Object.fromEntries(ours));
    this.#reread();
  }

  /** Its cells become empty. */
  removeTile(letter: string): void {
    const code = letter.codePointAt(0) ?? 0;
    for (const layer of this.model.layers) {
      const { grid, objects, path } = layer;
      if (grid?.cells.includes(code)) {
        this.setGrid(
          layer,
          new Grid(
            grid.width,
            grid.height,
            grid.cells.map((cell) => (cell === code ? 0 : cell)),
          ),
        );
      }
      for (const [index, { tile }] of objects.entries()) {
        if (String(tile) === letter) this.#set([...path, "objects", index], { tile: undefined });
      }
    }
    this.#document.deleteIn(this.#tilePath(letter));
    this.#reread();
  }

  /** Adds the sheet if the map lacks it. Returns its name, or nothing for the map's main sheet. */
  useSheet({ image, ...cut }: Source): string | undefined {
    const { sheets } = this.model;
    let name = [...sheets].find(([, sheet]) => sheet.image === image && sameCut(sheet, cut))?.[0];
    if (name !== undefined) return name || undefined;
    this.#upgrade();
    const numbered = (number: number) => stemOf(image) + number;
    name = firstFree(stemOf(image) || "sheet", numbered, (other) => sheets.has(other));
    if (!isYamlMap(this.#document.get("sheets"))) this.#addBefore("tiles", "sheets", this.#document.createNode({}));
    this.#document.setIn(["sheets", name], this.#line({ image, ...cutFields(cut) }));
    this.#reread();
    return name;
  }

  /** The highest frame that a tile takes from a picture that is cut so, or 0. */
  lastFrameOf(image: string, cut: Cut): number {
    const { tiles, sheets, isFirstVersion } = this.model;
    const frames = [...tiles.values()].flatMap((tile) => {
      const newer = isFirstVersion ? {} : tile;
      const sheet = sheets.get(String(newer.sheet ?? ""));
      return sheet?.image === image && sameCut(sheet, cut) ? [tile.frame, newer.frames].flat() : [];
    });
    return frames.reduce((last: number, frame) => Math.max(last, numberOr(frame, 0)), 0);
  }

  /** Follows a picture that is now cut otherwise. Returns whether anything has changed. */
  recut(image: string, old: Cut, cut: Cut): boolean {
    const stale = [...this.model.sheets].filter(
      ([, sheet]) => sheet.image === image && sameCut(sheet, old) && !sameCut(old, cut),
    );
    for (const [name] of stale) this.#set(name === "" ? [] : ["sheets", name], cutFields(cut));
    this.#reread();
    return stale.length > 0;
  }

  /** On top of the others. Returns its name, which is `wanted` with a number if that is taken. */
  addLayer(wanted: string, kind: "map" | "objects"): string {
    const { columns, rows, layers } = this.model;
    if (kind === "map") checkCells(columns * rows * (layers.filter(({ grid }) => grid).length + 1));
    this.#useLayers();
    const isTaken = (name: string) => Boolean(this.layer(name));
    const name = firstFree(wanted, (number) => `${wanted} ${number}`, isTaken);
    this.#document.addIn(["layers"], this.#document.createNode({ name, [kind]: kind === "map" ? "." : [] }));
    this.#reread();
    const layer = this.layer(name);
    if (layer?.grid) this.setGrid(layer, layer.grid);
    return name;
  }

  changeLayer(name: string, fields: Fields): void {
    this.#useLayers();
    const layer = this.layer(name);
    if (layer) this.#set(layer.path, fields);
    this.#reread();
  }

  /** The layers of the same group, from the lowest. */
  siblings({ group }: Layer): Layer[] {
    return this.model.layers.filter((layer) => layer.group === group);
  }

  /** Up by 1, or down by -1, within its group. */
  moveLayer(layer: Layer, way: number): void {
    const index = this.siblings(layer).indexOf(layer);
    if (!this.siblings(layer)[index + way]) return;
    const { items } = this.#document.getIn(layer.path.slice(0, -1)) as YAMLSeq;
    items.splice(index + way, 0, ...items.splice(index, 1));
    this.#reread();
  }

  removeLayer(layer: Layer): void {
    const isInside = ({ path }: Layer) => layer.path.every((key, index) => path[index] === key);
    if (
      !this.model.layers.some((other) => other.grid && !isInside(other)) &&
      this.model.layers.some(({ grid }) => grid)
    ) {
      throw new Refusal(tr("Une carte garde au moins un calque de cases.", "A map keeps at least one layer of tiles."));
    }
    this.#document.deleteIn(layer.path);
    this.#reread();
  }

  addObject(layer: Layer, fields: Fields): void {
    this.#document.addIn([...layer.path, "objects"], this.#line(fields));
    this.#unfold([...layer.path, "objects"]);
    this.#reread();
  }

  changeObject(layer: Layer, index: number, fields: Fields): void {
    this.#set([...layer.path, "objects", index], fields);
    this.#reread();
  }

  moveObject(layer: Layer, index: number, x: number, y: number): void {
    this.#place([...layer.path, "objects", index], x, y);
    this.#reread();
  }

  removeObject(layer: Layer, index: number): void {
    this.#document.deleteIn([...layer.path, "objects", index]);
    this.#reread();
  }

  #reread(): void {
    this.model = readModel(this.#document.toJS());
  }

  /** The points of a polygon are in the map's pixels, so they move with it. */
  #place(path: Path, x: number, y: number): void {
    const moves = {
      x: x - Number(this.#document.getIn([...path, "x"])),
      y: y - Number(this.#document.getIn([...path, "y"])),
    };
    this.#set(path, { x, y });
    for (const key of ["polygon", "polyline"]) {
      const points = this.#document.getIn([...path, key]);
      if (!isSeq(points)) continue;
      for (const point of points.items.filter(isYamlMap)) {
        for (const axis of ["x", "y"] as const) point.set(axis, numberOr(point.get(axis), 0) + moves[axis]);
      }
    }
  }

  #set(path: Path, fields: Fields): void {
    for (const [key, value] of Object.entries(fields)) {
      if (value === undefined) this.#document.deleteIn([...path, key]);
      else this.#document.setIn([...path, key], value);
    }
  }

  /** YAML reads the key 1 as a number. */
  #tilePath(letter: string): Path {
    return ["tiles", this.#document.hasIn(["tiles", letter]) ? letter : Number(letter)];
  }

  #line(fields: Fields): Node {
    return this.#document.createNode(fields, { flow: true });
  }

  /** Gives each item a line of its own, in that collection and in those around it. */
  #unfold(path: Path): void {
    for (let length = 1; length <= path.length; length++) {
      const node = this.#document.getIn(path.slice(0, length));
      if (isSeq(node) || isYamlMap(node)) node.flow = false;
    }
  }

  #addBefore(next: string, key: string, value: unknown): void {
    this.#document.delete(key);
    const { items } = this.#document.contents as YAMLMap;
    const index = items.findIndex((pair) => String(pair.key) === next);
    items.splice(Math.max(0, index), 0, this.#document.createPair(key, value));
  }

  #upgrade(): void {
    if (!this.model.isFirstVersion) return;
    for (const [letter, tile] of this.model.tiles) {
      const field = NEWER_FIELDS.find((name) => name in tile);
      if (!field) continue;
      throw new Refusal(
        tr(
          `Il faut pour cela la version 2 des cartes, où le champ ${field} de la case ${letter} changerait de sens. Renomme d'abord ce champ, dans le texte.`,
          `That needs version 2 of maps, in which the field ${field} of the tile ${letter} would change its meaning. Rename that field first, in the text.`,
        ),
      );
    }
    if (this.#document.has("version")) this.#document.set("version", 2);
    else this.#addBefore("size", "version", 2);
    this.#reread();
  }

  /** A map with a single drawing gets a list of layers. The drawing keeps the name that the engine gives it. */
  #useLayers(): void {
    this.#upgrade();
    const { items } = this.#document.contents as YAMLMap<Scalar, unknown>;
    const drawing = items.find(({ key }) => key.value === "map" && this.#document.get("map") != null);
    if (!drawing) return;
    this.#document.delete("layers");
    drawing.key.value = "layers";
    drawing.value = this.#document.createNode([{ name: "map", map: drawing.value }]);
    this.#reread();
  }
}
