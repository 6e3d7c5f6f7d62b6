import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { project, Tab, until, visitor, WITH_SOUND } from "./support.js";

const sample = (name) => readFileSync(new URL(`../../tests/cases/sound/${name}`, import.meta.url));

/** Notes the peak of each side of every piece of sound that the page plays. */
function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  window.peaks = [];
  AudioBufferSourceNode.prototype.start = function (when) {
    window.peaks.push([0, 1].map((side) => Math.max(...this.buffer.getChannelData(side))));
    start.call(this, when);
  };
}

async function play(t, files) {
  const game = project(files);
  game.engine("export", "main.lua", "--web", "--out", "site");
  const context = await visitor(t);
  await context.addInitScript(listen);
  const tab = await Tab.open(context, game.url("site/"), [800, 600]);
  await tab.shows([5, 5], "#0000ff");
  return tab;
}

/** Waits for a piece whose two peaks are these, to a tenth. */
async function hears(tab, wanted) {
  await tab.page.evaluate("peaks.length = 0");
  await until(
    () => `peaks of ${wanted}`,
    async () => {
      const peaks = await tab.page.evaluate("peaks");
      return peaks.some((piece) => piece.every((peak, side) => Math.abs(peak - wanted[side]) < 0.05));
    },
  );
}

test("each format plays in a page, and its sound obeys the script", WITH_SOUND, async (t) => {
  const tab = await play(t, {
    "main.lua": `local sound
      local moves = {
        function() sound = audio.music("long.mp3", { pan = -1 }) end,
        function() sound:set { pan = 1, volume = 0.4, fade = 0.1 } end,
        function() sound:pause() sound = audio.play("a.flac", { loop = true, volume = 0.6 }) end,
        function() sound:stop() sound = audio.play("a.ogg", { loop = true, pan = 1 }) end,
        function() sound:stop() sound = audio.play("a.wav", { loop = true, pan = -1, volume = 0.4 }) end,
        function() sound:stop() audio.melody("la", { loop = true, pan = 1, wave = "sine" }) end,
        function() print(select(2, pcall(audio.play, "opus.ogg"))) end,
      }
      function mouse_pressed() table.remove(moves, 1)() end
      function draw() gfx.clear "blue" end`,
    "long.mp3": Buffer.concat(Array(50).fill(sample("bare.mp3"))),
    "a.flac": sample("cover.flac"),
    "a.ogg": sample("loop.ogg"),
    "a.wav": sample("ms-adpcm.wav"),
    "opus.ogg": sample("opus.ogg"),
  });
  for (const peaks of [
    [0.5, 0],
    [0, 0.2],
    [0.3, 0.3],
    [0, 0.5],
    [0.2, 0],
    [0, 0.3],
  ]) {
    await tab.click([5, 5]);
    await hears(tab, peaks);
  }
  await tab.click([5, 5]);
  await tab.prints("its format is Opus");
  assert.equal(await tab.colour([5, 5]), "#0000ff");
});

test("a file on which the decoder panics is only an error, again and again", WITH_SOUND, async (t) => {
  const tab = await play(t, {
    "main.lua": `function mouse_pressed()
        for try = 1, 50 do print(try, select(2, pcall(audio.play, "bad.ogg"))) end
        audio.music "a.ogg"
      end
      function draw() gfx.clear "blue" end`,
    "bad.ogg": sample("bad-codebook.ogg"),
    "a.ogg": sample("loop.ogg"),
  });
  await tab.click([5, 5]);
  await tab.prints("50\tmain.lua:2: The sound bad.ogg cannot be read: the file is damaged");
  await hears(tab, [0.5, 0.5]);
});
