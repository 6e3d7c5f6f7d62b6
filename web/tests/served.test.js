// The pages that the engine serves: the workshop on a real folder, and a game where there is no window.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import test from "node:test";
import { importModules } from "./modules.js";
import { serve } from "./serving.js";
import { project, Tab, until, visitor } from "./support.js";

const IN_BROWSER = { ENGINE_RENDERER: "browser" };
const MIDDLE = [400, 300];

const press = (tab, name) => tab.page.getByRole("button", { name, exact: true }).click();
const sees = (tab, text) => tab.page.getByText(text).first().waitFor();
const hasCode = (tab, text) => tab.page.locator(".cm-content").getByText(text).first().waitFor();
const listed = (tab, path) => tab.page.locator(`#files [value="${path}"]`);
const painting = (colour) => `function draw()\n  gfx.clear("${colour}")\nend\n`;

async function append(tab, text) {
  await tab.page.locator(".cm-content").press("Control+End");
  await tab.page.keyboard.insertText(text);
}

function holds(folder, path, expected) {
  const read = () => (existsSync(folder.path(path)) ? readFileSync(folder.path(path), "latin1") : "no file");
  return until(
    () => `${expected} in ${path}, which has ${read()}`,
    () => (expected instanceof RegExp ? expected.test(read()) : read() === expected),
  );
}

test("a text keeps its encoding and its line ends", async () => {
  const { savedLike } = await importModules(".", ["text"]);
  const latin = (text) => Buffer.from(text, "latin1");
  const wide = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
  for (const [before, edited, expected] of [
    ["a\r\nb\r\n", "a\nx\nb\n", "a\r\nx\r\nb\r\n"],
    ["a\rb", "a\nb\n", "a\rb\r"],
    ["a\nb\r\nc\r\nd\ne\r\n", "a\nb\nx\nc\nd\ne\n", "a\nb\r\nx\r\nc\r\nd\ne\r\n"],
    ["a\nb\r\nc\r\n", "é\nb\nc\n", "é\nb\r\nc\r\n"],
    ["", "a\n", "a\n"],
    ["\ufeffa\n", "é\n", "\ufeffé\n"],
    [wide("a\r\n"), "😀\n", wide("😀\r\n")],
    [wide("a\n").swap16(), "é\n", wide("é\n").swap16()],
    [latin("é\r\n"), "été\n", latin("été\r\n")],
    [latin("é\n"), "é😀\n", "é😀\n"],
  ]) {
    assert.deepEqual(Buffer.from(savedLike(Buffer.from(before), edited)), Buffer.from(expected));
  }
});

test("a save of an old copy is told from one that builds on the page's edits", async () => {
  const { undoes } = await importModules("served", ["overwriting"]);
  const isUndone = (...texts) => undoes(...texts.map((text) => Buffer.from(text)));
  assert.ok(isUndone("a\n", "a\nmine\n", "a\ntheirs\n"));
  assert.ok(!isUndone("a\n", "a\nmine\n", "a\nmine\ntheirs\n"));
  assert.ok(!isUndone("speed = 1\n", "speed = 2\n", "speed = 3\n"));
});

test("two edits of a text are joined if they are to lines apart, and never otherwise", async () => {
  const { merged } = await importModules("served", ["merging"]);
  const start = ["if a then", "  x()", "end", "", "if b then", "  x()", "end"];
  const saved = (lines, end) => Buffer.from(lines.join(end));
  for (const mine of start.keys()) {
    for (const theirs of start.keys()) {
      const edited = (...edits) => start.map((line, index) => new Map(edits).get(index) ?? line);
      const edits = [
        [mine, "mine"],
        [theirs, "theirs"],
      ];
      const both = merged(saved(start, "\n"), saved(edited(edits[0]), "\n"), saved(edited(edits[1]), "\r\n"));
      const expected = Math.abs(mine - theirs) > 1 ? edited(...edits).join("\r\n") : undefined;
      assert.equal(both && Buffer.from(both).toString(), expected);
    }
  }
});

