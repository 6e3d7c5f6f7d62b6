import assert from "node:assert/strict";
import test from "node:test";
import { boulesLayout, CHROMIUM_ONLY, ORANGE, PHONE, project, SKY, Tab, until, visitor } from "./support.js";

/** The canvas of an upright phone, above the page's bar. */
const CANVAS = [390, 676];

function exported(source) {
  const game = project({ "main.lua": source });
  game.engine("export", "main.lua", "--web", "--out", "site");
  return game.url("site/");
}

async function middleOf(page, name) {
  const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** What the browser has stored for a game's page. */
function stored(page) {
  return page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("engine"));
    const rows = await result(database.transaction("files").objectStore("files").getAll());
    database.close();
    return rows.map(({ bytes }) => new TextDecoder().decode(bytes)).join("");
  });
}

test("a game's keys appear under it, and a thumb slides over them while another presses", CHROMIUM_ONLY, async (t) => {
  const url = exported(`function update() input.axis("left", "right") input.down "key_e" end
    function key_pressed(key) print("down " .. key, key == "space") end
    function key_released(key) print("up " .. key) end
    function quit_requested() return true end
    function draw() gfx.clear "blue" end`);
  const tab = await Tab.open(await visitor(t, PHONE), url, [800, 600]);
  const { page } = tab;
  await page.getByRole("button", { name: "Space" }).waitFor();
  assert.deepEqual(await page.locator(".pad button").allTextContents(), ["←", "→", "Space", "E"]);
  const canvas = await page.locator(".stage canvas").boundingBox();
  assert.ok(canvas.y + canvas.height <= (await page.locator(".pad").boundingBox()).y);
  await tab.shot("keys");

  const raw = await page.context().newCDPSession(page);
  const thumb = async (name) => ({ id: 1, ...(await middleOf(page, name)) });
  const other = { id: 2, ...(await middleOf(page, "E")) };
  for (const [type, touchPoints, printed] of [
    ["touchStart", [await thumb("→")], "down right"],
    ["touchStart", [await thumb("→"), other], "down e"],
    ["touchMove", [await thumb("←"), other], "up right\ndown left"],
    ["touchEnd", [], "up e"],
  ]) {
    await raw.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.prints(printed);
  }
  await tab.prints("up left");

  // It guards its window, and keeps nothing.
  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
});

test("a tap on a field opens the keyboard, which keeps no secret and hides no field", CHROMIUM_ONLY, async (t) => {
  const url = exported(`ui.responsive()
    local word = ""
    function draw()
      gfx.clear "blue"
      if not word then return end
      local entered
      word, entered = ui.field(word, { x = 20, y = 500, width = 300, hidden = true })
      if entered then print("word " .. word) word = nil end
    end`);
  const tab = await Tab.open(await visitor(t, PHONE), url, CANVAS);
  const { page } = tab;
  const input = page.locator(".screen input");
  const state = () => input.evaluate(({ inputMode, type, value }) => [inputMode, type, value.trim()].join(" "));
  await tab.shows([100, 520], "#0f1220");
  await tab.click([100, 100], "tap");
  assert.equal(await state(), "none text ");
  await tab.click([100, 520], "tap");
  await until(
    () => "a secret input",
    async () => (await state()) === "text password ",
  );

  await page.setViewportSize({ width: 390, height: 400 });
  const fieldBottom = async () => (await page.locator(".stage canvas").boundingBox()).y + 546;
  await until(
    () => "the field above the keyboard",
    async () => (await fieldBottom()) < 356,
  );
  await tab.shot("keyboard");
  const raw = await page.context().newCDPSession(page);
  await raw.send("Input.imeSetComposition", { text: "kayak", selectionStart: 5, selectionEnd: 5 });
  await page.keyboard.press("Enter");
  await tab.prints("word kayak\n");
  await until(
    () => "an empty input",
    async () => (await state()) === "none text ",
  );
  assert.equal((await page.locator(".stage canvas").boundingBox()).y, 0);
});

test("a match goes on in a new tab, and the old one no longer saves over it unasked", CHROMIUM_ONLY, async (t) => {
  const game = project();
  game.engine("export", "boules", "--web", "--out", "site");
  const boules = boulesLayout(CANVAS);
  const context = await visitor(t, PHONE);
  const first = await Tab.open(context, game.url("site/"), CANVAS);
  await first.startMatch(boules, "tap");
  await first.click(boules.at(200, 400), "tap");
  await until(
    () => "the move to be kept",
    async () => (await stored(first.page)).includes("turns_played: 1"),
  );
  assert.equal(await first.page.locator(".pad").isVisible(), false);
  assert.equal(await first.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), true);

  // The first tab is told nothing, as when a phone ends it.
  const second = await Tab.open(context, game.url("site/"), CANVAS);
  await second.resumeMatch(boules);
  await second.shows(boules.at(215, 420), ORANGE);
  await second.click(boules.at(600, 400), "tap");
  await until(
    () => "the next move",
    async () => (await stored(second.page)).includes("turns_played: 2"),
  );
  await second.page.close();
  await first.shot("other-tab");
  await first.page.getByRole("button", { name: "Start from that save" }).tap();
  await first.resumeMatch(boules);
  await first.shows(boules.at(615, 420), SKY);
});

test(
  "a page says that it is loading until it has a picture, and without scripts what it needs",
  CHROMIUM_ONLY,
  async (t) => {
    const url = exported("function draw() gfx.clear 'blue' end");
    const context = await visitor(t, PHONE);
    await context.addInitScript(() => {
      window.wasBlank = false;
      const look = () => {
        const canvas = document.querySelector(".stage canvas");
        const hasPicture = canvas?.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0;
        // biome-ignore lint/performance/useDomNodeTextContent: only the text that is in sight counts.
        if (canvas && !hasPicture && !document.body.innerText.includes("Loading")) window.wasBlank = true;
      };
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
    const tab = await Tab.open(context, url, [800, 600]);
    await tab.shows([400, 300], "#0000ff");
    assert.equal(await tab.page.evaluate("wasBlank"), false);
    await tab.page.close();

    const unscripted = await Tab.open(await visitor(t, { ...PHONE, javaScriptEnabled: false }), url);
    assert.equal(await unscripted.page.getByText("must be opened at a web address").isVisible(), true);
    assert.equal(await unscripted.page.locator("#loading").isVisible(), false);
  },
);
