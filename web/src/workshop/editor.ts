// One file of the project: its text in CodeMirror, with its faults marked.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { yaml } from "@codemirror/legacy-modes/mode/yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDarkTheme } from "@codemirror/theme-one-dark";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element, lang, tr } from "../page";
import type { Bytes, Declaration, Mark } from "../protocol";
import { completion } from "./completion";
import { decode, encode } from "./project";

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

export const isText = (path: string): boolean => /\.(lua|ya?ml|txt|csv|json|md)$/i.test(path);

export class Editor {
  readonly element = element("div", { className: "editor" });
  readonly #view = new EditorView();
  /** Each file keeps its cursor and its history. */
  readonly #states = new Map<string, EditorState>();
  readonly #common: Extension;
  readonly #forLua: Extension;
  #path = "";
  #marked = "";

  constructor(functions: Declaration[], onEdit: (path: string, bytes: Bytes) => void) {
    this.#forLua = [StreamLanguage.define(lua), completion(functions)];
    this.#common = [
      [lineNumbers(), lintGutter(), highlightActiveLine(), drawSelection(), EditorView.lineWrapping],
      [oneDarkTheme, syntaxHighlighting(COLOURS)],
      [history(), indentOnInput(), bracketMatching(), closeBrackets(), search({ top: true })],
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        // The page has a use for this one.
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorState.phrases.of(lang === "fr" ? FRENCH : {}),
      EditorView.contentAttributes.of({ "aria-label": "Code" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        this.#states.set(this.#path, state);
        if (docChanged) {
          this.#marked = "";
          onEdit(this.#path, encode(state.doc.toString()));
        }
      }),
    ];
  }

  forget(): void {
    this.#states.clear();
  }

  show(path: string, bytes: Bytes | undefined): void {
    [this.#path, this.#marked] = [path, ""];
    if (!bytes || !isText(path)) {
      const isPicture = bytes && /\.(png|jpe?g)$/i.test(path);
      const picture = isPicture && element("img", { src: URL.createObjectURL(new Blob([bytes])), alt: path });
      const remark = bytes ? tr("Ce fichier n'est pas du texte.", "This file is not text.") : "";
      this.element.replaceChildren(picture || element("p", {}, remark));
      return;
    }
    const [doc, kept] = [decode(bytes), this.#states.get(path)];
    const language = path.endsWith(".lua") ? this.#forLua : /\.ya?ml$/.test(path) ? StreamLanguage.define(yaml) : [];
    const isCurrent = kept?.doc.eq(kept.toText(doc));
    this.#view.setState(kept && isCurrent ? kept : EditorState.create({ doc, extensions: [this.#common, language] }));
    if (!this.#view.dom.isConnected) this.element.replaceChildren(this.#view.dom);
    this.#view.dispatch({ scrollIntoView: true });
  }

  /** Those of the file on show. */
  mark(marks: Mark[]): void {
    if (JSON.stringify(marks) === this.#marked || !isText(this.#path)) return;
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
