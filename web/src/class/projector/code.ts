// A pupil's code on the wall: line by line in the stepper, and behind it whole, with what its check says.
import type { Engine } from "../../engine";
import { button, element, tr } from "../../page";
import type { Stage } from "../../stage";
import { listing } from "../listing";
import { type ProjectedCode, unpack } from "../messages";

export async function codeScene(
  { exercise, files: packed }: ProjectedCode,
  course: string,
  checker: Engine,
  stage: Stage,
): Promise<{ element: HTMLElement; start(): void }> {
  const files = unpack(packed);
  const lesson = await checker.ask("lesson", { course, files, current: exercise, wish: "check" });
  const failed = lesson.verdict.outcomes.find(({ failure }) => failure !== null);
  const verdict = failed
    ? `✗ ${failed.name}\n${failed.failure}`
    : tr("✓ Tous les tests passent.", "✓ All the tests pass.");
  const why = element("p", { role: "status" });
  const holder = element("div", { className: "stepper", hidden: true }, stage.element);
  const stepThrough = async () => {
    holder.hidden = false;
    // Code that does not load has no line to step through, and its error is on show.
    await stage.stepThrough(course, files, exercise).catch(() => {
      why.textContent = tr("Aucune ligne ne peut être exécutée.", "No line can run.");
    });
    holder.hidden = true;
    again.focus();
  };
  const again = button(tr("Ligne à ligne", "Line by line"), stepThrough, "main");
  const title = element("h1", {}, `${exercise + 1}. ${lesson.exercises[exercise]?.title}`);
  const side = element("div", {}, title, element("pre", {}, verdict), why, again);
  const scene = element("div", { className: "code" }, listing(lesson.file, files[lesson.file]), side, holder);
  return { element: scene, start: stepThrough };
}
