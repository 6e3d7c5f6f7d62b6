// Turns the mouse, fingers and keyboards into the engine's input.
import { element } from "./page";
import type { Button, Input } from "./protocol";

type Send = (input: Input) => void;

/** In the order of the bits of `buttons`. */
const BUTTONS: Button[] = ["left", "right", "middle"];
/** A notch of the wheel, for each `deltaMode`: pixels, lines, pages. */
const NOTCH = [100, 3, 1];
/** In points: how far two fingers slide for a notch. */
const SLIDE = 40;
/** Stays in the field, since a phone reports no Backspace in an empty one. */
const FILLER = "  ";
/** The keys that would change the field or move in it, with Ctrl. */
const EDITING = /^([azy]|Arrow.+|Home|End|Backspace|Delete)$/i;

function pixelOf(event: PointerEvent, canvas: HTMLCanvasElement): [number, number] | null {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  if (event.type === "pointercancel" || width <= 0 || height <= 0) return null;
  return [((event.clientX - left) * canvas.width) / width, ((event.clientY - top) * canvas.height) / height];
}

/**
 * Follows every finger. A new one takes the lowest number that is free, and the second, as it slides, is the wheel.
 * So is the first, over what `scrolls` by the wheel alone.
 */
function fingers(send: Send, scrolls: () => boolean): (event: PointerEvent, pixel: [number, number] | null) => void {
  const down = new Map<number, { number: number; y: number }>();
  return (event, pixel) => {
    if (event.type === "pointerdown") {
      const taken = [...down.values()].map((finger) => finger.number);
      let number = 1;
      while (taken.includes(number)) number++;
      down.set(event.pointerId, { number, y: event.clientY });
    }
    const finger = down.get(event.pointerId);
    if (!finger) return;
    const isLifted = event.type === "pointerup" || !pixel;
    send({ touch: [finger.number, isLifted ? null : pixel] });
    const notches = event.type === "pointermove" ? (event.clientY - finger.y) / SLIDE : 0;
    const isSecond = finger.number === 2 && !event.isPrimary;
    let turned = isSecond ? notches : 0;
    // Text scrolls by whole rows, so the first finger waits until it has made a notch.
    if (event.isPrimary && scrolls()) turned = Math.trunc(notches);
    if (turned !== 0) send({ wheel: [0, turned] });
    finger.y += turned * SLIDE;
    if (isLifted) down.delete(event.pointerId);
  };
}

/** The first finger is also the left button. */
export function listenToPointer(canvas: HTMLCanvasElement, send: Send, scrolls: () => boolean): void {
  const followFinger = fingers(send, scrolls);
  let held = 0;
  const follow = (event: PointerEvent) => {
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    const pixel = pixelOf(event, canvas);
    if (event.pointerType === "touch") followFinger(event, pixel);
    if (!event.isPrimary) return;
    // A touch that the system takes over ends off the picture, so that it clicks on nothing.
    if (pixel || held) send({ point: pixel ?? [-1, -1] });
    // A button that went down elsewhere is not for the game.
    const now = canvas.hasPointerCapture(event.pointerId) ? event.buttons : 0;
    BUTTONS.forEach((name, bit) => {
      if ((held ^ now) & (1 << bit)) send(now & (1 << bit) ? { press: name } : { release: name });
    });
    held = now;
  };
  canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = follow;
  canvas.oncontextmenu = canvas.onmousedown = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const notch = NOTCH[event.deltaMode] ?? 1;
    send({ wheel: [-event.deltaX / notch, -event.deltaY / notch] });
  };
}

export function tap(key: string, send: Send): void {
  send({ key_down: { key, code: key } });
  send({ key_up: key });
}

/** An invisible field that takes the keys. Only a field gets dead keys, and a phone's keyboard. */
export function keyboard(ariaLabel: string, send: Send): HTMLInputElement {
  const field = element("input", {
    ariaLabel,
    inputMode: "none",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  let known = FILLER;
  /** Whether the last key said which it was. A phone's keyboard does not, and only changes the field. */
  let isNamed = false;
  const read = (isComposing: boolean) => {
    // A phone composes whole words, and a dead key must wait for its letter.
    if (isComposing && field.inputMode === "none") return;
    const before = [...known];
    const now = [...field.value];
    const firstChange = before.findIndex((character, index) => character !== now[index]);
    const kept = firstChange < 0 ? before.length : firstChange;
    for (const _ of before.slice(kept)) tap("Backspace", send);
    for (const character of now.slice(kept)) {
      if (!isNamed) tap(character, send);
      send({ text: character });
    }
    if (!isComposing) field.value = FILLER;
    known = field.value;
  };
  field.value = FILLER;
  field.onfocus = () => field.setSelectionRange(known.length, known.length);
  field.oninput = (event) => read((event as InputEvent).isComposing);
  field.addEventListener("compositionend", () => read(false));
  field.onpaste = (event) => {
    event.preventDefault();
    send({ paste: event.clipboardData?.getData("text/plain") ?? "" });
  };
  field.onkeydown = (event) => {
    isNamed = !["Unidentified", "Process"].includes(event.key);
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (!isNamed || event.key === "F11") return;
    // On a Russian or a Greek keyboard, a shortcut goes by the key's position.
    const marked = /^\p{ASCII}+$/u.test(event.key) ? event.key : event.code.replace("Key", "");
    const pastes = event.shiftKey && event.key === "Insert";
    const typesNothing = event.key.length > 1 && event.key !== "Dead" && !pastes;
    if (isShortcut ? EDITING.test(marked) : typesNothing) event.preventDefault();
    send({ key_down: { key: event.key, code: event.code || event.key } });
  };
  // macOS reports no release of a key that was pressed with Command.
  field.onkeyup = (event) => send({ key_up: event.key === "Meta" ? null : event.code || event.key });
  field.onblur = () => {
    // A word that a phone was composing would otherwise stay here, though it may be a secret.
    known = FILLER;
    field.value = FILLER;
    send({ key_up: null });
  };
  return field;
}

/** A browser only allows it just after a key. The old way comes first, since it also works over plain HTTP. */
export function copy(text: string): void {
  let isCopied = false;
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    isCopied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) navigator.clipboard?.writeText(text).catch(() => {});
}
