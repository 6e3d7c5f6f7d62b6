// The browser's figures: node web/bench.js, with ENGINE naming an engine that holds the player.
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { ACCENT, boulesLayout, project, Tab, until, visitor } from "./tests/support.js";

const RUNS = 5;
/** In milliseconds: by then, a browser has finished making a new tab. */
const SETTLING = 1500;
const shipped = (path) => readFileSync(new URL(`../benches/${path}`, import.meta.url));

/** In whole milliseconds. */
async function median(measure) {
  const times = [];
  while (times.length < RUNS) times.push(await measure());
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

/** The milliseconds between the first two lines that a game prints. */
async function between(context, game) {
  game.engine("export", "main.lua", "--web", "--out", "site");
  return median(async () => {
    const page = await context.newPage();
    const times = [];
    const heard = page.waitForEvent("console", () => times.push(performance.now()) === 2);
    await page.goto(game.url("site/"));
    await heard;
    await page.close();
    return times[1] - times[0];
  });
}

const SMALL_WINDOW = { viewport: { width: 800, height: 600 } };

test("a page's size and start", async (t) => {
  const context = await visitor(t, SMALL_WINDOW);
  const boules = project();
  const [playX, playY] = boulesLayout().play;
  boules.engine("export", "boules", "--web", "--out", "site");
  const gzipped = (name) => gzipSync(readFileSync(boules.path(`site/${name}`))).length;
  const size = readdirSync(boules.path("site")).reduce((sum, name) => sum + gzipped(name), 0);
  const start = await median(async () => {
    const before = performance.now();
    const tab = await Tab.open(context, boules.url("site/"));
    await tab.shows([playX - 50, playY], ACCENT);
    const time = performance.now() - before;
    await tab.page.close();
    return time;
  });
  console.log(`Boules: ${(size / 1e6).toFixed(2)} MB gzipped, and its menu in ${start} ms`);
});

/** In the page: notes when the first picture is shown, in milliseconds since the page was asked for. */
function noteFirstPicture() {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  window.firstPicture = new Promise((resolve) => {
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
      putImageData.apply(this, given);
      resolve(performance.now());
    };
  });
}

test("a page's start in a tab that is already open", async (t) => {
  const boules = project();
  boules.engine("export", "boules", "--web", "--out", "site");
  const start = await median(async () => {
    // A new visitor has nothing in any cache.
    const context = await visitor(t, SMALL_WINDOW);
    await context.addInitScript(noteFirstPicture);
    const page = await context.newPage();
    await page.waitForTimeout(SETTLING);
    await page.goto(boules.url("site/"));
    const time = await page.evaluate(() => window.firstPicture);
    await page.close();
    return time;
  });
  console.log(`Boules: its menu in ${start} ms`);
});

test("drawing", async (t) => {
  const context = await visitor(t, SMALL_WINDOW);
  const names = ["scene.lua", "things.lua", "sprite.png"];
  const files = Object.fromEntries(names.map((name) => [name, shipped(`scenes/${name}`)]));
  for (const scene of ["circles-1000", "circles-10000", "sprites-10000"]) {
    const main = `arg[1] = "${scene}" require "scene"
      timer.after(0.5, function() print "from" end) timer.after(2.5, function() print "to" end)`;
    console.log(`${scene}: 2 s of the game take ${await between(context, project({ ...files, "main.lua": main }))} ms`);
  }
});

test("Lua", async (t) => {
  const context = await visitor(t, SMALL_WINDOW);
  const fibonacci = (n) =>
    project({
      "main.lua": `local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
        timer.after(0.2, function() print "from" end)
        timer.after(0.4, function() print(fib(${n})) end)`,
    });
  const onDesktop = (game) =>
    median(() => {
      const before = performance.now();
      game.engine("run", "main.lua");
      return performance.now() - before;
    });
  // The same game with nothing to compute takes the time of the start and of the timers.
  const busy = fibonacci(33);
  const idle = fibonacci(1);
  const page = (await between(context, busy)) - (await between(context, idle));
  const desktop = (await onDesktop(busy)) - (await onDesktop(idle));
  console.log(`fib(33): ${page} ms, and ${desktop} ms on the desktop: ${(page / desktop).toFixed(1)} times as long`);
});

