// CodeMirror's Lua, with one level of indentation for each line that leaves something open.
// By itself it counts each bracket and each block, and `test("a", function()` opens two.
import { StreamLanguage, type StreamParser } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";

interface State {
  /** How many brackets and blocks are open. CodeMirror's Lua keeps it. */
  indentDepth: number;
  line: number;
  openings: { line: number; word: string }[];
}

const plain = lua as StreamParser<State>;

/** A bracket that the editor has added may wait after the cursor while a whole function is typed. It closes nothing yet. */
function closes(text: string, opener: string | undefined): boolean {
  if (opener === "(") return text.startsWith(")");
  if (opener === "{") return text.startsWith("}");
  return /^(?:end|until|else|elseif)\b/.test(text);
}

export const luaLanguage = StreamLanguage.define<State>({
  ...plain,
  // One letter more, and `end` was only the start of a name.
  languageData: { ...plain.languageData, indentOnInput: /^\s*(?:(?:end|until|else|elseif)\w?|[)}])$/ },
  startState: (unit) => ({ indentDepth: 0, ...plain.startState?.(unit), line: 0, openings: [] }),
  token(stream, state) {
    if (stream.sol()) state.line++;
    const style = plain.token(stream, state);
    state.indentDepth = Math.max(0, state.indentDepth);
    if (state.indentDepth > state.openings.length) state.openings.push({ line: state.line, word: stream.current() });
    state.openings.length = state.indentDepth;
    return style;
  },
  indent({ openings }, textAfter, { unit }) {
    const levels = new Set(openings.map(({ line }) => line)).size;
    return unit * Math.max(0, closes(textAfter, openings.at(-1)?.word) ? levels - 1 : levels);
  },
});
