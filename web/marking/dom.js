// Small things that every part of the page needs.

export const lang = new URLSearchParams(location.search).get("lang") === "fr" ? "fr" : "en";

/** @type {(fr: string, en: string) => string} */
export const tr = (fr, en) => (lang === "fr" ? fr : en);

/** @type {(points: number) => string} */
export const number = (points) => String(Math.round(points * 100) / 100).replace(".", tr(",", "."));

/**
 * Texts are only ever added as text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== null));
  return made;
}

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
export const button = (label, onclick) => element("button", { type: "button", onclick }, label);

/** @type {(label: string, options: string[], onchange: (index: number) => void) => HTMLSelectElement} */
export function choice(label, options, onchange) {
  const select = element("select", { ariaLabel: label }, ...options.map((text) => element("option", {}, text)));
  select.onchange = () => onchange(select.selectedIndex);
  return select;
}

/**
 * Makes a field offer the texts that were used before, the commonest first.
 * @param {HTMLInputElement} field
 * @param {() => string[]} used Each as many times as it is used.
 */
export function offerAgain(field, used) {
  field.setAttribute("list", "used");
  field.addEventListener("focus", () => {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const text of used()) if (text) counts.set(text, (counts.get(text) ?? 0) + 1);
    const options = [...counts].sort((a, b) => b[1] - a[1]).map(([value]) => element("option", { value }));
    document.getElementById("used")?.replaceChildren(...options);
  });
}
