// The text of a file in CodeMirror, with its faults marked.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, ChangeSet, EditorState, type Extension } from "@codemirror/state";
import { oneDarkTheme } from "@codemirror/theme-one-dark";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { lang } from "../../../page";
import type { Bytes, Declaration, Mark } from "../../../protocol";
import { savedLike, textOf } from "../../../text";
import { completion } from "../../completion";
import type { Insertion } from "../usage";
import { addedLines, isAdded } from "./added";
import { luaLanguage } from "./lua";
import { numbers } from "./numbers";
import { swatches } from "./swatches";
import { tabKey } from "./tab";
import { isLive } from "./tweak";

const FRENCH = {
  Find: "Chercher",
  Replace: "Remplacer",
  next: "suivant",
  previous: "précédent",
  all: "tous",
  "match case": "casse",
  "by word": "mot entier",
  regexp: "motif",
  replace: "remplacer",
  "replace all": "tout remplacer",
  close: "fermer",
  "Go to line": "Aller à la ligne",
  go: "aller",
  Completions: "Suggestions",
};

/** Red is left for faults. */
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#939dc0" },
  { tag: tags.keyword, color: "#d7a6ff" },
  { tag: tags.string, color: "#8fe3ae" },
  { tag: tags.number, color: "#ffc24b" },
  { tag: [tags.atom, tags.standard(tags.variableName)], color: "#7cc7ff" },
]);

/** Marks a change that the file already has. */
const isFromOutside = Annotation.define<true>();
/** Bounds the search for the smallest edit between two texts. Past it, the edit is only coarser. */
const DIFF_EFFORT = { scanLimit: 2000 };

export class Code {
  readonly #view = new EditorView();
  readonly element = this.#view.dom;
  /** Each file keeps its cursor and its history. */
  readonly #states = new Map<string, EditorState>();
  readonly #common: Extension;
  readonly #forLua: Extension;
  readonly #forYaml: Extension = [StreamLanguage.define(yaml), swatches(true), numbers];
  #path = "";
  /** The file as it last came from outside, which tells its line ends. */
  #original: Bytes = new Uint8Array();
  #marked = "";

  /** An edit is live when it is not typed, and so is whole at each moment. */
  constructor(functions: Declaration[], onEdit: (path: string, bytes: Bytes, isLive: boolean) => void) {
    this.#forLua = [luaLanguage, completion(functions), swatches(false), numbers, addedLines];
    this.#common = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), drawSelection(), EditorView.lineWrapping],
      [oneDarkTheme, syntaxHighlighting(COLOURS)],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), search({ top: true }), tabKey()],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorState.phrases.of(lang === "fr" ? FRENCH : {}),
      // The tab index tells a checker that the keyboard can scroll the code.
      EditorView.contentAttributes.of({ "aria-label": "Code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        this.#states.set(this.#path, state);
        if (!docChanged) return;
        this.#marked = "";
        if (transactions.every((change) => change.annotation(isFromOutside))) return;
        const isWhole = transactions.some((change) => change.annotation(isLive));
        onEdit(this.#path, savedLike(this.#original, state.doc.toString()), isWhole);
      }),
    ];
  }

  forget(): void {
    this.#states.clear();
    this.#path = "";
  }

  #languageOf(path: string): Extension {
    if (/\.lua$/i.test(path)) return this.#forLua;
    return /\.ya?ml$/i.test(path) ? this.#forYaml : [];
  }

  /** If the text is not as it was left, the difference is made as an edit: the cursor stays, and it can be undone. */
  show(path: string, bytes: Bytes): void {
    const doc = textOf(bytes);
    this.#original = bytes;
    if (path !== this.#path) {
      this.#path = path;
      this.#marked = "";
      const language = this.#languageOf(path);
      this.#view.setState(this.#states.get(path) ?? EditorState.create({ doc, extensions: [language, this.#common] }));
      this.#view.dispatch({ scrollIntoView: true });
    }
    const edits = diff(this.#view.state.doc.toString(), doc, DIFF_EFFORT);
    if (edits.length === 0) return;
    this.#view.dispatch({
      changes: edits.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: doc.slice(fromB, toB) })),
      annotations: [isFromOutside.of(true), isolateHistory.of("full")],
    });
  }

  /** As one step to undo. */
  insert(pieces: Insertion[]): void {
    const changes = ChangeSet.of(pieces, this.#view.state.doc.length);
    const anchor = Math.max(0, changes.mapPos(pieces.at(-1)?.from ?? 0, 1) - 1);
    this.#view.dispatch({
      changes,
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
      annotations: [isLive.of(true), isAdded.of(true), isolateHistory.of("full")],
    });
  }

  /** Those of the file on show. */
  mark(marks: Mark[]): void {
    if (JSON.stringify(marks) === this.#marked) return;
    this.#marked = JSON.stringify(marks);
    const { state } = this.#view;
    const placed = ({ line, columns, severity, message }: Mark): Diagnostic => {
      const { from, to, text } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      const at = (column: number) => from + [...text].slice(0, column).join("").length;
      const whole = { from: to - text.trimStart().length, to };
      return { severity, message, ...(columns ? { from: at(columns[0]), to: at(columns[1]) } : whole) };
    };
    // The message under the editor must not cover the line being typed.
    this.#view.dispatch(setDiagnostics(state, marks.map(placed)), {
      scrollIntoView: this.#view.hasFocus && marks.length > 0,
    });
  }

  focus(line?: number): void {
    const { doc } = this.#view.state;
    if (line) {
      const { to } = doc.line(Math.min(line, doc.lines));
      this.#view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(to, { y: "center" }) });
    }
    this.#view.focus();
  }
}
