// A swatch before each colour of the code, which opens a picker.
import type { EditorState, Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, WidgetType } from "@codemirror/view";
import { element, tr } from "../../../page";
import { pickColour } from "../colour-picker";
import { hexOf, parseColour } from "../colours";
import { decorating, type Span, spansOf, Tweak, tokenAt } from "./tweak";

const QUOTED = /"[#\p{L}\d ]{2,24}"|'[#\p{L}\d ]{2,24}'/gu;
/** YAML also has values without quotes. The match starts with what stands before the value. */
const BARE = /(?::[ \t]|[[,-])[ \t]*\p{L}+(?: \p{L}+)?(?=[ \t]*(?:[,}\]]| #|$))/gmu;

const unquoted = (text: string): string => text.replace(/["']/g, "");

function coloursIn(state: EditorState, from: number, to: number, isYaml: boolean): Span[] {
  const found = [...spansOf(state, from, to, QUOTED)].filter((span) => tokenAt(state, span.from) === "string");
  for (const span of isYaml ? spansOf(state, from, to, BARE) : []) {
    const text = span.text.replace(/^.\s*/, "");
    const start = span.to - text.length;
    if (!/comment|string/.test(tokenAt(state, start))) found.push({ from: start, to: span.to, text });
  }
  return found.filter(({ text }) => parseColour(unquoted(text)));
}

class Swatch extends WidgetType {
  constructor(private readonly colour: string) {
    super();
  }

  eq(other: Swatch): boolean {
    return other.colour === this.colour;
  }

  toDOM(): HTMLElement {
    const made = element("span", {
      className: "cm-swatch",
      title: tr("Changer la couleur (Ctrl+↑)", "Change the colour (Ctrl+↑)"),
    });
    made.style.setProperty("--colour", this.colour);
    return made;
  }

  ignoreEvent(): boolean {
    return false;
  }
}

export function swatches(isYaml: boolean): Extension {
  const draw = ({ state, viewport }: EditorView) => {
    const widgets = coloursIn(state, viewport.from, viewport.to, isYaml).map(({ from, text }) => {
      const widget = new Swatch(hexOf(parseColour(unquoted(text)) ?? [0, 0, 0, 0]));
      return Decoration.widget({ widget, side: 1 }).range(from);
    });
    return Decoration.set(widgets, true);
  };

  /** Whether there is a colour at that place. */
  const open = (view: EditorView, position: number): boolean => {
    const line = view.state.doc.lineAt(position);
    const span = coloursIn(view.state, line.from, line.to, isYaml).find(
      ({ from, to }) => from <= position && position <= to,
    );
    const anchor = span && view.coordsAtPos(span.from);
    if (!span || !anchor) return false;
    const tweak = new Tweak(view, span);
    const start = unquoted(span.text);
    // In YAML, a # without quotes would start a comment.
    const quote = span.text.startsWith("'") ? "'" : '"';
    const hadFocus = view.hasFocus;
    pickColour(anchor, start, (colour) => tweak.set(colour === start ? span.text : quote + colour + quote)).then(() => {
      tweak.finish();
      if (hadFocus) view.focus();
    });
    return true;
  };

  const isSwatch = ({ target }: Event) => target instanceof Element && target.matches(".cm-swatch");
  const atCursor = (view: EditorView) => open(view, view.state.selection.main.head);
  return [
    decorating(draw),
    EditorView.domEventHandlers({
      mousedown: isSwatch,
      click: (event, view) => isSwatch(event) && open(view, view.posAtDOM(event.target as Node)),
    }),
    keymap.of(["Mod-ArrowUp", "Mod-ArrowDown"].map((key) => ({ key, run: atCursor }))),
  ];
}
