// The browser's figures: node web/bench.js, with ENGINE naming an engine that holds the player.
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { ACCENT, boulesLayout, project, Tab, visitor } from "./tests/support.js";

const RUNS = 5;
const shipped = (path) => readFileSync(new URL(`../benches/${path}`, import.meta.url));

async function median(measure) {
  const times = [];
  while (times.length < RUNS) times.push(await measure());
  return times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0);
}

/** The milliseconds between the first two lines that a game prints. */
async function between(context, game) {
  game.engine("export", "main.lua", "--web", "--out", "site");
  return median(async () => {
    const [page, times] = [await context.newPage(), []];
    const heard = page.waitForEvent("console", () => times.push(performance.now()) === 2);
    await page.goto(game.url("site/"));
    await heard.then(() => page.close());
    return times[1] - times[0];
  });
}

test("the browser", async (t) => {
  const [context, boules, { play }] = [
    await visitor(t, { viewport: { width: 800, height: 600 } }),
    project(),
    boulesLayout(),
  ];
  boules.engine("export", "boules", "--web", "--out", "site");
  const sizes = readdirSync(boules.path("site")).map(
    (name) => gzipSync(readFileSync(boules.path(`site/${name}`))).length,
  );
  const start = await median(async () => {
    const [before, tab] = [performance.now(), await Tab.open(context, boules.url("site/"))];
    await tab.shows([play[0] - 50, play[1]], ACCENT);
    return [performance.now() - before, await tab.page.close()][0];
  });
  console.log(`Boules: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB gzipped, and its menu in ${start} ms`);

  for (const scene of ["circles-1000", "circles-10000", "sprites-10000"]) {
    const files = Object.fromEntries(
      ["scene.lua", "things.lua", "sprite.png"].map((name) => [name, shipped(`scenes/${name}`)]),
    );
    const main = `arg[1] = "${scene}" require "scene"
      timer.after(0.5, function() print "from" end) timer.after(2.5, function() print "to" end)`;
    console.log(`${scene}: 2 s of the game take ${await between(context, project({ ...files, "main.lua": main }))} ms`);
  }

  const main = `timer.after(0.2, function() print "from" end)
    timer.after(0.4, function() local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end print(fib(33)) end)`;
  const game = project({ "main.lua": main });
  const desktop = await median(() => {
    const before = performance.now();
    return [game.engine("run", "main.lua"), performance.now() - before][1];
  });
  console.log(`fib(33): ${(await between(context, game)) - 200} ms, and ${desktop} ms on the desktop`);
});
