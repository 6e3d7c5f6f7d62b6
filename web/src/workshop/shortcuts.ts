// The keys that work wherever the focus is.
import type { Bench } from "./bench";

/** `code` is the pane of the editor. */
export function listenToShortcuts(bench: Bench, code: HTMLElement): void {
  const shortcut = (event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key)) return;
    event.preventDefault();
    bench.flush();
    if (event.key === "s") return;
    // Enter would also play a move, or start a line.
    event.stopPropagation();
    if (code.contains(document.activeElement)) bench.stage.focus();
    else bench.editor.focus();
  };
  addEventListener("keydown", shortcut, { capture: true });
}
