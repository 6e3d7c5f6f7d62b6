// The shape of a sound, with a cursor where it is being played.
import { element, tr } from "../../../page";
import { icon } from "../icons";
import { box, textButton, withAttributes } from "../widgets";

export class Waveform {
  readonly #canvas = withAttributes(element("canvas"), { role: "img", "aria-label": tr("Forme du son", "Waveform") });
  readonly #cursor = box("ed-playhead");
  readonly #duration = element("span");
  readonly element = box("ed-waveform", this.#canvas, this.#cursor, this.#duration);
  #samples: Float32Array = new Float32Array();
  #seconds = 0;

  constructor() {
    new ResizeObserver(() => this.#paint()).observe(this.#canvas);
    this.showPosition(undefined);
  }

  show(samples: Float32Array, seconds: number): void {
    this.#samples = samples;
    this.#seconds = seconds;
    this.#duration.textContent = seconds > 0 ? `${seconds.toFixed(2).replace(".", tr(",", "."))} s` : "";
    this.#paint();
  }

  showPosition(seconds: number | undefined): void {
    this.#cursor.hidden = seconds === undefined;
    this.#cursor.style.left = `${(100 * (seconds ?? 0)) / this.#seconds}%`;
  }

  #paint(): void {
    const canvas = this.#canvas;
    const context = canvas.getContext("2d");
    if (!context || canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const middle = canvas.height / 2;
    const each = this.#samples.length / canvas.width;
    context.fillStyle = "#7fd6ff";
    for (let x = 0; x < canvas.width; x++) {
      // With the first sample of the next column, so that the line has no gaps.
      const part = this.#samples.subarray(Math.floor(x * each), Math.floor((x + 1) * each) + 1);
      let lowest = part[0] ?? 0;
      let highest = lowest;
      for (const sample of part) {
        lowest = Math.min(lowest, sample);
        highest = Math.max(highest, sample);
      }
      context.fillRect(x, middle * (1 - highest), 1, Math.max(devicePixelRatio, middle * (highest - lowest)));
    }
  }
}

/** The button that starts a sound, and stops it. */
export class PlayButton {
  readonly element: HTMLElement;
  #isOn: boolean | undefined;

  constructor(toggle: () => void) {
    this.element = textButton("", toggle);
    this.element.classList.add("main", "ed-play");
    this.element.title = "P";
    this.show(false);
  }

  show(isOn: boolean): void {
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.element.replaceChildren(icon(isOn ? "stop" : "play"), isOn ? tr("Arrêter", "Stop") : tr("Écouter", "Listen"));
  }
}

export function isPlayKey({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return key.toUpperCase() === "P" && !ctrlKey && !metaKey && !altKey;
}
