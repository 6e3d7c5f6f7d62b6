// The workshop's editors, used as a pupil would: by mouse, by keyboard and by touch.
import assert from "node:assert/strict";
import test from "node:test";
import { encode } from "fast-png";
import { unzipSync } from "fflate";
import { IS_CHROMIUM } from "./browsers.js";
import { CHROMIUM_ONLY, PHONE, project, Tab, until, visitor } from "./support.js";

const site = project();
site.engine("export", "--workshop", "--out", "workshop");
/** A still picture, which costs little to keep running. */
const url = site.url("workshop/#examples/shapes");
const SIZE = [800, 600];
const [YELLOW, RED, WALL, NIGHT] = ["#ffc24b", "#e8403c", "#5f6ca8", "#191970"];

const named = (tab, name) => tab.page.getByRole("button", { name, exact: true });
const press = (tab, name) => named(tab, name).click();
const sees = (tab, text) => tab.page.getByText(text).first().waitFor();
const code = (tab) => tab.page.locator(".cm-content");
const linesOf = async (tab) => (await tab.page.locator(".cm-line").allTextContents()).join("\n");

async function keys(tab, names) {
  for (const name of names.split(" ")) await tab.page.keyboard.press(name);
}

async function paste(tab, text) {
  await code(tab).press("Control+a");
  await tab.page.keyboard.insertText(text);
}

async function holds(tab, wanted) {
  let text;
  await until(
    () => `${wanted} in ${text}`,
    async () => {
      text = await linesOf(tab);
      return wanted instanceof RegExp ? wanted.test(text) : text === wanted;
    },
  );
}

async function create(tab, kind) {
  await press(tab, "+ New file");
  await tab.page.locator(`input[value=${kind}]`).click();
  await press(tab, "Create");
  await tab.page.locator(".ed-desk").waitFor();
}

/** Where the middle of a cell of the editor's grid is on the page. */
async function cell(tab, [x, y]) {
  const canvas = tab.page.locator(".ed-canvas canvas[data-view]");
  await canvas.waitFor();
  // The grid is laid out when it is next painted.
  await tab.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const box = await canvas.boundingBox();
  const [left, top, width, height] = (await canvas.evaluate((one) => one.dataset.view)).split(",").map(Number);
  return [box.x + left + (x + 0.5) * width, box.y + top + (y + 0.5) * height];
}

async function drag(tab, from, to = from) {
  const [start, end] = [await cell(tab, from), await cell(tab, to)];
  await tab.page.mouse.move(...start);
  await tab.page.mouse.down();
  await tab.page.mouse.move(...end);
  await tab.page.mouse.up();
}

/** In the page: whether the red of a wall's outline shows. */
function hasOutline(canvas) {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xff707aff);
}

/** Sends the game as a link, and has a phone walk its hero from `start` to the wall on the right. */
async function playOnAPhone(t, tab, start) {
  await press(tab, "Share…");
  const link = await until(
    () => "the link",
    () => tab.page.getByLabel("Link", { exact: true }).inputValue(),
  );
  await press(tab, "Close");
  const context = await visitor(t, PHONE);
  await context.addInitScript(noteSounds);
  const phone = await Tab.open(context, link, SIZE);
  await phone.shows(start, RED);
  const { x, y, width, height } = await named(phone, "→").boundingBox();
  const screen = await context.newCDPSession(phone.page);
  const touch = (type, touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: x + width / 2, y: y + height / 2 }]);
  await phone.shows([745, start[1]], RED);
  await touch("touchEnd", []);
  await phone.page.waitForFunction(() => window.isGameHeard);
  await phone.shows([780, start[1]], WALL);
  await phone.shot("made-and-played");
  await named(phone, "Restart").tap();
  await phone.shows(start, RED);
  await phone.page.close();
}

/** In the page. The editors play sounds of one channel, and the game of two. */
function noteSounds() {
  const { start } = AudioBufferSourceNode.prototype;
  window.heard = [];
  AudioBufferSourceNode.prototype.start = function (...given) {
    const samples = this.buffer.getChannelData(0).slice(0, 4410);
    const rises = samples.filter((sample, index) => sample > 0 && samples[index - 1] <= 0).length;
    if (this.buffer.numberOfChannels === 2) window.isGameHeard = true;
    else window.heard.push({ seconds: this.buffer.duration, hertz: 10 * rises });
    start.apply(this, given);
  };
}

