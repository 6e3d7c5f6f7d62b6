// The reference of the engine's functions, which follows the editor's cursor.
import { EditorView } from "@codemirror/view";
import { copy } from "../../controls";
import { button, element, tr } from "../../page";
import type { Declaration } from "../../protocol";
import { withCode } from "../words";
import { isNamed, search, subjectAt } from "./lookup";
import type { Tool } from "./tool";

/** The value of the choice that stands for every module. That of the globals is empty. */
const ALL = "*";

const titleOf = (module: string) => module || tr("Globales", "Globals");

function copyButton(example: string): HTMLElement {
  const label = tr("Copier l'exemple", "Copy the example");
  const made = button(label, () => {
    copy(example);
    made.textContent = tr("Copié ✓", "Copied ✓");
    setTimeout(() => made.replaceChildren(label), 2000);
  });
  return made;
}

function entry({ signature, returns, about, options, example }: Declaration, open: boolean): HTMLElement {
  const [first = "", ...others] = about.split(/(?<=\.) /);
  return element(
    "details",
    { open },
    element(
      "summary",
      {},
      element("code", {}, element("b", {}, signature), returns && ` → ${returns}`),
      element("span", {}, ...withCode(first)),
    ),
    ...[others.join(" "), ...options].filter(Boolean).map((text) => element("p", {}, ...withCode(text))),
    element("pre", {}, example),
    copyButton(example),
  );
}

export class Reference implements Tool {
  readonly element: HTMLElement;
  onBadge: Tool["onBadge"] = () => {};
  readonly #field = element("input", { type: "search", autocapitalize: "off", spellcheck: false });
  readonly #module = element("select", { ariaLabel: "Module" });
  readonly #follows = element("input", { type: "checkbox", checked: true });
  readonly #list = element("div", { className: "entries" });
  #isShown = false;
  /** What the cursor was last on. */
  #subject: string | undefined;

  /** `editor` holds the code. */
  constructor(
    private readonly functions: Declaration[],
    private readonly editor: HTMLElement,
  ) {
    const modules = [...new Set(functions.map(({ module }) => module))];
    this.#module.append(
      element("option", { value: ALL }, tr("Tout", "All")),
      ...modules.map((value) => element("option", { value }, titleOf(value))),
    );
    this.#field.placeholder = tr("Chercher", "Search");
    this.#field.ariaLabel = tr("Chercher dans la référence", "Search the reference");
    // Each of the two starts another search.
    this.#field.oninput = () => this.#find(this.#field.value, ALL);
    this.#module.onchange = () => this.#find("", this.#module.value);
    const follows = element("label", {}, this.#follows, tr("Suivre le curseur", "Follow the cursor"));
    const bar = element("div", { className: "bar" }, this.#field, this.#module, follows);
    this.element = element("div", { className: "tool reference" }, bar, this.#list);
    // The editor reads the page's selection on the same event.
    const follow = () => requestAnimationFrame(() => this.#isShown && this.#follows.checked && this.#followCursor());
    document.addEventListener("selectionchange", follow);
    editor.addEventListener("keyup", follow);
  }

  show(isShown: boolean): void {
    this.#isShown = isShown;
    if (!isShown) return;
    if (this.#follows.checked) this.#followCursor();
    if (!this.#list.hasChildNodes()) this.#find("", ALL);
  }

  /** Shows what the cursor is on, even if it is not being followed. */
  lookUp(): void {
    this.#subject = undefined;
    this.#followCursor();
  }

  #followCursor(): void {
    const state = EditorView.findFromDOM(this.editor)?.state;
    if (!state) return;
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const subject = subjectAt(this.functions, line.text, head - line.from);
    if (subject !== undefined && subject !== this.#subject) this.#find(subject, ALL);
    this.#subject = subject;
  }

  #find(typed: string, module: string): void {
    if (this.#field.value !== typed) this.#field.value = typed;
    this.#module.value = module;
    const found = search(this.functions, typed).filter((one) => module === ALL || one.module === module);
    const isListing = typed.trim() === "";
    const entries = found.flatMap((one, index) => {
      const starts = isListing && one.module !== found[index - 1]?.module;
      const made = entry(one, found.length === 1 || isNamed(one, typed.trim()));
      return starts ? [element("h2", {}, titleOf(one.module)), made] : [made];
    });
    const none = tr(
      `Aucune fonction du moteur ne parle de « ${typed} ». Le Lua standard a son propre manuel.`,
      `No function of the engine mentions "${typed}". Standard Lua has its own manual.`,
    );
    this.#list.replaceChildren(...(found.length > 0 ? entries : [element("p", { className: "remark" }, none)]));
    this.#list.scrollTop = 0;
  }
}
