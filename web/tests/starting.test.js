// What a page shows from its first bytes to its first picture.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { allowed, project, Tab, until, visitor } from "./support.js";

/** In bytes: what a slow network has brought in its first moment. */
const FIRST_BYTES = 16 << 10;
const BLUE_GAME = `engine.game { name = "sky", title = "Blue sky" }
  function draw() gfx.clear "blue" end`;

/** Serves a folder. It sends the start of each file, and the rest only after `resume` is called. */
async function stalledServer(t, game) {
  let resume;
  const resumed = new Promise((resolve) => {
    resume = resolve;
  });
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const bytes = readFileSync(game.path(pathname));
    response.writeHead(200, { "content-type": pathname.endsWith(".js") ? "text/javascript" : "text/html" });
    response.write(bytes.subarray(0, FIRST_BYTES));
    await resumed;
    response.end(bytes.subarray(FIRST_BYTES));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  allowed.push(origin);
  return { origin, resume };
}

for (const [name, words, path, title] of [
  ["folder", ["main.lua", "--web", "--out", "site"], "site/index.html", "Blue sky"],
  ["file", ["main.lua", "--web", "--out", "game.html"], "game.html", "Blue sky"],
  ["workshop", ["--workshop", "--out", "site"], "site/index.html", "engine"],
]) {
  test(`on a slow network, an exported ${name} first paints its title and a progress bar`, async (t) => {
    const game = project({ "main.lua": BLUE_GAME });
    game.engine("export", ...words);
    const { origin, resume } = await stalledServer(t, game);
    const page = await (await visitor(t)).newPage();
    await page.goto(`${origin}/${path}`, { waitUntil: "commit" });

    await until(
      () => "a first paint",
      () => page.evaluate("performance.getEntriesByName('first-contentful-paint').length"),
    );
    assert.equal(await page.getByRole("heading", { name: title }).isVisible(), true);
    assert.equal(await page.getByRole("progressbar", { name: "Loading" }).isVisible(), true);
    assert.equal(await page.evaluate("self.parts?.engine"), undefined);

    resume();
    await page.locator(".stage canvas").waitFor();
    assert.equal(await page.locator("#waiting").count(), 0);
  });
}

test("a page starts in a browser that has no decoder of base64 for bytes", async (t) => {
  const game = project({ "main.lua": BLUE_GAME });
  game.engine("export", "main.lua", "--web", "--out", "site");
  const context = await visitor(t);
  await context.addInitScript("delete Uint8Array.fromBase64");
  const tab = await Tab.open(context, game.url("site/"), [800, 600]);
  await tab.shows([400, 300], "#0000ff");
});

/** Changes one character of a text in base64. */
function withOneTypo(script, position) {
  return script.slice(0, position) + (script[position] === "A" ? "B" : "A") + script.slice(position + 1);
}

for (const [fault, spoil] of [
  ["is damaged in its code", (script) => withOneTypo(script, 5000)],
  ["is damaged in its data", (script) => withOneTypo(script, script.length - 5000)],
  ["is missing", () => ""],
]) {
  test(`a page whose engine ${fault} says so, even from a disk`, async (t) => {
    const game = project({ "main.lua": BLUE_GAME });
    game.engine("export", "main.lua", "--web", "--out", "site");
    game.write("site/engine.js", spoil(readFileSync(game.path("site/engine.js"), "utf8")));
    const tab = await Tab.open(await visitor(t), pathToFileURL(game.path("site/index.html")).href);
    assert.match(await tab.page.getByRole("alert").textContent(), /engine cannot be read/);
    assert.equal(await tab.page.getByRole("progressbar").isVisible(), false);
    await tab.shot("damaged");
  });
}

test("the engine in the page of a game holds the built-in games, and no course", () => {
  const game = project({ "main.lua": BLUE_GAME });
  game.engine("export", "main.lua", "--web", "--out", "site");
  const [, base64] = readFileSync(game.path("site/engine.js"), "utf8").split('"');
  const module = execFileSync("xz", ["--decompress"], { input: Buffer.from(base64, "base64"), maxBuffer: 64 << 20 });
  assert.equal(module.includes("pendu.yaml"), true);
  assert.equal(module.includes("pendu/course.yaml"), false);
});
