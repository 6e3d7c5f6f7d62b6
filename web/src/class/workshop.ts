// A pupil's workshop in a class: one course, whose files are on the teacher's computer. See src/server/class/pupil_routes.rs.
import { askWhether, Dialog } from "../dialog";
import type { Engine } from "../engine";
import { button, element, Refusal, tr } from "../page";
import type { Catalog, Changes } from "../protocol";
import { Banners } from "../served/banners";
import { explain } from "../served/clashes";
import { DiskFolder } from "../served/disk";
import { exchange, Gone, get, isServed, post, SignedOut, unlessGone } from "../served/server";
import { BrowserFolder } from "../storage";
import type { Bench } from "../workshop/bench";
import { Project } from "../workshop/project";
import { redraw } from "../workshop/redraw";
import { ActivityLog } from "./activity";
import { inLanguage, oneAtATime, shownCode } from "./common";
import type { Outline, SharedVariant } from "./messages";
import { type Quota, sizeObjection } from "./quota";
import { tryVariant } from "./trying";

export const isInClass = isServed && location.pathname.startsWith("/pupil/");

/** In milliseconds: the least time between two reports. */
const PAUSE = 150;
/** In milliseconds. The server speaks more often than this, and a network that goes away says nothing. */
const SILENCE = 8000;

interface Desk extends Quota {
  id: string;
  course: string;
}

/** What the server answers to a report. */
interface News {
  course: string;
  name: string;
  code: string;
  asks_for_help: boolean;
  /** Whose pages were given back: theirs, or each member's of a group. */
  feedback: string[];
  shared: Outline | null;
}

const goToTheDoor = () => location.replace(inLanguage("/?back"));

/** For what cannot wait until the server is back. */
function needsTheServer(error: unknown): never {
  if (!(error instanceof Gone)) throw error;
  throw new Refusal(tr("L'ordinateur du professeur ne répond pas.", "The teacher's computer does not answer."));
}

export class ClassWorkshop {
  readonly #banners = new Banners();
  readonly #offers = element("div", { className: "banners", role: "status" });
  /** Says whether the teacher's computer has everything. */
  readonly #state = element("span", { className: "on-disk" });
  readonly #hand = button("", () => this.#toggleHelp(), "hand");
  readonly #name = button("…", () => this.#showCode(), "own-name");
  readonly #log = new ActivityLog();
  readonly #report = oneAtATime(() => this.#exchangeNews(), PAUSE);
  #news: News | undefined;
  #reported = "";
  #isSignedOut = false;
  #silence = 0;
  /** The offers that the pupil has put away. */
  readonly #dismissed = new Set<string>();

  private constructor(
    private readonly engine: Engine,
    private readonly catalog: Catalog,
    private readonly bench: Bench,
    private readonly desk: Desk,
    private readonly disk: DiskFolder,
    private readonly versions: BrowserFolder,
  ) {}

  static async load(engine: Engine, catalog: Catalog, bench: Bench): Promise<ClassWorkshop> {
    const desk = await get<Desk>("desk").catch(needsTheServer);
    const [disk, versions] = await Promise.all([
      DiskFolder.load(`pupil ${desk.id}`).catch(needsTheServer),
      BrowserFolder.open(`history pupil ${desk.id}`),
    ]);
    return new ClassWorkshop(engine, catalog, bench, desk, disk, versions);
  }

  /** Opens the course, and adds what it has to say in and under the page's `header`. */
  async start(header: HTMLElement): Promise<void> {
    const { disk, bench } = this;
    header.classList.add("in-class");
    header.querySelector("#project")?.append(this.#state);
    header.querySelector("#project")?.after(this.#hand);
    header.querySelector("#others")?.append(this.#name);
    header.after(this.#banners.element, this.#offers);
    disk.onClash = (clash) => this.#banners.tell(clash.path, explain(clash, bench));
    disk.objection = (path) => sizeObjection(path, disk.files, [...disk.refused.keys()], this.desk);
    bench.onLesson = (lesson) => {
      this.#log.noteLesson(lesson, disk.files[lesson.file], Date.now());
      this.#reportIfNew();
    };
    bench.onProblem = (worst) => {
      this.#log.noteProblem(worst);
      this.#reportIfNew();
    };
    await this.#open();
    disk.beforeForeignChange = (changes) => this.#keepOwnEdits(changes);
    disk.afterForeignChange = () => bench.flush();
    disk.beforeGivingUp = (paths) => bench.project.history.keep(paths, "restored");
    disk.onState = () => this.#draw();
    disk.onNews = () => this.#hear();
    // This browser would keep the changes, but the pupil may never sit at it again.
    addEventListener("beforeunload", (event) => {
      if (disk.hasUnsent && !this.#isSignedOut) event.preventDefault();
    });
    disk.start();
  }

  async #open(): Promise<void> {
    const { disk } = this;
    const { id, course } = this.desk;
    const { files: starters } = await this.engine.ask("template", { name: `courses/${course}` });
    await disk.sync();
    disk.change(Object.fromEntries(Object.entries(starters).filter(([path]) => !disk.files[path])));
    const project = new Project({
      id,
      name: this.catalog.courses.find(({ name }) => name === course)?.title ?? course,
      card: { version: 1, main: null, course, used: 0 },
      folder: disk,
      versions: this.versions,
      starters,
      keepCard() {},
    });
    this.bench.open(project);
  }

  /** The history takes what was typed here before another machine, or the teacher, writes over it. */
  #keepOwnEdits(changes: Changes): void {
    const edited = Object.keys(changes).filter((path) => this.disk.beforeEdits.has(path));
    this.bench.project.history.keep(edited, "replaced");
  }

  #hear(): void {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => {
      this.disk.sync();
      this.#hear();
    }, SILENCE);
    this.#report();
  }

