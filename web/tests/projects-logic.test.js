// Links, the history and renaming, with no browser.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { importModules } from "./modules.js";

const workshop = await importModules("workshop", ["../text", "link", "history", "project", "renaming", "variants"]);
const { encode, decode, packLink, unpackLink } = workshop;

const shipped = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const mapped = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([path, value]) => [path, value === null ? null : change(value)]));

function folder(texts = {}) {
  const files = mapped(texts, encode);
  const change = (changes) => {
    for (const [path, bytes] of Object.entries(changes)) {
      if (bytes) files[path] = bytes;
      else delete files[path];
    }
  };
  return { files, change };
}

function project(texts, main = null, given = {}) {
  const card = { version: 1, main, course: null, used: 0 };
  const parts = { id: "own/a", name: "a", card, given: mapped(given, encode), keepCard() {} };
  return new workshop.Project({ ...parts, folder: folder(texts), versions: folder() });
}

test("a link holds every byte of a project, and none of its saves", () => {
  const files = { "é/a b.lua": encode("print 'é'\n"), "all.png": Uint8Array.from({ length: 256 }, (_, n) => n) };
  const about = { name: "Forêt 🌲", main: "é/a b.lua", course: null, base: "boules" };
  const link = packLink({ ...about, files: { ...files, ".data/best.yaml": encode("9") } });
  const { fingerprint, files: back, ...rest } = unpackLink(link);
  assert.deepEqual([rest, { ...back }], [about, files]);
  const asMailed = `${link.slice(0, 50)}%0D%0A ${link.slice(50)}).`;
  assert.equal(unpackLink(asMailed).fingerprint, fingerprint);
  for (const name of ["", "a", "ab", "abc", "abcd", "abcde", "abcdef", "abcdefg"]) {
    const another = packLink({ ...about, name, files });
    assert.deepEqual(unpackLink(workshop.inDigits(another)), unpackLink(another));
  }
  assert.equal(packLink({ ...about, files: { "noise.wav": randomBytes(50_000) } }), undefined);
});

