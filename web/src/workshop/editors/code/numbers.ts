// A number of the code can be dragged, stepped with the keyboard, or changed with the handle that a click on it brings up.
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { tr } from "../../../page";
import { icon } from "../icons";
import { box, followPointer, iconButton } from "../widgets";
import { decorating, isLive, type Span, spansOf, Tweak, tokenAt } from "./tweak";

/** With all that touches the digits, so that `x2`, `0x10` and `1e3` can be told from plain numbers. */
const WORD = /-?[\p{L}\d_.#]+/gu;
const PLAIN = /^-?(\d{1,12}(\.\d{1,6})?|\.\d{1,6})$/;
const PIXELS_A_STEP = 4;
/** In pixels. A press that moves less is a click. */
const SLACK = 5;

/** After these, a minus is a sign. After anything else it subtracts. */
const BEFORE_SIGN = /(^|[-+*/%^=<>~,:([{]|\.\.|\b(return|and|or|not|then|else|do|if|while|until|in))\s*$/;

function numbersIn(state: EditorState, from: number, to: number): Span[] {
  const plain = [...spansOf(state, from, to, WORD)].filter(({ text }) => PLAIN.test(text));
  return plain
    .filter(({ to }) => !/comment|string/.test(tokenAt(state, to - 1)))
    .map((span) => {
      const before = state.sliceDoc(state.doc.lineAt(span.from).from, span.from);
      const subtracts = span.text.startsWith("-") && !BEFORE_SIGN.test(before);
      return subtracts ? { from: span.from + 1, to: span.to, text: span.text.slice(1) } : span;
    });
}

function numberAt(state: EditorState, position: number): Span | undefined {
  const line = state.doc.lineAt(position);
  return numbersIn(state, line.from, line.to).find(({ from, to }) => from <= position && position <= to);
}

/** A step is one of the last digit that is written. `before` is the character before the number. */
export function stepped(text: string, steps: number, before: string): string {
  const decimals = text.split(".")[1]?.length ?? 0;
  const units = Math.round(Number(text) * 10 ** decimals) + steps;
  const written = (units / 10 ** decimals).toFixed(decimals);
  if (steps === 0) return text;
  // Two dashes would start a comment.
  return units < 0 && before === "-" ? ` ${written}` : written;
}

function stepper(view: EditorView, span: Span): { to(steps: number): void; finish(): void } {
  const tweak = new Tweak(view, span);
  const before = view.state.sliceDoc(Math.max(0, span.from - 1), span.from);
  return { to: (steps) => tweak.set(stepped(span.text, steps, before)), finish: () => tweak.finish() };
}

function nudge(view: EditorView, steps: number): boolean {
  const span = numberAt(view.state, view.state.selection.main.head);
  if (!span) return false;
  const before = view.state.sliceDoc(Math.max(0, span.from - 1), span.from);
  const insert = stepped(span.text, steps, before);
  // The history joins presses that follow each other closely, as it does typing.
  view.dispatch({
    changes: { from: span.from, to: span.to, insert },
    selection: { anchor: span.from + insert.length },
    annotations: isLive.of(true),
  });
  return true;
}

/** `onClick` is called if the pointer is lifted where it was pressed. */
function drag(view: EditorView, span: Span, target: HTMLElement, press: PointerEvent, onClick = () => {}): void {
  const number = stepper(view, span);
  let hasMoved = false;
  const onMove = ({ clientX, shiftKey }: PointerEvent) => {
    const distance = clientX - press.clientX;
    hasMoved ||= Math.abs(distance) >= SLACK;
    if (hasMoved) number.to(Math.round(distance / PIXELS_A_STEP) * (shiftKey ? 10 : 1));
  };
  followPointer(target, press, onMove, () => (hasMoved ? number.finish() : onClick()));
}

function createHandle(view: EditorView): { dom: HTMLElement } {
  const grip = box("cm-grip", icon("drag"));
  grip.title = tr("Tire pour changer le nombre", "Drag to change the number");
  grip.onpointerdown = (event) => {
    const span = numberAt(view.state, view.state.selection.main.head);
    if (span) drag(view, span, grip, event);
  };
  const less = iconButton("minus", tr("Diminuer", "Decrease"), () => nudge(view, -1), "Ctrl+↓");
  const more = iconButton("plus", tr("Augmenter", "Increase"), () => nudge(view, 1), "Ctrl+↑");
  const dom = box("ed cm-handle", less, grip, more);
  // The code keeps the focus.
  dom.onmousedown = (event) => event.preventDefault();
  return { dom };
}

/** It comes with a click or a tap on a number, and goes with any typing. */
const handle = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, change) {
    if (change.annotation(isLive) || (!change.docChanged && !change.selection)) return shown;
    const { head, empty } = change.state.selection.main;
    const span = empty && !change.docChanged ? numberAt(change.state, head) : undefined;
    // After a tap, the browser may still move the cursor within the number.
    if (span && span.from === shown?.pos) return shown;
    if (!change.isUserEvent("select.pointer")) return null;
    return span ? { pos: span.from, above: true, create: createHandle } : null;
  },
  provide: (field) => showTooltip.from(field),
});

const mark = Decoration.mark({ class: "cm-draggable" });

function draw({ state, viewport }: EditorView) {
  return Decoration.set(numbersIn(state, viewport.from, viewport.to).map(({ from, to }) => mark.range(from, to)));
}

/** A finger on the code scrolls it, so only a mouse drags the digits themselves. */
function onPress(event: PointerEvent, view: EditorView): boolean {
  const isPlain = event.pointerType === "mouse" && event.button === 0 && !event.shiftKey;
  const digits = isPlain && event.target instanceof Element && event.target.closest(".cm-draggable");
  const span = digits && numberAt(view.state, view.posAtDOM(digits));
  if (!span) return false;
  const anchor = view.posAtCoords({ x: event.clientX, y: event.clientY }) ?? span.to;
  view.focus();
  drag(view, span, view.contentDOM, event, () => view.dispatch({ selection: { anchor }, userEvent: "select.pointer" }));
  return true;
}

/** A finger's tap. The mouse's click has been dealt with by then. */
function onClick({ target }: MouseEvent, view: EditorView): void {
  const digits = target instanceof Element && target.closest(".cm-draggable");
  const span = digits && numberAt(view.state, view.posAtDOM(digits));
  if (!span || view.state.field(handle) || !view.state.selection.main.empty) return;
  view.dispatch({ selection: { anchor: span.to }, userEvent: "select.pointer" });
}

/** The editor does not see the presses on a number, so it cannot select it by itself. */
function onDoubleClick({ clientX, clientY }: MouseEvent, view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const span = empty && view.posAtCoords({ x: clientX, y: clientY }) === head && numberAt(view.state, head);
  if (span) view.dispatch({ selection: { anchor: span.from, head: span.to } });
  return Boolean(span);
}

export const numbers: Extension = [
  handle,
  decorating(draw),
  EditorView.domEventHandlers({ pointerdown: onPress, click: onClick, dblclick: onDoubleClick }),
  keymap.of([
    { key: "Mod-ArrowUp", run: (view) => nudge(view, 1), shift: (view) => nudge(view, 10) },
    { key: "Mod-ArrowDown", run: (view) => nudge(view, -1), shift: (view) => nudge(view, -10) },
  ]),
];
