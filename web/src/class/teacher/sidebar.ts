// Beside the grid: whom to go and see, what to explain to all, and what the room is being shown.
import { button, element, tr } from "../../page";
import { keyed, redraw } from "../../workshop/redraw";
import { titleOf } from "./grid";
import { type ClassState, order, type Pupil } from "./state";
import { asking, STUCK_AFTER, stuck, type Trouble, troubles } from "./troubles";

const MOST_TROUBLES = 3;
/** In each list. The grid has the others. */
const MOST_NAMED = 8;

type Open = (id: string) => void;

function section(title: string, none: string, items: HTMLElement[], most = MOST_NAMED): HTMLElement {
  const more =
    items.length > most &&
    element("p", {}, tr(`Et ${items.length - most} de plus.`, `And ${items.length - most} more.`));
  const list = items.length > 0 ? element("ul", {}, ...items.slice(0, most)) : element("p", {}, none);
  return keyed(title, element("section", {}, element("h2", {}, title), list, more));
}

const nameButton = (pupil: Pupil, open: Open) =>
  keyed(
    pupil.id,
    button(pupil.name, () => open(pupil.id), "name"),
  );

function waiting(pupil: Pupil, minutes: number, open: Open, ...others: HTMLElement[]): HTMLElement {
  const time = element("small", {}, `${minutes} min`);
  return keyed(pupil.id, element("li", { className: "line" }, nameButton(pupil, open), time, ...others));
}

function raisedHand(pupil: Pupil, open: Open): HTMLElement {
  const minutes = Math.max(0, Math.floor((Date.now() / 1000 - (pupil.asked ?? 0)) / 60));
  const helped = button(tr("C'est fait", "Done"), () => order({ helped: pupil.id }));
  return waiting(pupil, minutes, open, helped);
}

function mistake({ message, exercise, pupils }: Trouble, state: ClassState, open: Open): HTMLElement {
  const where = exercise === null ? "" : `${titleOf(state, exercise)} · `;
  const names = pupils.slice(0, MOST_NAMED / 2).map((pupil) => nameButton(pupil, open));
  return element(
    "li",
    { className: "mistake" },
    element("b", {}, String(pupils.length)),
    element("div", {}, element("p", {}, where, message), ...names, names.length < pupils.length && "…"),
  );
}

function onShow({ projected, shared }: ClassState): HTMLElement[] {
  const line = (text: string, stop: () => void) =>
    element("li", { className: "line" }, element("span", {}, text), button(tr("Retirer", "Take down"), stop));
  const lines = [];
  if (projected) {
    const text = tr(`Projeté : ${projected.label}`, `Projected: ${projected.label}`);
    lines.push(
      keyed(
        "projected",
        line(text, () => order({ project: null })),
      ),
    );
  }
  if (shared) {
    const text = tr(`Partagé : ${shared.label}`, `Shared: ${shared.label}`);
    lines.push(
      keyed(
        "shared",
        line(text, () => order({ share: null })),
      ),
    );
  }
  return lines;
}

export function drawSidebar(sidebar: HTMLElement, state: ClassState, open: Open): void {
  const { pupils } = state;
  const nobody = tr("Personne.", "Nobody.");
  const hands = asking(pupils).map((pupil) => raisedHand(pupil, open));
  const silent = stuck(pupils).map((pupil) => waiting(pupil, pupil.activity.stalled, open));
  const commonest = troubles(pupils).slice(0, MOST_TROUBLES);
  redraw(
    sidebar,
    section(tr("Demandent de l'aide", "Asking for help"), nobody, hands),
    section(tr(`Bloquent depuis ${STUCK_AFTER} min`, `Stuck for ${STUCK_AFTER} min`), nobody, silent),
    section(
      tr("Erreurs les plus courantes", "Commonest errors"),
      tr("Aucune en ce moment.", "None just now."),
      commonest.map((trouble) => mistake(trouble, state, open)),
    ),
    section(
      tr("Montré à la classe", "Shown to the room"),
      tr("Le projecteur montre l'adresse.", "The projector shows the address."),
      onShow(state),
    ),
  );
}
