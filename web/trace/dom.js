// Small things that every part of a trace's page needs. src/trace/page.rs joins these modules into one script.

/** @type {import("./trace.js").Data} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {(fr: string, en: string) => string} */
export const tr = (fr, en) => (data.lang === "fr" ? fr : en);

/**
 * Texts are only ever added as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, onclick: () => void, className?: string) => HTMLButtonElement} */
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

/** @type {<Item>(list: Item[], index: number) => Item} */
export const at = (list, index) => /** @type {never} */ (list[index]);
