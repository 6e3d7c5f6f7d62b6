// The workshop's tools: the console, the panel, tests, the reference, the panes, and a teacher's own course.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { CHROMIUM_ONLY, project, Tab, until, visitor } from "./support.js";

const COURSE = `version: 1
title: TITLE
file: calcul.lua
exercises:
  - { name: double, part: 1, task: Write double(n)., hints: [A product is written with *.] }
  - { name: triple, part: 2, task: Write triple(n). }`;
const course = (name) => ({
  [`${name}/course.yaml`]: COURSE.replace("TITLE", `The ${name} course`),
  [`${name}/start/calcul.lua`]: "function double(n) end function triple(n) end",
  [`${name}/checks/double.lua`]: "test('it doubles', function() expect(play('calcul'):module().double(2), 4) end)",
  [`${name}/checks/triple.lua`]: "test('it triples', function() expect(play('calcul'):module().triple(2), 6) end)",
});
const site = project({ ...course("first"), ...course("second") });
site.engine("export", "--workshop", "--course", "first", "--course", "second", "--out", "workshop");
const url = site.url("workshop/");

const COUNTER = `local hero = { steps = 0, bag = { "key" } }
print("start", math.random(1 << 40))
function update() hero.steps = hero.steps + 1 end
function draw() gfx.clear "blue" end`;

const press = (tab, name) => tab.page.getByRole("button", { name, exact: true }).click();
const sees = (tab, text) => tab.page.getByText(text).first().waitFor();
const tool = (tab, name) => tab.page.locator(`.tool-tabs [data-tool=${name}]`).click();
const focused = (tab) =>
  tab.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const width = async (tab, selector) => (await tab.page.locator(selector).boundingBox()).width;

async function paste(tab, text) {
  await tab.page.locator(".cm-content").press("Control+a");
  await tab.page.keyboard.insertText(text);
}

/** Waits until the text of an element matches, and returns it. */
async function reads(tab, selector, pattern) {
  let text;
  const matches = async () => {
    text = await tab.page.locator(selector).textContent();
    return pattern.test(text);
  };
  await until(() => `${pattern} in ${text}`, matches);
  return text;
}

