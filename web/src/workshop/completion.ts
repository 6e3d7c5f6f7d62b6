// Completion, and help under the mouse, from the engine's declarations.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  completeAnyWord,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { element } from "../page";
import type { Declaration } from "../protocol";
import { withCode } from "./words";

/** A method with its colon, or a name with its dots. */
const NAME = /:[\p{L}\d_]*|[\p{L}\d_.]+/u;

function explained({ signature, about, example }: Declaration): HTMLElement {
  return element(
    "div",
    { className: "help" },
    element("b", {}, signature),
    element("p", {}, ...withCode(about)),
    element("pre", {}, example),
  );
}

/** The list takes the arrows while it is open, so it does not open by itself for a shorter word. */
const SHORTEST_WORD = 3;

/** Whether what is being typed may well be all that the user means: a short word, or one that the file has elsewhere. */
function mayBeWhole({ state }: CompletionContext, typed: string): boolean {
  if (!/[.:]/.test(typed) && typed.length < SHORTEST_WORD) return true;
  const words = state.doc.toString().match(new RegExp(NAME, "gu")) ?? [];
  return !/[.:]$/.test(typed) && words.filter((word) => word === typed).length > 1;
}

/** Nothing is inserted but what the user has picked from the list, with the arrows, Tab or the mouse. */
export function completion(functions: Declaration[]): Extension {
  const option = (declared: Declaration, label: string): Completion => ({
    label,
    type: "function",
    detail: declared.signature.slice(declared.name.length),
    info: () => explained(declared),
    boost: 1,
  });
  const plain = functions.filter(({ name }) => !name.includes(":")).map((one) => option(one, one.name));
  // Of what object is not known, so those of every class are offered.
  const methods = functions
    .filter(({ name }) => name.includes(":"))
    .map((one) => option(one, one.name.replace(/.*:/, "")));

  const source = (context: CompletionContext) => {
    const typed = context.matchBefore(NAME);
    const isText = /comment|string/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    if (!typed || isText || /^[\d.]/.test(typed.text)) return null;
    if (!context.explicit && mayBeWhole(context, typed.text)) return null;
    if (typed.text.startsWith(":")) return { from: typed.from + 1, options: methods };
    const module = typed.text.replace(/\w*$/, "");
    // A finished word, such as `end`, must not be taken for the start of a function that has those letters.
    const options = plain.filter(({ label }) => label.startsWith(module || typed.text));
    return { from: typed.from, options };
  };
  const word = (context: CompletionContext) => (context.explicit ? completeAnyWord(context) : null);

  const help = hoverTooltip((view, position) => {
    const line = view.state.doc.lineAt(position);
    for (const { 0: name, index } of line.text.matchAll(/[\w.]+/g)) {
      const from = line.from + index;
      const declared = functions.find((one) => one.name === name);
      if (declared && from <= position && position <= from + name.length) {
        return { pos: from, end: from + name.length, create: () => ({ dom: explained(declared) }) };
      }
    }
    return null;
  });
  // The first Tab picks the top of the list, and the second inserts it.
  const tab = keymap.of([{ key: "Tab", run: (view) => acceptCompletion(view) || moveCompletionSelection(true)(view) }]);
  return [autocompletion({ override: [source, word], selectOnOpen: false, interactionDelay: 0 }), tab, help];
}
