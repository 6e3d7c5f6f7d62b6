// A group of radio buttons, for a dialog.
import { element } from "../page";

export interface Choice {
  value: string;
  label: string;
  /** In small print, under the label. */
  about?: string;
}

export interface Choices {
  element: HTMLFieldSetElement;
  chosen(): string;
}

let groups = 0;

export function choices(legend: string, all: Choice[], first = all[0]?.value): Choices {
  const name = `choices-${++groups}`;
  const row = ({ value, label, about }: Choice) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name, value, checked: value === first }),
      element("span", {}, label, " ", about !== undefined && element("small", {}, about)),
    );
  const group = element("fieldset", { className: "choices" }, element("legend", {}, legend), ...all.map(row));
  return { element: group, chosen: () => group.querySelector<HTMLInputElement>(":checked")?.value ?? "" };
}
