import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, project, Tab, visitor } from "./support.js";

test("a page prints what its folder did", async (t) => {
  const [pages, context] = [process.env.REPLAYS.split("\n"), await visitor(t)];
  assert.equal(pages.length, 4);
  for (const path of pages) {
    const printed = readFileSync(`${path}.txt`, "utf8");
    assert.equal(printed.match(/^read\t/gm).length, 5);
    const tab = await Tab.open(context, `${pathToFileURL(path).href}?seed=1`);
    await tab.prints(printed);
    await tab.page.close();
  }
});

test("a page carries the emoji that its files hold, and no others", async (t) => {
  const source = `function draw() gfx.clear "blue" gfx.text(files.read "a.txt" .. "\\u{1F7E9}", 0, 0, "white", { size = 200 }) end`;
  const game = project({ "main.lua": source, "a.txt": "🟥" });
  game.engine("export", "main.lua", "--web", "--out", "site");
  assert.ok(readFileSync(game.path("site/game.js")).length < 20_000);
  const tab = await Tab.open(await visitor(t), game.url("site/"), [800, 600]);
  await tab.shows([100, 120], "#dd2e44");
  await tab.shows([340, 120], "#78b159");
});

test("a locked page has the game's title, icon and licences, and none of the tools", async (t) => {
  const game = project({
    "main.lua": `function key_pressed(key) print("key " .. key) if key == "x" then boom() end end
      function draw() gfx.clear "blue" end print "started"`,
    "main.yaml": "window: { title: 'Forêt </title> & {scripts}' }",
    "CREDITS.txt": "Music by <b>me</b></pre>{scripts}",
    "icon.lua": "function draw() gfx.clear 'red' end",
  });
  game.engine("run", "icon.lua", "--screenshot", "icon.png");
  game.engine("export", "main.lua", "--web", "--locked", "--out", "site");
  const tab = await Tab.open(await visitor(t), game.url("site/"), [800, 600]);
  await tab.shows([795, 5], "#0000ff");
  assert.equal(await tab.page.title(), "Forêt </title> & {scripts}");
  const middleOfIcon = async () => {
    const icon = Object.assign(new Image(), { src: document.querySelector("[rel=icon]").href });
    await icon.decode();
    const canvas = new OffscreenCanvas(64, 64).getContext("2d");
    canvas.drawImage(icon, 0, 0);
    return [...canvas.getImageData(32, 32, 1, 1).data];
  };
  assert.deepEqual(await tab.page.evaluate(middleOfIcon), [255, 0, 0, 255]);

  await tab.shot("locked");
  await tab.page.getByRole("button", { name: "Licences" }).click();
  const licences = await tab.page.getByRole("dialog").textContent();
  for (const part of ["Music by <b>me</b></pre>{scripts}", "Lua.org", "Mozilla Public License", "CC-BY 4.0"])
    assert.ok(licences.includes(part), part);
  await tab.shot("licences");
  await tab.page.getByRole("button", { name: "Close" }).click();
  assert.match(readFileSync(game.path("site/player.js"), "utf8"), /==== xz-decompress/);

  await tab.click([5, 5]);
  for (const key of ["F3", "F5", "a"]) await tab.page.keyboard.press(key);
  await tab.prints("started\nkey a\n");
  await tab.shows([795, 5], "#0000ff");
  await tab.page.keyboard.press("x");
  await tab.showsError();
  await tab.shot("locked-error");
  const report = await tab.download(() => tab.page.keyboard.press("F2"));
  game.write("report.replay", report.bytes);
  assert.match(game.failure("replay", "report.replay", "--headless"), /main\.lua:1.*boom/s);

  const phone = await Tab.open(await visitor(t, { ...PHONE, locale: "fr-FR" }), game.url("site/"), [800, 600]);
  await phone.shows([5, 5], "#0000ff");
  await phone.shot("locked-phone");
  await phone.page.getByRole("button", { name: "Licences" }).tap();
  await phone.shot("licences-phone");
  await phone.page.getByRole("button", { name: "Fermer" }).tap();
});
