import assert from "node:assert/strict";
import test from "node:test";
import { CHROMIUM_ONLY, PHONE, project, Tab, until, visitor } from "./support.js";

/** Exports a script that paints the screen blue, and opens it. */
async function play(t, source, device, prepare = () => {}) {
  const [game, context] = [project({ "main.lua": source }), await visitor(t, device)];
  game.engine("export", "main.lua", "--web", "--out", "site");
  await prepare(context);
  const tab = await Tab.open(context, game.url("site/"), [800, 600]);
  await tab.shows([5, 595], "#0000ff");
  return Object.assign(tab, { game });
}

const BLUE = 'function draw() gfx.clear "blue" end';

function mockPads() {
  window.pads = [null, null, null, null];
  navigator.getGamepads = () => window.pads;
}

/** `held` are buttons of the standard mapping. With none at all, the pad is unplugged. */
function setPad(tab, index, held, axes = [0, 0, 0, 0]) {
  const buttons = held && Array.from({ length: 17 }, (_, button) => ({ pressed: held.includes(button) }));
  const pad = held ? { index, buttons, axes, mapping: "standard", connected: true } : null;
  return tab.page.evaluate(([index, pad]) => window.pads.splice(index, 1, pad), [index, pad]);
}

test("pads are keys, then pads; they come and go; and their replay plays on the desktop", async (t) => {
  const source = `local asks, last
    function key_pressed(key) print("key " .. key) asks = asks or key == "enter" end
    function update()
      local line = ""
      for number = 1, asks and 2 or 0 do
        local pad = input.pad(number)
        line = line .. (pad and ("[%s %s %s]"):format(pad:down "x", pad:stick "right") or "[]")
      end
      if line ~= last then print(line) end
      last = line
    end ${BLUE}`;
  const tab = await play(t, source, undefined, (context) => context.addInitScript(mockPads));
  for (const [held, axes, printed] of [
    [[0], undefined, "key space"],
    [[], [-1, 0, 0.1, 0], "key left"],
    [[9], undefined, "key enter\n[false 0.0 0.0][]"],
  ]) {
    await setPad(tab, 2, held, axes);
    await tab.prints(printed);
  }
  await setPad(tab, 0, [2], [0, 0, 0, 0.6]);
  await tab.prints("[false 0.0 0.0][true 0.0 0.5]");
  await setPad(tab, 2, null);
  await tab.prints("[][true 0.0 0.5]");
  const { bytes } = await tab.download(() => tab.page.keyboard.press("F2"));
  tab.game.write("page.replay", bytes);
  assert.match(tab.game.engine("replay", "page.replay", "--headless"), /key left\n[\s\S]*\[\]\[true 0.0 0.5\]\n$/);
});

test("a pad alone puts the licences away, and starts a game again that has ended", async (t) => {
  const source = `print "started" function key_pressed() engine.quit() end ${BLUE}`;
  const tab = await play(t, source, undefined, (context) => context.addInitScript(mockPads));
  await setPad(tab, 0, [0]);
  await tab.page.getByText("Start again").waitFor();
  assert.equal(await tab.page.locator(".to-licences").count(), 0);
  await setPad(tab, 0, []);
  await tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await setPad(tab, 0, [9]);
  await tab.prints("started\nstarted");
});

test("a page that is refused the pads still plays", async (t) => {
  const refuse = () => {
    navigator.getGamepads = () => {
      throw new DOMException("refused", "SecurityError");
    };
  };
  await play(t, BLUE, undefined, (context) => context.addInitScript(refuse));
});

test("three fingers are followed, and only the first is the mouse", CHROMIUM_ONLY, async (t) => {
  const source = `local last
    function mouse_pressed() print "press" end
    function mouse_released() print "release" end
    function update()
      local line = "fingers"
      for _, finger in ipairs(input.touches()) do line = line .. (" %d@%.0f"):format(finger.id, finger.x / 100) end
      if line ~= last then print(line) end
      last = line
    end ${BLUE}`;
  const tab = await play(t, source, PHONE);
  const raw = await tab.page.context().newCDPSession(tab.page);
  const box = await tab.page.locator("canvas").boundingBox();
  const point = ([id, x]) => ({ id, x: box.x + (x * box.width) / 800, y: box.y + box.height / 2 });
  for (const [type, fingers, printed] of [
    ["touchStart", [[5, 100]], "fingers 1@1\n"],
    ["touchStart", [[6, 400]], "fingers 1@1 2@4\n"],
    ["touchStart", [[7, 700]], "fingers 1@1 2@4 3@7\n"],
    ["touchMove", [[6, 500]], "fingers 1@1 2@5 3@7\n"],
    ["touchEnd", [[5, 100]], "fingers 2@5 3@7\n"],
    ["touchCancel", [], "3@7\nfingers\n"],
  ]) {
    await raw.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(point) });
    await tab.prints(printed);
  }
  assert.deepEqual(tab.logged.match(/press|release/g), ["press", "release"]);
});

test("a field cuts to the clipboard and pastes from it, on a Russian keyboard too", CHROMIUM_ONLY, async (t) => {
  const source = `local name = "Zoé"
    input.cursor(false)
    function key_pressed(key) print("key " .. key) end
    function key_released(key) print("up " .. key) end
    function draw()
      gfx.clear "blue"
      local typed = ui.field(name, { focus = true })
      if typed ~= name then print("now <" .. typed .. ">") end
      name = typed
    end`;
  const allow = (context) => context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const tab = await play(t, source, undefined, allow);
  const { keyboard } = tab.page;
  const raw = await tab.page.context().newCDPSession(tab.page);
  await keyboard.down("Control");
  for (const [key, code] of [
    ["ф", "KeyA"],
    ["ч", "KeyX"],
  ]) {
    for (const type of ["keyDown", "keyUp"])
      await raw.send("Input.dispatchKeyEvent", { type, key, code, modifiers: 2 });
  }
  await keyboard.up("Control");
  await tab.prints("now <>");
  await tab.prints("key x");
  await until(
    () => "the clipboard",
    async () => (await tab.page.evaluate(() => navigator.clipboard.readText())) === "Zoé",
  );
  await tab.page.evaluate(() => navigator.clipboard.writeText("<b>one\ntwo"));
  await keyboard.press("Control+v");
  await tab.prints("now <<b>one two>");
  await keyboard.press("Shift+Insert");
  await tab.prints("now <<b>one two<b>one two>");
  assert.equal(await tab.page.locator("canvas").evaluate((canvas) => canvas.style.cursor), "none");

  await keyboard.down("ShiftLeft");
  await keyboard.down("ShiftRight");
  await keyboard.up("ShiftLeft");
  await keyboard.press("Tab");
  await keyboard.up("ShiftRight");
  await tab.prints("key shift\nkey shift\nkey tab\nup tab\nup shift\n");
});
