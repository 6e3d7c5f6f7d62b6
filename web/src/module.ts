// Turns the engine that the page holds into a WebAssembly module.
//
// Unpacking it is the longest part of a page's start. So bundle.js packs its code and its data as two xz streams, one
// after the other, and a worker unpacks each. The workers start while the engine is still being downloaded, and one of
// them goes on to run it.
import { fromBase64, joined } from "./bytes";
import { Refusal, tr } from "./page";
import type { Bytes } from "./protocol";
import type { Unpacked } from "./unpacker";

/** The first bytes of every xz stream. */
const XZ_MAGIC = [0xfd, 0x37, 0x7a, 0x58, 0x5a, 0x00];

/** The one that has unpacked the data, until an engine takes it. */
let spare: Worker | undefined;

/** A worker that runs worker.ts, and has no module yet. */
export function idleWorker(): Worker {
  const worker = spare ?? new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
  spare = undefined;
  return worker;
}

function unreadable(): Refusal {
  return new Refusal(
    tr(
      "Le moteur de cette page est illisible. Recharge-la, ou demandes-en une autre copie.",
      "This page's engine cannot be read. Load the page again, or ask for another copy.",
    ),
  );
}

/** In the page of a game, the engine's script comes after this one. */
async function packedEngine(): Promise<Bytes> {
  if (!parts.engine && document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true }));
  }
  if (!parts.engine) throw unreadable();
  return fromBase64(parts.engine);
}

function splitStreams(packed: Bytes): { code: Bytes; data: Bytes } {
  const startsStream = (position: number) => XZ_MAGIC.every((byte, index) => packed[position + index] === byte);
  const [firstByte = 0] = XZ_MAGIC;
  for (let position = packed.indexOf(firstByte, 1); position > 0; position = packed.indexOf(firstByte, position + 1)) {
    if (startsStream(position)) return { code: packed.slice(0, position), data: packed.slice(position) };
  }
  throw unreadable();
}

/** It listens before the stream comes, since a worker that cannot start says so at once. */
async function unpack(worker: Worker, coming: Promise<Bytes>): Promise<Bytes[]> {
  const reply = new Promise<Unpacked>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(null);
  });
  const stream = await coming;
  worker.postMessage(stream, [stream.buffer]);
  const pieces = await reply;
  if (!pieces) throw unreadable();
  return pieces;
}

export async function compileEngine(): Promise<WebAssembly.Module> {
  const forCode = idleWorker();
  const forData = idleWorker();
  const streams = packedEngine().then(splitStreams);
  const pieces = await Promise.all([
    unpack(
      forCode,
      streams.then(({ code }) => code),
    ).finally(() => forCode.terminate()),
    unpack(
      forData,
      streams.then(({ data }) => data),
    ),
  ]);
  spare = forData;
  return WebAssembly.compile(joined(pieces.flat()));
}
