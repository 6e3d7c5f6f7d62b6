// Hearing a file in its editor. The engine itself mixes the samples, so they are those that a game plays.
import { Engine } from "../../../engine";
import { Refusal } from "../../../page";
import type { Files } from "../../../protocol";
import { mutedBy } from "../../../speakers";
import { encode } from "../../../text";

const RATE = 44_100;
/** In frames: what is mixed at a time. */
const SLICE = 10 * RATE;
const MAIN = "listen.lua";

/** It is not the game's, which must go on meanwhile. Its worker only starts at the first request. */
const engine = new Engine();
let queue: Promise<unknown> = Promise.resolve();
let context: AudioContext | undefined;

async function mixNow(script: string, files: Files, seconds: number): Promise<AudioBuffer> {
  await engine.ask("play", {
    main: MAIN,
    files: { ...files, [MAIN]: encode(`${script}\nfunction draw() end`) },
    seed: 0,
    fixed_seed: true,
    started: 0,
    utc_offset: 0,
    plays_only: true,
    locked: false,
    console: false,
  });
  const length = Math.max(1, Math.round(seconds * RATE));
  const buffer = new AudioBuffer({ length, sampleRate: RATE });
  const samples = buffer.getChannelData(0);
  for (let done = 0; done < length; done += SLICE) {
    const frames = Math.min(SLICE, length - done);
    const { sound, fault } = await engine.ask("tick", {
      inputs: [],
      steps: 1,
      pixels: [1, 1],
      density: 1,
      touch: false,
      frames,
    });
    if (fault) throw new Refusal(fault.message);
    const stereo = new Float32Array(sound?.buffer ?? new ArrayBuffer(0));
    for (let frame = 0; 2 * frame < stereo.length; frame++) samples[done + frame] = stereo[2 * frame] ?? 0;
  }
  return buffer;
}

/** The first seconds of what a script plays. Nothing if it is no longer wanted when its turn comes. */
export function mix(
  script: string,
  files: Files,
  seconds: number,
  isWanted = () => true,
): Promise<AudioBuffer | undefined> {
  const mixed = queue.then(() => (isWanted() ? mixNow(script, files, seconds) : undefined));
  queue = mixed.catch(() => {});
  return mixed;
}

export interface Playing {
  loops?: boolean;
  /** In seconds. It is asked for when the sound is ready. */
  from?: () => number;
}

/** Plays one sound at a time. The game is silent meanwhile. */
export class Listener {
  /** Called when a sound starts or ends, and at each frame of the page in between. */
  onChange: () => void = () => {};
  #source: AudioBufferSourceNode | undefined;
  /** When the start of the sound was, or would have been, on the speakers' clock. */
  #start = 0;
  /** That of the last request, while it is being mixed or played. */
  #request: object | undefined;

  get isOn(): boolean {
    return this.#request !== undefined;
  }

  /** In seconds. Nothing if no sound plays. */
  get position(): number | undefined {
    const duration = this.#source?.buffer?.duration;
    if (!context || !duration) return undefined;
    const elapsed = context.currentTime - this.#start;
    return this.#source?.loop ? elapsed % duration : Math.min(elapsed, duration);
  }

  /** What was playing goes on until the new sound is ready. */
  async play(
    make: (isWanted: () => boolean) => Promise<AudioBuffer | undefined>,
    { loops = false, from }: Playing = {},
  ): Promise<void> {
    // A browser only allows this during a click or a key.
    context ??= new AudioContext({ sampleRate: RATE });
    context.resume().catch(() => {});
    const request = {};
    this.#request = request;
    this.onChange();
    const isWanted = () => this.#request === request;
    const buffer = await make(isWanted).catch((error) => {
      if (isWanted()) this.stop();
      throw error;
    });
    if (!buffer || !isWanted()) return;
    const offset = (from?.() ?? 0) % buffer.duration;
    this.#silence();
    const source = new AudioBufferSourceNode(context, { buffer, loop: loops });
    source.connect(context.destination);
    source.onended = () => (isWanted() ? this.stop() : this.#silence());
    source.start(0, offset);
    this.#source = source;
    this.#start = context.currentTime - offset;
    mutedBy.add(this);
    const follow = () => {
      if (this.#source !== source) return;
      this.onChange();
      requestAnimationFrame(follow);
    };
    follow();
  }

  stop(): void {
    this.#request = undefined;
    this.#silence();
    this.onChange();
  }

  #silence(): void {
    if (this.#source) this.#source.onended = null;
    this.#source?.stop();
    this.#source = undefined;
    mutedBy.delete(this);
  }
}
