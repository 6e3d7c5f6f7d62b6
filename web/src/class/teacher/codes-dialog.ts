// Who is in the class, and with which code.
import { askText, askWhether, Dialog } from "../../dialog";
import { button, element, tr } from "../../page";
import { keyed, redraw } from "../../workshop/redraw";
import { shortAddress, shownCode } from "../common";
import { type ClassState, order, type Pupil, type View } from "./state";

/** A slip for each pupil, to cut out. Only they are printed. */
function printSlips({ pupils, addresses }: ClassState): void {
  const address = shortAddress(addresses[0] ?? "").replace(/\/.*/, "");
  const slip = ({ name, code }: Pupil) =>
    element(
      "div",
      {},
      element("b", {}, name),
      shownCode(code),
      element("small", {}, tr(`${address}, puis « Je reviens »`, `${address}, then "I am back"`)),
    );
  document.getElementById("slips")?.remove();
  document.body.append(element("div", { id: "slips" }, ...pupils.map(slip)));
  print();
}

export class CodesDialog implements View {
  readonly element: HTMLElement;
  readonly #dialog = new Dialog(tr("Élèves et codes", "Pupils and codes"));
  readonly #contents = element("div");
  readonly #refusal = element("p", { className: "dialog-fault", role: "alert" });
  /** The one pupil whose code is in sight: another may be looking at this screen. */
  #revealed: string | undefined;
  #drawn = "";

  constructor(private state: ClassState) {
    const dialog = this.#dialog;
    this.element = dialog.element;
    this.element.classList.add("codes");
    dialog.body.append(this.#contents);
    dialog.buttons.append(
      this.#refusal,
      button(tr("Ajouter des élèves…", "Add pupils…"), () => this.#attempt(() => this.#add())),
      button(tr("Imprimer les codes", "Print the codes"), () => printSlips(this.state)),
      dialog.closeButton(),
    );
    this.draw(state);
    dialog.show();
  }

  draw(state: ClassState): void {
    this.state = state;
    const { is_open, addresses, pupils } = state;
    const drawn = JSON.stringify([is_open, addresses, this.#revealed, pupils.map(({ name, code }) => name + code)]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const door = is_open
      ? tr("Qui connaît l'adresse peut s'inscrire.", "Whoever knows the address can join.")
      : tr("Seuls ces élèves peuvent entrer.", "Only these pupils can come in.");
    const toggle = is_open
      ? tr("Fermer les inscriptions", "Stop new pupils")
      : tr("Ouvrir les inscriptions", "Let new pupils join");
    redraw(
      this.#contents,
      element(
        "div",
        { className: "line" },
        element("span", {}, door),
        button(toggle, () => this.#attempt(() => order({ admit: !is_open }))),
        button(tr("Changer l'adresse", "Change the address"), () => this.#attempt(() => order("renew_class_code"))),
      ),
      element("p", { className: "addresses" }, addresses.map(shortAddress).join(" · ")),
      element("ul", {}, ...pupils.map((pupil) => this.#row(pupil))),
    );
  }

  #row(pupil: Pupil): HTMLElement {
    const reveal = () => {
      this.#revealed = pupil.id;
      this.draw(this.state);
    };
    const action = (label: string, act: () => Promise<void>) => button(label, () => this.#attempt(act), "quiet");
    const row = element(
      "li",
      { className: "line" },
      element("span", {}, pupil.name),
      this.#revealed === pupil.id ? shownCode(pupil.code) : button(tr("Voir le code", "Show the code"), reveal),
      action(tr("Nouveau code", "New code"), () => this.#renew(pupil).then(reveal)),
      action(tr("Renommer", "Rename"), () => this.#rename(pupil)),
      action(tr("Retirer", "Remove"), () => this.#remove(pupil)),
    );
    return keyed(pupil.id, row);
  }

  /** A notice would be behind the dialog. */
  async #attempt(act: () => Promise<void>): Promise<void> {
    this.#refusal.textContent = "";
    await act().catch((error: Error) => {
      this.#refusal.textContent = error.message;
    });
  }

  async #add(): Promise<void> {
    const list = element("textarea", { rows: 10, spellcheck: false });
    const label = tr(
      "Un nom par ligne. Vous pouvez les coller depuis un tableur.",
      "One name a line. You can paste them from a spreadsheet.",
    );
    const dialog = new Dialog<true>(tr("Ajouter des élèves", "Add pupils"), element("label", {}, label, list));
    dialog.buttons.append(
      dialog.cancelButton(),
      button(tr("Ajouter", "Add"), () => dialog.close(true), "main"),
    );
    if (!(await dialog.show(list))) return;
    const names = list.value.split("\n").map((line) => line.replace(/[\t;"]/g, " ").trim());
    const refusals: string[] = [];
    for (const name of names.filter(Boolean)) {
      await order({ add: name }).catch((error: Error) => refusals.push(`${name} · ${error.message}`));
    }
    this.#refusal.textContent = refusals.join("\n");
  }

  async #renew({ id, name }: Pupil): Promise<void> {
    const title = tr(`Un nouveau code pour ${name} ?`, `A new code for ${name}?`);
    const details = tr(
      "L'ancien ne servira plus, et toute page ouverte sur ce travail demandera le nouveau.",
      "The old one will no longer work, and any page that is open on this work will ask for the new one.",
    );
    if (await askWhether(title, details, tr("Changer le code", "Change the code"))) await order({ renew_code: id });
  }

  async #rename({ id, name: old }: Pupil): Promise<void> {
    const name = await askText({
      title: tr(`Renommer ${old}`, `Rename ${old}`),
      label: tr("Prénom et nom", "Full name"),
      action: tr("Renommer", "Rename"),
      value: old,
    });
    if (name && name !== old) await order({ rename: { pupil: id, name } });
  }

  async #remove({ id, name }: Pupil): Promise<void> {
    const title = tr(`Retirer ${name} de la classe ?`, `Remove ${name} from the class?`);
    const details = tr(
      "Son travail n'est pas effacé : il va dans .class/removed, dans le dossier de la classe.",
      "Their work is not deleted: it goes to .class/removed, in the class's folder.",
    );
    if (await askWhether(title, details, tr("Retirer", "Remove"))) await order({ remove: id });
  }
}