/** Notes in `rewinds` how long each takes, from the request for it to the tick that shows its end. */
function timeRewinds() {
  const post = Worker.prototype.postMessage;
  const started = new Map();
  let awaitsPanel = false;
  globalThis.rewinds = [];
  Worker.prototype.postMessage = function (message) {
    if (!started.has(this)) {
      started.set(this, undefined);
      this.addEventListener("message", ({ data }) => {
        if (data.answer?.panel) awaitsPanel = false;
        if (awaitsPanel || started.get(this) === undefined || data.answer?.tick?.catching_up !== false) return;
        globalThis.rewinds.push(performance.now() - started.get(this));
        started.set(this, undefined);
      });
    }
    const { tick, panel } = message.request ?? {};
    const seeks = panel?.controls.some((control) => control.seek !== undefined);
    // A tick that was asked for earlier knows nothing of it.
    awaitsPanel ||= seeks;
    if (seeks || tick?.inputs.some((input) => input.key_down?.key === "ArrowLeft")) {
      started.set(this, performance.now());
    }
    post.call(this, message);
  };
}

async function rewindTime(page, ask) {
  await page.evaluate(() => globalThis.rewinds.splice(0));
  await ask();
  return (await page.waitForFunction(() => globalThis.rewinds[0], null, { timeout: 0, polling: 100 })).jsonValue();
}

function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms`;
}

test("rewinding by a second", async (t) => {
  // As many things as make a step last 5 ms at least, here.
  const game = project({ "main.lua": `arg[1] = 3600 ${shipped("swarm.lua")}` });
  game.engine("export", "main.lua", "--web", "--out", "site");
  const context = await visitor(t);
  await context.addInitScript(timeRewinds);
  const tab = await Tab.open(context, game.url("site/"));
  const times = [];
  await tab.page.waitForTimeout(30_000);
  await tab.page.keyboard.press("F3");
  await tab.page.keyboard.press("F10");
  while (times.length < 21) {
    times.push(await rewindTime(tab.page, () => tab.page.keyboard.press("ArrowLeft")));
    await tab.page.keyboard.press("F7");
    await tab.page.waitForTimeout(3000);
  }
  await tab.shot("swarm");
  console.log(`the swarm, going back one second: ${summary(times)}`);
});

// `cargo bench -- rewind-hour` leaves this recording.
test("rewinding in an hour of Boules", async (t) => {
  const workshop = project();
  workshop.engine("export", "--workshop", "--out", "site");
  const context = await visitor(t);
  await context.addInitScript(timeRewinds);
  const tab = await Tab.open(context, workshop.url("site/"));
  const buffer = readFileSync(new URL("../target/tmp/boules-hour.replay", import.meta.url));
  await tab.page.locator("[type=file]").setInputFiles({ name: "hour.replay", buffer, mimeType: "" });
  await tab.page.waitForTimeout(5000);
  const timeline = tab.page.getByLabel("Time in the run");
  if (!(await timeline.isVisible())) await tab.page.getByRole("button", { name: "Panel" }).click();
  const steps = await until(
    () => "the timeline",
    async () => Number(await timeline.getAttribute("max")),
  );
  const seek = (share) => rewindTime(tab.page, () => timeline.fill(String(Math.round(share * steps))));
  const first = await seek(0.995);
  const times = [];
  while (times.length < 51) times.push(await seek(0.01 + ((0.618034 * times.length) % 0.98)));
  await tab.shot("hour");
  console.log(`an hour of Boules: played in ${(first / 1000).toFixed(0)} s; reaching any point: ${summary(times)}`);
});
