// The keys that work wherever the focus is.
import type { Control } from "../protocol";
import type { Bench } from "./bench";
import type { Panes } from "./panes";

/** They are the game's while the panel is closed, as in a window. */
const PANEL_KEYS: Record<string, Control> = { F4: "rerun", F7: "pause", F8: "step", F9: "slow" };
/** The game takes these itself, and a browser has uses for them elsewhere. */
const KEYS_IN_PANEL: Record<string, Control> = { F2: "save_replay", F12: "screenshot" };
/** The browser must not get these even while a dialog or the stepper is open. */
const ALWAYS_TAKEN = ["Ctrl+S", "F3", "F5"];

function nameOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  // AltGr is Ctrl and Alt. With Shift, F5 still reloads the page.
  if (altKey || shiftKey || !key) return "";
  // On a Russian or a Greek keyboard, a shortcut goes by the key's position.
  const marked = /^\p{ASCII}+$/u.test(key) ? key : code.replace("Key", "");
  return (ctrlKey || metaKey ? "Ctrl+" : "") + (marked.length === 1 ? marked.toUpperCase() : marked);
}

export function listenToShortcuts(bench: Bench, panes: Panes): void {
  const { drawer, stage } = bench;
  const { panel, reference } = drawer.tools;
  const hasFocus = (part: HTMLElement) => part.contains(document.activeElement);

  const toGame = () => {
    panes.front("game");
    stage.focus();
  };
  const toCode = () => {
    panes.front("code");
    bench.editor.focus();
  };
  const switchSides = () => {
    bench.flush();
    if (hasFocus(panes.code)) toGame();
    else toCode();
  };
  const restart = () => {
    panes.front("game");
    bench.restart();
  };
  const togglePanel = () => {
    if (document.fullscreenElement) stage.setFullscreen(false);
    if (hasFocus(panel.element)) stage.focus();
    drawer.toggle("panel");
  };
  const lookUp = () => {
    drawer.open("reference");
    reference.lookUp();
  };

  const actionOf = (name: string): (() => void) | undefined => {
    if (name === "Ctrl+S") return () => bench.flush();
    if (name === "Ctrl+Enter") return switchSides;
    if (name === "F5") return restart;
    if (name === "F3") return togglePanel;
    if (name === "F1" && hasFocus(panes.code)) return lookUp;
    if (drawer.current !== "panel") return;
    const isInPanel = hasFocus(panel.element);
    if (name === "F10") return isInPanel ? toGame : () => panel.focus();
    if (name === "Escape" && isInPanel) return toGame;
    if (name === "F1" && isInPanel) return () => stage.openStepper();
    const control = PANEL_KEYS[name] ?? (isInPanel ? KEYS_IN_PANEL[name] : undefined);
    return control && (() => panel.control(control));
  };

  const shortcut = (event: KeyboardEvent) => {
    const name = nameOf(event);
    if (ALWAYS_TAKEN.includes(name)) event.preventDefault();
    const isBusy = document.querySelector("dialog[open], .stage.stepping") !== null;
    // The stepper would open the painted panel behind itself.
    if (name === "F3") event.stopPropagation();
    const action = isBusy ? undefined : actionOf(name);
    if (!action) return;
    event.preventDefault();
    // Enter would also play a move, or start a line.
    event.stopPropagation();
    if (!event.repeat || name === "F8") action();
  };
  addEventListener("keydown", shortcut, { capture: true });
}
