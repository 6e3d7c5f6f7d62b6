// What the map editor sees of a map's file, and the reasons for which it cannot take one.
import { Refusal, tr } from "../../../page";
import { Grid } from "../grid";
import type { Cut } from "../sprite/sheet";

/** Past this, saving after each stroke would hold up the page. It counts every layer. */
const MOST_CELLS = 1 << 19;
const DEEPEST_GROUP = 16;

export type Fields = Record<string, unknown>;
/** Keys and indexes, from the top of the file. */
export type Path = (string | number)[];

export interface Source extends Cut {
  image: string;
}

export interface Layer {
  path: Path;
  name: string;
  kind: "map" | "objects" | "image" | "layers";
  fields: Fields;
  group: Layer | undefined;
  /** Its letters, as code points. It has the size of the whole map. */
  grid: Grid | undefined;
  objects: Fields[];
}

export interface Model {
  isFirstVersion: boolean;
  /** The side of a tile, in pixels. */
  size: number;
  columns: number;
  rows: number;
  /** By letter. */
  tiles: Map<string, Fields>;
  /** By name. That of the top level has the empty name. */
  sheets: Map<string, Source>;
  /** From the lowest, each group before its own. */
  layers: Layer[];
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const numberOr = (value: unknown, usual: number): number =>
  typeof value === "number" && Number.isFinite(value) ? value : usual;

function need(holds: unknown, french: string, english: string): asserts holds {
  if (!holds) throw new Refusal(tr(french, english));
}

export function checkCells(cells: number): void {
  need(
    cells <= MOST_CELLS,
    `Une carte de ${cells} cases, calques compris, est trop grande pour cet éditeur, qui en prend ${MOST_CELLS}.`,
    `A map of ${cells} cells over all its layers is too large for this editor, which takes ${MOST_CELLS}.`,
  );
}

/** A layer, then the groups around it. */
export function lineage(layer: Layer | undefined): Layer[] {
  return layer ? [layer, ...lineage(layer.group)] : [];
}

/** In pixels, with that of its groups. */
export function offsetOf(layer: Layer | undefined): { x: number; y: number } {
  const sum = (axis: string) => lineage(layer).reduce((total, { fields }) => total + numberOr(fields[axis], 0), 0);
  return { x: sum("x"), y: sum("y") };
}

export type Collision = "none" | "solid" | "one_way";

/** What a tile does not say is taken from its layer, or from a group around that. */
export function collisionOf(model: Model, tile: Fields, layer?: Layer): Collision {
  const holders = [tile, ...lineage(layer).map(({ fields }) => fields.properties)].filter(isFields);
  const has = (name: string) => holders.find((fields) => fields[name] != null)?.[name];
  if (!model.isFirstVersion && has("one_way")) return "one_way";
  return has("solid") ? "solid" : "none";
}

export function drawingOf(grid: Grid): string {
  let text = "";
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const letter = grid.get(x, y);
      text += letter ? String.fromCodePoint(letter) : ".";
    }
    text += "\n";
  }
  return text;
}

function readLayers(list: unknown, path: Path, group: Layer | undefined): Layer[] {
  need(Array.isArray(list), "layers doit être une liste.", "layers must be a list.");
  need(lineage(group).length <= DEEPEST_GROUP, "Trop de groupes l'un dans l'autre.", "Too many groups in one another.");
  return list.flatMap((fields: unknown, index) => {
    need(
      isFields(fields) && typeof fields.name === "string",
      "Chaque calque a besoin d'un name.",
      "Each layer needs a name.",
    );
    const { name } = fields;
    const [kind, other] = (["map", "objects", "image", "layers"] as const).filter((key) => fields[key] != null);
    need(
      kind && !other,
      `Le calque ${name} a besoin d'une seule clé parmi map, objects, image et layers.`,
      `The layer ${name} needs exactly one of map, objects, image and layers.`,
    );
    const objects = fields.objects ?? [];
    const isPlaced = (one: unknown) => isFields(one) && Number.isFinite(one.x) && Number.isFinite(one.y);
    need(
      Array.isArray(objects) && objects.every(isPlaced),
      `Chaque objet du calque ${name} a besoin de x et de y.`,
      `Each object of the layer ${name} needs x and y.`,
    );
    const layer: Layer = { path: [...path, index], name, kind, fields, group, grid: undefined, objects };
    return [layer, ...(kind === "layers" ? readLayers(fields.layers, [...layer.path, "layers"], layer) : [])];
  });
}

