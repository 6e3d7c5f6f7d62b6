// One pupil's code as they type it, and what the teacher can do with it.
import { Dialog, submitButton } from "../../dialog";
import { button, element, tr } from "../../page";
import type { Bytes } from "../../protocol";
import { unlessGone } from "../../served/server";
import { choices } from "../../workshop/choices";
import { redraw } from "../../workshop/redraw";
import { type Variant, variantOf } from "../../workshop/variants";
import { oneAtATime } from "../common";
import { listing } from "../listing";
import { pack } from "../messages";
import { anonymous } from "./anonymous";
import { badge, titleOf } from "./grid";
import { type ClassState, needsTheServer, order, type Pupil, type View } from "./state";
import { Work } from "./work";

/** In milliseconds: the least time between two looks at the files. */
const PAUSE = 200;

/** Whether the room is told whose it is. Nothing if the teacher gives up. */
function askWhetherSigned(variant: string, author: string): Promise<boolean | undefined> {
  const about = tr(
    "Chaque élève pourra y jouer, lire son code et en garder une copie, telle qu'elle est maintenant.",
    "Each pupil will be able to play it, read its code and keep a copy, as it is now.",
  );
  const group = choices(tr("La partager", "Share it"), [
    { value: "signed", label: tr(`Avec le nom de ${author}`, `With the name of ${author}`) },
    { value: "unsigned", label: tr("Sans nom", "With no name") },
  ]);
  const title = tr(`Partager la variante ${variant}`, `Share the variant ${variant}`);
  const dialog = new Dialog<boolean>(title, element("p", {}, about), group.element);
  dialog.onSubmit = () => dialog.close(group.chosen() === "signed");
  dialog.buttons.append(dialog.cancelButton(), submitButton(tr("Partager", "Share")));
  return dialog.show();
}

export class PupilDialog implements View {
  readonly element: HTMLElement;
  readonly #dialog: Dialog;
  readonly #work: Work;
  readonly #status = element("p", { className: "status" });
  readonly #choices = element("div", { className: "choices-bar" });
  readonly #refresh = oneAtATime(() => this.#fetch(), PAUSE);
  #listing: HTMLElement = element("div", { className: "listing" });
  #listed: { path: string; bytes: Bytes | undefined } | undefined;
  /** What the teacher has chosen. Until then, the dialog follows the pupil. */
  #exercise: number | undefined;
  #file: string | undefined;

  constructor(
    private pupil: Pupil,
    private state: ClassState,
  ) {
    this.#work = new Work(pupil.id);
    this.#dialog = new Dialog(pupil.name, this.#status, this.#choices, this.#listing);
    this.element = this.#dialog.element;
    this.element.classList.add("large", "pupil");
    this.#drawControls();
    this.#dialog.show();
    this.#refresh();
  }

  draw(state: ClassState): void {
    const pupil = state.pupils.find(({ id }) => id === this.pupil.id);
    if (!pupil) {
      this.#dialog.close();
      return;
    }
    if (pupil.saves !== this.pupil.saves) this.#refresh();
    this.pupil = pupil;
    this.state = state;
    this.#drawControls();
    if (this.#listed) this.#drawCode();
  }

  get #shownExercise(): number {
    const { exercise, done } = this.pupil.activity;
    return this.#exercise ?? exercise ?? Math.max(0, done.indexOf(false));
  }

  get #shownFile(): string {
    return this.#file ?? this.state.exercises[this.#shownExercise]?.file ?? "";
  }

  async #fetch(): Promise<void> {
    await this.#work.update().catch(unlessGone);
    this.#drawControls();
    this.#drawCode();
  }

  #drawCode(): void {
    const path = this.#shownFile;
    const bytes = this.#work.files[path];
    const isSameFile = this.#listed?.path === path;
    if (isSameFile && this.#listed?.bytes === bytes) return;
    const old = this.#listing;
    const { scrollTop } = old;
    const hadFocus = document.activeElement === old;
    this.#listing = listing(path, bytes);
    this.#listed = { path, bytes };
    old.replaceWith(this.#listing);
    if (isSameFile) this.#listing.scrollTop = scrollTop;
    if (hadFocus) this.#listing.focus();
  }

  #drawControls(): void {
    const { pupil, state } = this;
    const { error, failing, exercise } = pupil.activity;
    const trouble = element("span", { className: error ? "error" : "failing" }, error ?? failing ?? "");
    redraw(this.#status, badge(pupil), titleOf(state, exercise), trouble);

    const select = (label: string, options: string[], chosen: number, choose: (index: number) => void) => {
      const onchange = (event: Event) => {
        choose((event.target as HTMLSelectElement).selectedIndex);
        this.draw(this.state);
      };
      const items = options.map((text, index) => element("option", { selected: index === chosen }, text));
      return element("label", {}, label, element("select", { onchange }, ...items));
    };
    const titles = state.exercises.map((_, index) => titleOf(state, index) + (pupil.activity.done[index] ? " ✓" : ""));
    const paths = [...new Set([this.#shownFile, ...Object.keys(this.#work.files)])].sort();
    redraw(
      this.#choices,
      select(tr("Exercice", "Exercise"), titles, this.#shownExercise, (index) => {
        this.#exercise = index;
        this.#file = undefined;
      }),
      select(tr("Fichier", "File"), paths, paths.indexOf(this.#shownFile), (index) => {
        this.#file = paths[index];
      }),
    );

    const variant = this.#work.files[this.#shownFile] && variantOf(this.#shownFile);
    const share = button(tr("Partager cette variante…", "Share this variant…"), () => variant && this.#share(variant));
    share.hidden = !variant;
    const project = button(tr("Projeter sans le nom", "Project without the name"), () => this.#project(), "main");
    redraw(this.#dialog.buttons, this.#dialog.closeButton(), share, project);
  }

  async #project(): Promise<void> {
    const exercise = this.#shownExercise;
    await this.#work.update().catch(needsTheServer);
    const files = pack(anonymous(this.#work.files, this.pupil.name));
    await order({ project: { label: titleOf(this.state, exercise), contents: { kind: "code", exercise, files } } });
    // This page may itself be on the wall in a moment, with the name on it.
    this.#dialog.close();
  }

  async #share(variant: Variant): Promise<void> {
    const author = this.pupil.name;
    const isSigned = await askWhetherSigned(variant.name, author);
    if (isSigned === undefined) return;
    const files = this.#work.filesOf(variant);
    const label = isSigned ? `${variant.name} (${author})` : variant.name;
    const contents = { ...variant, files: pack(isSigned ? files : anonymous(files, author)) };
    await order({ share: { label, contents } });
    this.#dialog.close();
  }
}
