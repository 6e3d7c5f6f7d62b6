// The engine as a page sees it: a worker that answers in order.
import { fromBase64 } from "./bytes";
import { compileEngine, idleWorker } from "./module";
import { lang, Refusal, tell, tr } from "./page";
import type * as protocol from "./protocol";
import type { Message } from "./worker";

type Request = protocol.PlayerRequest | protocol.Request;
type Answer = protocol.PlayerAnswer | protocol.Answer;

/** The names of a Rust enum's variants, and what one of them holds. */
type Name<Enum> = Enum extends unknown ? keyof Enum : never;
type Held<Enum, Variant extends string> = Enum extends Record<Variant, infer Value> ? Value : never;

/** Every engine of the page runs the same module. */
let compiled: Promise<WebAssembly.Module> | undefined;

export class Engine {
  #worker: Worker | undefined;
  #waiting: { resolve(value: never): void; reject(error: Error): void }[] = [];

  async ask<Kind extends Name<Request>>(kind: Kind, request: Held<Request, Kind>): Promise<Held<Answer, Kind>> {
    compiled ??= compileEngine();
    const module = await compiled;
    this.#worker ??= this.#start(module);
    this.#worker.postMessage({ lang, request: { [kind]: request } });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = idleWorker();
    const crash = (detail: string) =>
      this.#end(tr(`Le moteur s'est arrêté. (${detail})`, `The engine has stopped. (${detail})`));
    worker.onerror = (event) => crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker !== this.#worker) return;
      if ("crash" in data) crash(data.crash);
      else if ("error" in data) this.#waiting.shift()?.reject(new Refusal(data.error));
      else this.#waiting.shift()?.resolve(Object.values(data.answer)[0] as never);
    };
    worker.postMessage(module);
    const give = (request: Request) => {
      worker.postMessage({ lang, request });
      this.#waiting.push({ resolve() {}, reject: (error) => error.message && tell(error) });
    };
    for (const [name, packed] of Object.entries(parts.supplies)) give({ supply: { name, packed: fromBase64(packed) } });
    for (const zip of parts.courses ?? []) give({ course: { zip: fromBase64(zip) } });
    return worker;
  }

  /** Whatever it is doing. What was asked is refused with no message, and the next request starts it again. */
  stop(): void {
    this.#end("");
  }

  #end(message: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Refusal(message));
  }
}
