// A sound file that has no recipe: it can be heard, and not changed.
import { element, Refusal, tr } from "../../../page";
import type { Bytes } from "../../../protocol";
import { luaString } from "../../lua-text";
import type { OpenFile, Panel } from "../panel";
import type { Usage } from "../usage";
import { box, slider, withAttributes } from "../widgets";
import { Listener, mix } from "./listening";
import { effectUsage, musicUsage } from "./usage";
import { isPlayKey, PlayButton, Waveform } from "./waveform";

/** In seconds. A longer sound is taken for music. */
const LONGEST_EFFECT = 5;
/** In bytes. A larger file is not decoded until it is asked for. */
const SMALL = 4 << 20;

export class SoundPlayer implements Panel {
  readonly #listener = new Listener();
  readonly #waveform = new Waveform();
  readonly #play = new PlayButton(() => this.#toggle());
  readonly #place = withAttributes(
    slider([0, 1, 0.005], () => this.#listener.isOn && this.#listen()),
    { "aria-label": "Position" },
  );
  readonly #remark = withAttributes(element("p"), { role: "status" });
  readonly tools = [this.#play.element];
  readonly element = box("ed-sound", this.#waveform.element, this.#place, this.#remark);
  #bytes: Bytes = new Uint8Array();
  #decoded: Promise<AudioBuffer | undefined> | undefined;
  #seconds = 0;

  constructor(private readonly file: OpenFile) {
    this.#listener.onChange = () => {
      const { isOn, position } = this.#listener;
      this.#play.show(isOn);
      this.#waveform.showPosition(position);
    };
  }

  load(bytes: Bytes): void {
    this.leave();
    this.#bytes = bytes;
    this.#seconds = 0;
    this.#place.valueAsNumber = 0;
    this.#remark.textContent = "";
    this.#waveform.show(new Float32Array(), 0);
    if (bytes.length <= SMALL) this.#decode();
  }

  usage(): Usage {
    const { path } = this.file;
    const isMusic = this.#seconds > 0 ? this.#seconds > LONGEST_EFFECT : this.#bytes.length > SMALL;
    return isMusic ? musicUsage(path) : effectUsage(path);
  }

  focus(): void {
    this.#play.element.focus();
  }

  key(event: KeyboardEvent): boolean {
    if (isPlayKey(event)) this.#toggle();
    return isPlayKey(event);
  }

  /** The samples of a song take much memory. */
  leave(): void {
    this.#listener.stop();
    this.#decoded = undefined;
  }

  /** The browser decodes the file, since only it tells the length. The engine says whether a game would take it. */
  #decode(): Promise<AudioBuffer | undefined> {
    const bytes = this.#bytes;
    const decode = async () => {
      const name = this.file.path;
      await mix(`audio.play ${luaString(name)}`, { [name]: bytes }, 0);
      const buffer = await new OfflineAudioContext(1, 1, 44_100).decodeAudioData(bytes.slice().buffer).catch(() => {
        throw new Refusal(
          tr(
            "Ce navigateur ne sait pas lire ce son, mais le jeu le sait.",
            "This browser cannot play this sound, but the game can.",
          ),
        );
      });
      if (bytes !== this.#bytes) return;
      this.#seconds = buffer.duration;
      this.#waveform.show(buffer.getChannelData(0), buffer.duration);
      // The lines of Lua depend on the length.
      this.file.finish();
      return buffer;
    };
    this.#decoded ??= decode().catch((error: Error) => {
      if (bytes === this.#bytes) this.#remark.textContent = error.message;
      this.#listener.stop();
      return undefined;
    });
    return this.#decoded;
  }

  #listen(): void {
    this.#listener.play(() => this.#decode(), { from: () => this.#place.valueAsNumber * this.#seconds });
  }

  #toggle(): void {
    if (this.#listener.isOn) this.#listener.stop();
    else if (this.#remark.textContent === "") this.#listen();
  }
}
