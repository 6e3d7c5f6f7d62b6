// What fails in a project, at the top of a dialog that sends it. It stops nobody.
import { element, tr } from "../page";
import type { Bench } from "./bench";

const MOST_SHOWN = 20;

export function failureList(bench: Bench): HTMLElement {
  const list = element("div", { className: "failures", role: "status" });
  list.append(tr("Recherche de ce qui ne marche pas…", "Looking for what fails…"));
  bench.failures().then((failures) => {
    const { length } = failures;
    list.classList.add(length > 0 ? "some" : "none");
    if (length === 0) return list.replaceChildren(tr("Aucun problème n'a été trouvé.", "Nothing was found to fail."));
    const title =
      length === 1
        ? tr("Une chose ne marche pas.", "One thing fails.")
        : tr(`${length} choses ne marchent pas.`, `${length} things fail.`);
    const items = failures.slice(0, MOST_SHOWN).map((failure) => element("li", {}, failure));
    list.replaceChildren(
      element("b", {}, title),
      tr(" Tu peux continuer quand même.", " You may go on all the same."),
      element("ul", { tabIndex: 0, ariaLabel: title }, ...items, length > MOST_SHOWN && element("li", {}, "…")),
    );
  });
  return list;
}
