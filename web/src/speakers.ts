// Plays what the engine has mixed, a little ahead of time.
import type { Bytes } from "./protocol";

const RATE = 44_100;
/** In frames: how far ahead sound is asked for, and the least that leaves time to get it. */
const AHEAD = RATE / 10;
const SOONEST = RATE / 50;

/** Games are not heard while this holds anything, such as an editor that is playing its own sound. */
export const mutedBy = new Set<object>();

export class Speakers {
  #context: AudioContext | undefined;
  /** The frame at which what has been scheduled ends. */
  #until = 0;

  /** To be called on a click or a key, before which a browser allows no sound. */
  wake(): void {
    this.#context ??= new AudioContext({ sampleRate: RATE });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** How many frames to mix now. While nothing can be heard, sounds go by with the steps. */
  wanted(steps: number): number {
    if (this.#context?.state !== "running") return (steps * RATE) / 60;
    const now = Math.round(this.#context.currentTime * RATE);
    this.#until = Math.max(this.#until, now + SOONEST);
    return Math.max(0, now + AHEAD - this.#until);
  }

  /** `sound` is interleaved stereo, or `null` for silence. */
  play(sound: Bytes | null, frames: number): void {
    if (this.#context?.state !== "running") return;
    if (sound && mutedBy.size === 0) {
      const samples = new Float32Array(sound.buffer);
      const buffer = this.#context.createBuffer(2, frames, RATE);
      for (const side of [0, 1]) {
        const channel = samples.filter((_, index) => index % 2 === side);
        buffer.copyToChannel(channel, side);
      }
      const source = new AudioBufferSourceNode(this.#context, { buffer });
      source.connect(this.#context.destination);
      source.start(this.#until / RATE);
    }
    this.#until += frames;
  }
}
