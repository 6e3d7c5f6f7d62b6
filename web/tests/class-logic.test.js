// The parts of a class's pages that need no browser.

import assert from "node:assert/strict";
import test from "node:test";
import { importModules } from "./modules.js";

const MODULES = ["activity", "messages", "quota", "teacher/anonymous", "teacher/troubles"];
const { ActivityLog, asking, pack, sizeObjection, stuck, troubles, unpack, withoutName } = await importModules(
  "class",
  MODULES,
);

const MINUTE = 60_000;

test("a name leaves the comments and the texts, and the code does what it did", () => {
  for (const [source, expected] of [
    ["-- Auteurs : Max, Alan Turing\nx = 1", "-- Auteurs : …\nx = 1"],
    ["x = 1 -- par max ROSE-HELENE", "x = 1 -- par … …-…"],
    ["--[[ de\nAuthors: M. R.\nHe\u0301le\u0300ne ]] max = 1", "--[[ de\nAuthors: …\n… ]] max = 1"],
    ['print("Le jeu de Max -- \\"Rose\\"") local Max', 'print("Le jeu de … -- \\"…\\"") local Max'],
    ['gfx.clear("rose") return math.max(1, 2) -- maximum', 'gfx.clear("rose") return math.max(1, 2) -- maximum'],
    ["print('Max", "print('…"],
  ]) {
    assert.equal(withoutName(source, true, "Max de Rose-Hélène"), expected);
  }
  assert.equal(withoutName("# Max\nmax: 3 # max", false, "Max"), "# …\nmax: 3 # …");
});

test("a pupil is stuck by the minutes since one more test passed, and fails a test only once they have tried", () => {
  const log = new ActivityLog();
  const check = (current, passed, file, minute) => {
    const outcomes = [0, 1, 2].map((index) => ({ name: `test ${index}`, failure: index < passed ? null : "no" }));
    const exercises = [0, 1].map((index) => ({ done: index === current && passed === 3 }));
    log.noteLesson({ current, exercises, verdict: { outcomes } }, file, minute * MINUTE);
    const { failing, stalled } = log.read(minute * MINUTE);
    return [failing, stalled];
  };
  assert.equal(log.read(0), null);
  assert.deepEqual(check(0, 0, "a", 0), [null, 0]);
  assert.deepEqual(check(0, 0, "b", 3), ["test 0", 3]);
  assert.deepEqual(check(0, 1, "c", 4), ["test 1", 0]);
  assert.deepEqual(check(0, 0, "d", 6), ["test 0", 2]);
  assert.deepEqual(check(0, 1, "e", 10), ["test 1", 6]);
  assert.deepEqual(check(0, 3, "f", 11), [null, 0]);
  assert.equal(log.read(60 * MINUTE).stalled, 0);
  assert.deepEqual(check(0, 2, "g", 60), ["test 2", 0]);
  assert.deepEqual(check(1, 0, "g", 70), [null, 0]);
});

test("the teacher is shown who waits, in order, and the commonest error of those who are here", () => {
  const pupil = (name, activity, more) => ({
    name,
    asked: null,
    is_here: true,
    activity: { exercise: 0, error: null, failing: null, stalled: 0, ...activity },
    ...more,
  });
  const pupils = [
    pupil("A", { failing: "a sun", stalled: 5 }),
    pupil("B", { error: "The if of line 3 has no end.", failing: "a sun", stalled: 9 }, { asked: 20 }),
    pupil("C", { error: "The if of line 12 has no end.", exercise: 1, stalled: 8 }),
    pupil("D", { failing: "a sun", stalled: 30 }, { is_here: false, asked: 1 }),
    pupil("E", { failing: "a sun", exercise: 1, stalled: 4 }, { asked: 10 }),
  ];
  const names = (list) => list.map(({ name }) => name).join("");
  assert.equal(names(asking(pupils)), "EB");
  assert.equal(names(stuck(pupils)), "CA");
  assert.deepEqual(
    troubles(pupils).map(({ pupils }) => names(pupils)),
    ["BC", "A", "E"],
  );
});

test("a large file waits without stopping the code, and files travel unchanged", () => {
  const quota = { file_megabytes: 1, work_megabytes: 2 };
  const sized = (bytes) => new Uint8Array(bytes).map((_, index) => index * 7);
  const files = { "a.lua": sized(10), "b.wav": sized(1e6), "c.wav": sized(1e6), "d.wav": sized(1e6), e: sized(2e6) };
  const objection = (path, ...refused) => sizeObjection(path, files, refused, quota);
  assert.match(objection("e"), /1 MB at most/);
  assert.match(objection("d.wav", "e"), /2 MB at most/);
  assert.equal(objection("c.wav", "d.wav", "e"), undefined);
  assert.equal(objection("a.lua"), undefined);
  const few = { "a.lua": sized(0), "b.png": sized(50_001) };
  assert.deepEqual(unpack(pack(few)), few);
});
