// An exercise of a course, with the results of its checks.
import { button, element, tr } from "../page";
import type { Lesson, Wish } from "../protocol";
import { keyed } from "./redraw";

/** A course breaks its lines for a terminal. Here only those of its examples, which are indented, are kept. */
function paragraphs(text: string): HTMLElement[] {
  const runs = text.match(/(?:^ +.*\n?)+|(?:^\S.*\n?)+/gm) ?? [];
  return runs.map((run) =>
    element(
      run.startsWith(" ") ? "pre" : "p",
      {},
      run.trimEnd().replaceAll("« ", "«\u00a0").replaceAll(" »", "\u00a0»"),
    ),
  );
}

function printed(text: string): HTMLElement[] {
  if (!text) return [];
  return [
    element("p", {}, tr("Ce que ton programme affiche :", "What your program prints:")),
    element("pre", {}, text),
  ];
}

/** A quoted line of code and the carets under it, as in `11 | print(x)`. */
const QUOTED_CODE = /(^ *\d+ \| .*\n *\| .*\n)/m;

/** Quoted code scrolls sideways, since wrapping would part it from its carets. */
function explanation(text: string): HTMLElement {
  const parts = text.split(QUOTED_CODE);
  const shown = parts.map((part, index) =>
    index % 2 ? element("span", { className: "quoted", tabIndex: 0 }, part) : part,
  );
  return element("pre", {}, ...shown);
}

function results({ outcomes, warnings, console }: Lesson["verdict"]): HTMLElement[] {
  const first = outcomes.find(({ failure }) => failure !== null);
  const item = (outcome: (typeof outcomes)[number]) =>
    element(
      "li",
      { className: outcome.failure === null ? "passed" : "failed" },
      outcome.name,
      // One thing to mend at a time.
      outcome === first && explanation([outcome.failure, ...warnings].join("\n\n")),
    );
  return [element("ul", { className: "results" }, ...outcomes.map(item)), ...printed(console)];
}

/** It is given what the pupil wants, and for which exercise. */
type Ask = (wish: Wish, current: number) => void;

const chosenIn = (event: Event) => Number((event.target as HTMLSelectElement).value);

function exerciseChoice({ exercises, current }: Lesson, ask: Ask): HTMLElement {
  const options = exercises.map(({ title, done, part, is_mine }, index) => {
    const whose = is_mine ? "" : tr(` (partie ${part})`, ` (part ${part})`);
    const label = `${index + 1}. ${title}${whose}${done ? " ✓" : ""}`;
    return element("option", { value: String(index), selected: index === current }, label);
  });
  const onchange = (event: Event) => ask("check", chosenIn(event));
  return element("select", { ariaLabel: tr("Exercice", "Exercise"), onchange }, ...options);
}

/** For a course that several pupils share. */
function partChoice({ exercises, current, part: taken }: Lesson, ask: Ask): HTMLElement | false {
  const parts = [...new Set(exercises.flatMap(({ part }) => part ?? []))].sort((a, b) => a - b);
  const option = (part: number) =>
    element(
      "option",
      { value: String(part), selected: part === (taken ?? 0) },
      part === 0 ? tr("Tout le cours", "The whole course") : tr(`Partie ${part}`, `Part ${part}`),
    );
  const onchange = (event: Event) => ask({ take_part: chosenIn(event) }, current);
  const choice = element("select", { onchange }, ...[0, ...parts].map(option));
  const label = tr("À plusieurs ? Ma partie :", "In a group? My part:");
  return parts.length > 0 && element("label", { className: "part" }, label, choice);
}

function congratulations({ exercises }: Lesson): HTMLElement {
  const text = exercises.every(({ done }) => done)
    ? tr("Bravo, le cours est terminé !", "Well done, the course is finished!")
    : tr("Bravo, ta partie est terminée !", "Well done, your part is finished!");
  return element("p", { className: "passed" }, text);
}

export function drawLesson(lesson: Lesson, ask: Ask, stepThrough: () => void): (HTMLElement | false)[] {
  const { exercises, current, verdict } = lesson;
  const hint = button(tr("Un indice", "A hint"), () => ask("hint", current));
  hint.disabled = !lesson.has_hint;
  const passed = verdict.outcomes.every(({ failure }) => failure === null);
  const finished = exercises.every(({ done, is_mine }) => done || !is_mine);
  const step = button(tr("Ligne à ligne", "Line by line"), stepThrough, passed ? "" : "main");
  const next = button(tr("Réussi ! Au suivant", "Passed! On to the next"), () => ask("advance", current), "main");
  const buttons = element("div", { className: "lesson-buttons" }, step, passed ? !finished && next : hint);
  return [
    keyed("bar", element("div", { className: "bar" }, exerciseChoice(lesson, ask), buttons)),
    partChoice(lesson, ask),
    finished && congratulations(lesson),
    lesson.lost !== null && element("p", { className: "lost" }, lesson.lost),
    ...paragraphs(lesson.task),
    ...lesson.hints.map((text) => element("p", { className: "hint" }, text)),
    ...results(verdict),
  ];
}
