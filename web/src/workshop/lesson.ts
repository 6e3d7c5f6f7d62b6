// An exercise of a course, with the results of its checks.
import { button, element, tr } from "../page";
import type { Lesson, Wish } from "../protocol";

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

function results({ outcomes, warnings, console }: Lesson["verdict"]): HTMLElement[] {
  const first = outcomes.find(({ failure }) => failure !== null);
  const item = (outcome: (typeof outcomes)[number]) =>
    element(
      "li",
      { className: outcome.failure === null ? "passed" : "failed" },
      outcome.name,
      // One thing to mend at a time.
      outcome === first && element("pre", {}, [outcome.failure, ...warnings].join("\n\n")),
    );
  return [element("ul", { className: "results" }, ...outcomes.map(item)), ...printed(console)];
}

/** `ask` is given what the pupil wants, and for which exercise. */
export function drawLesson(
  lesson: Lesson,
  ask: (wish: Wish, current: number) => void,
  stepThrough: () => void,
): (HTMLElement | string)[] {
  const { exercises, current, verdict } = lesson;
  const options = exercises.map(({ title, done }, index) =>
    element("option", { selected: index === current }, `${index + 1}. ${title}${done ? " ✓" : ""}`),
  );
  const choice = element("select", { ariaLabel: tr("Exercice", "Exercise") }, ...options);
  choice.onchange = () => ask("check", choice.selectedIndex);
  const hint = button(tr("Un indice", "A hint"), () => ask("hint", current));
  hint.disabled = !lesson.has_hint;
  const passed = verdict.outcomes.every(({ failure }) => failure === null);
  const finished = exercises.every(({ done }) => done);
  const step = button(tr("Ligne à ligne", "Line by line"), stepThrough, passed ? "" : "main");
  const next = button(tr("Réussi ! Au suivant", "Passed! On to the next"), () => ask("advance", current), "main");
  return [
    element("div", { className: "bar" }, choice, step, passed ? !finished && next : hint),
    finished
      ? element("p", { className: "passed" }, tr("Bravo, le cours est terminé !", "Well done, the course is finished!"))
      : "",
    lesson.lost ? element("p", { className: "lost" }, lesson.lost) : "",
    ...paragraphs(lesson.task),
    ...lesson.hints.map((text) => element("p", { className: "hint" }, text)),
    ...results(verdict),
  ];
}
