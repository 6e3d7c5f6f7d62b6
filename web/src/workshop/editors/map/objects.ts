// On a layer of objects: placing, moving, naming and removing them.
import { element, tr } from "../../../page";
import { contains, type Point } from "../grid";
import type { Tool } from "../painter";
import { attempt, box, iconButton, labelled, numberInput, section } from "../widgets";
import { boxOfObject } from "./drawing";
import { type Fields, numberOr, offsetOf } from "./model";
import type { MapOwner } from "./owner";

const FARTHEST = 1_000_000;

export class ObjectTools {
  /** In the chosen layer. It is -1 for none. */
  #index = -1;
  /** Where the pointer and the object were at the press. */
  #grip: { pointer: Point; object: Point } | undefined;
  readonly #name = element("input", { type: "text", value: tr("objet", "thing"), spellcheck: false });
  readonly #x = numberInput(-FARTHEST, FARTHEST, () =>
    this.#moveTo(this.#x.valueAsNumber, numberOr(this.chosen?.y, 0)),
  );
  readonly #y = numberInput(-FARTHEST, FARTHEST, () =>
    this.#moveTo(numberOr(this.chosen?.x, 0), this.#y.valueAsNumber),
  );
  readonly #details = box(
    "ed-row ed-wraps",
    labelled("x", this.#x),
    labelled("y", this.#y),
    iconButton("trash", tr("Effacer l'objet", "Delete the object"), () => this.remove(), tr("Suppr", "Delete")),
  );
  readonly #hint = element(
    "p",
    {},
    tr(
      "Clique sur la carte pour poser un objet, ou tire celui qui y est.",
      "Click on the map to place an object, or drag one that is there.",
    ),
  );
  readonly element = section(
    tr("Objets", "Objects"),
    this.#hint,
    labelled(tr("Nom", "Name"), this.#name),
    this.#details,
  );

  constructor(private readonly owner: MapOwner) {
    this.#name.onchange = () => attempt(() => this.#rename());
  }

  get chosen(): Fields | undefined {
    return this.owner.layer?.objects[this.#index];
  }

  deselect(): void {
    this.#index = -1;
    this.#grip = undefined;
  }

  show(): void {
    const { chosen } = this;
    this.#details.hidden = !chosen;
    this.#hint.hidden = chosen !== undefined;
    if (!chosen) return;
    this.#name.value = String(chosen.name ?? "");
    this.#x.valueAsNumber = numberOr(chosen.x, 0);
    this.#y.valueAsNumber = numberOr(chosen.y, 0);
  }

  /** The index of the topmost object at a place, which is in cells, or -1. */
  indexAt(place: Point): number {
    const { layer, map } = this.owner;
    const point = this.#inLayer(place);
    return (layer?.objects ?? [])
      .map((object) => contains(boxOfObject(object, map.model.size), point))
      .lastIndexOf(true);
  }

  press(place: Point, tool: Tool): void {
    const { layer, map } = this.owner;
    if (!layer) return;
    this.#index = this.indexAt(place);
    if (tool === "eraser") {
      this.remove();
      return;
    }
    const { columns, rows } = map.model;
    const isOnMap = contains({ x: 0, y: 0, width: columns, height: rows }, place);
    if (!this.chosen && tool !== "select" && tool !== "picker" && isOnMap) {
      const { x, y } = this.#inLayer({ x: Math.floor(place.x) + 0.5, y: Math.floor(place.y) + 0.5 });
      this.#index = layer.objects.length;
      this.owner.edit((map) => map.addObject(layer, { name: this.#typedName || undefined, x, y }), true);
    }
    const { chosen } = this;
    this.#grip = chosen && { pointer: place, object: { x: numberOr(chosen.x, 0), y: numberOr(chosen.y, 0) } };
    this.show();
  }

  /** By whole cells. The fields x and y go finer. */
  drag(place: Point): void {
    if (!this.#grip) return;
    const { pointer, object } = this.#grip;
    const moved = (axis: "x" | "y") =>
      object[axis] + (Math.floor(place[axis]) - Math.floor(pointer[axis])) * this.owner.map.model.size;
    this.#moveTo(moved("x"), moved("y"), true);
  }

  release(): void {
    this.#grip = undefined;
  }

  remove(): void {
    const { layer } = this.owner;
    const index = this.#index;
    if (!layer || !this.chosen) return;
    this.deselect();
    this.owner.edit((map) => map.removeObject(layer, index));
  }

  get #typedName(): string {
    return this.#name.value.trim().normalize();
  }

  #inLayer({ x, y }: Point): Point {
    const { size } = this.owner.map.model;
    const offset = offsetOf(this.owner.layer);
    return { x: x * size - offset.x, y: y * size - offset.y };
  }

  #moveTo(x: number, y: number, isUnfinished = false): void {
    const { layer } = this.owner;
    const { chosen } = this;
    if (!layer || !chosen || (chosen.x === x && chosen.y === y)) return;
    this.owner.edit((map) => map.moveObject(layer, this.#index, x, y), isUnfinished);
  }

  #rename(): void {
    const { layer } = this.owner;
    const name = this.#typedName;
    if (!layer || !this.chosen || name === String(this.chosen.name ?? "").trim()) return;
    this.owner.edit((map) => map.changeObject(layer, this.#index, { name: name || undefined }));
  }
}
