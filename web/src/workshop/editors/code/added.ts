// The lines that an editor has written into a script stand out, until the next edit.
import { Annotation, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const isAdded = Annotation.define<true>();

const line = Decoration.line({ class: "cm-added" });

export const addedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, change) {
    if (!change.annotation(isAdded)) return change.docChanged ? Decoration.none : shown;
    const { newDoc } = change;
    const lines: Range<Decoration>[] = [];
    change.changes.iterChangedRanges((_, __, from, to) => {
      for (let place = from; place < to; place = newDoc.lineAt(place).to + 1) {
        if (newDoc.lineAt(place).length > 0) lines.push(line.range(newDoc.lineAt(place).from));
      }
    });
    return Decoration.set(lines, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
