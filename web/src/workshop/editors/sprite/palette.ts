// The colours to draw with: a ready-made palette, those that the sprite has, and any other.
import { tr } from "../../../page";
import { pickColour, swatch } from "../colour-picker";
import { PALETTE } from "../colours";
import type { Grid } from "../grid";
import { refill, section, setPressed, textButton, toolbar, withArrowKeys } from "../widgets";
import { hexOfPixel, pixelOf } from "./pictures";

const MOST_OWN_COLOURS = 24;
const READY_MADE = PALETTE.map(pixelOf);

export class Palette {
  readonly #swatches = toolbar("Palette", "ed-swatches");
  readonly #any = textButton(tr("Autre couleur…", "Any colour…"), () => this.#pickAny());
  readonly element = section(tr("Couleur", "Colour"), this.#any, this.#swatches);
  #own: number[] = [];
  #value = 0;

  constructor(private readonly onChoose: (value: number) => void) {
    this.#any.classList.add("ed-current");
    this.element.classList.add("ed-palette");
  }

  /** Offers the colours of this picture too. */
  learn(picture: Grid): void {
    const own = new Set<number>();
    let last = 0;
    for (const value of picture.cells) {
      if (value !== last && value !== 0 && !READY_MADE.includes(value)) own.add(value);
      if (own.size === MOST_OWN_COLOURS) break;
      last = value;
    }
    if ([...own].join() === this.#own.join()) return;
    this.#own = [...own];
    this.show(this.#value);
  }

  show(value: number): void {
    this.#value = value;
    this.#any.style.setProperty("--colour", hexOfPixel(value));
    const swatches = [...READY_MADE, ...this.#own].map((one) => {
      const made = swatch(hexOfPixel(one), () => this.onChoose(one));
      setPressed(made, one === value);
      return made;
    });
    refill(this.#swatches, swatches);
    withArrowKeys(this.#swatches);
  }

  #pickAny(): void {
    pickColour(this.#any.getBoundingClientRect(), hexOfPixel(this.#value), (colour) => this.onChoose(pixelOf(colour)));
  }
}
