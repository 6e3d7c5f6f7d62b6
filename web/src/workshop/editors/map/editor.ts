// The editor of maps.
import { element, Refusal, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import { savedLike, textOf } from "../../../text";
import { Board, cellOf, type Scene } from "../board";
import { Grid, type Point } from "../grid";
import { Painter } from "../painter";
import type { OpenFile, Panel, Workspace } from "../panel";
import { SizeFields } from "../resizing";
import { Side } from "../side";
import { Throttle } from "../throttle";
import { paintLines, Toolbox } from "../toolbox";
import type { Usage } from "../usage";
import { askFor, box, checkbox, labelled, numberInput, section, textButton } from "../widgets";
import { blankMap } from "./blank";
import { Pictures, paintMap, tilePicture } from "./drawing";
import { MapFile } from "./file";
import { LayerList } from "./layers";
import { type Layer, lineage, offsetOf } from "./model";
import { ObjectTools } from "./objects";
import type { MapOwner } from "./owner";
import { TileList } from "./tiles";
import { mapUsage } from "./usage";

const LONGEST_SIDE = 4096;

export class MapEditor implements Panel, Scene, MapOwner {
  readonly workspace: Workspace;
  readonly pictures: Pictures;
  map = new MapFile(blankMap());
  letter = "";
  #layerName = "";
  /** The file as it was last loaded or saved, and as it was when the pointer was pressed. */
  #bytes: Bytes = new Uint8Array();
  #atPress = this.#bytes;
  /** Whether the chosen layer's grid has changed since it was put in the file. */
  #isDrawnOn = false;
  #tilePictures = new Map<number, HTMLCanvasElement>();
  readonly #painter = new Painter(new Grid(1, 1));
  readonly #board = new Board(this, { label: tr("Carte", "Map") });
  readonly #toolbox = new Toolbox(this.#painter, {}, () => this.release());
  readonly #tiles: TileList = new TileList(this);
  readonly #layers: LayerList = new LayerList(this);
  readonly #objects: ObjectTools = new ObjectTools(this);
  readonly #size = textButton("", () => this.#askSize());
  readonly #collisions = checkbox(tr("Voir les collisions", "Show collisions"), () => this.#board.redraw());
  readonly #throttle = new Throttle();
  readonly tools = [this.#toolbox.tools];
  readonly shelf = this.#board.shelf;
  readonly #side = new Side();
  readonly #settings: HTMLElement;
  readonly element = box("ed-body", box("ed-main", this.#board.element), this.#side.element);

  constructor(private readonly file: OpenFile) {
    this.workspace = file.workspace;
    this.pictures = new Pictures(file.workspace, () => this.refresh());
    const filled = checkbox(tr("Formes pleines", "Filled shapes"), (isOn) => {
      this.#painter.isFilled = isOn;
    });
    filled.input.checked = true;
    this.#painter.isFilled = true;
    this.#collisions.input.checked = true;
    this.#painter.onPick = (code) => {
      if (code !== 0) this.letter = String.fromCodePoint(code);
      this.refresh();
    };
    this.#toolbox.onChoose = () => this.#board.redraw();
    const settings = [this.#size, this.#collisions.element, filled.element, this.#toolbox.edits];
    this.#settings = section(tr("Carte", "Map"), ...settings);
  }

  get layer(): Layer | undefined {
    const { layers } = this.map.model;
    return this.map.layer(this.#layerName) ?? layers.find(({ grid }) => grid) ?? layers[0];
  }

  load(bytes: Bytes): void {
    this.map = new MapFile(textOf(bytes));
    this.#bytes = bytes;
    this.#isDrawnOn = false;
    this.#board.interrupt();
    this.#objects.deselect();
    this.#takeLayer();
  }

  usage(script: string): Usage {
    return mapUsage(this.file.path, this.map.model, script);
  }

  focus(): void {
    this.#board.focus();
  }

  key(event: KeyboardEvent): boolean {
    if (!this.#objects.chosen || !["Delete", "Backspace"].includes(event.key)) return this.#toolbox.key(event);
    this.#objects.remove();
    return true;
  }

  refresh(): void {
    const { model } = this.map;
    const letters = [...model.tiles.keys()].filter((letter) => [...letter].length === 1);
    if (!model.tiles.has(this.letter)) this.letter = letters[0] ?? "";
    this.#painter.value = this.letter.codePointAt(0) ?? 0;
    this.#tilePictures = new Map(
      letters.map((letter) => [letter.codePointAt(0) ?? 0, tilePicture(model, letter, this.pictures)]),
    );
    this.#size.textContent = tr(
      `Taille : ${model.columns} × ${model.rows}…`,
      `Size: ${model.columns} × ${model.rows}…`,
    );
    this.#side.show((this.#isOnObjects ? this.#objects : this.#tiles).element, this.#layers.element, this.#settings);
    this.#tiles.show();
    this.#layers.show();
    this.#objects.show();
    this.#board.redraw();
  }

  chooseLayer(name: string): void {
    this.#layerName = name;
    this.#objects.deselect();
    this.#takeLayer();
  }

  chooseTile(letter: string): void {
    this.letter = letter;
    this.#toolbox.chooseDrawing();
    this.refresh();
  }

  edit(change: (map: MapFile) => void, isUnfinished = false): void {
    const before = this.map.text;
    try {
      change(this.map);
    } catch (error) {
      // It may have been refused half way.
      this.load(this.#bytes);
      throw error;
    }
    this.#takeLayer();
    if (this.map.text !== before) this.#save(isUnfinished);
    else if (!isUnfinished) this.file.finish();
  }

  size(): { width: number; height: number } {
    return { width: this.map.model.columns, height: this.map.model.rows };
  }

  pans(): boolean {
    return this.#painter.tool === "hand";
  }

  describe({ x, y }: Point): string {
    const middle = { x: x + 0.5, y: y + 0.5 };
    const cell = this.#cellAt(middle);
    const code = this.layer?.grid?.get(cell.x, cell.y);
    const what = code ? String.fromCodePoint(code) : this.layer?.objects[this.#objects.indexAt(middle)]?.name;
    return `${x + 1}, ${y + 1}${what === undefined ? "" : ` · ${what}`}`;
  }

  press(place: Point, isOther: boolean): void {
    const { layer } = this;
    if (!layer?.grid && !this.#isOnObjects) {
      throw new Refusal(tr("Choisis un calque de cases ou d'objets.", "Choose a layer of tiles or of objects."));
    }
    if (lineage(layer).some(({ fields }) => fields.visible === false)) {
      throw new Refusal(tr(`Le calque ${layer?.name} est caché.`, `The layer ${layer?.name} is hidden.`));
    }
    this.#atPress = this.#bytes;
    if (this.#isOnObjects) this.#objects.press(place, isOther ? "eraser" : this.#painter.tool);
    else this.#painter.press(this.#cellAt(place), isOther);
    this.#draw();
  }

  drag(place: Point): void {
    if (this.#isOnObjects) this.#objects.drag(place);
    else this.#painter.drag(this.#cellAt(place));
    this.#draw();
    this.#throttle.run(() => this.#saveGrid(true));
  }

  release(): void {
    this.#objects.release();
    this.#painter.release();
    this.#draw();
    this.#saveGrid(false);
  }

  cancel(): void {
    this.load(this.#atPress);
    this.file.save(this.#atPress);
  }

  paint(context: CanvasRenderingContext2D, board: Board): void {
    const { model } = this.map;
    const showsCollisions = this.#collisions.input.checked;
    paintMap(context, board, {
      model,
      tiles: this.#tilePictures,
      pictures: this.pictures,
      chosenObject: this.#objects.chosen,
      showsCollisions,
    });
    paintLines(context, board, model.columns, model.rows);
    const offset = offsetOf(this.layer);
    this.#toolbox.paintSelection(context, board, { x: offset.x / model.size, y: offset.y / model.size });
  }

  get #isOnObjects(): boolean {
    return this.layer?.kind === "objects";
  }

  /** In the chosen layer, which may be shifted. */
  #cellAt({ x, y }: Point): Point {
    const offset = offsetOf(this.layer);
    const { size } = this.map.model;
    return cellOf({ x: x - offset.x / size, y: y - offset.y / size });
  }

  #takeLayer(): void {
    this.#painter.take(this.layer?.grid ?? new Grid(1, 1));
    this.refresh();
  }

  #draw(): void {
    const { layer } = this;
    const { grid } = this.#painter;
    if (layer?.grid) {
      // A pencil goes on drawing in the painter's grid, so the layer needs its own to compare with.
      this.#isDrawnOn ||= !grid.equals(layer.grid);
      layer.grid = grid.copy();
    }
    this.#board.redraw();
  }

  #saveGrid(isUnfinished: boolean): void {
    const { layer } = this;
    if (layer?.grid && this.#isDrawnOn) {
      this.#isDrawnOn = false;
      this.map.setGrid(layer, layer.grid);
      this.#save(isUnfinished);
    } else if (!isUnfinished) {
      this.file.finish();
    }
  }

  #save(isUnfinished: boolean): void {
    this.#bytes = savedLike(this.#bytes, this.map.text);
    this.file.save(this.#bytes, isUnfinished);
  }

  #askSize(): void {
    const cells = new SizeFields(this.size(), LONGEST_SIDE);
    const side = numberInput(1, 1024);
    side.valueAsNumber = this.map.model.size;
    const sideField = labelled(tr("Côté d'une case, en pixels", "Side of a tile, in pixels"), side);
    const remark = element("p", {}, tr("Les objets suivent les cases.", "The objects move with the tiles."));
    askFor(
      tr("Taille de la carte, en cases", "Size of the map, in tiles"),
      [...cells.elements, sideField, remark],
      () => {
        this.edit((map) => map.resize(cells.kept, side.valueAsNumber));
        this.#board.fit();
      },
    );
  }
}
