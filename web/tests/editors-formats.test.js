// The editors' tools and formats, with no page. What they write is given to the real engine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { encode } from "fast-png";
import { parse } from "yaml";
import editors from "./editor-modules.js";
import { project } from "./support.js";

const { Grid, UndoStack, MapFile, Painter, Sheet, BAR, BEAT } = editors;
const shipped = (path) => new Uint8Array(readFileSync(new URL(`../../${path}`, import.meta.url)));
const shippedText = (path) => editors.textOf(shipped(path));
const bytesOf = (text) => new TextEncoder().encode(text);

const gridOf = (...rows) => Grid.from(rows[0].length, rows.length, (x, y) => Number(rows[y][x].replace(".", "0")));
const rowsOf = (grid) =>
  [...grid.cells]
    .join("")
    .replaceAll("0", ".")
    .match(new RegExp(`.{${grid.width}}`, "g"));

function stroke(painter, tool, ...places) {
  painter.tool = tool;
  const [first, ...others] = places.map(([x, y]) => ({ x, y }));
  painter.press(first);
  for (const place of others) painter.drag(place);
  painter.release();
  return rowsOf(painter.grid);
}

function inserted(script, usage) {
  const pieces = editors.insertions(script, usage).reverse();
  return pieces.reduce((text, { from, insert }) => text.slice(0, from) + insert + text.slice(from), script);
}

test("each tool draws its shape, and a shape follows the pointer without a trail", () => {
  const draw = (...how) => stroke(Object.assign(new Painter(new Grid(5, 5)), { value: 1 }), ...how).join(" ");
  assert.equal(draw("pencil", [0, 0], [4, 0], [9, 5]), "11111 ..... ..... ..... .....");
  assert.equal(draw("line", [0, 0], [4, 0], [4, 4]), "1.... .1... ..1.. ...1. ....1");
  assert.equal(draw("rectangle", [3, 3], [0, 0], [1, 1]), "..... .111. .1.1. .111. .....");
  assert.equal(draw("ellipse", [0, 0], [4, 4]), ".111. 1...1 1...1 1...1 .111.");
  assert.equal(draw("ellipse", [0, 0], [2, 2]), ".1... 1.1.. .1... ..... .....");
  const painter = Object.assign(new Painter(gridOf(".1..", "1.1.", ".1..")), { value: 2 });
  assert.deepEqual(stroke(painter, "fill", [3, 0]), [".122", "1.12", ".122"]);
  assert.deepEqual(stroke(painter, "eraser", [0, 1], [3, 1]), [".122", "....", ".122"]);
});

test("a selection is moved, flipped and pasted without harming what it passes over", () => {
  const painter = new Painter(gridOf("12.33", "....."));
  stroke(painter, "select", [0, 0], [1, 0]);
  assert.deepEqual(stroke(painter, "select", [0, 0], [4, 0]), ["...31", "....."]);
  assert.deepEqual(stroke(painter, "select", [4, 0], [2, 1]), ["...33", "..12."]);
  painter.transform((piece) => piece.flip("x"));
  const piece = painter.copy();
  painter.deselect();
  painter.paste(piece);
  assert.deepEqual(rowsOf(painter.grid), ["21.33", "..21."]);
  painter.press({ x: 0, y: 0 });
  painter.drag({ x: 3, y: 0 });
  painter.cancel();
  assert.deepEqual(rowsOf(painter.grid), ["21.33", "..21."]);
  assert.deepEqual(rowsOf(gridOf("12", "34", "56").turn()), ["531", "642"]);
});

test("the saves of one stroke are one step, and a stroke that is taken back is none", () => {
  const [a, b, c] = ["a", "b", "c"].map(bytesOf);
  const history = new UndoStack(a);
  for (const bytes of [b, c]) history.add(bytes, true);
  history.finish(editors.sameBytes);
  for (const bytes of [b, c]) history.add(bytes, true);
  history.finish(editors.sameBytes);
  history.undo();
  assert.deepEqual([history.present, history.canUndo, history.canRedo], [a, false, true]);
});

