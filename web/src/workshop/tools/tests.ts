// Runs the project's `*_test.lua` files, as `engine test` does, and again at each change while it is on show.
import { Engine } from "../../engine";
import { button, element, tr } from "../../page";
import type { Bytes, Failure, Screenshot } from "../../protocol";
import { encode } from "../../text";
import type { Bench } from "../bench";
import { keyed, redraw } from "../redraw";
import type { Tool } from "./tool";

interface Result {
  file: string;
  name: string;
  /** `null` once it has passed, and nothing until it has run. */
  failure?: Failure | null;
}

function firstTest(main: string | null): string {
  // The test is beside the script.
  const script = JSON.stringify(main?.replace(/.*\/|\.lua$/g, ""));
  const about = tr(
    "-- Un test réussit si rien n'y fait d'erreur.\n-- La référence décrit test, expect et play.",
    "-- A test passes if nothing in it makes an error.\n-- The reference describes test, expect and play.",
  );
  const sum = `test("${tr("une somme", "a sum")}", function()\n  expect(1 + 1, 2)\nend)\n`;
  const plays = `test("${tr("le jeu démarre", "the game starts")}", function()\n  play(${script}):wait(1)\nend)\n`;
  return [`${about}\n`, sum, ...(main ? [plays] : [])].join("\n");
}

export class Tests implements Tool {
  readonly element: HTMLElement;
  onBadge: Tool["onBadge"] = () => {};
  /** A test may be long, and must hold up neither the game nor the checks. */
  readonly #engine = new Engine();
  readonly #button = button("", () => (this.#run ? this.#stop() : this.run()));
  readonly #summary = element("span", { role: "status" });
  readonly #list = element("div", { className: "test-list", tabIndex: 0, role: "group" });
  /** The addresses of the pictures on show. */
  readonly #pictures = new Map<Bytes, string>();
  /** Nothing until the tests have been listed. */
  #results: Result[] | undefined;
  /** Stands for the run in progress, if there is one. */
  #run: object | undefined;
  #error = "";
  #isShown = false;
  #isStale = true;

