// The open project: its files, the editor, the game and the lesson, kept in step with one another.
import { Engine } from "../engine";
import { button, element, tell, tr } from "../page";
import type { Bytes, Catalog, Changes, Lesson, Mark, Ticked, Wish } from "../protocol";
import { Stage } from "../stage";
import { Editor } from "./editor";
import { drawFiles } from "./files";
import { drawLesson } from "./lesson";
import type { Project } from "./project";

/** In milliseconds: the pause in typing that stands for saving the file. */
const PAUSE = 500;
/** In characters. */
const LONGEST_CONSOLE = 20_000;

export class Bench {
  readonly stage = new Stage();
  readonly editor: Editor;
  readonly own = element("div");
  readonly given = element("div");
  readonly path = element("span", { className: "path" });
  readonly problem = button("", () => this.#showProblem(), "problem");
  readonly lesson = element("div", { className: "lesson", hidden: true });
  readonly console = element("pre", { className: "console", ariaLabel: "Console", tabIndex: 0 });
  /** Called when a file is shown, and when what is played changes. */
  onShow: (byUser: boolean) => void = () => {};
  project!: Project;
  current = "";
  /** The script in the stage. */
  playing: string | null = null;
  /** Checks may be long, and must hold up neither the game nor a download. */
  readonly #checker = new Engine();
  #checking = false;
  #wish: Wish | undefined;
  #exercise: number | null = null;
  #lesson: Lesson | undefined;
  #unsent: Changes = {};
  #timer = 0;
  #fault: Mark | null = null;
  #warnings: Mark[] = [];
  #lints: Mark[] = [];

  constructor({ functions }: Catalog) {
    this.editor = new Editor(functions, (path, bytes) => this.change({ [path]: bytes }, PAUSE));
    this.stage.onTick = (ticked) => this.#follow(ticked);
  }

  open(project: Project): void {
    [this.project, this.#unsent, this.#lints, this.#exercise, this.#lesson] = [project, {}, [], null, undefined];
    project.folder.onForeignChange = (changes) => this.project === project && this.#changed(changes, PAUSE, true);
    this.editor.forget();
    this.lesson.hidden = !project.card.course;
    this.lesson.replaceChildren(element("p", {}, tr("Vérification…", "Checking…")));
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
    this.path.textContent = this.current = this.project.card.open = path;
    this.editor.show(path, this.project.read(path));
    this.#draw();
    this.onShow(byUser);
  }

  /** Keeps the changes at once, and gives them to the game after `delay`. */
  change(changes: Changes, delay = 0): void {
    this.project.folder.change(changes);
    this.#changed(changes, delay, delay === 0);
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (Object.keys(this.#unsent).length === 0) return;
    if (this.#isWatching) this.#play(this.#lesson ? this.#lesson.play : this.project.card.main);
    else this.stage.change(this.#unsent);
    this.#warnings = this.#warnings.filter(({ file }) => !(this.project.locate(file) in this.#unsent));
    if (Object.keys(this.#unsent).some((path) => !path.startsWith("."))) this.#check("check");
    this.#unsent = {};
  }

  /** Until the next edit. */
  async watch(name: string, replay: Bytes): Promise<void> {
    this.#play(null);
    this.playing = name;
    this.stage.watch(name, replay);
    this.onShow(false);
    this.#print(await this.#checker.ask("verify", { name, replay }).catch((error: Error) => error.message));
  }

  get #isWatching(): boolean {
    return this.playing?.endsWith(".lua") === false;
  }

  #changed(changes: Changes, delay: number, isFromOutside: boolean): void {
    Object.assign(this.#unsent, changes);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
    if (isFromOutside && this.current in changes) this.editor.show(this.current, this.project.read(this.current));
    if (isFromOutside) this.#draw();
  }

  #play(main: string | null): void {
    const { files } = this.project;
    [this.playing, this.#fault, this.#warnings, this.console.textContent] = [main, null, [], ""];
    if (main) this.stage.play(main, () => files);
    else this.stage.stop();
    this.onShow(false);
  }

  #print(text: string): void {
    this.console.textContent = (this.console.textContent + text).slice(-LONGEST_CONSOLE);
    this.console.scrollTop = this.console.scrollHeight;
  }

  #follow({ changes, edit, printed, fault, warnings }: Ticked): void {
    this.project.folder.change(changes);
    if (printed) this.#print(printed);
    const isNew = JSON.stringify(fault) !== JSON.stringify(this.#fault) || warnings.length > 0;
    this.#fault = fault;
    this.#warnings.push(...warnings);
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
      const [project, wanted] = [this.project, this.#wish];
      this.#wish = undefined;
      await this.#examine(project, wanted).catch((error) => project.card.course && tell(error));
    }
    this.#checking = false;
    this.lesson.ariaBusy = "false";
  }

  async #examine(project: Project, wish: Wish): Promise<void> {
    const [{ files, card }, current] = [project, this.#exercise];
    const lints = await this.#checker.ask("lint", { files }).catch(() => []);
    if (project !== this.project) return;
    this.#lints = lints;
    this.#draw();
    if (!card.course) return;
    const lesson = await this.#checker.ask("lesson", { course: card.course, files, current, wish });
    project.folder.change(lesson.changes);
    if (project === this.project && current === this.#exercise) this.#teach(lesson);
  }

  #teach(lesson: Lesson): void {
    const isAnother = lesson.current !== this.#lesson?.current;
    [this.#lesson, this.#exercise] = [lesson, lesson.current];
    const ask = (wish: Wish, exercise: number) => {
      this.#exercise = exercise;
      this.#check(wish);
    };
    this.lesson.replaceChildren(...drawLesson(lesson, ask));
    if (!isAnother) return;
    if (lesson.file !== this.current) this.show(lesson.file, false);
    if (lesson.play !== this.playing) this.#play(lesson.play);
    this.lesson.scrollTop = 0;
  }

  /** The gravest first, and one for each line. */
  #marks(): Mark[] {
    const ofGame = this.#isWatching ? [] : [...(this.#fault ? [this.#fault] : []), ...this.#warnings];
    const all = [...ofGame, ...this.#lints].map((mark) => ({ ...mark, file: this.project.locate(mark.file) }));
    all.sort((a, b) => a.severity.localeCompare(b.severity));
    return all.filter((mark) => mark === all.find(({ file, line }) => file === mark.file && line === mark.line));
  }

  /** That of the game, or else one of the file on show. */
  #worst(): Mark | undefined {
    return this.#marks().find((mark, index) => (index === 0 && this.#fault) || mark.file === this.current);
  }

  #showProblem(): void {
    const worst = this.#worst();
    if (!worst || !this.project.read(worst.file)) return;
    this.show(worst.file);
    this.editor.focus(worst.line);
  }

  #draw(): void {
    const [marks, worst, { paths, given }] = [this.#marks(), this.#worst(), this.project];
    const draw = (paths: string[]) =>
      drawFiles(paths, this.current, new Set(marks.map(({ file }) => file)), (path) => this.show(path));
    this.own.replaceChildren(...draw(paths));
    this.given.replaceChildren(...draw(Object.keys(given).filter((path) => !paths.includes(path))));
    this.editor.mark(marks.filter(({ file }) => file === this.current));
    const place = worst?.file === this.current ? tr("Ligne ", "Line ") : `${worst?.file}:`;
    this.problem.textContent = worst ? `${worst.line ? `${place}${worst.line} · ` : ""}${worst.message}` : "";
    this.problem.className = `problem ${worst?.severity ?? ""}`;
  }
}
