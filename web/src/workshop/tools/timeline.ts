// The run in time: a slider that rewinds it, and how long its last steps took.
import { element, lang, tr } from "../../page";
import type { Readout } from "../../protocol";

const STEPS_A_SECOND = 60;
/** In milliseconds. */
const BUDGET = 1000 / STEPS_A_SECOND;

/** Minutes, seconds and tenths. */
export function clock(steps: number): string {
  const tenths = Math.floor((10 * steps) / STEPS_A_SECOND);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

export class Timeline {
  readonly element: HTMLElement;
  readonly #slider = element("input", { type: "range", ariaLabel: tr("Temps de la partie", "Time in the run") });
  readonly #time = element("span");
  #isHeld = false;

  constructor(seek: (step: number) => void) {
    const slider = this.#slider;
    slider.oninput = () => seek(slider.valueAsNumber);
    slider.onpointerdown = () => {
      this.#isHeld = true;
    };
    const release = () => {
      this.#isHeld = false;
    };
    addEventListener("pointerup", release);
    addEventListener("pointercancel", release);
    // An arrow moves by a second, and with Shift by a step.
    slider.onkeydown = (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      slider.valueAsNumber += direction * (event.shiftKey ? 1 : STEPS_A_SECOND);
      seek(slider.valueAsNumber);
    };
    this.element = element("div", { className: "timeline" }, slider, this.#time);
  }

  show({ now, last }: Readout): void {
    this.#time.textContent = this.#slider.ariaValueText = `${clock(now)} / ${clock(last)}`;
    if (this.#isHeld) return;
    this.#slider.max = String(Math.max(last, 1));
    this.#slider.valueAsNumber = now;
  }
}

export class Load {
  readonly #figures = element("span");
  readonly #bars = element("canvas", { width: 120, height: 24, ariaHidden: "true" });
  readonly element = element("div", { className: "load" }, this.#figures, this.#bars);

  show({ times, memory }: Readout): void {
    const mean = times.reduce((sum, time) => sum + time, 0) / Math.max(times.length, 1);
    const tenths = (time: number) => time.toLocaleString(lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
    const worst = tenths(Math.max(0, ...times));
    const megabytes = Math.round(memory / 1e6);
    this.#figures.textContent = tr(
      `${tenths(mean)} ms par pas, max. ${worst} · ${megabytes} Mo`,
      `${tenths(mean)} ms a step, max. ${worst} · ${megabytes} MB`,
    );
    this.#figures.className = mean > BUDGET ? "wrong" : "";
    this.#drawBars(times);
  }

  /** A bar that fills the height has taken a whole frame. */
  #drawBars(times: number[]): void {
    const { width, height } = this.#bars;
    const pen = this.#bars.getContext("2d");
    if (!pen) return;
    pen.clearRect(0, 0, width, height);
    for (const [age, time] of times.entries()) {
      const bar = Math.max(1, Math.min(height, (height * time) / BUDGET));
      pen.fillStyle = time > BUDGET ? "#ff7a70" : "#a3accb";
      pen.fillRect(width - 1 - age, height - bar, 1, bar);
    }
  }
}