  constructor(private readonly bench: Bench) {
    this.#list.ariaLabel = tr("Résultats des tests", "Results of the tests");
    const bar = element("div", { className: "bar" }, this.#button, this.#summary);
    this.element = element("div", { className: "tool tests" }, bar, this.#list);
  }

  show(isShown: boolean): void {
    this.#isShown = isShown;
    if (isShown && this.#isStale) this.run();
  }

  /** After a change to the files. With `isAnother`, they are those of another project. */
  outdate(isAnother: boolean): void {
    if (isAnother) this.#results = undefined;
    this.#stop();
    this.#isStale = true;
    this.onBadge("");
    if (this.#isShown) this.run();
  }

  async run(): Promise<void> {
    if (this.#run) this.#engine.stop();
    const run = {};
    this.#run = run;
    this.#isStale = false;
    this.#error = "";
    this.#draw();
    const error = await this.#runAll(run).catch((error: Error) => error.message);
    if (this.#run !== run) return;
    this.#run = undefined;
    this.#error = error ?? "";
    this.#draw();
    const marks = (this.#results ?? []).flatMap(({ failure }) => (failure ? [failure.mark] : []));
    this.bench.markTests(marks);
    if (marks.length > 0) this.onBadge(`✗ ${marks.length}`, "bad");
    else this.onBadge(this.#results?.length && !error ? "✓" : "", "good");
  }

  #stop(): void {
    if (this.#run) this.#engine.stop();
    this.#run = undefined;
    this.#draw();
  }

  /** Until another run starts. */
  async #runAll(run: object): Promise<undefined> {
    const lists = await this.#engine.ask("tests", { files: this.bench.project.files });
    if (this.#run !== run) return;
    const results: Result[] = [];
    const waiting: { result: Result; file: number; test: number }[] = [];
    for (const [file, list] of lists.entries()) {
      const name = tr("Ce fichier ne se charge pas", "This file does not load");
      if (list.failure) results.push({ file: list.file, name, failure: list.failure });
      for (const [test, name] of list.tests.entries()) {
        const result = { file: list.file, name };
        results.push(result);
        waiting.push({ result, file, test });
      }
    }
    for (const address of this.#pictures.values()) URL.revokeObjectURL(address);
    this.#pictures.clear();
    this.#results = results;
    for (const { result, file, test } of waiting) {
      this.#draw();
      result.failure = await this.#engine.ask("test", { file, test });
      if (this.#run !== run) return;
    }
  }

  #draw(): void {
    const results = this.#results ?? [];
    const passed = results.filter(({ failure }) => failure === null).length;
    const failed = results.filter(({ failure }) => failure).length;
    const left = results.length - passed - failed;
    const counts = tr(`Réussis : ${passed} · Échoués : ${failed}`, `${passed} passed, ${failed} failed`);
    const untried = left > 0 ? tr(` · Pas essayés : ${left}`, `, ${left} not tried`) : "";
    const ended = this.#error || (results.length > 0 ? counts + untried : "");
    redraw(this.#button, this.#run ? tr("Arrêter", "Stop") : tr("Lancer les tests", "Run the tests"));
    redraw(this.#summary, this.#run ? tr("Tests en cours…", "Testing…") : ended);
    const files = [...new Set(results.map(({ file }) => file))];
    const isEmpty = this.#results?.length === 0;
    redraw(this.#list, ...(isEmpty ? this.#invitation() : files.flatMap((file) => this.#drawFile(file, results))));
  }

  #invitation(): HTMLElement[] {
    const none = tr(
      "Ce projet n'a pas encore de test. Un test vérifie ton code à ta place, dans un fichier dont le nom finit par _test.lua.",
      "This project has no test yet. A test checks your code for you, in a file whose name ends in _test.lua.",
    );
    const write = button(tr("Écrire un premier test", "Write a first test"), () => this.#writeFirst(), "main");
    return [element("p", { className: "remark" }, none), write];
  }

  #writeFirst(): void {
    const { bench } = this;
    const main = bench.project.card.course ? null : bench.main;
    const path = `${main?.replace(/\.lua$/, "") ?? tr("mon", "my")}_test.lua`;
    // The file may be there already, with no test in it.
    if (!bench.project.files[path]?.length) bench.change({ [path]: encode(firstTest(main)) });
    bench.show(path);
    bench.editor.focus();
  }

  #drawFile(file: string, results: Result[]): HTMLElement[] {
    const item = ({ name, failure }: Result) => {
      let className = "untried";
      if (failure) className = "failed";
      else if (failure === null) className = "passed";
      return element("li", { className }, name, ...(failure ? this.#drawFailure(failure) : []));
    };
    const items = results.filter((result) => result.file === file).map(item);
    const list = keyed(file, element("ul", {}, ...items));
    return file ? [keyed(file, element("h2", {}, file)), list] : [list];
  }

  #drawFailure({ mark, report, printed, screenshot }: Failure): HTMLElement[] {
    const file = this.bench.project.locate(mark.file);
    const canOpen = this.bench.project.read(file) !== undefined;
    const open = button(mark.line ? `${file}:${mark.line}` : file, () => this.bench.goTo(file, mark.line), "link");
    // A report starts with its place.
    const rest = canOpen ? report.slice(report.indexOf("\n") + 1) : report;
    const parts = [
      canOpen && open,
      element("pre", {}, rest),
      printed !== "" && element("pre", { className: "printed" }, printed),
      screenshot !== null && this.#drawPictures(screenshot),
    ];
    return parts.filter((part) => part !== false);
  }

  #drawPictures({ path, png }: Screenshot): HTMLElement {
    const figure = (caption: string, bytes: Bytes) => {
      const src = this.#pictures.get(bytes) ?? URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
      this.#pictures.set(bytes, src);
      return element("figure", {}, element("img", { src, alt: "" }), element("figcaption", {}, caption));
    };
    const expected = this.bench.project.files[path];
    const keep = tr("C'est juste : garder cette image", "It is right: keep this picture");
    return element(
      "div",
      { className: "pictures" },
      expected !== undefined && figure(tr("Attendu", "Expected"), expected),
      figure(tr("À l'écran", "On the screen"), png),
      button(keep, () => this.bench.change({ [path]: png })),
    );
  }
}
