// Has the engine try a file out of sight, so that what it cannot use is refused in its own words.
import type { Engine } from "../engine";
import { Refusal } from "../page";
import type { Bytes, Changes, Files, Input, Ticked } from "../protocol";
import { encode } from "../text";
import { type Sort, sortOf } from "./endings";

const USES: Partial<Record<Sort, (name: string) => string>> = {
  picture: (name) => `gfx.image_size(${name})`,
  sound: (name) => `audio.play(${name})`,
  font: (name) => `function draw() gfx.text("a", 0, 0, "white", { font = ${name} }) end`,
};

function tick(engine: Engine, inputs: Input[] = []): Promise<Ticked> {
  return engine.ask("tick", { inputs, steps: 1, pixels: [64, 48], density: 1, touch: false, frames: 0 });
}

async function start(engine: Engine, main: string, files: Files): Promise<Ticked> {
  const moment = { seed: 1, fixed_seed: true, started: 0, utc_offset: 0 };
  await engine.ask("play", { main, files, ...moment, plays_only: false, locked: false, console: false });
  return tick(engine);
}

/** Refuses a picture, a sound or a font that is damaged, or is not what its name says. */
export async function tryReading(engine: Engine, name: string, bytes: Bytes): Promise<void> {
  const sort = sortOf(name);
  const use = sort && USES[sort];
  if (!use) return;
  const { fault } = await start(engine, "main.lua", { "main.lua": encode(use(JSON.stringify(name))), [name]: bytes });
  if (fault) throw new Refusal(fault.message);
}

/** What the game writes when this variant is dropped on it. That is nothing if it has it already. */
export async function tryInstalling(
  engine: Engine,
  main: string,
  files: Files,
  variant: { name: string; file: Bytes },
): Promise<Changes> {
  await start(engine, main, files);
  const { changes, warnings } = await tick(engine, [{ install: variant }]);
  const written = Object.entries(changes).filter(([path]) => path.includes("/variants/"));
  const [refusal] = warnings;
  if (written.length === 0 && refusal) throw new Refusal(refusal.message);
  return Object.fromEntries(written);
}
