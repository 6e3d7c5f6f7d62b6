// The page that `engine trace` writes, opened from a disk.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, project, Tab, visitor } from "./support.js";

const PROGRAM = `local row = { " ", " " }
local board = { row, row }
local hero = { name = "<b>Ada</b>", x = 100 }
local function double(n)
  return 2 * n
end
local total = 0
for i = 1, 3 do
  total = total + double(i)
  print(total)
end
board[1][2] = "X"
function draw()
  gfx.rect(0, 0, 400, 400, "navy")
  gfx.circle(hero.x, 100, 60, "gold")
  gfx.text(hero.name, 420, 20)
end
`;

async function traced(t, device) {
  const folder = project({ "main.lua": PROGRAM });
  folder.engine("trace", "main.lua", "--out", "page.html");
  const tab = await Tab.open(await visitor(t, device), pathToFileURL(folder.path("page.html")).href, [800, 600]);
  tab.canvas = "canvas";
  return { tab, page: tab.page, lines: JSON.parse(folder.engine("trace", "main.lua", "--json")) };
}

const current = async (page) => Number(await page.locator(".current > button").textContent());

async function typeCondition(page, text) {
  await page.getByLabel("Condition").press("Control+a");
  await page.keyboard.type(text);
}

async function walk(page, keys) {
  const lines = [];
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    lines.push(await current(page));
  }
  return lines.join(" ");
}

test("it steps in, over, out and back, through the lines of the JSON", async (t) => {
  const { page, lines } = await traced(t);
  const seen = [];
  for (let moments = Number(await page.getByRole("slider").getAttribute("max")); moments > 0; moments--) {
    if ((await page.locator("footer").textContent()).includes("about to run")) seen.push(await current(page));
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(
    seen,
    lines.map(({ line }) => line),
  );
  await page.getByRole("slider").fill("6");
  assert.equal(await walk(page, "ArrowDown ArrowUp ArrowRight o ArrowRight ArrowLeft Home"), "10 9 5 5 10 5 1");
});

test("a condition stops it, a value and a shape lead to their lines, and one table is marked as one", async (t) => {
  const { tab, page } = await traced(t);
  await page.getByRole("button", { name: "10", exact: true }).click();
  for (const [condition, printed] of [
    ["i == 3", "2\n6\n"],
    ["not (total <= 2 or #board ~= 2) and board[1][2] .. \"\" == ' ' and -2 ^ 2 == -4", "2\n"],
    ["nothing.x == 1 or true", "2\n6\n12\n"],
    ["hero.x // 30 % 2 == 1 and board[2] == row", "Nothing printed yet."],
  ]) {
    await typeCondition(page, condition);
    await walk(page, "Enter Home Enter");
    assert.equal(await page.locator("#printed").textContent(), printed, condition);
  }
  await typeCondition(page, "double(i) == 2");
  await page.keyboard.press("Enter");
  await page.getByText("with no call").waitFor();

  await page.getByRole("slider").fill("22");
  assert.equal(await current(page), 17);
  assert.deepEqual(await page.locator(".mark").allTextContents(), ["#1", "#1", "#1"]);
  assert.deepEqual(await page.locator(".value.new").allTextContents(), ['"X"', '"X"', '"X"']);
  await page.getByRole("button", { name: '"<b>Ada</b>"' }).waitFor();
  await tab.shot("trace");
  await page.locator(".value.new").first().click();
  assert.equal(await current(page), 12);

  await page.keyboard.press("End");
  await tab.shows([100, 100], "#ffd700");
  await tab.click([100, 100]);
  assert.equal(await current(page), 15);
  await tab.shows([100, 100], "#000080");
});

test("it fits a phone", async (t) => {
  const { tab, page } = await traced(t, PHONE);
  await page.getByRole("button", { name: "End", exact: true }).tap();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await tab.shot("trace-phone");
});