test("a sprite keeps exact pixels and its layout, and the engine cuts the same frames", () => {
  const colours = [
    [255, 0, 0, 255],
    [1, 2, 3, 4],
    [200, 100, 50, 128],
  ];
  const frames = colours.map((colour) => Grid.from(3, 2, () => editors.pixel(...colour)));
  const sheet = new Sheet(new Grid(5, 4), { width: 3, height: 2, frames: 1, fps: 5, margin: 1, spacing: 2 });
  const png = editors.writePng({ sheet: sheet.withFrames(frames), texts: { Author: "Zoé" } });
  const read = editors.readPng(png);
  assert.deepEqual([read.sheet.frames, read.texts, read.sheet.layout.fps], [frames, { Author: "Zoé" }, 5]);

  const [, cut] = editors.spriteUsage("a.png", read.sheet, "").last.draw;
  const script = `local canvas = gfx.canvas(3, 2)
    canvas:paint(function() gfx.image("a.png", 0, 0, { ${cut} frame = 3, pixel_art = true }) end)
    print(select(4, canvas:get(0, 0)), select(4, canvas:get(2, 1)), gfx.image_size "a.png")`;
  assert.equal(project({ "a.png": png, "a.lua": script }).engine("run", "a.lua"), "128\t128\t15\t4\n");
});

test("PNG files of every kind are read, and those that would be spoilt are refused with the reason", () => {
  const pixels = (png) => [
    ...new Uint8Array(editors.readPng(encode({ height: 1, ...png })).sheet.picture.cells.buffer),
  ];
  const whiteThenBlack = [255, 255, 255, 255, 0, 0, 0, 255];
  assert.deepEqual(pixels({ width: 2, channels: 1, depth: 1, data: Uint8Array.of(0x80) }), whiteThenBlack);
  assert.deepEqual(pixels({ width: 2, channels: 1, depth: 16, data: Uint16Array.of(65535, 0) }), whiteThenBlack);
  assert.deepEqual(pixels({ width: 1, channels: 2, data: Uint8Array.of(9, 7) }), [9, 9, 9, 7]);
  assert.deepEqual(pixels({ width: 1, channels: 3, data: Uint8Array.of(9, 8, 7) }), [9, 8, 7, 255]);
  const palette = [
    [1, 2, 3, 4],
    [5, 6, 7, 255],
  ];
  assert.deepEqual(pixels({ width: 2, channels: 1, depth: 4, palette, data: Uint8Array.of(0x01) }), palette.flat());

  const small = { width: 2, height: 1, channels: 1, data: Uint8Array.of(0, 0) };
  const stating = (layout) => encode({ ...small, text: { "engine-sprite": JSON.stringify(layout) } });
  assert.equal(editors.readPng(stating({ version: 1, width: 7, frames: 3 })).sheet.layout.frames, 1);
  assert.throws(() => editors.readPng(stating({ version: 2 })), /newer version/);
  assert.throws(() => editors.readPng(encode(small).slice(0, 45)), /damaged/);
  const photo = encode({ width: 2000, height: 600, channels: 1, depth: 1, data: new Uint8Array(150_000) });
  assert.throws(() => editors.readPng(photo), /2000 × 600 pixels is too large/);
});

const OLD_MAP = `# My cave
size: 10 # small
tiles:
  # the rock
  "#": { color: gray, solid: true, hardness: 3 }
  1: { color: gold }
map: | # from above
  #1
  ## #
`;

