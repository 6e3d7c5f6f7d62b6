// The engine as a page sees it: a worker that answers in order, and is ended if it falls silent.
import { XzReadableStream } from "xz-decompress";
import { fromBase64, lang, Refusal, tr } from "./page";
import type { Answer, Request } from "./protocol";
import type { Message } from "./worker";

/** The names of a Rust enum's variants, and what one of them holds. */
type Name<Enum> = Enum extends unknown ? keyof Enum : never;
type Held<Enum, Variant extends string> = Enum extends Record<Variant, infer Value> ? Value : never;

/** In seconds. An endless loop in Lua is stopped long before, by the engine itself. */
const LONGEST_SILENCE = 6;
/** They run no script, and are silent for as long as their files are large. */
const PACKING = ["zip", "unzip", "page"];

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const unpacked = new XzReadableStream(new Blob([fromBase64(parts.engine)]).stream());
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export class Engine {
  #worker: Worker | undefined;
  #waiting: { kind: string; resolve(value: never): void; reject(error: Error): void }[] = [];
  #silence = 0;

  constructor() {
    // Seconds are counted and not measured, since a machine that slept has run nothing meanwhile.
    setInterval(() => {
      const [first] = this.#waiting;
      this.#silence = first && !PACKING.includes(first.kind) ? this.#silence + 1 : 0;
      if (this.#silence > LONGEST_SILENCE) {
        this.#end(
          tr(
            "Un appel ne se termine pas, et le moteur a dû s'arrêter. C'est souvent un motif de find, match ou gsub qui a trop de * ou de -.",
            "A call does not come to an end, and the engine had to stop. It is often a pattern of find, match or gsub with too many * or -.",
          ),
        );
      }
    }, 1000);
  }

  async ask<Kind extends Name<Request>>(kind: Kind, request: Held<Request, Kind>): Promise<Held<Answer, Kind>> {
    compiled ??= compile();
    const module = await compiled;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage({ lang, request: { [kind]: request } });
    return new Promise((resolve, reject) => this.#waiting.push({ kind, resolve, reject }));
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
    const crash = (detail: string) =>
      this.#end(tr(`Le moteur s'est arrêté. (${detail})`, `The engine has stopped. (${detail})`));
    worker.onerror = (event) => crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      this.#silence = 0;
      if ("crash" in data) crash(data.crash);
      else if ("error" in data) this.#waiting.shift()?.reject(new Refusal(data.error));
      else if ("answer" in data) this.#waiting.shift()?.resolve(Object.values(data.answer)[0] as never);
    };
    worker.postMessage(module);
    return worker;
  }

  #end(message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#silence = 0;
    for (const { reject } of this.#waiting.splice(0)) reject(new Refusal(message));
  }
}
