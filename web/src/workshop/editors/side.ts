// The sections that stand beside an editor's grid. In a narrow pane they go under it, and show one at a time.
import { tr } from "../../page";
import { box, refill, setPressed, textButton, toolbar, withArrowKeys } from "./widgets";

export class Side {
  readonly #tabs = toolbar(tr("Réglages", "Settings"), "ed-tabs");
  readonly #sections = box("ed-sections");
  readonly element = box("ed-side", this.#tabs, this.#sections);
  #chosen = 0;

  /** Each is made by `section`. */
  show(...sections: HTMLElement[]): void {
    const { children } = this.#sections;
    const isSame = children.length === sections.length && sections.every((one, index) => one === children[index]);
    if (isSame) return;
    // A section that stays is left in place, with the focus that it may have.
    for (const old of [...children]) if (!sections.includes(old as HTMLElement)) old.remove();
    for (const [index, one] of sections.entries()) {
      if (children[index] !== one) this.#sections.insertBefore(one, children[index] ?? null);
    }
    this.#choose(Math.min(this.#chosen, sections.length - 1));
  }

  #choose(chosen: number): void {
    this.#chosen = chosen;
    const tabs = [...this.#sections.children].map((section, index) => {
      const tab = textButton(section.getAttribute("aria-label") ?? "", () => this.#choose(index));
      section.classList.toggle("chosen", index === chosen);
      setPressed(tab, index === chosen);
      return tab;
    });
    refill(this.#tabs, tabs);
    withArrowKeys(this.#tabs);
  }
}