async function hears(tab, seconds, hertz) {
  let heard;
  await until(
    () => `${seconds} s at ${hertz} Hz in ${JSON.stringify(heard)}`,
    async () => {
      heard = await tab.page.evaluate(() => window.heard);
      return heard.some((one) => Math.abs(one.seconds - seconds) < 0.001 && Math.abs(one.hertz - hertz) <= 10);
    },
  );
}

test("a game gets a drawn hero, a map, a tune and a sound, follows each edit, and is played on a phone", async (t) => {
  const tab = await Tab.open(await visitor(t), url, SIZE);
  await paste(tab, 'function draw()\n  gfx.clear "midnightblue"\nend\n');

  await create(tab, "map");
  await press(tab, "Add to the game");
  await tab.shows([140, 300], "#ff6347");
  await press(tab, "world.yaml");
  await drag(tab, [8, 3], [10, 3]);
  await tab.shows([420, 140], WALL);
  await keys(tab, "Control+z");
  await tab.shows([340, 140], NIGHT);
  await tab.shot("map-editor");
  await press(tab, "things");
  await drag(tab, [3, 7], [5, 7]);
  await tab.shows([220, 300], "#ff6347");
  // The place is taken as this button is pressed, which draws it again.
  await tab.page.getByLabel("x", { exact: true }).fill("260");
  await press(tab, "Hide ground");
  await tab.shows([20, 20], NIGHT);
  await until(
    () => "the outline of the hidden walls",
    () => tab.page.locator(".ed-canvas canvas[data-view]").evaluate(hasOutline),
  );
  await press(tab, "Undo");
  await press(tab, "Undo");
  await press(tab, "Text");
  await code(tab).press("Control+End");
  await holds(tab, /name: start, x: 220, y: 300/);
  await tab.page.keyboard.insertText("size: 1");
  await press(tab, "Back to the editor");
  await sees(tab, "The YAML has a mistake near line 29");
  await keys(tab, "Control+z");
  await press(tab, "Back to the editor");

  // The sprite is drawn with the keyboard alone: a box from 0, 0 to 8, 8, which is then filled.
  await create(tab, "sprite");
  await keys(tab, "r");
  await tab.page.keyboard.down("Shift");
  await keys(tab, `${"ArrowRight ArrowDown ".repeat(7)}ArrowRight ArrowDown`);
  await tab.page.keyboard.up("Shift");
  await keys(tab, "ArrowLeft ArrowUp g Space");
  await press(tab, "Add to the game");
  await tab.shows([210, 290], YELLOW);
  await press(tab, "hero.png");
  await press(tab, "New frame");
  await press(tab, RED);
  await drag(tab, [0, 0]);
  await tab.shows([232, 312], RED);
  await tab.shows([232, 312], NIGHT);
  await tab.shot("sprite-editor");
  await press(tab, "Frame 1");
  await press(tab, "Delete the frame");
  await press(tab, "shapes.lua");
  await code(tab).press("Control+End");
  await holds(tab, /columns = 1, rows = 1,\n.*% 1 \+ 1/);

  await tab.page.evaluate(noteSounds);
  await create(tab, "tune");
  await press(tab, "Add to the game");
  // A page is silent until its game is clicked.
  await tab.click([400, 100]);
  await press(tab, "tune.lua");
  assert.equal(await tab.page.evaluate(() => window.isGameHeard === true), false);
  // Rows go down from b8, so this one is a4.
  await drag(tab, [0, 50], [2, 50]);
  await drag(tab, [4, 52]);
  await drag(tab, [4, 52]);
  await tab.shot("tune-editor");
  await press(tab, "Listen");
  await hears(tab, 4, 440);
  await press(tab, "Stop");
  await press(tab, "Text");
  await holds(tab, /a4:3\/2 -:5\/2\n +-:4\n/);
  // With no sound device, only Chromium runs the speakers' clock, which a game waits for.
  await until(
    () => "the game plays the new note",
    () => !IS_CHROMIUM || tab.page.evaluate(() => window.isGameHeard),
  );

  await create(tab, "sound");
  await press(tab, "Jump");
  await tab.page.getByLabel("Slide").press("Home");
  await press(tab, "Undo");
  assert.equal(await tab.page.getByLabel("Slide").evaluate((slider) => slider.value), "20");
  await tab.shot("sound-editor");
  await press(tab, "Blip");
  await hears(tab, 0.06, 530);
  await press(tab, "Add to the game");
  await holds(tab, /audio.play "assets\/sound.wav"/);
  await tab.shows([232, 312], RED);
  if (IS_CHROMIUM) await playOnAPhone(t, tab, [232, 312]);

  const photo = encode({ width: 2000, height: 1000, channels: 1, depth: 1, data: new Uint8Array(250_000) });
  await tab.page.locator("[type=file]").setInputFiles({ name: "photo.png", buffer: Buffer.from(photo), mimeType: "" });
  await sees(tab, "2000 × 1000 pixels is too large");
  await tab.page.locator(".editor img").waitFor();
});

