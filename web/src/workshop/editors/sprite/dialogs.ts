// The questions about a whole sprite: the size of its frames, and how an imported sheet is cut.
import { element, Refusal, tr } from "../../../page";
import { SizeFields } from "../resizing";
import { askFor, box, checkbox, labelled, numberInput } from "../widgets";
import { type Cut, checkSize, frameSize, LONGEST_SIDE, MOST_FRAMES, Sheet } from "./sheet";

export function askSize(sheet: Sheet, apply: (sheet: Sheet) => void): void {
  const size = new SizeFields(sheet.layout, LONGEST_SIDE);
  const stretches = checkbox(tr("Étirer le dessin à cette taille", "Stretch the drawing to that size"));
  askFor(
    tr("Taille de chaque image, en pixels", "Size of each frame, in pixels"),
    [...size.elements, stretches.element],
    () => {
      const { kept } = size;
      // Before any frame is made, since a thousand large ones would fill the memory.
      checkSize(...sheet.sizeWith(kept, sheet.layout.frames));
      const frames = sheet.frames.map((frame) =>
        stretches.input.checked ? frame.stretch(kept.width, kept.height) : frame.crop(kept),
      );
      apply(sheet.withFrames(frames));
    },
  );
}

export class CutFields {
  readonly #inputs: Record<keyof Cut, HTMLInputElement>;
  readonly element: HTMLElement;

  constructor(onChange = () => {}) {
    const columns = numberInput(1, MOST_FRAMES, onChange);
    const rows = numberInput(1, MOST_FRAMES, onChange);
    const margin = numberInput(0, 64, onChange);
    const spacing = numberInput(0, 64, onChange);
    this.#inputs = { columns, rows, margin, spacing };
    this.element = box(
      "ed-row",
      labelled(tr("Colonnes", "Columns"), columns),
      labelled(tr("Lignes", "Rows"), rows),
      labelled(tr("Bordure", "Margin"), margin),
      labelled(tr("Écart", "Spacing"), spacing),
    );
  }

  get cut(): Cut {
    const { columns, rows, margin, spacing } = this.#inputs;
    return {
      columns: columns.valueAsNumber,
      rows: rows.valueAsNumber,
      margin: margin.valueAsNumber,
      spacing: spacing.valueAsNumber,
    };
  }

  set cut(cut: Cut) {
    for (const name of Object.keys(this.#inputs) as (keyof Cut)[]) this.#inputs[name].valueAsNumber = cut[name];
  }
}

/** Refuses a cut that does not give whole frames. */
export function checkCut(picture: { width: number; height: number }, cut: Cut): void {
  const { width, height } = frameSize(picture, cut);
  const frames = cut.columns * cut.rows;
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1) && frames <= MOST_FRAMES) return;
  const size = [width, height].map((side) => Number(side.toFixed(2))).join(" × ");
  throw new Refusal(
    tr(
      `Cela ferait ${frames} images de ${size} pixels. Il faut des pixels entiers, et ${MOST_FRAMES} images au plus.`,
      `That would make ${frames} frames of ${size} pixels. It needs whole pixels, and ${MOST_FRAMES} frames at most.`,
    ),
  );
}

/** No pixel changes. */
export function askCut(sheet: Sheet, apply: (sheet: Sheet) => void): void {
  const { picture, layout } = sheet;
  const fields = new CutFields();
  fields.cut = sheet.cut;
  const about = tr(
    `Cette planche fait ${picture.width} × ${picture.height} pixels. Combien d'images a-t-elle en largeur et en hauteur ?`,
    `This sheet is ${picture.width} × ${picture.height} pixels. How many frames does it have across and down?`,
  );
  askFor(tr("Découper la planche", "Cut the sheet"), [element("p", {}, about), fields.element], () => {
    const { cut } = fields;
    const { columns, rows, margin, spacing } = cut;
    checkCut(picture, cut);
    apply(new Sheet(picture, { ...layout, ...frameSize(picture, cut), frames: columns * rows, margin, spacing }));
  });
}
