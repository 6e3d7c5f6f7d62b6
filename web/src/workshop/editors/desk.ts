// What surrounds every editor but that of text: its toolbar, undo and redo, and the Lua that uses its file.
import { sameBytes } from "../../bytes";
import { element, Refusal, tr } from "../../page";
import type { Bytes, Changes } from "../../protocol";
import type { OpenFile, Panel, Workspace } from "./panel";
import { UndoStack } from "./undo-stack";
import type { Insertion } from "./usage";
import { UsageBar } from "./usage-bar";
import { attempt, box, iconButton, setUsable, textButton, withAttributes } from "./widgets";

/** In pixels. In a narrower pane, what stands beside the picture goes under it. */
const NARROW = 500;

export interface Host {
  workspace: Workspace;
  /** Saves, and the game follows at once. */
  change(changes: Changes): void;
  /** Chooses the editor again, from the file's contents. */
  reopen(): void;
  showText?: () => void;
  insert(script: string, pieces: Insertion[]): void;
}

export class Desk {
  readonly element = box("ed ed-desk");
  readonly #undoStack: UndoStack;
  readonly #file: OpenFile;
  readonly #undo = iconButton("undo", tr("Annuler", "Undo"), () => this.#travel("undo"), "Ctrl+Z");
  readonly #redo = iconButton("redo", tr("Rétablir", "Redo"), () => this.#travel("redo"), "Ctrl+Y");
  readonly #commands = box("ed-history", this.#undo, this.#redo);
  readonly #bar = box("ed-bar");
  readonly #remark = withAttributes(element("p", { className: "ed-remark" }), { role: "status" });
  readonly #usage: UsageBar;
  #panel: Panel | undefined;
  /** What the panel has on show. */
  #shown: Bytes | undefined;

  constructor(
    path: string,
    bytes: Bytes,
    private readonly host: Host,
  ) {
    this.#undoStack = new UndoStack(bytes);
    this.#file = {
      path,
      workspace: host.workspace,
      save: (bytes, isUnfinished) => this.#save(bytes, isUnfinished),
      finish: () => this.#save(this.#undoStack.present),
    };
    this.#usage = new UsageBar(path, host.workspace, host.insert);
    if (host.showText) this.#commands.append(textButton(tr("Texte", "Text"), host.showText, "code"));
    this.element.onkeydown = (event) => attempt(() => this.#key(event));
    new ResizeObserver(() => {
      const { clientWidth } = this.element;
      // Changing the layout here would resize what is being observed.
      if (clientWidth > 0) requestAnimationFrame(() => this.#arrange(clientWidth < NARROW));
    }).observe(this.element);
  }

  /** Shows the file in the first of the panels that takes it. If none does, returns the reason. */
  load(bytes: Bytes, panels: (new (file: OpenFile) => Panel)[]): string | undefined {
    if (!sameBytes(bytes, this.#undoStack.present)) {
      // A change from outside is a step like any other, so that undo can bring back what it replaced.
      this.#undoStack.finish(sameBytes);
      this.#undoStack.add(bytes);
    }
    if (this.#shown && sameBytes(bytes, this.#shown)) return;
    this.#shown = undefined;
    let refusal = "";
    for (const Kind of panels) {
      const panel = this.#panel instanceof Kind ? this.#panel : new Kind(this.#file);
      try {
        panel.load(bytes);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusal = error.message;
        continue;
      }
      this.#shown = bytes;
      this.#remark.textContent = refusal;
      if (panel !== this.#panel) this.#mount(panel);
      return;
    }
    return refusal;
  }

  refresh(): void {
    this.#panel?.refresh?.();
    this.#update();
  }

  leave(): void {
    this.#panel?.leave?.();
  }

  focus(): void {
    this.#panel?.focus();
  }

  #mount(panel: Panel): void {
    this.leave();
    this.#panel = panel;
    this.#bar.replaceChildren(...panel.tools);
    // A preview has nothing to undo, unless it has replaced a file that could be edited.
    this.#bar.hidden = panel.tools.length === 0 && !this.#undoStack.canUndo;
    this.element.replaceChildren(this.#bar, this.#remark, panel.element, this.#usage.element);
    this.#arrange(this.element.classList.contains("narrow"));
  }

  #arrange(isNarrow: boolean): void {
    this.element.classList.toggle("narrow", isNarrow);
    this.#panel?.arrange?.(isNarrow);
    const place = (isNarrow && this.#panel?.shelf) || this.#bar;
    if (this.#commands.parentElement !== place) place.append(this.#commands);
  }

  #update(): void {
    setUsable(this.#undo, this.#undoStack.canUndo);
    setUsable(this.#redo, this.#undoStack.canRedo);
    const panel = this.#panel;
    if (panel) this.#usage.show((script) => panel.usage(script));
  }

  #save(bytes: Bytes, isUnfinished = false): void {
    this.#shown = bytes;
    if (!sameBytes(bytes, this.#undoStack.present)) {
      const before = this.#undoStack.present;
      this.#undoStack.add(bytes, true);
      this.#write(before);
    }
    if (!isUnfinished) this.#undoStack.finish(sameBytes);
    this.#update();
  }

  #write(before: Bytes): void {
    const { present } = this.#undoStack;
    this.host.change({ ...this.#panel?.consequences?.(before, present), [this.#file.path]: present });
  }

  #travel(way: "undo" | "redo"): void {
    const before = this.#undoStack.present;
    this.#undoStack[way]();
    if (before === this.#undoStack.present) return;
    this.#write(before);
    this.host.reopen();
  }

  #key(event: KeyboardEvent): void {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    const isTyping = target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
    if (isTyping || event.defaultPrevented) return;
    const command = ctrlKey || metaKey ? event.key.toLowerCase() : "";
    if (command === "z") this.#travel(shiftKey ? "redo" : "undo");
    else if (command === "y") this.#travel("redo");
    else if (target instanceof HTMLSelectElement || !this.#panel?.key?.(event)) return;
    event.preventDefault();
  }
}
