// What fails in a project, for someone who is about to hand it in or to send it.
import { Engine } from "../engine";
import { tr } from "../page";
import type { Files, Mark } from "../protocol";
import type { Project } from "./project";

/** In seconds. Past it, what is left is reported as untried. */
const LONGEST_SEARCH = 60;

function placed(mark: Mark, project: Project): string {
  const place = mark.line ? `${project.locate(mark.file)}:${mark.line}` : project.locate(mark.file);
  return place ? `${place} · ${mark.message}` : mark.message;
}

async function* ofScripts(engine: Engine, project: Project, files: Files, main: string | null) {
  const errors = (await engine.ask("lint", { files })).filter(({ severity }) => severity === "error");
  for (const mark of errors) yield placed(mark, project);
  // The script of an exercise fails until the exercise is done, which is said apart.
  const stop = main && !project.card.course ? await engine.ask("try_out", { main, files }) : null;
  if (stop && !errors.some(({ file, line }) => file === stop.file && line === stop.line)) {
    yield tr("Le jeu s'arrête : ", "The game stops: ") + placed(stop, project);
  }
}

async function* ofExercises(engine: Engine, course: string | null, files: Files) {
  if (!course) return;
  const { exercises } = await engine.ask("lesson", { course, files, current: null, wish: "check" });
  for (const [index, { title, done, is_mine }] of exercises.entries()) {
    if (done || !is_mine) continue;
    yield tr(`L'exercice ${index + 1} n'est pas réussi : ${title}`, `Exercise ${index + 1} is not passed: ${title}`);
  }
}

async function* ofTests(engine: Engine, project: Project, files: Files) {
  for (const [file, { tests, failure }] of (await engine.ask("tests", { files })).entries()) {
    if (failure) yield placed(failure.mark, project);
    for (const [test, name] of tests.entries()) {
      const failed = await engine.ask("test", { file, test });
      if (failed) yield tr(`Le test « ${name} » échoue.`, `The test "${name}" fails.`);
    }
  }
}

/** `main` is the script that plays. Each search has an engine of its own, so that it holds up nothing. */
export async function findFailures(project: Project, main: string | null): Promise<string[]> {
  const files = { ...project.files };
  const engine = new Engine();
  const timer = setTimeout(() => engine.stop(), 1000 * LONGEST_SEARCH);
  const found = new Set<string>();
  const searches = [
    ofScripts(engine, project, files, main),
    ofExercises(engine, project.card.course, files),
    ofTests(engine, project, files),
  ];
  try {
    for (const search of searches) for await (const failure of search) found.add(failure);
  } catch (error) {
    const late = tr(
      `Tout n'a pas pu être essayé en ${LONGEST_SEARCH} secondes.`,
      `Not everything could be tried within ${LONGEST_SEARCH} seconds.`,
    );
    found.add((error as Error).message || late);
  }
  clearTimeout(timer);
  engine.stop();
  return [...found];
}
