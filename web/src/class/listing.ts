// A script to read, in colour and with its lines numbered. It is only ever text.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { element, tr } from "../page";
import type { Bytes } from "../protocol";
import { textOf } from "../text";
import { sortOf } from "../workshop/endings";

/** In characters. Nobody reads more in a page, and drawing it would hold that page up. */
const LONGEST = 60_000;

const { parser } = StreamLanguage.define(lua);
const CLASSES = tagHighlighter([
  { tag: tags.comment, class: "comment" },
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: [tags.atom, tags.standard(tags.variableName)], class: "known" },
]);

export function listing(path: string, bytes: Bytes | undefined): HTMLElement {
  const lines = element("div", { className: "listing", tabIndex: 0, role: "group", ariaLabel: path });
  if (!bytes || sortOf(path) !== "text") {
    const why = bytes
      ? tr("Ce fichier n'est pas du texte.", "This file is not text.")
      : tr("Ce fichier n'existe pas encore.", "This file does not exist yet.");
    lines.append(element("p", {}, why));
    return lines;
  }
  const whole = textOf(bytes).trimEnd();
  const source = whole.length > LONGEST ? `${whole.slice(0, LONGEST)}\n…` : whole;
  const newLine = () => lines.append(element("div"));
  const add = (text: string, className: string) =>
    lines.lastElementChild?.append(className ? element("span", { className }, text) : text);
  newLine();
  highlightCode(source, parser.parse(path.endsWith(".lua") ? source : ""), CLASSES, add, newLine, 0, source.length);
  return lines;
}
