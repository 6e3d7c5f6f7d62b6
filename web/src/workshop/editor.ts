// The code pane's contents: for each file, the editor that suits it.
import { element, tr } from "../page";
import type { Bytes, Declaration, Mark } from "../protocol";
import { textOf } from "../text";
import { Code } from "./editors/code/code";
import { Desk } from "./editors/desk";
import { MapEditor } from "./editors/map/editor";
import { isMap } from "./editors/map/file";
import type { OpenFile, Panel, Workspace } from "./editors/panel";
import { PicturePreview } from "./editors/preview";
import { hasRecipe } from "./editors/sound/effect";
import { EffectEditor } from "./editors/sound/effect-editor";
import { SoundPlayer } from "./editors/sound/player";
import { isTune } from "./editors/sound/tune";
import { TuneEditor } from "./editors/sound/tune-editor";
import { SpriteEditor } from "./editors/sprite/editor";
import type { Insertion } from "./editors/usage";
import { box, textButton, withAttributes } from "./editors/widgets";
import { isText, sortOf } from "./endings";

/** In milliseconds: the pause in typing that stands for saving the file. */
export const TYPING_PAUSE = 500;
/** In milliseconds: the least time between two reloads of the game, while something is dragged. */
const LIVE = 80;

type PanelClass = new (file: OpenFile) => Panel;

/** The panel that edits a file, and the one that only shows it, for when the first refuses. Text is its own fallback. */
function panelsFor(path: string, bytes: Bytes): PanelClass[] {
  if (sortOf(path) === "picture") return [SpriteEditor, PicturePreview];
  if (sortOf(path) === "sound") return hasRecipe(bytes) ? [EffectEditor, SoundPlayer] : [SoundPlayer];
  if (/\.ya?ml$/i.test(path) && isMap(textOf(bytes))) return [MapEditor];
  if (/\.lua$/i.test(path) && isTune(textOf(bytes))) return [TuneEditor];
  return [];
}

export class Editor {
  readonly element = element("div", { className: "editor" });
  readonly #code: Code;
  /** By path. Each keeps its history, its tool and its zoom. */
  readonly #desks = new Map<string, Desk>();
  /** The maps and the tunes that are on show as text, by the user's choice or for want of better. */
  readonly #asText = new Set<string>();
  readonly #reason = withAttributes(element("span"), { role: "status" });
  readonly #back = textButton(tr("Revenir à l'éditeur", "Back to the editor"), () => this.#switch(false), "left");
  readonly #banner = box("ed ed-banner", this.#reason, this.#back);
  #desk: Desk | undefined;
  #path = "";
  #marks: Mark[] = [];
  #nextReload = 0;

  constructor(
    functions: Declaration[],
    private readonly workspace: Workspace,
  ) {
    this.#code = new Code(functions, (path, bytes, isLive) => {
      workspace.change({ [path]: bytes }, isLive ? this.#liveDelay() : TYPING_PAUSE);
      this.#reason.textContent = "";
    });
  }

  forget(): void {
    this.#desk?.leave();
    this.#desk = undefined;
    this.#code.forget();
    this.#desks.clear();
    this.#asText.clear();
  }

  /** Also to be called when any file has changed from outside. */
  show(path: string, bytes: Bytes | undefined): void {
    const isTyping = path === this.#path && !this.#desk && this.#code.element.isConnected;
    const panels = bytes ? panelsFor(path, bytes) : [];
    // What someone is typing does not turn into a map under their hands.
    if (isTyping && panels.length > 0 && this.#code.element.contains(document.activeElement)) this.#asText.add(path);
    if (path !== this.#path) this.#marks = [];
    this.#path = path;
    this.#reason.textContent = "";
    const desk = bytes && panels.length > 0 && !this.#asText.has(path) ? this.#open(path, bytes, panels) : undefined;
    if (desk !== this.#desk) this.#desk?.leave();
    this.#desk = desk;
    if (desk) {
      this.#place(desk.element);
      desk.refresh();
    } else if (bytes && isText(path)) {
      this.#banner.hidden = panels.length === 0;
      this.#place(this.#banner, this.#code.element);
      this.#code.show(path, bytes);
      this.#code.mark(this.#marks);
    } else {
      this.#place(element("p", {}, bytes ? tr("Ce fichier n'est pas du texte.", "This file is not text.") : ""));
    }
  }

  /** Those of the file on show. */
  mark(marks: Mark[]): void {
    this.#marks = marks;
    if (this.#code.element.isConnected) this.#code.mark(marks);
  }

  /** A line is shown as text, even in a map or a tune. */
  focus(line?: number): void {
    if (line && this.#desk && isText(this.#path)) this.#switch(true);
    if (this.#desk) this.#desk.focus();
    else this.#code.focus(line);
  }

  #place(...children: HTMLElement[]): void {
    this.element.classList.toggle("with-code", children.includes(this.#code.element));
    // To put an element back would take the focus from it.
    if (this.element.lastChild !== children.at(-1)) this.element.replaceChildren(...children);
  }

  /** Nothing if no panel can show the file. The banner then says why. */
  #open(path: string, bytes: Bytes, panels: PanelClass[]): Desk | undefined {
    const desk =
      this.#desks.get(path) ??
      new Desk(path, bytes, {
        workspace: this.workspace,
        change: (changes) => this.workspace.change(changes, this.#liveDelay()),
        reopen: () => this.show(path, this.workspace.read(path)),
        showText: isText(path) ? () => this.#switch(true) : undefined,
        insert: (script, pieces) => this.#insert(script, pieces),
      });
    this.#desks.set(path, desk);
    const refusal = desk.load(bytes, panels);
    if (refusal === undefined) return desk;
    this.#reason.textContent = refusal;
  }

  #switch(toText: boolean): void {
    if (toText) this.#asText.add(this.#path);
    else this.#asText.delete(this.#path);
    this.#back.focus();
    this.show(this.#path, this.workspace.read(this.#path));
    this.focus();
  }

  #insert(script: string, pieces: Insertion[]): void {
    this.workspace.show(script);
    this.#code.insert(pieces);
    // On a phone, the focus would bring up the keyboard.
    if (!matchMedia("(pointer: coarse)").matches) this.#code.focus();
  }

  /** Each change puts the reload off, so all those of a drag aim at the same moment until it has passed. */
  #liveDelay(): number {
    const now = performance.now();
    if (now > this.#nextReload) this.#nextReload = now + LIVE;
    return Math.max(1, this.#nextReload - now);
  }
}
