// A picker of any colour, which opens beside a swatch and leaves the game in sight.
import { element, tr } from "../../page";
import { colourOf, hexOf, PALETTE, parseColour, type Shade, shadeOf } from "./colours";
import { clamp } from "./grid";
import { box, followPointer, labelled, slider, textButton, toolbar, withAttributes } from "./widgets";

/** In pixels, from the swatch and from the edges of the page. */
const GAP = 8;

export function swatch(colour: string, onclick: () => void): HTMLButtonElement {
  const made = element("button", { type: "button", className: "ed-swatch", title: colour, onclick });
  made.style.setProperty("--colour", colour);
  return withAttributes(made, { "aria-label": colour });
}

function placeBeside(dialog: HTMLElement, anchor: { left: number; top: number; bottom: number }): void {
  const { width, height } = dialog.getBoundingClientRect();
  const fitsBelow = anchor.bottom + height + 2 * GAP <= innerHeight;
  const top = fitsBelow ? anchor.bottom + GAP : anchor.top - GAP - height;
  dialog.style.left = `${clamp(anchor.left, GAP, innerWidth - width - GAP)}px`;
  dialog.style.top = `${Math.max(GAP, top)}px`;
}

/**
 * `onChange` gets each colour that is tried: as `#rrggbb`, or as the name that was typed. The answer is the last of
 * them, or `start` after Escape.
 */
export function pickColour(
  anchor: { left: number; top: number; bottom: number },
  start: string,
  onChange: (colour: string) => void,
): Promise<string> {
  let chosen = start;
  let shade = shadeOf(parseColour(start) ?? [255, 255, 255, 255]);

  const show = () => {
    dialog.style.setProperty("--hue", `hsl(${shade.hue} 100% 50%)`);
    dialog.style.setProperty("--solid", hexOf(colourOf({ ...shade, opacity: 1 })));
    knob.style.left = `${100 * shade.saturation}%`;
    knob.style.top = `${100 * (1 - shade.brightness)}%`;
    square.setAttribute("aria-valuenow", String(Math.round(100 * shade.saturation)));
    square.setAttribute("aria-valuetext", chosen);
    hue.valueAsNumber = shade.hue;
    opacity.valueAsNumber = shade.opacity;
    if (document.activeElement !== field) field.value = chosen;
  };
  const choose = (text: string, next: Shade) => {
    const isNew = text !== chosen;
    chosen = text;
    shade = next;
    show();
    if (isNew) onChange(text);
  };
  const adjust = (change: Partial<Shade>) => {
    const next = { ...shade, ...change };
    next.saturation = clamp(next.saturation, 0, 1);
    next.brightness = clamp(next.brightness, 0, 1);
    choose(hexOf(colourOf(next)), next);
  };
  const take = (text: string) => {
    const colour = parseColour(text);
    field.setAttribute("aria-invalid", String(!colour));
    if (colour) choose(text, shadeOf(colour));
  };

  const knob = box("ed-knob");
  const square = withAttributes(box("ed-shades", knob), {
    role: "slider",
    tabindex: "0",
    "aria-label": tr("Saturation et luminosité", "Saturation and brightness"),
  });
  const point = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = square.getBoundingClientRect();
    adjust({ saturation: (clientX - left) / width, brightness: 1 - (clientY - top) / height });
  };
  square.onpointerdown = (event) => {
    square.focus();
    point(event);
    followPointer(square, event, point);
  };
  square.onkeydown = (event) => {
    const across = { ArrowLeft: -0.04, ArrowRight: 0.04 }[event.key] ?? 0;
    const up = { ArrowDown: -0.04, ArrowUp: 0.04 }[event.key] ?? 0;
    if (across === 0 && up === 0) return;
    event.preventDefault();
    adjust({ saturation: shade.saturation + across, brightness: shade.brightness + up });
  };
  const hue = withAttributes(
    slider([0, 359, 1], (hue) => adjust({ hue })),
    { class: "ed-hue", "aria-label": tr("Teinte", "Hue") },
  );
  const opacity = withAttributes(
    slider([0, 1, 0.01], (opacity) => adjust({ opacity })),
    { class: "ed-opacity", "aria-label": tr("Opacité", "Opacity") },
  );
  const field = element("input", {
    type: "text",
    spellcheck: false,
    oninput: () => take(field.value.trim().normalize()),
  });
  const dialog = element(
    "dialog",
    { className: "ed ed-picker" },
    box(
      "",
      square,
      hue,
      opacity,
      toolbar("Palette", "ed-swatches", ...PALETTE.map((colour) => swatch(colour, () => take(colour)))),
      box(
        "ed-row",
        labelled(tr("Nom ou code", "Name or code"), field),
        textButton("OK", () => dialog.close()),
      ),
    ),
  );
  withAttributes(dialog, { "aria-label": tr("Couleur", "Colour") });
  // A click outside is one on the dialog's backdrop.
  dialog.onpointerdown = ({ target }) => {
    dialog.onclick = target === dialog ? () => dialog.close() : null;
  };
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    dialog.close();
  };
  dialog.oncancel = () => choose(start, shade);
  show();
  document.body.append(dialog);
  dialog.showModal();
  placeBeside(dialog, anchor);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(chosen);
    };
  });
}
