// The open project: its files, the editor, the game and the lesson, kept in step with one another.
import { Engine } from "../engine";
import { button, element, tr } from "../page";
import type { Bytes, Catalog, Changes, Lesson, Mark, Ticked, Wish } from "../protocol";
import { Stage } from "../stage";
import { Editor, TYPING_PAUSE } from "./editor";
import { findFailures } from "./failures";
import { drawFiles } from "./files";
import { drawLesson } from "./lesson";
import { Marks } from "./marks";
import { PlayBar, type Program } from "./play-bar";
import type { Project } from "./project";
import { redraw } from "./redraw";
import { Drawer } from "./tools/drawer";

export class Bench {
  readonly stage = new Stage();
  readonly editor: Editor;
  readonly own = element("div");
  readonly given = element("div");
  readonly path = element("span", { className: "path" });
  readonly problem = button("", () => this.#showProblem(), "problem");
  readonly lesson = element("div", { className: "lesson", hidden: true });
  readonly drawer: Drawer;
  readonly playBar = new PlayBar(this);
  /** Called when a file is shown, and when what is played changes. */
  onShow: (byUser: boolean) => void = () => {};
  /** Called after each check of a course. */
  onLesson: (lesson: Lesson) => void = () => {};
  /** Is given the fault that shows under the editor, whenever that may have changed. */
  onProblem: (worst: Mark | undefined) => void = () => {};
  project!: Project;
  current = "";
  /** The script in the stage. */
  playing: string | null = null;
  /** Whether it plays its console version. */
  isInConsole = false;
  /** Checks may be long, and must hold up neither the game nor a download. */
  readonly #checker = new Engine();
  #checking = false;
  #wish: Wish | undefined;
  #exercise: number | null = null;
  #lesson: Lesson | undefined;
  #unsent: Changes = {};
  #timer = 0;
  #marks!: Marks;

  constructor(catalog: Catalog) {
    this.editor = new Editor(catalog.functions, {
      paths: () => this.project.paths,
      allPaths: () => [...new Set([...this.project.paths, ...Object.keys(this.project.given)])],
      read: (path) => this.project.read(path),
      picture: (path) => this.project.read(path) ?? catalog.pictures[path],
      change: (changes, delay) => this.change(changes, delay),
      main: () => this.main,
      show: (path) => this.show(path),
    });
    this.drawer = new Drawer(this, catalog);
    this.stage.onTick = (ticked) => this.#follow(ticked);
  }

  open(project: Project): void {
    this.project = project;
    this.#unsent = {};
    this.#exercise = null;
    this.#lesson = undefined;
    this.#marks = new Marks(project);
    project.folder.onForeignChange = (changes) => {
      if (this.project === project) this.#changed(changes, TYPING_PAUSE, true);
    };
    this.editor.forget();
    this.lesson.hidden = !project.card.course;
    redraw(this.lesson, element("p", {}, tr("Vérification…", "Checking…")));
    this.drawer.reset();
    this.#play(project.card.course ? null : project.card.main);
    const scripts = project.paths.filter((path) => path.endsWith(".lua"));
    const choices = [
      project.card.open,
      ...scripts.filter((path) => path === project.card.main),
      ...scripts,
      ...project.paths,
    ];
    this.show(choices.find((path) => path && project.read(path)) ?? "", false);
    this.#check("advance");
  }

  show(path: string, byUser = true): void {
    this.project.card.open = path;
    this.current = path;
    this.path.textContent = path;
    this.editor.show(path, this.project.read(path));
    this.#draw();
    this.onShow(byUser);
    if (byUser) this.#goToExerciseOf(path);
  }

  /** Keeps the changes at once, and gives them to the game after `delay`. */
  change(changes: Changes, delay = 0): void {
    this.project.folder.change(changes);
    this.#changed(changes, delay, delay === 0);
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (Object.keys(this.#unsent).length === 0) return;
    // A script that was run by itself may have been renamed or deleted.
    const isGone = this.playing !== null && this.playing !== this.main && !this.project.read(this.playing);
    if (this.#isWatching || isGone) this.#play(this.main);
    else this.stage.change(this.#unsent);
    this.#marks.forgetWarningsOf(Object.keys(this.#unsent));
    if (Object.keys(this.#unsent).some((path) => !path.startsWith("."))) {
      this.#marks.tests = [];
      this.drawer.tools.tests.outdate(false);
      this.#check("check");
    }
    this.#unsent = {};
  }

  /** What is wrong in the project as it now is, a line for each thing. It may take some seconds, and never throws. */
  failures(): Promise<string[]> {
    return findFailures(this.project, this.main);
  }

  /** The script to play: the project's, or in a course the exercise's. */
  get main(): string | null {
    return this.#lesson ? this.#lesson.play : this.project.card.main;
  }

  restart(): void {
    this.flush();
    if (this.#isWatching) this.#play(this.main);
    // A game that is paused, or rewound, takes no key.
    else if (this.drawer.tools.panel.isPaused) this.#play(this.playing, this.isInConsole);
    else this.stage.press("F5");
    this.stage.focus();
  }

  /** Plays any script of the project, until another is chosen. */
  run({ script, inConsole }: Program): void {
    this.flush();
    this.#play(script, inConsole);
  }

  /** Until the next edit or restart. */
  async watch(name: string, replay: Bytes): Promise<void> {
    this.#play(null);
    this.playing = name;
    this.stage.watch(name, replay);
    this.onShow(false);
    this.drawer.open("panel");
    const verdict = await this.#checker.ask("verify", { name, replay }).catch((error: Error) => error.message);
    if (this.playing === name) this.playBar.say(verdict);
  }

  goTo(path: string, line: number): void {
    this.show(path);
    this.editor.focus(line);
  }

  /** Where the tests fail, until the next change. */
  markTests(marks: Mark[]): void {
    this.#marks.tests = marks;
    this.#draw();
  }

  get #isWatching(): boolean {
    return this.playing?.endsWith(".lua") === false;
  }

  #changed(changes: Changes, delay: number, isFromOutside: boolean): void {
    Object.assign(this.#unsent, changes);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
    // A map also shows other files.
    if (isFromOutside) this.editor.show(this.current, this.project.read(this.current));
    if (isFromOutside) this.#draw();
  }

  #play(script: string | null, inConsole = false): void {
    const { files } = this.project;
    this.playing = script;
    this.isInConsole = inConsole;
    this.drawer.tools.console.clear();
    this.drawer.tools.panel.reset();
    this.playBar.say("");
    this.#marks.forgetGame();
    if (script) this.stage.play(script, () => files, false, inConsole);
    else this.stage.stop();
    this.onShow(false);
  }

  #follow(ticked: Ticked): void {
    const { changes, edit } = ticked;
    this.project.folder.change(changes);
    this.drawer.tools.console.follow(ticked);
    const isNew = !this.#isWatching && this.#marks.follow(ticked);
    if (edit || this.current in changes) this.show(edit ?? this.current, edit !== null);
    else if (isNew || Object.keys(changes).length > 0) this.#draw();
  }

  /** One at a time: a wish that comes meanwhile waits, and only the last is kept. */
  async #check(wish: Wish): Promise<void> {
    if (wish !== "check" || !this.#wish) this.#wish = wish;
    if (this.#checking) return;
    this.#checking = true;
    this.lesson.ariaBusy = "true";
    while (this.#wish) {
      const project = this.project;
      const wanted = this.#wish;
      this.#wish = undefined;
      await this.#examine(project, wanted).catch((error: Error) => {
        if (project === this.project) redraw(this.lesson, element("p", { className: "lost" }, error.message));
      });
    }
    this.#checking = false;
    this.lesson.ariaBusy = "false";
  }

  async #examine(project: Project, wish: Wish): Promise<void> {
    const { files, card } = project;
    const current = this.#exercise;
    const lints = await this.#checker.ask("lint", { files }).catch(() => []);
    if (project !== this.project) return;
    this.#marks.lints = lints;
    this.#draw();
    if (!card.course) return;
    const lesson = await this.#checker.ask("lesson", { course: card.course, files, current, wish });
    if (!project.isErased) project.folder.change(lesson.changes);
    if (project === this.project && current === this.#exercise) this.#teach(lesson, wish);
  }

  #teach(lesson: Lesson, wish: Wish): void {
    const isAnother = lesson.current !== this.#lesson?.current;
    const failing = ({ verdict }: Lesson) => verdict.outcomes.findIndex(({ failure }) => failure !== null);
    const hasMovedOn = this.#lesson !== undefined && failing(lesson) !== failing(this.#lesson);
    this.#lesson = lesson;
    this.#exercise = lesson.current;
    this.onLesson(lesson);
    const ask = (wish: Wish, exercise: number) => {
      this.#exercise = exercise;
      this.#check(wish);
    };
    redraw(this.lesson, ...drawLesson(lesson, ask, () => this.#stepThrough(lesson.current)));
    if (!isAnother) {
      // Otherwise the pupil's place is kept: they may be reading the task as they type.
      const news = wish === "hint" ? [...this.lesson.querySelectorAll(".hint")].pop() : undefined;
      (hasMovedOn ? this.lesson.querySelector(".failed") : news)?.scrollIntoView({ block: "nearest" });
      return;
    }
    if (lesson.file !== this.current) this.show(lesson.file, false);
    if (lesson.play !== this.playing) this.#play(lesson.play);
    this.lesson.scrollTop = 0;
  }

  async #stepThrough(exercise: number): Promise<void> {
    const { card, files } = this.project;
    await this.stage.stepThrough(card.course ?? "", files, exercise);
    this.#play(this.main);
    this.editor.focus();
  }

  /** The first that is left to do in this file, or else its first. */
  #goToExerciseOf(path: string): void {
    if (!this.#lesson || this.#lesson.file === path) return;
    const { exercises } = this.#lesson;
    const its = exercises.filter(({ file }) => file === path);
    const chosen = its.find(({ done }) => !done) ?? its[0];
    if (!chosen) return;
    this.#exercise = exercises.indexOf(chosen);
    this.#check("check");
  }

  #showProblem(): void {
    const worst = this.#marks.worst(this.current);
    if (worst && this.project.read(worst.file)) this.goTo(worst.file, worst.line);
  }

  #draw(): void {
    const marks = this.#marks.all;
    const worst = this.#marks.worst(this.current);
    const { paths, given, card } = this.project;
    const faulty = new Set(marks.map(({ file }) => file));
    const listing = { current: this.current, main: card.course ? null : card.main, faulty };
    const unchanged = Object.keys(given).filter((path) => !paths.includes(path));
    drawFiles(this.own, { ...listing, paths }, (path) => this.show(path));
    drawFiles(this.given, { ...listing, paths: unchanged }, (path) => this.show(path));
    this.editor.mark(marks.filter(({ file }) => file === this.current));
    const place = worst?.file === this.current ? tr("Ligne ", "Line ") : `${worst?.file}:`;
    if (!worst && this.problem === document.activeElement) this.editor.focus();
    redraw(this.problem, worst ? `${worst.line ? `${place}${worst.line} · ` : ""}${worst.message}` : "");
    this.problem.className = `problem ${worst?.severity ?? ""}`;
    this.onProblem(worst);
  }
}
