// A value of the code that is being tried out: each try reaches the game at once, and all are one step to undo.
import { isolateHistory } from "@codemirror/commands";
import { syntaxTree } from "@codemirror/language";
import { Annotation, type EditorState, type Extension, Transaction } from "@codemirror/state";
import { type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";

/** Marks a change that the game should get without waiting for a pause in typing. */
export const isLive = Annotation.define<true>();

export interface Span {
  from: number;
  to: number;
  text: string;
}

/** The matches of `pattern`, which is global, in the lines from `from` to `to`. */
export function* spansOf(state: EditorState, from: number, to: number, pattern: RegExp): Generator<Span> {
  for (const { 0: text, index } of state.sliceDoc(from, to).matchAll(pattern)) {
    yield { from: from + index, to: from + index + text.length, text };
  }
}

/** What the highlighter takes the character after `position` for, such as "comment". */
export function tokenAt(state: EditorState, position: number): string {
  return syntaxTree(state).resolveInner(position, 1).name;
}

/** Marks values with what `draw` gives, which is asked again at each change of the view. */
export function decorating(draw: (view: EditorView) => DecorationSet): Extension {
  return ViewPlugin.define(
    (view) => ({
      decorations: draw(view),
      update(update) {
        this.decorations = draw(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

export class Tweak {
  /** The history joins the changes that touch each other and have the same time. */
  readonly #time = Date.now();
  #isFirst = true;
  #text: string;

  constructor(
    private readonly view: EditorView,
    private readonly span: Span,
  ) {
    this.#text = span.text;
  }

  set(text: string): void {
    const { from } = this.span;
    const to = from + this.#text.length;
    // The file may have been changed from outside meanwhile.
    if (text === this.#text || this.view.state.sliceDoc(from, to) !== this.#text) return;
    const annotations = [isLive.of(true), Transaction.time.of(this.#time)];
    this.view.dispatch({
      changes: { from, to, insert: text },
      annotations: this.#isFirst ? [...annotations, isolateHistory.of("before")] : annotations,
    });
    this.#text = text;
    this.#isFirst = false;
  }

  finish(): void {
    if (!this.#isFirst) this.view.dispatch({ annotations: isolateHistory.of("after") });
  }
}
