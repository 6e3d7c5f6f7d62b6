// Unpacks one xz stream, in a worker. module.ts is the other side.
import { XzReadableStream } from "xz-decompress";
import type { Bytes } from "./protocol";

/** What the stream holds, in pieces, or `null` if it is damaged. */
export type Unpacked = Bytes[] | null;

async function piecesOf(packed: Bytes): Promise<Bytes[]> {
  // Not the stream of a Blob, whose bytes would go to another process and back.
  const input = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  const reader = new XzReadableStream(input).getReader();
  const pieces: Bytes[] = [];
  while (true) {
    const { done, value } = await reader.read();
    if (done) return pieces;
    pieces.push(value as Bytes);
  }
}

export async function unpackAndReply(packed: Bytes): Promise<void> {
  const pieces: Unpacked = await piecesOf(packed).catch(() => null);
  postMessage(pieces, { transfer: pieces?.map((piece) => piece.buffer) ?? [] });
}
