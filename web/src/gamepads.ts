// Asks the browser what its gamepads hold, and passes on what has changed.
import type { Input, PadState } from "./protocol";

function connected(): Gamepad[] {
  try {
    return [...navigator.getGamepads()].filter((pad): pad is Gamepad => !!pad && pad.connected !== false);
  } catch {
    // A frame may be refused them, and so may a page that is served over plain HTTP.
    return [];
  }
}

/** Two buttons, by their numbers in the standard layout. */
const A = 0;
const START = 9;

/** Calls `act` when A or Start next goes down on any pad, unless `isWanted` has turned false by then. */
export async function onNextPress(isWanted: () => boolean, act: () => void): Promise<void> {
  // A button that is held from the start does not count.
  let wasDown = true;
  while (isWanted()) {
    const isDown = connected().some(({ buttons }) => buttons[A]?.pressed || buttons[START]?.pressed);
    if (isDown && !wasDown) return act();
    wasDown = isDown;
    await new Promise(requestAnimationFrame);
  }
}

export class Gamepads {
  /** By index: what the engine was last told, as JSON. */
  readonly #told = new Map<number, string>();

  /** A browser sends no event for a button, so this is called before each tick. */
  changes(): Input[] {
    const inputs: Input[] = [];
    const pads = connected();
    for (const index of this.#told.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#told.delete(index);
      inputs.push({ pad: [index, null] });
    }
    for (const { index, buttons, axes, mapping } of pads) {
      const state: PadState = { buttons: buttons.map((button) => button.pressed), axes: axes.map((axis) => axis || 0) };
      // Some mice claim to be joysticks, so a device that the browser does not know counts from its first press.
      if (mapping === "" && !this.#told.has(index) && !state.buttons.includes(true)) continue;
      const json = JSON.stringify(state);
      if (json !== this.#told.get(index)) inputs.push({ pad: [index, state] });
      this.#told.set(index, json);
    }
    return inputs;
  }
}
