// The editor of sound effects.
import { element, lang, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import type { OpenFile, Panel } from "../panel";
import { Throttle } from "../throttle";
import type { Usage } from "../usage";
import { box, section, setPressed, slider, textButton, toolbar } from "../widgets";
import { fitted, PRESETS, RANGES, type Recipe, readWav, type Setting, samplesOf, WAVES, writeWav } from "./effect";
import { Listener, mix } from "./listening";
import { effectUsage } from "./usage";
import { isPlayKey, PlayButton, Waveform } from "./waveform";
import { WAVE_NAMES } from "./waves";

const PRESET_NAMES: Record<keyof typeof PRESETS, string> = {
  coin: tr("Pièce", "Coin"),
  jump: tr("Saut", "Jump"),
  hit: tr("Choc", "Hit"),
  laser: "Laser",
  boom: tr("Boum", "Boom"),
  bonus: "Bonus",
  blip: tr("Bip", "Blip"),
  lose: tr("Perdu", "Lose"),
};

const signed = (value: number): string => (value > 0 ? `+${value}` : String(value));
const percent = (value: number): string => value.toLocaleString(lang, { style: "percent" });

const SETTINGS: Record<Setting, { label: string; shown: (value: number) => string }> = {
  pitch: { label: tr("Hauteur", "Pitch"), shown: (pitch) => `${Math.round(440 * 2 ** ((pitch - 69) / 12))} Hz` },
  slide: { label: tr("Glissade", "Slide"), shown: signed },
  jump: { label: tr("Seconde note", "Second note"), shown: signed },
  vibrato: { label: "Vibrato", shown: (value) => value.toLocaleString(lang) },
  length: { label: tr("Durée", "Length"), shown: (value) => `${value.toLocaleString(lang)} s` },
  repeats: { label: tr("Répétitions", "Repeats"), shown: (value) => `× ${value}` },
  attack: { label: tr("Montée", "Fade in"), shown: percent },
  fade: { label: tr("Extinction", "Fade out"), shown: percent },
  volume: { label: "Volume", shown: percent },
};

export class EffectEditor implements Panel {
  #recipe: Recipe = PRESETS.coin;
  readonly #listener = new Listener();
  readonly #waveform = new Waveform();
  readonly #play = new PlayButton(() => this.#toggle());
  readonly #throttle = new Throttle();
  /** Each brings one control in step with the recipe. */
  readonly #updates: (() => void)[] = [];
  readonly tools = [this.#play.element, textButton(tr("Varier", "Vary"), () => this.#vary())];
  readonly element: HTMLElement;

  constructor(private readonly file: OpenFile) {
    const presets = (Object.keys(PRESETS) as (keyof typeof PRESETS)[]).map((name) =>
      textButton(PRESET_NAMES[name], () => this.#change(PRESETS[name])),
    );
    const waves = WAVES.map((wave) => {
      const made = textButton(WAVE_NAMES[wave], () => this.#change({ wave }));
      this.#updates.push(() => setPressed(made, wave === this.#recipe.wave));
      return made;
    });
    const sliders = (Object.keys(SETTINGS) as Setting[]).map((setting) => this.#slider(setting));
    const start = tr("Partir de", "Start from");
    const wave = tr("Onde", "Wave");
    this.element = box(
      "ed-sound",
      this.#waveform.element,
      section(start, toolbar(start, "ed-choices ed-presets", ...presets)),
      section(wave, toolbar(wave, "ed-choices", ...waves)),
      box("ed-sliders", ...sliders),
    );
    this.#listener.onChange = () => {
      this.#play.show(this.#listener.isOn);
      this.#waveform.showPosition(this.#listener.position);
    };
  }

  load(bytes: Bytes): void {
    this.#recipe = readWav(bytes);
    this.#show();
  }

  usage(): Usage {
    return effectUsage(this.file.path);
  }

  focus(): void {
    this.#play.element.focus();
  }

  key(event: KeyboardEvent): boolean {
    if (isPlayKey(event)) this.#toggle();
    return isPlayKey(event);
  }

  leave(): void {
    this.#listener.stop();
  }

  #slider(setting: Setting): HTMLElement {
    const { label, shown } = SETTINGS[setting];
    const input = slider(RANGES[setting], (value, isHeld) => this.#change({ [setting]: value }, isHeld));
    const value = element("span");
    input.setAttribute("aria-label", label);
    this.#updates.push(() => {
      input.valueAsNumber = this.#recipe[setting];
      value.textContent = shown(this.#recipe[setting]);
      input.setAttribute("aria-valuetext", value.textContent);
    });
    return element("label", { className: "ed-slider" }, element("span", {}, label), value, input);
  }

  #show(): void {
    for (const update of this.#updates) update();
    this.#waveform.show(samplesOf(this.#recipe), this.#recipe.length);
  }

  #change(change: Partial<Recipe>, isHeld = false): void {
    this.#recipe = { ...this.#recipe, ...change };
    this.#show();
    const save = () => this.file.save(writeWav(this.#recipe), isHeld);
    if (isHeld) {
      this.#throttle.run(save);
      return;
    }
    save();
    this.#listen();
  }

  /** A sound of the same family, by chance. */
  #vary(): void {
    const { pitch, slide, jump, length, fade } = this.#recipe;
    const chance = (most: number) => (2 * Math.random() - 1) * most;
    this.#change({
      pitch: fitted("pitch", pitch + chance(5)),
      slide: fitted("slide", slide + chance(slide === 0 ? 2 : 8)),
      jump: jump === 0 ? 0 : fitted("jump", jump + chance(3)),
      length: fitted("length", length * (1 + chance(0.25))),
      fade: fitted("fade", fade + chance(0.15)),
    });
  }

  #listen(): void {
    const files = { "effect.wav": this.file.workspace.read(this.file.path) ?? writeWav(this.#recipe) };
    this.#listener.play((isWanted) => mix('audio.play "effect.wav"', files, this.#recipe.length, isWanted));
  }

  #toggle(): void {
    if (this.#listener.isOn) this.#listener.stop();
    else this.#listen();
  }
}
