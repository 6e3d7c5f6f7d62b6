// The engine that serves this page, if one does. Every address is relative, since the page's own holds the token.
import { lang, Refusal } from "../page";
import type { Bytes } from "../protocol";

export const isServed = document.querySelector("meta[name=engine-served]") !== null;

/** In milliseconds. A server that is suspended takes a request, and never answers it. */
const TIMEOUT = 30_000;
const RECONNECTION = 1000;
/** In bytes. A browser finishes a smaller request even if its tab is closed. */
const LARGEST_KEPT_ALIVE = 16 << 10;
const CLASH = 412;
const REFUSED = [413, 422];
const SIGNED_OUT = 401;

/** The server has not answered, so there is no telling whether it did what was asked. */
export class Gone extends Error {}

/** A class no longer knows this browser. Nothing can be saved until the pupil gives their code again. */
export class SignedOut extends Gone {}

/** For a `catch`. A banner already says that the server is gone, so only another error is thrown again. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof Gone)) throw error;
}

export type InBothLanguages = Record<typeof lang, string>;

export interface Listing {
  /** The version of each file. */
  files: Record<string, string>;
  left_out: string[];
  /** Why the listing is out of date. */
  problem: InBothLanguages | null;
}

/** A file as it is on the disk. */
export interface Saved {
  version: string;
  bytes: Bytes;
  /** Whether only the version is known, and the bytes are those of a later one. */
  isGuess?: boolean;
}

/** A version, `null` for no file at all, or `undefined` for whatever is there. */
export type Expected = string | null | undefined;

interface Reply {
  status: number;
  version: string | undefined;
  bytes: Bytes;
}

const parse = <Value>(bytes: Bytes): Value => JSON.parse(new TextDecoder().decode(bytes));

async function request(address: string, options: RequestInit = {}): Promise<Reply> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT);
  let reply: Reply;
  try {
    const response = await fetch(address, { ...options, signal: giveUp.signal });
    const version = response.headers.get("etag")?.replaceAll('"', "");
    reply = { status: response.status, version, bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch {
    throw new Gone();
  } finally {
    clearTimeout(timer);
  }
  if (REFUSED.includes(reply.status)) throw new Refusal(parse<InBothLanguages>(reply.bytes)[lang]);
  if (reply.status === SIGNED_OUT) throw new SignedOut();
  // Another program has the port now.
  if (reply.status >= 300 && reply.status !== CLASH) throw new Gone();
  return reply;
}

export async function get<Value>(address: string): Promise<Value> {
  return parse((await request(address)).bytes);
}

export async function post(address: string, body: string): Promise<void> {
  await request(address, { method: "POST", body });
}

export async function getBytes(address: string): Promise<Bytes> {
  return (await request(address)).bytes;
}

/** Both ways as JSON. */
export async function exchange<Value>(address: string, sent: unknown): Promise<Value> {
  return parse((await request(address, { method: "POST", body: JSON.stringify(sent) })).bytes);
}

const addressOf = (path: string) => `files/${encodeURIComponent(path)}`;

export async function read(path: string): Promise<Saved | undefined> {
  const { version, bytes } = await request(addressOf(path));
  return version === undefined ? undefined : { version, bytes };
}

/** With no `body`, deletes. Returns what the disk then has, or "clash" if the file was not as expected. */
export async function change(
  path: string,
  body: Bytes | undefined,
  expected: Expected,
): Promise<Saved | undefined | "clash"> {
  const headers = new Headers();
  if (expected === null) headers.set("if-none-match", "*");
  if (expected) headers.set("if-match", `"${expected}"`);
  const keepalive = document.hidden && (body?.length ?? 0) <= LARGEST_KEPT_ALIVE;
  const { status, version } = await request(addressOf(path), {
    method: body ? "PUT" : "DELETE",
    body,
    headers,
    keepalive,
  });
  if (status === CLASH) return "clash";
  return body && version ? { version, bytes: body } : undefined;
}

/** Calls `onNews` whenever the folder may have changed, or the server may have gone or come back. */
export function follow(onNews: () => void): void {
  const events = new EventSource("events");
  events.onmessage = onNews;
  // Browsers differ in when they would try again by themselves, and some never do.
  events.onerror = () => {
    events.close();
    onNews();
    setTimeout(() => follow(onNews), RECONNECTION);
  };
}
