// Runs a command of the engine that serves a page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { allowed, until } from "./support.js";

/** In a `project`, until the test ends. With no `PATH` it can open no browser of its own. */
export async function serve(test, folder, words, variables = {}) {
  const env = { ...folder.env, ...variables, PATH: folder.path("nothing") };
  const child = spawn(process.env.ENGINE, words, { cwd: folder.path(""), env });
  const ended = once(child, "exit");
  const stop = () => {
    child.kill();
    return ended;
  };
  test.after(stop);
  let said = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      said += text;
    });
  }
  const prints = (text) =>
    until(
      () => `${text} in ${said}`,
      () => said.match(text),
    );
  const [url] = await prints(/^http:.*(?=\n)/m);
  allowed.push(`${new URL(url).origin}/`);
  return { url, stop, prints };
}
