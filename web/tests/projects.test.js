import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { unzipSync } from "fflate";
import { PHONE, project, Tab, until, visitor } from "./support.js";

const site = project({ "blank.html": "<!doctype html><title>Blank</title>" });
site.engine("export", "--workshop", "--out", "workshop");
const url = site.url("workshop/");
const shipped = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const SIZE = [800, 600];
const filled = (colour) => `function draw() gfx.clear "${colour}" end`;

const named = (tab, name) => tab.page.getByRole("button", { name, exact: true });
const press = (tab, name) => named(tab, name).click();
const sees = (tab, text) => tab.page.getByText(text).first().waitFor();
const holds = (tab, text) => tab.page.locator(".cm-content", { hasText: text }).waitFor();
const isIn = (tab, name) => tab.page.locator("#project", { hasText: new RegExp(`^${name}$`) }).waitFor();
const listProjects = (tab) => tab.page.locator("#project").click();

function open(tab, name, contents) {
  return tab.page.locator("header [type=file]").setInputFiles({ name, buffer: Buffer.from(contents), mimeType: "" });
}

async function paste(tab, text) {
  await tab.page.locator(".cm-content").press("Control+a");
  await tab.page.keyboard.insertText(text);
}

async function answer(tab, label, text) {
  await tab.page.getByLabel(label).fill(text);
  await tab.page.keyboard.press("Enter");
}

/** What version 0.1.0 does to keep a file: in a page of the same site, with a connection that it never closes. */
async function writeAsReleased(rows) {
  self.database ??= await new Promise((resolve) => {
    const request = indexedDB.open("engine", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: ["folder", "path"] });
    request.onsuccess = () => resolve(request.result);
  });
  const transaction = self.database.transaction("files", "readwrite");
  for (const [folder, path, text] of rows) {
    const bytes = new TextEncoder().encode(text);
    transaction.objectStore("files").put({ folder, path, bytes });
    new BroadcastChannel(`engine ${folder}`).postMessage({ [path]: bytes });
  }
  await new Promise((resolve) => transaction.addEventListener("complete", resolve));
}

async function stored([folder, path]) {
  const result = (request) => new Promise((resolve) => request.addEventListener("success", resolve));
  const request = self.database.transaction("files").objectStore("files").get([folder, path]);
  await result(request);
  return new TextDecoder().decode(request.result?.bytes);
}

test("a released browser's projects open, and outlive other tabs, a cut connection and the bin", async (t) => {
  const context = await visitor(t);
  const older = await Tab.open(context, site.url("blank.html"));
  const card = ["projects", "own/work", '{"version":1,"main":"main.lua","course":null,"used":2,"open":"main.lua"}'];
  await older.page.evaluate(writeAsReleased, [
    card,
    ["project own/work", "main.lua", `${filled("blue")} print(store.load "best")`],
    ["project own/work", ".data/best.yaml", "version: 1\nvalue: 42\nend: true\n"],
    ["projects", "examples/shapes", '{"version":1,"main":"shapes.lua","course":null,"used":1,"open":"shapes.lua"}'],
    ["project examples/shapes", "shapes.lua", filled("yellow")],
  ]);
  const tab = await Tab.open(context, `${url}#own/work`, SIZE);
  await tab.prints("42");
  const second = await Tab.open(context, url, SIZE);
  await holds(second, "blue");

  await tab.page.bringToFront();
  await press(tab, "Rename");
  await answer(tab, "Name of the file", "game");
  await listProjects(tab);
  await press(tab, "Rename work");
  await answer(tab, "Name of the project", "Forêt");
  await tab.shot("projects");
  await press(tab, "Close");
  await second.page.bringToFront();
  await isIn(second, "Forêt");
  await second.page.locator(".main-script", { hasText: "game.lua" }).click();
  await older.page.evaluate(writeAsReleased, [card]);

  // Any transaction shows which connection the page has.
  await second.page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return this.transaction(...given);
    };
  });
  await paste(second, filled("lime"));
  await until(
    () => "the edit is stored",
    async () => (await older.page.evaluate(stored, ["project own/work", "game.lua"])).includes("lime"),
  );
  await second.shows([5, 5], "#00ff00");

  await listProjects(second);
  await press(second, "Erase Forêt");
  await isIn(second, "shapes");
  await older.page.evaluate(writeAsReleased, [card]);
  await tab.page.bringToFront();
  await sees(tab, "erased in another tab");
  await holds(tab, "yellow");
  await second.page.close();

  await listProjects(tab);
  await press(tab, "Reset shapes");
  await press(tab, "Undo");
  await holds(tab, "yellow");
  await listProjects(tab);
  await tab.page.getByText("Bin (1)").click();
  await press(tab, "Take back Forêt");
  await tab.page.waitForURL(/#own\/work$/);
  await tab.shows([5, 5], "#00ff00");
  await listProjects(tab);
  await press(tab, "Duplicate Forêt");
  await answer(tab, "Name of the project", "forêt");
  await sees(tab, "already has this name");
  await answer(tab, "Name of the project", "Lac: 100% #2");
  await isIn(tab, "Lac: 100% #2");
  assert.equal((await tab.download(() => press(tab, "Save as zip"))).name, "Lac 100% #2.zip");
});

