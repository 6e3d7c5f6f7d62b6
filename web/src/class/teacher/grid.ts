// Pupils against exercises.
import { button, element, lang, tr } from "../../page";
import { redraw } from "../../workshop/redraw";
import type { ClassState, Pupil } from "./state";
import { isStuck } from "./troubles";

export const titleOf = (state: ClassState, exercise: number | null): string =>
  exercise === null ? "" : `${exercise + 1}. ${state.exercises[exercise]?.title[lang]}`;

/** In words, and never by colour alone. */
export function badge(pupil: Pupil): HTMLElement | false {
  const make = (className: string, text: string) => element("span", { className: `badge ${className}` }, text);
  const minutes = pupil.activity.stalled;
  if (!pupil.is_here) return make("away", tr("pas là", "away"));
  if (pupil.asked !== null) return make("asks", tr("aide", "help"));
  return isStuck(pupil) && make("stuck", tr(`bloque, ${minutes} min`, `stuck, ${minutes} min`));
}

function cell({ is_here, activity }: Pupil, index: number): HTMLElement {
  const isOpen = is_here && activity.exercise === index;
  const isDone = activity.done[index];
  const classes = [isDone && "done", isOpen && "open"].filter(Boolean).join(" ");
  const score = isOpen ? `${activity.passed}/${activity.tests}` : "";
  return element("td", { className: `tick ${classes}` }, isDone ? "✓" : score);
}

function cells(pupil: Pupil, state: ClassState, open: (id: string) => void): HTMLElement[] {
  const { error, failing, done } = pupil.activity;
  const finished = done.every(Boolean) ? tr("A terminé", "Has finished") : "";
  const doing = finished || (pupil.is_here ? titleOf(state, pupil.activity.exercise) : "");
  const trouble = (pupil.is_here && (error ?? failing)) || "";
  const said = element("span", { className: error ? "error" : "failing" }, trouble);
  return [
    element(
      "th",
      { scope: "row" },
      button(pupil.name, () => open(pupil.id)),
    ),
    ...state.exercises.map((_, index) => cell(pupil, index)),
    element("td", { className: "now" }, badge(pupil), doing, trouble !== "" && said),
  ];
}

export class Grid {
  readonly element: HTMLElement;
  readonly #head = element("thead");
  readonly #body = element("tbody");
  readonly #empty = element("div", { className: "empty" });
  /** By the pupil's id, each with what it was drawn from. Few of hundreds change from one moment to the next. */
  readonly #rows = new Map<string, { row: HTMLElement; drawn: string }>();

  constructor(private readonly open: (id: string) => void) {
    const table = element("table", {}, this.#head, this.#body);
    this.element = element(
      "section",
      { id: "grid", ariaLabel: tr("Élèves", "Pupils"), tabIndex: 0 },
      table,
      this.#empty,
    );
  }

  draw(state: ClassState): void {
    this.#drawHead(state);
    this.element.style.setProperty("--rows", String(state.pupils.length || 1));
    const ids = new Set(state.pupils.map(({ id }) => id));
    for (const [id, { row }] of this.#rows) {
      if (ids.has(id)) continue;
      row.remove();
      this.#rows.delete(id);
    }
    let next = this.#body.firstElementChild;
    for (const pupil of state.pupils) {
      const kept = this.#rows.get(pupil.id) ?? { row: element("tr"), drawn: "" };
      const drawn = JSON.stringify([pupil.name, pupil.asked, pupil.is_here, pupil.activity]);
      if (drawn !== kept.drawn) redraw(kept.row, ...cells(pupil, state, this.open));
      this.#rows.set(pupil.id, { row: kept.row, drawn });
      if (kept.row === next) next = next.nextElementSibling;
      else this.#body.insertBefore(kept.row, next);
    }
    const advice = [
      tr(
        "Personne n'est encore entré. Ouvrez le projecteur : il montre l'adresse et son QR code.",
        "Nobody has come in yet. Open the projector: it shows the address and its QR code.",
      ),
      tr(
        "Si l'adresse s'ouvre sur cet ordinateur et sur aucun autre, son pare-feu bloque le moteur, ou le Wi-Fi isole les appareils.",
        "If the address opens on this computer and on no other, its firewall blocks the engine, or the Wi-Fi keeps devices apart.",
      ),
    ];
    redraw(this.#empty, ...(ids.size > 0 ? [] : advice.map((line) => element("p", {}, line))));
  }

  #drawHead(state: ClassState): void {
    const { pupils, exercises } = state;
    const here = pupils.filter(({ is_here }) => is_here).length;
    const heading = (text: string, className: string, title = "") =>
      element("th", { scope: "col", className, title }, text);
    const count = (index: number) => String(pupils.filter(({ activity }) => activity.done[index]).length);
    redraw(
      this.#head,
      element(
        "tr",
        {},
        heading(tr(`Élèves : ${here} sur ${pupils.length}`, `Pupils: ${here} of ${pupils.length}`), "names"),
        ...exercises.map((_, index) => heading(String(index + 1), "tick", titleOf(state, index))),
        heading(tr("En ce moment", "Now"), "now"),
      ),
      element(
        "tr",
        { className: "counts" },
        element("th", { scope: "row" }, tr("Ont réussi", "Have passed")),
        ...exercises.map((_, index) => element("td", { className: "tick" }, count(index))),
        element("td"),
      ),
    );
  }
}