test("the first format of links still opens, and is explained wherever it is cut or changed", () => {
  const [link, ofQrCode] = shipped("tests/formats/link-v1.txt").match(/(?<=#).*/g);
  assert.deepEqual(unpackLink(ofQrCode), unpackLink(link));
  assert.throws(() => unpackLink(ofQrCode.slice(0, -1)), /cut short/);
  const { name, main, files } = unpackLink(link);
  assert.deepEqual([name, main, Object.keys(files)], ["Forêt", "main.lua", ["colours/sky.lua", "main.lua"]]);
  for (let end = "link/".length; end < link.length; end++) {
    assert.throws(() => unpackLink(link.slice(0, end)), /cut short/, `at ${end}`);
  }
  // The first characters are gzip's heading, and the last may hold bits to spare.
  for (let at = 25; at < link.length - 14; at++) {
    const changed = link.slice(0, at) + (link[at] === "_" ? "A" : "_") + link.slice(at + 1);
    assert.throws(() => unpackLink(changed), /cut short/, `at ${at}`);
  }
  assert.throws(() => unpackLink(link.replace("/1/", "/2/")), /newer version/);
});

test("a link that inflates hugely, or names a file outside the project, is refused", () => {
  const linkOf = (contents) => `link/1/${gzipSync(contents).toString("base64url")}`;
  assert.throws(() => unpackLink(linkOf(Buffer.alloc(8 << 20))), /at most 500 files and 4 MB/);
  const holding = (path) => linkOf(`${JSON.stringify({ name: "a", main: null, files: [[path, 1]] })}\nx`);
  assert.equal(decode(unpackLink(holding("a.txt")).files["a.txt"]), "x");
  for (const path of ["../a", "/a", ".progress/lua.yaml", "a\\b", "", 7]) {
    assert.throws(() => unpackLink(holding(path)), /damaged/);
  }
});

test("an address says whom it reaches", () => {
  const reaches = {
    "file:///C:/workshop/index.html": "disk",
    "http://127.0.0.1:8000/": "machine",
    "http://localhost/": "machine",
    "http://192.168.1.20/": "network",
    "http://intranet/": "network",
    "https://10.example.org/": "web",
  };
  for (const [address, reach] of Object.entries(reaches)) assert.equal(workshop.reachOf(new URL(address)), reach);
});

test("what was typed over outlasts weeks of work, which is thinned and stays within its budget", (t) => {
  let now = Date.UTC(2026, 0, 5);
  t.mock.method(Date, "now", () => now);
  const { folder, history } = project({ "a.lua": "-- an afternoon's", "big.png": "" });
  const type = (text) => folder.change({ "a.lua": encode(text) });
  type("-- an afternoon's work");
  type("x");
  let text = "x";
  for (let lesson = 0; lesson < 10; lesson++) {
    for (let minute = 0; minute < 50; minute++) {
      now += 61_000;
      text += `${minute} `;
      type(text);
    }
    text += "-- end of the lesson";
    type(text);
    now += 3 * 24 * 3600_000;
  }
  type(`${text}!`);
  const texts = () => history.versions.filter(({ path }) => path === "a.lua").map(({ bytes }) => decode(bytes));
  assert.ok(texts().length < 20, `${texts().length} versions`);
  assert.equal(texts().filter((text) => text.endsWith("the lesson")).length, 10);
  for (let stroke = 1; stroke < 40; stroke++) {
    now += 11_000;
    folder.change({ "big.png": new Uint8Array((1 << 20) + stroke) });
  }
  assert.ok(history.versions.reduce((sum, { bytes }) => sum + bytes.length, 0) <= workshop.BUDGET);
  assert.ok(texts().includes("-- an afternoon's work"));
});

test("a history follows a renamed file, keeps a deleted one, and ignores saves", () => {
  const { folder, history, files } = project({ "a.lua": "first text", ".data/n.yaml": "1234" }, null, {
    "g.lua": "given",
  });
  folder.change({ "a.lua": encode("2nd"), ".data/n.yaml": null, "g.lua": encode("x") });
  folder.change({ "a.lua": null, "b.lua": files["a.lua"] });
  folder.change({ "b.lua": null });
  const versions = history.versions.map(({ path, cause, bytes }) => `${path} ${cause} ${decode(bytes)}`);
  assert.deepEqual(versions, ["b.lua deleted 2nd", "g.lua replaced given", "b.lua replaced first text"]);
  assert.deepEqual(Object.keys(files), ["g.lua"]);
});

test("a config follows its variant, and keeps all else that it says", () => {
  for (const game of ["boules", "morpion", "pendu"]) {
    const original = shipped(`scripts/${game}.yaml`);
    const config = (name) => original.replace("\nvariants:\n", `\nvariants:\n  ${name}: true\n`);
    const [path, yaml] = [`${game}/variants/mine.lua`, `${game}.yaml`];
    for (const saved of [config("mine"), `\ufeff${config("mine").replaceAll("\n", "\r\n")}`]) {
      const mod = project({ [path]: "", [yaml]: saved }, `${game}.lua`);
      assert.equal(decode(workshop.renaming(mod, path, `${game}/variants/été.lua`)[yaml]), config("été"));
      assert.equal(decode(workshop.deleting(mod, path)[yaml]), original);
      assert.equal(decode(workshop.renaming(mod, path, "mine.lua")[yaml]), original);
      assert.equal(workshop.renaming(mod, path, `${game}/variants/mine/init.lua`)[yaml], undefined);
    }
  }
});

test("a config has the name of its script, unless that declares a game", () => {
  const renamed = (source) => workshop.renaming(project({ "a.lua": source, "a.yaml": "" }, "a.lua"), "a.lua", "b.lua");
  assert.deepEqual(Object.keys(renamed("-- engine.game {}")), ["a.lua", "b.lua", "a.yaml", "b.yaml"]);
  assert.deepEqual(Object.keys(renamed('local game = engine.game { name = "a" }')), ["a.lua", "b.lua"]);
});

test("scripts and maps follow a renamed picture or module", () => {
  const game = project({
    "main.lua": `require "lib.util" require("lib.utility") gfx.image("assets/a.png") -- assets/a.png`,
    "map.yaml": "tiles: assets/a.png\nother: old/assets/a.png",
    "lib/util.lua": "",
    "assets/a.png": "",
  });
  assert.deepEqual(mapped(workshop.renaming(game, "assets/a.png", "assets/$&.png"), decode), {
    "main.lua": `require "lib.util" require("lib.utility") gfx.image("assets/$&.png") -- assets/a.png`,
    "map.yaml": "tiles: assets/$&.png\nother: old/assets/a.png",
    "assets/a.png": null,
    "assets/$&.png": "",
  });
  const main = decode(workshop.renaming(game, "lib/util.lua", "tools.lua")["main.lua"]);
  assert.match(main, /^require "tools" require\("lib.utility"\)/);
  assert.match(workshop.renamingObjection(game, "assets/a.png", "a.lua"), /must end in \.png/);
});