test("files are made, refused, renamed and brought back, and the work is handed in by name", async (t) => {
  const tab = await Tab.open(await visitor(t), `${url}#examples/shapes`, SIZE);
  await listProjects(tab);
  await press(tab, "New project…");
  await answer(tab, "Name of the project", 'My "game"');
  await holds(tab, 'title = "My \\"game\\""');

  await open(tab, "essay.docx", "PK");
  await sees(tab, "essay.docx is of no use here");
  await open(tab, "photo.png", "not a picture");
  await tab.page.locator("#notice", { hasText: "photo.png" }).waitFor();
  assert.equal(await named(tab, "photo.png").count(), 0);
  await open(tab, "icon.png", shipped("assets/icon.png"));
  await named(tab, "icon.png").waitFor();
  await press(tab, "Rename");
  await answer(tab, "Name of the file", "assets/hero");
  await named(tab, "hero.png").waitFor();
  await named(tab, "Delete").dblclick();
  await press(tab, "History…");
  await tab.page.locator(".history img").waitFor();
  await press(tab, "Bring this version back");
  await named(tab, "hero.png").waitFor();

  // A friend's variant has the name of one's own. It is on at once, and stays so under another name.
  await open(tab, "turbo (1).lua", 'local v = variant {} function v:speed() print "fast" end return v');
  await press(tab, "Add");
  await tab.prints("fast");
  await press(tab, "turbo_2.lua");
  await press(tab, "Rename");
  await answer(tab, "Name of the file", "my_game/variants/friend");
  await press(tab, "my_game.yaml");
  await holds(tab, "friend: true");

  await press(tab, "+ New file");
  await tab.shot("new-file");
  await answer(tab, "Name of the file", "other");
  await tab.page.locator(".path", { hasText: "other.lua" }).waitFor();
  await paste(tab, filled("blue"));
  await press(tab, "Main script…");
  await tab.page.getByLabel("other.lua").click();
  await press(tab, "Choose");
  await tab.shows([5, 5], "#0000ff");

  await paste(tab, "x");
  await named(tab, "rules.lua").press("Enter");
  await tab.page.locator("#files .faulty").waitFor();
  assert.equal(await tab.page.evaluate(() => document.activeElement.textContent), "rules.lua");
  await tab.page.locator("#files .faulty").click();
  await press(tab, "History…");
  await tab.page.locator(".history pre ins", { hasText: "blue" }).waitFor();
  await tab.shot("history");
  await press(tab, "Bring this version back");
  await holds(tab, "blue");
  await press(tab, "Undo");
  await holds(tab, /^x$/);

  await press(tab, "rules.lua");
  await paste(tab, 'return function() audio.play "assets/gone.wav" end');
  await press(tab, "Hand in…");
  await tab.page.locator(".failures li", { hasText: "other.lua:1" }).first().waitFor();
  await tab.page.locator(".failures li", { hasText: "assets/gone.wav was not found" }).waitFor();
  await tab.shot("hand-in");
  const { name, bytes } = await tab.download(() => answer(tab, "Your full name", " Zoe\u0301 d'Arc/Martin "));
  assert.equal(name.normalize(), "Zoé d'Arc Martin.zip");
  const own = ["my_game.lua", "my_game.yaml", "my_game/new_variant.en.lua", "my_game/variants/friend.lua"];
  const others = ["my_game/variants/turbo.lua", "other.lua", "rules.lua", "rules_test.lua"];
  assert.deepEqual(Object.keys(unzipSync(bytes)), ["assets/hero.png", ...own, ...others]);
  await press(tab, "Hand in…");
  assert.equal(await tab.page.getByLabel("Your full name").inputValue(), "Zoé d'Arc/Martin");
  await press(tab, "Cancel");

  await open(tab, "noise.txt", randomBytes(60_000).toString("hex"));
  await named(tab, "noise.txt").waitFor();
  await press(tab, "Share…");
  await sees(tab, /too large for a link.*noise\.txt/);
});

test("a link opens on a phone as a project of its own, once, and a variant goes alone", async (t) => {
  const link = shipped("tests/formats/link-v1.txt").toString().match(/#.*/)[0];
  const phone = await Tab.open(await visitor(t, PHONE), url + link, SIZE);
  const follow = (fragment) => phone.page.evaluate((hash) => Object.assign(location, { hash }).hash, fragment);
  await phone.shows([400, 300], "#0000ff");
  const { width, height } = await phone.page.locator(".stage canvas").boundingBox();
  const page = await phone.page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  assert.ok(width === page.width && height > page.height / 2, `${width} by ${height}`);
  await phone.shot("link-phone");
  await press(phone, "Change it");
  await paste(phone, filled("red"));
  await follow(link);
  await sees(phone, "Here is your copy");
  await holds(phone, "red");
  await press(phone, "Open the original");
  await isIn(phone, "Forêt 2");
  await follow(link);
  await press(phone, "Change it");
  await follow(link.slice(0, -30));
  await sees(phone, "cut short");
  await press(phone, "Close");
  await listProjects(phone);
  assert.deepEqual(await phone.page.locator(".projects li b").allTextContents(), ["Forêt 2", "Forêt"]);

  await press(phone, "Morpion");
  await isIn(phone, "Morpion");
  await press(phone, "Code");
  await paste(phone, 'print "from a link" return variant {}');
  await press(phone, "Share…");
  await sees(phone, "this computer's own");
  await phone.page.getByLabel("Only the variant my_variant").click();
  await phone.page.getByLabel("Address of a workshop online").fill("example.org/workshop/?key=1");
  await phone.page.getByRole("img", { name: "QR code" }).waitFor();
  await phone.shot("share-phone");
  await press(phone, "Copy the link");
  await sees(phone, "The link is copied");
  const made = await phone.page.getByLabel("Link", { exact: true }).inputValue();
  assert.match(made, /^https:\/\/example\.org\/workshop\/#link\/1\/[\w-]{100,400}$/);
  await press(phone, "Close");
  await listProjects(phone);
  await press(phone, "Open a link…");
  await answer(phone, "Paste a project's link", made);
  await phone.page.locator("#just-playing", { hasText: "my_variant (morpion)" }).waitFor();
  await phone.prints("from a link");
});