test("the code gets only what was chosen, its values are dragged, and it follows another tab", async (t) => {
  const context = await visitor(t);
  const tab = await Tab.open(context, url, SIZE);
  const { mouse, keyboard } = tab.page;
  await paste(tab, "");
  await keyboard.type("timer.every(1, function()\nif a then\nending = 1\nelse\nb = 2\nend\nend)");
  await holds(tab, "timer.every(1, function()\n  if a then\n    ending = 1\n  else\n    b = 2\n  end\nend)");
  await paste(tab, "");
  await keyboard.type("a = total + i\nb = i");
  await keys(tab, "ArrowUp ArrowDown Enter");
  await keyboard.type("c = inp");
  await tab.page.getByRole("option", { name: "input.axis" }).waitFor();
  await keys(tab, "Enter");
  await holds(tab, "a = total + i\nb = i\nc = inp\n");
  await keys(tab, "Tab");
  await holds(tab, /\n {2}$/);
  const isInCode = () => tab.page.evaluate(() => document.activeElement.matches(".cm-content"));
  await keys(tab, "Escape Shift+Tab");
  assert.equal(await isInCode(), false);
  await keys(tab, "Tab");
  assert.equal(await isInCode(), true);
  await keys(tab, "Tab");
  assert.equal(await isInCode(), false);

  const script = (width, colour) => `function draw()\n  gfx.rect(0, 0, ${width}, 9-1, ${colour}) -- 7 "red"\nend`;
  await paste(tab, script(100, '"rouge"'));
  await tab.shows([90, 4], "#ff0000");
  const digits = await tab.page.locator(".cm-draggable", { hasText: "100" }).boundingBox();
  const [x, y] = [Math.round(digits.x) + 5, Math.round(digits.y) + 5];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + 80, y);
  await tab.shows([115, 4], "#ff0000");
  await mouse.move(x + 200, y);
  await mouse.up();
  await holds(tab, script(150, '"rouge"'));
  await keys(tab, "Control+z");
  await holds(tab, script(100, '"rouge"'));
  await mouse.click(x, y);
  await press(tab, "Increase");
  await keys(tab, "Control+Shift+ArrowUp Control+ArrowDown");
  await holds(tab, script(110, '"rouge"'));

  assert.equal(await tab.page.locator(".cm-swatch").count(), 1);
  await tab.page.locator(".cm-swatch").click();
  await press(tab, YELLOW);
  await tab.shows([90, 4], YELLOW);
  await tab.shot("colour-picker");
  await tab.page.getByLabel("Name or code").fill("bleu");
  await keys(tab, "Enter");
  await holds(tab, script(110, '"bleu"'));
  await tab.page.locator("dialog").waitFor({ state: "detached" });
  await code(tab).press("Control+z");
  await holds(tab, script(110, '"rouge"'));

  // The cursor is left before `gfx`, between the two places that the other tab changes.
  await keys(tab, "Control+Home ArrowDown Home");
  const other = await Tab.open(context, url, SIZE);
  await holds(other, script(110, '"rouge"'));
  await paste(other, `-- a\n${script(110, '"rouge"')} -- b`);
  await holds(tab, /-- b$/);
  await tab.page.bringToFront();
  await keyboard.insertText(";");
  await holds(tab, /^-- a\nfunction draw\(\)\n {2};gfx/);
  await keys(tab, "Control+z Control+z Control+z");
  await holds(tab, /^function draw\(\)\n {2}gfx.rect\(0, 0, 1(00|01|11),/);

  // So does a map, which keeps the line ends that it came with.
  const map = "size: 40\r\ntiles:\r\n  a: { color: red }\r\nmap: |\r\n  a..\r\n";
  await tab.page.locator("[type=file]").setInputFiles({ name: "m.yaml", buffer: Buffer.from(map), mimeType: "" });
  await drag(tab, [2, 0]);
  await other.page.bringToFront();
  await press(other, "m.yaml");
  await press(other, "New plain tile");
  await named(tab, "Tile b").waitFor();
  const { bytes } = await other.download(() => press(other, "Save as zip"));
  const saved = Buffer.from(unzipSync(bytes)["m.yaml"]).toString();
  assert.equal(saved, 'size: 40\r\ntiles:\r\n  a: { color: red }\r\n  b: { color: "#c765e0" }\r\nmap: |\r\n  a.a\r\n');

  // A map may use a sheet of the engine's own, and its tiles then show as they do in the game.
  const cave = "size: 40\nimage: assets/sprites.png\ncolumns: 4\nrows: 2\ntiles:\n  w: { frame: 5 }\nmap: |\n  w.w\n";
  await other.page.locator("[type=file]").setInputFiles({ name: "cave.yaml", buffer: Buffer.from(cave), mimeType: "" });
  const tile = named(other, "Tile w").locator("canvas");
  await until(
    () => "a tile that fills its square",
    () => tile.evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] === 255),
  );
  await press(other, "New tiles from a sprite");
  await named(other, "Frame 8").waitFor();
  await other.shot("map-of-built-in-sheet");
});

