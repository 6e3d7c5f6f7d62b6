// The marking page of `engine grade --open`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "./accessibility.js";
import { serve } from "./serving.js";
import { project, until, visitor } from "./support.js";

const RIGHT = 'print "<b>ready"\nreturn {\n  sum = function(a, b) return a + b end,\n}\n';
const FILES = {
  "course/course.yaml": "title: Sums\nexercises: [{ name: sum, file: sum.lua, play: sum.lua, task: Add. }]",
  "course/start/sum.lua": "return {}",
  "course/checks/sum.lua": "local own = play():module 'sum' test('adds', function() expect(own.sum(1, 2), 3) end)",
  "course/rubric.yaml": `groups:
    - { title: All, criteria: [{ title: works, points: 6, measure: specified }, { title: oral, points: 4 }] }`,
  "class/Ada + Alan/sum.lua": RIGHT,
  "class/Zoé <i>/sum.lua": RIGHT.replace(" end", ""),
};
const COMMAND = ["grade", "course", "class", "--out", "out", "--time-limit", "60"];

async function open(t) {
  const school = project(FILES);
  const start = () => serve(t, school, [...COMMAND, "--open", "--no-browser"]);
  const server = await start();
  const page = await (await visitor(t)).newPage();
  await page.goto(server.url);
  await page.getByText("return a + b end").waitFor();
  const read = (name) => readFileSync(school.path(`out/${name}`), "utf8");
  const holds = (name, text) =>
    until(
      () => `${text} in ${read(name)}`,
      () => read(name).includes(text),
    );
  const keys = async (...all) => {
    for (const key of all) await (/^[A-Z]\w+$/.test(key) ? page.keyboard.press(key) : page.keyboard.type(key));
  };
  return { school, server, start, page, read, holds, keys };
}

test("a class is marked by keyboard, through a restart and a new hand-in", async (t) => {
  const { school, server, start, page, read, holds, keys } = await open(t);
  await keys("3,5", "Tab", "spoke well", "Enter");
  await holds("marks.yaml", "spoke well");
  await keys("F2", "Tab", "Tab", "ArrowDown", "ArrowDown", "Enter", "short & clear", "Enter");
  await holds("marks.yaml", "short & clear");
  await assertAccessible(page, "by pupil");

  await keys("F2", "PageDown");
  assert.equal(await page.getByLabel("oral", { exact: true }).inputValue(), "3.5");
  await page.getByLabel("Also mark Ada").uncheck();
  await page.getByLabel("works", { exact: true }).focus();
  await keys("7", "PageDown");
  await page.getByText("Not saved: it must be a number from 0 to 6.").waitFor();
  await keys("Backspace", "5", "Enter");
  await page.getByText("The machine gives 6.").waitFor();

  await page.getByLabel("Way of marking").selectOption("By criterion");
  await keys("PageDown");
  await page.getByRole("heading", { name: "Zoé <i>" }).waitFor();
  await server.stop();
  await keys("+");
  await page.getByText(/Not saved · Zoé <i> · The engine does not answer/).waitFor();
  await assertAccessible(page, "by criterion");
  school.write("class/Ada + Alan/sum.lua", `-- Later.\n${RIGHT}`);
  assert.equal((await start()).url, server.url);
  await page.getByText("Pupils marked: 3 of 3").waitFor();
  await page.getByLabel("Comment · Zoé <i>").focus();
  assert.deepEqual(await page.locator("#used option").evaluateAll((all) => all.map((one) => one.value)), [
    "spoke well",
  ]);

  await page.getByRole("button", { name: "Update the files" }).click();
  await holds("totals.txt", "Ada\t9.5\r\nAlan\t8.5\r\nZoé <i>\t4\r\n");
  assert.match(read("feedback/Alan.html"), /a \+ b end,\n<span class=comment>short &amp; clear</);
});

test("by criterion, a member's mark counts for their group, and replaces none that was typed", async (t) => {
  const { page, holds, keys } = await open(t);
  await page.getByLabel("Way of marking").selectOption("By criterion");
  await keys("PageDown", "3", "Enter");
  await page.getByText("As Ada.").waitFor();
  await keys("1", "Enter");
  await page.getByRole("button", { name: "Update the files" }).click();
  await holds("totals.txt", "Ada\t9\r\nAlan\t7\r\n");
});

test("a copy of a file that does not load is mended, tried and played", async (t) => {
  const { school, server, page, holds, keys } = await open(t);
  await keys("PageDown", "PageDown");
  await page.getByText(/DOES NOT LOAD: sum.lua:/).waitFor();
  await page.getByRole("tab", { name: "Mend a copy" }).click();
  await page.getByLabel("Copy of sum.lua").fill(RIGHT.replace("ready", "mended"));
  await page.keyboard.press("Control+Enter");
  await page.getByText("would give this copy 6, and gives the work as handed in 0").waitFor();
  await assertAccessible(page, "mending");
  await page.getByRole("button", { name: "Give these points" }).click();
  await holds("marks.yaml", "points: 6");
  assert.equal(readFileSync(school.path("class/Zoé <i>/sum.lua"), "utf8"), FILES["class/Zoé <i>/sum.lua"]);

  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Alike work" }).click();
  await (await opened).getByText("Works compared: 2.").waitFor();
  await page.bringToFront();

  await page.getByRole("tab", { name: "Play" }).click();
  const printed = page.waitForEvent("console", (message) => message.text() === "<b>mended");
  await page.getByRole("button", { name: "Start the mended copy" }).click();
  await printed;
  assert.equal(await page.frames()[1].evaluate(() => self.origin), "null");

  // What a frame with no origin would send.
  const body = JSON.stringify({ ask: "class" });
  const ask = new URL("ask", server.url);
  assert.equal((await fetch(ask, { method: "POST", body, headers: { origin: "null" } })).status, 403);
  const outside = JSON.stringify({ ask: "mend", pupil: "Ada", file: "../../marks.yaml", text: "" });
  assert.equal((await fetch(ask, { method: "POST", body: outside })).status, 422);
});