  #reportIfNew(): void {
    if (JSON.stringify(this.#log.read(Date.now())) !== this.#reported) this.#report();
  }

  async #exchangeNews(): Promise<void> {
    const activity = this.#log.read(Date.now());
    this.#reported = JSON.stringify(activity);
    try {
      this.#news = await exchange<News>("report", activity);
      this.#isSignedOut = false;
    } catch (error) {
      unlessGone(error);
      this.#isSignedOut = error instanceof SignedOut;
    }
    this.#draw();
    // The teacher has started the class again, on another course.
    if (this.#news && this.#news.course !== this.desk.course && !this.disk.hasUnsent && !this.disk.isGone) {
      location.reload();
    }
  }

  async #toggleHelp(): Promise<void> {
    await post("help", String(!this.#news?.asks_for_help)).catch(needsTheServer);
    await this.#report();
  }

  async #try({ label }: Outline): Promise<void> {
    const shared = await get<SharedVariant | null>("shared").catch(needsTheServer);
    if (shared) await tryVariant(this.bench, tr(`La variante ${label}`, `The variant ${label}`), shared);
  }

  #showCode(): void {
    if (!this.#news) return;
    const about = tr(
      "Avec ton nom, ce code ouvre ton travail sur n'importe quelle machine. Garde-le pour toi.",
      "With your name, this code opens your work on any machine. Keep it to yourself.",
    );
    const code = element("p", { className: "own-code" }, shownCode(this.#news.code));
    const hidden = element("details", {}, element("summary", {}, tr("Voir mon code", "Show my code")), code);
    const dialog = new Dialog(this.#news.name, element("p", {}, about), hidden);
    const leave = () => {
      dialog.close();
      return this.#leave();
    };
    dialog.buttons.append(dialog.closeButton(), button(tr("Me déconnecter", "Sign out"), leave, "main"));
    dialog.show();
  }

  /** The next pupil at this machine finds neither a session nor a history. */
  async #leave(): Promise<void> {
    await this.disk.flush();
    if (this.disk.hasUnsent) {
      const title = tr("Tout n'est pas enregistré", "Not everything is saved");
      const details = tr(
        "Tes derniers changements ne sont que dans ce navigateur. Ils partiront quand tu reviendras sur cette machine. « Garder en zip » te permet de les emporter.",
        'Your last changes are only in this browser. They will be sent when you come back on this machine. "Save as zip" lets you take them along.',
      );
      if (!(await askWhether(title, details, tr("Me déconnecter quand même", "Sign out anyway")))) return;
    }
    try {
      await post("leave", "");
    } catch (error) {
      unlessGone(error);
      if (!(error instanceof SignedOut)) {
        throw new Refusal(
          tr(
            "L'ordinateur du professeur ne répond pas. Pour te déconnecter, ferme toutes les fenêtres du navigateur.",
            "The teacher's computer does not answer. To sign out, close all of the browser's windows.",
          ),
        );
      }
    }
    this.#isSignedOut = true;
    await this.versions.erase();
    goToTheDoor();
  }

  #draw(): void {
    const { disk } = this;
    const gone = tr(
      "L'ordinateur du professeur ne répond plus. Continue, sans recharger la page : ce navigateur garde ton travail, et l'enverra dès que possible.",
      "The teacher's computer no longer answers. Go on, without reloading the page: this browser keeps your work, and will send it as soon as it can.",
    );
    this.#banners.showState(disk, gone);
    if (this.#isSignedOut) this.#banners.show("gone", undefined);
    const signedOut = {
      text: tr(
        "Il faut redonner ton code. Ce navigateur garde ton travail en attendant.",
        "You must give your code again. This browser keeps your work meanwhile.",
      ),
      isFault: true,
      actions: [{ label: tr("Donner mon code", "Give my code"), act: goToTheDoor }],
    };
    this.#banners.show("signed out", this.#isSignedOut ? signedOut : undefined);

    const { isStuck } = disk;
    this.#state.classList.toggle("unsaved", isStuck);
    if (isStuck) this.#state.textContent = tr("pas enregistré", "not saved");
    else if (disk.hasUnsent) this.#state.textContent = tr("envoi…", "sending…");
    else this.#state.textContent = tr("enregistré", "saved");

    const asks = this.#news?.asks_for_help ?? false;
    this.#hand.ariaPressed = String(asks);
    redraw(this.#hand, asks ? tr("Aide demandée", "Help requested") : tr("Demander de l'aide", "Ask for help"));
    redraw(this.#name, this.#news?.name ?? "…");
    this.#drawOffers();
  }

  /** What the teacher hands out. */
  #drawOffers(): void {
    const { shared, feedback = [] } = this.#news ?? {};
    const offer = (key: string, text: string, ...buttons: HTMLElement[]) => {
      const dismiss = () => {
        this.#dismissed.add(key);
        this.#drawOffers();
      };
      const row = element("div", {}, element("p", {}, text), ...buttons, button(tr("Masquer", "Hide"), dismiss));
      return !this.#dismissed.has(key) && row;
    };
    const read = (name: string, index: number) => {
      const label = feedback.length > 1 ? name : tr("Lire la correction", "Read the feedback");
      return button(label, () => open(`feedback/${index}`, "_blank", "noopener"), "main");
    };
    const marked = offer("feedback", tr("Ton travail est corrigé.", "Your work is marked."), ...feedback.map(read));
    const variant = (outline: Outline) =>
      offer(
        outline.id,
        tr(`Ton professeur partage la variante ${outline.label}.`, `Your teacher shares the variant ${outline.label}.`),
        button(tr("L'essayer", "Try it"), () => this.#try(outline), "main"),
      );
    redraw(this.#offers, feedback.length > 0 && marked, shared ? variant(shared) : false);
  }
}