test("a map keeps its comments and its version until an edit needs layers, and the engine reads what was drawn", () => {
  const map = new MapFile(OLD_MAP);
  const painter = Object.assign(new Painter(map.layer("map").grid), { value: "1".codePointAt(0) });
  stroke(painter, "pencil", [3, 0]);
  map.setGrid(map.layer("map"), painter.grid);
  map.changeTile("1", { solid: true, one_way: undefined });
  assert.equal(map.text, OLD_MAP.replace("#1\n  ## #", "#1.1\n  ##.#").replace("gold", "gold, solid: true"));

  const ledge = map.addTile({
    sheet: map.useSheet({ image: "s.png", columns: 4, rows: 2, margin: 0, spacing: 0 }),
    frame: 5,
  });
  map.changeTile(ledge, { one_way: true });
  map.addLayer("things", "objects");
  map.addObject(map.layer("things"), { name: "yes: # no", x: 5, y: 5 });
  map.resize({ x: -1, y: -2, width: 5, height: 4 }, 20);
  map.addLayer("things", "map");
  map.changeLayer("things 2", { name: "12", visible: false });
  map.setGrid(
    map.layer("12"),
    Grid.from(5, 4, (_, y) => (y === 1 ? ledge.codePointAt(0) : 0)),
  );
  map.moveLayer(map.layer("12"), -1);
  for (const kept of ["# My cave", "# small", "# the rock", "# from above", "hardness: 3"])
    assert.ok(map.text.includes(kept), kept);
  assert.deepEqual(
    parse(map.text).layers.map(({ name }) => name),
    ["map", "12", "things"],
  );

  const script = `local map = require("engine.tilemap").load "m.yaml"
    local thing, ball = map:objects()[1], { x = 10, y = 5, radius = 2, vx = 0, vy = 100 }
    print(thing.name, thing.x, thing.y, map:at(30, 50).hardness, map:at(90, 50).letter, map:size())
    print(map:move(ball, 1).bottom, ball.y, map:layer("12").visible)
    function draw() map:draw() end`;
  const desk = project({ "m.yaml": map.text, "a.lua": script, "s.png": shipped("assets/sprites.png") });
  assert.equal(desk.engine("run", "a.lua", "--frames", "1"), "yes: # no\t30\t50\t3\t1\t100\t80\ntrue\t18.0\tfalse\n");
  map.removeTile("1");
  assert.doesNotMatch(map.text, /gold|#1/);
});

test("a map that would change its meaning, or cannot be read, is refused with the reason", () => {
  const refuses = (text, reason) => assert.throws(() => new MapFile(text).addLayer("more", "map"), reason);
  refuses(OLD_MAP.replace("hardness", "angle"), /field angle of the tile # would change its meaning/);
  refuses(OLD_MAP.replace("#1", "#x"), /Row 1 of the drawing map holds "x"/);
  refuses(OLD_MAP.replace("gold }", "gold"), /mistake near line 7/);
  refuses(`version: 3\n${OLD_MAP}`, /version must be 1 or 2/);
  refuses(OLD_MAP + `  ${"#".repeat(800)}\n`.repeat(800), /too large for this editor/);
  for (const path of ["tests/formats/map-v1.yaml", "tests/formats/map-v2.yaml", "assets/maps/hills.yaml"]) {
    assert.ok(editors.isMap(shippedText(path)));
    // The library spaces a list, and places a comment, in its own way.
    assert.equal(new MapFile(shippedText(path)).text.replace(/\s/g, ""), shippedText(path).replace(/\s/g, ""));
  }
  for (const path of ["levels/facile.yaml", "templates/en/main.yaml"]) assert.ok(!editors.isMap(shippedText(path)));
});

test("a map follows its sheet when that gets frames, and a frame that it draws cannot be deleted", () => {
  const path = "assets/sprites.png";
  const workspace = { paths: () => ["assets/maps/hills.yaml", "assets/maps/maze.yaml"], read: shipped };
  const { sheet } = editors.readPng(shipped("tests/formats/sprite-v1.png"));
  const more = sheet.withFrames([...sheet.frames, sheet.frame(0)]);
  const followed = bytesOf(shippedText("assets/maps/hills.yaml").replace("rows: 2", "rows: 3"));
  assert.deepEqual(editors.followers(workspace, path, sheet, more), { "assets/maps/hills.yaml": followed });
  const fewer = sheet.withFrames(sheet.frames.slice(0, 4));
  assert.throws(() => editors.checkUsers(workspace, path, sheet, fewer), /hills.yaml uses frame 8/);
});

test("a file is written back with its own line ends and its byte order mark", () => {
  const original = bytesOf("\ufeffa\r\nb\r\n");
  assert.equal(editors.textOf(original), "a\nb\n");
  assert.deepEqual(editors.savedLike(original, "é\nb\nc"), bytesOf("\ufeffé\r\nb\r\nc"));
  assert.deepEqual(editors.savedLike(bytesOf("a\nb\nc\r\n"), "a\nb"), bytesOf("a\nb"));
});

test("a tune is read back as it was written, and what the editor would lose is refused", () => {
  let seed = 7;
  const chance = (count) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % count;
  };
  for (let round = 0; round < 50; round++) {
    let notes = [];
    for (let count = 0; count < 20; count++) {
      const step = BEAT / (3 + chance(2));
      notes = editors.withNote(notes, {
        start: step * chance(24),
        length: step * (1 + chance(12)),
        pitch: chance(108),
      });
    }
    const tune = { tempo: 90, loop: true, length: 3 * BAR, voices: [{ wave: "saw", volume: 0.5, notes }] };
    assert.deepEqual(editors.readTune(editors.moduleOf(tune)), tune);
  }
  const typed = (notes) => editors.blankTune().replace("-:4", notes);
  const pitches = editors.readTune(typed("Do, ré#3:0,5 | sib5:1/3 bb")).voices[0].notes.map(({ pitch }) => pitch);
  assert.deepEqual(pitches, [48, 39, 70, 58]);
  assert.deepEqual(editors.readTune(typed("c").replaceAll("\n", "  \n")), editors.readTune(typed("c")));
  assert.throws(() => editors.readTune(typed("do h")), /does not understand "h"/);
  assert.throws(() => editors.readTune(editors.blankTune().replace("120,", "120, -- slow")), /"-- slow"/);
  assert.ok(editors.writeTune(`${typed("c")}-- mine\n`, editors.readTune(typed("d"))).endsWith("-- mine\n"));
});

test("an edit of one voice gives every voice another text, so that the game starts them again together", () => {
  const script = `function audio.melody(notes) print(#notes) end
    require("before").play()
    require("after").play()`;
  const before = shippedText("tests/formats/tune-v1.lua");
  const desk = project({ "a.lua": script, "before.lua": before, "after.lua": before.replace("f#4", "g#4") });
  const [, bass, , sameBass] = desk.engine("run", "a.lua").trim().split("\n");
  assert.notEqual(sameBass, bass);
});

test("the files of the first release of the editors still open", () => {
  const { sheet } = editors.readPng(shipped("tests/formats/sprite-v1.png"));
  assert.deepEqual(sheet.layout, { width: 16, height: 16, frames: 8, fps: 6, margin: 0, spacing: 0 });
  assert.equal(editors.readWav(shipped("tests/formats/sound-v1.wav")).jump, 5);
  const { tempo, voices } = editors.readTune(shippedText("tests/formats/tune-v1.lua"));
  assert.deepEqual([tempo, voices[1].notes], [140, [{ start: 0, length: BAR, pitch: 36 }]]);
});

test("the colours that have a swatch are those that the engine knows", () => {
  const known = [...shippedText("src/explain/colors.rs").matchAll(/^ {4}\("(.+)", "(\w+)"\),$/gm)];
  assert.deepEqual(editors.FRENCH_NAMES, Object.fromEntries(known.map(([, french, css]) => [french, css])));
  for (const text of ["#12345678", "#00ff7f", "#808080"]) {
    assert.equal(editors.hexOf(editors.colourOf(editors.shadeOf(editors.parseColour(text)))), text);
  }
  assert.deepEqual(["#f008", "constructor", "#12345"].map(editors.parseColour), [
    [255, 0, 0, 136],
    undefined,
    undefined,
  ]);
});

test("the lines that the editors offer make a game, in an empty script and in the new game", () => {
  const files = Object.fromEntries(editors.KINDS.map((kind) => [kind.folder + kind.name + kind.ending, kind.blank()]));
  for (const [name, recipe] of Object.entries(editors.PRESETS)) {
    assert.deepEqual(editors.readWav(editors.writeWav(recipe)), recipe);
    files[`${name}.wav`] = editors.writeWav(recipe);
  }
  const { sheet } = editors.readPng(files["assets/hero.png"]);
  const { model } = new MapFile(editors.textOf(files["assets/world.yaml"]));
  const usages = [
    (script) => editors.mapUsage("assets/world.yaml", model, script),
    (script) => editors.spriteUsage("assets/hero.png", sheet, script),
    (script) => editors.tuneUsage("assets/tune.lua", script),
    () => editors.effectUsage("assets/sound.wav"),
  ];
  const build = (start) => usages.reduce((script, usage) => inserted(script, usage(script)), start);
  const desk = project({
    ...files,
    "rules.lua": shipped("templates/en/rules.lua"),
    "empty.lua": build(""),
    "new.lua": build(shippedText("templates/en/main.lua").replace(/\{game(_title)?\}/g, "new")),
    "all_test.lua": `for _, name in ipairs { "empty", "new" } do
      test(name, function()
        local game = play(name)
        expect(#game:loops(), 2)
        expect(game:key("space"):sounds()[3], "assets/sound.wav")
        game:key("left", 1)
        local drawn = game:shapes "image"
        expect(#drawn, 1)
        expect(drawn[1].x + drawn[1].width / 2, 40 + 16)
        for _, preset in ipairs(files.list ".") do
          if preset:find "wav$" then game:run(("audio.play %q"):format(preset)) end
        end
        expect(#game:sounds() >= 8, true)
      end)
    end`,
  });
  assert.match(desk.engine("test"), /2 passed, 0 failed/);
  for (const script of ["empty.lua", "new.lua"]) assert.doesNotMatch(desk.engine("check", script), /warning|error/i);
  assert.equal(editors.insertions("function draw() end\n", usages[1]("")), undefined);
});