test("on a phone the controls fit and are large, one finger draws and two move the view", CHROMIUM_ONLY, async (t) => {
  const context = await visitor(t, { ...PHONE, viewport: { width: 360, height: 720 }, deviceScaleFactor: 1 });
  const tab = await Tab.open(context, url, SIZE);
  const faults = () => {
    const controls = [...document.querySelectorAll(".ed-desk :is(button, select, label)")].filter(
      (one) => one.offsetParent,
    );
    const small = controls.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 40);
    const desk = document.querySelector(".ed-desk");
    const overflows = desk.scrollWidth > desk.clientWidth || desk.scrollHeight > desk.clientHeight;
    return [...small.map((one) => one.outerHTML), ...(overflows ? ["overflows"] : [])];
  };
  for (const kind of ["sound", "tune", "map", "sprite"]) {
    await press(tab, "Files");
    await create(tab, kind);
    await tab.page.locator(".ed-desk.narrow").waitFor();
    assert.deepEqual(await tab.page.evaluate(faults), [], kind);
    for (const section of await tab.page.locator(".ed-tabs > button").all()) {
      await section.click();
      assert.deepEqual(await tab.page.evaluate(faults), [], kind);
    }
  }
  assert.ok((await tab.page.locator(".ed-canvas").boundingBox()).height >= 220);
  await tab.shot("sprite-editor-phone");
  const session = await context.newCDPSession(tab.page);
  const touch = (type, ...places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
  const drawn = () =>
    tab.page.locator(".ed-frames canvas").evaluate((canvas) => {
      return new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 16, 16).data.buffer).filter(Boolean).length;
    });
  const [a, b, c, d] = [
    await cell(tab, [2, 2]),
    await cell(tab, [8, 2]),
    await cell(tab, [5, 8]),
    await cell(tab, [8, 8]),
  ];
  await touch("touchStart", a);
  await touch("touchMove", b);
  await touch("touchEnd");
  await until(
    () => "a line of 7 pixels",
    async () => (await drawn()) === 7,
  );
  await touch("touchStart", c);
  await touch("touchStart", c, d);
  await touch("touchMove", c, [2 * d[0] - c[0], d[1]]);
  await touch("touchEnd");
  await until(
    () => "a zoom to twice the size",
    async () => Math.round(((await cell(tab, [8, 2]))[0] - (await cell(tab, [2, 2]))[0]) / (b[0] - a[0])) === 2,
  );
  assert.equal(await drawn(), 7);
});