test("a game is looked into, rewound, tested and read about, without leaving the page", async (t) => {
  const tab = await Tab.open(await visitor(t), `${url}#examples/shapes`, [800, 600]);
  const { page } = tab;
  await paste(tab, COUNTER);
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push(event), { capture: true });
  });
  await page.keyboard.press("Control+s");
  await page.keyboard.press("F5");
  const first = await reads(tab, ".console", /^start\t\d+\n$/);
  await page.locator(".console").press("F5");
  await reads(tab, ".console", new RegExp(`^(?!${first})start\\t\\d+\\n$`));
  const reaching = await page.evaluate(() =>
    window.keys.filter((event) => !event.defaultPrevented).map(({ key }) => key),
  );
  assert.deepEqual(reaching, ["Control"]);

  await page.keyboard.press("F3");
  await page.getByRole("treeitem", { name: /^hero/ }).click();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("treeitem", { name: /^steps = [1-9]/ }).waitFor();
  await press(tab, "Pause");
  await page.getByRole("button", { name: "Resume" }).waitFor();
  await page.getByLabel("Lua to run in the game").fill("hero.steps = 100000");
  await page.keyboard.press("Enter");
  await page.keyboard.press("F8");
  await page.getByRole("treeitem", { name: "steps = 100001" }).waitFor();
  await page.keyboard.insertText("oops()");
  await page.keyboard.press("Enter");
  await reads(tab, ".replies .wrong", /oops/);
  await tab.shot("panel");
  await press(tab, "Replay");
  site.write("run.replay", (await tab.download(() => press(tab, "Save a replay"))).bytes);
  assert.match(site.engine("replay", "run.replay", "--headless"), /start/);
  await page.getByLabel("Time in the run").press("Home");
  await reads(tab, ".timeline span", /^0:00\.0 /);
  await reads(tab, ".console", /^$/);
  await page.getByRole("button", { name: "Play from here" }).waitFor();
  await press(tab, "Restart");
  await tab.shows([400, 300], "#0000ff");

  await tool(tab, "tests");
  await press(tab, "Write a first test");
  await sees(tab, "2 passed, 0 failed");
  await paste(
    tab,
    `test("looks", function() play("shapes"):wait(0.1):expect_picture "blue.png" end)
    test("counts", function()
      expect(play("shapes"):run "hero.bag", { "sword" })
    end)`,
  );
  await sees(tab, "0 passed, 2 failed");
  await tab.shot("tests");
  await press(tab, "It is right: keep this picture");
  await sees(tab, "1 passed, 1 failed");
  await press(tab, "shapes.lua");
  await press(tab, "shapes_test.lua:3");
  await reads(tab, ".cm-activeLine", /"sword"/);

  await page.keyboard.press("F1");
  await reads(tab, ".entries details[open] b", /^expect\(/);
  await press(tab, "shapes.lua");
  await page.locator(".cm-content").press("Control+End");
  for (const _ of ' "blue" end') await page.keyboard.press("ArrowLeft");
  await reads(tab, ".entries details[open] b", /^gfx\.clear\(/);
  await tab.shot("reference");
  await page.getByLabel("Search the reference").fill("ELLIPSE gfx");
  await reads(tab, ".entries details:first-child b", /^gfx\.ellipse\(/);
  await page.getByLabel("Module").selectOption("store");
  await reads(tab, ".entries details:first-of-type b", /^store\./);

  await paste(tab, "print(('Hi %s'):format(ask 'Name? '))");
  await press(tab, "Run this file");
  await reads(tab, ".console", /^Name\? $/);
  await page.keyboard.type("Ada\n");
  await reads(tab, ".console", /Hi Ada/);
});

test("Morpion plays in the console, and the panes keep the sizes that they are given", async (t) => {
  const tab = await Tab.open(
    await visitor(t, { viewport: { width: 1366, height: 768 }, locale: "fr" }),
    `${url}#morpion`,
  );
  const { page } = tab;
  await page.getByLabel("Ce qui se joue").selectOption("En console");
  await reads(tab, ".console", /ligne/i);
  await page.locator(".stage canvas").click();
  await page.keyboard.type("2\n3\n");
  await reads(tab, ".console", / \| \|X/);
  await tab.shot("console-version");

  const before = await width(tab, "#game");
  const bar = page.getByRole("separator", { name: "Taille du jeu" });
  const { x, y } = await bar.boundingBox();
  await page.mouse.move(x + 2, y + 100);
  await page.mouse.down();
  await page.mouse.move(x - 98, y + 100);
  await page.mouse.up();
  assert.equal(Math.round((await width(tab, "#game")) - before), 100);
  await bar.press("ArrowLeft");
  const chosen = await width(tab, "#game");
  assert.ok(chosen > before + 120);
  await page.reload();
  await until(
    () => "the size that was chosen",
    async () => Math.abs((await width(tab, "#game")) - chosen) < 1,
  );
  await bar.press("Enter");
  const heights = await page.locator(".cm-line").evaluateAll((lines) => lines.map((line) => line.clientHeight));
  assert.ok(Math.max(...heights) < 1.5 * Math.min(...heights), "a line of the starter wraps");
  await press(tab, "Agrandir");
  assert.ok((await width(tab, "#code")) > 1000);
});

test("the page opens on a teacher's course, whose work is graded and opens again as that course", async (t) => {
  const tab = await Tab.open(await visitor(t), url);
  const { page } = tab;
  await page.waitForURL(/#courses\/first$/);
  await page.evaluate(() => location.assign("#courses/second"));
  await reads(tab, "#project", /The second course/);
  await page.getByRole("button", { name: "A hint" }).press("Enter");
  await sees(tab, "A product is written");
  assert.equal(await focused(tab), "Exercise");
  await press(tab, "Line by line");
  await until(
    () => "the stepper's line, in a course that plays nothing",
    async () => (await tab.count("#57472d")) > 5000,
  );
  assert.deepEqual(await page.locator(".stage canvas").boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  await page.keyboard.press("Escape");
  await page.locator(".stepping").waitFor({ state: "detached" });
  await page.getByLabel("My part").evaluate((control) => control.focus());
  await page.getByLabel("My part").selectOption("Part 2");
  await sees(tab, "Write triple(n).");
  assert.match(await focused(tab), /Part 2/);
  await paste(tab, "function double(n) end function triple(n) return 3 * n end");
  await page.getByRole("button", { name: "calcul.lua", exact: true }).evaluate((control) => control.focus());
  await sees(tab, "your part is finished");
  assert.equal(await focused(tab), "calcul.lua");
  await tab.shot("own-course");

  await press(tab, "Save as zip");
  await page.getByLabel("Your full name").fill("Ada");
  const { bytes } = await tab.download(() => press(tab, "Download the zip"));
  site.write("class/Ada.zip", bytes);
  site.engine("grade", "second", "class", "--out", "marks", "--time-limit", "60");
  const report = readFileSync(site.path("marks/report.html"), "utf8");
  assert.equal(report.match(/<td class=good>✓/g).length, 1);
  assert.match(bytes.toString("latin1"), /\{"course":"second",[^}]*"version":1\}$/);

  // Both courses have the same file, so only its label tells which this work is on.
  const buffer = readFileSync(new URL("../../tests/formats/course-work-v1.zip", import.meta.url));
  await page.locator("[type=file]").setInputFiles({ name: "Ada.zip", buffer, mimeType: "" });
  await page.waitForURL(/#own\/Ada$/);
  await sees(tab, "Write triple(n).");
  await page.locator("#project").click();
  await sees(tab, "The second course · open now");
});

test("on an upright tablet, a finger gives the editor most of the page", CHROMIUM_ONLY, async (t) => {
  const context = await visitor(t, { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true });
  const { page } = await Tab.open(context, url);
  await page.locator(".results .failed").waitFor();
  const { y } = await page.getByRole("separator", { name: "Size of the game" }).boundingBox();
  const screen = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 410, y: y - 6 });
  await touch("touchMove", { x: 410, y: 1000 });
  await touch("touchEnd");
  await until(
    () => "a taller editor",
    async () => (await page.locator("#code").boundingBox()).height > 900,
  );
});
