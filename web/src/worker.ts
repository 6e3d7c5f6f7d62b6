// Runs the engine's module away from the page, which no script can then freeze. src/browser/host.rs is the other side.
import type { Answer, Bytes, PlayerAnswer } from "./protocol";
import { unpackAndReply } from "./unpacker";

/** After a crash, the module cannot be used again. */
export type Message = { answer: PlayerAnswer | Answer } | { error: string } | { crash: string };

interface Exports {
  memory: WebAssembly.Memory;
  start(): void;
  /** The module of a game's page lacks it. */
  open_workshop?(): void;
  /** That of a game with no physics lacks this too. */
  link_physics?(): void;
  buffer(length: number): number;
  serve(): void;
  attempt(call: number): void;
  shielded(call: number): void;
}

const LUA_ERROR = Symbol();
/** WASI's "bad file descriptor", which every other import returns: the libraries that ask for them have no use for them. */
const NO_FILE = 8;

let engine: Exports;
let panic = "";

const view = (address: number, length: number) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
const text = (address: number, length: number) => new TextDecoder().decode(view(address, length));

function send(reply: Message, transfer: Transferable[] = []): void {
  postMessage(reply, { transfer });
}

const host = {
  now: (): number => performance.now(),
  reply(address: number, length: number): void {
    const buffers: ArrayBuffer[] = [];
    const reply = JSON.parse(text(address, length), (_, value) => {
      if (!Array.isArray(value?.bytes)) return value;
      const bytes = view(value.bytes[0], value.bytes[1]).slice();
      buffers.push(bytes.buffer);
      return bytes;
    });
    send(reply, buffers);
  },
  panicked(address: number, length: number): void {
    panic = text(address, length);
  },
  raise(): never {
    throw LUA_ERROR;
  },
  protect(call: number): void {
    try {
      engine.attempt(call);
    } catch (thrown) {
      if (thrown !== LUA_ERROR) throw thrown;
    }
  },
  /** A panic in the reader of a file is that file's fault, and the engine goes on. */
  shield(call: number): void {
    try {
      engine.shielded(call);
    } catch {
      panic = "";
    }
  },
};

function give(bytes: Uint8Array): void {
  view(engine.buffer(bytes.length), bytes.length).set(bytes);
}

function serve(request: unknown): void {
  let count = 0;
  const json = JSON.stringify(request, (_, value) => {
    // Half of a surrogate pair is not text.
    if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\ufffd");
    if (!(value instanceof Uint8Array)) return value;
    give(value);
    return { bytes: count++ };
  });
  give(new TextEncoder().encode(json));
  engine.serve();
}

/** It may first be given a part of the engine to unpack. Then it is given the module, and then requests. */
self.onmessage = ({ data }) => {
  try {
    if (data instanceof Uint8Array) {
      unpackAndReply(data as Bytes);
    } else if (data instanceof WebAssembly.Module) {
      const unused = new Proxy({}, { get: () => () => NO_FILE });
      const imports = new Proxy({}, { get: (_, module) => (module === "host" ? host : unused) });
      engine = new WebAssembly.Instance(data, imports).exports as unknown as Exports;
      engine.start();
      engine.open_workshop?.();
      engine.link_physics?.();
    } else {
      serve(data);
    }
  } catch (thrown) {
    send({ crash: panic || String(thrown) });
  }
};
