// The fields that give a grid another size, and say which part of it stays.
import { tr } from "../../page";
import type { Box } from "./grid";
import { box, choice, labelled, numberInput } from "./widgets";

export class SizeFields {
  readonly #width: HTMLInputElement;
  readonly #height: HTMLInputElement;
  /** The share of the new room that goes to the left and to the top. */
  readonly #anchor = choice({
    "0 0": tr("En haut à gauche", "Top left"),
    "1 0": tr("En haut à droite", "Top right"),
    "0.5 0.5": tr("Au milieu", "Middle"),
    "0 1": tr("En bas à gauche", "Bottom left"),
    "0.5 1": tr("En bas au milieu", "Bottom middle"),
    "1 1": tr("En bas à droite", "Bottom right"),
  });
  readonly elements: HTMLElement[];

  constructor(
    private readonly old: { width: number; height: number },
    longestSide: number,
  ) {
    this.#width = numberInput(1, longestSide);
    this.#height = numberInput(1, longestSide);
    this.#width.valueAsNumber = old.width;
    this.#height.valueAsNumber = old.height;
    this.elements = [
      box("ed-row", labelled(tr("Largeur", "Width"), this.#width), labelled(tr("Hauteur", "Height"), this.#height)),
      labelled(tr("Le dessin reste", "The drawing stays at the"), this.#anchor),
    ];
  }

  /** The part of the old grid that the new one shows. It may reach outside. */
  get kept(): Box {
    const [across = 0, down = 0] = this.#anchor.value.split(" ").map(Number);
    const width = this.#width.valueAsNumber;
    const height = this.#height.valueAsNumber;
    const x = Math.round((this.old.width - width) * across);
    const y = Math.round((this.old.height - height) * down);
    return { x, y, width, height };
  }
}