function readSheets(file: Fields): Map<string, Source> {
  const sheets = new Map<string, Source>();
  for (const [name, sheet] of [["", file] as const, ...Object.entries(isFields(file.sheets) ? file.sheets : {})]) {
    if (!isFields(sheet) || typeof sheet.image !== "string") continue;
    sheets.set(name, {
      image: sheet.image,
      columns: numberOr(sheet.columns, 1),
      rows: numberOr(sheet.rows, 1),
      margin: numberOr(sheet.margin, 0),
      spacing: numberOr(sheet.spacing, 0),
    });
  }
  return sheets;
}

/** Gives each layer of tiles its grid, and returns their common size. */
function readGrids(layers: Layer[], tiles: Map<string, Fields>): { columns: number; rows: number } {
  const drawn = layers.filter(({ kind }) => kind === "map");
  const drawings = drawn.map(({ name, fields: { map } }) => {
    need(
      typeof map === "string",
      `Le dessin de ${name} doit suivre map: |`,
      `The drawing of ${name} must follow map: |`,
    );
    return map
      .normalize()
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => [...line]);
  });
  const columns = drawings.flat().reduce((most, line) => Math.max(most, line.length), 1);
  const rows = drawings.reduce((most, lines) => Math.max(most, lines.length), 1);
  checkCells(columns * rows * drawn.length);
  for (const [index, layer] of drawn.entries()) {
    layer.grid = Grid.from(columns, rows, (x, y) => {
      const letter = drawings[index]?.[y]?.[x] ?? " ";
      if (tiles.has(letter)) return letter.codePointAt(0) ?? 0;
      if (letter === " " || letter === ".") return 0;
      throw new Refusal(
        tr(
          `La ligne ${y + 1} du dessin ${layer.name} contient « ${letter} », que tiles ne décrit pas.`,
          `Row ${y + 1} of the drawing ${layer.name} holds "${letter}", which tiles does not describe.`,
        ),
      );
    });
  }
  return { columns, rows };
}

export function readModel(file: unknown): Model {
  need(isFields(file) && isFields(file.tiles), "Une carte a besoin de tiles.", "A map needs tiles.");
  const version = file.version ?? 1;
  need(version === 1 || version === 2, "version doit valoir 1 ou 2.", "version must be 1 or 2.");
  const size = numberOr(file.size, 0);
  need(size >= 1, "size doit être le côté d'une case, comme 32.", "size must be the side of a tile, such as 32.");
  need(
    version === 2 || !(file.layers || file.sheets),
    "layers et sheets demandent version: 2.",
    "layers and sheets need version: 2.",
  );
  need(
    (file.layers == null) !== (file.map == null),
    "Il faut map ou layers, et non les deux.",
    "It needs map or layers, not both.",
  );
  const tiles = new Map<string, Fields>();
  for (const [letter, tile] of Object.entries(file.tiles)) {
    need(
      isFields(tile),
      `La case ${letter} doit être décrite entre { et }.`,
      `The tile ${letter} must be described between { and }.`,
    );
    tiles.set(letter, tile);
  }
  // An empty cell is written as a dot, which must then mean nothing else.
  need(
    !tiles.has(".") && !tiles.has(" "),
    "Ici, le point et l'espace ne peuvent pas être des cases.",
    "Here, the dot and the space cannot be tiles.",
  );
  const only: Layer = {
    path: [],
    name: "map",
    kind: "map",
    fields: { map: file.map },
    group: undefined,
    grid: undefined,
    objects: [],
  };
  const layers = file.layers == null ? [only] : readLayers(file.layers, ["layers"], undefined);
  const twice = layers.find((layer) => layer !== layers.find(({ name }) => name === layer.name))?.name;
  need(twice === undefined, `Deux calques s'appellent ${twice}.`, `Two layers are named ${twice}.`);
  return { isFirstVersion: version === 1, size, tiles, sheets: readSheets(file), layers, ...readGrids(layers, tiles) };
}