test("the workshop and another editor share a folder, through clashes and a server that stops", async (t) => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const first = crlf(`-- \xe9t\xe9\n${painting("red")}`);
  const folder = project({ "game/main.lua": Buffer.from(first, "latin1"), "game/a.lua": "-- a\n", "game/b.lua": "" });
  const date = () => statSync(folder.path("game/main.lua")).mtimeMs;
  const written = date();
  let server = await serve(t, folder, ["edit", "game", "--no-browser"]);
  const context = await visitor(t);
  let tab = await Tab.open(context, server.url, [800, 600]);
  await tab.shows(MIDDLE, "#ff0000");
  await hasCode(tab, "-- été");
  assert.equal(date(), written);
  await append(tab, "-- typed\n");
  await holds(folder, "game/main.lua", `${first}-- typed\r\n`);

  // An editor that never saw that line saves, by a rename.
  folder.write("game/main.lua.tmp", crlf(`-- ete\n${painting("blue")}`));
  renameSync(folder.path("game/main.lua.tmp"), folder.path("game/main.lua"));
  await tab.shows(MIDDLE, "#0000ff");
  await sees(tab, "without what you had typed here");
  await press(tab, "Bring mine back");
  await holds(folder, "game/main.lua", /-- typed\r\n$/);
  await listed(tab, "a.lua").click();
  renameSync(folder.path("game/a.lua"), folder.path("game/c.lua"));
  await tab.page.locator("#code .path", { hasText: "c.lua" }).waitFor();
  await listed(tab, "a.lua").waitFor({ state: "hidden" });

  chmodSync(folder.path("game/c.lua"), 0o444);
  await append(tab, "-- refused\n");
  await sees(tab, "Cannot write c.lua");
  await press(tab, "Give up the change");
  await sees(tab, /^on disk$/);
  assert.equal(await tab.page.locator(".banners").textContent(), "");

  await server.stop();
  await sees(tab, "The engine no longer answers");
  await listed(tab, "main.lua").click();
  await append(tab, "-- below\n");
  folder.write("game/main.lua", `-- above\r\n${readFileSync(folder.path("game/main.lua"), "latin1")}`);
  await listed(tab, "c.lua").click();
  await append(tab, "-- kept\n");
  rmSync(folder.path("game/c.lua"));
  await listed(tab, "b.lua").click();
  await append(tab, "-- mine\n");
  folder.write("game/b.lua", "-- theirs\n");
  await sees(tab, "not on disk");
  await tab.shot("edit-gone");
  server = await serve(t, folder, ["edit", "game", "--no-browser"]);
  await holds(folder, "game/main.lua", /^-- above\r\n.*-- below\r\n$/s);
  await holds(folder, "game/c.lua", "-- a\n-- kept\n");
  await holds(folder, "game/clashes/b.lua", "-- mine\n");
  await holds(folder, "game/b.lua", "-- theirs\n");
  await hasCode(tab, "-- theirs");
  await sees(tab, "c.lua was deleted or renamed elsewhere");
  await tab.shot("edit-clash");
  await press(tab, "Swap the two");
  await holds(folder, "game/b.lua", "-- mine\n");
  await holds(folder, "game/clashes/b.lua", "-- theirs\n");

  // What was typed while the server was away outlives the page too.
  await server.stop();
  await append(tab, "-- later\n");
  await sees(tab, "not on disk");
  await tab.page.close();
  server = await serve(t, folder, ["edit", "game", "--no-browser"]);
  tab = await Tab.open(context, server.url, [800, 600]);
  await holds(folder, "game/b.lua", "-- mine\n-- later\n");
  const other = await Tab.open(context, server.url, [800, 600]);
  await append(other, "-- second tab\n");
  await hasCode(tab, "-- second tab");
  assert.deepEqual(readdirSync(folder.path("game")).sort(), ["b.lua", "c.lua", "clashes", "main.lua"]);
});

test("an empty folder becomes a game that is named after it", async (t) => {
  const folder = project();
  const server = await serve(t, folder, ["edit", "Space race", "--no-browser"]);
  const tab = await Tab.open(await visitor(t), server.url);
  await sees(tab, "This folder has no game yet");
  await tab.shot("edit-empty");
  await press(tab, "Create");
  await hasCode(tab, '"Space race"');
  await sees(tab, /^on disk$/);
  await holds(folder, "Space race/Space_race.lua", /name = "Space_race"/);
  assert.match(folder.engine("test", "Space race"), /[1-9] passed, 0 failed/);
});

test("a course has the same progress as under engine learn", async (t) => {
  const folder = project();
  folder.engine("learn", "lua");
  const server = await serve(t, folder, ["edit", "--no-browser"]);
  const tab = await Tab.open(await visitor(t), server.url);
  await sees(tab, "A hint");
  folder.write("lua/ex1.lua", readFileSync(new URL("../../courses/lua/solution/lua/ex1.lua", import.meta.url)));
  await holds(folder, ".progress/lua.yaml", /done:\s+- /);
  assert.match(folder.engine("learn", "lua"), /exercise 2 of/);
});

test("a game with no window takes its options, reloads on a save, and keeps its saves on the disk", async (t) => {
  const start = `engine.game { name = "counter", title = "Counter" }
    store.save("runs", (store.load "runs" or 0) + 1)
    print("run", store.load "runs", arg[1])
  `;
  const folder = project({ "game/main.lua": start + painting("red") });
  folder.engine("run", "game", "--frames", "1");
  const server = await serve(t, folder, ["play", "game", "--", "hello"], IN_BROWSER);
  const tab = await Tab.open(await visitor(t), server.url, [800, 600]);
  await tab.shows(MIDDLE, "#ff0000");
  await server.prints("run\t2\thello");
  await holds(folder, ".home/engine/counter/runs.yaml", /value: 2/);
  folder.write("game/main.lua", start + painting("blue"));
  await tab.shows(MIDDLE, "#0000ff");
});
