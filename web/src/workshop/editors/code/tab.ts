// Tab indents, but never traps the keyboard. It goes on to the next control after Escape, and for someone who has only
// tabbed into the code.
import { indentLess, indentMore } from "@codemirror/commands";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { tr } from "../../../page";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

export function tabKey(): Extension {
  const hint = tr("Échap puis Tab pour sortir du code", "Escape then Tab to leave the code");
  let isLeaving = false;
  const onKey = ({ key, target }: KeyboardEvent) => {
    const isInCode = target instanceof Element && target.closest(".cm-content") !== null;
    if (key === "Tab") isLeaving ||= !isInCode;
    else if (!MODIFIERS.includes(key)) isLeaving = isInCode && key === "Escape";
  };
  const onPress = () => {
    isLeaving = false;
  };
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("pointerdown", onPress, { capture: true });

  const unlessLeaving =
    (indent: Command): Command =>
    (view) => {
      if (isLeaving) return false;
      // The style sheet shows it until the next other key.
      view.dom.dataset.hint = hint;
      return indent(view);
    };
  const hideHint = (event: Event, view: EditorView) => {
    if (!(event instanceof KeyboardEvent && event.key === "Tab")) delete view.dom.dataset.hint;
  };
  return [
    keymap.of([{ key: "Tab", run: unlessLeaving(indentMore), shift: unlessLeaving(indentLess) }]),
    Prec.highest(EditorView.domEventObservers({ keydown: hideHint, blur: hideHint })),
    EditorView.contentAttributes.of({ "aria-description": hint }),
  ];
}
